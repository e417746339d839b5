"""The search for a finite model on which a claim fails: small laws, classes, sequences and vectors."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from heapq import heappop, heappush
from itertools import islice

import numpy as np
from flint import fmpq

from symslt.numeric.budget import Budget, Exhausted
from symslt.numeric.constants import rational_near
from symslt.numeric.optimisation import evolve
from symslt.refute.confirm.arithmetic import Number
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.ruling import Counterexample, confirm, judge, judge_witness
from symslt.refute.confirm.values import FunctionTable, Model, Value
from symslt.refute.confirm.witness import Witness, write_model
from symslt.refute.search.floats.arrays import TIE, Array
from symslt.refute.search.floats.fitness import fitness, starters, varied
from symslt.refute.search.floats.simple_numbers import awkwardness
from symslt.refute.search.floats.structures import Outside
from symslt.refute.search.models.families import ModelFamily
from symslt.refute.search.models.population import CLEAR, Population
from symslt.refute.search.models.shapes import ModelShape, shapes
from symslt.refute.search.models.simplify import simplest
from symslt.refute.search.sorts import InferredSort

_PARENTS, _CHILDREN, _ROUNDS = 9, 40, 40
_FLOORS = np.resize([TIE, TIE, 1.0], _PARENTS * _CHILDREN)  # some searches follow the absolute gap
_WORK_TO_CONFIRM = 3000


class ModelSearch:
    """`run` gives a confirmed counterexample or None, from random models of each shape and then local search."""

    def __init__(
        self, conjecture: Conjecture, sorts: Mapping[str, InferredSort], budget: Budget, hints: Mapping[str, float]
    ) -> None:
        """`hints` are values of scalars that are worth trying."""
        self.conjecture, self.sorts, self.budget, self.hints = conjecture, sorts, budget, hints
        self.rng = np.random.default_rng(0)
        self.found: Counterexample | None = None

    def samples(self, size: int, most: int) -> Iterator[tuple[Population, Array]]:
        """Candidates of each shape that can be evaluated."""
        for shape in islice(shapes(self.conjecture, self.sorts, self.budget), most):
            with suppress(NoAnswer):
                yield self._sample(shape, size)

    def _sample(self, shape: ModelShape, size: int) -> tuple[Population, Array]:
        is_endless = any("oo" in self.conjecture.free(node) for node in self.conjecture.formulas)
        length = max([3 if is_endless else 1, *(int(n.floor()) for n in shape.counts.values())])
        indices = {fmpq(k + 1) for k in range(length)}
        indices.update(
            index for path in (*shape.space.placed, *shape.space.free, *shape.space.sites) for index in path[1:]
        )
        for _ in range(16):
            try:
                population = Population(
                    ModelFamily(self.conjecture, self.sorts, shape, [*indices]), self.rng, self.budget
                )
                population.margins(np.full((len(population.owner), 1), 0.0))
                return population, population.sample(
                    min(size, 20 * size // population.family.outcomes + 10), self.hints
                )
            except Outside as missing:
                indices.add(rational_near(missing.index))
        raise NoAnswer

    def run(self, thorough: bool) -> Counterexample | None:
        with suppress(Exhausted):
            descents = []
            stop = 0.7 * self.budget.work
            for population, columns in self.samples(300, 40) if thorough else self.samples(120, 3):
                scores = self._propose(population, columns, 3 if thorough else 1)
                if self.found:
                    break
                if thorough and len(columns) and not population.is_blind:
                    descents.append(self._descent(population, columns[:, starters(scores, _PARENTS, self.rng)]))
                if thorough and self.budget.work < stop:
                    break
            # Each turn goes to the shape that has cost least, except that the smaller ones count for more.
            queue = [(0.0, rank) for rank in range(len(descents))]
            while queue and not self.found:
                cost, rank = heappop(queue)
                before = self.budget.work
                if next(descents[rank], False):
                    heappush(queue, (cost + (before - self.budget.work) * (1 + rank / 4), rank))
        return self.found

    def _descent(self, population: Population, start: Array) -> Iterator[bool]:
        """One round at a time."""
        score = partial(population.score, floor=_FLOORS)
        with suppress(NoAnswer):
            for columns, scores in evolve(start, score, population.mutate, _CHILDREN, _ROUNDS):
                start = columns
                if scores.max() > 10 * CLEAR:
                    break
                yield True
            self._propose(population, start, 3)

    def _propose(self, population: Population, columns: Array, most: int) -> Array:
        """Try the simplest candidates that seem to fail, and give the scores of all."""
        claim, missing = population.margins(columns)
        costs = awkwardness(columns).sum(0)
        if population.is_blind:
            allowed = np.flatnonzero(missing == 0)
            for k in allowed[varied(costs[allowed], 6 * most)]:
                self.found = self.found or self._confirm(population, columns[:, k])
        for group in (
            () if population.is_blind else (claim < -CLEAR, (claim < 0) & (claim >= -2 * TIE), np.isnan(claim))
        ):
            chosen = np.flatnonzero(group & (missing == 0))
            for k in chosen[np.unique(costs[chosen], return_index=True)[1][:most]]:
                self.found = self.found or self._confirm(population, columns[:, k])
        return fitness(claim, missing)

    def _confirm(self, population: Population, column: Array) -> Counterexample | None:
        budget = self.budget.extra(_WORK_TO_CONFIRM)
        build = partial(exact_model, population, column, budget)
        with suppress(Exhausted, NoAnswer):
            if judge(self.conjecture, build, budget, is_search=True).status.fails:
                simpler = (
                    column if population.is_blind else simplest(Population(population.family, self.rng, budget), column)
                )
                found = confirm_model(self.conjecture, partial(exact_model, population, simpler, budget), budget)
                if found := found or confirm_model(self.conjecture, build, budget):
                    return found
        self.budget.spend(_WORK_TO_CONFIRM - budget.work)
        return None


def exact_model(population: Population, column: Array, budget: Budget) -> Model:
    """The model for a column of parameters, in exact numbers and with its equations solved again."""
    numbers: list[Number] = [rational_near(x) for x in column]
    try:
        return population.family.model(population.equations.settle_exactly(numbers, budget))
    except Undefined:
        raise NoAnswer from None


def confirm_model(conjecture: Conjecture, build: Callable[[], Model], budget: Budget) -> Counterexample | None:
    """The counterexample that a model gives, with only the entries that matter."""
    with suppress(NoAnswer, Exhausted):
        full = _merged(write_model(build()))
        ruling = judge_witness(conjecture, full, budget)
        if ruling.status.fails and ruling.model:
            functions = [table for table in ruling.model.tables() if not table.indexed]
            asked = [x for table in functions for x in table.asked]
            listed = [*asked, *(x for table in functions for x in table.entries)]

            def alike(table: FunctionTable, points: list[Value]) -> set[Value]:
                return {x for x in points if isinstance(x, type(next(iter(table.entries))))}

            def needed(table: FunctionTable) -> list[Value]:
                return sorted(table.asked if table.indexed else alike(table, asked) or table.entries)

            def whole(table: FunctionTable) -> list[Value]:
                return sorted(table.asked.union(table.entries) if table.indexed else alike(table, listed))

            shorter, longer = (_merged(write_model(ruling.model, points)) for points in (needed, whole))
            return confirm(conjecture, shorter, budget) or confirm(conjecture, longer, budget)
    return None


def _merged(witness: Witness) -> Witness:
    """With outcomes that agree on every variable listed once, in order."""
    if not isinstance(witness.get("outcomes"), list):
        return witness
    rows: dict[str, Witness] = {}
    for row in witness["outcomes"]:
        earlier = rows.setdefault(str(row | {"p": ""}), row | {"p": "0"})
        earlier["p"] = str(fmpq(earlier["p"]) + fmpq(row["p"]))
    return witness | {"outcomes": [rows[key] for key in sorted(rows)]}
