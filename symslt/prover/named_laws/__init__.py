"""Means and probabilities under a named law. See `search.Subject` for what the three functions do."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from symslt.kernel.build import ONE
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, subterms
from symslt.prover.agenda import Tactic
from symslt.prover.context import Context, attempt
from symslt.prover.ground import scalar_parts
from symslt.prover.hints import Hint
from symslt.prover.named_laws import existence, expansions, supports, tails, transfer
from symslt.prover.named_laws.means import evaluated
from symslt.prover.named_laws.table import EXPANDED, NAMED
from symslt.prover.named_laws.transfer import is_probability
from symslt.prover.named_laws.variables import has_twins, knows_a_law

REWRITING = {"E": [transfer.rewritten]}


def side(context: Context, goal: Term) -> Fact | None:
    match goal:
        case Term("has_law"):
            return transfer.with_this_law(context, goal, context.side)
        case Term("integrable", (law, f)) if not is_probability(f):
            if law.op in NAMED:
                return existence.integrable(context, law, f)
            return transfer.under_its_law(context, law, f).exists if knows_a_law(context, law) else None
        case Term("eq", (Term("E", (law, f)), one)) if one is ONE and law.op in NAMED and is_probability(f):
            return attempt(supports.certain, context, law, f, Context.side) or evaluated(context, law, f).equation
    return None


def relations(context: Context, goal: Term) -> list[Fact]:
    """Among identically distributed variables, the normal form would only trade one mean for another."""
    means = [t for t in subterms([goal]) if t.op == "E" and not t.depth and knows_a_law(context, t.args[0])]
    if not means or not has_twins(context):
        return []
    return [fact for mean in means if (fact := attempt(transfer.closed_form, context, mean))]


def tactics(context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
    if goal.op == "has_law":
        return [partial(transfer.with_this_law, context, goal, context.prove)]
    parts = list(scalar_parts(goal)) if goal.op in ("le", "lt", "eq") else []
    means = [t for t in parts if t.op == "E" and (t.args[0].op in NAMED or knows_a_law(context, t.args[0]))]
    found: list[Tactic] = []
    if means and any(part.op in EXPANDED for part in parts):
        found.append(partial(expansions.written_out, context, goal, means, hints))
    if goal.op != "eq":
        found += [partial(tails.by_a_tail_bound, context, goal, t) for t in means[:2] if is_probability(t.args[1])]
    laws = {mean.args[0] for mean in means}
    if goal.op == "le" and list(goal.args) == means and len(laws) == 1 and laws.pop().op in NAMED:
        found.append(partial(supports.compared, context, goal, lambda inner, p: inner.prove(p, hints)))
    return found
