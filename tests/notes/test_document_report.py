"""The report on a user's own notes, and the lettering of plots."""

import re
from dataclasses import replace

import pytest

from symslt.document.check import CHAPTER
from symslt.figures import lettering
from symslt.formula import Place
from symslt.notes.annotated import annotated
from symslt.notes.document_report import write_report
from symslt.proof.report import Finding, Line, Move, Result, Role, Verdict

NOTES = r"""\newcommand{\E}{\mathbb{E}}
Some words on $\E X$.
\begin{align*} a &= b \\
  &\le c \label{last} \end{align*}
So \[ T = O(n) \] and $u = v$.
"""
FALSE = Finding(Verdict.REFUTED, "`b = 1`: `1 <= 0` fails")


def display(file, start, *steps):
    lines = (
        Line(Move.STEP, Place(str(file), line), readings, text="p = q", finding=finding)
        for line, finding, readings in steps
    )
    return Result(
        f"n:{start}", Role.THEOREM, "", Place(str(file), start), Verdict.UNKNOWN, chapter=CHAPTER, lines=(*lines,)
    )


@pytest.fixture
def checked(tmp_path):
    (file := tmp_path / "notes.tex").write_text(NOTES)
    conditional = Finding(Verdict.UNKNOWN, "holds if `n > 0`")
    return file, [
        display(file, 3, (3, Finding(Verdict.PROVED), ()), (4, FALSE, ())),
        display(file, 5, (5, conditional, ("T == asymptotic(n)",))),
    ]


def test_each_verdict_stands_beside_its_row(checked):
    file, results = checked
    [section] = annotated(str(file), [], results)
    rows = [(str(piece.text[0]), piece.steps[0].finding.verdict) for piece in section.pieces if piece.kind == "row"]
    assert rows == [("a = b", "proved"), (r"\le c", "refuted"), ("T = O(n)", "unknown")]
    assert "".join(map(str, section.pieces[0].text)).strip() == r"Some words on \mathbb{E} X."


def test_a_verdict_that_may_be_on_another_formula_of_its_line_stands_with_its_own(checked):
    file, results = checked
    [section] = annotated(str(file), [], [*results, replace(results[1], id="n:5 again")])
    assert [len(piece.steps) for piece in section.pieces if piece.kind != "paragraph"] == [1, 1, 0, 2]


def test_no_verdict_is_lost_with_its_file(checked):
    file, results = checked
    file.unlink()
    assert sum(len(piece.steps) for piece in annotated(str(file), [], results)[0].pieces) == 3


def test_slips_come_first_and_the_words_are_those_of_the_summary(checked, tmp_path):
    page = write_report(checked[1], tmp_path / "report.html").read_text().partition("</style>")[2]
    assert page.index("Slips") < page.index("fails") < page.index("Legend") < page.index("Some words")
    assert re.search(r'"finding doubt"[^>]*>\s*<span class="verdict doubt">holding under unstated conditions', page)
    assert "asymptotic" not in page


@pytest.mark.parametrize(
    ("written", "shown", "has_math"),
    [
        ("abs(x)/eps", r"$| x |/\varepsilon$", True),
        ("indicator(t <= 0)", r"$\mathbf{1}\{t \leq 0\}$", True),
        ("hoeffding_mean", "hoeffding mean", False),
        ("1 if x > 0 else 0", "1 if x > 0 else 0", False),
    ],
)
def test_a_legend_is_typeset_where_matplotlib_can(written, shown, has_math):
    assert lettering.formula(written) == (shown, has_math)


@pytest.mark.parametrize("label", ["costs $5", r"$\unknown{x}$"])
def test_a_label_that_is_no_mathematics_is_shown_as_typed(label):
    assert lettering.own_words(label) == (label, False)
