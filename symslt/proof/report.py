"""What checking found, as plain data. Reports cross processes and enter the cache; facts never do.

Formulas are kept as text in the formula language, as written or, for a computed line, as printed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from symslt.formula import Place
from symslt.proof.display import Displayed
from symslt.proof.notions import Caption, Notion

CONTRADICTORY = "the hypotheses contradict each other"
UNNEEDED = "the line holds without "  # and then a reason that its author gave, which does not fit it
UNCITED = "the line follows from "  # and then a standard result that its author did not cite
SEARCHING = "no proof yet, and the search goes on"
BASE_CASE, BY_INDUCTION = "the base case", "by induction"  # the reasons of the first and last lines of an induction
_BRIEF, _READABLE = 3, 300  # sentences, and characters in each


class Verdict(StrEnum):
    """Strongest first."""

    PROVED = "proved"
    ASSUMED = "assumed"
    TESTED = "tested"
    UNKNOWN = "unknown"
    SUSPECT = "suspect"
    AMBIGUOUS = "ambiguous"
    ERROR = "error"
    VACUOUS = "vacuous"
    UNDEFINED = "undefined"
    REFUTED = "refuted"


def weakest(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=list(Verdict).index, default=Verdict.PROVED)


class Role(StrEnum):
    """What a derivation is for."""

    THEOREM = "theorem"
    LEMMA = "lemma"  # a routine fact that tactics use unasked, and that notes leave out
    IMPORT = "import"  # stated with its source, and assumed
    ERRATUM = "erratum"  # a claim as misprinted, which passes when it is refuted


class Move(StrEnum):
    """What a line of a proof does."""

    SAY = "say"  # prose, in `text`
    DEFINE = "define"  # `formulas` are equations that name terms
    HAVE = "have"  # `formulas` are established
    CHAIN = "chain"  # one formula, the first line; `body` holds the steps
    STEP = "step"  # one formula, in `relation` to the line before
    TUNE = "tune"  # a free parameter in `names`, with its range in `formulas`
    OPTIMUM = "optimum"  # a step that sets the parameter in `names`: `formulas` are the new line and any best value
    CHOOSE = "choose"  # there are `names` that satisfy `formulas`
    FIX = "fix"  # `body` holds for arbitrary `names` that satisfy `formulas`; a sample in `names` is conditioned on
    SUPPOSE = "suppose"  # `body` holds under `formulas`
    CASES = "cases"  # `body` holds the cases, and the verdict says whether they are exhaustive
    CASE = "case"  # `body` holds under `formulas`
    INDUCT = "induct"  # this and the next are only in scripts, and are reported as the lines that they stand for
    EXHIBIT = "exhibit"
    CLAIM = "claim"  # one of the theorem's claims follows from the lines above


@dataclass(frozen=True)
class Finding(Displayed):
    """The verdict on one claim or step, with its grounds."""

    verdict: Verdict
    message: str = ""  # what failed, or the counterexample in words
    counterexample: dict[str, object] | None = None  # in the form of a claim file's witness
    explanation: tuple[str, ...] = ()  # the automatic argument, a sentence each; formulas stand between backticks
    cites: dict[str, str] = field(default_factory=dict)  # for a lone claim, as in `Result`
    by: tuple[str | int, ...] | None = None  # for a line with reasons, those that stand: ids, and numbers of lines

    @property
    def outline(self) -> tuple[str, ...]:
        """The explanation as it stands under a step of a proof: all of it if that is short, or else what it cites."""
        if len(self.explanation) <= _BRIEF and all(len(sentence) <= _READABLE for sentence in self.explanation):
            return self.explanation
        return tuple(sentence for sentence in self.explanation if re.match(r"By (\w+|the line cited)[,.]", sentence))[
            :_BRIEF
        ]


@dataclass(frozen=True)
class Line:
    """A line of a checked proof."""

    move: Move
    place: Place
    formulas: tuple[str, ...] = ()
    relation: str = ""
    names: tuple[str, ...] = ()
    text: str = ""  # prose, or the author's wording of the reason
    by: tuple[str, ...] = ()  # the ids of the results and axioms that the author cited
    refers: tuple[int, ...] = ()  # the `number`s of the earlier lines that the author cited
    number: int = 0  # identifies the line within its proof
    computed: bool = False  # written by the checker, not by the author
    finding: Finding | None = None  # None where there is nothing to check
    body: tuple[Line, ...] = ()
    assumes: tuple[str, ...] = ()  # of a document's step: the unproved lines and results that it rests on
    arguments: tuple[tuple[str | int, str], ...] = ()  # what was cited with values, and those, as in `s = 2*u, t = 1`
    show: bool | None = None  # whether a handout prints it; by default, unless it only serves a side condition
    label: str = ""  # by which prose refers to its number

    def walk(self) -> Iterator[Line]:
        yield self
        for line in self.body:
            yield from line.walk()


@dataclass(frozen=True)
class Result(Displayed):
    """A checked derivation."""

    id: str
    role: Role
    title: str
    place: Place
    verdict: Verdict
    source: str = ""
    chapter: str = ""  # the name of the module that holds it
    prose: str = ""  # the docstring
    given: tuple[str, ...] = ()  # declarations and hypotheses
    definitions: tuple[str, ...] = ()  # those made before the claim
    claims: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    corrects: str = ""  # for an erratum, the id of the result that puts it right
    digest: str = ""  # the content hash of the statement
    cites: dict[str, str] = field(default_factory=dict)  # the id and digest of each result that the proof used
    assumes: tuple[str, ...] = ()  # the imports and unproved results that it rests on, transitively
    message: str = ""  # why the verdict is weaker than that of its lines
    notions: tuple[
        Notion, ...
    ] = ()  # the definitions and settings that it uses; `given` and `definitions` hold them too
    captions: tuple[Caption, ...] = ()
    printed: str = ""  # of an erratum: what its source has, and what that should be, in the author's words
    corrected: str = ""

    @property
    def steps(self) -> list[Line]:
        """The lines that carry a verdict, in order."""
        return [line for top in self.lines for line in top.walk() if line.finding]


class Failure(Exception):
    """Why a line is not proved. If it is `final`, evidence that the line is true would not mend it."""

    def __init__(self, message: str, final: bool = False) -> None:
        self.message = message
        self.final = final
