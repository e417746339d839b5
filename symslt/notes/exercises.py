"""An exercise sheet and its solutions: proofs with lines or reasons left blank, and errata to find."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from symslt.formula import InputError
from symslt.formula.typeset_boxes import row
from symslt.notes.latex import Raw
from symslt.notes.model import Block, Display, Entry, Notes, Row
from symslt.proof.report import Verdict

Gap = Literal["line", "reason"]


@dataclass(frozen=True)
class Exercise:
    """`task` is "complete", "prove", "find" (the mistake) or, for a result that may be used, "given"."""

    task: str
    entry: Entry
    question: tuple[Block, ...]  # what the sheet shows of the proof
    solution: tuple[Block, ...]


def exercises(notes: Notes, blanks: Sequence[str] = ()) -> list[Exercise]:
    """Each of `blanks` is `steps`, `reasons`, `ID:N` or `ID:N:reason`, for the Nth displayed line of a proof."""
    chosen: dict[str, dict[int, Gap]] = {entry.id: {} for entry in notes.entries}
    for blank in blanks:
        for name, number, gap in _gaps(notes, blank):
            chosen[name].setdefault(number, gap)
    return [
        _exercise(entry, chosen[entry.id] if blanks else _alternating(entry), bool(blanks)) for entry in notes.entries
    ]


def _rows(entry: Entry) -> dict[int, Row]:
    return dict(enumerate((row for block in entry.proof if isinstance(block, Display) for row in block.rows), 1))


def _fair(entry: Entry) -> list[int]:
    """The lines that a student can find: those with the author's reason or, failing that, every second one."""
    rows = _rows(entry)
    return [k for k, row in rows.items() if row.is_justified] or list(rows)[-2::-2]


def _alternating(entry: Entry) -> dict[int, Gap]:
    """A line outside a chain could be anything, so it keeps its formula."""
    rows = _rows(entry)
    return {
        k: "reason" if rows[k].is_justified and (turn % 2 or not rows[k].relation) else "line"
        for turn, k in enumerate(_fair(entry))
    }


def _gaps(notes: Notes, blank: str) -> Iterator[tuple[str, int, Gap]]:
    if blank == "steps":
        yield from ((entry.id, k, "line") for entry in notes.entries for k in _fair(entry))
    elif blank == "reasons":
        yield from ((e.id, k, "reason") for e in notes.entries for k, row in _rows(e).items() if row.is_justified)
    elif parts := re.fullmatch(r"(\w+):(\d{1,6})(:reason)?", blank):
        rows = next((_rows(entry) for entry in notes.entries if entry.is_result and entry.id == parts[1]), None)
        if rows is None:
            raise InputError(f"cannot blank {blank}: {parts[1]} is not among the results chosen")
        if int(parts[2]) not in rows:
            raise InputError(f"cannot blank {blank}: the proof has {len(rows)} displayed lines")
        if parts[3] and not rows[int(parts[2])].reason:
            raise InputError(f"cannot blank {blank}: that line has no reason beside it")
        yield parts[1], int(parts[2]), "reason" if parts[3] else "line"
    else:
        raise InputError(f"a blank is 'steps', 'reasons', ID:N or ID:N:reason, and not {blank!r}")


def _exercise(entry: Entry, gaps: dict[int, Gap], by_request: bool) -> Exercise:
    if not entry.is_result:
        return Exercise("given", entry, (), ())
    if entry.kind == "erratum":
        return Exercise("find", entry, tuple(_unmarked(entry.proof)), entry.proof)
    if gaps:
        return Exercise("complete", entry, _with_gaps(entry, gaps, False), _with_gaps(entry, gaps, True))
    if entry.proof and not by_request:
        return Exercise("prove", entry, (), entry.proof)
    return Exercise("given", entry, (), ())


def _unmarked(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in (one for one in blocks if not one.is_finding):
        if isinstance(block, Display):
            yield replace(block, rows=tuple(replace(row, verdict=Verdict.PROVED) for row in block.rows))
        else:
            yield block


def _with_gaps(entry: Entry, gaps: dict[int, Gap], filled: bool) -> tuple[Block, ...]:
    rows = iter([_gapped(row, gaps.get(k), filled) for k, row in _rows(entry).items()])
    return tuple(
        replace(block, rows=tuple(next(rows) for _ in block.rows)) if isinstance(block, Display) else block
        for block in entry.proof
    )


def _gapped(line: Row, gap: Gap | None, filled: bool) -> Row:
    if gap == "line":
        return replace(line, math=row(r"\color{answer} ", line.math) if filled else row(r"\blankline "))
    if gap == "reason":
        answer = (Raw(r"\textcolor{answer}{"), *line.reason, Raw("}"))
        return replace(line, reason=answer if filled else (Raw(r"\blankreason"),))
    return line
