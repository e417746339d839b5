"""Checking a written theorem's script, in a worker. It is the checker of derivations, made to go on past any fault."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from symslt.document.theorems import slips
from symslt.document.theorems.argument.notes import FIRST_CLAIM, LineNote
from symslt.document.theorems.argument.scopes import UNEXPLAINED
from symslt.document.theorems.compiling import PREFIX
from symslt.document.theorems.memory import RememberingJudge
from symslt.formula import InputError, Node
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL, KernelError
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term
from symslt.proof import check
from symslt.proof.blocks import Block
from symslt.proof.certificates import Keeper
from symslt.proof.derivation import Derivation
from symslt.proof.frame import UNPROVED, Frame
from symslt.proof.library import Library
from symslt.proof.reasons import Citing, Reasons
from symslt.proof.report import CONTRADICTORY, Finding, Line, Move, Result, Verdict
from symslt.proof.script import Item, Reason, Written
from symslt.prover.derived import both, chosen

FALSE = (Verdict.REFUTED, Verdict.SUSPECT)

_OPTIONAL_SHARE = 0.15  # of the time for a line, for one that stands in the prose
_DOUBTED_SHARE = 0.3  # for one that has a counterexample, and so can only follow from an unproved line
_MAX_IDEAS = 3
_SECOND_TRY = 2_000_000  # added to the number of a line, for its search with other reasons


@dataclass(frozen=True)
class ProseJudge(RememberingJudge):
    """A line that follows from unproved ones is `proved`, and `rests_on` has their numbers."""

    notes: Mapping[int, LineNote] = field(default_factory=dict)
    ideas: Sequence[str] = ()  # what the proof cites anywhere
    findings: dict[int, Finding] = field(default_factory=dict)
    rests_on: dict[int, set[int]] = field(default_factory=dict)
    unclear: set[str] = field(default_factory=set)  # the symbols of what was taken for an assertion, and is false
    choices: dict[Term, Fact] = field(default_factory=dict)  # what is assumed of a witness, and why there is one
    arguments: dict[int, tuple[tuple[str | int, str], ...]] = field(default_factory=dict)  # as in a `Line`
    _trusted: dict[Term, int] = field(default_factory=dict)

    def beneath(self, facts: Sequence[Fact]) -> list[Fact]:
        """The facts, and the existence of each thing that was chosen for them."""
        existences = [self.choices[p] for fact in facts for p in fact.hypotheses if p in self.choices]
        return [*facts, *(self.beneath(existences) if existences else ())]

    def grounds(self, facts: Sequence[Fact]) -> set[int]:
        """The unproved lines on which the facts rest."""
        return {self._trusted[mark] for mark in _marks(self.beneath(facts))}

    def line(
        self, frame: Frame, number: int, meaning: Meaning, written: Node | None, citing: Citing | None = None
    ) -> tuple[Finding, list[Fact]]:
        note = self.notes.get(number, LineNote())
        is_kept = bool(written) and self.has_kept(frame, number, meaning, written, citing)  # type: ignore[arg-type]
        failure = None if is_kept or not written else slips.first_look(self, frame, number, written)
        share = (1 if note.is_essential else _OPTIONAL_SHARE) * (_DOUBTED_SHARE if failure else 1)
        if failure and not self._trusted:
            finding, facts = failure, list(map(frame.taken_on_trust, meaning.parts))
        else:
            finding, facts = self._searched(
                replace(self, timeout=share * self.timeout), frame, number, meaning, written, citing
            )
        if finding.verdict is Verdict.PROVED and not _marks(self.beneath(facts)) <= self._trusted.keys():
            finding = Finding(Verdict.UNKNOWN, "it rests on lines that are not shown to hold almost surely")
        if finding.verdict is Verdict.PROVED:
            self.rests_on.setdefault(number, set()).update(self.grounds(facts) - {number})
            names = {citation.name for fact in self.beneath(facts) for citation in fact.citations}
            finding = replace(finding, cites={name: "" for name in sorted(names) if name.startswith(PREFIX)})
        else:
            is_vague = note.is_vague or not self.unclear.isdisjoint(note.symbols)
            finding = slips.examined(
                self, frame, number, written, replace(note, is_vague=is_vague), failure, finding, citing
            )
            if note.is_optional and (not note.is_asserted or (failure and note.relation and not is_vague)):
                self.unclear.update(note.symbols if failure and finding.verdict not in FALSE else ())
                raise _Dropped(finding)
            self._trusted.update(dict.fromkeys(_marks(self.beneath(facts)) - self._trusted.keys(), number))
        if self.findings.get(number, Finding(Verdict.PROVED)).verdict is Verdict.PROVED:
            self.findings[number] = finding
        return finding, facts

    @staticmethod
    def _searched(
        judge: ProseJudge, frame: Frame, number: int, meaning: Meaning, written: Node | None, citing: Citing | None
    ) -> tuple[Finding, list[Fact]]:
        """What the prose cites may be meant for another link, so a line is tried both with reasons and with none."""
        finding, facts = RememberingJudge.line(judge, frame, number, meaning, written, citing)
        by = tuple(map(Reason, judge.ideas))
        if citing:  # a lemma may be meant of other things than those of the setting
            by = tuple(Reason(reason.cited) for reason in citing.by if any(one.values for one in citing.by))
        if finding.verdict is not Verdict.PROVED and citing is not None and (citing or by):
            brief = replace(judge, timeout=judge.timeout / 2)
            again, others = RememberingJudge.line(
                brief, frame, _SECOND_TRY + number, meaning, written, replace(citing, by=by, _hints=None)
            )
            if again.verdict is Verdict.PROVED:
                return again, others
        judge.arguments[number] = tuple(
            (one.cited, one.arguments) for one in (citing.by if citing else ()) if one.values
        )
        return finding, facts

    def holds(self, frame: Frame, number: int, written: Written, citing: Citing | None) -> bool:
        """Whether a brief search proves a formula that is no line of the proof."""
        with suppress(InputError):
            brief = replace(self, timeout=_DOUBTED_SHARE * self.timeout, keeper=Keeper())
            anew = citing and replace(citing, _hints=None)
            finding, _ = RememberingJudge.line(brief, frame, number, frame.meaning(written), written.tree, anew)
            return finding.verdict is Verdict.PROVED
        return False

    def _dependent(self, frame: Frame, written: Node | None) -> Finding:
        return Finding(Verdict.PROVED)

    def _mend(self, frame: Frame, number: int, meaning: Meaning, citing: Citing | None) -> str | None:
        return None


def _marks(facts: Sequence[Fact]) -> set[Term]:
    return {citation.statement for fact in facts for citation in fact.citations if citation.name == UNPROVED}


class _Dropped(Exception):
    """A formula of the prose does not hold, and is left out of the proof."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class ProseBlock(Block):
    """All its lines outlast it alike, since prose does not end a block on what matters."""

    judge: ProseJudge

    def check(self, items: Sequence[Item]) -> tuple[Line, ...]:
        lines: list[Line] = []
        for item in items:
            self.frame = self.frame.forgetting(item.names)
            for one in self._readable(item):
                try:
                    lines += self._check_one(one, items)
                except _Dropped as dropped:
                    if dropped.finding.verdict in FALSE:
                        self.judge.findings[one.number] = dropped.finding
                except (InputError, KernelError) as error:
                    if one.move is Move.SUPPOSE:  # its lines may do without it
                        self.judge.unclear.update(name for note in self.judge.notes.values() for name in note.symbols)
                        lines += self.check(one.body)
                        continue
                    message = error.message if isinstance(error, InputError) else str(error)
                    for number in (one.number, *(inner.number for inner in one.body)):
                        self.judge.findings.setdefault(number, Finding(Verdict.ERROR, f"not read: {message}"))
        return tuple(lines)

    def _check_one(self, item: Item, items: Sequence[Item]) -> tuple[Line, ...]:
        if item.move is UNEXPLAINED:
            ahead = (formula for later in items for formula in (*later.formulas, *later.written_within()))
            self.frame = self.frame.introducing(item.formulas, ahead).frame
            return ()
        if item.move is Move.DEFINE:  # which looks ahead, for what kind of thing a parameter is
            self._items = items
            return (self._define(item),)
        return super().check([item])

    def _readable(self, item: Item) -> list[Item]:
        """A chain of vectors, or one with a line that has no meaning, is checked link by link."""
        if item.move is not Move.CHAIN:
            return [item]
        sides = [item.formulas[0], *(step.formulas[0] for step in item.body)]
        with suppress(InputError):
            for side in sides:
                self.frame.meaning(side, REAL)
            return [item]
        links = zip(sides, item.body, sides[1:], strict=False)
        texts = [(step, f"({left.text}) {step.relation} ({right.text})") for left, step, right in links]
        return [replace(step, move=Move.HAVE, formulas=(Written(text, step.place),)) for step, text in texts]

    def _choose(self, item: Item) -> Line:
        line = super()._choose(item)
        for existence, variable in self._choices:
            if (assumed := chosen(existence.statement, variable)) not in existence.hypotheses:
                self.judge.choices.setdefault(assumed, existence)
        return line

    def _nested(self, frame: Frame) -> Block:
        return ProseBlock(frame, self.judge, self.reasons)

    def _learn(self, item: Item, fact: Fact, aside: Sequence[Fact] = ()) -> None:
        if item.move in (Move.FIX, Move.SUPPOSE):
            self.frame = self.frame.knowing(*aside)
            self._shown += aside
            aside = ()
        super()._learn(item, fact, aside)
        note = self.judge.notes.get(item.number)
        if note and note.is_recalled and self.frame.hypotheses is not None:  # a counterexample has to respect it
            self.frame = replace(self.frame, hypotheses=(*self.frame.hypotheses, item.formulas[0].tree))


