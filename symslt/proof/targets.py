"""What a user names on the command line: ids, chapters, files and folders."""

from __future__ import annotations

import difflib
import os
from collections.abc import Collection, Sequence
from pathlib import Path

from symslt.formula import InputError
from symslt.proof.derivation import Derivation
from symslt.proof.loading import load, load_shipped, read_bytes, with_neighbours
from symslt.proof.workspace import Workspace

Target = str | os.PathLike[str] | Derivation


def select(targets: Sequence[Target]) -> tuple[Workspace, list[Derivation]]:
    """All that is in reach and, in its order, the derivations asked for. No target means the shipped library."""
    everything = load_shipped()
    paths = [path for target in targets if (path := as_path(target))]
    names = [target for target in targets if isinstance(target, str) and not as_path(target)]
    in_files, in_reach = load([file for path in paths for file in python_files(path)])
    given = [*in_files, *(target for target in targets if isinstance(target, Derivation))]
    workspace = Workspace([*in_reach, *with_neighbours([*in_reach, *given])])
    named = [derivation for name in names for derivation in _lookup(workspace, name)]
    chosen = {*given, *named} if targets else set(everything)
    return workspace, [derivation for derivation in workspace if derivation in chosen]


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
        folders[:] = sorted(
            name for name in folders if name[0] != "." and not Path(parent, name, "pyvenv.cfg").exists()
        )
        found += [Path(parent, name) for name in sorted(names) if name[0] != "."]
    return [file for file in found if file.suffix.lower() in suffixes and file.is_file()]


def python_files(path: Path) -> list[Path]:
    """In a folder, only the files that mention symslt are run."""
    if path.is_dir():
        return [file for file in files_in(path, {".py"}) if b"symslt" in read_bytes(file)]
    if path.suffix.lower() != ".py":
        raise InputError(f"{path} is not a .py file of derivations")
    return [path]


def _is_shipped_name(name: str) -> bool:
    return any(name in (derivation.id, derivation.chapter) for derivation in load_shipped())


def _lookup(workspace: Workspace, name: str) -> list[Derivation]:
    """An id comes before a chapter of the same name."""
    if name in workspace.library:
        return [workspace.library[name]]
    if chapter := [derivation for derivation in workspace.library if derivation.chapter == name]:
        return chapter
    names = {known for derivation in workspace for known in (derivation.id, derivation.chapter)}
    guess = "".join(f"; did you mean {near}?" for near in difflib.get_close_matches(name, names, n=1))
    raise InputError(f"there is no result or chapter {name!r}{guess}")
