"""Integrals on the real line. See `search.SUBJECTS` for what these three functions do."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term
from symslt.prover.agenda import Tactic
from symslt.prover.context import Context, attempt
from symslt.prover.hints import Hint
from symslt.prover.integrals import comparison, evaluation, existence
from symslt.prover.integrals.terms import integrals_in


def side(context: Context, goal: Term) -> Fact | None:
    if goal.op == "has_integral":
        return existence.establish(context, goal)
    return None


def relations(context: Context, goal: Term) -> list[Fact]:
    return [fact for atom in integrals_in(goal) if (fact := attempt(evaluation.value, context, atom))]


def tactics(context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
    if goal.op not in ("le", "lt", "eq") or goal.args[0].sort != REAL or not integrals_in(goal):
        return []
    return [partial(comparison.pointwise, context, goal, hints)]
