"""Rigorous bounds on the terms of a series from some index on, and from them its tail or its divergence."""

from __future__ import annotations

from typing import NamedTuple

from flint import arb, ctx, fmpq

from symslt.formula import Node, tree
from symslt.formula.tree import Arithmetic, Call, Name
from symslt.refute.confirm.arithmetic import HALF, ONE, ZERO, Number
from symslt.refute.confirm.balls import EXACT, ODD, Ball, enclose
from symslt.refute.confirm.errors import Imprecise, NoAnswer, Undefined
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.values import Bindings, Span

_UNIT = arb(0).union(arb(1))
_EITHER_SIGN = arb(0, 1)


class Growth(NamedTuple):
    """At each k from the start on, a number in `size` times factorial(k)^`factorials` * `ratio`^k * k^`power` *
    log(k)^`logs`, and times (-1)^k if it `alternates`. The ratio is positive."""

    size: arb
    factorials: Number = ZERO
    ratio: Number = ONE
    power: Number = ZERO
    logs: Number = ZERO
    alternates: bool = False

    def times(self, other: Growth) -> Growth:
        scale = map(EXACT.combine, "+*++", self[1:5], other[1:5])
        return Growth._make([self.size * other.size, *scale, self.alternates != other.alternates])

    def raised(self, y: Number) -> Growth:
        whole = EXACT.integer(y)
        if whole is not None and 0 <= whole <= 16:
            size = arb(1)
            for _ in range(whole):
                size *= self.size
        elif self.size > 0 and (whole is not None or not self.alternates):
            size = self.size.lower() ** enclose(y)
            size = size.union(self.size.upper() ** enclose(y))
        elif self.size < 0 and whole is not None:
            size = self._replace(size=-self.size).raised(y).size * (-1) ** (whole % 2)
        else:
            raise Imprecise
        scale = (EXACT.combine(sign, a, y) for sign, a in zip("*^**", self[1:5], strict=True))
        return Growth._make([size, *scale, self.alternates and bool((whole or 0) % 2)])

    def trend(self) -> int:
        """Whether the scale tends to infinity (1), is constant (0) or tends to zero (-1)."""
        signs = (EXACT.compare(x, rest) for x, rest in zip(self[1:5], (ZERO, ONE, ZERO, ZERO), strict=True))
        return next(filter(None, signs), 0)

    def at(self, k: arb) -> arb:
        factorials, ratio, power, logs = map(enclose, self[1:5])
        return (factorials * (k + 1).lgamma() + k * ratio.log() + power * k.log() + logs * k.log().log()).exp()

    def steepest(self, k: arb) -> arb:
        """For a scale that tends to zero, a bound on log(scale(j + 1)/scale(j)) for all j from k on."""
        factorials, ratio, power, logs = map(enclose, self[1:5])
        return factorials * (k + 1).log() + ratio.log() + power.max(0) / k + logs.max(0) / (k * k.log())


def head_length() -> int:
    """How many terms are added up before the tail is bounded. It rises with the precision."""
    return 64 if ctx.prec <= 128 else ctx.prec


