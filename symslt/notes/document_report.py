"""One HTML page with each step typeset beside its verdict. It needs no script and no network."""

from __future__ import annotations

import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from symslt.document.check import SUFFIXES, is_display, is_theorem, summary
from symslt.formula import InputError
from symslt.notes.mathml import mathml
from symslt.notes.templates import environment, fill
from symslt.proof.files import write_output
from symslt.proof.report import Result


def write_report(results: Sequence[Result], file: str | os.PathLike[str], force: bool = False) -> Path:
    """Raises `InputError` if the file cannot be written, or if it could be one of the user's documents."""
    path = Path(file)
    if path.suffix.lower() not in (".html", ".htm") or path.resolve().suffix.lower() in SUFFIXES:
        raise InputError(f"the name of a report ends in .html, unlike {os.fspath(file)!r}")
    templates = environment(None, autoescape=True)
    templates.filters["mathml"] = mathml
    displays = groupby(filter(is_display, results), key=lambda result: result.place.file)
    files, theorems = [(name, list(shown)) for name, shown in displays], list(filter(is_theorem, results))
    page = fill(templates, "document.html", files=files, theorems=theorems, summary=summary(results))
    return write_output(path, page.encode(errors="replace"), force)
