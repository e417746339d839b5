"""What convexity, smoothness or minimality says of a function at the points in sight.

Each such inequality is a lemma with the tag `first order`. Its `f`, `x` and `y` are taken from the goal, and its
constants, such as the L of smoothness, from the general facts that look like its hypotheses.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice, permutations, product

from symslt.kernel.build import HALF, ONE, add, conjunction, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, substitute, subterms, var
from symslt.prover.agenda import Tactic
from symslt.prover.clauses import Clause, last_clauses
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derivatives import products, projections
from symslt.prover.derivatives.stated_derivatives import SLOPES, STATEMENTS, Points, points_in_sight
from symslt.prover.derivatives.vectors import is_vector, plain_vectors
from symslt.prover.instances import discharged, ends
from symslt.prover.lemmas import Tag
from symslt.prover.matching import Match, matches, unknowns

_MAX_FUNCTIONS = 3


def tactics(context: Context, goal: Term) -> list[Tactic]:
    """First with the goal's own points, and then also with those that only the context has."""
    least = [found for found in map(_minimised, context.clauses) if found and found[1] in goal.variables]
    if not least and not any(map(_comes_up, (goal, *context.written))):
        return []
    own = points_in_sight([goal], goal)
    every = points_in_sight([goal, *reversed(context.written)], goal) | {f: [z] for f, z in least}
    choices = [own, every] if own and own != every else [every]
    return [partial(_at, context, goal, points) for points in choices if points]


@lru_cache(maxsize=4096)
def _minimised(clause: Clause) -> tuple[Term, Term] | None:
    """The function and the point, if the clause says that a term which is written out is least at a variable."""
    holes = unknowns(clause.fact.statement)
    if clause.conclusion.op == "le" and len(holes) == 1 and not clause.premises:
        least, value = clause.conclusion.args
        for z in sorted(least.variables - value.variables, key=hash):
            if z.sort == holes[0].sort and (f := lam(holes[0], value)).op == "lam" and f(z) is least:
                return f, z
    return None


@lru_cache(maxsize=4096)
def _comes_up(formula: Term) -> bool:
    """Whether it has a slope, or is a general fact such as strong convexity: on a function, and on distances."""
    parts = list(subterms([formula]))
    if any(part.op in (*SLOPES, *STATEMENTS) for part in parts):
        return True
    points = [part.args[1] for part in parts if part.op == "app" and part.sort == REAL and formula.op == "all"]
    operations = {part.op for part in parts}
    if any(map(is_vector, points)):
        return bool(operations & {"norm", "inner"})
    return "pow" in operations and any(point.op == "add" and point.depth == 3 for point in points)


def _at(context: Context, goal: Term, points: Points) -> Fact:
    def instances() -> list[Fact]:
        lemmas = last_clauses(context.lemmas.tagged(Tag.FIRST_ORDER))
        found = []
        for f in islice((f for f in points if _is_described(context, f)), _MAX_FUNCTIONS):
            found += [fact for lemma in lemmas for fact in _instances(context, lemma, f, points[f], others)]
            found += _as_stated(context, f, points[f])
            found += projections.angles(context, [*filter(is_vector, points[f]), *others])
        return found

    others = [vector for vector in plain_vectors(goal) if vector.op not in SLOPES]
    key = "first order", *others, *((f, *at) for f, at in points.items())
    if not (facts := context.remembered(key, instances)) and not others:
        raise Stuck(goal)
    return products.conclude(context, goal, facts)


def _is_described(context: Context, f: Term) -> bool:
    """Whether a general inequality may be about it, at arbitrary points and not at indices."""
    return any(
        clause.conclusion.op == "le" and not f.variables.isdisjoint(clause.conclusion.variables)
        for clause in context.clauses
        if any(_is_a_point(hole, clause, f) for hole in unknowns(clause.conclusion))
    )


def _is_a_point(hole: Term, clause: Clause, f: Term) -> bool:
    return hole.sort == f.sort.args[0] and not any(p.op == "integer" and p.args[0] is hole for p in clause.premises)


def _as_stated(context: Context, f: Term, points: Sequence[Term]) -> Iterator[Fact]:
    """The general inequalities on `f` themselves, where they range over points alone."""
    for clause in context.clauses:
        holes = unknowns(clause.fact.statement)
        is_on_points = 0 < len(holes) <= 2 and all(_is_a_point(hole, clause, f) for hole in holes)
        if is_on_points and clause.conclusion.op == "le" and f in subterms([clause.conclusion]):
            for values in permutations(points, len(holes)):
                at = Match({hole.data: value for hole, value in zip(holes, values, strict=True)})
                if fact := attempt(discharged, clause.at(at), len(clause.premises), context.side):
                    yield fact


