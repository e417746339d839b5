"""Suprema: taking constants out of one, and going back from an image to its set."""

from __future__ import annotations

from fractions import Fraction

from symslt.kernel import ring, rules
from symslt.kernel.build import ONE, ZERO, add, eq, lt, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import multiplied_out
from symslt.prover.matching import quotient, respelt

_TO_EXIST = 60  # the work spent on showing that a supremum exists, only so as to simplify it


def scaled(context: Context, supremum: Term) -> Fact:
    """The supremum of `c*g(x) + d` is c times that of g, plus d, for a positive c that all the terms share."""
    members, f = supremum.args
    x = placeholder(f.sort.args[0])
    d, terms = multiplied_out(f(x), x)
    if not terms:
        raise Stuck(supremum)
    c = _shared_factor([multiplier for multiplier, _ in terms])
    if c is not ONE and not attempt(context.side, lt(ZERO, c)):
        c = ONE
    if c is ONE and d is ZERO:
        raise Stuck(supremum)
    g = lam(x, respelt(ring.canonical(quotient(sub(f(x), d), c)), f(x)))
    plain = op("sup", members, g)
    written = op("sup", members, lam(x, add(mul(c, g(x)), d)))
    with context.session.rationed(supremum, _TO_EXIST, _TO_EXIST):
        equation = deduce(context, Tag.SUPREMUM_LAW, eq(written, add(mul(c, plain), d)), at=[g, c, d])
    return rules.ring(eq(supremum, equation.statement.args[1]), equation)


def _shared_factor(multipliers: list[Term]) -> Term:
    """The symbols that are factors of each multiplier, times the size of the smallest number among them."""
    monomials = [item for multiplier in multipliers for item in ring.polynomial(multiplier).items()]
    shared = tuple(factor for factor in monomials[0][0] if all(factor in monomial for monomial, _ in monomials))
    return ring.from_polynomial({shared: Fraction(min(abs(number) for _, number in monomials))})


def image_of(members: Term) -> tuple[Term, Term] | None:
    """The S and the h of a set that is written `{h(x) for x in S}`."""
    y = placeholder(members.sort.args[0])
    match members(y):
        case Term("not", (Term("all", (denied,)),)):
            x = placeholder(denied.sort.args[0])
            match denied(x):
                case Term("not", (Term("and", (inside, Term("eq", (same, value)))),)) if same is y:
                    if y not in inside.variables | value.variables:
                        return lam(x, inside), lam(x, value)
    return None


def over_an_image(context: Context, supremum: Term) -> Fact:
    """A supremum over the values `h(x)` is one over the x."""
    members, f = supremum.args
    if not (image := image_of(members)):
        raise Stuck(supremum)
    source, h = image
    x = placeholder(source.sort.args[0])
    return deduce(context, Tag.SUPREMUM_LAW, eq(supremum, op("sup", source, lam(x, f(h(x))))), at=[source, h, f])
