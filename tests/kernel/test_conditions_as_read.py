"""Statements about laws and conditions that mean what their reader sees, or else are refused."""

from contextlib import nullcontext

import pytest
from symslt.derivations.base.divergences import KL

from symslt import definition, prove, theorem
from symslt.formula import FormulaError, read, read_problem
from symslt.kernel.statement import state
from symslt.proof import evidence
from symslt.proof.check import check_derivation
from symslt.proof.claim_notions import in_reach
from symslt.proof.library import shipped
from symslt.proof.notions import definitions_of


def statement(row):
    claim, *given = (read(text.strip()) for text in row.split(";"))
    return state(given, (), [claim])


def verdict(row):
    claim, *given = map(str.strip, row.split(";"))
    return prove(claim, given=given, timeout=20).verdict


@pytest.mark.parametrize(
    ("row", "count"),
    [
        ("P(X > 1) <= 1; X ~ Exponential(1)", 1),
        ("P(X[1] > 1) <= 1; all(X[i] ~ Exponential(1) for i in 1..3)", 1),
        ("P(X[a] > 1) <= 1; finite(T); a in T; all(X[t] ~ Exponential(1) for t in T)", 1),
        ("P(all(X[t] > 0 for t in T)) == 1; all(X[t] ~ Exponential(1) for t in T)", 0),
        ("z[1] > 0; sample(Z, D); Z[1] ~ Exponential(1); sequence(z)", 0),
    ],
)
def test_a_support_is_added_only_where_a_null_set_can_be_dropped(row, count):
    assert len(statement(row).tacit) == count


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("P(A) <= 1/10; random(A, B); P(A given B) <= 1/10", "an event, or a random variable"),
        ("E(Y) == 0; random(Y, good); E(Y given good) == 0", "an event, or a random variable"),
        ("E(m(X)) == 0; random(X, Y, T); E(Y given T == 1, X) == m(X)", "only events or only variables"),
        ("E(X[1/2] given (X[s] for s in T)) == 0; random(X)", "range of integers"),
        ("integrable(X[i] for i in I); random(X[i] for i in I)", "is each of these integrable"),
        ("P(X == 0) > 0; random(X, Y); all(eta(x) == P(Y == 1 given X == x) for x)", "for every value"),
        ("P(X == 0) > 0; random(X, Y); all(eta(x) == P(Y == 1 and X == x)/P(X == x) for x)", "for every value"),
        ("E(Y) == 0; random(X, Y, Z); E(Y given X, Z) == 0 => E(Y given X) == 0", "one outcome at a time"),
    ],
)
def test_a_statement_with_another_reading_is_refused(row, message):
    with pytest.raises(FormulaError, match=message):
        statement(row)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("P(A given B) <= 1; random(A, B); P(B) > 0", "proved"),
        ("P(A given B, C) >= 0; random(A, B, C); P(B and C) > 0", "proved"),
        ("P(X > 0) == 1; random(X); E(log(X) given X > 0) <= 1", "refuted"),
        (r"\Pr[X > 0] = 1; random(X); \Pr[\log X > 1 \mid X > 0] \le 1/2", "refuted"),
        ("E(1/N given N > 0) <= 1/2; N ~ Binomial(3, 1/2)", "refuted"),
        ("E(Y given X, Z) == 0 => E(Y given X) == 0; random(X, Y, Z); integrable(Y)", "ambiguous"),
        ("integral(E(X) for p from 0 to 1) == p; X ~ Bernoulli(p)", "error"),
        ("derivative(lambda x: x*y, x) == y; x*y == 1", "error"),
        ("TV(nu, mu) < 1; KL(nu, mu) >= 1", "error"),
        ("TV(nu, mu) < 1; exp(-chi_square(nu, mu)) <= 1/2", "error"),
        ("TV_finite(p, q, S) < 1; finite(S); KL_finite(p, q, S) >= 1", "error"),
        ("TV(nu, mu) < 1; not KL(nu, mu) <= 1", "error"),
        ("TV(nu, mu) < 1; KL(nu, mu) <= 1 or KL(nu, mu) >= 2", "error"),
        ("TV(nu, mu) < 1; -2*KL(nu, mu) <= -1", "error"),
        ("TV(nu, mu) < 1; a < 0; a*KL(nu, mu) <= -1", "error"),
        ("TV(nu, mu) < 1; n in 0..oo; n*KL(nu, mu) <= 1", "error"),
        ("TV(nu, mu) < 1; n in 1..oo; n*KL(nu, mu)/2 <= 1", "proved"),
        ("TV(nu, mu) < 1; KL(nu, mu) == KL(mu, nu)", "error"),
        ("TV(nu, mu) < 1 and KL(nu, mu) > 0; KL(nu, mu) >= 1", "error"),
        ("TV(nu[1], mu) < 1; KL(nu[1], mu) >= 1", "error"),
        ("TV_finite(p, q, S) < 1; finite(S); a in S; q(a) > 0; KL_finite(p, q, S) >= 1", "error"),
        ("q > 0; kl(1/2, q) >= 1", "error"),
        ("c <= kl(p, q) + 1; 0 < p < 1; 0 < q < 1; kl(p, q) >= c", "proved"),
        ("c > 0; finite(S); all(q(x) > 0 for x in S); c >= KL_finite(p, q, S)^2; KL_finite(p, q, S) >= 1", "proved"),
        ("c >= 2; KL(nu, mu) >= 1; 2*KL(nu, mu) <= c", "proved"),
        ("absolutely_continuous(nu, mu); KL(nu, mu) >= 1; KL(nu, mu) in Reals", "proved"),
        ("martingale(M, F, 1) => E(M[1]) == E(M[0]); random(M, F)", "proved"),  # it is no event, but a statement
    ],
)
def test_the_verdict_is_that_of_the_reader(row, expected):
    assert verdict(row) == expected


