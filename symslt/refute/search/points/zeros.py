"""Zeros of a term that cannot be solved for by formula."""

from __future__ import annotations

from contextlib import suppress

import numpy as np
from flint import fmpq

from symslt.formula import Node
from symslt.numeric.budget import Budget
from symslt.numeric.roots import newton, refined
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.values import TOP
from symslt.refute.search.floats.arrays import Array
from symslt.refute.search.points.sampling import Point, PointSampler
from symslt.refute.search.points.trials import model_at


def zeros(sampler: PointSampler, points: Array, term: Node, row: int, budget: Budget) -> Array:
    """The points, moved along one coordinate to where the term vanishes; those that get nowhere are dropped."""
    points = points.copy()
    points[len(points) // 2 + row] = -1

    def value(x: Array) -> Array:
        points[row] = x
        return sampler.batch(points, budget, 8000).number(term, TOP).reshape(-1) + np.zeros(len(x))

    points[row], converged = newton(value, points[row].copy(), 30)
    return sampler.settle(points[:, converged], budget, 8000)


def polished(sampler: PointSampler, point: Point, term: Node, name: str, budget: Budget) -> Point:
    """The point with sixty digits of the zero, to land on a very narrow spike."""
    from symslt.refute.search.digits import Digits  # mpmath takes a while to load

    conjecture, numbers = sampler.problem.conjecture, Digits()

    def value(x: fmpq) -> object:
        model = model_at(conjecture, point | {name: x}, numbers, budget)
        return numbers.number(Evaluator(conjecture, model, numbers, budget).value(term, TOP))

    if isinstance(near := point[name], fmpq):
        with suppress(NoAnswer, Undefined):
            return point | {name: refined(value, near)}
    return point
