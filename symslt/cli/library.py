"""`symslt list`, `search`, `show`, `axioms` and `new`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

import symslt
from symslt.cli.explore import Files
from symslt.cli.options import TIMEOUT, Jobs, Json, NoCache, Targets, Timeout


def contents(
    targets: Targets = None,
    lemmas: Annotated[bool, typer.Option("--lemmas", help="Include the base lemmas.")] = False,
    definitions: Annotated[bool, typer.Option("--definitions", help="List definitions and settings instead.")] = False,
    as_json: Json = False,
) -> None:
    """List the results that can be cited, without checking them."""
    from symslt.cli import records, terminal

    derivations: list[symslt.Derivation | symslt.Notion] = []
    derivations += symslt.definitions(*targets or ()) if definitions else symslt.contents(*targets or (), lemmas=lemmas)
    if as_json:
        terminal.print_json([records.heading(derivation) for derivation in derivations])
        return
    width = max((len(derivation.id) for derivation in derivations), default=0)
    for k, one in enumerate(derivations):
        if not k or one.chapter != derivations[k - 1].chapter:
            terminal.say(one.chapter)
        terminal.say(f"  {one.id:{width}}  {one.title}" + ("" if one.role == "theorem" else f" ({one.role})"))


def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD ...", help="Words, or a formula like the claim.")],
    file: Files = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="How many to show.")] = 8,
    as_json: Json = False,
) -> None:
    """Find a result or a lemma to cite, and print its statement."""
    from symslt.cli import blackboard, records, terminal

    found = symslt.search(" ".join(words), *file or ())
    notions = symslt.definitions(*file or (), query=" ".join(words))[:limit]
    if as_json:
        results = [records.heading(one) | records.statement(one) for one in found[:limit]]
        terminal.print_json([*results, *map(records.notion, notions)])
        return
    for one in found[:limit]:
        terminal.say("\n  ".join([f"{one.id}: {one.title}", *blackboard.statement(**records.statement(one))]))
    for notion in notions:
        terminal.say("\n  ".join([f"{notion.id}: {notion.title} ({notion.role})", *blackboard.notion(notion)]))
    if not found and not notions:
        terminal.say("No result has any of these words.")
    elif found[limit:]:
        terminal.say(f"{len(found) - limit} more; add a word, or raise --limit.")


def show(
    name: Annotated[str, typer.Argument(metavar="ID", help="A result, a label, a definition, a setting or an axiom.")],
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE ...]", help="Where else to look for it.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Say under each line how it was proved.")] = False,
    as_json: Json = False,
    timeout: Timeout = TIMEOUT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Show a result with its checked proof."""
    from symslt.cli import blackboard, records, terminal

    if axiom := next((axiom for axiom in symslt.axioms() if axiom.id == name), None):
        return terminal.print_json(vars(axiom)) if as_json else terminal.say(blackboard.axiom(axiom))
    try:
        result = symslt.show(name, *files or (), timeout=timeout, jobs=jobs, cache=not no_cache)
    except symslt.InputError:
        from symslt.document import sort_targets

        _, others = sort_targets(files or ())
        if not (notion := next((one for one in symslt.definitions(*others) if one.id == name), None)):
            raise
        heading = filter(None, [f"{name}: {notion.title} ({notion.role})", notion.prose])
        text = "\n".join([*heading, "", *blackboard.notion(notion)])
        return terminal.print_json(records.notion(notion)) if as_json else terminal.say(text)
    if as_json:
        terminal.print_json(records.result(result))
    else:
        terminal.say("\n".join(blackboard.result(result, explain)) + "\n")
        terminal.print_result(result)
    raise typer.Exit(symslt.exit_status([result]))


def axioms(as_json: Json = False) -> None:
    """List the axioms and definitions that every proof rests on."""
    from symslt.cli import blackboard, terminal

    if as_json:
        terminal.print_json([vars(axiom) for axiom in symslt.axioms()])
    else:
        terminal.say("\n".join(map(blackboard.axiom, symslt.axioms())))


def new(file: Annotated[Path, typer.Argument(metavar="FILE.py", help="It must not exist yet.")]) -> None:
    """Start a file of derivations from a small example."""
    from symslt.cli import terminal

    terminal.say(f"Wrote {symslt.new(file)}. Check it with: symslt check {file}")
