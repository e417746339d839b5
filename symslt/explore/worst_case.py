"""The point that asks most of a constant, as far as sampling and local search can find it, limits included."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
from flint import ctx

from symslt.explore.formulas import PRECISION
from symslt.explore.objective import Objective, Point, Trial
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


def worst_case(objective: Objective, seconds: float) -> Trial:
    """The highest trial of the objective that is found within the time."""
    search = _WorstCaseSearch(objective, Budget.of(seconds, _WORK))
    with ctx.workprec(PRECISION), np.errstate(all="ignore"), suppress(Exhausted):
        search.run()
    return search.best


class _WorstCaseSearch:
    def __init__(self, objective: Objective, budget: Budget) -> None:
        self.objective, self.budget = objective, budget
        self.best = Trial(objective.floor, objective.start(), {})
        self._cost = 0.0  # the work that the best trial took

    def run(self) -> None:
        start = self._visit(self.best.point, _WORK)
        with self.budget.attempt(_WORK / 6) as share:
            for point in self._samples(share):
                self._visit(point, _WORK_A_SAMPLE)
        start = self.best if self.best.values else start
        self._try_extremes(start)
        if self.best is not start:  # a limit may be beaten by a peak nearby
            far = self.best
            self._polish(start)
            start = far if self.best is far else self.best
        self._try_extremes(self._polish(start))

    def _visit(self, point: Point, work: float = _WORK_A_STEP) -> Trial:
        """It may cost a few times what the best trial did, so that a climb towards longer sums meets no wall."""
        trial, before = Trial(-math.inf, point, {}), self.budget.work
        with self.budget.attempt(max(work * self.objective.effort, 3 * self._cost)) as share:
            trial = self.objective.trial(point, self.best.height, share)
        if trial.height > self.best.height or (trial.height == self.best.height and not self.best.values):
            self.best, self._cost = trial, before - self.budget.work
        if trial.height == math.inf:
            raise Exhausted
        return trial

    def _samples(self, budget: Budget) -> Iterator[Point]:
        sampler, rng = self.objective.sampler, np.random.default_rng(0)
        if sampler is None:
            return
        for spread in _SPREADS:
            with suppress(NoAnswer):
                for column in np.unique(sampler.sample(_SAMPLES, spread, rng, budget, 4000), axis=1).T:
                    yield {step.name: float(x) for step, x in zip(self.objective.coordinates, column, strict=False)}

    def _try_extremes(self, trial: Trial) -> None:
        """Send each symbol in turn towards infinity or zero, for as long as that gains height."""
        for name, x in trial.values.items():
            for way in _extremes(x, name in self.objective.conjecture.integers):
                gains = []
                for far in way:
                    there = self._visit(trial.point | {name: far}, _WORK_FAR_OUT)
                    if not _gains(there, trial):
                        break
                    gains.append(there.height - trial.height)
                    trial = there
                if len(gains) == len(way) > 1 and gains[-1] > max(gains[-2], abs(trial.height) / 100):
                    self.best = trial._replace(is_rising=True)
                    raise Exhausted

    def _polish(self, trial: Trial) -> Trial:
        """A simplex search does badly on integers and near edges, so it starts again in other coordinates."""
        integers = self.objective.conjecture.integers
        for _ in range(_ROUNDS):
            before = trial
            names = [name for name, x in trial.values.items() if abs(x) < 1e30]
            reals = [name for name in names if name not in integers]
            alone = [[name] for name in names if name in integers or (len(reals) > 1 and not self.objective.sampler)]
            for group in (*alone, reals):
                trial = self._search(trial, group, logarithmic=False)
            trial = self._search(trial, [name for name in names if trial.values[name]], logarithmic=True)
            if not _gains(trial, before):
                break
        return trial

    def _search(self, trial: Trial, names: Sequence[str], logarithmic: bool) -> Trial:
        if not names or trial.height == -math.inf:
            return trial
        origin = np.array([trial.values[name] for name in names])
        whole = np.array([name in self.objective.conjecture.integers for name in names])
        unit = np.maximum(abs(origin) / 4, np.where(whole, 1, 0.01))

        visited = [trial]

        def height(offsets: Floats) -> float:
            if not offsets.any():
                return trial.height
            values = origin * np.exp(offsets / 2) if logarithmic else origin + unit * offsets
            visited.append(self._visit(trial.point | dict(zip(names, values.tolist(), strict=True))))
            return visited[-1].height

        local_maximum(height, len(names), _LEVEL)
        return max(visited, key=lambda one: one.height)


def _extremes(x: float, whole: bool) -> Iterator[Sequence[float | Node]]:
    """Ever larger values than x, and then ever smaller ones, with its sign."""
    if whole:
        yield [-n if x < 0 else n for n in _FAR_INTEGERS if n > abs(x)]
        return
    sign = "-" if x < 0 else ""
    for way, size in (("", abs(x)), ("-", 1 / abs(x) if x else 0)):
        yield [read(sign + far.format(way)) for far, reach in _FAR_REALS.items() if reach > min(size, 1e308)]


def _gains(trial: Trial, other: Trial) -> bool:
    return trial.height > other.height + 4 * _LEVEL * abs(other.height)
