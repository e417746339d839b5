"""Constants leave a supremum, and one over an image is one over its set."""

import pytest

from symslt.prover import suprema

BOUNDED = "S != {}; all(0 <= f(x) <= 1 for x in S)"


@pytest.mark.parametrize(
    "row",
    [
        f"sup(c*f(x) + d for x in S) == c*sup(f(x) for x in S) + d | c > 0; {BOUNDED}",
        f"sup(f(x)/n - 1 for x in S) == sup(f(x) for x in S)/n - 1 | {BOUNDED}",
        f"False: sup(c*f(x) + d for x in S) == c*sup(f(x) for x in S) + d | {BOUNDED}",
        f"False: sup(-2*f(x) for x in S) == -2*sup(f(x) for x in S) | {BOUNDED}",
    ],
)
def test_a_positive_factor_and_a_shift_come_out(rewrites, row):
    rewrites(suprema.scaled, row)


@pytest.mark.parametrize(
    "row",
    [
        f"sup(y^2 for y in {{f(x) for x in S}}) == sup(f(x)^2 for x in S) | {BOUNDED}",
        f"False: sup(y^2 for y in {{f(x) for x in S}}) == sup(f(x) for x in S) | {BOUNDED}",
    ],
)
def test_an_image_gives_way_to_its_set(rewrites, row):
    rewrites(suprema.over_an_image, row)
