"""Guesses at antiderivatives, by the methods of a first course. The kernel checks each by differentiating it.

SymPy's own `integrate` can run for minutes, and answers with functions that the kernel lacks.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

import sympy
from sympy import Expr, Symbol, atan, cos, exp, log, sin
from sympy.integrals.rationaltools import ratint_ratpart
from sympy.simplify.fu import TR8

from symslt.formula.functions import FUNCTIONS, SLOW, TRANSCENDENTAL

_DEPTH = 3  # of substitutions and integrations by parts, one within the other
_MAX_DEGREE = 24
_MAX_DIVISOR = 8  # the degree of one that is split into partial fractions
_MAX_SIZE = 80  # operations
_SLOW = tuple(getattr(sympy, FUNCTIONS[name].sympy) for name in SLOW if name in TRANSCENDENTAL)


def antiderivative(f: Expr, x: Symbol) -> Expr | None:
    """A function whose derivative in `x` is `f`, for general values of the other symbols. None if none is found."""
    F, others = decomposed(f, x)
    return None if others else F


@lru_cache(maxsize=256)
def decomposed(f: Expr, x: Symbol) -> tuple[Expr, dict[Expr, Expr]]:
    """F and some multipliers c[g], such that f is F' plus the sum of c[g]*g, where no g has an antiderivative."""
    f = _with_one_exponential(f, x)
    if not _gaussian_exponents(f, x) and (whole := _antiderivative(f, x, _DEPTH)) is not None:
        return whole, {}
    if (whole := _by_a_product(f, x)) is not None:
        return whole, {}
    total, rest = sympy.S.Zero, dict[Expr, Expr]()
    for c, g in _terms(f, x):
        F, d, h = _gaussian(g, x) or (_antiderivative(g, x, _DEPTH), 0, g)
        total += 0 if F is None else c * F
        rest[h] = rest.get(h, 0) + (c if F is None else c * d)
    return total, {g: weight for g, c in rest.items() if (weight := sympy.factor_terms(sympy.together(c))) != 0}


def _by_a_product(f: Expr, x: Symbol) -> Expr | None:
    """A sum may be the derivative of u*exp(q), although none of its terms is a derivative of anything."""
    exponentials = [t for t in f.atoms(exp) if t.has(x)]
    terms = _terms(f, x) if len(exponentials) == 1 else []
    for c, g in terms if len(terms) > 1 else ():
        guess = c * g / exponentials[0].args[0].diff(x)
        if sympy.expand(sympy.powsimp(sympy.expand((guess.diff(x) - f) / exponentials[0]))) == 0:
            return guess
    return None


def _with_one_exponential(f: Expr, x: Symbol) -> Expr:
    f = f.replace(lambda t: t.is_Pow and t.exp.has(x), lambda t: exp(t.exp * log(t.base)))
    return sympy.powsimp(f, combine="exp")


def _terms(f: Expr, x: Symbol) -> list[tuple[Expr, Expr]]:
    """The function multiplied out, as pairs of a constant and a function."""
    hidden = {t: sympy.Dummy() for t in f.atoms(sympy.Function, sympy.Pow) if not (t.is_Pow and _is_degree(t.exp))}
    spread = sympy.expand(f.xreplace(hidden)).xreplace({dummy: t for t, dummy in hidden.items()})
    pairs = (term.as_independent(x, as_Add=False) for term in sympy.Add.make_args(spread))
    return [(c, sympy.powsimp(g, combine="exp")) for c, g in pairs]


def _is_degree(k: Expr) -> bool:
    return bool(k.is_Integer and 0 <= k <= _MAX_DEGREE)


def _gaussian_exponents(f: Expr, x: Symbol) -> list[Expr]:
    return [t.args[0] for t in f.atoms(exp) if t.args[0].is_polynomial(x) and sympy.degree(t.args[0], x) == 2]


