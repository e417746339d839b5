"""The graph of what cites what, laid out in columns: each result stands to the right of those that it uses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from symslt.notes.model import Entry

WIDTH, HEIGHT = 138, 56  # of a node, in pixels
_BEND, _GUTTER = 17, 7  # half the gaps between nodes
_ACROSS, _DOWN = WIDTH + 2 * _BEND, HEIGHT + 2 * _GUTTER


@dataclass(frozen=True)
class Vertex:
    entry: Entry
    x: int
    y: int

    def path_to(self, target: Vertex) -> str:
        """For SVG. An edge that skips a column runs between the rows."""
        x, y, end = self.x + WIDTH, self.y + HEIGHT // 2, target.y + HEIGHT // 2
        path = f"M{x} {y}"
        if target.x - self.x > _ACROSS:
            gutter = self.y - _GUTTER if end < y else self.y + HEIGHT + _GUTTER
            path += f" C{x + _BEND} {y} {x + _BEND} {gutter} {x + 2 * _BEND} {gutter} H{target.x - 2 * _BEND}"
            y = gutter
        return f"{path} C{target.x - _BEND} {y} {target.x - _BEND} {end} {target.x} {end}"


@dataclass(frozen=True)
class Layout:
    vertices: list[Vertex]
    edges: list[tuple[Vertex, Vertex]]  # from what is used to what uses it
    width: int
    height: int
    node = (WIDTH, HEIGHT)


def layout(entries: Sequence[Entry]) -> Layout:
    """Results that neither use nor are used are left out."""
    used = {name for entry in entries for name in entry.uses}
    placed: dict[str, Vertex] = {}
    edges = []
    pending = {entry.id: entry for entry in entries if entry.uses or entry.id in used}
    while pending:
        ready = (name for name, entry in pending.items() if pending.keys().isdisjoint(entry.uses))
        entry = pending.pop(next(ready, next(iter(pending))))  # none is ready in a draft whose proofs go in a circle
        sources = [placed[name] for name in entry.uses if name in placed]
        x = max((source.x + _ACROSS for source in sources), default=0)
        y = round(fmean(source.y for source in sources) / _DOWN) * _DOWN if sources else _bottom(placed)
        while any((other.x, other.y) == (x, y) for other in placed.values()):
            y += _DOWN
        placed[entry.id] = Vertex(entry, x, y)
        edges += [(source, placed[entry.id]) for source in sources]
    width = max((vertex.x + WIDTH for vertex in placed.values()), default=0)
    return Layout(list(placed.values()), edges, width, _bottom(placed))


def _bottom(placed: dict[str, Vertex]) -> int:
    return max((vertex.y + _DOWN for vertex in placed.values()), default=0)
