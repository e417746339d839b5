"""The derivatives and gradients that a hypothesis, an earlier line or a lemma states."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice

from symslt.kernel import rules
from symslt.kernel.build import ZERO, function, lt, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, subterms
from symslt.prover.clauses import Clause, last_clauses
from symslt.prover.context import Context, Stuck
from symslt.prover.derived import at, given
from symslt.prover.instances import discharged
from symslt.prover.lemmas import Tag
from symslt.prover.matching import Match, matches, unknowns

SLOPES = ("derivative", "gradient")
STATEMENTS = ("has_derivative", "has_gradient")
_MAX_POINTS = 4
Points = dict[Term, list[Term]]  # for each function


def slope_of(f: Term, point: Term) -> Term:
    """The term for the derivative of `f` at a number, or its gradient at a vector."""
    return op(SLOPES[point.sort != REAL], f, point)


def has_slope(f: Term, point: Term, slope: Term) -> Term:
    return op(STATEMENTS[point.sort != REAL], f, point, slope)


def slope_in(fact: Fact) -> Term:
    return fact.statement.args[2]


def value(fact: Fact) -> Fact:
    """From `has_derivative(f, x, d)`, `derivative(f, x) == d`; and likewise for a gradient."""
    f, x, slope = fact.statement.args
    if x.sort == REAL:
        return given(at(rules.axiom("derivative_value"), f=f, x=x, d=slope), fact)
    return given(at(rules.axiom("gradient_value"), f=f, x=x, g=slope), fact)


def with_slope(fact: Fact, equation: Fact) -> Fact:
    """From `has_derivative(f, x, d)` and `d == e`, `has_derivative(f, x, e)`; and likewise for a gradient."""
    f, x, _ = fact.statement.args
    return rules.rewrite(equation, function(x.sort, lambda d: has_slope(f, x, d)), fact)


def stated(context: Context, f: Term, point: Term, as_a_formula: bool = True) -> Fact | None:
    """That `f` has some slope at the point, as the context says: by a formula, or else only by its name."""
    name, head = canonical(slope_of(f, point)), STATEMENTS[point.sort != REAL]
    outright = (fact for fact in context.known.values() if fact.statement.op == head)
    for fact in chain(outright, _instances(context, context.clauses, f, point)):
        if _is_about(fact.statement, f, point) and (canonical(slope_in(fact)) is not name) == as_a_formula:
            return fact
    return None


def from_lemmas(context: Context, f: Term, point: Term) -> Fact | None:
    """The same, by a lemma that is tagged as a condition."""
    return next(_instances(context, last_clauses(context.lemmas.tagged(Tag.CONDITION)), f, point), None)


def formula_for(context: Context, f: Term, x: Term) -> tuple[list[Term], Fact] | None:
    """`f(x) == t`, by a hypothesis on all x, or on an open set of numbers. It assumes that some terms are positive."""
    for clause in context.clauses if f.op != "lam" else ():
        match clause.conclusion:
            case Term("eq", (Term("app", (g, hole)), t)) if g is f and unknowns(clause.fact.statement) == [hole]:
                guards = [lam(hole, p)(x) for p in clause.premises]
                if f not in subterms([t]) and all(p.op == "lt" and x.sort == REAL for p in guards):
                    margins = [sub(p.args[1], p.args[0]) for p in guards]
                    positive = (rules.assume(lt(ZERO, c)) for c in margins)
                    return margins, given(clause.at(Match({hole.data: x})), *positive)
    return None


def _is_about(p: Term, f: Term, point: Term) -> bool:
    return canonical(p.args[0]) is canonical(f) and canonical(p.args[1]) is canonical(point)


def _instances(context: Context, clauses: Iterable[Clause], f: Term, point: Term) -> Iterator[Fact]:
    head = STATEMENTS[point.sort != REAL]
    for clause in (clause for clause in clauses if clause.conclusion.op == head):
        function, place, _ = clause.conclusion.args
        found = (match for start in matches(function, f) for match in matches(start(place), point, start))
        for match in islice(found, 3):
            if not unknowns(match(clause.fact.statement)) and _is_about(match(clause.conclusion), f, point):
                fact = None
                with suppress(Stuck), context.session.nested(clause, 2):
                    fact = discharged(clause.at(match), len(clause.premises), context.side)
                if fact:
                    yield fact


@lru_cache(maxsize=4096)
def _uses(formula: Term) -> list[Term]:
    """The values and the slopes of functions in it."""
    calls = (t for t in subterms([formula]) if t.op in (*SLOPES, *STATEMENTS) or (t.op == "app" and t.sort == REAL))
    return [t for t in calls if not t.depth and t.args[1].sort.kind in ("Real", "Vector")]


def points_in_sight(formulas: Sequence[Term], goal: Term) -> Points:
    """The first few points at which the formulas speak of each function that bears on the goal."""
    found: dict[Term, dict[Term, Term]] = {}
    for use in (use for formula in formulas for use in _uses(formula)):
        f, point = use.args[:2]
        if not use.variables.isdisjoint(goal.variables):
            found.setdefault(f, {}).setdefault(canonical(point), point)
    return {f: list(points.values())[:_MAX_POINTS] for f, points in found.items()}