def check_written(
    notes: Mapping[int, LineNote],
    closing: Sequence[str],
    derivation: Derivation,
    library: Library,
    timeout: float,
    grid: bool,
    on_step: Callable[[int], None],
    keeper: Keeper,
    on_failure: object = None,
) -> Result:
    """Its lines are those with a note, and then the claims. The `assumes` of each are the numbers of others.
    A last one, with no finding, holds the proof's lines as those of a derivation would be reported.

    It is `proved` if the claims rest on nothing unproved but what the setting recalls.
    `closing` is what the proof's last words cite.
    """
    d = derivation
    result = Result(d.id, d.role, d.title, d.place, Verdict.UNKNOWN, digest=d.digest)
    judge = ProseJudge(timeout, grid, on_step, refuting=False, advising=(library, d.id), keeper=keeper, notes=notes)
    cited = (str(reason.cited) for item in d.script.items() for reason in item.by)
    judge = replace(judge, ideas=tuple(dict.fromkeys([*cited, *closing]))[:_MAX_IDEAS])
    frame = check.first_frame(d, library, judge)
    if not keeper.has_passed(d.statement.term) and check.absurdity(frame, judge):
        return replace(result, verdict=Verdict.VACUOUS, message=CONTRADICTORY)
    block = ProseBlock(frame, judge, Reasons(library, d.id))
    as_checked = Line(Move.SAY, d.place, body=block.check(d.script.proof))
    facts: list[Fact] = []
    for number, (written, meaning) in enumerate(zip(d.script.claims, d.statement.claims, strict=True), FIRST_CLAIM):
        here = replace(frame, known=block.frame.known.extended(facts))
        here = replace(here, hypotheses=None) if any(note.is_recalled for note in notes.values()) else here
        citing = block.reasons.citing(Item(Move.CLAIM, written.place, number, by=tuple(map(Reason, closing))), here)
        closed = block.closed(both(*judge.line(here, number, meaning, written.tree, citing)[1]))
        if isinstance(closed, Fact):
            facts.append(closed)
            judge.rests_on.setdefault(number, set()).update(judge.grounds([closed]) - {number})
    proof = [*block.frame.known.facts_since(), *facts]
    if d.script.given and keeper.has_searched and check.shows_contradiction(frame, proof, judge):
        return replace(result, verdict=Verdict.VACUOUS, message=f"{CONTRADICTORY}, as the proof shows")
    lines = [
        Line(
            Move.STEP,
            d.place,
            number=number,
            finding=finding,
            arguments=judge.arguments.get(number, ()),
            assumes=tuple(map(str, sorted(judge.rests_on.get(number, ())))),
        )
        for number, finding in judge.findings.items()
    ]
    is_derived = all(judge.findings[FIRST_CLAIM + k].verdict is Verdict.PROVED for k in range(len(d.script.claims)))
    is_derived = is_derived and check.concludes(both(*facts), d.statement)
    # Whatever was noted of each line, the final fact itself shows what it took on trust.
    taken = judge.grounds(facts)
    is_derived = is_derived and all(number in notes and notes[number].is_recalled for number in taken)
    cites = check.cited_by([*proof, *keeper.facts], result, library)
    return replace(
        result, verdict=Verdict.PROVED if is_derived else Verdict.UNKNOWN, lines=(*lines, as_checked), cites=cites
    )
