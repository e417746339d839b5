"""Working out a derivative or a gradient, with its proof: by the kernel's table, and by the rules of the calculus.

Each rule takes the function and the point, and gives `has_derivative(f, point, d)` or `has_gradient(f, point, d)`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from symslt.kernel import calculus, rules
from symslt.kernel.build import ONE, TWO, ZERO, add, conjunction, div, eq, function, le, lt, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, subterms
from symslt.prover.bounds import bound, limit
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derivatives import vectors
from symslt.prover.derivatives.stated_derivatives import formula_for, from_lemmas, has_slope, slope_in, stated, value
from symslt.prover.derivatives.vectors import is_vector
from symslt.prover.derived import congruence, extensional, symmetric, with_args
from symslt.prover.laws import StatedLaw, deduce
from symslt.prover.lemmas import Tag
from symslt.prover.normal import normal


def _law(claim: str, *hypotheses: str) -> StatedLaw:
    return StatedLaw(Tag.DERIVATIVE_LAW, claim, *hypotheses)


class _Laws(NamedTuple):
    add: StatedLaw
    mul: StatedLaw
    chain: StatedLaw
    sum: StatedLaw


def _laws(has: str) -> _Laws:
    first, second = f"{has}(f, x, a)", f"{has}(g, x, b)"
    return _Laws(
        _law(f"{has}(lambda y: f(y) + g(y), x, a + b)", first, second),
        _law(f"{has}(lambda y: f(y)*g(y), x, g(x)*a + f(x)*b)", first, second),
        _law(f"{has}(lambda y: g(f(y)), x, b*a)", first, "has_derivative(g, f(x), b)"),
        _law(f"{has}(lambda y: sum(f(k, y) for k in S), x, sum(a(k) for k in S))"),
    )


_OF_A_NUMBER, _OF_A_VECTOR = _laws("has_derivative"), _laws("has_gradient")
_CONSTANT = _law("has_gradient(lambda y: b, x, 0*x)")
_LINEAR, _SQUARE = (
    _law("has_gradient(lambda y: inner(a, y), x, a)"),
    _law("has_gradient(lambda y: inner(y, y), x, 2*x)"),
)
_LINE = _law("has_derivative(lambda y: f(u(y)), x, inner(g, d))", "has_gradient(f, u(x), g)")
_SCALED = _law("has_gradient(lambda y: f(u(y)), x, a*g)", "has_gradient(f, u(x), g)")
_OPEN_SET = _law("has_derivative(f, x, d)", "has_derivative(c, x, b)", "has_derivative(g, x, d)", "c(x) > 0")
_NEAR = "for z for y in Reals if x - p <= y <= x + p"
_MEAN = _law(
    "has_derivative(lambda y: E(f(y, z) for z ~ mu), x, E(g(x, z) for z ~ mu))",
    f"all(has_derivative(lambda u: g(u, z), y, h(y, z)) {_NEAR})",
    f"all(abs(h(y, z)) <= B(z) {_NEAR})",
)
Rule = Callable[[Context, Term, Term], Fact | None]


def differentiate(context: Context, f: Term, point: Term) -> Fact:
    """`has_derivative(f, point, d)` for some term d, or `has_gradient` if the point is a vector. Raises `Stuck`."""
    return must(context.remembered(("slope", f, point), lambda: _worked_out(context, f, point)))


def slope_function(context: Context, f: Term, members: Term) -> tuple[Term, Fact]:
    """A function g, and that it is the slope of `f` at each member of a set. Raises `Stuck`."""
    x, inside = context.member(members)
    fact = differentiate(inside, f, x)
    return lam(x, slope_in(fact)), throughout(x, members, fact)


def _worked_out(context: Context, f: Term, point: Term) -> Fact | None:
    context.budget.spend(0.5)
    own = _RULES.get(f.args[0].op, ()) if f.op == "lam" else ()
    last: list[Rule] = [_by_the_chain_rule, _by_its_formula, from_lemmas, partial(stated, as_a_formula=False)]
    for rule in (_from_the_table, stated, *own, *last):
        if fact := attempt(rule, context, f, point):
            return rules.ring(has_slope(f, point, slope_in(fact)), fact)
    return None


def _laws_at(point: Term) -> _Laws:
    return _OF_A_VECTOR if is_vector(point) else _OF_A_NUMBER


def _from_the_table(context: Context, f: Term, point: Term) -> Fact | None:
    if not is_vector(point):
        return context.discharged(calculus.differentiate(f, point))
    match f(x := placeholder(point.sort)):
        case constant if x not in constant.variables:
            return _CONSTANT(context, b=constant, x=point)
        case Term("inner", (u, v)) if u is v is x:
            return _SQUARE(context, x=point)
        case Term("inner", (u, v)) if x in (u, v) and x not in (a := u if v is x else v).variables:
            return _LINEAR(context, a=a, x=point)
    return None


def _of_two_parts(context: Context, f: Term, point: Term) -> Fact | None:
    """A sum or a product. With a constant part, the chain rule gives a plainer slope."""
    term = f(x := placeholder(point.sort))
    if not all(x in arg.variables for arg in term.args):
        return None
    u, v = (lam(x, arg) for arg in term.args)
    first, second = differentiate(context, u, point), differentiate(context, v, point)
    law = _laws_at(point).add if term.op == "add" else _laws_at(point).mul
    return law(context, first, second, f=u, g=v, x=point, a=slope_in(first), b=slope_in(second))


def _by_the_chain_rule(context: Context, f: Term, point: Term) -> Fact | None:
    term = f(x := placeholder(point.sort))
    moving = [arg for arg in term.args if x in arg.variables]
    if len(moving) != 1 or moving[0] is x or not (moving[0].sort == REAL or is_vector(moving[0])):
        return None
    y = placeholder(moving[0].sort)
    inner, outer = lam(x, moving[0]), lam(y, with_args(term, (y if arg in moving else arg for arg in term.args)))
    if is_vector(y):
        return _after_an_affine_map(context, inner, point, _gradient_at(context, outer, inner(point)))
    first, last = differentiate(context, inner, point), differentiate(context, outer, inner(point))
    return _laws_at(point).chain(context, first, last, f=inner, g=outer, x=point, a=slope_in(first), b=slope_in(last))


def _gradient_at(context: Context, f: Term, point: Term) -> Fact:
    """As `differentiate`, for a point such as `x + 0*d`, which what is known may spell more plainly."""
    plain = vectors.collected(point)
    if canonical(plain) is canonical(point) or not (fact := attempt(differentiate, context, f, plain)):
        return differentiate(context, f, point)
    same = vectors.equal(context, plain, point)
    return rules.rewrite(same, function(point.sort, lambda x: has_slope(f, x, slope_in(fact))), fact)


def _after_an_affine_map(context: Context, u: Term, point: Term, gradient: Fact) -> Fact:
    """The slope of f(u(x)), from the gradient of f, where u runs along a line, or shifts and scales a vector."""
    h, inside = context.fix(point.sort)
    if is_vector(point):
        a = vectors.combination(u(h)).get(h, ZERO)
        law, step, values = _SCALED, vectors.times(a, h), {"a": a}
    else:
        d = vectors.collected(vectors.minus(u(ONE), u(ZERO)))
        law, step, values = _LINE, vectors.times(h, d), {"d": d}
    if any(h in term.variables for term in values.values()):
        raise Stuck
    affine = rules.generalise(h, vectors.equal(inside, u(vectors.plus(point, h)), vectors.plus(u(point), step)))
    return law(context, gradient, affine, f=gradient.statement.args[0], u=u, x=point, g=slope_in(gradient), **values)


def _as_another(context: Context, f: Term, point: Term, rewrite: Callable[[Context, Term], Fact | None]) -> Fact:
    """The slope of the function whose value `rewrite` shows to be that of `f`."""
    x, inside = context.fix(point.sort)
    return _where_positive(context, f, point, (), x, must(rewrite(inside, f(x))))


def _expanded(context: Context, f: Term, point: Term) -> Fact:
    return _as_another(context, f, point, normal)


def _of_a_squared_norm(context: Context, f: Term, point: Term) -> Fact:
    """An even power of a norm has a slope even at 0."""

    def as_a_product(inside: Context, power: Term) -> Fact:
        size, k = power.args
        if size.op != "norm" or k.op != "num" or k.data % 2 or k.data <= 0:
            raise Stuck
        square = deduce(inside, Tag.VECTOR_LAW, eq(op("pow", size, TWO), op("inner", *size.args, *size.args)))
        if k is TWO:
            return square
        raised = congruence(op("pow", square.statement.args[0], div(k, TWO)), {0: square})
        return rules.ring(eq(power, raised.statement.args[1]), raised)

    return _as_another(context, f, point, as_a_product)


def _term_by_term(context: Context, f: Term, point: Term) -> Fact | None:
    members, terms = f(x := placeholder(point.sort)).args
    if x in members.variables:
        return None
    k, inside = context.member(members)
    fact = differentiate(inside, one := lam(x, terms(k)), point)
    values = {"S": members, "f": lam(k, one), "a": lam(k, slope_in(fact)), "x": point}
    return _laws_at(point).sum(context, throughout(k, members, fact), **values)


def _under_the_mean(context: Context, f: Term, point: Term) -> Fact | None:
    """For a function of a number, whose integrand has a second derivative with an integrable bound near the point."""
    law, integrand = f(x := placeholder(point.sort)).args
    if is_vector(point) or x in law.variables:
        return None
    z, at_z = context.fix(integrand.sort.args[0])
    near = function(REAL, lambda y: conjunction(le(sub(point, ONE), y), le(y, add(point, ONE))))
    g, first = slope_function(at_z, lam(x, integrand(z)), near)
    h, second = slope_function(at_z, g, near)
    y, inside = at_z.member(near)
    size = attempt(bound, inside, h(y), frozenset([y, z])) or bound(inside, h(y), frozenset([y]))
    facts = [rules.generalise(z, fact) for fact in (first, second, throughout(y, near, size))]
    functions = {name: lam(y, lam(z, term)) for name, term in zip("gh", (g(y), h(y)), strict=True)}
    return _MEAN(context, *facts, f=lam(x, integrand), B=lam(z, limit(size)), mu=law, x=point, p=ONE, **functions)


def _of_one_branch(context: Context, f: Term, point: Term) -> Fact | None:
    """A maximum, a minimum or a conditional on a comparison, away from where its branches meet."""
    if is_vector(point):
        return None
    term = f(x := placeholder(REAL))
    if term.op == "if" and term.args[0].op not in ("le", "lt"):
        return None
    (u, v), branches = (term.args[0].args, term.args[1:]) if term.op == "if" else (term.args, term.args)
    for margin, branch in zip((sub(v, u), sub(u, v)), branches[:: -1 if term.op == "max" else 1], strict=True):
        if context.shows(lt(ZERO, (c := lam(x, margin))(point))):
            y, inside = context.member(lam(x, lt(ZERO, margin)))
            return _where_positive(context, f, point, [c], y, inside.side(eq(f(y), lam(x, branch)(y))))
    return None


def _of_a_derivative(context: Context, f: Term, point: Term) -> Fact | None:
    """A second derivative. The first is worked out near the point, on the open set where its formula holds."""
    x, inside = context.fix(REAL)
    if is_vector(point) or f(x).args[1] is not x or x in (g := f(x).args[0]).variables:
        return None
    margins = [lam(x, c) for c in dict.fromkeys(_margins(context, g, x)) if not inside.shows(lt(ZERO, c))]
    for c in margins:
        inside = inside.assuming(lt(ZERO, c(x)))
    first = differentiate(inside, g, x)
    if canonical(slope_in(first)) is canonical(f(x)):
        return None
    return _where_positive(context, f, point, margins, x, value(first))


def _by_its_formula(context: Context, f: Term, point: Term) -> Fact:
    x, _ = context.fix(point.sort)
    margins, same = must(formula_for(context, f, x))
    return _where_positive(context, f, point, [lam(x, c) for c in margins], x, same)


def _margins(context: Context, f: Term, x: Term) -> Iterator[Term]:
    """Terms that are positive where the formula for the derivative of `f` holds."""
    for part in subterms([f(x)]):
        if part.op == "derivative" and not part.depth:
            yield from _margins(context, *part.args)
        elif part.op == "app" and not part.depth and (found := formula_for(context, *part.args)):
            yield from found[0]
    for condition in calculus.smoothness(f(y := placeholder(REAL)), y):
        if not condition.depth:
            yield lam(y, condition.args[1] if condition.op == "lt" else op("pow", condition.args[0].args[0], TWO))(x)


def _where_positive(context: Context, f: Term, point: Term, margins: Sequence[Term], x: Term, same: Fact) -> Fact:
    """The derivative of `f`, from `f(x) == t`, which may assume that each of the `margins` is positive at `x`."""
    if not margins:
        equation = extensional(x, same)
        fact = differentiate(context, equation.statement.args[1], point)
        return rules.rewrite(symmetric(equation), function(f.sort, lambda g: has_slope(g, point, slope_in(fact))), fact)
    c, *others = margins
    positive, t = lt(ZERO, c(x)), same.statement.args[1]
    g = lam(x, op("if", positive, f(x), t))  # it is t wherever the other margins are positive
    rest = must(rules.decide(eq(g(x), t), [rules.discharge(positive, same)]))
    fact, continuous = _where_positive(context, g, point, others, x, rest), differentiate(context, c, point)
    agree = rules.generalise(x, must(rules.decide(op("implies", positive, eq(f(x), g(x))))))
    return _OPEN_SET(context, fact, continuous, agree, f=f, g=g, c=c, x=point, d=slope_in(fact), b=slope_in(continuous))


_RULES: dict[str, Sequence[Rule]] = {
    "add": [_of_two_parts],
    "mul": [_of_two_parts],
    "pow": [_of_a_squared_norm],
    "inner": [_expanded],
    "sum": [_term_by_term],
    "E": [_under_the_mean, _expanded],
    "derivative": [_of_a_derivative],
    **{name: [_of_one_branch] for name in ("max", "min", "if")},
}
