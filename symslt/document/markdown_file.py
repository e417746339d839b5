"""The parts of a Markdown file. What is blanked out is replaced by spaces, so that every place stays where it was."""

from __future__ import annotations

import re

from symslt.document.parts import Directive, Fault, Heading, Math, Part, Source, directive_in, sentence
from symslt.formula import InputError
from symslt.formula.latex.macros import Macros, RunawayMacro
from symslt.formula.latex.spelling import DISPLAYS
from symslt.formula.latex.tokens import tokenise

_WITHIN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"
_PIECE = re.compile(
    rf"""
      <!--(?P<comment>.*?)(?:-->|\Z)
    | <(?P<tag>pre|code|script|style)\b.*?(?:</(?P=tag)>|\Z)
    | \$`(?P<ticked>[^`\n]+)`\$
    | (?P<ticks>`+)(?!`){_WITHIN_PARAGRAPH}{{1,2000}}?(?<!`)(?P=ticks)(?!`)
    | \\\$
    | \$\$(?P<dollars>(?:[^$]|\$(?!\$))*?\$?)\$\$(?!\$)
    | (?P<square>\\\\?)\[(?P<brackets>.{{1,20000}}?)(?P=square)\]
    | (?P<environment>\\begin\{{(?P<name>{DISPLAYS.pattern})\}}.{{1,20000}}?\\end\{{(?P=name)\}})
    | (?P<round>\\\\?)\((?P<parentheses>{_WITHIN_PARAGRAPH}{{1,2000}}?)(?P=round)\)
    | (?P<unclosed>\$\$)
    | \$(?P<dollar>(?:(?![$`]){_WITHIN_PARAGRAPH}){{1,2000}})\$(?![0-9])
    """,
    re.VERBOSE | re.DOTALL,
)
_DISPLAYED = ("dollars", "brackets", "environment")
_ESCAPES = {r"\_": "_", r"\*": "*", "&lt;": "<", "&gt;": ">", "&amp;": "&", "<br>": " "}


def markdown_parts(source: Source) -> list[Part]:
    text, headings = _without_code(source)
    macros = Macros()
    parts: list[Part] = []
    prose, end = "", 0
    for match in _PIECE.finditer(text):
        prose, end = (prose + text[end : match.start()])[-600:], match.end()
        while headings and headings[0].start < match.start():
            parts.append(headings.pop(0))
            prose = text[parts[-1].start : match.start()].partition("\n")[2]
        headings = [heading for heading in headings if heading.start >= end] if "\n#" in match[0] else headings
        kind = next((kind for kind in (*_DISPLAYED, "ticked", "parentheses", "dollar") if match[kind]), None)
        if match["comment"] and (directive := directive_in(match["comment"])) is not None:
            parts.append(Directive(source, match.start(), directive, macros))
        elif match["unclosed"]:
            parts.append(Fault(source, match.start(), "this $$ is never closed"))
        elif kind:
            start = match.start(kind)
            written = tokenise(_unescaped(match[kind], text[text.rfind("\n", 0, start) + 1 : start]))
            try:
                tokens = tuple(macros.expand(t._replace(start=t.start + start, end=t.end + start) for t in written))
            except RunawayMacro as error:
                raise InputError(error.message, source.place(start)) from None
            parts.append(Math(source, match.start(), tokens, kind in _DISPLAYED, sentence(prose)))
            prose = "" if kind in _DISPLAYED else prose + "$"
    return parts


def _without_code(source: Source) -> tuple[str, list[Heading]]:
    """A `math` fence becomes a display."""
    from markdown_it import MarkdownIt

    lines = source.text.split("\n")
    starts = [0, *(match.end() for match in re.finditer("\n", source.text))]
    headings = []
    for block in MarkdownIt("commonmark").disable("inline").parse(source.text):
        first, end = block.map or (0, 0)
        if block.type == "heading_open" and (
            block.markup[0] == "#" or re.fullmatch(r"\s*([=-])\1{2,}\s*", lines[end - 1])
        ):
            headings.append(Heading(source, starts[first], int(block.tag[1:])))
        elif block.type == "fence" and block.info.strip() == "math":
            for k in {first, end - 1}:
                lines[k] = re.sub(r"(```|~~~).*", lambda fence: "$$".ljust(len(fence[0])), lines[k])
        elif block.type == "fence" or (
            block.type == "code_block" and source.text.count("$$", 0, starts[first]) % 2 == 0
        ):
            lines[first:end] = [" " * len(line) for line in lines[first:end]]
    return "\n".join(lines), headings


def _unescaped(math: str, line_so_far: str) -> str:
    """Without the quote marks and the escapes that are meant for Markdown."""
    escapes = dict(_ESCAPES)
    if r"\\}" in math:
        escapes |= {r"\\{": r"\{", r"\\}": r"\}"}
    if math.count(r"\\|") > 1:
        escapes[r"\\|"] = r"\|"
    for escape, meant in escapes.items():
        math = math.replace(escape, meant.ljust(len(escape)))
    if quotes := re.match(r"[ \t>]*", line_so_far)[0].count(">"):  # type: ignore[index]
        math = re.sub(rf"(?<=\n)([ \t]*>){{1,{quotes}}}", lambda marks: " " * len(marks[0]), math)
    return math
