"""Binders over all the reals or all sequences, by cases. Each case takes a few milliseconds."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import z3
from flint import fmpq

from symslt.formula.tree import Binder, ForClause
from symslt.refute.confirm import probability, quantifiers
from symslt.refute.confirm.arithmetic import RING, Number, Numbers
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.values import Bindings, Span, Value

_RESOURCES = 2_000_000  # for each question to z3
_BACKSTOP_MS = 5000
_SHARE_IN_A_SEARCH = 0.05
_WORK_OF_A_REGION = 4


def value(evaluator: BaseEvaluator, node: Binder, scope: Bindings) -> Value:
    """The value of a binder over an infinite set. Raises `NoAnswer` if it is of neither kind."""
    match node:
        case Binder("sup" | "inf", body, (ForClause(z, None, None, None),)) if z not in evaluator.conjecture.source:
            cases = probability.each(
                probability.anything(evaluator), lambda terms: evaluator.value(body, scope.bind(z, terms))
            )
            return evaluator.numbers.call("max" if node.kind == "sup" else "min", *(term for term, _ in cases))
        # Regions within regions would confuse `all` with `any`.
        case Binder("all" | "any", _, clauses) if all(c.domain or evaluator.is_over_reals(c, scope) for c in clauses):
            if not isinstance(evaluator.numbers, _Region):
                truths = list(_by_region(evaluator, node, scope))
                return all(truths) if node.kind == "all" else any(truths)
    raise NoAnswer


def _by_region(evaluator: BaseEvaluator, node: Binder, scope: Bindings) -> Iterator[bool]:
    """The truth value on each of some regions, until z3 finds no point outside them."""
    solver = z3.Tactic("qfnra-nlsat", z3.Context()).solver()
    share = 1 if evaluator.conjecture.exhaustive else _SHARE_IN_A_SEARCH
    solver.set(rlimit=int(share * _RESOURCES), timeout=int(share * _BACKSTOP_MS))
    while (answer := solver.check()) == z3.sat:
        evaluator.budget.spend(_WORK_OF_A_REGION)
        region = _Region(solver.model())
        inner = type(evaluator)(evaluator.conjecture, evaluator.model, region, evaluator.budget)
        try:
            yield quantifiers.instances(inner, node, scope, region.unknown)
        except Undefined:
            raise NoAnswer from None  # there is no point to show for it
        solver.add(z3.Not(z3.And(*region.conditions, solver.ctx)))
    if answer != z3.unsat:
        raise NoAnswer


@dataclass(frozen=True, eq=False)
class _Unknown:
    """A rational function of the quantified variables."""

    term: Any
    region: _Region


class _Region(Numbers):
    """Arithmetic that takes each sign as it is at one point. What it finds holds wherever all those signs do."""

    kind = _Unknown

    def __init__(self, point: Any) -> None:
        self.conditions: list[Any] = []
        self._point = point
        self._names = count()

    def unknown(self, span: Span) -> list[Value]:
        if span.integers:
            raise NoAnswer
        return [_Unknown(z3.Real(next(self._names), self._point.ctx), self)]

    def number(self, x: object) -> Number:
        if isinstance(x, _Unknown) and x.region is not self:
            raise NoAnswer
        return super().number(x)

    def inexact(self, operation: str, *operands: Number) -> Number:
        if operation not in RING or not all(isinstance(x, _Unknown | fmpq) for x in operands):
            raise NoAnswer
        terms = (x.term if isinstance(x, _Unknown) else z3.RealVal(str(x), self._point.ctx) for x in operands)
        return _Unknown(RING[operation](*terms), self)

    def inexact_sign(self, x: _Unknown) -> int:
        for sign, condition in ((1, x.term > 0), (-1, x.term < 0), (0, x.term == 0)):
            if z3.is_true(self._point.eval(condition, model_completion=True)):
                self.conditions.append(condition)
                return sign
        raise NoAnswer

    def nearest(self, x: Number) -> int:
        raise NoAnswer
