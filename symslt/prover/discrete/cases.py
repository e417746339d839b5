"""Arguments by cases: on a condition, on the few values of an integer, and on its parity."""

from __future__ import annotations

from fractions import Fraction
from itertools import permutations

import numpy as np

from symslt.kernel import rules
from symslt.kernel.build import HALF, ONE, TWO, ZERO, add, disjunction, eq, le, mul, negation
from symslt.kernel.facts import Fact
from symslt.kernel.ring import polynomial
from symslt.kernel.terms import Term, num, op
from symslt.prover.context import Stuck, must
from symslt.prover.derived import either_way, given, halves, infer
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.terms import symbolic_powers, visible
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.remarks import because

_PARITY = StatedLaw(Tag.INTEGER_LAW, "n == 2*floor(n/2) or n == 2*floor(n/2) + 1")


def on_condition(context: DiscreteContext, goal: Term, p: Term) -> Fact:
    ways = (context.supposing(q, lambda inner: inner.prove(goal)) for q in (p, negation(p)))
    fact = either_way(*ways)
    return because(fact, "Consider whether or not {}.", p)


def pinned(context: DiscreteContext, goal: Term) -> Fact | None:
    """An equation that the hypotheses force on a variable of the goal."""
    points, variables = context.points, [x for x in context.variables if x in goal.variables]
    for p in context.hypotheses:
        solved = p.op == "eq" and p.args[0] in variables and p.args[0] not in p.args[1].variables
        if solved and (not p.args[1].variables or context.linear(op("integer", p.args[0]))):
            return context.recall(p)
    pairs = permutations([x for x in variables if x in context.integers], 2)
    if not points.count:
        return None
    for x, y in [*((x, ZERO) for x in variables), *pairs]:
        differences = points(x).value - points(y).value
        if np.ptp(differences) == 0:
            difference = num(Fraction(differences[0]).limit_denominator(1000))
            if fact := context.linear(eq(x, difference if y is ZERO else add(y, difference))):
                return fact
    return None


def one_by_one(context: DiscreteContext, goal: Term, most: int) -> Fact:
    """For an integer that has at most so many values."""
    for x in (x for x in context.integers if x in goal.variables and context.points.count):
        values = context.points(x).value
        if np.ptp(values) < most:
            cases = [eq(x, num(k)) for k in range(int(values.min()), int(values.max()) + 1)]
            if covered := context.linear(disjunction(*cases)):
                fact = _each(context, goal, covered)
                return because(fact, "Check each value of {} from {} to {}.", x, cases[0].args[1], cases[-1].args[1])
    raise Stuck


def _each(context: DiscreteContext, goal: Term, alternatives: Fact) -> Fact:
    """The goal, from a disjunction of equations."""

    def implied(p: Term) -> Fact:
        if p.op == "or":
            a, b = p.args
            return infer("(p => r) => (q => r) => (p or q) => r", implied(a), implied(b), p=a, q=b, r=goal)
        return rules.discharge(p, context.substituting(rules.assume(p), goal))

    return given(implied(alternatives.statement), alternatives)


def on_parity(context: DiscreteContext, goal: Term) -> Fact:
    """For an integer that is halved under `floor`, or is the exponent of a negative number."""
    halved = [t.args[0] for t in visible(goal) if t.op == "floor"]
    halved += [mul(HALF, t.args[1]) for t in symbolic_powers(goal) if context.falsifies(le(ZERO, t.args[0]))]
    odd = {atom for t in halved for monomial, c in polynomial(t).items() if c.denominator == 2 for atom, _ in monomial}
    n = must(next((x for x in context.integers if x in odd), None))
    m = context.new_variable("m", "h")
    whole, either = op("integer", m), disjunction(eq(n, mul(TWO, m)), eq(n, add(mul(TWO, m), ONE)))
    fact = rules.discharge(whole, rules.discharge(either, _each(context.assuming(whole), goal, rules.assume(either))))
    fact = rules.instantiate(fact, {m: op("floor", mul(HALF, n))})
    half_is_whole, _ = halves(context.axiom("floor", x=mul(HALF, n)))
    return because(given(fact, half_is_whole, _PARITY(context, n=n)), "Consider whether {} is even or odd.", n)
