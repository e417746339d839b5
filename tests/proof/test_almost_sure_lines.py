"""Chains and blocks that hold almost surely, and never at every outcome for that."""

import pytest

from symslt import Theorem, theorem
from symslt.proof.certificates import Keeper
from symslt.proof.check import check_derivation
from symslt.proof.library import shipped
from symslt.proof.report import Verdict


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


@pytest.mark.parametrize(("kind", "is_true"), [("supermartingale", True), ("submartingale", False)])
def test_a_definition_whose_later_parts_need_the_earlier_ones(written, searched, kind, is_true):
    derivation = written(f"""
        t.use("{kind}")
        t.given("random(D)", "n in 1..oo", "filtration(F[k] for k in 0..n)")
        t.given("all(measurable(D[k], F[k]) for k in 1..n)")
        t.given("all(E(exp(s*D[k]) given F[k - 1]) <= exp(s^2) for k in 1..n for s in Reals)")
        t.define("W[i] = exp(sum(D[k] for k in 1..i) - i)")
        t.claim("{kind}(W, F, n)")
        with t.fix("i in 1..n"):
            t.chain("E(W[i] given F[i - 1])")
            t.step("= W[i - 1]*exp(-1)*E(exp(D[i]) given F[i - 1])")
            t.step("<= W[i - 1]")
    """)
    assert (searched(derivation, 20 if is_true else 0.3).verdict is Verdict.PROVED) == is_true
