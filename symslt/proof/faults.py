"""Reporting a fault of symslt's own. This module is light, since the fault may be that another cannot be imported."""

from __future__ import annotations

import traceback
from pathlib import Path


def fault(error: BaseException) -> str:
    """A sentence on an exception that should not have happened."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"a fault in symslt at {Path(frame.filename).name}:{frame.lineno}: {error!r:.300}"
