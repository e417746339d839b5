"""All the models of one shape, as a function of numeric parameters: in floats for the search, and exactly."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

import numpy as np
from flint import fmpq

from symslt.refute.confirm.arithmetic import HALF, ONE
from symslt.refute.confirm.conjecture import OUTCOME, Conjecture
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.values import FiniteLaw, Functional, FunctionTable, Model, Value, Vector
from symslt.refute.search.floats.arrays import Array
from symslt.refute.search.floats.structures import Candidates, RandomVariable, pick
from symslt.refute.search.models.shapes import ModelShape, is_set_of_points
from symslt.refute.search.models.spaces import Path, Placed
from symslt.refute.search.sorts import InferredSort

MAX_OUTCOMES = 1024
MAX_PARAMETERS = 400
FACTOR = "(factor)"  # in the paths of the sample space's parameters, where the others have a name
_KNOTS = [fmpq(-1), fmpq(0), HALF, ONE, fmpq(2)]  # of a real function


class ParameterKind(Enum):
    REAL = auto()
    INTEGER = auto()
    CHOICE = auto()  # one of 0, 1, ..., size - 1
    SHARE = auto()  # of the probability that the atoms before it have left; its size is the number still to come


class Parameter(NamedTuple):
    """One number of a model. `path` says where it stands."""

    path: Path
    kind: ParameterKind = ParameterKind.REAL
    size: int = 0


class Choice(NamedTuple):
    """A value that a parameter picks from a list."""

    parameter: int
    options: list[Value]


class Leaf(NamedTuple):
    """A value that is a parameter itself."""

    parameter: int


class Shares(NamedTuple):
    """The probabilities of some atoms, and for a law their values."""

    parameters: list[int]
    points: list[Value] | None = None


class ModelFamily:
    """Its sketch is a model with a `Leaf`, a `Choice` or `Shares` wherever parameters decide."""

    def __init__(
        self, conjecture: Conjecture, sorts: Mapping[str, InferredSort], shape: ModelShape, indices: Sequence[fmpq]
    ) -> None:
        self.conjecture, self.shape, self.indices = conjecture, shape, sorted(indices)
        self._numbers: dict[Parameter, int] = {}
        self._sequences = {name for name, sort in sorts.items() if sort.indexed}
        self._members: dict[InferredSort, list[Value]] = {}  # of the first set of each sort
        has_set_of_points = any(map(is_set_of_points, sorts.values()))
        self.points = [*map(fmpq, range(max(shape.atoms, shape.members if has_set_of_points else 0)))]
        self._keys: set[fmpq] = set()
        self.factors = [None if k is None else self._shares((FACTOR, k), shape.atoms) for k in shape.space.factors]
        self.sizes = [shape.atoms if shares else 2 for shares in self.factors]
        if math.prod(self.sizes) > MAX_OUTCOMES:
            raise NoAnswer
        sets_first = sorted(sorts, key=lambda name: sorts[name].kind != "set")
        made = {name: self._named(name, sorts[name]) for name in sets_first}
        self.outcomes = math.prod(self.sizes)
        self.sketch = {name: made[name] for name in sorts}
        self.parameters = list(self._numbers)

    def _parameter(self, path: Path, kind: ParameterKind = ParameterKind.REAL, size: int = 0) -> int:
        if len(self._numbers) > MAX_PARAMETERS:
            raise NoAnswer
        if self.shape.repeats and path[0] in self._sequences:
            path = (path[0], "any term", *path[2:])
        return self._numbers.setdefault(Parameter(path, kind, size), len(self._numbers))

    def _shares(self, path: Path, atoms: int) -> Shares:
        return Shares([self._parameter((*path, k), ParameterKind.SHARE, atoms - k) for k in range(atoms - 1)])

    def _choice(self, path: Path, options: list[Value]) -> Choice:
        return Choice(self._parameter(path, ParameterKind.CHOICE, len(options)), options)

    def _named(self, name: str, sort: InferredSort) -> Value:
        if name in self.shape.counts:
            return self.shape.counts[name]
        return (
            self._random(sort, (name,)) if self.conjecture.source.get(name) == OUTCOME else self._fixed(sort, (name,))
        )

    def _fixed(self, sort: InferredSort, path: Path) -> Value:
        sort = sort.known
        if path[0] in self.shape.options:
            return self._choice(path, self.shape.options[path[0]])
        match sort.kind:
            case "truth":
                return self._choice(path, [False, True])
            case "number" if path[0] in self.conjecture.vectors:
                return Vector(Leaf(self._parameter((*path, k))) for k in range(self.shape.dimension))
            case "number":
                return Leaf(
                    self._parameter(
                        path, ParameterKind.INTEGER if path[0] in self.conjecture.integers else ParameterKind.REAL
                    )
                )
            case "point":
                return self._choice(path, self.points)
            case "law":
                points = [self._atom(sort.parts[0], path, k) for k in range(self.shape.atoms)]
                return self._shares((*path, "share"), self.shape.atoms)._replace(points=points)
            case "set":
                member = sort.parts[0].known
                first = member not in self._members
                make = self._atom if first else lambda sort, path, k: self._fixed(sort, (*path, k))
                members = [make(member, path, k) for k in range(self.shape.members)]
                self._members.setdefault(member, members)
                return members
        own = self._table(sort, path, self._fixed)
        members = self._members.get(sort, [])  # a hypothesis may want it in a set
        return self._choice((*path, "member"), [*members, own]) if members else own

    def _atom(self, sort: InferredSort, path: Path, k: int) -> Value:
        """The k-th of several things that may as well differ."""
        return self.points[k] if sort.known.kind == "point" and k < len(self.points) else self._fixed(sort, (*path, k))

    def _table(self, sort: InferredSort, path: Path, entry: Callable[[InferredSort, Path], Value]) -> Value:
        argument, result = (part.known for part in sort.parts)
        if argument.kind == "function":
            places, nested = self._arguments(argument), result
            for _ in places:
                nested = InferredSort("function", argument.parts[1], nested)
            return Functional(places, entry(nested, path))
        entries = {key: entry(result, (*path, key)) for key in self._arguments(sort)}
        return FunctionTable(entries, sort.indexed, self.conjecture.has_slopes and not sort.indexed)

    def _arguments(self, function: InferredSort) -> list[Value]:
        """Those at which a function is tabulated."""
        kind = function.parts[0].known.kind
        if kind == "truth":
            return [False, True]
        if kind not in ("point", "number"):
            raise NoAnswer
        numbers = self.indices if function.indexed else sorted({*_KNOTS, *self.indices})
        self._keys.update(keys := self.points if kind == "point" else numbers)
        return keys

    def _random(self, sort: InferredSort, path: Path) -> Value:
        space = self.shape.space
        if path in space.sites:
            own = space.sites[path]
            return self._label(own) if path in space.labels else self._free(sort, path, own)
        if placed := space.placed.get(path):
            return self._placed(sort, placed, placed.factors, 0)
        if sort.known.kind == "function" and sort.known.indexed:
            return self._table(sort.known, path, self._random)
        is_free = any(path[:k] in space.free for k in range(1, len(path) + 1))
        return self._free(sort, path, space.shared if is_free else ())

    def _label(self, factors: tuple[int, ...], number: int = 0) -> Value:
        """A number that tells the atom of each factor."""
        if not factors:
            return fmpq(number)
        size = self.sizes[factors[0]]
        return RandomVariable(factors[0], [self._label(factors[1:], number * size + k) for k in range(size)])

    def _placed(self, sort: InferredSort, placed: Placed, factors: tuple[int, ...], total: int) -> Value:
        if factors:
            size = self.sizes[factors[0]]
            return RandomVariable(
                factors[0], [self._placed(sort, placed, factors[1:], (total + k) % size) for k in range(size)]
            )
        return fmpq(2 * total - 1) if placed.is_sign else self._atom(sort, placed.law, total)

    def _free(self, sort: InferredSort, path: Path, factors: tuple[int, ...]) -> Value:
        if not factors:
            return self._fixed(sort, path)
        return RandomVariable(
            factors[0], [self._free(sort, (*path, k), factors[1:]) for k in range(self.sizes[factors[0]])]
        )

    def candidates(self, columns: Array) -> Candidates:
        """The models whose parameters are the columns."""

        def build(part: Value) -> Value:
            match part:
                case Leaf(k):
                    return columns[k]
                case Choice(k, options):
                    return pick(columns[k], list(map(build, options)))
                case RandomVariable(factor, values):
                    return RandomVariable(factor, list(map(build, values)))
                case fmpq():
                    return np.float64(part)
                case bool():
                    return np.float64(1 if part else -1)
                case FunctionTable(entries):
                    return replace(part, entries={build(x): build(y) for x, y in entries.items()})
            return _assemble(part, build, columns)

        factors = [build(shares or [HALF, HALF]) for shares in self.factors]
        keys = sorted(map(float, self._keys)) or [0.0]
        return Candidates({name: build(part) for name, part in self.sketch.items()}, factors, keys)

    def model(self, numbers: Sequence[Value]) -> Model:
        """The model with these exact parameters."""

        def build(part: Value, outcome: Sequence[int] = ()) -> Value:
            match part:
                case Leaf(k):
                    return numbers[k]
                case Choice(k, options):
                    return build(options[int(numbers[k])])
                case RandomVariable(factor, values):
                    return build(values[outcome[factor]], outcome)
                case fmpq() | bool():
                    return part
                case FunctionTable(entries):
                    return replace(part, entries={x: build(y, outcome) for x, y in entries.items()}, asked=set())
            return _assemble(part, build, numbers)

        shares = (
            x for x, parameter in zip(numbers, self.parameters, strict=True) if parameter.kind is ParameterKind.SHARE
        )
        if not all(isinstance(x, fmpq) for x in shares):
            raise NoAnswer
        random = {name: part for name, part in self.sketch.items() if name in self.conjecture.source}
        factors = [build(shares or [HALF, HALF]) for shares in self.factors]
        outcomes = [
            (
                {name: build(part, atoms) for name, part in random.items()},
                math.prod(map(list.__getitem__, factors, atoms), start=ONE),
            )
            for atoms in product(*map(range, self.sizes))
        ]
        return Model(
            {name: build(part) for name, part in self.sketch.items() if name not in random}, FiniteLaw(outcomes)
        )


def _assemble(part: Value, build: Callable[[Value], Value], numbers: Sequence[Value]) -> Value:
    """A set, a vector, a functional, a list of probabilities or a law."""
    if isinstance(part, Functional):
        return Functional(*map(build, part))
    if not isinstance(part, Shares):
        return type(part)(map(build, part))
    left, probabilities = 1, []
    for k in part.parameters:
        probabilities.append(left * numbers[k])
        left = left * (1 - numbers[k])
    probabilities.append(left)
    return (
        probabilities
        if part.points is None
        else FiniteLaw(list(zip(map(build, part.points), probabilities, strict=True)))
    )
