"""The trusted rules of algebra and analysis give what is true, and refuse what is not."""

from fractions import Fraction

import mpmath
import pytest

from symslt.formula import read
from symslt.kernel import rules
from symslt.kernel.axioms import AXIOMS
from symslt.kernel.calculus import derivative, mean_value, smoothness
from symslt.kernel.enclosure import ball, enclose
from symslt.kernel.field import TooLarge, evident, field
from symslt.kernel.ring import canonical
from symslt.kernel.scalar_laws import LAWS
from symslt.kernel.sorts import KernelError
from symslt.kernel.statement import state
from symslt.kernel.terms import lam, num, op, substitute, var

X = var("x")


def formula(text):
    return state((), (), [read(text)]).claims[0].term


def term(text):
    return formula(f"0 <= {text}").args[1]


def assumed(*texts):
    return [rules.assume(formula(text)) for text in texts]


def test_field_cancels_a_divisor_that_is_not_zero():
    fact = field(term("(x^2 - 1)/(x - 1)"), term("x + 1"), nonzero=assumed("x - 1 != 0"))
    assert fact.hypotheses == {formula("x - 1 != 0")}


def test_field_uses_values_and_relations():
    assert field(term("y^2"), term("4*x"), assumed("y + 0 == y + 0", "y == 2*r + 0"), assumed("r^2 - x == 0"))


@pytest.mark.parametrize(
    ("a", "b", "nonzero"),
    [
        ("x/x", "1", []),
        ("x/x", "1", ["y + 0 != 0"]),
        ("x/x", "1", ["x - x != 0"]),
        ("x*y/(x*y)", "1", ["x + 0 != 0"]),
        ("1/(1/x + 1)", "x/(1 + x)", ["x + 1 != 0"]),  # the inner divisor cancels, and may still be 0
        ("x^(-2)*x^2", "1", []),
        ("x/x", "1", ["x + 1 - x/x != 0"]),  # true at 0, where its numerator vanishes
        ("x/x", "1", ["x + 0 == 0"]),
        ("1/(x - x)", "0", []),
        ("x + 1", "x", []),
        ("sqrt(x)^2", "x", []),
    ],
)
def test_field_refuses(a, b, nonzero):
    with pytest.raises(KernelError):
        field(term(a), term(b), nonzero=assumed(*nonzero))


def test_field_refuses_a_relation_with_a_division():
    with pytest.raises(KernelError):
        field(term("1"), term("0"), relations=assumed("x/x == 0"))  # which holds at 0


@pytest.mark.parametrize("text", ["(a + b + c + d + x)^900", "((9^999)^999)^999", "(x^999)^999"])
def test_field_declines_what_is_too_large(text):
    with pytest.raises(TooLarge):
        field(term(text), term("0"))


@pytest.mark.parametrize(
    ("goal", "facts", "follows"),
    [
        ("0 < x^2 + exp(y)", [], True),
        ("0 < x^y/z^2", ["0 < x", "z + 0 != 0"], False),  # the fact is about another term
        ("0 < x^y/abs(z)", ["0 < x", "0 < z"], True),
        ("0 <= sqrt(x)*y^(-4)", ["0 <= x"], True),
        ("0 < x^2", [], False),
        ("0 < 1/x", ["0 <= x"], False),
        ("0 < x^y", ["0 <= x"], False),
        ("0 <= x^3", [], False),
        ("0 <= x^(1/2)", [], False),
        ("0 <= x^(2/3)", [], False),
        ("0 < x + y", ["0 < x"], False),
        ("x + (-1) != 0", ["0 < x"], False),
        ("0 < x*y", ["0 < x", "0 <= y"], False),
        ("0 <= log(x)", ["0 < x"], False),
        ("0 < 0", [], False),
    ],
)
def test_evident(goal, facts, follows):
    assert bool(evident(formula(goal), assumed(*facts))) is follows


def number(constant):
    return float(ball(constant, {}).mid())


@pytest.mark.parametrize(
    "text", ["x^3/(1 + x^2)", "x^(-2) + x^0", "x^x", "2^x*sqrt(x)", "exp(sin(x))*cos(2*x)", "log(atan(x^2))"]
)
def test_the_table_of_derivatives_agrees_with_difference_quotients(text):
    f, at, step = term(text), Fraction(7, 5), Fraction(1, 10**5)
    before, after = (number(substitute(f, {X: num(at + side * step)})) for side in (-1, 1))
    assert number(substitute(derivative(f, X), {X: num(at)})) == pytest.approx((after - before) / (2 * step), rel=1e-7)


