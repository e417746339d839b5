"""The steps of a proof about integrals. Each finds some facts, and hands the goal on with them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from symslt.kernel import rules
from symslt.kernel.build import ZERO, add, eq, le, lt, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, op
from symslt.prover.congruence import conclude, sides
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import infer, symmetric
from symslt.prover.ground import scalar_parts
from symslt.prover.hints import Hint
from symslt.prover.integrals import (
    comparison,
    evaluation,
    exchange,
    inequalities,
    parts,
    quadrature,
    special,
    substitution,
)
from symslt.prover.integrals.linear import over_sets
from symslt.prover.integrals.regions import on_numbers, with_value
from symslt.prover.integrals.terms import Integral, integrals_in, is_explicit, split
from symslt.prover.normal import normal, normal_term
from symslt.prover.witnesses import with_the_value

Step = Callable[[Context, Term, Sequence[Hint]], Fact]
Rule = Callable[[Context, Integral], Fact]
_ONE_CHOICE = 300  # the work spent on arithmetic with one choice of facts


def for_a_comparison(context: Context, goal: Term) -> Iterator[Step]:
    """The steps that may apply, the likeliest first."""
    atoms, left = integrals_in(goal), integrals_in(normal_term(context, goal))
    if atoms and not left:  # all were worked out
        yield from [_with_values] + [comparison.pointwise] * (len(atoms) > 1)
        return
    if any(map(special.is_standard, left)):
        yield _with_standard_bounds
        if not goal.variables and goal.op != "eq" and all(map(special.level_of, left)):  # their values settle it
            return
    if goal.op == "le" and goal.args[0].op == "abs" and integrals_in(goal.args[0]):
        yield _with_both_signs
    if atoms:
        yield comparison.pointwise
    if len(left) == 1 and not left[0].variables and not special.level_of(left[0]) and goal.op != "eq":
        yield _numerically
    if any(part.op in ("sum", "series") for part in scalar_parts(goal)):
        yield _with_sums
    yield _exchanged
    if any(substitution.inner_function(atom.args[-1]) for atom in atoms):
        yield _substituted
    if any(not is_explicit(atom.args[-1]) for atom in atoms):
        yield _by_parts
    if atoms and goal.op != "eq":
        yield from [_by_cauchy_schwarz, _with_signs, comparison.through_a_bound]
    if atoms:
        yield _part_by_part


def _with_values(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    return rewritten(context, goal, hints, [must(normal(context, atom)) for atom in integrals_in(goal)])


def rewritten(context: Context, goal: Term, hints: Sequence[Hint], equations: Sequence[Fact]) -> Fact:
    """The goal, from its form with the right side of each equation in place of the left."""
    if not equations:
        return context.prove(goal, hints)
    return with_the_value(context, equations[0], goal, lambda inner, p: rewritten(inner, p, hints, equations[1:]))


def _by_a_rule(context: Context, atom: Term, rule: Rule) -> Fact:
    """The atom equals its value by a rule for integrals over sets, whichever side of the rule's equation that is."""
    pieces, facts = over_sets(context, atom)
    value = facts[0] if facts else rules.ring(eq(atom, atom))
    for _, part in pieces:
        attempt(context.side, part.exists)
        found = rule(context.knowing(*facts[1:]), part)
        value = with_value(
            value, found if canonical(found.statement.args[0]) is canonical(part.value) else symmetric(found)
        )
    return value


def _by_rules(context: Context, goal: Term, hints: Sequence[Hint], rule: Rule, each_alone: bool = False) -> Fact:
    with context.session.nested(rule, 1, goal):
        found = [fact for atom in integrals_in(goal) if (fact := attempt(_by_a_rule, context, atom, rule))]
        for equations in [[fact] for fact in found] if each_alone else [found] * bool(found):
            with suppress(Stuck):
                return rewritten(context, goal, hints, equations)
    raise Stuck(goal)


