"""An exploration runs in one worker that can be killed. Its searches propose, and the session decides."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self, TypeVar

from symslt.formula import Formula, InputError, Problem, to_sympy
from symslt.numeric.budget import Exhausted
from symslt.proof import evidence, workers
from symslt.proof.citations import support
from symslt.proof.derivation import Derivation
from symslt.proof.library import Library
from symslt.proof.limits import Limits
from symslt.proof.proving import warm_up
from symslt.proof.report import Finding, Verdict, weakest
from symslt.proof.run import Run
from symslt.proof.targets import Target, select
from symslt.proof.workspace import Workspace

FAILURES = (Verdict.REFUTED, Verdict.UNDEFINED)
_SEARCH_SHARE = 0.9  # of the time-out, so that a search can give up before its worker is killed

Found = TypeVar("Found")


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What an exploration found. It is true only when it is proved."""

    verdict: Verdict = Verdict.UNKNOWN
    message: str = ""  # the answer in words, a sentence a line, with formulas between backticks
    written: dict[str, str] = field(default_factory=dict, repr=False)  # its formulas as text, which SymPy would reorder
    counterexample: dict[str, object] | None = None
    assumes: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.verdict is Verdict.PROVED

    def weakened(self, verdict: Verdict, why: str) -> Self:
        return replace(self, verdict=weakest([self.verdict, verdict]), message=f"{self.message}\nBut {why}.")

    def _expression(self, name: str) -> Any:
        return to_sympy(self.written[name]) if name in self.written else None

    def _repr_html_(self) -> str:
        prose = " ".join(line for line in self.message.splitlines() if not line.startswith(" "))  # not a law's table
        return Finding(self.verdict, prose, self.counterexample)._repr_html_()


Answered = TypeVar("Answered", bound=Outcome)


class ExplorerSession:
    """Each call has its own time-out. One that overruns it costs that call, and the exploration goes on."""

    def __init__(self, library: Library, timeout: float, by: Sequence[str] = ()) -> None:
        self.library, self.seconds, self.by = library, _SEARCH_SHARE * timeout, by
        self.cites: dict[str, str] = {}
        self._last_stop = ""

    def settle(self, problem: Problem, share: float = 1) -> Finding:
        from symslt.proof.claim import settle

        finding = self.attempt(settle, problem, self.library, share * self.seconds, self.by)
        self.cites |= finding.cites if finding else {}
        return finding or Finding(Verdict.UNKNOWN, self._last_stop)

    def counterexample(self, problem: Problem, thorough: bool = False) -> Finding | None:
        return self.attempt(evidence.counterexample, problem, thorough, min(evidence.SECONDS, self.seconds))

    def attempt(self, search: Callable[..., Found], subject: object, *rest: Any) -> Found | None:
        """None if this search has killed an earlier worker. It is recognised by its name and its subject."""
        try:
            workers.start_step(1 + zlib.crc32(f"{search.__name__} {subject}".encode()))
            return search(subject, *rest)
        except Exhausted as stop:
            self._last_stop = str(stop) or "the time ran out"
            return None


def workspace_of(subjects: Sequence[Formula | Derivation], files: Sequence[Target], timeout: float) -> Workspace:
    return select([*files, *(subject for subject in subjects if isinstance(subject, Derivation))], timeout)[0]


def named_result(subject: Formula | Derivation, workspace: Workspace) -> Derivation | None:
    """None for a formula. A single letter is a symbol, and a longer word must be an id."""
    if isinstance(subject, str) and subject.isidentifier() and len(subject) > 1:
        return workspace.library[subject]
    return subject if isinstance(subject, Derivation) else None


def explore(
    task: Callable[[ExplorerSession], Answered],
    blank: Answered,
    limits: Limits,
    cache: bool,
    workspace: Workspace | None = None,
    by: Sequence[str] = (),
) -> Answered:
    """The task's answer, no stronger than the results that it cites; or `blank`, with the reason why there is none."""
    timeout, workspace = limits.timeout, workspace or Workspace()
    output: tuple[Answered, dict[str, str]] | InputError | workers.Lost
    [output] = workers.in_order(partial(_work, workspace, timeout, by), [task], timeout, prepare=warm_up)
    if isinstance(output, workers.Lost):
        return replace(blank, message=output.message)
    if isinstance(output, InputError):
        raise output
    answer, cites = output
    used = Run(workspace, limits, cache).cited([workspace.library[name] for name in cites])
    borne = support(cites, dict(zip(cites, used, strict=True)))
    answer = replace(answer, assumes=tuple(dict.fromkeys(answer.assumes + borne.assumes)))
    return answer if borne.verdict is Verdict.PROVED else answer.weakened(Verdict.UNKNOWN, borne.message)


def _work(
    workspace: Workspace, timeout: float, by: Sequence[str], task: Callable[[ExplorerSession], Answered]
) -> tuple[Answered, dict[str, str]] | InputError:
    session = ExplorerSession(workspace.library, timeout, by)
    try:
        return task(session), session.cites
    except InputError as error:
        return error
