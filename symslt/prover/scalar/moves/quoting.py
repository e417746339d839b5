"""Known inequalities in several variables, such as Pinsker's, found by matching their logarithms and powers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from symslt.kernel import rules
from symslt.kernel.build import add, div, mul, neg
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, substitute
from symslt.prover.scalar.moves.bounding import instance, subtraction
from symslt.prover.scalar.moves.splitting import split
from symslt.prover.scalar.plans import Goal, Plan, difficulty
from symslt.prover.scalar.shapes import atoms, coefficients, gap, is_algebraic, is_transcendental
from symslt.prover.scalar.steps import attempt, is_strict, parts_of, signed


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


def known_inequalities(goal: Goal) -> Iterator[Plan | None]:
    """Such a lemma is written with its logarithms split, and each variable is by itself an argument of an atom."""
    context = goal.context
    sources: dict[Term, Fact | None] = {fact.statement.args[1]: fact for fact in goal.hypotheses()} | {goal.term: None}
    for target, hypothesis in sources.items():
        targets = list(filter(is_transcendental, atoms(target)))
        for name, lemma in context.lemmas.tagged("known inequality") if len(targets) > 1 else ():
            conditions, claim = parts_of(lemma.statement)
            patterns = list(filter(is_transcendental, atoms(gap(claim))))
            for values in _assignments(patterns, targets, {}) if len(patterns) <= len(targets) else ():
                context.budget.spend(0.5)
                term, atom = substitute(gap(claim), values), canonical(substitute(patterns[0], values))
                multiplier = div(*(coefficients(canonical(side), atom).get(1, atom) for side in (target, term)))
                rest = attempt(context.normal, add(target, neg(mul(multiplier, term))))
                if not rest or any(
                    atom in atoms(rest.product) for atom in (canonical(substitute(p, values)) for p in patterns)
                ):
                    continue
                known = partial(instance, goal, name, {x.data: value for x, value in values.items()})
                doubtful = [p for c in conditions if context.samples.falsify(p := substitute(c, values))]
                if doubtful:
                    yield split(goal, doubtful[0], difficulty(context, goal.term) + (0 if hypothesis else 2))
                elif not hypothesis:
                    yield subtraction(goal, term, known, multiplier)
                elif is_algebraic(rest.product) and not context.samples.refute(neg(multiplier)):
                    run = partial(_weakened, goal, hypothesis, known, neg(multiplier))
                    yield Plan(difficulty(context, goal.term) - 1, run) if _is_new(goal, rest.product) else None


def _is_new(goal: Goal, term: Term) -> bool:
    return not attempt(goal.context.positive, term, False, 0.0)


def _weakened(goal: Goal, hypothesis: Fact, known: partial[Fact], multiplier: Term, level: float) -> Fact:
    """The goal, with an algebraic consequence of the hypothesis."""
    context, bound = goal.context, known(level)
    weaker = add(hypothesis.statement.args[1], mul(multiplier, bound.statement.args[1]))
    fact = signed(weaker, is_strict(hypothesis), [hypothesis, bound, context.positive(multiplier, False)])
    proved = context.assuming(fact.statement).prove(goal.statement, min(level, 1.0))
    return rules.modus_ponens(rules.discharge(fact.statement, proved), fact)
