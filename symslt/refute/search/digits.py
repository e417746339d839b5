"""Arithmetic in mpmath, for the grid. It is evidence only: numbers that agree to 100 digits count as equal."""

from __future__ import annotations

from flint import fmpq
from mpmath import MPContext

from symslt.formula.functions import FUNCTIONS
from symslt.refute.confirm.arithmetic import RING, ZERO, Number, Numbers
from symslt.refute.confirm.errors import NoAnswer

DIGITS = 120
_MP = MPContext()
_MP.dps = DIGITS
_TIE = _MP.mpf(10) ** (20 - DIGITS)
_LARGEST = _MP.mpf(10) ** 40  # of an exponent or an angle, past which too few digits are left


class Digits(Numbers):
    """Numbers of mpmath, with 120 digits."""

    kind = _MP.mpf

    def inexact(self, operation: str, *operands: Number) -> Number:
        xs = [_MP.mpf(int(x.p)) / int(x.q) if isinstance(x, fmpq) else x for x in operands]
        if operation in RING:
            result = RING[operation](*xs)
            return ZERO if operation in "+-" and abs(result) <= _TIE * abs(xs[0]) else result
        if operation == "pi":
            return +_MP.pi
        if operation == "^":
            operation, xs = "exp", [xs[1] * _MP.log(xs[0])]
        if operation not in ("log", "atan") and abs(xs[0]) > _LARGEST:
            raise NoAnswer
        result = getattr(_MP, FUNCTIONS[operation].mpmath)(xs[0])
        return ZERO if operation in ("sin", "cos") and abs(result) <= _TIE * abs(xs[0]) else result

    def inexact_sign(self, x: Number) -> int:
        return int(_MP.sign(x))

    def nearest(self, x: Number) -> int:
        if abs(x) > _LARGEST:
            raise NoAnswer
        return int(_MP.nint(x))
