"""Processor time to read a document that repeats one construct. Ten times the text should take ten times as long."""

from __future__ import annotations

import tempfile
import time
from pathlib import Path

from symslt.document.check import read_documents

SIZES = (100_000, 1_000_000)  # bytes
CONSTRUCTS = [
    ("md", r"\[ "),
    ("md", r"\begin{align} "),
    ("md", "`` ` "),
    ("md", "$a$ "),
    ("md", "Let $a > 0$, and see what comes of it. "),
    ("tex", r"\def\a{"),
    ("tex", r"\newcommand\a["),
    ("tex", r"\begin{quote}"),
]


def seconds(file: Path, text: str) -> float:
    file.write_text(text, encoding="utf-8")
    start = time.process_time()
    read_documents([file])
    return time.process_time() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for suffix, construct in CONSTRUCTS:
            small, large = (
                seconds(Path(folder, f"a.{suffix}"), construct * (size // len(construct))) for size in SIZES
            )
            print(f"{suffix:4}{construct!r:45}{small:7.2f} s{large:7.2f} s")


if __name__ == "__main__":
    main()
