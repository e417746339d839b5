import json
import multiprocessing
import textwrap
from pathlib import Path

import pytest
from typer.testing import CliRunner

from symslt.cli.app import app

HEADER = "from symslt import erratum, imported, lemma, theorem\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a user's file in the working folder. Its line 1 imports the decorators, and `source` starts on line 2."""
    monkeypatch.chdir(tmp_path)

    def write(source, name="mine.py"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(HEADER + textwrap.dedent(source).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def cli():
    """Runs a command in this process. The result also has `rows`, its lines of JSON."""

    def run(*arguments, stdin=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        result.rows = [json.loads(line) for line in result.stdout.splitlines()] if "--json" in arguments else None
        return result

    return run


@pytest.fixture(params=sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def start_method(request):
    earlier = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method(request.param, force=True)
    yield request.param
    multiprocessing.set_start_method(earlier, force=True)
