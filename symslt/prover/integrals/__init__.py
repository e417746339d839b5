"""Integrals on the real line. See `search.SUBJECTS` for what these three functions do."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term
from symslt.prover.agenda import Tactic
from symslt.prover.context import Context, attempt
from symslt.prover.hints import Hint
from symslt.prover.integrals import comparison, evaluation, existence, special
from symslt.prover.integrals.terms import INTEGRALS, integrals_in


def side(context: Context, goal: Term) -> Fact | None:
    if goal.op == "has_integral":
        return existence.establish(context, goal)
    return None


def relations(context: Context, goal: Term) -> list[Fact]:
    atoms = integrals_in(goal)
    values = [fact for atom in atoms if (fact := attempt(evaluation.value, context, atom))]
    standard = {canonical(atom): atom for fact in values for atom in integrals_in(fact.statement.args[1])}
    return [*values, *special.facts_on(context, list(standard.values()))]


def tactics(context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
    if goal.op == "has_integral":
        return [partial(existence.by_guessing, context, goal)]
    if goal.op not in ("le", "lt", "eq") or goal.args[0].sort != REAL or not integrals_in(goal):
        return []
    return [partial(comparison.pointwise, context, goal, hints)]


def _evaluated(context: Context, atom: Term) -> Fact | None:
    """The rule of the normal form: an explicit integral is worked out."""
    fact = evaluation.value(context, atom)
    return None if canonical(fact.statement.args[1]) is canonical(atom) else fact


REWRITING = {name: [_evaluated] for name in INTEGRALS}
