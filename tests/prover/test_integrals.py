"""Integrals: their values, their existence, and the routine steps between them."""

import pytest
import sympy

from symslt.kernel.terms import op
from symslt.proof.claim_notions import in_reach, readings_with_notions
from symslt.prover import antiderivatives
from symslt.prover.context import Context
from symslt.prover.integrals import evaluation

F = "integrable(f(x) for x in Reals)"
FALLING = "all(f(y) <= f(x) for x for y if x <= y)"
TAIL = "random(X); C >= 1; all(P(abs(X) > t) <= C*exp(-t) for t if t >= 0)"
DENSITY = "all(p(x) >= 0 for x); integral(p(x) for x in Reals) == 1"
OF_F = "integral(f(x) for x from {} to {})".format
BELL = "integral(exp(-x^2/2) for x from {} to {})".format


@pytest.mark.parametrize(
    "text",
    [
        "x^3*exp(-2*x)",
        "x*log(x)^2",
        "exp(-x)*sin(3*x)",
        "sin(x)^2*cos(x)",
        "atan(x)",
        "1/(x*(x + 1))",
        "1/(1 + x^2)^2",
        "x*sqrt(1 + x)",
        "sqrt(4 - x^2)",
        "exp(-sqrt(x))",
        "1/(exp(x) + exp(-x))^2",
        "x^4*exp(-x^2 + x)",
        "x + exp(x^3)",
    ],
)
def test_a_guess_adds_up_to_the_integrand(text):
    x = sympy.Symbol("x", positive=True)
    f = sympy.sympify(text, {"x": x})
    F, others = antiderivatives.decomposed(f, x)
    assert abs((F.diff(x) + sum(c * g for g, c in others.items()) - f).evalf(subs={x: 0.7})) < 1e-12
    assert all(g.func is sympy.exp and sympy.degree(g.args[0], x) > 1 for g in others)


@pytest.mark.parametrize(
    "row",
    [
        "integral(x^2 for x from a to b) == (b^3 - a^3)/3",
        "integral(x^3*exp(-a*x) for x from 0 to oo) == 6/a^4 | a > 0",
        "integral(x^2*exp(-abs(x)) for x in Reals) == 4",
        "integral(1/(1 + x^2) for x from -oo to oo) == pi",
        "integral(log(x) for x from 0 to 1) == -1",
        "integral(1/x for x from -2 to -1) == -log(2)",
        "integral(x^(-p) for x from 1 to oo) == 1/(p - 1) | p > 1",
        "integral(1/sqrt(x) for x from 0 to t) == 2*sqrt(t) | t >= 0",
        "integral(exp(-x)*sin(x) for x from 0 to oo) == 1/2",
        "integral(min(1, C*exp(-x)) for x from 0 to oo) == 1 + log(C) | C >= 1",
        "integral(indicator(y > t) for t from 0 to oo) == max(y, 0)",
        "integral(x*y for x from 0 to 1 for y from 0 to x) == 1/8",
        "integral(exp(s*x - x^2/2) for x in Reals) == sqrt(2*pi)*exp(s^2/2)",
        "integral(x^2*exp(-x^2) for x from 0 to oo) == sqrt(pi)/4",
        "integral(x^n*exp(-a*x) for x from 0 to oo) == factorial(n)/a^(n + 1) | a > 0",
        "integral(sqrt(log(1/x)) for x from 0 to 1) == sqrt(pi)/2",
        "integral(sqrt(k*log(b/x)) for x from 0 to b) == b*sqrt(k*pi)/2 | b > 0; k > 0",
        "integral(exp(s*x) for x from 0 to 2) == (2 if s == 0 else (exp(2*s) - 1)/s)",
        "False: integral(sqrt(log(2*b/x)) for x from 0 to b) == b*sqrt(pi) | b > 0",
        "False: integral(exp(s*x) for x from 0 to 1) != 1",
        "False: integral(x^2 for x from a to b) == abs(b^3 - a^3)/3",
        "False: integral(exp(-x^2/2) for x in Reals) == sqrt(pi)",
        "False: integral(indicator(y > t) for t from 0 to oo) == y",
        "False: integral(1/x^2 for x from -1 to 1) == -2",
        "False: integral(x^(-p) for x from 1 to oo) == 1/(p - 1) | p > 0",
    ],
)
def test_an_explicit_integral_is_worked_out(decides, row):
    decides(Context.prove, row)