class _Terms:
    def __init__(self, evaluator: BaseEvaluator, variable: str, start: fmpq, scope: Bindings) -> None:
        self.evaluator, self.variable, self.start, self.scope = evaluator, variable, arb(start), scope

    def varies(self, node: Node) -> bool:
        return self.variable in self.evaluator.conjecture.free(node)

    def constant(self, node: Node) -> Number:
        return EXACT.number(self.evaluator.value(node, self.scope))

    def values(self, g: Growth) -> arb:
        """A ball round all the values of a bounded term."""
        size = g.size * _EITHER_SIGN if g.alternates else g.size
        if g.trend() == 0:
            return size
        slow = EXACT.sign(g.factorials) == 0 and EXACT.compare(g.ratio, ONE) == 0
        slope = enclose(g.power) + enclose(g.logs).max(0) / self.start.log() if slow else g.steepest(self.start)
        if g.trend() > 0:
            raise NoAnswer
        if not slope <= 0:
            raise Imprecise
        return size * g.at(self.start) * _UNIT

    def positive(self, x: arb) -> arb:
        if not x > 0:
            raise Imprecise
        return x

    def plus(self, a: Growth, b: Growth) -> Growth:
        if a.size.is_zero() or b.size.is_zero():
            return b if a.size.is_zero() else a
        share = b.times(a._replace(size=arb(1)).raised(-ONE))
        return self.plus(b, a) if share.trend() > 0 else a._replace(size=a.size + self.values(share))

    def linear(self, node: Node) -> tuple[Number, Number] | None:
        """The slope and the intercept."""
        if not self.varies(node):
            return ZERO, self.constant(node)
        match node:
            case Name():
                return ONE, ZERO
            case tree.Negate(operand):
                return self.linear(Arithmetic("-", tree.number(0), operand))
            case Arithmetic("+" | "-" as sign, a, b) if (u := self.linear(a)) and (v := self.linear(b)):
                return EXACT.combine(sign, u[0], v[0]), EXACT.combine(sign, u[1], v[1])
            case Arithmetic("*" | "/" as sign, a, b) if not self.varies(b) and (u := self.linear(a)):
                return EXACT.combine(sign, u[0], self.constant(b)), EXACT.combine(sign, u[1], self.constant(b))
            case Arithmetic("*", a, b) if not self.varies(a):
                return self.linear(Arithmetic("*", b, a))
        return None

    def of(self, node: Node) -> Growth:
        self.evaluator.budget.tick(40)
        if not self.varies(node):
            return Growth(enclose(self.constant(node)))
        match node:
            case Name():
                return Growth(arb(1), power=ONE)
            case tree.Negate(operand):
                return self.of(operand).times(Growth(arb(-1)))
            case Arithmetic("+" | "-" as sign, a, b):
                return self.plus(self.of(a), self.of(b if sign == "+" else tree.Negate(b)))
            case Arithmetic("*" | "/" as sign, a, b):
                return self.of(a).times(self.of(b) if sign == "*" else self.of(b).raised(-ONE))
            case Arithmetic("^", a, b) if not self.varies(b):
                return self.of(a).raised(self.constant(b))
            case Arithmetic("^", a, b) if not self.varies(a):
                return self.exponential(self.constant(a), b)
            case Call(Name("exp"), (x,)):
                return self.exponential(EXACT.call("exp", ONE), x)
            case Call(Name("log"), (Arithmetic("+" | "-" as sign, tree.Number(1), x),)) if self.of(x).trend() < 0:
                g = self.of(x if sign == "+" else tree.Negate(x))
                return g._replace(size=g.size / self.positive(1 + self.values(g)))  # by the mean value theorem
            case Call(Name("factorial"), (x,)):
                return self.factorial(x)
            case Call(Name(name), (x,)):
                return self.function(name, self.of(x))
        raise NoAnswer

    def exponential(self, base: Number, exponent: Node) -> Growth:
        if not (line := self.linear(exponent)):
            return self.nonlinear(self.of(exponent).times(Growth(enclose(EXACT.call("log", base)))))
        if EXACT.sign(base) == 0 and EXACT.sign(line[0]) > 0 and enclose(line[0]) * self.start + enclose(line[1]) > 0:
            return Growth(arb(0))
        ratio, size = (EXACT.power(base, part) for part in line)
        if not EXACT.sign(ratio) or not EXACT.sign(size):
            raise NoAnswer
        return Growth(enclose(size), ratio=EXACT.call("abs", ratio), alternates=EXACT.sign(ratio) < 0)

    def nonlinear(self, exponent: Growth) -> Growth:
        """exp of a bounded term, or of one below -c*k."""
        if exponent.trend() <= 0:
            return Growth(self.values(exponent).exp())
        if not exponent.size < 0 or exponent.alternates:
            raise NoAnswer
        slowness = self.values(exponent.raised(-ONE).times(Growth(arb(-1), power=ONE)))  # k/(-exponent)
        return Growth(_UNIT, ratio=EXACT.call("exp", fmpq(-1, EXACT.nearest(Ball(slowness.upper())) + 1)))

    def factorial(self, node: Node) -> Growth:
        line = self.linear(node)
        shift = EXACT.integer(line[1]) if line and not EXACT.compare(line[0], ONE) else None
        if shift is None or abs(shift) > 16:
            raise NoAnswer
        found = Growth(arb(1), factorials=ONE)
        for j in range(min(shift, 0) + 1, max(shift, 0) + 1):
            factor = self.plus(Growth(arb(1), power=ONE), Growth(arb(j)))
            found = found.times(factor if shift > 0 else factor.raised(-ONE))
        return found

    def function(self, name: str, g: Growth) -> Growth:
        if name == "sqrt":
            return g.raised(HALF)
        if name == "abs":
            return g._replace(size=abs(g.size), alternates=False)
        if name in ("log", "log2") and g.size > 0 and not g.alternates and not EXACT.sign(g.factorials):
            if EXACT.sign(g.logs):
                raise NoAnswer
            found = self.plus(Growth(g.size.log()), Growth(enclose(g.power), logs=ONE))
            found = self.plus(found, Growth(enclose(EXACT.call("log", g.ratio)), power=ONE))
            return found if name == "log" else found.times(Growth(1 / arb(2).log()))
        if name in ODD and g.trend() < 0:  # by the mean value theorem
            return g._replace(size=g.size * ODD[name](self.values(g)))
        if name in (*ODD, "cos", "cosh") and g.trend() <= 0:
            return Growth(getattr(arb, name)(self.values(g)))
        if name in ("sin", "cos"):
            return Growth(_EITHER_SIGN)
        raise NoAnswer


