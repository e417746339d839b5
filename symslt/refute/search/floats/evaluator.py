"""What the parts of the evaluation in floating point share with the `Batch` that calls them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

import numpy as np

from symslt.formula import Node
from symslt.numeric.budget import Budget
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.values import Bindings, Value
from symslt.refute.search.floats.arrays import Array
from symslt.refute.search.floats.structures import Candidates


class Axes:
    """The axes in use, before the last one, which runs over the candidates."""

    def __init__(self) -> None:
        self._lengths: dict[int, int] = {}

    @property
    def cases(self) -> int:
        return math.prod(self._lengths.values())

    @contextmanager
    def lent(self) -> Iterator[list[int]]:
        """A list for `add` to fill. Its axes are free again after the block."""
        own: list[int] = []
        try:
            yield own
        finally:
            for axis in own:
                del self._lengths[axis]

    def add(self, own: list[int], length: int) -> Array:
        """The positions along a new axis."""
        axis = next((k for k in range(-2, -30, -1) if k not in self._lengths), None)
        if axis is None:
            raise NoAnswer
        self._lengths[axis] = length
        own.append(axis)
        return np.arange(length, dtype=float).reshape(-1, *[1] * (-axis - 1))


class BatchEvaluator(Protocol):
    conjecture: Conjecture
    models: Candidates
    size: int
    budget: Budget
    axes: Axes
    blur: float
    lost: Array

    def value(self, node: Node, scope: Bindings) -> Value: ...
    def number(self, node: Node, scope: Bindings) -> Array: ...
    def related(self, a: Value, relation: str, b: Value) -> Array: ...
    def members(self, domain: Value) -> list[Value]: ...
    def charged(self, x: Value) -> Value: ...
    def lose(self, where: Array) -> None: ...
