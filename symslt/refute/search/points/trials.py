"""Exact trials of proposed points, and the simplest form of one that fails."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from flint import fmpq

from symslt.formula import Node
from symslt.numeric.budget import Budget, Exhausted
from symslt.numeric.constants import convergents
from symslt.numeric.sampling import SIMPLE
from symslt.refute.confirm.arithmetic import Numbers
from symslt.refute.confirm.balls import EXACT, enclose
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.ruling import Counterexample, Status, confirm, judge
from symslt.refute.confirm.values import TOP, Model
from symslt.refute.confirm.witness import write_model
from symslt.refute.search.points.sampling import Point

_SIMPLE = [fmpq(x.numerator, x.denominator) for x in SIMPLE]
_WORK_TO_SIMPLIFY = 100


def model_at(conjecture: Conjecture, point: Point, numbers: Numbers, budget: Budget) -> Model:
    """The model that gives each name its value at the point. Raises `NoAnswer` if one has none."""
    model = Model({})
    evaluator = Evaluator(conjecture, model, numbers, budget)
    try:
        for name, x in point.items():
            model.fixed[name] = evaluator.value(x, TOP) if isinstance(x, Node) else x
    except Undefined:
        raise NoAnswer from None
    return model


class Trials:
    """Keeps the best counterexample so far: a false claim is better news than an undefined one."""

    def __init__(self, conjecture: Conjecture, budget: Budget, work_each: float) -> None:
        self.conjecture, self.budget, self.work_each = conjecture, budget, work_each
        self.found: Counterexample | None = None
        self._tried: set[tuple[object, ...]] = set()

    def run(self, points: Iterable[Point], work: float = math.inf, each: float = math.inf) -> None:
        """Try the points in turn, until one refutes the claim or `work` is done. `each` caps the work on one."""
        stop = self.budget.work - work
        for point in points:
            if (self.found and not self.found.undefined) or self.budget.work < stop:
                return
            if (key := tuple(point.items())) not in self._tried:
                self._tried.add(key)
                status = self._status(point, self.budget, min(each, self.work_each))
                if status is Status.FALSE or (status.fails and not self.found):
                    self.found = self._confirm(self._simplest(point, status)) or self._confirm(point) or self.found

    def _status(self, point: Point, budget: Budget, work: float) -> Status:
        with budget.attempt(work) as share:
            return judge(self.conjecture, partial(model_at, self.conjecture, point, EXACT, share), share, True).status
        return Status.NO_ANSWER

    def _confirm(self, point: Point) -> Counterexample | None:
        budget = self.budget.extra(3 * self.work_each)
        with suppress(NoAnswer, Exhausted):
            if model := judge(self.conjecture, partial(model_at, self.conjecture, point, EXACT, budget), budget).model:
                return confirm(self.conjecture, write_model(model), budget)
        return None

    def _simplest(self, point: Point, status: Status) -> Point:
        budget = self.budget.extra(_WORK_TO_SIMPLIFY)
        with suppress(NoAnswer, Exhausted):
            for name in (*point, *(point if len(point) > 1 else ())):
                value = model_at(self.conjecture, point, EXACT, budget).fixed[name]
                for x in simpler(value, name in self.conjecture.integers):
                    if self._status(point | {name: x}, budget, _WORK_TO_SIMPLIFY / 5) is status:
                        point = point | {name: x}
                        break
        return point


def simpler(value: object, whole: bool) -> Iterator[fmpq]:
    """Numbers that are easier to read than `value`, the easiest first: small ones, then roundings of it."""
    exact = value if isinstance(value, fmpq) else None
    mantissa, exponent = enclose(EXACT.number(value)).mid().man_exp()
    if abs(exponent) > 20_000:
        return
    x = fmpq(mantissa) * fmpq(2) ** int(exponent) if exact is None else exact
    options = [*_SIMPLE[:17], *map(fmpq, range(6, 13) if whole else ())]
    if x:
        decade = fmpq(10) ** (len(str(x.p).lstrip("-")) - len(str(x.q)) + 1)
        units = [decade / 10**k for k in range(17)]
        roundings = [unit * near for unit in units for near in ((x / unit).floor(), (x / unit).ceil())]
        options += sorted([*roundings, *islice(convergents(x), 7)], key=_digits)
    for option in dict.fromkeys(options):
        if option == exact or (exact is not None and option not in _SIMPLE and _digits(option) >= _digits(exact)):
            return
        if option.q == 1 or not whole:
            yield option


def _digits(x: fmpq) -> float:
    """Zeros at the end cost little."""
    parts = [str(abs(x.p)), str(x.q)]
    return sum(len(part.rstrip("0")) + min(len(part), 9) / 10 for part in parts)
