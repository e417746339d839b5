"""Checking one derivation, in this process. Whether the results that it cites are proved is settled elsewhere."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from symslt.formula import Abbreviation, AmbiguousFormula, InputError, Place
from symslt.kernel import rules
from symslt.kernel.build import TRUE
from symslt.kernel.facts import Fact
from symslt.kernel.statement import Meaning, Statement, digest
from symslt.kernel.terms import Term
from symslt.numeric.budget import Budget, Exhausted
from symslt.proof.blocks import Block
from symslt.proof.certificates import Keeper
from symslt.proof.definitions import shipped_definitions
from symslt.proof.derivation import Derivation
from symslt.proof.frame import UNPROVED, Frame, Known, rests_on_unproved
from symslt.proof.judge import Judge
from symslt.proof.library import Library
from symslt.proof.reasons import Reasons
from symslt.proof.report import CONTRADICTORY, Failure, Finding, Line, Move, Result, Role, Verdict, weakest
from symslt.proof.script import Script, Written
from symslt.prover.derived import both
from symslt.prover.lemmas import check_shapes

if TYPE_CHECKING:
    from symslt.prover.context import Context

# What is not a line of the proof is numbered after any that is.
_VACUITY, _FIRST_CLAIM = 999_999, 1_000_000


def check_derivation(
    derivation: Derivation,
    library: Library,
    timeout: float = 10,
    grid: bool = False,
    on_step: Callable[[int], None] | None = None,
    keeper: Keeper | None = None,
    on_failure: Callable[[Place, Finding], None] | None = None,
) -> Result:
    """`timeout` is for each step. `on_step` hears the number of each as it starts, and may raise `Exhausted`.

    `keeper` has the proofs that earlier checks found, and takes those of this one. `on_failure` hears at once of
    each line that fails, and of one whose search goes on for long.
    """
    d = derivation
    result = Result(d.id, d.role, d.title, d.place, Verdict.ERROR, d.source, d.chapter, d.prose, corrects=d.corrects)
    try:
        given, definitions, claims = map(_texts, (d.script.given, d.script.definitions, d.script.claims))
        result = replace(result, given=given, definitions=definitions, claims=claims, notions=d.script.notions)
        result = replace(result, given=d.hypotheses, claims=d.claims, digest=d.digest, **d.script.apparatus)
        check_shapes(d.uses, d.statement.term)
        if d.role is Role.IMPORT:
            return replace(result, verdict=Verdict.ASSUMED)
        advising = (library, d.id) if d.role is Role.THEOREM else None
        judge = Judge(
            timeout, grid, on_step, advising=advising, keeper=keeper or Keeper(), expects_failure=d.role is Role.ERRATUM
        )
        if on_failure:
            places = _places(d.script)
            judge = replace(judge, on_failure=lambda number, finding: on_failure(places.get(number, d.place), finding))
        return _checked(result, d, library, judge)
    except InputError as error:
        verdict = Verdict.AMBIGUOUS if isinstance(error, AmbiguousFormula) else Verdict.ERROR
        place, error.place = error.place or d.place, None
        return replace(result, verdict=verdict, lines=(Line(Move.CLAIM, place, finding=Finding(verdict, str(error))),))


def _places(script: Script) -> dict[int, Place]:
    """Where each line and each claim stands, by its number."""
    places = {number: claim.place for number, claim in enumerate(script.claims, _FIRST_CLAIM)}
    pending = list(script.proof)
    while pending:
        item = pending.pop()
        places[item.number] = item.place
        pending += item.body
    return places


def _texts(formulas: Iterable[Written]) -> tuple[str, ...]:
    return tuple(formula.text for formula in formulas)


def opening(statement: Statement, library: Library, budget: Budget, before: str | None = None) -> Frame:
    """A frame that knows the hypotheses. `before` is the id of a lemma, which may use only those before it."""

    def begin() -> Context:
        from symslt.proof.tactics import empty_context

        return empty_context(library.lemmas(before), budget)

    return Frame(statement.scope, Known(begin), None, ()).knowing(*map(rules.assume, statement.hypotheses))


def first_frame(derivation: Derivation, library: Library, judge: Judge) -> Frame:
    """Where a derivation's proof starts: with its hypotheses, and the lemmas that it may use."""
    statement, before = derivation.statement, derivation.id if derivation.role is Role.LEMMA else None
    return replace(
        opening(statement, library, Budget.of(judge.timeout), before),
        hypotheses=(*statement.given, *statement.tacit),
        definitions=tuple(Abbreviation.of(equation.tree) for equation in derivation.script.definitions),
    ).indexing(derivation.script.definitions)


