"""Getting past an exponential or a logarithm that keeps means, sums or factors apart, mostly by `1 + u <= exp(u)`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, function, le, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.clauses import atoms
from symslt.prover.congruence import alike, conclude, gathered, pointwise
from symslt.prover.context import Context, Stuck
from symslt.prover.derived import at
from symslt.prover.hints import Hint
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import LINEAR
from symslt.prover.matching import quotient
from symslt.prover.normal import normal_term
from symslt.prover.tidy import tidy

_LOG_TANGENT = StatedLaw(Tag.LOG_LAW, "log(x) <= x - 1")


def by_a_tangent(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """A mean or a sum against the exponential of others, or its logarithm against them: take the tangent instead."""
    match goal:
        case Term("le", (low, Term("exp", (u,)))) if _are_linear(low, u):
            linear, tangent = le(low, add(ONE, u)), at(rules.axiom("exp_tangent"), x=u)
        case Term("le", (Term("log", (x,)), high)) if _are_linear(x, high):
            linear, tangent = le(x, add(ONE, high)), _LOG_TANGENT(context, x=x)
        case _:
            raise Stuck(goal)
    return conclude(context, goal, pointwise(context, linear, hints), tangent)


def _are_linear(*terms: Term) -> bool:
    """Whether each is made of means or sums, and all of those can be gathered under one."""
    folds = [{(atom.op, canonical(atom.args[0])) for atom in atoms(term) if atom.op in LINEAR} for term in terms]
    return all(folds) and len(set().union(*folds)) == 1


def factor_by_factor(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """A product is below an exponential if each factor is below the exponential of its part of the exponent."""
    match goal:
        case Term("le", (Term("prod", (members, _)) as product, Term("exp", (exponent,)) as bound)):
            for part in _parts(context, product, exponent):
                i = placeholder(members.sort.args[0])
                larger = op("prod", members, lam(i, op("exp", part(i))))
                with suppress(Stuck):
                    factors = alike(context, le(product, larger), hints)
                    return conclude(context, goal, factors, context.prove(le(larger, bound)))
    raise Stuck(goal)


def _parts(context: Context, product: Term, exponent: Term) -> Iterator[Term]:
    """The exponent, shared out among the factors; and each factor less 1, which is never too small."""
    members, f = product.args
    i = placeholder(members.sort.args[0])
    rest, sums = gathered(le(ZERO, exponent), "sum", canonical(members))
    terms = [mul(c, total.args[1](i)) for c, total in sums]
    if rest is not ZERO or not terms:
        size = normal_term(context, op("sum", members, function(i.sort, lambda _: ONE)))
        terms.append(quotient(rest, size))
    yield lam(i, tidy(reduce(add, terms)))
    yield lam(i, sub(f(i), ONE))
