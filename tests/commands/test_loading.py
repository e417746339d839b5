"""Users' files, as they are really written and saved."""

import re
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
        (SQUARE + "    raise GeneratorExit\n", 5, "GeneratorExit"),
        (SQUARE + '    t.have("x <= x", why=square)\n', 5, "cite a result with by="),
        (SQUARE + '@erratum("", "", corrects=square)\ndef slip(t): pass\n', 5, "takes only strings"),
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


def test_a_folder_runs_only_the_files_that_declare_results(write):
    write(SQUARE, "course/a.py")
    write(SQUARE + "1/0\n", "course/.hidden/b.py")
    write(SQUARE + "1/0\n", "course/env/lib/c.py")
    Path("course/env/pyvenv.cfg").touch()
    scripts = [
        "# the bound is checked with symslt",
        "import symslt\nsymslt.prove('x <= x')",
        "from symslt import theorem",
        "from a import square",
        "def lemma(title): return id\n@lemma('Not ours')\ndef f(): pass",
        "print 'symslt, from Python 2'",
    ]
    for number, script in enumerate(scripts):
        Path(f"course/train{number}.py").write_text(f"open('ran', 'w')\n{script}\n")
    assert verdicts("course") == {"square": "proved"}
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("imports", "decorator"),
    [
        ("import symslt", "symslt.theorem"),
        ("import symslt as s", "s.theorem"),
        ("from symslt import theorem as result", "result"),
        ("from symslt import *", "theorem"),
        ("import symslt\nresult = symslt.theorem", "result"),
        ("from common import theorem", "theorem"),
        ("import sys\nsys.path.insert(0, '.shared')\nfrom far import *", "theorem"),
        ("import common", "common.exercise"),
        ("from parts import common", "common.exercise"),
    ],
)
def test_a_folder_finds_a_decorator_under_any_name(write, imports, decorator):
    for name in ("common.py", "parts/common.py", ".shared/far.py"):
        write("def exercise(title):\n    return theorem(title, source='the sheet')\n", name)
    Path("a.py").write_text(f"{imports}\n{SQUARE.replace('theorem', decorator)}")
    assert verdicts(".") == {"square": "proved"}


@pytest.mark.parametrize("name", ["train.py", "README.md", "data.csv"])
def test_finding_nothing_to_check_is_not_success(write, cli, name):
    write("", name)
    run = cli("check", ".")
    assert "there is no" in run.stderr
    assert run.exit_code == 2


def test_an_empty_folder_is_an_error_beside_a_document(write):
    Path("notes.md").write_text("$$x^2 \\ge 0$$")
    Path("empty").mkdir()
    assert verdicts("notes.md", "empty") == {"empty": "error", "notes.md:1": "proved"}


@pytest.mark.parametrize(
    "trouble",
    [b"def broken(:", b"1/0", b"raise SystemExit(0)", b"import os; os._exit(0)", b"'\xe9'", b"\0", b"input()"],
)
def test_one_files_trouble_hides_no_other_verdict(write, cli, trouble):
    broken = Path(write(SQUARE.replace("square", "lost"), "a.py"))
    broken.write_bytes(broken.read_bytes() + trouble)
    Path("notes.md").write_text("$$x^2 \\ge 0$$")
    assert list(verdicts(".").values()) == ["error", "proved"]
    write(SQUARE.replace("2*x", "3*x"), "b.py")
    run = cli("check", ".", "--jobs", 1)
    assert re.search(r"^a\.py:\d: error: ", run.stdout, re.MULTILINE)
    assert "b.py:4: refuted" in run.stdout
    assert run.exit_code == 1


def test_a_reserved_id_costs_only_its_result(write):
    assert verdicts(write(SQUARE.replace("square", "induction") + SQUARE)) == {"induction": "error", "square": "proved"}


def test_a_loop_costs_its_file_or_its_result(write, cli, monkeypatch):
    monkeypatch.setattr("symslt.proof.loading._LEAST_SECONDS", 0)
    write(SQUARE + "while True: pass\n", "a.py")
    write(
        "@imported('Endless', '')\ndef endless(t):\n    sum(range(10**18))\n@imported('', '')\ndef fine(t): ...", "b.py"
    )
    run = cli("check", ".", "--timeout", 0.7)
    assert "a.py:1: error: the file did not run to its end: stopped after 0.7 s" in run.stdout
    assert "b.py:2: error: endless did not run to its end: stopped after 0.7 s" in run.stdout
    assert "1 assumed, 2 error" in run.stdout


def test_a_file_leaves_the_caller_as_it_was(write):
    before = Path.cwd(), sys.stdout, sys.path.copy()
    file = write("import os, sys\nos.chdir('..')\nsys.stdout = None\nsys.path.append('x')\n" + SQUARE)
    assert verdicts(file) == {"square": "proved"}
    assert (Path.cwd(), sys.stdout, sys.path) == before


def test_a_file_may_call_the_checker_but_not_on_itself(write):
    assert verdicts(write("import symslt\nassert symslt.prove('x <= x')\n" + SQUARE)) == {"square": "proved"}
    with pytest.raises(symslt.InputError, match=r"mine\.py:6: the file checks itself"):
        symslt.check(write(SQUARE + "import symslt\nsymslt.check(__file__)\n"))


def test_each_folder_has_its_own_helper(write):
    for week, factor in ("one", 2), ("two", 3):
        write(f"FACTOR = {factor}\n", f"{week}/helper.py")
        write(f"import helper\n@theorem('')\ndef {week}(t): t.claim(f'x^2 + 1 >= {{helper.FACTOR}}*x')", f"{week}/a.py")
    assert verdicts(".") == {"one": "proved", "two": "refuted"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_file_imported_under_two_names_counts_once(write, order):
    files = [write(SQUARE, "parts/a.py"), write("from parts.a import square\n" + USER.format("square"))]
    assert [result.verdict for result in symslt.check(*files[::order], jobs=1)] == ["proved"] * 2


def test_files_are_loaded_under_each_start_method(write, start_method):
    _, user = symslt.contents(write(SQUARE + USER.format("square")))
    assert (user.chapter, user.place.line, user.script.proof[0].by[0].cited) == ("mine", 5, "square")


def test_a_listed_derivation_can_be_checked_later(write):
    _, user = symslt.contents(write(SQUARE + USER.format("square")))
    assert verdicts(user) == {"user": "proved"}


def test_a_file_saved_on_windows_gives_the_same(write):
    file = Path(write(SQUARE))
    clean = symslt.check(file)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert symslt.check(file, cache=False) == clean
    file.write_bytes(file.read_bytes().removeprefix(b"\xef\xbb\xbf") + "  # Györfi".encode("latin-1"))
    assert symslt.check(file, cache=False) == clean


def test_a_file_in_utf_16_is_found_and_its_encoding_named(write):
    file = Path(write(SQUARE))
    file.write_text(file.read_text(), "utf-16")
    with pytest.raises(symslt.InputError, match="is in UTF-16"):
        symslt.check(".")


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
