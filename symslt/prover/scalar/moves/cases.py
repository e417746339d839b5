"""Proof by cases, and by contradiction."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from symslt.kernel import rules
from symslt.kernel.build import FALSE, ZERO, eq, le, negation
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, num, op, placeholder
from symslt.prover.context import Stuck, attempt, must
from symslt.prover.derived import contradiction, either_way, infer
from symslt.prover.matching import replace
from symslt.prover.remarks import because
from symslt.prover.scalar import solver
from symslt.prover.scalar.context import ScalarContext, ScalarSession
from symslt.prover.scalar.domains import domain
from symslt.prover.scalar.plans import Goal, Plan, difficulty
from symslt.prover.scalar.polynomials import (
    PIECEWISE,
    atoms,
    constant_value,
    groups,
    in_order,
    is_algebraic,
    is_exponential,
    is_transcendental,
    nested_atoms,
    size,
)
from symslt.prover.scalar.samples import Samples
from symslt.prover.scalar.simplification import branches

MAX_ENUMERATED = 40


def on_condition(context: ScalarContext, condition: Term, goal: Term, level: float) -> Fact:
    """The goal, proved both where the condition holds and where it does not."""
    ways = [
        context.implication(p, goal, lambda inner: inner.prove(goal, level), level)
        for p in (condition, negation(condition))
    ]
    fact = either_way(*ways)
    return because(fact, "Consider whether or not {}.", condition)


def split(goal: Goal, condition: Term, cost: float) -> Plan | None:
    """The plan to prove the goal by cases on the condition. None if the hypotheses settle the condition."""
    context = goal.context
    if any(attempt(context.prove, p, 0.0) for p in (condition, negation(condition))):
        return None
    return Plan(cost, partial(on_condition, context, condition, goal.statement))


def _undecided(context: ScalarContext, term: Term) -> Iterator[Term]:
    """The conditions that the term's normal form waits for, innermost first."""
    for atom in nested_atoms(term):
        if atom.op in PIECEWISE:
            yield branches(atom)[0][0]
        elif atom.op == "pow" and is_exponential(atom) and not attempt(context.positive, atom.args[0], True):
            if attempt(context.positive, atom.args[0], False):
                factors = [f for f, _ in context.normal(atom.args[0]).factors if not attempt(context.nonzero, f)]
                yield from (eq(factor, ZERO) for factor in factors)
            else:
                yield le(ZERO, atom.args[0])


def _either_branch(goal: Goal, atom: Term, level: float) -> Fact:
    """The goal holds with each of the atom's two values, so it does not matter which it takes."""
    hole = placeholder(REAL)
    statement = lam(hole, replace(goal.statement, atom, hole))
    equations = [eq(value, atom) for _, value in branches(atom)]
    ways = [
        rules.discharge(p, rules.rewrite(rules.assume(p), statement, goal.context.prove(statement(p.args[0]), level)))
        for p in equations
    ]
    one = must(rules.decide(op("or", *equations)))
    fact = infer("p or q => (p => r) => (q => r) => r", one, *ways, p=equations[0], q=equations[1], r=statement(atom))
    return because(rules.ring(goal.statement, fact), "It holds with either value of {}.", atom)


def pieces(goal: Goal) -> Iterator[Plan | None]:
    """The plan to take the branches of abs, min, max or a conditional one at a time."""
    for atom in (atom for atom in reversed(atoms(goal.term)) if atom.op in PIECEWISE and not is_algebraic(atom)):
        if not any(goal.context.samples.refute(replace(goal.term, atom, value)) for _, value in branches(atom)):
            yield Plan(0, partial(_either_branch, goal, atom))
            return
    for condition in _undecided(goal.context, goal.term):
        if plan := split(goal, condition, 0):
            yield plan
            return


def factor_signs(goal: Goal) -> Iterator[Plan | None]:
    """For a product of factors that change sign together."""
    factors = [factor for factor, k in goal.context.normal(goal.term).factors if k % 2]
    if len(factors) > 1:
        simplest = min(factors, key=lambda factor: (not is_algebraic(factor), size(factor)))
        if not goal.context.samples.sign(simplest):
            yield split(goal, le(ZERO, simplest), 0)


def signs(goal: Goal) -> Iterator[Plan | None]:
    """On the sign of a variable, or of the coefficient of a transcendental atom."""
    context = goal.context
    weights = [c for monomial, c in groups(goal.term, is_transcendental).items() if monomial]
    candidates = [factor for c in weights for factor, k in context.normal(c).factors if k % 2]
    mixed = [term for term in in_order([*candidates, *goal.variables]) if not context.samples.sign(term)]
    if not is_algebraic(goal.term):
        for term in mixed[:3]:
            yield split(goal, le(ZERO, term), difficulty(context, goal.term) + (term not in candidates))


def boundaries(goal: Goal) -> Iterator[Plan | None]:
    """Plans to set apart the points where a divisor or a base vanishes."""
    own = difficulty(goal.context, goal.term)
    for term in list(goal.context.boundaries):
        if term.variables and term.variables <= goal.term.variables and is_algebraic(term):
            yield split(goal, eq(term, ZERO), own + 0.3 + 0.1 * size(term))


def at_boundary(goal: Goal, level: float) -> Fact:
    """For a term that has no normal form because a divisor may be 0."""
    if level < 1:
        raise Stuck
    for term in list(goal.context.boundaries):
        if term.variables <= goal.term.variables and (plan := split(goal, eq(term, ZERO), 0)):
            return plan.run(level - 0.5)
    raise Stuck


