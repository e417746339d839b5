"""Past the stated limits, each command that reads a formula says which one was passed."""

import json
from pathlib import Path

import pytest

import symslt
from symslt.formula import read
from symslt.numeric.enormous import enormous

BRACKETS = "(" * 5000 + "x" + ")" * 5000
EXPLORING = [
    ["best", "x <= c*TERM", "--for", "c"],
    ["solve", "TERM/n <= 1", "--for", "n"],
    ["solve", "a/n <= 1", "--for", "n", "--at", "a=TERM"],
    ["calibrate", "exp(-t)*TERM"],
    ["plot", "x*TERM", "--out", "plot.svg"],
    ["plot", "x <= TERM", "--out", "plot.svg"],
    ["plot", "x^2", "--range", "1..TERM", "--out", "plot.svg"],
]


@pytest.mark.parametrize("command", EXPLORING, ids=" ".join)
@pytest.mark.parametrize(
    ("term", "cause"), [("9**9**9**9", "9^(9^9) has more than"), (BRACKETS, "150 operations")], ids=["tower", "deep"]
)
def test_an_exploring_command_refuses(cli, tmp_path, monkeypatch, command, term, cause):
    monkeypatch.chdir(tmp_path)
    result = cli(*(word.replace("TERM", term) for word in command))
    assert result.exit_code == 2
    assert cause in result.output


@pytest.mark.parametrize(
    ("claim", "cause"),
    [("9^{9^{9^9}} > x", "9^(9^9) has more than"), (f"{BRACKETS} > 0", "may nest at most")],
    ids=["tower", "deep"],
)
def test_a_checking_command_names_the_cause(cli, write, claim, cause):
    Path("claims.jsonl").write_text(json.dumps({"claim": claim}))
    Path("notes.md").write_text(f"$${claim}$$")
    write(f"@theorem('Large')\ndef large(t):\n    t.claim({claim!r})\n")
    for command in (["prove", "--batch", "claims.jsonl"], ["check", "notes.md"], ["check", "mine.py"]):
        assert cause in cli(*command, "--jobs", 1, "--timeout", 10).output


def test_a_large_claim_is_settled_by_its_shape():
    verdicts = {
        "9^9^9^9 > 0": "proved",
        "factorial(10^12) < 10^100": "refuted",
        "(x + y + z)^900 >= 0": "proved",
        "(x + y + z)^901 >= 0": "refuted",
        "sum(k for k in 1..10^12) > 0": "proved",
        "x > 1 => 9^9999*x > 9^9999 - y^2": "proved",  # more digits than Python prints by default
    }
    answers = symslt.prove_all([symslt.Claim(claim, id=claim) for claim in verdicts], jobs=1, timeout=30)
    assert {answer.id: answer.verdict for answer in answers} == verdicts


@pytest.mark.parametrize(
    ("text", "is_enormous"),
    [
        *((text, True) for text in ["x + 2^10^7", "(-2)^10^7", "(1/2)^-10^7", "exp(exp(15))", "(10^6)!"]),
        *((text, True) for text in ["binomial(10^12, 10^6)", "2^1e4000", "all(k < 9^9^9 for k in 1..n)"]),
        *((text, False) for text in ["2^10^6", "(1 - 1/10^9)^10^9", "exp(-10^9)", "x^10^9", "binomial(10^30, 2)"]),
        *((text, False) for text in ["0^0", "(1/0)^10^9", "(-1)!", "0^-1", "1^1e4000"]),
    ],
)
def test_a_constant_is_enormous_by_its_value(text, is_enormous):
    assert bool(enormous(read(text))) == is_enormous
