"""The ways in which a variable and a conditional mean can stand for each other under a coarser mean."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import almost, eq, mul
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op, placeholder, subterms
from symslt.prover.clauses import atoms
from symslt.prover.conditional_terms import conditional_means, event_at, mean_given, outcome_of
from symslt.prover.conditioning.known_factors import ORDERED, in_the_mean
from symslt.prover.conditioning.measurability import determined, is_known
from symslt.prover.conditioning.surely import Typical, stated, sure_clauses
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import halves
from symslt.prover.instances import discharged
from symslt.prover.linearity import multiplied_out
from symslt.prover.matching import Match, matches, replace, unknowns
from symslt.prover.products import factors, product
from symslt.prover.tidy import tidy

_NESTED = stated(
    "almost(integrable(E(f(u) for u ~ conditional_law(mu, Y, Y(v))) for v ~ conditional_law(mu, X, X(w)))"
    " and E(f(v) for v ~ conditional_law(mu, X, X(w)))"
    " == E(E(f(u) for u ~ conditional_law(mu, Y, Y(v))) for v ~ conditional_law(mu, X, X(w))) for w ~ mu)"
)
_MAX_CONDITIONS = 3  # that known facts offer for one variable


def without_the_condition(context: Context, law: Term, f: Term) -> Iterator[tuple[Term, Term, Fact]]:
    """For `f = Y*E(h given G)`, with Y known given G: `Y*h`, G, and that `E(Y*h given G) == f` almost surely."""
    w = placeholder(law.sort.args[0])
    for mean in conditional_means([f(w)]):
        others = list(factors(f(w)))
        if mean in others and outcome_of(mean.args[0]) is w and w not in mean.args[1].variables:
            others.remove(mean)
            finer, h = mean.args[0].args[1], mean.args[1]
            plain = lam(w, mul(product(others), h(w))) if others else h
            if mean.args[0].args[0] is law and is_known(context, law, lam(w, product(others)), finer):
                with suppress(Stuck), context.session.nested(without_the_condition, 2):
                    defined = context.knowing(*(context.side(op("integrable", law, g)) for g in (h, plain)))
                    yield plain, finer, defined.prove(almost(law, w, eq(mean_given(law, plain, finer)(w), f(w))))


def told_about(context: Context, law: Term, f: Term) -> list[tuple[Term, Fact]]:
    """The variables given which a known fact speaks of the mean of a part of `f`, each with that fact."""

    def collect() -> Iterator[tuple[Term, Fact]]:
        w = placeholder(law.sort.args[0])
        parts = [t for t in subterms([f(w)]) if w in t.variables and t.args and not t.depth]
        parts += [factor for t in parts if t.op == "exp" for factor in _exponential_factors(t, w)]
        for clause in sure_clauses(context, law):
            for mean in conditional_means([event_at(clause.conclusion, w)])[:1]:
                patterns = [t for t in (mean.args[1](w), *atoms(mean.args[1](w))) if w in t.variables]
                for match in _occurrences(patterns, parts, w):
                    if unknowns(match(clause.fact.statement)):
                        continue
                    if fact := attempt(discharged, clause.at(match), len(clause.premises), context.side):
                        yield match(mean.args[0].args[1]), fact

    def distinct() -> list[tuple[Term, Fact]]:
        return list({fact.statement: (known, fact) for known, fact in collect()}.values())[-_MAX_CONDITIONS:]

    return context.remembered(("told about", law, f), distinct)


def _exponential_factors(power: Term, w: Term) -> list[Term]:
    """The exponential of each term of an exponent that has several."""
    terms = multiplied_out(power.args[0], w)[1]
    return [op("exp", tidy(mul(c, g(w)))) for c, g in terms] if len(terms) > 1 else []


def _occurrences(patterns: list[Term], parts: list[Term], w: Term) -> Iterator[Match]:
    for pattern in patterns:
        for part in (part for part in parts if (part.op, part.sort) == (pattern.op, pattern.sort)):
            yield from islice(matches(pattern, part, bound=frozenset([w])), 1)


def by_a_finer_condition(
    context: Context, law: Term, f: Term, known: Term, inherited: Callable[[Fact], Fact]
) -> Iterator[Fact]:
    """The tower rule for `E(f given known)`, with what is known of the inner mean. `inherited` passes that on."""
    ways = [*without_the_condition(context, law, f), *((f, *told) for told in told_about(context, law, f))]
    for plain, finer, fact in ways:
        coarser = None if canonical(finer) is canonical(known) else attempt(determined, context, law, known, finer)
        if coarser and (nested := attempt(_NESTED, context, coarser, mu=law, f=plain, X=known, Y=finer)):
            yield from (nested, inherited(fact))
            yield from filter(None, [attempt(_through, context, nested, fact, inherited)])


def _through(context: Context, nested: Fact, comparison: Fact, inherited: Callable[[Fact], Fact]) -> Fact:
    """From `E(f given G) <= g`, or the like: that `E(f given F) <= E(g given F)`, for the coarser F of `nested`."""
    law = nested.statement.args[0].args[0]
    typical = Typical(context, law)
    claim = event_at(comparison.statement, typical.w)
    if claim.op not in ORDERED:
        raise Stuck(claim)
    sides = [context.side(op("integrable", law, lam(typical.w, side))) for side in claim.args]
    typical.knowing(nested, sure := inherited(comparison), *map(inherited, sides))
    ordered = in_the_mean(typical.context, rules.assume(event_at(sure.statement, typical.w)))
    _, same = halves(rules.assume(event_at(nested.statement, typical.w)))
    outer, inner = same.statement.args
    return typical.surely(must(rules.decide(replace(ordered.statement, inner, outer), [ordered, same])))
