"""Running the steps' tasks in workers, and making each verdict only as strong as what it rests on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from symslt.document.assumptions import is_moment
from symslt.document.task import FAILED, Known, Outcome, Step, Task
from symslt.formula import tree
from symslt.proof import workers
from symslt.proof.clearing import support
from symslt.proof.library import shipped
from symslt.proof.limits import Limits
from symslt.proof.report import Finding, Result, Role, Verdict
from symslt.proof.run import Progress, Run
from symslt.proof.workspace import Workspace

MAX_ROUNDS = 4

_SHARE = 0.8  # of the time-out, at whose end the worker is killed
_last_run: dict[tuple[Task, Limits], Outcome] = {}  # so that `--watch` checks only what changed


class Settled(NamedTuple):
    finding: Finding | None
    assumes: tuple[str, ...] = ()


def settle_steps(steps: Sequence[Step], limits: Limits, cache: bool, progress: Progress | None) -> dict[Step, Settled]:
    """A slip must not explain away the next one, so the steps that knew of one are tried again without it."""
    outcomes = {task: outcome for (task, last), outcome in _last_run.items() if cache and last == limits}
    failed: set[Step | None] = set()
    tasks: dict[Step, Task] = {}
    for _ in range(MAX_ROUNDS):
        for step in steps:
            step.known = tuple(known for known in step.known if known.step not in failed)
        tasks = {step: replace(step.task, known=tuple(k.node for k in step.known)) for step in steps if step.task}
        outcomes |= _run([task for task in dict.fromkeys(tasks.values()) if task not in outcomes], limits, progress)
        _last_run.update({(task, limits): outcomes[task] for task in tasks.values()})
        failed = {step for step, task in tasks.items() if outcomes[task].finding.verdict in FAILED}
    while len(_last_run) > 10 * len(tasks):
        del _last_run[next(iter(_last_run))]
    cited = sorted({name for task in tasks.values() for name in outcomes[task].finding.cites if name in shipped()})
    library = dict(zip(cited, Run(Workspace(), limits, cache).cited([shipped()[name] for name in cited]), strict=True))
    settled: dict[Step, Settled] = {}
    for step in steps:
        settled[step] = _cleared(step, outcomes[tasks[step]], library, settled) if step.task else Settled(step.finding)
    return settled


def _run(tasks: list[Task], limits: Limits, progress: Progress | None) -> Iterator[tuple[Task, Outcome]]:
    work = partial(_judge, _SHARE * limits.timeout)
    parts = (part for task in tasks for claim in task.readings for part in tree.walk(claim))
    warm_up = partial(_warm_up, any(isinstance(part, tree.Binder) or is_moment(part) for part in parts))
    with closing(workers.as_finished(work, tasks, limits.timeout, limits.jobs, warm_up)) as outputs:
        for done, (index, output) in enumerate(outputs, 1):
            if isinstance(output, workers.Lost):
                output = Outcome(Finding(Verdict.UNKNOWN, output.message))
            yield tasks[index], output
            if progress:
                progress(done, len(tasks))


def _warm_up(needs_lemmas: bool) -> None:
    """Reading the lemmas about sums and expectations would use up the time of the first step that needs them."""
    import symslt.document.judge  # noqa: F401
    from symslt.proof.claim import warm_up

    warm_up()
    for derivation in shipped():
        if needs_lemmas and derivation.role is Role.LEMMA:
            shipped().fact(derivation.id)


def _judge(seconds: float, task: Task) -> Outcome:
    from symslt.document.judge import judge

    return judge(seconds, task)


def _cleared(step: Step, outcome: Outcome, library: Mapping[str, Result], settled: Mapping[Step, Settled]) -> Settled:
    finding, used = outcome.finding, [step.known[k] for k in outcome.used]
    borne = support(finding.cites, {name: library[name] for name in finding.cites if name in library})
    if borne.verdict is not Verdict.PROVED:
        return Settled(Finding(Verdict.UNKNOWN, borne.message), borne.assumes)
    assumes = list(borne.assumes)
    for known in used:
        earlier, inherited = settled[known.step] if known.step else Settled(None)
        if flaw := _flaw(known, earlier):
            return Settled(Finding(Verdict.UNKNOWN, f"follows from line {known.place.line}, which {flaw}"))
        is_shown = (
            earlier.verdict is Verdict.PROVED if earlier and not known.trusted else known.equation and known.trusted
        )
        assumes += inherited if is_shown else [str(known.place)]
    if not used or finding.verdict not in (Verdict.PROVED, Verdict.TESTED, Verdict.UNKNOWN):
        return Settled(finding, tuple(assumes))
    lines = sorted({known.place.line for known in used})
    using = f"using line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
    return Settled(
        replace(finding, message=f"{finding.message} ({using})" if finding.message else using), tuple(assumes)
    )


def _flaw(known: Known, earlier: Finding | None) -> str:
    """Why it cannot bear a proof. An undecided display can, since it is reported itself."""
    if earlier and earlier.verdict in FAILED:
        return f"is {earlier.verdict}"
    is_reported = known.step and (not known.step.unasked or (earlier and earlier.verdict is Verdict.PROVED))
    return "" if is_reported or known.trusted else "is inline and not checked; add `symslt: check` or `symslt: given`"
