"""What is known of each term is summed, multiplied or averaged."""

import pytest

from symslt.prover import termwise

BOUNDED = "random(X, Y); 0 <= X <= 1; 0 <= Y <= 1"
SUM = "sum(a[i] for i in 1..n)"


@pytest.mark.parametrize(
    "row",
    [
        f"{SUM} <= c | all(a[i] <= b[i] for i in 1..n); sum(b[i] for i in 1..n) <= c",
        f"False: {SUM} <= c | all(a[i] <= b[i] for i in 2..n); sum(b[i] for i in 1..n) <= c",
        f"{SUM} <= V[1] | all(a[i] <= V[i] - V[i + 1] for i in 1..n); V[n + 1] >= 0",
        f"False: {SUM} <= V[1] | all(a[i] <= V[i] - V[i + 1] for i in 1..n)",
        f"E(X) <= c | {BOUNDED}; X <= Y/2; E(Y) <= 2*c",
        f"False: E(X) <= c | {BOUNDED}; X >= Y/2; E(Y) <= 2*c",
        "prod(a[i] for i in 1..n) <= c | all(0 <= a[i] <= b[i] for i in 1..n); prod(b[i] for i in 1..n) <= c",
        "False: prod(a[i] for i in 1..n) <= c | all(a[i] <= b[i] for i in 1..n); prod(b[i] for i in 1..n) <= c",
    ],
)
def test_known_lines_are_folded(decides, row):
    decides(termwise.from_known_lines, row)


@pytest.mark.parametrize(
    "row",
    [
        "sqrt(sum(a[i]^2 for i in 1..n)) <= B*sqrt(n) | all(abs(a[i]) <= B for i in 1..n); B >= 0",
        "False: sqrt(sum(a[i]^2 for i in 1..n)) <= B*sqrt(n) | all(a[i] <= B for i in 1..n); B >= 0",
        f"E(X)*E(exp(Y)) <= exp(1) | {BOUNDED}",
        f"False: E(X)*E(exp(Y)) <= 2 | {BOUNDED}",
    ],
)
def test_a_fold_is_bounded_by_its_extreme_terms(decides, row):
    decides(termwise.from_extremes, row)
