"""Comparing a sum or a series with one that telescopes, after its first few terms."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import tee
from typing import NamedTuple

import numpy as np
import sympy

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, conjunction, forall, implies, integers, le, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num
from symslt.prover.context import must
from symslt.prover.discrete import estimates, sums
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.estimates import EXACT, Estimate, compared
from symslt.prover.discrete.floats import Table
from symslt.prover.discrete.reductions import MAX_CASES, Reduction
from symslt.prover.discrete.summands import Expr, Summand
from symslt.prover.discrete.terms import Fold, shifted
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.remarks import because
from symslt.prover.scalar.polynomials import total

HEADS = ((0, 1, 2), (3, 5, 8), (16, 32, 64), (128, 256))  # how many more terms are set apart, in successive rounds
_OFFSETS = np.array([*range(13), 16, 24, 32, 48, 64, 100, 1e3, 1e5])  # at which the terms are compared
_ROWS = 60

_TELESCOPES = {
    "sum": StatedLaw(Tag.SUM_LAW, "sum(f(k) for k in m..n) == T(n + 1) - T(m)"),
    "series": StatedLaw(Tag.SERIES_LAW, "sum(f(k) for k in m..oo) == -T(m)"),
}
_BELOW = {
    "sum": StatedLaw(Tag.SUM_LAW, "s*sum(f(k) for k in m..n) <= s*(T(n + 1) - T(m))"),
    "series": StatedLaw(Tag.SERIES_LAW, "s*sum(f(k) for k in m..oo) <= -s*T(m)", "tends(T, 0)"),
}
_BELOW_NEGATIVE = StatedLaw(Tag.SERIES_LAW, "s*sum(f(k) for k in m..oo) <= -s*T(m)", "all(s*T(k) <= 0 for k in m..oo)")


class Telescope(NamedTuple):
    """From the term at `skip` on, `T(k + 1) - T(k)` is on that `side` of the summand."""

    T: Term
    side: int
    skip: int
    provisos: tuple[Term, ...]


def plans(context: DiscreteContext, goal: Term, atom: Term, this: Fold, side: int) -> Iterator[Reduction]:
    """Reductions that put the ends of a telescoping sum, after some first terms, in place of the sum `atom`."""
    found = tee(_telescopes(context, this, side), len(HEADS))
    chances: dict[Telescope, int] = {}  # a longer head seldom helps where a shorter one had room enough
    for heads, telescopes in zip(HEADS, found, strict=True):
        for telescope in telescopes:
            for head in (telescope.skip + more for more in heads):
                left = chances.setdefault(telescope, 1 if telescope.side == EXACT else 2)
                if left and (head <= MAX_CASES or not this.high or not this.high.variables):
                    plan = estimates.plan(context, goal, atom, _estimate(context, this, telescope, head))
                    if plan.obstacles() is not None:
                        chances[telescope] -= 1 if goal.op == "lt" or plan.obstacles() else left
                        yield plan


def bounds(context: DiscreteContext, this: Fold, side: int) -> Iterator[Estimate]:
    """The values of the sum, or bounds on it, that need no terms set apart."""
    for telescope in _telescopes(context, this, side):
        if telescope.skip == 0 and not context.falsifies(conjunction(*telescope.provisos)):
            yield _estimate(context, this, telescope, 0)


def _estimate(context: DiscreteContext, this: Fold, telescope: Telescope, head: int) -> Estimate:
    T, side, _, provisos = telescope
    tail = this._replace(low=shifted(this.low, head))
    first = Fold("sum", this.low, shifted(tail.low, -1), this.f)
    ends = [*([T(shifted(this.high, 1))] if this.high else []), neg(T(tail.low))]
    bound = total(end for end in ends if canonical(end) is not ZERO)
    value = add(first.term, bound) if head else bound

    def proof() -> Fact:
        fact = rules.ring(compared(tail.term, bound, side), _telescoped(context, tail, T, side))
        if head:
            split = sums.split(context, this, must(first.high)).proof()
            fact = must(rules.decide(compared(this.term, value, side), [split, fact]))
        return because(fact, "So {}.", fact.statement)

    return Estimate(value, side, proof, (*provisos, *([le(must(first.high), this.high)] if this.high else [])))


def _telescoped(context: DiscreteContext, this: Fold, T: Term, side: int) -> Fact:
    k, members = context.index, integers(this.low, this.high)
    termwise = compared(this.f(k), sub(T(add(k, ONE)), T(k)), side)
    fact = context.prove(forall(k, implies(members(k), termwise)))
    fact = because(fact, "From {} on, {}, and these differences telescope.", this.low, termwise)
    if side == EXACT:
        return _TELESCOPES[this.op](context, fact, f=this.f, T=T, **this.ends)
    law = _BELOW[this.op]
    if not this.high and not context.assuming(members(k)).falsifies(le(mul(num(side), T(k)), ZERO)):
        law = _BELOW_NEGATIVE
    return law(context, fact, f=this.f, T=T, s=num(side), **this.ends)


def _telescopes(context: DiscreteContext, this: Fold, side: int) -> Iterator[Telescope]:
    summand, (cells, offsets) = Summand.of(context, this.f), _cells(context, this)
    k, seen = summand.index, set()
    for expression, exact in _guesses(summand, this, side):
        if not this.high and expression is not None and not summand.is_geometric:
            expression -= summand.limit(expression) or 0
        for T in summand.functions([expression] if expression not in seen else []):
            seen.add(expression)
            context.budget.spend(2)
            way, provisos = EXACT if exact else side, summand.provisos(expression)
            difference = sub(T(add(k, ONE)), T(k))
            undefined = ~np.isfinite(cells(difference).value) & (np.abs(cells(this.f(k)).value) < 1e30) & (offsets < 3)
            wrong = cells.truth(compared(this.f(k), difference, way)).false | undefined & _moderate(cells)
            wrong &= ~cells.truth(conjunction(*provisos)).false
            if (skip := int(offsets[wrong].max(initial=-1)) + 1) <= MAX_CASES:
                yield Telescope(T, way, skip, provisos)


def _moderate(cells: Table) -> np.typing.NDArray[np.bool_]:
    """Where a term without a value is undefined, and has not merely overflowed."""
    sizes = np.abs(np.stack(list(cells.columns.values())))
    moderate: np.typing.NDArray[np.bool_] = np.all((sizes < 12) & ((sizes == 0) | (sizes > 0.05)), axis=0)
    return moderate


def _cells(context: DiscreteContext, this: Fold) -> tuple[Table, np.typing.NDArray[np.float64]]:
    """Sample points with values of the index, and how far each is from its first."""
    points = context.points
    rows = np.arange(points.count)[:: 1 + points.count // _ROWS] if this.term.variables else np.arange(points.count)[:1]
    low = points(this.low).value[rows, None]
    span = points(this.high).value[rows, None] - low if this.high else low * 0 + np.inf
    offsets = np.hstack([_OFFSETS + 0 * low, span, span - 1, span // 2])
    inside = (offsets >= 0) & (offsets <= span) & np.isfinite(offsets)
    return points.rows(rows[np.nonzero(inside)[0]], {context.index: (low + offsets)[inside]}), offsets[inside]


def _guesses(summand: Summand, this: Fold, side: int) -> Iterator[tuple[Expr | None, bool]]:
    """Candidates for T, roughly the simplest first, and whether each is meant to be exact."""
    f, k = summand.f, summand.k
    ends = [summand.algebra.to_sympy(end) for end in this.ends.values()]
    if side:
        yield sympy.S.Zero, False
    if not summand.is_explicit:
        return
    yield (exact := summand.closed_form), True
    if not side or exact is not None:
        return
    methods = [_geometric(summand, ends), _integrals(summand, f)]
    flat = (k * summand.at(f, end) for end in ends if this.high)
    for method in [flat, *(methods if summand.is_geometric else methods[1:])]:
        yield from ((T, False) for T in method)
    for g in _neighbours(summand):
        exact = summand.antidifference(g)
        yield from ((T, False) for T in ([exact] if exact is not None else _integrals(summand, g)))
    if not this.high and summand.sign:  # Leibniz: the tail has the sign of its first term, and is smaller
        yield -(sympy.Max if side > 0 else sympy.Min)(f, 0), False
        yield -f / 2, False


def _integrals(summand: Summand, f: Expr) -> Iterator[Expr]:
    """The rectangle and midpoint rules, and the first terms of the Euler-Maclaurin formula."""
    if (F := summand.antiderivative(f)) is not None and summand.term(F):
        k = summand.k
        yield from (F, summand.at(F, k - 1), F - f / 2, summand.at(F, k - sympy.S.Half))
        yield (corrected := F - f / 2 + f.diff(k) / 12)
        yield corrected - f.diff(k, 3) / 720


def _geometric(summand: Summand, ends: list[Expr]) -> Iterator[Expr]:
    """A geometric progression that starts from the largest term."""
    f, k = summand.f, summand.k
    if (ratio := summand.ratio(f)).has(sympy.log, sympy.sin, sympy.cos) and ends[1:]:
        return
    first = [summand.at(ratio, ends[0] + j) for j in (0, 1)]
    for q in [*map(sympy.Rational, ("1/2", "3/4", "9/10", "99/100")), *first, summand.limit(ratio)]:
        if q is not None and q != 1:
            yield f / (q - 1)
    if len(ends) < 2:
        return
    for q in [sympy.S(2), summand.at(ratio, ends[1] - 1), first[0]]:
        if q != 1:
            yield summand.at(f, k - 1) * q / (q - 1)


def _neighbours(summand: Summand) -> Iterator[Expr]:
    """Simpler summands that may lie to one side of this one."""
    f, k = summand.f, summand.k
    tangents = (
        lambda u: u - 1,
        lambda u: 1 - 1 / u,
        lambda u: (u - 1) - (u - 1) ** 2 / 2,
        lambda u: (u - 1) - (u - 1) ** 2,
    )
    found = [f.replace(lambda t: isinstance(t, sympy.log) and t.has(k), lambda t, g=g: g(t.args[0])) for g in tangents]
    found += [f.replace(sympy.sin, lambda _, s=s: s).replace(sympy.cos, lambda _, s=s: s) for s in (1, -1)]
    found += [f.subs(summand.sign, s) for s in (1, -1) if summand.sign]
    for power in sorted(f.atoms(sympy.Pow), key=sympy.default_sort_key):
        if power.base.is_Add and power.base.has(k):
            found += [f.subs(power, part**power.exp) for part in power.base.args if part.has(k)]
    yield from (g for g in dict.fromkeys(found) if g != f and g.has(k))
    if not summand.is_geometric and (leading := summand.leading(f)):
        c, p = leading
        yield from (g for g in (c * k**p, 2 * c * k**p) if g != f)
