"""Exponentials and logarithms that keep sums, means or factors apart."""

import pytest

from symslt.prover import tangents

BOUNDED = "random(X); 0 <= X <= 1"


@pytest.mark.parametrize(
    "row",
    [
        f"E(1 + X^2) <= exp(E(X)) | {BOUNDED}",
        f"False: E(1 + X) <= exp(E(X^2)) | {BOUNDED}",
        f"log(E(exp(X))) <= 2*E(X) | {BOUNDED}",
        f"False: log(E(exp(X))) <= E(X) | {BOUNDED}",
    ],
)
def test_a_tangent_brings_two_means_together(decides, row):
    decides(tangents.by_a_tangent, row, ())


@pytest.mark.parametrize(
    "row",
    [
        "prod(q[i] for i in 1..n) <= exp(-n*eps) | all(0 <= q[i] <= 1 - eps for i in 1..n)",
        "False: prod(q[i] for i in 1..n) <= exp(-n*eps) | all(q[i] <= 1 - eps for i in 1..n)",
        "prod(1 - p[i] for i in 1..n) <= exp(-sum(p[i] for i in 1..n)) | all(p[i] <= 1 for i in 1..n)",
        "prod(1 - p[i] for i in 1..n) <= exp(-c) | all(p[i] <= 1 for i in 1..n); sum(p[i] for i in 1..n) >= c",
    ],
)
def test_a_product_is_compared_with_an_exponential_factor_by_factor(decides, row):
    decides(tangents.factor_by_factor, row, ())
