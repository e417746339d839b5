"""Comparing the values of a function through its derivatives between them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice, permutations

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, conjunction, function, le, lt, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, replaced, subterms
from symslt.prover.agenda import Tactic
from symslt.prover.clauses import atoms, parts
from symslt.prover.congruence import conclude
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derivatives import vectors
from symslt.prover.derivatives.differentiation import differentiate, slope_function
from symslt.prover.derivatives.stated_derivatives import points_in_sight, slope_in
from symslt.prover.derived import choose, chosen, infer, witness
from symslt.prover.ground import Ground
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.matching import quotient
from symslt.prover.normal import normal_term
from symslt.prover.products import factors

BETWEEN = "for x in Reals if min(a, b) <= x <= max(a, b)"
_SOMEWHERE = "for c if min(a, b) <= c <= max(a, b)"
_TWICE = f"all(has_derivative(f, x, g(x)) {BETWEEN})", f"all(has_derivative(g, x, h(x)) {BETWEEN})"
_MEAN_VALUE = StatedLaw(Tag.DERIVATIVE_LAW, f"any(f(b) - f(a) == g(c)*(b - a) {_SOMEWHERE})")
_TAYLOR = StatedLaw(Tag.DERIVATIVE_LAW, f"any(f(b) == f(a) + g(a)*(b - a) + h(c)/2*(b - a)^2 {_SOMEWHERE})")
_INSIDE = "for c if a < c < b"
_STRICT_MEAN_VALUE = StatedLaw(Tag.DERIVATIVE_LAW, f"any(f(b) - f(a) == g(c)*(b - a) {_INSIDE})")
_STRICT_TAYLOR = StatedLaw(Tag.DERIVATIVE_LAW, f"any(f(b) == f(a) + g(a)*(b - a) + h(c)/2*(b - a)^2 {_INSIDE})")
_CHORD = StatedLaw(Tag.DERIVATIVE_LAW, "f(s*a + (1 - s)*b) <= s*f(a) + (1 - s)*f(b)", *_TWICE)
_LIPSCHITZ = StatedLaw(Tag.DERIVATIVE_LAW, "abs(f(x) - f(y)) <= K*norm(x - y)", "all(has_gradient(f, u, g(u)) for u)")
_MAX_SEGMENTS = 4


def tactics(context: Context, goal: Term) -> list[Tactic]:
    if goal.args[0].sort != REAL:
        return []
    found: list[Tactic] = [partial(_below_the_chord, context, goal, s) for s in _weights(goal)]
    if goal.op == "le" and (distance := _distance(goal.args[1])):
        found.append(partial(_by_the_steepest_slope, context, goal, distance))
    if any(clause.conclusion.op == "has_derivative" for clause in context.clauses):
        segments = islice(_segments(context, goal), _MAX_SEGMENTS)
        found += [partial(_by_a_point_between, context, goal, *segment) for segment in segments]
    return found


def closed_between(a: Term, b: Term) -> Term:
    return function(REAL, lambda x: conjunction(le(op("min", a, b), x), le(x, op("max", a, b))))


def _segments(context: Context, goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Each function of the goal with two of its points; and the goal's own gap, as a function of one of them."""
    differentiable = {
        x for clause in context.clauses if clause.conclusion.op == "has_derivative" for x in clause.conclusion.variables
    }
    own = points_in_sight([goal], goal)
    for f, points in points_in_sight([goal, *reversed(context.written)], goal).items():
        if f in own and points[0].sort == REAL and not differentiable.isdisjoint(f.variables):
            for b, a in permutations(points, 2):
                if b in own[f]:
                    yield f, a, b
                    if b.op == "var" and b not in a.variables:
                        yield lam(b, sub(*goal.args)), a, b


def _by_a_point_between(context: Context, goal: Term, f: Term, a: Term, b: Term) -> Fact:
    """By the mean value theorem, or else by Taylor's."""
    g, first = slope_function(context, f, closed_between(a, b))
    if fact := attempt(_with_the_point, context, goal, _MEAN_VALUE(context, first, f=f, g=g, a=a, b=b)):
        return fact
    h, second = slope_function(context, g, closed_between(a, b))
    return _with_the_point(context, goal, _TAYLOR(context, first, second, f=f, g=g, h=h, a=a, b=b))


def _with_the_point(context: Context, goal: Term, existence: Fact) -> Fact:
    c, inside = context.fix(REAL)
    ground = Ground(inside.assuming(chosen(existence.statement, c)), goal, thorough=True)
    return choose(existence, c, ground.prove())


