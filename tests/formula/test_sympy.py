"""Formulas to SymPy and back."""

import math
import operator
from dataclasses import replace

import numpy
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import stats

from symslt.formula import FormulaError, read, read_problem, to_sympy, to_text, tree
from symslt.formula.symbolic import E, Over, P, sup

x, y, t, f, F = sympy.symbols("x y t f F")


@pytest.mark.parametrize(
    "text",
    [
        "P(X > t) <= E(X)/t",
        "sup(E(f(Z[i])) for f in F if f(0) > 0)",
        "E(f(z) for z ~ D)",
        "sum(a[i]^2 for i in 1..n) >= 0",
        "sum(L(g) for g in G)",
        "all(a[i][j] > 0 for i in 1..n for j in 1..oo)",
        "iid(Z[i] for i in 1..n)",
        "x - y/2",
        "-3*x/(2*sqrt(y))",
        "x if x > 0 else indicator(y in {1, 2})",
        "x^2 >= 0",
        "1 < 2",
        "E + I + N + S + beta + gamma + lambda",
        "phi(Z[i := z])",
        "lambda u: card({v for v in V if v > u})",
        "max(x, y) != abs(ceil(x))",
        "9^387420489",
        "integral(x*y for x from -oo to oo for y from 0 to x)",
        "integral(f(x) for x in S if x > 0)",
        "integrable(f(x) for x from 0 to 1)",
        "derivative(f, x)",
        "derivative(f, 0)",
        "derivative(lambda t: derivative(f, t), x)",
        "derivative(lambda t: t^x, x)",
        "norm(gradient(f, w))",
        "X ~ Normal(m, v)",
        "E(Y given X, Z)",
        "Var(Y given (X[j] for j in 1..i))",
        "measurable(Y, X)",
        "has_derivative(f, x, d)",
        "erf(x)*Gamma(y)",
        "Poisson(k) > 0",
    ],
)
def test_a_formula_returns_from_sympy(text):
    back = read(to_sympy(text))
    assert back == read(text) or sorted(to_text(back)) == sorted(text)  # SymPy reorders sums and products


def test_sympy_can_work_on_the_form():
    assert sympy.diff(to_sympy("t^2*E(X) + P(X > 0)"), t) == 2 * t * E(sympy.Symbol("X"))
    assert sup(f * t, Over(f, F)).subs({f: 1, t: 2}) == sup(2 * f, Over(f, F))
    assert sup(P(f > t), Over(f, F)).free_symbols == {t, F}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("integral(exp(-t^2) for t from 0 to x)", sympy.sqrt(sympy.pi) * sympy.erf(x) / 2),
        ("integral(1 for x from 0 to 1 for y from 0 to x)", sympy.Rational(1, 2)),
        ("derivative(lambda t: t^2*x, x)", 2 * x**2),
        ("derivative(lambda s: derivative(lambda t: t^3, s), 2)", 12),
        ("Gamma(5) + erf(0)", 24),
    ],
)
def test_sympy_can_work_out_calculus(text, value):
    assert to_sympy(text).doit() == value


def test_random_variables_bring_their_laws():
    s = sympy.Symbol("s", positive=True)
    X, Y = stats.Normal("X", 0, s), stats.Bernoulli("Y", sympy.S.Half)
    problem = read_problem(stats.Expectation(X * Y, Y > 0) <= stats.Probability(X > 0) + stats.Variance(X))
    assert to_text(problem.claim) == "E(X*Y given Y > 0) <= P(X > 0) + Var(X)"
    stated = ["X ~ Normal(0, s^2)", "Y ~ Bernoulli(1/2)", "independent(X, Y)", "s > 0"]
    assert list(map(to_text, problem.given)) == stated


SHAPES = ["# + #", "#*#", "#^2", "exp(#)", "integral(# for t from 0 to #)"]
SHAPES += ["derivative(lambda t: #, #)", "derivative(f, #)"]
CALCULUS = st.recursive(
    st.sampled_from(["x", "t", "2", "1/3"]),
    lambda part: st.builds(
        lambda shape, a, b: shape.replace("#", f"({a})", 1).replace("#", f"({b})"), st.sampled_from(SHAPES), part, part
    ),
    max_leaves=5,
)


