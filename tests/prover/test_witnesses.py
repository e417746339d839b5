"""A witness is found for an existence, and named for a member of an image or for a maximum."""

import pytest

from symslt.prover import witnesses
from symslt.prover.context import Context


@pytest.mark.parametrize(
    "row",
    [
        "any(f(x) > 0 for x in S) | a in S; f(a) > 1",
        "False: any(f(x) > 0 for x in S) | b in S; f(a) > 1",
        "any(k^2 <= k for k in 1..n)",
        "False: any(k^2 < k for k in 1..n)",
        "any(norm(w) <= B for w) | B >= 0",
        "False: any(norm(w) <= B for w)",
        "any(x in S for x) | finite(S); sum(f(x) for x in S) == 1",
        "False: any(x in S for x) | finite(S); sum(f(x) for x in S) == 0",
    ],
)
def test_a_witness_is_found(decides, row):
    decides(witnesses.exhibit, row, Context.prove)


@pytest.mark.parametrize(
    "row",
    [
        "y >= 0 | y in {f(x)^2 for x in S}",
        "False: y > 0 | y in {f(x)^2 for x in S}",
    ],
)
def test_a_member_of_an_image_is_a_value(decides, row):
    decides(witnesses.from_an_image, row, ())


@pytest.mark.parametrize(
    "row",
    [
        "h(max(a[i] for i in 1..n)) <= c | all(h(a[i]) <= c for i in 1..n)",
        "exp(max(a[i] for i in 1..n)) <= sum(exp(a[i]) for i in 1..n)",
        "False: h(sup(a[i] for i in 1..oo)) <= c | all(h(a[i]) <= c and a[i] <= 1 for i in 1..oo)",
    ],
)
def test_a_finite_maximum_is_attained(decides, row):
    decides(witnesses.at_the_maximum, row, ())
