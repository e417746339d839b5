"""Printing verdicts. Users' text is never taken as markup, nor wrapped."""

from __future__ import annotations

import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from symslt.formula import AmbiguousFormula, InputError, Place
from symslt.proof.report import SEARCHING, UNCITED, UNNEEDED, Finding, Result, Role, Verdict
from symslt.proof.status import BAD_INPUT, FALSE, PASSED, UNDECIDED, passes, status

if TYPE_CHECKING:
    from symslt.proof.proving import Answer
    from symslt.proof.run import Progress

_COLOURS = {PASSED: "green", FALSE: "red", BAD_INPUT: "red", UNDECIDED: "yellow"}
_PATIENCE = 2  # seconds for which someone at a terminal waits for the report
_QUOTED = re.compile(r"\n    .*|`([^`\n]+)`")  # an indented line shows the input as it was typed
_CONTROLS = {code: repr(chr(code))[1:-1] for code in [*range(9), *range(11, 32), *range(127, 160)]}


def say(text: str, err: bool = False) -> None:
    typer.echo(_styled(text), err=err)


def print_json(record: object) -> None:
    typer.echo(json.dumps(record))


def print_error(error: InputError, as_json: bool) -> int:
    """Returns the exit status."""
    verdict = Verdict.AMBIGUOUS if isinstance(error, AmbiguousFormula) else Verdict.ERROR
    bare = copy(error)
    bare.place = None
    _verdict_line(f"{_short(error.place)}: " if error.place else "", verdict, f": {bare}", err=True)
    if as_json:
        print_json(
            {"results": [], "verdict": verdict, "message": str(bare)} | (vars(error.place) if error.place else {})
        )
    return status(verdict)


def print_answer(answer: Answer, named: bool, explain: bool) -> None:
    details = (f": {answer.message}" if answer.message else "") + _assuming(answer.assumes)
    _verdict_line(f"{answer.id}: " if named else "", answer.verdict, details)
    if explain:
        for sentence in answer.explanation:
            say(f"  {sentence}")


def print_results(results: Sequence[Result], list_lemmas: bool = False) -> None:
    """A line a result, with its failures below it, and the totals. Base lemmas that pass are only counted."""
    lemmas = [] if list_lemmas else [result for result in results if result.role is Role.LEMMA]
    others = [result for result in results if list_lemmas or result.role is not Role.LEMMA]
    listed = [*(lemma for lemma in lemmas if not passes(lemma)), *others]
    width = max((len(result.id) for result in listed), default=0)
    for result in listed:
        print_result(result, width)
    errata = [result for result in others if result.role is Role.ERRATUM]
    groups = {
        "base lemma": lemmas,
        "result": [one for one in others if one.role is not Role.ERRATUM],
        "erratum": errata,
    }
    for noun, group in groups.items():
        if group:
            say(tally((result.verdict for result in group), noun))


def print_result(result: Result, width: int = 0) -> None:
    remark = " (an erratum, as it should be)" if result.role is Role.ERRATUM and passes(result) else ""
    rest = f"{'':{10 - len(result.verdict)}}{result.id:{width}}  {result.title}{remark}{_assuming(result.assumes)}"
    _verdict_line("", result, rest.rstrip())
    for line in result.steps:
        if line.finding and line.finding.message.startswith((UNNEEDED, UNCITED)):
            print_finding(line.place, line.finding)
    print_failures([result])


def print_failures(results: Iterable[Result]) -> None:
    """`file:line: verdict: message` for each step that keeps a result from passing."""
    for result in results:
        if passes(result):
            continue
        failed = [
            (line.place, line.finding) for line in result.steps if line.finding and not passes(line.finding.verdict)
        ]
        for place, finding in failed:
            print_finding(place, finding)
        if result.role is Role.ERRATUM and result.verdict is Verdict.PROVED:
            _verdict_line(f"{_short(result.place)}: ", result, ": an erratum should be false, and this claim holds")
        elif result.message or not failed:
            _verdict_line(f"{_short(result.place)}: ", result, f": {result.message}")


def print_finding(place: Place, finding: Finding) -> None:
    _verdict_line(f"{_short(place)}: ", finding.verdict, f": {finding.message}" if finding.message else "")


def tally(verdicts: Iterable[Verdict], noun: str) -> str:
    """As in "3 claims: 2 proved, 1 refuted"."""
    counts = Counter(verdicts)
    nouns = noun if counts.total() == 1 else "errata" if noun == "erratum" else f"{noun}s"
    parts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if verdict in counts)
    return f"{counts.total()} {nouns}" + (f": {parts}" if parts else "")


class EarlyWarnings:
    """Prints failing lines on standard error as they come, once it is plain that the report will be a while."""

    def __init__(self) -> None:
        self._start, self._is_slow = time.monotonic(), False
        self._held: list[tuple[Place, Finding]] = []

    def __call__(self, place: Place, finding: Finding) -> None:
        self._held.append((place, finding))
        self._is_slow |= finding.message.startswith(SEARCHING)
        if self._is_slow or (sys.stderr.isatty() and time.monotonic() - self._start > _PATIENCE):
            for place, finding in self._held:
                verdict = "" if finding.message.startswith(SEARCHING) else f"{finding.verdict}: "
                if sys.stderr.isatty():
                    sys.stderr.write("\r\x1b[K")  # the progress bar is drawn again below
                say(f"... {_short(place)}: {verdict}{finding.message}", err=True)
            self._held.clear()


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """On a terminal only, and gone once the work is done."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    columns = progress.TextColumn("Checking"), progress.BarColumn(), progress.MofNCompleteColumn()
    bar = progress.Progress(  # with no thread and no redirection, since workers are forked meanwhile
        *columns,
        console=console.Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task("", total=None, visible=False)
    with bar:
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True, refresh=True)


def _verdict_line(before: str, outcome: Result | Verdict, after: str, err: bool = False) -> None:
    word = typer.style(outcome if isinstance(outcome, Verdict) else outcome.verdict, fg=_COLOURS[status(outcome)])
    typer.echo(_styled(before) + word + _styled(after), err=err)


def _styled(text: str) -> str:
    """Messages put a formula between backticks. On a terminal it is coloured instead, and in a pipe left plain."""
    return _QUOTED.sub(lambda part: typer.style(part[1], fg="cyan") if part[1] else part[0], text.translate(_CONTROLS))


def _assuming(names: Sequence[str]) -> str:
    return f" (assumes {', '.join(names)})" if names else ""


def _short(place: Place) -> Place:
    with suppress(ValueError, OSError):
        return Place(str(Path(place.file).relative_to(Path.cwd())), place.line)
    return place
