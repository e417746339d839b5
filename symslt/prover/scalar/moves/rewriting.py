"""Restating a goal: taking logarithms, exponentials or squares of its two sides."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from symslt.kernel.build import ONE, ZERO, add, div, lt, mul, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, from_polynomial, polynomial
from symslt.kernel.terms import Term, map_args, num, op
from symslt.prover.context import Stuck, attempt
from symslt.prover.derived import either_way, infer
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.remarks import because
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.plans import Goal, Plan, difficulty
from symslt.prover.scalar.polynomials import (
    atoms,
    coefficients,
    exponential_groups,
    gap,
    is_root,
    is_sum_of_logarithms,
    monomial_term,
    oriented,
    power,
    product,
    summands,
    total,
)
from symslt.prover.scalar.signs import as_sign

_BY_LOGARITHMS = {
    "lt": StatedLaw(Tag.LOG_LAW, "x < y", "log(x) < log(y)"),
    "le": StatedLaw(Tag.LOG_LAW, "x <= y", "log(x) <= log(y)"),
}
_BY_EXPONENTIAL = {
    "lt": StatedLaw(Tag.EXP_LAW, "0 < x", "1 < exp(x)"),
    "le": StatedLaw(Tag.EXP_LAW, "0 <= x", "1 <= exp(x)"),
}


def _shown(context: ScalarContext, comparison: Term) -> Term:
    return map_args(comparison, lambda side: normal.shown if (normal := attempt(context.normal, side)) else side)


def _sides(goal: Goal, part: Term) -> tuple[Term, Term]:
    """The goal as `small <= large`, with the part alone on one side."""
    sign, rest = goal.context.samples.sign(part), canonical(sub(goal.term, part))
    if not sign:
        raise Stuck
    return (oriented(rest, -1), part) if sign > 0 else (oriented(part, -1), rest)


def _by_logarithms(goal: Goal, part: Term) -> Plan | None:
    context, strict = goal.context, goal.strict
    small, large = _sides(goal, part)
    logs = op("log", small), op("log", large)
    comparison = op("lt" if strict else "le", *logs)
    if context.samples.sign(small) < 0:
        return None
    bigger = context.strictly(large)

    def positive_case(level: float, inner: ScalarContext) -> Fact:
        inner.prove(comparison, level)
        fact = as_sign(_BY_LOGARITHMS[comparison.op](inner, x=small, y=large))
        return inner.conclude(goal.term, strict, gap(fact.statement), fact)

    def other_case(inner: ScalarContext) -> Fact:
        rest = inner.positive(oriented(small, -1), False)
        return inner.conclude(goal.term, strict, add(large, oriented(small, -1)), bigger, rest)

    def run(level: float) -> Fact:
        p = lt(ZERO, small)
        if attempt(context.prove, p):
            fact = positive_case(level, context)
        else:
            ways = context.implication(p, goal.statement, partial(positive_case, level))
            others = context.implication(negation(p), goal.statement, other_case)
            fact = either_way(ways, others)
        return because(fact, "Taking logarithms, it is enough that {}.", _shown(context, comparison))

    known = attempt(context.positive, small, True)
    return Plan(difficulty(context, sub(*logs)) if known else difficulty(context, goal.term) - 0.5, run)


def _exponential_parts(goal: Goal) -> list[Term]:
    return [canonical(mul(monomial_term(m), c)) for m, c in exponential_groups(goal.term).items()]


def two_products(goal: Goal) -> Iterator[Plan | None]:
    """Taking logarithms removes all their exponentials, and squaring all their square roots."""
    if len(parts := summands(goal.term)) == 2:
        orders = {atom.args[1].data.denominator for atom in atoms(goal.term) if is_root(atom) and atom.variables}
        if len(_exponential_parts(goal)) == 2 or orders - {2}:
            yield _by_logarithms(goal, parts[0])
        elif orders:
            yield from squares(goal)


def logarithms(goal: Goal) -> Iterator[Plan | None]:
    """Plans to take logarithms, with one exponential term alone on its side."""
    parts = _exponential_parts(goal)
    if len(parts) == 2 and any(len(polynomial(part)) > 1 for part in parts):
        yield attempt(_by_logarithms, goal, max(parts, key=lambda part: abs(goal.context.samples.sign(part))))
    if not 2 < len(parts) < 6:
        return
    for part in parts:
        if goal.context.samples.sign(part) * goal.context.samples.sign(sub(part, goal.term)) > 0:
            yield attempt(_by_logarithms, goal, part)


def _by_exponentials(goal: Goal, scale: Term) -> Plan:
    """`scale` is positive."""
    context, strict = goal.context, goal.strict
    exponent, known = div(goal.term, scale), context.strictly(scale)
    comparison = op("lt" if strict else "le", ONE, op("exp", exponent))

    def run(level: float) -> Fact:
        context.prove(comparison, level)
        fact = _BY_EXPONENTIAL[comparison.op](context, x=exponent)
        fact = context.conclude(goal.term, strict, mul(exponent, scale), fact, known)
        return because(fact, "Taking exponentials, it is enough that {}.", _shown(context, comparison))

    return Plan(difficulty(context, sub(op("exp", exponent), ONE)), run)


def plain_logarithms(goal: Goal) -> Iterator[Plan]:
    """Exponentiating removes all the logarithms."""
    if is_sum_of_logarithms(goal.term):
        yield _by_exponentials(goal, ONE)


def exponentials(goal: Goal) -> Iterator[Plan | None]:
    """The plan to divide by the common weight of the logarithms, and then to exponentiate."""
    context = goal.context
    varying = [atom for atom in atoms(goal.term) if atom.op == "log" and atom.variables]
    if (
        varying
        and not is_sum_of_logarithms(goal.term)
        and all(max(coefficients(goal.term, atom)) == 1 for atom in varying)
    ):
        weight = coefficients(goal.term, varying[0])[1]
        shared = all(not context.normal(div(coefficients(goal.term, atom)[1], weight)).factors for atom in varying)
        if shared and (sign := context.samples.sign(weight)):
            plan = _by_exponentials(goal, oriented(weight, sign))
            yield plan._replace(difficulty=plan.difficulty + (1.8 if weight.op == "num" else 2.5))


def squares(goal: Goal) -> Iterator[Plan]:
    """Squaring both sides, to be rid of a square root."""
    context = goal.context
    roots = [atom for atom in atoms(goal.term) if is_root(atom) and atom.args[1].data.denominator == 2]
    parts = [canonical(mul(root, coefficients(goal.term, root).get(1, ZERO))) for root in roots if root.variables]
    if len(parts) > 1:
        parts.append(from_polynomial({m: c for m, c in polynomial(goal.term).items() if c > 0}))
    for small, large in dict.fromkeys(filter(None, (attempt(_sides, goal, part) for part in parts))):
        difference = sub(power(large, 2), power(small, 2))
        if not context.samples.refute(large) and not context.samples.refute(difference):
            yield Plan(difficulty(context, difference, large), partial(_squared, goal, small, large))


def _squared(goal: Goal, small: Term, large: Term, level: float) -> Fact:
    context, relation = goal.context, "<" if goal.strict else "<="
    comparison = op(goal.statement.op, power(small, 2), power(large, 2))
    premises = context.prove(comparison, level), context.positive(large, False, level)
    fact = infer(f"x^2 {relation} y^2 => 0 <= y => 0 {relation} y - x", *premises, x=small, y=large)
    fact = context.conclude(goal.term, goal.strict, gap(fact.statement), fact)
    return because(fact, "Squaring, it is enough that {}.", _shown(context, comparison))


def discriminant(goal: Goal) -> Iterator[Plan]:
    """Completing the square in an atom."""
    context = goal.context
    for atom in atoms(goal.term):
        parts = coefficients(goal.term, atom)
        if atom.variables and parts.keys() == {0, 1, 2} and not context.samples.refute(parts[2]):
            rest = sub(product([num(4), parts[2], parts[0]]), power(parts[1], 2))
            if not context.samples.refute(rest) and attempt(context.strictly, parts[2]) is not None:
                root = total([product([num(2), parts[2], atom]), parts[1]])
                yield Plan(difficulty(context, rest), partial(_completed, goal, parts[2], root, rest))


def _completed(goal: Goal, leading: Term, root: Term, rest: Term, level: float) -> Fact:
    context = goal.context
    witness = div(add(power(root, 2), rest), mul(num(4), leading))
    facts = context.positive(rest, goal.strict, level), context.positive(leading, True)
    fact = context.conclude(goal.term, goal.strict, witness, *facts)
    return because(fact, "Completing the square, {} is {}.", goal.term, witness)
