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
from symslt.prover.remarks import because
from symslt.prover.scalar.context import Context
from symslt.prover.scalar.landmarks import distinct, landmarks
from symslt.prover.scalar.moves.splitting import split
from symslt.prover.scalar.plans import Goal, Plan, difficulty
from symslt.prover.scalar.samples import Samples
from symslt.prover.scalar.shapes import (
    above_zero,
    holders,
    is_algebraic,
    size,
    zeros,
)
from symslt.prover.scalar.slopes import rise, value_at, values_between
from symslt.prover.scalar.steps import anything, attempt, clash, is_strict, law, must, signed
from symslt.prover.scalar.views import View, views

MAX_ANCHORS = 2  # that are kept for one view


def _holds_at(context: Context, view: View, anchor: Term) -> bool:
    points = context.samples.points
    start = points.moved(view.x, points(anchor))(view.function)
    return not start.negative.any() and bool(
        np.isfinite(start.value).sum() >= 0.8 * np.isfinite(points(view.function).value).sum()
    )


def _descends(context: Context, view: View, anchor: Term) -> bool:
    """Whether the function seems to fall from the variable to the anchor, and to be at least 0 there."""
    points = context.samples.points
    side = points(sub(view.x, anchor))

    def falls(slope_positive: np.ndarray, slope_negative: np.ndarray) -> bool:
        return not (slope_positive & side.negative | slope_negative & side.positive).any()

    slope = points(view.slope)
    if not falls(slope.positive, slope.negative):
        return False
    context.budget.spend(0.008 * size(view.slope))
    if not _holds_at(context, view, anchor):
        return False
    inner = points.moved(view.x, values_between(points, anchor, view.x))(view.slope)
    return (
        falls(inner.positive, inner.negative) and np.isfinite(inner.value).sum() >= 0.8 * np.isfinite(slope.value).sum()
    )


def _stationary(context: Context, view: View) -> list[Term]:
    factors = [factor for factor, k in context.normal(view.slope).factors if k % 2 and k > 0]
    mixed = [factor for factor in factors if not context.samples.sign(factor)]
    return distinct(context, [zero for factor in mixed for zero in zeros(factor, view.x)])


def monotone(goal: Goal) -> Iterator[Plan | None]:
    context = goal.context
    for x in goal.variables:
        if holders(goal.term, x) == [x] and is_algebraic(goal.term) and len(goal.variables) == 1:
            continue
        marks, seen = landmarks(goal, x), set()
        for view in attempt(views, goal, x) or ():
            context.budget.spend(0.01 * size(view.slope))
            anchors = [anchor for anchor in marks if _descends(context, view, anchor)]
            if not anchors and not context.samples.sign(view.slope):
                found = attempt(_stationary, context, view) or []
                anchors = [anchor for anchor in found if _descends(context, view, anchor)]
            if slope := attempt(context.normal, view.slope) if anchors else None:
                crux = frozenset(factor for factor, k in slope.factors if k > 0 and k % 2 and factor.op == "add")
                anchors = [anchor for anchor in anchors if (crux, anchor) not in seen]
                seen |= {(crux, anchor) for anchor in anchors}
            plans = filter(None, (attempt(_plan, goal, view, anchor) for anchor in anchors[: MAX_ANCHORS + 2]))
            yield from sorted(plans, key=lambda plan: plan.difficulty)[:MAX_ANCHORS]


def _plan(goal: Goal, view: View, anchor: Term) -> Plan:
    context = goal.context
    cost = difficulty(context, view.slope, value_at(view.function, view.x, anchor))
    return Plan(
        cost + 0.5 + 0.3 * (not context.samples.sign(sub(view.x, anchor))), partial(_from_anchor, goal, view, anchor)
    )


def _from_anchor(goal: Goal, view: View, anchor: Term, level: float) -> Fact:
    context, x, f = goal.context, view.x, view.function
    there, wanted = value_at(f, x, anchor), above_zero(f, goal.strict)
    start = context.strongest(there, goal.strict, level)
    steep = goal.strict and not is_strict(start)

    def beside(above: bool, inner: Context) -> Fact:
        g, ends = (f, (anchor, x)) if above else (neg(f), (x, anchor))
        gain = rise(inner, g, x, *ends, lambda between, _, slope: between.positive(slope, steep, level))
        return inner.conclude(f, goal.strict, add(there, gain.statement.args[1]), start, gain)

    same = eq(anchor, x)
    if steep:
        on_it = anything(wanted, clash(rules.assume(same), context.prove(negation(same))))
    else:
        on_it = rules.rewrite(rules.assume(same), lam(x, wanted), signed(there, goal.strict, [start]))
    sides = [
        context.supposing(lt(*ends), wanted, partial(beside, ends[1] is x), level)
        for ends in ((anchor, x), (x, anchor))
    ]
    fact = law(
        "(a < x => q) => (x < a => q) => (a == x => q) => q",
        *sides,
        rules.discharge(same, on_it),
        a=anchor,
        x=x,
        q=wanted,
    )
    sentence = "At {}, {} is {}; it grows away from there, since its derivative is {}."
    value, slope = context.normal(there).shown, context.normal(view.slope).shown
    return because(_undivided(goal, view, fact), sentence, eq(x, anchor), _shown(goal, view), value, slope)


