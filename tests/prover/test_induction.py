"""Induction over a range, and the sign that a recurrence keeps."""

import pytest

from symslt.prover import induction

RISES = "all(a[k + 1] >= a[k] + 1 for k in 0..n - 1)"


@pytest.mark.parametrize(
    "row",
    [
        f"all(a[k] >= k for k in 0..n) | a[0] == 0; {RISES}",
        f"False: all(a[k] >= k for k in 0..n) | {RISES}",
        f"False: all(a[k] >= k for k in 0..n + 1) | a[0] == 0; {RISES}",
        "all(f(k) in S for k in 2..oo) | f(2) in S; all(f(k) in S => f(k + 1) in S for k in 2..oo)",
        "False: all(f(k) in S for k in 2..oo) | f(2) in S; all(f(k) in S => f(k + 2) in S for k in 2..oo)",
        "all(sum(a[i] for i in 1..k) <= k for k in 0..n) | all(a[i] <= 1 for i in 1..n)",
    ],
)
def test_a_claim_over_a_range_is_proved(decides, row):
    decides(induction.over_a_range, row)


@pytest.mark.parametrize(("factor", "keeps"), [("exp(-l[k])", True), ("(1 - l[k])", False)])
def test_a_weight_keeps_its_sign_under_positive_factors(posed, factor, keeps):
    context, goal = posed(f"w[n] > 0 | w[0] == 1; all(w[k + 1] == w[k]*{factor} for k in 0..n - 1)")
    signs = induction.signs(context, goal)
    assert bool(signs) == keeps
    assert context.knowing(*signs).shows(goal) == keeps
