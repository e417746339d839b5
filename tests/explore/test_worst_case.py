"""The search for the point that asks most of a constant."""

import math

from symslt.explore.objective import Objective
from symslt.explore.worst_case import worst_case
from symslt.formula import read_problem


def test_a_climb_goes_on_where_each_trial_costs_more_than_the_last():
    problem = read_problem("sum(binomial(n, i) for i in 0..d) <= (c*n/d)^d", ["1 <= d <= n"], ["n", "d"])
    objective = Objective(problem, "c", 1, 2.0, {"d": "10", "n": "100"})
    assert 2.7 < worst_case(objective, math.inf).height < math.e
