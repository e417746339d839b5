"""A goal follows from what is known of a larger event, of a complement or of a like sum."""

import pytest

from symslt.prover import transitivity

BOUNDED = "random(X, Y); 0 <= X <= 1; 0 <= Y <= 1"


@pytest.mark.parametrize(
    "row",
    [
        "P(X > 2*t) <= d | random(X); t > 0; P(abs(X) >= t) <= d",
        "False: P(X > t/2) <= d | random(X); t > 0; P(abs(X) >= t) <= d",
        "P(X <= t) >= 1 - d | random(X); P(X >= t) <= d",
        "False: P(X < t) >= 1 - d | random(X); P(X > t) <= d",
        "P(X + Y <= 2*t) >= 1 - 2*d | random(X, Y); P(X <= t) >= 1 - d; P(Y > t) <= d",
        "False: P(X + Y <= 2*t) >= 1 - d | random(X, Y); P(X <= t) >= 1 - d; P(Y > t) <= d",
        "sum(a[i] for i in 1..n) <= c | sum(abs(a[i]) for i in 1..n) <= c",
        "False: sum(abs(a[i]) for i in 1..n) <= c | sum(a[i] for i in 1..n) <= c",
    ],
)
def test_a_like_quantity_is_gone_through(decides, row):
    decides(transitivity.through_known_bounds, row, ())


@pytest.mark.parametrize(
    "row",
    [
        f"E(Y) <= 2*E(X) | {BOUNDED}; E(Y) <= E(X^2 + X)",
        f"False: E(Y) <= E(X) | {BOUNDED}; E(Y) <= E(X^2 + X)",
    ],
)
def test_a_known_bound_takes_the_place_of_a_mean(decides, row):
    decides(transitivity.by_known_bounds, row, ())
