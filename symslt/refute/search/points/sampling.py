"""Drawing points for a claim about numbers: one name after another, on or near what the formulas single out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from flint import fmpq

from symslt.formula import Node, tree
from symslt.formula.arithmetic import TWO, minus
from symslt.formula.parts import declaration, split_conjuncts
from symslt.formula.roots import critical_terms, mentions, roots
from symslt.formula.substitution import unfolded
from symslt.numeric.budget import Budget
from symslt.numeric.constants import rational_near
from symslt.numeric.sampling import draw, simple_numbers
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.values import TOP
from symslt.refute.search.floats.arrays import Array, to_float
from symslt.refute.search.floats.batch import Batch
from symslt.refute.search.floats.fitness import shortfall
from symslt.refute.search.floats.simple_numbers import awkwardness, written_numbers
from symslt.refute.search.floats.structures import Candidates

Point = dict[str, fmpq | Node | str]  # a formula may use the names before it

_OFFSPRING = 3  # values drawn for each place in a batch, of which those that satisfy the hypotheses are kept
_FEW = 5  # names


class Coordinate(NamedTuple):
    """How a name gets its value, once the earlier names have theirs."""

    name: str
    anchors: list[Node]  # where a hypothesis is tight, or the claim has a pole, an edge or a kink
    forced: int  # if positive, an equation confines the name to this many of the first anchors
    checks: list[Node]  # the hypotheses that can be decided from here on


class ScalarProblem:
    """A problem whose names all stand for numbers."""

    def __init__(self, conjecture: Conjecture, names: Sequence[str]) -> None:
        self.conjecture, self.names = conjecture, list(names)
        self.claim = unfolded(conjecture.claim, conjecture.definitions)
        given = (unfolded(node, conjecture.definitions) for node in conjecture.given)
        self.given = [part for node in given for part in split_conjuncts(node) if not self._is_met_by_rounding(part)]
        options = [_alternatives(node) for node in self.given]
        self.equations = [terms[0] for terms in options if len(terms) == 1]
        self.alternatives = [term for terms in options if len(terms) > 1 for term in terms]
        edges = (term for node in (*self.given, self.claim) for term in critical_terms(node))
        self.critical = [term for term in dict.fromkeys(edges) if self.uses(term)]
        powers = (part for part in tree.walk(self.claim) if isinstance(part, tree.Arithmetic) and part.operator == "^")
        self.squared = list(dict.fromkeys(x.left for x in powers if x.right == TWO and len(self.uses(x)) > 1))

    def _is_met_by_rounding(self, node: Node) -> bool:
        kind, arguments = declaration(node)
        return kind == "integer" and all(isinstance(x, tree.Name) and x.name in self.names for x in arguments)

    def uses(self, node: Node) -> set[str]:
        return set(self.conjecture.reach(node)).intersection(self.names)

    @cached_property
    def pool(self) -> Array:
        written = np.array([to_float(x) for x in written_numbers(self.conjecture) or [Fraction(1)]])
        return np.concatenate([written, 1 / written, written + 1, written - 1, -written, 2 * written, written**2])

    def orders(self, rng: np.random.Generator) -> Iterator[list[str]]:
        """Orders in which to draw the names. The first leaves to the last those that hypotheses bound by others."""
        lateness = dict.fromkeys(self.names, 0)
        for node in self.given:
            if not isinstance(node, tree.Compare):
                continue
            for side in node.operands:
                if isinstance(side, tree.Name) and side.name in lateness:
                    weight = (len(self.uses(node)) - 1) * (10 if _alternatives(node) else 1)
                    lateness[side.name] = max(lateness[side.name], weight)
        order = sorted(self.names, key=lambda name: (lateness[name], name not in self.conjecture.integers))
        yield order
        yield sorted(order, key=lambda name: (name in self.conjecture.integers, order.index(name)), reverse=True)
        while True:
            yield [order[k] for k in rng.permutation(len(order))]

    def sampler(self, order: Sequence[str]) -> PointSampler:
        def last(node: Node) -> str:
            return max(self.uses(node), key=order.index, default=order[0])

        anchors: dict[str, list[Node]] = {name: [] for name in order}

        def solve_together(terms: list[Node]) -> None:
            """Each term for its last name that the earlier terms leave free."""
            solved: dict[str, Node] = {}
            for term in sorted(terms, key=lambda term: len(roots(term, last(term)))):
                while (name := last(term)) in solved and mentions(term, name):
                    term = unfolded(term, {name: solved[name]})
                found = roots(term, name)
                anchors[name] += found
                solved |= {name: found[0]} if found and self.uses(found[0]) else {}

        solve_together(self.equations)
        for term in self.alternatives:
            anchors[last(term)] += roots(term, last(term))
        forced = {name: len(set(found)) for name, found in anchors.items()}
        for term in self.critical:
            anchors[last(term)] += roots(term, last(term))
        if 1 < len(self.squared) <= 4:  # a spike may sit where they all vanish
            solve_together(self.squared)
        anchors = {name: list(dict.fromkeys(found)) for name, found in anchors.items()}
        checks = {name: [node for node in self.given if last(node) == name] for name in order}
        return PointSampler(
            self, [Coordinate(name, anchors[name][:16], min(16, forced[name]), checks[name]) for name in order]
        )


def _alternatives(node: Node) -> list[Node]:
    """Terms of which a hypothesis makes one zero."""
    match node:
        case tree.Compare((a, b), ("==",)):
            return [minus(a, b)]
        case tree.Compare((a, tree.Listed(members)), ("in",)):
            return [minus(a, b) for b in members]
        case tree.Connective("or", left, right) if (first := _alternatives(left)) and (second := _alternatives(right)):
            return first + second
    return []


class PointSampler:
    """A batch of points is an array: a row of values for each name, then a row with the anchor it sits on, or -1.

    An integer sits just below its anchor or, where 1/2 is added to the anchor's number, just above.
    """

    def __init__(self, problem: ScalarProblem, coordinates: list[Coordinate]) -> None:
        self.problem, self.coordinates = problem, coordinates
        self.whole = np.array([step.name in problem.conjecture.integers for step in coordinates])

    def batch(self, points: Array, budget: Budget, terms: int, jitter: float = 0) -> Batch:
        values = {
            step.name: points[k] * (1 if self.whole[k] else 1 + jitter) for k, step in enumerate(self.coordinates)
        }
        return Batch(self.problem.conjecture, Candidates(values), points.shape[1], budget, terms, jitter)

    def _anchors(self, step: Coordinate, batch: Batch) -> Array:
        found = np.full((len(step.anchors), batch.size), np.nan)
        for k, anchor in enumerate(step.anchors):
            try:
                found[k] = batch.number(anchor, TOP)
            except NoAnswer:
                continue
        return found

    def sample(self, size: int, spread: float, rng: np.random.Generator, budget: Budget, terms: int) -> Array:
        """Points that satisfy the hypotheses where possible. `spread` is the usual number of decades from 1."""
        count = len(self.coordinates)
        points = np.full((2 * count, size), -1.0)
        for k, step in enumerate(self.coordinates):
            anchors = np.tile(self._anchors(step, self.batch(points, budget, terms)), _OFFSPRING)
            points = np.tile(points, _OFFSPRING)
            points[k], points[count + k] = self._draw(k, anchors, spread, rng)
            if k and count > _FEW and not step.forced:
                # Symmetric claims are tight where many names are equal, which independent draws never are.
                streak = np.where(points[k - 1] == points[k - 2], 0.9, 0.1)
                echo = (rng.random(streak.size) < streak) & (self.whole[k] <= self.whole[k - 1])
                points[k, echo], points[count + k, echo] = points[k - 1, echo], -1
            batch = self.batch(points, budget, terms)
            allowed = np.isfinite(points[k])
            for check in step.checks:
                allowed &= batch.margin(check) > 0
            kept = np.flatnonzero(allowed)
            points = points[:, np.resize(kept, size) if kept.size else np.arange(size)]
        return points

    def _draw(self, k: int, anchors: Array, spread: float, rng: np.random.Generator) -> tuple[Array, Array]:
        step, size = self.coordinates[k], anchors.shape[1]
        kind, way, u, v = rng.random((4, size))
        written = self.problem.pool[(u * len(self.problem.pool)).astype(int)]
        free = draw(rng, np.where(kind < 0.7, 0, 2.5 * spread))
        if self.whole[k]:
            free = np.where(kind < 0.7, 8 * free, free)
        values = np.select([kind < 0.45, kind < 0.55], [simple_numbers(u), written], free)
        pins = np.full(size, -1.0)
        if step.anchors:
            chosen, other = rng.integers(step.forced or len(anchors), size=(2, size))
            base, rest = anchors[chosen, np.arange(size)], anchors[other, np.arange(size)]
            near = base + np.where(v < 0.5, -1, 1) * abs(values) * np.where(way < 0.6, 1, abs(base))
            between = base + (rest - base) * np.where(kind < 0.45, np.rint(4 * v) / 4, v)
            on = np.isfinite(base) & ((way < 0.2) | bool(step.forced))
            moved = np.where(way < 0.4, between, near)
            values = np.where(on, base, np.where((way < 0.68) & np.isfinite(moved), moved, values))
            pins = np.where(on, chosen, -1.0)
            if self.whole[k]:
                above = v >= 0.5
                return np.where(above, np.ceil(values - 1e-9), np.floor(values + 1e-9)), pins + 0.5 * (on & above)
        return np.rint(values) if self.whole[k] else values, pins

    def settle(self, points: Array, budget: Budget, terms: int) -> Array:
        """Put the names that sit on anchors back on them, after others have moved."""
        count = len(self.coordinates)
        for k, step in enumerate(self.coordinates):
            pins = points[count + k].astype(int)
            if step.anchors and (pins >= 0).any():
                base = self._anchors(step, self.batch(points, budget, terms))[pins, np.arange(pins.size)]
                if self.whole[k]:
                    base = np.where(points[count + k] % 1 > 0, np.ceil(base - 1e-9), np.floor(base + 1e-9))
                points[k] = np.where(pins >= 0, base, points[k])
            if self.whole[k]:
                points[k] = np.rint(points[k])
        return points

    def shortfall(self, batch: Batch) -> Array:
        return shortfall(batch, self.problem.given)

    def exact(self, column: Array) -> Point:
        """The point with simple rationals for the floats, and formulas for the names that sit on anchors."""
        count = len(self.coordinates)
        values, pins = column[:count].tolist(), column[count:].tolist()
        point: Point = {}
        for step, whole, x, pin in zip(self.coordinates, self.whole, values, pins, strict=True):
            anchor = step.anchors[int(pin)] if pin >= 0 else None
            rounded = tree.call("ceil" if pin % 1 else "floor", anchor) if anchor and whole else anchor
            point[step.name] = rounded or rational_near(x)
        return point


def complexity(points: Array) -> Array:
    """For each point of a batch, roughly the number of digits that it takes to write."""
    return awkwardness(points[: len(points) // 2]).sum(0)
