"""The boundary between the values of a symbol for which a claim fails and those for which it holds.

The boundary is found numerically, and then closed in: by a counterexample on one side, and a proof on the other.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from symslt.explore import exact_value, worst_case
from symslt.explore.formulas import (
    approximate,
    compare,
    decimal,
    fixed,
    harder_sides,
    joined,
    supposing,
    symbols,
    truth,
)
from symslt.explore.objective import HUGE, Objective, Trial, is_about_numbers
from symslt.explore.session import FAILURES, ExplorerSession
from symslt.formula import Node, Problem, read, to_sympy, to_text, tree
from symslt.formula.arithmetic import minus
from symslt.formula.roots import critical_terms, roots
from symslt.formula.substitution import instantiated
from symslt.formula.tree import Name
from symslt.numeric.constants import simplest_between
from symslt.proof import evidence
from symslt.proof.report import Finding, Verdict
from symslt.refute import Conjecture, reading_for

EXACT = 2e-9  # a closed form is named when it is proved, and a value this near to it, relatively, is refuted
ENCLOSED = 1e-6  # the search stops at this relative width
_NOTHING = 1e-30  # a boundary nearer than this to 0 is taken to be 0
_ROUNDS = 8
_PROBES = (1e-6, 1e-3, 0.1, 0.5, 1, 2, 10, 1000, 10**6)
_WIDE_PROBES = sorted({*_PROBES, *(10**k for k in range(-12, 31))})  # affordable when there is no other symbol

Probe = tuple[Node, Finding | None]  # a value of the symbol, and the failure that was found there


class Side(NamedTuple):
    """A value of the symbol, and the verdict on the claim there."""

    value: Node
    finding: Finding

    @classmethod
    def of(cls, failure: Finding, name: str, default: Node) -> Side:
        """A counterexample to the claim for a range of values names one of them."""
        witness = dict(failure.counterexample or {})
        value = read(str(witness.pop(name))) if name in witness else default
        return cls(value, replace(failure, counterexample=witness))

    @property
    def number(self) -> float:
        return approximate(self.value)

    @property
    def integer(self) -> int:
        """Exactly, which a float is not past 2^53."""
        return int(to_sympy(self.value))


@dataclass
class Boundary:
    """`sign` is 1 if the claim holds above the boundary, and -1 if it holds below."""

    sign: int
    fails: Side
    holds: Side | None = None  # proved
    undecided: Side | None = None  # the nearest value that was neither proved nor refuted
    closed_form: Node | None = None  # as recognised, whether or not it is proved
    is_exact: bool = False  # `holds` is the boundary, as far as can be told
    is_attained: bool = True  # if not, `holds` stands for the values just past it
    is_infinite: bool = False


def beyond(name: str, sign: int, value: Node, strictly: bool = False) -> Node:
    """`name >= value` if the sign is 1, and `name <= value` if it is -1."""
    return compare(Name(name), (">" if sign > 0 else "<") + ("" if strictly else "="), value)


def probe_values(session: ExplorerSession, problem: Problem, name: str) -> list[Probe]:
    """The failures found at a scale of values, in increasing order. Those below 0 count only as a last resort."""
    own = [node for node in problem.given if symbols(node) == [name]]
    ends = [approximate(root) for node in own for term in critical_terms(node) for root in roots(term, name)]
    ends = [end + step * (abs(end) or 1) for end in ends if math.isfinite(end) for step in (-1e-9, 0, 1e-9)]
    scale = _PROBES if symbols(problem.claim, *problem.given) != [name] else _WIDE_PROBES
    values = {*scale, *(-x for x in _PROBES), 0, *ends, *((a + b) / 2 for a, b in pairwise(sorted(ends)))}
    if name in problem.integers:
        values = {rounded(x) for x in values for rounded in (math.floor, math.ceil)}
    probes: list[Probe] = []
    for group in (sorted(x for x in values if x > 0), sorted(x for x in values if x <= 0)):
        last: Finding | None = None
        for value in map(decimal, group):
            there = fixed(problem, {name: value})
            if not any(truth(node) is False for node in there.given if not symbols(node)):
                again = evidence.confirm(there, last.counterexample or {}) if last else None
                probes.append((value, again or session.counterexample(there)))
                last = probes[-1][1] or last
        if len({found is None for _, found in probes}) == 2:
            break
    return sorted(probes, key=lambda probe: approximate(probe[0]))


def starting_points(probes: Sequence[Probe]) -> list[tuple[int, Side]]:
    """The failures to search from, each with the way to go, the likeliest first."""
    found = []
    for (low, below), (high, above) in pairwise(probes):
        if below and not above:
            found.append((1, Side(low, below)))
        elif above and not below:
            found.append((-1, Side(high, above)))
    failures = [Side(value, finding) for value, finding in probes if finding]
    if failures and not found:  # it may hold in a narrow range, between two probes
        first = next((side for side in failures if side.number > 0), failures[0])
        return [(1, first), (-1, failures[-1])]
    return found[::-1]


class BoundarySearch:
    """With `onward`, a proof is for all the values from one on, and not for that one alone.

    The boundary is looked for among the values that meet the conditions in `within`.
    """

    def __init__(
        self,
        session: ExplorerSession,
        problem: Problem,
        name: str,
        sign: int,
        start: Side,
        onward: bool = False,
        within: Sequence[Node] = (),
    ) -> None:
        self.session, self.problem, self.name, self.sign, self.onward = session, problem, name, sign, onward
        self.searched = supposing(problem, within)
        self.whole = name in problem.integers
        self.boundary = Boundary(sign, start)
        self.height = -math.inf
        self.forms: list[Node] = []
        self.tried: set[Node] = set()

    def run(self, forms: Sequence[Node] = ()) -> Boundary:
        """`forms` are closed forms that the caller expects."""
        self._worsen(self.boundary.fails)
        self.forms[:0] = [form for form in forms if abs(self._width(form)) < EXACT]
        for turn in range(_ROUNDS):
            bold = turn > 1 or not is_about_numbers(self.problem)
            if self.boundary.is_infinite or not any(map(self._moves_on, self._candidates(bold))):
                break
        boundary = self.boundary
        if boundary.holds:
            gap = abs(approximate(minus(boundary.holds.value, boundary.fails.value)))
            near = gap <= (1 if self.whole else EXACT * abs(boundary.holds.number) or 10 * _NOTHING)
            boundary.is_exact = near and (self.whole or boundary.holds.value in self.forms)
        boundary.closed_form = (
            boundary.holds.value if boundary.holds and boundary.is_exact else next(iter(self.forms), None)
        )
        return boundary

    def _at(self, value: Node) -> Problem:
        return fixed(self.problem, {self.name: value})

    def _past(self, value: Node, strictly: bool) -> Problem:
        return supposing(self.problem, [beyond(self.name, self.sign, value, strictly)])

    def _width(self, value: Node) -> float:
        """How far a value is past the highest known failure, relatively."""
        x = self.sign * approximate(value)
        return (x - self.height) / max(abs(x), abs(self.height), _NOTHING / EXACT)

    def _value(self, height: float, digits: int, side: int) -> Node:
        return decimal(self.sign * height, digits, self.sign * side)

    def _candidates(self, bold: bool) -> Iterator[Node]:
        """Values to prove, the nearest first; but where the numerical search is weak, a round number above it."""
        height, size = self.height, abs(self.height) or 1e-9
        if self.whole:
            yield from (tree.number(self.sign * int(height + 1 + int(size * slack))) for slack in (0, 0.01, 1))
            return
        yield from self.forms if not bold else [form for form in self.forms if len(to_text(form)) < 8]
        loose = [
            simplest_between(*sorted((self.sign * height, self.sign * (height + slack * size))))
            for slack in (1e-3, 0.1, 1)
        ]
        if bold:
            yield from (loose[1], *self.forms)
        yield from (self._value(height + 2e-7 * size, 8, 1), *loose)

    def _moves_on(self, value: Node) -> bool:
        """Try to prove the claim at a value. True if a worse counterexample turned up instead."""
        boundary = self.boundary
        if value in self.tried or (boundary.holds and not self._is_worth_tightening(boundary.holds, value)):
            return False
        self.tried.add(value)
        share = 1 if boundary.undecided is None or self._width(value) < ENCLOSED else 0.4
        finding = self._from(value, share) if self.onward else self.session.settle(self._at(value), share)
        attained = finding.verdict not in FAILURES
        if not attained:
            if self._worsen(Side.of(finding, self.name, value)):
                return True
            if not self.whole and value in self.forms:
                finding = self.session.settle(self._past(value, strictly=True))
        if finding.verdict is Verdict.PROVED:
            boundary.holds, boundary.is_attained = Side(value, finding), attained
            return self._width(value) > ENCLOSED and not self.whole and self._refute_near(value)
        if attained:  # otherwise the finding is not about this value
            boundary.undecided = boundary.undecided or Side(value, finding)
        return False

    def _from(self, value: Node, share: float) -> Finding:
        """The verdict on the claim from a value on. An integral is enclosed only at a point, so that is tried first."""
        there, past = self._at(value), self._past(value, strictly=False)
        if Conjecture(past).is_analytic and (easier := list(harder_sides(there.claim, past.claim))):
            stays_so = self.session.settle(replace(past, claim=joined("and", easier)), share / 2)
            if stays_so.verdict is Verdict.PROVED and (found := self.session.settle(there)).verdict is Verdict.PROVED:
                return found
        return self.session.settle(past, share)

    def _is_worth_tightening(self, holds: Side, value: Node) -> bool:
        return self._width(holds.value) > ENCLOSED and self._width(value) < self._width(holds.value)

    def _refute_near(self, proved: Node) -> bool:
        x = self.sign * approximate(proved)
        for slack in (1e-10, 1e-5, 1e-2):
            near = self._value(x - slack * abs(x), 12, -1)
            if self._width(near) > 0 and (found := self.session.counterexample(self._at(near), thorough=True)):
                moved = self._worsen(Side(near, found))
                self.forms[:0] = [proved] if self._width(proved) < EXACT else []
                return moved
        return False

    def _worsen(self, start: Side) -> bool:
        """Make the most of a counterexample. True if it is worse than any before."""
        floor = self.sign * (start.integer if self.whole else start.number)
        witness = start.finding.counterexample or {}
        searched = reading_for(self.searched, {**witness, self.name: to_text(start.value)}, evidence.SECONDS)
        objective = Objective(searched, self.name, self.sign, floor, witness)
        trial = self.session.attempt(self._worst_case, start.value, objective) or Trial(floor, objective.start(), {})
        if trial.height <= self.height + 1e-13 * abs(trial.height) * (not self.whole) and trial.height < math.inf:
            return False
        boundary, confirmed = self.boundary, self._confirmed(objective, trial)
        boundary.fails, boundary.undecided = confirmed or start, None
        self.height = trial.height if confirmed else floor
        boundary.is_infinite = bool(confirmed) and (trial.height == math.inf or trial.is_rising)
        if (
            boundary.holds and not self._width(boundary.holds.value) > -EXACT
        ):  # it holds in a range that ends before this
            boundary.holds = None
        self.forms = []
        if abs(self.height) < _NOTHING and not self.whole:
            self.forms = [tree.number(0)]
        elif confirmed and not (boundary.is_infinite or self.whole):
            self.forms = self.session.attempt(self._recognise, trial.height, objective, trial) or []
        return True

    def _worst_case(self, _: Node, objective: Objective) -> Trial:
        return worst_case.worst_case(objective, self.session.seconds / 2)

    def _recognise(self, _: float, objective: Objective, trial: Trial) -> list[Node]:
        return exact_value.closed_forms(objective, trial)

    def _confirmed(self, objective: Objective, trial: Trial) -> Side | None:
        """A rigorous counterexample just short of the worst case, with as few digits as will do."""
        if trial.height == math.inf:
            value = decimal(self.sign * HUGE * max(1, abs(objective.floor)), 1)
        elif self.whole:
            value = tree.number(self.sign * int(trial.height))
        else:
            value = (
                self._value(trial.height, 10, -1) if abs(trial.height) > _NOTHING else decimal(-self.sign * _NOTHING)
            )
        problem = self._at(value)
        for digits in (1, 2, 4, 6, 9, 12, 40):
            witness = dict(objective.witness)
            point: dict[str, Node] = {}
            for name, x in trial.point.items():
                point[name] = instantiated(x, point) if isinstance(x, Node) else decimal(x, digits)
                witness[name] = to_text(point[name]).replace("^", "**")
            if found := evidence.confirm(problem, witness):
                return Side(value, found)
        return None
