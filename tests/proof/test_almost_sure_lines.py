"""Chains and blocks that hold almost surely, and never at every outcome for that."""

import pytest

from symslt import Theorem, theorem
from symslt.numeric.budget import Budget, Exhausted
from symslt.proof.certificates import Keeper
from symslt.proof.check import check_derivation, opening
from symslt.proof.library import shipped
from symslt.proof.report import Failure, Verdict
from symslt.proof.tactics import establish


def chain_to(claim):
    @theorem("A chain through a conditional mean")
    def through_a_mean(t: Theorem) -> None:
        t.given("random(X, Y, Z)", "X <= E(Z given Y)", "Z <= Y", "integrable(Y)")
        t.claim(claim)
        t.chain("X")
        t.step("<= E(Z given Y)")
        t.step("<= E(Y given Y)")
        t.step("= Y")
        t.step("< Y + 1")

    return through_a_mean


def block_to(claim):
    @theorem("A block that needs an almost sure fact")
    def on_an_event(t: Theorem) -> None:
        t.given("random(X, Y)", "almost(X <= 1)", "P(Y > 2) <= d")
        t.claim(claim)
        with t.suppose("Y <= 2"):
            t.have("X + Y <= 3")

    return on_an_event


@pytest.mark.parametrize(
    ("derivation", "is_true"),
    [
        (chain_to("almost(X < Y + 1)"), True),
        (chain_to("X < Y + 1"), False),
        (block_to("P(X + Y <= 3) >= 1 - d"), True),
        (block_to("all(X + Y <= 3 for outcome if Y <= 2)"), False),
    ],
)
def test_what_the_lines_add_up_to(derivation, is_true):
    result = check_derivation(derivation, shipped(), timeout=20 if is_true else 0.3)
    assert (result.verdict is Verdict.PROVED) == is_true
    assert result.verdict is not Verdict.ERROR


@pytest.mark.parametrize("derivation", [chain_to("almost(X < Y + 1)"), block_to("P(X + Y <= 3) >= 1 - d")])
def test_they_replay_with_no_search(derivation):
    library, first = shipped(), Keeper()
    check_derivation(derivation, library, timeout=20, keeper=first)
    second = Keeper([first.certificate(derivation.id, derivation.statement.term)], library.fact)
    assert check_derivation(derivation, library, timeout=20, keeper=second).verdict is Verdict.PROVED
    assert not second.has_searched


@pytest.mark.parametrize(("first", "is_true"), [(1, True), (2, False)])
def test_a_claim_whose_later_parts_need_the_earlier_ones(written, first, is_true):
    """The conditions of the later parts assume the earlier ones, and must not be tried in their proof."""
    statement = written(f"""
        t.given("random(D, F)", "n in 1..oo")
        t.given("all(E(exp(s*D[k]) given F[k - 1]) <= exp(s^2) for k in {first}..n for s in Reals)")
        t.define("W[i] = exp(sum(D[k] for k in 1..i) - i)")
        t.claim("all(integrable(W[i]) for i in 0..n) and all(E(W[i] given F[i]) + E(W[i - 1]) >= 0 for i in 1..n)")
    """).statement
    frame = opening(statement, shipped(), Budget(250))
    try:
        facts = establish(frame, statement.claims[0])
    except (Failure, Exhausted):
        facts = []
    assert bool(facts) == is_true
