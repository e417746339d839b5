"""Where a variable ranges, and rational bounds on constants."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from symslt.kernel.build import ONE, ZERO, le, sub
from symslt.kernel.enclosure import enclose
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num
from symslt.prover.context import Stuck, attempt, must
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.floats import approximately
from symslt.prover.scalar.polynomials import zeros


def rounded(constant: Term, up: bool, digits: int = 9) -> Fraction:
    """A rational that is probably on the given side of the constant, and is the constant if that is rational."""
    if (exact := canonical(constant)).op == "num":
        return Fraction(exact.data)
    value = approximately(constant)
    if not math.isfinite(value):
        raise Stuck
    unit = Fraction(10) ** (math.floor(math.log10(abs(value) or 1)) - digits)
    return (round(Fraction(value) / unit) + (1 if up else -1)) * unit


@lru_cache(maxsize=1024)
def enclosure(constant: Term) -> tuple[Fact, Fact]:
    """That the constant is above one rational, and below another that is close to it."""
    low, high = (num(rounded(constant, up, digits=11)) for up in (False, True))
    return must(enclose(sub(constant, low), {})[0]), must(enclose(sub(high, constant), {})[0])


def stated_bounds(context: ScalarContext, x: Term) -> list[Term]:
    """The values of the variable at which some hypothesis is tight."""
    live = [
        term
        for term in context.inequalities
        if x in term.variables and term.variables.isdisjoint(context.retired - {x})
    ]
    return [zero for term in live for zero in zeros(term, x)]


class Domain(NamedTuple):
    """The constants that a variable lies between. None stands for no bound."""

    low: Term | None
    high: Term | None


def domain(context: ScalarContext, x: Term) -> Domain:
    """The tightest proved bounds among the constants that bound this variable or another."""
    return context.inherited(("domain", x), lambda: _domain(context, x))


def _domain(context: ScalarContext, x: Term) -> Domain:
    context.doubt()
    column = context.samples.points(x).value
    single = [term for term in context.inequalities if len(term.variables) == 1]
    constants = [ZERO, ONE, num(-1), *(zero for term in single for zero in zeros(term, *term.variables))]
    values = {c: value for c in map(canonical, constants) if math.isfinite(value := approximately(c))}

    def best(sign: int) -> Term | None:
        edge = np.min(sign * column, initial=np.inf)
        possible = [c for c, value in values.items() if sign * value <= edge + 1e-12 * abs(edge)]
        for c in sorted(possible, key=lambda c: -sign * values[c])[:2]:
            if attempt(context.prove, le(c, x) if sign > 0 else le(x, c)):
                return c
        return None

    return Domain(best(1), best(-1))


def simplest_between(a: float, b: float) -> Fraction:
    """A rational with few digits in the open interval."""
    low, high = sorted(map(Fraction, (a, b)))
    if low < 0 < high:
        return Fraction(0)
    if low == high:
        return low
    unit = Fraction(2) ** math.ceil(math.log2(max(abs(low), abs(high))))
    while not (candidate := (low // unit + 1) * unit) < high:
        unit /= 2
    return candidate
