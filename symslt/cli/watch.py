"""`--watch`: one process stays up, so that a save costs neither the imports nor the results that did not change."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import resources
from pathlib import Path
from typing import NoReturn

from symslt.cli import terminal
from symslt.document.check import SUFFIXES
from symslt.formula import InputError
from symslt.proof import library
from symslt.proof.loading import load_shipped
from symslt.proof.proving import warm_up
from symslt.proof.report import Role
from symslt.proof.targets import files_in

POLL = 0.05  # seconds
SOURCES = {".py", ".sty", *SUFFIXES}


def on_each_save(targets: Sequence[str], action: Callable[[], object], as_json: bool) -> NoReturn:
    """Run `action` now, and after each change to the targets, their neighbours or the shipped library."""
    paths = [Path(target) for target in targets]
    shipped = [Path(str(resources.files(library.SHIPPED)))]
    seen = _stamps(shipped), _stamps(paths)
    warm_up()  # each save forks new workers, which would load the tactics anew
    chores = getting_ready()
    while True:
        try:
            action()
        except InputError as error:
            terminal.print_error(error, as_json)
        terminal.say("Watching for changes; press Ctrl-C to stop.", err=True)
        while (now := (_stamps(shipped), _stamps(paths))) == seen:
            _wait(chores)
        time.sleep(POLL)  # an editor may truncate a file before it writes it
        if now[0] != seen[0]:
            _forget_shipped()
            chores = getting_ready()
        seen = _stamps(shipped), _stamps(paths)
        terminal.say(f"\n{time.strftime('%X')}", err=True)


def getting_ready() -> Iterator[bool]:
    """Reads the statements of the lemmas, one at a time. Otherwise each worker reads those that it needs."""
    with suppress(InputError):  # reported by the check
        lemmas = [one for one in load_shipped() if one.role is Role.LEMMA]
        for lemma in sorted(lemmas, key=lambda one: not one.uses):
            library.shipped().fact(lemma.id)
            yield True


def _wait(chores: Iterator[bool]) -> None:
    """For the time between two looks at the files, doing chores while there are any."""
    end = time.monotonic() + POLL
    while time.monotonic() < end and next(chores, False):
        pass
    time.sleep(max(0.0, end - time.monotonic()))


def _stamps(paths: Sequence[Path]) -> dict[Path, tuple[int, int]]:
    """A file may import or include those beside it."""
    stamps = {}
    for path in paths:
        beside = [file for file in path.parent.glob("*") if file.suffix.lower() in SOURCES] if path.suffix else []
        for file in files_in(path, SOURCES) if path.is_dir() else beside:
            with suppress(OSError):  # an editor is replacing it
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size
    return stamps


def _forget_shipped() -> None:
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.startswith(library.SHIPPED)]:
        del sys.modules[name]
    library.shipped.cache_clear()
