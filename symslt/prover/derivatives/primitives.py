"""Integrals of the slopes of arbitrary functions, with polynomial weights: the remainders in Taylor's formula."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce

from symslt.kernel import ring, rules
from symslt.kernel.build import ONE, ZERO, add, between, div, le, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, num, op, subterms
from symslt.prover.bounds import bound, limit
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derivatives import vectors
from symslt.prover.derivatives.differentiation import slope_function
from symslt.prover.derivatives.mean_values import BETWEEN, closed_between
from symslt.prover.derivatives.stated_derivatives import SLOPES, has_slope
from symslt.prover.derived import choose, chosen
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.matching import matches, unknowns

_HYPOTHESES = f"all(has_derivative(F, x, f(x)) {BETWEEN})", f"all(c <= f(x) {BETWEEN})"
_EXISTS = StatedLaw(Tag.DERIVATIVE_LAW, "integrable(f(x) for x from a to b)", *_HYPOTHESES)
_VALUE = StatedLaw(Tag.DERIVATIVE_LAW, "integral(f(x) for x from a to b) == F(b) - F(a)", *_HYPOTHESES)
_BOUNDED = StatedLaw(
    Tag.DERIVATIVE_LAW, f"any(all(c <= f(x) {BETWEEN}) for c)", f"all(has_derivative(f, x, g(x)) {BETWEEN})"
)
_DETOUR = StatedLaw(Tag.DERIVATIVE_LAW, "norm(u) <= norm(u - v) + norm(v)")


def exists(context: Context, goal: Term) -> Fact | None:
    """The goal `integrable(f(x) for x from a to b)`."""
    members, f = goal.args
    match members(context.fix(REAL)[0]):
        case Term("or", (Term("and", (Term("lt", (a, _)), Term("lt", (_, b)))), _)) if members is between(a, b):
            return rules.ring(goal, integrated(context, a, b, f)[0])
    return None


def integrated(context: Context, a: Term, b: Term, f: Term) -> list[Fact]:
    """That the integral of `f` from a to b exists, and its value. Raises `Stuck`, at once if `f` has no slope in it."""
    return must(context.remembered(("integrated", a, b, f), lambda: attempt(_by_a_primitive, context, a, b, f)))


def _by_a_primitive(context: Context, a: Term, b: Term, f: Term) -> list[Fact]:
    x, inside = context.member(closed_between(a, b))
    if not any(part.op in (*SLOPES, "app") and x in part.variables for part in subterms([f(x)])):
        raise Stuck
    return with_primitive(context, a, b, lam(x, _primitive(inside, f(x), x)), f)


def with_primitive(context: Context, a: Term, b: Term, F: Term, f: Term) -> list[Fact]:
    """As `integrated`, where `F` is known to be an antiderivative."""
    x, inside = context.member(members := closed_between(a, b))
    slope = throughout(x, members, inside.side(has_slope(F, x, f(x))))

    def above(c: Term, inner: Context, *below: Fact) -> list[Fact]:
        return [law(inner, slope, *below, F=F, f=f, a=a, b=b, c=c) for law in (_EXISTS, _VALUE)]

    if below := attempt(_lower_bound, inside, f, x, a):
        return above(below.statement.args[0], context, throughout(x, members, below))
    g, smooth = slope_function(context, f, members)
    bounded = _BOUNDED(context, smooth, f=f, g=g, a=a, b=b)
    c, inner = context.fix(REAL)
    return [choose(bounded, c, fact) for fact in above(c, inner.assuming(chosen(bounded.statement, c)))]


def _lower_bound(context: Context, f: Term, x: Term, start: Term) -> Fact:
    """`c <= f(x)`. A Lipschitz gradient is bounded by way of its value at the start."""
    if sign := attempt(context.side, le(ZERO, f(x))):
        return sign
    gradients = (part for part in subterms([f(x)]) if part.op == "gradient" and x in part.variables and not part.depth)
    detours = [_DETOUR(context, u=u, v=lam(x, u)(start)) for u in gradients]
    size = bound(context.knowing(*detours), f(x), frozenset([x]))
    return must(rules.decide(le(neg(limit(size)), f(x)), [size]))


def _primitive(context: Context, term: Term, x: Term) -> Term:
    """A guess, monomial by monomial. Powers of x beside a slope are removed by parts."""
    total = []
    for monomial, coefficient in ring.polynomial(_spread(term)).items():
        k = dict(monomial).get(x, 0)
        others = [factor for factor in monomial if factor[0] is not x]
        moving = [factor for factor in others if x in factor[0].variables]
        constant = ring.from_polynomial({tuple(factor for factor in others if factor not in moving): coefficient})
        if not moving:
            found = mul(num(Fraction(1, k + 1)), op("pow", x, num(k + 1)))
        elif len(moving) == 1 and moving[0][1] == 1:
            found = of_a_slope(context, moving[0][0], x)
            if k:
                rest = _primitive(context, mul(mul(num(k), op("pow", x, num(k - 1))), found), x)
                found = sub(mul(op("pow", x, num(k)), found), rest)
        else:
            raise Stuck
        total.append(mul(constant, found))
    return reduce(add, total, ZERO)


def _spread(term: Term) -> Term:
    """With each inner product of a combination of gradients as a sum, whose other factor stays whole."""
    if term.op in ("add", "mul"):
        return op(term.op, *map(_spread, term.args))
    for u, w in (term.args, term.args[::-1]) if term.op == "inner" else ():
        if any(part.op == "gradient" and part.args[1].op == "vector_add" for part in vectors.combination(u)):
            return reduce(add, (mul(c, op("inner", part, w)) for part, c in vectors.combination(u).items()))
    return term


def of_a_slope(context: Context, atom: Term, x: Term) -> Term:
    """The function whose derivative in x the atom is."""
    if atom.op == "derivative" and x not in atom.args[0].variables:
        f, u = atom.args
        return div(f(u), canonical(sub(lam(x, u)(ONE), lam(x, u)(ZERO))))
    for u, w in (atom.args, atom.args[::-1]) if atom.op == "inner" else ():
        if u.op == "gradient" and x not in w.variables:
            return u.args[0](u.args[1])
    for clause in context.clauses:
        if clause.conclusion.op == "has_derivative":
            f, point, slope = clause.conclusion.args
            for match in matches(slope, atom):
                if not unknowns(value := match(f(point))):
                    return value
    raise Stuck
