"""What `best` maximises: at each point, the value of the constant up to which the claim fails. It only proposes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from flint import arb, fmpq

from symslt.explore.formulas import decimal, fixed, supposing, symbols
from symslt.formula import Node, Problem, read, tree
from symslt.formula.arithmetic import minus, times
from symslt.formula.parts import split_conjuncts
from symslt.numeric.budget import Budget
from symslt.refute import (
    EXACT,
    TOP,
    Ball,
    Bindings,
    Conjecture,
    Coordinate,
    Evaluator,
    Imprecise,
    Model,
    NoAnswer,
    PointSampler,
    ScalarProblem,
    Undefined,
    Value,
    enclose,
    infer_sorts,
    is_satisfied,
    read_model,
)

Point = dict[str, float | Node]  # an integer symbol has an `int`; a formula may use the symbols before it

HUGE = 1e15  # times the value that the search started from: a constant that has to pass this is taken to be infinite
_RESOLUTION = 4e-16
_EFFORT_OF_INTEGRALS = 30
_TINY = 1e-60
_NEARLY_ONE = (decimal(1 - 1e-15), decimal(1 + 1e-15))


class Trial(NamedTuple):
    """A point and its height. `values` are those of its symbols, as floats."""

    height: float
    point: Point
    values: dict[str, float]
    is_rising: bool = False  # the height grows ever faster on the way here, as far out as the search goes


class _Remembering(Evaluator):
    """Keeps the values of the terms that do not depend on the constant."""

    steady: Set[int] = frozenset()  # none for an evaluator that this one makes, to decide a quantifier
    kept: dict[int, Value]

    def value(self, node: Node, scope: Bindings) -> Value:
        if scope.bound or scope.draws or id(node) not in self.steady:
            return super().value(node, scope)
        if id(node) not in self.kept:
            self.kept[id(node)] = super().value(node, scope)
        return self.kept[id(node)]


class Objective:
    """Heights are values of the constant times `sign`, so that the claim fails below them and higher is worse.

    The claim fails at `witness` when the height is `floor`. If that is a finite model, only its scalars vary.
    """

    def __init__(self, problem: Problem, name: str, sign: int, floor: float, witness: Mapping[str, Any]) -> None:
        self.name, self.sign, self.floor, self.witness = name, sign, floor, witness
        self.whole = name in problem.integers
        self.conjecture = Conjecture(replace(problem, integers=tuple(n for n in problem.integers if n != name)))
        self.failure = tree.Not(problem.claim)
        conditions = [part for node in self.conjecture.given for part in split_conjuncts(node)] + [self.failure]
        self.moving = [node for node in conditions if name in symbols(node)]
        self.rest = [node for node in conditions if node not in self.moving]
        self.effort = _EFFORT_OF_INTEGRALS if self.conjecture.is_analytic else 1  # what a trial costs, beside the usual
        self.gaps = [minus(*link.operands) for node in self.moving for link in _links(node) if name in symbols(link)]
        parts = (part for node in self.moving for part in tree.walk(node))
        self._steady = {id(part) for part in parts if name not in tree.free_names(part)}
        self.base = read_model(self.conjecture, witness, EXACT, Budget(math.inf))
        scalars = [key for key, x in self.base.fixed.items() if isinstance(x, fmpq | Ball)]
        self.sampler = self._sampler(scalars) if is_about_numbers(problem) and scalars else None
        self.coordinates = self.sampler.coordinates if self.sampler else [Coordinate(key, [], 0, []) for key in scalars]
        self.rest = [node for node in self.rest if not any(node in step.checks for step in self.coordinates)]

    def _sampler(self, names: list[str]) -> PointSampler:
        claim = fixed(self.conjecture.problem, {self.name: decimal(self.sign * self.floor)}).claim
        scalars = ScalarProblem(Conjecture(supposing(Problem(claim), self.rest)), names)
        return scalars.sampler(next(scalars.orders(np.random.default_rng(0))))

    def start(self) -> Point:
        return {step.name: read(str(self.witness[step.name])) for step in self.coordinates}

    def trial(self, point: Point, guess: float, budget: Budget) -> Trial:
        """The nearest allowed point, with a height of -inf if the claim does not fail there. `guess` is a height."""
        with suppress(NoAnswer, Undefined, OverflowError):
            model = replace(self.base, fixed=dict(self.base.fixed))
            placed = {step.name: self._place(step, point[step.name], model, budget) for step in self.coordinates}
            if all(self._holds(node, Evaluator(self.conjecture, model, EXACT, budget)) for node in self.rest):
                values = {key: _as_float(enclose(model.fixed[key])) for key in placed}
                return Trial(self._height(model, max(guess, self.floor), budget), placed, values)
        return Trial(-math.inf, point, {})

    def _holds(self, node: Node, evaluator: Evaluator) -> bool:
        """A claim that is undefined fails."""
        if node == self.failure:
            return not is_satisfied(evaluator, self.failure.operand)
        return is_satisfied(evaluator, node)

    def _place(self, step: Coordinate, wanted: float | Node, model: Model, budget: Budget) -> float | Node:
        for x in self._options(step, wanted, Evaluator(self.conjecture, model, EXACT, budget)):
            evaluator = Evaluator(self.conjecture, model, EXACT, budget)
            model.fixed[step.name] = evaluator.value(x, TOP) if isinstance(x, Node) else _rational(x)
            with suppress(NoAnswer):
                if all(self._holds(check, evaluator) for check in step.checks):
                    return x
        raise NoAnswer

    def _options(self, step: Coordinate, wanted: float | Node, evaluator: Evaluator) -> Iterator[float | Node]:
        """The value itself, and then the nearest edges of the hypotheses, from on them or just beside them."""
        whole = step.name in self.conjecture.integers
        if isinstance(wanted, Node):
            yield wanted
            return
        yield round(wanted) if whole else wanted
        edges = []
        for anchor in step.anchors:
            with suppress(NoAnswer, Undefined):
                edges.append((float(enclose(EXACT.number(evaluator.value(anchor, TOP)))), anchor))
        for x, anchor in sorted(edges, key=lambda edge: abs(edge[0] - wanted))[:3]:
            nudge = 1 if whole else 2 * _RESOLUTION * abs(x) or 1e-25
            x = round(x) if whole else x
            if x == 0 and not whole:  # the edge may be too small for a float
                yield from (times(anchor, factor) for factor in _NEARLY_ONE)
            yield from (x if whole else anchor, x + nudge, x - nudge)

    def _height(self, model: Model, guess: float, budget: Budget) -> float:
        """The last height at which the claim fails: bracketed, and then found by secants or else by bisection."""
        kept: dict[int, Value] = {}
        gaps: dict[float, list[arb]] = {}

        def fails(height: float) -> bool:
            model.fixed[self.name] = _rational(self.sign * height)
            evaluator = _Remembering(self.conjecture, model, EXACT, budget)
            evaluator.steady, evaluator.kept, gaps[height] = self._steady, kept, []
            with suppress(NoAnswer, Undefined):
                gaps[height] = [enclose(EXACT.number(evaluator.value(gap, TOP))).mid() for gap in self.gaps]
            with suppress(Imprecise):  # as with a long sum, which is known only to lie in an interval
                return all(self._holds(node, evaluator) for node in self.moving)
            return False

        low, high, stride = self.floor, guess, 1 if self.whole else (abs(guess) or 1) / 16
        if fails(guess):
            low = guess
            while fails(high := low + stride):
                low, stride = high, 4 * stride
                if low > HUGE * max(1, abs(self.floor)):
                    return math.inf
        elif guess == low or not fails(low):
            return -math.inf
        for turn in range(300):
            least = 1 if self.whole else max(_RESOLUTION * min(abs(low), abs(high)), _TINY)
            if high - low < 2 * least:
                break
            secant = _secant(gaps, low, high) if turn < 24 and turn % 4 != 3 else None
            halfway = 0 if low < 0 < high else low + (high - low) / 2
            middle = halfway if secant is None else secant
            if self.whole:
                middle = round(middle) if secant is not None and high - low < 2**40 else (low + high) // 2
            middle = min(max(middle, low + least), high - least)
            low, high = (middle, high) if fails(middle) else (low, middle)
        return low


def _secant(gaps: Mapping[float, list[arb]], low: float, high: float) -> float | None:
    """Where the line through the last two trials meets zero, for a gap that changes sign in the bracket."""
    before, last = list(gaps)[-2:]
    for at_low, at_high, y, z in zip(gaps[low], gaps[high], gaps[before], gaps[last], strict=False):
        if at_low * at_high <= 0 and y != z:
            root = float(arb(last) - z * (arb(last) - arb(before)) / (z - y))
            if low - _RESOLUTION * abs(low) <= root <= high + _RESOLUTION * abs(high):
                return root
    return None


def _as_float(x: arb) -> float:
    """nan if it is too large or too small."""
    return math.nan if math.isinf(near := float(x)) or (near == 0 and x != 0) else near


def _rational(x: float) -> fmpq:
    """A float stands for the decimal that it is printed as, so that a witness is the very point that was tried."""
    if not math.isfinite(x):
        raise NoAnswer
    return fmpq(*Fraction(repr(x)).as_integer_ratio())


def _links(node: Node) -> Iterator[tree.Compare]:
    for part in tree.walk(node):
        if isinstance(part, tree.Compare) and not any("in" in relation for relation in part.relations):
            yield from (link for link in split_conjuncts(part) if isinstance(link, tree.Compare))


def is_plain(problem: Problem) -> bool:
    """Whether every name is a number: none is random, a vector, a set or a function."""
    return is_about_numbers(problem) and not Conjecture(problem).source


def is_about_numbers(problem: Problem) -> bool:
    """Whether every name is a number, or a variable with a named law."""
    conjecture = Conjecture(problem)
    with suppress(NoAnswer):
        kinds = {sort.kind for sort in infer_sorts(conjecture).values()}
        return conjecture.has_only_named_laws and not conjecture.vectors and kinds <= {"number", "point"}
    return False