def _gaussian(g: Expr, x: Symbol) -> tuple[Expr, Expr, Expr] | None:
    """For a polynomial times exp(q), with q quadratic: F, c and exp(q), such that it is F' + c*exp(q)."""
    for q in _gaussian_exponents(g, x):
        if (weight := sympy.powsimp(g / exp(q), combine="exp")).is_polynomial(x):
            factor, rest, slope = sympy.S.Zero, sympy.Poly(weight, x), sympy.Poly(q.diff(x), x)
            while rest.degree() > 0:
                top = rest.LC() / slope.LC() * x ** (rest.degree() - 1)
                factor += top
                rest = sympy.Poly(sympy.expand(rest.as_expr() - top.diff(x) - top * slope.as_expr()), x)
            return factor * exp(q), rest.as_expr(), exp(q)
    return None


@lru_cache(maxsize=1024)
def _antiderivative(f: Expr, x: Symbol, depth: int) -> Expr | None:
    c, g = f.as_independent(x, as_Add=False)
    base, k = g.as_base_exp()
    if not g.has(x):
        return f * x
    if base == x and not k.has(x):
        return c * (log(x) if k == -1 else x ** (k + 1) / (k + 1))
    if g in (exp(x), sin(x), cos(x)):
        return c * {exp: exp(x), sin: -cos(x), cos: sin(x)}[g.func]
    if depth < 0 or sympy.count_ops(g) > _MAX_SIZE:
        return None
    methods = (_term_by_term, _wave, _root, _by_substitution, _rational, _multiplied_out, _by_parts)
    found = next((F for method in methods for F in method(g, x, depth) if F is not None), None)
    return None if found is None else c * found


def _term_by_term(g: Expr, x: Symbol, depth: int) -> Iterator[Expr]:
    if g.is_Add:
        parts = [_antiderivative(term, x, depth) for term in g.args]
        if None not in parts:
            yield sympy.Add(*parts)


def _multiplied_out(g: Expr, x: Symbol, depth: int) -> Iterator[Expr]:
    spread = TR8(g) if g.has(sin, cos) else g
    if not g.is_Add and len(terms := _terms(spread, x)) > 1:
        yield from _term_by_term(sympy.Add(*(c * h for c, h in terms)), x, depth)


def _wave(g: Expr, x: Symbol, _: int) -> Iterator[Expr]:
    """exp(a*x) times a sine or a cosine of b*x."""
    if g.is_Mul and len(g.args) == 2:
        for first, second in (g.args, g.args[::-1]):
            if first.func is exp and second.func in (sin, cos):
                a, b = (factor.args[0].diff(x) for factor in (first, second))
                if not (a + b).has(x):
                    yield first * (a * second - second.diff(x)) / (a**2 + b**2)


def _root(g: Expr, x: Symbol, _: int) -> Iterator[Expr]:
    """The root of c + b*x^2, or its reciprocal. The kernel has no arcsine, so that is written with the arctangent."""
    base, k = g.as_base_exp()
    c, square = base.as_independent(x, as_Add=True)
    if abs(k) == sympy.S.Half and not (b := square / x**2).has(x) and c != 0:
        root, size = sympy.sqrt(base), sympy.sqrt(-b if b.could_extract_minus_sign() else b)
        angle = (atan(size * x / root) if b.could_extract_minus_sign() else log(size * x + root)) / size
        yield (x * root + c * angle) / 2 if k > 0 else angle


def _rational(g: Expr, x: Symbol, depth: int) -> Iterator[Expr]:
    if not g.is_rational_function(x) or g.is_polynomial(x):
        return
    top, bottom = (sympy.Poly(part, x) for part in sympy.cancel(g).as_numer_denom())
    if bottom.degree() == 2 and top.degree() < 2:
        a, b, c = bottom.all_coeffs()
        if not (gap := 4 * a * c - b**2).is_nonpositive:
            m, root = top.coeff_monomial(x) / (2 * a), sympy.sqrt(gap)
            yield m * log(bottom.as_expr()) + 2 * (top.coeff_monomial(1) - m * b) / root * atan((2 * a * x + b) / root)
    if bottom.degree() > _MAX_DIVISOR or g.has(sympy.Function):
        return
    if (fractions := sympy.apart(g, x)).is_Add:
        yield from _term_by_term(fractions, x, depth - 1)
    elif top.degree() < bottom.degree() and not bottom.is_sqf:  # Hermite's reduction lowers a repeated factor
        whole, rest = ratint_ratpart(top, bottom, x)
        if (F := _antiderivative(rest, x, depth - 1)) is not None:
            yield whole + F


