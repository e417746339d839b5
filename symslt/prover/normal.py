"""A normal form in which `E` and `sum` have been pushed through everything linear. Most equalities end here."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache, reduce

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, eq, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op, subterms
from symslt.prover.clauses import Clause, last_clauses
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import (
    at,
    by_branches,
    congruence,
    extensional,
    given,
    reflexive,
    tautology,
    transitive,
)
from symslt.prover.independence import factored, over_a_sign
from symslt.prover.instances import discharged, facts_about
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import LINEAR, distribute
from symslt.prover.matching import matches, unknowns
from symslt.prover.tidy import limits

_MAX_REWRITES = 20  # one after the other; known equations may go round in a circle
_OVER_SETS = {"sum": Tag.SUM_LAW, "prod": Tag.SUM_LAW, "sup": Tag.SUPREMUM_LAW}  # with the subjects of their laws
_LEFT_WHOLE = ("all", "finite", "bounded_above", "summable", "tends", "lim", "independent", "posterior")


def normal(context: Context, term: Term) -> Fact | None:
    """`term` equals its normal form; None if it is in that form already."""
    if not _may_change(term):
        return None
    return context.remembered(("normal", term), lambda: _normalise(context, term))


def normal_term(context: Context, term: Term) -> Term:
    equation = normal(context, term)
    return equation.statement.args[1] if equation else term


@lru_cache(maxsize=1024)
def _may_change(term: Term) -> bool:
    if term.op in _LEFT_WHOLE:
        return False
    return (
        term.op in ("E", "sum", "prod", "series", "tabulate", "inner", "norm")
        or _is_choice(term)
        or (term.op == "log" and term.args[0].op == "exp")
        or any(map(_may_change, term.args))
    )


def _is_choice(term: Term) -> bool:
    """A conditional that the context may settle. Those between numbers are left to z3."""
    return term.op == "if" and not all(arg.op == "num" for arg in term.args[1:])


def _normalise(context: Context, term: Term) -> Fact | None:
    context.session.budget.spend(0.1)
    inside = _inside(context, term)
    term = inside.statement.args[1] if inside else term
    step = _at_the_root(context, term)
    rest = None
    with suppress(Stuck), context.session.nested("rewriting", _MAX_REWRITES, term):
        rest = step and normal(context, step.statement.args[1])
    equations = [equation for equation in (inside, step, rest) if equation]
    return reduce(transitive, equations) if equations else None


def _inside(context: Context, term: Term) -> Fact | None:
    if term.op == "lam":
        x, inner = context.fix(term.sort.args[0])
        equation = normal(inner, term(x))
        return equation and extensional(x, equation)
    if _is_choice(term) and not normal(context, p := term.args[0]):
        branches = [(context.assuming(q), branch) for q, branch in zip((p, negation(p)), term.args[1:], strict=True)]
        if not any(normal(*branch) for branch in branches):
            return None
        return by_branches(p, *(normal(inner, branch) or reflexive(branch) for inner, branch in branches))
    if term.op in _OVER_SETS:
        members, f = term.args
        x, inner = context.member(members)
        if not (equation := normal(inner, f(x))):
            return None
        if members(x) not in equation.hypotheses:
            return congruence(term, {1: extensional(x, equation)})
        g, pointwise = lam(x, equation.statement.args[1]), throughout(x, members, equation)
        return attempt(deduce, context, _OVER_SETS[term.op], eq(term, op(term.op, members, g)), pointwise)
    equations = {position: equation for position, arg in enumerate(term.args) if (equation := normal(context, arg))}
    return congruence(term, equations) if equations else None


def _at_the_root(context: Context, term: Term) -> Fact | None:
    if _is_choice(term):
        p, a, b = term.args
        for condition, law in ((p, "p => (a if p else b) == a"), (negation(p), "not p => (a if p else b) == b")):
            if fact := attempt(context.side, condition):
                return given(at(tautology(law), p=p, a=a, b=b), fact)
    if equation := context.restated(term) or attempt(_evaluated, context, term):
        return equation
    if term.op in ("E", "app") and (value := _known_value(context, term)):
        return value
    if term.op in LINEAR and (equation := distribute(context, term)):
        return equation
    if term.op == "E" and (equation := attempt(factored, context, term) or attempt(over_a_sign, context, term)):
        return equation
    for clause in last_clauses(context.lemmas.tagged(Tag.SIMPLIFY)):
        if clause.conclusion.args[0].op == term.op and (equation := attempt(_rewritten, context, clause, term)):
            return equation
    return None


def _evaluated(context: Context, term: Term) -> Fact | None:
    """What a recursion starts from: a sum over `1..0`, and the exponential of it; and a logarithm that undoes one."""
    match term:
        case Term("log", (Term("exp", (x,)),)):
            return deduce(context, Tag.LOG_LAW, eq(term, x))
        case Term("exp", (x,)) if canonical(x) is ZERO:
            return deduce(context, Tag.EXP_LAW, eq(term, ONE))
        case Term("sum", (members, _)) if (ends := limits(members)) and canonical(sub(*ends)) is ONE:
            return deduce(context, Tag.SUM_LAW, eq(term, ZERO))
    return None


def _known_value(context: Context, term: Term) -> Fact | None:
    """A known equation that makes the term simpler, such as the hypothesis `E(X) == mu`."""
    for fact in facts_about(context, term):
        match fact.statement:
            case Term("eq", (left, right)) if left is term and _weight(right) < _weight(left):
                return fact
    return None


def _weight(term: Term) -> tuple[int, ...]:
    parts = list(subterms([term]))
    return sum(part.op == "lam" or part.op == "E" for part in parts), len(term.variables), len(parts)


def _rewritten(context: Context, clause: Clause, term: Term) -> Fact:
    left = clause.conclusion.args[0]
    for match in matches(left, term):
        if canonical(match(left)) is canonical(term) and not unknowns(match(clause.fact.statement)):
            equation = discharged(clause.at(match), len(clause.premises), context.side)
            return transitive(rules.ring(eq(term, match(left))), equation)
    raise Stuck(term)
