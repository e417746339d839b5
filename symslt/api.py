"""The functions behind the commands `check`, `show`, `list`, `search`, `axioms` and `new`."""

from __future__ import annotations

import os
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from symslt.formula import InputError
from symslt.kernel.axioms import AXIOMS
from symslt.proof.definitions import shipped_definitions
from symslt.proof.derivation import Derivation
from symslt.proof.files import write_file
from symslt.proof.limits import TIMEOUT, Limits
from symslt.proof.lookup import has_words, matching
from symslt.proof.notions import Notion
from symslt.proof.report import Result, Role
from symslt.proof.run import OnFailure, Progress, Run, check_results
from symslt.proof.targets import Target, select
from symslt.proof.threads import in_turn


@dataclass(frozen=True)
class Axiom:
    id: str
    statement: str
    declares: tuple[str, ...]
    is_definition: bool


@in_turn()
def check(
    *targets: Target,
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
    grid: bool = False,
    progress: Progress | None = None,
    on_failure: OnFailure | None = None,
) -> list[Result]:
    """Check ids, chapters, files, folders and derivations; by default, the shipped library.

    A `.tex` or `.md` file gives a result for each display, and a file that cannot be loaded gives an `error`.
    `timeout` is in seconds a step. Raises `InputError` if a target does not exist, or if there is nothing to check.
    `on_failure` is called with a `Place` and a `Finding` as soon as a line of your own derivation fails or is slow.
    """
    from symslt.document import check_documents, sort_targets
    from symslt.document.own_definitions import own_definitions

    documents, others = sort_targets(targets)
    own, others = own_definitions(others, timeout) if documents else ({}, others)
    results = []
    if others or not documents:
        results += check_results(
            others,
            required=not documents,
            timeout=timeout,
            jobs=jobs,
            cache=cache,
            grid=grid,
            progress=progress,
            on_failure=on_failure,
        )
    if documents:
        results += check_documents(
            documents, timeout=timeout, jobs=jobs, cache=cache, progress=progress, definitions=own
        )
    if not results:
        raise InputError(f"there is no display or derivation to check in {', '.join(map(str, targets))}")
    return results


@in_turn()
def show(name: str, *files: Target, timeout: float = TIMEOUT, jobs: int | None = None, cache: bool = True) -> Result:
    """One checked result, of the shipped library or of `files`. A theorem of a document goes by its label."""
    limits, others = Limits(timeout, jobs), list(files)
    if files or not name.isidentifier():  # or else the readers of documents need not be imported
        from symslt.document.labelled.selecting import written_result

        written, others = written_result(name, files, limits, cache)
        if written:
            return written[-1].result
    workspace, _ = select(others, timeout)
    return Run(workspace, limits, cache).results([workspace.library[name]])[0]


@in_turn()
def contents(*targets: Target, lemmas: bool = False) -> list[Derivation]:
    """The derivations of the targets, unchecked. The whole library's base lemmas are left out unless `lemmas`."""
    return [one for one in select(targets)[1] if lemmas or targets or one.role is not Role.LEMMA]


@in_turn()
def search(query: str, *files: Target) -> list[Derivation]:
    """The results and lemmas, shipped or of `files`, that best match some words or a formula. They are not checked."""
    return matching(query, select(files)[0].library)


@in_turn()
def definitions(*files: Target, query: str = "") -> list[Notion]:
    """The definitions and settings of `files`, and then the shipped ones; or those that have the words of `query`."""
    notions = [*select(files)[0].notions, *(shared.notion for shared in shipped_definitions().values())]
    return [notion for notion in dict.fromkeys(notions) if not query or has_words(query, notion)]


def axioms() -> list[Axiom]:
    """All that proofs start from."""
    return [Axiom(name, axiom.statement, axiom.declares, axiom.is_definition) for name, axiom in AXIOMS.items()]


def new(file: str | os.PathLike[str]) -> Path:
    """Write a small derivation to start from. An existing file is never overwritten."""
    path = Path(file)
    if path.suffix.lower() != ".py":
        raise InputError(f"the name of a file of derivations ends in .py, unlike {os.fspath(file)!r}")
    starter = resources.files("symslt.templates").joinpath("starter.py").read_bytes()
    return write_file(path, starter, overwrite=False)
