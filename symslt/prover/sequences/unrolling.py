"""Unrolling a linear recurrence or a telescoping sum, for a goal that is no invariant itself."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, islice

from symslt.kernel.build import ONE, ZERO, add, div, eq, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, from_polynomial, polynomial
from symslt.kernel.terms import Term, lam, op, var
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.discrete.terms import Fold, at_value, offset, shifted
from symslt.prover.matching import respelt, unknowns
from symslt.prover.remarks import because
from symslt.prover.scalar.polynomials import coefficients, gap, summands, total
from symslt.prover.sequences.invariants import Induction
from symslt.prover.sequences.peeling import finite_folds
from symslt.prover.sequences.recurrences import Recurrence, entries, neighbours, recurrences
from symslt.prover.sequences.steps import settle

MAX_TRIES = 4
WORK = 800  # on the goal, once a recurrence is unrolled
_INDEX, _LAST = var("@summed"), var("@last")


def prove(context: Context, goal: Term) -> Fact:
    """The goal, once one of its sums, or a recurrence for one of its sequences, is unrolled. Raises `Stuck`."""
    for invariant, start, end in islice(chain(_by_parts(goal), _candidates(context, goal)), MAX_TRIES):
        unrolled = attempt(Induction(context, invariant, start, end).prove)
        if unrolled and (fact := attempt(_from, context, goal, unrolled)):
            return fact
    raise Stuck(goal)


def _from(context: Context, goal: Term, unrolled: Fact) -> Fact:
    with context.session.rationed(goal, WORK):
        return settle(context, goal, [because(unrolled, "Unrolling gives {}.", unrolled.statement)])


def _by_parts(goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Like `_candidates`, for a sum: the terms that look furthest ahead are moved one index back, where they cancel."""
    for this in finite_folds(goal):
        body = this.f(_INDEX)
        if this.op != "sum" or not (shifts := neighbours(body, _INDEX)):
            continue
        furthest = {(sequence, canonical(shifted(_INDEX, found[-1]))) for sequence, found in shifts.items()}
        ahead = [t for t in summands(body) if furthest & {(owner, canonical(at)) for owner, at in entries(t)}]
        moved = lam(_INDEX, respelt(total(ahead), body))
        rest = respelt(canonical(add(sub(body, moved(_INDEX)), moved(shifted(_INDEX, -1)))), body)
        if not neighbours(rest, _INDEX):
            start, so_far = shifted(this.low, -1), this._replace(high=_LAST)
            value = add(sub(moved(_LAST), moved(start)), so_far.of(_INDEX, rest).term if rest is not ZERO else ZERO)
            yield lam(_LAST, eq(so_far.term, value)), start, must(this.high)


def _candidates(context: Context, goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """What the steps up to an index give, as a function of it; the first index; and the one that the goal needs."""
    for recurrence in recurrences(context):
        statement, k = recurrence.clause.conclusion, recurrence.k
        shared = any(sequence.function in goal.variables for sequence, _ in entries(statement))
        if not shared or not recurrence.low or unknowns(statement) != [k] or not (invariant := _unrolled(recurrence)):
            continue
        start = shifted(recurrence.low, -1)
        ends = [
            shifted(at, -recurrence.shifts[-1]) for sequence, at in entries(goal) if sequence == recurrence.sequence
        ]
        ends += [must(this.high) for this in finite_folds(goal)]
        for end in dict.fromkeys(map(canonical, filter(None, [*ends, recurrence.high]))):
            if offset(end, start) not in (0, 1):
                yield invariant, start, end


def _unrolled(recurrence: Recurrence) -> Term | None:
    """For `0 <= b*u(k) - a*u(k + 1) + r(k)`, where u(k) is any atom, such as a squared norm."""
    statement, k, low = recurrence.clause.conclusion, recurrence.k, must(recurrence.low)
    if statement.args[0].sort != k.sort:
        return None
    margin, relation = canonical(gap(statement)), "eq" if statement.op == "eq" else "le"
    for u in _varying_parts(margin, k):
        following = canonical(at_value(u, k, add(k, ONE)))
        a, b = canonical(neg(_weight(margin, following))), _weight(margin, u)
        r = respelt(canonical(sub(margin, sub(mul(b, u), mul(a, following)))), statement)
        if a is ZERO or k in a.variables:
            continue
        first, last = (at_value(respelt(u, statement), k, index) for index in (low, add(_LAST, ONE)))
        if (bound := _bound(respelt(a, statement), respelt(b, statement), lam(k, r), k, low, first)) is not None:
            return lam(_LAST, op(relation, mul(respelt(a, statement), last), bound))
    return None


def _bound(a: Term, b: Term, r: Term, k: Term, low: Term, first: Term) -> Term | None:
    """On a*u(n + 1), from `a*u(k + 1) <= b*u(k) + r(k)` for k in `low..n`, where `first` is u(low)."""
    steps = Fold("sum", low, _LAST, r)
    if canonical(a) is canonical(b):
        return add(mul(a, first), steps.term)
    if a.op != "num":
        return None
    q = canonical(div(b, a))
    if k in q.variables:
        return mul(mul(a, first), Fold("prod", low, _LAST, lam(k, q)).term) if r(k) is ZERO else None
    decay = op("pow", q, shifted(sub(_LAST, low), 1))
    if k in r(k).variables:
        return add(mul(decay, mul(a, first)), steps.of(k, mul(op("pow", q, sub(_LAST, k)), r(k))).term)
    return add(mul(decay, mul(a, first)), ZERO if r(k) is ZERO else div(mul(r(k), sub(ONE, decay)), sub(ONE, q)))


def _varying_parts(margin: Term, k: Term) -> Iterator[Term]:
    """The factors of the polynomial's terms that depend on k, each with its exponent."""
    for monomial in polynomial(margin):
        yield from (from_polynomial({(factor,): Fraction(1)}) for factor in monomial if k in factor[0].variables)


def _weight(margin: Term, part: Term) -> Term:
    """The coefficient in the polynomial of `part`, which is a power of one atom."""
    (monomial,) = polynomial(part) if len(polynomial(part)) == 1 else [()]
    if len(monomial) != 1:
        return ZERO
    ((atom, exponent),) = monomial
    return coefficients(margin, atom).get(exponent, ZERO)
