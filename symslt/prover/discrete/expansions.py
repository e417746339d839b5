"""Sums that a named theorem settles: the binomial theorem, the exponential series and the inverse squares."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import sympy

from symslt.kernel import rules
from symslt.kernel.build import HALF, ONE, ZERO, div, eq, function, le, mul, ne, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, num, op
from symslt.prover.context import Stuck, attempt, must
from symslt.prover.derived import infer
from symslt.prover.discrete import sums
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.estimates import ABOVE, EXACT, Estimate, from_lemmas
from symslt.prover.discrete.rewriting import NEAR
from symslt.prover.discrete.summands import Expr, Summand
from symslt.prover.discrete.terms import COUNTS, Fold, offset, shifted, visible
from symslt.prover.lemmas import Tag
from symslt.prover.scalar.polynomials import product


class Expansion(NamedTuple):
    """The terms of `(x + y)^n`."""

    n: Term
    x: Term
    y: Term

    def term(self, k: Term) -> Term:
        return product([op("binomial", self.n, k), op("pow", self.x, k), op("pow", self.y, sub(self.n, k))])


def estimates(context: DiscreteContext, this: Fold, side: int) -> Iterator[Estimate]:
    """Those of a sum that can be brought to a named form, and then what other lemmas say of it as it stands."""
    offered = set()
    for estimate in _named(context, this, side):
        offered.add(canonical(estimate.value))
        yield estimate
    for estimate in from_lemmas(context, Tag.SUM_BOUND, this.term, side):
        if canonical(estimate.value) not in offered:
            yield estimate


def _named(context: DiscreteContext, this: Fold, side: int) -> Iterator[Estimate]:
    yield from _inverse_squares(context, this, side)
    if not any(part.op in COUNTS for part in visible(this.f(context.index))):
        return
    summand = Summand.of(context, this.f)
    weight, powers, rest = summand.factors(summand.f)
    if isinstance(rest, sympy.binomial) and this.high and not rest.args[0].has(summand.k):
        yield from attempt(list, _binomial(context, this, side, summand, weight, powers, rest)) or ()
    elif isinstance(divisor := sympy.Pow(rest, -1), sympy.factorial):
        yield from attempt(list, _exponential(context, this, side, summand, weight, powers, divisor.args[0])) or ()


def _inverse_squares(context: DiscreteContext, this: Fold, side: int) -> Iterator[Estimate]:
    g, c = function(REAL, lambda k: op("pow", k, num(-2))), canonical(this.f(ONE))
    if canonical(this.f(context.index)) is canonical(mul(c, g(context.index))):
        if (early := offset(this.low, ONE)) == 0:
            plain = sums.combination(context, this, c, g)
            for estimate in from_lemmas(context, Tag.SUM_BOUND, plain.value.args[1], side):
                yield _scaled(context, this, plain, estimate)
        elif early and 0 < early <= NEAR and not this.high:
            yield sums.extended(context, this, ONE)


def _binomial(
    context: DiscreteContext, this: Fold, side: int, summand: Summand, weight: Expr, powers: list[Expr], count: Expr
) -> Iterator[Estimate]:
    def term(expression: Expr) -> Term:
        return must(summand.term(expression))

    k, (n, lower), high = summand.k, count.args, must(this.high)
    if lower not in (k, n - k):
        if abs(slope := lower.diff(k)) != 1:
            raise Stuck
        yield sums.reindexed(context, this, term(lower - slope * k), backwards=slope < 0)
        return
    x = y = sympy.S.One
    for base, exponent in (power.as_base_exp() for power in powers):
        slope = exponent.diff(k)
        falls = slope.is_negative and exponent.has(*n.free_symbols)
        x, y = (x, y * base**-slope) if falls else (x * base**slope, y)
        weight *= base ** sympy.expand(summand.at(exponent, n if falls else 0))
    expansion, i = Expansion(term(n), term(x), term(y)), summand.index
    if weight.has(k):
        whole_row = offset(high, expansion.n) is not None and not this.low.variables
        if whole_row or summand.closed_form is None:
            yield from _absorbed(context, this, summand, weight, expansion)
    elif (early := offset(this.low, ZERO)) and 0 < early <= NEAR:
        yield sums.extended(context, this, ZERO)
    elif (early or 0) < 0:
        yield sums.split(context, this, num(-1))
    elif early is None:
        if offset(high, expansion.n) == 0:
            yield sums.reindexed(context, this, expansion.n, backwards=True)
    elif (late := offset(expansion.n, high)) and 0 < late <= NEAR:
        parts = sums.split(context, whole := this._replace(high=expansion.n), high)
        yield parts._replace(value=sub(whole.term, whole._replace(low=shifted(high, 1)).term))
    else:
        plain = sums.combination(context, this, term(weight), lam(i, expansion.term(i)))
        atom = plain.value.args[1]
        if late == 0:
            found = from_lemmas(context, Tag.SUM_BOUND, atom, EXACT)
        else:
            found = _tails(context, atom, side, expansion, high)
        yield from (_scaled(context, this, plain, estimate) for estimate in found)
        if late != 0 and not context.falsifies(le(expansion.n, high)):
            yield sums.split(context, this, expansion.n)


def _absorbed(
    context: DiscreteContext, this: Fold, summand: Summand, weight: Expr, expansion: Expansion
) -> Iterator[Estimate]:
    """A factor k, or a divisor k + 1, goes into the binomial coefficient."""
    k, i, (n, x, _) = summand.k, summand.index, expansion
    if weight.is_polynomial(k):
        if offset(this.low, ZERO) == 0:
            yield sums.split(context, this, ZERO)
            return
        constant = summand.at(weight, 0)
        step, scale, rest, conditions = -1, mul(n, x), sympy.cancel((weight - constant) / k), (le(ONE, n),)
    elif summand.at(sympy.denom(weight), -1) == 0:
        constant, rest = sympy.S.Zero, sympy.cancel(weight * (k + 1))
        step, scale, conditions = 1, div(ONE, mul(shifted(n, 1), x)), (ne(x, ZERO),)
    else:
        return
    moved = mul(must(summand.term(rest)), expansion._replace(n=shifted(n, step)).term(shifted(i, step)))
    found = sums.combination(
        context, this, scale, lam(i, moved), must(summand.term(constant)), lam(i, expansion.term(i))
    )
    yield found._replace(conditions=conditions)


def _tails(context: DiscreteContext, atom: Term, side: int, expansion: Expansion, d: Term) -> Iterator[Estimate]:
    """Named bounds on the terms up to d, and then Chernoff's at the usual values of its parameter."""
    n, x, y = expansion
    yield from from_lemmas(context, Tag.BINOMIAL_TAIL, atom, side)
    for t in (ONE, div(mul(d, y), mul(n, x)), div(mul(d, y), mul(sub(n, d), x)), HALF):
        for estimate in from_lemmas(context, Tag.BINOMIAL_MOMENT, atom, side, parameter=t):
            divisors = [ne(part.args[0], ZERO) for part in visible(t) if part.op == "inv"]
            yield estimate._replace(conditions=(*divisors, *estimate.conditions))


