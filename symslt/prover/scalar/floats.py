"""Terms in floating point at many points at once, each value with an estimate of its error. Only a guide."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symslt.formula.functions import FUNCTIONS
from symslt.kernel.field import whole_exponent
from symslt.kernel.sorts import BOOL
from symslt.kernel.terms import Term

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

ROUNDING = 1e-14  # a generous multiple of the machine's, since errors are followed only to first order
TINY = 1e-290  # the least error of a result that may have underflowed


class Values(NamedTuple):
    """`nan` where nothing is known."""

    value: Floats
    error: Floats

    @property
    def positive(self) -> Mask:
        return self.value > self.error

    @property
    def negative(self) -> Mask:
        return self.value < -self.error

    @property
    def vanishes(self) -> Mask:
        """As far as can be told."""
        return (np.abs(self.value) <= self.error) & np.isfinite(self.error)

    def refute(self, strict: bool = False) -> Mask:
        """Where the value is certainly not above, or not at least, 0."""
        return self.value + self.error <= 0 if strict else self.negative


class Truth(NamedTuple):
    true: Mask
    false: Mask


class Points:
    def __init__(self, count: int, columns: Mapping[Term, Floats], inexact: Collection[Term] = ()) -> None:
        self.count = count
        self.columns = dict(columns)
        self._done = {x: Values(column, np.abs(column) * ROUNDING * (x in inexact)) for x, column in columns.items()}
        self._origin: tuple[Points, Term] | None = None

    def moved(self, x: Term, values: Values | Floats) -> Points:
        """With other values for one variable, which may be new."""
        values = values if isinstance(values, Values) else Values(values, np.zeros(self.count))
        points = Points(self.count, {})
        points.columns, points._done, points._origin = {**self.columns, x: values.value}, {x: values}, (self, x)
        return points

    def scaled(self, factors: Mapping[Term, Floats]) -> Points:
        """With the values of some subterms multiplied, as if they were variables."""
        points = Points(self.count, self.columns)
        points._done |= {term: Values(*(part * by for part in self(term))) for term, by in factors.items()}
        return points

    def taken(self, rows: NDArray[np.intp]) -> Points:
        return Points(len(rows), {x: column[rows] for x, column in self.columns.items()})

    def __call__(self, term: Term) -> Values:
        if (values := self._done.get(term)) is None:
            shared = self._origin and self._origin[1] not in term.variables
            values = self._done[term] = self._origin[0](term) if self._origin and shared else self._evaluate(term)
        return values

    def _evaluate(self, term: Term) -> Values:
        if term.op in ("num", "pi"):
            return _constant(term, self.count)
        if term.op == "if":
            true, false = self.truth(term.args[0])
            pairs = zip(self(term.args[1]), self(term.args[2]), strict=True)
            return Values(*(np.where(true, a, np.where(false, b, np.nan)) for a, b in pairs))
        a, da = first = self(term.args[0])
        b, db = self(term.args[-1])
        match term.op:
            case "add":
                v, dv = a + b, da + db
            case "mul":
                most, other = np.abs(a) + da, np.abs(b) + db
                v, dv = a * b, most * db + other * da + TINY * (np.minimum(most, other) > 0)
                if term.args[0].op == "pow" and term.args[1].op == "log":  # u^c*log(u) is 0 at u = 0
                    v, dv = np.where(first.vanishes, 0.0, v), np.where(first.vanishes, 100 * da, dv)
            case "inv":
                v = 1 / a
                dv = da * np.abs(v) / np.maximum(np.abs(a) - da, 0)
            case "pow":
                v, dv = _power(first, Values(b, db), whole_exponent(term))
            case "exp":
                v = np.exp(a)
                dv = v * np.expm1(da) + (v < TINY) * TINY
            case "log":
                v, dv = np.log(a), da / np.maximum(a - da, 0)
            case "floor":
                v, dv = np.floor(a), np.floor(a + da) - np.floor(a - da)
            case "min" | "max":
                return Values(np.minimum(a, b) if term.op == "min" else np.maximum(a, b), np.maximum(da, db))
            case name:  # the others have slopes of at most 1
                v, dv = getattr(np, FUNCTIONS[name].numpy)(a), da
        return Values(v, dv + ROUNDING * np.abs(v))

    def difference(self, comparison: Term) -> Values:
        """The right side less the left."""
        (a, da), (b, db) = map(self, comparison.args)
        return Values(b - a, da + db)

    def truth(self, p: Term, lenient: bool = False) -> Truth:
        """Where it certainly holds, and where it certainly fails. With `lenient`, an equation holds where it may."""
        match p:
            case Term("true" | "false"):
                return Truth(np.full(self.count, p.op == "true"), np.full(self.count, p.op == "false"))
            case Term("var"):
                return Truth(self(p).value > 0, self(p).value <= 0)
            case Term("not", (q,)):
                return Truth(*reversed(self.truth(q)))
            case Term("integer", (t,)):
                value, error = self(t)
                whole = np.abs(value - np.round(value)) <= error
                return Truth(whole, ~whole & np.isfinite(value))
            case Term(name, (left, _)) if left.sort != BOOL:
                d = self.difference(p)
                if name == "eq":
                    return Truth(d.vanishes & (lenient | (d.error == 0)), d.positive | d.negative)
                return Truth(d.positive if name == "lt" else d.value - d.error >= 0, d.refute(strict=name == "lt"))
        a, b, *rest = (self.truth(q, lenient) for q in p.args)
        if p.op in ("eq", "if"):
            c = rest[0] if rest else Truth(b.false, b.true)
            return Truth(a.true & b.true | a.false & c.true, a.true & b.false | a.false & c.false)
        if p.op == "and":
            return Truth(a.true & b.true, a.false | b.false)
        return Truth(a.true | b.true, a.false & b.false) if p.op == "or" else Truth(a.false | b.true, a.true & b.false)


@lru_cache(maxsize=512)
def _constant(term: Term, count: int) -> Values:
    value = np.pi if term.op == "pi" else to_float(term.data)
    error = 0.0 if term.op == "num" and value == term.data else max(abs(value) * ROUNDING, TINY)
    values = Values(np.full(count, value), np.full(count, error))
    for array in values:
        array.flags.writeable = False  # they are shared
    return values


def _power(base: Values, exponent: Values, whole: int | None) -> tuple[Floats, Floats]:
    (a, da), (b, db) = base, exponent
    if whole is None:
        a = np.where(base.vanishes, np.abs(a), a)
    magnitude = np.abs(a)
    v = a**b if whole is None else a**whole
    reach = np.maximum(
        np.abs((magnitude + da) ** b - np.abs(v)), np.abs(np.maximum(magnitude - da, 0) ** b - np.abs(v))
    )
    if whole is None:
        reach += np.abs(v) * np.expm1(db * np.abs(np.log(np.where(a == 0, 1, magnitude))))
    return v, reach + ((np.abs(v) < TINY) & (a != 0)) * TINY


def to_float(value: Fraction) -> float:
    if abs(value) < 1e308:
        return float(value)
    return np.inf if value > 0 else -np.inf


def approximately(constant: Term) -> float:
    return float(Points(1, {})(constant).value[0])
