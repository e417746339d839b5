"""Maximising a function of several numbers, which may be -inf where they are not allowed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from symslt.numeric.sampling import Floats

_STEPS_A_DIMENSION = 150


def local_maximum(function: Callable[[Floats], float], size: int, tolerance: float) -> Floats:
    """A local maximum near the origin, by Nelder and Mead's method with first steps of 1.

    The search stops when the values at the corners of its simplex are within `tolerance` of each other.
    """
    from scipy.optimize import minimize  # slow to load, and no proof needs it

    @cache
    def cost(*x: float) -> float:
        return -function(np.array(x))

    corners = [np.zeros(size), *(min(axis, -axis, key=lambda x: cost(*x)) for axis in np.eye(size))]
    options = {"initial_simplex": corners, "xatol": np.inf, "fatol": tolerance, "maxiter": _STEPS_A_DIMENSION * size}
    with np.errstate(invalid="ignore"):
        return np.asarray(minimize(lambda x: cost(*x), corners[0], method="Nelder-Mead", options=options).x)


def evolve(
    start: Floats, score: Callable[[Floats], Floats], mutate: Callable[[Floats], Floats], children: int, rounds: int
) -> Iterator[tuple[Floats, Floats]]:
    """Many searches at once, a column each, where a parent gives way to the best of its mutated children.

    Yields the parents and their scores after each round. Child `j` belongs to parent `j % count`.
    """
    parents, count = start, start.shape[1]
    scores = np.full(count, -np.inf)
    for _ in range(rounds):
        young = mutate(np.tile(parents, children))
        marks = np.nan_to_num(score(young), nan=-np.inf)
        best = marks.reshape(children, count).argmax(0) * count + np.arange(count)
        better = marks[best] >= scores
        parents, scores = np.where(better, young[:, best], parents), np.where(better, marks[best], scores)
        yield parents, scores
