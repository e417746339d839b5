import pytest
from symslt.derivations.concentration import hoeffding_lemma

import symslt
from symslt import Theorem, theorem


@theorem("A cruder form of Hoeffding's lemma")
def crude_lemma(t: Theorem) -> None:
    t.given("random(X)", "E(X) = 0", "a <= X <= b")
    t.claim("E(exp(s*X)) <= exp(s^2*(b - a)^2/2)")
    t.chain("E(exp(s*X))")
    t.step("<=", by=hoeffding_lemma)
    t.step("<= exp(s^2*(b - a)^2/2)")


def test_a_cruder_lemma_gives_one_half_in_place_of_two():
    variant = symslt.vary("hoeffding", swap={"hoeffding_lemma": crude_lemma})
    assert variant.verdict == "proved"
    assert variant.claims == ("P(T - E(T) >= eps) <= exp(-eps^2/(2*W))", "P(E(T) - T >= eps) <= exp(-eps^2/(2*W))")
    [optimum] = [step for step in variant.results[-1].steps if step.move == "optimum"]
    assert optimum.formulas[1] == "eps/W"


def test_the_swap_carries_through_to_a_finite_class():
    variant = symslt.vary("finite_class_erm", swap={"hoeffding_lemma": crude_lemma})
    assert variant.verdict == "proved"
    assert "r = 2*((b - a)*sqrt((log(m) + log(2/delta))/(2*n)))" in variant.results[-1].definitions


def test_a_dropped_hypothesis_shows_the_step_that_needs_it_and_a_counterexample():
    variant = symslt.vary("hoeffding", drop=["independent(X[i] for i in 1..n)"])
    assert variant.verdict == "refuted"
    assert "independence needs" in variant.message
    assert len(variant.counterexample["outcomes"]) >= 2


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"swap": {"chebyshev": "markov"}}, "does not rest on chebyshev"),
        ({"set": {"q": "1"}}, "defines no q"),
        ({"drop": ["eps > 1"]}, "has no hypothesis"),
    ],
)
def test_a_change_that_does_not_apply(change, complaint):
    with pytest.raises(symslt.InputError, match=complaint):
        symslt.vary("hoeffding", **change)
