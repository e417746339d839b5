"""`symslt export`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from symslt.cli.options import TIMEOUT, Jobs, Json, NoCache, Timeout


def export(
    targets: Annotated[
        list[str], typer.Argument(metavar="[LABEL ...] FILE ...", help="Documents; with no label, all their theorems.")
    ],
    out: Annotated[Path | None, typer.Option(metavar="FILE.py", help="By default, the document's name.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")] = False,
    as_json: Json = False,
    timeout: Timeout = TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Write theorems of a .tex or .md file as Python derivations, and check those."""
    import symslt
    from symslt.cli import records, terminal

    exported = symslt.export(*targets, out=out, force=force, timeout=timeout, jobs=jobs, cache=not no_cache)
    if as_json:
        results = list(map(records.result, exported.results))
        terminal.print_json({"results": results, "files": [str(exported.file)], "remarks": exported.remarks})
    else:
        terminal.print_results(exported.results)
        for line in (f"Wrote {exported.file}", *exported.remarks):
            terminal.say(line)
    raise typer.Exit(symslt.exit_status(exported.results))
