"""`symslt check`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from symslt.cli.options import TIMEOUT, Force, Jobs, Json, NoCache, Targets, Timeout

if TYPE_CHECKING:
    from symslt.proof.report import Result

_UNDECIDED = ("tested", "unknown", "ambiguous", "error")


def check(
    targets: Targets = None,
    grid: Annotated[bool, typer.Option("--grid", help="Also test every scalar step on a grid, proved or not.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever a file is saved.")] = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="For documents: show how each step was read.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="For documents: also write a report.")] = None,
    force: Force = False,
    allow_undecided: Annotated[
        bool, typer.Option("--allow-undecided", help="For documents: fail only on a false or suspect step.")
    ] = False,
    as_json: Json = False,
    timeout: Timeout = TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Check the library, or your own .py, .tex and .md files."""
    import symslt
    from symslt import document
    from symslt.cli import records, terminal
    from symslt.cli.documents import print_documents
    from symslt.cli.watch import on_each_save

    named = targets or []

    def once() -> int:
        with terminal.progress_bar() as progress:
            results = symslt.check(
                *named,
                timeout=timeout,
                jobs=jobs,
                cache=not no_cache,
                grid=grid,
                progress=progress,
                on_failure=terminal.EarlyWarnings(),
            )
        displays = list(filter(document.is_display, results))
        theorems = list(filter(document.is_theorem, results))
        derived = [result for result in results if not (document.is_display(result) or document.is_theorem(result))]
        if as_json:
            summary = {"summary": document.summary(displays)} if displays else {}
            found = {
                "results": list(map(records.result, [*derived, *displays])),
                "theorems": list(map(records.theorem, theorems)),
            }
            terminal.print_json(found | summary)
        else:
            terminal.print_results(derived, list_lemmas=bool(named))
            if any(result.verdict in ("tested", "unknown") for result in derived):
                terminal.say("Split a line that has no proof into smaller steps, or cite a result: see symslt search.")
            if displays or theorems:
                print_documents(theorems, displays, verbose)
        steps = [step.finding.verdict for display in displays for step in display.steps if step.finding]
        steps += [theorem.verdict for theorem in theorems]
        excused = _UNDECIDED if allow_undecided else ()
        unwritten = [symslt.Verdict.ERROR] if html and not _reported([*theorems, *displays], html, force) else []
        return symslt.exit_status([*derived, *unwritten, *(verdict for verdict in steps if verdict not in excused)])

    if watch:
        on_each_save(named, once, as_json)
    raise typer.Exit(once())


def _reported(displays: list[Result], file: Path, force: bool) -> bool:
    """Whether the report was written. If not, this says why, and the verdicts stand."""
    from symslt import InputError
    from symslt.cli.terminal import print_error
    from symslt.notes.document_report import write_report

    try:
        if not displays:
            raise InputError("--html reports on .tex and .md files; for derivations, use symslt notes")
        write_report(displays, file, force)
    except InputError as error:
        print_error(error, as_json=False)
        return False
    return True