def _open_conditions(context: ScalarContext) -> Iterator[Term]:
    for fact in context.unsettled:
        p = fact.statement
        yield from [p.args[0]] if p.op == "or" else _undecided(context, p)


def hypothesis_cases(goal: Goal) -> Iterator[Plan | None]:
    """On a hypothesis with alternatives or with piecewise terms."""
    for condition in _open_conditions(goal.context):
        if condition.variables.isdisjoint(goal.term.variables):
            continue
        if plan := split(goal, condition, difficulty(goal.context, goal.term) - 1.5):
            yield plan
            return


def integers(goal: Goal) -> Iterator[Plan | None]:
    """Small values one by one, if the goal fails between them or if there are few."""
    context, points = goal.context, goal.context.samples.points
    for x in (x for x in goal.variables if x in context.integers):
        low, high = (constant_value(end) if end else None for end in domain(context, x))
        column = points(x).value
        between = points.moved(x, column + np.random.default_rng(0).random(points.count))
        wrong = column[between(goal.term).negative & (column < (math.inf if high is None else float(high)))]
        if low is not None and high is not None and high - low <= MAX_ENUMERATED:
            cost = 0.0 if len(wrong) or len(goal.variables) == 1 else difficulty(context, goal.term) - 1
            yield Plan(cost, partial(_enumerated, goal, x, range(math.ceil(low), math.floor(high))))
        elif len(wrong) and abs(last := int(wrong.max())) <= 1000:
            yield split(goal, le(x, num(last)), 1 if len(goal.variables) == 1 else difficulty(context, goal.term))
        elif (end := high if low is None else low) is not None and abs(end) < 3:
            coupled = any(
                x in fact.statement.variables and len(fact.statement.variables) > 1 for fact in goal.hypotheses()
            )
            condition = le(num(end), x) if low is None else le(x, num(end))
            yield split(goal, condition, difficulty(context, goal.term) + (1 if coupled else 2))


def _enumerated(goal: Goal, x: Term, cuts: range, level: float) -> Fact:
    def within(cuts: range, context: ScalarContext) -> Fact:
        if not cuts:
            return context.prove(goal.statement, level)
        condition, middle = le(x, num(cuts[len(cuts) // 2])), len(cuts) // 2
        sides = ((condition, cuts[:middle]), (negation(condition), cuts[middle + 1 :]))
        ways = [context.implication(p, goal.statement, partial(within, part), level) for p, part in sides]
        return either_way(*ways)

    return because(within(cuts, goal.context), "Consider each value of {} in turn.", x)


def longer_z3(goal: Goal) -> Iterator[Plan]:
    """z3 again: for longer, or knowing more about the atoms."""
    context, own = goal.context, difficulty(goal.context, goal.term)
    tried: set[tuple[int, bool]] = set()

    def run(laws: bool, level: float) -> Fact:
        effort = solver.QUICK * 4 ** min(int(level / 2) + (not laws), 2)
        context.session.cut_short |= level < 4
        if (effort, laws) in tried:
            raise Stuck
        tried.add((effort, laws))
        return must(solver.decide(context, goal.statement, effort, laws))

    if is_algebraic(goal.term):
        yield Plan(own + 0.5, partial(run, False))
    if not all(is_algebraic(fact.statement) for fact in goal.hypotheses()):
        yield Plan(own + (1 if is_algebraic(goal.term) else 3), partial(run, True))


def by_contradiction(goal: Goal) -> Iterator[Plan]:
    """When a hypothesis is harder than the goal, it may be easier to deny than to use."""
    context, own = goal.context, difficulty(goal.context, goal.term)

    def run(level: float) -> Fact:
        denied = negation(goal.statement)
        refuted = rules.discharge(denied, context.assuming(denied).prove(FALSE, level))
        return infer("(not p => False) => p", refuted, p=goal.statement)

    if context.session.side_depth <= 1 and not context.retired:
        hard = [fact.statement.args[1] for fact in goal.hypotheses() if not is_algebraic(fact.statement)]
        if any(difficulty(context, term) > own for term in hard):
            yield Plan(own + (1.5 if is_algebraic(goal.term) else 4), run)


def absurdity(context: ScalarContext, level: float) -> Fact:
    """`False`: by z3, by cases, or by proving that one hypothesis fails under the others."""
    if context.samples:
        raise Stuck
    if fact := solver.decide(context, FALSE):
        return fact
    context.session.cut_short |= level < 8
    if level < 1:
        raise Stuck
    for condition in _open_conditions(context):
        if not any(attempt(context.prove, p, 0.0) for p in (condition, negation(condition))):
            return on_condition(context, condition, FALSE, level - 0.5)
    facts = [*context.inequalities.values(), *context.others]
    for fact in sorted(facts, key=lambda fact: (is_algebraic(fact.statement), -size(fact.statement)))[: int(level) + 1]:
        others = context.remembered(("without", fact.statement), partial(_without, context, facts, fact))
        if others and (denial := attempt(others.prove, negation(fact.statement), level - 1)):
            return because(contradiction(fact, denial), "The other hypotheses rule out {}.", fact.statement)
    return must(solver.decide(context, FALSE, laws=True))


def _without(context: ScalarContext, facts: list[Fact], dropped: Fact) -> ScalarContext | None:
    """A context of the other facts, if there are points that satisfy them."""
    rest = [fact for fact in facts if fact is not dropped]
    samples = Samples.of(list(context.samples.points.columns), [fact.statement for fact in rest], context.budget)
    return type(context)(ScalarSession(context.lemmas, context.budget), rest, samples) if samples else None
