"""Rigorous arithmetic: an Arb ball decides the sign of a number that is not zero, and a closed form shows a zero."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, reduce

from flint import arb

from symslt.refute.confirm import closed_forms
from symslt.refute.confirm.arithmetic import HALF, ONE, RING, Number, Numbers
from symslt.refute.confirm.closed_forms import Form
from symslt.refute.confirm.errors import Imprecise, NoAnswer
from symslt.refute.confirm.terms import Varying

PRECISIONS = (128, 512, 1700)  # bits, tried in turn
_MAX_DEPTH = 60  # of a calculation whose closed form is kept


def _quotient(a: Form, b: Form) -> Form:
    return closed_forms.multiply(a, closed_forms.power(b, -ONE))


def _power(x: Form, y: Form) -> Form:
    exponent = closed_forms.rational(y)
    return (
        closed_forms.exp(closed_forms.multiply(y, closed_forms.log(x)))
        if exponent is None
        else closed_forms.power(x, exponent)
    )


def _hyperbolic(x: Form, sign: int) -> Form:
    return closed_forms.scale(
        closed_forms.add(closed_forms.exp(x), closed_forms.scale(closed_forms.exp(closed_forms.scale(x, -1)), sign)),
        HALF,
    )


_FORMS: dict[str, Callable[..., Form]] = {
    "+": closed_forms.add,
    "-": lambda a, b: closed_forms.add(a, closed_forms.scale(b, -1)),
    "*": closed_forms.multiply,
    "/": _quotient,
    "^": _power,
    "pi": lambda: closed_forms.PI,
    "exp": closed_forms.exp,
    "log": closed_forms.log,
    "sin": closed_forms.sin,
    "cos": lambda x: closed_forms.sin(closed_forms.add(x, closed_forms.scale(closed_forms.PI, HALF))),
    "atan": closed_forms.atan,
    "erfc": closed_forms.erfc,
    "sinh": lambda x: _hyperbolic(x, -1),
    "cosh": lambda x: _hyperbolic(x, 1),
    "tanh": lambda x: _quotient(_hyperbolic(x, -1), _hyperbolic(x, 1)),
}
_BALLS: dict[str, Callable[..., arb]] = {**RING, "^": pow, "pi": arb.pi, "factorial": lambda n: (n + 1).gamma()}
ODD: dict[str, Callable[[arb], arb]] = {  # functions that vanish at 0, with their derivatives
    "sin": arb.cos,
    "sinh": arb.cosh,
    "atan": lambda x: 1 / (1 + x * x),
    "tanh": lambda x: 1 - x.tanh() * x.tanh(),
}


class Ball:
    """A real number: an enclosure, and the calculation that gave it if that has a closed form."""

    def __init__(self, enclosure: arb, operation: str = "", operands: tuple[Number, ...] = ()) -> None:
        if not enclosure.is_finite():
            raise Imprecise
        self.enclosure = enclosure
        self.depth: int = 1 + max((x.depth for x in operands if isinstance(x, Ball)), default=0)
        self.operation, self.operands = (operation, operands) if self.depth < _MAX_DEPTH else ("", ())

    @cached_property
    def form(self) -> Form | None:
        parts = [closed_form(x) for x in self.operands]
        try:
            return _FORMS[self.operation](*parts) if self.operation in _FORMS and None not in parts else None
        except NoAnswer:
            return None


def closed_form(x: Number) -> Form | None:
    """The exact form of a number, if its calculation has one."""
    return x.form if isinstance(x, Ball) else None if isinstance(x, Varying) else closed_forms.constant(x)


def enclose(x: Number) -> arb:
    """A ball of Arb round a number."""
    if isinstance(x, Varying):
        raise NoAnswer
    return x.enclosure if isinstance(x, Ball) else arb(x)


class Balls(Numbers):
    """Works at the precision of flint's context."""

    kind = Ball

    def inexact(self, operation: str, *operands: Number) -> Number:
        function = _BALLS.get(operation) or getattr(arb, operation)
        return Ball(function(*map(enclose, operands)), operation, operands)

    def call(self, name: str, *arguments: Number) -> Number:
        try:
            return super().call(name, *arguments)
        except Imprecise:
            if name not in ("abs", "min", "max"):
                raise
        balls = [enclose(self.number(x)) for x in arguments]  # these are continuous, so a doubtful case does no harm
        return Ball(abs(balls[0]) if name == "abs" else reduce(getattr(arb, name), balls))

    def inexact_sign(self, x: Ball) -> int:
        if x.enclosure > 0:
            return 1
        if x.enclosure < 0:
            return -1
        if x.form is not None:
            if (value := closed_forms.rational(x.form)) is not None:
                return self.sign(value)
            if closed_forms.is_zero(x.form):
                return 0
        raise Imprecise

    def nearest(self, x: Ball) -> int:
        if not (x.enclosure.rad() < 0.25 and abs(x.enclosure) < arb(2) ** closed_forms.MAX_BITS):
            raise Imprecise
        near = (x.enclosure.mid() + 0.5).mid().floor().unique_fmpz()
        if near is None or not abs(x.enclosure - near) < 1:
            raise Imprecise
        return int(near)


EXACT = Balls()
