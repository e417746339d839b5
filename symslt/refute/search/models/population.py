"""Drawing and varying the parameters of a family of models. A candidate is a column of parameters."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from flint import fmpq

from symslt.formula import Node
from symslt.formula.parts import declaration, split_conjuncts
from symslt.numeric.budget import Budget
from symslt.numeric.sampling import simple_numbers
from symslt.refute.search.floats.arrays import HALF, TIE, Array
from symslt.refute.search.floats.batch import Batch
from symslt.refute.search.floats.fitness import fitness, shortfall
from symslt.refute.search.floats.simple_numbers import written_numbers
from symslt.refute.search.models.equations import Constraints, has_equation
from symslt.refute.search.models.families import FACTOR, ModelFamily, ParameterKind
from symslt.refute.search.models.spaces import Path
from symslt.refute.search.models.thresholds import Thresholds

CLEAR = 1e-9  # a failure by this relative margin is no rounding error
_WIDTH = 24
_LATTICES = [*[(0, 1), (-1, 1)] * 2, (-1, 0, 1), (0, 0.5, 1), (0, 1, 2, 3), (-2, -1, 0, 1, 2), (0, 0, 0, 1), (0, 1, 10)]
_LATTICES += [(0.25, 0.5, 0.75, 1)]
_SHARES = np.array([1 / 2, 1 / 3, 2 / 3, 1 / 4, 3 / 4, 1 / 5, 4 / 5, 1 / 10, 9 / 10, 1 / 100, 99 / 100])


def _patterns(path: Path) -> list[int]:
    """Which of two values an entry has in some regular layouts, such as disjoint events or a shattered set; or -1."""
    if len(path) != 3 or not all(isinstance(k, int | fmpq) and k >= 0 for k in path[1:]):
        return [-1] * 4
    i, j = (int(k) for k in path[1:])
    i = i if isinstance(path[1], int) else max(i - 1, 0)  # atoms and members count from 0, but sequences from 1
    return [int(i == j), int(i != j), i >> j & 1, j >> i & 1]


class Population:
    """Draws, mutates and scores columns of parameters for one family of models."""

    def __init__(self, family: ModelFamily, rng: np.random.Generator, budget: Budget) -> None:
        self.family, self.conjecture, self.rng, self.budget = family, family.conjecture, rng, budget
        self.is_blind = False  # whether floating point has nothing to say of the claim
        parameters = family.parameters
        self.kinds = {kind: np.array([p.kind is kind for p in parameters], bool)[:, None] for kind in ParameterKind}
        self.sizes = np.array([max(p.size, 1) for p in parameters], float)[:, None]
        self.owners = list(dict.fromkeys(p.path[0] for p in parameters))
        self.owner = np.array([self.owners.index(p.path[0]) for p in parameters], int)
        self.alone = np.array([len(p.path) == 1 for p in parameters], bool)[:, None]
        self.palettes = self._palettes()
        self.patterns = np.array([_patterns(p.path) for p in parameters], int).reshape(-1, 4).T
        self.equations = Constraints(family, self.legal(rng.uniform(0.2, 0.8, (len(parameters), 1))), budget)
        given = (node for node in self.conjecture.given if declaration(node)[0] in ("", "integer"))
        self.given = [part for node in given for part in split_conjuncts(node)]
        self.thresholds = Thresholds(family, (self.conjecture.claim, *self.given))

    def _palettes(self) -> Array:
        """All the numbers under one name come from one row, since bounds and extreme cases concern them together."""
        written = [float(x) for x in written_numbers(self.conjecture) if x < 1e9] or [1]
        uniform, normal = self.rng.random(_WIDTH), self.rng.standard_normal(_WIDTH)
        rows: list[Array] = [*_LATTICES, written, uniform, 2 * uniform - 1, np.exp(normal), 2 * normal]
        return np.array([np.resize(row, _WIDTH) for row in rows])

    def legal(self, columns: Array) -> Array:
        columns = np.where(self.kinds[ParameterKind.INTEGER], np.rint(columns), columns)
        columns = np.where(self.kinds[ParameterKind.CHOICE], np.rint(columns) % self.sizes, columns)
        return np.where(self._improper(columns), 1 / self.sizes, columns)

    def _improper(self, columns: Array) -> Array:
        return self.kinds[ParameterKind.SHARE] & ~(abs(columns - 0.5) < 0.4999)

    def _fresh(self, size: int) -> Array:
        self.budget.tick(100 + len(self.owner) * size / 20)
        u, v = self.rng.random((2, len(self.owner), size))
        style = self.rng.integers(len(self.palettes), size=(len(self.owners), size))[self.owner]
        layout = self.rng.integers(3 * len(self.patterns), size=(len(self.owners), size))[self.owner]
        pattern = self.patterns[layout % len(self.patterns), np.arange(len(self.owner))[:, None]]
        places = np.where((layout < len(self.patterns)) & (pattern >= 0), pattern, u * _WIDTH).astype(int)
        scalars = np.where(v < 0.65, simple_numbers(u, bias=1.5), u)
        reals = np.where(self.alone & (v < 0.8), scalars, self.palettes[style, places])
        shares = np.where(style % 2, 1 / self.sizes, np.where(v < 0.8, _SHARES[(u * len(_SHARES)).astype(int)], u))
        choices = np.floor(u * self.sizes)
        return self.legal(
            np.where(
                self.kinds[ParameterKind.SHARE], shares, np.where(self.kinds[ParameterKind.CHOICE], choices, reals)
            )
        )

    def batch(self, columns: Array) -> Batch:
        self.budget.tick(10 + 2 * len(columns))
        return Batch(self.conjecture, self.family.candidates(columns), columns.shape[1], self.budget)

    def sample(self, size: int, hints: Mapping[str, float]) -> Array:
        """Candidates that satisfy the hypotheses if possible: each in turn filters the names that it first uses."""
        hinted = np.array([hints.get(str(owner), np.nan) for owner in self.owners])[self.owner][:, None]

        def uses(node: Node) -> set[str]:
            return set(self.conjecture.reach(node)).intersection(self.owners)

        columns = np.where(np.isnan(hinted) | (np.arange(size) % 2 == 1), self._fresh(size), hinted)
        columns = self.equations.settle(columns)
        kept = np.array([parameter.path[0] == FACTOR for parameter in self.family.parameters], bool)
        for node in sorted(self.given, key=lambda node: (not has_equation(node), len(uses(node)))):
            allowed = np.flatnonzero((self.batch(columns).margin(node) > 0) & ~self._improper(columns).any(0))
            kept |= np.isin(self.owner, [self.owners.index(name) for name in uses(node)])
            if 0 < allowed.size < size:
                columns = np.where(kept[:, None], columns[:, np.resize(allowed, size)], columns)
        return self._tightened(self.equations.settle(columns))

    def _tightened(self, columns: Array) -> Array:
        if self.thresholds.rows:
            self.equations.settle(self.thresholds.tighten(self.batch(columns), columns, self.rng))
        return columns

    def margins(self, columns: Array, floor: Array = TIE) -> tuple[Array, Array]:
        """The claim's margin and the hypotheses' shortfall."""
        batch = self.batch(columns)
        batch.floor = floor
        missing, claim = shortfall(batch, self.given), batch.margin(self.conjecture.claim, -HALF)
        self.is_blind = batch.is_blind
        return claim, missing + (np.isnan(claim) & batch.lost) + self._improper(columns).any(0)

    def score(self, columns: Array, floor: Array = TIE) -> Array:
        return fitness(*self.margins(columns, floor))

    def mutate(self, columns: Array) -> Array:
        count, size = columns.shape
        everyone, fresh = np.arange(size), self._fresh(size)
        weights = np.bincount(self.owner)[self.owner] ** -0.6  # a scalar gets more attention than an entry of a table
        for chance in (1, 0.4):
            way, u, go = self.rng.random((3, size))
            target, other = self.rng.choice(count, (2, size), p=weights / weights.sum())
            stride = 10 ** (0.3 - 4 * u * u) * self.rng.standard_normal(size)
            old, one = columns[target, everyone], np.arange(count)[:, None] == target
            equal = one | (
                (abs(columns) == abs(old)) & self.kinds[ParameterKind.REAL]
            )  # ties move together, so that they last
            named = self.owner[:, None] == self.owner[target]
            scatter = np.sin(1e4 * abs(columns) + 1e3 * u)  # as good as random, but the same for equal values
            moves = [  # the end of its share of the children, the parameters that move, and where to
                (0.22, one, fresh),
                (0.34, one, columns[other, everyone] * np.where(u < 0.75, 1, -1)),
                (0.50, one, columns + stride),
                (0.62, one, columns * np.exp(stride)),
                (0.76, equal, columns * np.exp(stride)),
                (0.80, equal, columns + stride),
                (0.85, named, columns * np.exp(stride)),
                (0.88, named, fresh),
                (1.00, self.rng.random((count, size)) < 0.5, columns * np.exp(stride * scatter)),
            ]
            start = 0.0
            for end, rows, moved in moves:
                columns = np.where(rows & ((start <= way) & (way < end) & (go < chance)), moved, columns)
                start = end
        self.budget.tick(200 + count * size / 10)
        return self._tightened(self.equations.settle(self.legal(columns)))
