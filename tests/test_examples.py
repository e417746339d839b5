"""The examples of the README and the manual give what they show.

A page's blocks run in order, in one folder. A `python` or `json` block after "`NAME`:" is saved as that file, a
`console` block runs its `$ symslt` lines, and a `pycon` block is a doctest. In output, `...` stands for anything.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from symslt.cli.app import app

ROOT = Path(__file__).parent.parent
PAGES = [
    "README.md",
    "docs/commands.md",
    "docs/counterexamples.md",
    "docs/exploring.md",
    "docs/variants.md",
    "docs/python.md",
]
PAGES += ["docs/formulas.md", "docs/prover.md", "docs/own-notes.md", "docs/tutorial.md", "docs/probability.md"]
BLOCK = re.compile(r"(?:`(?P<file>[\w.]+)`:\n\n)?^```(?P<kind>\w+)\n(?P<text>.*?)^```$", re.DOTALL | re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", PAGES)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, examples = {"__name__": "__main__"}, 0
    for block in BLOCK.finditer((ROOT / page).read_text(encoding="utf-8")):
        if block["kind"] == "console":
            for session in re.split(r"^\$ symslt ", block["text"], flags=re.MULTILINE)[1:]:
                command, _, expected = session.partition("\n")
                output = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False).output
                assert doctest.OutputChecker().check_output(expected, output, FLAGS), f"{command}\n{output}"
                examples += 1
        elif block["kind"] == "pycon":
            test = doctest.DocTestParser().get_doctest(block["text"], names, page, page, 0)
            outcome = doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False)
            assert not outcome.failed
            names, examples = test.globs, examples + outcome.attempted
        elif block["file"]:
            Path(block["file"]).write_text(block["text"], encoding="utf-8")
    assert examples
