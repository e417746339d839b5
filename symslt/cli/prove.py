"""`symslt prove`."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from typing import Annotated

import typer

from symslt.cli.options import Jobs, Json, NoCache, Timeout
from symslt.proof.limits import CLAIM_TIMEOUT


def prove(
    claim: Annotated[str | None, typer.Argument(help="A formula, such as 'log(1 + x) <= x'.")] = None,
    given: Annotated[list[str] | None, typer.Option(metavar="H", help="A hypothesis; may be repeated.")] = None,
    integer: Annotated[list[str] | None, typer.Option(metavar="n", help="A symbol that is an integer.")] = None,
    by: Annotated[list[str] | None, typer.Option(metavar="ID", help="A result of the library to use.")] = None,
    files: Annotated[
        list[str] | None, typer.Option("--file", metavar="FILE.py", help="A file of your own definitions.")
    ] = None,
    batch: Annotated[
        list[str] | None, typer.Option(metavar="FILE.jsonl", help="Claims, one a line; - for stdin.")
    ] = None,
    latex: Annotated[bool, typer.Option("--latex", help="Read the claim as LaTeX, even without a command.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say how the proof goes.")] = False,
    as_json: Json = False,
    timeout: Timeout = CLAIM_TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Prove or refute a claim, or a file of claims."""
    import symslt
    from symslt.cli import records, terminal

    if (claim is None) == (not batch):
        raise symslt.InputError("give either a claim or --batch FILE.jsonl")
    if batch and (given or integer or by or latex):
        raise symslt.InputError('with --batch, each row has its own "latex", "given", "integers" and "by"')
    names = [name for listed in integer or () for name in listed.split(",")]
    rows = [row for file in batch or () for row in symslt.read_batch(file)]
    claims = rows or [symslt.Claim(claim or "", given or (), names, by or (), latex)]
    verdicts: Counter[symslt.Verdict] = Counter()
    with closing(
        symslt.prove_all(claims, files=files or (), timeout=timeout, jobs=jobs, cache=not no_cache)
    ) as answers:
        for answer in answers:
            verdicts[answer.verdict] += 1
            if as_json:
                terminal.print_json(records.answer(answer))
            else:
                terminal.print_answer(answer, named=bool(batch), explain=explain)
    if batch and not as_json:
        terminal.say(terminal.tally(verdicts.elements(), "claim"))
    raise typer.Exit(symslt.exit_status(verdicts))
