"""Notes as they will be read, in no particular format. This is all that a template sees."""

from __future__ import annotations

from dataclasses import dataclass

from symslt.figures import Plot
from symslt.formula import Place
from symslt.formula.typeset_boxes import Box
from symslt.notes.text import CrossReference, Emphasis, Text, series
from symslt.proof.report import Verdict


@dataclass(frozen=True)
class Paragraph:
    text: Text
    argument: tuple[Text, ...] = ()  # how the checker proved what it asserts
    is_finding: bool = False  # it belongs to a counterexample, and not to the author's text
    kind = "paragraph"


@dataclass(frozen=True)
class Row:
    """One line of a display."""

    math: Box
    relation: str = ""  # LaTeX, in a chain
    end: str = ""  # punctuation
    reason: Text = ()
    is_justified: bool = False  # the reason is the author's
    number: CrossReference | None = None
    verdict: Verdict = Verdict.PROVED
    argument: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Display:
    """Formulas one under another or, with `first`, a chain."""

    rows: tuple[Row, ...]
    first: Box | None = None
    is_finding: bool = False
    kind = "display"


@dataclass(frozen=True)
class Caveat:
    """What the checker found where it found no proof."""

    verdict: Verdict
    text: Text
    is_finding = True
    kind = "caveat"


@dataclass(frozen=True)
class Listing:
    """Hypotheses, one under another, to be numbered (i), (ii) and so on."""

    entries: tuple[Text, ...]
    is_finding = False
    kind = "listing"

    @property
    def text(self) -> Text:
        return series(self.entries, " ", " ")


Block = Paragraph | Display | Caveat | Listing


@dataclass(frozen=True)
class Figure:
    anchor: str
    number: str
    caption: Text
    plot: Plot
    x_label: Text
    y_label: Text
    legend: tuple[Text, ...]


@dataclass(frozen=True)
class Entry:
    """A theorem, a lemma, an erratum, a definition or a setting."""

    id: str
    place: Place
    kind: str  # "theorem", "lemma", "erratum", "definition" or "setting"
    link: CrossReference
    title: Text
    verdict: Verdict
    source: Text
    assumes: Text
    introduction: tuple[Text, ...]
    statement: tuple[Block, ...]
    proof: tuple[Block, ...]
    findings: tuple[Block, ...]  # why the verdict is what it is, and what puts an erratum right
    uses: tuple[str, ...]  # the ids of the entries that its proof cites
    figures: tuple[Figure, ...]
    notions: tuple[Text, ...] = ()  # the definitions and settings that it uses
    outside: tuple[Text, ...] = ()  # the results that its author cited, and that are not in these notes
    correction: tuple[Block, ...] = ()  # of an erratum: what was printed, and what should have been

    @property
    def is_result(self) -> bool:
        """A definition or a setting claims nothing, so its verdict is not shown."""
        return self.kind not in ("definition", "setting")

    @property
    def remarks(self) -> tuple[Block, ...]:
        """The introduction, for an erratum, where it comes after the fault."""
        return tuple(map(Paragraph, self.introduction))

    @property
    def erratum(self) -> tuple[Block, ...]:
        """All that stands in the box of an erratum."""
        if self.correction:
            return (*self.correction, *self.remarks, *self.statement, *self.proof, *self.findings)
        return (*self.statement, *self.proof, *self.remarks, *self.findings)


@dataclass(frozen=True)
class Chapter:
    number: int
    page: str
    title: Text
    introduction: tuple[Text, ...]
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class CitedWork:
    """An item of the bibliography."""

    link: CrossReference
    authors: Text
    title: Text
    details: Text

    @property
    def description(self) -> Text:
        """All that is known of it, as sentences."""
        known = filter(
            None, [self.authors, tuple(Emphasis(x) if isinstance(x, str) else x for x in self.title), self.details]
        )
        return series([(*part, ".") for part in known], " ", " ")


@dataclass(frozen=True)
class Notes:
    title: Text
    author: Text
    date: Text
    preamble: str  # the user's own LaTeX
    is_draft: bool
    chapters: tuple[Chapter, ...]
    notation: tuple[tuple[Box, Text], ...]
    bibliography: tuple[CitedWork, ...]
    verdicts: tuple[tuple[Verdict, str], ...]  # those that occur, with what they mean

    @property
    def entries(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries]
