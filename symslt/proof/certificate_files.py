"""Writing the certificates of files of derivations, beside them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from symslt.proof import store, workers
from symslt.proof.cache import Cache
from symslt.proof.derivation import Derivation
from symslt.proof.limits import TIMEOUT, Limits
from symslt.proof.report import Result, Role, Verdict
from symslt.proof.run import Progress, check_lines, unchecked, warm_up
from symslt.proof.status import passes
from symslt.proof.targets import Target, select
from symslt.proof.threads import in_turn
from symslt.proof.workspace import Workspace


@dataclass(frozen=True)
class Certified:
    stale: tuple[Path, ...]  # the files that were out of date
    failures: tuple[Result, ...]  # the results whose own lines do not all pass


@in_turn()
def certify(
    *targets: Target,
    write: bool = True,
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    grid: bool = False,
    progress: Progress | None = None,
) -> Certified:
    """Bring the certificates of the targets' files up to date; by default, those of the shipped library.

    A certificate that still replays is left as it is, and so is that of a result that fails. Without `write`, no file
    of certificates is written. The verdicts go to the cache, so that the next check, with the same `grid`, has them.
    """
    limits = Limits(timeout, jobs)
    workspace, chosen = select(targets, timeout)
    files = dict.fromkeys(map(store.file_beside, chosen))
    if write:
        for file in files:
            store.require_ours(file)
    proved = [one for one in workspace if one.role is not Role.IMPORT and store.file_beside(one) in files]
    certificates: defaultdict[Path, list[bytes]] = defaultdict(list)
    failures = []
    task, cache = partial(_certified, workspace, timeout, grid), Cache(workspace, timeout, grid)
    with closing(workers.in_order(task, proved, timeout, limits.jobs, warm_up)) as outputs:
        for done, (one, output) in enumerate(zip(proved, outputs, strict=True), 1):
            if isinstance(output, workers.Lost):
                output = unchecked(one, Verdict.UNKNOWN, message=output.message), store.stored_beside(one)
            result, lines = output
            certificates[store.file_beside(one)] += lines
            if passes(result):
                cache.put(one, result)
            else:
                failures.append(result)
            if progress:
                progress(done, len(proved))
    unique = {file: list(dict.fromkeys(lines)) for file, lines in certificates.items() if lines or file.exists()}
    stale = [file for file, lines in unique.items() if not store.is_stored(file, lines)]
    if write:
        for file in stale:
            store.store_beside(file, unique[file])
    return Certified(tuple(stale), tuple(failures))


def _certified(
    workspace: Workspace, timeout: float, grid: bool, derivation: Derivation
) -> tuple[Result, Sequence[bytes]]:
    stored = store.stored_beside(derivation)
    result, new = check_lines(workspace, derivation, timeout, grid, stored=stored, tidy=True)
    return result, [new] if new and passes(result) else stored
