"""The shared sampler, roots, optimisation and recognition of constants."""

import math

import numpy as np
import pytest
from flint import fmpq

from symslt.explore.formulas import approximate
from symslt.formula import read
from symslt.numeric.constants import recognised
from symslt.numeric.optimisation import local_maximum
from symslt.numeric.roots import newton, refined
from symslt.numeric.sampling import draw


@pytest.mark.parametrize(("low", "high"), [(0, 1), (-3, math.inf), (-math.inf, -50), (2, 2)])
def test_draws_keep_to_their_range_and_come_near_its_ends(low, high):
    drawn = draw(np.random.default_rng(0), np.full(500, 3.0), low, high)
    assert ((low <= drawn) & (drawn <= high)).all()
    for end in filter(math.isfinite, (low, high)):
        assert abs(drawn - end).min() < 0.01


def test_newton_says_which_starts_converge():
    with np.errstate(all="ignore"):
        x, converged = newton(lambda x: np.log(x) - 1, np.array([1.0, 3.0, -1.0]), 20)
    assert converged.tolist() == [True, True, False]
    assert x[:2] == pytest.approx(math.e)


def test_a_zero_is_refined_to_sixty_decimals():
    x = refined(lambda x: x * x - 2, fmpq(141421356237, 10**11))
    assert abs(x * x - 2) < fmpq(1, 10**59)


def test_a_maximum_is_found_on_the_edge_of_what_is_allowed():
    x = local_maximum(lambda x: x[0] - (x[1] - 2) ** 2 if x[0] <= 0.3 else -math.inf, 2, 1e-12)
    assert x == pytest.approx([0.3, 2], abs=1e-3)


@pytest.mark.parametrize("text", ["(3 + sqrt(17))/8", "(e - 2)/(3*e + 1)", "-sqrt(2/pi)/3", "1/(2*log(2)^2)"])
def test_a_precise_number_is_recognised(text):
    x = approximate(read(text))
    assert any(abs(approximate(guess) - x) < 1e-15 for guess in recognised(x, precise=True))


def test_a_rough_number_is_recognised_if_it_is_simple():
    assert recognised(1.414214)[0] == read("sqrt(2)")
