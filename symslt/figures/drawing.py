"""The look that all plots share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from symslt.figures.curves import PENS, Plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STYLE = {"svg.hashsalt": "symslt", "font.family": "STIXGeneral", "mathtext.fontset": "stix", "font.size": 12}


def draw_curves(axes: Axes, plot: Plot, pens: Sequence[int] = ()) -> None:
    for k, line in enumerate(plot.lines):
        colour, dashes = PENS[(pens[k] if pens else k) % len(PENS)]
        axes.plot(*zip(*line, strict=True), color=f"#{colour}", linestyle=(0, dashes))
    axes.set(xscale="log" if plot.graph.log_x else "linear", yscale="log" if plot.graph.log_y else "linear")
    axes.set(xlim=plot.graph.x_range, ylim=plot.y_range)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="0.92")
