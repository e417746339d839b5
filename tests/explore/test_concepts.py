"""`best`, `solve`, `plot` and `calibrate` on conditions, divergences, gradients, norms and a user's definitions."""

import math

import pytest
import sympy
from typer.testing import CliRunner

import symslt
from symslt.cli.app import app
from symslt.formula import InputError

OWN = """
from symslt import definition

@definition("Radius")
def radius(d):
    d.given("n > 0", "0 < delta < 1")
    d.means("radius(n, delta)", "sqrt(log(1/delta)/(2*n))")

@definition("A scaled square")
def square(d):
    d.given("h > 0")
    d.means("square(z, h)", "(1 - z)^2/h")
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "mine.py"
    path.write_text(OWN, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("row", "unknown", "condition"),
    [
        ("E(X given X > t) >= m; X ~ Exponential(1); t > 0", "t", "t >= m - 1"),
        ("n*KL(Normal(1, 1), Normal(0, 1)) >= 10", "n", "n >= 20"),
        ("derivative(lambda x: x^2 - a*x, x) >= 0", "x", "x >= a/2"),
    ],
)
def test_a_closed_form_is_solved(row, unknown, condition):
    claim, *given = row.split("; ")
    found = symslt.solve(claim, unknown, given, timeout=30)
    assert (found.verdict, found.written["condition"]) == ("proved", condition)


def test_a_quantity_that_numbers_do_not_determine_gets_a_name():
    found = symslt.solve("norm(w)^2/n <= eps", "n", ["norm(w) <= 3", "inner(w, v) > 0"], at={"K1": 2, "eps": 1})
    assert "Here `K1 = norm(w)`. No use is made of `inner(w, v) > 0`." in found.message
    assert (found.verdict, found.value) == ("proved", 4)
    assert "K1 <= 3" in found.given


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: symslt.solve("f(x - s*gradient(f, x)) <= f(x)", "s"), "s stands inside f"),
        (lambda: symslt.solve("S(n)/n <= 1"), r"n stands inside S\(n\).*--at"),
        (lambda: symslt.solve("X/n <= eps", "n", "random(X)"), "X is not one number"),
        (lambda: symslt.plot("E(Y given X)", given="random(X, Y)"), r"do not determine E\(Y given X\)"),
        (lambda: symslt.plot("norm(w)/n", over="n"), r"do not determine norm\(w\)"),
        (lambda: symslt.best("TV(nu, mu) <= c", "c", "KL(nu, mu) >= 1"), "would also say"),
        (lambda: symslt.calibrate("1 - erf(t)"), "elementary functions"),
        (lambda: symslt.plot(sympy.Function("norm")(sympy.Symbol("x"))), "symslt.formula.symbolic.norm"),
    ],
)
def test_a_use_with_no_sense_says_so(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize(
    ("row", "exact"),
    [
        ("f(x - gradient(f, x)/L) <= f(x) - c*norm(gradient(f, x))^2/L; smooth(f, L); L > 0", "1/2"),
        ("lipschitz(lambda x: sin(2*x), c)", "2"),
        ("strongly_convex(lambda x: 3*x^2, c)", "6"),
    ],
)
def test_the_best_constant_of_a_function(row, exact):
    claim, *given = row.split("; ")
    found = symslt.best(claim, "c", given, timeout=30)
    assert (found.verdict, found.written["exact"]) == ("proved", exact)


def test_a_quantile_of_the_normal_law():
    found = symslt.solve("1 - Phi(t) <= 0.25", "t", timeout=30)
    assert (found.verdict, float(found.value)) == ("proved", pytest.approx(0.67449, abs=1e-5))


@pytest.mark.parametrize(
    ("term", "options", "value"),
    [
        ("Var(X given X > x)", {"given": "X ~ Uniform(0, 3)"}, lambda x: (3 - x) ** 2 / 12),
        ("derivative(f, x)", {"at": "f(t) = t^3"}, lambda x: 3 * x**2),
        ("norm2(lambda i: x, 2)", {}, lambda x: x * math.sqrt(2)),
        (sympy.erf(sympy.Symbol("x", positive=True)), {}, math.erf),
    ],
)
def test_a_curve_has_the_values_of_its_term(term, options, value):
    (points,) = symslt.plot(term, x_range=(1, 2), timeout=30, **options).panels[0].plot.lines
    assert all(y == pytest.approx(value(x)) for x, y in points)


def test_own_definitions_are_known(own):
    found = symslt.solve("radius(n, delta) <= eps", "n", files=[own])
    assert found.written["condition"] == "n >= log(1/delta)/(2*eps^2)"
    (points,) = symslt.plot("radius(n, 1/e)", files=[own]).panels[0].plot.lines
    assert all(y == pytest.approx((2 * n) ** -0.5) for n, y in points)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        (["best", "square(x, 2) <= c", "--for", "c", "--given", "0 <= x <= 1"], "The smallest c is 1/2"),
        (["calibrate", "square", "--at", "h=2"], "the wrong sign costs u^2/2"),
    ],
)
def test_the_commands_take_a_file(own, command, output):
    assert output in CliRunner().invoke(app, [*command, "--file", str(own)]).output