def point_between(context: Context, goal: Term) -> Fact:
    """The goal that a first or a second derivative has some value between two points, as the two theorems say."""
    c, inside = context.fix(REAL)
    wanted = chosen(goal, c)
    slopes = [atom for atom in atoms(wanted) if atom.op == "derivative" and atom.args[1] is c]
    limits = [end for p in parts(wanted) if p.op in ("le", "lt") and c in p.args for end in p.args if end is not c]
    if not slopes or len(limits) != 2:
        raise Stuck(goal)
    a, b = limits[0].args if limits[0].op == "min" else limits
    is_second = (first := slopes[0].args[0](c)).op == "derivative"
    f, is_strict = first.args[0] if is_second else slopes[0].args[0], context.shows(lt(a, b))
    g, fact = slope_function(context, f, closed_between(a, b))
    if is_second:
        h, second = slope_function(context, g, closed_between(a, b))
        found = (_STRICT_TAYLOR if is_strict else _TAYLOR)(context, fact, second, f=f, g=g, h=h, a=a, b=b)
    else:
        found = (_STRICT_MEAN_VALUE if is_strict else _MEAN_VALUE)(context, fact, f=f, g=g, a=a, b=b)
    return choose(found, c, witness(goal, c, inside.assuming(chosen(found.statement, c)).prove(wanted)))


def _distance(bound: Term) -> Term | None:
    """The factor `norm(x - y)` of a product, where x and y are variables."""
    for factor in factors(bound):
        match factor:
            case Term("norm", (Term("vector_add", (Term("var") as x, Term("vector_mul", (_, Term("var") as y)))),)):
                return factor if factor.args[0] is vectors.minus(x, y) else None
    return None


def _by_the_steepest_slope(context: Context, goal: Term, distance: Term) -> Fact:
    """The goal `t <= K*norm(x - y)`, where t is the size of a function of x that vanishes at y and is never steep."""
    x, y = distance.args[0].args[0], distance.args[0].args[1].args[1]
    change = normal_term(context, goal.args[0])
    sizes = [factor for factor in factors(change) if factor.op == "abs" and x in factor.variables]
    f = lam(x, replaced(change, sizes[0], sizes[0].args[0]) if sizes else change)
    if canonical(f(y)) is not ZERO:
        raise Stuck(goal)
    u, inside = context.fix(x.sort)
    slope, K = differentiate(inside, f, u), quotient(goal.args[1], distance)
    with context.session.nested(_by_the_steepest_slope, 1, goal):
        gentle = inside.prove(le(op("norm", slope_in(slope)), K))
    facts = (rules.generalise(u, fact) for fact in (slope, gentle))
    return conclude(context, goal, _LIPSCHITZ(context, *facts, f=f, g=lam(u, slope_in(slope)), K=K, x=x, y=y))


@lru_cache(maxsize=1024)
def _weights(goal: Term) -> list[Term]:
    """Each s of `s*x + (1 - s)*y`, where one side is such a mixture and the other is a function of one."""

    def mixed(term: Term) -> set[Term]:
        factors = {t.args[0] for t in subterms([term]) if t.op in ("mul", "vector_mul") and not t.args[0].depth}
        return {s for s in factors if s.op == "var" and sub(ONE, s) in factors}

    def is_linear(side: Term, s: Term) -> bool:
        return not any(s in part.variables for part in subterms([side]) if part.op not in ("add", "mul", "var"))

    shared = sorted(mixed(goal.args[0]) & mixed(goal.args[1]), key=hash) if goal.op == "le" else []
    return [s for s in shared if is_linear(goal.args[0], s) != is_linear(goal.args[1], s)]


def _below_the_chord(context: Context, goal: Term, s: Term) -> Fact:
    """The goal holds at s = 0 and at s = 1, and what it lacks is a convex function of s."""
    if not context.shows(conjunction(le(ZERO, s), le(s, ONE))):
        raise Stuck(goal)
    f, weights = lam(s, sub(*goal.args)), closed_between(ONE, ZERO)
    g, first = slope_function(context, f, weights)
    h, second = slope_function(context, g, weights)
    with context.session.nested(_below_the_chord, 1, goal):
        x, inside = context.member(weights)
        bent = inside.knowing(*(inside.side(p) for p in (le(ZERO, x), le(x, ONE)))).prove(le(ZERO, h(x)))
        ends = [context.prove(le(f(end), ZERO)) for end in (ZERO, ONE)]
    chord = _CHORD(context, first, second, throughout(x, weights, bent), f=f, g=g, h=h, a=ONE, b=ZERO, s=s)
    law = "d <= s*p + (1 - s)*q => 0 <= s => s <= 1 => q <= 0 => p <= 0 => d <= 0"
    signs = context.side(le(ZERO, s)), context.side(le(s, ONE))
    return rules.ring(goal, infer(law, chord, *signs, *ends, d=f(s), s=s, p=f(ONE), q=f(ZERO)))
