"""The verdict on one claim, above all where SymPy, z3, mpmath or Arb, used in the obvious way, answer wrongly."""

import importlib.util
from pathlib import Path

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

HUGE_QUOTIENT = "floor(sqrt(2)/(541131238821888000 - 382637568482834149*sqrt(2)))"
PITFALLS = {
    "proved": [
        "log(1 + 1/10^10) > 0",
        "sin(1)^2 + cos(1)^2 - 1 == 0",
        f"{HUGE_QUOTIENT} == 1401",
        "atan(p) + atan(1/p) == pi/2 | p > 0",
        "abs(x - 1) + x/2 >= 1/2 | -1 <= x <= 2",
        "0.1*3 == 0.3",
        "n/2 != 1/2 | n >= 2 | n",
        "1/3 > 0.3333333333333333",
        "0^0 == 1",
        "exp(10^40) > 0 and exp(-10^40) > 0",
        "exp(x) - 1 - x > 0 | 0 < x <= 1e-9",
        "n^20 >= 1e20 | n >= 10 | n",
        "sqrt(abs(x)) <= 1 and x^2 <= 1 | -1 <= x <= 1",
        "log(x) <= 28 | 1 <= x <= 10^12",
        "max(1/2, x) <= 1 | -1 <= x <= 1",
        "N + S + O + Q + beta + gamma + lambda >= 0 | N >= 0; S + O + Q >= 0; beta + gamma + lambda >= 0",
    ],
    "undefined": [
        "x/x == 1",
        "0*(1/x) == 0",
        "1/(1/x) == x",
        "sqrt(x)^2 == x",
        "exp(log(x)) == x",
        "abs(log(x)) >= 0",
        "tan(x)^2 >= 0",
        "1/x != 0",
        "sqrt(-2)*sqrt(-8) == -4",
        "(x^2 - 1)/(x - 1) >= x + 1",
        "1/x - 1/x == 0",
        "sqrt(x) >= 0",
        "0^(-2) != 0",
        "x^(1/3) == -2 | x == -8",
        "sqrt(-1)^0 == 1",
        "sin(1/x) <= 1 | -1 <= x <= 1",
        "x/y == 0 | x == 0; y == 0",
        "binomial(-1, 2) == 1",
    ],
    "refuted": [
        f"{HUGE_QUOTIENT} == 1402",
        "sqrt(z^2) == z",
        "cos(x) <= 1/2 | 10 <= x <= 20",
        "indicator(sin(x) < 0) == indicator(pi < x < 2*pi)",
        "abs(x - 1) + x/2 >= 3/2 | -1 <= x <= 2",
        "tan(x) <= tan(y) | 0 <= x <= y <= 5; cos(x) != 0; cos(y) != 0",
        "sin((x + y)/2) <= (sin(x) + sin(y))/2 | 7 <= x <= 9; 7 <= y <= 9",
        "(x if x < 0 else x - 5) >= -1 | x >= -1",
        "E > 2",
        "I^2 < 0",
        "x != y",
        "0.1*3 > 0.3",
        "max(1/2, x) == 1/2 | -1 <= x <= 1",
        "x != sqrt(2) | x*x == 2",
        "sum(k for k in 5..1) == -9",
        "sum(1 for k in 1..n) == n | | n",
    ],
    "vacuous": ["x == 7 | x == 0; 1/x == 7", "x*y < x*z | x > 0; y < z; z < y", "x > 0 | exp(x) <= x"],
}


@pytest.mark.parametrize(("expected", "row"), [(expected, row) for expected, rows in PITFALLS.items() for row in rows])
def test_pitfall(expected, row, verdict):
    assert verdict(row).verdict == expected


@pytest.mark.parametrize(
    "row",
    [
        "tanh(sin(1)^2 + cos(1)^2 - 1) < 0",
        "1/(sin(1)^2 + cos(1)^2 - 1) < 0",
        "9^9^9 < 0",
        "y < 0 | x^997 - 3*x^500 + x^3 + 1 == 0; y^499*x^2 - x*y + 1 == 0; x > 0",
    ],
)
def test_what_cannot_be_evaluated_is_not_proved(row, verdict):
    assert verdict(row, timeout=1).verdict != "proved"


@pytest.mark.parametrize(
    ("row", "repair"),
    [
        ("2^n >= n^2 | n >= 0 | n", "n >= 4"),
        ("log(x) <= x - 1", "x > 0"),
        ("exp(x) >= 1 + x + x^2/2", "x >= 0"),
        ("(x^2 - 1)/(x - 1) == x + 1", "x - 1 != 0"),
    ],
)
def test_a_repair_is_suggested(row, repair, verdict):
    assert f"further hypothesis `{repair}`" in verdict(row).message


def test_no_repair_is_suggested_that_is_not_proved(verdict):
    assert "further hypothesis" not in verdict("exp(x) <= x").message


def test_a_proof_is_explained_and_says_what_it_cites(verdict):
    finding = verdict("log(cosh(x)) <= x^2/2")
    assert "derivative" in " ".join(finding.explanation)
    assert "log_product" in finding.cites


def benchmark(name):
    specification = importlib.util.spec_from_file_location(name, Path(__file__).parents[2] / f"benchmarks/{name}.py")
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module


@pytest.fixture(scope="module")
def campaign():
    return benchmark("campaign")


def test_random_claims_of_calculus_get_no_wrong_verdict():
    calculus = benchmark("calculus_campaign")
    calculus.WORK = 300
    outcomes = dict(map(calculus.trial, range(12)))
    assert {"proved", "refuted"} <= set(outcomes.values()) <= {"proved", "refuted", "undefined", "open"}, outcomes


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(10**6, 10**9))
def test_random_claims_get_no_wrong_verdict(campaign, seed):
    claim, outcome = campaign.trial(seed)
    assert not outcome.startswith("WRONG"), claim[:2]


def test_the_campaign_sees_a_pole_at_an_irrational_point(campaign):
    claim = campaign.Claim("abs(cos(x))**(-1) >= 1", ["-3 < x", "x <= 0"], [])
    with mpmath.workdps(campaign.DIGITS):
        assert campaign.outcome(claim) == "failed"


def test_the_campaign_catches_a_prover_that_proves_everything(campaign, monkeypatch):
    monkeypatch.setattr(campaign, "prove_scalar", lambda *_: True)
    monkeypatch.setattr(campaign.evidence, "counterexample", lambda *_, **__: None)
    assert sum(campaign.trial(seed)[1].startswith("WRONG") for seed in range(20)) >= 5
