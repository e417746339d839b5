"""What an author hears of a line that is not proved, and when."""

import pytest

import symslt
from symslt.cli.terminal import EarlyWarnings
from symslt.formula import Place
from symslt.numeric.budget import Budget, Stalled
from symslt.proof import tactics
from symslt.proof.check import first_frame
from symslt.proof.judge import STALLED, Judge
from symslt.proof.library import shipped
from symslt.proof.report import SEARCHING, Finding, Verdict
from symslt.prover.readback import show

TWO_SLIPS = """from symslt import *

@theorem("Two slips")
def slips(t):
    t.given("x > 0")
    t.claim("x >= 0")
    t.have("x > 1")
    t.have("x < 1/2")
"""


def test_the_subgoal_that_remains_is_named(proof):
    finding = proof("""
        t.given("n in 1..oo", "all(w[k] in 1..oo and v[k] in 1..oo for k in 1..n)")
        t.claim("n >= 1")
        t.have("sum(indicator(w[k]^2 == 2*v[k]^2) for k in 1..n) <= sum(indicator(w[k] == 0) for k in 1..n)")
    """).first_failure("indicator")
    assert "it remains to show that `w[i] == 0`" in finding.message


def test_a_subgoal_that_is_false_is_not_named(written, searched):
    result = searched(
        written("""
        t.given("n in 1..oo")
        t.claim("sum(x[k] for k in 1..n) <= sum(x[k]^2 for k in 1..n)")
    """)
    )
    assert result.verdict != "proved"
    assert "remains" not in result.steps[-1].finding.message


def test_indices_are_printed_as_they_were_written(written):
    derivation = written("""
        t.given("all(w[s, j] > 0 and f[s](x) > 0 for s in 1..T for j in 1..n for x)")
        t.define("B[k] = exp(v[k])")
        t.claim("w[1, T + 1] + f[T](u) <= exp(v[n])")
    """)
    scope = first_frame(derivation, shipped(), Judge(1)).scope
    assert show(derivation.statement.claims[0].term, scope) == "w[1][T + 1] + f[T](u) <= B[n]"


def test_each_failure_is_told_as_it_comes(tmp_path):
    (path := tmp_path / "slips.py").write_text(TWO_SLIPS)
    heard = []
    symslt.check(path, on_failure=lambda place, finding: heard.append((place.line, finding.verdict)))
    assert heard == [(7, "refuted"), (8, "refuted")]


def test_failures_are_held_back_until_a_line_is_slow(capsys):
    warn = EarlyWarnings()
    warn(Place("a.py", 3), Finding(Verdict.REFUTED, "x = 1"))
    assert not capsys.readouterr().err
    warn(Place("a.py", 4), Finding(Verdict.UNKNOWN, SEARCHING))
    assert capsys.readouterr().err == f"... a.py:3: refuted: x = 1\n... a.py:4: {SEARCHING}\n"


def test_a_budget_pauses_once_whichever_share_spends_it():
    budget, pauses = Budget(100), []
    budget.pause_after(10, lambda: pauses.append(budget.work))
    for _ in range(5):
        budget.share(50).spend(6)
    assert pauses == [88]


def test_progress_in_any_share_renews_the_patience():
    budget = Budget(100, patience=10)
    for _ in range(5):
        budget.share(50).spend(6)
        budget.share(50).note_progress()
    with pytest.raises(Stalled), budget.attempt(50) as share:
        share.spend(11)


def test_a_stalled_search_is_given_up_and_sooner_after_a_failure(written, searched, monkeypatch):
    spent = []

    def in_circles(frame, *_):
        spent.append(0)
        while True:
            frame.context.budget.spend(100)
            spent[-1] += 100

    monkeypatch.setattr(tactics, "establish", in_circles)
    monkeypatch.setattr(tactics, "by_a_family", lambda *_: None)
    result = searched(written('t.claim("x <= x + 1")\nt.have("x <= x + 2")'))
    assert [step.finding.message.endswith(STALLED) for step in result.steps] == [True, True]
    assert spent == [4500, 2000]


def test_the_name_of_a_family_or_of_an_untagged_lemma_is_free(tmp_path):
    names = {"cantelli": "proved", "markov_for_an_event": "proved", "sum_linear": "error"}
    theorems = (f'@theorem("Mine")\ndef {name}(t):\n    t.claim("x^2 >= 0")\n' for name in names)
    (path := tmp_path / "names.py").write_text("from symslt import *\n" + "".join(theorems))
    assert {result.id: result.verdict for result in symslt.check(path)} == names
