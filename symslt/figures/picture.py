"""A finished plot with what was proved about it, and its drawing by matplotlib."""

from __future__ import annotations

import base64
import io
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from symslt.explore.session import Outcome
from symslt.figures import lettering
from symslt.figures.curves import Plot, Point
from symslt.figures.drawing import STYLE, draw_curves
from symslt.formula import InputError
from symslt.proof.files import write_output
from symslt.proof.report import Verdict

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# The metadata that would make two drawings of one plot differ.
_FORMATS: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}, "png": {}}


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


class Labels(NamedTuple):
    """The user's own words, which may have LaTeX between dollar signs. Where one is empty, the formula stands."""

    curves: tuple[str, ...] = ()
    x: str = ""
    y: str = ""
    title: str = ""


@dataclass(frozen=True, kw_only=True)
class Picture(Outcome):
    """The verdict is on what `message` says; the curves themselves are only computed."""

    panels: tuple[Panel, ...] = field(default=(), repr=False)
    crossings: tuple[Crossing, ...] = ()
    is_complete: bool = False  # the order of the curves is proved everywhere between the crossings
    labels: Labels = field(default=Labels(), repr=False)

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
                _draw(axes, panel, Labels() if panel.pens else self.labels)
            self._add_legend(figure)
            if self.labels.title:
                title = lettering.own_words(self.labels.title)
                figure.suptitle(title.text, parse_math=title.has_math)
            figure.savefig(output := io.BytesIO(), format=kind, dpi=160, metadata=_FORMATS[kind])
        return output.getvalue()

    def _add_legend(self, figure: Figure) -> None:
        curves = self.panels[0].plot.graph.curves
        own = [*self.labels.curves, *[""] * len(curves)]
        entries = [_lettering(words, curve.label) for curve, words in zip(curves, own, strict=False)]
        lines, blanks = figure.axes[0].lines[: len(curves)], [" "] * len(curves)  # matplotlib drops a label like "_x"
        legend = figure.legend(lines, blanks, loc="outside lower center", frameon=False, ncols=len(self.panels))
        for text, entry in zip(legend.get_texts(), entries, strict=True):
            text.set(text=entry.text, parse_math=entry.has_math)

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


def _lettering(own: str, formula: str) -> lettering.Lettering:
    return lettering.own_words(own) if own or not formula else lettering.formula(formula)


def _draw(axes: Axes, panel: Panel, labels: Labels) -> None:
    draw_curves(axes, panel.plot, panel.pens)
    across, up = _lettering(labels.x, panel.plot.graph.x), _lettering(labels.y, panel.y_label)
    axes.set_xlabel(across.text, parse_math=across.has_math)
    axes.set_ylabel(up.text, parse_math=up.has_math)
    for (x, y), label in panel.marks:
        axes.axvline(x, color="0.6", linewidth=0.6)
        axes.plot([x], [y], "o", color="black", markersize=5, zorder=3)
        on_right = axes.transLimits.transform(axes.transScale.transform((x, y)))[0] > 0.6
        offset, side = ((-6, 9), "right") if on_right else ((6, 9), "left")
        note = axes.annotate(
            label[: lettering.WIDTH], (x, y), offset, textcoords="offset points", ha=side, parse_math=False
        )
        note.set_bbox({"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1})
