"""Sentences and displays, put together with the right punctuation."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from symslt.formula import Node, tree
from symslt.formula.typeset_boxes import Box, Break, Size, row
from symslt.notes.context import NotesContext
from symslt.notes.model import Block, Display, Paragraph, Row
from symslt.notes.text import Span, Text, plain, series

_SHORT = 32  # characters; formulas of no more than this stay in their sentence
_SHARED = 48  # and these may share a line


class Page:
    """Blocks in the making. Sentences run on in one paragraph until a display or a `pause`."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._runs_on = False

    @property
    def in_mid_sentence(self) -> bool:
        last = self.blocks[-1] if self._runs_on else None
        return isinstance(last, Paragraph) and not plain(last.text).rstrip(" )”").endswith((".", "!", "?"))

    def write(self, *text: Span, argument: tuple[Text, ...] = ()) -> None:
        spans = tuple(span for span in text if span)
        if self._runs_on and isinstance(last := self.blocks[-1], Paragraph):
            gap = () if plain(last.text).endswith(" ") or spans == (".",) else (" ",)
            self.blocks[-1] = Paragraph((*last.text, *gap, *spans), last.argument + argument)
        elif spans:
            self._continue_display(plain(spans))
            self.add(Paragraph(spans, argument))

    def add(self, block: Block) -> None:
        self.blocks.append(block)
        self._runs_on = isinstance(block, Paragraph)

    def pause(self) -> None:
        self._runs_on = False

    def formulas(self, context: NotesContext, nodes: Sequence[Node]) -> None:
        """End the sentence with some formulas: in it if they are short and have no integral, and else displayed."""
        has_integral = any(isinstance(part, tree.Interval) for node in nodes for part in tree.walk(node))
        if is_short(context, nodes, Size.FRACTION) and not has_integral:
            self.write(*series([context.wording.statement(node) for node in nodes]), ".")
        else:
            self.add(Display(stacked(context, nodes)))

    def _continue_display(self, following: str) -> None:
        """A display ends in a comma if its sentence goes on."""
        if self.blocks and isinstance(last := self.blocks[-1], Display) and following[:1].islower():
            self.blocks[-1] = replace(last, rows=(*last.rows[:-1], replace(last.rows[-1], end=",")))


def is_short(context: NotesContext, nodes: Sequence[Node], tallest: Size = Size.LIMITS) -> bool:
    boxes = [context.wording.displayed(node) for node in nodes]
    return len(plain(boxes)) <= _SHORT and all(box.size <= tallest for box in boxes)


def stacked(context: NotesContext, nodes: Sequence[Node]) -> tuple[Row, ...]:
    """Formulas side by side while they are short, and then one under another."""
    lines: list[Box] = []
    for box in map(context.wording.displayed, nodes):
        if lines and len(plain([lines[-1], box])) <= _SHARED and not re.search("for all|if ", f"{lines[-1]}{box}"):
            lines[-1] = row(lines[-1].deeper(2), r", \qquad ", Break(0), box.deeper(2))
        else:
            lines.append(box)
    return tuple(Row(box, end="," if k < len(lines) else ".") for k, box in enumerate(lines, 1))
