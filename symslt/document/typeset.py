"""A step or a display as LaTeX again, with the author's macros expanded, for the report."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from symslt.document.declarations import OWN
from symslt.formula.latex import spelling
from symslt.formula.latex.items import BRACE, LETTER, ROW, TEXT, UNKNOWN, WORD, Items, LatexItem
from symslt.formula.latex.tokens import Token, is_blank

_SIGNS = {"==": "=", "<=": r"\le", ">=": r"\ge", "!=": r"\ne", "in": r"\in", "not in": r"\notin", "*": r"\cdot"}
_SIGNS |= {"=>": r"\implies", "<=>": r"\iff", "and": r"\land", "or": r"\lor", "not": r"\neg", "if": r"\Leftarrow"}
_MARKS = {suffix: command for command, suffix in reversed((spelling.FONTS | spelling.ACCENTS).items())}
_LAYOUT = re.compile(
    r"\\(begin|end)\{(equation|align|gather|multline|eqnarray|split|flalign|displaymath|math)(ed)?\*?\}"
)
_UNSEEN = re.compile(
    r"^\[-?[\d.]+ ?[a-z]{2}\]|\\label *\{[^{}]*\}|\\(nonumber|notag|qedhere|displaystyle|ensuremath)\b"
)
_BARS = {r"\lvert": "|", r"\rvert": "|", r"\lVert": r"\|", r"\rVert": r"\|"}


def rows_of(tokens: Sequence[Token]) -> Iterator[tuple[int, str]]:
    """Each row of a formula as its author set it, without alignment and labels, after the offset at which it starts."""
    rows: list[list[Token]] = [[]]
    depth = 0  # of braces, and of environments such as `cases` whose rows are their own
    for token in tokens:
        if _LAYOUT.fullmatch(token.text) or (token.text == "&" and not depth):
            continue
        depth += token.text == "{" or token.text.startswith(r"\begin{")
        depth -= token.text == "}" or token.text.startswith(r"\end{")
        if token.text == ROW and not depth:
            rows.append([])
        elif rows[-1] or not is_blank(token):
            rows[-1].append(token)
    for row in filter(None, rows):
        if latex := _UNSEEN.sub("", "".join(map(_spelt, row, [*row[1:], None]))).replace(":=", "≔").strip():
            yield row[0].start, _balanced(latex)


def _spelt(token: Token, following: Token | None) -> str:
    if is_blank(token):
        return " "
    would_run_on = token.text[0] == "\\" and following and following.text[0].isalpha()
    return f"{token.text} " if would_run_on else token.text


def _balanced(latex: str) -> str:
    """A bracket that opens in one row may close in another."""
    if len(re.findall(r"\\left\b", latex)) == len(re.findall(r"\\right\b", latex)):
        return latex
    return re.sub(r"\\(left|right)\b *\.?", "", latex)


def to_latex(items: Items) -> str:
    return " ".join(map(_item, items))


def _item(item: LatexItem) -> str:
    inside = to_latex(item.parts)
    if item.head in (LETTER, WORD):
        return _name(item)
    if item.head in (TEXT, UNKNOWN):
        return r"\text{ " + re.sub(r"[\\{}$%&#_^]", "", item.text) + " }"
    if item.head in spelling.CLOSERS:
        opening, closing = (_BARS.get(bracket, bracket) for bracket in (item.head, item.text))
        is_tall = any(
            part.head in (r"\frac", r"\binom", r"\sqrt") or part.text in ("sum", "prod") for part in item.parts
        )
        return rf"\left{opening} {inside} \right{closing}" if is_tall else f"{opening} {inside} {closing}"
    if item.head in ("cases", "matrix"):
        return rf"\begin{{{item.head}}} {inside} \end{{{item.head}}}"
    if item.head == r"\sqrt" and item.parts[1:]:
        return rf"\sqrt[{to_latex(item.parts[1].parts)}]{_item(item.parts[0])}"
    if item.head in ("^", "_") and inside == r"\cdot":
        return item.head + "{*}"
    if item.head in ("^", "_", BRACE, "accent"):
        return f"{_MARKS.get(item.text) or item.head.strip(BRACE)}{{{inside}}}"
    return item.text or _SIGNS.get(item.head, item.head) + inside if item.head != ROW else ROW


def _name(item: LatexItem) -> str:
    name, *marks = item.text.removesuffix(OWN).split("_")
    if item.head == WORD:
        is_command = name in (
            "sum",
            "prod",
            "int",
            "nabla",
            "partial",
            "max",
            "min",
            "sup",
            "inf",
            "lim",
            "log",
            "ln",
            "exp",
        )
        latex = f"\\{name}" if is_command else rf"\operatorname{{{name}}}"
    else:
        latex = item.parts[0].head if item.parts else "1" if name == "one" else name if len(name) == 1 else f"\\{name}"
    for mark in marks:
        latex = f"{_MARKS[mark]}{{{latex}}}"
    return latex
