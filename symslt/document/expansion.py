"""Expanding a file's macros in linear time, and so that one bad macro costs only its own use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from symslt.formula import FormulaError
from symslt.formula.latex import spelling
from symslt.formula.latex.macros import Macros, RunawayMacro
from symslt.formula.latex.tokens import FROZEN, Token, is_blank

MAX_RUNAWAYS = 5
MAX_UNCLOSED = 10  # the end of each is looked for as far as the end of the file
RUNAWAY = " expands without end"  # ends the text of the token that stands for such a macro


def expanded(macros: Macros, written: Iterable[Token]) -> Iterator[Token]:
    """The tokens with macros replaced. Raises `FormulaError` at the place where it gives up."""
    tokens = list(written)
    unclosed = _unclosed(tokens)
    is_hopeless = len(unclosed) > MAX_UNCLOSED
    rest = tokens[: unclosed[0]] if is_hopeless else tokens
    for count in range(1, MAX_RUNAWAYS + 1):
        try:
            yield from macros.expand(rest)
            break
        except RunawayMacro as error:
            if count == MAX_RUNAWAYS or not error.span:
                raise FormulaError(f"{error.message}; the rest of the file is not read", error.span) from None
            start, end = error.span
            yield Token(next((token.text for token in rest if token.start == start), "") + RUNAWAY, start, end, FROZEN)
            rest = [token for token in rest if token.start >= end]
    if is_hopeless:
        first = tokens[unclosed[0]]
        message = f"this {first.text} and {len(unclosed) - 1:,} more are never closed; the rest of the file is not read"
        raise FormulaError(message, (first.start, first.end))


def _unclosed(tokens: Sequence[Token]) -> list[int]:
    """The places of the braces, optional arguments and definitions that have no end, in order."""
    braces: list[int] = []
    options: list[list[int]] = [[]]  # the open ones, within each open brace
    definitions: list[int] = []
    before = " "
    for k, token in enumerate(tokens):
        text = token.text
        if text == "{":
            braces.append(k)
            options.append([])
            definitions.clear()
        elif text == "}" and braces:
            braces.pop()
            options.pop()
        elif text == "[" and _may_take_option(before):
            options[-1].append(k)
        elif text == "]":
            options[-1].clear()
        elif text in (r"\def", r"\gdef", r"\edef", r"\xdef"):
            definitions.append(k)
        before = before if is_blank(token) else text
    return sorted([*braces, *definitions, *(k for level in options for k in level)])


def _may_take_option(text: str) -> bool:
    """After a sign such as `\\in`, a bracket opens an interval."""
    is_sign = text in spelling.SIGNS or text in spelling.KNOWN or text in spelling.SIZES
    return text in ("}", "]") or (text[0] == "\\" and not is_sign)
