"""A bound that holds for every value of a parameter is used at the best one."""

import pytest

from symslt.prover import parameters

TRADEOFF = "all(R <= a/s + b*s for s if s > 0)"
TAIL = "all(p <= exp(s^2/2 - s*t) for s if s > 0)"


@pytest.mark.parametrize(
    "row",
    [
        f"R <= 2*sqrt(a*b) | a > 0; b > 0; {TRADEOFF}",
        f"R <= 2*sqrt(a*b) | a >= 0; b >= 0; {TRADEOFF}",
        f"False: R <= sqrt(a*b) | a > 0; b > 0; {TRADEOFF}",
        f"p <= exp(-t^2/2) | t > 0; {TAIL}",
        f"False: p <= exp(-t^2/2) | {TAIL}",
        "a <= b | all((1 - s)*a <= b for s if 0 < s < 1)",
        "a <= b | all(a <= b + s for s if s > 0)",
        "False: a <= b | all(a <= b + s for s if s > 1)",
        "False: a < b | all(a < b + s for s if s > 0)",
        "R <= 1 | all(R <= 2 - s for s if 0 <= s <= 1)",
        "False: R <= 0 | all(R <= 2 - s for s if 0 <= s <= 1)",
    ],
)
def test_the_best_value_is_put_in(decides, row):
    decides(parameters.with_a_value, row)
