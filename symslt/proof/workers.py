"""Work in processes that can be killed, since z3, SymPy and a user's code may hang, crash or eat all the memory."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

from symslt.formula import InputError
from symslt.proof.threads import TURN, giving_way
from symslt.proof.worker import (
    FIRST_STEP,
    MEMORY_EXIT_CODE,
    TIMER_EXIT_CODE,
    Lost,
    News,
    StepStarted,
    Work,
    serve,
    start_step,
    tell,
)

__all__ = ["Lost", "as_finished", "in_order", "start_step", "tell"]

Input = TypeVar("Input")
Output = TypeVar("Output")

_POLL = 1.0  # seconds; a dead worker's pipe stays open if it has left a process of its own
_PATIENCE = 5.0  # seconds past its time-out at which a worker is killed, if a user's code has stopped its timer
_NOT_STARTED = -1  # the step of a task that its worker has not taken up


def as_finished(
    task: Callable[[Input], Output],
    inputs: Sequence[Input],
    seconds: float,
    jobs: int | None = None,
    prepare: Callable[[], object] | None = None,
    from_both_ends: bool = True,
    on_news: Callable[..., None] | None = None,
) -> Generator[tuple[int, Output | Lost], None, None]:
    """Each input's index and output. Closing the generator ends the workers.

    A task has `seconds`, and as many again after each call of `start_step`. `prepare` runs before any clock starts.
    Taking the inputs `from_both_ends` leaves neighbours to one worker, which then reads what they share only once.
    `on_news` hears what the tasks `tell`.
    """
    if not inputs:
        return
    with closing(_Pool(Work(task, inputs, seconds, prepare), jobs or _cores(), from_both_ends, on_news)) as pool:
        while pool.busy or pool.waiting:
            yield from pool.advance()


def in_order(
    task: Callable[[Input], Output],
    inputs: Sequence[Input],
    seconds: float,
    jobs: int | None = None,
    prepare: Callable[[], object] | None = None,
) -> Generator[Output | Lost, None, None]:
    """Like `as_finished`, but only the outputs, each as soon as those before it are ready."""
    early: dict[int, Output | Lost] = {}
    due = 0
    with closing(as_finished(task, inputs, seconds, jobs, prepare, from_both_ends=False)) as outputs:
        for index, output in outputs:
            early[index] = output
            while due in early:
                yield early.pop(due)
                due += 1


class _Worker:
    """A process, with the index of its task and the step that it has reached."""

    def __init__(self, context: Any, work: Work) -> None:
        self.pipe, its_end = context.Pipe()
        self.process = context.Process(target=serve, args=(work, its_end), daemon=True)
        self.index, self.step = 0, StepStarted(_NOT_STARTED, 0)
        self._heard = 0.0  # when it last sent a step, on `time.monotonic`
        # A worker of a `multiprocessing.Pool` may have no children, lest they outlive it. Ours do not.
        caller = multiprocessing.current_process()
        is_daemon, caller.daemon = caller.daemon, False
        try:
            self.process.start()
        finally:
            caller.daemon = is_daemon
            its_end.close()

    def give(self, index: int, fatal_steps: dict[int, str]) -> None:
        self.index, self.step = index, StepStarted(_NOT_STARTED, time.time())
        with suppress(ConnectionError):  # `outputs` will find it dead
            self.pipe.send((index, fatal_steps))

    def outputs(self, on_news: Callable[..., None] | None) -> list[Any]:
        """The task's output, if it has come. Raises `EOFError` or `OSError` if the worker is dead."""
        is_alive = self.process.is_alive()
        while self.pipe.poll():
            message = self.pipe.recv()
            if isinstance(message, StepStarted):
                self.step, self._heard = message, time.monotonic()
            elif not isinstance(message, News):
                return [message]
            elif on_news:
                on_news(*message.content)
        if not is_alive:
            raise EOFError
        return []

    def is_overdue(self, seconds: float) -> bool:
        return self.step.number != _NOT_STARTED and time.monotonic() > self._heard + seconds + _PATIENCE

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class _Pool:
    def __init__(self, work: Work, size: int, from_both_ends: bool, on_news: Callable[..., None] | None) -> None:
        self._from_both_ends, self._on_news = from_both_ends, on_news
        self._work, self._size, self._context = work, size, _context()
        self._fatal_steps: defaultdict[int, dict[int, str]] = defaultdict(dict)
        self.waiting = deque(range(len(work.inputs)))
        self.busy: list[_Worker] = []
        if work.prepare and self._context.get_start_method() == "fork":
            with TURN:
                work.prepare()  # once, for all workers and their replacements

    def advance(self) -> list[tuple[int, Any]]:
        """Wait for news from the workers. Returns the tasks that have ended, each with its output."""
        with TURN:
            while self.waiting and len(self.busy) < self._size:
                self.busy.append(_Worker(self._context, self._work))
                self._employ(self.busy[-1])
        with giving_way():
            wait([worker.pipe for worker in self.busy], _POLL)
        with TURN:
            return [ended for worker in self.busy.copy() for ended in self._hear(worker)]

    def close(self) -> None:
        with TURN:
            for worker in self.busy:
                worker.end()

    def _employ(self, worker: _Worker) -> None:
        if self.waiting:
            from_the_end = self._from_both_ends and self.busy.index(worker) % 2
            index = self.waiting.pop() if from_the_end else self.waiting.popleft()
            worker.give(index, self._fatal_steps[index])
        else:
            self._dismiss(worker)

    def _dismiss(self, worker: _Worker) -> None:
        worker.end()
        self.busy.remove(worker)

    def _hear(self, worker: _Worker) -> list[tuple[int, Any]]:
        try:
            ended = [(worker.index, output) for output in worker.outputs(self._on_news)]
        except (EOFError, OSError):
            worker.process.join(_POLL)  # for its own exit code
            return self._after_death(worker, worker.process.exitcode)
        if ended:
            self._employ(worker)
        elif worker.is_overdue(self._work.seconds):
            return self._after_death(worker, TIMER_EXIT_CODE)
        return ended

    def _after_death(self, worker: _Worker, exit_code: int | None) -> list[tuple[int, Lost]]:
        """The task runs again without the fatal step, if it can. Otherwise it is lost."""
        self._dismiss(worker)
        seconds, fatal_steps = self._work.seconds, self._fatal_steps[worker.index]
        cause, step = _cause(exit_code, seconds), worker.step
        if step.number != FIRST_STEP and step.number not in fatal_steps:
            fatal_steps[step.number] = cause
            self.waiting.appendleft(worker.index)
            return []
        if step.number == _NOT_STARTED:
            is_forked = self._context.get_start_method() == "fork"
            why = cause if is_forked else "a script needs `if __name__ == '__main__':`"
            raise InputError(f"workers cannot start; {why}")
        return [(worker.index, Lost(cause, min(seconds, time.time() - step.start)))]


def _context() -> Any:
    """The caller's choice, if one was made. Otherwise fork where it is safe, since it imports nothing again."""
    default = "fork" if sys.platform == "linux" else "spawn"
    return multiprocessing.get_context(multiprocessing.get_start_method(allow_none=True) or default)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _cause(exit_code: int | None, seconds: float) -> str:
    if exit_code == TIMER_EXIT_CODE:
        return f"stopped after {seconds:g} s"
    if exit_code == MEMORY_EXIT_CODE:
        return "ran out of memory"
    by_signal = f" ({signal.strsignal(-exit_code)})" if exit_code and exit_code < 0 else ""
    return f"the worker died with exit code {exit_code}{by_signal}"
