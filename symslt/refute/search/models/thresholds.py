"""Scalars such as the t of P(X >= t) and the B of abs(X) <= B. A claim is sharpest where they touch what they bound."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from symslt.formula import Node, tree
from symslt.formula.tree import Compare, Name
from symslt.refute.confirm.values import Value
from symslt.refute.search.floats.arrays import Array
from symslt.refute.search.floats.batch import Batch
from symslt.refute.search.models.families import ModelFamily, ParameterKind


class Thresholds:
    def __init__(self, family: ModelFamily, formulas: Sequence[Node]) -> None:
        scalars = {
            p.path[0]: k for k, p in enumerate(family.parameters) if len(p.path) == 1 and p.kind is ParameterKind.REAL
        }
        compared = [
            (side.name, node)
            for node in formulas
            for part in tree.walk(node)
            if isinstance(part, Compare) and len(family.conjecture.free(part)) > 1
            for side in part.operands
            if isinstance(side, Name) and side.name in scalars
        ]
        self.rows = {name: scalars[name] for name, _ in compared}
        self.formulas = list(dict.fromkeys(node for _, node in compared))

    def tighten(self, batch: Batch, columns: Array, rng: np.random.Generator) -> Array:
        """Move some thresholds, in place, onto a value that they are compared with: often the largest or the least."""
        size = batch.size
        seen: dict[str, list[Array]] = {}

        def watch(node: Compare, sides: list[Value]) -> None:
            for k, operand in enumerate(node.operands):
                for x in sides[max(k - 1, 0) : k] + sides[k + 1 : k + 2]:
                    if isinstance(operand, Name) and operand.name in self.rows and isinstance(x, np.ndarray):
                        seen.setdefault(operand.name, []).append((x + np.zeros(size)).reshape(-1, size))

        batch.watch = watch
        for node in self.formulas:
            batch.margin(node)
        for name, values in seen.items():
            ordered = np.sort(np.vstack(values), axis=0)
            place, go, side = rng.random((3, size))
            found = ordered[(np.clip(3 * place - 0.7, 0, 0.999) * len(ordered)).astype(int), np.arange(size)]
            found += np.rint(2 * side - 1) * 1e-6 * abs(found)  # for strict comparisons, and irrational values
            columns[self.rows[name]] = np.where((go < 0.6) & np.isfinite(found), found, columns[self.rows[name]])
        return columns
