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
        "False: derivative(lambda y: y^3, x) > 0",
    ],
)
def test_a_derivative_is_worked_out(decides, row):
    decides(Context.prove, row)
