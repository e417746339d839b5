"""Curves given as formulas, and their points."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from flint import fmpq

from symslt.explore.formulas import symbols
from symslt.formula import Abbreviation, InputError, Problem, read
from symslt.numeric.budget import Budget, Exhausted
from symslt.refute import Bindings, Conjecture, Digits, Evaluator, Model, NoAnswer, Undefined

INTERVALS = 240  # with many divisors, so that corners at round values are hit
_WORK, _WORK_OF_INTEGRALS, _SECONDS = 2000, 40_000, 20  # for one curve
_LARGEST = 1e100

# Curves are told apart in grey too. The dashes are lengths on and off, in widths of the line.
PENS = (("1f4e79", ()), ("b5451b", (4, 2)), ("2e7d32", (5, 1.5, 1, 1.5)), ("6a3d9a", (1, 1.5)), ("555555", (8, 3)))

Point = tuple[float, float]


@dataclass(frozen=True)
class Curve:
    formula: str
    label: str = ""


@dataclass(frozen=True, kw_only=True)
class Graph:
    """`curves` as functions of the name `x`. `where` gives the other names their values."""

    x: str
    x_range: tuple[float, ...]
    curves: tuple[Curve, ...]
    where: dict[str, float] = field(default_factory=dict)
    y_range: tuple[float, ...] = ()
    x_label: str = ""
    y_label: str = ""
    log_x: bool = False
    log_y: bool = False
    integer: bool = False  # whether `x` takes whole values only

    def __post_init__(self) -> None:
        for name, ends, log in (("x_range", self.x_range, self.log_x), ("y_range", self.y_range or (1, 2), self.log_y)):
            if len(ends) != 2 or not (0 if log else -_LARGEST) < ends[0] < ends[1] < _LARGEST:
                raise InputError(f"{name} must be two increasing{' positive' if log else ''} numbers")
        if not self.curves or not all(map(math.isfinite, self.where.values())):
            raise InputError("a figure needs a curve, and finite values for its names")
        for curve in self.curves:
            for name in symbols(read(curve.formula)):
                if name not in (self.x, *self.where):
                    raise InputError(f"{name} has no value in {curve.formula!r}; give it one under 'where'")


@dataclass(frozen=True)
class Plot:
    graph: Graph
    lines: tuple[tuple[Point, ...], ...]  # one a curve; y is nan where it has no value
    y_range: tuple[float, float]


def sample(graph: Graph) -> Plot:
    """Raises `InputError` for a curve that has no point to draw."""
    low, high = graph.x_range
    shares = [k / INTERVALS for k in range(INTERVALS + 1)]
    xs = [low * (high / low) ** share if graph.log_x else low + (high - low) * share for share in shares]
    xs = list(dict.fromkeys(round(x, 0) if graph.integer else float(f"{x:.12g}") for x in xs))
    lines = tuple(_line(graph, curve, xs) for curve in graph.curves)
    ys = [y for line in lines for _, y in line if not math.isnan(y)]
    bottom, top = graph.y_range or _padded(min(ys), max(ys), graph.log_y)
    return Plot(graph, lines, (bottom, top))


def _line(graph: Graph, curve: Curve, xs: list[float]) -> tuple[Point, ...]:
    formula = read(curve.formula)
    values = tuple(Abbreviation(name, read(repr(value))) for name, value in graph.where.items() if name != graph.x)
    conjecture, numbers = Conjecture(Problem(formula, definitions=values)), Digits()
    budget = Budget.of(_SECONDS, _WORK_OF_INTEGRALS if conjecture.is_analytic else _WORK)

    def height(x: float) -> float:
        model = Model({graph.x: fmpq(*x.as_integer_ratio())})
        try:
            y = float(Evaluator(conjecture, model, numbers, budget).value(formula, Bindings({}, {})))
        except (Undefined, NoAnswer, OverflowError, TypeError):
            return math.nan
        except Exhausted:
            raise InputError(f"the curve {curve.formula!r} takes too long to compute") from None
        return y if (1 / _LARGEST if graph.log_y else -_LARGEST) < y < _LARGEST else math.nan

    line = tuple((x, height(x)) for x in xs)
    if all(math.isnan(y) for _, y in line):
        raise InputError(f"the curve {curve.formula!r} has no point to draw")
    return line


def _padded(bottom: float, top: float, log: bool) -> tuple[float, float]:
    if log:
        return bottom / 1.5, top * 1.5
    margin = (top - bottom) / 20 or 1
    return bottom - margin, top + margin
