"""The shipped definitions of convex analysis and of norms, in lone claims."""

import pytest

import symslt


@pytest.mark.parametrize(
    ("claim", "given", "is_true"),
    [
        ("smooth(lambda x: x^2, 2)", [], True),
        ("smooth(lambda w: norm(w)^2, 2)", [], True),
        ("lipschitz(lambda w: inner(w, a), norm(a))", [], True),
        ("subgradient(abs, 0, 1/2)", [], True),
        ("norm2(x, d) <= 1", ["d in 1..oo", "norm1(x, d) <= 1"], True),
        ("norm1(x - 2*y, d) <= norm1(x, d) + 2*norm1(y, d)", ["d in 1..oo"], True),
        ("dot(a, x, d) <= dot(a, y, d) + r", ["d in 1..oo", "norm1(a, d) <= r", "norm_inf(x - y, d) <= 1"], True),
        ("dot(a, x, d) <= dot(a, y, d) + 1", ["d in 1..oo", "norm2(a, d) <= 1", "norm_inf(x - y, d) <= 1"], False),
        ("subgradient(abs, 0, 2)", [], False),
        ("strongly_convex(lambda x: x^2, 3)", [], False),
        ("norm1(x, d) <= 1", ["d in 1..oo", "norm2(x, d) <= 1"], False),
        ("norm1(x - 2*y, d) <= norm1(x, d) + norm1(y, d)", ["d in 1..oo"], False),
    ],
)
def test_a_definition_is_read_in_the_space_that_fits(claim, given, is_true):
    assert symslt.prove(claim, given=given, timeout=20).verdict == ("proved" if is_true else "refuted")
