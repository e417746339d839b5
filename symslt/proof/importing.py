"""Running a user's `.py` files, inside a worker, to get their derivations."""

from __future__ import annotations

import importlib
import importlib.util
import itertools
import multiprocessing
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from symslt.formula import InputError, Place
from symslt.numeric.budget import Exhausted
from symslt.proof import definitions, worker
from symslt.proof.derivation import OBSERVERS, Derivation
from symslt.proof.files import read_bytes, refuse_utf16
from symslt.proof.library import derivations_in, shipped
from symslt.proof.notions import Notion, equations
from symslt.proof.recording import Recording, is_shipped, recorded
from symslt.proof.registration import Declaration
from symslt.proof.report import Role
from symslt.proof.scanning import Scanner, import_root

RUNNING: list[Path] = []  # the files that this process, or one that it was forked from, is in the middle of
_PER_FILE = 1_000_000  # steps: one to run the file, and one for each function that it declares


@dataclass
class Loaded:
    in_files: list[Derivation] = field(default_factory=list)
    in_reach: list[Derivation] = field(default_factory=list)  # with those of the modules that the files import
    faults: dict[Path, InputError] = field(default_factory=dict)  # of the files that could not be run to their end
    notions: list[Notion] = field(default_factory=list)  # the definitions and settings that the files declare or import


def run_files(files: Sequence[Path]) -> Loaded:
    """Each file, and each function that it declares, is a step with its own time-out."""
    _settle_in()
    roots = list(dict.fromkeys(map(import_root, files)))
    for name in _modules_in(roots):  # the caller may have imported them before an edit
        del sys.modules[name]
    declared: list[Declaration] = []
    OBSERVERS[:] = [lambda derivation: declared.append(Declaration(derivation))]
    loaded, path, folder = Loaded(), sys.path.copy(), os.getcwd()
    definitions.OBSERVERS[:] = [partial(_keep, loaded.notions)]
    copies: dict[Derivation, Derivation] = {}
    distinct: dict[str, Derivation] = {}  # a file runs twice if it is imported under two names
    for number, file in enumerate(sorted(files, key=lambda file: roots.index(import_root(file))), 1):
        os.chdir(folder)
        _prefer(import_root(file), roots, path)
        steps, earlier = itertools.count(number * _PER_FILE), len(declared)
        try:
            loaded.in_files += _run(file, next(steps), declared)
        except InputError as error:
            loaded.faults[file] = error
        doubts = {one: one.doubt() for one in declared[earlier:]}  # before any function runs and changes something
        for one in itertools.islice(declared, earlier, None):  # a function may declare more
            copy = _record(one.derivation, next(steps), doubts.get(one))
            copies[one.derivation] = distinct.setdefault(f"{copy!r} {copy.function!r}", copy)
    own = [one.derivation for one in declared if one.file in files or Path(one.derivation.place.file) in files]
    unreached = list(_unreached([file for file in files if file not in loaded.faults], declared))
    loaded.in_files += [*(copies[one] for one in own), *unreached]
    reach = dict.fromkeys([*copies, *with_neighbours(list(copies))])
    loaded.in_reach = [*(copies.get(one, one) for one in reach), *unreached]
    sys.stderr.flush()
    return loaded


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


def _keep(notions: list[Notion], shared: definitions.Shared) -> None:
    """A definition that defines nothing is a fault of its file, even if no theorem uses it."""
    if not shared.is_shipped:
        if shared.notion.is_definition:
            equations(shared.notion)
        notions.append(shared.notion)


def _settle_in() -> None:
    """The user's code may do what it could in a script. What it prints is not our output."""
    worker.limit_memory(None)
    multiprocessing.current_process().daemon = False
    sys.dont_write_bytecode = True  # bytecode would hide an edit of the same length made within a second
    importlib.invalidate_caches()
    sys.stdout = sys.stderr
    with suppress(OSError):
        os.dup2(2, 1)


def _prefer(root: Path, roots: list[Path], path: list[str]) -> None:
    """Of several folders that each have a `helper.py`, a file imports the one beside it."""
    others = [other for other in roots if other != root]
    sys.path[:] = [*path, *map(str, [root, *others])]  # last, so that a user's `random.py` does not replace Python's
    for name in _modules_in(others):
        top = name.partition(".")[0]
        if (root / f"{top}.py").exists() or (root / top / "__init__.py").exists():
            del sys.modules[name]


