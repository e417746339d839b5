"""The scalar prover is handed the facts that bear on a goal first, and at last all of them."""

import pytest

from symslt.prover import scalar_goals
from symslt.prover.agenda import Agenda


def by_analysis(context, goal):
    return Agenda(context.session, goal, scalar_goals.scalar_tactics(context, goal, list(context.known.values()))).run()


@pytest.mark.parametrize(
    "row",
    [
        "log(1 + x) <= c | x >= 0; x <= y; y <= c; exp(u) <= v",
        "False: log(1 + x) <= c | x >= 0; x <= y; c <= y; exp(u) <= v",
        "1 - exp(-E(X)) <= c | random(X); E(X) <= c",
        "False: exp(E(X)) - 1 <= c | random(X); E(X) <= c",
        "log(x) <= 0 | 0 < x; c > 1; c > 0 => x <= 1",
        "False: log(x) <= 0 | 0 < x; c > -1; c > 0 => x <= 1",
    ],
)
def test_a_goal_about_numbers_is_decided(decides, row):
    decides(by_analysis, row)


def test_the_choices_widen_from_the_goal(posed):
    context, goal = posed("log(x) <= 1 | x > 0; x <= y; y <= z; u <= v")
    choices = scalar_goals.choices(context, goal, list(context.known.values()))
    names = [{one.data for fact in facts for one in fact.statement.variables} for facts in choices]
    assert names == [set("x"), set("xy"), set("xyz"), set("xyzuv")]


def test_a_sum_that_nothing_bounds_gets_one_attempt(posed):
    def attempts(known):
        context, goal = posed(f"sum(a[i] for i in 1..n) <= exp(x) | x <= y; u <= v; {known}")
        return len(scalar_goals.scalar_tactics(context, goal, list(context.known.values())))

    assert attempts("y <= 1") == 1
    assert attempts("sum(a[i] for i in 1..n) <= y") > 1
