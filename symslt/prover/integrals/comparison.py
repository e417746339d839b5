"""Comparing integrals by their integrands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import reduce
from itertools import islice, permutations

from symslt.kernel import calculus, ring, rules
from symslt.kernel.build import MINUS_ONE, ONE, ZERO, add, eq, function, le, lt, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.integrals import LINE
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.congruence import conclude
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.hints import Hint
from symslt.prover.integrals import evaluation
from symslt.prover.integrals.domination import with_factors_at_an_end, with_known_bounds, with_tangents
from symslt.prover.integrals.linear import combine, ends_of, over_sets, sum_of
from symslt.prover.integrals.regions import (
    Prover,
    briefly,
    but_at,
    constant,
    for_all,
    linearly,
    on_numbers,
    settled,
    with_order,
)
from symslt.prover.integrals.terms import (
    INTEGRALS,
    Integral,
    OpenInterval,
    Part,
    has_integrals,
    integrals_in,
    is_explicit,
    split,
)
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.matching import quotient, replace, respelt
from symslt.prover.remarks import because
from symslt.prover.tidy import tidy

_MAX_WAYS = 4  # of dealing with the terms of a comparison that are no integrals
_POSITIVE = StatedLaw(Tag.INTEGRAL_LAW, "integral(f(x) for x in Reals if a < x and x < b) > 0")
_SIGN = StatedLaw(
    Tag.INTEGRAL_LAW, "integral(f(x) for x in S) >= 0", "all((f(x) if x in S else 0) >= 0 for x if x not in N)"
)


def parts_of(context: Context, comparison: Term) -> tuple[Term, list[Part], list[Fact]]:
    """Right minus left, as a rest plus multiples of integrals over sets; and the facts that say so."""
    rest, atoms = split(comparison)
    parts, facts = [], []
    for c, atom in atoms:
        own, known = over_sets(context, atom)
        parts += [(c if sign is ONE else respelt(canonical(neg(c)), c), part) for sign, part in own]
        facts += known
        if known and c.op != "num":  # linear arithmetic cannot multiply an equation
            facts.append(multiplied(c, known[0]))
    return rest, parts, facts


def multiplied(c: Term, equation: Fact) -> Fact:
    left = mul(c, equation.statement.args[0])
    return rules.rewrite(equation, function(REAL, lambda y: eq(left, mul(c, y))), rules.ring(eq(left, left)))


def balance(context: Context, relation: str, parts: Sequence[Part], prove: Prover) -> list[Fact]:
    """Facts by which a combination of integrals is 0, or at least 0, since that of the integrands is."""
    total = sum_of(parts)
    value = combine(context, total, parts)
    points = ends_of([part for _, part in parts])
    finite, sides = but_at(context, points, function(REAL, lambda x: _sides(relation, parts, x)), prove)
    x, inner = context.fix(REAL)
    at_x, facts = rules.specialise(sides, x), [value]
    for sign in (ONE, MINUS_ONE)[: 1 + (relation == "eq")]:
        signed = total if sign is ONE else Integral(LINE, function(REAL, lambda y: neg(total.f(y))))
        if sign is not ONE:
            facts.append(combine(context, signed, [(sign, total)]))
        positive = must(linearly(inner, op("implies", at_x.statement.args[0], le(ZERO, signed.f(x))), at_x))
        values = {"S": LINE, "f": signed.f, "N": finite.statement.args[0]}
        facts.append(_SIGN(context, finite, rules.generalise(x, positive), **values))
    return facts


def _sides(relation: str, parts: Sequence[Part], x: Term) -> Term:
    """The comparison at x, with each integrand on the side where its multiplier looks positive."""
    sides: tuple[list[Term], list[Term]] = ([], [])
    for c, part in parts:
        is_negative = all(k < 0 for k in ring.polynomial(c).values())
        sides[not is_negative].append(part.on_the_line(x, respelt(canonical(neg(c)), c) if is_negative else c))
    return op(relation, *(reduce(add, side) if side else ZERO for side in sides))


def pointwise(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Gather the integrals of a comparison into one, and compare the sides at each point. Raises `Stuck`."""
    rest, parts, facts = parts_of(context, goal)
    if not parts:
        raise Stuck(goal)
    known = with_order(context.knowing(*facts), ends_of([part for _, part in parts], always=True))

    def prove(inner: Context, p: Term) -> Fact:
        return (has_integrals(p) and attempt(on_numbers, inner, p)) or inner.prove_for(goal, p, hints)

    for position, (more, reasons) in enumerate(islice(_ways(known, goal.op, rest, parts), _MAX_WAYS)):
        with suppress(Stuck), context.session.rationed(goal) if rest is not ZERO or position else nullcontext():
            found = balance(known, "eq" if goal.op == "eq" else "le", [*parts, *more], prove)
            return because(conclude(context, goal, *found, *facts, *reasons), "Compare the integrands.")
    raise Stuck(goal)


