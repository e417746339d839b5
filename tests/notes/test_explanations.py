"""The sentences under a step, which `show --explain` and the site share."""

from typer.testing import CliRunner

import symslt
from symslt.cli.app import app
from symslt.proof.report import Finding, Verdict

SOURCE = """
from symslt import Theorem, theorem
from symslt.derivations.concentration import markov

@theorem("Tails")
def two_tails(t: Theorem) -> None:
    t.given("random(X)", "integrable(X^2)", "u > 0")
    t.claim("P(X > u) <= E(X^2)/u^2")
    t.chain("P(X > u)")
    t.step("<= P(X^2 >= u^2)")
    t.step("<= E(X^2)/u^2", by=markov(t="u^2"))
"""


def test_show_says_which_result_is_applied_to_what(tmp_path):
    (file := tmp_path / "tails.py").write_text(SOURCE)
    shown = CliRunner().invoke(app, ["show", "two_tails", str(file), "--explain", "--jobs", "1"]).output
    assert "[by markov(t = u^2)]" in shown
    assert "The event X > u implies X^2 >= u^2." in shown
    assert shown.count("By markov") == 1 and "u^2 for t" in shown and "X^2 for X" in shown
    assert "Take expectations" not in shown


def test_a_union_of_events_is_not_put_as_an_expectation():
    answer = symslt.prove("P(X + Y > 2) <= P(X > 1) + P(Y > 1)", given=["random(X, Y)"])
    assert answer.explanation == ("If `X + Y > 2`, then `X > 1` or `Y > 1`.",)


def test_a_long_argument_is_cut_down_to_what_it_cites():
    trace = ("Substitute `a == t*b`.", "By markov, `p <= q`.", "Squaring, it is enough that `a >= 0`.", "Use `b > 0`.")
    assert Finding(Verdict.PROVED, explanation=trace).outline == trace[1:2]
    assert Finding(Verdict.PROVED, explanation=trace[:3]).outline == trace[:3]
