"""Expectations, finite sums and series as linear maps: one argument serves all three."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from symslt.kernel import ring, rules
from symslt.kernel.build import ONE, TRUE, ZERO, add, eq, function, integers, mul
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.context import Context, attempt
from symslt.prover.derived import congruence, transitive
from symslt.prover.laws import conclusions
from symslt.prover.lemmas import Tag
from symslt.prover.matching import respelt

LINEAR = {"E": Tag.MEAN_LAW, "sum": Tag.SUM_LAW, "series": Tag.SERIES_LAW}  # each with the subject of its laws
Split = tuple[Term, list[tuple[Term, Term]]]  # a constant, and pairs of a multiplier and a function


def splits(context: Context, f: Term) -> Iterator[Split]:
    """`f` as a constant plus multiples of simpler functions: multiplied out and, should that not do, as written."""
    x, _ = context.fix(f.sort.args[0])
    constant, terms = multiplied_out(f(x), x)
    if [constant, *(c for c, _ in terms)] != [ZERO, ONE]:
        yield constant, terms
    match f(x):
        case Term("add", summands):
            yield ZERO, [(ONE, lam(x, summand)) for summand in summands]
        case Term("mul", factors):
            yield from (
                (ZERO, [(c, lam(x, g))]) for c, g in (factors, factors[::-1]) if x not in c.variables and terms[1:]
            )


def multiplied_out(body: Term, x: Term) -> Split:
    groups: dict[ring.Monomial, ring.Polynomial] = {}
    for monomial, coefficient in ring.polynomial(body).items():
        varying = tuple(factor for factor in monomial if x in factor[0].variables)
        groups.setdefault(varying, {})[tuple(factor for factor in monomial if factor not in varying)] = coefficient

    def term(p: ring.Polynomial) -> Term:
        return respelt(ring.from_polynomial(p), body)

    constant = term(groups.pop((), {}))
    return constant, [(term(c), lam(x, term({monomial: Fraction(1)}))) for monomial, c in groups.items()]


def points(kind: str, domain: Term) -> Term:
    """The set of points at which a mean, a sum or a series over `domain` reads its argument."""
    if kind == "E":
        return function(domain.sort.args[0], lambda _: TRUE)
    return integers(domain) if kind == "series" else domain


def of_constant(context: Context, kind: str, domain: Term, c: Term) -> list[Fact]:
    """That the map is defined at the constant `c`, and last its value there."""
    sort = points(kind, domain).sort.args[0]
    value = mul(c, op("sum", domain, function(sort, lambda _: ONE))) if kind == "sum" else c
    return conclusions(context, LINEAR[kind], eq(op(kind, domain, function(sort, lambda _: c)), value))


def combine(
    context: Context, kind: str, domain: Term, constant: Term, terms: Sequence[tuple[Term, Term]]
) -> tuple[list[Fact], Fact]:
    """For g = constant + sum of c*f: that the map is defined at g, and that its value there is the same sum."""
    *defined, equation = of_constant(context, kind, domain, constant)
    for c, f in terms:
        so_far, x = equation.statement.args[0], placeholder(f.sort.args[0])
        whole = op(kind, domain, lam(x, add(mul(c, f(x)), so_far.args[1](x))))
        claim = eq(whole, add(mul(c, op(kind, domain, f)), so_far))
        *defined, step = conclusions(context, LINEAR[kind], claim, *defined)
        equation = transitive(rules.ring(claim, step), congruence(claim.args[1], {1: equation}))
    return defined, equation


def distribute(context: Context, term: Term) -> Fact | None:
    """The equation that takes the map through the sums and constant factors of its argument, if there are any."""
    domain, f = term.args
    for constant, terms in splits(context, f):
        if term.op == "sum" and not terms and constant is ONE:
            break  # the size of a set
        if combined := attempt(combine, context, term.op, domain, constant, terms):
            return transitive(rules.ring(eq(term, combined[1].statement.args[0])), combined[1])
    return None
