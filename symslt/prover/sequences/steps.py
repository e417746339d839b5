"""Proving one step along a sequence. It is mostly arithmetic, once the right instances of the hypotheses are picked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from symslt.kernel import rules
from symslt.kernel.build import ZERO, eq, lt, negation
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.smt import Theory
from symslt.kernel.terms import Term, var
from symslt.prover.agenda import Agenda
from symslt.prover.clauses import Clause
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import by_cases, given
from symslt.prover.discrete.terms import offset, replaced, symbolic_powers, visible
from symslt.prover.instances import Sight, triggered
from symslt.prover.matching import Match
from symslt.prover.remarks import sealed
from symslt.prover.scalar_goals import scalar_tactics
from symslt.prover.sequences.recurrences import entries, recurrences
from symslt.prover.witnesses import with_the_value

ROUNDS = 2  # of instances, each at the terms that the one before brought in
MAX_CASES = 3  # one within the other
Z3_EFFORT = 30_000
_ARITHMETIC = ("le", "lt", "eq", "or", "not")


def settle(context: Context, goal: Term, earlier: Sequence[Fact] = ()) -> Fact:
    """The goal from `earlier` and the context: by z3, by the scalar prover, or else by the full search."""
    context = context.knowing(*earlier)
    instances = list(_instances(context, [goal, *(fact.statement for fact in earlier)]))
    facts = [*(fact for fact in context.known.values() if fact.statement.op != "all"), *instances]
    context.budget.spend(5 + len(facts) / 10)
    if fact := rules.decide(goal, facts, Theory.REAL, Z3_EFFORT):
        return fact
    cases = [fact.statement.args[0] for fact in instances if fact.statement.op == "implies"]
    for case in [*cases, *_in_exponents(context, goal)]:
        if context.session.depth("cases of a step") < MAX_CASES:
            with context.session.nested("cases of a step", MAX_CASES):
                return by_cases(case, *(_in_one_case(context, p, goal, earlier) for p in (case, negation(case))))
    return attempt(_by_the_scalar_prover, context, goal, facts, earlier) or context.prove(goal)


def _in_one_case(context: Context, case: Term, goal: Term, earlier: Sequence[Fact]) -> Fact:
    """Each conditional that the case settles gives way to its value."""
    inside = context.assuming(case)
    for choice in (part for power in exponentials(goal) for part in visible(power.args[-1]) if part.op == "if"):
        for value in choice.args[1:]:
            if equation := rules.decide(eq(choice, value), [rules.assume(case)]):
                return with_the_value(inside, equation, goal, lambda _, p: _in_one_case(context, case, p, earlier))
    return settle(inside, goal, earlier)


def _in_exponents(context: Context, goal: Term) -> Iterator[Term]:
    """The open conditions on which an exponent depends, as in `2^indicator(p)`."""
    for power in exponentials(goal):
        for condition in (part.args[0] for part in visible(power.args[-1]) if part.op == "if"):
            if not (context.recall(condition) or context.recall(negation(condition))):
                yield condition


def exponentials(formula: Term) -> list[Term]:
    """Its values of exp, and its powers whose exponent is not a constant."""
    return [*(part for part in visible(formula) if part.op == "exp" and part.variables), *symbolic_powers(formula)]


def _by_the_scalar_prover(context: Context, goal: Term, facts: list[Fact], earlier: Sequence[Fact]) -> Fact:
    """An exponential that the goal shares with an earlier case is mostly a mere positive factor, and is hidden."""
    shared = [term for fact in earlier for term in exponentials(fact.statement) if term in visible(goal)]
    signs = {term: sign for term in shared if (sign := attempt(context.side, lt(ZERO, term)))}
    names = {term: var(f"@factor{k}") for k, term in enumerate(signs)}
    sources = {replaced(fact.statement, names): fact for fact in (*facts, *signs.values())}
    tactics = scalar_tactics(context, replaced(goal, names), list(map(rules.assume, sources)))
    with context.session.rationed(goal):
        fact = Agenda(context.session, goal, tactics).run()
    used = [p for p in sources if p in fact.hypotheses]
    for p in reversed(used):
        fact = rules.discharge(p, fact)
    if names:
        fact = sealed(rules.instantiate(fact, {name: term for term, name in names.items()}))
    return given(fact, *(sources[p] for p in used))


def _instances(context: Context, formulas: list[Term]) -> Iterator[Fact]:
    """Those at the terms of the formulas, but none that runs a recurrence on to terms that are not needed."""
    recursive = {found.sequence for found in recurrences(context)}
    wanted = {(sequence, canonical(index)) for p in formulas for sequence, index in entries(p)}

    def strays(statement: Term) -> bool:
        for sequence, index in entries(statement):
            if sequence in recursive and (sequence, canonical(index)) not in wanted:
                distances = [offset(index, other) for owner, other in wanted if owner == sequence]
                if index.variables or any(distance and distance > 0 for distance in distances):
                    return True
        return False

    sight, seen = Sight(formulas), set()
    for _ in range(ROUNDS):
        found = [(clause, match) for clause in context.clauses for match in triggered(clause, sight)]
        for clause, match in found:
            statement = match(clause.conclusion)
            if clause.conclusion.op in _ARITHMETIC and (key := canonical(match(clause.fact.statement))) not in seen:
                seen.add(key)
                context.budget.spend(0.1)
                if not strays(statement) and (fact := attempt(_applied, context, clause, match)):
                    sight.add([fact.statement])
                    yield fact


def _applied(context: Context, clause: Clause, match: Match) -> Fact:
    """The instance without its premises. One that is about a sequence, as in "if round t errs", stays as a case."""
    fact, cases = clause.at(match), []
    for _ in clause.premises:
        premise = fact.statement.args[0]
        if not (shown := attempt(context.side, premise)):
            if not entries(premise) or attempt(context.side, negation(premise)) is not None:
                raise Stuck(premise)
            shown = rules.assume(premise)
            cases.append(premise)
        fact = given(fact, shown)
    for premise in cases:
        fact = rules.discharge(premise, fact)
    return fact
