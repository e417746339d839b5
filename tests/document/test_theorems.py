r"""Theorems and proofs as people write them.

Each line of a table is `setting ||| statement ||| proof`, where the first and the last may be left out.
"""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from symslt.cli.app import app
from symslt.document import check_documents, is_theorem
from symslt.document.check import read_documents

PREAMBLE = r"\newcommand{\E}{\mathbb{E}} \newcommand{\R}{\mathbb{R}} \newcommand{\Var}{\operatorname{Var}}" + "\n"
SLIPS = {"refuted", "suspect"}


def table(name):
    lines = (Path(__file__).with_name("theorems") / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("%")]


def saved(folder, cases):
    """One document, with case k on line k + 2."""
    text = PREAMBLE
    for case in cases:
        parts = case.split("|||")
        setting, statement, proof = ["", *parts, "Clear."] if len(parts) == 1 else [*parts, "Clear."][:3]
        text += rf"\section{{S}} {setting} \begin{{theorem}} {statement} \end{{theorem}}"
        text += rf" \begin{{proof}} {proof} \end{{proof}}" + "\n"
    (folder / "notes.tex").write_text(text, encoding="utf-8")
    return folder / "notes.tex"


def checked(folder, cases, timeout):
    """Each case's theorem, and the verdicts on its displayed steps."""
    results = check_documents([saved(folder, cases)], timeout=timeout)
    theorems = {cases[result.place.line - 2]: (result, []) for result in results if is_theorem(result)}
    for line in (line for result in results if not is_theorem(result) for line in result.lines):
        theorems[cases[line.place.line - 2]][1].append(line.finding.verdict)
    assert list(theorems) == cases
    assert not [result.message for result, _ in theorems.values() if "fault" in result.message]
    return theorems


@pytest.mark.parametrize("row", table("readings"))
def test_the_statement_as_understood(tmp_path, row):
    case, expected = row.split(" ==> ")
    _, [[theorem]] = read_documents([saved(tmp_path, [case])])
    assert theorem.is_understood, theorem.fault
    script = theorem.derivation.script
    given, claims = [*script.given, *(one for one in script.definitions if not one.notion)], script.claims
    assert " |- ".join("; ".join(one.text for one in part) for part in (given, claims)).strip() == expected


def test_no_false_theorem_is_proved(tmp_path):
    found = checked(tmp_path, table("false"), timeout=2)
    assert [case for case, (theorem, _) in found.items() if theorem.verdict in ("proved", "vacuous")] == []


def test_no_true_theorem_is_flagged(tmp_path):
    found = checked(tmp_path, table("true"), timeout=2)
    assert [case for case, (theorem, steps) in found.items() if SLIPS & {theorem.verdict, *steps}] == []


def test_proofs_are_followed_to_their_end(tmp_path):
    found = checked(tmp_path, table("proved"), timeout=60)
    assert {case: one.message for case, (one, _) in found.items() if one.verdict != "proved" or one.assumes} == {}


def test_a_slip_is_found_at_its_step_and_mended(tmp_path):
    case = r"||| Let $a, b \in \R$. Then $(a+b)^2 \le 2a^2 + 2b^2$. ||| \[ (a+b)^2 = a^2 + 3ab + b^2 \le 2a^2 + 2b^2 \]"
    display, theorem = check_documents([saved(tmp_path, [case])], timeout=60)
    assert theorem.verdict == "suspect"
    assert display.lines[0].finding.verdict == "refuted"
    assert "2 for 3" in display.lines[0].finding.message


LEMMA_AND_THEOREM = r"""
\begin{lemma}\label{lem:growth} For every real $u > 0$, $\Gamma(u + 1) \ge u^u e^{-u}$. \end{lemma}
\begin{theorem} Let $t > 0$. Then $\Gamma(2t+1) \ge (2t)^{2t} e^{-2t} - 1$. \end{theorem}
\begin{proof} By Lemma~\ref{lem:growth}, \[ \Gamma(2t+1) \ge (2t)^{2t} e^{-2t}. \] \end{proof}
"""


@pytest.mark.parametrize("words", ["Lemma 1", "the previous lemma"])
def test_a_lemma_is_found_without_its_label(tmp_path, words):
    (tmp_path / "notes.tex").write_text(LEMMA_AND_THEOREM.replace(r"Lemma~\ref{lem:growth}", words), encoding="utf-8")
    (theorem,) = filter(is_theorem, check_documents([tmp_path / "notes.tex"], timeout=60))
    assert (theorem.verdict, len(theorem.assumes)) == ("proved", 1)


