"""What a user names on the command line: ids, chapters, files and folders."""

from __future__ import annotations

import difflib
import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from symslt.formula import InputError
from symslt.proof.derivation import Derivation
from symslt.proof.importing import with_neighbours
from symslt.proof.limits import TIMEOUT
from symslt.proof.loading import load, load_shipped
from symslt.proof.scanning import Scanner
from symslt.proof.threads import in_turn
from symslt.proof.workspace import Workspace

Target = str | os.PathLike[str] | Derivation


class Selection(NamedTuple):
    workspace: Workspace  # all that is in reach
    chosen: list[Derivation]  # those asked for, in the order of the workspace
    faults: dict[Path, InputError]  # of the files that could not be loaded


def select(targets: Sequence[Target], timeout: float = TIMEOUT) -> tuple[Workspace, list[Derivation]]:
    """As `gather`, but a file that cannot be loaded raises its `InputError`."""
    workspace, chosen, faults = gather(targets, timeout)
    if faults:
        raise next(iter(faults.values()))
    return workspace, chosen


@in_turn()
def gather(targets: Sequence[Target], timeout: float) -> Selection:
    """No target means the shipped library. Raises `InputError` for a target that does not exist."""
    everything = load_shipped()
    paths = [path for target in targets if (path := as_path(target))]
    names = [target for target in targets if isinstance(target, str) and not as_path(target)]
    given = [target for target in targets if isinstance(target, Derivation)]
    files = [file for path in paths for file in python_files(path)]
    loaded = load(files, timeout)
    workspace = Workspace([*loaded.in_reach, *with_neighbours(given)], loaded.notions)
    named = [derivation for name in names for derivation in _lookup(workspace, name)]
    chosen = {*loaded.in_files, *given, *named} if targets else set(everything)
    return Selection(workspace, [derivation for derivation in workspace if derivation in chosen], loaded.faults)


def as_path(target: Target) -> Path | None:
    """The file or folder that a target names. A bare word is a folder only if the library has no such id or chapter."""
    if isinstance(target, Derivation):
        return None
    if isinstance(target, str) and target.isidentifier() and (not os.path.isdir(target) or _is_shipped_name(target)):
        return None
    if not os.path.exists(target):
        raise InputError(f"there is no file or folder {os.fspath(target)!r}")
    return Path(target)


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """Sorted, and leaving out hidden files and virtual environments. A file's suffix may be in any case."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and not _is_environment(Path(parent, name)))
        found += [Path(parent, name) for name in sorted(names) if name[0] != "."]
    return [file for file in found if file.suffix.lower() in suffixes and os.path.isfile(file)]


def python_files(path: Path) -> list[Path]:
    """In a folder, only the files that declare results are run."""
    if path.is_dir():
        return list(filter(Scanner().declares, files_in(path, {".py"})))
    if path.suffix.lower() != ".py":
        raise InputError(f"{path} is not a .py file of derivations")
    return [path]


def _is_environment(folder: Path) -> bool:
    return any(os.path.exists(folder / mark) for mark in ("pyvenv.cfg", "conda-meta"))


def _is_shipped_name(name: str) -> bool:
    return any(name in (derivation.id, derivation.chapter) for derivation in load_shipped())


def _lookup(workspace: Workspace, name: str) -> list[Derivation]:
    """An id comes before a chapter of the same name, and that before another name of a family."""
    if own := [derivation for derivation in workspace.own if derivation.id == name]:
        return own
    chapter = [derivation for derivation in workspace.library if derivation.chapter == name]
    if name in workspace.library and (workspace.library[name].id == name or not chapter):
        return [workspace.library[name]]
    if chapter:
        return chapter
    names = {known for derivation in workspace for known in (derivation.id, derivation.chapter)}
    guess = "".join(f"; did you mean {near}?" for near in difflib.get_close_matches(name, names, n=1))
    raise InputError(f"there is no result or chapter {name!r}{guess}")
