"""Claim files: a JSON object a line."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from symslt.formula import InputError, Place
from symslt.proof.files import read_bytes, refuse_utf16
from symslt.proof.near_misses import field_meant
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
    refuse_utf16(content, os.fspath(file))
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
        pairs = json.loads(line, object_pairs_hook=tuple, parse_int=float)  # with the keys that are repeated
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        return Answer(name, Verdict.ERROR, message=f"{place}: {error}")
    if mistake := _mistake(row, pairs):
        return Answer(name, Verdict.ERROR, message=f"{place}: {mistake}")
    text = row.claim or row.latex or ""
    return Claim(text, row.given or (), row.integers or (), row.by or (), latex=not row.claim, id=name)


def _mistake(row: _Row, pairs: tuple[tuple[str, object], ...]) -> str | None:
    """Why the row may not be the claim that its author means."""
    keys = [key for key, _ in pairs]
    for key, value in pairs:
        if key in vars(row) and keys.count(key) > 1:
            return f'the row has "{key}" twice' + ("" if key in ("claim", "latex") else "; put all in one list")
        if key not in vars(row) and (meant := field_meant(key, value)):
            return f'the field "{key}" would be ignored; write "{meant}"'
    if row.claim and row.latex:
        return 'a row has a "claim" or a "latex", and not both'
    return 'a row needs a "claim" or a "latex"' if row.claim is None and row.latex is None else None
