"""Changing the variable of an integral, mostly so that the argument of its unknown function is the variable."""

from __future__ import annotations

import sympy

from symslt.kernel import calculus
from symslt.kernel.build import ZERO, conjunction, eq, lt, mul
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, subterms
from symslt.prover import antiderivatives
from symslt.prover.context import Context, Stuck, must
from symslt.prover.derived import infer
from symslt.prover.integrals.ends import slopes
from symslt.prover.integrals.linear import IntegralLaw
from symslt.prover.integrals.pieces import interval_of
from symslt.prover.integrals.regions import algebra_for, for_all, holds
from symslt.prover.integrals.terms import Integral, OpenInterval, unknown_parts
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.matching import replace
from symslt.prover.remarks import because
from symslt.prover.tidy import tidy

_CHANGE = (
    "all(has_derivative(g, x, d(x)) for x in S)",
    "all(g(x) in T and h(g(x)) == x for x in S)",
    "all(k(x) == f(g(x))*abs(d(x)) for x in S)",
    "integrable(f(y) for y in T) or integrable(k(x) for x in S)",
)
_SUBSTITUTION = IntegralLaw("f(y) for y in T", "integral(k(x) for x in S)", *_CHANGE)
_BACKWARDS = StatedLaw(Tag.INTEGRAL_LAW, "integrable(k(x) for x in S)", *_CHANGE)


def inner_function(f: Term) -> Term | None:
    """The elementary function, other than x itself, through which alone the unknown parts of `f` depend on x."""
    x = placeholder(REAL)
    parts = list(unknown_parts(f(x), x))
    for term in subterms(parts):
        is_candidate = not term.depth and term.sort == REAL and x in term.variables and term is not x
        if is_candidate and not any(unknown_parts(term, x)):
            return lam(x, term) if all(x not in replace(p, term, op("pi")).variables for p in parts) else None
    return None


def simpler(context: Context, integral: Integral) -> Fact:
    """`substituted`, for the argument of the unknown functions. Raises `Stuck`."""
    return substituted(context, integral, must(inner_function(integral.f)))


def substituted(context: Context, integral: Integral, g: Term) -> Fact:
    """That the integral in the new variable g(x) equals this one. The context will recall that both exist, if one does.

    Raises `Stuck`.
    """
    members, k = integral
    x, inside = context.member(members)
    y = placeholder(REAL)
    try:
        image, h, weight = _inverse(inside, must(interval_of(members)), g, x)
    except ValueError:
        raise Stuck from None
    f = lam(y, mul(lam(x, replace(k(x), g(x), y))(h(y)), weight(y)))
    new = Integral(image.members, f)
    d, smooth = slopes(context, members, g)
    facts = [
        smooth,
        for_all(context, lambda u: conjunction(new.members(g(u)), eq(h(g(u)), u)), members),
        for_all(context, lambda u: conjunction(members(h(u)), eq(g(h(u)), u)), new.members),
        for_all(context, lambda u: eq(k(u), mul(f(g(u)), op("abs", d(u)))), members),
    ]
    p, q = new.exists, integral.exists
    known = context.recall(q)
    facts.append(infer("q => p or q", known, p=p, q=q) if known else infer("p => p or q", context.side(p), p=p, q=q))
    values = {"S": members, "T": new.members, "f": f, "g": g, "h": h, "k": k, "d": d}
    context.noted(_BACKWARDS(context, *facts, **values))
    return because(_SUBSTITUTION(context, *facts, **values), "Substitute a new variable for {}.", g)


def _inverse(context: Context, interval: OpenInterval, g: Term, x: Term) -> tuple[OpenInterval, Term, Term]:
    """Guesses at the image of the interval under `g`, at the inverse of `g`, and at the size of that one's slope."""
    algebra, y = algebra_for(context, op("add", g(x), x)), placeholder(REAL)
    forwards, t, u = (algebra.to_sympy(term) for term in (g(x), x, y))
    falls = holds(context, lt(calculus.derivative(g(x), x), ZERO))
    ends = []
    for end, infinite in zip(interval, (-sympy.oo, sympy.oo), strict=True):
        value = forwards.subs(t, algebra.to_sympy(end) if end else infinite)
        ends.append(None if value.has(sympy.oo, -sympy.oo, sympy.zoo) else tidy(algebra.to_term(value)))
    backwards = must(next(reversed(antiderivatives.roots(forwards - u, t)), None))
    h, weight = (lam(y, tidy(algebra.to_term(part))) for part in (backwards, (-1 if falls else 1) * backwards.diff(u)))
    return OpenInterval(*ends[:: -1 if falls else 1]), h, weight
