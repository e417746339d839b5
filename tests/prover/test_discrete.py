"""Each method proves claims of its kind, and none proves a false one, even when the sample points mislead it."""

import pytest

from symslt.formula import read_problem
from symslt.kernel import rules
from symslt.kernel.statement import state_problem
from symslt.kernel.terms import restart_names
from symslt.numeric.budget import Budget
from symslt.proof.library import shipped
from symslt.prover.discrete import prove_discrete
from symslt.prover.explain import explanation


def proof(claim, given="", integers="", work=4000):
    restart_names()
    statement = state_problem(read_problem(claim, [p for p in given.split(";") if p], integers.split()))
    facts = [rules.assume(p) for p in statement.hypotheses]
    fact = prove_discrete(statement.conclusion, facts, shipped().lemmas(), Budget(work))
    if fact:
        assert fact.statement is statement.conclusion
        assert fact.hypotheses <= set(statement.hypotheses)
    return fact


TRUE = [
    ("k*binomial(n, k) == n*binomial(n - 1, k - 1)", "n >= 1", "n k"),
    ("factorial(20) > 2*10^18", "", ""),
    ("sum((-1)^k for k in 0..n) >= 0", "n >= 0", "n"),
    ("abs((-2)^n) == 2^n", "", "n"),
    ("sum(k^3 for k in 1..n) == sum(k for k in 1..n)^2", "n >= 1", "n"),
    ("binomial(2*n, n) >= 4^n/(2*sqrt(n))", "n >= 1", "n"),
    ("factorial(m)*factorial(n) <= factorial(m + n)", "m >= 0; n >= 0", "m n"),
    ("sum(1/t for t in m..n) <= log(n/(m - 1))", "2 <= m <= n", "m n"),
    ("sum(1/k^2 for k in 1..n) <= 2", "n >= 1", "n"),
    ("sum(1/(n + k) for k in 1..n) <= log(2)", "n >= 1", "n"),
    ("sum(1/k^3 for k in 1..oo) <= 1.2021", "", ""),
    ("sum(1/k^2 for k in n..oo) >= 1/n", "n >= 1", "n"),
    ("sum(k*x^k for k in 1..oo) == x/(1 - x)^2", "0 <= x < 1", ""),
    ("prod(1 + 1/k^2 for k in 1..n) <= 4", "n >= 1", "n"),
    ("prod(1 + 1/3^k for k in 1..n) <= 1.6", "n >= 1", "n"),
    ("prod(1 - i/n for i in 1..k - 1) <= exp(-k*(k - 1)/(2*n))", "1 <= k <= n", "n k"),
    ("sum((-1)^k*binomial(n, k) for k in 0..n) == 0", "n >= 1", "n"),
    ("sum(k*binomial(n, k)*p^k*(1 - p)^(n - k) for k in 0..n) == n*p", "n >= 0; 0 <= p <= 1", "n"),
    ("sum(binomial(n, i) for i in 0..d) <= (e*n/d)^d", "1 <= d <= n", "n d"),
    ("sum(binomial(n, i)/2^n for i in k..n) <= exp(-2*(k - n/2)^2/n)", "n >= 1; n/2 <= k <= n", "n k"),
    ("binomial(n + 1, k) >= binomial(n, k)", "0 <= k <= n", "n k"),
    ("sum(1/k for k in m..n) >= (n - m + 1)/n", "1 <= m <= n", "m n"),
    ("sum(x^k/factorial(k) for k in 2..oo) == exp(x) - 1 - x", "", ""),
    ("sum(6/(pi^2*k^2) for k in 1..oo) == 1", "", ""),
    ("binomial(2*n, n) <= 4^n/sqrt(pi*n)", "n >= 1", "n"),
    ("log(binomial(n, k)) <= k*log(e*n/k)", "1 <= k <= n", "n k"),
    ("sum(q^(k^2) for k in 1..oo) <= q/(1 - q)", "0 < q < 1", ""),
    ("sum(t^(-a) for t in 1..T) <= T^(1 - a)/(1 - a)", "T >= 1; 0 < a < 1", "T"),
    ("sum(1/k for k in 2^j..2^(j + 1) - 1) <= 1", "j >= 0", "j"),
    ("sum(1/k for k in 1..2^n) >= 1 + n/2", "n >= 0", "n"),
    ("sum(sqrt(2^j) for j in 0..floor(log2(T))) <= sqrt(2*T)/(sqrt(2) - 1)", "T >= 1", "T"),
    ("sum(sum(indicator(i == j) for j in 1..n) for i in 1..n) == n", "n >= 1", "n"),
    ("sum(sum(r^abs(i - j) for j in 1..n) for i in 1..n) <= n*(1 + r)/(1 - r)", "n >= 1; 0 < r < 1", "n"),
    ("prod(k/(k + 2) for k in m..n) == m*(m + 1)/((n + 1)*(n + 2))", "1 <= m <= n", "m n"),
]

# Most of these fail only where floating point cannot see it, so the moves run and must be stopped by the kernel.
FALSE = [
    ("sum(1/k for k in 1..n) <= 1000", "n >= 1", "n"),
    ("sum(1/k^2 for k in 1..n) <= 2 - 1/n - 1e-30", "n >= 1", "n"),
    ("sum(2^(-k) for k in 1..oo) < 1", "", ""),
    ("sum(1/k for k in 1..oo) >= 1", "", ""),
    ("sum(x^k for k in 0..oo) >= 1/2", "-1 <= x < 1", ""),
    ("sum(1/((k - 307)*(k - 306)) for k in 1..n) <= 1", "n >= 1; n != 306", "n"),
    ("sum(k for k in 1..n) == n*(n + 1)/2", "", "n"),
    ("sum((-1)^k*binomial(n, k) for k in 0..n) == 0", "n >= 0", "n"),
]


@pytest.mark.parametrize(("claim", "given", "integers"), TRUE)
def test_a_true_claim_is_proved(claim, given, integers):
    assert proof(claim, given, integers)


@pytest.mark.parametrize(("claim", "given", "integers"), FALSE)
def test_a_false_or_undefined_claim_is_not(claim, given, integers):
    assert proof(claim, given, integers, work=600) is None


def test_the_explanation_names_the_method():
    assert "By induction on `n`, from `1`." in explanation(proof("sum(1/k^2 for k in 1..n) <= 2 - 1/n", "n >= 1", "n"))


def test_a_claim_of_another_kind_costs_nothing():
    statement, budget = state_problem(read_problem("exp(x) >= 1 + x", [], [])), Budget(100)
    assert prove_discrete(statement.conclusion, [], shipped().lemmas(), budget) is None
    assert budget.work == 100


def test_the_conditions_on_a_summand_are_proved_on_their_own():
    assert proof("all(k != 0 for k in 1..n)", "n >= 1", "n")
