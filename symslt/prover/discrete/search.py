"""The search: logic, the normal form, case splits, and then the plans that the moves offer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import FALSE, le, lt, negation
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op
from symslt.prover.derived import both, symmetric, transport
from symslt.prover.discrete import cases, estimates, expansions, induction, limits, sums, telescopes
from symslt.prover.discrete.estimates import Estimate
from symslt.prover.discrete.plans import MAX_CASES, Plan
from symslt.prover.discrete.rewriting import Normal
from symslt.prover.discrete.setting import Setting
from symslt.prover.discrete.shapes import discrete_atoms, fold, is_discrete, range_ends, symbolic_powers, visible
from symslt.prover.lemmas import Tag
from symslt.prover.scalar.steps import Stuck, anything, attempt, law, must

MAX_DEPTH = 12  # of plans and case splits, one within the other
FEW = 4  # values of an integer, which are checked before anything else is tried


def prove(setting: Setting, goal: Term) -> Fact:
    """Raises `Stuck`. A goal that has failed at this effort, or that is part of its own proof, fails at once."""
    key = ("tried", goal, setting.session.effort)
    if key in setting.memory or setting.falsifies(goal):
        raise Stuck
    setting.memory[key] = True
    if not setting.points.count and (absurdity := setting.shows(FALSE)):
        return anything(goal, absurdity)
    fact = setting.memory["proved", canonical(goal)] = _by_logic(setting, goal) or _atomic(setting, goal)
    return fact


def _by_logic(setting: Setting, goal: Term) -> Fact | None:
    match goal:
        case Term("and", parts):
            return both(*map(setting.prove, parts))
        case Term("implies", (p, q)):
            if is_discrete(p) and (fact := attempt(_by_elimination, setting, goal)):
                return fact
            return setting.supposing(p, lambda inner: inner.prove(q))
        case Term("all", (f,)) if f.sort.args[0] == REAL:
            return rules.generalise(setting.index, setting.prove(f(setting.index)))
        case Term("or", (p, q)):
            if fact := setting.shows(goal):
                return fact
            if fact := attempt(setting.prove, p):
                return law("p => p or q", fact, p=p, q=q)
            return law("(not p => q) => p or q", setting.prove(op("implies", negation(p), q)), p=p, q=q)
        case Term("not", (Term("le" | "lt" as relation, (a, b)),)):
            return rules.ring(goal, setting.prove(lt(b, a) if relation == "le" else le(b, a)))
        case Term("not", (Term("eq", (a, b)),)) if a.sort == REAL:
            for x, y in ((a, b), (b, a)):
                if fact := attempt(setting.prove if is_discrete(goal) else setting.side, lt(x, y)):
                    return rules.ring(goal, law("x < y => x != y", fact, x=x, y=y))
        case Term("finite", (members,)):
            low, high = must(range_ends(members))
            return rules.ring(goal, setting.use("range_is_finite", m=low, n=high))
        case Term("summable", (low, f)):
            return rules.ring(goal, limits.summable(setting, low, f))
        case Term("tends", (f, limit)):
            return rules.ring(goal, limits.tends(setting, f, limit))
        case Term("integer") if fact := setting.linear(goal):
            return fact
    return None


def _by_elimination(setting: Setting, implication: Term) -> Fact:
    """The step of an induction, after a case split."""
    if implication.args[0].op not in induction.COMPARISONS:
        raise Stuck
    if equation := cases.pinned(setting, implication):
        return setting.substituting(equation, implication)
    return _pursued(setting, implication, induction.advances(setting, implication))


def _atomic(setting: Setting, goal: Term) -> Fact:
    if not is_discrete(goal) and not any(symbolic_powers(goal)) and not any(map(is_discrete, setting.hypotheses)):
        return setting.linear(goal) or setting.scalar(goal) or _by_cases(setting, goal, [])
    if equation := cases.pinned(setting, goal):
        return setting.substituting(equation, goal)
    normal = Normal(setting, goal)
    if normal.term is not goal:
        return _restated(setting, normal)
    if fact := setting.scalar(goal, effort=None if not is_discrete(goal) else 40):
        return fact
    if fact := attempt(_by_cases, setting, goal, normal.doubts):
        return fact
    if fact := attempt(_pursued, setting, goal, _plans(setting, goal)):
        return fact
    if (normal := Normal(setting, goal, thorough=True)).term is not goal:
        return _restated(setting, normal)
    if fact := attempt(_by_cases, setting, goal, normal.doubts, MAX_CASES):
        return fact
    if goal.op == "eq" and goal.args[0].sort == REAL and any(map(fold, discrete_atoms(goal))):
        a, b = goal.args
        return law("x <= y => y <= x => x == y", setting.prove(le(a, b)), setting.prove(le(b, a)), x=a, y=b)
    raise Stuck


def _restated(setting: Setting, normal: Normal) -> Fact:
    return transport(symmetric(normal.equation), setting.prove(normal.term))


def _by_cases(setting: Setting, goal: Term, doubts: list[Term], most: int = FEW) -> Fact:
    with _deeper(setting):
        if fact := attempt(cases.one_by_one, setting, goal, most):
            return fact
        if doubts:
            return cases.on_condition(setting, goal, doubts[0])
        if most == FEW and any(map(fold, discrete_atoms(goal))):
            raise Stuck
        return cases.on_parity(setting, goal)


@contextmanager
def _deeper(setting: Setting) -> Iterator[None]:
    if setting.session.depth >= MAX_DEPTH:
        raise Stuck
    setting.session.depth += 1
    try:
        yield
    finally:
        setting.session.depth -= 1


def _pursued(setting: Setting, goal: Term, plans: Iterator[Plan]) -> Fact:
    """The plans that work everywhere go first, and then those that leave some cases over."""
    splits: dict[Term, None] = {}
    with _deeper(setting):
        for plan in plans:
            obstacles = plan.obstacles()
            if obstacles == [] and (fact := attempt(plan.run)):
                return fact
            splits |= dict.fromkeys(p for p in (obstacles or [])[:1] if p.variables <= set(setting.variables))
        for p in sorted(splits, key=lambda p: setting.points.truth(p).false.sum())[:2]:
            if not setting.shows(p) and (fact := attempt(cases.on_condition, setting, goal, p)):
                return fact
    raise Stuck


def _plans(setting: Setting, goal: Term) -> Iterator[Plan]:
    for x in setting.variables:
        if x in goal.variables and any(x in p.args and is_discrete(p) for p in setting.hypotheses):
            found = estimates.from_hypotheses(setting, x, estimates.side_wanted(setting, goal, x))
            yield from (estimates.plan(setting, goal, x, bound) for bound in found if is_discrete(bound.value))
    atom = min(discrete_atoms(goal)[::-1], key=lambda atom: not fold(atom), default=None)  # each goes in its turn
    if not atom:
        for log in [part for part in visible(goal) if part.op == "log" and any(symbolic_powers(part))][:1]:
            found = estimates.from_lemmas(setting, Tag.LOG_BOUND, log, estimates.side_wanted(setting, goal, log))
            yield from (estimates.plan(setting, goal, log, tangent) for tangent in islice(found, 2))
        yield from induction.plans(setting, goal)
        return
    this, side = fold(atom), estimates.side_wanted(setting, goal, atom)
    postponed = []
    for estimate in _estimates(setting, atom, side):
        if not this and is_discrete(estimate.value):
            postponed.append(estimate)
        else:
            yield estimates.plan(setting, goal, atom, estimate)
    yield from induction.plans(setting, goal)
    yield from sums.merged(setting, goal)
    if this and this.op != "prod":
        yield from telescopes.plans(setting, goal, atom, this, side)
    later = postponed if not this else (sums.products if this.op == "prod" else sums.one_term)(setting, this, side)
    yield from (estimates.plan(setting, goal, atom, estimate) for estimate in later)


def _estimates(setting: Setting, atom: Term, side: int) -> Iterator[Estimate]:
    """Those that come before an induction."""
    if not (this := fold(atom)):
        yield from estimates.from_lemmas(setting, Tag.bound_on(atom.op), atom, side)
    elif this.op != "prod":
        yield from sums.pieces(setting, this)
        yield from expansions.estimates(setting, this, side)
