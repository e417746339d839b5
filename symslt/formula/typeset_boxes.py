"""LaTeX that knows how tall it is, how tightly it binds, and where a line may end in it.

Brackets get fixed sizes and not `\\left` and `\\right`, so that a line can break between them.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum

from symslt.formula.text import Level


class Size(IntEnum):
    """The brackets that something needs round it."""

    PLAIN = 0
    NESTED = 1
    LIMITS = 2
    FRACTION = 3
    TALL = 4


_SIZES = ("", r"\big", r"\Big", r"\bigg", r"\Bigg")
_COST_OF_A_BRACKET = 3


@dataclass(frozen=True)
class Break:
    """A place where a line may end; the cheapest is the best. One between two factors needs a times sign."""

    cost: int
    between_factors: bool = False


@dataclass(frozen=True)
class Box:
    parts: tuple[str | Break, ...]
    level: Level = Level.ATOM
    size: Size = Size.PLAIN
    nesting: int = 0  # how deep its own brackets go

    def __str__(self) -> str:
        return "".join(part for part in self.parts if isinstance(part, str))

    def at(self, level: Level) -> Box:
        return replace(self, level=level)

    def at_least(self, size: Size) -> Box:
        return replace(self, size=max(size, self.size))

    def deeper(self, cost: int) -> Box:
        """The same box, with its breaks made dearer."""
        parts = (replace(part, cost=part.cost + cost) if isinstance(part, Break) else part for part in self.parts)
        return replace(self, parts=tuple(parts))


Item = Box | Break | str


def row(*items: Item, level: Level = Level.ATOM) -> Box:
    boxes = [item if isinstance(item, Box) else Box((item,)) for item in items]
    parts = tuple(part for box in boxes for part in box.parts)
    return Box(parts, level, max(box.size for box in boxes), max(box.nesting for box in boxes))


def listed(boxes: Iterable[Box], separator: str = ", ") -> Box:
    """Side by side, with commas; there may be none."""
    return row("", *[item for box in boxes for item in (separator, Break(1), box)][2:])


def fenced(inside: Box, left: str, right: str, may_grow: bool) -> Box:
    size = max(inside.size, Size.NESTED if inside.nesting > 1 else Size.PLAIN) if may_grow else Size.PLAIN
    opening, closing = (f"{_SIZES[size]}l", f"{_SIZES[size]}r") if size else ("", "")
    gap = " " if left[-1].isalpha() else ""
    ends = f"{opening}{left}{gap}", f"{gap}{closing}{right}"
    return replace(row(ends[0], inside.deeper(_COST_OF_A_BRACKET), ends[1]), size=size, nesting=inside.nesting + 1)
