"""Guesses at one more hypothesis that would make a claim true."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from symslt.kernel.build import HALF, MINUS_ONE, ONE, TWO, ZERO, le, lt
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, num
from symslt.numeric.budget import Budget
from symslt.prover.scalar.floats import Floats
from symslt.prover.scalar.polynomials import in_order
from symslt.prover.scalar.samples import Samples

MAX_GUESSES = 2
LEAST_SHARE = 0.3  # of the distinct points, that a hypothesis must leave; with fewer, the claim is simply wrong


def repairs(hypotheses: Sequence[Term], conditions: Sequence[Term], claim: Term) -> list[Term]:
    """Further hypotheses, the weakest first, that hold at many sample points and at none where the claim fails."""
    variables = in_order(x for p in (*hypotheses, claim) for x in p.variables)
    with np.errstate(all="ignore"):
        points = Samples.of(variables, hypotheses, Budget(math.inf)).points
        failing = np.any([points.truth(p).false for p in (*conditions, claim)], axis=0)
        guesses = [p for p in conditions if p.op != "or" and p not in hypotheses and points.truth(p).false.any()]
        if failing.any():
            for x in (x for x in variables if x.sort == REAL):
                guesses += _bounds(
                    x, points(x).value[failing], any(p.op == "integer" and p.args[0] is x for p in hypotheses)
                )
        guesses += [le(x, y) for x, y in permutations(variables, 2) if x.sort == y.sort == REAL and failing.any()]
        guesses += [p for p in conditions if p.op == "not" and p not in hypotheses]
        holds = {p: points.truth(p).true for p in guesses if canonical(p) is not canonical(claim)}
    rows = np.column_stack([np.zeros(points.count), *points.columns.values()])
    kept = {p: len(np.unique(rows[where], axis=0)) for p, where in holds.items() if not where[failing].any()}
    least = LEAST_SHARE * len(np.unique(rows, axis=0))
    return sorted((p for p in kept if kept[p] > least), key=lambda p: -kept[p])[:MAX_GUESSES]


def _bounds(x: Term, failures: Floats, whole: bool) -> Iterator[Term]:
    if whole and np.abs(failures).min() < 1000:
        yield from (le(num(int(failures.max()) + 1), x), le(x, num(int(failures.min()) - 1)))
    for c in () if whole else (ZERO, ONE, HALF, TWO, MINUS_ONE):
        yield from (le(c, x), lt(c, x), le(x, c), lt(x, c))
