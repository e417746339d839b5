"""LaTeX formulas to written trees."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex.display import DisplayedFormula
from symslt.formula.latex.ellipsis import DOTS
from symslt.formula.latex.items import LatexItem
from symslt.formula.latex.layout import lay_out
from symslt.formula.latex.macros import Macros
from symslt.formula.latex.readings import Doubt, Reading, Usage, every_reading
from symslt.formula.latex.tokens import tokenise
from symslt.formula.size import MAX_LENGTH, TOO_LONG, checked_size
from symslt.formula.tree import Node

_DELIMITED = re.compile(r"\s*(?:\$\$(.*)\$\$|\$([^$]*)\$|\\\[(.*)\\\]|\\\((.*)\\\))\s*", re.DOTALL)


def is_latex(text: str) -> bool:
    """Whether it holds something that plain text never does."""
    return re.search(r"[\\$&]|[_^]\{", text) is not None


def read_latex(
    text: str, usage: Usage, plain: Sequence[Node], is_hypothesis: bool, fixed: frozenset[str]
) -> tuple[list[Node], Doubt | None]:
    """Each reading of a formula, with its scripted symbols still to be `named`. See `DisplayedFormula` for `fixed`."""
    try:
        items = items_of(text)
        usage = replace(usage, functions=usage.functions - usage.multipliers)
        readings, doubt = every_reading(
            lambda reading: checked_size(DisplayedFormula(reading, is_hypothesis, fixed).whole(items)),
            Usage.union([usage, _as_written(plain)]),
        )
        for node in readings:
            if dots := next((part for part in tree.walk(node) if part == DOTS), None):
                raise FormulaError("the formula language cannot express these dots", dots.span)
        return readings, doubt
    except FormulaError as error:
        error.text = text
        raise


def _as_written(plain: Sequence[Node]) -> Usage:
    """Plain text leaves no doubt that a call is one."""
    usage = Usage.of(plain)
    return replace(usage, functions=usage.functions | usage.multipliers)


def survey(text: str, is_hypothesis: bool) -> tuple[Usage, list[str]]:
    """How a formula uses its symbols, judging by the places that leave no doubt; and its free names."""
    shapes = Usage()
    try:
        items = items_of(text)
        shapes = Usage.of_shapes(items)
        node = checked_size(DisplayedFormula(Reading(), is_hypothesis).whole(items))
        return Usage.union([shapes, Usage.of([node])]), tree.free_names(node)
    except (FormulaError, RecursionError):
        return shapes, []


def items_of(text: str) -> list[LatexItem]:
    if len(text) > MAX_LENGTH:
        raise FormulaError(TOO_LONG)
    if percent := re.search(r"(?<=[0-9])%", text):
        raise FormulaError(r"% starts a comment; write \% for per cent, or put a space before it", percent.span())
    match = _DELIMITED.fullmatch(text)
    written = Macros().expand(tokenise(text, *(match.span(match.lastindex or 0) if match else ())))
    tokens = list(islice(written, MAX_LENGTH + 1))
    if len(tokens) > MAX_LENGTH:
        raise FormulaError(f"{TOO_LONG}, with its macros expanded")
    return lay_out(tokens)
