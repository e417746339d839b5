"""Proofs that a claim fails for every value of one symbol in a range, which one counterexample does not show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from symslt.explore.boundary import Side
from symslt.explore.formulas import (
    FALSE,
    approximate,
    compare,
    decimal,
    fixed,
    harder_sides,
    joined,
    supposing,
    symbols,
)
from symslt.explore.objective import is_about_numbers
from symslt.explore.session import ExplorerSession
from symslt.formula import InputError, Node, Problem, read, tree
from symslt.formula.parts import split_conjuncts
from symslt.formula.substitution import instantiated
from symslt.formula.tree import Name
from symslt.proof.report import Finding, Verdict

Point = Mapping[str, Node]  # values of the other symbols, which may depend on the one that varies

_SHARE = 0.4  # of the time-out, for each proof
_MAX_POINTS = 4
_GROWTHS = ("c^2", "c^8", "exp(c^2)", "exp(exp(c^2))")
_FAR = 1e5  # a counterexample's value is on its way to a limit if it is this large, or 1/_FAR from a round number


class RangeRefutation(NamedTuple):
    """`escape` is a value in the range at which no failure could be found."""

    is_proved: bool
    escape: Node | None = None


class RangeRefuter:
    """A `region` is a list of conditions on the symbol. Values that its own hypotheses rule out do not count."""

    def __init__(self, session: ExplorerSession, problem: Problem, name: str) -> None:
        self.session, self.problem, self.name = session, problem, name
        hypotheses = [part for node in problem.given for part in split_conjuncts(node)]
        self.own = [node for node in hypotheses if symbols(node) == [name]]
        self.others = [node for node in hypotheses if node not in self.own]

    def refute(self, region: Sequence[Node], failure: Side) -> RangeRefutation:
        """From a confirmed failure at one value."""
        has_others = symbols(self.problem.claim, *self.problem.given) != [self.name]
        if has_others and self._is_no_easier(region, failure.value):
            return RangeRefutation(True)
        return self.at_points(region, failure.finding)

    def at_points(self, region: Sequence[Node], failure: Finding) -> RangeRefutation:
        """Each value must fail at one of a few points. A value that does not gives the next point, or escapes."""
        points: list[Point] = []
        while is_about_numbers(self.problem) and len(points) < _MAX_POINTS:
            points.append(self._point(failure))
            finding = self._fails_at(region, points)
            if self.name not in (finding.counterexample or {}):
                return RangeRefutation(_is_shown(finding))
            value = read(str((finding.counterexample or {})[self.name]))
            next_failure = self.session.counterexample(fixed(self.problem, {self.name: value}), thorough=True)
            if not next_failure:
                return RangeRefutation(False, value)
            failure = next_failure
        return RangeRefutation(False)

    def to_infinity(self, region: Sequence[Node], failure: Finding) -> bool:
        """For a region of huge values: with a counterexample that moves further out as the symbol grows."""
        if not is_about_numbers(self.problem):
            return False
        start = self._point(failure)
        growths = (instantiated(read(text), {"c": Name(self.name)}) for text in _GROWTHS)
        points = [{key: self._moved(key, x, growth) for key, x in start.items()} for growth in growths]
        return any(_is_shown(self._fails_at(region, [point])) for point in (start, *points))

    def _point(self, failure: Finding) -> Point:
        names = symbols(self.problem.claim, *self.problem.given)
        return {key: read(str(x)) for key, x in (failure.counterexample or {}).items() if key in names}

    def _moved(self, key: str, value: Node, growth: Node) -> Node:
        x = approximate(value)
        if abs(x) > _FAR:
            far = tree.call("ceil", growth) if key in self.problem.integers else growth
            return far if x > 0 else tree.Negate(far)
        if key not in self.problem.integers and abs(x - round(x, 2)) < 1 / _FAR:
            limit = decimal(round(x, 2))
            for relation, sign in ((">", "+"), ("<", "-")):
                if not self.session.counterexample(Problem(compare(value, relation, limit))):
                    return tree.Arithmetic(sign, limit, tree.Arithmetic("/", tree.number(1), growth))
        return value

    def _fails_at(self, region: Sequence[Node], points: Sequence[Point]) -> Finding:
        """Whether, for each value in the region, the hypotheses hold and the claim fails at one of the points."""
        integers = tuple(name for name in self.problem.integers if name == self.name)
        with suppress(InputError):
            broken = joined("and", [*self.others, tree.Not(self.problem.claim)])
            claim = joined("or", [instantiated(broken, point) for point in points])
            problem = Problem(claim, (*self.own, *region), integers)
            finding = self.session.settle(problem, _SHARE)
            if finding.verdict is Verdict.UNDEFINED:  # which is a failure too, so suppose that the claim does hold
                holding = [instantiated(self.problem.claim, point) for point in points]
                allowed = [instantiated(node, point) for point in points for node in self.others]
                if not allowed or _is_shown(
                    self.session.settle(replace(problem, claim=joined("and", allowed)), _SHARE)
                ):
                    return self.session.settle(replace(supposing(problem, holding), claim=FALSE), _SHARE)
            return finding
        return Finding(Verdict.UNKNOWN)

    def _is_no_easier(self, region: Sequence[Node], value: Node) -> bool:
        """Whether each counterexample at `value` is proved to be one for every value in the region."""
        there = fixed(self.problem, {self.name: value})
        setting = replace(supposing(there, [*self.own, *region]), integers=self.problem.integers)

        def is_shown(claims: Sequence[Node], *hypotheses: Node) -> bool:
            problems = (replace(supposing(setting, hypotheses), claim=claim) for claim in claims)
            with suppress(InputError):
                return all(_is_shown(self.session.settle(problem, _SHARE)) for problem in problems)
            return False

        if not is_shown([node for node in self.others if self.name in symbols(node)]):
            return False
        if self.name not in symbols(self.problem.claim):
            return True
        sides = list(harder_sides(self.problem.claim, there.claim))
        return (bool(sides) and is_shown(sides)) or is_shown([there.claim], self.problem.claim)


def _is_shown(finding: Finding) -> bool:
    """An implication holds too if its premises contradict each other."""
    return finding.verdict in (Verdict.PROVED, Verdict.VACUOUS)