def _exchanged(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    fact = attempt(_by_rules, context, goal, hints, exchange.as_a_mean)
    return fact or _by_rules(context, goal, hints, exchange.in_the_other_order, each_alone=True)


def _substituted(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    return _by_rules(context, goal, hints, substitution.simpler)


def _from_any(context: Context, goal: Term, choices: Iterable[Sequence[Fact]]) -> Fact:
    for facts in choices:
        with suppress(Stuck), context.session.rationed(goal, _ONE_CHOICE):
            return conclude(context, goal, *facts)
    raise Stuck(goal)


def _with_standard_bounds(context: Context, goal: Term, _: Sequence[Hint]) -> Fact:
    atoms = integrals_in(normal_term(context, goal))
    constants = [z for z in map(special.level_of, atoms) if z and not z.variables]
    bounds = (bound for atom in atoms for bound in special.bounds_on(context, atom))
    for error in quadrature.ERRORS if constants else ():
        if fact := attempt(on_numbers, context.knowing(*_enclosures(context, constants, error)), goal):
            return fact
    return _from_any(context, goal, bounds)


def _enclosures(context: Context, levels: Sequence[Term], error: float) -> list[Fact]:
    found = (
        context.remembered((z, error), partial(attempt, quadrature.gaussian_tail, context, z, error)) for z in levels
    )
    return [fact for facts in found for fact in facts or ()]


def _numerically(context: Context, goal: Term, _: Sequence[Hint]) -> Fact:
    atom = must(next((atom for atom in integrals_in(goal) if not attempt(evaluation.value, context, atom)), None))
    is_smaller = atom in sides(goal, through_functions=True)[0]
    return _from_any(context, goal, quadrature.bounds(context, atom, upper=is_smaller))


def _with_both_signs(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    (a,), b = goal.args[0].args, goal.args[1]
    ways = (context.prove_for(goal, le(x, b), hints) for x in (a, neg(a)))
    return infer("a <= b => -a <= b => abs(a) <= b", *ways, a=a, b=b)


def _signs(context: Context, goal: Term) -> list[Fact]:
    found = (
        (goal.op == "lt" and attempt(context.side, lt(ZERO, atom))) or attempt(context.side, le(ZERO, atom))
        for atom in integrals_in(goal)
    )
    return [fact for fact in found if fact]


def _with_signs(context: Context, goal: Term, _: Sequence[Hint]) -> Fact:
    return _from_any(context, goal, filter(None, [_signs(context, goal)]))


def _by_cauchy_schwarz(context: Context, goal: Term, _: Sequence[Hint]) -> Fact:
    return _from_any(
        context, goal, ([*facts, *_signs(context, goal)] for facts in inequalities.cauchy_schwarz(context, goal))
    )


def _with_sums(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    with context.session.nested(_with_sums, 1, goal):
        if joined := [fact for part in scalar_parts(goal) if (fact := attempt(inequalities.adjacent, context, part))]:
            return rewritten(context, goal, hints, joined)
        for facts in inequalities.between_sum_and_integral(context, goal) if goal.op != "eq" else ():
            with suppress(Stuck):
                return conclude(context, goal, *facts)
    raise Stuck(goal)


def _by_parts(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Take from the goal the integral of the derivative of a product, less its value, and compare what is left."""
    for c, atom in split(goal)[1]:
        for theorem in parts.product_rules(context, c, atom) if atom.op == "oriented" else ():
            stronger = op(goal.op, add(goal.args[0], sub(*theorem.statement.args)), goal.args[1])
            with suppress(Stuck), context.session.rationed(goal):
                return conclude(context, goal, theorem, comparison.pointwise(context, stronger, hints))
    raise Stuck(goal)


def _part_by_part(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Integrals that stand inside other functions: compare the one on each side."""
    left, right = (integrals_in(side) for side in goal.args)
    pairs = [(a, b) for a in left if a not in right for b in right if b not in left]
    if len(pairs) != 1 or {*pairs[0]} == {atom for _, atom in split(goal)[1]}:
        raise Stuck(goal)
    a, b = pairs[0]
    links = (attempt(context.prove, p, hints) for p in ([eq(a, b)] if goal.op == "eq" else [le(a, b), le(b, a)]))
    return _from_any(context, goal, ([link, *_signs(context, goal)] for link in links if link))
