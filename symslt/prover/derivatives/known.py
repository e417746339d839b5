"""The derivatives and gradients that a hypothesis, an earlier line or a lemma states."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op
from symslt.prover.clauses import Clause, last_clauses
from symslt.prover.context import Context, Stuck
from symslt.prover.instances import discharged
from symslt.prover.lemmas import Tag
from symslt.prover.matching import matches, unknowns

SLOPES = ("derivative", "gradient")
STATEMENTS = ("has_derivative", "has_gradient")


def slope_of(f: Term, point: Term) -> Term:
    """The term for the derivative of `f` at a number, or its gradient at a vector."""
    return op(SLOPES[point.sort != REAL], f, point)


def has_slope(f: Term, point: Term, slope: Term) -> Term:
    return op(STATEMENTS[point.sort != REAL], f, point, slope)


def stated(context: Context, f: Term, point: Term) -> Fact | None:
    """That `f` has some slope at the point, as the context says. A formula for it is better than its bare name."""
    name, unnamed = canonical(slope_of(f, point)), None
    head = STATEMENTS[point.sort != REAL]
    outright = (fact for fact in context.known.values() if fact.statement.op == head)
    for found in (outright, _instances(context, context.clauses, f, point)):
        for fact in found:
            if _is_about(fact.statement, f, point):
                fact = rules.ring(has_slope(f, point, fact.statement.args[2]), fact)
                if canonical(fact.statement.args[2]) is not name:
                    return fact
                unnamed = fact
    return unnamed


def from_lemmas(context: Context, f: Term, point: Term) -> Fact | None:
    """The same, by a lemma that is tagged as a condition."""
    for fact in _instances(context, last_clauses(context.lemmas.tagged(Tag.CONDITION)), f, point):
        return rules.ring(has_slope(f, point, fact.statement.args[2]), fact)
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
