"""The highest point of a landscape that sampling and local search can find, limits included."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
from flint import ctx

from symslt.explore.formulas import PRECISION
from symslt.explore.landscape import Landscape, Point, Spot
from symslt.formula import Node, read
from symslt.numeric.budget import Budget, Exhausted
from symslt.numeric.optimisation import local_maximum
from symslt.numeric.sampling import Floats
from symslt.refute import NoAnswer

_WORK, _WORK_A_SAMPLE, _WORK_A_STEP, _WORK_FAR_OUT = 2400, 2.5, 15, 150
_SAMPLES, _SPREADS = 80, (0.8, 3)
_LEVEL = 2e-15  # heights that differ by less than this part of themselves count as equal
_ROUNDS = 5
_FAR_INTEGERS = (10**6, 10**15, 10**32)
# The last two are for limits that are approached at a logarithmic rate.
_FAR_REALS = {"1e{}6": 1e6, "1e{}15": 1e15, "1e{}32": 1e32, "exp({}1e6)": math.inf, "exp({}1e16)": math.inf}


def summit(landscape: Landscape, seconds: float) -> Spot:
    climber = _Climber(landscape, Budget.of(seconds, _WORK))
    with ctx.workprec(PRECISION), np.errstate(all="ignore"), suppress(Exhausted):
        climber.run()
    return climber.best


class _Climber:
    def __init__(self, landscape: Landscape, budget: Budget) -> None:
        self.landscape, self.budget = landscape, budget
        self.best = Spot(landscape.floor, landscape.start(), {})

    def run(self) -> None:
        start = self._visit(self.best.point, _WORK)
        with self.budget.attempt(_WORK / 6) as share:
            for point in self._samples(share):
                self._visit(point, _WORK_A_SAMPLE)
        start = self.best if self.best.values else start
        self._go_far(start)
        if self.best is not start:  # a limit may be beaten by a peak nearby
            far = self.best
            self._polish(start)
            start = far if self.best is far else self.best
        self._go_far(self._polish(start))

    def _visit(self, point: Point, work: float = _WORK_A_STEP) -> Spot:
        spot = Spot(-math.inf, point, {})
        with self.budget.attempt(work) as share:
            spot = self.landscape.spot(point, self.best.height, share)
        if spot.height > self.best.height or (spot.height == self.best.height and not self.best.values):
            self.best = spot
        if spot.height == math.inf:
            raise Exhausted
        return spot

    def _samples(self, budget: Budget) -> Iterator[Point]:
        sampler, rng = self.landscape.sampler, np.random.default_rng(0)
        if sampler is None:
            return
        for spread in _SPREADS:
            with suppress(NoAnswer):
                for column in np.unique(sampler.sample(_SAMPLES, spread, rng, budget, 4000), axis=1).T:
                    yield {step.name: float(x) for step, x in zip(self.landscape.steps, column, strict=False)}

    def _go_far(self, spot: Spot) -> None:
        """Send each symbol in turn towards infinity or zero, for as long as that gains height."""
        for name, x in spot.values.items():
            for way in _ways_out(x, name in self.landscape.conjecture.integers):
                gains = []
                for far in way:
                    there = self._visit(spot.point | {name: far}, _WORK_FAR_OUT)
                    if not _gains(there, spot):
                        break
                    gains.append(there.height - spot.height)
                    spot = there
                if len(gains) == len(way) > 1 and gains[-1] > max(gains[-2], abs(spot.height) / 100):
                    self.best = spot._replace(is_rising=True)
                    raise Exhausted

    def _polish(self, spot: Spot) -> Spot:
        """A simplex search does badly on integers and near edges, so it starts again in other coordinates."""
        integers = self.landscape.conjecture.integers
        for _ in range(_ROUNDS):
            before = spot
            names = [name for name, x in spot.values.items() if abs(x) < 1e30]
            reals = [name for name in names if name not in integers]
            alone = [[name] for name in names if name in integers or (len(reals) > 1 and not self.landscape.sampler)]
            for group in (*alone, reals):
                spot = self._search(spot, group, logarithmic=False)
            spot = self._search(spot, [name for name in names if spot.values[name]], logarithmic=True)
            if not _gains(spot, before):
                break
        return spot

    def _search(self, spot: Spot, names: Sequence[str], logarithmic: bool) -> Spot:
        if not names or spot.height == -math.inf:
            return spot
        origin = np.array([spot.values[name] for name in names])
        whole = np.array([name in self.landscape.conjecture.integers for name in names])
        unit = np.maximum(abs(origin) / 4, np.where(whole, 1, 0.01))

        visited = [spot]

        def height(offsets: Floats) -> float:
            if not offsets.any():
                return spot.height
            values = origin * np.exp(offsets / 2) if logarithmic else origin + unit * offsets
            visited.append(self._visit(spot.point | dict(zip(names, values.tolist(), strict=True))))
            return visited[-1].height

        local_maximum(height, len(names), _LEVEL * abs(spot.height))
        return max(visited, key=lambda one: one.height)


def _ways_out(x: float, whole: bool) -> Iterator[Sequence[float | Node]]:
    """Ever larger values than x, and then ever smaller ones, with its sign."""
    if whole:
        yield [-n if x < 0 else n for n in _FAR_INTEGERS if n > abs(x)]
        return
    sign = "-" if x < 0 else ""
    for way, size in (("", abs(x)), ("-", 1 / abs(x) if x else 0)):
        yield [read(sign + far.format(way)) for far, reach in _FAR_REALS.items() if reach > min(size, 1e308)]


def _gains(spot: Spot, other: Spot) -> bool:
    return spot.height > other.height + 4 * _LEVEL * abs(other.height)
