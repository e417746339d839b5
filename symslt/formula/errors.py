"""Errors in what a user gave. Each says where, and none is a fault of the program."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from symslt.formula.tree import Node, Span


@dataclass(frozen=True)
class Place:
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class InputError(Exception):
    """Input that cannot be used; `place` is set when it came from a file."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@contextmanager
def placed(place: Place) -> Iterator[None]:
    """Gives this place to an `InputError` that has none."""
    try:
        yield
    except InputError as error:
        error.place = error.place or place
        raise


class FormulaError(InputError):
    """A formula that cannot be read, or that makes no sense. `span` is the offending part of `text`."""

    def __init__(self, message: str, span: Span | None = None, text: str | None = None) -> None:
        super().__init__(message)
        self.span = span
        self.text = text

    def __str__(self) -> str:
        if self.span is None or self.text is None:
            return super().__str__()
        start = max(0, self.span[0] - 60)
        excerpt = " ".join(self.text[start : start + 120].splitlines())
        marks = " " * (self.span[0] - start) + "^" * min(60, max(1, self.span[1] - self.span[0]))
        return f"{super().__str__()} (column {self.span[0] + 1})\n    {excerpt}\n    {marks}"


class AmbiguousFormula(FormulaError):
    """A formula with more than one reasonable reading. `readings` holds them where they are known."""

    def __init__(
        self, message: str, span: Span | None = None, text: str | None = None, readings: tuple[Node, ...] = ()
    ) -> None:
        super().__init__(message, span, text)
        self.readings = readings
        self.question = message  # the message may go on to list the readings
