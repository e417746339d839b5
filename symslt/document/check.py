"""Checking `.tex` and `.md` files: a result for each display, with a line for each step, and one for each theorem."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from symslt.document.latex_file import is_master, latex_parts
from symslt.document.markdown_file import markdown_parts
from symslt.document.parts import Directive, Fault, Math, Part, SourceFile
from symslt.document.sentences import sentences
from symslt.document.steps import displays, too_large
from symslt.document.survey import Survey
from symslt.document.task import FAILED, HOLDS_IF, DisplayedMath, Step, fault
from symslt.document.theorems import outcomes
from symslt.document.theorems.compiling import WrittenTheorem
from symslt.document.theorems.running import check_theorems, theorems_in
from symslt.document.verdicts import Settled, settle_steps
from symslt.formula import InputError, Node, Place, to_text
from symslt.formula.latex.naming import named
from symslt.proof.definitions import Shared
from symslt.proof.limits import TIMEOUT, Limits
from symslt.proof.report import Line, Move, Result, Role, Verdict, weakest
from symslt.proof.run import Progress
from symslt.proof.targets import Target, as_path, files_in, python_files

SUFFIXES = frozenset({".tex", ".md", ".markdown", ".qmd", ".rmd"})
CHAPTER = "document"  # of each result that stands for a display
_DECISIVE = (Verdict.PROVED, Verdict.ASSUMED, *FAILED)
_NOTHING = "there is no display to check"
CONDITIONAL = "holding under unstated conditions"


def check_documents(
    files: Sequence[str | os.PathLike[str]],
    *,
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
    definitions: Mapping[str, Shared] | None = None,
) -> list[Result]:
    """A file that another includes is checked once. One that cannot be read gets an `error`, and the rest go on.

    `definitions` are the user's own, by id.
    """
    limits = Limits(timeout, jobs)
    found, written = read_documents(files, definitions)
    steps = [step for display in found for step in display.steps]
    theorems = check_theorems(written, limits, cache)
    within = {key: outcome for theorem in theorems for key, outcome in theorem.steps.items()}
    decided = {step: within[step.key] for step in steps if _is_decided(step, within.get(step.key))}
    for step, outcome in decided.items():
        step.task, step.finding = None, outcome.finding
    searched = {key for theorem in theorems if theorem.written.is_understood for key in theorem.steps}
    for step in steps:
        if step.task and step.key in searched and _was_searched(within[step.key]):
            step.task = replace(step.task, searched=True)
    settled = settle_steps(steps, limits, cache, progress) | decided
    settled |= {step: within[step.key] for step in steps if step.key in within and _says_nothing(settled[step])}
    results = [result for display in found if (result := _result(display, settled))]
    results += [theorem.result for theorem in theorems]
    if files and not results:  # an `error` like any other, which a hook that allows those lets pass
        nothing = fault(Place(str(files[0]), 1), _NOTHING)
        return list(filter(None, [_result(nothing, {step: Settled(step.finding) for step in nothing.steps})]))
    return results


def _is_decided(step: Step, outcome: Settled | None) -> bool:
    """Whether its theorem has settled it. Any other step is tried alone, with what it can be granted."""
    is_skipped = not (step.task or step.finding)
    finding = outcome and outcome.finding
    return bool(
        finding and not is_skipped and (finding.verdict in _DECISIVE or finding.message.startswith("follows from"))
    )


def _was_searched(outcome: Settled) -> bool:
    return bool(outcome.finding and outcome.finding.verdict is not Verdict.ERROR)


def _says_nothing(alone: Settled) -> bool:
    finding = alone.finding
    return bool(
        finding and finding.verdict in (Verdict.UNKNOWN, Verdict.ERROR) and not finding.message.startswith(HOLDS_IF)
    )


def read_documents(
    files: Sequence[str | os.PathLike[str]], definitions: Mapping[str, Shared] | None = None
) -> tuple[list[DisplayedMath], list[list[WrittenTheorem]]]:
    """All the displays, and the theorems of each document."""
    found: list[DisplayedMath] = []
    theorems = []
    sources = []
    for file in files:
        try:
            sources.append(SourceFile(Path(file)))
        except InputError as error:
            found.append(fault(Place(str(file), 1), error.message))
    for parts in _documents(sources):
        if refusal := too_large(parts):
            found.append(refusal)
            continue
        survey = Survey(units := list(sentences(parts)))
        found += displays(units, survey)
        theorems.append(theorems_in(units, survey, definitions or {}))
    return found, theorems


def sort_targets(targets: Sequence[Target]) -> tuple[list[Path], list[Target]]:
    """The documents among the targets and in their folders, and the targets that are left to check as derivations."""
    documents: list[Path] = []
    others = []
    for target in targets:
        path = as_path(target)
        found = _documents_at(path) if path else []
        documents += found
        if not found or (path and path.is_dir() and python_files(path)):
            others.append(target)
    return documents, others


def _documents_at(path: Path) -> list[Path]:
    if path.is_dir():
        files = files_in(path, SUFFIXES)
        return files if any(map(_may_have_steps, files)) else []  # a README beside derivations is no fault
    return [path] if path.suffix.lower() in {*SUFFIXES, ".txt"} else []


def _may_have_steps(file: Path) -> bool:
    try:
        (parts,) = _documents([SourceFile(file)])
    except InputError:
        return True
    return any(isinstance(part, Directive | Fault) or (isinstance(part, Math) and part.displayed) for part in parts)


def _documents(sources: list[SourceFile]) -> Iterator[list[Part]]:
    done: set[Path] = set()
    for source in sorted(sources, key=lambda source: source.is_latex and not is_master(source)):
        if source.path.resolve() not in done:
            parts, files = latex_parts(source) if source.is_latex else (markdown_parts(source), set())
            yield [
                part for part in parts if part.source.path.resolve() not in done or not isinstance(part, Math | Fault)
            ]
            done |= {source.path.resolve(), *files}


def _result(display: DisplayedMath, settled: dict[Step, Settled]) -> Result | None:
    lines: list[Line] = []
    for step in display.steps:
        finding, assumed = settled[step]
        if step.unasked and finding and finding.verdict in FAILED:  # it may not be a claim at all
            finding = replace(finding, verdict=Verdict.SUSPECT)
        elif step.unasked and finding and finding.verdict is not Verdict.PROVED:
            continue
        by = step.task.by if step.task else ()
        line = Line(Move.STEP, step.place, step.readings, step.relation, text=step.latex, by=by, finding=finding)
        lines.append(replace(line, assumes=tuple(dict.fromkeys(assumed))))
    if not lines:
        return None
    verdicts = [line.finding.verdict if line.finding else Verdict.ASSUMED for line in lines]
    return Result(
        id=str(display.place),
        role=Role.THEOREM,
        title="",
        place=display.place,
        verdict=weakest(verdicts),
        chapter=CHAPTER,
        given=_texts(display.standing.given),
        definitions=_texts([equation.node for equation in display.standing.lets]),
        claims=tuple(line.formulas[0] for line in lines if line.formulas),
        lines=tuple(lines),
        cites={name: digest for line in lines if line.finding for name, digest in line.finding.cites.items()},
        assumes=tuple(dict.fromkeys(place for line in lines for place in line.assumes)),
    )


def _texts(nodes: Sequence[Node]) -> tuple[str, ...]:
    return tuple(map(to_text, named(nodes)))


def is_display(result: Result) -> bool:
    return result.chapter == CHAPTER and not result.id.isidentifier()


def is_theorem(result: Result) -> bool:
    return result.chapter == outcomes.CHAPTER


def summary(results: Sequence[Result]) -> str:
    """Accounts for every step, so that a run is never green by omission."""
    results = [result for result in results if is_display(result) and not any(map(_is_nothing, result.lines))]
    counts = Counter(category(line) for result in results for line in result.lines)
    order = [*Verdict, CONDITIONAL, "defining", "skipped", "not read"]
    parts = ", ".join(f"{counts[name]} {name}" for name in order if name in counts)
    total = f"{counts.total()} step{'s' * (counts.total() != 1)} in {len(results)} display{'s' * (len(results) != 1)}"
    return total + (f": {parts}" if parts else "")


def _is_nothing(line: Line) -> bool:
    return bool(line.finding and line.finding.message == _NOTHING)


def category(line: Line) -> str:
    """The word for a step in the summary and in the report."""
    if not line.finding:
        return "skipped"
    if line.finding.verdict is Verdict.UNKNOWN and line.finding.message.startswith(HOLDS_IF):
        return CONDITIONAL
    return {Verdict.ASSUMED: "defining", Verdict.ERROR: "not read"}.get(line.finding.verdict, line.finding.verdict)
