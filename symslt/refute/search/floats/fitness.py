"""How near each candidate of a batch is to being a counterexample, and which ones a local search starts from."""

from __future__ import annotations

from collections.abc import Iterable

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


def varied(costs: Array, count: int) -> Array:
    """The places of candidates to try blindly: the simplest, and others of all degrees, with a few of each first."""
    first = np.unique(costs, return_index=True)[1]
    places = np.unique(np.geomspace(1, max(first.size, 1), count).astype(int))[: first.size] - 1
    return first[np.concatenate([places[k::3] for k in range(3)])]


def starters(scores: Array, count: int, rng: np.random.Generator) -> Array:
    """Where to start: the best few, and others from among those that satisfy the hypotheses."""
    _, distinct = np.unique(-scores, return_index=True)
    allowed = max(int((scores[distinct] > -2).sum()), min(count, distinct.size))
    return np.concatenate([np.resize(distinct, count // 3), rng.choice(distinct[:allowed], count - count // 3)])
