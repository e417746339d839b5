"""Points that satisfy the hypotheses. Most subgoals are false, and these say so before any work is done on them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from symslt.kernel.build import le, lt, negation
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term
from symslt.numeric.budget import Budget
from symslt.numeric.roots import newton
from symslt.numeric.sampling import draw
from symslt.prover.scalar.floats import Points, approximately
from symslt.prover.scalar.polynomials import gap, in_order, size, slope_in, zeros

ENOUGH, MOST, TRIED = 120, 300, 400


class Samples:
    def __init__(self, points: Points, constraints: tuple[Term, ...], budget: Budget) -> None:
        self.points = points
        self.constraints = constraints
        self.budget = budget

    @staticmethod
    def of(variables: Sequence[Term], constraints: Sequence[Term], budget: Budget) -> Samples:
        return Samples(Points(0, dict.fromkeys(variables, np.zeros(0))), (), budget).where(constraints)

    def __bool__(self) -> bool:
        return self.points.count > 0

    def where(self, formulas: Sequence[Term], start: Points | None = None) -> Samples:
        """Under further hypotheses. Those of the present points, or of `start`, that satisfy them are kept."""
        added = tuple(part for p in formulas for part in _conjuncts(p))
        constraints = (*self.constraints, *added)
        start = start or self.points
        points = _satisfying(start, added)
        if points.count < ENOUGH:
            points = _Sampler(constraints, list(start.columns), self.budget).grown(points, start)
        rounded = {x for p in constraints if p.op == "eq" and len(p.variables) > 1 for x in p.variables}
        return Samples(Points(points.count, points.columns, rounded), constraints, self.budget)

    def refute(self, term: Term, strict: bool = False) -> bool:
        """Whether the term is somewhere below 0 or, with `strict`, not above it."""
        return bool(self.points(term).refute(strict).any())

    def falsify(self, p: Term) -> bool:
        return bool(self.points.truth(p).false.any())

    def sign(self, term: Term) -> int:
        """1 or -1 if the term seems to keep that sign, and otherwise 0."""
        values = self.points(term)
        return int(values.positive.any()) - int(values.negative.any())


def _conjuncts(p: Term) -> Iterator[Term]:
    match p:
        case Term("and", parts):
            yield from (q for part in parts for q in _conjuncts(part))
        case Term("not", (Term("or", parts),)):
            yield from (q for part in parts for q in _conjuncts(negation(part)))
        case Term("not", (Term("not", (q,)),)):
            yield from _conjuncts(q)
        case Term("not", (Term("le" | "lt" as name, (a, b)),)):
            yield lt(b, a) if name == "le" else le(b, a)
        case _:
            yield p


def _satisfying(points: Points, constraints: Sequence[Term]) -> Points:
    good = np.full(points.count, True)
    for p in constraints:
        good &= points.truth(p, lenient=True).true
        if p.op == "eq" and _is_comparison(p) and not _linear_variables(p):
            for x in p.variables:  # elsewhere, a point can satisfy it within rounding and yet be far from a solution
                good &= (points(x).value == 0) | (np.abs(np.log(np.abs(points(x).value))) < 2)
    return points.taken(np.flatnonzero(good))


def _is_comparison(p: Term) -> bool:
    return p.op in ("le", "lt", "eq") and p.args[0].sort == REAL


@lru_cache(maxsize=1024)
def _linear_variables(comparison: Term) -> list[Term]:
    difference = canonical(gap(comparison))
    return [x for x in in_order(difference.variables) if x.sort == REAL and slope_in(difference, x)]


@lru_cache(maxsize=1024)
def _constant_bound(comparison: Term) -> tuple[Term, float, float] | None:
    """The variable and its range, if that is all that the comparison says."""
    if len(comparison.variables) > 1 or not _linear_variables(comparison):
        return None
    (x,), difference = comparison.variables, canonical(gap(comparison))
    end, slope = approximately(zeros(difference, x)[0]), slope_in(difference, x)
    rising = slope is not None and approximately(slope) > 0
    if comparison.op == "eq":
        return x, end, end
    return (x, end, np.inf) if rising else (x, -np.inf, end)


class _Sampler:
    """Draws each variable within its constant bounds, then moves points to just inside the other constraints."""

    def __init__(self, constraints: Sequence[Term], variables: list[Term], budget: Budget) -> None:
        self.constraints, self.budget = constraints, budget
        self.random = np.random.default_rng(len(constraints))
        self.integers = {p.args[0] for p in constraints if p.op == "integer"}
        self.ranges = dict.fromkeys(variables, (-np.inf, np.inf))
        self.coupled: list[Term] = []
        for p in sorted(constraints, key=lambda p: p.op == "eq"):
            if _is_comparison(p) and (bound := _constant_bound(p)):
                x, low, high = bound
                self.ranges[x] = max(low, self.ranges[x][0]), min(high, self.ranges[x][1])
            elif p.variables and (_is_comparison(p) or p.op == "or"):
                self.coupled.append(p)

    def grown(self, points: Points, nearby: Points) -> Points:
        for attempt in range(4):
            tried = self._varied(points if points.count else nearby)
            for _ in range(1 + min(attempt, 1)):
                self.budget.spend(0.8 + 0.03 * sum(map(size, self.coupled)))
                for p in self.coupled:
                    tried = self._repaired(tried, p, attempt)
            tried = _satisfying(tried, self.constraints)
            columns = {x: np.concatenate([column, tried.columns[x]])[:MOST] for x, column in points.columns.items()}
            points = Points(min(MOST, points.count + tried.count), columns)
            if points.count >= ENOUGH:
                break
        return points

    def _varied(self, points: Points) -> Points:
        spread = self.random.choice([0.4, 0.4, 1.0, 2.0, 6.0], TRIED)  # most points have only moderate coordinates
        columns = {x: draw(self.random, spread, *ends) for x, ends in self.ranges.items()}
        if points.count:
            rows, chance = self.random.integers(points.count, size=TRIED), self.random.random(TRIED)
            for x, column in columns.items():
                near = points.columns[x][rows] * np.exp(self.random.normal(0, 0.2, TRIED) * (chance < 0.3))
                columns[x] = np.where(self.random.random(TRIED) < chance, column, near)
        return Points(TRIED, {x: np.round(column) if x in self.integers else column for x, column in columns.items()})

    def _repaired(self, points: Points, p: Term, attempt: int) -> Points:
        wrong = ~points.truth(p, lenient=True).true
        earlier = self.coupled[: self.coupled.index(p)]
        while p.op == "or":
            p = p.args[self.random.integers(2)]
        movable = [x for x in in_order(p.variables) if x.sort == REAL]
        if wrong.sum() < TRIED / 10 or not movable or not _is_comparison(p):
            return points
        for x, value in (p.args, p.args[::-1]) if p.op == "eq" and attempt < 2 else ():
            if x.op == "var" and x not in value.variables and (x not in self.integers or value.op == "floor"):
                return points.moved(x, np.where(wrong, points(value).value, points.columns[x]))
        linear = _linear_variables(p)
        x = min(
            movable, key=lambda x: (x not in linear) + self._ties(x, p, earlier) + attempt * self.random.random() * 2
        )
        start, steps = points.columns[x], (1 if x in linear else 3) * (3 if p.op == "eq" else 1)
        column, _ = newton(lambda at: points.moved(x, at).difference(p).value, start, steps)
        if p.op != "eq":
            depth = 10 ** self.random.uniform(-5, 0, TRIED)
            column = column + np.sign(column - start) * (np.abs(column) + 1e-3) * depth
        if x in self.integers:
            column = np.round(column) if p.op == "eq" else np.where(column > start, np.ceil(column), np.floor(column))
        return points.moved(x, np.where(wrong, column, start))

    def _ties(self, x: Term, p: Term, earlier: Sequence[Term]) -> float:
        """How likely a move of the variable is to break another constraint."""
        others = sum(x in q.variables for q in earlier)
        return float(0.4 * others + 0.3 * np.isfinite(self.ranges[x]).all() + 2 * (p.op == "eq" and x in self.integers))
