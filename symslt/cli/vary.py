"""`symslt vary`."""

from __future__ import annotations

from itertools import zip_longest
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING, Annotated

import typer

from symslt.cli.calibrate import calibrate
from symslt.cli.explore import At, Files, Given, report
from symslt.cli.options import TIMEOUT, Force, Jobs, Json, NoCache, Timeout

if TYPE_CHECKING:
    from symslt.explore.variant import Variant

_COLUMN = 56


def vary(
    name: Annotated[str, typer.Argument(metavar="ID", help="The result to vary, or a label in a --file.")],
    values: Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Another choice.")] = None,
    swap: Annotated[list[str] | None, typer.Option(metavar="OLD=NEW", help="One lemma for another.")] = None,
    drop: Annotated[list[str] | None, typer.Option(metavar="H", help="A hypothesis to do without.")] = None,
    optimise: Annotated[str | None, typer.Option(metavar="NAME", help="Find the best value of a choice.")] = None,
    at: At = None,
    given: Given = None,
    file: Files = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE.py | DIR", help="Write a derivation, or notes.")] = None,
    force: Force = False,
    as_json: Json = False,
    timeout: Timeout = TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Change a proof and derive the new theorem; with no change, list what could be changed."""
    import symslt
    from symslt.cli import records, terminal

    chosen = _pairs(values, "--set NAME=VALUE")
    if name == "hinge_calibration" and list(chosen) == ["phi"]:  # another loss has another statement altogether
        if swap or drop or optimise or given or out:
            raise symslt.InputError("another loss is `symslt calibrate`, which takes no other change and no --out")
        calibrate(chosen["phi"], at, as_json=as_json, timeout=timeout, jobs=jobs, no_cache=no_cache)  # which exits
    variant = symslt.vary(
        name,
        *file or (),
        set=chosen,
        swap=dict(_pairs(swap, "--swap OLD=NEW")),
        drop=drop or (),
        given=given or (),
        optimise=optimise,
        at=at or (),
        timeout=timeout,
        cache=not no_cache,
    )
    written = []
    if out and variant:
        is_file = out.suffix.lower() == ".py"
        target = out if is_file else out / "variant.py"
        if not force and target.resolve() in [one.resolve() for one in file or ()]:
            raise symslt.InputError(f"{target} is the file that was read; --force overwrites")
        written = [variant.save(target, force)]
        written += [] if is_file else symslt.write_notes(written[0], out=out, force=force, jobs=jobs).files
    if not as_json:
        for line in (*_side_by_side(variant), *(f"Wrote {path}" for path in written)):
            terminal.say(line)
    result = records.result(variant.results[-1]) if variant.results else {}
    statement = {key: result.get(key) for key in ("given", "definitions", "claim")}
    lists = {key: getattr(variant, key) for key in ("choices", "unused", "slack", "is_original")}
    changes = [change._asdict() for change in variant.changes]
    report(variant, as_json, ("optimum",), **statement, **lists, changes=changes, files=list(map(str, written)))


def _pairs(options: list[str] | None, form: str) -> dict[str, str]:
    from symslt import InputError

    parts = [option.partition("=") for option in options or ()]
    if not all(name.strip() and value.strip() for name, _, value in parts):
        raise InputError(f"write this as {form}")
    pairs = {name.strip(): value.strip() for name, _, value in parts}
    if len(pairs) < len(parts):
        raise InputError(f"a name is given twice in {form}")
    return pairs


def _side_by_side(variant: Variant) -> list[str]:
    """What is new in the statement beside what it replaces, and then the lines of the proofs that changed."""
    rows = [("", "original", "variant"), *variant.statements]
    lines = []
    if variant.statements:
        for word, *sides in rows:
            columns = [wrap(side, _COLUMN, break_on_hyphens=False) for side in sides]
            for k, (old, new) in enumerate(zip_longest(*columns, fillvalue="")):
                lines.append(f"{word * (k == 0):7}{old:{_COLUMN}} | {new}".rstrip())
    for change in variant.changes:
        lines += [f"{change.id}, line {change.line}:", f"  - {change.old}", f"  + {change.new}"]
    return lines
