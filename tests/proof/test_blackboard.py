"""Lines that a lecturer writes without a reason, and what the checker says of those that need one."""

import pytest

import symslt
from symslt.formula import Abbreviation

FAMILY = ["integer(n)", "n >= 1", "random(X[i] for i in 1..n)"]
ROUNDS = ["integer(T)", "T >= 1"]
UPDATES = [*ROUNDS, "vector((g[k] for k in 1..T), (w[k] for k in 0..T))", "all(w[k] = w[k - 1] - g[k] for k in 1..T)"]
WEIGHTS = [*ROUNDS, "all(p[k] > 0 for k in 1..T)"]


def verdict(proof, given, claim):
    return proof(f"t.given(*{given!r})\nt.claim({claim!r})").result.verdict


@pytest.mark.parametrize(
    ("given", "claim"),
    [
        (ROUNDS, "sum(f(k) - f(k - 1) for k in 1..T) = f(T) - f(0)"),
        (ROUNDS, "sum(2*f(k) + 1 for k in 1..T) = 2*sum(f(k + 1) for k in 1..T) + T + 2*f(1) - 2*f(T + 1)"),
        (ROUNDS, "exp(sum(f(k) for k in 1..T)) = exp(sum(f(k) for k in 1..T - 1))*exp(f(T))"),
        (ROUNDS, "sum(exp(sum(f(j, k) for j in 1..0)) for k in 1..T) = T"),
        (ROUNDS, "f(1) <= log(sum(exp(f(k)) for k in 1..T))"),
        (ROUNDS, "any(f(j) = min(f(k) for k in 1..T) for j in 1..T)"),
        (WEIGHTS, "log(sum(p[k] for k in 1..T)) - log(T) = log(sum(p[k]/T for k in 1..T))"),
        (["random(X)", "Var(X) = v"], "E(X^2) = v + E(X)^2"),
        (["random(X)", "X >= 0", "integrable(X)"], "E(X*indicator(X <= E(X)/2)) <= E(X)/2"),
        (["random(X)", "all(integrable(exp(s*X)) for s)"], "integrable(X)"),
        (
            [*FAMILY, "all(integrable(X[i]^2) for i in 1..n)"],
            "E(max(X[i]^2 for i in 1..n)) <= sum(E(X[i]^2) for i in 1..n)",
        ),
        (UPDATES, "norm(w[T])^2 = norm(w[T - 1])^2 - 2*inner(g[T], w[T - 1]) + norm(g[T])^2"),
    ],
)
def test_needs_no_reason(proof, given, claim):
    assert verdict(proof, given, claim) == "proved"


@pytest.mark.parametrize(
    ("given", "claim"),
    [
        (ROUNDS, "sum(f(k) - f(k - 1) for k in T + 2..T) = f(T) - f(T + 1)"),
        (ROUNDS, "f(1) <= sum(f(k) for k in 1..T)"),
        (["integer(T)", "T >= 0"], "sum(exp(f(k)) for k in 1..T) > 0"),
    ],
)
def test_nor_is_it_proved_without_its_condition(proof, given, claim):
    assert verdict(proof, given, claim) == "refuted"


def test_a_contradiction_that_needs_a_product(proof):
    checked = proof("""
        t.given("x*x <= y", "x != 0")
        t.claim("y != 0")
        with t.suppose("y = 0"):
            t.have("False")
    """)
    assert checked.result.verdict == "proved"


def test_one_exponential_moment_does_not_give_a_mean(proof):
    assert verdict(proof, ["random(X)", "integrable(exp(X))"], "integrable(X)") != "proved"


TRADE = """
    t.given("a >= 0", "b >= 0", "all(x <= c + a/r + b*r for r if r > 0)")
    t.claim("x <= c + 2*sqrt(a*b)")
    t.tune("{}")
    t.chain("x")
    t.step("<= c + a/s + b*s")
    t.minimise("s")
"""


def test_an_infimum_that_is_not_attained(proof):
    result = proof(TRADE.format("s > 0")).result
    assert result.verdict == "proved"
    assert result.steps[1].formulas == ("c + 2*sqrt(a*b)",)


def test_the_infimum_is_over_the_range_given(proof):
    finding = proof(TRADE.format("s > 1")).first_failure(at="minimise")
    assert "cannot be shown to be in its range, which needs" in finding.message


def test_another_form_of_the_cited_idea_is_used(proof):
    checked = proof("""
        t.given("integer(N)", "all(p[i] >= 0 and 0 <= x[i] <= 1 for i in 1..N)", "sum(p[i] for i in 1..N) = 1")
        t.define("M = sum(p[i]*exp(s*x[i]) for i in 1..N)", "m = sum(p[i]*x[i] for i in 1..N)")
        t.claim("M <= exp(s*m + s^2/8)")
        t.have("M <= exp(s*m + s^2/8)", by="hoeffding_lemma")
    """)
    assert checked.result.verdict == "proved"
    assert "hoeffding_weighted" in checked.result.cites


def test_a_number_of_the_statement_or_of_a_block_is_a_factor(proof):
    checked = proof("""
        t.claim("c(n + 1)^2 > 0")
        t.given("c > 0", "n > 0")
        t.define("f(c) = c(1)", "d = 2*c")
        with t.fix("k > 1"):
            t.have("k(n + 1) > d(n - n)")
        with t.fix("k"):
            t.have("f(k) = k(1)")
    """)
    assert checked.result.verdict == "proved"


def test_a_denominator_that_a_hypothesis_makes_ambiguous(proof):
    finding = proof('t.given("c > 0", "n > 0")\nt.claim("1/c(n + 1) > 0")').first_failure(at="t.claim")
    assert finding.verdict == "ambiguous"


def test_definitions_with_a_lambda_or_two_indices(proof):
    checked = proof("""
        t.define("add(x) = lambda y: x + y if y > 0 else x", "a[i, j] = i - 2*j")
        t.claim("add(1)(2) = 3", "add(1, -2) = 1", "a[5, 1] = 3", "a[1][5] = -9")
    """)
    assert checked.result.verdict == "proved"


def test_an_index_cannot_be_named_twice():
    with pytest.raises(symslt.FormulaError, match="a definition has the form"):
        Abbreviation.of(symslt.read("a[i, i] = i"))
