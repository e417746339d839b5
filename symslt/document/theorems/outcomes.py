"""From what the checker found of a written theorem to the verdicts on its steps and on itself."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from symslt.document.theorems.argument.notes import FIRST_CLAIM
from symslt.document.theorems.compiling import WrittenTheorem
from symslt.document.verdicts import Settled
from symslt.formula import Place
from symslt.proof.citations import support
from symslt.proof.report import UNCITED, UNNEEDED, Finding, Line, Move, Result, Role, Verdict
from symslt.proof.workers import Lost

CHAPTER = "document theorem"  # of each result that stands for one
FALSE = (Verdict.REFUTED, Verdict.SUSPECT)
NOT_UNDERSTOOD, PASSED_OVER = "not understood", "passed over"

_ADVICE = "to say it, put `symslt: given ...` or `symslt: claim ...` in a comment before it"


@dataclass
class CheckedTheorem:
    """`steps` has the verdict on each displayed relation sign of the proof, by its file and its place there.

    The lines of the `result` are the sentences that were not understood, and the inline formulas that matter.
    """

    written: WrittenTheorem
    result: Result
    steps: dict[tuple[str, int], Settled] = field(default_factory=dict)
    raw: Result | None = None  # what `check_written` found


def outcomes(
    found: Sequence[tuple[WrittenTheorem, Result | Lost | None]], library: Mapping[str, Result]
) -> Iterator[CheckedTheorem]:
    """For each of one document's theorems that has a proof. `library` has the shipped results that they cite."""
    earlier: dict[str, Result] = {}
    for theorem, raw in found:
        checked = _outcome(theorem, raw, library, earlier)
        earlier[theorem.id], checked.raw = checked.result, raw if isinstance(raw, Result) else None
        if theorem.passage.proof is not None:
            yield checked


def _outcome(
    theorem: WrittenTheorem, raw: Result | Lost | None, library: Mapping[str, Result], earlier: Mapping[str, Result]
) -> CheckedTheorem:
    result = _as_understood(theorem)
    if not theorem.derivation:
        return CheckedTheorem(theorem, replace(result, message=f"the statement was {NOT_UNDERSTOOD}: {theorem.fault}"))
    if not isinstance(raw, Result):
        return CheckedTheorem(theorem, replace(result, message=raw.message if raw else ""))
    cites = {name: digest for name, digest in raw.cites.items() if name not in earlier}
    borne = support(cites, {name: library[name] for name in cites if name in library})
    if borne.verdict is not Verdict.PROVED or raw.verdict is Verdict.VACUOUS:
        is_vacuous = borne.verdict is Verdict.PROVED and theorem.is_understood
        verdict = Verdict.VACUOUS if is_vacuous else Verdict.UNKNOWN
        return CheckedTheorem(theorem, replace(result, verdict=verdict, message=borne.message or raw.message))
    lines = _Lines(theorem, raw, earlier)
    checked = CheckedTheorem(theorem, result, lines.steps)
    result = replace(result, lines=(*result.lines, *lines.inline), cites=cites)
    verdict, message = _verdict(theorem, lines, is_derived=raw.verdict is Verdict.PROVED)
    assumes = [*borne.assumes, *(place for claim in lines.claims for place in claim.assumes)]
    example = next(
        (claim.finding for claim in lines.claims if claim.finding and claim.finding.verdict is verdict), None
    )
    claims = [Line(Move.CLAIM, result.place, finding=example)] if example and verdict in FALSE else []
    checked.steps |= _of_the_statement(theorem, verdict, example, tuple(dict.fromkeys(assumes)))
    checked.result = replace(
        result, verdict=verdict, message=message, assumes=tuple(dict.fromkeys(assumes)), lines=(*result.lines, *claims)
    )
    return checked


