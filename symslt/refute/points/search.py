"""The search for a counterexample to a claim about numbers, cheapest methods first."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, product

import numpy as np
from flint import fmpq

from symslt.formula import Node, tree
from symslt.formula.roots import critical_terms
from symslt.numeric.budget import Budget, Exhausted
from symslt.refute.floats.arrays import TIE, Array
from symslt.refute.floats.descent import climb, fitness, starters
from symslt.refute.judge import Counterexample
from symslt.refute.limits import NoAnswer
from symslt.refute.points import newton, special
from symslt.refute.points.plans import Plan, Point, Scalars, complexity
from symslt.refute.points.solver import solver_points
from symslt.refute.points.trial import Trials

_SPREADS = (0.8, 3, 15)  # in decades
_JITTER = 1e-12
_CLIMBERS, _CHILDREN = 36, 14
_FLOORS = np.resize([TIE, TIE, 1.0, 1e4], _CLIMBERS * _CHILDREN)  # some climbers follow the absolute gap


class PointSearch:
    def __init__(self, problem: Scalars, budget: Budget, thorough: bool) -> None:
        self.problem, self.budget, self.thorough = problem, budget, thorough
        self.rng = np.random.default_rng(0)
        self.trials = Trials(problem.setting, budget, 600 if thorough else 4)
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
            yield partial(self.trials.run, [{}])
            return
        orders = self.problem.orders(self.rng)
        first = self.problem.plan(order := next(orders))
        yield partial(self._scatter, first, 200, 0.8, 2)
        yield from (partial(self._scatter, first, 1000, spread, 6) for spread in _SPREADS)
        others = list(dict.fromkeys(map(tuple, [order, *islice(orders, 4)])))[1:]
        plans = [first, *map(self.problem.plan, others)]
        yield from (partial(self._scatter, plan, 1000, spread, 6) for plan, spread in product(plans[1:], _SPREADS))
        yield partial(self._sweep, first)
        yield from (partial(self._descend, plan, spread) for plan, spread in islice(product(plans, (0.8, 4)), 4))
        terms = (term for term in critical_terms(self.problem.claim) if not isinstance(term, tree.Name))
        yield from (partial(self._find_zeros, first, term) for term in islice(dict.fromkeys(terms), 6))
        yield lambda: self.trials.run(special.extremes(first, self._bases(first), self.rng), 150, 10)
        yield from (partial(self._resonate, plan) for plan in plans[:2])
        yield lambda: self.trials.run(solver_points(self.problem))

    def _scatter(self, plan: Plan, size: int, spread: float, most: int) -> None:
        self._propose(plan, self._sample(plan, size, spread), most)

    def _resonate(self, plan: Plan) -> None:
        if plan.whole.any():
            self.trials.run(special.resonances(plan, self._bases(plan)[0], self.budget), 80)

    def _find_zeros(self, plan: Plan, term: Node) -> None:
        """Poles, touching points and spikes that no formula gave."""
        uses = self.problem.uses(term)
        rows = [k for k, step in enumerate(plan.steps) if step.name in uses and not (step.forced or plan.whole[k])]
        if not rows or len(uses) > 3:
            return
        points = newton.zeros(plan, self._sample(plan, 100, 0.8), term, rows[-1], self.budget)
        if points.size:
            points = points[:, plan.shortfall(plan.batch(points, self.budget, self.terms)) == 0]
        for k in np.unique(complexity(points).round(4), return_index=True)[1][:4]:
            near = newton.polished(plan, plan.exact(points[:, k]), term, plan.steps[rows[-1]].name, self.budget)
            self.trials.run([*_recognised(plan, points[:, k]), near], 10)

    def _sample(self, plan: Plan, size: int, spread: float) -> Array:
        return plan.sample(size, spread, self.rng, self.budget, self.terms)

    def _margins(self, plan: Plan, points: Array, terms: int, floor: Array = TIE) -> tuple[Array, Array]:
        """The claim's margin, less what may be rounding error, and the hypotheses' shortfall."""
        batch = plan.batch(points, self.budget, terms)
        batch.floor = floor
        shortfall, claim = plan.shortfall(batch), batch.margin(self.problem.claim)
        shortfall = shortfall + (np.isnan(claim) & batch.lost)
        if (claim < -2 * TIE).any():
            again = plan.batch(points, self.budget, terms, _JITTER)
            again.floor = floor
            doubtful = (claim < -2 * TIE) & ~(4 * abs(again.margin(self.problem.claim) - claim) < -claim)
            claim = np.where(doubtful, -TIE / 2, claim)
        return claim, shortfall

    def _propose(self, plan: Plan, points: Array, most: int, terms: int = 0) -> None:
        """Try the simplest points that seem to fail clearly, then those with equal sides, then undefined ones."""
        claim, shortfall = self._margins(plan, points, terms or self.terms)
        costs = complexity(points)
        for group in (claim < -2 * TIE, (claim < 0) & (claim >= -2 * TIE), np.isnan(claim)):
            chosen = np.flatnonzero(group & (shortfall == 0))
            _, first = np.unique(costs[chosen], return_index=True)
            self.trials.run((plan.exact(points[:, k]) for k in chosen[first[:most]]), min(self.trials.work_each, 15))

    def _bases(self, plan: Plan) -> list[Point]:
        """A few points in general position, which satisfy the hypotheses if that is easy."""
        ones: Point = {step.name: step.anchors[0] if step.forced else fmpq(1) for step in plan.steps}
        with suppress(NoAnswer):
            points = self._sample(plan, 100, 0.8)
            special_count = (points[len(plan.steps) :] >= 0).sum(0) + (points[: len(plan.steps)] == 0).sum(0)
            _, first = np.unique(complexity(points) + 3 * special_count, return_index=True)
            return [plan.exact(points[:, k]) for k in first[:: 1 + len(first) // 6]]
        return [ones]

    def _sweep(self, plan: Plan) -> None:
        """All small integers together, and then a few large ones at a time, so that long sums can be added up."""
        rows = np.flatnonzero(plan.whole & np.array([not step.forced for step in plan.steps]))
        if not rows.size:
            return
        has_sums = any(
            isinstance(part, tree.Binder) for node in self.problem.setting.formulas for part in tree.walk(node)
        )
        side = int((1000 if has_sums else 40_000) ** (1 / rows.size))
        boxes = [np.indices([side] * rows.size).reshape(rows.size, -1) - side // 8]
        if has_sums:
            boxes.append(np.rint(np.geomspace(200, 19_000, 12) * np.ones((rows.size, 1))))
        for box in boxes:
            points = self._sample(plan, 200, 0.8)[:, np.arange(box.shape[1]) % 200]
            points[rows], points[len(plan.steps) + rows] = box, -1
            self._propose(plan, plan.settle(points, self.budget, 240_000), 6, 240_000)

    def _descend(self, plan: Plan, spread: float) -> None:
        def score(points: Array, floor: Array = _FLOORS) -> Array:
            return fitness(*self._margins(plan, points, self.terms // 2, floor))

        points = self._sample(plan, 600, spread)
        start = points[:, starters(score(points, TIE), _CLIMBERS, self.rng)]
        stop = 0.85 * self.budget.work
        for turn, reached in enumerate(climb(start, score, partial(self._mutate, plan), _CHILDREN, 40)):
            points, scores = reached
            if (turn >= 2 and (scores > 2 * TIE).sum() >= (3 if turn < 12 else 1)) or self.budget.work < stop:
                break
        self._propose(plan, points, 8)
        close = np.flatnonzero(abs(scores) < 1e-7)
        for k in close[np.unique(complexity(points[:, close]).round(3), return_index=True)[1][:6]]:
            self.trials.run(_recognised(plan, points[:, k]), 10)

    def _mutate(self, plan: Plan, points: Array) -> Array:
        count, size = len(plan.steps), points.shape[1]
        values, pins = points[:count], points[count:]
        way, u = self.rng.random((2, size))
        self.budget.tick(250 + 60 * count)
        chances = self.rng.random((count, size))
        moving = (chances < 0.3) | (chances == chances.min(0))
        stride = 10 ** (0.5 - 9 * u * u) * self.rng.standard_normal((count, size))
        along = (values[:, self.rng.permutation(size)] - values) * stride[0]
        whole_step = plan.whole[:, None] * np.rint(np.sign(stride) * u)
        local = np.where(way < 0.5, values * np.expm1(stride), stride) + whole_step
        together = np.where(way < 0.8, values * np.expm1(stride[0]), np.where(way < 0.87, stride[0], along))
        forced = np.array([[step.forced > 0] for step in plan.steps])
        options = np.array([[len(step.anchors)] for step in plan.steps])
        jumps = np.floor(self.rng.random((count, size)) * options * 2) / 2
        jumping = moving & (self.rng.random(size) < 0.08) & (options > 0)
        freed = moving & ~forced & (self.rng.random(size) < 0.3)
        moved = values + np.where(way < 0.7, moving * local, together * (moving | (u < 0.6)))
        young = np.concatenate([moved, np.where(jumping, jumps, np.where(freed, -1, pins))])
        return plan.settle(young, self.budget, self.terms // 2)


def _recognised(plan: Plan, column: Array) -> Iterator[Point]:
    """The point with closed forms for its floats, as a curve may touch its bound at an irrational point only."""
    point = plan.exact(column)
    options = [
        [*(special.recognised(x)[:3] if isinstance(exact, fmpq) and exact.q != 1 else []), exact]
        for x, exact in zip(column, point.values(), strict=False)
    ]
    yield from (dict(zip(point, choice, strict=True)) for choice in islice(product(*options), 8))
