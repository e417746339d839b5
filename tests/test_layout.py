"""Imports go one way, and the light entry points stay light."""

import ast
import subprocess
import sys
from pathlib import Path

import symslt

PACKAGE = Path(symslt.__file__).parent
LAYERS = ["formula", "kernel", "refute", "prover", "proof", "explore", "figures", "notes", "document", "api", "cli"]


def imported_parts(file):
    """The parts of symslt that a file imports, anywhere in it. A public name counts as `api`."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for package, part, *_ in (f"{name}.api".split(".") for name in names):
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
    parts = {part for file in (PACKAGE / "refute").rglob("*.py") for part in imported_parts(file)}
    assert parts == {"formula", "refute"}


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
