"""A formula on a batch of candidate models, in floating point. It only proposes; `evaluate` has the last word.

The last axis of an array runs over the candidates. Each long sum, and each random draw, takes another while it lasts.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from symslt.formula import Node, tree
from symslt.formula.tree import Binder, Call, Clause, Name
from symslt.refute import arrays
from symslt.refute.arrays import TIE, Array, both, either
from symslt.refute.chance import Draw, draws_of
from symslt.refute.limits import Budget, NoAnswer
from symslt.refute.setting import INTEGRALS, OUTCOME, Setting
from symslt.refute.values import TOP, Law, Scope, Span, Table, Value, Vector, combine, coordinates

_0, _HALF, _1 = np.float64(0), np.float64(0.5), np.float64(1)
_CONSTANTS = {"e": np.float64(math.e), "pi": np.float64(math.pi), "True": _1, "False": -_1}
_CONSTANTS |= {"Ints": Span(), "Reals": Span(integers=False), "coin": Law([(_1, _HALF), (-_1, _HALF)])}  # type: ignore[dict-item]
_SMOOTH = frozenset({"exp", "log", "log2", "sqrt", "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh"})
_GROWING = frozenset({"^", "exp", "sinh", "cosh", "factorial", "binomial"})
MAX_CASES = 4096  # of all the draws in progress

# How a binder combines two terms, what it gives on none, and how it combines the terms along an axis.
_FOLDS: dict[str, tuple[Callable[[Array, Array], Array], float, np.ufunc]] = {
    "sum": (partial(combine, lambda _, a, b: arrays.OPERATORS["+"](a, b), "+", zero=_0), _0, np.add),
    "prod": (np.multiply, _1, np.multiply),
    **dict.fromkeys(["max", "sup"], (np.maximum, -np.inf, np.maximum)),
    **dict.fromkeys(["min", "inf"], (np.minimum, np.inf, np.minimum)),
    "all": (both, _1, np.minimum),
    "any": (either, -_1, np.maximum),
}


class Variable(NamedTuple):
    """A random variable: a value for each atom of one factor of the sample space. A value may be another Variable."""

    factor: int
    values: list[Value]


class Candidates(NamedTuple):
    """Models of one shape. The sample space is a product of factors, each given by its atoms' probabilities."""

    values: dict[str, Value]
    factors: Sequence[list[Array]] = ()
    points: Sequence[float] = (0.0,)  # those of the tables


class Outside(NoAnswer):
    """A sequence lacks this term."""

    def __init__(self, index: float) -> None:
        self.index = index


def select(condition: Array, a: Value, b: Value) -> Value:
    """`np.where`, for vectors and functions too."""
    if isinstance(condition, bool | np.bool_):
        return a if condition else b
    if isinstance(a, Vector) or isinstance(b, Vector):
        return Vector(np.where(condition, x, y) for x, y in coordinates(a, b, _0))
    if isinstance(a, Table) and isinstance(b, Table) and a.entries.keys() == b.entries.keys():
        return replace(a, entries={x: select(condition, y, b.entries[x]) for x, y in a.entries.items()})
    if callable(a) or callable(b):
        return lambda x: select(condition, apply(a, x), apply(b, x))
    return np.where(condition, _number(a), _number(b))


def _number(x: Value) -> Array:
    if not isinstance(x, float | np.ndarray):
        raise NoAnswer
    return x


def apply(function: Value, x: Value) -> Value:
    if callable(function):
        return function(x)
    if not isinstance(function, Table):
        raise NoAnswer
    if isinstance(_number(x), float) and x in function.entries:
        return function.entries[x]
    if isinstance(x, float) and function.indexed:
        raise Outside(x)
    found = next(iter(function.entries.values()))
    for (low, a), (high, b) in pairwise(function.entries.items()):
        if function.sloped:
            found = found + (_number(b) - _number(a)) * np.clip((x - low) / (high - low), 0, 1)
        else:
            found = select(x >= high, b, found)
    return found