def _by_substitution(g: Expr, x: Symbol, depth: int) -> Iterator[Expr]:
    parts = sorted(g.atoms(sympy.Function, sympy.Pow), key=sympy.default_sort_key)
    inner = [part.args[0] for part in parts]
    outer = [part for part in parts if part.is_Function or not part.exp.is_Integer]
    for u in dict.fromkeys([*inner, *outer]):
        if u.has(x) and u not in (x, g) and (slope := sympy.factor_terms(u.diff(x))) != 0:
            t = Symbol(f"@u{depth}", positive=True)
            h = sympy.powsimp(sympy.factor_terms(g / slope).subs(u, t), combine="exp")
            h = (g / slope).subs(u, t) if h.has(x) else h
            if h.has(x) and (inverse := _inverse(u, x, t)) is not None:
                h = h.subs(x, inverse)
            if not h.has(x) and (H := _antiderivative(h, t, depth - 1)) is not None:
                yield H.xreplace({t: u})


def _inverse(u: Expr, x: Symbol, t: Symbol) -> Expr | None:
    """x, from t == u, where u is a linear function of x or, for positive x, of a power of it."""
    shift, rest = u.as_independent(x, as_Add=True)
    c, power = sympy.factor_terms(rest).as_independent(x, as_Add=False)
    base, k = power.as_base_exp()
    return ((t - shift) / c) ** (1 / k) if base == x and (k == 1 or (x.is_positive and k.is_Rational)) else None


def _by_parts(g: Expr, x: Symbol, depth: int) -> Iterator[Expr | None]:
    """Differentiate a logarithm or an arctangent; or else a polynomial, against an exponential or a wave."""
    factors = sympy.Mul.make_args(g)
    slow = [t for t in factors if t.as_base_exp()[0].func in _SLOW and _is_degree(t.as_base_exp()[1])]
    u = sympy.Mul(*(slow[:1] or [t for t in factors if t.is_polynomial(x)]))
    rest = g / u
    is_steady = not slow and all(t.func in (exp, sin, cos) for t in sympy.Mul.make_args(rest))
    applies = u.has(x) and (slow or (is_steady and sympy.degree(u, x) <= _MAX_DEGREE))
    if applies and (V := _antiderivative(rest, x, depth - 1)) is not None:
        falls = is_steady or (u.is_Pow and rest.as_base_exp()[0] in (x, 1))
        W = _antiderivative(sympy.powsimp(u.diff(x) * V, combine="exp"), x, depth - (not falls))
        yield None if W is None else u * V - W


def roots(f: Expr, x: Symbol) -> list[Expr]:
    """Guesses at the zeros of a quadratic, or of a function in which x stands once or in one product."""
    if f.is_polynomial(x):
        return list(sympy.roots(f, x)) if sympy.degree(f, x) <= 2 or not f.free_symbols - {x} else []
    if len(f.args) == 2 and f.is_Add and all(term.has(x) for term in f.args):
        f = sympy.powsimp(f.args[0] / f.args[1]) + 1
    level, rest = f.as_independent(x, as_Add=True)
    c, rest = rest.as_independent(x, as_Add=False)
    level = -level / c
    if rest.is_Pow and rest.exp.has(x) != rest.base.has(x):
        inner = rest.base - level ** (1 / rest.exp) if rest.base.has(x) else rest.exp - log(level) / log(rest.base)
        return roots(inner, x)
    if rest.func in (exp, log) and (rest.func is log or level != 0):
        return roots(rest.args[0] - (log if rest.func is exp else exp)(level), x)
    return []