@pytest.mark.parametrize(
    "row",
    [
        "integrable(exp(-x^3) for x from 0 to oo)",
        "integrable(x^(s - 1)*exp(-x)/(1 + x) for x from 0 to oo) | s > 0",
        "integrable(sin(x)/x for x from 0 to 1)",
        "integrable(sin(x)/x^2 for x from 1 to oo)",
        f"integrable(sin(x)*f(x) for x from a to b) | {F}",
        f"integrable(f(2*x + 1) for x in Reals) | {F}",
        "integrable(f(x)*g(x) for x in S) | integrable(f(x)^2 for x in S); integrable(g(x)^2 for x in S)",
        f"integrable(f(x) for x from 0 to 1) | {FALLING}",
        "False: integrable(1/x for x from 0 to 1)",
        "False: integrable(1/x for x from 1 to oo)",
        "False: integrable(sin(x)/x for x from 1 to oo)",
        "False: integrable(x/(1 + x^2) for x in Reals)",
        "False: integrable(exp(-a*x) for x from 0 to oo) | a >= 0",
        f"False: integrable(x*f(x) for x in Reals) | {F}",
        f"False: integrable(f(x) for x from 0 to oo) | {FALLING}",
    ],
)
def test_an_integral_exists(decides, row):
    decides(Context.side, row)


def test_a_value_found_under_a_hypothesis_is_not_used_without_it(posed):
    context, goal = posed("a > 0 => integral(exp(-a*x) for x from 0 to oo) == 1/a")
    sign, (atom, _) = goal.args[0], goal.args[1].args
    assert evaluation.value(context.assuming(sign), atom).hypotheses == {sign}
    assert not context.shows(op("has_integral", *atom.args))


@pytest.mark.parametrize(
    "row",
    [
        f"{OF_F('a', 'c')} == {OF_F('a', 'b')} + {OF_F('b', 'c')} | {F}",
        f"integral(3*f(x)*indicator(x >= 0) for x in Reals) == 3*integral(f(x) for x from 0 to oo) | {F}",
        f"integral(f(x) for x from 0 to 1) <= integral(f(x) for x from 0 to oo) | {F}; all(f(x) >= 0 for x)",
        f"False: integral(f(x) for x from 0 to 1) <= integral(f(x) for x from 0 to oo) | {F}",
        "abs(integral(f(x) for x from a to b)) <= M*(b - a) | a <= b; all(abs(f(x)) <= M for x)",
        "False: integral(f(x) for x from a to b) <= M*(b - a) | all(abs(f(x)) <= M for x)",
        f"integral(f(x)*p(x) for x in Reals) <= c | {DENSITY}; all(0 <= f(x) <= c for x)",
        "integral(f(x) for x from 0 to 1) > 0 | all(0 < f(x) <= 1 for x)",
        "False: integral(f(x) for x from 0 to 1) > 0 | all(0 <= f(x) <= 1 for x)",
        "integral(exp(-x)/(1 + x) for x from 0 to oo) <= 1",
        "integral(f(x) for x from 0 to 1)^2 <= integral(f(x)^2 for x from 0 to 1) | integrable(f(x)^2 for x in Reals)",
        "False: integral(f(x) for x from 0 to 2)^2 <= integral(f(x)^2 for x from 0 to 2) | all(0 <= f(x) <= 1 for x)",
        "exp(integral(f(x) for x from 0 to 1)) <= integral(exp(f(x)) for x from 0 to 1) | all(abs(f(x)) <= 1 for x)",
        f"sum(f(k) for k in 1..n) <= f(1) + integral(f(x) for x from 1 to n) | {FALLING}",
        f"False: sum(f(k) for k in 1..n) <= integral(f(x) for x from 1 to n + 1) | {FALLING}",
        f"sum(integral(f(x) for x from k - 1 to k) for k in 1..n) == integral(f(x) for x from 0 to n) | {F}",
    ],
)
def test_integrals_are_compared(decides, row):
    decides(Context.prove, row)


