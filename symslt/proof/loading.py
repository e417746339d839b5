"""Running a user's `.py` files to get their derivations."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import resources
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from symslt.formula import InputError, Place
from symslt.proof.derivation import Derivation
from symslt.proof.library import SHIPPED, Library, derivations_in, shipped
from symslt.proof.workspace import is_shipped


def load_shipped() -> Library:
    """In a checkout the shipped modules are an author's work in progress too."""
    with _faults_placed(Path(str(resources.files(SHIPPED)), "__init__.py")):
        return shipped()


def load(files: Sequence[Path]) -> tuple[list[Derivation], list[Derivation]]:
    """The derivations of the files; and those of all the user's modules that ran, each after what it imports."""
    if not files:
        return [], []
    files = list(dict.fromkeys(file.resolve() for file in files))
    roots = list(dict.fromkeys(map(_root, files)))
    with _fresh_imports(roots):
        in_files = [derivation for file in files for derivation in _derivations(file)]
        in_reach = [derivation for module in _modules_in(roots).values() for derivation in derivations_in(module)]
        for derivation in in_reach:
            with suppress(InputError):  # it is reported when the derivation is checked
                _ = derivation.script  # the function may import its neighbours too
    return in_files, in_reach


def with_neighbours(derivations: Sequence[Derivation]) -> list[Derivation]:
    """These, and the user's other derivations that their functions can see and so may cite, in source order."""
    found = {derivation.id: derivation for derivation in derivations}
    pending, scanned = list(derivations), set()
    while pending:
        derivation = pending.pop()
        if is_shipped(derivation):
            continue
        visible, namespace = [], derivation.function.__globals__
        for cell in derivation.function.__closure__ or ():
            with suppress(ValueError):  # the name is not bound yet
                visible.append(cell.cell_contents)
        if id(namespace) not in scanned:
            scanned.add(id(namespace))
            visible += namespace.values()
        visible += [member for value in visible if isinstance(value, ModuleType) for member in derivations_in(value)]
        for value in visible:
            if isinstance(value, Derivation) and value.id not in found and not is_shipped(value):
                found[value.id] = value
                pending.append(value)
    return sorted(dict.fromkeys([*derivations, *found.values()]), key=lambda one: (one.place.file, one.place.line))


def read_bytes(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None


def _root(file: Path) -> Path:
    """The folder from which Python would import the file: the nearest that is not a package."""
    return next((folder for folder in file.parents if not (folder / "__init__.py").exists()), file.parent)


@contextmanager
def _fresh_imports(roots: list[Path]) -> Iterator[None]:
    """Files can import each other, are read anew each time, and leave no trace. What they print is not our output."""
    path, no_bytecode = sys.path.copy(), sys.dont_write_bytecode
    earlier = {name: sys.modules.pop(name) for name in _modules_in(roots)}
    sys.path += map(str, roots)  # last, so that a user's `random.py` does not replace Python's
    sys.dont_write_bytecode = True  # bytecode would hide an edit of the same length made within a second
    importlib.invalidate_caches()
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.path[:], sys.dont_write_bytecode = path, no_bytecode
        for name in _modules_in(roots):
            del sys.modules[name]
        sys.modules.update(earlier)


def _modules_in(roots: list[Path]) -> dict[str, ModuleType]:
    """The loaded modules that the roots provide. A virtual environment or a checkout under a root does not count."""

    def provided(name: str, file: object) -> bool:
        top = name.partition(".")[0]
        places = tuple(f"{root}{os.sep}{top}{end}" for root in roots for end in (".py", os.sep))
        return top.startswith("<") or (top != "symslt" and isinstance(file, str) and file.startswith(places))

    modules = [(name, module) for name, module in sys.modules.copy().items() if isinstance(module, ModuleType)]
    return {name: module for name, module in modules if provided(name, vars(module).get("__file__"))}


def _derivations(file: Path) -> list[Derivation]:
    source = read_bytes(file)
    namesakes = [derivation for derivation in shipped() if derivation.chapter == file.stem]
    if twins := [derivation for derivation in namesakes if read_bytes(Path(derivation.place.file)) == source]:
        return twins  # an unchanged copy of a shipped module is that module
    with _faults_placed(file):
        return derivations_in(_import(file))


@contextmanager
def _faults_placed(file: Path) -> Iterator[None]:
    """Whatever goes wrong as an author's module runs becomes an `InputError` at the author's line."""
    try:
        yield
    except InputError as error:
        error.place = error.place or _place(error, file)
        raise
    except SyntaxError as error:
        raise InputError(f"SyntaxError: {error.msg}", Place(error.filename or str(file), error.lineno or 1)) from error
    except (Exception, SystemExit) as error:
        raise InputError(f"{type(error).__name__}: {error}", _place(error, file)) from error


def _import(file: Path) -> ModuleType:
    """Under its own name where that is free, so that the user's other files import the same module."""
    name = ".".join(file.relative_to(_root(file)).with_suffix("").parts).removesuffix(".__init__")
    spec = None
    with suppress(ModuleNotFoundError, ValueError):  # the name is taken, or is no module's
        spec = None if "." in file.stem else importlib.util.find_spec(name)
    if spec and spec.origin and Path(spec.origin).resolve() == file:
        return importlib.import_module(name)
    name = f"<{file}>.{file.stem}"
    spec = importlib.util.spec_from_file_location(name, file, loader=SourceFileLoader(name, str(file)))
    assert spec and spec.loader
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _place(error: BaseException, file: Path) -> Place:
    """The last line of the user's own that was running."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.name == "<module>" or frame.filename == str(file)]
    own = [frame for frame in own if Path(frame.filename).is_relative_to(_root(file))]
    return Place(own[-1].filename, own[-1].lineno or 1) if own else Place(str(file), 1)
