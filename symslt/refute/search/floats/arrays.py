"""Floating-point operations on many candidates at once. NaN stands for undefined.

A truth value is a margin: positive if true, negative if false, and the smaller the nearer the truth is to changing.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np

from symslt.formula.functions import FUNCTIONS, WAVES

Array = Any
ZERO, HALF, ONE = np.float64(0), np.float64(0.5), np.float64(1)
TIE = 1e-290  # the size of the margin between equal sides
_ROUNDING = 1e-14
_LOG_FACTORIALS = np.array([math.lgamma(n + 1) for n in range(256)])


def to_float(value: Fraction) -> np.float64:
    return np.float64(value if value < 10**308 else math.inf)


def _add(a: Array, b: Array) -> Array:
    """Sums that cancel to rounding error are exactly 0, so that poles and tight hypotheses are recognised."""
    total = a + b
    return total * (abs(total) >= _ROUNDING * abs(a))


def _where(condition: Array, a: Array, b: Array) -> Array:
    """`np.where`, except that numbers stay numbers and do not become arrays."""
    found: Array = np.where(condition, a, b)
    return found[()]


def only_if(condition: Array, x: Array) -> Array:
    """`x` where the condition holds, and NaN elsewhere."""
    return _where(condition, x, np.nan)


def _divide(a: Array, b: Array) -> Array:
    return a / only_if(b != 0, b)


def _power(a: Array, b: Array) -> Array:
    return a**b if isinstance(b, float) and b >= 0 else only_if((a != 0) | (b >= 0), a**b)


OPERATORS: dict[str, Callable[[Array, Array], Array]] = {
    "+": _add,
    "-": lambda a, b: _add(a, -b),
    "*": np.multiply,
    "/": _divide,
    "^": _power,
}


def is_whole(x: Array) -> Array:
    """Where `x` is an integer to within rounding error."""
    return abs(x - np.rint(x)) <= _ROUNDING * abs(x)


def log_factorial(n: Array) -> Array:
    """NaN unless n is a natural number."""
    n = only_if(is_whole(n) & (n >= 0), n)
    stirling = (n + 0.5) * np.log(n) - n + math.log(2 * math.pi) / 2 + 1 / (12 * n) - 1 / (360 * n * n * n)
    return np.where(n < 255, _LOG_FACTORIALS[np.rint(np.fmin(n, 255)).astype(int)], stirling)


def _binomial(n: Array, k: Array) -> Array:
    inside = np.clip(k, 0, n)
    ways = np.rint(np.exp(log_factorial(n) - log_factorial(inside) - log_factorial(n - inside)))
    return only_if(is_whole(k), ways * (k == inside))


def _wave(function: Callable[[Array], Array], x: Array) -> Array:
    return (y := function(x)) * (abs(y) >= 1e-15 * abs(x))


# As in numpy, except where that would hide a pole or a tie.
CALLS: dict[str, Callable[..., Array]] = {
    **{name: getattr(np, function.numpy) for name, function in FUNCTIONS.items() if function.numpy},
    "log": lambda x: np.log(only_if(x > 0, x)),
    "log2": lambda x: np.log2(only_if(x > 0, x)),
    **{name: partial(_wave, getattr(np, FUNCTIONS[name].numpy)) for name in WAVES},
    "tan": lambda x: _divide(_wave(np.sin, x), _wave(np.cos, x)),
    "floor": lambda x: _where(is_whole(x), np.rint(x), np.floor(x)),
    "ceil": lambda x: _where(is_whole(x), np.rint(x), np.ceil(x)),
    "factorial": lambda n: np.rint(np.exp(log_factorial(n))),
    "binomial": _binomial,
    "min": lambda *xs: reduce(np.minimum, xs),
    "max": lambda *xs: reduce(np.maximum, xs),
    "indicator": lambda margin: np.heaviside(margin, 0),
    "integer": lambda *xs: reduce(both, (np.where(is_whole(x), 1, -abs(x - np.rint(x))) for x in xs)),
}


def margin(a: Array, relation: str, b: Array, floor: Array) -> Array:
    """The gap between the sides, relative to their size plus `floor`."""
    gap = _add(b, -a) / (abs(a) + abs(b) + floor)
    if relation in ("==", "!="):
        return TIE - abs(gap) if relation == "==" else abs(gap) - TIE
    return (gap if "<" in relation else -gap) + (TIE if "=" in relation else -TIE)


def both(a: Array, b: Array) -> Array:
    """Failures add up, so that mending one of several counts as progress."""
    return _where(a < 0, a + np.fmin(b, 0), np.minimum(a, b))


def either(a: Array, b: Array) -> Array:
    """The margin of a disjunction."""
    return _where(a > 0, np.fmax(a, b), np.maximum(a, b))
