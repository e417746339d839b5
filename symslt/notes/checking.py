"""The checked results that notes are made of, from derivations and from the theorems of documents."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.document.labelled.selecting import written_results
from symslt.document.labelled.transcribing import Transcribed
from symslt.proof.library import shipped
from symslt.proof.limits import Limits
from symslt.proof.report import Result, Role
from symslt.proof.run import Progress, check_results
from symslt.proof.targets import Target


def checked_targets(
    targets: Sequence[Target], prerequisites: bool, limits: Limits, cache: bool, progress: Progress | None
) -> tuple[list[Result], list[Transcribed]]:
    """The results to print, and the theorems whose statements are in doubt. Raises `InputError` if all are."""
    written, others = written_results(targets, limits, cache)
    left_out = [one for one in written if one.is_asked and not one.derivation]
    if left_out and not others and len(left_out) == sum(one.is_asked for one in written):
        left_out[0].required()
    kept = [one.result for one in written if one.derivation]
    if prerequisites:
        cited = (name for result in kept for line in result.steps for name in line.by if name in shipped())
        others += [name for name in cited if shipped()[name].role is not Role.LEMMA]
    if not others:
        return kept, left_out
    timeout, jobs = limits.timeout, limits.jobs
    results = check_results(
        others, prerequisites=prerequisites, timeout=timeout, jobs=jobs, cache=cache, progress=progress
    )
    return [*results, *kept], left_out
