"""The routine obligations are met unasked, and only where they hold."""

import pytest

from symslt.prover import conditions

BOUNDED = "random(X, Y); 0 <= X <= 1; 0 <= Y <= 1"


@pytest.mark.parametrize(
    "row",
    [
        "finite(1..n)",
        "False: finite(1..oo)",
        "finite({x for x in S if f(x) > 0}) | finite(S)",
        "finite({f(x) for x in S}) | finite(S)",
        "False: finite(S) | finite({f(x) for x in S})",
        f"integrable(exp(s*X)*Y) | {BOUNDED}",
        "integrable(X*log(X)) | random(X); 1 <= X <= 2; X > 0",
        "False: integrable(1/X) | random(X); 0 < X <= 1",
        "integrable(X*Y) | random(X, Y); integrable(X^2); integrable(Y^2)",
        "False: integrable(X*Y) | random(X, Y); integrable(X); integrable(Y)",
        "integrable(max(X[i] for i in 1..n)) | random(X[i] for i in 1..n); all(integrable(X[i]) for i in 1..n)",
        "False: integrable(max(X[i] for i in 1..n)) | random(X[i] for i in 1..n); integrable(X[1])",
    ],
)
def test_a_condition_is_established(decides, row):
    decides(conditions.establish, row)


@pytest.mark.parametrize(
    "row",
    [
        "0 <= sum(a[i]^2 for i in 1..n)",
        "False: 0 < sum(a[i]^2 for i in 1..n)",
        "0 < sum(exp(a[i]) for i in 1..n)",
        "False: 0 < sum(exp(a[i]) for i in 2..n)",
        f"0 < E(exp(X)) | {BOUNDED}",
        f"False: 0 < E(X) | {BOUNDED}",
    ],
)
def test_a_sign_comes_from_the_terms(decides, row):
    decides(conditions.signed, row)


def _work_to_fail(context, goal):
    before = context.budget.work
    assert not context.shows(goal)
    return before - context.budget.work


def test_a_side_condition_that_failed_is_tried_again_only_with_news(posed):
    context, goal = posed("x*y >= 0 | x >= 0")
    unrelated, related = (posed(text)[1] for text in ("z >= 0", "y >= 0"))
    assert _work_to_fail(context, goal) > 1
    assert _work_to_fail(context.assuming(unrelated), goal) < 1
    assert context.assuming(related).shows(goal)


def test_a_condition_on_indices_that_is_ruled_out_needs_no_search(posed):
    assert _work_to_fail(*posed("n < 1 | all(a[k] <= n*a[k + 1] for k in 1..n); a[1] >= n^2")) < 2
    context, goal = posed("n < 1 | n <= 0")
    assert context.shows(goal)
