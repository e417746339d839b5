"""Checking one derivation, in this process. Whether the results that it cites are proved is settled elsewhere."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from symslt.formula import AmbiguousFormula, Definition, InputError, Place
from symslt.kernel import rules, smt
from symslt.kernel.facts import Fact
from symslt.kernel.scope import OUTCOME
from symslt.kernel.statement import Meaning, Statement, digest
from symslt.kernel.terms import restart_names
from symslt.proof import evidence, vacuity
from symslt.proof.advice import Adviser
from symslt.proof.blocks import Block
from symslt.proof.derivation import Derivation
from symslt.proof.frame import UNPROVED, Frame, rests_on_unproved
from symslt.proof.judge import OUT_OF_TIME, Failure, Judge, establish
from symslt.proof.library import Library
from symslt.proof.reasons import Reasons
from symslt.proof.report import Finding, Line, Move, Result, Role, Verdict, weakest
from symslt.proof.script import Reason, Written
from symslt.prover import routine, search
from symslt.prover.budget import Budget, Exhausted
from symslt.prover.citing import Hint
from symslt.prover.derived import both

_FIRST_CLAIM = 1_000_000  # claims are numbered after any line of a proof


def check_derivation(
    derivation: Derivation,
    library: Library,
    timeout: float = 10,
    grid: bool = False,
    on_step: Callable[[int], None] | None = None,
) -> Result:
    """`timeout` is for each step. `on_step` hears the number of each as it starts, and may raise `Exhausted`."""
    d = derivation
    result = Result(d.id, d.role, d.title, d.place, Verdict.ERROR, d.source, d.chapter, d.prose, corrects=d.corrects)
    try:
        given, definitions, claims = map(_texts, (d.script.given, d.script.definitions, d.script.claims))
        result = replace(result, given=given, definitions=definitions, claims=claims)
        result = replace(result, given=d.hypotheses, digest=d.digest)
        if d.role is Role.IMPORT:
            return replace(result, verdict=Verdict.ASSUMED)
        adviser = Adviser(library, d) if d.role is Role.THEOREM else None
        return _checked(result, d, library, Judge(timeout, grid, on_step, adviser=adviser))
    except InputError as error:
        verdict = Verdict.AMBIGUOUS if isinstance(error, AmbiguousFormula) else Verdict.ERROR
        place, error.place = error.place or d.place, None
        return replace(result, verdict=verdict, lines=(Line(Move.CLAIM, place, finding=Finding(verdict, str(error))),))


def _texts(formulas: Iterable[Written]) -> tuple[str, ...]:
    return tuple(formula.text for formula in formulas)


def start_afresh() -> None:
    """Make a search independent of those before it, and free what they left."""
    restart_names()
    smt.oracle.cache_clear()
    gc.collect()
    gc.freeze()  # or each collection walks the caches that earlier searches filled, which can take a second


def opening(statement: Statement, library: Library, budget: Budget, before: str | None = None) -> Frame:
    """A frame that knows the hypotheses. `before` is the id of a lemma, which may use only those before it."""
    context = search.start(library.lemmas(before), budget)
    return Frame(statement.scope, context.knowing(*map(rules.assume, statement.hypotheses)), None, ())


def first_frame(derivation: Derivation, library: Library, judge: Judge) -> Frame:
    """Where a derivation's proof starts: with its hypotheses, and the lemmas that it may use."""
    script, before = derivation.script, derivation.id if derivation.role is Role.LEMMA else None
    statement = derivation.statement
    start_afresh()
    return replace(
        opening(statement, library, Budget.of(judge.timeout), before),
        hypotheses=(*statement.given, *statement.tacit),
        definitions=tuple(Definition.of(equation.tree) for equation in script.definitions),
    )


