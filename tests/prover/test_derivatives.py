"""Derivatives of explicit terms and of combinations of arbitrary functions."""

import pytest

from symslt.prover.context import Context

F, G = "has_derivative(f, x, a)", "has_derivative(g, x, b)"


@pytest.mark.parametrize(
    "row",
    [
        "has_derivative(lambda y: y^3 - y, x, 3*x^2 - 1)",
        "has_derivative(lambda y: y*log(y) - y, x, log(x)) | x > 0",
        "has_derivative(lambda y: -exp(-c*y)/c, x, exp(-c*x)) | c > 0",
        "has_derivative(lambda y: 2*sqrt(y), x, 1/sqrt(x)) | x > 0",
        "all(has_derivative(lambda y: -1/y, x, 1/x^2) for x if x >= 1)",
        f"has_derivative(lambda y: 3*f(y) - g(y), x, 3*a - b) | {F}; {G}",
        f"has_derivative(lambda y: f(y)/g(y), x, (a*g(x) - f(x)*b)/g(x)^2) | {F}; {G}; g(x) > 0",
        "has_derivative(lambda y: f(y^2), x, 2*x*h(x^2)) | all(has_derivative(f, y, h(y)) for y if y >= 0)",
        "has_derivative(lambda y: sum((y - a[i])^2 for i in 1..n), x, sum(2*(x - a[i]) for i in 1..n))",
        "has_derivative(lambda y: max(0, 1 - y), x, -1) | x < 1",
        "has_derivative(lambda s: E(exp(s*X)), x, E(X*exp(x*X))) | random(X); 0 <= X <= 1",
        "has_derivative(lambda s: f(x + s*v), 0, inner(g, v)) | has_gradient(f, x, g)",
        "has_gradient(lambda w: norm(w - a)^2, x, 2*(x - a))",
        "has_gradient(lambda w: exp(inner(w, a))*inner(w, b), x, exp(inner(x, a))*(inner(x, b)*a + b))",
        "has_gradient(lambda w: f(a - 2*w), x, -2*g) | has_gradient(f, a - 2*x, g)",
        "has_gradient(lambda w: norm(w), x, x/norm(x)) | vector(x); x != 0",
        "False: has_gradient(lambda w: norm(w), x, x/norm(x))",
        "False: has_gradient(lambda w: norm(w - a)^2, x, x - a)",
        "False: has_derivative(lambda y: max(0, 1 - y), x, -1) | x <= 1",
        "False: has_derivative(lambda s: E(exp(s*X)), 0, E(X)) | random(X); integrable(X)",
        "False: has_derivative(lambda s: f(x + s^2*v), 0, inner(g, v)) | has_gradient(f, x, g)",
        "False: has_derivative(lambda y: y^3, x, 2*x^2)",
        "False: has_derivative(lambda y: sqrt(y), x, 1/(2*sqrt(x))) | x >= 0",
        "False: has_derivative(lambda y: abs(y), 0, 0)",
        f"False: has_derivative(lambda y: f(y)*g(y), x, a*b) | {F}; {G}",
        f"False: has_derivative(lambda y: g(f(y)), x, a*b) | {F}; {G}",
    ],
)
def test_a_derivative_is_a_side_condition(decides, row):
    decides(Context.side, row)


@pytest.mark.parametrize(
    "row",
    [
        "derivative(lambda y: y*exp(y), 0) == 1",
        "derivative(lambda y: derivative(lambda z: z^4, y), x) >= 0",
        f"a == b | {F}; has_derivative(f, x, b)",
        "derivative(lambda u: derivative(lambda y: y*log(y) + log(1 - y), u), x) == 1/x - 1/(1 - x)^2 | 0 < x < 1",
        "gradient(lambda w: (inner(w, a) - b)^2/2, x) == (inner(x, a) - b)*a",
        "derivative(lambda u: derivative(f, u), x) == 1/x | all(f(y) == y*log(y) for y if y > 0); x > 0",
        "False: derivative(f, 0) == 0 | all(f(y) == y^2 for y if y >= 0)",
        "False: derivative(lambda u: derivative(lambda y: y*log(y), u), x) == 1/x | x >= 0",
        "False: derivative(lambda y: y^3, x) > 0",
    ],
)
def test_a_derivative_is_worked_out(decides, row):
    decides(Context.prove, row)


SECOND = "derivative(lambda u: derivative(f, u), v)"


@pytest.mark.parametrize(
    "row",
    [
        "f(a) < f(b) | 0 < a < b; all(derivative(f, x) > 0 for x if x > 0)",
        "abs(f(a) - f(b)) <= M*abs(a - b) | all(abs(derivative(f, x)) <= M for x)",
        "f(t) <= t^2/2 | f(0) == 0; t >= 0; all(derivative(f, x) <= x for x)",
        f"f(y) <= f(x) + derivative(f, x)*(y - x) + M/2*(y - x)^2 | all({SECOND} <= M for v)",
        f"f(s*x + (1 - s)*y) <= s*f(x) + (1 - s)*f(y) | 0 <= s <= 1; all({SECOND} >= 0 for v)",
        "any(f(b) - f(a) == g(c)*(b - a) for c if a < c < b) | a < b; all(has_derivative(f, x, g(x)) for x)",
        "any(exp(b) == 1 + b*derivative(exp, c) for c if 0 < c < b) | b > 0",
        "False: any(exp(b) == 1 + b*derivative(exp, c) for c if 0 < c < b) | b >= 0",
        "False: f(a) < f(b) | a < b; 0 < b; all(derivative(f, x) > 0 for x if x > 0)",
        "False: f(a) < f(b) | a < b; all(derivative(f, x) >= 0 for x)",
        f"False: f(y) <= f(x) + derivative(f, x)*(y - x) + M/3*(y - x)^2 | all({SECOND} <= M for v)",
        f"False: f(s*x + (1 - s)*y) <= s*f(x) + (1 - s)*f(y) | 0 <= s; all({SECOND} >= 0 for v)",
    ],
)
def test_values_are_compared_through_the_derivatives_between_them(decides, row):
    decides(Context.prove, row)


@pytest.mark.parametrize(
    "row",
    [
        f"integral((y - v)*{SECOND} for v from x to y) == f(y) - f(x) - derivative(f, x)*(y - x)"
        f" | all(abs({SECOND}) <= M for v); all(has_derivative(f, v, derivative(f, v)) for v)",
        "integral(inner(gradient(f, x + t*h), h) for t from 0 to 1) == f(x + h) - f(x)"
        " | all(norm(gradient(f, u) - gradient(f, v)) <= L*norm(u - v) for u for v)",
        "integral(g(t) for t from a to b) == f(b) - f(a) | all(has_derivative(f, t, g(t)) and g(t) >= 0 for t)",
        "False: integral(g(t) for t from a to b) == f(a) - f(b) | all(has_derivative(f, t, g(t)) and g(t) >= 0 for t)",
        "False: integrable(g(t) for t from a to b) | all(has_derivative(f, t, g(t)) for t)",
    ],
)
def test_a_slope_with_a_lower_bound_integrates_to_the_rise(decides, row):
    decides(Context.prove, row)
