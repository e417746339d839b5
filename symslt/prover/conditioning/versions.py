"""`p == P(A given X)`, for a random p, says that p is a version of the conditional probability."""

from __future__ import annotations

from symslt.kernel.build import almost, eq, indicator
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.conditional_terms import asserted, mean_given
from symslt.prover.conditioning.measurability import measurable
from symslt.prover.conditioning.surely import for_each_instance
from symslt.prover.context import Context, attempt
from symslt.prover.laws import conclusions, deduce
from symslt.prover.lemmas import Tag


def _equation(posterior: Term) -> Term:
    """That the conditional probability almost surely equals the version."""
    law, p, event, known = posterior.args
    w = placeholder(law.sort.args[0])
    return almost(law, w, eq(mean_given(law, lam(w, indicator(event(w))), known)(w), p(w)))


def are_known(context: Context) -> list[Fact]:
    """The facts, general or not, that name a version."""
    return context.remembered(
        "versions",
        lambda: [fact for fact in context.known.values() if any(p.op == "posterior" for p in asserted(fact.statement))],
    )


def facts(context: Context) -> list[Fact]:
    """What is new here of each version: it is known, lies between 0 and 1, and is almost surely right."""

    def leaf(inside: Context, fact: Fact) -> list[Fact]:
        if fact.statement.op != "posterior":
            return []
        return attempt(conclusions, inside, Tag.CONDITIONAL_LAW, _equation(fact.statement), fact) or []

    def collect() -> list[Fact]:
        found = (one for fact in are_known(context) for one in for_each_instance(context, fact, leaf, together=False))
        return [fact for fact in found if canonical(fact.statement) not in context.known]

    return list(context.remembered("about versions", collect))


def with_versions(context: Context) -> Context:
    return context.remembered("with versions", lambda: context.knowing(*facts(context)))


def is_a_version(context: Context, goal: Term) -> Fact:
    """The goal `p == P(A given X)`. Raises `Stuck`."""
    context, (law, p, _, known) = with_versions(context), goal.args
    told = measurable(context, op("measurable", law, p, known))
    return deduce(context, Tag.CONDITIONAL_LAW, goal, told, context.prove(_equation(goal)), prove=context.prove)
