"""Convergence of series, and limits of sequences: by the ratio test, and by comparison with a power."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
import sympy

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, forall, implies, le, lt, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, num, op
from symslt.prover.context import Stuck, attempt, must
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.summands import Summand
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.remarks import because, sealed
from symslt.prover.scalar.polynomials import summands, total

_FAR = np.array([1, 1.5, 2, 3, 10, 100, 1e4, 1e8])  # multiples of a threshold, at which a bound is tried

_CONVERGES = "summable(f(k) for k in m..oo)"
_BELOW_A_POWER = "all(abs(f(k)) <= c*k^(-p) for k in Ints if k >= M)"
_ZERO_SERIES = StatedLaw(Tag.SERIES_LAW, "summable(c for k in m..oo)")
_SUM_OF_SERIES = StatedLaw(Tag.SERIES_LAW, "summable(a*f(k) + g(k) for k in m..oo)")
_RATIO_TEST = StatedLaw(Tag.SERIES_LAW, _CONVERGES, "all(f(k + 1) == r(k)*f(k) for k in Ints if k >= M)", "tends(r, l)")
_POWER_TEST = StatedLaw(Tag.SERIES_LAW, _CONVERGES, _BELOW_A_POWER)
_PAIRED_TEST = StatedLaw(Tag.SERIES_LAW, _CONVERGES, "all(g(k) == f(k) + f(k + 1) for k in m..oo)")
_TELESCOPE_TEST = StatedLaw(Tag.SERIES_LAW, _CONVERGES, "all(abs(f(k)) <= T(k + 1) - T(k) for k in Ints if k >= M)")
_LIMIT_BY_DIFFERENCE = StatedLaw(Tag.SERIES_LAW, "tends(a, l)", "tends(lambda k: a(k) - l, 0)")
_LIMIT_OF_CONSTANT = StatedLaw(Tag.SERIES_LAW, "tends(a, l)", "all(a(k) == l for k in m..oo)")
_LIMIT_OF_SUM = StatedLaw(Tag.SERIES_LAW, "tends(lambda k: c*a(k) + b(k), c*l + u)", "tends(a, l)", "tends(b, u)")
_LIMIT_OF_TERMS = StatedLaw(Tag.SERIES_LAW, "tends(f, 0)", _CONVERGES)
_LIMIT_BELOW_A_POWER = StatedLaw(Tag.SERIES_LAW, "tends(f, 0)", _BELOW_A_POWER)


def summable(context: DiscreteContext, low: Term, f: Term) -> Fact:
    """That the series of `f` from `low` converges, by the first test that works. Raises `Stuck`."""
    if canonical(f(context.index)) is ZERO:
        return _ZERO_SERIES(context, m=low, c=ZERO)
    summand = Summand.of(context, f)
    return _first(context, summand, f, low, _by_ratio, _by_power, _by_parts, _in_pairs, _by_integral)


def tends(context: DiscreteContext, f: Term, limit: Term) -> Fact:
    """That the sequence `f` tends to `limit`. Raises `Stuck`."""
    k = context.index
    if canonical(limit) is not ZERO:
        return _LIMIT_BY_DIFFERENCE(context, a=f, l=limit)
    if k not in canonical(f(k)).variables:
        return _LIMIT_OF_CONSTANT(context, a=f, l=ZERO, m=ONE)
    return sealed(_first(context, Summand.of(context, f), f, None, _by_ratio, _by_power, _by_parts))


# Each test shows that the series from `low` converges or, with no `low`, that its terms tend to 0.
Test = Callable[[DiscreteContext, Summand, Term, Term | None], Fact]


def _first(context: DiscreteContext, summand: Summand, f: Term, low: Term | None, *tests: Test) -> Fact:
    return must(next(filter(None, (attempt(test, context, summand, f, low) for test in tests)), None))


def _by_ratio(context: DiscreteContext, summand: Summand, f: Term, low: Term | None) -> Fact:
    weight = sympy.numer(summand.factors(summand.f)[0]).as_independent(summand.k, as_Add=False)[1]
    if not summand.is_geometric or summand.f.is_Add or weight.free_symbols - {summand.k}:  # a ratio with moving poles
        raise Stuck
    ratio = summand.ratio(summand.f)
    constant, varying = ratio.as_independent(summand.k, as_Add=False)
    limit = summand.limit(varying)
    if limit is None and any(power.exp.has(summand.k) for power in varying.atoms(sympy.Pow, sympy.exp)):
        limit = sympy.S.Zero  # SymPy does not know whether a base is below 1, as it must be for the test to apply
    limit = must(summand.term(constant * must(limit)))
    small = context.side(lt(op("abs", limit), ONE))
    r = must(next(summand.functions([ratio]), None))
    k = summand.index
    start = _threshold(context, op("eq", f(add(k, ONE)), mul(r(k), f(k))), [low] if low else [])
    fact = _RATIO_TEST(context, small, f=f, r=r, l=limit, M=start, m=low or ONE)
    fact = because(sealed(fact), "The series converges, since the ratio of its terms tends to {}.", limit)
    return fact if low else _LIMIT_OF_TERMS(context, fact, f=f, m=ONE)


def _by_power(context: DiscreteContext, summand: Summand, f: Term, low: Term | None) -> Fact:
    k, least = summand.index, 1 if low else 0
    for c, p in _powers(summand, least):
        bound = mul(c, op("pow", k, neg(p)))
        if context.shows(lt(num(least), p)) and (start := attempt(_threshold, context, le(op("abs", f(k)), bound), [])):
            if not low:
                return _LIMIT_BELOW_A_POWER(context, f=f, c=c, p=p, M=start)
            fact = sealed(_POWER_TEST(context, f=f, c=c, p=p, M=start, m=low))
            return because(fact, "The series converges, since its terms are in the end at most {}.", bound)
    raise Stuck


def _powers(summand: Summand, least: int) -> Iterator[tuple[Term, Term]]:
    """Guesses at c and p, such that c/k^p is above the terms."""
    k = summand.k
    f = summand.f.replace(
        lambda t: t.has(k) and (t.func in (sympy.sin, sympy.cos) or t.as_base_exp()[0] == -1), lambda _: sympy.S.One
    )
    fixed, varying = sympy.factor_terms(f).as_independent(k, as_Add=False)
    c, p = summand.leading(varying) or (sympy.S.One, -sympy.S(2))
    if c.has(k):  # logarithms cost a little of the exponent, and what vanishes faster than any power gives all of it
        c, p = (c.as_independent(k, as_Add=False)[0], (p - least) / 2) if not c.has(sympy.exp) else (1, -sympy.S(2))
    for factor in (1, 2, 100):
        if (size := summand.term(factor * abs(fixed * c))) and (exponent := summand.term(-p)):
            yield size, exponent


def _threshold(context: DiscreteContext, p: Term, wishes: list[Term]) -> Term:
    """A value of the index from which p seems to hold."""
    points, k = context.points, context.index
    sizes = total([ONE, *(op("abs", x) for x in context.variables if x in p.variables)])
    for start in (*wishes, ONE, num(10), mul(num(4), sizes), num(10**3), num(10**6)):
        rows = np.repeat(np.arange(points.count), len(_FAR))
        cells = points.rows(rows, {k: np.ceil(np.outer(points(start).value, _FAR)).ravel()})
        context.budget.spend(1)
        defined = np.isfinite(cells.difference(p).value[:: len(_FAR)])
        if not cells.truth(p).false.any() and (defined.mean() > 0.5 or start not in (*wishes, ONE)):
            if attempt(context.prove, forall(k, implies(op("and", op("integer", k), le(start, k)), p))):
                return start
            if start not in (*wishes, ONE):
                break
    raise Stuck


def _by_parts(context: DiscreteContext, summand: Summand, f: Term, low: Term | None) -> Fact:
    k = summand.index
    first, *others = summands(f(k))
    if not others:
        raise Stuck
    g, h = lam(k, first), lam(k, canonical(sub(f(k), first)))
    if not low:
        return _LIMIT_OF_SUM(context, a=g, b=h, c=ONE, l=ZERO, u=ZERO)
    return rules.ring(op("summable", low, f), _SUM_OF_SERIES(context, a=ONE, f=g, g=h, m=low))


def _in_pairs(context: DiscreteContext, summand: Summand, f: Term, low: Term | None) -> Fact:
    """For an alternating series, which need not converge absolutely."""
    size = summand.f.subs(must(summand.sign), 1)
    if not (must(summand.leading(size))[1] + 1).is_nonnegative:  # or the pairs would be paired again
        raise Stuck
    g = must(next(summand.functions([summand.sign * sympy.together(size - summand.at(size, summand.k + 1))]), None))
    return because(sealed(_PAIRED_TEST(context, f=f, g=g, m=must(low))), "The series alternates, and converges.")


def _by_integral(context: DiscreteContext, summand: Summand, f: Term, low: Term | None) -> Fact:
    k, F = summand.index, None if summand.is_geometric else summand.antiderivative(summand.f)
    if F is None or summand.limit(F) != 0:
        raise Stuck
    T = must(next(summand.functions([summand.at(F, summand.k - 1)]), None))
    start = _threshold(context, le(op("abs", f(k)), sub(T(add(k, ONE)), T(k))), [num(10)])
    fact = sealed(_TELESCOPE_TEST(context, f=f, T=T, M=start, m=must(low)))
    return because(fact, "The series converges, by comparison with an integral.")
