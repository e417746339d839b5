"""Rearranging sums, and turning products into sums."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, conjunction, eq, function, integers, le, lt, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op
from symslt.prover.context import must
from symslt.prover.derived import given, transport
from symslt.prover.discrete import estimates
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.estimates import ABOVE, BELOW, EXACT, Estimate
from symslt.prover.discrete.reductions import Reduction
from symslt.prover.discrete.rewriting import NEAR, SPLIT, within, without_first, without_last
from symslt.prover.discrete.summands import Summand
from symslt.prover.discrete.terms import Fold, discrete_atoms, fold, offset, replaced, shifted, threshold, visible
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.remarks import because
from symslt.prover.scalar.polynomials import PIECEWISE, coefficients, gap
from symslt.prover.scalar.simplification import branches

NOTHING = function(REAL, lambda _: ZERO)

_COMBINATION = {
    "sum": StatedLaw(Tag.SUM_LAW, "sum(f(k) for k in m..n) == a*sum(g(k) for k in m..n) + b*sum(h(k) for k in m..n)"),
    "series": StatedLaw(
        Tag.SERIES_LAW, "sum(f(k) for k in m..oo) == a*sum(g(k) for k in m..oo) + b*sum(h(k) for k in m..oo)"
    ),
}
_MONOTONE = StatedLaw(Tag.SUM_LAW, "sum(f(x) for x in S) <= sum(g(x) for x in S)")
_SHIFT = StatedLaw(Tag.SUM_LAW, "sum(f(k + s) for k in m..n) == sum(f(k) for k in m + s..n + s)")
_REFLECTION = StatedLaw(Tag.SUM_LAW, "sum(f(s - k) for k in m..n) == sum(f(k) for k in s - n..s - m)")
_TERM_BELOW_SUM = StatedLaw(Tag.SUM_LAW, "f(a) <= sum(f(x) for x in S)")
_PRODUCT_BELOW_EXP = StatedLaw(Tag.SUM_LAW, "prod(f(x) for x in S) <= exp(sum(f(x) - 1 for x in S))")
_PRODUCT_BY_LOGS = StatedLaw(Tag.SUM_LAW, "prod(f(x) for x in S) == exp(sum(log(f(x)) for x in S))")


def split(context: DiscreteContext, this: Fold, r: Term) -> Estimate:
    """The terms up to the index r, and the rest."""
    value = add(Fold("sum", this.low, r, this.f).term, this._replace(low=shifted(r, 1)).term)
    conditions = (le(shifted(this.low, -1), r), *([le(r, this.high)] if this.high else []))
    return Estimate(value, EXACT, partial(SPLIT[this.op], context, f=this.f, r=r, **this.ends), conditions)


def extended(context: DiscreteContext, this: Fold, low: Term) -> Estimate:
    """The sum from an earlier start, less the terms that this adds."""
    whole, r = this._replace(low=low), shifted(this.low, -1)
    parts = split(context, whole, r)
    return parts._replace(value=sub(whole.term, Fold("sum", low, r, this.f).term))


def combination(context: DiscreteContext, this: Fold, a: Term, g: Term, b: Term = ZERO, h: Term = NOTHING) -> Estimate:
    """For a summand that is a*g + b*h."""
    value = mul(a, this._replace(f=g).term)
    value = value if b is ZERO else add(value, mul(b, this._replace(f=h).term))
    return Estimate(value, EXACT, partial(_COMBINATION[this.op], context, f=this.f, a=a, g=g, b=b, h=h, **this.ends))


def reindexed(context: DiscreteContext, this: Fold, s: Term, backwards: bool = False) -> Estimate:
    """With k + s, or else s - k, as the index."""
    low, high = this.low, must(this.high)
    f = function(REAL, lambda k: this.f(canonical(sub(s, k) if backwards else sub(k, s))))
    ends = (sub(s, high), sub(s, low)) if backwards else (add(low, s), add(high, s))
    proof = partial(_REFLECTION if backwards else _SHIFT, context, f=f, s=s, **this.ends)
    return Estimate(Fold("sum", *ends, f).term, EXACT, proof, (le(shifted(low, -1), high),))


def pieces(context: DiscreteContext, this: Fold) -> Iterator[Estimate]:
    """For a summand with two branches: the one that is taken throughout, or else a split where they meet."""
    k = context.index
    inside, body = context.assuming(integers(this.low, this.high)(k)), this.f(k)
    for piece in [part for part in visible(body) if part.op in PIECEWISE and k in part.variables][:1]:
        for condition, value in branches(piece):
            if not inside.falsifies(condition):
                yield combination(context, this, ONE, lam(k, replaced(body, {piece: value})))
                return
        if (point := _last_before_the_change(context, this, piece)) and (
            not this.high or offset(point, this.high) != 0
        ):
            yield split(context, this, point)


def _last_before_the_change(context: DiscreteContext, this: Fold, piece: Term) -> Term | None:
    """The last index at which a piecewise term takes the branch that it starts with."""
    condition = branches(piece)[0][0]
    if condition.op == "not":
        condition = condition.args[0]
    if condition.op == "eq" and (meeting := threshold(le(*condition.args), context.index)):
        return meeting[0] if offset(meeting[0], this.low) == 0 else shifted(meeting[0], -1)
    if not (meeting := threshold(condition, context.index)):
        return None
    point, holds_to_the_right = meeting
    whole = context.linear(op("integer", point))
    if piece.op == "if" and (condition.op == "le") == holds_to_the_right:  # the point itself belongs to the right
        return shifted(point if whole else neg(op("floor", canonical(neg(point)))), -1)
    return point if whole else op("floor", point)


def termwise(context: DiscreteContext, this: Fold, body: Term, side: int) -> Estimate:
    """The sum with `body`, which is on that side of each term, for its summand."""
    k, members = context.index, integers(this.low, this.high)
    other = this.of(k, body)
    if side == EXACT:
        return combination(context, this, ONE, other.f)
    small, large = (this.f, other.f) if side == ABOVE else (other.f, this.f)
    return Estimate(other.term, side, partial(_MONOTONE, context, S=members, f=small, g=large))


def one_term(context: DiscreteContext, this: Fold, side: int) -> Iterator[Estimate]:
    """A sum of non-negative terms is at least its last."""
    if side == BELOW and this.high:
        values = {"S": integers(this.low, this.high), "f": this.f, "a": this.high}
        proof = partial(_TERM_BELOW_SUM, context, **values)
        yield Estimate(this.f(this.high), BELOW, proof, (le(this.low, this.high),))


def merged(context: DiscreteContext, goal: Term) -> Iterator[Reduction]:
    """Two sums over nearly the same range become one."""
    if goal.op not in ("le", "lt", "eq"):
        return
    margin = canonical(gap(goal))
    linear = [
        atom
        for atom in discrete_atoms(goal)
        if max(coefficients(margin, canonical(atom)), default=0) == 1 and fold(atom)
    ]
    for atom, other in permutations(linear, 2):
        this, that = must(fold(atom)), must(fold(other))
        early, late = offset(that.low, this.low), offset(this.high or ZERO, that.high or ZERO)
        if this.op != that.op or this.op == "prod" or early is None or late is None or abs(early) + abs(late) > NEAR:
            continue
        if early > 0 or late > 0:
            peel = without_last if late > 0 else without_first
            conditions = (le(this.low, this.high),) if this.high else ()
            rest = (
                this._replace(high=shifted(must(this.high), -1))
                if late > 0
                else this._replace(low=shifted(this.low, 1))
            )
            value = add(rest.term, this.f(must(this.high) if late > 0 else this.low))
            yield estimates.plan(context, goal, atom, Estimate(value, EXACT, partial(peel, context, this), conditions))
            return
        if early == late == 0:
            yield _as_one(context, goal, margin, this, that)
            return


def _as_one(context: DiscreteContext, goal: Term, margin: Term, this: Fold, that: Fold) -> Reduction:
    a, b = (coefficients(margin, canonical(part.term))[1] for part in (this, that))
    both = this.of(context.index, add(mul(a, this.f(context.index)), mul(b, that.f(context.index))))
    apart = combination(context, both, a, this.f, b, that.f)
    remainder = op(goal.op, ZERO, add(both.term, canonical(sub(margin, apart.value))))

    def run() -> Fact:
        equation = rules.ring(eq(both.term, apart.value), apart.proof())
        return rules.ring(goal, transport(within(remainder, equation), context.prove(remainder)))

    return Reduction(context, remainder, run)


def products(context: DiscreteContext, this: Fold, side: int) -> Iterator[Estimate]:
    """A product in closed form, below an exponential, and as the exponential of a sum."""
    k, members = context.index, integers(this.low, this.high)
    yield from _closed_product(context, this)
    inside, logs = context.assuming(members(k)), this._replace(op="sum")
    if side == ABOVE and not inside.falsifies(le(ZERO, this.f(k))):
        value = op("exp", logs.of(k, sub(this.f(k), ONE)).term)
        yield Estimate(value, ABOVE, partial(_PRODUCT_BELOW_EXP, context, S=members, f=this.f))
    if not inside.falsifies(lt(ZERO, this.f(k))):
        value = op("exp", logs.of(k, op("log", this.f(k))).term)
        yield Estimate(value, EXACT, partial(_PRODUCT_BY_LOGS, context, S=members, f=this.f))


def _closed_product(context: DiscreteContext, this: Fold) -> Iterator[Estimate]:
    """SymPy's value, which is proved by induction on the last index."""
    summand, k, high = Summand.of(context, this.f), context.index, must(this.high)
    if high.op == "var" and high not in context.session.variables:  # this is that induction
        return
    for value in summand.functions([summand.product(summand.algebra.to_sympy(this.low))]):

        def proof(value: Term = value) -> Fact:
            inside = conjunction(op("integer", k), le(shifted(this.low, -1), k), le(k, high))
            fact = context.supposing(inside, lambda inner: inner.prove(eq(this._replace(high=k).term, value(k))))
            fact = rules.instantiate(fact, {k: high})
            return because(given(fact, context.side(fact.statement.args[0])), "The product is {}.", value(high))

        yield Estimate(value(high), EXACT, proof, (le(shifted(this.low, -1), high),))