def _instances(
    context: Context, lemma: Clause, f: Term, points: Sequence[Term], others: Sequence[Term]
) -> Iterator[Fact]:
    """A `y` that is not an argument of `f` may also be one of the `others`."""
    holes = {hole.data: hole for hole in unknowns(lemma.fact.statement)}
    if not (start := Match().bound(holes["?f"], f)):
        return
    places = [holes[name] for name in ("?x", "?y") if name in holes]
    is_argument = any(t.op == "app" and t.args == (holes["?f"], holes.get("?y")) for t in subterms([lemma.conclusion]))
    others = [y for y in others if y.sort == f.sort.args[0]] if is_vector(points[0]) else _beside(context, f, points[0])
    targets = points if is_argument else dict.fromkeys([*points, *others])
    for match in _with_constants(context, lemma, start):
        general = [match(p) for p in lemma.premises if not unknowns(match(p))]
        if not all(map(context.shows, general)):
            continue
        for values in product(*[points, targets][: len(places)]):
            if len(set(values)) == len(values):
                at = Match(match.values | {x.data: v for x, v in zip(places, values, strict=True)}, match.sorts)
                if fact := attempt(discharged, lemma.at(at), len(lemma.premises), context.side):
                    yield fact


def _beside(context: Context, f: Term, x: Term) -> list[Term]:
    """Numbers on both sides of x, of which some are within an interval over which a general fact on `f` ranges."""
    hole = var("?#beside", REAL)
    limits = [end for members in _domains(context, f) for end in ends(members(hole), hole, "le", "lt")]
    return [*(mul(HALF, add(x, end)) for end in limits), add(x, ONE), sub(x, ONE)] if limits else []


def _with_constants(context: Context, lemma: Clause, start: Match) -> Iterator[Match]:
    """Each guess at the lemma's numbers and sets."""
    f = start.values["?f"]
    holes = [hole for hole in unknowns(start(lemma.fact.statement)) if hole.data not in ("?x", "?y")]
    guesses = [_constants(context, lemma, hole, f) if hole.sort == REAL else _domains(context, f) for hole in holes]
    for values in product(*(dict.fromkeys(found) for found in guesses)):
        yield Match(start.values | {hole.data: v for hole, v in zip(holes, values, strict=True)}, start.sorts)


def _constants(context: Context, lemma: Clause, hole: Term, f: Term) -> Iterator[Term]:
    """The values that the general facts on `f` give to a number in the lemma's general hypothesis."""
    hypothesis = next(p for p in lemma.premises if p.op == "all" and hole in p.variables)
    for clause in context.clauses:
        if clause.conclusion.op == "le" and (read := _read_off(hypothesis, clause.conclusion, hole.data)):
            for match in islice(matches(read[0], f), 1):  # the fact may be about a whole family of functions
                if not unknowns(constant := match(read[1])):
                    yield constant


@lru_cache(maxsize=4096)
def _read_off(hypothesis: Term, known: Term, name: str) -> tuple[Term, Term] | None:
    """The function and the named constant at which a general hypothesis concludes what a known fact does."""
    pattern, count = hypothesis, 0
    while pattern.op in ("all", "implies"):
        count += 1
        body = pattern.args[-1]
        pattern = body(var(f"?point{count}", body.sort.args[0])) if pattern.op == "all" else body
    frozen = {hole: var(f"#{hole.data}", hole.sort) for hole in unknowns(known)}
    for match in islice(matches(pattern, substitute(known, frozen)), 4):
        points = [value for key, value in match.values.items() if key.startswith("?point")]
        if {"?f", name} <= match.values.keys() and set(points) <= set(frozen.values()):
            thawed = {stand_in: hole for hole, stand_in in frozen.items()}
            return substitute(match.values["?f"], thawed), substitute(match.values[name], thawed)
    return None


def _domains(context: Context, f: Term) -> Iterator[Term]:
    """The sets over which the general inequalities on `f` range."""
    for clause in context.clauses:
        if clause.conclusion.op == "le" and not f.variables.isdisjoint(clause.conclusion.variables):
            for hole in unknowns(clause.conclusion):
                guards = [p for p in clause.premises if unknowns(p) == [hole]]
                if guards and _is_a_point(hole, clause, f):
                    yield lam(hole, conjunction(*guards))
