"""Every result that a file declares is checked, or is an error with its place."""

import ast
from collections import Counter
from pathlib import Path
from textwrap import indent

import pytest

import symslt
from symslt.proof.library import shipped

FALSE = '@theorem("False")\ndef bound(t):\n    t.claim("x^2 <= x")\n'
TRUE = '@theorem("True")\ndef bound(t):\n    t.claim("x^2 >= 0")\n'
INNER = indent(FALSE, "    ")
USER = '@theorem("User")\ndef user(t):\n    t.claim("y^2 >= 0")\n    t.have("y^2 >= 0", by="bound")\n'


def verdicts(*targets):
    return [result.verdict for result in symslt.check(*targets, jobs=1)]


@pytest.mark.parametrize(
    "source",
    [
        FALSE + TRUE,
        FALSE + "del bound",
        FALSE + "bound = 3",
        FALSE + "from math import pi as bound",
        f"def make():\n{INNER}make()",
        f"class Chapter:\n{INNER}",
        TRUE + INNER,
        "for c in (3, 2):\n    @theorem('')\n    def bound(t, c=c): t.claim(f'{c}*a*b <= a^2 + b^2')",
        "[theorem('')(lambda t: t.claim('x^2 <= x'))]",
        "exec('''" + FALSE + "''')",
        "import factory\nfactory.make()",
    ],
)
def test_a_false_result_is_refuted_whatever_becomes_of_its_name(write, source):
    write(f"def make():\n{INNER}", "factory.py")
    assert verdicts(write(source)).count("refuted") == 1


@pytest.mark.parametrize("opening", ["def never_called():", "if __name__ == '__main__':", "for c in []:"])
def test_a_result_that_is_never_declared_is_an_error(write, cli, opening):
    run = cli("check", write(f"{TRUE}{opening}\n{INNER}"))
    assert "mine.py:6: error: bound is not declared when the file is imported" in run.stdout
    assert run.exit_code == 2


@pytest.mark.parametrize(
    "source",
    [
        "for c in (3, 2):\n{inner}",
        "def make():\n  for c in (3, 2):\n{inner}make()",
        "c = 3\n{outer}c = 2\n{outer}",
        "def f(): return c\nc = 3\n{helped}c = 2\n{helped}",
        "c = [3]\n{listed}c[0] = 2\n{listed}",
    ],
)
def test_a_result_is_not_checked_with_a_later_value_of_a_variable(write, source):
    outer = "@theorem('')\ndef bound(t): t.claim(f'{c}*a*b <= a^2 + b^2')\n"
    forms = {"helped": outer.replace("{c}", "{f()}"), "listed": outer.replace("{c}", "{c[0]}")}
    first, second = symslt.check(write(source.format(outer=outer, inner=indent(outer, "    "), **forms)), jobs=1)
    assert (first.verdict, second.verdict) == ("error", "proved")
    assert "bound uses c, which changes after it is declared" in first.steps[0].finding.message


def test_a_result_may_use_what_is_defined_below_it(write):
    assert verdicts(write("@theorem('')\ndef early(t): t.claim(CLAIM)\nCLAIM = 'x^2 >= 0'")) == ["proved"]


def test_a_shared_id_means_the_result_of_the_citing_file(write):
    assert verdicts(write(FALSE, "a.py"), write(TRUE + USER, "b.py")) == ["refuted", "proved", "proved"]


def test_a_shared_id_is_refused_where_one_result_must_be_chosen(write, cli):
    file = write(TRUE + TRUE.replace("x^2", "x^4") + USER)
    for command in ["check", file], ["show", "bound", file], ["notes", file]:
        run = cli(*command)
        assert "several results have the id bound" in run.output
        assert run.exit_code == 2


def test_no_result_of_the_library_is_hidden_by_a_namesake():
    for file, count in Counter(derivation.place.file for derivation in shipped()).items():
        functions = [node for node in ast.parse(Path(file).read_bytes()).body if getattr(node, "decorator_list", ())]
        notions = [f for f in functions if ast.unparse(f.decorator_list[0]).startswith(("definition", "setting"))]
        assert len(functions) == count + len(notions), file