def _scaled(context: DiscreteContext, this: Fold, plain: Estimate, estimate: Estimate) -> Estimate:
    """For a sum that is a multiple of the one that is estimated."""
    c, atom = plain.value.args

    def proof() -> Fact:
        same = rules.ring(eq(this.term, plain.value), plain.proof())
        fact = rules.ring(estimate.relation(atom), estimate.proof())
        values = {"s": this.term, "c": c, "a": atom, "b": estimate.value}
        if estimate.side == EXACT:
            return infer("s == c*a => a == b => s == c*b", same, fact, **values)
        relation = "<=" if estimate.side == ABOVE else ">="
        return infer(
            f"s == c*a => a {relation} b => 0 <= c => s {relation} c*b", same, fact, context.side(le(ZERO, c)), **values
        )

    return estimate._replace(value=mul(c, estimate.value), proof=proof)


def _exponential(
    context: DiscreteContext, this: Fold, side: int, summand: Summand, weight: Expr, powers: list[Expr], count: Expr
) -> Iterator[Estimate]:
    k, i = summand.k, summand.index
    if count != k or not weight.is_polynomial(k):
        raise Stuck
    ratio = summand.ratio(sympy.Mul(*powers))
    weight *= summand.at(sympy.Mul(*powers), 0)
    x = must(summand.term(ratio))
    g = lam(i, div(op("pow", x, i), op("factorial", i)))
    if weight.has(k):  # less its mean under Poisson's law, the weight leaves a sum that telescopes
        mean = sum(c * sympy.bell(j, k).subs(k, ratio) for (j,), c in sympy.Poly(weight, k).terms())
        if (centred := sympy.expand(weight - mean)) != sympy.expand(weight) and sympy.expand(mean) != 0:
            yield sums.combination(
                context, this, must(summand.term(mean)), g, ONE, lam(i, mul(must(summand.term(centred)), g(i)))
            )
    elif (early := offset(this.low, ZERO)) and 0 < early <= NEAR:
        yield sums.extended(context, this, ZERO)
    else:
        plain = sums.combination(context, this, must(summand.term(weight)), g)
        for estimate in from_lemmas(context, Tag.SUM_BOUND, plain.value.args[1], side):
            yield _scaled(context, this, plain, estimate)
        if early != 0 and not this.high:
            yield sums.extended(context, this, ZERO)
