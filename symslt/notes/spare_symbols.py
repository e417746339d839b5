"""A property that is only ever said in words needs no symbol, so its definition does not introduce one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass, replace

from symslt.formula.typeset_boxes import Box
from symslt.notes.model import Block, Chapter, Entry, Paragraph

AND_WRITE = ", and write "  # in a definition, the symbol and a comma follow these words
_WORD = re.compile(r"\\math(?:tt|sf|rm)\{[^{}]*\}")


def without_spare_symbols(chapters: Sequence[Chapter]) -> tuple[Chapter, ...]:
    """Without "and write convex_set(K)," wherever no other formula has that name."""
    uses = Counter(word for box in _boxes(tuple(chapters)) for word in _WORD.findall(str(box)))

    def block(old: Block) -> Block:
        if not isinstance(old, Paragraph):
            return old
        text = old.text
        for k in reversed(range(len(text) - 2)):
            if text[k] == AND_WRITE and (word := _WORD.match(str(text[k + 1]))) and uses[word[0]] == 1:
                text = text[:k] + text[k + 3 :]
        return replace(old, text=text)

    def entry(old: Entry) -> Entry:
        return old if old.is_result else replace(old, statement=tuple(map(block, old.statement)))

    return tuple(replace(chapter, entries=tuple(map(entry, chapter.entries))) for chapter in chapters)


def _boxes(value: object) -> Iterator[Box]:
    if isinstance(value, Box):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _boxes(part)
    elif is_dataclass(value):
        yield from _boxes(tuple(part for name, part in vars(value).items() if name != "plot"))
