"""A plot as SVG. Its labels are left to the page, which can set any mathematics."""

from __future__ import annotations

import io

import matplotlib.style
from matplotlib.figure import Figure

from symslt.figures.curves import PENS, Plot


def to_svg(plot: Plot) -> str:
    """The same plot gives the same bytes."""
    style = {"svg.hashsalt": "symslt", "font.family": "STIXGeneral", "mathtext.fontset": "stix", "font.size": 12}
    with matplotlib.style.context(["default", style]):
        figure = Figure(figsize=(6, 3.3), layout="constrained")
        axes = figure.add_subplot()
        for k, line in enumerate(plot.lines):
            colour, dashes = PENS[k % len(PENS)]
            axes.plot(*zip(*line, strict=True), color=f"#{colour}", linestyle=(0, dashes))
        axes.set(xscale="log" if plot.graph.log_x else "linear", yscale="log" if plot.graph.log_y else "linear")
        axes.set(xlim=plot.graph.x_range, ylim=plot.y_range)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="0.92")
        figure.savefig(output := io.StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    return output.getvalue()
