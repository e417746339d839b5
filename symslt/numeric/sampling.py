"""Random numbers at which to try a formula: of all sizes, and often the simple ones at which claims are tight."""

from __future__ import annotations

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Simplest first.
SIMPLE = [Fraction(x) for x in "0 1 2 -1 1/2 3 -2 -1/2 4 1/4 3/4 1/3 2/3 5 3/2 10 1/10 -3 9/10 6 8 100 1/100".split()]  # noqa: SIM905
SIMPLE_FLOATS = np.array(SIMPLE, float)
_ROUND_SIZES = np.array([0, 0, 0, 1, 1, 1, 1, 2, 0.5, 3, 0.25, 4, 10])


def simple_numbers(uniform: Floats, bias: float = 2) -> Floats:
    """A member of `SIMPLE` for each number in [0, 1). The larger the bias, the more often it is an early one."""
    return np.asarray(SIMPLE_FLOATS[(uniform**bias * len(SIMPLE_FLOATS)).astype(int)])


def draw(rng: np.random.Generator, spread: Floats, low: float = -np.inf, high: float = np.inf) -> Floats:
    """A number between the ends for each entry of `spread`, at most about that many decades from 1 or from an end."""
    count = len(spread)
    kind, signs = rng.random(count), rng.choice([-1.0, 1.0], count)
    sizes = 10 ** (spread * rng.uniform(-1, 1, count)) * rng.uniform(0, 3, count)
    sizes = np.where(kind < 0.15, rng.choice(_ROUND_SIZES, count), sizes)
    free: Floats = signs * sizes
    if np.isinf(low) and np.isinf(high):
        return free
    if np.isinf(high):
        inside = low + sizes * max(1, abs(low) / 4)
    elif np.isinf(low):
        inside = high - sizes * max(1, abs(high) / 4)
    else:
        part = np.where(kind > 0.6, rng.random(count), sizes / (1 + sizes) ** 2) * (high - low)
        inside = np.where(signs > 0, low + part, high - part)
    return np.where((low <= free) & (free <= high) & (rng.random(count) < 0.4), free, inside)
