"""Drawing points for a claim about numbers: one name after another, on or near what the formulas single out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from flint import fmpq

from symslt.formula import Node, tree
from symslt.refute import descent, solve
from symslt.refute.arrays import Array, is_whole, to_float
from symslt.refute.batch import Batch, Candidates
from symslt.refute.limits import Budget, NoAnswer
from symslt.refute.setting import Setting, conjuncts, declaration
from symslt.refute.values import TOP

Point = dict[str, fmpq | Node]  # a formula may use the names before it

# Simplest first, and drawn most often.
SIMPLE = [Fraction(x) for x in ["0", "1", "2", "-1", "1/2", "3", "-2", "-1/2", "4", "1/4", "3/4", "1/3", "2/3", "5", "3/2", "10", "1/10", "-3", "9/10", "6", "8", "100", "1/100"]]
_SIMPLE = np.array(SIMPLE, float)
_DENOMINATORS = {1: 0.3, 2: 0.3, 60: 0.4, 300: 0.5, 3000: 0.5, 3e5: 1}  # the cost of each that does not clear a number
_OFFSPRING = 3  # values drawn for each place in a batch, of which those that satisfy the hypotheses are kept


class Step(NamedTuple):
    """How a name gets its value, once the earlier names have theirs."""

    name: str
    anchors: list[Node]  # where a hypothesis is tight, or the claim has a pole, an edge or a kink
    forced: int  # if positive, an equation confines the name to this many of the first anchors
    checks: list[Node]  # the hypotheses that can be decided from here on


class Scalars:
    """A problem whose names all stand for numbers."""

    def __init__(self, setting: Setting, names: Sequence[str]) -> None:
        self.setting, self.names = setting, list(names)
        self.claim = solve.unfolded(setting.claim, setting.definitions)
        given = (solve.unfolded(node, setting.definitions) for node in setting.given)
        self.given = [part for node in given for part in conjuncts(node) if not self._is_met_by_rounding(part)]
        self.equations = [term for node in self.given for term in _alternatives(node)]
        edges = (term for node in (*self.given, self.claim) for term in solve.critical_terms(node))
        self.critical = list(dict.fromkeys([*self.equations, *edges]))

    def _is_met_by_rounding(self, node: Node) -> bool:
        kind, arguments = declaration(node)
        return kind == "integer" and all(isinstance(x, tree.Name) and x.name in self.names for x in arguments)

    def uses(self, node: Node) -> set[str]:
        return set(self.setting.reach(node)).intersection(self.names)

    @cached_property
    def pool(self) -> Array:
        written = np.array([to_float(x) for x in written_numbers(self.setting) or [Fraction(1)]])
        return np.concatenate([written, 1 / written, written + 1, written - 1, -written, 2 * written, written**2])

    def orders(self, rng: np.random.Generator) -> Iterator[list[str]]:
        """Orders in which to draw the names. The first leaves to the last those that hypotheses bound by others."""
        lateness = dict.fromkeys(self.names, 0)
        for node in self.given:
            for side in node.operands if isinstance(node, tree.Compare) else ():
                if isinstance(side, tree.Name) and side.name in lateness:
                    weight = (len(self.uses(node)) - 1) * (10 if _alternatives(node) else 1)
                    lateness[side.name] = max(lateness[side.name], weight)
        order = sorted(self.names, key=lambda name: (lateness[name], name not in self.setting.integers))
        yield order
        yield sorted(reversed(order), key=lambda name: name not in self.setting.integers)
        while True:
            yield [order[k] for k in rng.permutation(len(order))]

    def plan(self, order: Sequence[str]) -> Plan:
        def last(node: Node) -> str:
            return max(self.uses(node), key=order.index, default=order[0])

        anchors: dict[str, list[Node]] = {name: [] for name in order}
        forced = dict.fromkeys(order, 0)
        for term in self.critical:
            name = last(term)
            anchors[name] = list(dict.fromkeys([*anchors[name], *solve.roots(term, name)]))
            if term in self.equations:
                forced[name] = len(anchors[name])
        checks = {name: [node for node in self.given if last(node) == name] for name in order}
        return Plan(self, [Step(name, anchors[name][:16], min(16, forced[name]), checks[name]) for name in order])


def _alternatives(node: Node) -> list[Node]:
    """Terms of which a hypothesis makes one zero."""
    match node:
        case tree.Compare((a, b), ("==",)):
            return [solve.minus(a, b)]
        case tree.Compare((a, tree.Listed(members)), ("in",)):
            return [solve.minus(a, b) for b in members]
        case tree.Connective("or", left, right) if (first := _alternatives(left)) and (second := _alternatives(right)):
            return first + second
    return []


class Plan:
    """A batch of points is an array: a row of values for each name, then a row with the anchor it sits on, or -1.

    An integer sits just below its anchor or, where 1/2 is added to the anchor's number, just above.
    """

    def __init__(self, problem: Scalars, steps: list[Step]) -> None:
        self.problem, self.steps = problem, steps
        self.whole = np.array([step.name in problem.setting.integers for step in steps])

    def batch(self, points: Array, budget: Budget, terms: int, jitter: float = 0) -> Batch:
        values = {step.name: points[k] * (1 if self.whole[k] else 1 + jitter) for k, step in enumerate(self.steps)}
        return Batch(self.problem.setting, Candidates(values), points.shape[1], budget, terms, jitter)

    def _anchors(self, step: Step, batch: Batch) -> Array:
        found = np.full((len(step.anchors), batch.size), np.nan)
        for k, anchor in enumerate(step.anchors):
            try:
                found[k] = batch.number(anchor, TOP)
            except NoAnswer:
                continue
        return found

    def sample(self, size: int, spread: float, rng: np.random.Generator, budget: Budget, terms: int) -> Array:
        """Points that satisfy the hypotheses where possible. `spread` is the usual number of decades from 1."""
        count = len(self.steps)
        points = np.full((2 * count, size), -1.0)
        for k, step in enumerate(self.steps):
            anchors = np.tile(self._anchors(step, self.batch(points, budget, terms)), _OFFSPRING)
            points = np.tile(points, _OFFSPRING)
            points[k], points[count + k] = self._draw(k, anchors, spread, rng)
            batch = self.batch(points, budget, terms)
            allowed = np.isfinite(points[k])
            for check in step.checks:
                allowed &= batch.margin(check) > 0
            kept = np.flatnonzero(allowed)
            points = points[:, np.resize(kept, size) if kept.size else np.arange(size)]
        return points

    def _draw(self, k: int, anchors: Array, spread: float, rng: np.random.Generator) -> tuple[Array, Array]:
        step, size = self.steps[k], anchors.shape[1]
        kind, way, u, v, side = rng.random((5, size))
        side = np.where(side < 0.3, -1.0, 1.0)
        scaled = 10 ** (spread * rng.standard_normal(size))
        simple = _SIMPLE[(u * u * len(_SIMPLE)).astype(int)]
        written = self.problem.pool[(u * len(self.problem.pool)).astype(int)]
        plain = side * u * (24 if self.whole[k] else 3)
        values = np.where(
            kind < 0.55, np.where(kind < 0.45, simple, written), np.where(kind < 0.7, plain, side * scaled)
        )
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
                return np.where(v < 0.5, np.floor(values + 1e-9), np.ceil(values - 1e-9)), pins + 0.5 * (
                    on & (v >= 0.5)
                )
        return np.rint(values) if self.whole[k] else values, pins

    def settle(self, points: Array, budget: Budget, terms: int) -> Array:
        """Put the names that sit on anchors back on them, after others have moved."""
        count = len(self.steps)
        for k, step in enumerate(self.steps):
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
        return descent.shortfall(batch, self.problem.given)

    def exact(self, column: Array) -> Point:
        """The point with simple rationals for the floats, and formulas for the names that sit on anchors."""
        values, pins = np.split(column, 2)
        point: Point = {}
        for step, whole, x, pin in zip(self.steps, self.whole, values, pins, strict=True):
            anchor = step.anchors[int(pin)] if pin >= 0 else None
            rounded = tree.call("ceil" if pin % 1 else "floor", anchor) if anchor and whole else anchor
            point[step.name] = rounded or rational_near(x)
        return point


def rational_near(x: float) -> fmpq:
    written = Fraction(repr(float(np.nan_to_num(x))))
    simple = written.limit_denominator(10_000)
    found = simple if abs(simple - written) <= abs(written) / 10**14 else written
    return fmpq(found.numerator, found.denominator)


def written_numbers(setting: Setting) -> list[Fraction]:
    numbers = (part for node in setting.formulas for part in tree.walk(node) if isinstance(part, tree.Number))
    return list(dict.fromkeys(number.value for number in numbers if number.value))


def awkwardness(x: Array) -> Array:
    """Roughly the number of digits that it takes to write each float."""
    digits = sum(cost * ~is_whole(x * scale) for scale, cost in _DENOMINATORS.items())
    return abs(np.log10(abs(x) + (x == 0))) + 0.1 * (x != 0) + 0.3 * (x < 0) + digits


def complexity(points: Array) -> Array:
    return awkwardness(points[: len(points) // 2]).sum(0)
