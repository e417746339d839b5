"""The command line. Each command is a thin call of a public function, which it imports only when it runs."""

from __future__ import annotations

import io
import os
import sys


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already use every core
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal has Greek letters
    from symslt.cli.app import app

    app(prog_name="symslt")
