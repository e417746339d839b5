"""The search for a counterexample to a claim about numbers, cheapest methods first."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, product

import numpy as np
from flint import fmpq

from symslt.formula import Node, tree
from symslt.formula.parts import declaration
from symslt.formula.roots import critical_terms
from symslt.numeric.budget import Budget, Exhausted
from symslt.numeric.constants import recognised
from symslt.numeric.optimisation import evolve
from symslt.refute.confirm.conjecture import NAMED
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.named_variables import COUPLING, EQUAL
from symslt.refute.confirm.ruling import Counterexample
from symslt.refute.search.floats.arrays import HALF, TIE, Array
from symslt.refute.search.floats.fitness import fitness, starters, varied
from symslt.refute.search.points import special
from symslt.refute.search.points.sampling import Point, PointSampler, ScalarProblem, complexity
from symslt.refute.search.points.solver import solver_points
from symslt.refute.search.points.trials import Trials
from symslt.refute.search.points.zeros import polished, zeros

_SPREADS = (0.8, 3, 15)  # in decades
_WORK_OF_AN_INTEGRAL = 120
_JITTER = 1e-12
_PARENTS, _CHILDREN = 36, 14
_FLOORS = np.resize([TIE, TIE, 1.0, 1e4], _PARENTS * _CHILDREN)  # some searches follow the absolute gap


class PointSearch:
    """`run` gives a confirmed counterexample or None. Unless it is `thorough`, it only tries a few random points."""

    def __init__(self, problem: ScalarProblem, budget: Budget, thorough: bool) -> None:
        self.problem, self.budget, self.thorough = problem, budget, thorough
        self.rng = np.random.default_rng(0)
        self.is_analytic = problem.conjecture.is_analytic or bool(problem.conjecture.costly)
        self.each = _WORK_OF_AN_INTEGRAL * (3 if problem.conjecture.costly else 1)
        self.is_blind = False  # whether floating point has nothing to say of the claim
        self.trials = Trials(problem.conjecture, budget, 600 if thorough else 30 if self.is_analytic else 4)
        self.terms = 40_000 if thorough else 8000

    def run(self) -> Counterexample | None:
        with suppress(Exhausted):
            for k, stage in enumerate(self._stages()):
                with suppress(NoAnswer):
                    stage()
                # An undefined claim may well be false too, which says more; the first few stages look for that.
                found = self.trials.found
                if (not found.undefined or k >= 3) if found else not self.thorough:
                    break
        return self.trials.found

    def _stages(self) -> Iterator[Callable[[], None]]:
        if not self.problem.names:
            yield partial(self.trials.run, _coupled(self.problem, [{}]))
            return
        orders = self.problem.orders(self.rng)
        first = self.problem.sampler(order := next(orders))
        yield partial(self._scatter, first, 200, 0.8, 2)
        yield from (partial(self._scatter, first, 1000, spread, 6) for spread in _SPREADS)
        others = list(dict.fromkeys(map(tuple, [order, *islice(orders, 4)])))[1:]
        samplers = [first, *map(self.problem.sampler, others)]
        yield from (
            partial(self._scatter, sampler, 1000, spread, 6) for sampler, spread in product(samplers[1:], _SPREADS)
        )
        yield partial(self._sweep, first)
        yield from (
            partial(self._descend, sampler, spread) for sampler, spread in islice(product(samplers, (0.8, 4)), 4)
        )
        terms = (term for term in critical_terms(self.problem.claim) if not isinstance(term, tree.Name))
        yield from (partial(self._find_zeros, first, term) for term in islice(dict.fromkeys(terms), 6))
        yield lambda: self.trials.run(special.extremes(first, self._bases(first), self.rng), 150, 10)
        yield from (partial(self._resonate, sampler) for sampler in samplers[:2])
        yield lambda: self.trials.run(solver_points(self.problem))

    def _scatter(self, sampler: PointSampler, size: int, spread: float, most: int) -> None:
        self._propose(sampler, self._sample(sampler, size, spread), most)

    def _resonate(self, sampler: PointSampler) -> None:
        if sampler.whole.any():
            self.trials.run(special.resonances(sampler, self._bases(sampler)[0], self.budget), 80)

    def _find_zeros(self, sampler: PointSampler, term: Node) -> None:
        """Poles, touching points and spikes that no formula gave."""
        uses = self.problem.uses(term)
        rows = [
            k
            for k, step in enumerate(sampler.coordinates)
            if step.name in uses and not (step.forced or sampler.whole[k])
        ]
        if not rows or len(uses) > 3:
            return
        points = zeros(sampler, self._sample(sampler, 100, 0.8), term, rows[-1], self.budget)
        if points.size:
            points = points[:, sampler.shortfall(sampler.batch(points, self.budget, self.terms)) == 0]
        for k in np.unique(complexity(points).round(4), return_index=True)[1][:4]:
            near = polished(sampler, sampler.exact(points[:, k]), term, sampler.coordinates[rows[-1]].name, self.budget)
            self.trials.run([*_recognised(sampler, points[:, k]), near], 10)

    def _sample(self, sampler: PointSampler, size: int, spread: float) -> Array:
        size = max(50, size // 5) if self.is_analytic else size
        return sampler.sample(size, spread, self.rng, self.budget, self.terms)

    def _margins(self, sampler: PointSampler, points: Array, terms: int, floor: Array = TIE) -> tuple[Array, Array]:
        """The claim's margin, less what may be rounding error, and the hypotheses' shortfall."""
        batch = sampler.batch(points, self.budget, terms)
        batch.floor = floor
        shortfall, claim = sampler.shortfall(batch), batch.margin(self.problem.claim, -HALF)
        self.is_blind = batch.is_blind
        shortfall = shortfall + (np.isnan(claim) & batch.lost)
        if (claim < -2 * TIE).any():
            again = sampler.batch(points, self.budget, terms, _JITTER)
            again.floor = floor
            doubtful = (claim < -2 * TIE) & ~(4 * abs(again.margin(self.problem.claim, -HALF) - claim) < -claim)
            claim = np.where(doubtful, -TIE / 2, claim)
        return claim, shortfall

    def _propose(self, sampler: PointSampler, points: Array, most: int, terms: int = 0) -> None:
        """Try the simplest points that seem to fail clearly, then those with equal sides, then undefined ones."""
        claim, shortfall = self._margins(sampler, points, terms or self.terms)
        costs = complexity(points)
        if self.is_blind:
            chosen = np.flatnonzero(shortfall == 0)
            tries = [sampler.exact(points[:, k]) for k in chosen[varied(costs[chosen], 4 * most)]]
            self.trials.run(_coupled(self.problem, tries), each=self.each)
            return
        for group in (claim < -2 * TIE, (claim < 0) & (claim >= -2 * TIE), np.isnan(claim)):
            chosen = np.flatnonzero(group & (shortfall == 0))
            _, first = np.unique(costs[chosen], return_index=True)
            self.trials.run(
                (sampler.exact(points[:, k]) for k in chosen[first[:most]]),
                self.each if self.is_analytic else min(self.trials.work_each, 15),
            )

    def _bases(self, sampler: PointSampler) -> list[Point]:
        """A few points in general position, which satisfy the hypotheses if that is easy."""
        ones: Point = {step.name: step.anchors[0] if step.forced else fmpq(1) for step in sampler.coordinates}
        with suppress(NoAnswer):
            points = self._sample(sampler, 100, 0.8)
            special_count = (points[len(sampler.coordinates) :] >= 0).sum(0) + (
                points[: len(sampler.coordinates)] == 0
            ).sum(0)
            _, first = np.unique(complexity(points) + 3 * special_count, return_index=True)
            return [sampler.exact(points[:, k]) for k in first[:: 1 + len(first) // 6]]
        return [ones]

    def _sweep(self, sampler: PointSampler) -> None:
        """All small integers together, and then a few large ones at a time, so that long sums can be added up."""
        rows = np.flatnonzero(sampler.whole & np.array([not step.forced for step in sampler.coordinates]))
        if not rows.size or self.is_analytic:
            return
        has_sums = any(
            isinstance(part, tree.Binder) for node in self.problem.conjecture.formulas for part in tree.walk(node)
        )
        side = int((1000 if has_sums else 40_000) ** (1 / rows.size))
        boxes = [np.indices([side] * rows.size).reshape(rows.size, -1) - side // 8]
        if has_sums:
            boxes.append(np.rint(np.geomspace(200, 19_000, 12) * np.ones((rows.size, 1))))
        for box in boxes:
            points = self._sample(sampler, 200, 0.8)[:, np.arange(box.shape[1]) % 200]
            points[rows], points[len(sampler.coordinates) + rows] = box, -1
            self._propose(sampler, sampler.settle(points, self.budget, 240_000), 6, 240_000)

    def _descend(self, sampler: PointSampler, spread: float) -> None:
        def score(points: Array, floor: Array = _FLOORS) -> Array:
            return fitness(*self._margins(sampler, points, self.terms // 2, floor))

        if self.is_blind:
            return
        points = self._sample(sampler, 600, spread)
        start = points[:, starters(score(points, TIE), _PARENTS, self.rng)]
        stop = 0.85 * self.budget.work
        for turn, reached in enumerate(evolve(start, score, partial(self._mutate, sampler), _CHILDREN, 40)):
            points, scores = reached
            if (turn >= 2 and (scores > 2 * TIE).sum() >= (3 if turn < 12 else 1)) or self.budget.work < stop:
                break
        self._propose(sampler, points, 8)
        close = np.flatnonzero(abs(scores) < 1e-7)
        for k in close[np.unique(complexity(points[:, close]).round(3), return_index=True)[1][:6]]:
            self.trials.run(_recognised(sampler, points[:, k]), 10)

    def _mutate(self, sampler: PointSampler, points: Array) -> Array:
        count, size = len(sampler.coordinates), points.shape[1]
        values, pins = points[:count], points[count:]
        way, u = self.rng.random((2, size))
        self.budget.tick(250 + 60 * count)
        chances = self.rng.random((count, size))
        moving = (chances < 0.3) | (chances == chances.min(0))
        stride = 10 ** (0.5 - 9 * u * u) * self.rng.standard_normal((count, size))
        along = (values[:, self.rng.permutation(size)] - values) * stride[0]
        whole_step = sampler.whole[:, None] * np.rint(np.sign(stride) * u)
        local = np.where(way < 0.5, values * np.expm1(stride), stride) + whole_step
        together = np.where(way < 0.8, values * np.expm1(stride[0]), np.where(way < 0.87, stride[0], along))
        forced = np.array([[step.forced > 0] for step in sampler.coordinates])
        options = np.array([[len(step.anchors)] for step in sampler.coordinates])
        jumps = np.floor(self.rng.random((count, size)) * options * 2) / 2
        jumping = moving & (self.rng.random(size) < 0.08) & (options > 0)
        freed = moving & ~forced & (self.rng.random(size) < 0.3)
        moved = values + np.where(way < 0.7, moving * local, together * (moving | (u < 0.6)))
        young = np.concatenate([moved, np.where(jumping, jumps, np.where(freed, -1, pins))])
        return sampler.settle(young, self.budget, self.terms // 2)


def _coupled(problem: ScalarProblem, points: list[Point]) -> Iterator[Point]:
    """The points; and some again with equal variables for independent ones, unless independence is declared."""
    conjecture = problem.conjecture
    is_free = NAMED in conjecture.source.values() and not any(
        declaration(node)[0] in ("independent", "iid") for node in conjecture.given
    )
    for k, point in enumerate(points):
        yield point
        if is_free and k % 2 == 0:
            yield point | {COUPLING: EQUAL}


def _recognised(sampler: PointSampler, column: Array) -> Iterator[Point]:
    """The point with closed forms for its floats, as a curve may touch its bound at an irrational point only."""
    point = sampler.exact(column)
    options = [
        [*(recognised(x)[:3] if isinstance(exact, fmpq) and exact.q != 1 else []), exact]
        for x, exact in zip(column, point.values(), strict=False)
    ]
    yield from (dict(zip(point, choice, strict=True)) for choice in islice(product(*options), 8))
