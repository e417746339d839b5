"""Numerical bounds on an integral that has no closed form, by functions near its integrand that have one."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

import numpy as np
from flint import ctx

from symslt.kernel import calculus, rules
from symslt.kernel.build import MINUS_ONE, ONE, TWO, ZERO, add, div, function, le, mul, neg
from symslt.kernel.enclosure import Singular, ball
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL, KernelError
from symslt.kernel.terms import Term, lam, num, op
from symslt.prover.context import Context, Stuck, must
from symslt.prover.integrals import ends, evaluation, special
from symslt.prover.integrals.comparison import balance
from symslt.prover.integrals.linear import combine, over_sets
from symslt.prover.integrals.pieces import interval_of
from symslt.prover.integrals.regions import on_numbers
from symslt.prover.integrals.terms import Integral, OpenInterval, Part

ERRORS = (1e-3, 1e-5, 1e-8)  # that are allowed a Gaussian tail, in turn
_MAX_LEVEL = 5  # of a Gaussian tail; beyond it Mills's bounds are close enough
_MAX_DEGREE = 10
_MAX_REACH = 6  # of the part of a half-line that polynomials cover
_NEGLIGIBLE = 0.01  # the bound on the rest of it that is aimed at
_FAR = (1, Fraction(5, 4), 2, 4, 10, 100)  # multiples of that point, at which the integrand is looked at
_GRID = 40
_BITS = 64
_LARGEST = 1e12
_ROUNDING = 10**10


def _number(term: Term) -> float:
    """Raises `Stuck` unless the term is a real constant of modest size."""
    try:
        with ctx.workprec(_BITS):
            value = float(ball(term, {}))
    except (Singular, KernelError, KeyError):
        raise Stuck from None
    if not abs(value) < _LARGEST:
        raise Stuck
    return value


def _polynomial(x: Term, coefficients: dict[int, Fraction]) -> Term:
    return reduce(add, (mul(num(c), op("pow", x, num(k))) if k else num(c) for k, c in coefficients.items()))


def _against(context: Context, parts: list[Part], interval: OpenInterval, F: Term, sign: Term) -> Fact:
    """That a combination of integrals is at most a number near the rise of `F` or, if `sign` is -1, at least that."""
    x, _ = context.fix(REAL)
    f = lam(x, calculus.derivative(F(x), x))
    rise = ends.between_points(context, must(interval.low), must(interval.high), F, f)
    opposite = [(c if sign is MINUS_ONE else neg(c), part) for c, part in parts]
    facts = balance(context, "le", [(sign, Integral(interval.members, f)), *opposite], on_numbers)
    level = mul(sign, rise.statement.args[1])
    above = num(Fraction(math.ceil(_number(level) * _ROUNDING) + 1, _ROUNDING))
    total = reduce(add, (mul(c, part.value) for c, part in parts))
    return must(rules.decide(le(mul(sign, total), above), [rise, on_numbers(context, le(level, above)), *facts]))


def gaussian_tail(context: Context, z: Term, error: float) -> list[Fact]:
    """Facts that enclose the standard tail from a constant z on, to within `error`. Raises `Stuck`.

    For p(x) = x + x^3/3 + x^5/15 + ..., the derivative of p(x)*exp(-x^2/2) is exp(-x^2/2) times 1 less one power of x.
    """
    if not 0 < (level := _number(z)) <= _MAX_LEVEL:
        raise Stuck
    series, k = {1: Fraction(1)}, 1
    while level ** (k + 2) * series[k] / (k + 2) > error:
        series[k + 2], k = series[k] / (k + 2), k + 2
    x, _ = context.fix(REAL)
    near, far = special.tail(ZERO), special.tail(z)
    lower = mul(_polynomial(x, series), near.f(x))
    upper = add(lower, _polynomial(x, {k + 2: series[k] / (k + 2)}))
    parts, interval = [(ONE, near), (MINUS_ONE, far)], OpenInterval(ZERO, z)
    known = context.knowing(on_numbers(context, le(ZERO, z)))
    sides = (_against(known, parts, interval, lam(x, F), s) for F, s in ((upper, ONE), (lower, MINUS_ONE)))
    return [special.half_of_the_bell(context), *sides]


def bounds(context: Context, atom: Term, upper: bool) -> Iterator[list[Fact]]:
    """Ever closer bounds on an integral of constants, over an interval or a half-line to the right. Raises `Stuck`."""
    ((c, integral), *others), facts = over_sets(context, atom)
    low, high = must(interval_of(integral.members))
    if atom.variables or others or not low:
        raise Stuck
    sign = ONE if upper == (c is ONE) else MINUS_ONE
    if not high:
        high, facts = _cut_off(context, low, integral.f, sign)
    yield from ([*facts, bound] for bound in _by_polynomials(context, OpenInterval(low, high), integral.f, sign))


def _cut_off(context: Context, low: Term, f: Term, sign: Term) -> tuple[Term, list[Fact]]:
    """A point M, with facts that split the integral there and bound the far part: above by c/x^2, or below by 0."""

    def size(point: Fraction) -> float:
        return max(abs(_number(f(num(point * k)))) * float(point * k) ** 2 for k in _FAR)

    start = Fraction(max(1, math.ceil(_number(low)) + 1))
    point = next(
        (start + k for k in range(_MAX_REACH) if size(start + k) < _NEGLIGIBLE * (start + k)), start + _MAX_REACH
    )
    M, c = num(point), num(Fraction(math.ceil(1.2 * size(point) * 1000) if sign is ONE else 0, 1000))
    whole, near, far = (Integral(OpenInterval(*ends).members, f) for ends in ((low, None), (low, M), (M, None)))
    bound = Integral(far.members, function(REAL, lambda x: div(c, op("pow", x, TWO))))
    facts = balance(context, "le", [(sign, bound), (neg(sign), far)], on_numbers)
    return M, [combine(context, whole, [(ONE, near), (ONE, far)]), evaluation.value(context, bound.value), *facts]


def _by_polynomials(context: Context, interval: OpenInterval, f: Term, sign: Term) -> Iterator[Fact]:
    x, _ = context.fix(REAL)
    low, high = (_number(must(end)) for end in interval)
    grid = (low + high) / 2 + (high - low) / 2 * np.polynomial.chebyshev.chebpts1(_GRID)
    values = np.array([_number(f(num(Fraction(point)))) for point in grid], dtype=float)
    for degree in range(2, _MAX_DEGREE + 1, 2):
        fit = np.polynomial.Polynomial.fit(grid, values, degree).convert()
        margin = 2 * float(np.abs(fit(grid) - values).max()) + 1e-9
        scale = 10 ** max(0, math.ceil(2 - math.log10(margin) + degree * math.log10(max(1, *np.abs(grid)))))
        shifted = (fit + float(sign.data) * margin).coef
        F = _polynomial(x, {k + 1: Fraction(round(a * scale), scale * (k + 1)) for k, a in enumerate(shifted)})
        yield _against(context, [(ONE, Integral(interval.members, f))], interval, lam(x, F), sign)
