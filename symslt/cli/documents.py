"""Printing the verdicts on a user's own notes, a line a step, as editors and CI read them."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.cli import terminal
from symslt.document import summary
from symslt.proof.report import Result, Verdict


def print_steps(results: Sequence[Result], verbose: bool) -> None:
    """Definitions and skipped steps are only counted. `verbose` lists them too, and how each step was read."""
    for line in (line for result in results for line in result.lines):
        if line.finding and (verbose or line.finding.verdict is not Verdict.ASSUMED):
            terminal.print_finding(line.place, line.finding)
        elif verbose:
            terminal.say(f"{line.place}: skipped")
        if verbose:
            for reading in line.formulas:
                terminal.say(f"    read as {reading}")
    terminal.say(summary(results))