def _checked(result: Result, derivation: Derivation, library: Library, judge: Judge) -> Result:
    script, statement = derivation.script, derivation.statement
    frame = first_frame(derivation, library, judge)
    if vacuity.absurdity(frame.context):
        return _vacuous(result, derivation, vacuity.CONTRADICTORY)
    block = Block(frame, judge, Reasons(library))
    lines = list(block.check(script.proof))
    facts: list[Fact] = []
    for number, (written, meaning) in enumerate(zip(script.claims, statement.claims, strict=True), _FIRST_CLAIM):
        # A counterexample to a claim has to satisfy the theorem's hypotheses, and not the choices of its proof.
        here = replace(frame, context=block.frame.knowing(*facts).context)
        finding, fact = _claim(derivation, block, here, number, written, meaning)
        lines.append(Line(Move.CLAIM, written.place, (written.text,), number=number, finding=finding))
        facts += [fact] if fact else []
    result = replace(result, lines=tuple(lines))
    verdict = weakest(step.finding.verdict for step in result.steps if step.finding)
    # A name that was shown to exist brings no contradiction of its own.
    assumed = block.frame.context if verdict is Verdict.PROVED and not block.has_open_parameter else frame.context
    assumed.session.next_line(Budget.of(judge.timeout))
    proof = [*block.frame.context.known.values(), *facts]
    if script.given and vacuity.shows_contradiction(assumed, proof):
        result = replace(result, cites=_cites(proof, result, library))
        return _vacuous(result, derivation, f"{vacuity.CONTRADICTORY}, as the proof shows")
    if verdict is Verdict.PROVED and not _proves(both(*facts), statement):
        return replace(result, verdict=Verdict.UNKNOWN, message="the lines hold, but do not add up to the statement")
    return replace(result, verdict=verdict, cites=_cites(facts, result, library))


def _vacuous(result: Result, derivation: Derivation, message: str) -> Result:
    line = Line(Move.CLAIM, derivation.script.given[0].place, finding=Finding(Verdict.VACUOUS, message))
    return replace(result, verdict=Verdict.VACUOUS, lines=(line,))


def _claim(
    derivation: Derivation, block: Block, frame: Frame, number: int, written: Written, meaning: Meaning
) -> tuple[Finding, Fact | None]:
    if derivation.script.witnesses and (problem := frame.problem(written.tree)):
        block.judge.start(frame, number)
        return evidence.examine(problem, derivation.script.witnesses, block.judge.timeout), None
    if derivation.role is Role.ERRATUM:
        finding = block.judge.refute(frame, written.tree, Failure(""))
        if finding.verdict in (Verdict.REFUTED, Verdict.UNDEFINED):
            return finding, None
    finding, parts = block.judge.line(frame, number, meaning, written.tree)
    if isinstance(closed := block.closed(both(*parts)), str):
        return Finding(Verdict.UNKNOWN, closed), None
    if finding.verdict is not Verdict.PROVED and derivation.script.proof and not rests_on_unproved(block.last):
        finding = replace(finding, message=f"the proof does not end in this claim: {finding.message}")
    return finding, closed


def _proves(fact: Fact, statement: Statement) -> bool:
    """The one test behind `proved`: the kernel has the conclusion, from the hypotheses and from named results."""
    conclusion = rules.decide(statement.conclusion, [fact], effort=10**7)
    return bool(conclusion and conclusion.hypotheses <= set(statement.hypotheses) and not rests_on_unproved(conclusion))


def _cites(facts: Sequence[Fact], result: Result, library: Library) -> dict[str, str]:
    """What the facts rest on, and what the author cited, even in a line that the claim turned out not to need."""
    named = {name: library[name].digest for step in result.steps for name in step.by if name in library}
    used = {c.name: digest(c.statement) for fact in facts for c in fact.citations if c.name != UNPROVED}
    return dict(sorted((named | used).items()))


def prove_statement(statement: Statement, library: Library, budget: Budget, by: Sequence[str] = ()) -> Fact | str:
    """A lone statement's conclusion, or else False, from its hypotheses; or a sentence on why there is no proof."""
    start_afresh()
    frame = opening(statement, library, budget)
    if absurdity := vacuity.absurdity(frame.context):
        return absurdity
    (claim,) = statement.claims
    if by:
        tries: Iterable[list[Hint]] = [[Reasons(library).hint(Reason(name), frame, Place("--by", 1)) for name in by]]
    else:
        sampled = bool(statement.scope.sources.keys() - {OUTCOME})
        tries = routine.attempts(claim.term, statement.hypotheses, library.results(sampled))
    message = OUT_OF_TIME
    for hints in tries:
        if budget.spent:
            break
        frame.context.session.next_line(budget if by else budget.share(routine.ONE_TRY))
        try:
            fact = both(*establish(frame, claim, hints))
        except Failure as failure:
            message = failure.message if by or not hints else message
        except Exhausted:
            continue
        else:
            return rules.decide(statement.conclusion, [fact], effort=10**7) or message
    return OUT_OF_TIME if budget.spent and not by else message
