"""The guesses about a summand are right where they are made, and are not attempted on a problem that is too large."""

import pytest
import sympy

from symslt.formula import read
from symslt.kernel.statement import state
from symslt.numeric.budget import Budget
from symslt.proof.library import shipped
from symslt.prover.antiderivatives import antiderivative
from symslt.prover.discrete import search, summands
from symslt.prover.discrete.context import DiscreteSession

k, a = sympy.symbols("k a", positive=True)


def summand(text):
    f = state((), (), [read(f"sum({text} for k in 1..9) >= 0")]).claims[0].term.args[1].args[1]
    session = DiscreteSession(shipped().lemmas(), Budget(1000), list(f.variables), search.prove)
    return summands.Summand.of(session.context([]), f)


@pytest.mark.parametrize(
    "text",
    [
        *("k**(-a)", "1/sqrt(a + 2*k)", "exp(-a*k)", "1/(1 + k**2)", "1/sqrt(k**2 + 1)"),
        *("k*exp(-k**2)", "1/(k*log(k)**2)", "log(k)/k", "2**k*exp(-2**k)"),
        *("1/(k*(k + 3))", "(k + 1)/sqrt(k)"),
        *("log(k)**2", "log(k)/k**2", "k**2*exp(-k)", "log(1 + 1/k**2)"),
    ],
)
def test_an_antiderivative_has_that_derivative(text):
    f = sympy.sympify(text, {"k": k, "a": a})
    error = antiderivative(f, k).diff(k) - f
    assert abs(error.evalf(subs={k: 2.5, a: 0.7})) < 1e-12


@pytest.mark.parametrize("f", [sympy.exp(-(k**2)), 1 / sympy.log(k), sympy.sqrt(k**3 + 1)])
def test_none_is_made_up(f):
    assert antiderivative(f, k) is None


def test_a_small_summand_has_its_closed_form():
    this = summand("1/(k*(k + 2))")
    assert sympy.simplify(this.at(this.closed_form, this.k + 1) - this.closed_form - this.f) == 0


@pytest.mark.parametrize("text", ["1/(k*(k + 400))", "k^40/factorial(k)", "factorial(k)/factorial(k + 300)"])
def test_gospers_algorithm_is_not_given_a_large_one(text, monkeypatch):
    monkeypatch.setattr(summands, "gosper_term", lambda *_: pytest.fail("it would run for a long time"))
    assert summand(text).closed_form is None


def test_a_limit_is_not_sought_among_unknown_exponents(monkeypatch):
    monkeypatch.setattr(sympy, "limit", lambda *_: pytest.fail("it may not end"))
    this = summand("(k + 1)^p - k^p")
    assert this.limit(this.f) is None
