"""A certificate saves a search, and never gives a verdict."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

import symslt
from symslt.kernel.replay import Record, Replay, RuleCall
from symslt.kernel.sorts import KernelError
from symslt.proof import run, store, tactics, workers
from symslt.proof.library import shipped
from symslt.proof.targets import select

TAIL = """
@theorem("A tail bound")
def tail(t):
    t.given("random(X)", "abs(X) <= 1", "E(X) = 0", "u > 0")
    t.claim("P(X >= u) <= exp(-u^2/2)")
    t.have("u^2 > 0")
    with t.case("u > 1"):
        t.have("u^3 > 0")
    with t.case("u <= 1"):
        t.have("u^3 > 0")
    t.tune("s > 0")
    t.chain("P(X >= u)")
    t.step("<=", by="chernoff")
    t.step("<= exp(-s*u)*exp(s^2/2)", by="hoeffding_lemma")
    t.step("= exp(-s*u + s^2/2)")
    t.minimise("s")
"""
CHAIN = """
@theorem("A crude bound")
def crude(t):
    t.given("x > 0")
    t.claim("log(x) <= x + 2")
    t.have("x^2 > 0")
    t.chain("log(x)")
    t.step("<= x - 1")
    t.step("<= x")
    t.step("<= x + 2")
"""
KEPT = Path("certificates/mine.jsonl")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SYMSLT_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def check(write, monkeypatch):
    """Checks a source in this process. Gives its result, its new certificate and how many lines were searched for."""
    searches, establish = [], tactics.establish
    monkeypatch.setattr(workers, "start_step", lambda number: None)
    monkeypatch.setattr(tactics, "establish", lambda *arguments: searches.append(1) or establish(*arguments))
    loaded = {}

    def check(source, *stored):
        if source not in loaded:
            loaded[source] = select([write(source, f"mine{len(loaded)}.py")])
        workspace, chosen = loaded[source]
        searches.clear()
        return *run.check_lines(workspace, chosen[-1], 20, stored=stored), len(searches)

    return check


def test_a_replay_says_what_the_search_said(check):
    found, certificate, searches = check(TAIL)
    replayed, new, no_searches = check(TAIL, certificate)
    assert (found.verdict, new, no_searches) == ("proved", None, 0)
    assert searches > 5
    assert replayed.lines == found.lines


def test_a_replay_imports_no_tactic(write):
    assert not symslt.certify(write(TAIL)).failures
    program = """if __name__ == "__main__":
    import sys
    from symslt.proof import run, store, targets, workers
    workers.start_step = lambda number: None
    workspace, chosen = targets.select(["mine.py", "hoeffding"])
    print([str(run.check_lines(workspace, one, 20, stored=store.stored_beside(one))[0].verdict) for one in chosen])
    print(sorted(name for name in sys.modules if name.startswith(("symslt.prover.", "symslt.refute", "sympy"))))"""
    verdicts, modules = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert verdicts == str(["proved", "proved"])
    assert modules == str([f"symslt.prover.{name}" for name in ("conditional_terms", "derived", "lemmas", "remarks")])


@pytest.mark.parametrize(
    ("old", "new", "searches"),
    [
        ('"<= x")', '"<= x + 1")', 2),  # the step to that line, and the one from it
        ('t.have("x^2 > 0")', 't.have("x^3 > 0")', 1),
        ('t.have("x^2 > 0")', "pass", 0),
        ('t.given("x > 0")', 't.given("y > 0", "x > 0")', 0),
    ],
)
def test_an_edit_searches_only_for_what_changed(check, old, new, searches):
    _, certificate, _ = check(CHAIN)
    result, _, searched = check(CHAIN.replace(old, new), certificate)
    assert (result.verdict, searched) == ("proved", searches)


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ('t.given("x > 0")', 't.given("x > -1")', "refuted"),
        ('t.given("x > 0")', 't.given("x > 0", "x < 0")', "vacuous"),
        ('"<= x - 1")', '"<= x - 2")', "refuted"),
        ('"<= x - 1")', '"<= x - 1", by="nothing")', "error"),
    ],
)
def test_a_stale_certificate_changes_no_verdict(check, old, new, verdict):
    _, certificate, _ = check(CHAIN)
    assert check(CHAIN.replace(old, new), certificate)[0].verdict == verdict


def test_a_computed_line_follows_the_line_that_it_cites(check):
    source = """
        @theorem("T")
        def one(t):
            t.given("x <= a", "x <= b", "b <= 1")
            t.claim("x + 1 <= 2")
            first, second = t.have("x <= a"), t.have("x <= b")
            t.chain("x + 1")
            t.step("<=", by=first)
            t.step("<= 2")
    """
    wrong, certificate, _ = check(source)
    assert (wrong.verdict, check(source.replace("by=first", "by=second"), certificate)[0].verdict) == (
        "refuted",
        "proved",
    )


def test_a_new_hypothesis_may_contradict_a_kept_proof(check):
    source = '@theorem("T")\ndef one(t):\n    t.given("all(f(x) >= x^2 + 1 for x)")\n    t.claim("f(2) >= 1")\n'
    _, certificate, _ = check(source)
    assert check(source.replace("given(", 'given("all(f(x) <= 0 for x)", '), certificate)[0].verdict == "vacuous"


def test_a_certificate_that_never_ends_leaves_the_search_its_time(write):
    symslt.certify(write('@theorem("T")\ndef one(t):\n    t.claim("x^2 >= 0")\n'))
    header, line = KEPT.read_text().splitlines()
    data = json.loads(line)
    terms = data["record"]["terms"]
    terms.append(["var", "y", 0])
    terms += [["add", k, k] for k in range(len(terms) - 1, len(terms) + 60)]
    data["record"]["steps"] = [["known", [], [len(terms) - 1]]] * len(data["record"]["steps"])
    KEPT.write_text(f"{header}\n{json.dumps(data, separators=',:')}\n")
    assert [result.verdict for result in symslt.check("mine.py", timeout=2)] == ["proved"]


def mutated(certificate, rng):
    """With a few of its numbers, words or entries changed, dropped or exchanged."""
    data = json.loads(certificate)
    places = []

    def visit(holder):
        for key in range(len(holder)) if isinstance(holder, list) else holder:
            places.append((holder, key))
            if isinstance(holder[key], list | dict):
                visit(holder[key])

    visit(data)
    for (holder, key), (other, other_key) in (rng.sample(places, 2) for _ in range(rng.randint(1, 3))):
        near = holder[key] + rng.choice([-1, 1]) if isinstance(holder[key], int) else None
        holder[key] = rng.choice([near, near, -1, 10**9, "", [], json.loads(json.dumps(other[other_key]))])
    return json.dumps(data).encode()


def test_a_damaged_certificate_costs_only_a_search(check):
    _, certificate, _ = check(CHAIN)
    rng = random.Random(0)
    damaged = [b"", b"\xff", certificate[:-9], *(mutated(certificate, rng) for _ in range(40))]
    outcomes = [check(CHAIN, one) for one in damaged]
    assert {result.verdict for result, _, _ in outcomes} == {"proved"}
    assert sum(searches > 0 for _, _, searches in outcomes) > 20


def test_a_forged_certificate_proves_nothing_false(check, monkeypatch):
    """The certificate of a true neighbour, with its number changed to fit the false line, and then at random."""
    true = '@theorem("T")\ndef one(t):\n    t.given("x >= 7")\n    t.claim("x^2 >= 48")\n'
    _, certificate, _ = check(true)
    forged = certificate.replace(b'"num","30"', b'"num","32"').replace(b">= 48", b">= 50")
    assert forged != certificate
    rng = random.Random(1)
    monkeypatch.setattr(tactics, "establish", lambda *_: (_ for _ in ()).throw(tactics.Failure("no search")))
    for one in (forged, *(mutated(forged, rng) for _ in range(40))):
        assert check(true.replace("48", "50"), one)[0].verdict == "refuted"


@pytest.mark.parametrize("rule", ["assume", "known", "cite"])
def test_a_certificate_cannot_take_its_goal_for_granted(check, rule):
    source = (
        '@imported("I", "s")\ndef wrong(t):\n    t.claim("x >= 3")\n@theorem("T")\ndef one(t):\n    t.claim("x >= 3")\n'
    )
    terms = [["num", "3", "1"], ["var", "x", 0], ["le", 0, 1]]
    record = {"sorts": [["Real"]], "terms": terms, "steps": [[rule, [], [2], ["wrong"]]]}
    forged = {"id": "one", "statement": 2, "entries": [["x >= 3", [2], [0], []]], "record": record}
    assert check(source, json.dumps(forged).encode())[0].verdict == "refuted"


@pytest.mark.parametrize(
    ("sorts", "terms"),
    [
        ([["Real"], ["Bool"]], [["bound", 0, 1], ["not", 0], ["lam", 0, 1]]),  # a number, used as a truth value
        ([["Real"]], [["var", "@1", 0]]),
        ([["Real"], ["Fun", 0, 0], ["Law", 1]], []),
        ([["Real", "x"]], []),
        ([["Real"]], [["true"], ["exp", 0]]),
        ([["Real"]], [["num", "1", "0"]]),
    ],
)
def test_a_record_builds_no_term_that_the_kernel_would_not(sorts, terms):
    with pytest.raises(KernelError):
        Replay(Record(sorts, terms, []), None, None)


def test_a_step_cannot_rest_on_itself():
    replay = Replay(Record([], [["false"]], [RuleCall("ring", [0], [0])]), None, None)
    with pytest.raises(KernelError, match="earlier"):
        replay.fact(0)


def test_certify_writes_only_what_has_changed(write, cli):
    assert cli("certify", "--check", write(CHAIN + TAIL)).exit_code == 3
    assert not KEPT.exists()
    assert cli("certify", "mine.py").exit_code == 0
    header, crude, tail = KEPT.read_bytes().splitlines()
    assert cli("certify", "--check", "mine.py").exit_code == 0
    assert cli("certify", "--check", write(CHAIN.replace('t.have("x^2 > 0")', "pass") + TAIL)).exit_code == 3
    assert cli("certify", "mine.py", "--json").rows[0]["stale"] == [str(KEPT.resolve())]
    assert [line in (header, crude, tail) for line in KEPT.read_bytes().splitlines()] == [True, False, True]


def test_a_check_after_certify_is_answered_by_the_cache(write, monkeypatch):
    assert not symslt.certify(write(CHAIN.replace("log(x)", "(x - 2)")), grid=True).failures
    checked = run._checked  # what the proof cites has still to be checked
    monkeypatch.setattr(run, "_checked", lambda *given: 1 / 0 if given[-1].id == "crude" else checked(*given))
    (gridded,), (plain,) = (symslt.check("mine.py", grid=grid) for grid in (True, False))
    assert plain.verdict == gridded.verdict == "proved"
    assert any("holds on" in step.finding.message for step in gridded.steps)


def test_certify_clears_away_what_a_merge_left(write, cli):
    cli("certify", write(CHAIN))
    clean = KEPT.read_bytes()
    KEPT.write_bytes(clean + b"=======\n" + clean[:-99] + b"\n" + clean.replace(b"x^2", b"x^4"))
    assert cli("certify", "--check", "mine.py").exit_code == 3
    cli("certify", "mine.py")
    assert KEPT.read_bytes() == clean


def test_certify_keeps_the_proof_of_a_result_that_now_fails(write, cli):
    cli("certify", write(CHAIN))
    before = KEPT.read_bytes()
    assert cli("certify", write(CHAIN.replace("x - 1", "x - 2"))).exit_code == 1
    assert KEPT.read_bytes() == before


def test_certify_leaves_another_file_of_that_name_alone(write, cli):
    KEPT.parent.mkdir()
    KEPT.write_text('{"student": "A", "grade": 1}\n')
    assert cli("certify", write(CHAIN)).exit_code == 2
    assert "student" in KEPT.read_text()


def test_a_theorem_with_a_certificate_outlives_the_tactics(write, monkeypatch):
    symslt.certify(write(CHAIN))
    monkeypatch.setattr(tactics, "establish", lambda *_: (_ for _ in ()).throw(tactics.Failure("lost")))
    assert [result.verdict for result in symslt.check("mine.py")] == ["proved"]
    assert [result.verdict for result in symslt.check("mine.py", cache=False)] != ["proved"]


def test_a_check_keeps_the_lines_that_passed_even_if_another_fails(write):
    symslt.check(write(CHAIN.replace('"<= x")', '"<= x - 5")')))
    (certificate,) = store.cached(select(["mine.py"])[1][0])
    assert b"log(x) <= x - 1" in certificate
    assert b"x - 1 <= x - 5" not in certificate


def test_a_certificate_may_cite_only_the_forms_that_come_before_its_result():
    assert run._is_a_form(shipped(), "union_of_two", "hoeffding")
    assert run._is_a_form(shipped(), "union_of_two", "a_result_of_the_user")
    assert not run._is_a_form(shipped(), "union_of_two", "union_of_two")
    assert not run._is_a_form(shipped(), "union_of_two", "union_of_events")
    assert not run._is_a_form(shipped(), "vc_bound", "a_result_of_the_user")
