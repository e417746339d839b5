"""Which of two curves is the lower, and where that changes. The points drawn propose, and the kernel proves."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from symslt.explore.formulas import approximate, compare, decimal
from symslt.explore.session import FAILURES, ExplorerSession
from symslt.figures.curves import Graph, Point
from symslt.figures.picture import Crossing
from symslt.formula import Node, Problem, read, to_text, tree
from symslt.formula.arithmetic import minus
from symslt.formula.substitution import instantiated
from symslt.proof.report import Finding, Verdict

MAX_CROSSINGS = 8  # of one pair of curves
_POLE = 1000  # times the gap at the neighbouring points drawn: curves that are further apart have not crossed


class LabelledTerm(NamedTuple):
    """A curve. That of a result has the result's id for its label, its hypotheses, and a sentence that states both."""

    label: str
    term: Node
    given: tuple[Node, ...] = ()
    remark: str = ""


class Comparison(NamedTuple):
    """`findings` are sentences with their verdicts. With `is_complete`, no crossing was missed."""

    findings: list[tuple[Verdict, str]]
    crossings: list[Crossing]
    is_complete: bool


def quoted(label: str) -> str:
    """A curve's label for a sentence: between backticks unless it is a word."""
    return label if label.isidentifier() and len(label) > 1 else f"`{label}`"


class Pair:
    """Two curves of one graph. `compared` says which is the lower, and where they cross."""

    def __init__(self, session: ExplorerSession, graph: Graph, first: LabelledTerm, second: LabelledTerm) -> None:
        self.session, self.graph, self.first, self.second = session, graph, first, second

    def compared(self, points: Sequence[Point], others: Sequence[Point]) -> Comparison:
        """From the points drawn of the first curve and of the second."""
        orders = [(x, y < z) for (x, y), (_, z) in zip(points, others, strict=True) if y < z or z < y]
        changes = [(low, high, after) for (low, before), (high, after) in pairwise(orders) if before != after]
        if not changes:
            return self._uncrossed([orders[0][1]] if orders else [True, False])
        findings, crossings, stretches = [], [], []
        start, end = map(decimal, self.graph.x_range)
        for low, high, first_falls in changes[:MAX_CROSSINGS]:
            falls, rises = self._ranked(first_falls)
            crossing, is_pole = self._crossing(falls, rises, low, high)
            findings.append((crossing.verdict, self._sentence(crossing, is_pole)))
            if not is_pole:
                crossings.append(crossing)
            stretches.append((rises, falls, start, read(crossing.low)))
            start = read(crossing.high)
        both = f"{quoted(self.first.label)} and {quoted(self.second.label)}"
        if len(changes) > MAX_CROSSINGS:
            more = f"{both} seem to cross more often; only the first {MAX_CROSSINGS} places are listed."
            return Comparison([*findings, (Verdict.TESTED, more)], crossings, False)
        between = [self._order(*stretch, share=0.2) for stretch in (*stretches, (falls, rises, start, end))]
        is_complete = all(finding.verdict in (Verdict.PROVED, Verdict.VACUOUS) for finding in between)
        if missed := next((finding for finding in between if finding.verdict is Verdict.REFUTED), None):
            findings.append((Verdict.TESTED, f"{both} change places elsewhere too: {missed.message.splitlines()[0]}"))
        elif not is_complete:
            findings.append((Verdict.PROVED, f"Other crossings of {both} are not ruled out."))
        return Comparison(findings, crossings, is_complete)

    def _ranked(self, first_is_lower: bool) -> tuple[LabelledTerm, LabelledTerm]:
        return (self.first, self.second) if first_is_lower else (self.second, self.first)

    def _within(self, low: Node, high: Node) -> Node:
        return tree.Compare((low, tree.Name(self.graph.x), high), ("<=", "<="))

    def _order(self, lower: LabelledTerm, upper: LabelledTerm, low: Node, high: Node, share: float) -> Finding:
        """The verdict on one curve's being at most the other over a stretch, where the hypotheses of both hold."""
        given = (self._within(low, high), *lower.given, *upper.given)
        integers = (self.graph.x,) if self.graph.integer else ()
        problem = Problem(compare(lower.term, "<=", upper.term), given, integers)
        return self.session.settle(problem, share)

    def _uncrossed(self, guesses: Sequence[bool]) -> Comparison:
        """Each guess says whether the first curve is the lower. There are two if floats cannot tell them apart."""
        low, high = map(decimal, self.graph.x_range)
        for lower, upper in map(self._ranked, guesses):
            finding = self._order(lower, upper, low, high, share=0.5)
            if finding.verdict not in FAILURES:
                break
        verdict, order = finding.verdict, f"at most {quoted(upper.label)}"
        if verdict in FAILURES:
            verdict, reason = Verdict.TESTED, finding.message.splitlines()[0]
            sentence = f"{quoted(lower.label)} looks to be {order} at the points drawn, but not everywhere: {reason}"
        elif verdict is Verdict.VACUOUS:
            sentence = f"No point of the range has both {quoted(lower.label)} and {quoted(upper.label)}."
        else:
            where = ", where both apply" if lower.given or upper.given else ""
            is_ = "is" if verdict is Verdict.PROVED else "seems to be"
            sentence = f"{quoted(lower.label)} {is_} {order} for `{to_text(self._within(low, high))}`{where}."
        return Comparison([(verdict, sentence)], [], verdict is Verdict.PROVED)

    def _crossing(self, falls: LabelledTerm, rises: LabelledTerm, low: float, high: float) -> tuple[Crossing, bool]:
        """The place, narrowed down by bisection, with the verdict on the order at its ends; and if it is a pole."""
        whole = self.graph.integer

        def at(term: Node, x: Node) -> Node:
            return instantiated(term, {self.graph.x: x})

        def gap(x: float) -> float:
            return approximate(at(minus(falls.term, rises.term), decimal(x)))

        size, usual = max(abs(low), abs(high)), abs(gap(low)) + abs(gap(high))
        is_pole = False
        while high - low > max(whole, 1e-9 * size) and not is_pole:
            middle = (low + high) // 2 if whole else (low + high) / 2
            if not low < middle < high:  # past 2^53, floats skip integers
                break
            is_pole = not abs(there := gap(middle)) <= _POLE * usual
            if not math.isnan(there):
                low, high = (middle, high) if there >= 0 else (low, middle)
        before, after = (decimal(low), decimal(high)) if whole else (decimal(low, 6, -1), decimal(high, 6, 1))
        before = before if low or whole else decimal(0)
        orders = (compare(at(falls.term, x), sign, at(rises.term, x)) for x, sign in ((before, ">="), (after, "<")))
        verdict = self.session.settle(Problem(tree.Connective("and", *orders))).verdict
        verdict = Verdict.UNKNOWN if verdict in FAILURES else verdict
        point = (high, approximate(at(falls.term, after)))
        return Crossing(falls.label, rises.label, to_text(before), to_text(after), verdict, point), is_pole

    def _sentence(self, crossing: Crossing, is_pole: bool) -> str:
        falls, rises = quoted(crossing.falls), quoted(crossing.rises)
        low, high = (f"`{self.graph.x} = {x}`" for x in (crossing.low, crossing.high))
        if is_pole:
            return f"{falls} is at least {rises} at {low} and below it at {high}, across what looks like a pole."
        verb = "falls" if crossing.verdict is Verdict.PROVED else "seems to fall"
        return f"{falls} {verb} below {rises} between {low} and {high}."
