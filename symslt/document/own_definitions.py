"""The user's own definitions, whose names and words their written theorems may use."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from symslt.formula import InputError
from symslt.proof.claim_notions import in_reach
from symslt.proof.definitions import Shared
from symslt.proof.loading import load
from symslt.proof.notions import Notion
from symslt.proof.script import Written
from symslt.proof.settings_file import settings_file, settings_table
from symslt.proof.targets import Target


def own_definitions(targets: Sequence[Target], timeout: float) -> tuple[dict[str, Shared], list[Target]]:
    """By id, those of the `.py` files among the targets and in the settings; and the targets that may hold results.

    A target that cannot be loaded stays among those, to be reported there. A file of the settings raises `InputError`.
    """
    paths = [Path(one) for one in targets if isinstance(one, str | os.PathLike)]
    files = [path for path in paths if path.suffix.lower() == ".py" and path.is_file()]
    loaded = load([*files, *_in_the_settings()], timeout)
    named = {file.resolve() for file in files}
    if faults := [error for file, error in loaded.faults.items() if file not in named]:
        raise faults[0]
    usable = [notion for notion in loaded.notions if notion.is_self_named and not notion.shares]
    own = {name: _shared(notion) for name, notion in in_reach(usable).items() if notion in usable}
    if loaded.notions and named.isdisjoint([*loaded.faults, *(Path(one.place.file) for one in loaded.in_files)]):
        return own, [one for one in targets if not (isinstance(one, str | os.PathLike) and Path(one) in files)]
    return own, list(targets)


def _in_the_settings() -> list[Path]:
    """What `definitions` names in the settings of the working folder."""
    file = settings_file(Path())
    table = settings_table(file) if file else {}
    names = table.get("definitions", []) if isinstance(table, dict) else []
    if not (isinstance(names, list) and all(isinstance(name, str) and name.lower().endswith(".py") for name in names)):
        raise InputError(f'{file}: definitions must be a list of .py files, as in ["notions.py"]')
    if missing := [name for name in names if not os.path.isfile(name)]:
        raise InputError(f"{file}: definitions: there is no file {missing[0]!r}")
    return list(map(Path, names))


def _shared(notion: Notion) -> Shared:
    """Only its record comes back from the worker that ran its file."""
    equations = (Written(text, one.place, True, notion=one) for one in notion.whole for text in one.equations)
    return Shared(notion, tuple(equations), notion.chapter)
