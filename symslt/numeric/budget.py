"""How long a search may go on. Work is counted, so that a verdict does not depend on the machine's load."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

_SECONDS_TO_FINISH = 0.5
_TICKS_BETWEEN_LOOKS = 100  # microseconds; a look at the clock takes half of one


class Exhausted(Exception):
    """The budget is spent."""


class Stalled(Exception):
    """A search has gone on too long without progress. Unlike `Exhausted`, this ends it whichever share it is in."""


@dataclass
class Budget:
    """A unit of `work` is about a millisecond of one core. The processor time used is only a backstop."""

    work: float
    deadline: float = math.inf  # on `time.process_time`
    parent: Budget | None = None
    patience: float = math.inf  # the most work between two calls of `note_progress`; past it, `Stalled` is raised
    _idle: float = field(default=0, init=False, repr=False, compare=False)
    _pause: tuple[float, Callable[[], None]] | None = field(default=None, init=False, repr=False, compare=False)
    _ticks: float = field(default=0, init=False, repr=False, compare=False)

    @staticmethod
    def of(seconds: float, work: float | None = None) -> Budget:
        """At most `seconds` from now, and `work`, which by default is what fits in that time."""
        return Budget(800 * seconds if work is None else work, time.process_time() + seconds)

    def pause_after(self, work: float, action: Callable[[], None]) -> None:
        """Call `action` once, when so much more work has been spent."""
        self._pause = self.work - work, action

    def note_progress(self) -> None:
        """Renew the patience of this budget, and of those that it is a share of."""
        self._idle = 0
        if self.parent:
            self.parent.note_progress()

    def spend(self, work: float = 1) -> None:
        if self._overdrawn(work) or self.spent:
            raise Exhausted

    def tick(self, microseconds: float) -> None:
        """Like `spend`, for the tiny steps of an inner loop. They are added up, and spent together."""
        self._ticks += microseconds
        if self._ticks > _TICKS_BETWEEN_LOOKS:
            self._flush()

    def _flush(self) -> None:
        work, self._ticks = self._ticks / 1000, 0
        self.spend(work)

    def _overdrawn(self, work: float) -> bool:
        self.work -= work
        self._idle += work
        if self._idle > self.patience:
            self._idle = 0
            raise Stalled
        if self._pause and self.work < self._pause[0]:
            (_, action), self._pause = self._pause, None
            action()
        return bool(self.parent and self.parent._overdrawn(work)) or self.work < 0

    def share(self, work: float) -> Budget:
        """A part of this budget, for one attempt."""
        return Budget(min(work, self.work), self.deadline, self)

    @contextmanager
    def attempt(self, work: float) -> Iterator[Budget]:
        """A share for a block. When the share is spent only the block ends, unless this budget is spent too."""
        share = self.share(work)
        with suppress(Exhausted):
            yield share
        self._ticks += share._ticks
        self._flush()

    def extra(self, work: float) -> Budget:
        """A separate allowance, for finishing off what has been found."""
        return Budget(work, max(self.deadline, time.process_time() + _SECONDS_TO_FINISH))

    @property
    def spent(self) -> bool:
        return self.work < 0 or time.process_time() > self.deadline
