"""Derivatives and gradients. See `search.SUBJECTS` for what `side`, `relations` and `tactics` do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from symslt.kernel import rules
from symslt.kernel.build import eq
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, subterms
from symslt.prover.agenda import Tactic
from symslt.prover.clauses import atoms
from symslt.prover.context import Context, attempt
from symslt.prover.derivatives import chords, coordinates, first_order, mean_values, primitives, projections, vectors
from symslt.prover.derivatives.differentiation import differentiate
from symslt.prover.derivatives.stated_derivatives import SLOPES, STATEMENTS, slope_in, slope_of, value, with_slope
from symslt.prover.derived import symmetric
from symslt.prover.hints import Hint
from symslt.prover.witnesses import is_existence

_COMPARING = (chords, first_order, projections, mean_values, coordinates)  # each has tactics for a comparison
_ALGEBRA = 300  # the work spent, in a side condition, on showing that two formulas for a slope agree


def side(context: Context, goal: Term) -> Fact | None:
    def agree(inner: Context, equation: Term) -> Fact:
        if fact := attempt(inner.side, equation):
            return fact
        with context.session.nested(side, 1, goal), context.session.rationed(goal, _ALGEBRA):
            return inner.prove(equation)

    if goal.op in STATEMENTS:
        return _has_the_slope(context, goal, agree)
    if goal.op == "has_integral":
        return primitives.exists(context, goal)
    facts = _on_norms(context, goal) if goal.op in ("le", "lt", "not") else []
    news = [fact for fact in facts if canonical(fact.statement) not in context.known]
    return context.knowing(*news).side(goal) if news else None


def relations(context: Context, goal: Term) -> list[Fact]:
    known = (fact for fact in context.known.values() if fact.statement.op in STATEMENTS)
    values = [value(fact) for fact in known if slope_in(fact).op not in SLOPES]
    integrals = (attempt(primitives.integrated, context, *atom.args) for atom in atoms(goal) if atom.op == "oriented")
    values += [found[1] for found in integrals if found]
    return [*values, *vectors.same_points(context, goal), *_on_norms(context, goal)]


def _on_norms(context: Context, goal: Term) -> list[Fact]:
    return [*vectors.distances(context, goal), *chords.of_norms(context, goal)]


def tactics(context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
    if goal.op in STATEMENTS:
        return [partial(_has_the_slope, context, goal, lambda inner, p: inner.prove_for(goal, p, hints))]
    if is_existence(goal) and any(term.op == "derivative" for term in subterms([goal])):
        return [partial(mean_values.point_between, context, goal)]
    if goal.op not in ("le", "lt", "eq"):
        return []
    found = [tactic for module in _COMPARING for tactic in module.tactics(context, goal)]
    if vectors.is_vector(goal.args[0]) and any(term.op == "gradient" for term in subterms([goal])):
        found.insert(0, partial(_by_inner_products, context, goal, hints))
    return found


def _by_inner_products(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    u, v = goal.args
    with context.session.nested(_by_inner_products, 1, goal):
        return vectors.equal(context, u, v, lambda inner, p: inner.prove_for(goal, p, hints))


def _evaluated(context: Context, term: Term) -> Fact | None:
    """The rule of the normal form: a derivative or a gradient equals the formula that can be worked out for it."""
    fact = differentiate(context, *term.args)
    if canonical(slope := slope_in(fact)) is canonical(term):
        return None
    if vectors.is_vector(slope) and (neater := attempt(vectors.equal, context, slope, vectors.collected(slope))):
        fact = with_slope(fact, neater)
    return value(fact)


def _has_the_slope(context: Context, goal: Term, prove: Callable[[Context, Term], Fact]) -> Fact:
    f, point, wanted = goal.args
    fact = differentiate(context, f, point)
    if canonical(wanted) is canonical(slope_in(fact)):
        return rules.ring(goal, fact)
    if canonical(wanted) is canonical(slope_of(f, point)):
        return rules.ring(goal, with_slope(fact, symmetric(value(fact))))
    if vectors.is_vector(point):
        return with_slope(fact, vectors.equal(context, slope_in(fact), wanted, prove))
    return with_slope(fact, prove(context, eq(slope_in(fact), wanted)))


REWRITING = {name: [_evaluated] for name in SLOPES} | {"norm": [vectors.within_a_norm]}
