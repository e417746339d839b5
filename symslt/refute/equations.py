"""Hypotheses such as E(X) == 0, which random parameters would miss: each is solved for a parameter of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from symslt.formula import Node, tree
from symslt.formula.tree import Arithmetic, Binder, Clause, Compare
from symslt.refute.arithmetic import HALF, ONE, Number
from symslt.refute.arrays import Array
from symslt.refute.balls import EXACT
from symslt.refute.batch import Batch
from symslt.refute.evaluate import Evaluator
from symslt.refute.families import Family, Kind
from symslt.refute.limits import Budget, NoAnswer
from symslt.refute.setting import conjuncts
from symslt.refute.values import TOP, Scope, Value

_MAX_EQUATIONS = 24
Instance = tuple[tuple[Clause, int], ...]  # the position in its domain of each quantified variable


class Equation(NamedTuple):
    """`residual` is to be 0. It is affine in the parameter `pivot`, on which no earlier equation depends."""

    residual: Node
    instance: Instance
    pivot: int = -1

    def value(self, evaluator: Batch | Evaluator) -> Value:
        return evaluator.value(self.residual, _scope(evaluator, self.instance))


def _scope(evaluator: Batch | Evaluator, instance: Instance) -> Scope:
    scope = TOP
    for clause, position in instance:
        assert clause.domain is not None
        scope = scope.bind(clause.variable, evaluator.members(evaluator.value(clause.domain, scope))[position])
    return scope


def has_equation(node: Node) -> bool:
    return any(isinstance(part, Compare) and "==" in part.relations for part in tree.walk(node))


def _instances(batch: Batch, node: Node, instance: Instance) -> Iterator[Equation]:
    for part in filter(has_equation, conjuncts(node)):
        match part:
            case Compare((a, b), ("==",)):
                yield Equation(Arithmetic("-", a, b), instance)
            case Binder("all", body, (clause, *others)) if clause.domain not in (None, tree.Name("Reals")):
                inside = Binder("all", body, tuple(others)) if others else body
                for position in range(len(batch.members(batch.value(clause.domain, _scope(batch, instance))))):
                    longer = (*instance, (clause, position))
                    if not clause.condition or np.all(batch.number(clause.condition, _scope(batch, longer)) > 0):
                        yield from _instances(batch, inside, longer)


class Equations:
    def __init__(self, family: Family, generic: Array, budget: Budget) -> None:
        """`generic` is a column of parameters with no coincidences among them."""
        self.family, self.budget = family, budget
        self.solved: list[Equation] = []
        fixed = np.array([parameter.kind in (Kind.CHOICE, Kind.INTEGER) for parameter in family.parameters], bool)
        found: list[Equation] = []
        for node in filter(has_equation, family.setting.given):
            with suppress(NoAnswer):
                found += _instances(self._batch(generic), node, ())
        for equation in found[:_MAX_EQUATIONS]:
            with suppress(NoAnswer):
                fixed |= self._add(equation, generic, fixed)

    def _batch(self, columns: Array) -> Batch:
        return Batch(self.family.setting, self.family.candidates(columns), columns.shape[1], self.budget)

    def _residual(self, equation: Equation, columns: Array) -> Array:
        if not isinstance(found := equation.value(self._batch(columns)), float | np.ndarray):
            raise NoAnswer
        return found.reshape(-1) + np.zeros(columns.shape[1])

    def _add(self, equation: Equation, generic: Array, fixed: Array) -> Array:
        """Choose the equation's pivot, if it needs and has one; gives the parameters that it depends on."""
        steps = 0.01 * np.eye(len(generic))
        if abs(self._residual(equation, self.settle(generic.copy()))[0]) < 1e-12:
            return fixed
        values = self._residual(equation, np.hstack([generic, generic + steps, generic - steps]))
        up, down = np.split(values[1:] - values[0], 2)
        matters = ~(abs(up) + abs(down) < 1e-12)
        usable = np.flatnonzero(matters & ~fixed & (abs(up + down) < 1e-9 * abs(up)))

        def preference(k: int) -> tuple[bool, bool, int]:
            """A scalar, such as a named mean; or else a probability, which leaves the values free to be extreme."""
            parameter = self.family.parameters[k]
            return len(parameter.path) == 1, parameter.kind is Kind.SHARE, k

        if not usable.size:
            return fixed
        self.solved.append(equation._replace(pivot=max(usable, key=preference)))
        return matters

    def settle(self, columns: Array) -> Array:
        for equation in self.solved:
            k, moved = equation.pivot, columns.copy()
            moved[k] += 0.5
            here, there = np.split(self._residual(equation, np.hstack([columns, moved])), 2)
            solution = columns[k] - 0.5 * here / (there - here)
            allowed = (
                abs(solution - 0.5) < 0.4999 if self.family.parameters[k].kind is Kind.SHARE else abs(solution) < 1e9
            )
            columns[k] = np.where(allowed, np.where(abs(solution) < 1e-13, 0, solution), columns[k])
        return columns

    def settle_exactly(self, numbers: Sequence[Number], budget: Budget) -> list[Number]:
        numbers = list(numbers)

        def residual(equation: Equation, x: Number) -> Number:
            numbers[equation.pivot] = x
            return equation.value(Evaluator(self.family.setting, self.family.model(numbers), EXACT, budget))

        for equation in self.solved:
            x = numbers[equation.pivot]
            y = (x + ONE) * HALF if x != ONE else HALF
            there, here = residual(equation, y), residual(equation, x)
            if EXACT.sign(here) and EXACT.compare(here, there):
                step = EXACT.combine("/", EXACT.combine("*", here, y - x), EXACT.combine("-", here, there))
                numbers[equation.pivot] = EXACT.combine("+", x, step)
        return numbers
