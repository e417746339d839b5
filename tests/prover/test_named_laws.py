"""Means, probabilities and laws of variables with a named law."""

import pytest

from symslt import prove
from symslt.prover.context import Context

COINS = "all(X[i] ~ Bernoulli(p) for i in 1..n); 0 <= p <= 1"
TRIALS = "independent(X[i] for i in 1..n)"


@pytest.mark.parametrize(
    "row",
    [
        "E(abs(X - p)) == 2*p*(1 - p) | X ~ Bernoulli(p)",
        "Var(X) == n*p*(1 - p) | X ~ Binomial(n, p)",
        "False: Var(X) == n*p | X ~ Binomial(n, p)",
        "P(X <= 2) == 7/128 | X ~ Binomial(10, 1/2)",
        "False: P(X < 2) == 7/128 | X ~ Binomial(10, 1/2)",
        "P(X >= k) == sum(binomial(n, j)*p^j*(1 - p)^(n - j) for j in k..n) | X ~ Binomial(n, p); k in 0..n",
        "E((2*X + 1)^2) == 4*m^2 + 8*m + 1 | X ~ Poisson(m)",
        "E(X*exp(X)) == m*e*exp(m*(e - 1)) | X ~ Poisson(m)",
        "P(X >= 1) == 1 - exp(-m) | X ~ Poisson(m)",
        "False: P(X > 1) == 1 - exp(-m) | X ~ Poisson(m)",
        "E(1/(x + 1) for x ~ Poisson(m)) == (1 - exp(-m))/m | m > 0",
        "E(Z[1]^2) == 12 | sample(Z, Poisson(3))",
    ],
)
def test_means_under_discrete_laws(decides, row):
    decides(Context.prove, row)


@pytest.mark.parametrize(
    "row",
    [
        "integrable(sqrt(X)*log(1 + X)) | X ~ Poisson(m)",
        "False: integrable(exp(X^2)) | X ~ Poisson(m)",
        "X + Y ~ Poisson(a + b) | X ~ Poisson(a); Y ~ Poisson(b); independent(X, Y)",
        "False: X + Y ~ Poisson(a + b) | X ~ Poisson(a); Y ~ Poisson(b)",
        "False: 2*X ~ Poisson(2*a) | X ~ Poisson(a)",
        f"sum(X[i] for i in 1..n) ~ Binomial(n, p) | {COINS}; {TRIALS}",
        f"False: sum(X[i] for i in 1..n) ~ Binomial(n, p) | {COINS}",
        "False: X + Y ~ Binomial(2, p) | X ~ Bernoulli(p); Y ~ Bernoulli(q); independent(X, Y)",
    ],
)
def test_side_conditions(decides, row):
    decides(Context.side, row)


@pytest.mark.parametrize(
    "row",
    [
        "P(abs(X/n - p) > eps) <= 2*exp(-2*n*eps^2) | X ~ Binomial(n, p); eps > 0",
        "False: P(abs(X/n - p) > eps) <= exp(-2*n*eps^2) | X ~ Binomial(n, p); eps > 0",
        "P(X >= c) <= exp(-m)*(e*m/c)^c | X ~ Poisson(m); c > m > 0",
        "False: P(X >= c) <= exp(-m)*(e*m/c)^c | X ~ Poisson(m); m > c > 0",
        "P(abs(X - m) < t) >= 1 - m/t^2 | X ~ Poisson(m); t > 0",
    ],
)
def test_tails(decides, row):
    decides(Context.prove, row)


