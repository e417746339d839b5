import inspect
import textwrap

import pytest

import symslt
from symslt.proof.check import check_derivation
from symslt.proof.judge import Judge
from symslt.proof.library import shipped
from symslt.proof.report import Finding, Verdict


class Checked:
    """The results of a file, and the file's lines."""

    def __init__(self, path, text):
        path.write_text(text)
        self.path, self.lines = path, text.splitlines()
        self.results = symslt.check(path, jobs=1, timeout=12)
        self.result = self.results[-1]

    @property
    def failures(self):
        return [step for step in self.result.steps if step.finding.verdict != "proved"]

    def first_failure(self, at):
        """The finding of the first step that fails, which must be on the line that holds the text `at`."""
        assert self.result.verdict != "proved"
        step = self.failures[0]
        assert step.place.file == str(self.path)
        assert at in self.lines[step.place.line - 1]
        return step.finding


@pytest.fixture
def proof(tmp_path):
    """Check a theorem, given the body of its function."""

    def check(body):
        head = "from symslt import *\n\n@theorem('A test')\ndef attempt(t):\n"
        return Checked(tmp_path / "attempt.py", head + textwrap.indent(textwrap.dedent(body), "    "))

    return check


@pytest.fixture
def broken(tmp_path):
    """Check a copy of a shipped derivation in which some text has been replaced."""

    def check(derivation, *changes):
        source = inspect.getsource(derivation.function).replace(f"def {derivation.id}(", "def copy(")
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        module = derivation.function.__module__
        head = f"import {module} as m\nglobals().update({{k: v for k, v in vars(m).items() if k[:2] != '__'}})\n"
        return Checked(tmp_path / "broken.py", head + source)

    return check


@pytest.fixture
def written():
    """A theorem, given the body of its function."""

    def declare(body):
        names = {"__name__": "attempt"}
        exec("def attempt(t):\n" + textwrap.indent(textwrap.dedent(body), "    "), names)
        return symslt.theorem("A test")(names["attempt"])

    return declare


@pytest.fixture
def searched(monkeypatch):
    """Check a derivation in this process, by search alone: no certificate, no counterexample and no advice."""
    monkeypatch.setattr(Judge, "refute", lambda self, frame, tree, failure: Finding(Verdict.UNKNOWN, failure.message))
    monkeypatch.setattr(Judge, "_mend", lambda *_: None)
    return lambda derivation, timeout=10: check_derivation(derivation, shipped(), timeout)
