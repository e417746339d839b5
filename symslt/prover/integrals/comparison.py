"""Comparing integrals by their integrands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from symslt.kernel import ring, rules
from symslt.kernel.build import MINUS_ONE, ONE, ZERO, add, eq, function, le, mul, neg
from symslt.kernel.facts import Fact
from symslt.kernel.integrals import LINE
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op
from symslt.prover.context import Context, Stuck, must
from symslt.prover.descent import conclude
from symslt.prover.hints import Hint
from symslt.prover.integrals.linear import combine, ends_of, over_sets, sum_of
from symslt.prover.integrals.regions import Prover, but_at, linearly, on_numbers
from symslt.prover.integrals.terms import Integral, Part, split
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.matching import respelt
from symslt.prover.remarks import because

_SIGN = StatedLaw(
    Tag.INTEGRAL_LAW, "integral(f(x) for x in S) >= 0", "all((f(x) if x in S else 0) >= 0 for x if x not in N)"
)


def parts_of(context: Context, comparison: Term) -> tuple[Term, list[Part], list[Fact]]:
    """Right minus left, as a rest plus multiples of integrals over sets; and the facts that say so."""
    rest, atoms = split(comparison)
    parts, facts = [], []
    for c, atom in atoms:
        own, known = over_sets(context, atom)
        parts += [(c if sign is ONE else respelt(canonical(neg(c)), c), part) for sign, part in own]
        facts += known
        if known and c.op != "num":  # linear arithmetic cannot multiply an equation
            facts.append(multiplied(c, known[0]))
    return rest, parts, facts


def multiplied(c: Term, equation: Fact) -> Fact:
    left = mul(c, equation.statement.args[0])
    return rules.rewrite(equation, function(REAL, lambda y: eq(left, mul(c, y))), rules.ring(eq(left, left)))


def balance(context: Context, relation: str, parts: Sequence[Part], prove: Prover) -> list[Fact]:
    """Facts by which a combination of integrals is 0, or at least 0, since that of the integrands is."""
    total = sum_of(parts)
    value = combine(context, total, parts)
    points = ends_of([part for _, part in parts])
    finite, sides = but_at(context, points, function(REAL, lambda x: _sides(relation, parts, x)), prove)
    x, inner = context.fix(REAL)
    at_x, facts = rules.specialise(sides, x), [value]
    for sign in (ONE, MINUS_ONE)[: 1 + (relation == "eq")]:
        signed = total if sign is ONE else Integral(LINE, function(REAL, lambda y: neg(total.f(y))))
        if sign is not ONE:
            facts.append(combine(context, signed, [(sign, total)]))
        positive = must(linearly(inner, op("implies", at_x.statement.args[0], le(ZERO, signed.f(x))), at_x))
        values = {"S": LINE, "f": signed.f, "N": finite.statement.args[0]}
        facts.append(_SIGN(context, finite, rules.generalise(x, positive), **values))
    return facts


def _sides(relation: str, parts: Sequence[Part], x: Term) -> Term:
    """The comparison at x, with each integrand on the side where its multiplier looks positive."""
    sides: tuple[list[Term], list[Term]] = ([], [])
    for c, part in parts:
        is_negative = all(k < 0 for k in ring.polynomial(c).values())
        sides[not is_negative].append(part.on_the_line(x, respelt(canonical(neg(c)), c) if is_negative else c))
    return op(relation, *(reduce(add, side) if side else ZERO for side in sides))


def pointwise(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Gather the integrals of a comparison into one, and compare the sides at each point. Raises `Stuck`."""
    rest, parts, facts = parts_of(context, goal)
    if not parts or (goal.op == "lt" and rest is ZERO):
        raise Stuck(goal)
    known = context.knowing(*facts)
    relation = "eq" if goal.op == "eq" else "le"
    if rest is not ZERO:
        facts.append(on_numbers(known, op(goal.op, ZERO, rest)))
    found = balance(known, relation, parts, lambda inner, p: inner.prove_for(goal, p, hints))
    return because(conclude(context, goal, *found, *facts), "Compare the integrands.")


def sign(context: Context, atom: Term) -> Fact:
    """That an integral is not negative, since its integrand evidently is not. Raises `Stuck`."""
    _, parts, facts = parts_of(context, goal := le(ZERO, atom))
    return must(rules.decide(goal, [*balance(context.knowing(*facts), "le", parts, on_numbers), *facts]))