def _checked(result: Result, derivation: Derivation, library: Library, judge: Judge) -> Result:
    script, statement = derivation.script, derivation.statement
    frame = first_frame(derivation, library, judge)
    if not judge.keeper.has_passed(statement.term) and (absurd := absurdity(frame, judge)):
        return _vacuous(replace(result, cites=cited_by([absurd], result, library)), derivation, CONTRADICTORY)
    block = Block(frame, judge, Reasons(library, derivation.id))
    lines = list(block.check(script.proof))
    facts: list[Fact] = []
    for number, (written, meaning) in enumerate(zip(script.claims, statement.claims, strict=True), _FIRST_CLAIM):
        # A counterexample to a claim has to satisfy the theorem's hypotheses, and not the choices of its proof.
        here = replace(frame, known=block.frame.known.extended(facts))
        finding, fact = _claim(derivation, block, here, number, written, meaning)
        lines.append(Line(Move.CLAIM, written.place, (written.text,), number=number, finding=finding))
        facts += [fact] if fact else []
    result = replace(result, lines=tuple(lines))
    result = replace(result, cites=cited_by([*judge.keeper.facts, *facts], result, library))
    verdict = weakest(step.finding.verdict for step in result.steps if step.finding)
    # A name that was shown to exist brings no contradiction of its own.
    assumed = block.frame if verdict is Verdict.PROVED and not block.has_open_parameter else frame
    proof = [*block.frame.known.facts_since(), *facts]
    if script.given and judge.keeper.has_searched and shows_contradiction(assumed, proof, judge):
        return _vacuous(result, derivation, f"{CONTRADICTORY}, as the proof shows")
    if verdict is Verdict.PROVED and not _proves(both(*facts), statement):
        return replace(result, verdict=Verdict.UNKNOWN, message="the lines hold, but do not add up to the statement")
    if verdict is not Verdict.PROVED and derivation.role is Role.THEOREM:
        return replace(result, verdict=verdict, message=_forgotten_definition(statement))
    return replace(result, verdict=verdict)


def _forgotten_definition(statement: Statement) -> str:
    for name, term in statement.scope.names.items():
        shared = shipped_definitions().get(name) if term.op == "var" and term.sort.kind == "Fun" else None
        if shared and shared.notion.is_self_named:
            return f'{name} is an arbitrary function here; `t.use("{name}")` gives it the shipped definition'
    return ""


def absurdity(frame: Frame, judge: Judge) -> Fact | None:
    """A proof of False from the hypotheses, if one is found at once."""
    from symslt.proof import vacuity

    judge.keeper.has_searched = True
    return vacuity.absurdity(frame.context)


def shows_contradiction(frame: Frame, proof: Sequence[Fact], judge: Judge) -> bool:
    """Whether the facts of a proof contradict the hypotheses."""
    from symslt.proof import vacuity

    with suppress(Exhausted):
        judge.start(frame, _VACUITY)
        if vacuity.shows_contradiction(frame.context, proof):
            return True
        if judge.keeper.replayed:  # a kept proof draws nothing from a hypothesis that was added since
            sound = [
                fact for fact in proof if fact.hypotheses <= frame.known.hypotheses and not rests_on_unproved(fact)
            ]
            return vacuity.absurdity(frame.context.knowing(*sound)) is not None
    return False


def _vacuous(result: Result, derivation: Derivation, message: str) -> Result:
    line = Line(Move.CLAIM, derivation.script.given[0].place, finding=Finding(Verdict.VACUOUS, message))
    return replace(result, verdict=Verdict.VACUOUS, lines=(line,))


def _claim(
    derivation: Derivation, block: Block, frame: Frame, number: int, written: Written, meaning: Meaning
) -> tuple[Finding, Fact | None]:
    if derivation.script.witnesses and (problem := frame.problem(written.tree)):
        from symslt.proof import evidence

        block.judge.announce(number)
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
    return concludes(fact, statement) and not rests_on_unproved(fact)


def concludes(fact: Fact, statement: Statement) -> bool:
    """Whether it is the whole conclusion, from the hypotheses and from whatever it cites."""
    is_whole = _conjuncts(statement.conclusion) <= _conjuncts(fact.statement)
    return is_whole and fact.hypotheses <= set(statement.hypotheses)


def _conjuncts(p: Term) -> set[Term]:
    return _conjuncts(p.args[0]) | _conjuncts(p.args[1]) if p.op == "and" else {p} - {TRUE}


def cited_by(facts: Sequence[Fact], result: Result, library: Library) -> dict[str, str]:
    """What the facts rest on, and what the author cited, even in a line that the claim turned out not to need."""
    named = {name: library[name].digest for step in result.steps for name in step.by if name in library}
    citations = frozenset().union(*(fact.citations for fact in facts))
    used = {name: _digest(name, statement, library) for name, statement in citations if name != UNPROVED}
    return dict(sorted((named | used).items()))


def _digest(name: str, statement: Term, library: Library) -> str:
    is_as_stated = name in library and library[name].statement.term is statement
    return library[name].digest if is_as_stated else digest(statement)
