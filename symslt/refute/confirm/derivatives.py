"""The derivative of a function at a point, from its formula on either side of the point."""

from __future__ import annotations

from collections.abc import Callable

from symslt.refute.confirm.arithmetic import ONE, TWO, ZERO, Number, Numbers
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.terms import Variable, Varying, folded, varies

_MAX_ORDER = 5  # of a zero whose sign on one side is looked for


def derivative(numbers: Numbers, f: Callable[[Number], Number], point: Number) -> Number | None:
    """None if the function certainly has none there. Raises `Undefined` if it has no value at the point itself."""
    value, slopes = numbers.number(f(point)), []
    for side in (1, -1):
        x = _Beside(numbers, point, side)
        try:
            term = numbers.number(f(x))
            limit, slope = x.limit(term), x.limit(x.slope(term))
        except Undefined:  # outside its domain a function has some value, and nothing says which
            raise NoAnswer from None
        if not x.is_at_a_corner:
            return slope
        if numbers.compare(limit, value):
            return None
        slopes.append(slope)
    return None if numbers.compare(*slopes) else slopes[0]


class _Beside(Variable):
    """Stands for the numbers just above (`side` is 1) or just below (-1) a point."""

    def __init__(self, numbers: Numbers, point: Number, side: int) -> None:
        super().__init__()
        self.numbers, self.point, self.side = numbers, point, side
        self.is_at_a_corner = False  # whether a sign may be another on the other side

    def sign(self, term: Varying) -> int:
        rest: Number = term
        for order in range(_MAX_ORDER):
            try:
                found = self.numbers.sign(self.limit(rest))
            except Undefined:
                break
            if found or not varies(rest, self):
                return found * self.side ** (order % 2) if found else 0
            self.is_at_a_corner, rest = True, self.slope(rest)
        raise NoAnswer

    def limit(self, term: Number) -> Number:
        return self.numbers.at(term, self, self.point)

    def slope(self, term: Number) -> Number:
        """The derivative as a term. It is defined wherever the term is, so no domain is checked."""
        make = self.numbers.unchecked
        if not varies(term, self):
            return ZERO
        if term is self:
            return ONE
        (u, *others), (du, *slopes) = term.operands, map(self.slope, term.operands)
        match term.operation:
            case "+" | "-":
                return make(term.operation, du, slopes[0])
            case "*":
                return make("+", make("*", du, others[0]), make("*", u, slopes[0]))
            case "/":
                return make("/", make("-", du, make("*", term, slopes[0])), others[0])
            case "^" if not varies(y := others[0], self):
                lower = make("-", y, ONE)
                outer = make("*", y, make("^", u, lower))
            case "^":
                of_base = make("/", make("*", others[0], du), u)
                return make("*", term, make("+", of_base, make("*", slopes[0], make("log", u))))
            case "integral":
                outer = folded(others[0].term, others[0].term.innermost, u, make)
            case "exp":
                outer = term
            case "log":
                outer = make("/", ONE, u)
            case "sin" | "sinh" | "cosh":
                outer = make({"sin": "cos", "sinh": "cosh", "cosh": "sinh"}[term.operation], u)
            case "cos":
                outer = make("-", ZERO, make("sin", u))
            case "tanh":
                outer = make("-", ONE, make("*", term, term))
            case "atan":
                outer = make("/", ONE, make("+", ONE, make("*", u, u)))
            case "erfc":
                height = make("/", -TWO, self.numbers.call("sqrt", self.numbers.inexact("pi")))
                outer = make("*", height, make("exp", make("-", ZERO, make("*", u, u))))
            case _:
                raise NoAnswer
        return make("*", outer, du)