class Batch:
    """`terms` bounds the elements of an array in a long sum. `jitter` perturbs results, to expose rounding error."""

    def __init__(
        self, setting: Setting, models: Candidates, size: int, budget: Budget, terms: int = 0, jitter: float = 0
    ) -> None:
        self.setting, self.models, self.size, self.budget = setting, models, size, budget
        self.terms, self.jitter = terms, jitter
        self.floor: Array = TIE  # see `arrays.margin`
        self.lost = np.zeros(size, bool)  # where a NaN may come from overflow or from a sum that was too long
        self._axes: dict[int, int] = {}  # the length of each axis in use

    def margin(self, node: Node) -> Array:
        """A formula's margin at its worst outcome, for each candidate."""
        worst = self._over(self.setting.varying(node), TOP, partial(self.value, node), _worst)
        return np.broadcast_to(_number(worst).reshape(-1), self.size)

    def value(self, node: Node, scope: Scope) -> Value:
        found = self._value(node, scope)
        self.budget.spend(3 + found.size / 300 if isinstance(found, np.ndarray) else 1)
        return found

    def number(self, node: Node, scope: Scope) -> Array:
        return _number(self.value(node, scope))

    def _value(self, node: Node, scope: Scope) -> Value:
        match node:
            case Name(name):
                return self._name(name, scope)
            case tree.Arithmetic(operator, left, right):
                return combine(self._operate, operator, self.value(left, scope), self.value(right, scope), _0)
            case tree.Number(value):
                return arrays.to_float(value)
            case Call(Name(name), arguments) if name in arrays.FUNCTIONS:
                return self._operate(name, *(self.value(argument, scope) for argument in arguments))
            case Call(Name(name), _) | Binder(name) if name in INTEGRALS:
                return self._integral(node, scope)
            case Call(Name("card" | "finite" | "inner" | "norm" | "seq" as name), arguments):
                return self._builtin(name, [self.value(argument, scope) for argument in arguments])
            case Call(function, arguments):
                return reduce(apply, (self.value(x, scope) for x in arguments), self.value(function, scope))
            case tree.Index(base, index):
                return apply(self.value(base, scope), self.value(index, scope))
            case tree.Negate(operand):
                return combine(self._operate, "*", -_1, self.value(operand, scope))
            case tree.Compare((left, Call(Name("P"), (tree.Given(event, known),))), ("==",)):
                return self._posterior(left, event, known, scope)
            case tree.Compare(operands, relations):
                sides = [self.value(operand, scope) for operand in operands]
                return reduce(both, map(self._related, sides, relations, sides[1:]))
            case Binder():
                return self._binder(node, scope)
            case tree.Not(operand):
                return -self.number(operand, scope)
            case tree.Connective(operator, left, right):
                a, b = self.number(left, scope), self.number(right, scope)
                if operator == "<=>":
                    return np.minimum(either(-a, b), either(a, -b))
                return both(a, b) if operator == "and" else either(a if operator == "or" else -a, b)
            case tree.Conditional(then, condition, otherwise):
                test = self.number(condition, scope)
                found = select(test > 0, self.value(then, scope), self.value(otherwise, scope))
                return found + 0 * test if isinstance(found, float | np.ndarray) else found
            case tree.Range(low, high):
                ends = [self.number(end, scope) for end in (low, high) if end != Name("oo")]
                return Span(*(arrays.only_if(arrays.is_whole(end), end) for end in ends))
            case tree.Listed(members):
                return [self.value(member, scope) for member in members]
            case tree.Lambda((parameter, *others), body):
                inside = replace(node, parameters=tuple(others)) if others else body
                return lambda x: self.value(inside, scope.bind(parameter, x))
            case tree.Update(base, index, new):
                terms, i, x = self.value(base, scope), self.number(index, scope), self.value(new, scope)
                return lambda j: select(i == j, x, apply(terms, j))
        raise NoAnswer

    def _name(self, name: str, scope: Scope) -> Value:
        if name in scope.bound:
            return scope.bound[name]
        if name in self.setting.definitions:
            return self.value(self.setting.definitions[name], Scope({}, scope.draws))
        source = self.setting.source.get(name)
        found = scope.draws.get(source) if source else _CONSTANTS.get(name, self.models.values.get(name))
        if found is None:
            raise NoAnswer
        return found(self.models.values.get(name)) if source == OUTCOME else found

    def _operate(self, name: str, *operands: Value) -> Array:
        operands = tuple(map(_number, operands))
        if self.jitter and name in _SMOOTH:
            return arrays.FUNCTIONS[name](operands[0] * (1 + self.jitter)) * (1 - 0.7 * self.jitter)
        found = (arrays.OPERATORS.get(name) or arrays.FUNCTIONS[name])(*operands)
        if name in _GROWING:
            self._lose((abs(found) > 1e150) | ((abs(found) < 1e-150) & (operands[0] != 0) & (name != "binomial")))
        return found

    def _lose(self, where: Array) -> None:
        self.lost |= where if where.ndim < 2 else where.reshape(-1, where.shape[-1]).any(0)

    def _builtin(self, name: str, values: list[Value]) -> Value:
        match name, values:
            case "card", [members]:
                return sum((arrays.FUNCTIONS["indicator"](first) for _, first in self._distinct(members)), _0)
            case "finite", _:
                return _1
            case "seq", [Law(atoms)]:
                return Law(atoms, repeated=True)
            case "inner" | "norm", _:
                product = reduce(arrays.OPERATORS["+"], (x * y for x, y in coordinates(values[0], values[-1], _0)), _0)
                return product if name == "inner" else np.sqrt(product)
        raise NoAnswer

    def _related(self, a: Value, relation: str, b: Value) -> Array:
        if relation in ("not in", "!="):
            return -self._related(a, "==" if relation == "!=" else "in", b)
        if relation == "in" and isinstance(b, Span):
            links = [self._related(x, "<=", y) for x, y in ((b.low, a), (a, b.high)) if x is not None and y is not None]
            return reduce(both, links, self._operate("integer", a) if b.integers else _1)
        if relation == "in":
            return reduce(either, (self._related(a, "==", x) for x in self.members(b)), -_1)
        if relation == "==" and (isinstance(a, Vector) or isinstance(b, Vector)):
            return reduce(both, (self._related(x, "==", y) for x, y in coordinates(a, b, _0)), _1)
        if relation == "==" and isinstance(a, Table):
            return reduce(both, (self._related(y, "==", apply(b, np.float64(x))) for x, y in a.entries.items()), _1)
        return arrays.margin(_number(a), relation, _number(b), self.floor)

    def members(self, domain: Value) -> list[Value]:
        """The points of the tables stand for an infinite set."""
        match domain:
            case list():
                return domain
            case Span(float() as low, float() as high) if high - low < MAX_CASES:
                return list(np.arange(low, high + 1))
            case Span(None | float() as low, None):
                return [np.float64(x) for x in self.models.points if low is None or x >= low] or [low]
        raise NoAnswer

    def _distinct(self, domain: Value) -> Iterator[tuple[Value, Array]]:
        """The members, each with the margin by which it is no repeat of an earlier one."""
        members = self.members(domain)
        for k, x in enumerate(members):
            yield x, self._related(x, "not in", members[:k]) if isinstance(domain, list) else _1

    def _binder(self, node: Binder, scope: Scope) -> Value:
        clause, *others = node.clauses
        if node.kind == "bounded_above":
            return _1
        if node.kind in ("{}", "[]"):
            return self._collection(node, scope)
        if node.kind not in _FOLDS or clause.law:
            raise NoAnswer
        merge, empty, along = _FOLDS[node.kind]

        def term(x: Value, counts: Array) -> Value:
            inner = scope.bind(clause.variable, x)
            counts = counts & (self.number(clause.condition, inner) > 0) if clause.condition else counts
            if isinstance(counts, bool | np.bool_) and not counts:
                return np.float64(empty)
            rest = replace(node, clauses=tuple(others)) if others else node.body
            return select(counts, self.value(rest, inner), np.float64(empty))

        domain = self.value(clause.domain or Name("Reals"), scope)
        if self.terms and isinstance(domain, Span) and domain.low is not None:
            with self._drawing() as axes:
                found = self._long_fold(axes, domain, term, along, node.kind)
        else:
            members = (
                self._distinct(domain) if node.kind in ("sum", "prod") else ((x, _1) for x in self.members(domain))
            )
            found = reduce(merge, (term(x, first > 0) for x, first in members), np.float64(empty))
        return arrays.only_if(found != empty, found) if np.isinf(empty) else found

    def _collection(self, node: Binder, scope: Scope) -> Value:
        clause, *others = node.clauses
        if others or clause.condition or not clause.domain:
            raise NoAnswer
        term = lambda x: self.value(node.body, scope.bind(clause.variable, x))  # noqa: E731
        if node.kind == "[]" and clause.domain == Name("Ints"):
            return term
        terms = {
            k if node.kind == "{}" else _constant(x): term(x)
            for k, x in enumerate(self.members(self.value(clause.domain, scope)))
        }
        return list(terms.values()) if node.kind == "{}" else Table(terms, indexed=True)

    def _long_fold(
        self, axes: list[int], span: Span, term: Callable[[Value, Array], Value], along: np.ufunc, kind: str
    ) -> Array:
        room = max(4, self.terms // (self.size * math.prod(self._axes.values())))
        last = span.low + min(room, 400) - 1 if span.high is None else span.high
        counts = np.nan_to_num(last - span.low + 1)
        steps = self._new_axis(axes, int(np.max(counts, where=counts <= room, initial=1)), limited=False)
        terms = _number(term(span.low + steps, steps < counts)) + 0 * steps
        found = along.reduce(terms, axes[0], keepdims=True) + 0 * (last - span.low)
        if span.high is None and kind == "sum":  # it seems to diverge unless its terms fall faster than 1/k
            early, late = (abs(terms.take([k], axes[0])) for k in (steps.size // 2, steps.size - 1))
            return arrays.only_if((late == 0) | (late < 0.47 * early), found)
        self._lose(np.asarray(counts > room))
        return arrays.only_if(counts <= room, found)

    @contextmanager
    def _drawing(self) -> Iterator[list[int]]:
        axes: list[int] = []
        try:
            yield axes
        finally:
            for axis in axes:
                del self._axes[axis]

    def _new_axis(self, axes: list[int], length: int, limited: bool = True) -> Array:
        """The positions along a new axis."""
        axis = next(k for k in range(-2, -99, -1) if k not in self._axes)
        if axis < -30 or (limited and length * math.prod(self._axes.values()) > MAX_CASES):
            raise NoAnswer
        self._axes[axis] = length
        axes.append(axis)
        return np.arange(length, dtype=float).reshape(-1, *[1] * (-axis - 1))

    def _over(
        self,
        draws: Sequence[Draw],
        scope: Scope,
        use: Callable[[Scope], Value],
        gather: Callable[[Array, Array, int], Array],
    ) -> Value:
        """`use` on fresh draws, with each of their axes removed by `gather(values, probabilities, axis)`."""
        if not draws:
            return use(scope)
        positions: dict[object, Array] = {}
        weights: list[Array] = []

        def drawn(key: object, atoms: Sequence[tuple[Value, Array]]) -> Value:
            if key not in positions:
                positions[key] = self._new_axis(axes, len(atoms))
                weights.append(pick(positions[key], [p for _, p in atoms]))
            return pick(positions[key], [x for x, _ in atoms])

        def realised(x: Value) -> Value:
            if isinstance(x, Variable):
                return drawn(x.factor, list(zip(map(realised, x.values), self.models.factors[x.factor], strict=True)))
            return (lambda i: realised(apply(x, i))) if isinstance(x, Table) else x

        with self._drawing() as axes:
            draw = draws[0]
            x: Value = realised
            if draw != OUTCOME:
                law = self._law(draw, scope)
                x = (lambda i: drawn(_constant(i), law.atoms)) if law.repeated else drawn(None, law.atoms)
            inner = scope.draw(draw, x) if isinstance(draw, str) else scope.bind(draw.variable, x)
            found = self._over(draws[1:], inner, use, gather)
            for axis, p in zip(axes, weights, strict=True):
                parts = [gather(_number(part), p, axis) for part in (found if isinstance(found, Vector) else [found])]
                found = Vector(parts) if isinstance(found, Vector) else parts[0]
            return found

    def _law(self, draw: Draw, scope: Scope) -> Law:
        node = draw.law if isinstance(draw, Clause) else self.setting.samples[draw]
        law = self.value(node, scope) if node else Law([(-_1, _HALF), (_1, _HALF)])
        if not isinstance(law, Law):
            raise NoAnswer
        return law if isinstance(draw, Clause) else Law(law.atoms, repeated=True)

    def _integral(self, node: Call | Binder, scope: Scope) -> Value:
        kind, integrands, draws = draws_of(self.setting, node, scope)
        first, last = (partial(self.value, integrands[k]) for k in (0, -1))
        if kind == "integrable":
            return _1
        if kind == "almost":
            return self._over(draws, scope, first, _worst)
        if kind == "P":
            return self._over(draws, scope, lambda inner: self._operate("indicator", first(inner)), _mean)
        mean = self._over(draws, scope, first, _mean)
        if kind == "E":
            return mean
        other = mean if kind == "Var" else self._over(draws, scope, last, _mean)
        return self._over(
            draws, scope, lambda at: self._operate("-", first(at), mean) * self._operate("-", last(at), other), _mean
        )

    def _posterior(self, probability: Node, event: Node, known: Node, scope: Scope) -> Array:
        draws = self.setting.sources(tree.Listed((probability, event, known)), scope.bound)

        def agrees(at: Scope) -> Array:
            x = self.value(known, at)

            def chance(also: Node) -> Array:
                alike = lambda again: both(self._related(self.value(known, again), "==", x), self.number(also, again))  # noqa: E731
                return self._over(draws, scope, lambda again: self._operate("indicator", alike(again)), _mean)

            return self._related(self.value(probability, at), "==", chance(event) / chance(Name("True")))

        return self._over(draws, scope, agrees, _worst)


def _constant(x: Value) -> float:
    if not isinstance(x, float):
        raise NoAnswer
    return x


def pick(positions: Array, values: Sequence[Value]) -> Value:
    found = values[0]
    for k, x in enumerate(values[1:], 1):
        found = select(positions == k, x, found)
    return found + 0 * positions if isinstance(found, float | np.ndarray) and not values[1:] else found


def _mean(values: Array, probabilities: Array, axis: int) -> Array:
    terms = values * probabilities
    total = terms.sum(axis, keepdims=True)
    return total * (abs(total) >= 1e-14 * abs(terms).max(axis, keepdims=True))


def _worst(values: Array, probabilities: Array, axis: int) -> Array:
    return (values + 0 * probabilities).min(axis, keepdims=True)