def _shown(goal: Goal, view: View) -> Term:
    return goal.term if view.divisor is ONE else div(goal.term, view.divisor)


def _undivided(goal: Goal, view: View, fact: Fact) -> Fact:
    context = goal.context
    return context.conclude(
        goal.term, goal.strict, mul(view.function, view.divisor), fact, context.strictly(view.divisor)
    )


def turning_points(goal: Goal) -> Iterator[Plan | None]:
    """A cut at a hump between two valleys, each of which then has its own anchor."""
    context, points = goal.context, goal.context.samples.points
    for x in goal.variables if len(goal.variables) > 1 and not is_algebraic(goal.term) else ():
        for mark in landmarks(goal, x):
            there = points.moved(x, points(mark))
            inside = not context.samples.sign(sub(x, mark)) and there(goal.term).positive.any()
            if inside and any(there(view.slope).vanishes.mean() > 0.9 for view in views(goal, x)):
                yield split(goal, le(x, mark), difficulty(context, goal.term) - 0.5)


def concave(goal: Goal) -> Iterator[Plan | None]:
    """A concave function is least at an end."""
    samples = goal.context.samples
    for x in goal.variables if not goal.strict else ():
        marks = sorted(landmarks(goal, x), key=lambda mark: (len(mark.variables), _distance(samples, x, mark)))
        below, above = ([mark for mark in marks if samples.sign(sub(x, mark)) == side] for side in (1, -1))
        for view in views(goal, x) if below and above else ():
            yield attempt(_between_ends, goal, view, below, above)


def _distance(samples: Samples, x: Term, mark: Term) -> float:
    return float(np.nanmedian(np.abs(samples.points(sub(x, mark)).value)))


def _between_ends(goal: Goal, view: View, below: list[Term], above: list[Term]) -> Plan | None:
    context, points, x = goal.context, goal.context.samples.points, view.x
    if context.samples.sign(view.slope) or points(bend := derivative(view.slope, x)).positive.any():
        return None

    def fits(end: Term) -> bool:
        return (
            _holds_at(context, view, end) and not points.moved(x, values_between(points, end, x))(bend).positive.any()
        )

    low, high = (must(next(filter(fits, marks), None)) for marks in (below, above))
    cost = difficulty(context, bend, *(value_at(view.function, x, end) for end in (low, high)))
    return Plan(cost + 1, partial(_from_ends, goal, view, low, high))


def _from_ends(goal: Goal, view: View, low: Term, high: Term, level: float) -> Fact:
    context, x, f = goal.context, view.x, view.function
    wanted, climbing = le(ZERO, f), le(ZERO, view.slope)

    def towards(end: Term, outer: Context) -> Fact:
        """The slope only grows from x down to `low`, and only falls from x up to `high`."""
        there = value_at(f, x, end)
        start = context.positive(there, False, level)
        g, ends = (f, (low, x)) if end is low else (neg(f), (x, high))

        def rising(between: Context, t: Term, slope: Term) -> Fact:
            span, here = ((t, x), view.slope) if end is low else ((x, t), neg(view.slope))
            change = rise(
                between, neg(value_at(view.slope, x, t)), t, *span, lambda c, _, bend: c.positive(bend, False, level)
            )
            return between.conclude(
                slope, False, add(here, change.statement.args[1]), change, outer.positive(here, False)
            )

        def apart(inner: Context) -> Fact:
            gain = rise(inner, g, x, *ends, rising)
            return inner.conclude(f, False, add(there, gain.statement.args[1]), start, gain)

        on_it = rules.discharge(eq(end, x), rules.rewrite(rules.assume(eq(end, x)), lam(x, wanted), start))
        away = outer.supposing(lt(*ends), wanted, apart)
        text = (
            "a <= x => (a < x => q) => (a == x => q) => q"
            if end is low
            else "x <= a => (x < a => q) => (a == x => q) => q"
        )
        return law(text, context.prove(le(*ends)), away, on_it, a=end, x=x, q=wanted)

    ways = [
        context.supposing(p, wanted, partial(towards, end)) for p, end in ((climbing, low), (negation(climbing), high))
    ]
    fact = _undivided(goal, view, law("(p => q) => (not p => q) => q", *ways, p=climbing, q=wanted))
    return because(
        fact, "As a function of {}, {} is concave, so it is least at {} or at {}.", x, _shown(goal, view), low, high
    )
