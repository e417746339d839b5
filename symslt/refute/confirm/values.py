"""What a name can stand for in a finite model, besides a number, a truth value, a label and a list (a finite set)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import zip_longest
from typing import Any, NamedTuple

from flint import fmpq

from symslt.formula.tree import Node
from symslt.refute.confirm.arithmetic import ONE, ZERO, Numbers
from symslt.refute.confirm.errors import NoAnswer

Value = Any


class Vector(tuple[Value, ...]):
    """Coordinates. Missing ones are 0, and so the number 0, an empty sum, serves as the zero vector."""


class IndexedFamily(dict[Value, Value]):
    """A family such as `[f(x[i]) for i in 1..n]`, of which nothing is known outside its indices."""


class FiniteLaw(NamedTuple):
    """Points with their probabilities; with `repeated`, the law of an endless independent sequence of them."""

    atoms: list[tuple[Value, Any]]
    repeated: bool = False


class Described(NamedTuple):
    """A set of numbers, given by a test of membership."""

    has: Callable[[Value], bool]


class NamedLaw(NamedTuple):
    """A law such as `Normal(0, 1)`; with `repeated`, that of an endless independent sequence."""

    name: str
    parameters: tuple[Value, ...]
    repeated: bool = False


@dataclass(frozen=True)
class Explicit:
    """A function or a set that a witness gives by its formula, which has no free names."""

    formula: Node


class Span(NamedTuple):
    """The integers or the reals between two ends, either of which may be missing."""

    low: Any = None
    high: Any = None
    integers: bool = True


@dataclass(frozen=True, eq=False)
class Generic:
    """Stands for all the points that no table tells from `point`. Only a table accepts it."""

    point: fmpq


@dataclass(frozen=True, eq=False)
class Far(Generic):
    """Stands for all the integers from `point` on, which stay past the end of each table if `room` is taken off."""

    room: fmpq


@dataclass(eq=False)
class FunctionTable:
    """A function, or with `indexed` a sequence. Numeric entries extend to all reals, and to a constant past the ends.

    Between two entries it keeps the value of the lower one or, with `sloped`, follows a straight line.
    """

    entries: dict[Value, Value]
    indexed: bool = False
    sloped: bool = False
    asked: set[Value] = field(default_factory=set)

    def at(self, key: Value, numbers: Numbers) -> Value:
        if isinstance(key, Generic) and not self.sloped:
            key = key.point
        elif isinstance(key, fmpq | str | bool):
            self.asked.add(key)
        if isinstance(key, fmpq | str | bool) and key in self.entries:
            return self.entries[key]
        if not (self.entries and all(isinstance(point, fmpq) for point in self.entries)):
            raise NoAnswer
        points = sorted(self.entries)
        reached = sum(numbers.compare(key, point) >= 0 for point in points)
        low, high = points[max(reached - 1, 0)], points[min(reached, len(points) - 1)]
        if low == high or not self.sloped:
            return self.entries[low]
        slope = numbers.combine("/", numbers.combine("-", self.entries[high], self.entries[low]), high - low)
        return numbers.combine("+", self.entries[low], numbers.combine("*", slope, numbers.combine("-", key, low)))


class Functional(NamedTuple):
    """A function of a sequence, or of another function, that reads its argument only at `places`.

    The table takes the value at the first place, its entries take that at the second, and so on.
    """

    places: list[Value]
    table: Value

    def at(self, argument: Value, apply: Callable[[Value, Value], Value]) -> Value:
        return reduce(apply, (apply(argument, place) for place in self.places), self.table)


@dataclass
class Model:
    """The value of each deterministic name, and those of the random ones at each outcome."""

    fixed: dict[str, Value]
    outcomes: FiniteLaw = field(default_factory=lambda: FiniteLaw([({}, ONE)]))

    def tables(self) -> Iterator[FunctionTable]:
        pending = [*self.fixed.values(), *(value for row, _ in self.outcomes.atoms for value in row.values())]
        for value in pending:
            if isinstance(value, FunctionTable):
                yield value
                pending += value.entries.values()
            elif isinstance(value, list | Functional):
                pending += value


def coordinates(u: Value, v: Value, zero: Value = ZERO) -> Iterator[tuple[Value, Value]]:
    """Matching coordinates of two vectors."""
    if not all(isinstance(x, Vector) or (isinstance(x, fmpq | float) and not x) for x in (u, v)):
        raise NoAnswer
    return zip_longest(u or (), v or (), fillvalue=zero)


def combine(
    operate: Callable[[str, Value, Value], Value], operator: str, a: Value, b: Value, zero: Value = ZERO
) -> Value:
    """Extends `operate`, which is arithmetic on numbers, to vectors."""
    if not (isinstance(a, Vector) or isinstance(b, Vector)):
        return operate(operator, a, b)
    if operator in "+-":
        return Vector(operate(operator, x, y) for x, y in coordinates(a, b, zero))
    if operator == "^" or isinstance(a, Vector) == isinstance(b, Vector) or (operator == "/" and isinstance(b, Vector)):
        raise NoAnswer
    u, factor = (a, b) if isinstance(a, Vector) else (b, a)
    return Vector(operate(operator, x, factor) for x in u)


class Bindings(NamedTuple):
    """The values of the bound variables, and of the sources of randomness that have been drawn."""

    bound: dict[str, Value]
    draws: dict[str, Value]

    def bind(self, name: str, value: Value) -> Bindings:
        return Bindings({**self.bound, name: value}, self.draws)

    def draw(self, source: str, value: Value) -> Bindings:
        return Bindings(self.bound, {**self.draws, source: value})


TOP = Bindings({}, {})