def value_of(node, at):
    """By quadrature and differences, with no SymPy. `f` is the sine."""
    match node:
        case tree.Number(value):
            return float(value)
        case tree.Name(name):
            return {"e": math.e, "f": math.sin, "exp": math.exp, "sqrt": math.sqrt, **at}[name]
        case tree.Negate(operand):
            return -value_of(operand, at)
        case tree.Arithmetic(sign, left, right):
            return OPERATIONS[sign](value_of(left, at), value_of(right, at))
        case tree.Lambda((name,), body):
            return lambda value: value_of(body, at | {name: value})
        case tree.Binder("integral", body, (clause, *inner)):
            f = value_of(tree.Lambda((clause.variable,), replace(node, clauses=tuple(inner)) if inner else body), at)
            low, high = (value_of(end, at) for end in tree.children(clause.domain))
            return (high - low) / 2 * sum(w * f(low + (high - low) * (u + 1) / 2) for u, w in GAUSS)
        case tree.Call(tree.Name("∂"), arguments):
            f, point = (value_of(argument, at) for argument in arguments)
            return (f(point + 1e-3) - f(point - 1e-3)) / 2e-3
    return value_of(node.function, at)(*(value_of(argument, at) for argument in node.arguments))


OPERATIONS = dict(zip("+-*/^", (operator.add, operator.sub, operator.mul, operator.truediv, operator.pow), strict=True))
GAUSS = list(zip(*numpy.polynomial.legendre.leggauss(6), strict=True))


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(CALCULUS)
def test_calculus_returns_from_sympy_with_its_value(text):
    at = {"x": 0.4, "t": 0.7}
    try:
        expected = value_of(read(text), at)
    except OverflowError:
        return
    assert value_of(read(to_sympy(text)), at) == pytest.approx(expected, rel=1e-3, abs=1e-3)


def test_the_form_can_be_printed():
    form = to_sympy("sup(E(a[i]) for i in 1..n)")
    assert str(form).startswith("sup(E(a[i]), Over(i, Range(1, n)")
    assert "Range" in sympy.latex(form) and "Range" in sympy.pretty(form)


def test_an_unevaluated_expression_is_not_simplified():
    assert read(sympy.Mul(x, sympy.Pow(x, -1, evaluate=False), evaluate=False)) == read("x/x")


def test_assumptions_become_hypotheses():
    n, u = sympy.Symbol("n", positive=True, integer=True), sympy.Symbol("u", real=True)
    assert [to_text(hypothesis) for hypothesis in read_problem(n + u > 2).given] == ["n > 0", "integer(n)"]


def test_a_short_float_is_the_decimal_that_was_typed():
    assert read(0.1 * x - 2.5e-8) == read("0.1*x - 2.5e-8")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        (x ** (1 / 3), "rounded"),
        (x * sympy.Float("1e999"), "rounded"),
        (x + sympy.Symbol("x", positive=True), "two different"),
        (sympy.Symbol("e") > 2, "cannot name"),
        (sympy.Symbol("x + 1"), "cannot name"),
        (sympy.Symbol("p", prime=True), "may be assumed"),
        (sympy.Symbol("A", commutative=False), "real number"),
        (sympy.Function("g", positive=True)(x), "hypothesis"),
        (sympy.Function("exp")(x), "cannot name"),
        (sympy.I * x, "no counterpart"),
        (sympy.Piecewise((1, x > 0)), "no counterpart"),
        (sympy.Sum(x, (x, 5, 1)), "range"),
        (sympy.Integral(x, x), "both its limits"),
        (sympy.Derivative(x, (x, y)), "whole order"),
        (stats.Expectation(stats.Cauchy("C", 0, 1)) > 0, "no counterpart of the law"),
        (stats.Expectation(stats.Bernoulli("B", sympy.S.Half, 1, -1)) > 0, "no counterpart of the law"),
        (stats.Normal("X", 0, 1) > stats.Normal("X", 0, 2), "one name"),
        (True, "not bool"),
    ],
    ids=str,
)
def test_what_cannot_be_read_faithfully_is_refused(expression, cause):
    with pytest.raises(FormulaError, match=cause):
        read_problem(expression)


def test_text_is_never_given_to_sympy():
    with pytest.raises(sympy.SympifyError):
        P("x > 0")
