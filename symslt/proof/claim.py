"""The verdict on one claim: a counterexample, a proof, or failing both some evidence."""

from __future__ import annotations

import importlib
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from symslt.formula import Abbreviation, Node, Place, Problem, to_text
from symslt.kernel import rules
from symslt.kernel.build import FALSE
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.scope import Unsupported
from symslt.kernel.sorts import REAL
from symslt.kernel.statement import Statement, state_problem
from symslt.kernel.terms import Term, fresh, subterms
from symslt.numeric.budget import Budget, Exhausted
from symslt.numeric.enormous import enormous
from symslt.proof import evidence, vacuity
from symslt.proof.advice import everyday_results, families_for
from symslt.proof.almost_surely import spelt_out
from symslt.proof.check import opening
from symslt.proof.judge import OUT_OF_TIME, Disproved
from symslt.proof.library import Library
from symslt.proof.probing import is_false
from symslt.proof.reasons import Reasons
from symslt.proof.report import CONTRADICTORY, Failure, Finding, Verdict
from symslt.proof.script import Reason
from symslt.proof.tactics import establish, mending_members, start_afresh, unmet_hypothesis
from symslt.prover import routine, search
from symslt.prover.derived import both
from symslt.prover.discrete import prove_discrete
from symslt.prover.explain import explanation
from symslt.prover.hints import Hint
from symslt.prover.lemmas import Lemmas
from symslt.prover.readback import show
from symslt.prover.scalar import prove_scalar
from symslt.prover.scalar.abstraction import is_scalar
from symslt.prover.scalar.repair import repairs

# The parts of the time-out that each stage may take.
VACUITY, PROOF, REPAIR, THOROUGH, GRID = 0.15, 0.7, 0.03, 0.2, 0.1
GENERAL = 1.5  # the general search does so much more counted work in a given time than the scalar one
SCALAR_SHARE = 0.7  # of the proof's budget, when induction may be needed after it
GLANCE = 250  # work for the scalar prover on a goal with sums or factorials, which it treats as unknowns
_FIRST_WORD, _SECOND_LOOK = 1000, 250  # the work after which the general search pauses, and that of the pause
ENORMOUS_TIMEOUT = 1.0  # a claim about such a number as 9^9^9 is settled by its shape, or not at all
DISCRETE = ("sum", "prod", "series", "factorial", "binomial")


def warm_up() -> None:
    """Load what a first claim would, before its clock starts."""
    importlib.import_module("symslt.refute.search.grid")


def settle(
    problem: Problem, library: Library, timeout: float = 5, by: Sequence[str] = (), shared: Sequence[Abbreviation] = ()
) -> Finding:
    """`by` names results to use, and `shared` are definitions. Raises `InputError` if the claim has no meaning."""
    timeout = min(timeout, ENORMOUS_TIMEOUT) if enormous(problem.claim, *problem.given) else timeout
    end = time.monotonic() + 0.95 * timeout
    start_afresh()
    try:
        statement, outcome = state_problem(problem, shared), ""
        problem = statement.problem(problem)
    except Unsupported as error:
        statement, outcome = None, error.message
    definitions = (*shared, *problem.definitions)  # a problem unfolds some of them, and forgets those
    problem = replace(problem, definitions=definitions)

    def left(part: float) -> float:
        return max(0.0, min(part * timeout, end - time.monotonic()))

    failure = evidence.first_look(problem, left(THOROUGH))
    if statement and not failure:
        try:
            found = _proved(statement, library, Budget.of(left(PROOF)), by, problem, definitions)
        except Disproved as disproved:
            found, failure = "", disproved.finding
        if isinstance(found, Finding):
            return _with_null_sets(found, statement, problem.claim)
        outcome = found
    failure = failure or evidence.counterexample(problem, thorough=True, seconds=left(THOROUGH))
    finding = failure or evidence.tested(problem, seconds=left(GRID))
    if finding.verdict not in (Verdict.REFUTED, Verdict.UNDEFINED):
        if statement and statement.scope.sets and not failure:
            frame = opening(statement, library, budget := Budget.of(left(GRID)))
            if advice := mending_members(frame, statement.claims[0], (), budget):
                return replace(finding, verdict=Verdict.UNKNOWN, message=f"a set may be empty; {advice}")
        is_news = outcome and (by or not statement or outcome == OUT_OF_TIME)
        return replace(finding, message=f"{outcome}; {finding.message}") if is_news else finding
    if statement and (repair := _repair(statement, library.lemmas(), Budget.of(left(REPAIR)))):
        sentence = f"It is proved under the further hypothesis `{show(repair, statement.scope)}`."
        return replace(finding, message=f"{finding.message}\n{sentence}")
    return finding


