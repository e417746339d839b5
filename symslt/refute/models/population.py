"""Drawing, varying and simplifying the parameters of a family of models. A candidate is a column of parameters."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from symslt.formula import Node
from symslt.refute.floats.arrays import TIE, Array
from symslt.refute.floats.batch import Batch
from symslt.refute.floats.descent import fitness, shortfall
from symslt.refute.floats.simple import SIMPLE_FLOATS, awkwardness, written_numbers
from symslt.refute.limits import Budget
from symslt.refute.models.equations import Equations, has_equation
from symslt.refute.models.families import Family, Kind
from symslt.refute.setting import conjuncts, declaration

CLEAR = 1e-9  # a failure by this relative margin is no rounding error
_WIDTH = 24
_SHARES = np.array([1 / 2, 1 / 3, 2 / 3, 1 / 4, 3 / 4, 1 / 5, 4 / 5, 1 / 10, 9 / 10, 1 / 100, 99 / 100])


class Population:
    def __init__(self, family: Family, rng: np.random.Generator, budget: Budget) -> None:
        self.family, self.setting, self.rng, self.budget = family, family.setting, rng, budget
        parameters = family.parameters
        self.kinds = {kind: np.array([p.kind is kind for p in parameters], bool)[:, None] for kind in Kind}
        self.sizes = np.array([max(p.size, 1) for p in parameters], float)[:, None]
        self.owners = list(dict.fromkeys(p.path[0] for p in parameters))
        self.owner = np.array([self.owners.index(p.path[0]) for p in parameters], int)
        self.alone = np.array([len(p.path) == 1 for p in parameters], bool)[:, None]
        self.palettes = self._palettes()
        self.equations = Equations(family, self._legal(rng.uniform(0.2, 0.8, (len(parameters), 1))), budget)
        given = (node for node in self.setting.given if declaration(node)[0] in ("", "integer"))
        self.given = [part for node in given for part in conjuncts(node)]

    def _palettes(self) -> Array:
        """All the numbers under one name come from one row, since bounds and extreme cases concern them together."""
        written = [float(x) for x in written_numbers(self.setting) if x < 1e9] or [1]
        uniform, normal = self.rng.random(_WIDTH), self.rng.standard_normal(_WIDTH)
        rows: list[Array] = [
            [0, 1],
            [-1, 1],
            [-1, 0, 1],
            [0, 1],
            [-1, 1],
            [0, 1 / 2, 1],
            [0, 1, 2, 3],
            [-2, -1, 0, 1, 2],
            written,
        ]
        rows += [
            [0, 0, 0, 1],
            [0, 1, 10],
            [1 / 4, 1 / 2, 3 / 4, 1],
            uniform,
            2 * uniform - 1,
            np.exp(normal),
            2 * normal,
        ]
        return np.array([np.resize(row, _WIDTH) for row in rows])

    def _legal(self, columns: Array) -> Array:
        columns = np.where(self.kinds[Kind.INTEGER], np.rint(columns), columns)
        columns = np.where(self.kinds[Kind.CHOICE], np.rint(columns) % self.sizes, columns)
        return np.where(self._improper(columns), 1 / self.sizes, columns)

    def _improper(self, columns: Array) -> Array:
        return self.kinds[Kind.SHARE] & ~(abs(columns - 0.5) < 0.4999)

    def _fresh(self, size: int) -> Array:
        self.budget.spend(60 + len(self.owner) * size / 30)
        u, v = self.rng.random((2, len(self.owner), size))
        style = self.rng.integers(len(self.palettes), size=(len(self.owners), size))[self.owner]
        reals = self.palettes[style, (u * _WIDTH).astype(int)]
        reals = np.where(
            self.alone & (v < 0.8),
            np.where(v < 0.65, SIMPLE_FLOATS[(u**1.5 * len(SIMPLE_FLOATS)).astype(int)], u),
            reals,
        )
        shares = np.where(style % 2, 1 / self.sizes, np.where(v < 0.8, _SHARES[(u * len(_SHARES)).astype(int)], u))
        choices = np.floor(u * self.sizes)
        return self._legal(np.where(self.kinds[Kind.SHARE], shares, np.where(self.kinds[Kind.CHOICE], choices, reals)))

    def batch(self, columns: Array) -> Batch:
        self.budget.spend(10 + 2 * len(columns))
        return Batch(self.setting, self.family.candidates(columns), columns.shape[1], self.budget)

    def sample(self, size: int, hints: Mapping[str, float]) -> Array:
        """Candidates that satisfy the hypotheses if possible: each in turn filters the names that it first uses."""
        hinted = np.array([hints.get(str(owner), np.nan) for owner in self.owners])[self.owner][:, None]

        def fresh() -> Array:
            return np.where(np.isnan(hinted) | (np.arange(size) % 2 == 1), self._fresh(size), hinted)

        def uses(node: Node) -> set[str]:
            return set(self.setting.reach(node)).intersection(self.owners)

        columns, kept = (
            self.equations.settle(fresh()),
            np.array([p.path[0] == "(factor)" for p in self.family.parameters], bool),
        )
        for node in sorted(self.given, key=lambda node: (not has_equation(node), len(uses(node)))):
            allowed = np.flatnonzero((self.batch(columns).margin(node) > 0) & ~self._improper(columns).any(0))
            kept |= np.isin(self.owner, [self.owners.index(name) for name in uses(node)])
            if 0 < allowed.size < size:
                columns = np.where(kept[:, None], columns[:, np.resize(allowed, size)], columns)
        return self.equations.settle(columns)

    def margins(self, columns: Array, floor: Array = TIE) -> tuple[Array, Array]:
        """The claim's margin and the hypotheses' shortfall."""
        batch = self.batch(columns)
        batch.floor = floor
        missing, claim = shortfall(batch, self.given), batch.margin(self.setting.claim)
        return claim, missing + (np.isnan(claim) & batch.lost) + self._improper(columns).any(0)

    def score(self, columns: Array, floor: Array = TIE) -> Array:
        return fitness(*self.margins(columns, floor))

    def mutate(self, columns: Array) -> Array:
        count, size = columns.shape
        everyone, fresh = np.arange(size), self._fresh(size)
        for chance in (1, 0.4):
            way, u, go = self.rng.random((3, size))
            target, other = self.rng.integers(count, size=(2, size))
            stride = 10 ** (0.3 - 4 * u * u) * self.rng.standard_normal(size)
            old, one = columns[target, everyone], np.arange(count)[:, None] == target
            equal = one | ((abs(columns) == abs(old)) & self.kinds[Kind.REAL])  # ties move together, and so last
            named = self.owner[:, None] == self.owner[target]
            moves = [
                (0.22, one, fresh),
                (0.34, one, columns[other, everyone] * np.where(u < 0.75, 1, -1)),
                (0.50, one, columns + stride),
                (0.62, one, columns * np.exp(stride)),
                (0.76, equal, columns * np.exp(stride)),
                (0.80, equal, columns + stride),
                (0.85, named, columns * np.exp(stride)),
                (0.88, named, fresh),
                (
                    1.00,
                    self.rng.random((count, size)) < 0.5,
                    columns * np.exp(stride * np.sin(1e4 * abs(columns) + 1e3 * u)),
                ),
            ]
            start = 0.0
            for end, rows, moved in moves:
                columns = np.where(rows & ((start <= way) & (way < end) & (go < chance)), moved, columns)
                start = end
        self.budget.spend(200 + count * size / 10)
        return self.equations.settle(self._legal(columns))

    def simplest(self, column: Array) -> Array:
        """A candidate that fails in the same way, with simpler numbers."""
        claim = self.margins(column[:, None])[0][0]
        pivots = {equation.pivot for equation in self.equations.solved}
        for k in (*np.argsort(-awkwardness(column), kind="stable"), *range(len(column))):
            if k in pivots or column[k] == 0:
                continue
            unit = 10 ** (np.floor(np.log10(abs(column[k]))) - np.arange(5))
            values = np.concatenate(
                [SIMPLE_FLOATS, np.floor(column[k] / unit) * unit, np.ceil(column[k] / unit) * unit]
            )
            values = np.array([float(f"{x:.6g}") for x in values])
            values = values[awkwardness(values) < awkwardness(column[k])]
            if not values.size:
                continue
            alone = np.where(np.arange(len(column))[:, None] == k, values, column[:, None])
            tied = np.where(
                abs(column[:, None]) == abs(column[k]), values * np.sign(column * column[k])[:, None], column[:, None]
            )
            options = self.equations.settle(self._legal(np.hstack([alone, tied])))
            margins, missing = self.margins(options)
            same = np.isnan(margins) if np.isnan(claim) else margins <= max(claim, -CLEAR)
            options = np.hstack([column[:, None], options[:, same & (missing == 0)]])
            column = options[:, awkwardness(options).sum(0).argmin()]
        return column
