"""`symslt notes` on a user's files: settings, refusals, and the files that it will not overwrite."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import symslt
from symslt.cli.app import app
from symslt.figures import Curve, Graph, sample
from symslt.notes.pdf import Compiled

MINE = '''"""My chapter.

It has an introduction.
"""
from symslt import lemma, theorem

@lemma("Squares are not negative")
def routine(t):
    t.claim("x^2 >= 0")

@theorem("Means", source="Doe 2001, ch. 2")
def means(t):
    t.claim("2*Ln*y <= Ln^2 + y^2")
    t.chain("2*Ln*y")
    t.step("= Ln^2 + y^2 - (Ln - y)^2")
    t.step("<= Ln^2 + y^2")
'''
SETTINGS = r"""title = "Week 3"
[notation]
Ln = { latex = '\hat L_n', meaning = "the empirical risk" }
[[references]]
key = "Doe 2001"
authors = "J. Doe"
title = "A book"
[[figures]]
after = "means"
caption = "A parabola"
x = "x"
x_range = [-1, 1]
curves = [{ formula = "x^2" }]
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(MINE)


def notes(*arguments, pdf=False):
    return CliRunner().invoke(app, ["notes", *arguments, *([] if pdf else ["--no-pdf"])], catch_exceptions=False)


def files(folder="notes"):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def test_by_default_it_prints_the_verdicts_and_writes_the_article_and_the_site():
    run = notes("mine.py")
    assert run.exit_code == 0 and "proved    means" in run.output
    assert {"notes.tex", "index.html", "1-mine.html"} < set(files())
    source = files()["notes.tex"].decode()
    assert "My chapter" in source and "It has an introduction." in source and "Squares" not in source
    assert json.loads(notes("mine.py", "--json").stdout)["files"] == [
        str(Path("notes", name)) for name in ("notes.tex", "index.html")
    ]


def test_a_lemma_appears_when_it_is_asked_for():
    notes("mine.py", "routine")
    assert rb"\begin{lemma}[{Squares are not negative}]" in files()["notes.tex"]


def test_prerequisites_are_numbered_and_otherwise_named():
    notes("chebyshev", "--style", "article")
    assert b"{\\symsltreason{Markov's inequality}}" in files()["notes.tex"]
    notes("chebyshev", "--style", "article", "--prerequisites")
    assert rb"Markov's inequality, Theorem~\ref{result:markov}" in files()["notes.tex"]


def test_the_same_input_gives_the_same_bytes():
    Path("symslt.toml").write_text(SETTINGS)
    styles = [f"--style={style}" for style in ("article", "slides", "exercises", "html")]
    for seed in "12":
        command = [sys.executable, "-m", "symslt", "notes", "mine.py", "--no-pdf", "--out", seed, *styles]
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed})
    assert files("1") == files("2")


def test_a_false_step_stops_the_notes_unless_they_are_a_draft():
    Path("mine.py").write_text(MINE.replace("- (Ln - y)^2", "- (Ln + y)^2"))
    run = notes("mine.py")
    assert run.exit_code == 1 and "mine.py:15: refuted" in run.output and "--draft" in run.output
    assert not Path("notes").exists()
    assert notes("mine.py", "--draft").exit_code == 1
    source = files()["notes.tex"].decode()
    assert "Draft" in source and r"{\symsltverdict{refuted}}" in source and r"\symsltcaveat{refuted}{Take $" in source
    assert r"\symsltqedhere" + "\n" not in source


def test_a_draft_shows_a_derivation_that_cannot_be_read():
    Path("mine.py").write_text(MINE.replace('t.claim("2*', 't.define("1 = 2"); t.claim("2*'))
    assert notes("mine.py").exit_code == 2 and not Path("notes").exists()
    assert notes("mine.py", "--draft").exit_code == 2
    assert b"a definition has the form" in files()["notes.tex"]


def test_only_its_own_unedited_files_are_overwritten():
    notes("mine.py")
    assert notes("mine.py", "--title", "Again").exit_code == 0
    Path("notes/notes.tex").write_text("my edit")
    before = files()
    run = notes("mine.py")
    assert run.exit_code == 2 and "notes.tex" in run.output and "--force" in run.output
    assert files() == before
    assert notes("mine.py", "--force").exit_code == 0
    assert files().keys() == before.keys() and files()["notes.tex"] != b"my edit"
    Path("index.html").write_text("my home page")
    assert notes("mine.py", "--out", ".").exit_code == 2 and not Path("notes.tex").exists()


def test_without_tex_the_source_is_still_written(monkeypatch):
    monkeypatch.setenv("PATH", "")
    run = notes("mine.py", pdf=True)
    assert run.exit_code == 0 and "No PDF" in run.output and "notes.tex" in files()