def tail(evaluator: BaseEvaluator, term: Node, variable: str, span: Span, scope: Bindings) -> arb | None:
    """A ball round the sum of the terms over `span`, or None if the series certainly diverges."""
    terms = _Terms(evaluator, variable, span.low, scope)
    try:
        g = terms.of(term)
    except Undefined:
        raise NoAnswer from None
    k = terms.start
    if not g.size.is_finite():
        raise Imprecise
    if g.size.is_zero():
        return arb(0)
    if span.high is None and g.times(Growth(arb(1), power=ONE, logs=ONE)).trend() >= 0:  # at least 1/(k*log(k))
        if g.alternates and g.trend() < 0:
            raise NoAnswer
        if g.size.contains(0):
            raise Imprecise
        return None
    first = (g.size * _EITHER_SIGN if g.alternates else g.size) * g.at(k)
    if EXACT.sign(g.factorials) or EXACT.compare(g.ratio, ONE):
        if g.trend() > 0:
            raise NoAnswer
        if not (step := g.steepest(k)) < 0:
            raise Imprecise
        return first * arb(1).union(1 / (1 - step.exp()))
    # The scale lies between two powers of j, since 1 <= log(j)/log(k) <= (j/k)^(1/log(k)).
    bend = enclose(g.logs) / k.log()
    low, high = (_power_sum(enclose(g.power) + part, k, span.high) for part in (bend.min(0), bend.max(0)))
    return first * low.union(high)


def _power_sum(p: arb, k: arb, last: fmpq | None) -> arb:
    """A ball round the sum of f(j) = (j/k)^p over j in k..last, by Euler and Maclaurin's formula.

    The fourth derivative has one sign, so the remainder is at most 1/360 of the change in the third.
    """
    if last is None:
        if not p < -1:
            raise NoAnswer
        integral, end, inverse = k / (-1 - p), arb(0), arb(0)
    else:
        length = (arb(last) / k).log()
        integral = k * length if (p + 1).is_zero() else k * ((p + 1) * length).expm1() / (p + 1)
        end, inverse = (p * length).exp(), 1 / arb(last)
    first = p * (end * inverse - 1 / k)
    third = p * (p - 1) * (p - 2) * (end * inverse * inverse * inverse - 1 / (k * k * k))
    return integral + (1 + end) / 2 + first / 12 + _EITHER_SIGN * third / 360
