"""Inside a worker process: running tasks under a clock and a limit on memory."""

from __future__ import annotations

import faulthandler
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from symslt.numeric.budget import Exhausted
from symslt.proof.faults import fault

RECURSION_LIMIT = 10_000
MEMORY_LIMIT = 2 << 30  # bytes that a worker may add to what it starts with; enforced on Linux
MEMORY_EXIT_CODE = 101  # z3's, and ours
TIMER_EXIT_CODE = 1 if sys.platform == "win32" else -signal.SIGALRM
FIRST_STEP = 0  # where a task is before it numbers a step of its own


@dataclass(frozen=True)
class Work:
    """What every worker is given once, so that a task is only an index."""

    task: Callable[[Any], Any]
    inputs: Sequence[Any]
    seconds: float
    prepare: Callable[[], object] | None


class StepStarted(NamedTuple):
    """A worker sends this as it starts each step, and then the task's output."""

    number: int
    start: float  # on `time.time`


class News(NamedTuple):
    """What a task has to tell before it ends."""

    content: Any


@dataclass(frozen=True)
class Lost:
    """Stands for the output of a task that gave none."""

    message: str
    seconds: float = 0.0  # how long its last step ran


@dataclass
class _Task:
    pipe: Connection
    seconds: float
    fatal_steps: Mapping[int, str]  # those in which an earlier worker died, each with the cause
    start: float = 0.0


_task: _Task  # set in workers only


def serve(work: Work, pipe: Connection) -> None:
    """A worker's life. It receives the index of an input and the task's fatal steps, until it is killed."""
    global _task
    _follow_parent()
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.set_int_max_str_digits(0)  # z3 and SymPy take numbers as text; the timer bounds the cost
    if work.prepare:
        work.prepare()
    gc.freeze()
    gc.set_threshold(50_000, 50, 100)  # tactics and replays allocate a lot, and make few cycles
    limit_memory(MEMORY_LIMIT)
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            index, fatal_steps = pipe.recv()
            _task = _Task(pipe, work.seconds, fatal_steps)
            pipe.send_bytes(_output(work.task, work.inputs[index]))


def start_step(number: int) -> None:
    """Within a task: restart the clock for a step.

    If the worker dies there, the task runs again, and this raises `Exhausted` with the cause.
    """
    if number in _task.fatal_steps:
        _start_timer()
        raise Exhausted(_task.fatal_steps[number])
    _stop_timer()  # the parent may be slow to read
    _task.pipe.send(StepStarted(number, time.time()))
    _start_timer()


def tell(*content: object) -> None:
    """Within a task: have the parent call its `on_news` with these arguments."""
    _task.pipe.send(News(content))


def limit_memory(growth: int | None) -> None:
    """Let this process grow by so many bytes, or by any number. A limit that the user has set stays."""
    if sys.platform == "linux":
        import resource

        size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if growth is None:
            resource.setrlimit(resource.RLIMIT_AS, (hard, hard))
        elif soft == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (size + growth, hard))


def _output(task: Callable[[Any], Any], given: object) -> bytes:
    """Pickled here, since that may fail too."""
    start_step(FIRST_STEP)
    try:
        return pickle.dumps(task(given))
    except MemoryError:
        os._exit(MEMORY_EXIT_CODE)
    except RecursionError:
        return pickle.dumps(Lost("the formula nests too deeply", time.time() - _task.start))
    except Exception as error:
        return pickle.dumps(Lost(fault(error), time.time() - _task.start))
    finally:
        _stop_timer()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, take none of its other handlers, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _start_timer() -> None:
    """It ends the process even inside a C library. faulthandler's would hang after a fork, if the parent had one."""
    _task.start = time.time()
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(_task.seconds, exit=True)
    else:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)  # the caller, or a user's file, may have had a handler
        signal.setitimer(signal.ITIMER_REAL, _task.seconds)


def _stop_timer() -> None:
    if sys.platform == "win32":
        faulthandler.cancel_dump_traceback_later()
    else:
        signal.setitimer(signal.ITIMER_REAL, 0)