def _proved(
    statement: Statement,
    library: Library,
    budget: Budget,
    by: Sequence[str],
    problem: Problem,
    definitions: tuple[Abbreviation, ...],
) -> Finding | str:
    """Or a sentence on why there is no proof. Raises `Disproved`."""
    lemmas, facts = library.lemmas(), [rules.assume(p) for p in statement.hypotheses]
    if facts and (absurdity := prove_scalar(FALSE, facts, lemmas, budget.share(VACUITY / PROOF * budget.work))):
        return _certified(Verdict.VACUOUS, absurdity, FALSE, statement, library)
    fact: Fact | str | None = None if by else _directly(statement, facts, lemmas, budget)
    if fact is None and (by or not all(map(is_scalar, subterms([statement.term])))):
        budget = Budget(GENERAL * budget.work, budget.deadline)
        budget.pause_after(_FIRST_WORD, partial(_look_again, problem, budget))
        fact = prove_statement(statement, library, budget, by, definitions)
    if not isinstance(fact, Fact):
        return fact or (OUT_OF_TIME if budget.spent else "no proof was found")
    if fact.statement is FALSE:
        return _certified(Verdict.VACUOUS, fact, FALSE, statement, library)
    finding = _certified(Verdict.PROVED, fact, statement.conclusion, statement, library)
    was_tried = all(map(is_scalar, subterms(statement.hypotheses)))
    if not was_tried and vacuity.shows_contradiction(search.start(lemmas, budget).knowing(*facts), [fact]):
        return replace(finding, verdict=Verdict.VACUOUS, message=CONTRADICTORY, explanation=())
    remarks = []
    if statement.inferred:
        remarks.append("taking " + " and ".join(f"`{to_text(p)}`" for p in statement.inferred))
    if _is_about_nothing(statement, facts, lemmas, budget.share(GLANCE)):
        remarks.append("but only since its condition is never met")
    return replace(finding, message="; ".join(remarks))


def _look_again(problem: Problem, budget: Budget) -> None:
    """For a counterexample, since most true claims are proved by now. Raises `Disproved`."""
    seconds = budget.deadline - time.process_time()
    if found := evidence.counterexample(problem, thorough=True, seconds=seconds, work=_SECOND_LOOK):
        raise Disproved(found)


def _with_null_sets(finding: Finding, statement: Statement, claim: Node) -> Finding:
    """A proved claim about a conditional mean says that it holds almost surely, and no more."""
    if finding.verdict is not Verdict.PROVED or spelt_out(statement, [claim])[0] is claim:
        return finding
    return replace(finding, message="; ".join(filter(None, ["almost surely", finding.message])))


def _is_about_nothing(statement: Statement, facts: Sequence[Fact], lemmas: Lemmas, budget: Budget) -> bool:
    """Whether the claim is an implication, or is for all x with some property, and that never holds."""
    claim, premises = statement.claims[0].term, []
    while claim.op in ("all", "implies"):
        premises += [rules.assume(claim.args[0])] if claim.op == "implies" else []
        claim = claim.args[1] if claim.op == "implies" else claim.args[0](fresh(claim.args[0].sort.args[0]))
    return bool(premises and claim is not FALSE and prove_scalar(FALSE, [*facts, *premises], lemmas, budget))


