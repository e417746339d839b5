"""Showing that an integral exists."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from symslt.kernel.build import HALF, ONE, ZERO, add, between, conjunction, function, le, ne
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op
from symslt.prover.conditions import from_the_context
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derivatives.differentiation import slope_function
from symslt.prover.integrals import domination, evaluation, exchange, substitution
from symslt.prover.integrals.domination import dominated, known_integrals
from symslt.prover.integrals.linear import combine, ends_of, sum_of, vanishing
from symslt.prover.integrals.regions import briefly, constant, is_empty, linearly, within
from symslt.prover.integrals.terms import Integral, both_orders, edges, is_explicit, unknown_parts
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import splits
from symslt.prover.normal import normal

Way = Callable[[Context, Integral], Fact]
_MAX_DEPTH = 12  # of integrals whose existence rests on that of others
_MAX_GUESSES = 3  # at a dominating function, one within the other
_GUESSING = 500  # the work spent on those, in a side condition
_SMOOTH = StatedLaw(
    Tag.INTEGRAL_LAW,
    "integrable(f(x) for x in S)",
    "all(has_derivative(f, x, d(x)) for x if a <= x and x <= b)",
    "all(a <= x and x <= b for x in S)",
)


def establish(context: Context, goal: Term, work: float = _GUESSING) -> Fact:
    """That an integral exists. `work` is for the ways that rest on a guess. Raises `Stuck`."""
    integral = Integral(*goal.args)
    if fact := attempt(from_the_context, context, goal):
        return fact
    with context.session.nested(goal, 1, goal), context.session.nested(establish, _MAX_DEPTH, goal):
        for tactic in (_of_nothing, _of_a_root, evaluation.exists, _below_a_known_one):
            if attempt(tactic, context, integral):
                return must(context.recall(goal))
        if halves := both_orders(integral):
            for half in halves if work > _GUESSING else ():
                establish(context, half.exists, work)
            attempt(combine, context, integral, [(ONE, half) for half in halves])
        elif not attempt(_by_linearity, context, integral) and not attempt(_over_known_sets, context, integral):
            with context.session.rationed(goal, work, least=min(work, _GUESSING)):
                next(filter(None, (attempt(tactic, context, integral) for tactic in _guesses(context))), None)
    return must(context.recall(goal))


def _guesses(context: Context) -> list[Way]:
    first: Way = partial(_by_a_guess, domination.with_known_bounds)
    changes: list[Way] = [exchange.as_a_mean, substitution.simpler, exchange.in_the_other_order]
    bounds: list[Way] = [
        partial(_by_a_guess, way) for way in (domination.with_bounded_factors, domination.from_its_parts)
    ]
    is_at_hand = any(not is_explicit(known.f) for known in known_integrals(context))  # it may be this one in disguise
    middle = changes + bounds if is_at_hand else bounds + changes
    return [first, *middle, _of_a_smooth_function, _by_its_normal_form, _below_any_known_one]


def _of_nothing(context: Context, integral: Integral) -> Fact:
    if canonical(integral.f) is not constant(ZERO) and not is_empty(context, integral.members):
        raise Stuck
    return vanishing(context, integral)


def _of_a_root(context: Context, integral: Integral) -> Fact:
    """On a bounded set, the root of a function has an integral if the function does."""
    x, _ = context.fix(REAL)
    match integral.f(x):
        case Term("pow", (u, k)) if k is HALF and len(edges(integral.members)) == 2:
            return dominated(context, integral, Integral(integral.members, lam(x, add(u, ONE))))
    raise Stuck


def _below_a_known_one(context: Context, integral: Integral) -> Fact:
    x, _ = context.fix(REAL)
    if len(points := edges(integral.members)) == 2 and context.clauses:  # a general fact names the ends in one order
        for wider in (Integral(between(*ends), integral.f) for ends in (points, points[::-1])):
            if stated := attempt(from_the_context, context, wider.exists):
                return dominated(context.knowing(stated), integral, wider)
    own = set(map(canonical, unknown_parts(integral.f(x), x)))
    for known in known_integrals(context):
        is_like = canonical(known.f) is canonical(integral.f) or own & set(map(canonical, unknown_parts(known.f(x), x)))
        if is_like and (fact := attempt(dominated, context, integral, known)):
            return fact
    raise Stuck


def _by_linearity(context: Context, integral: Integral) -> Fact:
    for c, terms in splits(context, integral.f):
        parts = [*terms, *([(c, constant(ONE))] if c is not ZERO else [])]
        if terms or c is not ONE:
            with suppress(Stuck):
                return combine(context, integral, [(d, Integral(integral.members, g)) for d, g in parts])
    raise Stuck


def _over_known_sets(context: Context, integral: Integral) -> Fact:
    """The function has an integral over each of several sets, which cover this one but for their ends."""
    members, f = integral
    alike = [known for known in known_integrals(context) if canonical(known.f) is canonical(f)][:3]
    if len(alike) < 2:
        raise Stuck
    sizes = [(ONE, Integral(known.members, function(REAL, lambda x: op("abs", f(x))))) for known in alike]
    combine(context, total := sum_of(sizes), sizes)
    corners = ends_of(alike)
    x, _ = context.fix(REAL)
    off = Integral(lam(x, conjunction(members(x), *(ne(x, point) for point in corners))), f)
    dominated(context, off, total)
    return combine(context, integral, [(ONE, off)], points=corners)


def _of_a_smooth_function(context: Context, integral: Integral) -> Fact:
    points = edges(integral.members)
    if len(points) != 2:
        raise Stuck
    x, inside = within(context, integral.members)
    a, b = points if linearly(inside, le(points[0], x)) else points[::-1]
    d, smooth = slope_function(context, integral.f, function(REAL, lambda y: op("and", le(a, y), le(y, b))))
    values = {"S": integral.members, "f": integral.f, "d": d, "a": a, "b": b}
    return context.noted(_SMOOTH(context, smooth, **values))


def _by_its_normal_form(context: Context, integral: Integral) -> Fact:
    """An inner integral or a mean may have a known value."""
    x, inside = within(context, integral.members)
    equation = must(normal(inside, integral.f(x)))
    simpler = Integral(integral.members, lam(x, equation.statement.args[1]))
    return dominated(context, integral, simpler, lambda inner, p: must(linearly(inner, p, equation)))


def _by_a_guess(guesses: Callable[[Context, Integral], Iterator[Term]], context: Context, integral: Integral) -> Fact:
    with context.session.nested(_by_a_guess, _MAX_GUESSES):
        for g in guesses(context, integral):
            if fact := attempt(dominated, context, integral, Integral(integral.members, g), briefly):
                return fact
    raise Stuck


def _below_any_known_one(context: Context, integral: Integral) -> Fact:
    """What is known may link two functions that look unlike."""
    for known in known_integrals(context)[:2] if context.session.depth(establish) <= 1 else ():
        if fact := attempt(dominated, context, integral, known, briefly):
            return fact
    raise Stuck