@definition("Distant laws")
def distant(d):
    d.use("KL", "TV")
    d.given("KL(nu, mu) >= 1")
    d.means("distant(nu, mu)", "TV(nu, mu) >= 1/2")


@definition("A large number")
def large(d):
    d.fix("K")
    d.given("c > 0")
    d.means("large(c)", "K >= c")


@pytest.mark.parametrize(
    ("hypothesis", "is_refused"),
    [
        ("K >= 1", True),
        ("2*K <= 1", False),
        ("alias(nu, mu) >= 1", True),
        ("from_mu(nu) >= 1", True),
        ("from_mu(nu) <= 1", False),
        ("renamed(nu, mu) >= 1", True),
        ("distant(nu, mu)", True),
        ("large(1)", True),
    ],
)
def test_a_name_does_not_hide_a_divergence(hypothesis, is_refused):
    @theorem("Two laws overlap")
    def overlap(t):
        t.use("KL", "TV", KL.at(KL="renamed"), distant, large)
        t.define("K = KL(nu, mu)", "alias = KL", "from_mu(rho) = KL(rho, mu)")
        t.given(hypothesis)
        t.claim("TV(nu, mu) < 1")

    result = check_derivation(overlap, shipped(), 20)
    assert "would also say" in str(result) if is_refused else result.verdict == "proved"


@pytest.mark.parametrize(
    ("row", "is_refused"),
    [
        ("all(g(rho) <= 1 for rho if KL(rho, mu) <= 1)", True),
        ("all(x >= 1 for x in {KL(nu, mu)})", True),
        ("KL(nu, mu) - 2*KL(nu, mu) <= -1", True),
        ("KL(nu, mu) - KL(mu, nu) <= 1; KL(mu, nu) - KL(nu, mu) <= 1", True),
        ("KL(nu, mu) > 0; KL(nu, mu)/(1 + KL(nu, mu)) <= 1", True),
        ("KL(nu, mu) in {x for x if x >= 1}", True),
        ("KL(nu, mu) <= 1; all(KL(nu, mu) >= 1 for nu in S)", True),
        ("i in 1..2; KL(nu[i], mu) <= 1; sum(KL(nu[i], mu) for i in 1..2) >= 1", True),
        ("a > 0; all(a*KL(nu, mu) <= -1 for a in {-1})", True),
        ("0 < q < 1; all(kl(1/2, q) >= 1 for q in {r})", True),
        ("all(q(x) > 0 for x in S); all(KL_finite(p, q, S) >= 1 for q in Q)", True),
        ("KL(nu, mu) + 2*KL(mu, nu) - c <= 1", False),
        ("all(KL(nu[i], mu) <= c for i in 1..n); sum(KL(nu[i], mu) for i in 1..n) >= 1", False),
        ("all(q(x) > 0 for x in S); all(KL_finite(p, q, S) >= 1 for p in Q)", False),
    ],
)
def test_a_divergence_is_finite_only_where_its_bound_reaches(row, is_refused):
    definitions = definitions_of([in_reach()[name] for name in ("KL", "kl", "KL_finite")])
    with pytest.raises(FormulaError, match="would also say") if is_refused else nullcontext():
        state([read(part) for part in row.split("; ")], definitions, [read("1 > 0")])


def test_an_iterated_mean_needs_only_its_stages():
    problem = read_problem("E(y/x for x ~ Uniform(0, 1) for y ~ Normal(0, 1)) == 0", [], ())
    assert evidence.counterexample(problem, thorough=True) is None
