"""The parts of a Markdown file. What is blanked out is replaced by spaces, so that every place stays where it was."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symslt.document.expansion import expanded
from symslt.document.parts import (
    STATEMENTS,
    BlockKind,
    Directive,
    Edge,
    Fault,
    Heading,
    Math,
    Part,
    Prose,
    SourceFile,
    directive_in,
    mark,
)
from symslt.formula import FormulaError
from symslt.formula.latex.macros import Macros
from symslt.formula.latex.spelling import DISPLAYS
from symslt.formula.latex.tokens import tokenise

MAX_INLINE = 2_000  # characters between the marks of an inline formula or of code
MAX_DISPLAYED = 20_000

_OPENING = re.compile(
    rf"""
      <!-- | <(?P<tag>pre|code|script|style)\b | \$`(?=[^`\n]{{1,{MAX_INLINE}}}`\$) | `+ | \\\$ | \$\$? | \\\\?[\[(]
    | \\begin\{{(?P<name>{DISPLAYS.pattern})\}}
    """,
    re.VERBOSE,
)
_CLOSINGS = {"<!--": "-->", "$`": "`$", "$$": "$$", "$": "$", r"\[": r"\]", r"\(": r"\)"}
_CLOSINGS |= {r"\\[": r"\\]", r"\\(": r"\\)"}
_ESCAPES = {r"\_": "_", r"\*": "*", "&lt;": "<", "&gt;": ">", "&amp;": "&", "<br>": " "}
_DIVISION = re.compile(r"[ \t]*:{3,}[ \t]*(\S?.*)")  # of Quarto and Pandoc
_STATEMENT = re.compile(r"[#.](thm|lem|cor|prp|cnj|exm|exr|theorem|lemma|corollary|proposition|example|exercise)\b")
_MARKUP = re.compile(r"\{#[\w:-]+\}|</?\w+>|[*_>#$]")
_LABEL = re.compile(r"#([\w:-]+)")  # in the opening of a division
_REFERENCE = re.compile(r"(?<!\w)@((?:thm|lem|cor|prp)-[\w-]*\w)")  # Quarto's
_WORD = re.compile(r"[^\W\d_]")
_OWN_LINES = re.compile(r"[ \t]*\n")  # after the opening of a formula


class _Piece(NamedTuple):
    """A formula, a comment or some code, with its marks."""

    opening: str
    start: int
    end: int
    inside: tuple[int, int] | None  # None if it is never closed


def markdown_parts(source: SourceFile) -> list[Part]:
    text, divisions = _without_code(source)
    divisions.reverse()
    macros, line_starts = Macros(), [0, *(match.end() for match in re.finditer("\n", text))]
    parts: list[Part] = []
    end = 0
    pieces = list(_pieces(text))
    in_the_text = _inline_double_dollars(text, pieces)
    for piece in [*pieces, _Piece("", len(text), len(text), None)]:
        while divisions and divisions[-1].start < piece.start:
            if (division := divisions.pop()).start >= end:  # and so not inside a formula
                parts += [Prose(source, end, _words(text[end : division.start])), division]
                end = division.start
        parts.append(Prose(source, end, _words(text[end : piece.start])))
        end = piece.end
        if not piece.inside:
            parts += [Fault(source, piece.start, "this $$ is never closed")] if piece.opening else []
        elif piece.opening == "<!--":
            if (directive := directive_in(text[slice(*piece.inside)])) is not None:
                parts.append(Directive(source, piece.start, directive, macros))
        elif piece.opening[0] not in "<`":
            line_start = line_starts[bisect_left(line_starts, piece.start + 1) - 1]
            margin = text[line_start : min(piece.start, line_start + 80)]
            written = _unescaped(text[slice(*piece.inside)], margin)
            parts.append(_math(source, piece, written, macros, piece in in_the_text))
    return parts


def _words(text: str) -> str:
    """Without markup, and with a mark for each reference to a theorem."""
    pieces = _REFERENCE.split(text)
    return "".join(mark(r"\ref", piece) if k % 2 else _MARKUP.sub("", piece) for k, piece in enumerate(pieces))


def _inline_double_dollars(text: str, pieces: Sequence[_Piece]) -> set[_Piece]:
    """Kramdown has no `$`, and its `$$` is inline within a line of text. Other dialects display that too.

    A file is taken for Kramdown if the line goes on after such a formula more often than the file has an inline `$`.
    """
    found, going_on = set(), 0
    for piece in pieces:
        if piece.opening != "$$" or not piece.inside or "\\\\" in text[slice(*piece.inside)]:
            continue
        before = text[max(0, piece.start - MAX_INLINE) : piece.start].rpartition("\n")[2]
        after = _MARKUP.sub("", text[piece.end : piece.end + MAX_INLINE].partition("\n")[0])
        if _WORD.search(_MARKUP.sub("", before) + after) and not _OWN_LINES.match(text, piece.inside[0]):
            found.add(piece)
            going_on += bool(after.strip())
    return found if going_on > sum(piece.opening in ("$", "$`") for piece in pieces) else set()


def _math(source: SourceFile, piece: _Piece, written: str, macros: Macros, is_inline: bool) -> Math | Fault:
    assert piece.inside
    shift = piece.inside[0]
    tokens = (token._replace(start=token.start + shift, end=token.end + shift) for token in tokenise(written))
    displayed = piece.opening in ("$$", r"\[", r"\\[") or piece.opening.startswith(r"\begin")
    try:
        return Math(source, piece.start, tuple(expanded(macros, tokens)), displayed and not is_inline)
    except FormulaError as error:
        return Fault(source, piece.start, error.message.partition(";")[0])


def _pieces(text: str) -> Iterator[_Piece]:
    """Each closing mark is searched for once, so that openings without one do not each read on to the end."""
    places: dict[str, list[int]] = {}

    def following(pattern: str, start: int) -> int:
        if pattern not in places:
            places[pattern] = [match.start() for match in re.finditer(f"(?={pattern})", text)] + [len(text)]
        return places[pattern][bisect_left(places[pattern], start)]

    at = 0
    while match := _OPENING.search(text, at):
        opening, at = match[0], match.end()
        if opening == r"\$" or (opening[0] == "`" and len(opening) > 9):
            continue
        if opening[0] == "`":
            closing, pattern = opening, f"(?<!`){opening}(?!`)"
        else:
            closing = _CLOSINGS.get(opening) or (f"</{match['tag']}>" if match["tag"] else rf"\end{{{match['name']}}}")
            pattern = re.escape(closing) + (r"(?!\$)" if opening == "$$" else "")
        close = following(pattern, at)
        limit = len(text) + (opening[0] == "<")  # HTML runs on to the end
        if opening[0] == "`" or opening in ("$", r"\(", r"\\("):
            limit = min(at + MAX_INLINE, following(r"\n[ \t>]*\n", at))
        elif opening[0] == "\\":
            limit = min(at + MAX_DISPLAYED, limit)
        is_price = opening == "$" and (text[close + 1 : close + 2].isdigit() or following("`", at) < close)
        if close < limit and not is_price:
            end = min(close + len(closing), len(text))
            yield _Piece(opening, match.start(), end, (match.start(), end) if match["name"] else (at, close))
            at = end
        elif opening == "$$":
            yield _Piece(opening, match.start(), at, None)


def _without_code(source: SourceFile) -> tuple[str, list[Heading | Edge | Prose]]:
    """The text in which a `math` fence is a display, and its headings, lists and divisions, in order.

    The opening of a theorem is followed by its title and its label, as they would stand in LaTeX.
    """
    from markdown_it import MarkdownIt

    lines = source.text.split("\n")
    starts = [0, *(match.end() for match in re.finditer("\n", source.text)), len(source.text)]
    dollars = [match.start() for match in re.finditer(r"\$\$", source.text)]
    divisions: list[Heading | Edge | Prose] = []
    titles: dict[int, str] = {}  # by the line that opens their theorems
    for block in MarkdownIt("commonmark").disable("inline").parse(source.text):
        first, end = block.map or (0, 0)
        in_display = bisect_left(dollars, starts[first]) % 2 == 1
        if block.type == "heading_open" and first and _STATEMENT.search(lines[first - 1]) and ":::" in lines[first - 1]:
            titles[first - 1] = "[" + re.sub(r"[\[\]]", "", _MARKUP.sub("", lines[first])).strip() + "]"
            lines[first] = " " * len(lines[first])
        elif block.type == "heading_open" and (
            block.markup[0] == "#" or re.fullmatch(r"\s*([=-])\1{2,}\s*", lines[end - 1])
        ):
            divisions.append(Heading(source, starts[first], int(block.tag[1:])))
            divisions.append(
                Edge(source, starts[end] - 1, BlockKind.ITEM, opens=True)
            )  # the title is no part of a sentence
        elif block.type == "list_item_open" and not in_display:
            divisions.append(Edge(source, starts[first], BlockKind.OTHER, opens=True))
            divisions.append(Edge(source, starts[end] - 1, BlockKind.OTHER, opens=False))
        elif block.type == "blockquote_open" and not in_display:
            if re.match(rf"\W*({STATEMENTS})\b", lines[first], re.I):  # its title opens it
                divisions.append(Edge(source, starts[end] - 1, BlockKind.STATEMENT, opens=False))
        elif block.type == "fence" and block.info.strip() in ("math", "{math}"):
            for k in {first, end - 1}:
                lines[k] = re.sub(r"(```|~~~).*", lambda fence: "$$".ljust(len(fence[0])), lines[k])
        elif block.type == "fence" or (block.type == "code_block" and not in_display):
            lines[first:end] = [" " * len(line) for line in lines[first:end]]
    blocks: list[BlockKind] = []
    for k, line in enumerate(lines):
        if fence := _DIVISION.fullmatch(line):
            if label := fence[1]:
                blocks.append(
                    BlockKind.STATEMENT
                    if _STATEMENT.search(label)
                    else BlockKind.PROOF
                    if "proof" in label
                    else BlockKind.OTHER
                )
            if blocks:
                divisions.append(Edge(source, starts[k], blocks[-1] if label else blocks.pop(), opens=bool(label)))
            if _STATEMENT.search(label) and (own := _LABEL.search(label)):
                divisions.append(Prose(source, starts[k], titles.get(k, "") + mark(r"\label", own[1])))
            lines[k] = " " * len(line)
    return "\n".join(lines), sorted(divisions, key=lambda division: division.start)


def _unescaped(math: str, margin: str) -> str:
    """Without the quote marks and the escapes that are meant for Markdown. `margin` is how its first line starts."""
    escapes = dict(_ESCAPES)
    if r"\\}" in math:
        escapes |= {r"\\{": r"\{", r"\\}": r"\}"}
    if math.count(r"\\|") > 1:
        escapes[r"\\|"] = r"\|"
    math = re.sub(
        r"\\(begin|end)\\\{([A-Za-z]+)(?:\\?(\*))?\\\}",
        lambda name: rf"\{name[1]}{{{name[2]}{name[3] or ''}}}".ljust(len(name[0])),
        math,
    )
    for escape, meant in escapes.items():
        math = math.replace(escape, meant.ljust(len(escape)))
    if quotes := margin[: len(margin) - len(margin.lstrip(" \t>"))].count(">"):
        math = re.sub(rf"(?<=\n)([ \t]*>){{1,{quotes}}}", lambda marks: " " * len(marks[0]), math)
    return math
