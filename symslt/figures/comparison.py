"""Bounds side by side, the two sides of a claim, and losses with their psi-transforms."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from symslt.explore.calibration import calibration
from symslt.explore.formulas import approximate, decimal, fixed, joined, symbols, truth
from symslt.explore.session import ExplorerSession
from symslt.figures.crossing import LabelledTerm, Pair, quoted
from symslt.figures.curves import Curve, Graph, Plot, sample
from symslt.figures.picture import Mark, Panel, Picture
from symslt.formula import InputError, Node, Problem, read, to_text, tree
from symslt.formula.roots import critical_terms, roots
from symslt.formula.substitution import instantiated
from symslt.proof.report import Verdict, weakest

_SAMPLE_SIZES = ("n", "m", "p", "N", "T")
_WIDEST = (1e-9, 1e3)  # of a logarithmic vertical axis, if the curves go further


@dataclass(frozen=True)
class AxisOptions:
    """What the user chose for the axes. None leaves the choice to the data."""

    x: str
    integer: bool
    x_range: tuple[float, float] | None
    y_range: tuple[float, float] | None
    log_x: bool | None
    log_y: bool | None


def bounds(session: ExplorerSession, lines: Sequence[LabelledTerm], view: AxisOptions) -> Picture:
    """The curves in one panel, with what is proved of each pair's order and crossings."""
    session.cites |= {line.label: session.library[line.label].digest for line in lines if line.remark}
    usual = (10, 10**6) if view.integer or view.x in _SAMPLE_SIZES else (0.01, 1)
    plot = _sampled([(line.label, _only_if(line.given, line.term)) for line in lines], view, view.x_range or usual)
    pairs = [
        Pair(session, plot.graph, first, second).compared(points, others)
        for (first, points), (second, others) in combinations(zip(lines, plot.lines, strict=True), 2)
    ]
    crossings = tuple(crossing for pair in pairs for crossing in pair.crossings)
    remarks = [(Verdict.PROVED, line.remark) for line in lines if line.remark]
    marks = tuple(Mark(one.point, f"{view.x} ≈ {one.point[0]:.4g}") for one in crossings)
    picture = _picture([Panel(plot, marks)], [*remarks, *(finding for pair in pairs for finding in pair.findings)])
    return replace(picture, crossings=crossings, is_complete=all(pair.is_complete for pair in pairs))


def _only_if(conditions: Sequence[Node], term: Node) -> Node:
    """A term that has no value where a condition fails."""
    return tree.Conditional(term, joined("and", conditions), read("1/0")) if conditions else term


def sides(session: ExplorerSession, problem: Problem, view: AxisOptions, labels: Sequence[str]) -> Picture:
    """Along one symbol, with the others as in the counterexample, and only where the hypotheses hold."""
    finding = session.settle(problem)
    witness = {name: read(str(x)) for name, x in (finding.counterexample or {}).items()}
    there = fixed(problem, {name: x for name, x in witness.items() if name != view.x})
    require_values([there.claim, *there.given], view.x)
    assert isinstance(there.claim, tree.Compare)
    allowed = joined("and", [read("0 <= 1"), *there.given])
    terms = [_only_if(there.given, side) for side in there.claim.operands]
    x = approximate(witness[view.x]) if view.x in witness else math.nan
    span = view.x_range or _span(allowed, view.x, x, 10 if view.integer else 2)
    plot = _sampled(list(zip(labels, terms, strict=True)), view, span)
    heights = [approximate(instantiated(term, witness)) for term in terms]
    label = ", ".join(f"{name} = {to_text(value)}" for name, value in witness.items())
    caption = f"{finding.verdict} at {label}"
    marks = [Mark((x, y), "" if k else caption) for k, y in enumerate(heights) if witness]
    signs = [*there.claim.relations, ""]
    stated = " ".join(f"{side} {sign}" for side, sign in zip(labels, signs, strict=True)).rstrip()
    message = finding.message or f"`{stated}`"
    if x < span[0] or x > span[1]:
        message += "\nThis point is outside the range drawn. To claim it only there, give the range as a hypothesis."
    return Picture(
        verdict=finding.verdict,
        message=message,
        counterexample=finding.counterexample,
        panels=(Panel(plot, tuple(marks)),),
    )


