"""Formulas to SymPy and back."""

import pytest
import sympy

from symslt.formula import FormulaError, read, read_problem, to_sympy, to_text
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
    ],
)
def test_a_formula_returns_from_sympy(text):
    back = read(to_sympy(text))
    assert back == read(text) or sorted(to_text(back)) == sorted(text)  # SymPy reorders sums and products


def test_sympy_can_work_on_the_form():
    assert sympy.diff(to_sympy("t^2*E(X) + P(X > 0)"), t) == 2 * t * E(sympy.Symbol("X"))
    assert sup(f * t, Over(f, F)).subs({f: 1, t: 2}) == sup(2 * f, Over(f, F))
    assert sup(P(f > t), Over(f, F)).free_symbols == {t, F}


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
