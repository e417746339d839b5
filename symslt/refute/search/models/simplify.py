"""A failing model with simpler numbers, which fails in the same way."""

from __future__ import annotations

import numpy as np

from symslt.numeric.sampling import SIMPLE_FLOATS
from symslt.refute.search.floats.arrays import Array
from symslt.refute.search.floats.simple_numbers import awkwardness
from symslt.refute.search.models.families import ParameterKind
from symslt.refute.search.models.population import CLEAR, Population


def simplest(population: Population, column: Array) -> Array:
    """The parameters of a failing model, changed to simpler numbers for as long as it still fails."""
    claim = population.margins(column[:, None])[0][0]
    real = population.kinds[ParameterKind.REAL]
    names = [real[:, 0] & (population.owner == k) for k in range(len(population.owners))]

    def cost(options: Array) -> Array:
        """A variable that is constant, or a sequence of equal terms, is easier to take in."""
        varied = sum(np.ptp(options[rows], axis=0) > 0 for rows in names if rows.any())
        return awkwardness(options).sum(0) + varied

    def best(options: Array) -> Array:
        options = population.equations.settle(population.legal(options))
        margins, missing = population.margins(options)
        same = np.isnan(margins) if np.isnan(claim) else margins <= max(claim, -CLEAR)
        options = np.hstack([column[:, None], options[:, same & (missing == 0)]])
        return options[:, cost(options).argmin()]

    for rows in (rows for rows in names if rows.sum() > 1):
        column = best(np.where(rows[:, None], np.concatenate([SIMPLE_FLOATS, column[rows]]), column[:, None]))
    pivots = {equation.pivot for equation in population.equations.solved}
    for k in (*np.argsort(-awkwardness(column), kind="stable"), *range(len(column))):
        if k not in pivots and column[k] and (values := _simpler(column[k])).size:
            old = column[:, None]
            alone = np.where(np.arange(len(column))[:, None] == k, values, old)
            tied = np.where(abs(old) == abs(column[k]), values * np.sign(old * column[k]), old)
            scaled = np.where(real, old * values / column[k], old)
            column = best(np.hstack([alone, tied, scaled]))
    return column


def _simpler(x: float) -> Array:
    units = 10 ** (np.floor(np.log10(abs(x))) - np.arange(5))
    roundings = [float(f"{y:.6g}") for y in (*np.floor(x / units) * units, *np.ceil(x / units) * units)]
    values = np.concatenate([SIMPLE_FLOATS, roundings])
    return values[awkwardness(values) < awkwardness(x)]
