"""Showing that an integral exists."""

from __future__ import annotations

from contextlib import suppress

from symslt.kernel.build import ONE, ZERO
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term
from symslt.prover.conditions import from_the_context
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.integrals import domination, evaluation
from symslt.prover.integrals.domination import dominated, known_integrals
from symslt.prover.integrals.linear import combine, vanishing
from symslt.prover.integrals.regions import briefly, constant, is_empty
from symslt.prover.integrals.terms import Integral, unknown_parts
from symslt.prover.linearity import splits

_MAX_DEPTH = 12  # of integrals whose existence rests on that of others
_MAX_GUESSES = 3  # at a dominating function, one within the other
_GUESSING = 500  # the work spent on those, in a side condition


def establish(context: Context, goal: Term) -> Fact:
    """That an integral exists. Raises `Stuck`."""
    integral = Integral(*goal.args)
    if fact := attempt(from_the_context, context, goal):
        return fact
    with context.session.nested(goal, 1, goal), context.session.nested(establish, _MAX_DEPTH, goal):
        for tactic in (_of_nothing, evaluation.exists, _below_a_known_one, _by_linearity):
            if attempt(tactic, context, integral):
                return must(context.recall(goal))
        with context.session.rationed(goal, _GUESSING, least=_GUESSING):
            return by_guessing(context, goal)


def by_guessing(context: Context, goal: Term) -> Fact:
    """The same, by the ways that may be costly. Raises `Stuck`."""
    for tactic in (_by_a_guess, _below_any_known_one):
        if attempt(tactic, context, Integral(*goal.args)):
            return must(context.recall(goal))
    raise Stuck(goal)


def _of_nothing(context: Context, integral: Integral) -> Fact:
    if canonical(integral.f) is not constant(ZERO) and not is_empty(context, integral.members):
        raise Stuck
    return vanishing(context, integral)


def _below_a_known_one(context: Context, integral: Integral) -> Fact:
    x, _ = context.fix(REAL)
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


def _by_a_guess(context: Context, integral: Integral) -> Fact:
    ways = (domination.with_bounded_factors, domination.with_known_bounds, domination.from_its_parts)
    with context.session.nested(_by_a_guess, _MAX_GUESSES):
        for g in (g for way in ways for g in way(context, integral)):
            if fact := attempt(dominated, context, integral, Integral(integral.members, g), briefly):
                return fact
    raise Stuck


def _below_any_known_one(context: Context, integral: Integral) -> Fact:
    """What is known may link two functions that look unlike."""
    for known in known_integrals(context)[:2] if context.session.depth(establish) <= 1 else ():
        if fact := attempt(dominated, context, integral, known, briefly):
            return fact
    raise Stuck
