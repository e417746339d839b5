"""Moving one variable to a point where the goal is simpler, downhill all the way."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, div, eq, le, lt, mul, neg, negation, sub
from symslt.kernel.calculus import derivative
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam
from symslt.prover.context import attempt, must
from symslt.prover.derived import contradiction, either_way, ex_falso, infer
from symslt.prover.remarks import because
from symslt.prover.scalar.auxiliary import Auxiliary, auxiliaries
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.critical_points import critical_points, distinct
from symslt.prover.scalar.mean_value import rise, value_at, values_between
from symslt.prover.scalar.moves.cases import split
from symslt.prover.scalar.plans import Goal, Plan, difficulty
from symslt.prover.scalar.polynomials import (
    above_zero,
    holders,
    is_algebraic,
    size,
    zeros,
)
from symslt.prover.scalar.samples import Samples
from symslt.prover.scalar.signs import is_strict, signed

MAX_ANCHORS = 2  # that are kept for one auxiliary


def _holds_at(context: ScalarContext, auxiliary: Auxiliary, anchor: Term) -> bool:
    points = context.samples.points
    start = points.moved(auxiliary.x, points(anchor))(auxiliary.function)
    return not start.negative.any() and bool(
        np.isfinite(start.value).sum() >= 0.8 * np.isfinite(points(auxiliary.function).value).sum()
    )


def _descends(context: ScalarContext, auxiliary: Auxiliary, anchor: Term) -> bool:
    """Whether the function seems to fall from the variable to the anchor, and to be at least 0 there."""
    points = context.samples.points
    side = points(sub(auxiliary.x, anchor))

    def falls(slope_positive: np.ndarray, slope_negative: np.ndarray) -> bool:
        return not (slope_positive & side.negative | slope_negative & side.positive).any()

    slope = points(auxiliary.slope)
    if not falls(slope.positive, slope.negative):
        return False
    context.budget.spend(0.008 * size(auxiliary.slope))
    if not _holds_at(context, auxiliary, anchor):
        return False
    inner = points.moved(auxiliary.x, values_between(points, anchor, auxiliary.x))(auxiliary.slope)
    return (
        falls(inner.positive, inner.negative) and np.isfinite(inner.value).sum() >= 0.8 * np.isfinite(slope.value).sum()
    )


def _stationary(context: ScalarContext, auxiliary: Auxiliary) -> list[Term]:
    factors = [factor for factor, k in context.normal(auxiliary.slope).factors if k % 2 and k > 0]
    mixed = [factor for factor in factors if not context.samples.sign(factor)]
    return distinct(context, [zero for factor in mixed for zero in zeros(factor, auxiliary.x)])


def monotone(goal: Goal) -> Iterator[Plan | None]:
    """Plans to move a variable to a point towards which the goal falls, and where it still holds."""
    context = goal.context
    for x in goal.variables:
        if holders(goal.term, x) == [x] and is_algebraic(goal.term) and len(goal.variables) == 1:
            continue
        marks, seen = critical_points(goal, x), set()
        for auxiliary in attempt(auxiliaries, goal, x) or ():
            context.budget.spend(0.01 * size(auxiliary.slope))
            anchors = [anchor for anchor in marks if _descends(context, auxiliary, anchor)]
            if not anchors and not context.samples.sign(auxiliary.slope):
                found = attempt(_stationary, context, auxiliary) or []
                anchors = [anchor for anchor in found if _descends(context, auxiliary, anchor)]
            if slope := attempt(context.normal, auxiliary.slope) if anchors else None:
                crux = frozenset(factor for factor, k in slope.factors if k > 0 and k % 2 and factor.op == "add")
                anchors = [anchor for anchor in anchors if (crux, anchor) not in seen]
                seen |= {(crux, anchor) for anchor in anchors}
            plans = filter(None, (attempt(_plan, goal, auxiliary, anchor) for anchor in anchors[: MAX_ANCHORS + 2]))
            yield from sorted(plans, key=lambda plan: plan.difficulty)[:MAX_ANCHORS]


def _plan(goal: Goal, auxiliary: Auxiliary, anchor: Term) -> Plan:
    context = goal.context
    cost = difficulty(context, auxiliary.slope, value_at(auxiliary.function, auxiliary.x, anchor))
    return Plan(
        cost + 0.5 + 0.3 * (not context.samples.sign(sub(auxiliary.x, anchor))),
        partial(_from_anchor, goal, auxiliary, anchor),
    )


def _from_anchor(goal: Goal, auxiliary: Auxiliary, anchor: Term, level: float) -> Fact:
    context, x, f = goal.context, auxiliary.x, auxiliary.function
    there, wanted = value_at(f, x, anchor), above_zero(f, goal.strict)
    start = context.strongest(there, goal.strict, level)
    steep = goal.strict and not is_strict(start)

    def beside(above: bool, inner: ScalarContext) -> Fact:
        g, ends = (f, (anchor, x)) if above else (neg(f), (x, anchor))
        gain = rise(inner, g, x, *ends, lambda between, _, slope: between.positive(slope, steep, level))
        return inner.conclude(f, goal.strict, add(there, gain.statement.args[1]), start, gain)

    same = eq(anchor, x)
    if steep:
        on_it = ex_falso(wanted, contradiction(rules.assume(same), context.prove(negation(same))))
    else:
        on_it = rules.rewrite(rules.assume(same), lam(x, wanted), signed(there, goal.strict, [start]))
    sides = [
        context.implication(lt(*ends), wanted, partial(beside, ends[1] is x), level)
        for ends in ((anchor, x), (x, anchor))
    ]
    fact = infer(
        "(a < x => q) => (x < a => q) => (a == x => q) => q",
        *sides,
        rules.discharge(same, on_it),
        a=anchor,
        x=x,
        q=wanted,
    )
    sentence = "At {}, {} is {}; it grows away from there, since its derivative is {}."
    value, slope = context.normal(there).shown, context.normal(auxiliary.slope).shown
    return because(_undivided(goal, auxiliary, fact), sentence, eq(x, anchor), _shown(goal, auxiliary), value, slope)


def _shown(goal: Goal, auxiliary: Auxiliary) -> Term:
    return goal.term if auxiliary.divisor is ONE else div(goal.term, auxiliary.divisor)


def _undivided(goal: Goal, auxiliary: Auxiliary, fact: Fact) -> Fact:
    context = goal.context
    return context.conclude(
        goal.term, goal.strict, mul(auxiliary.function, auxiliary.divisor), fact, context.strictly(auxiliary.divisor)
    )


def turning_points(goal: Goal) -> Iterator[Plan | None]:
    """A cut at a hump between two valleys, each of which then has its own anchor."""
    context, points = goal.context, goal.context.samples.points
    if len(goal.variables) < 2 or is_algebraic(goal.term):
        return
    for x in goal.variables:
        for mark in critical_points(goal, x):
            there = points.moved(x, points(mark))
            inside = not context.samples.sign(sub(x, mark)) and there(goal.term).positive.any()
            if inside and any(there(auxiliary.slope).vanishes.mean() > 0.9 for auxiliary in auxiliaries(goal, x)):
                yield split(goal, le(x, mark), difficulty(context, goal.term) - 0.5)


def concave(goal: Goal) -> Iterator[Plan | None]:
    """A concave function is least at an end."""
    samples = goal.context.samples
    if goal.strict:
        return
    for x in goal.variables:
        marks = sorted(critical_points(goal, x), key=lambda mark: (len(mark.variables), _distance(samples, x, mark)))
        below, above = ([mark for mark in marks if samples.sign(sub(x, mark)) == side] for side in (1, -1))
        if below and above:
            for auxiliary in auxiliaries(goal, x):
                yield attempt(_between_ends, goal, auxiliary, below, above)


def _distance(samples: Samples, x: Term, mark: Term) -> float:
    return float(np.nanmedian(np.abs(samples.points(sub(x, mark)).value)))


def _between_ends(goal: Goal, auxiliary: Auxiliary, below: list[Term], above: list[Term]) -> Plan | None:
    context, points, x = goal.context, goal.context.samples.points, auxiliary.x
    if context.samples.sign(auxiliary.slope) or points(bend := derivative(auxiliary.slope, x)).positive.any():
        return None

    def fits(end: Term) -> bool:
        return (
            _holds_at(context, auxiliary, end)
            and not points.moved(x, values_between(points, end, x))(bend).positive.any()
        )

    low, high = (must(next(filter(fits, marks), None)) for marks in (below, above))
    cost = difficulty(context, bend, *(value_at(auxiliary.function, x, end) for end in (low, high)))
    return Plan(cost + 1, partial(_from_ends, goal, auxiliary, low, high))


def _from_ends(goal: Goal, auxiliary: Auxiliary, low: Term, high: Term, level: float) -> Fact:
    context, x, f = goal.context, auxiliary.x, auxiliary.function
    wanted, climbing = le(ZERO, f), le(ZERO, auxiliary.slope)

    def towards(end: Term, outer: ScalarContext) -> Fact:
        """The slope only grows from x down to `low`, and only falls from x up to `high`."""
        there = value_at(f, x, end)
        start = context.positive(there, False, level)
        g, ends = (f, (low, x)) if end is low else (neg(f), (x, high))

        def rising(between: ScalarContext, t: Term, slope: Term) -> Fact:
            span, here = ((t, x), auxiliary.slope) if end is low else ((x, t), neg(auxiliary.slope))
            change = rise(
                between,
                neg(value_at(auxiliary.slope, x, t)),
                t,
                *span,
                lambda c, _, bend: c.positive(bend, False, level),
            )
            return between.conclude(
                slope, False, add(here, change.statement.args[1]), change, outer.positive(here, False)
            )

        def apart(inner: ScalarContext) -> Fact:
            gain = rise(inner, g, x, *ends, rising)
            return inner.conclude(f, False, add(there, gain.statement.args[1]), start, gain)

        on_it = rules.discharge(eq(end, x), rules.rewrite(rules.assume(eq(end, x)), lam(x, wanted), start))
        away = outer.implication(lt(*ends), wanted, apart)
        text = (
            "a <= x => (a < x => q) => (a == x => q) => q"
            if end is low
            else "x <= a => (x < a => q) => (a == x => q) => q"
        )
        return infer(text, context.prove(le(*ends)), away, on_it, a=end, x=x, q=wanted)

    ways = [
        context.implication(p, wanted, partial(towards, end))
        for p, end in ((climbing, low), (negation(climbing), high))
    ]
    fact = _undivided(goal, auxiliary, either_way(*ways))
    return because(
        fact,
        "As a function of {}, {} is concave, so it is least at {} or at {}.",
        x,
        _shown(goal, auxiliary),
        low,
        high,
    )
