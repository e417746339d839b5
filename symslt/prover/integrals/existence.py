"""Showing that an integral exists."""

from __future__ import annotations

from contextlib import suppress

from symslt.kernel.build import ONE, ZERO, le
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op
from symslt.prover.conditions import from_the_context
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.integrals import evaluation
from symslt.prover.integrals.linear import combine, vanishing
from symslt.prover.integrals.regions import Prover, by_regions, constant, is_empty, on_numbers
from symslt.prover.integrals.terms import Integral, unknown_parts
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import splits

_DOMINATED = StatedLaw(
    Tag.INTEGRAL_LAW, "integrable(f(x) for x in S)", "all(abs(f(x)) <= (abs(g(x)) if x in T else 0) for x in S)"
)


def establish(context: Context, goal: Term) -> Fact:
    """That an integral exists. Raises `Stuck`."""
    integral = Integral(*goal.args)
    if fact := attempt(from_the_context, context, goal):
        return fact
    with context.session.nested(goal, 1, goal), context.session.nested(establish, 12, goal):
        for tactic in (_of_nothing, evaluation.exists, _below_a_known_one, _by_linearity):
            if attempt(tactic, context, integral):
                return must(context.recall(goal))
    raise Stuck(goal)


def dominated(context: Context, integral: Integral, larger: Integral, prove: Prover = on_numbers) -> Fact:
    """That an integral exists, since one of a larger function over a larger set does. Raises `Stuck`."""
    x, inside = context.member(integral.members)
    size = Integral(larger.members, lam(x, op("abs", larger.f(x))))
    below = throughout(
        x, integral.members, by_regions(inside, le(op("abs", integral.f(x)), size.on_the_line(x)), x, prove)
    )
    values = {"S": integral.members, "f": integral.f, "T": larger.members, "g": larger.f}
    return context.noted(_DOMINATED(context, context.side(larger.exists), below, **values))


def _of_nothing(context: Context, integral: Integral) -> Fact:
    if canonical(integral.f) is not constant(ZERO) and not is_empty(context, integral.members):
        raise Stuck
    return vanishing(context, integral)


def known_integrals(context: Context) -> list[Integral]:
    """Those that are known to exist, the latest first."""
    return [Integral(*p.args) for p in reversed(context.written) if p.op == "has_integral"]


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