def _ways(
    context: Context, relation: str, rest: Term, parts: Sequence[Part]
) -> Iterator[tuple[list[Part], list[Fact]]]:
    """Further integrals that can stand for the rest of a comparison, each with the facts that say so."""
    if rest is ZERO and relation == "lt":
        yield from _margins(context, parts)
        return
    if enough := attempt(on_numbers, context, op(relation, ZERO, rest)):
        yield [], [enough]
    if rest is ZERO or relation == "lt":
        return
    rest, tangent, facts = attempt(_tangent, context, rest) or (rest, [], [])
    for integral, value in _totals(context, parts):
        share = tidy(quotient(rest, value.statement.args[1]))
        if whole := attempt(on_numbers, context, eq(mul(share, value.statement.args[1]), rest)):
            yield [(share, integral), *tangent], [multiplied(share, value), whole, *facts]


def _tangent(context: Context, rest: Term) -> tuple[Term, list[Part], list[Fact]]:
    """A function of an integral as its tangent there, which is linear in the integrand. So goes Jensen's inequality."""
    atom, y = (
        must(next((atom for atom in integrals_in(rest) if not is_explicit(atom.args[-1])), None)),
        placeholder(REAL),
    )
    slope = tidy(lam(y, calculus.derivative(replace(rest, atom, y), y))(atom))
    parts, facts = over_sets(context, atom)
    multiples = [(tidy(mul(sign, slope)), part) for sign, part in parts]
    return sub(rest, mul(slope, atom)), multiples, [multiplied(slope, fact) for fact in facts[:1]]


def _totals(context: Context, parts: Sequence[Part]) -> Iterator[tuple[Integral, Fact]]:
    """Integrals with a known value, in proportion to which a constant can be spread: a density, or 1 on an interval."""
    for fact in reversed(context.known.values()):
        if fact.statement.op == "eq" and fact.statement.args[0].op in INTEGRALS:
            atom, value = fact.statement.args
            if not has_integrals(value) and canonical(value) is not ZERO:
                ((sign, integral), *others), links = over_sets(context, atom)
                if sign is ONE and not others:
                    yield integral, must(rules.decide(eq(integral.value, value), [fact, *links]))
    for interval in _bounded_intervals(context, parts):
        length = Integral(interval.members, constant(ONE))
        yield length, evaluation.value(context, length.value)


def _bounded_intervals(context: Context, parts: Sequence[Part]) -> list[OpenInterval]:
    points = ends_of([part for _, part in parts], always=True)
    return [OpenInterval(a, b) for a, b in permutations(points, 2) if linearly(context, le(a, b))]


def _margins(context: Context, parts: Sequence[Part]) -> Iterator[tuple[list[Part], list[Fact]]]:
    """For a strict comparison: take away the integral over an interval on which the integrands are strictly apart."""
    points, total = ends_of([part for _, part in parts], always=True) or [ZERO], sum_of(parts)
    beside = (OpenInterval(*ends) for a in points for ends in ((a, add(a, ONE)), (sub(a, ONE), a)))
    for interval in [*_bounded_intervals(context, parts), *beside]:
        a, b = must(interval.low), must(interval.high)
        x, inside = context.member(interval.members)
        gap = Integral(interval.members, lam(x, settled(inside, total.f(x), x).statement.args[1]))
        with suppress(Stuck):
            facts = (
                on_numbers(context, lt(a, b)),
                for_all(context, lam(x, lt(ZERO, gap.f(x))), gap.members, prove=briefly),
            )
            yield [(MINUS_ONE, gap)], [_POSITIVE(context, *facts, a=a, b=b, f=gap.f)]


def sign(context: Context, goal: Term) -> Fact:
    """That `0 <= I` or `0 < I`, for an integral whose integrand evidently has that sign. Raises `Stuck`."""
    _, parts, facts = parts_of(context, goal)
    known = context.knowing(*facts)
    for more, reasons in islice(_ways(known, goal.op, ZERO, parts), _MAX_WAYS):
        with suppress(Stuck):
            return must(rules.decide(goal, [*balance(known, "le", [*parts, *more], briefly), *facts, *reasons]))
    raise Stuck(goal)


def through_a_bound(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Trade an integral for that of a simpler function, which bounds its integrand. Raises `Stuck`."""
    for c, atom in split(goal)[1]:
        is_smaller = all(k < 0 for k in ring.polynomial(c).values())
        ((_, integral), *others), _ = over_sets(context, atom)
        guesses = (
            g for way in (with_known_bounds, with_factors_at_an_end, with_tangents) for g in way(context, integral)
        )
        for g in guesses if not others else ():
            other = op(atom.op, *atom.args[:-1], g)
            with suppress(Stuck), context.session.nested(through_a_bound, 2), context.session.rationed(goal):
                context.side(Integral(integral.members, g).exists)
                stronger = context.prove(replace(goal, atom, other))
                link = pointwise(context, le(atom, other) if is_smaller else le(other, atom), hints)
                return conclude(context, goal, stronger, link)
    raise Stuck(goal)
