"""Induction on an integer symbol. In the step, a multiple of the hypothesis is taken away from the goal."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, conjunction, eq, le, lt, mul, ne, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op
from symslt.prover.derived import at, both, given, infer, symmetric, transport
from symslt.prover.discrete import cases
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.reductions import Reduction
from symslt.prover.discrete.rewriting import Rewritten
from symslt.prover.discrete.terms import at_value, discrete_atoms, fold, is_discrete, symbolic_powers, threshold
from symslt.prover.remarks import because
from symslt.prover.scalar.polynomials import gap, groups, oriented

COMPARISONS = ("le", "lt", "eq")
MAX_NESTING = 2


def plans(context: DiscreteContext, goal: Term) -> Iterator[Reduction]:
    """Reductions of a comparison by induction, on each integer that its sums, factorials or exponents depend on."""
    atoms = discrete_atoms(goal) or [power.args[1] for power in symbolic_powers(goal)]
    if goal.op not in COMPARISONS or context.session.depth("induction") >= (MAX_NESTING if is_discrete(goal) else 1):
        return
    places = [*atoms, *(power.args[1] for power in symbolic_powers(goal))]
    for n in sorted(context.integers, key=lambda n: -sum(n in place.variables for place in places)):
        moving = [atom for atom in atoms if n in atom.variables]
        in_a_summand = any((found := fold(atom)) and n in found.f.variables for atom in moving)
        if moving and not in_a_summand and (start := _start(context, n)):
            yield from _plans_on(context, goal, n, start)


def _start(context: DiscreteContext, n: Term) -> Term | None:
    """The greatest whole number that the hypotheses put below n."""
    below = [found[0] for p in context.hypotheses if (found := _bound(p, n)) and found[1]]
    below = [t for low in below for t in (canonical(add(low, ONE)), low)] + [ONE, ZERO]
    valid = [low for low in below if not context.falsifies(conjunction(op("integer", low), le(low, n)))]
    greatest = sorted(valid, key=lambda low: sum(context.falsifies(le(other, low)) for other in valid))
    return next((low for low in greatest if context.shows(conjunction(op("integer", low), le(low, n)))), None)


def _bound(p: Term, n: Term) -> tuple[Term, bool] | None:
    if p.op == "not" and (found := threshold(p.args[0], n)):
        return found[0], not found[1]
    return threshold(p, n)


def _plans_on(context: DiscreteContext, goal: Term, n: Term, start: Term) -> Iterator[Reduction]:
    def following(p: Term) -> Term:
        return at_value(p, n, add(n, ONE))

    others = [p for p in context.hypotheses if n not in p.variables]
    others += [p for p in (op("integer", start), le(ZERO, start)) if start.variables and context.shows(p)]
    ranged = context.session.context([*others, op("integer", n), le(start, n)])
    # A hypothesis on n joins the claim if it passes from n + 1 down to n, as an upper bound does.
    on_n = [p for p in context.hypotheses if n in p.variables and not ranged.linear(p)]
    inherited = [p for p in on_n if ranged.assuming(following(p)).shows(p)]
    guard = conjunction(*inherited)
    claim = op("implies", guard, goal)
    step = ranged.assuming(following(guard))

    def nested(advance: Callable[[], Fact]) -> Fact:
        with context.session.nested("induction", MAX_NESTING):
            return conclude(advance)

    def conclude(advance: Callable[[], Fact]) -> Fact:
        before = given(rules.assume(claim), step.side(guard))
        onward = rules.discharge(claim, ranged.supposing(following(guard), lambda _: given(advance(), before)))
        whole = conjunction(op("integer", n), le(start, n))
        onward = rules.generalise(n, ranged.supposing(whole, lambda _: onward))
        base = context.session.context(others).prove(at_value(claim, n, start))
        axiom = at(context.lemmas["induction"], Q=lam(n, claim), m=start)
        everywhere = given(axiom, both(both(context.side(op("integer", start)), base), onward))
        fact = given(rules.specialise(everywhere, n), context.side(whole), context.side(guard))
        for p in [p for p in others if p in fact.hypotheses and p not in context.hypotheses]:
            fact = given(rules.discharge(p, fact), context.side(p))
        return because(fact, "By induction on {}, from {}.", n, start)

    if not ranged.falsifies(claim):
        for plan in advances(step, op("implies", goal, following(goal)), n):
            yield plan._replace(run=partial(nested, plan.run))


def advances(context: DiscreteContext, step: Term, n: Term | None = None) -> Iterator[Reduction]:
    """Ways to show that one comparison implies the next."""
    normal = Rewritten(context, step, all_powers=True)
    if normal.doubts:
        yield Reduction(context, step, partial(cases.on_condition, context, step, normal.doubts[0]))
        return
    for plan in by_elimination(context, normal.term, n):
        yield plan._replace(run=lambda run=plan.run: transport(symmetric(normal.equation), run()))  # type: ignore[misc]


def by_elimination(context: DiscreteContext, implication: Term, n: Term | None = None) -> Iterator[Reduction]:
    """For `0 <= g => 0 <= h`: cancel a monomial in the atoms, which g has with the coefficient d, and h with c."""
    known, goal = implication.args
    if known.op not in COMPARISONS or known.op != goal.op:
        return
    g, h = gap(known), gap(goal)

    def is_power(atom: Term) -> bool:
        return any(n in power.args[1].variables for power in symbolic_powers(atom))

    before, after = (groups(side, is_discrete if is_discrete(g) else is_power) for side in (g, h))
    shared = sorted((monomial for monomial in before if monomial in after), key=len, reverse=True)
    weights = [(after[monomial], before[monomial]) for monomial in shared if monomial] + [(ONE, ONE)]
    for c, d in dict.fromkeys((ONE, ONE) if c is d else (c, d) for c, d in weights):
        sign = -1 if context.points(d).negative.any() else 1
        c, d = oriented(c, sign), oriented(d, sign)
        rest = canonical(sub(mul(d, h), mul(c, g)))
        signs = [ne(d, ZERO)] if goal.op == "eq" else [lt(ZERO, d), op(goal.op, ZERO, c)]
        needs = [*signs, eq(ZERO, rest) if goal.op == "eq" else le(ZERO, rest)]
        yield Reduction(context, conjunction(*needs), partial(_combined, context, implication, needs, c, d))


_COMBINATIONS = {
    "le": "0 < d => 0 <= c => 0 <= d*(v - u) - c*(y - x) => x <= y => u <= v",
    "lt": "0 < d => 0 < c => 0 <= d*(v - u) - c*(y - x) => x < y => u < v",
    "eq": "d != 0 => 0 == d*(v - u) - c*(y - x) => x == y => u == v",
}


def _combined(context: DiscreteContext, implication: Term, needs: list[Term], c: Term, d: Term) -> Fact:
    (x, y), (u, v) = (side.args for side in implication.args)
    facts = [context.prove(need) for need in needs]
    return infer(_COMBINATIONS[implication.args[0].op], *facts, c=c, d=d, x=x, y=y, u=u, v=v)
