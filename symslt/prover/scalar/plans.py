"""Goals, the plans that moves offer for them, and how hard a goal looks."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from symslt.kernel.facts import Fact
from symslt.kernel.ring import polynomial
from symslt.kernel.terms import Term
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.polynomials import (
    above_zero,
    atoms,
    exponential_groups,
    in_order,
    is_exponential,
    is_root,
    is_transcendental,
    nested_atoms,
)


class Goal(NamedTuple):
    """That a polynomial in normal form is at least 0 or, if `strict`, positive."""

    context: ScalarContext
    term: Term
    strict: bool

    @property
    def statement(self) -> Term:
        return above_zero(self.term, self.strict)

    @property
    def variables(self) -> list[Term]:
        return in_order(self.term.variables)

    def hypotheses(self) -> list[Fact]:
        """The inequalities that have a variable in common with it."""
        return [
            fact
            for term, fact in self.context.inequalities.items()
            if not term.variables.isdisjoint(self.term.variables) and term.variables.isdisjoint(self.context.retired)
        ]


class Plan(NamedTuple):
    """A reduction to subgoals that hold at the sample points."""

    difficulty: float  # of what is left to prove
    run: Callable[[float], Fact]  # given a level for the subgoals; raises `Stuck`


Move = Callable[[Goal], Iterable[Plan | None]]


def difficulty(context: ScalarContext, *terms: Term) -> float:
    """A rough cost of showing the signs of all the terms. Raises `Stuck` if one has no normal form."""
    costs = [_difficulty(factor) for term in terms for factor, k in context.normal(term).factors if k % 2]
    return 0.7 * max(costs, default=0) + 0.3 * sum(costs)


def _difficulty(factor: Term) -> float:
    if not factor.variables or factor.op in ("exp", "pow") or not polynomial(factor):
        return 0
    parts, inside = polynomial(factor), [atom for atom in nested_atoms(factor) if atom.variables]
    hard = list(filter(is_transcendental, inside))
    degree = max((sum(k for _, k in monomial) for monomial in parts), default=0)
    cost = 0.4 * math.log2(max(len(parts) * degree, 1)) + 0.3 * len(factor.variables) + 0.7 * sum(map(is_root, inside))
    if not hard:
        return cost / 2 if len({c > 0 for c in parts.values()}) == 1 else cost
    layers = max(
        sum(k for atom, k in monomial if is_transcendental(atom) and not is_exponential(atom)) for monomial in parts
    )
    nested = sum(any(is_transcendental(a) for arg in atom.args for a in nested_atoms(arg)) for atom in hard)
    entangled = len(frozenset().union(*(atom.variables for atom in hard)))
    count = (
        len(hard)
        - sum(is_exponential(atom) for atom in hard if atom in atoms(factor))
        + len(exponential_groups(factor))
        - 1
    )
    return cost + 2 + 1.2 * count + entangled + nested + 1.5 * max(layers - 1, 0)
