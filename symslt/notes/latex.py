"""Filling LaTeX templates. Whatever a template prints is escaped here, unless it is `Raw`."""

from __future__ import annotations

import re
import unicodedata
from functools import partial
from pathlib import Path

import jinja2
from pylatexenc.latexencode import unicode_to_latex

from symslt.formula.typeset_boxes import Box, Break
from symslt.notes.templates import environment, fill
from symslt.notes.text import Code, Emphasis, Link, plain

_SPECIAL = {sign: f"\\{sign}" for sign in "%&_#${}"} | {"[": "{[}", "]": "{]}", "\N{NO-BREAK SPACE}": "~"}
_SPECIAL |= {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
}
_SPECIAL |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"}
_LONG = 40  # characters of a formula in a sentence, past which TeX is told where to break it
_MAY_OVERFLOW = 110  # characters of LaTeX without a break


class Raw(str):
    """LaTeX already."""


def render(template: str, own_templates: Path | None, *, linked: bool = True, **values: object) -> str:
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
    templates.filters |= {"raw": Raw, "math": lambda box: Raw(breakable(box))}
    return fill(templates, template, linked=linked, **values)


def to_latex(value: object, linked: bool = True) -> str:
    match value:
        case Raw():
            return value
        case tuple():
            return "".join(to_latex(span, linked) for span in value)
        case Box():
            return f"${breakable(value) if len(plain([value])) > _LONG else _encoded(str(value))}$"
        case Link("equation", anchor, shown):
            return rf"\eqref{{{anchor}}}" if linked else f"({shown})"
        case Link("result", anchor, shown):
            return rf"\ref{{{anchor}}}" if linked else shown
        case Link(_, anchor, shown):
            return rf"\symsltcite{{{anchor}}}{{{escape(shown)}}}" if linked else escape(shown)
        case Code(content):
            return r"\texttt{" + re.sub(r"\\_|[,(/]", r"\g<0>\\allowbreak{}", escape(content)) + "}"
        case Emphasis(content):
            return rf"\emph{{{escape(content)}}}"
        case jinja2.Undefined():
            return str(value)  # raises
    return escape(str(value))


def escape(text: str) -> str:
    """Text that TeX prints as it is typed, without making dashes and quotation marks of `--` and `,,`."""
    printable = (" " if unicodedata.category(char) == "Cc" else char for char in text)
    return _encoded(re.sub(r"([-,'])(?=\1)", r"\1{}", "".join(_SPECIAL.get(char, char) for char in printable)))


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
    return _encoded("".join(pieces))


def _encoded(text: str) -> str:
    if text.isascii():
        return text
    composed = unicodedata.normalize("NFC", text)
    return str(unicode_to_latex(composed, non_ascii_only=True, unknown_char_warning=False))