@pytest.mark.parametrize("text", ["abs(x)", "floor(x)", "max(x, 0)", "indicator(x > 0)", "f(x + 1)", "factorial(x)"])
def test_mean_value_refuses_what_has_no_derivative(text):
    with pytest.raises(KernelError):
        mean_value(lam(X, term(text)), num(0), num(1))


@pytest.mark.parametrize(
    ("text", "inside", "at_end"),
    [
        ("1/x", ["x + 0 != 0"], ["x + 0 != 0"]),
        ("x^(-2)", ["x + 0 != 0"], ["x + 0 != 0"]),
        ("log(x)", ["0 < x"], ["0 < x"]),
        ("x^y", ["0 < x"], ["0 <= x and 0 < y or 0 < x"]),
        ("y^x", ["0 < y"], ["0 <= y and 0 < x or 0 < y"]),
        ("x^1*log(x)", ["0 < x"], ["0 <= x"]),
        ("x^0*log(x)", ["0 < x"], ["0 < x"]),
        ("x^1*log(2*x)", ["0 < 2*x"], ["0 < 2*x"]),
        ("0*log(x)", ["0 < x"], ["0 < x"]),
    ],
)
def test_conditions_of_smoothness(text, inside, at_end):
    for end, expected in ((False, inside), (True, at_end)):
        assert list(map(canonical, smoothness(term(text), X, end))) == [canonical(formula(p)) for p in expected]


def test_mean_value_states_the_theorem():
    expected = formula(
        "a < b => 0 < a and 0 < b => all(a < t and t < b => 0 < t for t)"
        " => not all(not ((a < t and t < b) and log(b) - log(a) == (b - a)/t) for t)"
    )
    assert canonical(mean_value(lam(X, op("log", X)), var("a"), var("b")).statement) is canonical(expected)


@pytest.mark.parametrize(
    ("text", "low", "high", "positive"),
    [
        ("exp(x) - x - 0.999999", -3, 3, True),
        ("x^2 + 1e-30", -1, 2, True),
        ("x^2", -1, 2, False),
        ("(x - 1/3)^2 - 1e-30", 0, 1, False),
        ("1 - 2*exp(-1e20*(x - 1/7)^2)", 0, 1, False),
        ("1/(x - 1/3)^2", 0, 1, False),
        ("2 + sin(1/(x - 1/3))", 0, 1, False),
        ("1 + 0*log(x)", -1, 2, False),
        ("1 + sqrt(x)^0", -1, 2, False),
        ("sqrt(x) + 1", -2, -1, False),
        ("x", 0, 1, False),
    ],
)
def test_enclose(text, low, high, positive):
    fact, _ = enclose(term(text), {X: (Fraction(low), Fraction(high))}, effort=2000, bits=200)
    assert bool(fact) is positive
    if positive:
        assert fact.statement is formula(f"{low} <= x and x <= {high} => 0 < {text}")


def test_enclose_decides_nothing_at_zero_and_needs_a_proper_box():
    assert enclose(term("sin(1)^2 + cos(1)^2 - 1"), {}, bits=1000)[0] is None
    assert enclose(term("x + 1"), {X: (Fraction(0), Fraction(1))}, effort=0)[0] is None
    for box in ({}, {X: (Fraction(1), Fraction(0))}):
        with pytest.raises(KernelError):
            enclose(term("x + 1"), box)


@pytest.mark.parametrize("name", [name for name in LAWS if name not in ("floor", "log", "atan_inverse")])
def test_the_laws_hold_at_some_points(name):
    names = {f: getattr(mpmath, f) for f in ("exp", "sin", "cos", "atan", "pi")}
    text = AXIOMS[name].statement.replace("^", "**")
    for x, y in [(0, 0), (-3.5, 0.25), (40, -7)]:
        values = [eval(side, names | {"x": mpmath.mpf(x), "y": mpmath.mpf(y)}) for side in text.split("==")]
        assert mpmath.almosteq(*values, 1e-12) if values[1:] else values[0]
