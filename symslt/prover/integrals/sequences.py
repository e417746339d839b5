"""The limit of a sequence of integrals: from their values, or by dominated convergence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, eq, integers, le, mul
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derived import reflexive, symmetric
from symslt.prover.hints import Hint
from symslt.prover.integrals.domination import known_integrals, with_bounded_factors, with_known_bounds
from symslt.prover.integrals.linear import over_sets, vanishing
from symslt.prover.integrals.regions import briefly, constant, for_all, on_numbers
from symslt.prover.integrals.steps import rewritten
from symslt.prover.integrals.terms import INTEGRALS, Integral, has_integrals
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import multiplied_out
from symslt.prover.matching import quotient
from symslt.prover.normal import normal
from symslt.prover.remarks import because

_SAME_LIMIT = StatedLaw(Tag.INTEGRAL_LAW, "tends(a, l)", "tends(b, l)", "all(a(k) == b(k) for k in 1..oo)")
_MULTIPLE = StatedLaw(Tag.INTEGRAL_LAW, "tends(lambda k: c*a(k), c*l)", "tends(a, l)")
_BELOW = "all(abs(f(k, x)) <= h(x) for k in 1..oo for x in S)"
_DOMINATED = StatedLaw(
    Tag.INTEGRAL_LAW, "tends(lambda k: integral(f(k, x) for x in S), integral(g(x) for x in S))", _BELOW
)
_LIMIT_EXISTS = StatedLaw(
    Tag.INTEGRAL_LAW, "integrable(g(x) for x in S)", "all(tends(lambda k: f(k, x), g(x)) for x in S)", _BELOW
)
_INDICES = integers(ONE)


def from_values(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """The limit, once each term is worked out. Raises `Stuck`."""
    a, limit = goal.args
    k, inside = context.member(_INDICES)
    b = lam(k, (equation := must(normal(inside, a(k)))).statement.args[1])
    if has_integrals(b):
        raise Stuck(goal)
    found = rewritten(context, op("tends", b, limit), hints, [*filter(None, [normal(context, limit)])])
    return _SAME_LIMIT(context, found, throughout(k, _INDICES, equation), a=a, b=b, l=limit)


def by_domination(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """The limit, which is 0 or an integral over the same set, from that of the integrands. Raises `Stuck`."""
    a, limit = goal.args
    k, inside = context.member(_INDICES)
    term, same = _over_a_set(inside, a(k))
    members, f = term.members, lam(k, term.f)
    final = Integral(members, limit.args[-1] if limit.op in INTEGRALS else constant(ZERO))
    value = _over_a_set(context, limit)[1] if limit.op in INTEGRALS else symmetric(vanishing(context, final))
    if k in members.variables or value.statement is not eq(limit, final.value):
        raise Stuck(goal)
    x, at_a_point = context.member(members)
    pointwise = throughout(x, members, _converges(at_a_point, lam(j := placeholder(REAL), f(j, x)), final.f(x), hints))
    for h in (h for h in _guesses(inside, term, f) if k not in h.variables):
        with suppress(Stuck):
            exists = context.side(Integral(members, h).exists)
            below = for_all(inside, lam(j, le(op("abs", term.f(j)), h(j))), members, prove=briefly)
            facts = exists, pointwise, throughout(k, _INDICES, below)
            found = _DOMINATED(context, *facts, S=members, f=f, g=final.f, h=h)
            context.noted(_LIMIT_EXISTS(context, *facts, S=members, f=f, g=final.f, h=h))
            b = found.statement.args[0]
            found = _SAME_LIMIT(context, found, throughout(k, _INDICES, same), a=a, b=b, l=final.value)
            found = rules.rewrite(symmetric(value), lam(x, op("tends", a, x)), found)
            return because(found, "The integrands converge, and are dominated by {}.", h)
    raise Stuck(goal)


def _over_a_set(context: Context, atom: Term) -> tuple[Integral, Fact]:
    if atom.op not in INTEGRALS:
        raise Stuck
    ((sign, integral), *others), facts = over_sets(context, atom)
    if others or sign is not ONE:
        raise Stuck
    return integral, facts[0] if facts else reflexive(atom)


def _converges(context: Context, a: Term, limit: Term, hints: Sequence[Hint]) -> Fact:
    """What is known is often about the integrand without its weight."""
    goal, (k, _) = op("tends", a, limit), context.fix(REAL)
    shift, terms = multiplied_out(a(k), k)
    if shift is ZERO and len(terms) == 1 and terms[0][0] is not ONE:
        (c, b), value = terms[0], quotient(limit, terms[0][0])
        if known := attempt(context.side, op("tends", b, value)):
            same = on_numbers(context, eq(mul(c, value), limit))
            found = rules.ring(op("tends", a, mul(c, value)), _MULTIPLE(context, known, c=c, a=b, l=value))
            return rules.rewrite(same, lam(k, op("tends", a, k)), found)
    return context.prove(goal, hints)


def _guesses(context: Context, term: Integral, f: Term) -> Iterator[Term]:
    """At a dominating function: the integrand with bounds for its parts, the first integrand, or a known one."""
    yield from with_bounded_factors(context, term)
    yield from with_known_bounds(context, term)
    yield f(ONE)
    yield from (known.f for known in known_integrals(context)[:2])
