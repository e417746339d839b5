"""Writing the theorems of a document as a file of derivations."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from symslt.document.labelled.selecting import written_results
from symslt.explore.source import source
from symslt.formula import InputError
from symslt.proof.files import write_file
from symslt.proof.limits import TIMEOUT, Limits
from symslt.proof.report import Result, Role
from symslt.proof.run import check_results
from symslt.proof.targets import Target
from symslt.proof.threads import in_turn


@dataclass(frozen=True)
class Exported:
    """What `export` did."""

    file: Path
    results: list[Result]  # of checking that file, and then of the theorems that were left out
    remarks: list[str]  # why a theorem was left out, or where the file and the document differ


@in_turn()
def export(
    *targets: Target,
    out: str | os.PathLike[str] | None = None,
    force: bool = False,
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
) -> Exported:
    """Write theorems of `.tex` and `.md` files as derivations, with the lemmas that they cite, and check that file.

    The targets are documents, the labels of some of their theorems (by default, all) and files of definitions.
    `out` is by default the document's name with `.py`. Raises `InputError`, also if it exists, unless `force`.
    """
    if out:
        _require_free(Path(out), force)
    found, _ = written_results(targets, Limits(timeout, jobs), cache)
    if not found:
        raise InputError("export takes a .tex or .md file, and perhaps the labels of some of its theorems")
    left_out = [one for one in found if one.is_asked and not one.derivation]
    if len(left_out) == sum(one.is_asked for one in found):
        left_out[0].required()
    kept = [one for one in found if one.derivation]
    document = Path(kept[-1].result.place.file)
    file = _require_free(Path(out or document.with_suffix(".py")), force)
    comments = {one.result.id: one.remarks for one in kept}
    text = source([one.required() for one in kept], f"Theorems from {document.name}", comments)
    write_file(file, text.encode(errors="backslashreplace"), overwrite=force)
    results = check_results([file], timeout=timeout, jobs=jobs, cache=cache)
    remarks = [one.omission for one in left_out]
    written = {one.result.id: one.result for one in kept if one.result.role is not Role.IMPORT}
    for result in (result for result in results if result.id in written):
        original = written[result.id]
        if result.digest and result.digest != original.digest:
            remarks.append(f"{result.id} does not read back as the statement at {original.place}; compare the two.")
        elif result.verdict is not original.verdict:
            why = f": {original.message}" if original.message else ""
            remarks.append(
                f"{result.id} is {result.verdict} in {file}, and {original.verdict} at {original.place}{why}."
            )
    return Exported(file, [*results, *(one.result for one in left_out)], remarks)


def _require_free(file: Path, force: bool) -> Path:
    if file.suffix.lower() != ".py":
        raise InputError(f"the name of a file of derivations ends in .py, unlike {os.fspath(file)!r}")
    if os.path.lexists(file) and not force:
        raise InputError(f"{file} exists; name another file with --out, or overwrite it with --force")
    return file
