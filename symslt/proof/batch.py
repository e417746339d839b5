"""Claim files: a JSON object a line."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from symslt.formula import InputError, Place
from symslt.proof.loading import read_bytes
from symslt.proof.proving import Answer, Claim
from symslt.proof.report import Verdict


@dataclass
class _Named:
    id: str | int | None = None


@dataclass
class _Row:
    claim: str | None = None
    latex: str | None = None
    given: tuple[str, ...] | str | None = None
    integers: tuple[str, ...] | str | None = None
    by: tuple[str, ...] | str | None = None


def read_batch(file: str | os.PathLike[str]) -> list[Claim | Answer]:
    """The claims of a file, or of standard input for `-`. A bad row becomes an `error` answer.

    A row without an id takes the number of its line.
    """
    content = sys.stdin.buffer.read() if file == "-" else read_bytes(Path(file))
    lines = enumerate((line.decode("utf-8-sig", errors="replace") for line in content.splitlines()), 1)
    rows = [_claim(line, Place(os.fspath(file), number)) for number, line in lines if line.strip()]
    if not rows:
        raise InputError(f"there is no claim in {os.fspath(file)}")
    return rows


def _claim(line: str, place: Place) -> Claim | Answer:
    name: str | int = place.line
    with suppress(msgspec.DecodeError, RecursionError):
        given = msgspec.json.decode(line, type=_Named).id
        name = name if given is None else given
    try:
        row = msgspec.json.decode(line, type=_Row)
    except (msgspec.DecodeError, RecursionError) as error:
        return Answer(name, Verdict.ERROR, message=f"{place}: {error}")
    text = row.latex if row.claim is None else row.claim
    if text is None:
        return Answer(name, Verdict.ERROR, message=f'{place}: a row needs a "claim" or a "latex"')
    return Claim(text, row.given or (), row.integers or (), row.by or (), latex=row.claim is None, id=name)
