"""Rigorous bounds on a term near an end of an interval, and from them its integral there or its divergence.

The variable is written in terms of a u that tends to infinity at that end. This is `growth` for a real variable.
"""

from __future__ import annotations

from functools import reduce
from typing import NamedTuple

from flint import arb, fmpq

from symslt.refute.confirm.arithmetic import ONE, TWO, ZERO, Number
from symslt.refute.confirm.balls import EXACT, ODD, Ball, enclose
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.monomials import expanded
from symslt.refute.confirm.terms import Variable, Varying, folded, varies

_UNIT = arb(0).union(arb(1))
_BOUNDS = {"sin": arb(0, 1), "cos": arb(0, 1), "tanh": arb(0, 1), "atan": arb(0, 2), "erfc": arb(1, 1)}


class Envelope(NamedTuple):
    """From the start on, a number in `factor` times exp(`square`*u^2 + `linear`*u)*u^`power`*log(u)^`logs`."""

    factor: arb
    square: Number = ZERO
    linear: Number = ZERO
    power: Number = ZERO
    logs: Number = ZERO

    def times(self, other: Envelope) -> Envelope:
        return Envelope._make([self.factor * other.factor, *map(EXACT.combine, "++++", self[1:], other[1:])])

    def scale_to(self, y: Number, factor: arb) -> Envelope:
        return Envelope._make([factor, *(EXACT.combine("*", part, y) for part in self[1:])])

    def inverse(self) -> Envelope:
        return self.scale_to(-ONE, 1 / self.factor)

    def trend(self) -> int:
        """Whether the scale tends to infinity (1), is constant (0) or tends to zero (-1)."""
        return next(filter(None, map(EXACT.sign, self[1:])), 0)

    @property
    def is_slow(self) -> bool:
        return not (EXACT.sign(self.square) or EXACT.sign(self.linear))


class _Large(Variable):
    def sign(self, term: Varying) -> int:
        return 1 if term is self else super().sign(term)


