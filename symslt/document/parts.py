"""What the checker takes from a file: its headings, its directives and its formulas, in order."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from symslt.formula import InputError, Place
from symslt.formula.latex.macros import Macros
from symslt.formula.latex.tokens import Token
from symslt.proof.loading import read_bytes

MAX_BYTES = 4_000_000  # of a document with all that it includes
STATEMENT = 99  # the level of a theorem or the like, which starts afresh but ends no directive


class Source:
    def __init__(self, path: Path) -> None:
        self.path, self.is_latex = path, path.suffix.lower() == ".tex"
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise InputError(f"a document may have at most {MAX_BYTES:,} bytes", Place(str(path), 1))
        content = read_bytes(path)
        try:
            self.text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            place = Place(str(path), content.count(b"\n", 0, error.start) + 1)
            raise InputError("the file is not UTF-8; save it in that encoding", place) from None
        if "\0" in self.text:
            raise InputError("the file is not UTF-8 text; save it in that encoding", Place(str(path), 1))

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.end() for match in re.finditer("\n", self.text)]

    def place(self, offset: int) -> Place:
        return Place(str(self.path), bisect_right(self._line_ends, offset) + 1)


@dataclass(frozen=True, eq=False)
class Heading:
    source: Source
    start: int
    level: int  # larger for a smaller division


@dataclass(frozen=True, eq=False)
class Directive:
    source: Source
    start: int
    text: str
    macros: Macros


@dataclass(frozen=True, eq=False)
class Math:
    source: Source
    start: int
    tokens: tuple[Token, ...]  # with macros expanded
    displayed: bool
    lead_in: str  # the words of the sentence so far


@dataclass(frozen=True, eq=False)
class Fault:
    """Something that could not be read, and costs only itself."""

    source: Source
    start: int
    message: str


Part = Heading | Directive | Math | Fault


def directive_in(comment: str) -> str | None:
    match = re.fullmatch(r"[%\s]*symslt\s*:(.*)", comment, re.DOTALL | re.IGNORECASE)
    return match and " ".join(match[1].split())


def sentence(prose: str) -> str:
    """The last sentence, which may be unfinished. A formula within it is a `$`; a blank line does not end it."""
    prose = re.sub(r"\b(i\.e|e\.g|s\.t|i\.i\.d|a\.s|w\.p|cf|eq)\.", r"\1", prose[-600:].rstrip(), flags=re.IGNORECASE)
    return " ".join(re.split(r"[.?!]\s|[。？！]|\\item|\n\s*(?:[-*+]|\d+\.)\s", prose + " ")[-1].split())
