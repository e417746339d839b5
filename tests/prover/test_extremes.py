"""The largest and the least value of a term in x, as the context bounds them."""

import pytest

from symslt.kernel.build import eq
from symslt.prover.context import attempt
from symslt.prover.extremes import Extremes


def guess(posed, row):
    """For a row `term <= end`, the upper bound that is guessed, and for `end <= term` the lower; with that end."""
    context, goal = posed(row)
    varying = frozenset(one for one in goal.variables if one.data in ("x", "y"))
    is_upper = not varying.isdisjoint(goal.args[0].variables)
    term, end = goal.args if is_upper else reversed(goal.args)
    return context, attempt(Extremes(context, varying).of, term, is_upper), end


@pytest.mark.parametrize(
    "row",
    [
        "2*x - y <= 2*b - a | a <= x <= b; a <= y <= b",
        "2*a - b <= 2*x - y | a <= x <= b; a <= y <= b",
        "c*x <= c*a | a <= x <= b; c < 0",
        "x^2 <= 9 | -3 <= x <= 2",
        "0 <= x^2 | -3 <= x <= 2",
        "exp(-x) <= exp(B) | abs(x) <= B",
        "1/x <= 1/2 | x >= 2",
        "x + 0*y <= 1 | x <= y; y <= 1",
        "-1 <= x | x in {-1, 1}",
        "min(x, 3) <= 3",
        "1 <= x | 1 <= x <= 2; x > 0",
        "0 <= x | abs(x) <= 2; x > 0",
    ],
)
def test_the_end_is_found(posed, row):
    context, found, end = guess(posed, row)
    assert context.prove(eq(found, end))


@pytest.mark.parametrize(
    "row",
    [
        "x <= 1 | x >= 0",
        "x^2 <= 1 | x <= 1",
        "1/x <= 1 | 0 < x <= 1",
        "max(x, 3) <= 3",
        "x - y <= 1 | x <= 1; y <= 0",
    ],
)
def test_an_unbounded_term_has_none(posed, row):
    assert guess(posed, row)[1] is None
