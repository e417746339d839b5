"""The command line. Each command is a thin call of a public function, which it imports only when it runs."""

from __future__ import annotations

import atexit
import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from symslt.proof.faults import fault

_CLOSED_PIPE = 141  # as for a program that SIGPIPE ends
_FAULT = 2  # never 1, Python's own status for an exception, which here means that something is false


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already use every core
    gc.set_threshold(500_000)  # collecting during the imports and at exit frees nothing, and costs a fifth of a run
    atexit.register(gc.freeze)
    _prepare_streams()
    _unwind_on_signals()
    try:
        from symslt.cli.app import app

        app(prog_name="symslt")
    except SystemExit as leaving:
        if isinstance(leaving.__context__, BrokenPipeError):  # Typer has made that a 1
            _leave(_CLOSED_PIPE)
        raise
    except BrokenPipeError:
        _leave(_CLOSED_PIPE)
    except KeyboardInterrupt:
        _leave(128 + signal.SIGINT)
    except Exception as error:
        with suppress(OSError):
            print(f"error: {fault(error)}", file=sys.stderr, flush=True)
        _leave(_FAULT)


def _prepare_streams() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # the caller has closed it
            setattr(sys, name, open(os.devnull, mode, errors="backslashreplace"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has Greek letters


def _unwind_on_signals() -> None:
    """As after Ctrl-C, so that no worker, draft or temporary folder is left. `nohup` still has its way."""
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))


def _leave(status: int) -> NoReturn:
    """What could not be printed is dropped, or Python would try again at exit and change the status."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(nowhere, descriptor)
    sys.exit(status)
