"""How long the notes of the library take, once its verdicts are in the cache.

python benchmarks/notes.py
"""

from __future__ import annotations

import os
import tempfile
from contextlib import chdir

from commands import SYMSLT, measure

RUNS = {
    "article, .tex only": ["--style", "article", "--no-pdf"],
    "site": ["--style", "html"],
    "article, with its PDF": ["--style", "article"],
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["SYMSLT_CACHE"] = folder
        measure([*SYMSLT, "check"], repeats=1)
        for name, options in RUNS.items():
            cost = measure([*SYMSLT, "notes", *options], repeats=3)
            print(f"{name}: {cost.seconds:.1f} s, {cost.cpu:.1f} s of CPU")
