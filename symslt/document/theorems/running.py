"""Finding a document's theorems, and checking them in workers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial

from symslt.document.parts import Edge, Heading
from symslt.document.sentences import Sentence
from symslt.document.survey import Survey
from symslt.document.theorems import references
from symslt.document.theorems.compiling import WrittenTheorem, compiled, id_of
from symslt.document.theorems.memory import Answers, LastCheck, answering_from
from symslt.document.theorems.outcomes import CheckedTheorem, outcomes
from symslt.document.theorems.passages import passages
from symslt.proof import store, workers
from symslt.proof.definitions import Shared
from symslt.proof.library import shipped
from symslt.proof.limits import Limits
from symslt.proof.report import Result
from symslt.proof.run import Run, check_lines, warm_up
from symslt.proof.workspace import Workspace


def theorems_in(
    units: Sequence[Sentence | Heading | Edge], survey: Survey, own: Mapping[str, Shared]
) -> list[WrittenTheorem]:
    """Those with a proof, and those that a proof cites. A proof can cite what is stated before it."""
    found = [passage for passage in passages(units) if passage.statement and passage.wants_verdict]
    referred = {name for passage in found for name in references.made_by(passage)}
    theorems: list[WrittenTheorem] = []
    citable: dict[str, WrittenTheorem] = {}
    for number, (passage, names) in enumerate(zip(found, references.to_each(found), strict=True), 1):
        if passage.proof is not None or names & referred:
            cited = {name: citable[name] for name in references.made_by(passage) & citable.keys()}
            theorems.append(theorem := compiled(passage, id_of(passage, number), survey, cited, own))
            citable |= dict.fromkeys(names, theorem) if theorem.is_understood else {}
    return theorems


def check_theorems(documents: Sequence[Sequence[WrittenTheorem]], limits: Limits, cache: bool) -> list[CheckedTheorem]:
    """For each that has a proof."""
    raw: dict[int, Result | workers.Lost] = {}
    tasks = []
    for own in documents:
        for one in (one for one in own if one.derivation and one.passage.proof is not None):
            last = LastCheck(one, own, limits.timeout) if cache else None
            if last and last.result:
                raw[id(one)] = last.result
            else:
                tasks.append((one, own, last))
    outputs = workers.as_finished(partial(_checked, limits.timeout), tasks, limits.timeout, limits.jobs, warm_up)
    with closing(outputs):
        for index, output in outputs:
            one, _, last = tasks[index]
            raw[id(one)] = output if isinstance(output, workers.Lost) else output[0]
            if last and not isinstance(output, workers.Lost):
                last.replace(*output)
    names = sorted({name for one in raw.values() if isinstance(one, Result) for name in one.cites if name in shipped()})
    library = dict(zip(names, Run(Workspace(), limits, cache).cited([shipped()[name] for name in names]), strict=True))
    return [checked for own in documents for checked in outcomes([(one, raw.get(id(one))) for one in own], library)]


def _checked(
    timeout: float, task: tuple[WrittenTheorem, Sequence[WrittenTheorem], LastCheck | None]
) -> tuple[Result, Answers]:
    """With no last check, not even an empty one, the cache is not used."""
    from symslt.document.theorems.checker import check_written

    theorem, document, last = task
    assert theorem.derivation
    workspace = Workspace(one.derivation for one in document if one.derivation)
    stored = store.cached(theorem.derivation) if last else None
    check = partial(check_written, theorem.notes, theorem.closing)
    with answering_from(last.answers if last else {}) as answers:
        result, certificate = check_lines(workspace, theorem.derivation, timeout, stored=stored, check=check)
    if certificate:
        store.cache(theorem.derivation, certificate)
    return result, answers
