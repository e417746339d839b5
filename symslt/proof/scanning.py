"""Where a `.py` file declares results, as its syntax tree shows. Nothing here runs a file."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_DECORATORS = frozenset({"theorem", "lemma", "imported", "erratum"})
# An import is followed only into a module with such a word, or a large project would be read many times over.
_MENTION = re.compile(rb"symslt|\b(?:theorem|lemma|imported|erratum)\(")
_IMPORT = re.compile(rb"\b(?:from|import)\s+symslt\b")


def import_root(file: Path) -> Path:
    """The folder from which Python would import the file: the nearest that is not a package."""
    return next((folder for folder in file.parents if not (folder / "__init__.py").exists()), file.parent)


class Scanner:
    """Follows a decorator through imports and aliases, and through the user's functions that apply it."""

    def __init__(self) -> None:
        self._scanned: dict[Path, set[str]] = {}

    def declares(self, file: Path) -> bool:
        """Also true of a file that may do so and cannot be parsed, since the attempt to load it says why."""
        try:
            tree = _parse(file)
        except OSError:
            return True
        except SyntaxError:
            return bool(_IMPORT.search(file.read_bytes().replace(b"\0", b"")))  # the zeros are UTF-16's
        return _applies(tree, self._declarers(file.resolve(), tree)) or _looks_declaring(tree)

    def decorated(self, file: Path) -> Iterator[tuple[ast.FunctionDef, ast.expr]]:
        """Each function of the file that has a declaring decorator, with that decorator."""
        with suppress(OSError, SyntaxError):
            tree = _parse(file)
            names = self._declarers(file, tree)
            for node in _statements(tree):
                if isinstance(node, ast.FunctionDef):
                    yield from ((node, mark) for mark in node.decorator_list if _callee(mark) in names)

    def _declarers(self, file: Path, tree: ast.Module) -> set[str]:
        """The names in a file, such as `symslt.theorem`, whose call declares a result."""
        names = self._scanned[file] = set()
        for node in _statements(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names.update(self._imported(file, node))
        if names:
            for node in tree.body:
                if isinstance(node, ast.FunctionDef) and any(_applies(line, names) for line in node.body):
                    names.add(node.name)
                elif isinstance(node, ast.Assign) and _dotted(node.value) in names:
                    names.update(filter(None, map(_dotted, node.targets)))
        return names

    def _imported(self, file: Path, node: ast.Import | ast.ImportFrom) -> Iterator[str]:
        for alias in node.names:
            local = alias.asname or alias.name
            if isinstance(node, ast.Import):
                yield from (f"{local}.{name}" for name in self._exports(import_root(file), alias.name))
                continue
            folder = file.parents[min(node.level, len(file.parents)) - 1] if node.level else import_root(file)
            module = node.module or ""
            exports = self._exports(folder, module)
            if alias.name == "*":
                yield from exports
            elif alias.name in exports:
                yield local
            else:
                yield from (f"{local}.{name}" for name in self._exports(folder, f"{module}.{alias.name}"))

    def _exports(self, folder: Path, module: str) -> frozenset[str]:
        if module in ("symslt", "symslt.proof.derivation"):
            return _DECORATORS
        path = folder.joinpath(*module.split("."))
        for file in (path / "__init__.py", path.parent / f"{path.name}.py"):
            with suppress(OSError, SyntaxError):
                if file not in self._scanned:
                    self._scanned[file] = set()
                    if _MENTION.search(file.read_bytes()):
                        self._declarers(file, _parse(file))
            if self._scanned[file]:
                return frozenset(self._scanned[file])
        return frozenset()


def _parse(file: Path) -> ast.Module:
    """Raises `OSError` or `SyntaxError`."""
    source = file.read_bytes()
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (ValueError, RecursionError, MemoryError) as error:  # a zero byte, or nesting too deep for the parser
        raise SyntaxError(str(error)) from None


def _statements(tree: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but many times quicker, since it enters no expression."""
    pending = [tree]
    for node in pending:  # it grows as we go
        yield node
        for block in ("body", "orelse", "handlers", "finalbody", "cases"):
            pending += getattr(node, block, ())


def _applies(tree: ast.AST, names: set[str]) -> bool:
    """Whether it uses one of the names, other than by importing it."""
    return bool(names) and any(_dotted(node) in names for node in ast.walk(tree))


def _looks_declaring(tree: ast.Module) -> bool:
    """Whether it has a decorator such as `@theorem(...)` from elsewhere, as from a folder that it puts on the path."""
    functions = [node for node in _statements(tree) if isinstance(node, ast.FunctionDef)]
    called = {_callee(mark) for one in functions for mark in one.decorator_list if isinstance(mark, ast.Call)}
    return not called.isdisjoint(_DECORATORS - {function.name for function in functions})


def _callee(decorator: ast.expr) -> str | None:
    return _dotted(decorator.func if isinstance(decorator, ast.Call) else decorator)


def _dotted(node: ast.AST) -> str | None:
    """The text of a name such as `a.b`."""
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None
