"""The moves, each of which offers plans for a goal, and the order in which their plans are tried."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from symslt.kernel.facts import Fact
from symslt.prover.context import Stuck, attempt
from symslt.prover.scalar.moves import (
    calculus,
    cancellation,
    cases,
    intervals,
    known_inequalities,
    rewriting,
    separation,
    substitution,
)
from symslt.prover.scalar.plans import Goal, Move, Plan, difficulty

FORCED: tuple[Move, ...] = (cases.pieces,)  # nothing else can be done until these are
OBVIOUS: tuple[Move, ...] = (
    rewriting.plain_logarithms,
    rewriting.two_products,
    cases.factor_signs,
    separation.sums,
)
CHOICES: tuple[Move, ...] = (
    cancellation.by_hypotheses,
    cancellation.by_lemmas,
    cancellation.by_parts,
    known_inequalities.plans,
    rewriting.logarithms,
    rewriting.exponentials,
    rewriting.squares,
    rewriting.discriminant,
    calculus.monotone,
    calculus.concave,
    calculus.turning_points,
    intervals.bisection,
    intervals.away_from_trouble,
    substitution.symmetries,
    substitution.infinite_ends,
    substitution.radicals,
    cases.integers,
    cases.signs,
    cases.hypothesis_cases,
    cases.longer_z3,
    cases.by_contradiction,
    cases.boundaries,  # last, since the others note the boundaries that stand in their way
)


class DiscrepancySearch:
    """A limited discrepancy search: a plan costs more levels the further down the list it stands."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal

    def _offered(self, moves: Iterable[Move]) -> list[Plan]:
        plans: list[Plan | None] = []
        with self.goal.context.aside():
            for move in moves:
                self.goal.context.budget.spend(0.1)
                attempt(lambda: plans.extend(move(self.goal)))  # noqa: B023
        return sorted(filter(None, plans), key=lambda plan: plan.difficulty)

    @cached_property
    def _forced(self) -> list[Plan]:
        return self._offered(FORCED)

    @cached_property
    def _obvious(self) -> list[Plan]:
        return self._offered(OBVIOUS)

    @cached_property
    def _choices(self) -> list[Plan]:
        return self._offered(CHOICES)

    def pursue(self, level: float) -> Fact:
        context = self.goal.context
        if self._forced and level > 0:
            return self._forced[0].run(level)
        for plan in self._obvious:
            if fact := attempt(plan.run, level):
                return fact
        if level < 1 or not context.samples:
            context.session.cut_short = True
            raise Stuck
        own = difficulty(context, self.goal.term)
        for rank, plan in enumerate(self._choices, len(self._obvious)):
            excess = max(0, plan.difficulty - max(self._choices[0].difficulty, own - 2))
            price = 0.5 + 0.5 * (plan.difficulty >= own) + 0.4 * min(rank, 2) + 0.1 * rank + 0.15 * excess
            if price > level:
                context.session.cut_short = True
                break
            if fact := attempt(plan.run, level - price):
                return fact
        raise Stuck
