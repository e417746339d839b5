"""Running latexmk, in a folder of its own and with no shell escape."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from symslt.formula import InputError, Place
from symslt.proof.threads import giving_way

SECONDS = 600
TOLERANCE = 5  # points by which a box may be overfull without a warning
_COMMAND = ["latexmk", "-norc", "-pdf", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error"]


@dataclass(frozen=True)
class Compiled:
    pdf: bytes
    warnings: tuple[str, ...]  # what a reader would notice: text in the margin, references to nothing


def has_tex() -> bool:
    return all(map(shutil.which, ("latexmk", "pdflatex")))


def compile_pdf(source: Path, inputs: Sequence[Path] = (), seconds: float = SECONDS) -> Compiled:
    """`inputs` are further folders for `\\input` and images. Raises `InputError` with TeX's reason."""
    search = [".", *(str(folder.resolve()) for folder in (source.parent, *inputs)), os.environ.get("TEXINPUTS", "")]
    # The date is fixed so that the same notes give the same bytes, and TeX is asked not to wrap its log.
    variables = {
        "SOURCE_DATE_EPOCH": "0",
        **os.environ,
        "max_print_line": "10000",
        "TEXINPUTS": os.pathsep.join(search),
    }
    with tempfile.TemporaryDirectory(prefix="symslt-") as folder:
        job = Path(shutil.copyfile(source, Path(folder, "job.tex")))
        output, status = _run([*_COMMAND, job.name], folder, variables, seconds)
        log = job.with_suffix(".log").read_text("utf-8", errors="replace") if job.with_suffix(".log").exists() else ""
        if status or not job.with_suffix(".pdf").exists():
            raise _failure(source, log, output)
        return Compiled(job.with_suffix(".pdf").read_bytes(), _warnings(log))


def _run(command: list[str], folder: str, variables: dict[str, str], seconds: float) -> tuple[str, int]:
    with _process_group() as group, giving_way():
        try:
            run = subprocess.run(
                command,
                cwd=folder,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=seconds,
                process_group=group,
            )
        except subprocess.TimeoutExpired:
            raise InputError(f"TeX did not finish in {seconds:g} seconds; does a macro loop?") from None
    return run.stdout.decode(errors="replace"), run.returncode


@contextmanager
def _process_group() -> Iterator[int | None]:
    """A group for latexmk and its pdflatex, killed at the end of the block or of this process, however that ends."""
    if sys.platform == "win32":
        yield None
        return
    with subprocess.Popen(
        ["/bin/sh", "-c", "read line; kill -KILL 0"], stdin=subprocess.PIPE, process_group=0
    ) as guard:
        try:
            yield guard.pid
        finally:
            guard.communicate(b"\n")


def _failure(source: Path, log: str, output: str) -> InputError:
    error = re.search(r"^! (.*(?:\n {10,}\S.*)?)", log, re.MULTILINE)
    if not error:
        return InputError(f"latexmk failed on {source}: {' '.join(output.split())[-300:]}")
    cause = " ".join(error[1].split())
    at = re.search(r"^(?:<\w+> )?(.*\\.*)$", log[error.end() :], re.MULTILINE) if "Undefined" in cause else None
    line = re.search(r"^l\.(\d+) ", log[error.end() :], re.MULTILINE)
    hint = " Install the TeX package that has it." if "not found" in cause else ""
    message = f"TeX failed: {cause}{hint}" + (f" It stopped after: {at[1].strip()}" if at else "")
    return InputError(message, Place(str(source), int(line[1])) if line else None)


def _warnings(log: str) -> tuple[str, ...]:
    overfull = [
        box[0] for box in re.finditer(r"^Overfull \\[hv]box \(([\d.]+)pt.*", log, re.M) if float(box[1]) > TOLERANCE
    ]
    others = re.findall(r"^LaTeX Warning: (.*(?:undefined on|multiply defined).*)|^(Missing character.*)", log, re.M)
    return tuple(dict.fromkeys([*overfull, *map("".join, others)]))
