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
        ({"at": ["eps=1"]}, "values at which to --optimise"),
    ],
)
def test_a_change_that_does_not_apply(change, complaint):
    with pytest.raises(symslt.InputError, match=complaint):
        symslt.vary("hoeffding", **change)


@theorem("A trade-off")
def trade_off(t: Theorem) -> None:
    t.given("a > 0", "b > 0", "a <= 100", "all(x <= a/s + b*s for s if s > 0)")
    t.claim("x <= a + b")
    t.choice("eta = 1", "eta > 0")
    t.have("x <= a/eta + b*eta")


def test_another_split_changes_the_hypothesis_and_the_file_that_is_written_is_proved(tmp_path):
    variant = symslt.vary("ghost_symmetrization", set={"theta": "3/4"})
    assert variant.verdict == "proved"
    assert ("given", "n*eps^2 >= 2*B^2", "n*eps^2 >= 8*B^2") in variant.statements
    assert variant.claims[0].endswith("> 3*eps/4)")
    [result] = symslt.check(variant.save(tmp_path / "variant.py"))
    assert (result.verdict, result.claims) == ("proved", variant.claims)


def test_no_centring_gives_the_classical_exponent():
    variant = symslt.vary("vc_bound", set={"c": "0"})
    assert (variant.verdict, variant.claims[-1]) == ("proved", "P(Dev > eps) <= 8*S(n)*exp(-n*eps^2/32)")


def test_another_radius_changes_the_exponent_and_the_cover_that_is_assumed():
    variant = symslt.vary("sup_norm_covering", set={"r": "eps/4"})
    assert variant.verdict == "proved"
    assert variant.claims[0] == "P(Dev >= eps) <= 2*N_inf(eps/4, F)*exp(-n*eps^2/(2*B^2))"
    changed = [(old, new) for kind, old, new in variant.statements if kind == "given" and old != new]
    assert changed == [("any(covers_inf(C, eps/3, F) for C)", "any(covers_inf(C, eps/4, F) for C)")]


def test_a_radius_that_the_hypotheses_rule_out_is_refused():
    with pytest.raises(symslt.InputError, match="the proof needs 0 <= r < eps/2"):
        symslt.vary("sup_norm_covering", set={"r": "eps/2"})


def test_the_best_radius_needs_the_covering_numbers():
    with pytest.raises(symslt.InputError, match=r"through N_inf\(r, F\); give a formula"):
        symslt.vary("sup_norm_covering", optimise="r")
    variant = symslt.vary("sup_norm_covering", optimise="r", at=["N_inf(r, F) = (1/r)^5", "n=10000", "eps=0.1", "B=1"])
    stationary = (0.1 - (0.1**2 - 5 / 10000) ** 0.5) / 4  # the smaller root of 5/r = 8*n*(eps - 2*r)
    assert float(variant.written["optimum"]) == pytest.approx(stationary, rel=1e-3)
    assert (variant.verdict, variant.results[-1].verdict) == ("tested", "proved")


def test_the_best_choice():
    variant = symslt.vary(trade_off, optimise="eta")
    assert (variant.verdict, variant.written["optimum"], variant.claims) == (
        "proved",
        "sqrt(a/b)",
        ("x <= 2*sqrt(a*b)",),
    )


@theorem("A lower bound")
def gain(t: Theorem) -> None:
    t.given("all(x >= s*(1 - s) for s if 0 <= s <= 1)")
    t.claim("x >= 3/16")
    t.choice("p = 1/4", "0 <= p <= 1")
    t.have("x >= p*(1 - p)")


def test_the_best_lower_bound_is_the_greatest():
    variant = symslt.vary(gain, optimise="p")
    assert (variant.verdict, variant.written["optimum"], variant.claims) == ("proved", "1/2", ("x >= 1/4",))


def test_an_optimum_at_some_values_says_so():
    variant = symslt.vary(trade_off, optimise="eta", at={"a": 4, "b": 1})
    assert variant.message.startswith("The best `eta` is `2` (proved), at `a = 4`, `b = 1`.")
    with pytest.raises(symslt.InputError, match="break a hypothesis"):
        symslt.vary(trade_off, optimise="eta", at={"a": -4, "b": 1})


@pytest.mark.parametrize(
    ("subject", "hypothesis"), [(trade_off, "a > 200"), (trade_off, "exp(b) < 1"), (crude_lemma, "E(X) > 1")]
)
def test_a_variant_with_contradictory_hypotheses_is_vacuous(subject, hypothesis):
    assert symslt.vary(subject, given=[hypothesis]).verdict == "vacuous"


def test_a_variant_says_whether_its_statement_is_new():
    same, other = symslt.vary(trade_off, set={"eta": "1"}), symslt.vary(trade_off, given=["b < 7"])
    assert (same.verdict, same.is_original, other.verdict, other.is_original) == ("proved", True, "proved", False)
    assert "leaves the statement as it was" in same.message and "It assumes `b < 7`" in other.message


def test_a_choice_outside_its_range():
    with pytest.raises(symslt.InputError, match="the proof needs eta > 0"):
        symslt.vary(trade_off, set={"eta": "-1"})


def test_with_no_change_it_lists_what_could_be_changed():
    review = symslt.vary(trade_off)
    assert (review.choices, "a <= 100" in review.unused) == ({"eta": "1; eta > 0"}, True)
    assert "all(x <= a/s + b*s for s if s > 0)" not in review.unused
    assert list(symslt.vary(crude_lemma).slack.values()) == ["exp(s^2*(b - a)^2/8)"]


def test_bennetts_lemma_gives_bennetts_inequality_with_its_hypotheses():
    variant = symslt.vary("hoeffding", swap={"hoeffding_lemma": "bennett_lemma"})
    assert variant.verdict == "proved"
    variance = "sum(Var(X[i]) for i in 1..n)"
    assert variant.given[-3:] == ("M > 0", "all(X[i] - E(X[i]) <= M for i in 1..n)", f"{variance} > 0")
    [claim] = variant.claims
    bound = claim.partition(" <= ")[2].replace(variance, "v")
    textbook = "exp(-v/M^2*((1 + M*eps/v)*log(1 + M*eps/v) - M*eps/v))"
    assert symslt.prove(f"{bound} == {textbook}", given=["v > 0", "M > 0", "eps > 0"])
