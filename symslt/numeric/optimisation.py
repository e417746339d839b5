"""Maximising a function of several numbers, which may be -inf where they are not allowed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from symslt.numeric.sampling import Floats

_STEPS_A_DIMENSION = 150


class _Corner(NamedTuple):
    value: float
    x: Floats


def local_maximum(function: Callable[[Floats], float], size: int, tolerance: float) -> Floats:
    """A local maximum near the origin, by Nelder and Mead's method with first steps of 1.

    The search stops when the values at the corners of its simplex are within `tolerance` of each other, relatively.
    SciPy's would do, but loading it doubles the time of a typical call of `best`.
    """

    def at(x: Floats) -> _Corner:
        return _Corner(function(x), x)

    def value(corner: _Corner) -> float:
        return corner.value

    simplex = [at(np.zeros(size)), *(max(at(axis), at(-axis), key=value) for axis in np.eye(size))]
    for _ in range(_STEPS_A_DIMENSION * size):
        simplex.sort(key=value, reverse=True)
        best, worst = simplex[0], simplex[-1]
        is_level = best.value - worst.value <= tolerance * abs(best.value)
        if is_level or max(abs(x - best.x).max() for _, x in simplex) < 1e-16:
            break
        centre = np.mean([x for _, x in simplex[:-1]], axis=0)
        away = centre - worst.x
        new = at(centre + away)
        if new.value > best.value:
            new = max(new, at(centre + 2 * away), key=value)
        elif new.value <= simplex[-2].value:
            new = at(centre + away / 2 if new.value > worst.value else centre - away / 2)
        if new.value > worst.value:
            simplex[-1] = new
        else:
            simplex[1:] = [at((x + best.x) / 2) for _, x in simplex[1:]]
    return max(simplex, key=value).x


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
