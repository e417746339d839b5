"""A theorem of a document is a result for `show`, `vary`, `notes` and `export`, and may use own definitions."""

import ast
from pathlib import Path

import pytest
from typer.testing import CliRunner

import symslt
from symslt.cli.app import app
from symslt.document.check import read_documents

NOTES = r"""\section{Bounds}
\begin{lemma}[The "tangent" bound]\label{lem:tangent} For all $x > 0$, $\log x \le x - 1$. \end{lemma}
\begin{theorem}\label{thm:main} Let $x > 0$ and $y > 0$. Then $\log x \le x + y$. \end{theorem}
\begin{proof} Put $c = 0$. Equality would need $x = 7$. By Lemma~\ref{lem:tangent},
\[ \log x \le x - 1 \le x + c. \] Now put $c = y$. Then \[ x \le x + c. \] \end{proof}
\section{Doubts}
\begin{theorem}\label{thm:unread} Let $x > 1$. Then $x^2 > 1$. Squaring takes it beyond infinity. \end{theorem}
\begin{proof} We have \[ x^2 > x. \] \end{proof}
\section{A guess}
We work with a norm on $\mathbb{R}^d$ that suits the problem.
\begin{theorem}\label{thm:guessed} Let $u \in \mathbb{R}^d$. Then $\|u\| \ge 0$. \end{theorem}
\begin{proof} Clear. \end{proof}
\section{A slip}
\begin{theorem}\label{thm:slip} Let $x > 1$. Then $x^2 > 1$. \end{theorem}
\begin{proof} We have \[ x^2 > 2x > 1. \] \end{proof}
\section{Recalled}
Let $a > 0$. Hence $f(a) \le a$.
\begin{theorem}[Twice] We have $f(a) \le 2a$. \end{theorem}
\begin{proof} We have \[ f(a) \le a \le 2a. \] \end{proof}
"""
IN_DOUBT = ["thm:unread", "thm:guessed"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes.tex").write_text(NOTES, encoding="utf-8")


def test_an_exported_theorem_keeps_its_verdict_its_lemmas_and_its_words():
    exported = symslt.export("thm:main", "Twice", "notes.tex", timeout=60)
    assert [(one.id, one.verdict, one.assumes) for one in exported.results] == [
        ("lem_tangent", "assumed", ()),
        ("thm_main", "proved", ("lem_tangent",)),
        ("recalled_for_twice", "assumed", ()),
        ("twice", "proved", ("recalled_for_twice",)),
    ]
    assert (exported.remarks, exported.results[0].title) == ([], 'The "tangent" bound')
    text = Path("notes.py").read_text(encoding="utf-8")
    assert r"# For all $x > 0$, $\log x \le x - 1$." in text
    assert 't.step("<= x - 1", by=lem_tangent)' in text
    assert 't.define("c_1 = y")' in text
    assert "7" not in ast.unparse(ast.parse(text)).replace("line 17", "")
    with pytest.raises(symslt.InputError, match=r"notes\.py exists"):
        symslt.export("thm:main", "notes.tex")
    assert Path("notes.py").read_text(encoding="utf-8") == text


@pytest.mark.parametrize("label", IN_DOUBT)
def test_a_statement_in_doubt_is_never_proved(label):
    assert symslt.show(label, "notes.tex").verdict == "unknown"
    for command in symslt.export, symslt.vary, symslt.write_notes:
        with pytest.raises(symslt.InputError, match=r"its statement is in doubt: not (fully )?understood"):
            command(label, "notes.tex")
    assert [file.name for file in Path().iterdir()] == ["notes.tex"]


def test_show_takes_a_label_or_a_place():
    result = symslt.show("notes.tex:3", timeout=60)
    assert (result.id, result.verdict, result.assumes) == ("thm_main", "proved", ("lem_tangent",))
    run = CliRunner().invoke(app, ["show", "thm:slip", "notes.tex", "--timeout", "60"])
    assert (run.exit_code, "> 2*x  [refuted]" in run.output) == (3, True)
    run = CliRunner().invoke(app, ["show", "thm:mian", "notes.tex"])
    assert run.exit_code == 2
    assert "lem:tangent, thm:main, thm:unread, thm:guessed, thm:slip, notes.tex:18" in run.output


def test_a_variant_keeps_what_its_original_assumes():
    variant = symslt.vary("thm:main", "notes.tex", drop=["y > 0"], given=["y >= 0"], timeout=60)
    assert (variant.verdict, variant.given, variant.assumes) == ("proved", ("x > 0", "y >= 0"), ("lem_tangent",))
    assert '@imported("The \\"tangent\\" bound"' in variant.source


def test_notes_leave_out_what_is_in_doubt():
    handouts = symslt.write_notes("thm:main", "thm:unread", "notes.tex", styles=["article"], pdf=False, timeout=60)
    assert [(one.id, one.verdict) for one in handouts.results][1:] == [
        ("thm_main", "proved"),
        ("thm_unread", "unknown"),
    ]
    assert "notes.tex:7 was left out" in handouts.remarks[0]
    text = handouts.files[0].read_text(encoding="utf-8")
    assert ("tangent" in text, "x^{2}" in text.replace("x^2", "x^{2}")) == (True, False)


DEFINITIONS = """from symslt import definition

@definition("Capped", words="{g} is ${b}$-capped")
def capped(d):
    d.means("capped(g, b)", "all(g(u) <= b for u in Reals)")

@definition("Ramp")
def ramp(d):
    d.means("ramp(u)", "min(1, max(0, u))")
"""
CAPPED = r"""**Theorem 1.** Let $f$ be $B$-capped. Then $f(0) + \operatorname{ramp}(t) \le B + 1$.

*Proof.* We have $$f(0) + \operatorname{ramp}(t) \le B + \operatorname{ramp}(t) \le B + 1.$$
"""


def test_a_theorem_may_use_the_words_of_own_definitions():
    Path("mine.py").write_text(DEFINITIONS, encoding="utf-8")
    Path("capped.md").write_text(CAPPED, encoding="utf-8")
    *_, theorem = symslt.check("capped.md", "mine.py", timeout=60)
    assert (theorem.verdict, theorem.given) == ("proved", ("capped(f, B)",))
    _, [[without]] = read_documents(["capped.md"])
    assert not without.is_understood
    Path("symslt.toml").write_text('definitions = ["mine.py"]', encoding="utf-8")
    exported = symslt.export("Theorem 1", "capped.md", timeout=60)
    assert ([one.verdict for one in exported.results], exported.remarks) == (["proved"], [])
    Path("symslt.toml").write_text('definitions = ["lost.py"]', encoding="utf-8")
    with pytest.raises(symslt.InputError, match=r"there is no file 'lost\.py'"):
        symslt.check("capped.md")
