"""Getting the derivations of a user's `.py` files, which run in a worker and leave this process as it was."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from symslt.formula import InputError
from symslt.proof import workers
from symslt.proof.files import read_bytes as read_bytes
from symslt.proof.importing import RUNNING, Loaded, faults_placed, run_files
from symslt.proof.library import SHIPPED, Library, shipped
from symslt.proof.recording import Recording

_LEAST_SECONDS = 5  # however short the time-out of a step is, a file may import a large package


def load_shipped() -> Library:
    """In a checkout the shipped modules are an author's work in progress too."""
    with faults_placed(Path(str(resources.files(SHIPPED)), "__init__.py")):
        return shipped()


def load(files: Sequence[Path], timeout: float) -> Loaded:
    """`timeout` is for each file, and for the function of each result."""
    files = list(dict.fromkeys(file.resolve() for file in files))
    if not files:
        return Loaded()
    if any(file in RUNNING for file in files):
        raise InputError("the file checks itself as it is imported; do that under `if __name__ == '__main__':`")
    [loaded] = workers.in_order(run_files, [files], max(timeout, _LEAST_SECONDS), prepare=shipped)
    if isinstance(loaded, workers.Lost):
        raise InputError(f"cannot load {', '.join(map(str, files))}: {loaded.message}")
    neighbours: dict[str, object] = {str(number): one for number, one in enumerate(loaded.in_reach)}
    for derivation in loaded.in_reach:
        if isinstance(derivation.function, Recording):
            derivation.function.__globals__ = neighbours  # so that it can be checked on its own later
    return loaded
