"""Tables, vectors and random variables whose entries are arrays, with a candidate in each column."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.values import Functional, FunctionTable, Value, Vector, coordinates
from symslt.refute.search.floats.arrays import ZERO, Array


class RandomVariable(NamedTuple):
    """A random variable: a value for each atom of one factor of the sample space. A value may be another one."""

    factor: int
    values: list[Value]


class Candidates(NamedTuple):
    """Models of one shape. The sample space is a product of factors, each given by its atoms' probabilities."""

    values: dict[str, Value]
    factors: Sequence[list[Array]] = ()
    points: Sequence[float] = (0.0,)  # those of the tables


class Outside(NoAnswer):
    """A sequence lacks this term."""

    def __init__(self, index: float) -> None:
        self.index = index


class Beyond(NoAnswer):
    """Floating point has no cheap estimate of this, though the exact evaluator may have its value."""


def select(condition: Array, a: Value, b: Value) -> Value:
    """`np.where`, for vectors and functions too."""
    if isinstance(condition, bool | np.bool_):
        return a if condition else b
    if isinstance(a, Vector) or isinstance(b, Vector):
        return Vector(np.where(condition, x, y) for x, y in coordinates(a, b, ZERO))
    if isinstance(a, FunctionTable) and isinstance(b, FunctionTable) and a.entries.keys() == b.entries.keys():
        return replace(a, entries={x: select(condition, y, b.entries[x]) for x, y in a.entries.items()})
    if callable(a) or callable(b):
        return lambda x: select(condition, apply(a, x), apply(b, x))
    return np.where(condition, numeric(a), numeric(b))


def numeric(x: Value) -> Array:
    """`x`, if it is a number or an array of them. Raises `NoAnswer` otherwise."""
    if not isinstance(x, float | np.ndarray):
        raise NoAnswer
    return x


def apply(function: Value, x: Value) -> Value:
    """The value of a function, a sequence or a table at `x`."""
    if callable(function):
        return function(x)
    if isinstance(function, Functional):
        return function.at(x, apply)
    if not isinstance(function, FunctionTable):
        raise NoAnswer
    if isinstance(numeric(x), float) and x in function.entries:
        return function.entries[x]
    if isinstance(x, float) and function.indexed:
        raise Outside(x)
    found = next(iter(function.entries.values()))
    for (low, a), (high, b) in pairwise(function.entries.items()):
        if function.sloped:
            found = found + (numeric(b) - numeric(a)) * np.clip((x - low) / (high - low), 0, 1)
        else:
            found = select(x >= high, b, found)
    return found


def constant(x: Value) -> float:
    """`x`, if it is one number for all candidates. Raises `NoAnswer` otherwise."""
    if not isinstance(x, float):
        raise NoAnswer
    return x


def pick(positions: Array, values: Sequence[Value]) -> Value:
    """For each of the positions, the value at that place in the list."""
    found = values[0]
    for k, x in enumerate(values[1:], 1):
        found = select(positions == k, x, found)
    return found + 0 * positions if isinstance(found, float | np.ndarray) and not values[1:] else found
