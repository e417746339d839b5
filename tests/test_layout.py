"""Imports go one way, and the light entry points stay light."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import pytest

import symslt
import symslt.refute

PACKAGE = Path(symslt.__file__).parent
LAYERS = ["formula", "kernel", "numeric", "refute", "prover", "proof", "document", "explore", "figures", "notes"]
LAYERS += ["api", "cli"]


def module_name(file):
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def imported_names(file):
    """The dotted names that a file imports, anywhere in it."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def imported_parts(file):
    """The parts of symslt that a file imports. A public name counts as `api`."""
    for package, part, *_ in (f"{name}.api".split(".") for name in imported_names(file)):
        if package == "symslt":
            yield part if part in LAYERS else "api"


def test_a_package_imports_only_those_before_it():
    wrong = set()
    for file in PACKAGE.rglob("*.py"):
        layer = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if not layer.startswith("__"):
            wrong |= {(file, part) for part in imported_parts(file) if LAYERS.index(part) > LAYERS.index(layer)}
    assert wrong == set()


def test_the_second_opinion_shares_only_the_reader_with_the_kernel():
    files = [*(PACKAGE / "refute").rglob("*.py"), *(PACKAGE / "numeric").rglob("*.py")]
    assert {part for file in files for part in imported_parts(file)} <= {"formula", "numeric", "refute"}


def test_other_packages_use_the_front_door_of_the_refuter():
    outside = [file for file in PACKAGE.rglob("*.py") if PACKAGE / "refute" not in file.parents]
    used = {name for file in outside for name in imported_names(file) if name.startswith("symslt.refute.")}
    assert used == {f"symslt.refute.{name}" for name in symslt.refute.__all__}


def test_what_confirms_a_counterexample_imports_nothing_of_the_search():
    used = {name for file in (PACKAGE / "refute" / "confirm").rglob("*.py") for name in imported_names(file)}
    allowed = ("symslt.formula.", "symslt.numeric.budget.", "symslt.refute.confirm.")
    assert {name for name in used if name.startswith("symslt") and not name.startswith(allowed)} == set()


@pytest.mark.parametrize("package", sorted(file.parent.name for file in PACKAGE.glob("*/__init__.py")))
def test_a_package_has_no_cycle_of_imports(package):
    files = {module_name(file): file for file in (PACKAGE / package).rglob("*.py")}
    imports = {}
    for module, file in files.items():
        # The reader of LaTeX is a recursive descent, whose modules are its grammar's rules.
        if not module.startswith("symslt.formula.latex."):
            used = {name if name in files else name.rpartition(".")[0] for name in imported_names(file)}
            imports[module] = used & files.keys()
    graphlib.TopologicalSorter(imports).prepare()  # raises CycleError, which names the modules


def test_no_two_classes_share_a_name():
    homes = {}
    for file in PACKAGE.rglob("*.py"):
        for node in ast.parse(file.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes.setdefault(node.name, []).append(module_name(file))
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


def test_help_imports_none_of_the_mathematics():
    command = [sys.executable, "-X", "importtime", "-m", "symslt", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in modules
    assert modules.isdisjoint({"sympy", "numpy", "z3", "flint", "mpmath", "lark", "matplotlib", "jinja2"})


def test_type_checkers_see_the_names_that_the_package_exports():
    tree = ast.parse((PACKAGE / "__init__.py").read_text())
    declared = {node.names[0].asname: node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert sorted(filter(None, declared)) == symslt.__all__
    for name in symslt.__all__:
        assert getattr(symslt, name) is getattr(sys.modules[declared[name]], name)
