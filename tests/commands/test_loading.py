"""Users' files, as they are really written and saved."""

import sys
from pathlib import Path

import pytest

import symslt
from symslt import theorem
from symslt.proof.run import check_results

SQUARE = '@theorem("Square")\ndef square(t):\n    t.claim("x^2 + 1 >= 2*x")\n'
USER = '@theorem("User")\ndef user(t):\n    t.claim("y^2 + 1 >= 2*y")\n    t.have("y^2 + 1 >= 2*y", by={})\n'


def verdicts(*targets):
    return {result.id: result.verdict for result in symslt.check(*targets, jobs=1)}


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("x = 1\ndef broken(:\n", 3, "SyntaxError"),
        ("#\n1/0\n", 3, "ZeroDivisionError: division by zero"),
        ("import no_such_module\n", 2, "ModuleNotFoundError"),
        ("import sys\nsys.exit(0)\n", 3, "SystemExit"),
        ("@theorem\ndef bare(t): pass\n", 2, "the decorator takes a title"),
        (SQUARE + "    undefined_name\n", 5, "NameError"),
        (SQUARE + '    t.have("x <= (1")\n', 5, "the formula ends too early"),
        (SQUARE + '    t.have("x <= x", by="markof")\n', 5, "there is no result 'markof'; did you mean markov?"),
        ('@theorem("Taken")\ndef induction(t):\n    t.claim("1 > 0")\n', 2, "taken by an axiom"),
    ],
)
def test_a_fault_in_a_file_is_reported_with_its_line(write, cli, source, line, message):
    run = cli("check", write(source))
    [report] = [row for row in run.output.splitlines() if row.startswith(f"mine.py:{line}: error: ")]
    assert message in report
    assert run.exit_code == 2


def test_a_fault_in_an_imported_file_is_reported_there(write, cli):
    write("1/0\n", "helper.py")
    run = cli("check", write("import helper\n"), "--json")
    assert run.stderr.startswith("helper.py:2: error: ZeroDivisionError")
    assert (run.rows[0]["verdict"], run.rows[0]["line"], run.exit_code) == ("error", 2, 2)


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("missing.py", "there is no file or folder 'missing.py'"),
        ("hoefding", "there is no result or chapter 'hoefding'; did you mean hoeffding?"),
        ("data.csv", "data.csv is not a"),
        ("mine.py", "there is no derivation in mine.py"),
    ],
)
def test_a_bad_target_is_refused(write, cli, target, message):
    write("")
    Path("data.csv").touch()
    run = cli("check", target)
    assert message in run.stderr
    assert run.exit_code == 2


@pytest.mark.parametrize(
    ("imports", "reason"), [("from helper import square", "square"), ("import helper", "helper.square")]
)
def test_files_import_each_other(write, imports, reason):
    write(SQUARE, "course/helper.py")
    file = write(f"{imports}\n{USER.format(reason)}", "course/a.py")
    assert verdicts(file) == {"user": "proved"}
    assert list(verdicts("course").items()) == [("square", "proved"), ("user", "proved")]
    assert [result.id for result in check_results([file], prerequisites=True)] == ["square", "user"]
    assert "helper" not in sys.modules


def test_a_package_uses_relative_imports(write):
    write("", "course/__init__.py")
    write(SQUARE, "course/helper.py")
    assert verdicts(write("from .helper import square\n" + USER.format("square"), "course/a.py")) == {"user": "proved"}


@pytest.mark.parametrize("name", ["random.py", "symslt.py", "week 3.py", "notes.v2.py", "größe.py", "OLD.PY"])
def test_any_file_name_works(write, name):
    assert verdicts(write(SQUARE, name)) == {"square": "proved"}
    assert hasattr(sys.modules["random"], "shuffle")


def test_a_folder_runs_only_the_files_that_mention_symslt(write):
    write(SQUARE, "course/a.py")
    write("1/0\n", "course/.hidden/b.py")
    write("1/0\n", "course/env/lib/c.py")
    Path("course/env/pyvenv.cfg").touch()
    Path("course/grades.py").write_text("1/0\n")
    assert verdicts("course") == {"square": "proved"}


def test_a_file_saved_on_windows_gives_the_same(write):
    file = Path(write(SQUARE))
    clean = symslt.check(file)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert symslt.check(file, cache=False) == clean


def test_what_a_file_prints_stays_out_of_the_json(write, cli):
    run = cli("check", write("print('hello')\n" + SQUARE + "    print('again')\n"), "--json")
    assert run.rows[0]["results"][0]["verdict"] == "proved"


def test_a_users_result_may_take_a_shipped_id_without_touching_the_library(write):
    file = write(SQUARE.replace("square", "markov").replace("2*x", "3*x"))
    assert verdicts(file, "chernoff") == {"chernoff": "proved", "markov": "refuted"}


def test_derivations_of_a_notebook_are_checked_under_each_start_method(start_method):
    @theorem("Square")
    def square(t):
        t.claim("x^2 + 1 >= 2*x")

    @theorem("Broken")
    def broken(t):
        raise ValueError("oops")

    @theorem("User")
    def user(t):
        t.claim(f"y^2 + {len(start_method)} >= 2*y")
        t.have("y^2 + 1 >= 2*y", by=square)

    assert verdicts(broken, user) == {"broken": "error", "user": "proved"}