def _of_the_statement(
    theorem: WrittenTheorem, verdict: Verdict, example: Finding | None, assumes: tuple[str, ...]
) -> dict[tuple[str, int], Settled]:
    """A display of the statement is a hypothesis, or shares the theorem's verdict."""
    found = {}
    for key, is_claimed in theorem.displayed.items() if theorem.is_understood else ():
        if not is_claimed:
            found[key] = Settled(Finding(Verdict.ASSUMED, "a hypothesis or a definition"))
        elif verdict is Verdict.PROVED:
            found[key] = Settled(Finding(verdict, "it is the theorem's claim"), assumes)
        elif example and verdict in FALSE and sum(theorem.displayed.values()) == 1 == len(theorem.gathered.claims):
            found[key] = Settled(example)
        else:
            found[key] = Settled(Finding(Verdict.UNKNOWN, "it is the theorem's claim"))
    return found


def _as_understood(theorem: WrittenTheorem) -> Result:
    passage, gathered = theorem.passage, theorem.gathered
    unread = [(said, f"{NOT_UNDERSTOOD}: {_quoted(said.source)}; {_ADVICE}") for said in gathered.unread]
    doubt = "it may change the hypotheses; to replace it, put `symslt: given ...` in a comment before it"
    guessed = dict.fromkeys(said for said in gathered.guessed if said not in gathered.unread)
    unread += [(said, f"not fully understood: {_quoted(said.source)}; {doubt}") for said in guessed]
    lines = [
        Line(Move.SAY, said.place, text=said.source, finding=Finding(Verdict.UNKNOWN, why)) for said, why in unread
    ]
    lines += [
        Line(Move.SAY, said.place, text=f"{PASSED_OVER} in part: {_quoted(said.source)}")
        for said in gathered.passed_over
        if said not in guessed
    ]
    name = passage.label or str(passage.place)
    result = Result(
        name, Role.THEOREM, passage.title, passage.place, Verdict.UNKNOWN, chapter=CHAPTER, lines=tuple(lines)
    )
    if not (derivation := theorem.derivation):
        return result
    own = tuple(formula.text for formula in derivation.script.definitions if not formula.notion)
    claims = derivation.claims if gathered.claims and not theorem.fault else ()
    return replace(
        result, given=derivation.hypotheses, definitions=own, claims=claims, notions=derivation.script.notions
    )


def _quoted(words: str) -> str:
    return f'"{words}"' if len(words) < 120 else f'"{words[:80]} ... {words[-30:]}"'


