"""A user's own text, in sections of a theorem each, with every verdict at the formula that it is on."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from symslt.document.latex_file import latex_parts
from symslt.document.markdown_file import markdown_parts
from symslt.document.parts import MARK, BlockKind, Edge, Heading, Math, SourceFile
from symslt.document.sentences import DOT, Sentence, sentences
from symslt.document.typeset import rows_of
from symslt.formula import InputError
from symslt.formula.typeset_boxes import Box
from symslt.notes.text import Emphasis, Span
from symslt.proof.report import Line, Result

_RELATION = re.compile(r"[=<>≤≥]|\\[lg]e")


@dataclass
class Excerpt:
    """A heading, a paragraph, a row of a display, or some steps that cannot be pinned to one row."""

    kind: str  # "heading", "paragraph", "row" or "steps"
    text: list[Span] = field(default_factory=list)
    steps: list[Line] = field(default_factory=list)


@dataclass
class Section:
    """A theorem with its proof, or the text between two theorems."""

    theorem: Result | None = None
    pieces: list[Excerpt] = field(default_factory=list)


def annotated(file: str, theorems: Sequence[Result], displays: Sequence[Result]) -> list[Section]:
    """The results are those of this file. Each of their steps is in some piece, even if the file has since gone."""
    try:
        source = SourceFile(Path(file))
        parts = latex_parts(source)[0] if source.is_latex else markdown_parts(source)
    except InputError:
        parts = []
    own = [part for part in parts if part.source.path.resolve() == Path(file).resolve()]
    walk = _Walk(theorems, displays, [part for part in own if isinstance(part, Math) and part.displayed])
    for unit in sentences(own):
        if isinstance(unit, Sentence):
            walk.read(unit)
        else:
            walk.cross(unit)
    return walk.finished()


def _line(part: Math | Edge | Heading, offset: int | None = None) -> int:
    return part.source.place(part.start if offset is None else offset).line


class _Walk:
    def __init__(self, theorems: Sequence[Result], displays: Sequence[Result], displayed: Sequence[Math]) -> None:
        self._sections = [Section()]
        self._theorems, self._displays = list(theorems), list(displays)
        # The lines of a theorem are its inline formulas that matter, and its sentences that were not understood.
        self._loose = [line for one in theorems for line in one.steps if line.move != "claim"]
        self._crowds = Counter(map(_line, displayed)), Counter(result.place.line for result in displays)
        self._is_open = self._is_title = False

    def cross(self, unit: Heading | Edge) -> None:
        self._is_open, self._is_title = False, isinstance(unit, Heading) and unit.source.is_latex
        is_statement = isinstance(unit, Edge) and unit.block is BlockKind.STATEMENT and unit.opens
        if isinstance(unit, Heading) or is_statement:
            theorem = next((one for one in self._theorems if is_statement and one.place.line == _line(unit)), None)
            if theorem:
                self._theorems.remove(theorem)
            if theorem or self._sections[-1].theorem:
                self._sections.append(Section(theorem))
        if isinstance(unit, Edge) and unit.opens and unit.block in (BlockKind.STATEMENT, BlockKind.PROOF):
            self._write(Emphasis(f"{(unit.name or ('statement' if is_statement else 'proof')).capitalize()}."), " ")
        elif isinstance(unit, Edge) and unit.block is BlockKind.PROOF and unit.name:
            self._sections.append(Section())

    def read(self, sentence: Sentence) -> None:
        words = [_spoken(marked) for marked in sentence.marked]
        if self._is_title and not sentence.formulas:
            self._sections[-1].pieces.append(Excerpt("heading", [words[0].strip(" *")]))
            self._is_title = False
            return
        self._is_title, last = False, words[0]
        for math, before, after in zip(sentence.formulas, words, words[1:], strict=False):
            self._write(before)
            if math.displayed:
                self._display(math)
            else:
                last = " ".join(latex for _, latex in rows_of(math.tokens))
                self._write(Box((last,)))
            last = after if after.strip() else "." if math.displayed else last
        self._write(words[-1].rstrip(), "" if last.rstrip().endswith((".", ":", ",", "]")) else ".", " ")
        if sentence.formulas and not sentence.display:
            self._flush(_line(sentence.formulas[-1]))

    def finished(self) -> list[Section]:
        self._sections += map(Section, self._theorems)
        self._flush(None)
        return [section for section in self._sections if section.pieces or section.theorem]

    def _write(self, *spans: Span) -> None:
        pieces = self._sections[-1].pieces
        if not self._is_open and any(not isinstance(span, str) or span.strip(" .") for span in spans):
            pieces.append(Excerpt("paragraph"))
            self._is_open = True
        if self._is_open:
            pieces[-1].text += spans

    def _display(self, math: Math) -> None:
        """A verdict has only a line number, so it goes beside a row only where that leaves no doubt."""
        start, rows = _line(math), list(rows_of(math.tokens))
        self._flush(start - 1)
        pieces = [Excerpt("row", [Box((latex,))]) for _, latex in rows]
        starts = [_line(math, offset) for offset, _ in rows]
        result = next((one for one in self._displays if one.place.line == start), None)
        is_paired = self._crowds[0][start] == self._crowds[1][start]  # as many results on this line as displays
        self._sections[-1].pieces += pieces
        self._is_open = False
        if not (result and is_paired and any(_RELATION.search(latex) for _, latex in rows)):
            self._flush(start)
            return
        self._displays.remove(result)
        unplaced = []
        for step in result.lines:
            above = [k for k, line in enumerate(starts) if line <= step.place.line]
            if above and starts.count(starts[above[-1]]) == 1:
                pieces[above[-1]].steps.append(step)
            else:
                unplaced.append(step)
        self._add_steps(unplaced)

    def _flush(self, line: int | None) -> None:
        """Add the steps up to that line that have no place yet. A display on it may still claim its own."""

        def is_due(number: int) -> bool:
            return line is None or number < line or (number == line and not (self._is_open and self._crowds[0][line]))

        steps = [step for result in self._displays if is_due(result.place.line) for step in result.lines]
        steps += [step for step in self._loose if is_due(step.place.line)]
        self._displays = [result for result in self._displays if not is_due(result.place.line)]
        self._loose = [step for step in self._loose if not is_due(step.place.line)]
        self._add_steps(steps)

    def _add_steps(self, steps: list[Line]) -> None:
        if steps:
            self._sections[-1].pieces.append(Excerpt("steps", steps=steps))
            self._is_open = False


def _spoken(marked: str) -> str:
    """A reference shows its label, since only TeX knows its number."""

    def shown(mark: re.Match[str]) -> str:
        return f"[{mark[2]}]" if mark[2] and mark[1] != r"\label" else ""

    return re.sub(r"\s+", " ", MARK.sub(shown, marked).replace(DOT, "."))


def steps_in(sections: Sequence[Section]) -> Iterator[Line]:
    return (step for section in sections for piece in section.pieces for step in piece.steps)
