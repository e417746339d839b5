"""Integrals on the real line. See `search.Subject` for what `side`, `relations` and `tactics` do."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from symslt.kernel.build import ZERO
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op
from symslt.prover.agenda import Tactic
from symslt.prover.context import Context, attempt
from symslt.prover.hints import Hint
from symslt.prover.integrals import comparison, evaluation, existence, sequences, special, steps, tails
from symslt.prover.integrals.regions import on_numbers
from symslt.prover.integrals.terms import INTEGRALS, has_integrals, integrals_in


def side(context: Context, goal: Term) -> Fact | None:
    if goal.op == "has_integral":
        return existence.establish(context, goal)
    match goal:
        case Term("le" | "lt", (zero, term)) | Term("not", (Term("eq", (term, zero)),)) if zero is ZERO:
            if atoms := integrals_in(term):
                with context.session.nested((side, goal), 1, goal):  # `on_numbers` may ask again, in a new context
                    facts = _values(context, atoms)
                    if fact := attempt(on_numbers, context.knowing(*facts), goal) if facts else None:
                        return fact
                    relation = "le" if goal.op == "le" else "lt"
                    signs = (comparison.sign(context, op(relation, ZERO, atom)) for atom in atoms)
                    return on_numbers(context.knowing(*signs), goal)
    return None


def relations(context: Context, goal: Term) -> list[Fact]:
    return _values(context, integrals_in(goal))


def _values(context: Context, atoms: Sequence[Term]) -> list[Fact]:
    """The value of each integral that is explicit, and what is known of the standard integrals in those values."""
    values = [fact for atom in atoms if (fact := attempt(evaluation.value, context, atom))]
    standard = {canonical(atom): atom for fact in values for atom in integrals_in(fact.statement.args[1])}
    return [*values, *special.facts_on(context, list(standard.values()))] if values else []


def tactics(context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
    if goal.op == "has_integral":
        return [partial(existence.establish, context, goal, math.inf)]
    if goal.op == "integrable" and _may_need_an_integral(context, goal):
        return [partial(tails.integrable, context, goal)]
    if goal.op == "tends" and has_integrals(goal):
        return [partial(tactic, context, goal, hints) for tactic in (sequences.from_values, sequences.by_domination)]
    if goal.op not in ("le", "lt", "eq") or goal.args[0].sort != REAL:
        return []
    chosen = list(steps.for_a_comparison(context, goal)) if has_integrals(goal) else []
    if goal.op != "eq" and not hints and context.clauses and tails.applies(context, goal):
        chosen.append(tails.bounded_mean)
    if goal.op == "eq" and chosen and any(tails.tails_in_place(context, goal)):
        chosen.insert(0, tails.equal_mean)
    return [partial(tactic, context, goal, hints) for tactic in chosen]


def _may_need_an_integral(context: Context, goal: Term) -> bool:
    """Whether a mean may exist because of a known tail or a known integral."""
    return bool(tails.known_tails(context, goal.args[0])) or any(map(has_integrals, [goal, *context.written]))


def _evaluated(context: Context, atom: Term) -> Fact | None:
    """The rule of the normal form: an explicit integral is worked out."""
    fact = evaluation.value(context, atom)
    return None if canonical(fact.statement.args[1]) is canonical(atom) else fact


REWRITING = {name: [_evaluated] for name in INTEGRALS}
