"""Conditional means, and what holds almost surely. See `search.SUBJECTS` for what these three functions do.

| module | job |
| --- | --- |
| `surely` | Argue at a typical outcome, and conclude almost surely. |
| `measurability` | Tell by its shape whether a term is known, given a variable. |
| `typical`, `nesting`, `independent` | Gather what is almost sure of the conditional laws and means in a term. |
| `named_means` | Write out the variables that name a conditional mean. |
| `known_factors` | At a typical outcome, take out what is known. |
| `towers`, `comparing` | Relate plain means to conditional ones, and compare means almost surely. |
| `shortcuts` | Try the short proofs about plain means first. |
| `moments` | Bound a squared conditional mean, and an exponential moment. |
| `integrability`, `light_tails` | Show that a mean exists. |
| `martingales` | Find a sum of martingale differences, and bound its square and its tails. |
| `versions` | Relate `p == P(A given X)` to the conditional probability. |
| `events` | Condition on an event. |
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, subterms
from symslt.prover import congruence, induction, sums
from symslt.prover.agenda import Tactic
from symslt.prover.clauses import atoms
from symslt.prover.conditional_terms import conditional_means, has_conditioning, outcome_of, sure_under
from symslt.prover.conditioning import (
    comparing,
    events,
    integrability,
    known_factors,
    martingales,
    measurability,
    moments,
    shortcuts,
    towers,
    versions,
)
from symslt.prover.conditioning.surely import sure_facts
from symslt.prover.conditions import from_the_context
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.ground import Ground
from symslt.prover.hints import Hint

_MAX_KNOWN = 4  # facts whose plain means are related as the goal's are
_ORTHOGONAL_WORK = 800  # on bounding a mean square by those of its increments, before anything else


def side(context: Context, goal: Term) -> Fact | None:
    if goal.op == "measurable":
        return attempt(from_the_context, context, goal) or measurability.measurable(context, goal)
    if goal.op == "integrable" and (has_conditioning(goal) or sure_facts(context, goal.args[0])):
        return integrability.integrable(_with_versions(context, goal), goal)
    if goal.op == "integrable" and versions.are_known(context) and integrability.has_a_divisor(goal.args[1]):
        return integrability.integrable(versions.with_versions(context), goal)
    if sure_under(goal):
        context = _with_versions(context, goal)
        return attempt(from_the_context, context, goal) or comparing.surely_at_once(context, goal)
    return None


def relations(context: Context, goal: Term) -> list[Fact]:
    if not _is_comparison(goal):
        return []
    facts = versions.facts(context) if has_conditioning(goal) else []
    if sure_under(goal):
        return facts
    context = _with_versions(context, goal)
    ends = [fact.statement for fact in sums.relations(context, goal)] if has_conditioning(goal) else []
    for law in _laws(goal, *ends):
        if outcome_of(law):
            facts += _of_conditional_means(context, goal, ends, law)
        elif has_conditioning(goal) or _knows_conditional_means(context, law):
            facts += _of_plain_means(context, goal, law)
        if goal.op != "eq" and sure_facts(context, law):
            facts += moments.exponential(context, goal, law)
    return facts


def _of_conditional_means(context: Context, goal: Term, ends: list[Term], law: Term) -> list[Fact]:
    """`ends` say what the goal's sums telescope to."""
    told = [p for p in context.written if _is_comparison(p) and not sure_under(p)]
    means = [mean for mean in conditional_means([goal, *ends, *told]) if mean.args[0] is law]
    facts = [fact for mean in means for fact in known_factors.with_known_parts_fixed(context, mean)]
    return facts if goal.op == "eq" else [*facts, *moments.squares(context, goal)]


def _of_plain_means(context: Context, goal: Term, law: Term) -> list[Fact]:
    if fact := shortcuts.at_once(context, goal, law):
        return [fact]
    facts = [*towers.averages(context, law)]
    if facts and not has_conditioning(goal):  # these are cheap, and mostly suffice in a step of an induction
        with suppress(Stuck):
            return [Ground(context.knowing(*facts), goal, thorough=False).linear()]
    told = [p for p in context.written if _is_comparison(p) and has_conditioning(p) and not sure_under(p)]
    means = [mean for mean in _means([goal, *told[-_MAX_KNOWN:]]) if mean.args[0] is law]
    facts += (squares := martingales.orthogonality(context, means))
    if squares and goal.op != "eq":  # this loses nothing, and needs more than the glance that a tactic gets
        with suppress(Stuck), context.session.rationed(goal, _ORTHOGONAL_WORK, _ORTHOGONAL_WORK):
            bounded = attempt(martingales.by_bounded_steps, context, goal, means)
            return [bounded or martingales.by_orthogonality(context, goal, ())]
    facts += towers.relations(context, goal, law, means)
    return facts if goal.op == "eq" else [*facts, *moments.mean_squares(context, facts, goal)]


