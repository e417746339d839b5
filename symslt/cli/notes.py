"""`symslt notes`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from symslt.cli.options import TIMEOUT, Force, Jobs, Json, NoCache, Targets, Timeout
from symslt.notes.styles import Style


def notes(
    targets: Targets = None,
    style: Annotated[list[Style] | None, typer.Option(help="May be repeated; by default article and html.")] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")] = Path("notes"),
    prerequisites: Annotated[bool, typer.Option("--prerequisites", help="Include the results that are cited.")] = False,
    title: Annotated[str, typer.Option(help="The title of the notes.")] = "",
    settings: Annotated[Path | None, typer.Option(metavar="FILE", help="Read this in place of symslt.toml.")] = None,
    fragment: Annotated[bool, typer.Option("--fragment", help="Write a body to \\input into your document.")] = False,
    blank: Annotated[
        list[str] | None, typer.Option(metavar="WHAT", help="In exercises: steps, reasons, ID:N or ID:N:reason.")
    ] = None,
    draft: Annotated[bool, typer.Option("--draft", help="Write even if a step is false, and mark it.")] = False,
    force: Force = False,
    no_pdf: Annotated[bool, typer.Option("--no-pdf", help="Do not run TeX.")] = False,
    as_json: Json = False,
    timeout: Timeout = TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Check the library, or files of your own, and write lecture notes."""
    import symslt
    from symslt.cli import records, terminal

    with terminal.progress_bar() as progress:
        handouts = symslt.write_notes(
            *targets or [],
            styles=style or (),
            out=out,
            settings=settings,
            title=title,
            prerequisites=prerequisites,
            fragment=fragment,
            blanks=blank or (),
            draft=draft,
            force=force,
            pdf=not no_pdf,
            timeout=timeout,
            jobs=jobs,
            cache=not no_cache,
            progress=progress,
        )
    if as_json:
        lists = {name: list(map(str, getattr(handouts, name))) for name in ("files", "remarks", "failures")}
        terminal.print_json({"results": [records.result(result) for result in handouts.results], **lists})
    else:
        terminal.print_results(handouts.results, list_lemmas=bool(targets))
        for line in (*(f"Wrote {file}" for file in handouts.files), *handouts.remarks):
            terminal.say(line)
    for failure in handouts.failures:
        terminal.print_error(failure, as_json=False)
    raise typer.Exit(symslt.exit_status([*handouts.results, *(symslt.Verdict.ERROR for _ in handouts.failures)]))
