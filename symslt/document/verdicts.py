"""Running the steps' tasks in workers, and making each verdict only as strong as what it rests on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from symslt.document.assumptions import is_moment
from symslt.document.task import FAILED, Judgement, Said, Step, Task
from symslt.formula import tree
from symslt.proof import workers
from symslt.proof.citations import support
from symslt.proof.library import shipped
from symslt.proof.limits import Limits
from symslt.proof.report import Finding, Result, Role, Verdict
from symslt.proof.run import Progress, Run
from symslt.proof.workspace import Workspace

MAX_ROUNDS = 4

_SHARE = 0.8  # of the time-out, at whose end the worker is killed
_last_run: dict[tuple[Task, Limits], Judgement] = {}  # so that `--watch` checks only what changed


class Settled(NamedTuple):
    finding: Finding | None
    assumes: tuple[str, ...] = ()


class _Tried(NamedTuple):
    outcome: Judgement
    known: tuple[Said, ...]

    @property
    def holds(self) -> bool:
        return self.outcome.conditional or self.outcome.finding.verdict in (Verdict.PROVED, Verdict.TESTED)

    @property
    def has_failed(self) -> bool:
        return self.outcome.finding.verdict in FAILED


def settle_steps(steps: Sequence[Step], limits: Limits, cache: bool, progress: Progress | None) -> dict[Step, Settled]:
    """A step that does not hold is tried again with the remarks, which may excuse it or show where it slipped.

    A slip must not explain away the next one, so the steps that knew of one are tried again without it.
    """
    outcomes = {task: outcome for (task, last), outcome in _last_run.items() if cache and last == limits}
    failed: set[Step | None] = set()
    asked: set[Task] = set()

    def outcomes_of(knowns: Mapping[Step, tuple[Said, ...]]) -> dict[Step, _Tried]:
        tasks = {
            step: replace(step.task, known=tuple(one.equation or one.node for one in known))
            for step, known in knowns.items()
            if step.task
        }
        outcomes.update(
            _run([task for task in dict.fromkeys(tasks.values()) if task not in outcomes], limits, progress)
        )
        asked.update(tasks.values())
        return {step: _Tried(outcomes[task], knowns[step]) for step, task in tasks.items()}

    for _ in range(MAX_ROUNDS):
        for step in steps:
            step.known = tuple(known for known in step.known if known.step not in failed)
        tried = outcomes_of({step: tuple(known for known in step.known if _may_bear(known)) for step in steps})
        open_steps = [step for step, one in tried.items() if not one.holds and one.known != step.known]
        for step, with_remarks in outcomes_of({step: step.known for step in open_steps}).items():
            if with_remarks.holds or tried[step].has_failed != with_remarks.has_failed:
                tried[step] = with_remarks
        failed = {step for step, one in tried.items() if one.has_failed}
    _last_run.update({(task, limits): outcomes[task] for task in asked})
    while len(_last_run) > 10 * len(asked):
        del _last_run[next(iter(_last_run))]
    cited = sorted({name for one in tried.values() for name in one.outcome.finding.cites if name in shipped()})
    library = dict(zip(cited, Run(Workspace(), limits, cache).cited([shipped()[name] for name in cited]), strict=True))
    settled: dict[Step, Settled] = {}
    for step in steps:
        settled[step] = _cleared(step, tried[step], library, settled) if step.task else Settled(step.finding)
    return settled


def _may_bear(known: Said) -> bool:
    """An inline claim does if it turns out to be proved."""
    return known.bears or bool(known.step and known.step.unasked)


def _run(tasks: list[Task], limits: Limits, progress: Progress | None) -> Iterator[tuple[Task, Judgement]]:
    work = partial(_judge, _SHARE * limits.timeout)
    parts = (part for task in tasks if not task.searched for claim in task.readings for part in tree.walk(claim))
    warm_up = partial(_warm_up, any(isinstance(part, tree.Binder) or is_moment(part) for part in parts))
    with closing(workers.as_finished(work, tasks, limits.timeout, limits.jobs, warm_up)) as outputs:
        for done, (index, output) in enumerate(outputs, 1):
            if isinstance(output, workers.Lost):
                output = Judgement(Finding(Verdict.UNKNOWN, output.message))
            yield tasks[index], output
            if progress:
                progress(done, len(tasks))


def _warm_up(needs_lemmas: bool) -> None:
    """Reading the lemmas about sums and expectations would use up the time of the first step that needs them."""
    import symslt.document.judge  # noqa: F401
    from symslt.proof.claim import warm_up

    warm_up()
    for derivation in shipped():
        if needs_lemmas and derivation.role is Role.LEMMA and derivation.uses:
            shipped().fact(derivation.id)


def _judge(seconds: float, task: Task) -> Judgement:
    from symslt.document.judge import judge

    return judge(seconds, task)


def _cleared(step: Step, tried: _Tried, library: Mapping[str, Result], settled: Mapping[Step, Settled]) -> Settled:
    finding, used = tried.outcome.finding, [tried.known[k] for k in tried.outcome.used]
    borne = support(finding.cites, {name: library[name] for name in finding.cites if name in library})
    if borne.verdict is not Verdict.PROVED:
        return Settled(Finding(Verdict.UNKNOWN, borne.message), borne.assumes)
    if finding.verdict is Verdict.REFUTED and not all(map(_may_bear, tried.known)):
        finding = replace(finding, verdict=Verdict.SUSPECT)
    premises = step.premises if tried.holds else ()
    assumes = list(borne.assumes)
    for known in [*used, *premises]:
        earlier, inherited = settled.get(known.step, Settled(None)) if known.step else Settled(None)
        if tried.holds and known not in premises and (flaw := _flaw(known, earlier)):
            return Settled(Finding(Verdict.UNKNOWN, f"follows from {_lines([known], step)}, which {flaw}"))
        is_shown = earlier and earlier.verdict is Verdict.PROVED
        assumes += inherited if is_shown else [str(known.place)]
    if used or premises:
        using = f"using {_lines([*used, *premises], step)}"
        finding = replace(finding, message=f"{finding.message} ({using})" if finding.message else using)
    return Settled(finding, tuple(assumes) if tried.holds else ())


def _lines(knowns: Sequence[Said], step: Step) -> str:
    """Their lines, with the file where it is not the step's own."""
    places = sorted({(known.place.file, known.place.line) for known in knowns})
    names = [str(line) if file == step.place.file else f"{file}:{line}" for file, line in places]
    return f"line{'s' * (len(names) > 1)} {', '.join(names)}"


def _flaw(known: Said, earlier: Finding | None) -> str:
    """Why it cannot bear a proof. An undecided display can, since it is reported itself."""
    if earlier and earlier.verdict in FAILED:
        return f"is {earlier.verdict}"
    if known.bears or (earlier and earlier.verdict is Verdict.PROVED and known.step and known.step.unasked):
        return ""
    if known.step or known.supposed:
        return "is not known to hold here; add `symslt: given`"
    return "is inline and not checked; add `symslt: check` or `symslt: given`"
