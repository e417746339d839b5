"""`symslt best`, `solve` and `plot`."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from symslt.cli.options import Force, Jobs, Json, NoCache, Timeout
from symslt.proof.limits import CLAIM_TIMEOUT

if TYPE_CHECKING:
    from symslt.explore.session import Outcome

Given = Annotated[list[str] | None, typer.Option(metavar="H", help="A hypothesis; may be repeated.")]
Integers = Annotated[list[str] | None, typer.Option(metavar="n", help="A symbol that is an integer.")]
At = Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A number, or a formula; may be repeated.")]
Files = Annotated[list[Path] | None, typer.Option(metavar="FILE.py", help="Your own results and definitions.")]


class Direction(StrEnum):
    SMALLEST = "smallest"
    LARGEST = "largest"


def best(
    claim: Annotated[str, typer.Argument(help="A formula with a constant, such as 'log(x) <= c*sqrt(x)'.")],
    constant: Annotated[str, typer.Option("--for", metavar="c", help="The constant, in the claim or a hypothesis.")],
    given: Given = None,
    integer: Integers = None,
    direction: Annotated[Direction | None, typer.Option(help="Which end, if the claim holds in a range.")] = None,
    by: Annotated[list[str] | None, typer.Option(metavar="ID", help="A result to use.")] = None,
    file: Files = None,
    as_json: Json = False,
    timeout: Timeout = CLAIM_TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Find the sharpest value of a constant."""
    import symslt

    found = symslt.best(
        claim,
        constant,
        given or (),
        _names(integer),
        direction=direction,
        by=by or (),
        files=file or (),
        timeout=timeout,
        jobs=jobs,
        cache=not no_cache,
    )
    report(found, as_json, ("lower", "upper", "exact", "conjecture", "fails_for"), direction=found.direction)


def solve(
    claim: Annotated[str, typer.Argument(metavar="CLAIM | ID", help="An inequality, or a result with a bound.")],
    unknown: Annotated[str | None, typer.Option("--for", metavar="n", help="The symbol to solve for.")] = None,
    given: Given = None,
    integer: Integers = None,
    at: At = None,
    file: Files = None,
    as_json: Json = False,
    timeout: Timeout = CLAIM_TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Turn a bound into a sample size or a radius."""
    import symslt

    found = symslt.solve(
        claim,
        unknown,
        given or (),
        _names(integer),
        at or (),
        files=file or (),
        timeout=timeout,
        jobs=jobs,
        cache=not no_cache,
    )
    fields = {name: getattr(found, name) for name in ("given", "is_necessary", "direction", "says_nothing")}
    number = None if found.value is None else int(found.value) if found.value.is_Integer else float(found.value)
    fields |= {"value": number, "formula": _in_claim_syntax(found.written.get("value"))}
    report(found, as_json, ("condition", "holds_for", "conjecture"), **fields)


def plot(
    subjects: Annotated[list[str], typer.Argument(metavar="TERM | ID ... | CLAIM", help="What to draw.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The .pdf, .svg or .png file to write.")],
    force: Force = False,
    over: Annotated[str | None, typer.Option(metavar="n", help="The symbol along the horizontal axis.")] = None,
    at: At = None,
    x_range: Annotated[str | None, typer.Option("--range", metavar="A..B", help="Its range, as in 10..1e6.")] = None,
    y_range: Annotated[str | None, typer.Option(metavar="A..B", help="The range of the vertical axis.")] = None,
    log_x: Annotated[bool | None, typer.Option("--log-x/--linear-x", help="By default, as suits the range.")] = None,
    log_y: Annotated[bool | None, typer.Option("--log-y/--linear-y", help="By default, as suits the curves.")] = None,
    label: Annotated[list[str] | None, typer.Option(metavar="TEXT", help="For the legend; one a curve.")] = None,
    x_label: Annotated[str, typer.Option(metavar="TEXT", help="For the horizontal axis.")] = "",
    y_label: Annotated[str, typer.Option(metavar="TEXT", help="For the vertical axis.")] = "",
    title: Annotated[str, typer.Option(metavar="TEXT", help="Any of these may have LaTeX between dollar signs.")] = "",
    losses: Annotated[bool, typer.Option("--losses", help="Draw margin losses, and their psi-transforms.")] = False,
    given: Given = None,
    integer: Integers = None,
    file: Files = None,
    as_json: Json = False,
    timeout: Timeout = CLAIM_TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Draw bounds with their crossings, a claim with its counterexample, or losses."""
    import symslt
    from symslt.cli import terminal

    if unknown := [subject for subject in subjects if subject.startswith("--")]:
        raise symslt.InputError(f"there is no option {unknown[0]}")
    picture = symslt.plot(
        *subjects,
        over=over,
        at=at or (),
        given=given or (),
        integers=_names(integer),
        losses=losses,
        x_range=x_range,
        y_range=y_range,
        log_x=log_x,
        log_y=log_y,
        labels=label or (),
        x_label=x_label,
        y_label=y_label,
        title=title,
        out=out,
        force=force,
        files=file or (),
        timeout=timeout,
        jobs=jobs,
        cache=not no_cache,
    )
    if picture.panels and not as_json:
        terminal.say(f"Wrote {out}")
    if picture.message or as_json:
        crossings = [crossing._asdict() for crossing in picture.crossings]
        written = str(out) if picture.panels else None
        report(picture, as_json, file=written, crossings=crossings, is_complete=picture.is_complete)


def report(outcome: Outcome, as_json: bool, formulas: tuple[str, ...] = (), **fields: object) -> NoReturn:
    """Print an answer, and exit with its status. `formulas` and `fields` are for the JSON."""
    import symslt
    from symslt.cli import terminal

    if as_json:
        common = {name: getattr(outcome, name) for name in ("verdict", "message", "counterexample", "assumes")}
        terminal.print_json(common | {name: _in_claim_syntax(outcome.written.get(name)) for name in formulas} | fields)
    else:
        answer = symslt.Answer("", outcome.verdict, message=outcome.message, assumes=outcome.assumes)
        terminal.print_answer(answer, named=False, explain=False)
    raise typer.Exit(symslt.exit_status([outcome.verdict]))


def _in_claim_syntax(formula: str | None) -> str | None:
    return formula and formula.replace("^", "**")


def _names(options: list[str] | None) -> list[str]:
    return [name for listed in options or () for name in listed.split(",")]
