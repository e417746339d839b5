"""Zeros of a term that cannot be solved for by formula."""

from __future__ import annotations

from contextlib import suppress

import numpy as np
from flint import ctx, fmpq

from symslt.formula import Node
from symslt.numeric.budget import Budget
from symslt.refute.confirm.balls import EXACT, PRECISIONS
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.values import TOP
from symslt.refute.search.floats.arrays import Array
from symslt.refute.search.points.sampling import Point, PointSampler
from symslt.refute.search.points.trials import model_at

_GRAIN = fmpq(10) ** -60


def zeros(sampler: PointSampler, points: Array, term: Node, row: int, budget: Budget) -> Array:
    """The points, moved along one coordinate to where the term vanishes; those that get nowhere are dropped."""
    points, (count, size) = points.copy(), points.shape
    points[count // 2 + row] = -1
    step = np.zeros(size)
    for _ in range(30):
        nudge = 1e-7 * (abs(points[row]) + 1e-3)
        both = np.hstack([points, points])
        both[row, size:] += nudge
        values = sampler.batch(both, budget, 8000).number(term, TOP).reshape(-1) + np.zeros(2 * size)
        step = np.where(values[:size] == 0, 0, nudge * values[:size] / (values[size:] - values[:size]))
        points[row] -= step
    return sampler.settle(points[:, abs(step) < 1e-6 * abs(points[row])], budget, 8000)


def polished(sampler: PointSampler, point: Point, term: Node, name: str, budget: Budget) -> Point:
    """The point with sixty digits of the zero, to land on a very narrow spike."""
    conjecture = sampler.problem.conjecture
    if not isinstance(x := point[name], fmpq):
        return point

    def value(x: fmpq) -> object:
        return Evaluator(conjecture, model_at(conjecture, point | {name: x}, EXACT, budget), EXACT, budget).value(
            term, TOP
        )

    with ctx.workprec(PRECISIONS[1]), suppress(NoAnswer, Undefined):
        for _ in range(3):
            here = value(x)
            x -= _GRAIN * EXACT.floor(EXACT.combine("/", here, EXACT.combine("-", value(x + _GRAIN), here)))
    return point | {name: x}
