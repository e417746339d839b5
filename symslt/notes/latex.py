"""Filling LaTeX templates. Whatever a template prints is escaped here, unless it is `Raw`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from functools import partial
from pathlib import Path

import jinja2

from symslt.formula.typeset_boxes import Box, Break, Size
from symslt.notes.characters import in_math, in_text, untranslated
from symslt.notes.model import Block, Display, Entry, Listing, Notes, Row
from symslt.notes.templates import environment, fill
from symslt.notes.text import Code, CrossReference, Emphasis, plain

_SPECIAL = {sign: f"\\{sign}" for sign in "%&_#${}"} | {"[": "{[}", "]": "{]}", "\N{NO-BREAK SPACE}": "~"}
_SPECIAL |= {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
}
_SPECIAL |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"}
_ARROW = re.compile(r"\\xrightarrow\[[^]]*\]\{\}(?= )")  # its limit stays on its line
_END_OF_CASES = r" \end{cases}"
_LONG = 40  # characters of a formula in a sentence, past which TeX is told where to break it
_MAY_OVERFLOW = 110  # characters of LaTeX without a break
_LINE = 90  # characters in a line of text
_LEAST_OF_AN_ERRATUM, _PAGE = 10, 40  # lines
_QUOTED = 20  # characters on each side of one that cannot be printed
_UNPRINTED = ("id", "place", "uses", "plot", "argument")  # fields of the notes


class Raw(str):
    """LaTeX already."""


def render(template: str, own_templates: Path | None, *, notes: Notes, linked: bool = True, **values: object) -> str:
    """Without `linked`, cross-references are plain numbers, for a document that has no counters."""
    latex = partial(to_latex, linked=linked)
    templates = environment(
        own_templates,
        block_start_string=r"\BLOCK{",
        block_end_string="}",
        variable_start_string=r"\VAR{",
        variable_end_string="}",
        comment_start_string=r"\COMMENT{",
        comment_end_string="}",
        finalize=latex,
    )
    templates.filters |= {"raw": Raw, "math": lambda box: Raw(breakable(box)), "height": _height, "room": _room}
    templates.filters["punctuated"] = _punctuated
    return fill(templates, template, notes=notes, demands=_demands(notes), linked=linked, **values)


def to_latex(value: object, linked: bool = True) -> str:
    match value:
        case Raw():
            return value
        case tuple():
            return "".join(to_latex(span, linked) for span in value)
        case Box():
            may_break = len(plain([value])) > _LONG or _ARROW.search(str(value))
            latex = breakable(value) if may_break else in_math(str(value))
            return "$" + _ARROW.sub(r"\g<0>\\nobreak", latex) + "$"
        case CrossReference("equation", anchor, shown):
            return rf"\eqref{{{anchor}}}" if linked else f"({shown})"
        case CrossReference("result", anchor, shown):
            return rf"\ref{{{anchor}}}" if linked else shown
        case CrossReference(_, anchor, shown):
            return rf"\symsltcite{{{anchor}}}{{{escape(shown)}}}" if linked else escape(shown)
        case Code(content):
            straight = r"\textquotesingle{}".join(map(escape, content.split("'")))
            return r"\texttt{" + re.sub(r"\\_|(?<!\\)[,(/]", r"\g<0>\\allowbreak{}", straight) + "}"
        case Emphasis(content):
            return rf"\emph{{{escape(content)}}}"
        case jinja2.Undefined():
            return str(value)  # raises
    return escape(str(value))


def escape(text: str) -> str:
    """Text that TeX prints as it is typed, without making dashes and quotation marks of `--` and `,,`."""
    printable = (" " if unicodedata.category(char) == "Cc" else char for char in text)
    return in_text(re.sub(r"([-,'])(?=\1)", r"\1{}", "".join(_SPECIAL.get(char, char) for char in printable)))


def breakable(box: Box) -> str:
    """Math with a penalty wherever a line may end. What has no such place is shrunk if need be."""
    pieces, piece = [], ""
    for part in (*box.parts, None):
        if isinstance(part, str):
            piece += part
            continue
        pieces.append(rf"\symsltfit{{{piece}}}" if len(piece) > _MAY_OVERFLOW else piece)
        if isinstance(part, Break):
            pieces.append(r"\symslttimes " if part.between_factors else rf"\symsltbreak{{{min(part.cost, 30)}}}")
        piece = ""
    return in_math("".join(pieces))


def _punctuated(row: Row) -> Raw:
    """A row with its comma or full stop, which after a list of cases belongs to the last of them."""
    latex = breakable(row.math)
    if latex.endswith(_END_OF_CASES):
        return Raw(latex.removesuffix(_END_OF_CASES) + row.end + _END_OF_CASES)
    return Raw(latex + row.end)


def _height(blocks: Sequence[Block]) -> int:
    """About how many lines they take."""
    return sum(len(one.rows) if isinstance(one, Display) else 1 + len(plain(one.text)) // _LINE for one in blocks)


def _room(entry: Entry) -> int:
    """About how many lines an entry's introduction and its box take, which belong on one page."""
    if entry.kind == "erratum":  # its box may be broken
        return _LEAST_OF_AN_ERRATUM
    lines = 4 + _height(entry.remarks) + _height(entry.statement)
    for block in entry.statement:
        if isinstance(block, Display):
            lines += 1 + sum(row.math.size >= Size.LIMITS for row in block.rows)
        elif isinstance(block, Listing):
            lines += len(block.entries)
    return min(lines, _PAGE)


def _demands(notes: Notes) -> dict[Raw, Raw]:
    """Each character that LaTeX itself must know, with the error for when it does not, which says where it stands."""
    places: list[tuple[str, object]] = [(f"the result {entry.id} ({entry.place})", entry) for entry in notes.entries]
    places += [(f"the docstring of chapter {one.number}", (one.title, one.introduction)) for one in notes.chapters]
    places.append(("the settings", (notes.title, notes.author, notes.date, notes.notation, notes.bibliography)))
    demands: dict[Raw, Raw] = {}
    for place, text in ((place, text) for place, part in places for text in _printed(part)):
        for character in untranslated(text):
            at = max(text.find(character), 0)
            words = "".join(x if x.isprintable() else " " for x in text[max(at - _QUOTED, 0) : at + _QUOTED])
            name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
            error = f"pdflatex cannot print {name}, in {place}, at '{words}'. Use LaTeX for it, or a preamble"
            demands.setdefault(Raw(character), Raw(re.sub(r"[\\{}%#^]", " ", error)))
    return demands


def _printed(value: object) -> Iterator[str]:
    """The pieces of text and of mathematics in a part of the notes that are not all ASCII."""
    if isinstance(value, str | Box):
        yield from [] if str(value).isascii() else [str(value)]
    elif isinstance(value, tuple):
        for part in value:
            yield from _printed(part)
    elif is_dataclass(value):
        yield from _printed(tuple(part for name, part in vars(value).items() if name not in _UNPRINTED))
