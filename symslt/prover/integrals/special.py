"""Integrals with no elementary antiderivative, in terms of two standard ones: a Gaussian tail, and Gamma."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, permutations

import sympy

from symslt.kernel import ring, rules
from symslt.kernel.build import HALF, ONE, TWO, ZERO, add, div, eq, function, le, lt, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op
from symslt.prover.algebra import Algebra
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import reflexive
from symslt.prover.integrals.linear import IntegralLaw
from symslt.prover.integrals.regions import algebra_for, for_all, holds, on_numbers, with_value
from symslt.prover.integrals.terms import Integral, OpenInterval, edges
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag, Unavailable
from symslt.prover.tidy import tidy

_MAX_STEPS = 12  # of the recurrence of Gamma


def _tail(z: str) -> str:
    return f"integral(exp(-x^2/2) for x from {z} to oo)"


def _gamma(s: str) -> str:
    return f"integral(x^({s} - 1)*exp(-x) for x from 0 to oo)"


def _law(claim: str, *hypotheses: str) -> StatedLaw:
    return StatedLaw(Tag.INTEGRAL_LAW, claim, *hypotheses)


# The integrand is k*r times the standard bell at r*(x - m).
_BELL = "all(f(x) == k*r*exp(-(r*(x - m))^2/2) for x)"
_U, _V = "p == r*(u - m)", "q == r*(v - m)"
_GAUSSIAN = {
    (False, False): IntegralLaw("f(x) for x in Reals", "k*sqrt(2*pi)", _BELL),
    (True, False): IntegralLaw("f(x) for x from u to oo", f"k*{_tail('p')}", _BELL, _U),
    (False, True): IntegralLaw("f(x) for x from -oo to v", f"k*(sqrt(2*pi) - {_tail('q')})", _BELL, _V),
    (True, True): IntegralLaw(
        "f(x) for x in Reals if u < x and x < v", f"k*({_tail('p')} - {_tail('q')})", _BELL, _U, _V
    ),
}
_HALF_BELL = _law(f"{_tail('z')} == sqrt(2*pi)/2")
_REFLECTED_TAIL = _law(f"{_tail('z')} == sqrt(2*pi) - {_tail('w')}")
_TAIL_RANGE = _law(f"0 < {_tail('z')}"), _law(f"{_tail('z')} < sqrt(2*pi)")
_TAIL_BOUNDS = (
    _law(f"{_tail('z')} <= sqrt(2*pi)/2*exp(-z^2/2)"),
    _law(f"z*{_tail('z')} <= exp(-z^2/2)"),
    _law(f"(1 + z^2)*{_tail('z')} >= z*exp(-z^2/2)"),
)
_TAIL_ORDER = _law(f"{_tail('w')} <= {_tail('z')}"), _law(f"{_tail('z')} - {_tail('w')} <= w - z")
_TAILS_APART = _law(f"{_tail('w')} < {_tail('z')}")

_WEIGHT = "all(f(x) == x^(s*r - 1)*exp(-a*x^r) for x if x > 0)"
_EULER = IntegralLaw("f(x) for x from 0 to oo", f"{_gamma('s')}/(r*a^s)", _WEIGHT)
_MIRRORED = IntegralLaw("f(x) for x from -oo to 0", "integral(f(-x) for x from 0 to oo)")
_GAMMA_DOWN = _law(f"{_gamma('s')} == (s - 1)*{_gamma('s - 1')}")
_GAMMA_UP = _law(f"{_gamma('s')} == {_gamma('s + 1')}/s")
_GAMMA_OF_INTEGER = _law(f"{_gamma('s')} == factorial(s - 1)")
_GAMMA_OF_HALF = _law(f"{_gamma('s')} == sqrt(pi)")
_GAMMA_BOUNDS = _law(f"{_gamma('s')} <= s^s*exp(1 - s)"), _law(f"s*{_gamma('s')} <= 1")
_GAMMA_SIGN = _law(f"{_gamma('s')} > 0")


def tail(z: Term) -> Integral:
    return Integral(
        OpenInterval(z, None).members, function(REAL, lambda x: op("exp", div(neg(op("pow", x, TWO)), TWO)))
    )


def value(context: Context, interval: OpenInterval, f: Term) -> Fact:
    """The integral of a bell curve, or that of x^p*exp(-a*x^r) over the positive numbers. Raises `Stuck`."""
    x, inside = context.member(interval.members)
    algebra = algebra_for(inside, f(x))
    g, t = algebra.to_sympy(f(x)), algebra.to_sympy(x)
    try:
        if g.func is sympy.exp and g.args[0].is_polynomial(t) and sympy.degree(g.args[0], t) == 2:
            return _gaussian(context, interval, f, algebra, sympy.Poly(g.args[0], t).all_coeffs())
        if interval.low is None and interval.high is ZERO:
            mirrored = value(context, OpenInterval(ZERO, None), function(REAL, lambda y: f(neg(y))))
            return with_value(_MIRRORED(context, f=f), mirrored)
        if interval.low is ZERO and interval.high is None:
            return _euler(context, f, algebra, g, t)
    except ValueError:
        pass
    raise Stuck


def _gaussian(context: Context, interval: OpenInterval, f: Term, algebra: Algebra, q: Sequence[sympy.Expr]) -> Fact:
    def term(expression: sympy.Expr) -> Term:
        return tidy(algebra.to_term(expression))

    a, b, c = map(sympy.factor, q)
    scale, centre = sympy.sqrt(-2 * a), sympy.factor(-b / (2 * a))
    r, m, k = term(scale), term(centre), term(sympy.exp(sympy.factor(c - b**2 / (4 * a))) / scale)
    bell = tail(ZERO).f
    facts = [on_numbers(context, lt(ZERO, r))]
    facts.append(for_all(context, lambda x: eq(f(x), mul(mul(k, r), bell(mul(r, sub(x, m)))))))
    values = {"f": f, "r": r, "m": m, "k": k}
    for end, name, standard in zip(interval, "uv", "pq", strict=True):
        if end:
            values |= {name: end, standard: term(scale * sympy.factor(algebra.to_sympy(end) - centre))}
            facts.append(on_numbers(context, eq(values[standard], mul(r, sub(end, m)))))
    if interval.low and interval.high:
        facts.append(on_numbers(context, le(interval.low, interval.high)))
    fact = _GAUSSIAN[bool(interval.low), bool(interval.high)](context, *facts, **values)
    for z in dict.fromkeys(values[name] for name in "pq" if name in values):
        if canonical(z) is ZERO:
            fact = with_value(fact, _HALF_BELL(context, z=z))
        elif not holds(context, le(ZERO, z)) and (
            holds(context, le(z, ZERO)) or algebra.to_sympy(z).could_extract_minus_sign()
        ):
            w = term(-algebra.to_sympy(z))
            fact = with_value(fact, _REFLECTED_TAIL(context, on_numbers(context, eq(w, neg(z))), z=z, w=w))
    return fact


def _euler(context: Context, f: Term, algebra: Algebra, g: sympy.Expr, x: sympy.Expr) -> Fact:
    exponents = [factor.args[0] for factor in sympy.Mul.make_args(g) if factor.func is sympy.exp]
    if len(exponents) != 1:
        raise Stuck
    rate, power = sympy.factor_terms(sympy.expand_power_base(-exponents[0])).as_independent(x, as_Add=False)
    weight = sympy.powsimp(x * g / sympy.exp(exponents[0]))
    (base, k), (other, p) = power.as_base_exp(), weight.as_base_exp()
    if base != x or other != x or (k + p).has(x):
        raise Stuck
    a, r, s = (tidy(algebra.to_term(part)) for part in (rate, k, sympy.expand(p / k)))

    def form(y: Term) -> Term:
        return eq(f(y), mul(op("pow", y, sub(mul(s, r), ONE)), op("exp", mul(neg(a), op("pow", y, r)))))

    facts = [for_all(context, form, lambda y: lt(ZERO, y)), *(on_numbers(context, lt(ZERO, y)) for y in (a, r, s))]
    return with_value(_EULER(context, *facts, f=f, a=a, r=r, s=s), _reduced(context, s))


def _gamma_at(s: Term) -> Term:
    f = function(REAL, lambda x: mul(op("pow", x, tidy(sub(s, ONE))), op("exp", neg(x))))
    return Integral(OpenInterval(ZERO, None).members, f).value


def _reduced(context: Context, s: Term, steps: int = _MAX_STEPS) -> Fact:
    """Gamma(s) as a factorial; or by its value at a number of which the constant part is in [0, 1)."""
    positive, shift = on_numbers(context, lt(ZERO, s)), ring.polynomial(s).get((), 0)
    if whole := attempt(context.side, op("integer", s)):
        return _GAMMA_OF_INTEGER(context, whole, positive, s=s)
    if canonical(s) is HALF:
        return _GAMMA_OF_HALF(context, s=s)
    if steps and shift >= 1 and (above := attempt(on_numbers, context, lt(ONE, s))):
        return with_value(_GAMMA_DOWN(context, above, s=s), _reduced(context, tidy(sub(s, ONE)), steps - 1))
    if steps and shift < 0:
        return with_value(_GAMMA_UP(context, positive, s=s), _reduced(context, tidy(add(s, ONE)), steps - 1))
    return reflexive(_gamma_at(s))


def half_of_the_bell(context: Context) -> Fact:
    """The value of the standard tail from 0 on."""
    return _HALF_BELL(context, z=ZERO)


def level_of(atom: Term) -> Term | None:
    """z, if this is the standard Gaussian tail from z on."""
    points = edges(atom.args[0]) if atom.op == "integral" else []
    return next((z for z in points if canonical(tail(z).value) is canonical(atom)), None)


def _order_of(atom: Term) -> Term | None:
    """s, if this is Gamma(s)."""
    if atom.op != "integral" or atom.args[1].op != "lam":
        return None
    powers = (part for part in atom.args[1].args[0].args if part.op == "pow" and not part.args[1].depth)
    guesses = (tidy(add(power.args[1], ONE)) for power in powers)
    return next((s for s in guesses if canonical(_gamma_at(s)) is canonical(atom)), None)


def is_standard(atom: Term) -> bool:
    return bool(level_of(atom) or _order_of(atom))


def facts_on(context: Context, atoms: Sequence[Term]) -> Iterator[Fact]:
    """What is known of the standard integrals among `atoms`: their signs, their order, and the usual bounds."""
    levels = list(filter(None, map(level_of, atoms)))
    with suppress(Unavailable):
        for s in filter(None, map(_order_of, atoms)):
            with suppress(Stuck):
                yield _GAMMA_SIGN(context, on_numbers(context, lt(ZERO, s)), s=s)
        for z in levels:
            yield from (law(context, z=z) for law in _TAIL_RANGE)
        for z, w in permutations(levels, 2):
            yield from _in_order(context, z, w)
        yield from reflections(context, atoms)


def reflections(context: Context, atoms: Sequence[Term]) -> Iterator[Fact]:
    """That Gaussian tails from opposite points make up the whole."""
    for z, w in combinations(filter(None, map(level_of, atoms)), 2):
        if opposite := attempt(on_numbers, context, eq(w, neg(z))):
            yield _REFLECTED_TAIL(context, opposite, z=z, w=w)


def _in_order(context: Context, z: Term, w: Term) -> Iterator[Fact]:
    """How the tails from z and from w compare if z is the smaller. There is nothing to say if it is not."""
    for laws, order in ((_TAIL_ORDER, le(z, w)), ([_TAILS_APART], lt(z, w))):
        if known := attempt(on_numbers, context, order):
            yield from (law(context, known, z=z, w=w) for law in laws)
        elif not holds(context, le(w, z)):
            yield from (rules.discharge(order, law(context, rules.assume(order), z=z, w=w)) for law in laws)


def bounds_on(context: Context, atom: Term) -> Iterator[list[Fact]]:
    """Elementary bounds on a standard integral. Each choice is tried alone, as together they slow the search."""
    if s := _order_of(atom):
        for law, p in zip(_GAMMA_BOUNDS, (le(ONE, s), le(s, ONE)), strict=True):
            if known := attempt(on_numbers, context, p):
                yield [law(context, known, on_numbers(context, lt(ZERO, s)), s=s)]
    if z := level_of(atom):
        yield [half_of_the_bell(context), *_in_order(context, ZERO, z), *_in_order(context, z, ZERO)]
        if sign := attempt(on_numbers, context, le(ZERO, z)):
            yield from ([law(context, sign, z=z)] for law in _TAIL_BOUNDS)
