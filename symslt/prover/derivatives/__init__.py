"""Derivatives and gradients. See `search.SUBJECTS` for what `side`, `relations` and `tactics` do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from symslt.kernel import rules
from symslt.kernel.build import eq
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term
from symslt.prover.agenda import Tactic
from symslt.prover.context import Context, attempt
from symslt.prover.derivatives.differentiation import differentiate, slope_in, value, with_slope
from symslt.prover.derivatives.known import SLOPES, STATEMENTS, slope_of
from symslt.prover.derived import symmetric
from symslt.prover.hints import Hint

_ALGEBRA = 300  # the work spent, in a side condition, on showing that two formulas for a slope agree


def side(context: Context, goal: Term) -> Fact | None:
    def agree(equation: Term) -> Fact:
        if fact := attempt(context.side, equation):
            return fact
        with context.session.nested(side, 1, goal), context.session.rationed(goal, _ALGEBRA):
            return context.prove(equation)

    return _has_the_slope(context, goal, agree) if goal.op in STATEMENTS else None


def relations(context: Context, goal: Term) -> list[Fact]:
    known = (fact for fact in context.known.values() if fact.statement.op in STATEMENTS)
    return [value(fact) for fact in known if slope_in(fact).op not in SLOPES]


def tactics(context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
    if goal.op in STATEMENTS:
        return [partial(_has_the_slope, context, goal, lambda p: context.prove_for(goal, p, hints))]
    return []


def _evaluated(context: Context, term: Term) -> Fact | None:
    """The rule of the normal form: a derivative or a gradient equals the formula that can be worked out for it."""
    fact = differentiate(context, *term.args)
    return None if canonical(slope_in(fact)) is canonical(term) else value(fact)


def _has_the_slope(context: Context, goal: Term, prove: Callable[[Term], Fact]) -> Fact:
    f, point, wanted = goal.args
    fact = differentiate(context, f, point)
    if canonical(wanted) is canonical(slope_in(fact)):
        return rules.ring(goal, fact)
    if canonical(wanted) is canonical(slope_of(f, point)):
        return rules.ring(goal, with_slope(fact, symmetric(value(fact))))
    return with_slope(fact, prove(eq(slope_in(fact), wanted)))


REWRITING = {name: [_evaluated] for name in SLOPES}
