"""Calls from several threads take turns in this process, while their workers run side by side.

A worker that is forked while another thread is halfway through an import or a cached property would inherit a lock
that nobody releases. So the process forks only between turns.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

TURN = threading.RLock()

if sys.platform != "win32":
    os.register_at_fork(before=TURN.acquire, after_in_parent=TURN.release, after_in_child=TURN.release)


@contextmanager
def in_turn() -> Iterator[None]:
    """Decorates a function that reads derivations or formulas in this process."""
    TURN.acquire()
    try:
        yield
    finally:
        with suppress(RuntimeError):  # Ctrl-C within `giving_way` may have cost this thread its turn already
            TURN.release()


@contextmanager
def giving_way() -> Iterator[None]:
    """Let other threads have a turn while this one only waits."""
    with ExitStack() as afterwards:
        with suppress(RuntimeError):  # once this thread no longer has the turn
            while True:
                TURN.release()
                afterwards.callback(TURN.acquire)
        yield
