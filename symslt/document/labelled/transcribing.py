"""A checked theorem of a document as a plain derivation, with what it cites and what it assumes."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from symslt.document.labelled.lines import as_items, as_reported, proof_lines
from symslt.document.labelled.naming import python_id
from symslt.document.theorems.argument.notes import FIRST_CLAIM
from symslt.document.theorems.compiling import PREFIX, WrittenTheorem
from symslt.document.theorems.outcomes import CheckedTheorem
from symslt.formula import InputError, Place, tree
from symslt.proof.derivation import Derivation
from symslt.proof.recording import Recording
from symslt.proof.report import Line, Move, Result, Role, Verdict
from symslt.proof.run import unchecked
from symslt.proof.script import Script, Written

_RECALLED = "A fact that the text recalls"


@dataclass(frozen=True)
class Transcribed:
    """`result` has the verdict that `check` gives in the document. With no `derivation`, the `refusal` says why.

    A derivation states all that its theorem does, so a statement that was not wholly understood has none.
    """

    result: Result
    derivation: Derivation | None = None
    refusal: str = ""
    remarks: tuple[str, ...] = ()  # the statement in the author's words, and what was not read
    is_asked: bool = False  # otherwise a proof cites it
    is_vague: bool = False  # a counterexample may break something that the text says

    @property
    def omission(self) -> str:
        return f"The theorem at {self.result.place} was left out: {self.refusal}."

    def required(self) -> Derivation:
        """Raises `InputError` if there is no derivation."""
        if not self.derivation:
            raise InputError(f"this theorem has no derivation: {self.refusal}", self.result.place)
        return self.derivation


def transcribed(
    theorems: Sequence[WrittenTheorem],
    checked: Sequence[CheckedTheorem],
    asked: Sequence[WrittenTheorem],
    taken: set[str],
) -> list[Transcribed]:
    """The `asked` theorems of one document, each after what it rests on. Their ids are added to those `taken`."""
    ids = {}
    for theorem in theorems:
        passage = theorem.passage
        ids[theorem.id] = python_id(passage.label or passage.title or f"theorem at {passage.place.line}", taken)
        taken.add(ids[theorem.id])
    outcomes = {one.written.id: one for one in checked}
    wanted = {theorem.id for theorem in asked}
    cited: set[str] = set()
    found: list[Transcribed] = []
    for theorem in reversed(theorems):  # a proof cites only what stands before it
        if theorem.id not in wanted | cited:
            continue
        outcome, is_asked = outcomes.get(theorem.id), theorem.id in wanted
        # As in `check`, a lemma that is undecided is an assumption of what cites it.
        is_open = outcome and outcome.result.verdict is Verdict.UNKNOWN and (_refusal(outcome) or not is_asked)
        group = []
        if not outcome or (is_open and theorem.id in cited):
            group.append(_quoted(theorem, ids[theorem.id], is_asked and not outcome))
        if outcome and (is_asked or not is_open):
            *recalled, one = _with_proof(outcome, ids, taken)
            group += [*recalled, replace(one, is_asked=is_asked)]
            cited |= {name for name, new in ids.items() if new in one.result.cites}
        found[:0] = group
    return _with_assumptions(found)


def _refusal(checked: CheckedTheorem) -> str:
    theorem, result = checked.written, checked.result
    if theorem.is_understood and not theorem.gathered.guessed:
        return "" if checked.raw else f"its proof was not checked: {result.message}"
    doubts = (line.finding.message for line in result.lines if line.move is Move.SAY and line.finding)
    return f"its statement is in doubt: {next(doubts, result.message)}"


def _quoted(theorem: WrittenTheorem, name: str, is_asked: bool) -> Transcribed:
    """A lemma without a proof that stands, as an import."""
    passage = theorem.passage
    if not (theorem.derivation and theorem.is_understood):
        refusal = "it has no proof, and its statement was not understood"
        return Transcribed(
            Result(name, Role.IMPORT, passage.title, passage.place, Verdict.UNKNOWN, message=refusal),
            None,
            refusal,
            (),
            is_asked,
        )
    script = replace(theorem.derivation.script, proof=[])
    imported = _derivation(name, Role.IMPORT, passage.title, passage.place, script)
    if is_asked and theorem.gathered.guessed:
        refusal = "it has no proof, and the text before it was not fully understood"
        return Transcribed(unchecked(imported, Verdict.UNKNOWN, refusal), None, refusal, (), is_asked)
    return Transcribed(unchecked(imported, Verdict.ASSUMED), imported, "", _remarks(theorem), is_asked)


def _with_proof(checked: CheckedTheorem, ids: Mapping[str, str], taken: set[str]) -> list[Transcribed]:
    """An import for each fact that the text recalls and the proof needs, and then the theorem."""
    theorem, name, place = checked.written, ids[checked.written.id], checked.result.place
    result = replace(checked.result, id=name, chapter=Path(place.file).stem, source=_source(place))
    if refusal := _refusal(checked):
        return [Transcribed(replace(result, cites={}), None, refusal)]
    assert theorem.derivation and checked.raw
    script, stated = theorem.derivation.script, theorem.derivation.statement.scope.names
    lines = [_with_ids(line, ids) for line in proof_lines(script, theorem.notes, checked.raw, stated)]
    recalled: list[Derivation] = []
    lines = list(_citing_recalled(lines, replace(script, proof=[]), name, recalled, taken))
    derivation = _derivation(name, Role.THEOREM, result.title, place, replace(script, proof=as_items(lines)))
    named = (one for top in lines for line in top.walk() for one in line.by)
    cites = dict.fromkeys(named, "") | {ids.get(one, one): digest for one, digest in checked.raw.cites.items()}
    result = replace(result, lines=as_reported(lines), cites=cites, digest=derivation.digest)
    result = replace(result, definitions=tuple(equation.text for equation in script.definitions))
    imports = [Transcribed(unchecked(one, Verdict.ASSUMED), one) for one in recalled]
    is_vague = theorem.notes[FIRST_CLAIM].is_vague
    return [*imports, Transcribed(result, derivation, "", _remarks(theorem), is_vague=is_vague)]


def _with_ids(line: Line, ids: Mapping[str, str]) -> Line:
    def in_words(sentence: str) -> str:
        return re.sub(rf"\b{PREFIX}\w+", lambda name: ids.get(name[0], name[0]), sentence)

    finding = line.finding and replace(
        line.finding,
        message=in_words(line.finding.message),
        explanation=tuple(map(in_words, line.finding.explanation)),
        by=None,
    )
    body = tuple(_with_ids(inner, ids) for inner in line.body)
    arguments = tuple((ids.get(str(name), name), values) for name, values in line.arguments)
    by = tuple(ids.get(name, name) for name in line.by)
    return replace(line, by=by, arguments=arguments, finding=finding, body=body)


def _citing_recalled(
    lines: Sequence[Line], around: Script, owner: str, imports: list[Derivation], taken: set[str]
) -> Iterator[Line]:
    """Each recalled line cites an import that states it, under what is in force `around` it."""
    for line in lines:
        formulas = [Written(text, line.place, line.move is Move.DEFINE) for text in line.formulas]
        if line.move is Move.DEFINE:
            around = replace(around, definitions=[*around.definitions, *formulas])
        elif line.move in (Move.FIX, Move.SUPPOSE):
            conditions = [formula for formula in formulas if not isinstance(formula.tree, tree.Name)]
            inside = replace(around, given=[*around.given, *conditions])
            line = replace(line, body=tuple(_citing_recalled(line.body, inside, owner, imports, taken)))
        elif line.finding and line.finding.verdict is Verdict.ASSUMED:
            taken.add(name := python_id(f"recalled for {owner}", taken))
            imports.append(_derivation(name, Role.IMPORT, _RECALLED, line.place, replace(around, claims=formulas)))
            line = replace(line, by=(name,))
        yield line


def _with_assumptions(found: Sequence[Transcribed]) -> list[Transcribed]:
    """`assumes` then has ids in place of places. What rests on a result without a derivation has none either."""
    earlier: dict[str, Transcribed] = {}
    settled = []
    for one in found:
        lemmas = [earlier[name] for name in one.result.cites if name in earlier]
        shipped = [name for name in one.result.assumes if name.isidentifier()]
        own = [name for lemma in lemmas for name in _assumed_with(lemma.result)]
        if one.derivation:
            one = replace(one, result=replace(one.result, assumes=tuple(dict.fromkeys([*shipped, *own]))))
        if lacking := [lemma for lemma in lemmas if not lemma.derivation]:
            refusal = f"it cites the theorem at {lacking[0].result.place}, and {lacking[0].refusal}"
            one = replace(one, derivation=None, refusal=refusal)
        earlier.setdefault(one.result.id, one)
        settled.append(one)
    return settled


def _assumed_with(lemma: Result) -> Collection[str]:
    return lemma.assumes if lemma.verdict is Verdict.PROVED else [*lemma.assumes, lemma.id]


def _derivation(name: str, role: Role, title: str, place: Place, script: Script) -> Derivation:
    return Derivation(Recording(name, Path(place.file).stem, place, script), role, title, _source(place))


def _source(place: Place) -> str:
    return f"{Path(place.file).name}, line {place.line}"


def _remarks(theorem: WrittenTheorem) -> tuple[str, ...]:
    statement = " ".join(f"{said.source.rstrip('.')}." for said in theorem.passage.statement if said.source)
    passed_over = [f"Passed over in part: {said.source}" for said in theorem.gathered.passed_over]
    unread = [f"Not read, in line {one.place.line}: {one.latex}" for one in theorem.unread]
    return (statement, *passed_over, *unread)
