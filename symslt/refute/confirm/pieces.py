"""An interval, cut into pieces on each of which a formula has no cases, no kink and no pole."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from math import prod
from typing import TypeVar

from flint import fmpq

from symslt.numeric.budget import Budget
from symslt.refute.confirm import quadrature
from symslt.refute.confirm.arithmetic import HALF, ONE, TWO, ZERO, Number, Numbers
from symslt.refute.confirm.balls import Balls
from symslt.refute.confirm.errors import Imprecise, NoAnswer, Undefined
from symslt.refute.confirm.monomials import Monomial, expanded, is_alike, polynomial
from symslt.refute.confirm.terms import Variable, Varying, varies

T = TypeVar("T")
_MAX_PIECES = 200
_MICROSECONDS_FOR_A_SIGN = 150


def pieces(
    numbers: Numbers, budget: Budget, low: Number | None, high: Number | None, use: Callable[[Number], T]
) -> Iterator[tuple[Piece, T]]:
    """From left to right, each open piece between two ends, with what `use` gives there. None is an infinite end."""
    for _ in range(_MAX_PIECES):
        piece = Piece(numbers, budget, low, high)
        try:
            found = use(piece)
        except Undefined:
            use(piece.inside())  # raises it again, with a point to show
            raise NoAnswer from None
        yield piece, found
        if piece.high is high:
            return
        low = piece.high
    raise NoAnswer


class Piece(Variable):
    """Stands for the numbers strictly between `low` and `high`. To give a term one sign, `high` moves down."""

    def __init__(self, numbers: Numbers, budget: Budget, low: Number | None, high: Number | None) -> None:
        super().__init__()
        self.numbers, self.budget, self.low, self.high = numbers, budget, low, high

    def inside(self) -> Number:
        combine = self.numbers.combine
        if self.low is None:
            return ZERO if self.high is None else combine("-", self.high, ONE)
        return (
            combine("+", self.low, ONE) if self.high is None else combine("*", HALF, combine("+", self.low, self.high))
        )

    def sign(self, term: Varying) -> int:
        self.budget.tick(_MICROSECONDS_FOR_A_SIGN)
        if term is self:
            return self._side(ZERO)
        if term.operation in ("*", "/"):
            return prod(map(self.numbers.sign, term.operands))
        if term.operation in ("exp", "^", "cosh", "erfc"):
            return 1
        if term.operation in ("sin", "cos") and self.low is not None and self.high is not None:
            turns = self.numbers.combine("/", term.operands[0], self.numbers.inexact("pi"))
            turns = self.numbers.combine("+", turns, HALF if term.operation == "cos" else ZERO)
            whole = self.numbers.floor(turns)
            return self.numbers.compare(turns, fmpq(whole)) * (-1 if whole % 2 else 1)
        for method in (self._of_monomials, self._of_parts):
            if (found := method(term)) is not None:
                return found
        if not isinstance(self.numbers, Balls):
            raise NoAnswer
        return quadrature.sign(term, self.low, self.high, self.budget)

    def floor(self, term: Varying) -> int:
        """On a finite piece. The search starts from the term's value at the lower end."""
        if self.low is None or self.high is None:
            raise NoAnswer
        try:
            k = self.numbers.floor(self.numbers.at(term, self, self.low))
        except Undefined:
            raise NoAnswer from None
        for guess in (k, k - 1):
            if self.numbers.compare(term, fmpq(guess)) >= 0 and self.numbers.compare(term, fmpq(guess + 1)) < 0:
                return guess
        raise NoAnswer

    def _side(self, point: Number) -> int:
        """The sign of x - point."""
        if self.low is not None and self.numbers.compare(point, self.low) <= 0:
            return 1
        if self.high is None or self.numbers.compare(point, self.high) < 0:
            self.high = point
        return -1

    def _of_monomials(self, term: Varying) -> int | None:
        numbers, combine = self.numbers, self.numbers.combine
        if (monomials := expanded(numbers, term, self)) is None:
            return None
        if coefficients := polynomial(numbers, monomials):
            return self._of_quadratic(*coefficients)
        if not all(isinstance(one.power, fmpq) for one in monomials):
            return None
        monomials = [one for one in monomials if numbers.sign(one.coefficient)]
        signs = [numbers.sign(one.coefficient) * self._of_power(one.power) for one in monomials]
        if len(set(signs)) < 2:
            return signs[0] if signs else 0
        if len(monomials) > 2:
            return self._by_hoeffding(monomials, signs)
        c, power, linear, square = map(combine, "/---", *monomials)  # their quotient, whose size is compared with 1
        size = numbers.call("abs", c)
        if not power:
            return signs[0] * self._of_quadratic(numbers.call("log", size), linear, square)
        if numbers.sign(linear) or numbers.sign(square):
            return None
        beyond = numbers.compare(numbers.call("abs", self), numbers.power(size, -1 / power))
        return signs[0] * numbers.sign(power) * beyond

    def _of_power(self, power: fmpq) -> int:
        return self._side(ZERO) ** int(power.p % 2) if power else 1

    def _of_quadratic(self, c: Number, b: Number, a: Number) -> int:
        numbers, combine = self.numbers, self.numbers.combine
        if not (bend := numbers.sign(a)):
            slope = numbers.sign(b)
            return slope * self._side(combine("/", combine("-", ZERO, c), b)) if slope else numbers.sign(c)
        if is_alike(numbers, c, ZERO):  # then no square root is needed
            return self._side(ZERO) * self._of_quadratic(b, a, ZERO)
        centre = combine("/", b, combine("*", -TWO, a))
        spread = combine("-", combine("*", centre, centre), combine("/", c, a))
        if numbers.sign(spread) < 0:
            return bend
        return bend * prod(self._side(combine(sign, centre, numbers.call("sqrt", spread))) for sign in "-+")

    def _by_hoeffding(self, monomials: list[Monomial], signs: list[int]) -> int | None:
        """The sign of exp(m*x + a*x^2) less the generating function of a finite law with mean m, or of a multiple.

        Hoeffding's lemma makes it positive but at 0, if a is at least the square of the law's range over 8.
        """
        numbers, combine = self.numbers, self.numbers.combine
        curved = [k for k, one in enumerate(monomials) if numbers.sign(one.square)]
        if len(curved) != 1 or signs.count(signs[curved[0]]) != 1 or any(one.power for one in monomials):
            return None
        values = [one.linear for k, one in enumerate(monomials) if k not in curved]
        width = combine("-", numbers.call("max", *values), numbers.call("min", *values))
        weights = [one.coefficient for one in monomials]
        moments = [combine("*", one.coefficient, one.linear) for one in monomials]
        if any(numbers.sign(reduce(lambda a, b: combine("+", a, b), parts)) for parts in (weights, moments)):
            return None
        if numbers.compare(combine("*", fmpq(8), monomials[curved[0]].square), combine("*", width, width)) < 0:
            return None
        self._side(ZERO)
        return signs[curved[0]]

    def _of_parts(self, term: Varying) -> int | None:
        """The term is a constant and some multiples. One of them can be solved for, and several may agree in sign."""
        numbers, parts = self.numbers, list[tuple[Varying, Number]]()
        constant = self._collect(term, ONE, parts)
        parts = [(part, weight) for part, weight in parts if numbers.sign(weight)]
        if len(parts) == 1:
            ((part, weight),) = parts
            level = numbers.combine("/", numbers.combine("-", ZERO, constant), weight)
            if (found := self._against(part, level)) is not None:
                return numbers.sign(weight) * found
        if len(parts) == 1 and parts[0][0] is not term and not numbers.sign(constant):
            return numbers.sign(parts[0][0]) * numbers.sign(parts[0][1])
        if any(part.operation in ("sin", "cos") or part is term for part, _ in parts):
            return None
        try:
            signs = {numbers.sign(constant), *(numbers.sign(part) * numbers.sign(weight) for part, weight in parts)}
        except Imprecise:
            raise
        except NoAnswer:
            return None
        return None if signs >= {-1, 1} else sum(signs)

    def _collect(self, term: Number, weight: Number, parts: list[tuple[Varying, Number]]) -> Number:
        """Adds the parts of `weight*term` to the list, and gives its constant."""
        combine = self.numbers.combine
        if not varies(term, self):
            return combine("*", weight, term)
        match term.operation, term.operands:
            case "+" | "-", (a, b):
                second = combine(term.operation, ZERO, weight)
                return combine("+", self._collect(a, weight, parts), self._collect(b, second, parts))
            case "*" | "/", (a, b) if not varies(b, self):
                return self._collect(a, combine(term.operation, weight, b), parts)
            case "*", (a, b) if not varies(a, self):
                return self._collect(b, combine("*", weight, a), parts)
        for k, (part, earlier) in enumerate(parts):
            if is_alike(self.numbers, part, term):
                parts[k] = part, combine("+", earlier, weight)
                return ZERO
        parts.append((term, weight))
        return ZERO

    def _against(self, term: Varying, level: Number) -> int | None:
        """The sign of `term - level`, where the term's last operation can be undone."""
        numbers, combine = self.numbers, self.numbers.combine
        match term.operation, term.operands:
            case "", _:
                return self._side(level)
            case "exp" | "^", _ if numbers.sign(level) <= 0:
                return 1
            case "exp", (u,):
                return numbers.compare(u, numbers.call("log", level))
            case "log", (u,):
                return numbers.compare(u, numbers.call("exp", level))
            case "^", (u, y) if not varies(y, self) and numbers.sign(y):
                return numbers.sign(y) * numbers.compare(u, numbers.power(level, combine("/", ONE, y)))
            case "/", (u, v):
                with suppress(NoAnswer):
                    return numbers.sign(v) * numbers.compare(u, combine("*", level, v))
            case "sinh" | "tanh" | "atan", (u,) if not numbers.sign(level):
                return numbers.sign(u)
        return None
