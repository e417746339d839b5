"""`symslt certify`."""

from __future__ import annotations

from typing import Annotated

import typer

from symslt.cli.options import TIMEOUT, Jobs, Json, Targets, Timeout


def certify(
    targets: Targets = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write no certificate, and exit 3 if a file is out of date.")
    ] = False,
    grid: Annotated[
        bool, typer.Option("--grid", help="Also test every scalar step on a grid, as `check` does.")
    ] = False,
    as_json: Json = False,
    timeout: Timeout = TIMEOUT,
    jobs: Jobs = None,
) -> None:
    """Keep the proofs of .py files beside them, so that later checks replay them and need no search."""
    import symslt
    from symslt.cli import records, terminal

    with terminal.progress_bar() as progress:
        done = symslt.certify(*targets or (), write=not check, timeout=timeout, jobs=jobs, grid=grid, progress=progress)
    if as_json:
        terminal.print_json({"stale": list(map(str, done.stale)), "results": list(map(records.result, done.failures))})
    else:
        for result in done.failures:
            terminal.print_result(result)
        for file in done.stale:
            terminal.say(f"{file} is out of date" if check else f"Wrote {file}")
        if not (done.stale or done.failures):
            terminal.say("The certificates are up to date.")
    undecided = [symslt.Verdict.UNKNOWN] if check and done.stale else []
    raise typer.Exit(symslt.exit_status([*done.failures, *undecided]))
