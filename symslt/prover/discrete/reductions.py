"""What a move offers, and what the sample points say of it before any work is done."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from symslt.kernel.build import conjunction, le
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, num
from symslt.prover.discrete.context import DiscreteContext

MAX_CASES = 32  # values of an integer that are checked one by one


class Reduction(NamedTuple):
    """Under `conditions`, `run` reduces the goal to `remainder`, which is to hold in `context`."""

    context: DiscreteContext
    remainder: Term
    run: Callable[[], Fact]
    conditions: tuple[Term, ...] = ()

    def obstacles(self) -> list[Term] | None:
        """What has to be assumed for the plan to work; None if nothing helps."""
        points = self.context.points
        self.context.budget.spend(0.5)
        applies = ~points.truth(conjunction(*self.conditions)).false
        fails = applies & points.truth(self.remainder).false
        if points.count and not (applies & ~fails).any():
            return None
        if not fails.any():
            return [p for p in self.conditions if not self.context.shows(p)]
        for x in self.context.integers:
            values = points(x).value
            last = values[fails].max()
            if last - values.min() < MAX_CASES and np.any(applies & (values > last + 2)):
                return [le(num(int(last) + 1), x)]
        return None
