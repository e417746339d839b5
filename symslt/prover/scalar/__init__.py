"""The scalar prover: quantifier-free claims about real numbers and the elementary functions. See docs/prover.md."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term
from symslt.numeric.budget import Budget, Exhausted
from symslt.prover.context import attempt
from symslt.prover.lemmas import Lemmas
from symslt.prover.scalar.abstraction import ScalarAbstraction
from symslt.prover.scalar.context import ScalarSession
from symslt.prover.scalar.samples import Samples
from symslt.prover.scalar.search import ScalarSearch

__all__ = ["prove_scalar"]

LEVELS = (1.0, 3.0, 4.5, 6.0, 8.0, 10.0, 13.0, 16.0, 20.0)


def prove_scalar(goal: Term, facts: Sequence[Fact], lemmas: Lemmas, budget: Budget) -> Fact | None:
    """The goal, from the facts. Any subterm that is not scalar is an unknown. None if the budget does not suffice."""
    try:
        with np.errstate(all="ignore"):
            return attempt(_prove, goal, facts, lemmas, budget)
    except (Exhausted, RecursionError):
        return None


def _prove(goal: Term, facts: Sequence[Fact], lemmas: Lemmas, budget: Budget) -> Fact | None:
    problem = ScalarAbstraction(goal, facts)
    samples = Samples.of(problem.variables, problem.constraints, budget)
    if samples.falsify(problem.goal):
        return None
    search = ScalarSearch(ScalarSession(lemmas, budget), problem.hypotheses, samples)
    for level in LEVELS:
        search.session.cut_short = False
        if fact := attempt(search.prove, problem.goal, level):
            return problem.back(fact)
        if not search.session.cut_short:
            break
    return None
