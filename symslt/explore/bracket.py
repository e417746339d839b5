"""From one boundary between failing and holding to the outermost, past which every value is proved to fail."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from symslt.explore.boundary import Boundary, BoundarySearch, Side, beyond, probe_values
from symslt.explore.formulas import compare, fixed, supposing
from symslt.explore.refutation import RangeRefuter
from symslt.formula import Node, read, tree
from symslt.formula.arithmetic import ZERO
from symslt.proof import evidence

_MAX_RANGES = 4  # of values at which the claim holds, each better than the last


class Bracket(NamedTuple):
    """A boundary, and what is known of the values that are better than it."""

    boundary: Boundary
    fails_for: Node | None = None  # proved
    is_tight: bool = False  # `fails_for` reaches right up to the value that holds
    is_positive: bool = False  # `fails_for` leaves out the values up to 0
    escape: Node | None = None  # a better value at which no failure was found


def outermost(refuter: RangeRefuter, boundary: Boundary) -> Bracket:
    """The boundary past which every value is proved to fail; failing that, every positive value."""
    overall = _bracket(refuter, boundary, positive=False)
    if overall.fails_for or boundary.sign < 0 or boundary.fails.number <= 0:
        return overall
    positive = _bracket(refuter, overall.boundary if overall.boundary.fails.number > 0 else boundary, positive=True)
    return positive if positive.fails_for else overall


def _bracket(refuter: RangeRefuter, boundary: Boundary, positive: bool) -> Bracket:
    """A claim need not be monotone in its constant, so a better value may turn up, and with it another boundary."""
    name = refuter.name
    floor = [compare(ZERO, "<", tree.Name(name))] if positive else []

    def proved(limit: Node, is_tight: bool) -> Bracket:
        assert isinstance(limit, tree.Compare)
        region = tree.Compare((ZERO, *limit.operands), ("<", *limit.relations)) if positive else limit
        return Bracket(boundary, region, is_tight, positive)

    for turn in range(_MAX_RANGES):
        if boundary.holds and _fails_right_up_to(refuter, boundary, boundary.holds.value):
            limit = beyond(name, -boundary.sign, boundary.holds.value, strictly=boundary.is_attained)
            if refuter.at_points([*floor, limit], boundary.fails.finding).is_proved:
                return proved(limit, is_tight=True)
        limit = beyond(name, -boundary.sign, boundary.fails.value)
        is_proved, escape = refuter.refute([*floor, limit], boundary.fails)
        if is_proved:
            return proved(limit, is_tight=boundary.is_exact and name in refuter.problem.integers)
        better = _boundary_before(refuter, boundary.sign, escape, floor) if escape and turn + 1 < _MAX_RANGES else None
        if not better:
            break
        boundary = better
    return Bracket(boundary, escape=escape)


def _fails_right_up_to(refuter: RangeRefuter, boundary: Boundary, value: Node) -> bool:
    """Whether the boundary's counterexample still serves very near its closed form. In a limit it does not."""
    if not boundary.is_exact or refuter.name in refuter.problem.integers:
        return False
    hair = read(f"{-boundary.sign}e-40")
    there = fixed(refuter.problem, {refuter.name: tree.Arithmetic("+", value, hair)})
    return bool(evidence.confirm(there, boundary.fails.finding.counterexample or {}))


def _boundary_before(refuter: RangeRefuter, sign: int, escape: Node, floor: Sequence[Node]) -> Boundary | None:
    """Where the claim begins to hold on the way to `escape`, if it is proved there."""
    session, problem, name = refuter.session, refuter.problem, refuter.name
    within = [*floor, beyond(name, -sign, escape)]
    probes = probe_values(session, supposing(problem, within), name)
    failures = [Side(value, finding) for value, finding in probes[::sign] if finding]
    boundary = BoundarySearch(session, problem, name, sign, failures[-1], within=within).run() if failures else None
    return boundary if boundary and boundary.holds else None
