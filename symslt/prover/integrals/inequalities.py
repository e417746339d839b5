"""Standard inequalities that bear on a goal: Cauchy and Schwarz's, and those between a sum and an integral."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, product

from symslt.kernel import rules
from symslt.kernel.build import HALF, MINUS_ONE, ONE, TWO, ZERO, add, conjunction, eq, integers, le, lt, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover import sums
from symslt.prover.congruence import sides
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import both
from symslt.prover.ground import scalar_parts
from symslt.prover.integrals import evaluation
from symslt.prover.integrals.linear import over_sets
from symslt.prover.integrals.pieces import interval_of
from symslt.prover.integrals.regions import briefly, constant, for_all
from symslt.prover.integrals.terms import INTEGRALS, Integral, integrals_in
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.tidy import limits, tidy

_MAX_TOTALS = 4  # known integrals that are tried beside those of the goal
_F, _G, _H = (f"integral({f}(x) for x in S)" for f in "fgh")
_SCHWARZ = StatedLaw(Tag.INTEGRAL_LAW, f"{_H}^2 <= {_F}*{_G}")
_SUM = StatedLaw(Tag.INTEGRAL_LAW, "s*sum(g(k) for k in m..n) <= s*integral(f(x) for x from m + c to n + c + 1)")
_SERIES = StatedLaw(Tag.INTEGRAL_LAW, "sum(g(k) for k in m..oo) <= integral(f(x) for x from m + c to oo)")
_FIRST_OF_SUM = StatedLaw(Tag.SUM_LAW, "sum(f(k) for k in m..n) == f(m) + sum(f(k) for k in m + 1..n)")
_FIRST_OF_SERIES = StatedLaw(Tag.SERIES_LAW, "sum(f(k) for k in m..oo) == f(m) + sum(f(k) for k in m + 1..oo)")
_ADJACENT = StatedLaw(
    Tag.INTEGRAL_LAW,
    "sum(integral(f(x) for x from a(k) to a(k + 1)) for k in m..n) == integral(f(x) for x from a(m) to a(n + 1))",
)


def cauchy_schwarz(context: Context, goal: Term) -> Iterator[list[Fact]]:
    """Instances for the goal's integrals and that of 1, each with what else is needed to use it."""
    facts, integrals = [], []
    totals = [fact for fact in context.known.values() if fact.statement.op in ("eq", "le")]
    totals = [fact for fact in totals if fact.statement.args[0].op in INTEGRALS][-_MAX_TOTALS:]
    for atom in dict.fromkeys([*integrals_in(goal), *(fact.statement.args[0] for fact in totals)]):
        ((_, integral), *others), known = over_sets(context, atom)
        facts += known
        integrals += [] if others else [integral]
    smaller = [f for side in sides(goal, through_functions=True)[:1] for t in side for f in t.args[-1:]]
    for members, h in (integral for integral in integrals if integral.f in smaller):
        larger = [f for other, f in integrals if other is members and f is not h]
        for f, g in [*combinations(larger, 2), *((f, constant(ONE)) for f in [*larger, *_radicand(h)])]:
            with suppress(Stuck):
                x, inside = context.member(members)
                signs = [briefly(inside, le(ZERO, factor(x))) for factor in (f, g)]
                size = briefly(inside, le(op("pow", h(x), TWO), mul(f(x), g(x))))
                premise = throughout(x, members, both(*signs, size))
                values = [attempt(evaluation.value, context, Integral(members, factor).value) for factor in (f, g)]
                yield [_SCHWARZ(context, premise, S=members, f=f, g=g, h=h), *facts, *totals, *filter(None, values)]


def _radicand(h: Term) -> list[Term]:
    body = h(x := placeholder(REAL))
    return [lam(x, body.args[0])] if body.op == "pow" and body.args[1] is HALF else []


def between_sum_and_integral(context: Context, goal: Term) -> Iterator[list[Fact]]:
    """Each term of a sum in the goal, against the integral over the unit interval before or after its index."""
    totals = [t for t in scalar_parts(goal) if t.op == "series" or (t.op == "sum" and limits(t.args[0]))]
    for total, atom, c in product(totals, integrals_in(goal), (MINUS_ONE, ZERO)):
        with suppress(Stuck):
            is_smaller = total in sides(goal)[0]
            fact = _term_by_term(context, total, atom, c, ONE if is_smaller else MINUS_ONE)
            yield [fact, *sums.relations(context, conjunction(goal, fact.statement)), *_first_term(context, total)]


def _first_term(context: Context, total: Term) -> Iterator[Fact]:
    domain, f = total.args
    with suppress(Stuck):
        if ends := total.op == "sum" and limits(domain):
            yield _FIRST_OF_SUM(context, f=f, m=ends[0], n=ends[1])
        else:
            yield _FIRST_OF_SERIES(context, f=f, m=domain)


def _term_by_term(context: Context, total: Term, atom: Term, c: Term, s: Term) -> Fact:
    low, high = atom.args[:2] if atom.op == "oriented" else interval_of(atom.args[0]) or (None, None)
    if not low or (total.op == "series") != (high is None):
        raise Stuck
    m, n, f, g = tidy(sub(low, c)), high and tidy(sub(high, add(c, ONE))), atom.args[-1], total.args[1]
    context.side(conjunction(*(op("integer", end) for end in (m, n) if end)))
    k, inside = context.member(indices := integers(m, n))
    unit = lam(x := placeholder(REAL), conjunction(lt(add(k, c), x), lt(x, add(add(k, c), ONE))))
    steps = for_all(inside, lambda y: le(mul(s, g(k)), mul(s, f(y))), unit, prove=briefly)
    facts = [throughout(k, indices, steps)]
    if n:
        return _SUM(context, *facts, f=f, g=g, m=m, n=n, c=c, s=s)
    signs = [for_all(context, lambda y: le(ZERO, f(y)), atom.args[0], prove=briefly)]
    signs.append(for_all(context, lambda y: le(ZERO, g(y)), indices, prove=briefly))
    return _SERIES(context, *facts, *signs, f=f, g=g, m=m, c=c)


def adjacent(context: Context, total: Term) -> Fact:
    """A sum of integrals of one function over adjacent intervals is one integral. Raises `Stuck`."""
    if total.op != "sum" or not (ends := limits(total.args[0])):
        raise Stuck
    term = total.args[1](k := placeholder(REAL))
    if term.op != "oriented" or k in term.args[2].variables:
        raise Stuck
    a = lam(k, term.args[0])
    if canonical(a(add(k, ONE))) is not canonical(term.args[1]):
        raise Stuck
    whole = op("oriented", tidy(a(ends[0])), tidy(a(add(ends[1], ONE))), term.args[2])
    return rules.ring(eq(total, whole), _ADJACENT(context, f=term.args[2], a=a, m=ends[0], n=ends[1]))
