"""Claims about one point of the line, region by region: in each, every conditional term has one branch."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations

from symslt.kernel import rules
from symslt.kernel.build import FALSE, ONE, TRUE, ZERO, conjunction, eq, function, le, lt, negation
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, map_args, op, placeholder, replaced
from symslt.prover.algebra import Algebra
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import at, given, reflexive, symmetric, transitive, transport
from symslt.prover.ground import scalar_parts
from symslt.prover.instances import facts_about
from symslt.prover.integrals.terms import KINKS, comparisons, edges
from symslt.prover.matching import replace
from symslt.prover.scalar import prove_scalar
from symslt.prover.scalar.abstraction import is_scalar
from symslt.prover.scalar.simplification import branches
from symslt.prover.scalar_goals import choices

Prover = Callable[[Context, Term], Fact]
_SCALAR = 400  # the work spent on one condition on numbers
_MAX_SPLITS = 8


def plain_facts(context: Context, p: Term) -> list[Fact]:
    """The known comparisons that are linked to `p` by their variables."""
    facts = [fact for fact in context.known.values() if _is_plain(fact.statement)]
    reach = set(p.variables)
    for _ in range(3):
        near = [fact for fact in facts if not fact.statement.variables or reach & fact.statement.variables]
        reach.update(*(fact.statement.variables for fact in near))
    return near


def _is_plain(p: Term) -> bool:
    return is_scalar(p) or p.op == "app"


def linearly(context: Context, p: Term, *facts: Fact) -> Fact | None:
    """`p`, by linear arithmetic on the known comparisons and `facts`."""
    if fact := context.recall(p):
        return fact
    context.budget.spend(0.5)
    return rules.decide(p, [*plain_facts(context, p), *facts])


def on_numbers(context: Context, p: Term) -> Fact:
    """A condition on numbers, which may be beyond the quick search. Raises `Stuck`."""
    if p.op == "and":
        return must(rules.decide(p, [on_numbers(context, part) for part in p.args]))
    if fact := linearly(context, p):
        return fact

    return must(context.remembered(("on numbers", p), lambda: attempt(_by_the_scalar_prover, context, p)))


def _by_the_scalar_prover(context: Context, p: Term) -> Fact:
    functions = dict.fromkeys(t for t in scalar_parts(p) if t.op in ("app", "E") and t.sort == REAL)
    facts = [
        *plain_facts(context, p),
        *(fact for t in functions if context.clauses for fact in facts_about(context, t)),
    ]
    is_general = not all(is_scalar(t) or t.op == "var" for t in scalar_parts(p))
    with context.session.rationed(p, _SCALAR, least=_SCALAR):
        for some in choices(context, p, facts) if is_general else [facts]:
            if fact := prove_scalar(p, some, context.lemmas, context.budget):
                return context.noted(fact)
            context.budget.spend(0)  # it may have run out of work, and not of ideas
    return context.side(p) if is_general else must(None)


def briefly(context: Context, p: Term) -> Fact:
    """A side condition that may need the full search. Raises `Stuck`."""
    if fact := attempt(on_numbers, context, p):
        return fact
    with context.session.rationed(p, _SCALAR):
        return context.prove(p)


def holds(context: Context, p: Term) -> bool:
    return attempt(on_numbers, context, p) is not None


def with_order(context: Context, points: Sequence[Term]) -> Context:
    """The context, with what can be shown of the order of the points."""
    found: list[Fact] = []
    for a, b in combinations(points, 2):
        claims = (lt(a, b), lt(b, a), le(a, b), le(b, a))
        fact = next(filter(None, (linearly(context, p) for p in claims)), None)
        found += filter(None, [fact or next(filter(None, (attempt(on_numbers, context, p) for p in claims)), None)])
    return context.remembered(("knowing", *found), lambda: context.knowing(*found))


def within(context: Context, members: Term) -> tuple[Term, Context]:
    """An arbitrary member of a set. That it is positive may hide in the formula for an end, and is stated."""
    x, inside = context.member(members)
    ends = [end for end in edges(members) if end.args]
    signs = list(filter(None, (attempt(on_numbers, context, le(ZERO, end)) for end in ends)))
    positive = linearly(inside, lt(ZERO, x), *signs) if signs else None
    return x, inside.remembered(("knowing", positive), lambda: inside.knowing(positive)) if positive else inside


def finite_set(points: Sequence[Term]) -> Fact:
    """That the set of these points is finite."""
    fact = at(rules.axiom("finite_empty"))
    fact = rules.instantiate(fact, {}, dict.fromkeys(fact.statement.sorts, REAL))
    for point in points:
        fact = given(at(rules.axiom("finite_insert"), S=fact.statement.args[0], a=point), fact)
    return fact


def settled(context: Context, term: Term, x: Term, *facts: Fact, thorough: bool = False) -> Fact:
    """`term` equals itself with each conditional in x, whose branch is known, replaced by that branch.

    If `thorough`, so are absolute values, minima and maxima, and conditions need not be linear.
    """
    equation, passed = reflexive(term), set[Term]()
    while kink := next((t for t in _kinks(term, x, thorough) if t not in passed), None):
        passed.add(kink)
        if step := _branch(context, kink, facts, thorough):
            hole = placeholder(REAL)
            equation = rules.rewrite(
                step, lam(hole, eq(equation.statement.args[0], replaced(term, kink, hole))), equation
            )
            term = equation.statement.args[1]
    return transitive(equation, rules.ring(eq(term, _without_units(term))))


def _kinks(term: Term, x: Term, thorough: bool) -> list[Term]:
    kinds = KINKS if thorough else ("if",)
    return [t for t in scalar_parts(term) if t.op in kinds and t.sort == REAL and x in t.variables]


def _branch(context: Context, kink: Term, facts: Sequence[Fact], thorough: bool) -> Fact | None:
    for condition, value in branches(kink):
        if holds := linearly(context, condition, *facts):
            return rules.decide(eq(kink, value), [holds])
    for condition, value in branches(kink) if thorough else ():
        with suppress(Stuck):
            return rules.decide(eq(kink, value), [on_numbers(context, condition)])
    return None


def _without_units(term: Term) -> Term:
    if term.op not in ("add", "mul", "le", "lt", "eq"):
        return term
    term = map_args(term, _without_units)
    unit = {"add": ZERO, "mul": ONE}.get(term.op)
    if term.op == "mul" and ZERO in term.args:
        return ZERO
    return term.args[term.args[0] is unit] if unit in term.args else term


def but_at(context: Context, points: Sequence[Term], claim: Term, prove: Prover) -> tuple[Fact, Fact]:
    """That the set of the points is finite, and that `claim`, a function of x, holds off it. Raises `Stuck`."""
    finite = finite_set(points)
    x, inner = with_order(context, points).fix(REAL)
    elsewhere = negation(finite.statement.args[0](x))
    fact = by_regions(inner, claim(x), x, prove, rules.assume(elsewhere))
    return finite, rules.generalise(x, rules.discharge(elsewhere, fact))


def by_regions(context: Context, goal: Term, x: Term, prove: Prover, *facts: Fact) -> Fact:
    """The goal, by cases on its conditions on x. `facts` serve only to tell the cases. Raises `Stuck`."""
    if fact := linearly(context, goal, *facts):
        return fact
    equation = settled(context, goal, x, *facts)
    rest = equation.statement.args[1]
    conditions = (p for kink in _kinks(rest, x, False) for p in comparisons(kink.args[0], x))
    is_open = (p for p in conditions if not any(linearly(context, q, *facts) for q in (p, negation(p))))
    if not (p := next(is_open, None)):
        return transport(symmetric(equation), prove(context, rest))
    cases = [p, negation(p)]
    if p.op in ("le", "lt") and rules.decide(op("or", lt(*p.args), lt(*p.args[::-1])), facts):
        cases = [lt(*p.args), lt(*p.args[::-1])]
    with context.session.nested(by_regions, _MAX_SPLITS, goal):
        found = [context.supposing(q, lambda inner: by_regions(inner, rest, x, prove, *facts)) for q in cases]
    return transport(symmetric(equation), must(rules.decide(rest, [*found, *facts])))


def is_empty(context: Context, members: Term) -> bool:
    x, inside = context.member(members)
    return canonical(members(x)) is FALSE or linearly(inside, negation(members(x))) is not None


def constant(c: Term) -> Term:
    return function(REAL, lambda _: c)


def for_all(
    context: Context, claim: Callable[[Term], Term], *conditions: Callable[[Term], Term], prove: Prover = on_numbers
) -> Fact:
    """That the claim holds of each number that meets the conditions. Raises `Stuck`."""
    x, inner = context.fix(REAL)
    p = conjunction(*(condition(x) for condition in conditions))
    fact = prove(inner.assuming(p), claim(x))
    return rules.generalise(x, fact if p is TRUE else rules.discharge(p, fact))


def with_value(equation: Fact, *values: Fact) -> Fact:
    """The equation, with the right side of each of `values` put for its left on the equation's own right."""
    for known in values:
        (left, right), old, hole = equation.statement.args, known.statement.args[0], placeholder(REAL)
        shape = lam(hole, eq(left, replace(right, old, hole)))
        equation = rules.rewrite(known, shape, rules.ring(shape(old), equation))
    return equation


def algebra_for(context: Context, term: Term) -> Algebra:
    """SymPy's view of a term, in which the variables that are plainly positive are so."""
    numbers = (x for x in term.variables if x.sort == REAL)
    return Algebra([x for x in sorted(numbers, key=hash) if linearly(context, lt(ZERO, x))])
