"""`best`, `solve` and `plot` on integrals, named laws and the library's functions."""

import math

import pytest

import symslt
from symslt.explore.named_variables import with_laws_inside
from symslt.formula import InputError, read, read_problem


def test_the_law_of_a_variable_moves_into_its_means():
    problem = with_laws_inside(read_problem("P(Z > t) <= delta", ["Z ~ Normal(0, v)", "t > 0"]))
    assert (problem.claim, problem.given) == (read("P(Z > t for Z ~ Normal(0, v)) <= delta"), (read("t > 0"),))


def test_two_laws_do_not_settle_a_joint_mean():
    with pytest.raises(InputError, match=r"declare independent\(X, Y\)"):
        symslt.solve("P(X + Y > t) <= 0.1", "t", given=["X ~ Normal(0, 1)", "Y ~ Normal(0, 1)"])


@pytest.mark.parametrize(("term", "given"), [("1 - Phi(x)", ()), ("P(Z > x)", "Z ~ Normal(0, 1)")])
def test_a_normal_tail_is_drawn(term, given):
    (points,) = symslt.plot(term, given=given, x_range=(0, 3)).panels[0].plot.lines
    assert all(y == pytest.approx(math.erfc(x / math.sqrt(2)) / 2) for x, y in points)


def test_the_best_constant_of_an_integral():
    found = symslt.best("integral(t^2 for t from 0 to x) <= c*x^3", "c", given="0 <= x <= 1", timeout=20)
    assert (found.verdict, found.written["exact"]) == ("proved", "1/3")