def prove_statement(
    statement: Statement,
    library: Library,
    budget: Budget,
    by: Sequence[str] = (),
    definitions: tuple[Abbreviation, ...] | None = None,
) -> Fact | str:
    """A lone statement's conclusion, or else False, from its hypotheses; or a sentence on why there is no proof.

    With all the `definitions` that it uses, subgoals that resist are tried on small models.
    """
    frame = opening(statement, library, budget)
    if definitions is not None:
        frame = replace(frame, hypotheses=(*statement.given, *statement.tacit), definitions=definitions)
        frame.context.session.probe = partial(is_false, frame)
    if absurdity := vacuity.absurdity(frame.context):
        return absurdity
    (claim,) = statement.claims
    if by:
        cited = [Reasons(library).hint(Reason(name), frame, Place("--by", 1)) for name in by]
        tries: Iterable[tuple[list[Hint], float]] = [(cited, budget.work)]
    else:
        families = families_for(library, None, claim.term, statement.hypotheses)
        results = everyday_results(library, None, claim.term, statement.hypotheses)
        tries = routine.attempts(frame.context, claim.term, families, results)
    message, session = OUT_OF_TIME, frame.context.session
    with suppress(Exhausted):  # in the choice of the next hints
        for hints, work in tries:
            budget.spend(0)
            session.next_line(budget.share(work))
            try:
                fact = both(*establish(frame, claim, hints))
            except Failure as failure:
                message = failure.message if by or not hints else message
            except Exhausted:
                if by and (unmet := unmet_hypothesis(frame, hints)):
                    message = f"{OUT_OF_TIME}; {unmet}"
            else:
                return rules.decide(statement.conclusion, [fact], effort=10**7) or message
            session.next_line(budget)
    return OUT_OF_TIME if budget.spent and not by else message


def _directly(statement: Statement, facts: Sequence[Fact], lemmas: Lemmas, budget: Budget) -> Fact | None:
    """By the provers for numbers, which treat all else as unknown."""
    ops = {term.op for term in subterms([statement.term])}
    if not ops.isdisjoint(("E", "sup")):
        return None
    if ops.isdisjoint(DISCRETE):
        may_need_more = "integer" in ops or statement.conclusion.op == "all"
        share = budget.share(SCALAR_SHARE * budget.work) if may_need_more else budget
        if fact := _for_any_numbers(statement.conclusion, facts, lemmas, share):
            return fact
    proved: dict[Term, Fact] = {}
    for part in (part for claim in statement.claims for part in claim.parts if part not in proved):
        known = [*facts, *proved.values()]
        fact = prove_scalar(part, known, lemmas, budget.share(GLANCE)) or prove_discrete(part, known, lemmas, budget)
        if not fact or canonical(fact.statement) is not canonical(part):
            return None
        proved[part] = fact
    return rules.ring(statement.conclusion, both(*proved.values()))


def _for_any_numbers(goal: Term, facts: Sequence[Fact], lemmas: Lemmas, budget: Budget) -> Fact | None:
    """By the scalar prover, once the goal's outer quantifiers are off."""
    if goal.op != "all" or goal.args[0].sort.args[0] != REAL:
        return prove_scalar(goal, facts, lemmas, budget)
    fact = _for_any_numbers(goal.args[0](x := fresh(REAL)), facts, lemmas, budget)
    return fact and rules.generalise(x, fact)


def _certified(verdict: Verdict, fact: Fact, wanted: Term, statement: Statement, library: Library) -> Finding:
    """Tactics are not trusted to have proved what they were asked to, nor to have cited only the library."""
    cited = {name: library[name] for name, _ in sorted(fact.citations, key=lambda citation: citation.name)}
    genuine = all(cited[name].statement.term is term for name, term in fact.citations)
    if fact.statement is not wanted or not fact.hypotheses <= set(statement.hypotheses) or not genuine:
        raise AssertionError("a tactic proved something other than its goal")
    message = CONTRADICTORY if verdict is Verdict.VACUOUS else ""
    cites = {name: derivation.digest for name, derivation in cited.items()}
    return Finding(verdict, message, explanation=explanation(_crux(fact, statement), statement.scope), cites=cites)


def _crux(fact: Fact, statement: Statement) -> Fact:
    """The part of the proof that is about the claim itself, and not about its being defined."""
    layer = [fact]
    for _ in range(4 * len(statement.claims[0].parts) + 4):
        for found in (part for part in layer if part.statement is statement.claims[0].term):
            return found
        layer = list(dict.fromkeys(premise for part in layer for premise in part.premises))
    return fact


def _repair(statement: Statement, lemmas: Lemmas, budget: Budget) -> Term | None:
    """One natural hypothesis under which a false or undefined claim is proved."""
    if not all(map(is_scalar, subterms([statement.term]))):
        return None
    (claim,) = statement.claims
    for extra in repairs(statement.hypotheses, claim.conditions, claim.term):
        facts = [rules.assume(p) for p in (*statement.hypotheses, extra)]
        if prove_scalar(statement.conclusion, facts, lemmas, budget):
            return extra
    return None
