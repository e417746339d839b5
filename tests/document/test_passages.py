"""What the prose makes of a step: its hypotheses, the kinds of its symbols, and what is left unsaid.

Each paragraph of a file in `passages` is checked as a document of its own. A comment says what its line's step must be.
"""

import re
from pathlib import Path

import pytest

from symslt.cli import records
from symslt.document import check_documents

PASSAGES = [
    passage
    for file in sorted(Path(__file__).with_name("passages").glob("*.tex"))
    for passage in file.read_text(encoding="utf-8").split("\n\n")
]
ALLOWED = {
    "proved": {"proved"},
    "unproved": {"unknown", "ambiguous", "suspect", "refuted", "undefined"},
    "unflagged": {"proved", "tested", "unknown"},
}


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("passages")
    for k, passage in enumerate(PASSAGES):
        (folder / f"{k}.tex").write_text(passage, encoding="utf-8")
    lines = [line for result in check_documents(sorted(folder.iterdir()), timeout=60) for line in result.lines]
    return {(int(Path(line.place.file).stem), line.place.line): line.finding for line in lines}


@pytest.mark.parametrize("k", range(len(PASSAGES)))
def test_passage(findings, k):
    marks = {
        n: match[1] for n, line in enumerate(PASSAGES[k].splitlines(), 1) if (match := re.search(r" % (\w+)$", line))
    }
    assert marks
    for number, mark in marks.items():
        assert findings[k, number].verdict in ALLOWED[mark], (PASSAGES[k], findings[k, number])


def last_result(tmp_path, text, name="notes.tex"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return check_documents([tmp_path / name])[-1]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Let $a > 0$.\nPut $b = 2a$.\nThen $$b > a$$", [1, 2]),
        ("Let $a > 1$. Then\n$$a^2 > a$$\nand $$2a^2 > 2a$$", [1]),
        ("We have\n$$u \\le 2v$$\n$$\\implies u - v \\le v$$", [2]),
        ("Let $a > 0$. Then $$a + a = 2a$$", []),
    ],
)
def test_assumes_has_each_unproved_line_that_a_proof_rests_on(tmp_path, text, lines):
    result = last_result(tmp_path, text)
    assert result.verdict == "proved"
    assert sorted(result.assumes) == [f"{tmp_path / 'notes.tex'}:{line}" for line in lines]


@pytest.mark.parametrize(
    ("formula", "verdict", "message"),
    [
        (r"\sum_{i=1}^n 2x_i = 2\sum_{i=1}^n x_i", "proved", "granted that `n` is an integer"),
        (r"E[X] + E[X] = 2E[X]", "proved", "granted that the expectations exist"),
        (r"\sum_{k=1}^\infty a_k < 1 + \sum_{k=1}^\infty a_k", "unknown", "has a finite value"),
        (r"(n + 1)! = (n + 1) \cdot n!", "unknown", "holds if `integer(n)`"),
    ],
)
def test_the_message_says_what_a_proof_adds(tmp_path, formula, verdict, message):
    finding = last_result(tmp_path, f"$${formula}$$").lines[0].finding
    assert finding.verdict == verdict and message in finding.message


@pytest.mark.parametrize(
    ("after", "verdict"), [("::: {.proof}\n$$x^2 > x$$\n:::", "proved"), ("So $$x^2 > x$$", "unknown")]
)
def test_a_quarto_theorem_lends_its_hypotheses_to_its_proof_alone(tmp_path, after, verdict):
    theorem = "::: {#thm-square}\n## Squares\nSuppose $x > 1$. Then $x^2 > 1$.\n:::\n\n"
    assert last_result(tmp_path, theorem + after, "notes.qmd").verdict == verdict


@pytest.mark.parametrize(("after", "verdict"), [("**Proof.** We have", "proved"), ("We have", "unknown")])
def test_a_quoted_lemma_lends_its_hypotheses_to_its_proof_alone(tmp_path, after, verdict):
    text = f"> **Lemma.** Let $x > 1$. Then $x^2 > 1$.\n\n{after} $$x^2 > x$$"
    assert last_result(tmp_path, text, "notes.md").verdict == verdict


def test_each_step_has_its_own_assumes(tmp_path):
    result = last_result(tmp_path, "Let $a > 1$.\nThen $$a \\cdot a = a^2 > a$$")
    steps = records.result(result)["steps"]
    assert [step["assumes"] for step in steps] == [(), (f"{tmp_path / 'notes.tex'}:1",)]


@pytest.mark.parametrize("given", ["f(x) <= 1; y in Reals", "f(x) <= 1"])
def test_a_failure_under_one_reading_of_a_directive_is_no_slip(tmp_path, given):
    assert last_result(tmp_path, f"% symslt: given {given}\n$$2 f(y) \\le f(y) + 1$$").verdict == "ambiguous"


@pytest.mark.parametrize(
    ("prose", "formula"),
    [
        ("Let $A$ and $B$ be the two shifts.", "AB = BA"),
        ("Let $a_i$ be the roots.", r"\sum_{i=1}^n a_i^2 \ge 0"),
        ("Let $X$ have density $p$.", "E[X] < E[X] + 1"),
        (r"Let $\mathcal H$ be the class of all intervals.", r"|\mathcal H| < |\mathcal H| + 1"),
    ],
)
def test_the_directive_that_is_asked_for_settles_a_described_letter(tmp_path, prose, formula):
    directive = last_result(tmp_path, f"{prose}\n$${formula}$$").lines[0].finding.message.partition("add `")[2]
    assert directive
    assert last_result(tmp_path, f"{prose}\n% {directive.rstrip('`')}\n$${formula}$$").verdict == "proved"
