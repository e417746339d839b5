"""Sentences and displays, put together with the right punctuation."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from symslt.formula import Node, tree
from symslt.formula.typeset_boxes import Box, Break, Size, row
from symslt.notes.context import NotesContext
from symslt.notes.model import Block, Display, Paragraph, Row
from symslt.notes.sentences import is_closed
from symslt.notes.text import Span, Text, plain

_SHORT = 32  # characters; formulas of no more than this stay in their sentence
_TINY, _WORDY = 20, 44  # so do fractions of no more than this, and sentences with formulas of no more than that
_CLAUSE = 110  # if they have no more than this in all
_SHARED = 48  # and these may share a line


class Page:
    """Blocks in the making. Sentences run on in one paragraph until a display or a `pause`."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.last_lead: Text = ()  # the words that led into the latest assertion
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

    def open(self, *text: Span, argument: tuple[Text, ...] = ()) -> None:
        """Start a sentence or, if the author has left one open, go on with that."""
        first = str(text[0])
        self.write(first[0].lower() + first[1:] if self.in_mid_sentence else first, *text[1:], argument=argument)

    def add(self, block: Block) -> None:
        self.blocks.append(block)
        self._runs_on = isinstance(block, Paragraph)

    def pause(self) -> None:
        self._runs_on = False

    def pause_after(self, length: int) -> None:
        """End the paragraph if it has that many characters, and its last sentence is complete."""
        last = self.blocks[-1] if self.blocks else None
        if isinstance(last, Paragraph) and len(plain(last.text)) > length and not self.in_mid_sentence:
            self.pause()

    def formulas(self, context: NotesContext, nodes: Sequence[Node], argument: tuple[Text, ...] = ()) -> None:
        """End the sentence with some formulas: in it if they are short, and else displayed."""
        if fits_a_sentence(context, nodes, _SHORT):
            self.write(*context.wording.conditions(nodes, that=False), ".", argument=argument)
        else:
            *rows, last = stacked(context, nodes)
            self.add(Display((*rows, replace(last, argument=argument))))

    def _continue_display(self, following: str) -> None:
        """A display ends in a comma if its sentence goes on."""
        if self.blocks and isinstance(last := self.blocks[-1], Display) and following[:1].islower():
            self.blocks[-1] = replace(last, rows=(*last.rows[:-1], replace(last.rows[-1], end=",")))


def fits_a_sentence(context: NotesContext, nodes: Sequence[Node], tall: int = _TINY) -> bool:
    """Whether they are short and low, or are mostly words. An "if" or a "there is" may only come last.

    Those with a fraction or a sum may have `tall` characters.
    """
    wording = replace(context.wording, display=True)
    if not all(map(is_closed, nodes[:-1])) or any(
        isinstance(one, tree.Interval) for n in nodes for one in tree.walk(n)
    ):
        return False
    spans = [span for node in nodes for span in wording.statement(node)]
    boxes = [span for span in spans if isinstance(span, Box)]
    if all(box.size <= Size.LIMITS for box in boxes) and len(boxes) < len(spans):
        return len(nodes) <= 2 and len(plain(spans)) <= _CLAUSE and all(len(plain([box])) <= _WORDY for box in boxes)
    tallest, length = max((box.size for box in boxes), default=Size.PLAIN), len(plain(boxes))
    return (tallest <= Size.LIMITS and length <= _SHORT) or (tallest <= Size.FRACTION and length <= tall)


def stacked(context: NotesContext, nodes: Sequence[Node], side_by_side: bool = True) -> tuple[Row, ...]:
    """Formulas side by side while they are short, and then one under another."""
    lines: list[Box] = []
    for box in map(context.wording.displayed, nodes):
        is_short = side_by_side and lines and len(plain([lines[-1], box])) <= _SHARED
        if is_short and not re.search("for all|if |there |iff", f"{lines[-1]}{box}"):
            lines[-1] = row(lines[-1].deeper(2), r", \qquad ", Break(0), box.deeper(2))
        else:
            lines.append(box)
    return tuple(Row(box, end="," if k < len(lines) else ".") for k, box in enumerate(lines, 1))
