import os
import shutil
import subprocess
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from symslt.formula import Place
from symslt.notes.pdf import compile_pdf
from symslt.proof.report import Finding, Line, Move, Result, Role, Verdict

PLACE = Place("by_hand.py", 1)
PROVED = Finding(Verdict.PROVED)


def require(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {', '.join(missing)}")


@pytest.fixture
def pdf_of():
    """Compiles a .tex file. The result has its `text`, its `pages` and TeX's `warnings`."""
    require("latexmk", "pdflatex", "pdftotext")

    def pdf_of(source):
        compiled = compile_pdf(Path(source))
        text = subprocess.run(
            ["pdftotext", "-", "-"], input=compiled.pdf, capture_output=True, check=True
        ).stdout.decode()
        pages = [" ".join(page.split()) for page in text.split("\f")[:-1]]
        return SimpleNamespace(text=" ".join(pages), pages=pages, warnings=compiled.warnings, bytes=compiled.pdf)

    return pdf_of


@pytest.fixture
def chromium(tmp_path):
    """Opens a local file, and gives its document once its scripts have run."""
    require("chromium")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
    flags += " --disable-component-update --virtual-time-budget=5000 --dump-dom"
    flags += " --no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    command = ["chromium", *flags.split(), f"--user-data-dir={tmp_path / 'profile'}"]
    return lambda file: subprocess.run([*command, file.as_uri()], capture_output=True, text=True, timeout=120).stdout


@pytest.fixture
def hand():
    """Builds results by hand, as the checker would report them."""
    numbers = count(1)

    def line(move, *formulas, **rest):
        if move in ("have", "step", "choose", "cases", "claim", "optimum"):
            rest.setdefault("finding", PROVED)
        return Line(Move(move), PLACE, formulas, number=next(numbers), **rest)

    def step(written, **rest):
        relation, formula = written.split(" ", 1)
        return line("step", formula, relation=relation, **rest)

    def result(id="example", *lines, **rest):
        blank = Result(id, Role.THEOREM, id.title(), PLACE, Verdict.PROVED, chapter="by_hand", claims=("x <= x + 1",))
        return replace(blank, lines=lines, **rest)

    return SimpleNamespace(
        line=line, step=step, result=result, chain=lambda first, *steps: line("chain", first, body=steps)
    )


@pytest.fixture
def results(hand):
    """An import, a proof that assumes it, one with a step that is only tested, and an erratum."""
    upper = hand.chain(
        "P(T >= eps)",
        hand.step("<= exp(-s*eps)*E(exp(s*T))", by=("quoted",)),
        hand.step(
            "<= exp(-s*eps + s^2*W/8)",
            text="a moment bound",
            finding=Finding(Verdict.PROVED, explanation=("Use `s > 0`.",)),
        ),
        hand.line("optimum", "exp(-2*eps^2/W)", "4*eps/W", names=("s",), relation="=="),
    )
    tail = hand.result(
        "tail",
        hand.line("tune", "s > 0", names=("s",)),
        upper,
        hand.line("have", "P(-T >= eps) <= exp(-2*eps^2/W)", refers=(upper.number,)),
        given=("independent(X[i] for i in 1..n)", "eps > 0"),
        definitions=("T = sum(X[i] for i in 1..n)",),
        claims=("P(T >= eps) <= exp(-2*eps^2/W)",),
        source='Hoeffding 1963; Rossi 2008, "Concentration inequalities"',
        assumes=("quoted",),
    )
    grid = Finding(Verdict.TESTED, "holds at 400 points")
    outcomes = [{"p": "1/3", "X": "-7"}, {"p": "2/3", "X": "11"}]
    false = Finding(
        Verdict.REFUTED, "`t = 1`, the law below: `2/3 <= 1/2` fails\n  a table", {"t": "1", "outcomes": outcomes}
    )
    return [
        hand.result("quoted", role=Role.IMPORT, verdict=Verdict.ASSUMED, claims=(), prose="Stated in words."),
        tail,
        hand.result("shaky", hand.chain("sin(x)", hand.step("<= x", finding=grid)), verdict=Verdict.TESTED),
        hand.result(
            "misprint",
            hand.line("claim", "P(X >= t) <= 1/2", finding=false),
            claims=("P(X >= t) <= 1/2",),
            role=Role.ERRATUM,
            verdict=Verdict.REFUTED,
            corrects="tail",
            prose="The half is wrong.",
        ),
    ]


@pytest.fixture
def written(tmp_path):
    """Renders results into a folder, and returns it."""
    from symslt.notes.settings import Settings
    from symslt.notes.write import render

    def written(results, *styles, settings=None, **options):
        for name, source in render(results, styles, settings or Settings(), {}, **options).items():
            (tmp_path / name).write_text(source, encoding="utf-8")
        return tmp_path

    return written
