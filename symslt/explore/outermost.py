"""From one edge between failing and holding to the outermost, past which every value is proved to fail."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from symslt.explore.excluding import Excluder
from symslt.explore.formulas import compare, fixed, supposing
from symslt.explore.sharpest import Edge, EdgeSearch, Side, beyond, survey
from symslt.formula import Node, read, tree
from symslt.formula.arithmetic import ZERO
from symslt.proof import evidence

_MAX_RANGES = 4  # of values at which the claim holds, each better than the last


class Bracket(NamedTuple):
    """An edge, and what is known of the values that are better than it."""

    edge: Edge
    fails_for: Node | None = None  # proved
    is_tight: bool = False  # `fails_for` reaches right up to the value that holds
    is_positive: bool = False  # `fails_for` leaves out the values up to 0
    escape: Node | None = None  # a better value at which no failure was found


def outermost(excluder: Excluder, edge: Edge) -> Bracket:
    """The edge past which every value is proved to fail; failing that, every positive value."""
    overall = _bracket(excluder, edge, positive=False)
    if overall.fails_for or edge.sign < 0 or edge.fails.number <= 0:
        return overall
    positive = _bracket(excluder, overall.edge if overall.edge.fails.number > 0 else edge, positive=True)
    return positive if positive.fails_for else overall


def _bracket(excluder: Excluder, edge: Edge, positive: bool) -> Bracket:
    """A claim need not be monotone in its constant, so a better value may turn up, and with it another edge."""
    name = excluder.name
    floor = [compare(ZERO, "<", tree.Name(name))] if positive else []

    def proved(limit: Node, is_tight: bool) -> Bracket:
        assert isinstance(limit, tree.Compare)
        region = tree.Compare((ZERO, *limit.operands), ("<", *limit.relations)) if positive else limit
        return Bracket(edge, region, is_tight, positive)

    for turn in range(_MAX_RANGES):
        if edge.holds and _fails_right_up_to(excluder, edge, edge.holds.value):
            limit = beyond(name, -edge.sign, edge.holds.value, strictly=edge.is_attained)
            if excluder.at_points([*floor, limit], edge.fails.finding).is_proved:
                return proved(limit, is_tight=True)
        limit = beyond(name, -edge.sign, edge.fails.value)
        is_proved, escape = excluder.exclude([*floor, limit], edge.fails)
        if is_proved:
            return proved(limit, is_tight=edge.is_exact and name in excluder.problem.integers)
        better = _edge_before(excluder, edge.sign, escape, floor) if escape and turn + 1 < _MAX_RANGES else None
        if not better:
            break
        edge = better
    return Bracket(edge, escape=escape)


def _fails_right_up_to(excluder: Excluder, edge: Edge, value: Node) -> bool:
    """Whether the edge's counterexample still serves very near its closed form. In a limit it does not."""
    if not edge.is_exact or excluder.name in excluder.problem.integers:
        return False
    hair = read(f"{-edge.sign}e-40")
    there = fixed(excluder.problem, {excluder.name: tree.Arithmetic("+", value, hair)})
    return bool(evidence.confirm(there, edge.fails.finding.counterexample or {}))


def _edge_before(excluder: Excluder, sign: int, escape: Node, floor: Sequence[Node]) -> Edge | None:
    """Where the claim begins to hold on the way to `escape`, if it is proved there."""
    session, problem, name = excluder.session, excluder.problem, excluder.name
    within = [*floor, beyond(name, -sign, escape)]
    probes = survey(session, supposing(problem, within), name)
    failures = [Side(value, finding) for value, finding in probes[::sign] if finding]
    edge = EdgeSearch(session, problem, name, sign, failures[-1], within=within).run() if failures else None
    return edge if edge and edge.holds else None
