"""Arithmetic with the domains of the formula language. Rationals stay exact; a subclass holds the other numbers."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from flint import fmpq, fmpz

from symslt.numeric.budget import Budget
from symslt.refute.confirm.closed_forms import MAX_BITS
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.terms import Variable, Varying, folded

Number = Any  # an `fmpq`, the subclass's own kind, or a `Varying`
ZERO, ONE, TWO, HALF = fmpq(0), fmpq(1), fmpq(2), fmpq(1, 2)
RING: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_AT_ZERO = {"exp": ONE, "cos": ONE, "cosh": ONE, "sin": ZERO, "sinh": ZERO, "tanh": ZERO, "atan": ZERO}
_AT_ZERO |= {"erfc": ONE}  # no formula can name it; it comes from Gaussian integrals
_MAX_FACTORIAL = 3000


class Numbers(ABC):
    """Each operation gives a number, or raises `Undefined` or `NoAnswer`."""

    kind: type

    @abstractmethod
    def inexact(self, operation: str, *operands: Number) -> Number:
        """An operation of `RING`, `^`, `pi`, `log`, `factorial` or a key of `_AT_ZERO`, inside its domain."""

    @abstractmethod
    def inexact_sign(self, x: Number) -> int: ...

    @abstractmethod
    def nearest(self, x: Number) -> int:
        """An integer less than 1 away from an inexact number."""

    def integral(self, term: Number, x: Variable, low: Number | None, high: Number | None, budget: Budget) -> Number:
        """An estimate of that of a term from `low` up to `high`, of which None is infinite. Balls need none."""
        raise NoAnswer

    def unchecked(self, operation: str, *operands: Number) -> Number:
        """Like `inexact`, for any numbers."""
        a, b = operands[0], operands[-1]
        is_rational = operation in RING and isinstance(a, fmpq) and isinstance(b, fmpq)
        if is_rational and a.height_bits() + b.height_bits() < MAX_BITS:
            return RING[operation](a, b)
        if operation == "*" and any(isinstance(x, fmpq) and not x for x in operands):
            return ZERO
        if not (isinstance(a, Varying) or isinstance(b, Varying)):
            return self.inexact(operation, *operands)
        if operation in RING and isinstance(b, fmpq) and b == int(operation in "*/"):
            return a
        if operation in ("+", "*") and isinstance(a, fmpq) and a == int(operation == "*"):
            return b
        return Varying(operation, operands)

    def at(self, term: Number, x: Variable, point: Number) -> Number:
        """A term with a point for its variable. Each operation is continuous there if it is defined, but for 0^0."""

        def operate(name: str, *operands: Number) -> Number:
            if name == "integral":
                return Varying(name, operands) if isinstance(operands[0], Varying) else operands[1].up_to(operands[0])
            if name == "^" and not self.sign(operands[0]) and not self.sign(operands[1]):
                raise NoAnswer
            return self.combine(name, *operands) if operands[1:] else self.call(name, *operands)

        return folded(term, x, point, operate)

    def number(self, x: object) -> Number:
        if not isinstance(x, (fmpq, self.kind, Varying)):
            raise NoAnswer
        return x

    def sign(self, x: Number) -> int:
        if isinstance(x, Varying):
            return x.innermost.sign(x)
        return (x > 0) - (x < 0) if isinstance(x, fmpq) else self.inexact_sign(self.number(x))

    def compare(self, a: Number, b: Number) -> int:
        return 0 if self.number(a) is b else self.sign(self.combine("-", a, b))

    def floor(self, x: Number) -> int:
        if isinstance(x, fmpq):
            return int(x.floor())
        if isinstance(x, Varying):
            return x.innermost.floor(x)
        near = self.nearest(self.number(x))
        return near - (self.compare(x, fmpq(near)) < 0)

    def integer(self, x: Number) -> int | None:
        below = self.floor(x)
        return None if self.compare(x, fmpq(below)) else below

    def whole(self, x: Number, what: str) -> int:
        if (found := self.integer(x)) is None:
            raise Undefined(f"{what} is not an integer; `integer(...)` declares one")
        return found

    def combine(self, operation: str, a: Number, b: Number) -> Number:
        if operation == "^":
            return self.power(self.number(a), self.number(b))
        if operation == "/" and not self.sign(b):
            raise Undefined("the denominator is 0")
        if isinstance(a, fmpq) and isinstance(b, fmpq) and a.height_bits() + b.height_bits() < MAX_BITS:
            return RING[operation](a, b)
        return self.unchecked(operation, self.number(a), self.number(b))

    def power(self, x: Number, y: Number) -> Number:
        if isinstance(y, fmpq) and y.q == 1 and 0 < y <= 4:
            return x if y == 1 else self.combine("*", x, self.power(x, y - 1))
        sign = self.sign(x)
        if sign == 0:
            if self.sign(y) < 0:
                raise Undefined("it is a negative power of 0")
            return ZERO if self.sign(y) else ONE
        if sign < 0:
            odd = self.whole(y, "the base is negative and the exponent") % 2
            return self.combine("*", fmpq(-1 if odd else 1), self.power(self.combine("-", ZERO, x), y))
        if isinstance(x, fmpq) and x == 1:
            return ONE
        if isinstance(x, fmpq) and isinstance(y, fmpq) and y.q <= 8 and x.height_bits() * abs(y) < MAX_BITS:
            root = fmpq(x.p.root(int(y.q)), x.q.root(int(y.q)))
            if root ** int(y.q) == x:
                return root ** int(y.p)
        return ONE if isinstance(y, fmpq) and not y else self.unchecked("^", x, y)

    def call(self, name: str, *arguments: Number) -> Number:
        x = self.number(arguments[0])
        match name:
            case "abs":
                return self.combine("-", ZERO, x) if self.sign(x) < 0 else x
            case "min" | "max":
                for y in arguments[1:]:
                    x = y if self.compare(y, x) == (1 if name == "max" else -1) else x
                return x
            case "floor":
                return fmpq(self.floor(x))
            case "ceil":
                return fmpq(-self.floor(self.combine("-", ZERO, x)))
            case "sqrt":
                if self.sign(x) < 0:
                    raise Undefined("its argument is negative")
                return self.power(x, HALF)
            case "log":
                if self.sign(x) <= 0:
                    raise Undefined("its argument is not positive")
                return ZERO if isinstance(x, fmpq) and x == 1 else self.unchecked("log", x)
            case "log2":
                return self.combine("/", self.call("log", x), self.call("log", fmpq(2)))
            case "tan":
                if not self.sign(cosine := self.call("cos", x)):
                    raise Undefined("its argument is at a pole")
                return self.combine("/", self.call("sin", x), cosine)
            case "factorial":
                n = self._natural(x, "its argument")
                return fmpq(fmpz.fac_ui(fmpz(n))) if n <= _MAX_FACTORIAL else self.inexact(name, fmpq(n))
            case "binomial":
                return self._binomial(self._natural(x, "its top"), self.whole(arguments[1], "its bottom"))
        if name not in _AT_ZERO:
            raise NoAnswer
        return _AT_ZERO[name] if isinstance(x, fmpq) and not x else self.unchecked(name, x)

    def _natural(self, x: Number, what: str) -> int:
        if self.sign(x) < 0:
            raise Undefined(f"{what} is negative")
        return self.whole(x, what)

    def _binomial(self, n: int, k: int) -> Number:
        k = min(k, n - k)
        if k < 0:
            return ZERO
        if k * n.bit_length() < MAX_BITS:
            return fmpq(fmpz(n - k + 1).rising(k), fmpz.fac_ui(fmpz(k)))
        top, left, right = (self.call("factorial", fmpq(m)) for m in (n, k, n - k))
        return self.combine("/", top, self.combine("*", left, right))
