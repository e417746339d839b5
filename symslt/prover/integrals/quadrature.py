"""Numerical bounds on an integral that has no closed form, by functions near its integrand that have one."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

import numpy as np
from flint import ctx

from symslt.kernel import calculus, rules
from symslt.kernel.build import MINUS_ONE, ONE, ZERO, add, le, mul, neg
from symslt.kernel.enclosure import Singular, ball
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL, KernelError
from symslt.kernel.terms import Term, lam, num, op
from symslt.prover.context import Context, Stuck, must
from symslt.prover.integrals import ends, special
from symslt.prover.integrals.comparison import balance
from symslt.prover.integrals.linear import over_sets
from symslt.prover.integrals.pieces import interval_of
from symslt.prover.integrals.regions import on_numbers
from symslt.prover.integrals.terms import Integral, Interval, Part

ERRORS = (1e-3, 1e-5, 1e-8)  # that are allowed a Gaussian tail, in turn
_MAX_LEVEL = 5  # of a Gaussian tail; beyond it Mills's bounds are close enough
_MAX_DEGREE = 10
_GRID = 40
_BITS = 64
_ROUNDING = 10**10


def _number(term: Term) -> float:
    """Raises `Stuck` unless the term is a real constant."""
    try:
        with ctx.workprec(_BITS):
            value = float(ball(term, {}))
    except (Singular, KernelError, KeyError):
        raise Stuck from None
    if not math.isfinite(value):
        raise Stuck
    return value


def _polynomial(x: Term, coefficients: dict[int, Fraction]) -> Term:
    return reduce(add, (mul(num(c), op("pow", x, num(k))) if k else num(c) for k, c in coefficients.items()))


def _against(context: Context, parts: list[Part], interval: Interval, F: Term, sign: Term) -> Fact:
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
    parts, interval = [(ONE, near), (MINUS_ONE, far)], Interval(ZERO, z)
    known = context.knowing(on_numbers(context, le(ZERO, z)))
    bounds = (_against(known, parts, interval, lam(x, F), s) for F, s in ((upper, ONE), (lower, MINUS_ONE)))
    return [special.half_of_the_bell(context), *bounds]


def by_polynomials(context: Context, atom: Term, upper: bool) -> Iterator[list[Fact]]:
    """Ever closer bounds on an integral of constants between two of them. Raises `Stuck`."""
    ((c, integral), *others), facts = over_sets(context, atom)
    interval = must(interval_of(integral.members))
    if atom.variables or others:
        raise Stuck
    x, _ = context.fix(REAL)
    low, high = (_number(must(end)) for end in interval)
    grid = (low + high) / 2 + (high - low) / 2 * np.polynomial.chebyshev.chebpts1(_GRID)
    values = np.array([_number(integral.f(num(Fraction(point)))) for point in grid], dtype=float)
    sign = ONE if upper == (c is ONE) else MINUS_ONE
    for degree in range(2, _MAX_DEGREE + 1, 2):
        fit = np.polynomial.Polynomial.fit(grid, values, degree).convert()
        margin = 2 * float(np.abs(fit(grid) - values).max()) + 1e-9
        scale = 10 ** math.ceil(2 - math.log10(margin) + degree * math.log10(max(1, *np.abs(grid))))
        shifted = (fit + float(sign.data) * margin).coef
        F = _polynomial(x, {k + 1: Fraction(round(a * scale), scale * (k + 1)) for k, a in enumerate(shifted)})
        yield [*facts, _against(context, [(ONE, integral)], interval, lam(x, F), sign)]
