"""The command line. Each command is a thin call of a public function, which it imports only when it runs."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already use every core
    gc.set_threshold(500_000)  # collecting during the imports and at exit frees nothing, and costs a fifth of a run
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has Greek letters
    from symslt.cli.app import app

    app(prog_name="symslt")
