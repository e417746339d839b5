"""Two sides are compared from within: under sums, products, means, probabilities and suprema."""

import pytest

from symslt.prover import congruence

BOUNDED = "random(X, Y); 0 <= X <= 1; 0 <= Y <= 1"
CLASS = "all(0 <= f(x) <= 1 and 0 <= g(x) <= 1 for x in S)"
SUM = "sum(a[i] for i in 1..n)"
WEIGHTS = "all(p[i] >= 0 for i in 1..n); sum(p[i] for i in 1..n) == 1"


@pytest.mark.parametrize(
    "row",
    [
        f"{SUM} <= sum(a[i]^2 + 1 for i in 1..n)",
        f"False: {SUM} <= sum(a[i]^2 for i in 1..n)",
        "2*sum(a[i]*b[i] for i in 1..n) <= sum(a[i]^2 for i in 1..n) + sum(b[i]^2 for i in 1..n)",
        f"{SUM} == sum(b[i] for i in 1..n) | all(b[i] == a[i] for i in 1..n)",
        f"False: {SUM} == sum(b[i] for i in 1..n) | all(b[i] == a[i] for i in 2..n)",
        f"E(X^2) <= E(X) | {BOUNDED}",
        f"False: E(X) <= E(X^2) | {BOUNDED}",
        "P(X > 2) <= P(X^2 > 4) | random(X)",
        "False: P(X^2 > 4) <= P(X > 2) | random(X)",
        "P(X + Y > t) <= P(X > t/2) + P(Y > t/2) | random(X, Y)",
        "False: P(X + Y > t) <= P(X > t) + P(Y > t) | random(X, Y)",
        f"sup(f(x)*g(x) for x in S) <= sup(f(x) for x in S) | {CLASS}",
        f"False: sup(f(x) for x in S) <= sup(f(x)*g(x) for x in S) | {CLASS}",
        f"E(sum(a[i]*X^2 for i in 1..n)) <= E(sum(a[i]*X for i in 1..n)) | {BOUNDED}; all(a[i] >= 0 for i in 1..n)",
        f"False: E(sum(a[i]*X^2 for i in 1..n)) <= E(sum(a[i]*X for i in 1..n)) | {BOUNDED}",
    ],
)
def test_sides_are_gathered_under_one_binder(decides, row):
    decides(congruence.pointwise, row, ())


@pytest.mark.parametrize(
    "row",
    [
        "prod(1 + a[i] for i in 1..n) <= prod(exp(a[i]) for i in 1..n) | all(a[i] >= -1 for i in 1..n)",
        "False: prod(1 + a[i] for i in 1..n) <= prod(exp(a[i]) for i in 1..n)",
        "prod(a[i] for i in 1..n) == prod(b[i] for i in 1..n) | all(a[i] == b[i] for i in 1..n)",
        f"exp(E(X^2)) <= exp(E(X)) | {BOUNDED}",
        f"False: exp(-E(X^2)) <= exp(-E(X)) | {BOUNDED}",
        f"h({SUM}) == h(sum(b[i] for i in 1..n)) | all(a[i] == b[i] for i in 1..n)",
        f"False: h({SUM}) <= h(sum(b[i] for i in 1..n)) | all(a[i] <= b[i] for i in 1..n)",
    ],
)
def test_sides_with_one_head_are_compared_by_their_arguments(decides, row):
    decides(congruence.alike, row, ())


@pytest.mark.parametrize(
    "row",
    [
        f"c*E(X^2) + {SUM} <= c*E(X) + sum(abs(a[i]) for i in 1..n) | {BOUNDED}; c >= 0",
        f"False: c*E(X^2) + {SUM} <= c*E(X) + sum(abs(a[i]) for i in 1..n) | {BOUNDED}",
    ],
)
def test_like_atoms_are_compared_within_arithmetic(decides, row):
    decides(congruence.atom_by_atom, row, (), ())


@pytest.mark.parametrize(
    "row",
    [
        f"sum(p[i]*exp(x[i]) for i in 1..n) >= 1 + sum(p[i]*x[i] for i in 1..n) | {WEIGHTS}",
        f"False: sum(p[i]*exp(x[i]) for i in 1..n) >= 2 + sum(p[i]*x[i] for i in 1..n) | {WEIGHTS}",
    ],
)
def test_a_known_total_is_added_to_one_side(decides, row):
    decides(congruence.with_known_totals, row, ())
