"""The search: logic, the normal form, case splits, and then the plans that the moves offer."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import FALSE, ZERO, conjunction, integers, le, lt
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term
from symslt.prover import connectives
from symslt.prover.context import Stuck, attempt, must
from symslt.prover.derived import ex_falso, infer, symmetric, transport
from symslt.prover.discrete import cases, estimates, expansions, induction, limits, sums, telescopes
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.estimates import EXACT, Estimate
from symslt.prover.discrete.reductions import MAX_CASES, Reduction
from symslt.prover.discrete.rewriting import Rewritten
from symslt.prover.discrete.terms import (
    Fold,
    discrete_atoms,
    fold,
    is_discrete,
    range_ends,
    replaced,
    symbolic_powers,
    visible,
)
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag

MAX_DEPTH = 12  # of plans and case splits, one within the other
MAX_INNER = 4  # bounds on an inner sum that one method may offer
FEW = 4  # values of an integer, which are checked before anything else is tried

_RANGE_IS_FINITE = StatedLaw(Tag.INTEGER_LAW, "finite(m..n)")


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
    """The reductions of a comparison, the likeliest first. One atom is dealt with at a time, sums before the rest."""
    for x in context.variables:
        if x in goal.variables and any(x in p.args and is_discrete(p) for p in context.hypotheses):
            found = estimates.from_hypotheses(context, x, estimates.side_wanted(context, goal, x))
            yield from (estimates.plan(context, goal, x, bound) for bound in found if is_discrete(bound.value))
    atoms = discrete_atoms(goal)[::-1]
    if folds := [atom for atom in atoms if fold(atom)]:
        yield from _for_a_fold(context, goal, folds[0])
    elif atoms:
        yield from _for_a_count(context, goal, atoms[0])
    else:
        yield from _for_powers(context, goal)


def _for_powers(context: DiscreteContext, goal: Term) -> Iterator[Reduction]:
    exponents = [part for power in symbolic_powers(goal) for part in visible(power.args[1])]
    for floor in [part for part in exponents if part.op == "floor"][:1]:
        if side := estimates.side_wanted(context, goal, floor):
            yield estimates.plan(context, goal, floor, estimates.of_floor(context, floor, side))
    for log in [part for part in visible(goal) if part.op == "log" and any(symbolic_powers(part))][:1]:
        found = estimates.from_lemmas(context, Tag.LOG_BOUND, log, estimates.side_wanted(context, goal, log))
        yield from (estimates.plan(context, goal, log, tangent) for tangent in islice(found, 2))
    yield from induction.plans(context, goal)


def _for_a_count(context: DiscreteContext, goal: Term, atom: Term) -> Iterator[Reduction]:
    """For a factorial or a binomial coefficient. A bound that has others in it is tried after induction."""
    postponed = []
    for bound in estimates.from_lemmas(
        context, Tag.bound_on(atom.op), atom, estimates.side_wanted(context, goal, atom)
    ):
        if is_discrete(bound.value):
            postponed.append(bound)
        else:
            yield estimates.plan(context, goal, atom, bound)
    yield from induction.plans(context, goal)
    yield from sums.merged(context, goal)
    yield from (estimates.plan(context, goal, atom, bound) for bound in postponed)


def _for_a_fold(context: DiscreteContext, goal: Term, atom: Term) -> Iterator[Reduction]:
    this, side = must(fold(atom)), estimates.side_wanted(context, goal, atom)
    plan = partial(estimates.plan, context, goal, atom)
    if this.op != "prod":
        yield from map(plan, sums.pieces(context, this))
        yield from map(plan, expansions.estimates(context, this, side))
    # A step of induction that adds a whole block of terms, as from 2^n to 2^(n + 1), is a last resort.
    in_blocks = any(any(symbolic_powers(end)) for end in this.ends.values())
    if not in_blocks:
        yield from induction.plans(context, goal)
    yield from sums.merged(context, goal)
    if this.op == "prod":
        yield from map(plan, sums.products(context, this, side))
    else:
        yield from map(plan, _from_the_inside(context, this, side))
        yield from telescopes.plans(context, goal, atom, this, side)
        yield from map(plan, sums.one_term(context, this, side))
    if in_blocks:
        yield from induction.plans(context, goal)


def _from_the_inside(context: DiscreteContext, this: Fold, side: int) -> Iterator[Estimate]:
    """For a double sum: the outer sum of the inner one's value, or of a bound on it."""
    body, inside = this.f(context.index), context.assuming(integers(this.low, this.high)(context.index))
    atom = next((atom for atom in discrete_atoms(body) if atom.op == "sum"), None)
    if not atom or not this.high:
        return
    if (rewritten := Rewritten(inside, body).term) is not body:
        yield sums.termwise(context, this, rewritten, EXACT)
        return
    inner, wanted = must(fold(atom)), side * estimates.side_wanted(inside, le(body, ZERO), atom)
    for method in (
        sums.pieces(inside, inner),
        expansions.estimates(inside, inner, wanted),
        telescopes.bounds(inside, inner, wanted),
    ):
        for estimate in islice(method, MAX_INNER):
            if not inside.falsifies(conjunction(*estimate.conditions)):
                way = EXACT if estimate.side == EXACT else side
                yield sums.termwise(context, this, replaced(body, {atom: estimate.value}), way)
