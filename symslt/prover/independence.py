"""What the hypotheses about a law say of one expectation: that it factors, or that it is over a fair sign."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce

from symslt.kernel import ring
from symslt.kernel.build import HALF, MINUS_ONE, ONE, ZERO, add, eq, indicator, mul
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op, placeholder, subterms
from symslt.prover.clauses import atoms
from symslt.prover.context import Context, Stuck
from symslt.prover.derived import congruence, transitive
from symslt.prover.instances import listed_values
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.matching import replace, respelt


def factored(context: Context, mean: Term) -> Fact:
    """The mean of a product, as the product of two means, if one factor is a function of an independent variable."""
    law, f = mean.args
    w, _ = context.fix(f.sort.args[0])
    if any(known.op == "independent" for known in context.written) and (product := _as_product(f(w), w)) is not f(w):
        split = factored(context, op("E", law, lam(w, product)))
        return transitive(congruence(mean, {1: context.prove(eq(f, lam(w, product)))}), split)
    polynomial = ring.polynomial(f(w))
    if len(polynomial) != 1 or len(monomial := next(iter(polynomial))) < 2:
        raise Stuck(mean)
    for members, family, i in _variables(context, law, f(w)):
        hole = placeholder(family(i, w).sort)
        own = tuple(
            (atom, k) for atom, k in monomial if w not in replace(atom, canonical(family(i, w)), hole).variables
        )
        if 0 < len(own) < len(monomial):
            rest = tuple(factor for factor in monomial if factor not in own)
            g, others = (respelt(ring.from_polynomial({part: Fraction(1)}), f(w)) for part in (own, rest))
            claim = eq(mean, mul(op("E", law, lam(w, others)), op("E", law, lam(w, g))))
            outer = lam(hole, replace(g, canonical(family(i, w)), hole))
            known = context.side(op("independent", law, members, family))
            with suppress(Stuck):
                return deduce(context, Tag.MEAN_LAW, claim, known, at=[family, i, outer])
    raise Stuck(mean)


def _as_product(term: Term, w: Term) -> Term:
    """The indicator of a conjunction, or the exponential of a sum, as the product that it is."""
    match term:
        case Term("if", (Term("and", events), one, zero)) if (one, zero) == (ONE, ZERO):
            return mul(*(_as_product(indicator(event), w) for event in events))
        case Term("exp", (x,)):
            parts = [respelt(ring.from_polynomial({m: c}), x) for m, c in ring.polynomial(x).items()]
            if len({atom for part in parts for atom in atoms(part) if w in atom.variables}) > 1 and parts[1:]:
                return reduce(mul, (op("exp", part) for part in parts))
    return term


def _variables(context: Context, law: Term, body: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Each known independent family, with each index at which the body may use it."""
    indices = [t.args[1] for t in subterms([body]) if t.op in ("app", "at") and not t.args[1].depth]
    for known in context.written:
        if known.op == "independent" and known.args[0] is law:
            _, members, family = known.args
            i = placeholder(members.sort.args[0])
            for index in listed_values(members(i), i) or dict.fromkeys(t for t in indices if t.sort == i.sort):
                yield members, family, index


def over_a_sign(context: Context, mean: Term) -> Fact:
    """The mean of a function of one variable that is known to be a fair sign."""
    law, f = mean.args
    w, _ = context.fix(f.sort.args[0])
    fair = [
        p.args[0]
        for p in (*context.written, *(c.conclusion for c in context.clauses))
        if p.op == "eq" and p.args[1] is HALF
    ]
    for sign in (t for t in subterms([f(w)]) if fair and t.op == "app" and t.sort == ONE.sort and not t.depth):
        hole = placeholder(sign.sort)
        h = lam(hole, replace(f(w), sign, hole))
        if w not in h.variables and mean is not op("E", law, lam(w, indicator(eq(sign, ONE)))):
            claim = eq(mean, mul(add(h(ONE), h(MINUS_ONE)), HALF))
            return deduce(context, Tag.MEAN_LAW, claim, at=[lam(w, sign), h])
    raise Stuck(mean)
