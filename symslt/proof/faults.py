"""Reporting a fault of the machine or of symslt. It imports none of the rest, which may be what is broken."""

from __future__ import annotations

import os


def fault(error: BaseException) -> str:
    """A sentence on an exception that should not have happened."""
    if isinstance(error, MemoryError):
        return "ran out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    import traceback  # only now, since `--help` reads this module

    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"a fault in symslt at {os.path.basename(frame.filename)}:{frame.lineno}: {error!r:.300}"
