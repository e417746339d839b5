"""Using a known inequality on `f(s*x + (1 - s)*y)` at a mixture that is written another way, such as `(x + y)/2`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice, permutations

from symslt.kernel.build import ONE, ZERO, eq, sub
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, replaced, subterms
from symslt.prover.agenda import Tactic
from symslt.prover.clauses import Clause, atoms
from symslt.prover.congruence import conclude
from symslt.prover.context import Context, attempt, must
from symslt.prover.derivatives import vectors
from symslt.prover.derivatives.stated_derivatives import points_in_sight
from symslt.prover.instances import discharged
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.matching import Match, is_unknown, matches, unknowns
from symslt.prover.tidy import tidy

_MAX_MIXTURES = 4
_NORM = StatedLaw(Tag.DERIVATIVE_LAW, "norm(s*x + (1 - s)*y) <= s*norm(x) + (1 - s)*norm(y)")


def tactics(context: Context, goal: Term) -> list[Tactic]:
    found = (
        partial(_at, context, goal, clause, *mixture)
        for clause in context.clauses
        if _chord(clause)
        for mixture in _mixtures(clause, goal)
    )
    return list(islice(found, _MAX_MIXTURES))


@lru_cache(maxsize=4096)
def _chord(clause: Clause) -> tuple[Term, Term, Term, Term] | None:
    """The value `f(s*x + (1 - s)*y)` that the clause bounds, and its unknowns s, x and y."""
    for term in subterms([clause.conclusion]) if clause.conclusion.op == "le" else ():
        match term:
            case Term("app", (_, Term("add" | "vector_add", (Term(_, (s, x)), Term(_, (rest, y)))))):
                if all(map(is_unknown, (s, x, y))) and s.sort == REAL and rest is sub(ONE, s):
                    return term, s, x, y
    return None


def _mixtures(clause: Clause, goal: Term) -> Iterator[tuple[Match, Term]]:
    """Each point of the goal that is a mixture of two others, with the values that make it the clause's."""
    value, s, x, y = must(_chord(clause))
    for f, points in points_in_sight([goal], goal).items():
        for start in islice(matches(value.args[0], f), 1) if f.sort == value.args[0].sort else ():
            for point, a, b in permutations(points, 3):
                if a.key < b.key and (weight := _weight(point, a, b)):
                    match = Match(start.values | {s.data: weight, x.data: a, y.data: b})
                    if not unknowns(match(clause.fact.statement)):
                        yield match, point


def _weight(point: Term, a: Term, b: Term) -> Term | None:
    """The s at which the point is `s*a + (1 - s)*b`: one of its variables, or the weight of `a` where that is in it."""
    guesses = sorted((s for s in point.variables - a.variables if s.sort == REAL), key=hash)
    if vectors.is_vector(point):
        guesses += filter(None, [vectors.combination(point).get(a)])
    elif a.variables:
        guesses.append(sub(replaced(point, a, ONE), replaced(point, a, ZERO)))
    for s in map(tidy, guesses):
        if vectors.are_alike(point, vectors.plus(vectors.times(s, a), vectors.times(sub(ONE, s), b))):
            return s
    return None


def of_norms(context: Context, goal: Term) -> list[Fact]:
    """That each norm of a mixture in the goal is at most the mixture of the norms."""
    found = []
    for atom in atoms(goal):
        match atom:
            case Term("norm", (Term("vector_add", (Term("vector_mul", (s, x)), Term("vector_mul", (rest, y)))),)):
                found += [attempt(_NORM, context, s=s, x=x, y=y)] if rest is sub(ONE, s) else []
    return list(filter(None, found))


def _at(context: Context, goal: Term, clause: Clause, match: Match, point: Term) -> Fact:
    mixture = match(must(_chord(clause))[0].args[1])
    chord = discharged(clause.at(match), len(clause.premises), context.side)
    same = vectors.equal(context, mixture, point) if vectors.is_vector(point) else context.side(eq(mixture, point))
    return conclude(context, goal, chord, same)
