"""Whether hypotheses contradict each other: at a glance before a proof, and afterwards by what the proof found."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations, islice, product

from symslt.kernel import rules
from symslt.kernel.build import FALSE, HALF, ONE, add, conjunction, exists, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, substitute, subterms
from symslt.numeric.budget import Exhausted
from symslt.proof.frame import rests_on_unproved
from symslt.prover.context import Context, attempt
from symslt.prover.ground import Ground

_GLANCE = 120  # the work spent on a search
_EFFORT = 50_000  # and by z3 on the facts of a proof
_MAX_GUESSES = 12


def absurdity(context: Context) -> Fact | None:
    """False, if a quick search finds that the context gives it."""
    context.session.next_line(context.session.budget.share(_GLANCE))
    with suppress(Exhausted):
        ground = Ground(context, FALSE, thorough=False)
        if fact := attempt(ground.from_everything) or attempt(ground.nonlinear):
            return fact
        if tactics := ground.analytic():
            return attempt(tactics[-1])  # the one with every fact
    return None


def shows_contradiction(context: Context, proof: Iterable[Fact]) -> bool:
    """Whether the steps behind the facts of a proof refute what the context assumes.

    A proof from contradictory hypotheses seldom says False. It draws instances that cannot all hold, and lets z3
    conclude whatever is wanted, so the facts that it drew are put to z3 with no goal.
    """
    facts = [fact for fact in _record(proof) if not rests_on_unproved(fact)]
    if _contradictory(facts, context.hypotheses):
        return True
    # The same may happen to an arbitrary x with some property. That counts if something has the property.
    for variables, conditions in _arbitrary(facts, context.hypotheses):
        if _contradictory(facts, context.hypotheses | conditions):
            existences = [f for f in facts if f.statement.op == "not" and f.hypotheses <= context.hypotheses]
            if _can_be_met(context.knowing(*existences), variables, conjunction(*sorted(conditions, key=hash))):
                return True
    return False


def _can_be_met(context: Context, variables: Sequence[Term], condition: Term) -> bool:
    """Whether a quick search finds values of the variables that meet the condition."""
    whole = context.session.budget
    context.session.next_line(whole.share(_GLANCE))
    try:
        if all(x.sort == REAL for x in variables):
            for values in islice(product(*(_likely_values(x, condition) for x in variables)), _MAX_GUESSES):
                if _is_proof(attempt(context.side, substitute(condition, dict(zip(variables, values, strict=True))))):
                    return True
        return _is_proof(attempt(context.prove, reduce(lambda p, x: exists(x, p), variables, condition)))
    except Exhausted:
        return False
    finally:
        context.session.next_line(whole)


def _is_proof(fact: Fact | None) -> bool:
    """The search remembers what it has found, also from a line that was taken on trust."""
    return fact is not None and not rests_on_unproved(fact)


def _likely_values(x: Term, condition: Term) -> list[Term]:
    """The bounds that a condition puts on a number, and points between and beyond them."""
    comparisons = [p for p in subterms([condition]) if p.op in ("le", "lt", "eq") and x in p.args and not p.depth]
    ends = [end for p in comparisons for end in p.args if x not in end.variables]
    between = [mul(HALF, add(a, b)) for a, b in combinations(ends, 2)]
    return list(dict.fromkeys([*ends, *between, *(step(end, ONE) for end in ends for step in (add, sub)), ONE]))


def _record(proof: Iterable[Fact]) -> list[Fact]:
    """The facts, and all those that they were derived from."""
    seen: dict[Fact, None] = {}
    pending = list(proof)
    while pending:
        if (fact := pending.pop()) not in seen:
            seen[fact] = None
            pending += fact.premises
    return list(seen)


def _contradictory(facts: Sequence[Fact], assumed: frozenset[Term]) -> bool:
    held = [fact for fact in facts if fact.hypotheses <= assumed]
    steps = [fact for fact in held if fact.rule == "decide"]
    if any(fact.statement is FALSE for fact in held):
        return True
    drawn = {premise.statement: premise for step in steps for premise in (step, *step.premises)}
    if drawn and rules.decide(FALSE, list(drawn.values()), Theory.LINEAR, _EFFORT):
        return True
    for step in steps:  # products are too costly to put together, so each step is tried in its own theory
        theory = Theory[str(step.arguments[-1])]
        if theory is not Theory.LINEAR and step.premises and rules.decide(FALSE, step.premises, theory, _EFFORT):
            return True
    return False


def _arbitrary(facts: Sequence[Fact], assumed: frozenset[Term]) -> Iterator[tuple[list[Term], frozenset[Term]]]:
    """The variables that the proof fixed, with the conditions under which it took a step about them."""
    stated = frozenset().union(*(p.variables for p in assumed))
    fixed = {
        x for f in facts if f.rule == "generalise" for x in f.premises[0].statement.variables - f.statement.variables
    }
    fixed -= stated
    for conditions in dict.fromkeys(fact.hypotheses - assumed for fact in facts if fact.rule == "decide"):
        if conditions and all(p.variables & fixed for p in conditions):
            yield sorted({x for p in conditions for x in p.variables & fixed}, key=hash), conditions
