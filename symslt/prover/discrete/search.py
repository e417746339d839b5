"""The search: logic, the normal form, case splits, and then the plans that the moves offer."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import FALSE, lt
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term
from symslt.prover import connectives
from symslt.prover.context import Stuck, attempt, must
from symslt.prover.derived import ex_falso, infer, symmetric, transport
from symslt.prover.discrete import cases, estimates, expansions, induction, limits, sums, telescopes
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.estimates import Estimate
from symslt.prover.discrete.reductions import MAX_CASES, Reduction
from symslt.prover.discrete.rewriting import Rewritten
from symslt.prover.discrete.terms import discrete_atoms, fold, is_discrete, range_ends, symbolic_powers, visible
from symslt.prover.laws import Law
from symslt.prover.lemmas import Tag

MAX_DEPTH = 12  # of plans and case splits, one within the other
FEW = 4  # values of an integer, which are checked before anything else is tried

_RANGE_IS_FINITE = Law(Tag.INTEGER_LAW, "finite(m..n)")


def prove(context: DiscreteContext, goal: Term) -> Fact:
    """The search that `context.prove` runs on a goal that it has not met before. Raises `Stuck`."""
    if context.falsifies(goal):
        raise Stuck
    if not context.points.count and (absurdity := context.shows(FALSE)):
        return ex_falso(goal, absurdity)
    return (
        _by_kind(context, goal)
        or connectives.introduce(context, goal, DiscreteContext.prove)
        or connectives.denial(goal, context.prove)
        or _atomic(context, goal)
    )


def _by_kind(context: DiscreteContext, goal: Term) -> Fact | None:
    """The goal, if it is of a kind that has a method of its own."""
    match goal:
        case Term("implies", (p, _)) if is_discrete(p):
            return attempt(_by_elimination, context, goal)
        case Term("or", (p, _)):
            return (
                context.shows(goal)
                or attempt(connectives.one_alternative, goal, p, context.prove)
                or connectives.other_alternative(goal, p, context.prove)
            )
        case Term("not", (Term("eq", (a, b)),)) if a.sort == REAL:
            for x, y in ((a, b), (b, a)):
                if fact := attempt(context.prove if is_discrete(goal) else context.side, lt(x, y)):
                    return rules.ring(goal, infer("x < y => x != y", fact, x=x, y=y))
        case Term("finite", (members,)):
            low, high = must(range_ends(members))
            return rules.ring(goal, _RANGE_IS_FINITE(context, m=low, n=high))
        case Term("summable", (low, f)):
            return rules.ring(goal, limits.summable(context, low, f))
        case Term("tends", (f, limit)):
            return rules.ring(goal, limits.tends(context, f, limit))
        case Term("integer") if fact := context.linear(goal):
            return fact
    return None


def _by_elimination(context: DiscreteContext, implication: Term) -> Fact:
    """The step of an induction, after a case split."""
    if implication.args[0].op not in induction.COMPARISONS:
        raise Stuck
    if equation := cases.pinned(context, implication):
        return context.substituting(equation, implication)
    return _pursued(context, implication, induction.advances(context, implication))


def _atomic(context: DiscreteContext, goal: Term) -> Fact:
    if not is_discrete(goal) and not any(symbolic_powers(goal)) and not any(map(is_discrete, context.hypotheses)):
        return context.linear(goal) or context.scalar(goal) or _by_cases(context, goal, [])
    if equation := cases.pinned(context, goal):
        return context.substituting(equation, goal)
    normal = Rewritten(context, goal)
    if normal.term is not goal:
        return _restated(context, normal)
    if fact := context.scalar(goal, effort=None if not is_discrete(goal) else 40):
        return fact
    if fact := attempt(_by_cases, context, goal, normal.doubts):
        return fact
    if fact := attempt(_pursued, context, goal, _plans(context, goal)):
        return fact
    if (normal := Rewritten(context, goal, thorough=True)).term is not goal:
        return _restated(context, normal)
    if fact := attempt(_by_cases, context, goal, normal.doubts, MAX_CASES):
        return fact
    if goal.op == "eq" and goal.args[0].sort == REAL and any(map(fold, discrete_atoms(goal))):
        return connectives.both_ways(goal, context.prove)
    raise Stuck


def _restated(context: DiscreteContext, normal: Rewritten) -> Fact:
    return transport(symmetric(normal.equation), context.prove(normal.term))


def _by_cases(context: DiscreteContext, goal: Term, doubts: list[Term], most: int = FEW) -> Fact:
    with context.session.nested("plans", MAX_DEPTH):
        if fact := attempt(cases.one_by_one, context, goal, most):
            return fact
        if doubts:
            return cases.on_condition(context, goal, doubts[0])
        if most == FEW and any(map(fold, discrete_atoms(goal))):
            raise Stuck
        return cases.on_parity(context, goal)


def _pursued(context: DiscreteContext, goal: Term, plans: Iterator[Reduction]) -> Fact:
    """The plans that work everywhere go first, and then those that leave some cases over."""
    splits: dict[Term, None] = {}
    with context.session.nested("plans", MAX_DEPTH):
        for plan in plans:
            obstacles = plan.obstacles()
            if obstacles == [] and (fact := attempt(plan.run)):
                return fact
            splits |= dict.fromkeys(p for p in (obstacles or [])[:1] if p.variables <= set(context.variables))
        for p in sorted(splits, key=lambda p: context.points.truth(p).false.sum())[:2]:
            if not context.shows(p) and (fact := attempt(cases.on_condition, context, goal, p)):
                return fact
    raise Stuck


def _plans(context: DiscreteContext, goal: Term) -> Iterator[Reduction]:
    for x in context.variables:
        if x in goal.variables and any(x in p.args and is_discrete(p) for p in context.hypotheses):
            found = estimates.from_hypotheses(context, x, estimates.side_wanted(context, goal, x))
            yield from (estimates.plan(context, goal, x, bound) for bound in found if is_discrete(bound.value))
    atom = min(discrete_atoms(goal)[::-1], key=lambda atom: not fold(atom), default=None)  # each goes in its turn
    if not atom:
        for log in [part for part in visible(goal) if part.op == "log" and any(symbolic_powers(part))][:1]:
            found = estimates.from_lemmas(context, Tag.LOG_BOUND, log, estimates.side_wanted(context, goal, log))
            yield from (estimates.plan(context, goal, log, tangent) for tangent in islice(found, 2))
        yield from induction.plans(context, goal)
        return
    this, side = fold(atom), estimates.side_wanted(context, goal, atom)
    postponed = []
    for estimate in _estimates(context, atom, side):
        if not this and is_discrete(estimate.value):
            postponed.append(estimate)
        else:
            yield estimates.plan(context, goal, atom, estimate)
    yield from induction.plans(context, goal)
    yield from sums.merged(context, goal)
    if this and this.op != "prod":
        yield from telescopes.plans(context, goal, atom, this, side)
    later = postponed if not this else (sums.products if this.op == "prod" else sums.one_term)(context, this, side)
    yield from (estimates.plan(context, goal, atom, estimate) for estimate in later)


def _estimates(context: DiscreteContext, atom: Term, side: int) -> Iterator[Estimate]:
    """Those that come before an induction."""
    if not (this := fold(atom)):
        yield from estimates.from_lemmas(context, Tag.bound_on(atom.op), atom, side)
    elif this.op != "prod":
        yield from sums.pieces(context, this)
        yield from expansions.estimates(context, this, side)
