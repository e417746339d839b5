"""A goal in many variables that is a sum of small ones, each in variables of its own and a few that all share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from symslt.kernel.build import mul
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num
from symslt.prover.remarks import because
from symslt.prover.scalar.plans import Goal, Plan
from symslt.prover.scalar.polynomials import summands, total

LEAST_PARTS = 3  # with fewer, the other moves do as well
MOST_SHARED = 3


def sums(goal: Goal) -> Iterator[Plan]:
    """The plan to prove each part at least 0, if the goal falls into several."""
    if len(goal.variables) < LEAST_PARTS:
        return
    terms = summands(goal.term)
    uses = Counter(x for term in terms for x in term.variables)
    busiest = sorted(goal.variables, key=lambda x: -uses[x])
    for count in range(MOST_SHARED + 1):
        groups = _connected(terms, frozenset(busiest[:count]))
        common = total(groups.pop(frozenset(), []))
        if len(groups) >= LEAST_PARTS:
            share = mul(num(Fraction(1, len(groups))), common)
            parts = [canonical(total([*group, share])) for group in groups.values()]
            if not any(map(goal.context.samples.refute, parts)):
                yield Plan(0, partial(_part_by_part, goal, parts))
                return


def _connected(terms: list[Term], shared: frozenset[Term]) -> dict[frozenset[Term], list[Term]]:
    """The terms in groups, by the variables that each group has to itself."""
    groups: dict[frozenset[Term], list[Term]] = {}
    for term in terms:
        own = term.variables - shared
        linked = [variables for variables in groups if variables == own or not variables.isdisjoint(own)]
        members = [member for variables in linked for member in groups.pop(variables)]
        groups[own.union(*linked)] = [*members, term]
    return groups


def _part_by_part(goal: Goal, parts: list[Term], level: float) -> Fact:
    facts = [goal.context.strongest(part, goal.strict, level) for part in parts]
    fact = goal.context.conclude(goal.term, goal.strict, total(parts), *facts)
    return because(fact, "The difference is a sum of terms such as {}, each at least 0.", parts[0])