@pytest.mark.parametrize(
    "row",
    [
        f"integral(f(2*x + 1) for x in Reals) == integral(f(x) for x in Reals)/2 | {F}",
        f"False: integral(f(2*x + 1) for x in Reals) == integral(f(x) for x in Reals) | {F}",
        f"integral(2*x*f(x^2) for x from 0 to oo) == integral(f(x) for x from 0 to oo) | {F}",
        f"False: integral(2*x*f(x^2) for x in Reals) == integral(f(x) for x from 0 to oo) | {F}",
        "integral(exp(-y^2) for x from 0 to 1 for y from x to 1) == (1 - 1/e)/2",
        "E(X) == integral(P(X > t) for t from 0 to oo) | random(X); X >= 0; integrable(X)",
        "False: E(X) == integral(P(X > t) for t from 0 to oo) | random(X); integrable(X)",
        f"integrable(X^2) | {TAIL}",
        f"False: integrable(exp(abs(X))) | {TAIL}",
        f"E(X^2) <= 2*C | {TAIL}; integrable(X^2)",
        f"False: E(X^2) <= C | {TAIL}; integrable(X^2)",
        "tends(lambda k: integral(x^k*cos(x^2) for x from 0 to 1), 0)",
        "False: tends(lambda k: integral(k*x^k for x from 0 to 1), 0)",
    ],
)
def test_a_variable_is_changed_or_an_order_exchanged(decides, row):
    decides(Context.prove, row)


def test_integration_by_parts(decides):
    smooth = "a <= b; " + "; ".join(f"all(has_derivative({f}, x, {g}(x)) for x)" for f, g in ("up", "vq", "pr", "qs"))
    sides = "integral(u(x)*q(x) for x from a to b) == u(b)*v(b) - u(a)*v(a) {} integral(p(x)*v(x) for x from a to b)"
    decides(Context.prove, f"{sides.format('-')} | {smooth}")
    decides(Context.prove, f"False: {sides.format('+')} | {smooth}")


@pytest.mark.parametrize(
    "row",
    [
        f"{BELL('t', 'oo')} <= exp(-t^2/2)/t | t > 0",
        f"False: {BELL('t', 'oo')} <= exp(-t^2/2)/(t + 1) | t > 0",
        f"{BELL('-oo', 'a')} <= {BELL('-oo', 'b')} | a <= b",
        f"{BELL(0, 1)} <= 0.86",
        f"False: {BELL(0, 1)} <= 0.85",
        "integral(sqrt(1 + x^3) for x from 0 to 1) <= 1.12",
        "False: integral(sqrt(1 + x^3) for x from 0 to 1) <= 1.11",
        "False: integral(1/x for x from 0 to 1) <= 1",
        "integral(x^(s - 1)*exp(-x) for x from 0 to oo) <= s^s | s >= 1",
        "False: integral(x^(s - 1)*exp(-x) for x from 0 to oo) <= s^s | s > 0",
    ],
)
def test_an_integral_with_no_closed_form_is_bounded(decides, row):
    decides(Context.prove, row)


@pytest.mark.parametrize(("given", "in_force"), [([], ["Phi"]), (["all(derivative(Phi, y) <= 0 for y)"], [])])
def test_a_definition_may_be_differentiated_unless_it_is_described(given, in_force):
    *_, notions = readings_with_notions("derivative(Phi, x) > 0", given, (), False, (), in_reach())
    assert [notion.id for notion in notions] == in_force
