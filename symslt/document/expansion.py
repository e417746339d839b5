"""Expanding a file's macros so that one bad macro costs only its own use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from symslt.formula import FormulaError
from symslt.formula.latex.macros import Macros, RunawayMacro
from symslt.formula.latex.tokens import FROZEN, Token

MAX_RUNAWAYS = 5
RUNAWAY = " expands without end"  # ends the text of the token that stands for such a macro


def expanded(macros: Macros, written: Iterable[Token]) -> Iterator[Token]:
    """The tokens with macros replaced. Raises `FormulaError` at the place where it gives up."""
    rest = list(written)
    for count in range(1, MAX_RUNAWAYS + 1):
        try:
            yield from macros.expand(rest)
            return
        except RunawayMacro as error:
            if count == MAX_RUNAWAYS or not (error.span and error.message.endswith(RUNAWAY)):
                raise FormulaError(f"{error.message}; the rest of the file is not read", error.span) from None
            start, end = error.span
            yield Token(next((token.text for token in rest if token.start == start), "") + RUNAWAY, start, end, FROZEN)
            rest = [token for token in rest if token.start >= end]
