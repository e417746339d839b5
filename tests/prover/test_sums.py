"""Each rule for finite sums and products gives its equation, and only under its conditions."""

import pytest

from symslt.kernel import rules
from symslt.prover import sums
from symslt.prover.context import must

BOUNDED = "random(X, Y); 0 <= X <= 1; 0 <= Y <= 1"
FINITE = "finite(A); finite(B)"


@pytest.mark.parametrize(
    "row",
    [
        "sum(a[i] for i in n..n - 1) == 0",
        "prod(a[i] for i in 1..0) == 1",
        "False: sum(a[i] for i in n..n) == 0",
    ],
)
def test_an_empty_range(rewrites, row):
    rewrites(sums.over_nothing, row)


@pytest.mark.parametrize(
    "row",
    [
        "prod(c for x in S) == c^card(S) | finite(S); c > 0",
        "False: prod(f(x) for x in S) == f(a)^card(S) | finite(S); a in S",
    ],
)
def test_equal_factors(rewrites, row):
    rewrites(sums.as_a_power, row)


@pytest.mark.parametrize(
    "row",
    [
        "sum(f(x) for x in S if g(x) > 0) == sum(indicator(g(x) > 0)*f(x) for x in S) | finite(S)",
        "False: sum(f(x) for x in S if g(x) > 0) == sum(f(x) for x in S) | finite(S)",
    ],
)
def test_a_condition_becomes_an_indicator(rewrites, row):
    rewrites(sums.over_the_whole_set, row)


@pytest.mark.parametrize(
    "row",
    [
        "sum(f(x)*indicator(a == x) for x in S) == (f(a) if a in S else 0) | finite(S)",
        "False: sum(f(x)*indicator(a == x) for x in S) == f(a) | finite(S)",
    ],
)
def test_an_indicator_picks_one_term(rewrites, row):
    rewrites(sums.at_one_member, row)


@pytest.mark.parametrize(
    "row",
    [
        f"sum(p(x)*sum(f(x, y) for y in B) for x in A) == sum(sum(p(x)*f(x, y) for x in A) for y in B) | {FINITE}",
        f"E(Y*sum(X^i for i in 1..n)) == sum(E(Y*X^i) for i in 1..n) | {BOUNDED}",
        "False: E(sum(f(i, X) for i in 1..n)) == sum(E(f(i, X)) for i in 1..n) | random(X)",
    ],
)
def test_an_inner_sum_is_taken_outside(rewrites, row):
    rewrites(sums.exchanged, row)


def by_relations(context, goal):
    return must(rules.decide(goal, [*sums.relations(context, goal)]))


def by_one_term(context, goal):
    return must(rules.decide(goal, [*sums.above_its_terms(context, goal.args[1])]))


@pytest.mark.parametrize(
    "row",
    [
        "sum(a[k + 1] - a[k] for k in 1..n) == a[n + 1] - a[1]",
        "False: sum(a[k + 1] - a[k] for k in 1..n) == a[n] - a[1]",
        "prod(a[k + 1]/a[k] for k in 1..n) == a[n + 1]/a[1] | all(a[k] > 0 for k in 1..n + 1)",
        "False: prod(a[k + 1]/a[k] for k in 1..n) == a[n + 1]/a[1] | a[1] > 0",
        "sum(a[k] for k in 1..n) == sum(a[k] for k in 1..n - 1) + a[n]",
        "False: sum(a[k] for k in 2..n) == sum(a[k] for k in 2..n - 1) + a[n]",
    ],
)
def test_sums_over_ranges_are_related(decides, row):
    decides(by_relations, row)


@pytest.mark.parametrize(
    "row",
    [
        "a[j]^2 <= sum(a[k]^2 for k in 1..n) | j in 1..n",
        "False: a[j]^2 <= sum(a[k]^2 for k in 1..n) | j in 0..n",
        "False: a[j] <= sum(a[k] for k in 1..n) | j in 1..n",
    ],
)
def test_a_sum_is_at_least_one_of_its_terms(decides, row):
    decides(by_one_term, row)
