"""A smooth elementary function on an open interval: the fundamental theorem, and comparison at the ends."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from symslt.kernel import rules
from symslt.kernel.build import MINUS_ONE, ONE, TWO, ZERO, add, div, eq, function, le, lt, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.integrals.limits import Asymptotics, AsymptoticTerm, Limit, derivative_at, tends
from symslt.prover.integrals.linear import IntegralLaw
from symslt.prover.integrals.regions import for_all, on_numbers, within
from symslt.prover.integrals.terms import Integral, OpenInterval
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.tidy import tidy


def _near_the_end(p: str, s: str) -> str:
    return f"any(all({p} for x in S if {s}*x >= {s}*m) for m in S)"


def _grows(scale: str, s: str) -> str:
    return f"all({_near_the_end(f'{scale} >= M', s)} for M)"


def _reaches(s: str, limit: str) -> str:
    return f"all({_near_the_end(f'abs(F(x) - {limit}) <= eps', s)} for eps if eps > 0)"


_PRIMITIVE, _SMOOTH = "all(has_derivative(F, x, f(x)) for x in S)", "all(has_derivative(f, x, d(x)) for x in S)"
_ENDS = (_PRIMITIVE, _grows("Y(x)", "1"), _grows("Z(x)", "-1"), _reaches("1", "B"), _reaches("-1", "A"))
_BETWEEN_POINTS = IntegralLaw(
    "f(x) for x in Reals if a < x and x < b",
    "F(b) - F(a)",
    "all(has_derivative(F, x, f(x)) for x if a <= x and x <= b)",
    "all(has_derivative(f, x, d(x)) for x if a <= x and x <= b)",
)
_RISING = IntegralLaw("f(x) for x in S", "B - A", *_ENDS, "all(f(x) >= 0 for x in S)")
_OF_DERIVATIVE = StatedLaw(Tag.INTEGRAL_LAW, "integral(f(x) for x in S) == B - A", *_ENDS, _SMOOTH)
_AT_INFINITY = StatedLaw(Tag.INTEGRAL_LAW, _grows("s*x", "s"), "all(x in S for x if s*x > c)")
_AT_A_POINT = StatedLaw(Tag.INTEGRAL_LAW, _grows("Y(x)", "s"), "all(x in S for x if 0 < s*(b - x) and s*(b - x) < c)")
_LIMIT = StatedLaw(
    Tag.INTEGRAL_LAW, _reaches("s", "l"), tends("b(y)", "l"), "all(F(x) == b(Y(x)) for x in S if Y(x) > 1)"
)
_COMPARISON = StatedLaw(
    Tag.INTEGRAL_LAW,
    "any(integrable(f(x) for x in S if s*x >= s*m) for m in S)",
    tends("b(y)", "l"),
    "all(x in T and f(x) == b(Y(x))*g(x) for x in S if Y(x) > 1)",
)
_BETWEEN_ENDS = StatedLaw(Tag.INTEGRAL_LAW, "integrable(f(x) for x in S)", _SMOOTH)


class End(NamedTuple):
    """One end of an interval. Its scale is a function of x that tends to infinity there."""

    interval: OpenInterval
    s: Term  # 1 for the upper end, and -1 for the lower

    @property
    def point(self) -> Term | None:
        return self.interval[self.s is ONE]

    def distance(self, x: Term) -> Term:
        point = must(self.point)
        return tidy(sub(point, x) if self.s is ONE else sub(x, point))

    def scale(self, x: Term) -> Term:
        return op("inv", self.distance(x)) if self.point else tidy(mul(self.s, x))

    def at_scale(self, y: Term) -> Term:
        return sub(self.point, div(self.s, y)) if self.point else mul(self.s, y)

    def grows(self, context: Context) -> Fact:
        (low, high), s, members = self.interval, self.s, self.interval.members
        if not self.point:
            other = low or high
            return _AT_INFINITY(context, S=members, s=s, c=mul(s, other) if other else ZERO)
        scale, width = function(REAL, self.scale), sub(high, low) if low and high else ONE

        def inverse(x: Term) -> Term:
            gap = mul(s, sub(must(self.point), x))
            return op("and", lt(ZERO, gap), eq(mul(scale(x), gap), ONE))

        facts = on_numbers(context, lt(ZERO, width)), for_all(context, inverse, members)
        return _AT_A_POINT(context, *facts, S=members, s=s, Y=scale, b=self.point, c=width)

    def far(self, x: Term) -> Term:
        return lt(ONE, self.scale(x))


def slopes(context: Context, members: Term, F: Term, f: Term | None = None) -> tuple[Term, Fact]:
    """The derivative of `F`, which is to be `f` if that is given, and the fact that it is so throughout a set."""
    x, inside = within(context, members)
    fact = derivative_at(inside, F, x)
    if f:
        same = on_numbers(inside, eq(fact.statement.args[2], f(x)))
        fact = rules.rewrite(same, function(REAL, lambda d: op("has_derivative", F, x, d)), fact)
    return lam(x, fact.statement.args[2]), throughout(x, members, fact)


def between_points(context: Context, low: Term, high: Term, F: Term, f: Term) -> Fact:
    """The integral of `f`, which like its antiderivative `F` is smooth even at the ends. Raises `Stuck`."""
    members = function(REAL, lambda x: op("and", le(low, x), le(x, high)))
    d, smooth = slopes(context, members, f)
    facts = smooth, slopes(context, members, F, f)[1], on_numbers(context, le(low, high))
    return _BETWEEN_POINTS(context, *facts, a=low, b=high, F=F, f=f, d=d)


def by_limits(context: Context, interval: OpenInterval, F: Term, f: Term) -> Fact:
    """The integral of `f` over an interval that is not empty, by the limits of its antiderivative. Raises `Stuck`."""
    members, upper, lower = interval.members, End(interval, ONE), End(interval, MINUS_ONE)
    primitive = slopes(context, members, F, f)[1]
    B, A = (_limit(context, end, F) for end in (upper, lower))
    facts = [primitive, upper.grows(context), lower.grows(context), A.fact, B.fact]
    scales = {"Y": function(REAL, upper.scale), "Z": function(REAL, lower.scale)}
    values = {"S": members, "F": F, "f": f, "A": A.value, "B": B.value, **scales}
    if not context.recall(exists := Integral(members, f).exists):
        if sign := attempt(for_all, context, lambda x: le(ZERO, f(x)), members):
            return _RISING(context, *facts, sign, **values)
        context.noted(by_comparison(context, interval, f))
    d, smooth = slopes(context, members, f)
    return _OF_DERIVATIVE(context, *facts, smooth, context.side(exists), d=d, **values)


def _limit(context: Context, end: End, F: Term) -> Limit:
    for limits, term in _forms(context, end, F):
        with suppress(Stuck):
            limit, b, members = limits.limit(term), lam(limits.y, term), end.interval.members
            same = for_all(context, lam(y := limits.y, eq(F(y), b(end.scale(y)))), members, end.far)
            values = {"S": members, "s": end.s, "Y": function(REAL, end.scale), "F": F, "b": b, "l": limit.value}
            return Limit(limit.value, _LIMIT(context, end.grows(context), limit.fact, same, **values))
    raise Stuck


def _forms(context: Context, end: End, F: Term) -> Iterator[tuple[Asymptotics, Term]]:
    """F as a function of the scale, in forms whose limits may be read off: as it is, and then expanded."""
    if end.point:
        limits = Asymptotics(context)
        yield limits, F(sub(end.point, mul(end.s, limits.converging([AsymptoticTerm(p=MINUS_ONE)]))))
    for limits in (Asymptotics(context), Asymptotics(context, fine=True)):
        with suppress(Stuck):
            yield limits, limits.converging(limits.expansion(F(end.at_scale(limits.y))))


def by_comparison(context: Context, interval: OpenInterval, f: Term) -> Fact:
    """That `f` has an integral, since at each end it is no larger than a power that has one. Raises `Stuck`."""
    d, smooth = slopes(context, interval.members, f)
    ends = [_near(context, End(interval, s), f) for s in (ONE, MINUS_ONE)]
    return _BETWEEN_ENDS(context, smooth, *ends, S=interval.members, f=f, d=d)


def _near(context: Context, end: End, f: Term) -> Fact:
    for limits, term, q in _ratios(context, end, f):
        with suppress(Stuck):
            return _compared(context, end, f, q, lam(limits.y, term), limits.limit(term))
    raise Stuck


def _ratios(context: Context, end: End, f: Term) -> Iterator[tuple[Asymptotics, Term, Term]]:
    """Guesses at an exponent q whose power y^q of the scale has an integral, each with f/y^q."""
    if end.point:
        yield *next(_forms(context, end, f)), ZERO
    critical = ONE if end.point else MINUS_ONE
    for limits in (Asymptotics(context), Asymptotics(context, fine=True)):
        terms = attempt(limits.expansion, f(end.at_scale(limits.y)))
        halfway = (canonical(div(add(term.p, critical), TWO)) for term in terms or () if not term.g)
        for q in dict.fromkeys([sub(critical, ONE), *halfway]) if terms is not None else ():
            with suppress(Stuck):
                on_numbers(context, lt(q := canonical(q), critical))
                yield limits, limits.converging([term.times(AsymptoticTerm(p=neg(q))) for term in terms or ()]), q


def _compared(context: Context, end: End, f: Term, q: Term, b: Term, limit: Limit) -> Fact:
    if end.point:
        near = OpenInterval(*[end.point, tidy(sub(end.point, end.s))][:: -int(end.s.data)])
        power, r = end.distance, tidy(neg(q))
        c = neg(end.s)
    else:
        near = OpenInterval(ONE, None) if end.s is ONE else OpenInterval(None, MINUS_ONE)
        power, r, c = end.scale, q, end.s
    g = function(REAL, lambda x: op("pow", power(x), r) if r is not ZERO else ONE)
    G = function(REAL, lambda x: mul(div(c, add(r, ONE)), op("pow", power(x), tidy(add(r, ONE)))))
    if not context.recall(exists := Integral(near.members, g).exists):
        if r is ZERO:
            between_points(context, must(near.low), must(near.high), function(REAL, lambda x: x), g)
        else:
            by_limits(context, near, G, g)
    members = end.interval.members
    same = for_all(
        context, lambda x: op("and", near.members(x), eq(f(x), mul(b(end.scale(x)), g(x)))), members, end.far
    )
    values = {"S": members, "s": end.s, "Y": function(REAL, end.scale), "T": near.members, "f": f, "g": g, "b": b}
    return _COMPARISON(context, end.grows(context), limit.fact, context.side(exists), same, l=limit.value, **values)
