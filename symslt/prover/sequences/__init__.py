"""Claims about arbitrary sequences: recurrences, invariants, telescoping and double sums. See docs/discrete.md.

The terms may be norms or means, so these methods work in the general prover's context, and leave their subgoals to it.
"""

from __future__ import annotations

from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.sequences import double_sums, invariants, unrolling
from symslt.prover.sequences.double_sums import triangles

__all__ = ["prove", "triangles"]


def prove(context: Context, goal: Term) -> Fact:
    """A comparison of numbers. Raises `Stuck`, with no work spent if the goal is not about sequences."""
    if goal.op in ("le", "lt", "eq") and goal.args[0].sort == REAL:
        with context.session.nested("sequences", 1, goal):
            for method in (double_sums.prove, invariants.prove, unrolling.prove):
                if fact := attempt(method, context, goal):
                    return fact
    raise Stuck(goal)
