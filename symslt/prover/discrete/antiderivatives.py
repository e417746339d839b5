"""Antiderivatives by the methods of a first course: a table, substitution, partial fractions and parts.

SymPy's `integrate` can search for minutes. Each method here recurses at most `MAX_DEPTH` times.
"""

from __future__ import annotations

from typing import TypeAlias

import sympy

Expr: TypeAlias = sympy.Expr

MAX_DEPTH = 4
MAX_DEGREE = 6  # of a denominator that is split into partial fractions
MAX_TERMS = 12  # of a sum that is integrated term by term


def antiderivative(f: Expr, k: sympy.Symbol, depth: int = MAX_DEPTH) -> Expr | None:
    """A function whose derivative in `k` is `f`, for general values of the other symbols. None if none is found."""
    constant, f = f.as_independent(k, as_Add=False)
    if not f.has(k):
        return constant * f * k
    found = _from_the_table(f, k)
    if found is None and depth:
        attempts = (method(f, k, depth - 1) for method in (_by_substitution, _by_terms, _by_parts))
        found = next((result for result in attempts if result is not None), None)
    return None if found is None else constant * found


def _from_the_table(f: Expr, k: sympy.Symbol) -> Expr | None:
    base, exponent = sympy.powsimp(f, combine="exp").as_base_exp()
    if not base.has(k):
        slope = exponent.diff(k)
        return None if slope.has(k) else f / (slope * sympy.log(base))
    if exponent.has(k) or not base.is_polynomial(k):
        return None
    slope = base.diff(k)
    if not slope.has(k):
        return sympy.log(base) / slope if exponent == -1 else base ** (exponent + 1) / (slope * (exponent + 1))
    if (a := slope.diff(k) / 2).has(k) or not a.is_positive:
        return None
    if exponent == -sympy.S.Half:
        return sympy.log(slope / (2 * sympy.sqrt(a)) + sympy.sqrt(base)) / sympy.sqrt(a)
    if exponent == -1 and (discriminant := sympy.expand(4 * a * base - slope**2)).is_nonnegative and discriminant != 0:
        return 2 * sympy.atan(slope / sympy.sqrt(discriminant)) / sympy.sqrt(discriminant)
    return None


def _by_substitution(f: Expr, k: sympy.Symbol, depth: int) -> Expr | None:
    """For g(u)*u', where u is a logarithm, a root, or the base or the exponent of a power."""
    inner = {part for power in f.atoms(sympy.Pow, sympy.exp) for part in power.as_base_exp()} | f.atoms(sympy.log)
    inner |= {log.args[0] for log in f.atoms(sympy.log)}
    u = sympy.Dummy(positive=True)
    for part in sorted((part for part in inner if part.has(k) and part != k), key=sympy.default_sort_key):
        g = sympy.factor_terms(f.subs(part, u) / part.diff(k))
        if g.has(k):
            g = g.subs(part, u)
        if not g.has(k) and (found := antiderivative(g, u, depth)) is not None:
            return found.subs(u, part)
    return None


def _by_terms(f: Expr, k: sympy.Symbol, depth: int) -> Expr | None:
    """For a sum, a product of sums, or a rational function with few poles."""
    if f.is_rational_function(k) and not f.is_Add and f.free_symbols == {k}:
        top, bottom = (sympy.degree(part, k) for part in f.as_numer_denom())
        if 1 <= bottom <= MAX_DEGREE and top <= MAX_DEGREE:
            f = sympy.apart(f, k)
    terms = sympy.Add.make_args(f if f.is_Add else sympy.expand_mul(f, deep=False))
    if not 1 < len(terms) <= MAX_TERMS:
        return None
    found = []
    for term in terms:
        if (integral := antiderivative(term, k, depth)) is None:
            return None
        found.append(integral)
    return sympy.Add(*found)


def _by_parts(f: Expr, k: sympy.Symbol, depth: int) -> Expr | None:
    """Differentiates a logarithm or an arctangent; failing that, a polynomial beside an exponential."""
    factors = sympy.Mul.make_args(f)
    simpler = [factor for factor in factors if _is_power_of(factor, sympy.log, sympy.atan)]
    if not simpler and any(not factor.as_base_exp()[0].has(k) for factor in factors):
        simpler = [factor for factor in factors if factor.is_polynomial(k)]
    if len(simpler) != 1 or (rest := antiderivative(f / simpler[0], k, depth)) is None:
        return None
    remainder = antiderivative(sympy.powsimp(sympy.together(rest * simpler[0].diff(k))), k, depth)
    return None if remainder is None else simpler[0] * rest - remainder


def _is_power_of(factor: Expr, *functions: type) -> bool:
    base, exponent = factor.as_base_exp()
    return isinstance(base, functions) and bool(exponent.is_Integer and exponent > 0)
