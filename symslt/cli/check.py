"""`symslt check`."""

from __future__ import annotations

from typing import Annotated

import typer

from symslt.cli.options import TIMEOUT, Jobs, Json, NoCache, Targets, Timeout


def check(
    targets: Targets = None,
    grid: Annotated[bool, typer.Option("--grid", help="Also test every scalar step on a grid, proved or not.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever a file is saved.")] = False,
    as_json: Json = False,
    timeout: Timeout = TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Check the library, or files of your own."""
    import symslt
    from symslt.cli import records, terminal
    from symslt.cli.watch import on_each_save

    named = targets or []

    def once() -> int:
        with terminal.progress_bar() as progress:
            results = symslt.check(*named, timeout=timeout, jobs=jobs, cache=not no_cache, grid=grid, progress=progress)
        if as_json:
            terminal.print_json({"results": [records.result(result) for result in results]})
        else:
            terminal.print_results(results, list_lemmas=bool(named))
        return symslt.exit_status(results)

    if watch:
        on_each_save(named, once, as_json)
    raise typer.Exit(once())
