"""Printing the verdicts on a user's own notes: the theorems, and then a line a step, as editors and CI read them."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.cli import terminal
from symslt.document import summary
from symslt.proof.definitions import shipped_definitions
from symslt.proof.report import Finding, Line, Move, Result, Verdict

_SLIPS = (Verdict.REFUTED, Verdict.UNDEFINED, Verdict.SUSPECT)


def print_documents(theorems: Sequence[Result], displays: Sequence[Result], verbose: bool) -> None:
    """Beside theorems, only the steps that need attention are listed, slips first. `verbose` lists all, as read."""
    lines = [line for result in displays for line in result.lines]
    for theorem in theorems:
        _print_theorem(theorem, verbose)
    if theorems and not verbose:
        lines += [line for theorem in theorems for line in theorem.steps if line.move is Move.STEP]
        lines = [line for line in lines if line.finding and line.finding.verdict is not Verdict.PROVED]
        lines.sort(key=lambda line: not (line.finding and line.finding.verdict in _SLIPS))
    for line in lines:
        _print_step(line, verbose)
    if theorems:
        terminal.say(terminal.tally((theorem.verdict for theorem in theorems), "theorem"))
    if displays:
        terminal.say(summary(displays))


def _print_theorem(theorem: Result, verbose: bool) -> None:
    """With its statement as it was understood, since that is what the verdict is about."""
    name = " ".join(filter(None, ["theorem", theorem.title and f"({theorem.title})"]))
    assumes = (
        f"it assumes {', '.join(theorem.assumes)}" if theorem.assumes and theorem.verdict is Verdict.PROVED else ""
    )
    terminal.print_finding(
        theorem.place, Finding(theorem.verdict, ": ".join(filter(None, [name, theorem.message or assumes])))
    )
    for word, formulas in ("given", theorem.given), ("define", theorem.definitions), ("claim", theorem.claims):
        if formulas:
            terminal.say(f"    {word} {'; '.join(formulas)}")
    for notion in theorem.notions:
        if not (shared := shipped_definitions().get(notion.id)) or shared.notion != notion:
            terminal.say(f"    where {'; '.join(notion.equations)}")
    for line in theorem.lines:
        if line.finding and (line.move is Move.SAY or (verbose and line.move is Move.STEP)):
            terminal.print_finding(line.place, line.finding)
        elif verbose and line.move is Move.SAY:
            terminal.say(f"    line {line.place.line} was {line.text}")


def _print_step(line: Line, verbose: bool) -> None:
    """Definitions and skipped steps are only counted, unless `verbose`."""
    if line.finding and (verbose or line.finding.verdict is not Verdict.ASSUMED):
        terminal.print_finding(line.place, line.finding)
    elif verbose:
        terminal.say(f"{line.place}: skipped")
    for reading in line.formulas if verbose else ():
        terminal.say(f"    read as {reading}")
