"""The ways in which an evaluation ends without a value."""

from __future__ import annotations

from typing import Any

from symslt.formula import Node


class NoAnswer(Exception):
    """This evaluator cannot say. It is never evidence for or against a claim."""


class Imprecise(NoAnswer):
    """More digits might give an answer."""


class Undefined(Exception):
    """A term is certainly not a real number. The evaluator fills in `node`, the innermost such term."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.node: Node | None = None
        self.scope: Any = None  # the bindings at that term


class Divergent(Undefined):
    """An integral or a mean is certainly infinite, or has an infinite part."""

    def __init__(self) -> None:
        super().__init__("the integral diverges")