def test_each_document_gets_its_pdf_and_its_warnings(monkeypatch):
    monkeypatch.setattr("symslt.notes.write.has_tex", lambda: True)
    monkeypatch.setattr("symslt.notes.write.compile_pdf", lambda file, _: Compiled(file.stem.encode(), ("Overfull",)))
    handouts = symslt.write_notes("mine.py", styles=["article", "slides", "exercises"])
    made = {file.stem: file.read_text() for file in handouts.files if file.suffix == ".pdf"}
    assert made == {name: name for name in ("notes", "slides", "exercises", "solutions")}
    assert len(handouts.remarks) == 4


def test_a_failure_of_tex_is_reported_and_leaves_no_stale_pdf(pdf_of):
    Path("symslt.toml").write_text("preamble = 'macros.tex'\n[notation]\nLn = '\\risk'")
    Path("macros.tex").write_text(r"\newcommand\risk{R}")
    assert notes("mine.py", pdf=True).exit_code == 0 and "notes.pdf" in files()
    Path("macros.tex").write_text("")
    run = notes("mine.py", pdf=True)
    assert run.exit_code == 2 and "notes.pdf" not in files()
    assert "notes.tex:" in run.output and "Undefined control sequence" in run.output and r"\risk" in run.output


@pytest.mark.parametrize("name", ["symslt.toml", "pyproject.toml", "mine.toml"])
def test_settings_in_each_place_as_windows_saves_them(name):
    text = SETTINGS
    if name == "pyproject.toml":
        text = "[tool.symslt]\n" + text.replace("\n[[", "\n[[tool.symslt.").replace(
            "[notation", "[tool.symslt.notation"
        )
    Path(name).write_bytes(text.strip().replace("\n", "\r\n").encode("utf-8-sig"))
    notes("mine.py")
    source = files()["notes.tex"].decode()
    for expected in (r"\hat L_n^{2}", "the empirical risk", "J. Doe", "{Doe 2001}, ch. 2", "(0.5,0.25)"):
        assert expected in source
    assert ("Week 3" in source) == (name != "mine.toml")


def test_a_users_template_can_extend_the_built_in_one():
    Path("symslt.toml").write_text('templates = "own"')
    Path("own").mkdir()
    Path("own/article.tex").write_text(
        r'\BLOCK{extends "builtin/article.tex"}\BLOCK{block title}Our crest\BLOCK{endblock}'
    )
    notes("mine.py")
    assert b"Our crest" in files()["notes.tex"] and rb"\begin{theorem}" in files()["notes.tex"]
    Path("own/article.tex").write_text("\n" + r"\VAR{notes.titel}")
    run = notes("mine.py")
    assert run.exit_code == 2 and "article.tex:2" in run.output and "titel" in run.output


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('titel = "x"', "no setting titel; did you mean title?"),
        ("title = 3", "title must be a string"),
        ("title = ", "symslt.toml: Invalid value"),
        ('preamble = "none.tex"', "none.tex: No such file"),
        ('templates = "none"', "no folder of templates"),
        ("[notation]\nLn = 1", "notation.Ln must be a table"),
        ("[notation]\nLn = { meaning = 'm', example = 'Ln(' }", "notation.Ln: the formula ends too early"),
        ('[[references]]\nkey = "k"', "references[1].authors is missing"),
        (SETTINGS.replace("[-1, 1]", "[1, -1]"), "figures[1]: x_range must be two increasing numbers"),
        (SETTINGS.replace("x^2", "c*x"), "c has no value"),
        (SETTINGS.replace("x^2", "log(x - 5)"), "no point to draw"),
    ],
)
def test_bad_settings_are_named(settings, message):
    Path("symslt.toml").write_text(settings)
    run = notes("mine.py")
    assert run.exit_code == 2 and message in run.output


@pytest.mark.parametrize(
    "options",
    [{"styles": ["poster"]}, {"styles": ["html"], "fragment": True}, {"blanks": ["steps"]}, {"out": "mine.py"}],
)
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(symslt.InputError):
        symslt.write_notes("mine.py", pdf=False, **options)


def test_a_curve_has_the_values_of_its_formula_and_gaps_where_it_has_none():
    [line] = sample(Graph(x="n", x_range=(-1, 1), curves=(Curve("c*sqrt(n)"),), where={"c": -0.5})).lines
    assert all(math.isnan(y) if x < 0 else y == pytest.approx(-0.5 * math.sqrt(x)) for x, y in line)
    [line] = sample(Graph(x="n", x_range=(1, 4), curves=(Curve("sum(i for i in 1..n)"),), integer=True)).lines
    assert line == ((1, 1), (2, 3), (3, 6), (4, 10))
