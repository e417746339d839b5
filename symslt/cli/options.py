"""The options that commands share."""

from __future__ import annotations

from typing import Annotated

import typer

from symslt.proof.limits import MAX_TIMEOUT, MIN_TIMEOUT, TIMEOUT

__all__ = ["TIMEOUT", "Force", "Jobs", "Json", "NoCache", "Targets", "Timeout"]

Force = Annotated[bool, typer.Option("--force", help="Overwrite files that were edited or are not ours.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Timeout = Annotated[
    float, typer.Option(metavar="SECONDS", min=MIN_TIMEOUT, max=MAX_TIMEOUT, help="The time for each claim or step.")
]
Jobs = Annotated[int | None, typer.Option(metavar="N", min=1, help="Worker processes; by default one a core.")]
NoCache = Annotated[
    bool, typer.Option("--no-cache", help="Ignore the cache and certificates, and search for every proof afresh.")
]
Targets = Annotated[
    list[str] | None,
    typer.Argument(metavar="[ID | CHAPTER | FILE | DIR ...]", help="By default, the whole shipped library."),
]