class Approach:
    """The numbers `origin + stride*u` if the end is infinite, and else `origin + stride/u`, for u from `start` on.

    `start` is at least 4. Each method raises `NoAnswer` if it has no bound from there on.
    """

    def __init__(self, origin: Number, stride: Number, is_infinite: bool, start: fmpq) -> None:
        self._u, self._start = _Large(), arb(start)
        operation = "*" if is_infinite else "/"
        self._x = Varying("+", (origin, Varying(operation, (stride, self._u))))
        self._speed = Envelope(abs(enclose(stride)), power=ZERO if is_infinite else -TWO)
        self.edge = enclose(EXACT.combine("+", origin, EXACT.combine(operation, stride, start)))

    def size(self, term: Varying) -> Envelope:
        found = self._of(folded(term, term.innermost, self._x, lambda name, *operands: Varying(name, operands)))
        if not found.factor.is_finite():
            raise NoAnswer
        return found

    def integral(self, term: Varying) -> arb | None:
        """A ball round the integral between `edge` and the end, upwards; or None if it is certainly infinite."""
        g, k = self.size(term).times(self._speed), self._start
        if g.factor.is_zero():
            return arb(0)
        if g.times(Envelope(arb(1), power=ONE, logs=ONE)).trend() >= 0:  # at least 1/(u*log(u))
            if g.factor.contains(0):
                raise NoAnswer
            return None
        if not g.is_slow:
            return self._first(g) * _UNIT / -self._falling(g)
        if not EXACT.compare(g.power, -ONE):
            return self._first(g) * k * k.log() / (-1 - enclose(g.logs))
        # The scale lies between two powers of u, since 1 <= log(u)/log(k) <= (u/k)^(1/log(k)).
        bend = enclose(g.logs) / k.log()
        rates = [-1 - enclose(g.power) - part for part in (bend.min(0), bend.max(0))]
        if not rates[1] > 0:
            raise NoAnswer
        return self._first(g) * (k / rates[0]).union(k / rates[1])

    def _first(self, g: Envelope) -> arb:
        k, (square, linear, power, logs) = self._start, map(enclose, g[1:])
        return g.factor * ((square * k + linear) * k + power * k.log() + logs * k.log().log()).exp()

    def _falling(self, g: Envelope) -> arb:
        """For a scale that tends to zero, a negative bound on the slope of its logarithm; times u, if it is slow."""
        k, (square, linear, power, logs) = self._start, map(enclose, g[1:])
        bend = logs.max(0) / k.log()
        slope = power + bend if g.is_slow else 2 * square * k + linear + (power.max(0) + bend) / k
        if not (slope < 0 or (g.is_slow and slope <= 0)):
            raise NoAnswer
        return slope

    def _values(self, g: Envelope) -> arb:
        """A ball round all the values of a bounded term."""
        if g.trend() > 0:
            raise NoAnswer
        if g.trend() == 0:
            return g.factor
        self._falling(g)
        return self._first(g) * _UNIT

    def _plus(self, a: Envelope, b: Envelope) -> Envelope:
        if a.factor.is_zero() or b.factor.is_zero():
            return b if a.factor.is_zero() else a
        share = b.times(a.scale_to(-ONE, arb(1)))
        return self._plus(b, a) if share.trend() > 0 else a._replace(factor=a.factor + self._values(share))

    def _of(self, term: Number) -> Envelope:
        if not varies(term, self._u):
            return Envelope(enclose(term))
        if (monomials := expanded(EXACT, term, self._u)) is not None:  # here what cancels does so exactly
            sizes = (Envelope(enclose(c), square, linear, power) for c, power, linear, square in monomials)
            return reduce(self._plus, sizes, Envelope(arb(0)))
        match term.operation, term.operands:
            case "-", (fmpq() as one, Varying(operation="exp", operands=(a,))) if one == 1 and self._of(a).trend() < 0:
                return self._excess(a).times(Envelope(arb(-1)))
            case "-", (Varying(operation="exp", operands=(a,)), fmpq() as one) if one == 1 and self._of(a).trend() < 0:
                return self._excess(a)
            case "+" | "-", (a, b):
                return self._plus(self._of(a), self._of(b).times(Envelope(arb(1 if term.operation == "+" else -1))))
            case "*" | "/", (a, b):
                return self._of(a).times(self._of(b) if term.operation == "*" else self._of(b).inverse())
            case "^", (a, y) if not varies(y, self._u):
                return self._power(self._of(a), y)
            case "^", (a, y):
                return self._exp(self._of(y).times(self._log(a)))
            case "exp", (a,):
                return self._exp(self._of(a))
            case "log", (a,):
                return self._log(a)
        return self._function(term.operation, self._of(term.operands[0]))

    def _excess(self, small: Varying) -> Envelope:
        """That of exp(small) - 1, by the mean value theorem."""
        g = self._of(small)
        return g._replace(factor=g.factor * self._values(g).exp())

    def _power(self, g: Envelope, y: Number) -> Envelope:
        """The base is positive, even if its ball is not."""
        if g.factor > 0:
            return g.scale_to(y, (g.factor.lower() ** enclose(y)).union(g.factor.upper() ** enclose(y)))
        if EXACT.sign(y) <= 0:
            raise NoAnswer
        return g.scale_to(y, g.factor.upper() ** enclose(y) * _UNIT)

    def _exp(self, g: Envelope) -> Envelope:
        """Of a bounded term, or of one below a negative multiple of u^2, of u or of log(u)."""
        if g.trend() <= 0:
            return Envelope(self._values(g).exp())
        gauges = {"square": Envelope(arb(-1), power=TWO), "linear": Envelope(arb(-1), power=ONE)}
        for field, gauge in (gauges | {"power": Envelope(arb(-1), logs=ONE)}).items():
            if g.factor < 0 and (ratio := gauge.times(g.inverse())).trend() <= 0:
                rate = fmpq(EXACT.nearest(Ball((64 / self._values(ratio).upper()).min(arb(4096)))) - 1, 64)
                return Envelope(_UNIT, **{field: -rate})
        raise NoAnswer

    def _log(self, term: Number) -> Envelope:
        g = self._of(term)
        if not g.factor > 0 or EXACT.sign(g.logs):
            raise NoAnswer
        if not g.trend() and (excess := self._of(EXACT.combine("-", term, ONE))).trend() < 0:
            return excess._replace(factor=excess.factor / g.factor.union(arb(1)))  # by the mean value theorem
        parts = [Envelope(enclose(g.power), logs=ONE), Envelope(enclose(g.linear), power=ONE)]
        return reduce(self._plus, [*parts, Envelope(enclose(g.square), power=TWO)], Envelope(g.factor.log()))

    def _function(self, name: str, g: Envelope) -> Envelope:
        if name in ODD and g.trend() < 0:  # by the mean value theorem
            return g._replace(factor=g.factor * ODD[name](self._values(g)))
        if name in (*_BOUNDS, "sinh", "cosh") and g.trend() <= 0:
            return Envelope(getattr(arb, name)(self._values(g)))
        if name == "erfc" and g.factor > 0:  # it is below exp(-x^2)
            return self._exp(g.times(g).times(Envelope(arb(-1)))).times(Envelope(_UNIT))
        if name not in _BOUNDS:
            raise NoAnswer
        return Envelope(_BOUNDS[name])
