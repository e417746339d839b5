"""Working out a derivative, with its proof: by the kernel's table, and by the rules for sums, products and chains."""

from __future__ import annotations

from symslt.kernel import calculus, rules
from symslt.kernel.build import function
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, placeholder
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derivatives.known import from_lemmas, has_slope, stated
from symslt.prover.derived import at, given, with_args
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag

_BOTH = "has_derivative(f, x, a)", "has_derivative(g, x, b)"
_SUM = StatedLaw(Tag.DERIVATIVE_LAW, "has_derivative(lambda y: f(y) + g(y), x, a + b)", *_BOTH)
_PRODUCT = StatedLaw(Tag.DERIVATIVE_LAW, "has_derivative(lambda y: f(y)*g(y), x, a*g(x) + f(x)*b)", *_BOTH)
_CHAIN = StatedLaw(
    Tag.DERIVATIVE_LAW, "has_derivative(lambda y: g(f(y)), x, b*a)", _BOTH[0], "has_derivative(g, f(x), b)"
)


def differentiate(context: Context, f: Term, point: Term) -> Fact:
    """`has_derivative(f, point, d)`, for some term d. Raises `Stuck`."""
    return must(context.remembered(("slope", f, point), lambda: attempt(_worked_out, context, f, point)))


def slope_in(fact: Fact) -> Term:
    return fact.statement.args[2]


def value(fact: Fact) -> Fact:
    """From `has_derivative(f, x, d)`, `derivative(f, x) == d`."""
    f, x, d = fact.statement.args
    return given(at(rules.axiom("derivative_value"), f=f, x=x, d=d), fact)


def with_slope(fact: Fact, equation: Fact) -> Fact:
    """From `has_derivative(f, x, d)` and `d == e`, `has_derivative(f, x, e)`."""
    f, x, _ = fact.statement.args
    return rules.rewrite(equation, function(x.sort, lambda d: has_slope(f, x, d)), fact)


def _worked_out(context: Context, f: Term, point: Term) -> Fact:
    context.budget.spend(0.5)
    fact = attempt(_from_the_table, context, f, point) or stated(context, f, point)
    fact = fact or attempt(_by_a_rule, context, f, point) or must(from_lemmas(context, f, point))
    return rules.ring(has_slope(f, point, slope_in(fact)), fact)


def _from_the_table(context: Context, f: Term, point: Term) -> Fact:
    return context.discharged(calculus.differentiate(f, point))


def _by_a_rule(context: Context, f: Term, point: Term) -> Fact:
    term = f(x := placeholder(point.sort))
    moving = [arg for arg in term.args if x in arg.variables]
    if term.op in ("add", "mul") and len(moving) == 2:
        first, second = (differentiate(context, lam(x, arg), point) for arg in moving)
        values = {"f": lam(x, moving[0]), "g": lam(x, moving[1]), "a": slope_in(first), "b": slope_in(second)}
        return (_SUM if term.op == "add" else _PRODUCT)(context, first, second, x=point, **values)
    if len(moving) != 1 or moving[0] is x or moving[0].sort != REAL:
        raise Stuck
    y = placeholder(REAL)
    inner, outer = lam(x, moving[0]), lam(y, with_args(term, (y if arg in moving else arg for arg in term.args)))
    first, second = differentiate(context, inner, point), differentiate(context, outer, inner(point))
    return _CHAIN(context, first, second, f=inner, g=outer, x=point, a=slope_in(first), b=slope_in(second))
