"""The normal form pushes means and sums through what is linear, and through nothing else."""

import pytest

from symslt.kernel.ring import canonical
from symslt.prover.normal import normal, normal_term

BOUNDED = "random(X, Y); 0 <= X <= 1; 0 <= Y <= 1"

EQUAL = [
    f"E(a*X + Y - 1) == a*E(X) + E(Y) - 1 | {BOUNDED}",
    f"Var(a*X + b) == a^2*Var(X) | {BOUNDED}",
    f"E(sum(a[i]*X for i in 1..n)) == E(X)*sum(a[i] for i in 1..n) | {BOUNDED}",
    f"E(X*Y) == E(X)*E(Y) | {BOUNDED}; independent(X, Y)",
    f"E(abs(X - Y)^4) == E((X - Y)^4) | {BOUNDED}",
    "P(0 < X < r) == P(r > X > 0) | random(X)",
    "sum(c*a[i] + 1 for i in 1..n) == c*sum(a[i] for i in 1..n) + n",
]
DIFFERENT = [
    f"E(abs(X - Y)^3) == E((X - Y)^3) | {BOUNDED}",
    f"E(X*Y) == E(X)*E(Y) | {BOUNDED}",
    f"Var(X + Y) == Var(X) + Var(Y) | {BOUNDED}",
    "E(X + Y) == E(X) + E(Y) | random(X, Y)",
    "sum(a[i]*b[i] for i in 1..n) == sum(a[i] for i in 1..n)*sum(b[i] for i in 1..n)",
    "sum(f(x) + g(x) for x in S) == sum(f(x) for x in S) + sum(g(x) for x in S)",
]


@pytest.mark.parametrize("row", EQUAL + DIFFERENT)
def test_sides_have_one_normal_form_only_if_they_are_equal(posed, row):
    context, goal = posed(row)
    left, right = (canonical(normal_term(context, side)) for side in goal.args)
    assert (left is right) == (row in EQUAL)


@pytest.mark.parametrize("row", EQUAL)
def test_the_normal_form_is_proved_equal_and_is_final(posed, row):
    context, goal = posed(row)
    equation = normal(context, goal.args[0])
    old, new = equation.statement.args
    assert old is goal.args[0]
    assert equation.hypotheses <= context.hypotheses
    assert canonical(normal_term(context, new)) is canonical(new)
