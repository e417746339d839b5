"""Arithmetic in mpmath, for the grid. It is evidence only: numbers that agree to 100 digits count as equal."""

from __future__ import annotations

from functools import partial

from flint import fmpq
from mpmath import MPContext

from symslt.formula.functions import FUNCTIONS, SLOW, WAVES
from symslt.numeric.budget import Budget
from symslt.refute.confirm import monomials
from symslt.refute.confirm.arithmetic import RING, ZERO, Number, Numbers
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.terms import Program, Variable, Varying, varies

DIGITS = 120
_MP = MPContext()
_MP.dps = DIGITS
_TIE = _MP.mpf(10) ** (20 - DIGITS)
_LARGEST = _MP.mpf(10) ** 40  # of an exponent or an angle, past which too few digits are left
_FEWER = MPContext()  # for integrals
_FEWER.dps = 16
_ERROR = 1e-11  # the most that mpmath may estimate for one, beside its size
_LOOSE_TIE = _MP.mpf(10) ** -8


def _within_reach(name: str, x: Number) -> Number:
    """mpmath would take for ever on a tower of exponentials."""
    if abs(x) <= _LARGEST or name in SLOW:
        return getattr(_FEWER, name)(x)
    if (name, x > 0) in (("exp", False), ("erfc", True)):
        return _FEWER.zero
    raise NoAnswer


def _rounded(x: Number) -> Number:
    return _FEWER.mpf(int(x.p)) / int(x.q) if isinstance(x, fmpq) else _FEWER.mpf(x)


_OF_FEWER = {**RING, "^": lambda x, y: _within_reach("exp", y * _FEWER.log(x))}
_OF_FEWER |= {
    name: partial(_within_reach, name)
    for name in ("erfc", *(name for name, one in FUNCTIONS.items() if one.smooth and one.mpmath))
}


class Digits(Numbers):
    """Numbers of mpmath, with 120 digits. Once it has integrated, those that agree to 8 count as equal.

    It integrates where there is no closed form; with `by_quadrature` also where there is, for a second opinion.
    """

    kind = _MP.mpf

    def __init__(self, by_quadrature: bool = False) -> None:
        self._by_quadrature, self._tie = by_quadrature, _TIE

    def integral(self, term: Number, x: Variable, low: Number | None, high: Number | None, budget: Budget) -> Number:
        is_alone = (
            varies(term, x) and term.variables == {x} and not any(isinstance(end, Varying) for end in (low, high))
        )
        if (
            not (is_alone and self._by_quadrature)
            and (found := monomials.integral(self, term, x, low, high)) is not None
        ):
            return found
        if not is_alone:
            raise NoAnswer
        program, size = Program(term, _rounded, _OF_FEWER), _FEWER.zero

        def value(point: Number) -> Number:
            nonlocal size
            budget.tick(10 + 6 * len(program.steps))
            size = max(size, abs(y := program(point)) * min(1, abs(point - ends[0]), abs(point - ends[-1])))
            return y

        ends = [-_FEWER.inf if low is None else _rounded(low), _FEWER.inf if high is None else _rounded(high)]
        try:
            total, error = _FEWER.quad(value, [ends[0], *[0] * (low is None and high is None), ends[1]], error=True)
        except (ZeroDivisionError, OverflowError, MemoryError):
            raise NoAnswer from None
        # Its estimate is of the absolute error, and is never above 1.
        if not (isinstance(total, _FEWER.mpf) and error <= _ERROR * min(size, 1)):
            raise NoAnswer
        self._tie = _LOOSE_TIE
        return _MP.mpf(total) if abs(total) > _ERROR * size else ZERO

    def inexact(self, operation: str, *operands: Number) -> Number:
        xs = [_MP.mpf(int(x.p)) / int(x.q) if isinstance(x, fmpq) else x for x in operands]
        if operation in RING:
            result = RING[operation](*xs)
            return ZERO if operation in "+-" and abs(result) <= self._tie * abs(xs[0]) else result
        if operation == "pi":
            return +_MP.pi
        if operation == "^":
            operation, xs = "exp", [xs[1] * _MP.log(xs[0])]
        if operation not in SLOW and abs(xs[0]) > _LARGEST:
            raise NoAnswer
        result = getattr(_MP, FUNCTIONS[operation].mpmath if operation in FUNCTIONS else operation)(xs[0])
        return ZERO if operation in WAVES and abs(result) <= _TIE * abs(xs[0]) else result

    def inexact_sign(self, x: Number) -> int:
        return int(_MP.sign(x))

    def nearest(self, x: Number) -> int:
        if abs(x) > _LARGEST:
            raise NoAnswer
        return int(_MP.nint(x))
