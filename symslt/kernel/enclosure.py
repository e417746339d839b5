"""Positivity on a box, by bisection in Arb's ball arithmetic. Only a comparison that is True means anything there."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from flint import arb, ctx, fmpq

from symslt.formula.functions import TRANSCENDENTAL
from symslt.kernel.build import ZERO, conjunction, implies, le, lt
from symslt.kernel.calculus import derivative, is_integer
from symslt.kernel.facts import Fact, _conclude
from symslt.kernel.sorts import KernelError
from symslt.kernel.terms import Term, num

Box = Mapping[Term, tuple[Fraction, Fraction]]


class Singular(ArithmeticError):
    """The term may leave the domain on which it is smooth."""


def ball(term: Term, balls: dict[Term, arb]) -> arb:
    """A ball round each value of the term, given those of its variables. If it returns, the term is smooth there."""
    if (value := balls.get(term)) is not None:
        return value
    args = [ball(arg, balls) for arg in term.args]
    match term.op:
        case "num":
            value = _exact(term.data)
        case "pi":
            value = arb.pi()
        case "add":
            value = args[0] + args[1]
        case "mul":
            value = args[0] * args[1]
        case "inv":
            value = 1 / args[0]
        case "pow" if is_integer(term.args[1]):
            value = _power(args[0], int(term.args[1].data))
        case "pow":
            value = (args[1] * _finite(args[0].log())).exp()
        case name if name in TRANSCENDENTAL:
            value = getattr(args[0], name)()
        case _:
            raise KernelError(f"{term} cannot be enclosed")
    balls[term] = _finite(value)
    return balls[term]


def _finite(value: arb) -> arb:
    if not value.is_finite():
        raise Singular
    return value


def _exact(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


def _power(base: arb, k: int) -> arb:
    """Arb's own `**` fails on a ball that contains 0."""
    value = arb(1)
    for bit in f"{abs(k):b}":
        value = value * value * base if bit == "1" else value * value
    return 1 / value if k < 0 else value


def enclose(term: Term, box: Box, effort: int = 1, bits: int = 64) -> tuple[Fact | None, int]:
    """That the term is positive on the box, if `effort` pieces of it suffice; and how many were looked at."""
    if box.keys() != term.variables or any(low > high for low, high in box.values()):
        raise KernelError("a box gives each variable of the term a range")
    pending, count = [box], 0
    with ctx.workprec(bits):
        while pending and count < effort:
            count += 1
            if (pieces := _unsettled(term, pending.pop(), box)) is None:
                return None, count
            pending += pieces
    if pending:
        return None, count
    inside = conjunction(*(p for x, (low, high) in box.items() for p in (le(num(low), x), le(x, num(high)))))
    ranges = (part for x, (low, high) in box.items() for part in (x, num(low), num(high)))
    arguments: tuple[Term | str, ...] = (term, *ranges, str(effort), str(bits))
    return _conclude("enclose", implies(inside, lt(ZERO, term)), arguments=arguments), count


def _unsettled(term: Term, box: Box, whole: Box) -> list[Box] | None:
    """Boxes such that the term is positive on `box` if it is on them. None if there is no hope of that."""
    middle = {x: (low + high) / 2 for x, (low, high) in box.items()}
    centres = {x: _exact(value) for x, value in middle.items()}
    balls = {x: _exact(low).union(_exact(high)) for x, (low, high) in box.items()}
    wide = [x for x, (low, high) in box.items() if low < high]

    def by_mean_value(f: Term, slopes: Mapping[Term, arb]) -> arb:
        return sum((slopes[x] * (balls[x] - centres[x]) for x in wide), ball(f, centres))

    try:
        if not ball(term, centres) > 0:
            return None
    except Singular:
        return None
    with suppress(Singular):
        if ball(term, balls) > 0:
            return []
        slopes = {x: ball(derivative(term, x), balls) for x in wide}
        if len(wide) == 1:  # in one variable, the second order is worth its cost
            for x in wide:
                bend = {x: ball(derivative(derivative(term, x), x), balls)}
                slopes[x] = slopes[x].intersection(by_mean_value(derivative(term, x), bend))
        if by_mean_value(term, slopes) > 0:
            return []
        for x, slope in slopes.items():
            if slope > 0 or slope < 0:  # the least value is on a face
                end = box[x][0] if slope > 0 else box[x][1]
                return [{**box, x: (end, end)}]
    if not wide:
        return None
    x = max(wide, key=lambda x: (box[x][1] - box[x][0]) / (whole[x][1] - whole[x][0]))
    return [{**box, x: (box[x][0], middle[x])}, {**box, x: (middle[x], box[x][1])}]