def losses(session: ExplorerSession, curves: Sequence[tuple[str, Node]], view: AxisOptions) -> Picture:
    """The losses in one panel, and their psi-transforms in another."""
    found = [(label, calibration(session, loss)) for label, loss in curves]
    errors = ("indicator(t <= 0)", read("indicator(t <= 0)"))
    margins = replace(view, y_range=view.y_range or (-0.1, 3), log_x=False, log_y=False)
    panels = [Panel(_sampled([*curves, errors], margins, view.x_range or (-2, 2.5)), y_label="loss")]
    findings = []
    for label, one in found:
        reason = f"has `psi(u) = {one.written['psi']}`." if "psi" in one.written else one.message.splitlines()[-1]
        findings.append((one.verdict, f"{quoted(label)}{'' if 'psi' in one.written else ':'} {reason}"))
    if known := [(k, label, one.written["psi"]) for k, (label, one) in enumerate(found) if "psi" in one.written]:
        graph = Graph(x="u", x_range=(0, 1), curves=tuple(Curve(psi, label) for _, label, psi in known))
        panels.append(Panel(sample(graph), y_label="psi(u)", pens=tuple(k for k, _, _ in known)))
    assumes = (name for _, one in found if "psi" not in one.written for name in one.assumes)
    return replace(_picture(panels, findings), assumes=tuple(dict.fromkeys(assumes)))


def require_values(nodes: Sequence[Node], x: str) -> None:
    """Raises `InputError` if the formulas have a symbol other than `x`."""
    if missing := [name for name in symbols(*nodes) if name != x]:
        raise InputError(f"give a value to {', '.join(missing)}, as in --at {missing[0]}=1")


def _picture(panels: Sequence[Panel], findings: Sequence[tuple[Verdict, str]]) -> Picture:
    lines = (sentence if verdict is Verdict.PROVED else f"{sentence} [{verdict}]" for verdict, sentence in findings)
    return Picture(verdict=weakest(verdict for verdict, _ in findings), message="\n".join(lines), panels=tuple(panels))


def _sampled(curves: Sequence[tuple[str, Node]], view: AxisOptions, span: tuple[float, float]) -> Plot:
    """An axis is logarithmic if what it shows is positive and spans three decades."""
    graph = Graph(
        x=view.x,
        x_range=span,
        curves=tuple(Curve(to_text(term), label) for label, term in curves),
        y_range=view.y_range or (),
        log_x=0 < 1000 * span[0] <= span[1] if view.log_x is None else view.log_x,
        integer=view.integer,
    )
    plot = sample(graph)
    ys = [y for line in plot.lines for _, y in line if not math.isnan(y)]
    positive = [y for y in ys if y > 0] or [1.0]
    decades = math.log10(max(positive)) - math.log10(min(positive))
    wide = min(ys) >= 0 and decades > (3 if graph.log_x or min(ys) > 0 else 100)  # a 0 may be an underflow
    if not (wide if view.log_y is None else view.log_y):
        return plot
    bottom, top = min(positive) / 1.5, max(positive) * 1.5
    clipped = max(bottom, _WIDEST[0]), min(top, _WIDEST[1])
    ends = view.y_range or (clipped if decades > 12 and clipped[0] < clipped[1] else (bottom, top))
    return Plot(replace(graph, log_y=True, y_range=ends), plot.lines, ends)


def _span(allowed: Node, name: str, failure: float, margin: float) -> tuple[float, float]:
    """From edge to edge of the hypotheses, or else some way round the counterexample."""
    edges = (approximate(root) for term in critical_terms(allowed) for root in roots(term, name))
    points = [x for x in (*edges, failure) if math.isfinite(x)] or [0]
    low, high = min(points), max(points)
    margin = max(margin, high - low, abs(failure) if math.isfinite(failure) else 0)

    def reach(end: float, step: float) -> float:
        return end + step if truth(instantiated(allowed, {name: decimal(end + step / 1000)})) else end

    low, high = reach(low, -margin), reach(high, margin)
    return (low, high) if low < high else (low - margin, high + margin)
