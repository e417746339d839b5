"""Dismissing a guess by a numerical example, which costs far less than failing to prove it."""

from __future__ import annotations

import numpy as np

from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, subterms
from symslt.prover.context import Context, Stuck
from symslt.prover.scalar.abstraction import ScalarAbstraction, is_scalar
from symslt.prover.scalar.samples import Samples


def _is_on_numbers(p: Term) -> bool:
    return all(map(is_scalar, subterms([p])))


def fails_at_a_point(context: Context, goal: Term) -> bool:
    """Whether it is false at some numbers that meet the hypotheses on numbers."""

    def fails() -> bool:
        problem = ScalarAbstraction(goal, [fact for p, fact in context.known.items() if _is_on_numbers(p)])
        with np.errstate(all="ignore"):
            return bool(Samples.of(problem.variables, problem.constraints, context.budget).falsify(problem.goal))

    return _is_on_numbers(goal) and context.remembered(("fails at a point", goal), fails)


def if_plausible(context: Context, goal: Term) -> Fact:
    """The quick search, unless the goal has a product and fails at a point. Raises `Stuck`."""
    products = (part for part in subterms([goal]) if part.op in ("mul", "inv") and all(x.variables for x in part.args))
    if any(products) and fails_at_a_point(context, goal):
        raise Stuck(goal)
    return context.side(goal)