class _Lines:
    """The findings on one proof, each no stronger than the lines and the lemmas that it rests on."""

    def __init__(self, theorem: WrittenTheorem, raw: Result, earlier: Mapping[str, Result]) -> None:
        assert theorem.derivation
        self._notes, self._earlier = theorem.notes, earlier
        self._guessed = [said.place for said in theorem.gathered.guessed]
        self._found = {line.number: line for line in raw.lines}
        self._places = {item.number: item.place for item in theorem.derivation.script.items()}
        for number in sorted(self._notes):  # a claim and the parts of an induction are no items
            nearest = self._places.get(number - 1, theorem.passage.place)
            self._places.setdefault(number, theorem.passage.place if number >= FIRST_CLAIM else nearest)
        self.steps = {one.key: Settled(Finding(Verdict.ASSUMED, "a definition")) for one in theorem.defining}
        self.inline: list[Line] = []
        self.claims: list[Settled] = []
        self.open = [one.place for one in theorem.unread]  # the lines that keep the theorem from being proved
        self.false: list[Place] = []
        needed = {int(number) for line in raw.lines if line.number >= FIRST_CLAIM for number in line.assumes}
        leaned_on = {int(number) for line in raw.lines for number in line.assumes}
        for number, note in self._notes.items():
            finding = self._found[number].finding if number in self._found else None
            settled = self._settled(number) if finding else Settled(None)
            is_proved = bool(finding and finding.verdict is Verdict.PROVED)
            if number >= FIRST_CLAIM:
                self.claims.append(settled)
                continue
            self.false += [self._places[number]] if finding and finding.verdict in FALSE else []
            is_needed = number in (leaned_on if note.is_essential else needed) and not note.is_recalled
            if not is_proved and (not note.is_optional or is_needed):
                self.open.append(self._places[number])
            if note.relation and not note.is_optional:
                self.steps |= {note.relation.key: settled} if finding and not note.relation.doubt else {}
            elif note.relation and finding and (finding.verdict in FALSE or number in leaned_on):
                self.inline.append(Line(Move.STEP, note.relation.place, text=note.relation.latex, finding=finding))

    def _settled(self, number: int) -> Settled:
        line = self._found[number]
        assert line.finding
        if line.finding.verdict is not Verdict.PROVED:
            return Settled(line.finding)
        grounds = [(self._places[int(other)], self._found[int(other)].finding) for other in line.assumes]
        lemmas = [self._earlier[name] for name in line.finding.cites]
        flaws = [(place, one.verdict) for place, one in grounds if one and one.verdict in FALSE]
        flaws += [(one.place, one.verdict) for one in lemmas if one.verdict in (*FALSE, Verdict.VACUOUS)]
        if flaws:
            return Settled(Finding(Verdict.UNKNOWN, f"follows from line {flaws[0][0].line}, which is {flaws[0][1]}"))
        assumes = [str(place) for place, _ in grounds]
        for lemma in lemmas:
            assumes += lemma.assumes if lemma.verdict is Verdict.PROVED else [str(lemma.place)]
        assumes += map(str, [*self._notes[number].supposed, *self._guessed])
        remarks = [
            part for part in line.finding.message.split("; ") if part and not part.startswith((UNNEEDED, UNCITED))
        ]
        if conditions := self._notes[number].conditions:
            remarks.append("for " + " and ".join(f"`{condition}`" for condition in conditions))
        if assumes:
            remarks.append(f"using {_lines([one.rpartition(':')[2] for one in assumes])}")
        return Settled(replace(line.finding, message="; ".join(remarks), cites={}), tuple(dict.fromkeys(assumes)))


def _verdict(theorem: WrittenTheorem, lines: _Lines, is_derived: bool) -> tuple[Verdict, str]:
    """It is proved if all of its statement was understood, the kernel derived that, and each step is proved."""
    findings = [claim.finding for claim in lines.claims if claim.finding]
    false = next((finding for finding in findings if finding.verdict in FALSE), None)
    if false and theorem.is_understood:
        return false.verdict, f"the statement is false as it was understood: {false.message}"
    if lines.false:
        return Verdict.SUSPECT, f"its proof fails in {_lines([str(place.line) for place in lines.false])}"
    if theorem.fault:
        return Verdict.UNKNOWN, f"the statement was {NOT_UNDERSTOOD}: {theorem.fault}"
    if theorem.gathered.facts.doubts:
        return Verdict.AMBIGUOUS, f"the statement has two readings: {theorem.gathered.facts.doubts[0]}"
    if not theorem.is_understood:
        return Verdict.UNKNOWN, f"some of the statement was {NOT_UNDERSTOOD}"
    unproved = next((finding for finding in findings if finding.verdict is not Verdict.PROVED), None)
    if unproved or not (is_derived or lines.open):
        return Verdict.UNKNOWN, "the proof does not reach the claim" + (f": {unproved.message}" if unproved else "")
    if lines.open:
        return Verdict.UNKNOWN, f"all that is missing is a proof of {_lines([str(place.line) for place in lines.open])}"
    if theorem.gathered.guessed:
        return Verdict.UNKNOWN, "it is proved as it was understood, but the text before it may mean something else"
    return Verdict.PROVED, ""


def _lines(numbers: Sequence[str]) -> str:
    numbers = sorted(set(numbers), key=lambda number: (len(number), number))
    return f"line{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
