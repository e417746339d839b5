"""A formula on a batch of candidate models, in floating point. It only proposes; `evaluate` has the last word.

The last axis of an array runs over the candidates. Each long sum, and each random draw, takes another while it lasts.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from symslt.formula import Node, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.parts import is_never_negative
from symslt.formula.tree import Binder, Call, Name
from symslt.numeric.budget import Budget
from symslt.refute.confirm.conjecture import INTEGRALS, OUTCOME, Conjecture, is_version
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.interpolation import real_variables
from symslt.refute.confirm.patterns import is_over_sets
from symslt.refute.confirm.quantifiers import restricted
from symslt.refute.confirm.values import (
    TOP,
    Bindings,
    FiniteLaw,
    FunctionTable,
    NamedLaw,
    Span,
    Value,
    Vector,
    combine,
    coordinates,
)
from symslt.refute.search.floats import arrays, calculus, conditionals, expectations, operators
from symslt.refute.search.floats.arrays import ONE, TIE, ZERO, Array, both, either
from symslt.refute.search.floats.evaluator import Axes
from symslt.refute.search.floats.structures import Beyond, Candidates, apply, constant, numeric, select

_CONSTANTS: dict[str, Value] = {"e": np.float64(math.e), "pi": np.float64(math.pi), "True": ONE, "False": -ONE}
_CONSTANTS |= {"Ints": Span(), "Reals": Span(integers=False), "coin": expectations.SIGNS}
_GROWING = frozenset({"^", *(name for name, function in FUNCTIONS.items() if function.fast)})
_FEW_REALS = np.array([0, -1.5, 0.5, 1, 2.25])  # these stand for all of them, in a condition on several
_REALS = np.array([0, *(sign * x for x in (0.02, 0.25, 0.5, 0.99, 1, 1.49, 1.99, 2.99, 6, 20) for sign in (1, -1))])

# How a binder combines two terms, what it gives on none, and how it combines the terms along an axis.
_FOLDS: dict[str, tuple[Callable[[Array, Array], Array], float, np.ufunc]] = {
    "sum": (partial(combine, lambda _, a, b: arrays.OPERATORS["+"](a, b), "+", zero=ZERO), ZERO, np.add),
    "prod": (np.multiply, ONE, np.multiply),
    **dict.fromkeys(["max", "sup"], (np.maximum, -np.inf, np.maximum)),
    **dict.fromkeys(["min", "inf"], (np.minimum, np.inf, np.minimum)),
    "all": (both, ONE, np.minimum),
    "any": (either, -ONE, np.maximum),
}


class Batch:
    """`terms` bounds the elements of an array in a long sum. `jitter` perturbs results, to expose rounding error."""

    def __init__(
        self, conjecture: Conjecture, models: Candidates, size: int, budget: Budget, terms: int = 0, jitter: float = 0
    ) -> None:
        self.conjecture, self.models, self.size, self.budget = conjecture, models, size, budget
        self.terms, self.jitter = terms, jitter
        self.floor: Array = TIE  # see `arrays.margin`
        self.blur = 0.0  # the relative error of what has been estimated, such as an integral
        self.is_blind = False  # whether a margin was made up
        self.lost: Array = np.zeros(size, bool)  # where a NaN may come from overflow or from a sum that was too long
        self.axes = Axes()
        self.watch: Callable[[tree.Compare, list[Value]], None] | None = None  # told the sides of each comparison

    def margin(self, node: Node, hope: Array = ONE) -> Array:
        """A formula's margin at its worst outcome, for each candidate. It is `hope` if floating point cannot tell."""
        try:
            sources = self.conjecture.varying(node)
            worst = expectations.over(self, sources, TOP, partial(self.value, node), expectations.worst)
        except Beyond:
            worst, self.is_blind = hope, self.is_blind or hope < 0
        return np.broadcast_to(numeric(worst).reshape(-1), self.size)

    def value(self, node: Node, scope: Bindings) -> Value:
        found = self._value(node, scope)
        return found if isinstance(node, Name) and node.name not in self.conjecture.definitions else self.charged(found)

    def charged(self, x: Value) -> Value:
        self.budget.tick(10 + x.size / 110 if isinstance(x, np.ndarray) else 4)
        return x

    def number(self, node: Node, scope: Bindings) -> Array:
        return numeric(self.value(node, scope))

    def _value(self, node: Node, scope: Bindings) -> Value:
        match node:
            case Name(name):
                return self._name(name, scope)
            case tree.Arithmetic("+", members, tree.Listed() as listed):
                return self.members(self.value(members, scope)) + self.value(listed, scope)
            case tree.Arithmetic(operator, left, right):
                return combine(self._operate, operator, self.value(left, scope), self.value(right, scope), ZERO)
            case tree.Number(value):
                return arrays.to_float(value)
            case Call(Name(name), arguments) if name in arrays.CALLS:
                return self._operate(name, *(self.value(argument, scope) for argument in arguments))
            case Call(Name(kind), (tree.Given() as given,)):
                return conditionals.conditional(self, kind, given, scope)
            case Binder("integral") | Binder("integrable", _, (*_, tree.ForClause(_, Node()))):
                return calculus.integral(self, node, scope)
            case Call(Name(name), arguments) if name in operators.NAMES:
                return operators.value(self, name, arguments, scope)
            case Call(Name(name), _) | Binder(name) if name in INTEGRALS:
                return expectations.integral(self, node, scope)
            case Call(Name("card" | "finite" | "inner" | "norm" | "seq" as name), arguments):
                return self._builtin(name, [self.value(argument, scope) for argument in arguments])
            case Call(function, arguments):
                return reduce(self._apply, (self.value(x, scope) for x in arguments), self.value(function, scope))
            case tree.Index(base, index):
                return apply(self.value(base, scope), self.value(index, scope))
            case tree.Negate(operand):
                return combine(self._operate, "*", -ONE, self.value(operand, scope))
            case tree.Compare((left, right)) if is_version(self.conjecture, node):
                sources = self.conjecture.sources(node, scope.bound)

                def agrees(at: Bindings) -> Array:
                    return self.related(self.value(left, at), "==", self.value(right, at))

                return expectations.over(self, sources, scope, agrees, expectations.worst)
            case tree.Compare((mean, Name("oo")), ("<",)) if is_never_negative(mean):
                return np.where(np.isnan(self.number(mean, scope)), -ONE, ONE)
            case tree.Compare(operands, relations):
                sides = [self.value(operand, scope) for operand in operands]
                if self.watch:
                    self.watch(node, sides)
                return reduce(both, map(self.related, sides, relations, sides[1:]))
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

    def _name(self, name: str, scope: Bindings) -> Value:
        if name in scope.bound:
            return scope.bound[name]
        if name in self.conjecture.definitions:
            return self.value(self.conjecture.definitions[name], Bindings({}, scope.draws))
        source = self.conjecture.source.get(name)
        found = scope.draws.get(source) if source else _CONSTANTS.get(name, self.models.values.get(name))
        if found is None:
            raise NoAnswer
        return found(self.models.values.get(name)) if source == OUTCOME else found

    def _apply(self, function: Value, x: Value) -> Value:
        found = apply(function, x)
        if isinstance(function, FunctionTable) and isinstance(x, np.ndarray):
            for _ in function.entries:
                self.charged(found)
        return found

    def _operate(self, name: str, *operands: Value) -> Array:
        operands = tuple(map(numeric, operands))
        if self.jitter and name in FUNCTIONS and FUNCTIONS[name].smooth:
            return arrays.CALLS[name](operands[0] * (1 + self.jitter)) * (1 - 0.7 * self.jitter)
        found = (arrays.OPERATORS.get(name) or arrays.CALLS[name])(*operands)
        if self.blur and name in ("+", "-"):
            return found * (abs(found) >= self.blur * abs(operands[0]))
        if name in _GROWING:
            self.lose((abs(found) > 1e150) | ((abs(found) < 1e-150) & (operands[0] != 0) & (name != "binomial")))
        return found

    def lose(self, where: Array) -> None:
        self.lost |= where if where.ndim < 2 else where.reshape(-1, where.shape[-1]).any(0)

    def _builtin(self, name: str, values: list[Value]) -> Value:
        match name, values:
            case "card", [members]:
                return sum((arrays.CALLS["indicator"](first) for _, first in self._distinct(members)), ZERO)
            case "finite", _:
                return ONE
            case "seq", [FiniteLaw() | NamedLaw() as law]:
                return law._replace(repeated=True)
            case "inner" | "norm", _:
                product = reduce(
                    arrays.OPERATORS["+"], (x * y for x, y in coordinates(values[0], values[-1], ZERO)), ZERO
                )
                return product if name == "inner" else np.sqrt(product)
        raise NoAnswer

    def related(self, a: Value, relation: str, b: Value) -> Array:
        if relation in ("not in", "!="):
            return -self.related(a, "==" if relation == "!=" else "in", b)
        if relation == "in" and isinstance(b, Span):
            links = [self.related(x, "<=", y) for x, y in ((b.low, a), (a, b.high)) if x is not None and y is not None]
            return reduce(both, links, self._operate("integer", a) if b.integers else ONE)
        if relation == "in":
            return reduce(either, (self.related(a, "==", x) for x in self.members(b)), -ONE)
        if relation == "==" and (isinstance(a, Vector) or isinstance(b, Vector)):
            return reduce(both, (self.related(x, "==", y) for x, y in coordinates(a, b, ZERO)), ONE)
        if relation == "==" and isinstance(a, list) and isinstance(b, list):
            return reduce(both, [*(self.related(x, "in", b) for x in a), *(self.related(y, "in", a) for y in b)], ONE)
        if relation == "==" and isinstance(a, FunctionTable):
            return reduce(both, (self.related(y, "==", apply(b, np.float64(x))) for x, y in a.entries.items()), ONE)
        self.charged(a)
        if self.blur:
            a = np.where(abs(numeric(a) - numeric(b)) < self.blur * abs(a), b, a)
        return arrays.margin(numeric(a), relation, numeric(b), self.floor)

    def members(self, domain: Value) -> list[Value]:
        """The points of the tables stand for an infinite set."""
        match domain:
            case list():
                return domain
            case Span(float() as low, float() as high) if high - low < expectations.MAX_CASES:
                return list(np.arange(low, high + 1))
            case Span(None | float() as low, None):
                return [np.float64(x) for x in self.models.points if low is None or x >= low] or [low]
        raise NoAnswer

    def _distinct(self, domain: Value) -> Iterator[tuple[Value, Array]]:
        """The members, each with the margin by which it is no repeat of an earlier one."""
        members = self.members(domain)
        for k, x in enumerate(members):
            yield x, self.related(x, "not in", members[:k]) if isinstance(domain, list) else ONE

    def _binder(self, node: Binder, scope: Bindings, whole: Binder | None = None) -> Value:
        """`whole` is the binder of which this one has the last clauses."""
        whole, node = whole or node, restricted(node)
        clause, *others = node.clauses
        if node.kind == "bounded_above":
            return ONE
        if node.kind == "summable":
            return np.where(np.isnan(self.number(replace(node, kind="sum"), scope)), -ONE, ONE)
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
            found = (
                self._binder(replace(node, clauses=tuple(others)), inner, whole)
                if others
                else self.value(node.body, inner)
            )
            return select(counts, self.charged(found) if others else found, np.float64(empty))

        if is_over_sets(node):  # single points are enough, if it is about the masses of sets
            return reduce(merge, (term([np.float64(x)], True) for x in self.models.points))
        domain = self.value(clause.domain or Name("Reals"), scope)
        if isinstance(domain, Span) and any(isinstance(end, float) and np.isnan(end) for end in domain[:2]):
            return np.float64(np.nan)
        if (
            isinstance(domain, Span)
            and not domain.integers
            and node.kind in ("all", "any")
            and self.conjecture.computes(whole)
        ):
            found = self._on_some_reals(term, along, len(real_variables(whole)) > 1)
        elif self.terms and isinstance(domain, Span) and domain.low is not None:
            with self.axes.lent() as axes:
                found = self._long_fold(axes, domain, term, along, node.kind)
        else:
            counted = node.kind in ("sum", "prod")
            members = self._distinct(domain) if counted else ((x, ONE) for x in self.members(domain))
            found = reduce(merge, (term(x, first > 0) for x, first in members), np.float64(empty))
            if node.kind == "sum" and isinstance(domain, Span) and domain.high is None:  # tables end in a constant
                found = arrays.only_if(numeric(term(self.members(domain)[-1], True)) == 0, numeric(found))
        return arrays.only_if(found != empty, found) if np.isinf(empty) else found

    def _on_some_reals(self, term: Callable[[Value, Array], Value], along: np.ufunc, are_several: bool) -> Array:
        points = _FEW_REALS if are_several else _REALS
        if len(points) * self.axes.cases > expectations.MAX_CASES:
            raise Beyond
        with self.axes.lent() as axes:
            x = points.reshape(self.axes.add(axes, len(points)).shape)
            return along.reduce(numeric(term(x, True)) + 0 * x, axes[0], keepdims=True)

    def _collection(self, node: Binder, scope: Bindings) -> Value:
        clause, *others = node.clauses
        if others or clause.condition or not clause.domain:
            raise NoAnswer

        def term(x: Value) -> Value:
            return self.value(node.body, scope.bind(clause.variable, x))

        if node.kind == "[]" and clause.domain == Name("Ints"):
            return term
        members = self.members(self.value(clause.domain, scope))
        return (
            list(map(term, members))
            if node.kind == "{}"
            else FunctionTable({constant(x): term(x) for x in members}, True)
        )

    def _long_fold(
        self, axes: list[int], span: Span, term: Callable[[Value, Array], Value], along: np.ufunc, kind: str
    ) -> Array:
        room = max(4, self.terms // (self.size * self.axes.cases))
        last = span.low + min(room, 400) - 1 if span.high is None else span.high
        counts = np.nan_to_num(last - span.low + 1)
        steps = self.axes.add(axes, int(np.max(counts, where=counts <= room, initial=1)))
        terms = numeric(term(span.low + steps, steps < counts)) + 0 * steps
        found = along.reduce(terms, axes[0], keepdims=True) + 0 * (last - span.low)
        if span.high is None and kind == "sum":  # it seems to diverge unless its terms fall faster than 1/k
            early, late = (abs(terms.take([k], axes[0])) for k in (steps.size // 2, steps.size - 1))
            return arrays.only_if((late == 0) | (late < 0.47 * early), found)
        self.lose(np.asarray(counts > room))
        return arrays.only_if(counts <= room, found)
