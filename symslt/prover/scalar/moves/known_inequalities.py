"""Known inequalities in several variables, such as Pinsker's, found by matching their logarithms and powers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from symslt.kernel import rules
from symslt.kernel.build import ZERO, add, div, le, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, substitute
from symslt.prover.context import attempt, must
from symslt.prover.lemmas import Tag, parts_of
from symslt.prover.scalar import solver
from symslt.prover.scalar.moves.cancellation import instance, subtraction
from symslt.prover.scalar.moves.cases import split
from symslt.prover.scalar.plans import Goal, Plan, difficulty
from symslt.prover.scalar.polynomials import atoms, coefficients, gap, is_algebraic, is_transcendental
from symslt.prover.scalar.samples import Samples
from symslt.prover.scalar.signs import is_strict, signed


def _assignments(
    patterns: Sequence[Term], targets: Sequence[Term], values: dict[Term, Term]
) -> Iterator[dict[Term, Term]]:
    """Values for the lemma's variables under which each of its atoms is one of the targets."""
    if not patterns:
        yield values
        return
    pattern = patterns[0]
    for target in (target for target in targets if target.op == pattern.op):
        bare = {x: arg for x, arg in zip(pattern.args, target.args, strict=True) if x.op == "var"}
        if pattern.variables <= (more := bare | values).keys() and canonical(substitute(pattern, more)) is target:
            yield from _assignments(patterns[1:], [other for other in targets if other is not target], more)


def plans(goal: Goal) -> Iterator[Plan | None]:
    """Plans to subtract such a lemma from the goal, or to weaken a hypothesis by it."""
    sources: dict[Term, Fact | None] = {fact.statement.args[1]: fact for fact in goal.hypotheses()} | {goal.term: None}
    for target, hypothesis in sources.items():
        targets = list(filter(is_transcendental, atoms(target)))
        if len(targets) < 2:
            continue
        for _, lemma in goal.context.lemmas.tagged(Tag.KNOWN_INEQUALITY):
            patterns = list(filter(is_transcendental, atoms(gap(parts_of(lemma.statement)[1]))))
            fits = len(patterns) == len(targets) if hypothesis else len(patterns) <= len(targets)
            if fits:
                for values in _assignments(patterns, targets, {}):
                    yield attempt(_quotation, goal, target, hypothesis, lemma, values)


def _quotation(goal: Goal, target: Term, hypothesis: Fact | None, lemma: Fact, values: dict[Term, Term]) -> Plan | None:
    """The lemma cancels its atoms from the target, which is the goal or the hypothesis."""
    context = goal.context
    context.budget.spend(0.3)
    conditions, claim = parts_of(substitute(lemma.statement, values))
    term = gap(claim)
    cancelled = list(filter(is_transcendental, atoms(canonical(term))))
    multiplier = div(*(must(coefficients(canonical(side), cancelled[0]).get(1)) for side in (target, term)))
    rest = sub(target, mul(multiplier, term))
    doubtful = [p for p in conditions if context.samples.falsify(p)]
    points = context.samples.points
    where = np.all([np.full(points.count, True), *(points.truth(p).true for p in doubtful)], axis=0)
    if not where.any() or points(rest).negative[where].any():
        return None
    rest = context.normal(rest).product
    if not set(cancelled).isdisjoint(atoms(rest)) or context.samples.refute(
        neg(multiplier) if hypothesis else multiplier
    ):
        return None
    known = partial(instance, goal, lemma, values)
    if hypothesis:
        easy = [p for p in context.samples.constraints if is_algebraic(p)]
        weaker = Samples.of(list(context.samples.points.columns), [*easy, *doubtful, le(ZERO, rest)], context.budget)
        if not weaker or weaker.refute(goal.term):
            return None
    if doubtful:
        return split(goal, doubtful[0], difficulty(context, goal.term) - 0.5)
    if hypothesis:
        return Plan(difficulty(context, goal.term) - 1, partial(_weakened, goal, hypothesis, known, neg(multiplier)))
    return subtraction(goal, term, known, multiplier)


def _weakened(goal: Goal, hypothesis: Fact, known: partial[Fact], multiplier: Term, level: float) -> Fact:
    """The goal, with an algebraic consequence of the hypothesis."""
    context, bound = goal.context, known(level)
    weaker = add(hypothesis.statement.args[1], mul(multiplier, bound.statement.args[1]))
    fact = signed(weaker, is_strict(hypothesis), [hypothesis, bound, context.positive(multiplier, False)])
    inner = context.assuming(fact.statement)
    if is_algebraic(goal.term):
        proved = must(solver.decide(inner, goal.statement, 4 * solver.QUICK))
    else:
        proved = inner.prove(goal.statement, level)
    return rules.modus_ponens(rules.discharge(fact.statement, proved), fact)
