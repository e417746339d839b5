"""Terms that are sums of c*x^k*exp(b*x + a*x^2), and their integrals in closed form.

Most means under the named laws are of this kind. The coefficients may depend on outer variables.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from flint import fmpq

from symslt.refute.confirm.arithmetic import HALF, ONE, TWO, ZERO, Number, Numbers
from symslt.refute.confirm.errors import Imprecise
from symslt.refute.confirm.terms import Variable, Varying, varies

_MAX_DEGREE = 64
_MAX_PRODUCTS = 400


class Monomial(NamedTuple):
    coefficient: Number
    power: Number = ZERO  # a whole number, unless x is positive
    linear: Number = ZERO
    square: Number = ZERO

    @property
    def degree(self) -> int | None:
        """The power, if it is a natural number."""
        whole = isinstance(self.power, fmpq) and self.power.q == 1 and 0 <= self.power <= _MAX_DEGREE
        return int(self.power) if whole else None


class _OtherKind(Exception):
    pass


def is_alike(numbers: Numbers, a: Number, b: Number) -> bool:
    """True only of equal numbers, and false whenever their shapes do not show that."""
    if isinstance(a, Varying) and isinstance(b, Varying):
        same = bool(a.operation) and a.operation == b.operation
        return a is b or (same and all(is_alike(numbers, x, y) for x, y in zip(a.operands, b.operands, strict=True)))
    if isinstance(a, fmpq) and isinstance(b, fmpq):
        return bool(a == b)
    try:
        return not (isinstance(a, Varying) or isinstance(b, Varying) or numbers.compare(a, b))
    except Imprecise:
        return False


def expanded(numbers: Numbers, term: Number, x: Variable) -> list[Monomial] | None:
    """The term as a sum of monomials in x, if it is one."""
    try:
        return _Expansion(numbers, x).of(term)
    except _OtherKind:
        return None


def polynomial(numbers: Numbers, monomials: Iterable[Monomial]) -> list[Number] | None:
    """The three coefficients, the constant first, if the sum has degree 2 at most."""
    found = [ZERO] * 3
    for one in monomials:
        if one.degree not in (0, 1, 2) or not all(is_alike(numbers, part, ZERO) for part in one[2:]):
            return None
        found[one.degree] = numbers.combine("+", found[one.degree], one.coefficient)
    return found


class _Expansion:
    def __init__(self, numbers: Numbers, x: Variable) -> None:
        self.numbers, self.x, self.combine = numbers, x, numbers.combine

    def of(self, term: Number) -> list[Monomial]:
        if not varies(term, self.x):
            return self._collected([Monomial(term)])
        match term.operation, term.operands:
            case "", _:
                return [Monomial(ONE, ONE)]
            case "+", (a, b):
                return self._collected([*self.of(a), *self.of(b)])
            case "-", (a, b):
                return self._collected([*self.of(a), *self._product(self.of(b), [Monomial(-ONE)])])
            case "*", (a, b):
                return self._product(self.of(a), self.of(b))
            case "/", (a, b):
                return self._product(self.of(a), self._power(self.of(b), -ONE))
            case "^", (a, b) if not varies(b, self.x):
                return self._power(self.of(a), b)
            case "^", (a, b) if not varies(a, self.x):
                return [self._exp(self.combine("*", self.numbers.call("log", a), b))]
            case "exp", (a,):
                return [self._exp(a)]
            case "sinh" | "cosh", (a,):
                weight = Monomial(HALF if term.operation == "cosh" else -HALF)
                falling = self._product([self._exp(self.combine("-", ZERO, a))], [weight])
                return self._collected([*self._product([self._exp(a)], [Monomial(HALF)]), *falling])
            case "log", (a,) if len(inside := self.of(a)) == 1 and inside[0].degree == 0:
                c, _, linear, square = inside[0]
                parts = [Monomial(self.numbers.call("log", c)), Monomial(linear, ONE), Monomial(square, TWO)]
                return self._collected(parts)
        raise _OtherKind

    def _collected(self, monomials: Iterable[Monomial]) -> list[Monomial]:
        kept: list[Monomial] = []
        for one in monomials:
            for k, other in enumerate(kept):
                if all(is_alike(self.numbers, a, b) for a, b in zip(one[1:], other[1:], strict=True)):
                    kept[k] = other._replace(coefficient=self.combine("+", other.coefficient, one.coefficient))
                    break
            else:
                kept.append(one)
        return [one for one in kept if not is_alike(self.numbers, one.coefficient, ZERO)]

    def _product(self, left: list[Monomial], right: list[Monomial]) -> list[Monomial]:
        if len(left) * len(right) > _MAX_PRODUCTS:
            raise _OtherKind
        return self._collected(Monomial._make(map(self.combine, "*+++", a, b)) for a in left for b in right)

    def _power(self, base: list[Monomial], y: Number) -> list[Monomial]:
        if len(base) == 1:
            whole = isinstance(y, fmpq) and y.q == 1
            if whole or base[0].degree == 0 or self.numbers.sign(self.x) > 0:
                return [Monomial._make(map(self.combine, "^***", base[0], [y] * 4))]
        elif degree := Monomial(ONE, y).degree:
            return reduce(self._product, [base] * degree)
        raise _OtherKind

    def _exp(self, exponent: Number) -> Monomial:
        if not (found := polynomial(self.numbers, self.of(exponent))):
            raise _OtherKind
        return Monomial(self.numbers.call("exp", found[0]), ZERO, found[1], found[2])


def integral(numbers: Numbers, term: Number, x: Variable, low: Number | None, high: Number | None) -> Number | None:
    """The integral from `low` up to `high`, of which None is infinite; or None unless it converges to a closed form."""
    if (monomials := expanded(numbers, term, x)) is None:
        return None
    total = ZERO
    for one in monomials:
        if (part := _Integral(numbers, one, low, high).value()) is None:
            return None
        total = numbers.combine("+", total, numbers.combine("*", one.coefficient, part))
    return total


class _Integral:
    """That of one monomial, without its coefficient."""

    def __init__(self, numbers: Numbers, monomial: Monomial, low: Number | None, high: Number | None) -> None:
        self.numbers, self.monomial, self.low, self.high = numbers, monomial, low, high
        self.combine = numbers.combine

    def value(self) -> Number | None:
        _, _, b, a = self.monomial
        bend = self.numbers.sign(a)
        if not (bend or self.numbers.sign(b)):
            return self._of_power()
        if (degree := self.monomial.degree) is None or bend > 0:
            return None
        if bend:
            return self._of_gaussian(degree)
        if (self.high if self.numbers.sign(b) > 0 else self.low) is None:
            return None
        found = ZERO
        for k in range(degree + 1):  # by parts
            found = self.combine("/", self.combine("-", self._change(k), self.combine("*", fmpq(k), found)), b)
        return found

    def _change(self, k: int) -> Number:
        """That of x^k*exp(b*x + a*x^2) between the ends. It vanishes at an infinite one."""

        def at(x: Number | None) -> Number:
            if x is None:
                return ZERO
            slope = self.combine("+", self.monomial.linear, self.combine("*", self.monomial.square, x))
            power = reduce(lambda product, _: self.combine("*", product, x), range(k), ONE)
            return self.combine("*", power, self.numbers.call("exp", self.combine("*", slope, x)))

        return self.combine("-", at(self.high), at(self.low))

    def _of_power(self) -> Number | None:
        """With a negative power, 0 is not between the ends, as the term is defined there."""
        p = self.combine("+", self.monomial.power, ONE)
        sign, values = self.numbers.sign(p), []
        for end in (self.high, self.low):
            if (end is None and sign >= 0) or (end is not None and sign <= 0 and not self.numbers.sign(end)):
                return None
            if sign:
                values.append(ZERO if end is None else self.combine("/", self.combine("^", end, p), p))
            else:
                values.append(self.numbers.call("log", self.numbers.call("abs", end)))
        return self.combine("-", *values)

    def _of_gaussian(self, degree: int) -> Number:
        combine, call = self.combine, self.numbers.call
        _, _, b, a = self.monomial
        twice = combine("*", TWO, a)
        centre, steepness = combine("/", combine("-", ZERO, b), twice), call("sqrt", combine("-", ZERO, a))

        def beyond(left: Number, right: Number) -> Number:
            return call("erfc", combine("*", steepness, combine("-", right, left)))

        if self.low is None:
            share = TWO if self.high is None else beyond(self.high, centre)
        else:
            share = combine("-", beyond(centre, self.low), ZERO if self.high is None else beyond(centre, self.high))
        half = combine("/", call("sqrt", self.numbers.inexact("pi")), combine("*", TWO, steepness))
        top = call("exp", combine("*", HALF, combine("*", b, centre)))
        before, found = ZERO, combine("*", combine("*", half, top), share)
        for k in range(degree):  # from the derivative of x^k*exp(b*x + a*x^2)
            known = combine("+", combine("*", fmpq(k), before), combine("*", b, found))
            before, found = found, combine("/", combine("-", self._change(k), known), twice)
        return found
