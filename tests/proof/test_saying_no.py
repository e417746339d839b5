"""The shipped proofs, broken in the ways that a lecturer might break them."""

import pytest
from symslt.derivations.calibration import hinge_calibration
from symslt.derivations.concentration import chernoff, hoeffding, hoeffding_lemma, markov

import symslt


def test_an_unchanged_copy_is_proved(broken):
    assert broken(markov).result.verdict == "proved"


def test_nine_for_eight_in_hoeffdings_lemma(broken):
    finding = broken(hoeffding_lemma, ("/8", "/9")).first_failure(at="exp(u^2/9)")
    assert finding.verdict == "refuted"
    assert {"a", "b", "s"} <= finding.counterexample.keys()


def test_independence_dropped(broken):
    finding = broken(hoeffding, ("independent(X[i]", "random(X[i]")).first_failure(at="by=independence")
    assert finding.verdict == "refuted"
    assert "independence needs `independent(" in finding.message


def test_a_search_that_runs_out_still_names_what_its_reason_needs(written, searched):
    derivation = written("""
        t.given("independent(X[i] for i in 1..n)", "all(0 <= X[i] <= 1 for i in 1..n)", "eps > 0", "s in Reals")
        t.define("T = sum(X[i] for i in 1..n)")
        t.claim("P(T - E(T) >= eps) <= exp(-s*eps)*E(exp(s*(T - E(T))))")
        t.have("P(T - E(T) >= eps) <= exp(-s*eps)*E(exp(s*(T - E(T))))", by="chernoff")
    """)
    messages = [step.finding.message for step in searched(derivation, timeout=4).steps]
    assert any("time allowed" in message and "chernoff needs `s >= 0`" in message for message in messages), messages


def test_a_hypothesis_on_the_parameter_dropped(broken):
    assert broken(chernoff, ('"s > 0", ', "")).first_failure(at="P(exp(s*X) >= exp(s*t))").verdict == "refuted"


def test_a_case_left_out(broken):
    case = """with t.case("t > 1"):\n                t.have("C(t, a) = (1 - a)*(1 + t)", *bounds)\n"""
    finding = broken(hinge_calibration, (case, "\n")).first_failure(at='t.case("t < -1")')
    assert finding.message.startswith("the cases")


def test_the_missing_case_is_shown(proof):
    checked = proof("""
        t.claim("abs(x) >= 0")
        with t.case("x > 0"):
            t.have("abs(x) >= 0")
        with t.case("x < 0"):
            t.have("abs(x) >= 0")
    """)
    assert checked.first_failure(at='t.case("x > 0")').counterexample == {"x": "0"}


def test_a_chain_that_points_both_ways(proof):
    checked = proof("""
        t.claim("x <= x")
        t.chain("x")
        t.step("<= x + 1")
        t.step(">= x")
    """)
    assert "shows nothing" in checked.first_failure(at=">= x").message


def test_a_last_line_that_is_not_the_claim(broken):
    checked = broken(
        markov, ('t.claim("P(abs(X) >= t) <= E(abs(X))/t")', 't.claim("P(abs(X) >= t) <= E(abs(X))/(2*t)")')
    )
    finding = checked.first_failure(at="t.claim")
    assert finding.verdict == "refuted"
    assert "does not end in this claim" in finding.message


def test_a_theorem_that_cites_itself(proof):
    checked = proof("""
        t.claim("x^2 >= x")
        t.have("x^2 >= x", by="attempt")
    """)
    assert "cites itself" in checked.first_failure(at="t.have").message


@pytest.mark.parametrize(("erratum", "symbols"), [("erratum_T3", {"n", "eps"}), ("erratum_T8", {"n", "V"})])
def test_the_errata_as_printed(erratum, symbols):
    [result] = symslt.check(erratum)
    assert result.verdict == "refuted"
    assert result.steps[0].finding.counterexample.keys() == symbols
    assert symslt.exit_status([result]) == 0


def test_a_true_line_passes_without_a_result_that_does_not_apply(proof):
    checked = proof("""
        t.given("x > 0")
        t.claim("x + 1 > 0")
        t.have("x + 1 > 0", by="markov")
    """)
    line = checked.result.steps[0]
    assert (checked.result.verdict, line.by) == ("proved", ())
    assert line.finding.message == "the line holds without citing markov, whose statement does not fit it"


def test_a_parameter_that_is_never_settled_proves_nothing(proof):
    checked = proof("""
        t.claim("x >= 0")
        t.tune("0 < s < x")
        t.have("x >= 0")
    """)
    assert checked.result.verdict != "proved"


def test_a_worst_value_is_not_passed_off_as_the_best(proof):
    checked = proof("""
        t.claim("0 <= 1")
        t.tune("0 < s < 2")
        t.chain("0")
        t.step("<= s*(2 - s)")
        t.minimise("s")
    """)
    assert "cannot be shown to be the best" in checked.first_failure(at="minimise").message


def test_contradictory_hypotheses_are_reported(proof):
    assert proof('t.given("x > 1", "x^2 < 1")\nt.claim("x = 7")').result.verdict == "vacuous"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('t.have("y > 0")', "y has not been introduced"),
        ('t.have("x + (x > 0) > 0")', "a condition, where a number is needed"),
        ('t.have("x >= x", by="markvo")', "did you mean markov?"),
        ('t.have("x >= (")', "ends too early"),
        ('t.step("<= x")', "must directly follow its chain"),
        ('t.chain("x"); t.minimise("x")', "not introduced by tune"),
    ],
)
def test_a_line_that_cannot_be_read(proof, line, complaint):
    finding = proof(f't.claim("x^2 >= 0")\n{line}').first_failure(at=line)
    assert finding.verdict == "error"
    assert complaint in finding.message


def test_what_follows_from_a_false_line_is_not_proved(proof):
    checked = proof("""
        t.given("x > 0")
        t.claim("x + 1 > 1")
        t.have("x > 1")
        t.have("x^3 > 1")
    """)
    assert [step.finding.verdict for step in checked.result.steps] == ["refuted", "refuted", "proved"]


@pytest.mark.parametrize(
    "hypothesis", ["log(x) < 0 < x - 1", "all(log(y) <= f(y) for y in Reals)", "sum(1/k for k in 0..1) = x"]
)
def test_hypotheses_that_hold_nowhere_prove_nothing(hypothesis):
    assert symslt.prove("f(x) = 7", given=[hypothesis]).verdict != "proved"


@pytest.mark.parametrize(
    ("claim", "hypothesis"),
    [
        ("finite(S)", "max(f(x) for x in S) <= 1"),
        ("n <= 0", "sup(f(i, j) for i in 1..n for j in 1..i - 1) <= 1"),
        ("0 = 1", "prod(1 for k in 1..oo) = 1"),
    ],
)
def test_a_hypothesis_says_no_more_than_its_author_meant(claim, hypothesis):
    assert symslt.prove(claim, given=[hypothesis], timeout=2).verdict not in ("proved", "vacuous")
