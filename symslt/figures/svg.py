"""A plot as SVG. Its labels are left to the page, which can set any mathematics."""

from __future__ import annotations

import io

import matplotlib.style
from matplotlib.figure import Figure

from symslt.figures.curves import Plot
from symslt.figures.drawing import STYLE, draw_curves


def to_svg(plot: Plot) -> str:
    """The same plot gives the same bytes."""
    with matplotlib.style.context(["default", STYLE]):
        figure = Figure(figsize=(6, 3.3), layout="constrained")
        draw_curves(figure.add_subplot(), plot)
        figure.savefig(output := io.StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    return output.getvalue()
