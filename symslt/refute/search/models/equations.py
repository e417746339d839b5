"""Hypotheses such as E(X) == 0, which random parameters would miss: each is solved for a parameter of its own."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from flint import fmpq

from symslt.formula import Node, read, tree
from symslt.formula.arithmetic import ONE, TWO, ZERO
from symslt.formula.parts import posterior, root, split_conjuncts
from symslt.formula.roots import mentions
from symslt.formula.substitution import replaced
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, ForClause, Name
from symslt.formula.vocabulary import DERIVATIVE
from symslt.numeric.budget import Budget
from symslt.refute.confirm.arithmetic import Number
from symslt.refute.confirm.balls import EXACT
from symslt.refute.confirm.conjecture import OUTCOME
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.interpolation import real_variables
from symslt.refute.confirm.patterns import is_over_sets
from symslt.refute.confirm.values import TOP, Bindings, FunctionTable, Value, Vector
from symslt.refute.search.floats.arrays import OPERATORS, Array
from symslt.refute.search.floats.batch import Batch
from symslt.refute.search.floats.structures import RandomVariable, apply, numeric
from symslt.refute.search.models.families import ModelFamily, ParameterKind

_MAX_EQUATIONS = 24
_MAX_NESTED = 3
Instance = tuple[tuple[ForClause, int], ...]  # the position in its domain of each quantified variable


class Constraint(NamedTuple):
    """`residual` is to be 0. It is affine in the parameter `pivot`, or with `squared` in its square.

    No earlier equation depends on the pivot, unless this one is `nested`: then they are solved anew for each value.
    """

    residual: Node
    instance: Instance
    coordinate: int | None = None  # in an equation between vectors
    pivot: int = -1
    squared: bool = False
    nested: bool = False
    outcome: tuple[int, tuple[int, ...]] | None = (
        None  # if the residual is random: a number, and its atom of each factor
    )

    def value(self, evaluator: Batch | Evaluator) -> Value:
        scope = _scope(evaluator, self.instance)
        if self.outcome and isinstance(evaluator, Batch):
            scope = scope.draw(OUTCOME, partial(_realised, self.outcome[1]))
        elif self.outcome and isinstance(evaluator, Evaluator):
            scope = scope.draw(OUTCOME, evaluator.model.outcomes.atoms[self.outcome[0]][0])
        found = evaluator.value(self.residual, scope)
        return found if self.coordinate is None else found[self.coordinate]


def _realised(atoms: tuple[int, ...], x: Value) -> Value:
    """A variable of a batch at one outcome."""
    if isinstance(x, RandomVariable):
        return _realised(atoms, x.values[atoms[x.factor]])
    return (lambda i: _realised(atoms, apply(x, i))) if isinstance(x, FunctionTable) and x.indexed else x


def _scope(evaluator: Batch | Evaluator, instance: Instance) -> Bindings:
    scope = TOP
    for clause, position in instance:
        if clause.domain:
            member = evaluator.members(evaluator.value(clause.domain, scope))[position]
        else:  # a set of one of the model's points, which are 0, 1, ...
            member = [np.float64(position) if isinstance(evaluator, Batch) else fmpq(position)]
        scope = scope.bind(clause.variable, member)
    return scope


def _centring(node: Node) -> Node | None:
    """`E(X) == 0`, which a bound such as `all(E(exp(s*X)) <= exp(s^2) for s)` implies; also with `given`."""
    match node:
        case Binder("all", Compare((Call(Name("E"), (inside,)), bound), ("<=",)), clauses):
            match inside.event if isinstance(inside, tree.Given) else inside, real_variables(node):
                case Call(Name("exp"), (exponent,)), [s] if not mentions(
                    replaced(bound, {Arithmetic("^", Name(s), TWO): ONE}), s
                ):
                    mean = replaced(exponent, {Name(s): ONE})
                    mean = replace(inside, event=mean) if isinstance(inside, tree.Given) else mean
                    equation = Compare((tree.call("E", mean), ZERO), ("==",))
                    others = tuple(clause for clause in clauses if clause.variable != s)
                    return Binder("all", equation, others) if others else equation
    return None


def has_equation(node: Node) -> bool:
    parts = tree.walk(node)
    return any(
        part == Name("has_derivative") or _centring(part) or (isinstance(part, Compare) and "==" in part.relations)
        for part in parts
    )


def _is_conditional(batch: Batch, equation: Node) -> bool:
    """Whether it is to hold at each outcome of a model with conditioning, and is not left to `_posterior_equations`."""
    is_table = (found := posterior(equation)) and isinstance(found[0], Call)
    return batch.conjecture.has_conditioning and batch.conjecture.varying(equation) == [OUTCOME] and not is_table


def _instances(batch: Batch, node: Node, instance: Instance) -> Iterator[Constraint]:
    for part in filter(has_equation, split_conjuncts(node)):
        match part:
            case Compare((Call(Name("norm"), (u,)), b), ("==",)) if not isinstance(b, Name):
                yield Constraint(Arithmetic("-", tree.call("inner", u, u), Arithmetic("*", b, b)), instance)
            case Compare((a, b), ("==",)) if _is_conditional(batch, part):
                outcomes = enumerate(product(*(range(len(factor)) for factor in batch.models.factors)))
                yield from (Constraint(Arithmetic("-", a, b), instance, outcome=outcome) for outcome in outcomes)
            case Call(Name("has_derivative"), (f, x, slope)):
                yield Constraint(Arithmetic("-", slope, tree.call(DERIVATIVE, f, x)), instance)
            case Compare((a, b), ("==",)):
                equation = Constraint(Arithmetic("-", a, b), instance)
                value = equation.value(batch)
                coordinates = range(len(value)) if isinstance(value, Vector) else [None]
                yield from (equation._replace(coordinate=k) for k in coordinates)
            case Binder("all", body, (clause,)) if is_over_sets(part):
                for position in range(len(batch.models.points)):
                    yield from _instances(batch, body, (*instance, (clause, position)))
            case Binder() if centred := _centring(part):
                yield from _instances(batch, centred, instance)
            case Binder("all", body, (clause, *others)) if clause.domain not in (None, Name("Reals")):
                inside = Binder("all", body, tuple(others)) if others else body
                for position in range(len(batch.members(batch.value(clause.domain, _scope(batch, instance))))):
                    longer = (*instance, (clause, position))
                    if not clause.condition or np.all(batch.number(clause.condition, _scope(batch, longer)) > 0):
                        yield from _instances(batch, inside, longer)


def _posterior_equations(family: ModelFamily, node: Node) -> Iterator[Constraint]:
    """`p(X) == P(A given X)` fixes each entry of the table `p`."""
    match posterior(node):
        case (Call(Name(name)) as p, event, known):
            for k, (path, kind, _) in enumerate(family.parameters):
                if path[0] == name and len(path) == 2 and kind is ParameterKind.REAL:
                    there = tree.call("indicator", Compare((known, read(str(path[1]))), ("==",)))
                    error = Arithmetic("-", tree.call("indicator", event), p)
                    yield Constraint(tree.call("E", Arithmetic("*", there, error)), (), pivot=k)


class Constraints:
    """The equations among the hypotheses. `settle` changes parameters so that they hold."""

    def __init__(self, family: ModelFamily, generic: Array, budget: Budget) -> None:
        """`generic` is a column of parameters with no coincidences among them."""
        self.family, self.budget = family, budget
        self.solved = [equation for node in family.conjecture.given for equation in _posterior_equations(family, node)]
        self._taken = np.zeros(len(generic), bool)  # the parameters on which the solved equations depend
        found: list[Constraint] = []
        for node in filter(has_equation, family.conjecture.given):
            with suppress(NoAnswer):
                found += _instances(self._batch(generic), node, ())
        settled = None
        for equation in found[: _MAX_EQUATIONS * (4 if family.conjecture.has_conditioning else 1)]:
            with suppress(NoAnswer):
                count, settled = len(self.solved), self.settle(generic.copy()) if settled is None else settled
                self._add(equation, settled)
                settled = settled if count == len(self.solved) else None

    def _batch(self, columns: Array) -> Batch:
        self.budget.tick(20 + 2 * len(columns))
        return Batch(self.family.conjecture, self.family.candidates(columns), columns.shape[1], self.budget)

    def _residual(self, equation: Constraint, columns: Array) -> Array:
        return numeric(equation.value(self._batch(columns))).reshape(-1) + np.zeros(columns.shape[1])

    def _add(self, equation: Constraint, generic: Array) -> None:
        """Choose the equation's pivot, if it needs and has one."""
        if abs(self._residual(equation, generic)[0]) < 1e-12:
            return
        parameters, steps = self.family.parameters, 0.01 * np.eye(len(generic))
        smooth = np.array(
            [parameter.kind in (ParameterKind.REAL, ParameterKind.SHARE) for parameter in parameters], bool
        )
        real = np.array([parameter.kind is ParameterKind.REAL for parameter in parameters], bool)

        left = next(tree.children(equation.residual))
        defined = root(left) if isinstance(left, tree.Index) else None

        def preference(k: int) -> tuple[bool, bool, bool, int]:
            """The term that a recurrence gives; a scalar, such as a named mean; or else a probability, which leaves
            the values free to be extreme."""
            path, kind, _ = parameters[k]
            return path[0] == defined, len(path) == 1, kind is ParameterKind.SHARE, k

        probes = np.hstack([generic, generic + steps, generic - steps])
        for nested in (False, True)[: 1 + (sum(earlier.nested for earlier in self.solved) < _MAX_NESTED)]:
            values = self._residual(equation, self.settle(probes) if nested else probes)
            up, down = np.split(values[1:] - values[0], 2)
            matters = ~(abs(up) + abs(down) < 1e-12)
            available = matters & smooth & (nested | ~self._taken)
            for squared, bend in ((False, up + down), (True, up + down - (up - down) * 0.005 / generic[:, 0])):
                if (usable := np.flatnonzero(available & (real | (not squared)) & (abs(bend) < 1e-8 * abs(up)))).size:
                    self.solved.append(
                        equation._replace(pivot=max(map(int, usable), key=preference), squared=squared, nested=nested)
                    )
                    self._taken |= matters
                    return

    def settle(self, columns: Array, count: int | None = None) -> Array:
        """Solve the first `count` equations, in place."""
        for j, equation in enumerate(self.solved[:count]):
            k, size = equation.pivot, columns.shape[1]
            pair = np.hstack([columns, columns])
            pair[k, size:] = abs(columns[k]) + 0.37
            here, there = np.split(self._residual(equation, self.settle(pair, j) if equation.nested else pair), 2)
            x, y = np.split(pair[k] ** (1 + equation.squared), 2)
            solution = OPERATORS["-"](x, (y - x) * here / (there - here))
            solution = np.copysign(np.sqrt(solution), columns[k]) if equation.squared else solution
            columns[k] = np.where(abs(solution) < 1e9, solution, columns[k])
            if equation.nested:
                self.settle(columns, j)
        return columns

    def settle_exactly(self, numbers: list[Number], budget: Budget, count: int | None = None) -> list[Number]:
        def residual(j: int, x: Number) -> Number:
            numbers[self.solved[j].pivot] = x
            if self.solved[j].nested:
                self.settle_exactly(numbers, budget, j)
            return self.solved[j].value(Evaluator(self.family.conjecture, self.family.model(numbers), EXACT, budget))

        for j, equation in enumerate(self.solved[:count]):
            if not isinstance(x := numbers[equation.pivot], fmpq):
                continue
            y, power = abs(x) + fmpq(3, 8), 1 + equation.squared
            there, here = residual(j, y), residual(j, x)
            if EXACT.sign(here) and EXACT.compare(here, there):
                step = EXACT.combine(
                    "/", EXACT.combine("*", here, y**power - x**power), EXACT.combine("-", here, there)
                )
                root = EXACT.combine("+", x**power, step)
                residual(
                    j, EXACT.combine("*", fmpq(-1 if x < 0 else 1), EXACT.call("sqrt", root)) if power == 2 else root
                )
        return numbers
