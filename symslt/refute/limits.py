"""The ways in which an evaluation or a search ends without a value."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from symslt.formula import Node

_SECONDS_TO_FINISH = 0.5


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


class Spent(Exception):
    """A search has used its budget."""


class Budget:
    """Work, so that results do not depend on the load: a unit takes roughly a microsecond. The clock is a backstop."""

    def __init__(self, work: float, seconds: float) -> None:
        self.work = work
        self.deadline = time.monotonic() + seconds

    def spend(self, work: float) -> None:
        self.work -= work
        if self.work < 0 or time.monotonic() > self.deadline:
            raise Spent

    def extra(self, work: float) -> Budget:
        """A separate allowance, for finishing off what has been found."""
        return Budget(work, max(self.deadline - time.monotonic(), _SECONDS_TO_FINISH))

    @contextmanager
    def share(self, work: float) -> Iterator[Budget]:
        """Part of this budget. When the part is spent, only the block ends."""
        part = Budget(allowed := min(work, self.work), self.deadline - time.monotonic())
        with suppress(Spent):
            yield part
        self.spend(allowed - part.work)
