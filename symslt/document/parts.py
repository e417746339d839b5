"""What the checker takes from a file: its headings, blocks, words, directives and formulas, in order."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path

from symslt.formula import InputError, Place
from symslt.formula.latex.macros import Macros
from symslt.formula.latex.tokens import Token
from symslt.proof.loading import read_bytes

MAX_BYTES = 4_000_000  # of a document with all that it includes
STATEMENTS = "theorem|thm|lemma|lem|proposition|prop|corollary|cor|claim|fact|example|exercise|problem|question"
MARK = re.compile("\x01([^\x02]*)\x02([^\x03]*)\x03")


class SourceFile:
    """The text of a file. Raises `InputError`."""

    def __init__(self, path: Path) -> None:
        self.path, self.is_latex = path, path.suffix.lower() == ".tex"
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise InputError(f"a document may have at most {MAX_BYTES:,} bytes", Place(str(path), 1))
        self.text = re.sub(r"\r\n?", "\n", read_bytes(path).decode("utf-8-sig", errors="replace"))
        if "\0" in self.text:
            raise InputError("the file is not UTF-8 text; save it in that encoding", Place(str(path), 1))

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.end() for match in re.finditer("\n", self.text)]

    def place(self, offset: int) -> Place:
        return Place(str(self.path), bisect_right(self._line_ends, offset) + 1)


@dataclass(frozen=True, eq=False)
class Heading:
    source: SourceFile
    start: int
    level: int  # larger for a smaller division


class BlockKind(Enum):
    STATEMENT = auto()  # a theorem, an example or the like
    PROOF = auto()
    ITEM = auto()  # of a list; it ends where the next one opens
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Edge:
    """Where a block opens or closes."""

    source: SourceFile
    start: int
    block: BlockKind
    opens: bool
    name: str = ""  # of its environment


@dataclass(frozen=True, eq=False)
class Prose:
    source: SourceFile
    start: int
    text: str  # without markup, but with the `mark` of each reference, label and unknown command


@dataclass(frozen=True, eq=False)
class Directive:
    source: SourceFile
    start: int
    text: str
    macros: Macros


@dataclass(frozen=True, eq=False)
class Math:
    source: SourceFile
    start: int
    tokens: tuple[Token, ...]  # with macros expanded
    displayed: bool


@dataclass(frozen=True, eq=False)
class Fault:
    """Something that could not be read, and costs only itself."""

    source: SourceFile
    start: int
    message: str


Part = Heading | Edge | Prose | Directive | Math | Fault


def mark(command: str, argument: str = "") -> str:
    """How a command stands in the prose. No text has these characters, and `MARK` finds it again."""
    return f"\x01{command}\x02{''.join(argument.split())}\x03"


def directive_in(comment: str) -> str | None:
    match = re.fullmatch(r"[%\s]*symslt\s*:(.*)", comment, re.DOTALL | re.IGNORECASE)
    return match and " ".join(match[1].split())
