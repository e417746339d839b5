"""Finding and checking the theorems that a command names."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from symslt.document.check import SUFFIXES, read_documents
from symslt.document.labelled.naming import PLACE, named, no_such
from symslt.document.labelled.transcribing import Transcribed, transcribed
from symslt.document.own_definitions import own_definitions
from symslt.document.theorems.compiling import WrittenTheorem
from symslt.document.theorems.running import check_theorems
from symslt.formula import InputError
from symslt.proof.definitions import Shared
from symslt.proof.limits import Limits
from symslt.proof.report import Verdict
from symslt.proof.targets import Target, select


class WrittenTargets(NamedTuple):
    found: list[Transcribed]  # the theorems that were asked for, each after those that it cites
    others: list[Target]  # the targets that are no documents and no labels


def written_result(name: Target, files: Sequence[Target], limits: Limits, cache: bool) -> WrittenTargets:
    """For a command that takes one result: the theorem with this name, if the documents among `files` have one."""
    if _is_document(name):
        raise InputError(f"give the label of a theorem, and then its file {name}")
    return _selected([name], files, limits, cache)


def written_results(targets: Sequence[Target], limits: Limits, cache: bool) -> WrittenTargets:
    """The theorems that the targets name or, if they name none, all those with a proof in the documents among them."""
    names = [one for one in targets if isinstance(one, str) and not (_is_document(one) or _is_file(one))]
    return _selected(names, [one for one in targets if one not in names], limits, cache, all_by_default=True)


def _selected(
    names: Sequence[Target], files: Sequence[Target], limits: Limits, cache: bool, all_by_default: bool = False
) -> WrittenTargets:
    """Raises `InputError` for a name that is neither a theorem's nor a result's."""
    places = [place[1] for name in names if isinstance(name, str) and (place := PLACE.fullmatch(name))]
    paths = list(dict.fromkeys(Path(str(one)) for one in (*files, *places) if _is_document(one)))
    if not paths:
        return WrittenTargets([], [*names, *files] if all_by_default else list(files))
    definitions, others = own_definitions([one for one in files if not _is_document(one)], limits.timeout)
    documents = _read(paths, definitions)
    theorems = [theorem for document in documents for theorem in document]
    workspace, _ = select(others, limits.timeout)
    asked = []
    for name in names:
        if isinstance(name, str) and (theorem := named(name, theorems)):
            asked.append(theorem)
        elif isinstance(name, str) and not any(name in (one.id, one.chapter) for one in workspace):
            raise no_such(name, theorems, paths)
        elif all_by_default:
            others.append(name)
    if all_by_default and not asked:
        asked = [theorem for theorem in theorems if theorem.passage.proof is not None]
        if not asked:
            raise InputError(f"no theorem in {', '.join(map(str, paths))} has a proof")
    taken, found = {derivation.id for derivation in workspace.own}, []
    for document in documents:
        if own := [theorem for theorem in document if any(theorem is one for one in asked)]:
            found += transcribed(document, check_theorems([_with_cited(own, document)], limits, cache), own, taken)
    return WrittenTargets(found, others)


def _read(paths: Sequence[Path], definitions: Mapping[str, Shared]) -> list[list[WrittenTheorem]]:
    """Raises `InputError` if there is no theorem because a file cannot be read."""
    displays, documents = read_documents(paths, definitions)
    for step in (step for display in displays for step in display.steps if not any(documents)):
        if step.finding and step.finding.verdict is Verdict.ERROR and not step.latex:
            raise InputError(step.finding.message, step.place)
    return documents


def _with_cited(asked: Sequence[WrittenTheorem], document: Sequence[WrittenTheorem]) -> list[WrittenTheorem]:
    needed = {theorem.id for theorem in asked}
    for theorem in reversed(document):
        if theorem.id in needed and theorem.derivation:
            needed.update(str(reason.cited) for item in theorem.derivation.script.items() for reason in item.by)
            needed.update(theorem.closing)
    return [theorem for theorem in document if theorem.id in needed]


def _is_document(target: Target) -> bool:
    return isinstance(target, str | os.PathLike) and Path(target).suffix.lower() in SUFFIXES


def _is_file(target: str) -> bool:
    return os.path.exists(target) or target.lower().endswith(".py")