@pytest.mark.parametrize(
    "row",
    [
        "Var(X) == (b - a)^2/12 | X ~ Uniform(a, b)",
        "E(log(X)) == -1 | X ~ Uniform(0, 1)",
        "P(X > t) == exp(-r*t) | X ~ Exponential(r); t >= 0",
        "False: P(X > t) == exp(-r*t) | X ~ Exponential(r)",
        "E(min(X, c)) == (1 - exp(-r*c))/r | X ~ Exponential(r); c > 0",
        "P(X > s + t given X > s) == P(X > t) | X ~ Exponential(r); t > 0; s > 0",
        "P(abs(X) >= t*b) == exp(-t) | X ~ Laplace(0, b); t > 0",
        "E(X^4) == 3*s^4 | X ~ Normal(0, s^2)",
        "False: E(X^4) == 3*s^4 | X ~ Normal(0, s)",
        "E(exp(s*Z^2)) == 1/sqrt(1 - 2*s) | Z ~ Normal(0, 1); s < 1/2",
        "P(Z >= t) == integral(exp(-x^2/2) for x from t to oo)/sqrt(2*pi) | Z ~ Normal(0, 1)",
        "Var(Q) == 2*k | Q ~ ChiSquared(k)",
        "P(X < Y) == a/(a + b) | X ~ Exponential(a); Y ~ Exponential(b); independent(X, Y)",
        "False: P(X < Y) == a/(a + b) | X ~ Exponential(a); Y ~ Exponential(b)",
        "P(abs(Z) > t) <= 2*exp(-t^2/(2*s^2)) | Z ~ Normal(0, s^2); t > 0; s > 0",
        "False: P(Z > t) <= exp(-t^2/2) | Z ~ Normal(0, 1)",
    ],
)
def test_continuous_laws(decides, row):
    decides(Context.prove, row)


@pytest.mark.parametrize(
    "row",
    [
        "False: integrable(exp(s*X)) | X ~ Exponential(r)",
        "False: integrable(exp(Z^2/2)) | Z ~ Normal(0, 1)",
        "(X - m)/s ~ Normal(0, 1) | X ~ Normal(m, s^2); s > 0",
        "X - Y ~ Normal(0, 2) | X ~ Normal(0, 1); Y ~ Normal(0, 1); independent(X, Y)",
        "False: X - Y ~ Normal(0, 2) | X ~ Normal(0, 1); Y ~ Normal(0, 1)",
        "False: X + X ~ Normal(0, 2) | X ~ Normal(0, 1)",
        f"sum(X[i]^2 for i in 1..n) ~ ChiSquared(n) | all(X[i] ~ Normal(0, 1) for i in 1..n); {TRIALS}",
        "False: X^2 ~ ChiSquared(1) | X ~ Normal(1, 1)",
    ],
)
def test_side_conditions_of_continuous_laws(decides, row):
    decides(Context.side, row)


def test_identically_distributed_variables_share_a_law(decides):
    decides(Context.prove, "E(X[2]^2) == 1 | n >= 2; iid(X[i] for i in 1..n); X[1] ~ Normal(0, 1)")
    decides(Context.side, "False: X[2] ~ Normal(0, 1) | n >= 2; independent(X[i] for i in 1..n); X[1] ~ Normal(0, 1)")


@pytest.mark.parametrize(("range_", "is_proved"), [("0 < t <= nu^2/b", True), ("t > 0", False)])
def test_a_subexponential_tail_is_gaussian_only_near_the_mean(range_, is_proved):
    given = ["random(X)", "subexponential(X, nu, b)", "nu > 0", range_]
    answer = prove("P(X - E(X) >= t) <= exp(-t^2/(2*nu^2))", given, timeout=20 if is_proved else 2, cache=False)
    assert bool(answer) == is_proved


@pytest.mark.parametrize("row", ["E(Y) == {} | 0 <= Y <= 1", "False: E(Y) == {} | 0 <= Y <= 2"])
def test_a_mean_is_the_integral_of_its_known_tail(decides, row):
    tail = "random(Y); all(P(Y > t) == q(t) for t if 0 < t < 1); integrable(q(t) for t from 0 to 1)"
    decides(Context.prove, f"{row.format('integral(q(t) for t from 0 to 1)')}; {tail}")
