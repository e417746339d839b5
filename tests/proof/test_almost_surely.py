"""What is shown of a statement says where it holds only almost surely, and what a named law adds."""

import pytest

from symslt import imported
from symslt.cli import records


def shown(given, claim, define=()):
    @imported("A statement", "a source")
    def statement(t):
        t.given(*given)
        for equation in define:
            t.define(equation)
        t.claim(claim)

    return records.statement(statement)


@pytest.mark.parametrize(
    ("claim", "understood"),
    [
        ("E(Y given X)<=1", "almost(E(Y given X)<=1)"),
        ("M <= 1", "almost(M <= 1)"),
        ("all(E(s*Y given X) <= s for s)", "all(almost(E(s*Y given X) <= s) for s)"),
        ("c > 0 => M <= c and Y <= c", "c > 0 => almost(M <= c) and Y <= c"),
        ("X > 0 => M <= 1", "almost(X > 0 => M <= 1)"),
        ("E(M) == E(Y)", None),
        ("Y <= E(Y given X > 0)", None),
        ("almost(M <= 1)", None),
    ],
)
def test_a_conditional_mean_is_known_almost_surely(claim, understood):
    assert shown(["random(X, Y)"], claim, ["M = E(Y given X)"])["claims"] == [understood or claim]


def test_hypotheses_are_shown_as_understood():
    given = shown(["random(Y)", "X ~ Exponential(2)", "E(Y given X) == 0"], "E(Y) == 0")["given"]
    assert given == ["random(Y)", "X ~ Exponential(2)", "almost(E(Y given X) == 0)", "X > 0"]
