"""A term in one variable on an open interval, in Arb: its integral, and its sign. The ends may be infinite or poles."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from flint import acb, arb, ctx, fmpq

from symslt.numeric.budget import Budget
from symslt.refute.confirm.arithmetic import ONE, RING, ZERO, Number
from symslt.refute.confirm.balls import EXACT, PRECISIONS, Ball, enclose
from symslt.refute.confirm.ends import Approach
from symslt.refute.confirm.errors import Divergent, NoAnswer
from symslt.refute.confirm.terms import Program, Variable, Varying, varies

_STARTS = (2, 3, 4, 6, 8, 12, 20, 40, 80)  # in bits: how near to an end its bounds take over
_START_OF_A_WAVE = 8  # more turns than this cannot be followed
_MAX_EVALUATIONS = 6000
_MAX_BOXES = 400
_MICROSECONDS_FOR_AN_END = 500
_ENTIRE = ("exp", "sin", "cos", "sinh", "cosh", "tanh", "erfc")  # or with poles, where a ball is not finite


def _atan(z: acb) -> acb:
    return z.atan() if abs(z.imag) < 1 or not z.real.contains(0) else acb("nan")


# Each is not finite on a ball where it is not analytic, as Arb's integration requires.
_COMPLEX: dict[str, Callable[..., acb]] = {
    **RING,
    **{name: getattr(acb, name) for name in _ENTIRE},
    "^": lambda x, y: x.pow(y, analytic=True),
    "log": lambda x: x.log(analytic=True),
    "atan": _atan,
}


class _Interval:
    def __init__(self, term: Varying, low: Number | None, high: Number | None, budget: Budget) -> None:
        self.term, self.low, self.high, self.budget = term, low, high, budget
        self.program = Program(term, lambda x: acb(enclose(x)), _COMPLEX)
        self.cost = 2 + 2 * len(self.program.steps)  # of an evaluation, in microseconds

    def ends(self, side: int) -> Iterator[Approach]:
        """Smaller and smaller neighbourhoods of the upper (1) or lower (-1) end. They never meet those of the other."""
        end, other = (self.high, self.low)[::side]
        has_waves = any(operation in (acb.sin, acb.cos) for _, operation, _ in self.program.steps)
        for bits in _STARTS:
            self.budget.tick(_MICROSECONDS_FOR_AN_END)
            if end is not None:
                yield Approach(
                    end, fmpq(-side) if other is None else EXACT.combine("-", other, end), False, fmpq(2**bits)
                )
            elif bits <= _START_OF_A_WAVE or not has_waves:
                yield Approach(ZERO if other is None else other, side * ONE, True, fmpq(2**bits))

    def integral_near(self, side: int, tolerance: arb) -> tuple[arb, arb]:
        """A point near an end, and the integral between the two."""
        end = self.high if side > 0 else self.low
        if end is not None and self.program(acb(enclose(end))).is_finite():
            return enclose(end), arb(0)
        found = None
        for near in self.ends(side):
            with suppress(NoAnswer):
                if (part := near.integral(self.term)) is None:
                    raise Divergent
                found = near.edge, part
                if part.rad() < tolerance:
                    break
        if found is None:
            raise NoAnswer
        return found

    def sign_near(self, side: int) -> tuple[arb, int]:
        """A point near an end, and the term's sign between the two."""
        for near in self.ends(side):
            with suppress(NoAnswer):
                if not (factor := near.size(self.term).factor).contains(0):
                    return near.edge, 1 if factor > 0 else -1
        raise NoAnswer


def integral(term: Number, x: Variable, low: Number | None, high: Number | None, budget: Budget) -> Number:
    """The integral from `low` up to `high`, of which None is infinite. Raises `Undefined` if it diverges."""
    if ctx.prec > PRECISIONS[1]:
        raise NoAnswer  # what is still in doubt is most likely an equality
    if not varies(term, x):  # on a finite interval it has a closed form
        if not EXACT.sign(term):
            return ZERO
        raise Divergent
    interval, calls = _Interval(term, low, high, budget), [0]
    tolerance = arb(2) ** (-30 if ctx.prec <= PRECISIONS[0] else -60)
    near: list[tuple[arb, arb]] = []
    for side in (-1, 1):
        with suppress(NoAnswer):  # the other end may yet diverge
            near.append(interval.integral_near(side, tolerance))
    if len(near) < 2:
        raise NoAnswer

    def value(z: acb, _: bool) -> acb:
        calls[0] += 1
        return acb(interval.program(z))

    (start, before), (stop, after) = near
    integrate = partial(acb.integral, rel_tol=tolerance, abs_tol=tolerance, eval_limit=_MAX_EVALUATIONS)
    with ctx.workprec(PRECISIONS[0]):
        middle = integrate(value, start, stop)
    budget.tick(calls[0] * interval.cost)
    if not middle.is_finite():
        raise NoAnswer
    return Ball(before + middle.real + after)


def require_regular(term: Varying, end: Number | None, budget: Budget) -> None:
    """Raises `NoAnswer` unless the term has no pole at this end, which is finite."""
    if end is None or not _Interval(term, end, end, budget).program(acb(enclose(end))).is_finite():
        raise NoAnswer


def sign(term: Varying, low: Number | None, high: Number | None, budget: Budget) -> int:
    """The one sign of the term between the ends. Raises `NoAnswer` unless balls show that it has no zero there."""
    interval = _Interval(term, low, high, budget)
    (start, found), (stop, last) = interval.sign_near(-1), interval.sign_near(1)
    pending = [(start.lower(), stop.upper())]
    for _ in range(_MAX_BOXES if found == last else 0):
        a, b = pending.pop()
        budget.tick(10 + interval.cost)
        value = interval.program(acb(a.union(b))).real * found
        if value < 0:
            break
        if not value > 0:
            middle = ((a + b) / 2).mid()
            pending += [(a, middle), (middle, b)]
        if not pending:
            return found
    raise NoAnswer
