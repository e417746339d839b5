"""`symslt prove`, and the functions behind it."""

import json
import sys
import time
from dataclasses import replace

import pytest
import sympy

import symslt
from symslt.proof import claim as in_process
from symslt.proof.report import Finding, Verdict

forked = pytest.mark.skipif(sys.platform != "linux", reason="workers inherit a patch only when they are forked")


@pytest.mark.parametrize(
    ("arguments", "verdict", "status"),
    [
        (["log(1 + x) <= x", "--given", "x > -1"], "proved", 0),
        (["-x^2 <= 0"], "proved", 0),
        (["--given", "-1 <= x <= 1", "-x = 0 - x"], "proved", 0),
        (["n^2 >= n", "--integer", "n"], "proved", 0),
        (["n^2 + m^2 >= n + m", "--integer", "n, m"], "proved", 0),
        (["n^2 >= n"], "refuted", 1),
        (["x/x = 1"], "undefined", 1),
        (["x > 5", "--given", "x > 1", "--given", "x < 0"], "vacuous", 1),
        (["1/2n <= 1"], "ambiguous", 2),
        (["x <= (1"], "error", 2),
        ([""], "error", 2),
        (["x <= x", "--integer", "2"], "error", 2),
        (["x <= x", "--by", "no_such_result"], "error", 2),
    ],
)
def test_verdicts_and_exit_statuses(cli, arguments, verdict, status):
    run = cli("prove", *arguments, "--json")
    [answer] = run.rows
    assert {"id", "verdict", "counterexample", "seconds"} <= answer.keys()
    assert (answer["verdict"], run.exit_code) == (verdict, status)
    assert (answer["counterexample"] is not None) == (verdict in ("refuted", "undefined"))


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["x <= x", "--batch", "f.jsonl"],
        ["--batch", "missing.jsonl"],
        ["--batch", "-"],
        ["x <= x", "--timeout", "0"],
        ["x <= x", "--timeout", "nan"],
        ["x <= x", "--jobs", "0"],
        ["x <= x", "--gven", "x > 0"],
    ],
)
def test_misuse_is_refused(cli, arguments):
    run = cli("prove", *arguments)
    assert run.exit_code == 2
    assert "error" in run.stderr.lower()


def test_a_bad_row_gets_an_error_and_the_rest_go_on(cli, tmp_path):
    rows = [
        '{"id": "a", "claim": "n^2 >= n", "given": [], "integers": ["n"], "truth": "ignored"}',
        "not JSON",
        "",
        '{"id": "c"}',
        '{"id": "d", "claim": 3}',
        '{"id": "e", "claim": "x <="}',
        "[" * 100_000,
        r'{"id": "f", "latex": "\\frac{\\varepsilon}{2} \\le 1", "given": ["epsilon <= 2"]}',
        '{"claim": "x >= 1", "given": "x >= 0", "integers": null}',
    ]
    file = tmp_path / "claims.jsonl"
    file.write_bytes("\r\n".join(rows).encode("utf-8-sig"))
    run = cli("prove", "--batch", file, "--json", "--jobs", 2)
    assert [(row["id"], row["verdict"]) for row in run.rows] == [
        ("a", "proved"),
        *[(name, "error") for name in (2, "c", "d", "e", 7)],
        ("f", "proved"),
        (9, "refuted"),
    ]
    assert run.rows[1]["message"].startswith(f"{file}:2: ")
    assert run.exit_code == 1


def test_a_batch_comes_from_standard_input(cli):
    run = cli("prove", "--batch", "-", stdin=json.dumps({"id": "[red]\x1b[2J", "claim": "x <= x"}))
    assert run.stdout == "[red]\\x1b[2J: proved\n1 claim: 1 proved\n"


@forked
def test_a_stuck_claim_costs_its_time_out_and_no_more(monkeypatch):
    settle = in_process.settle
    monkeypatch.setattr(
        in_process, "settle", lambda problem, *rest: time.sleep(600) if problem.given else settle(problem, *rest)
    )
    stuck, quick = symslt.prove_all([symslt.Claim("x <= x", "x > 0"), symslt.Claim("x <= x")], timeout=2, jobs=1)
    assert (stuck.verdict, stuck.message, stuck.seconds) == ("unknown", "stopped after 2 s", 2)
    assert quick.verdict == "proved"


@forked
def test_a_claim_is_not_proved_by_a_false_citation(monkeypatch):
    monkeypatch.setattr(in_process, "settle", lambda *_: Finding(Verdict.PROVED, cites={"markov": "another digest"}))
    assert symslt.prove("x <= x").verdict == "unknown"


@forked
def test_without_the_cache_a_claim_is_as_weak_as_the_base_lemmas_it_used(monkeypatch):
    from symslt.proof import check

    assert symslt.prove("log(1 + x^2) <= x^2").cites
    honest = check.check_derivation
    monkeypatch.setattr(check, "check_derivation", lambda *args: replace(honest(*args), verdict=Verdict.TESTED))
    answer = symslt.prove("log(1 + x^2) <= x^2", cache=False)
    assert answer.verdict == "tested"
    assert answer.assumes


def test_a_claim_cites_the_library():
    given = ["random(Y)", "Y >= 0", "integrable(Y)"]
    assert any(name.startswith("markov") for name in symslt.prove("P(Y >= 2) <= E(Y)/2", given, by="markov").cites)


def test_python_takes_sympy_under_each_start_method(start_method):
    x = sympy.Symbol("x")
    assert symslt.prove(x**2 >= x, x >= 1)


def test_an_answer_is_true_only_when_proved():
    assert [verdict for verdict in Verdict if symslt.Answer("claim", verdict)] == ["proved"]
