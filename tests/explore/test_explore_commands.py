import json
import multiprocessing
import shlex
import time

import pytest
from typer.testing import CliRunner

import symslt
from symslt.cli.app import app
from symslt.explore.session import Outcome, explore
from symslt.proof.limits import Limits


def run(command):
    result = CliRunner().invoke(app, [*shlex.split(command), "--json"], catch_exceptions=False)
    return result.exit_code, json.loads(result.stdout)


@pytest.mark.parametrize(
    ("command", "status", "fields"),
    [
        ("best 'x^2 <= c*exp(x)' --for c --given 'x >= 0'", 0, {"direction": "smallest", "exact": "4/e**2"}),
        ("best '-x^2 + x <= c' --for c", 0, {"lower": "0.2499999999", "upper": "1/4"}),
        ("best 'x <= c' --for c", 1, {"lower": None, "upper": None, "exact": None}),
        ("best 'x <= c' --for d", 2, {"verdict": "error"}),
        ("solve '1/n^2 <= eps' --for n --integer n --at eps=0.02", 0, {"verdict": "proved", "value": 8}),
        ("solve '2*x^2 >= 1'", 0, {"value": pytest.approx(0.5**0.5)}),
        ("calibrate squared", 0, {"psi": "u**2", "is_calibrated": True}),
        ("calibrate perceptron", 1, {"psi": None, "is_calibrated": False}),
        ("plot 'x^2 <= x' --out a.svg", 1, {"verdict": "refuted", "file": "a.svg"}),
        ("plot x --out a.svg --logx", 2, {"message": "there is no option --logx"}),
    ],
)
def test_json_and_exit_status(command, status, fields, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, record = run(command)
    assert (code, {name: record[name] for name in fields}) == (status, fields)


RATE = """from symslt import theorem

@theorem("A rate")
def rate(t):
    t.given("all(x <= 1/s + s for s if s > 0)")
    t.claim("x <= 2")
    t.choice("eta = 1", "eta > 0")
    t.have("x <= 1/eta + eta")
"""


@pytest.mark.parametrize(
    ("command", "file"),
    [("plot 'x + {}' --out out.svg", "out.svg"), ("vary rate --file rate.py --set eta={} --out out.py", "out.py")],
)
def test_only_its_own_unedited_output_is_overwritten(command, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rate.py").write_text(RATE)
    assert [run(command.format(k))[0] for k in (2, 3)] == [0, 0]
    (tmp_path / file).write_text("# mine")
    code, record = run(command.format(2))
    assert (code, "--force" in record["message"], (tmp_path / file).read_text()) == (2, True, "# mine")
    assert run(command.format(2) + " --force")[0] == 0 and (tmp_path / file).read_text() != "# mine"


def _outlives_a_hang(session):
    return Outcome(message=f"{session.attempt(time.sleep, 600)} {session.attempt(abs, -1)}")


def test_a_search_that_hangs_costs_only_itself():
    assert explore(_outlives_a_hang, Outcome(), Limits(timeout=1), cache=True).message == "None 1"


def test_spawned_workers():
    earlier = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("spawn", force=True)
    try:
        assert symslt.solve("1/n <= 0.3", integers="n").value == 4
    finally:
        multiprocessing.set_start_method(earlier, force=True)
