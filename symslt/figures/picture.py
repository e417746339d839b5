"""A finished plot with what was proved about it, and its drawing by matplotlib."""

from __future__ import annotations

import base64
import io
import os
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from symslt.explore.session import Outcome
from symslt.figures.curves import Plot, Point
from symslt.figures.drawing import STYLE, draw_curves
from symslt.formula import InputError
from symslt.proof.files import write_output
from symslt.proof.report import Verdict

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The metadata that would make two drawings of one plot differ.
_FORMATS: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}, "png": {}}
_LABEL_WIDTH = 70


class Mark(NamedTuple):
    point: Point
    label: str


class Crossing(NamedTuple):
    """The curve labelled `falls` is at least the one labelled `rises` at `low`, and below it at `high`."""

    falls: str
    rises: str
    low: str
    high: str
    verdict: Verdict
    point: Point


class Panel(NamedTuple):
    plot: Plot
    marks: tuple[Mark, ...] = ()
    y_label: str = ""
    pens: tuple[int, ...] = ()  # for curves that take their colours and their legend from the first panel


@dataclass(frozen=True, kw_only=True)
class Picture(Outcome):
    """The verdict is on what `message` says; the curves themselves are only computed."""

    panels: tuple[Panel, ...] = field(default=(), repr=False)
    crossings: tuple[Crossing, ...] = ()
    is_complete: bool = False  # the order of the curves is proved everywhere between the crossings

    def save(self, file: str | os.PathLike[str], force: bool = False) -> Path:
        """As PDF, SVG or PNG, by the file's suffix. Raises `InputError`, as for someone else's file without `force`."""
        return write_output(file, self.drawn(format_of(file)), force)

    def drawn(self, kind: str) -> bytes:
        import matplotlib.style
        from matplotlib.figure import Figure

        if not self.panels:
            raise InputError(f"there is nothing to draw: {self.message}")
        with matplotlib.style.context(["default", STYLE, {"pdf.fonttype": 42}]):
            figure = Figure(figsize=(3 + 3.5 * len(self.panels), 4.6), layout="constrained")
            for axes, panel in zip(figure.subplots(1, len(self.panels), squeeze=False)[0], self.panels, strict=True):
                _draw(axes, panel)
            for text in figure.legend(loc="outside lower center", frameon=False, ncols=len(self.panels)).get_texts():
                text.set_parse_math(False)
            figure.savefig(output := io.BytesIO(), format=kind, dpi=160, metadata=_FORMATS[kind])
        return output.getvalue()

    def _repr_html_(self) -> str:
        caption = super()._repr_html_() if self.message else ""
        if not self.panels:
            return caption
        image = base64.b64encode(self.drawn("svg")).decode()
        return f'<img alt="A plot" src="data:image/svg+xml;base64,{image}">{caption}'


def format_of(file: str | os.PathLike[str]) -> str:
    """The format that a file's name asks for. Raises `InputError` for an unknown one."""
    if (kind := Path(file).suffix.lower().removeprefix(".")) not in _FORMATS:
        raise InputError(f"the name of a plot ends in .pdf, .svg or .png, unlike {os.fspath(file)!r}")
    return kind


def _draw(axes: Axes, panel: Panel) -> None:
    draw_curves(axes, panel.plot, panel.pens)
    axes.set(xlabel=panel.plot.graph.x, ylabel=panel.y_label)
    if not panel.pens:
        for curve, line in zip(panel.plot.graph.curves, axes.lines, strict=True):
            line.set_label(textwrap.fill(curve.label.lstrip("_"), _LABEL_WIDTH, max_lines=3))
    for (x, y), label in panel.marks:
        axes.axvline(x, color="0.6", linewidth=0.6)
        axes.plot([x], [y], "o", color="black", markersize=5, zorder=3)
        on_right = axes.transLimits.transform(axes.transScale.transform((x, y)))[0] > 0.6
        offset, side = ((-6, 9), "right") if on_right else ((6, 9), "left")
        note = axes.annotate(
            label[:_LABEL_WIDTH], (x, y), offset, textcoords="offset points", ha=side, parse_math=False
        )
        note.set_bbox({"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1})