def tactics(context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
    if law := sure_under(goal):
        ways = [comparing.with_known_parts_inside] if outcome_of(law) else []
        return [partial(way, context, goal, hints) for way in (*ways, comparing.surely)]
    if goal.op == "posterior":
        return [partial(versions.is_a_version, context, goal)]
    if events.is_divisible_by(goal):
        return [partial(events.by_a_diagram, context, goal)]
    if not _is_comparison(goal):
        return []
    found: list[Tactic] = []
    if events.divisors(goal):
        found += [partial(events.multiplied_through, context, goal, hints), partial(events.by_a_diagram, context, goal)]
    if context.aside and (granted := comparing.granted(context, goal)):
        found.append(partial(congruence.conclude, context, goal, *granted))
    if _may_be_a_tail(context, goal):
        found.append(partial(martingales.by_its_tails, context, goal, hints))
    return [*found, *(tactic for law in _laws(goal) for tactic in _for_means(context, goal, hints, law))]


def _for_means(context: Context, goal: Term, hints: Sequence[Hint], law: Term) -> Iterator[Tactic]:
    """The tactics for a comparison of means under one law."""
    if _knows_conditional_means(context, law):
        yield partial(induction.along_a_known_step, context, goal)
    functions = [mean.args[1] for mean in atoms(goal) if mean.op == "E" and mean.args[0] is law]
    if not functions or not (any(map(has_conditioning, functions)) or sure_facts(context, law)):
        return
    if outcome_of(law):
        yield partial(comparing.once_evaluated, context, goal, hints)
    else:
        yield partial(martingales.by_orthogonality, context, goal, hints)
        yield partial(comparing.beside_a_known_event, context, goal)
        if goal.op != "eq":
            yield partial(comparing.through_a_known_bound, context, goal, hints, law)
    given = towers.conditions_for(context, law, functions, goal)
    for known in [*given, None] if has_conditioning(goal) else [None, *given]:
        yield partial(comparing.under_the_mean, context, goal, hints, law, known)


def is_its_own(goal: Term) -> bool:
    """Whether only `tactics` can do anything with the goal."""
    return bool(sure_under(goal)) and has_conditioning(goal)


def views(context: Context, goal: Term) -> Iterator[tuple[Context, Term]]:
    """What a goal on conditional means asks at a typical outcome, where a standard result may fit it."""
    law = sure_under(goal)
    if _may_be_a_tail(context, goal) and (facts := martingales.tails(context, goal)):
        yield context.remembered(("knowing", *facts), partial(context.knowing, *facts)), goal
    if not law and _is_comparison(goal) and has_conditioning(goal):
        for law in (law for law in _laws(goal)[:1] if not outcome_of(law)):
            for known in towers.conditions_for(context, law, [], goal)[:1]:
                if claim := attempt(comparing.conditioned_claim, context, goal, law, known):
                    yield from views(context, claim)
    elif law and has_conditioning(goal):
        typical, claim = comparing.at_a_typical_outcome(context, goal)
        yield typical.context, claim


def _with_versions(context: Context, goal: Term) -> Context:
    """A proof that speaks of versions alone does not pay for the conditional means behind them."""
    return versions.with_versions(context) if has_conditioning(goal) else context


def _knows_conditional_means(context: Context, law: Term) -> bool:
    return any(has_conditioning(fact.statement) for fact in sure_facts(context, law))


def _may_be_a_tail(context: Context, goal: Term) -> bool:
    return goal.op in ("le", "lt") and any(_knows_conditional_means(context, law) for law in _laws(goal))


def _is_comparison(p: Term) -> bool:
    return p.op in ("le", "lt", "eq") and p.args[0].sort == REAL


def _means(terms: Sequence[Term]) -> list[Term]:
    return [part for part in subterms(terms) if part.op == "E" and not part.depth]


def _laws(*terms: Term) -> list[Term]:
    return list(dict.fromkeys(mean.args[0] for mean in _means(terms)))
