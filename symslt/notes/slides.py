"""Dividing a proof among slides. Heights are estimates, in points; the template shrinks a slide that is too full."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from symslt.formula.typeset_boxes import Box, Size
from symslt.notes.model import Block, Display, Listing, Paragraph, Row
from symslt.notes.text import plain

_FRAME = 212
_SQUEEZED = 50  # more goes on a slide rather than leave the end of a proof alone on the next
_TEXT_LINE = 14
_DISPLAY_LINES = {Size.PLAIN: 19, Size.NESTED: 20, Size.LIMITS: 27, Size.FRACTION: 35, Size.TALL: 44}
_LETTERS, _SYMBOLS = 88, 62  # in a line


def frames(blocks: Sequence[Block]) -> list[list[Block]]:
    """A chain that goes on to the next slide starts there from its latest line."""
    filled: list[list[Block]] = [[]]
    parts = [part for whole in blocks for part in _steps(whole)]
    for k, block in enumerate(parts):
        frame = filled[-1]
        grown = _extended(frame, block)
        is_nearly_done = sum(map(_height, reduce(_extended, parts[k:], frame))) <= _FRAME + _SQUEEZED
        if frame and sum(map(_height, grown)) > _FRAME and not is_nearly_done:
            leads_in = isinstance(block, Display) and isinstance(frame[-1], Paragraph) and len(frame) > 1
            filled.append([frame.pop(), block] if leads_in else [block])
        else:
            filled[-1] = grown
    return [frame for frame in filled if frame]


def _steps(block: Block) -> Iterator[Block]:
    """A chain as one short chain a step."""
    if isinstance(block, Display) and block.first:
        starts = [block.first, *(row.math for row in block.rows)]
        yield from (Display((row,), first) for row, first in zip(block.rows, starts, strict=False))
    else:
        yield block


def _extended(frame: list[Block], block: Block) -> list[Block]:
    last = frame[-1] if frame else None
    if isinstance(last, Display) and isinstance(block, Display) and block.first is last.rows[-1].math:
        return [*frame[:-1], replace(last, rows=last.rows + block.rows)]
    return [*frame, block]


def _height(block: Block) -> float:
    if isinstance(block, Listing):
        return sum(_height(Paragraph(entry)) for entry in block.entries)
    if not isinstance(block, Display):
        return _TEXT_LINE * math.ceil(len(plain(block.text)) / _LETTERS) + 4
    first = _width(block.first) if block.first else 0
    alone = block.first if first + max(map(_reasoned_width, block.rows)) > _SYMBOLS else None
    return 6 + (_lines(alone) if alone else 0) + sum(map(_row_height, block.rows))


def _row_height(row: Row) -> float:
    return _lines(row.math) + (_TEXT_LINE if row.reason and _reasoned_width(row) > _SYMBOLS else 0)


def _lines(box: Box) -> float:
    return _DISPLAY_LINES[box.size] * math.ceil(_width(box) / _SYMBOLS)


def _width(box: Box) -> int:
    return len(plain([box]))


def _reasoned_width(row: Row) -> float:
    return _width(row.math) + 0.65 * len(plain(row.reason))