def _modules_in(roots: list[Path]) -> list[str]:
    """The loaded modules that the roots provide. A virtual environment or a checkout under a root does not count."""

    def provided(name: str, file: object) -> bool:
        top = name.partition(".")[0]
        places = tuple(f"{root}{os.sep}{top}{end}" for root in roots for end in (".py", os.sep))
        return top != "symslt" and isinstance(file, str) and file.startswith(places)

    modules = [(name, module) for name, module in sys.modules.copy().items() if isinstance(module, ModuleType)]
    return [name for name, module in modules if provided(name, vars(module).get("__file__"))]


def _run(file: Path, step: int, declared: list[Declaration]) -> list[Derivation]:
    """Adds to `declared`, unless the file is a copy of a shipped module, whose derivations are then returned."""
    try:
        worker.start_step(step)
    except Exhausted as cause:
        raise InputError(f"the file did not run to its end: {cause}", Place(str(file), 1)) from None
    refuse_utf16(read_bytes(file), str(file))
    if twins := _twins(file):
        return twins
    earlier = len(declared)
    RUNNING.append(file)
    with faults_placed(file):
        try:
            _import(file)
        except BaseException as error:
            frames = traceback.extract_tb(error.__traceback__)
            halted = {Path(frame.filename).resolve() for frame in frames if frame.name == "<module>"}
            declared[earlier:] = [one for one in declared[earlier:] if one.file not in halted]
            raise
        finally:
            RUNNING.pop()
    return []


def _twins(file: Path) -> list[Derivation]:
    """An unchanged copy of a shipped module is that module."""
    source = read_bytes(file)
    namesakes = [derivation for derivation in shipped() if derivation.chapter == file.stem]
    return [derivation for derivation in namesakes if read_bytes(Path(derivation.place.file)) == source]


def _record(derivation: Derivation, step: int, doubt: InputError | None) -> Derivation:
    try:
        worker.start_step(step)
        with faults_placed(Path(derivation.place.file)):
            return recorded(derivation, doubt)
    except Exhausted as cause:
        return recorded(derivation, InputError(f"{derivation.id} did not run to its end: {cause}", derivation.place))
    except InputError as error:
        return recorded(derivation, error)


def _unreached(files: Sequence[Path], declared: Sequence[Declaration]) -> Iterator[Derivation]:
    """An error for each result that is written in the files, but whose decorator never ran."""
    ran, scanner = {line for declaration in declared for line in declaration.lines}, Scanner()
    for file in (file for file in files if not _twins(file)):
        for function, decorator in scanner.decorated(file):
            if not any(Place(str(file), line) in ran for line in range(decorator.lineno, function.lineno + 1)):
                place = Place(str(file), decorator.lineno)
                message = f"{function.name} is not declared when the file is imported; move it to the top level"
                yield Derivation(Recording(function.name, file.stem, place, InputError(message, place)), Role.THEOREM)


@contextmanager
def faults_placed(file: Path) -> Iterator[None]:
    """Whatever goes wrong as an author's module runs becomes an `InputError` at the author's line."""
    try:
        yield
    except InputError as error:
        error.place = error.place or _place(error, file)
        raise
    except SyntaxError as error:
        raise InputError(f"SyntaxError: {error.msg}", Place(error.filename or str(file), error.lineno or 1)) from error
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # also `sys.exit`
        raise InputError(f"{type(error).__name__}: {error}", _place(error, file)) from error


def _import(file: Path) -> None:
    """Under its own name where that is free, so that the user's other files import the same module."""
    name = ".".join(file.relative_to(import_root(file)).with_suffix("").parts).removesuffix(".__init__")
    spec = None
    with suppress(ModuleNotFoundError, ValueError):  # the name is taken, or is no module's
        spec = None if "." in file.stem else importlib.util.find_spec(name)
    if spec and spec.origin and Path(spec.origin).resolve() == file:
        importlib.import_module(name)
        return
    name = f"<{file}>.{file.stem}"
    spec = importlib.util.spec_from_file_location(name, file, loader=SourceFileLoader(name, str(file)))
    assert spec and spec.loader
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)


def _place(error: BaseException, file: Path) -> Place:
    """The last line of the user's own that was running."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.name == "<module>" or frame.filename == str(file)]
    own = [frame for frame in own if Path(frame.filename).is_relative_to(import_root(file))]
    return Place(own[-1].filename, own[-1].lineno or 1) if own else Place(str(file), 1)
