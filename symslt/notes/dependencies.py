"""The graph of what cites what, laid out in columns: each result stands to the right of those that it uses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from symslt.notes.model import Entry

LARGE, SMALL = (138, 56), (50, 24)  # the width and height of a node, in pixels: with its title, and without
_BEND, _GUTTER = 17, 7  # half the gaps between nodes


@dataclass(frozen=True)
class Vertex:
    entry: Entry
    x: int
    y: int


@dataclass(frozen=True)
class Layout:
    vertices: list[Vertex]
    edges: list[tuple[Vertex, Vertex]]  # from what is used to what uses it
    node: tuple[int, int]

    @property
    def width(self) -> int:
        return max((vertex.x + self.node[0] for vertex in self.vertices), default=0)

    @property
    def height(self) -> int:
        return max((vertex.y + self.node[1] + 2 * _GUTTER for vertex in self.vertices), default=0)

    def path(self, source: Vertex, target: Vertex) -> str:
        """For SVG. An edge that skips a column runs between the rows."""
        width, height = self.node
        x, y, end = source.x + width, source.y + height // 2, target.y + height // 2
        path = f"M{x} {y}"
        if target.x - x > 2 * _BEND:
            gutter = source.y - _GUTTER if end < y else source.y + height + _GUTTER
            path += f" C{x + _BEND} {y} {x + _BEND} {gutter} {x + 2 * _BEND} {gutter} H{target.x - 2 * _BEND}"
            y = gutter
        return f"{path} C{target.x - _BEND} {y} {target.x - _BEND} {end} {target.x} {end}"


class Dependencies:
    """What each result of some notes rests on."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._results = {entry.id: entry for entry in entries if entry.is_result}
        self._below = {name: self._reached(name) for name in self._results}

    def below(self, entry: Entry) -> list[Entry]:
        """The results that it uses, directly or not, in the order of the notes."""
        return [other for name, other in self._results.items() if name in self._below[entry.id]]

    def of(self, entry: Entry) -> Layout:
        return self._layout([*self.below(entry), entry], SMALL)

    def whole(self) -> Layout:
        """Results that neither use nor are used are left out."""
        used = set().union(*self._below.values())
        return self._layout([entry for name, entry in self._results.items() if entry.uses or name in used], LARGE)

    def _reached(self, start: str) -> set[str]:
        reached, pending = set(), list(self._results[start].uses)
        while pending:
            if (name := pending.pop()) not in reached:
                reached.add(name)
                pending += self._results[name].uses
        return reached - {start}

    def _layout(self, entries: Sequence[Entry], node: tuple[int, int]) -> Layout:
        """An edge is left out where a path of others says the same."""
        across, down = node[0] + 2 * _BEND, node[1] + 2 * _GUTTER
        placed: dict[str, Vertex] = {}
        edges = []
        pending = {entry.id: entry for entry in entries}
        while pending:
            ready = (name for name, entry in pending.items() if pending.keys().isdisjoint(entry.uses))
            entry = pending.pop(next(ready, next(iter(pending))))  # none is ready if a draft's proofs go in a circle
            implied = set().union(*(self._below[name] for name in entry.uses))
            sources = [placed[name] for name in entry.uses if name in placed and name not in implied]
            x = max((source.x + across for source in sources), default=0)
            y = round(fmean(source.y for source in sources) / down) * down if sources else 0
            while any((other.x, other.y) == (x, y) for other in placed.values()):
                y += down
            placed[entry.id] = Vertex(entry, x, y)
            edges += [(source, placed[entry.id]) for source in sources]
        return Layout(list(placed.values()), edges, node)
