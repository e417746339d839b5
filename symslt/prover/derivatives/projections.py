"""The nearest points of convex sets that a goal speaks of, and the angles that they make with other members."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import combinations

from symslt.kernel import rules
from symslt.kernel.build import conjunction
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam, placeholder, replaced
from symslt.prover.agenda import Tactic
from symslt.prover.clauses import Clause
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derivatives import products, vectors
from symslt.prover.derived import symmetric
from symslt.prover.instances import values_of
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.matching import is_unknown, matches, unknowns

_NEAREST = "p in K", "all(norm(v - p) <= norm(v - a) for a in K)"
_ANGLE = StatedLaw(Tag.DERIVATIVE_LAW, "norm(p - u)^2 + norm(v - p)^2 <= norm(v - u)^2", *_NEAREST)
_CLOSER = StatedLaw(Tag.DERIVATIVE_LAW, "norm(p - q) <= norm(v - u)", *_NEAREST)


def tactics(context: Context, goal: Term) -> list[Tactic]:
    if not vectors.plain_vectors(goal) or not any(map(_nearest, context.clauses)):
        return []
    return [partial(_by_the_angles, context, goal)]


@lru_cache(maxsize=4096)
def _nearest(clause: Clause) -> tuple[Term, Term, Term] | None:
    """The set, the point and its projection, if the clause says `norm(v - p) <= norm(v - a)` for each member `a`."""
    match clause.conclusion:
        case Term("le", (Term("norm", (near,)), Term("norm", (far,)))) if near.op == far.op == "vector_add":
            (v, minus_p), (same, minus_a) = near.args, far.args
            if v is same and minus_p.op == minus_a.op == "vector_mul" and is_unknown(a := minus_a.args[1]):
                return lam(a, conjunction(*(p for p in clause.premises if a in p.variables))), v, minus_p.args[1]
    return None


def _projections(context: Context, p: Term) -> Iterator[dict[str, Term]]:
    """The ways in which a vector is known to be a projection."""
    for members, v, pattern in filter(None, map(_nearest, context.clauses)):
        for match in matches(pattern, p):
            if not unknowns(match(members)) and not unknowns(match(v)):
                yield {"K": match(members), "v": match(v), "p": p}


def _by_the_angles(context: Context, goal: Term) -> Fact:
    if not (facts := angles(context, vectors.plain_vectors(goal))):
        raise Stuck(goal)
    return products.conclude(context, goal, facts)


def angles(context: Context, points: Sequence[Term]) -> list[Fact]:
    """What holds between those of the points that are projections, or are known to equal one, and the others."""
    if not any(map(_nearest, context.clauses)):
        return []
    names = {fact.statement.args[1]: fact for p in points for fact in values_of(context, p)}
    names = {value: fact for value, fact in names.items() if value.op == "app"}
    found = [values for p in dict.fromkeys([*points, *names]) for values in _projections(context, p)]
    facts = [attempt(_ANGLE, context, u=u, **values) for values in found for u in points if u is not values["p"]]
    facts += [attempt(_CLOSER, context, u=two["v"], q=two["p"], **one) for one, two in combinations(found, 2)]
    return [reduce(_by_name, names.values(), fact) for fact in facts if fact]


def _by_name(fact: Fact, name: Fact) -> Fact:
    """The fact, with the left side of the equation in place of its right."""
    value, hole = name.statement.args[1], placeholder(name.statement.args[1].sort)
    return rules.rewrite(symmetric(name), lam(hole, replaced(fact.statement, value, hole)), fact)
