"""Zeros of a function of one number."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from flint import fmpq

from symslt.numeric.sampling import Floats

_DIGITS = 60


def newton(function: Callable[[Floats], Floats], start: Floats, steps: int) -> tuple[Floats, Any]:
    """Newton's method from many starts at once: where each ends, and whether it has converged.

    SciPy has this too, but takes longer to load than most proofs take.
    """
    x, converged = start, np.zeros(len(start), bool)
    for _ in range(steps):
        nudge = 1e-7 * np.abs(x) + 1e-12
        here, there = function(x), function(x + nudge)
        step = np.where(here == 0, 0, here * nudge / (there - here))
        x = x - np.nan_to_num(step, posinf=0, neginf=0)
        converged = np.abs(step) < 1e-6 * np.abs(x)
    return x, converged


def refined(function: Callable[[fmpq], Any], near: fmpq) -> fmpq:
    """Sixty decimals of a zero, from a point near it. The function gives a rational or a number of mpmath."""
    import mpmath

    def rounded(x: Any, digits: int) -> fmpq:
        return fmpq(int(mpmath.nint(x * 10**digits)), 10**digits)

    def real(x: Any) -> Any:
        return mpmath.mpf(int(x.p)) / int(x.q) if isinstance(x, fmpq) else mpmath.mpf(x)

    def value(x: Any) -> Any:
        return real(function(rounded(x, 2 * _DIGITS)))

    with mpmath.workdps(2 * _DIGITS):
        starts = (real(near), real(near) * (1 + 1e-12))
        return rounded(mpmath.findroot(value, starts, maxsteps=6, verify=False), _DIGITS)
