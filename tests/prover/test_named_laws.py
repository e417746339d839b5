"""Means, probabilities and laws of variables with a named law."""

import pytest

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
