"""The mean of a function of a variable whose law is known."""

import pytest

from symslt.prover import distributions

MASS = "random(X); all(P(X == k) == p(k) for k in 1..n)"


@pytest.mark.parametrize(
    "row",
    [
        "E(exp(s*X)) == exp(s*0) + (exp(s) - exp(s*0))*E(X) | random(X); X in {0, 1}",
        "E(h(X)) == h(-1) + (h(1) - h(-1))*P(X == 1) | random(X); X in {-1, 1}; P(X == 1) == p",
        "False: E(h(X)) == h(0) + (h(1) - h(0))*E(X) | random(X); 0 <= X <= 1",
        "False: E(X*Y) == E(X)*E(Y) | random(X, Y); X in {0, 1}; 0 <= Y <= 1",
    ],
)
def test_two_values(rewrites, row):
    rewrites(distributions.over_two_values, row)


@pytest.mark.parametrize(
    "row",
    [
        f"E(h(X)) == sum(h(k)*P(X == k) for k in 1..n) | {MASS}; X in 1..n",
        f"False: E(h(X)) == sum(h(k)*P(X == k) for k in 1..n) | {MASS}; X in 0..n",
    ],
)
def test_a_mass_function(rewrites, row):
    rewrites(distributions.by_mass_function, row)
