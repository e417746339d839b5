"""Local search: many climbers at once, each keeping the best of its children."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from symslt.formula import Node
from symslt.refute.search.floats.arrays import TIE, Array
from symslt.refute.search.floats.batch import Batch


def shortfall(batch: Batch, hypotheses: Iterable[Node]) -> Array:
    """By how much the hypotheses fail: 0 where they hold."""
    total = np.zeros(batch.size)
    for margin in map(batch.margin, hypotheses):
        total += np.where(margin > 0, 0, np.fmin(3, -margin) + 0.01)
    return total


def fitness(claim: Array, shortfall: Array) -> Array:
    """Positive where the claim fails. Equal sides score badly, since they mostly mark a degenerate case."""
    failure = np.where((claim > 0) & (claim <= 2 * TIE), -1, np.nan_to_num(-claim, nan=-1.5))
    return np.where(shortfall > 0, -2 - shortfall, failure)


def climb(
    start: Array, score: Callable[[Array], Array], mutate: Callable[[Array], Array], children: int, rounds: int
) -> Iterator[tuple[Array, Array]]:
    """The climbers, a column each, with their scores after each round. Child `j` belongs to climber `j % count`."""
    climbers, count = start, start.shape[1]
    scores = np.full(count, -np.inf)
    for _ in range(rounds):
        young = mutate(np.tile(climbers, children))
        marks = np.nan_to_num(score(young), nan=-np.inf)
        best = marks.reshape(children, count).argmax(0) * count + np.arange(count)
        better = marks[best] >= scores
        climbers, scores = np.where(better, young[:, best], climbers), np.where(better, marks[best], scores)
        yield climbers, scores


def starters(scores: Array, count: int, rng: np.random.Generator) -> Array:
    """Where to start: the best few, and others from among those that satisfy the hypotheses."""
    _, distinct = np.unique(-scores, return_index=True)
    allowed = max(int((scores[distinct] > -2).sum()), min(count, distinct.size))
    return np.concatenate([np.resize(distinct, count // 3), rng.choice(distinct[:allowed], count - count // 3)])