def test_the_steps_keep_the_hypotheses_of_a_claim_that_has_no_meaning(tmp_path):
    case = r"||| Let $x > 1$ and let $f:\R\to\R$. Then $f(x) \le f(f, x)$. ||| We have \[ x^2 > x. \]"
    ((theorem, steps),) = checked(tmp_path, [case], timeout=60).values()
    assert (theorem.verdict, theorem.given, steps) == ("unknown", ("x > 1",), ["proved"])


def test_a_lemma_without_a_proof_is_listed_as_assumed(tmp_path):
    (tmp_path / "notes.tex").write_text(LEMMA_AND_THEOREM, encoding="utf-8")
    (theorem,) = filter(is_theorem, check_documents([tmp_path / "notes.tex"], timeout=60))
    assert (theorem.verdict, theorem.assumes) == ("proved", (f"{tmp_path / 'notes.tex'}:2",))


@pytest.mark.parametrize(
    "text",
    [
        "**Theorem.** Let $x > 1$. Then $x^2 > 1$.\n\n*Proof.* We have\n$$x^2 > x > 1.$$\n",
        "::: {#thm-square}\nLet $x > 1$. Then $x^2 > 1$.\n:::\n\n::: {.proof}\nWe have\n$$x^2 > x > 1.$$\n:::\n",
    ],
)
def test_markdown(tmp_path, text):
    (tmp_path / "notes.md").write_text(text, encoding="utf-8")
    (theorem,) = filter(is_theorem, check_documents([tmp_path / "notes.md"], timeout=60))
    assert (theorem.verdict, theorem.given, theorem.claims) == ("proved", ("x > 1",), ("x^2 > 1",))


UNREAD = r"""%s
\begin{theorem}
Let $x > 1$.
%s
Squaring takes it beyond unity.
\end{theorem}
\begin{proof} We have \[ x^2 > x. \] \end{proof}
"""


@pytest.mark.parametrize(
    ("before", "within", "verdicts", "status"),
    [("", "", ["unknown"], 3), ("", "% symslt: claim x^2 > 1", ["proved"], 0), ("% symslt: steps only", "", [], 0)],
)
def test_a_sentence_that_is_not_understood(tmp_path, before, within, verdicts, status):
    (tmp_path / "notes.tex").write_text(UNREAD % (before, within), encoding="utf-8")
    run = CliRunner().invoke(app, ["check", str(tmp_path / "notes.tex"), "--json", "--timeout", "60"])
    theorems = json.loads(run.output)["theorems"]
    assert ([theorem["verdict"] for theorem in theorems], run.exit_code) == (verdicts, status)
    assert ("Squaring takes it" in run.output) == (verdicts == ["unknown"])


CHOSEN_BY_A_LEMMA = r"""
\begin{lemma}\label{root} For every integer $n\ge1$ there exists $y$ such that $y^2=1000 n^5-1.01^n$. \end{lemma}
\begin{theorem} Let $n\ge1$ be an integer. Then $1.01^n\le1000n^5$. \end{theorem}
\begin{proof} By Lemma~\ref{root}, there is $y$ such that $y^2=1000n^5-1.01^n$. Then
\[ 1000n^5-1.01^n=y^2\ge0. \] \end{proof}
"""


def test_a_lemma_that_only_gives_a_witness_is_assumed_too(tmp_path):
    (tmp_path / "notes.tex").write_text(CHOSEN_BY_A_LEMMA, encoding="utf-8")
    (theorem,) = filter(is_theorem, check_documents([tmp_path / "notes.tex"], timeout=60))
    assert theorem.assumes == (f"{tmp_path / 'notes.tex'}:2",)


@pytest.mark.parametrize(
    "proof",
    [
        r"If $X\le 1/2$, then $X^2\le X/2$. Taking expectations, \[ \E[X^2]\le\E[X]/2. \]",
        r"Suppose $c^2<0$. This is absurd. Therefore \[ c^2\ge 1. \]",
    ],
)
def test_a_false_step_is_not_proved_under_a_supposition_that_is_over(tmp_path, proof):
    case = rf"||| Let $X$ be a random variable in $[0,1]$ and $c \in \R$. Then $\E[X]\le1 + c^2$. ||| {proof}"
    ((_, steps),) = checked(tmp_path, [case], timeout=2).values()
    assert steps and "proved" not in steps
