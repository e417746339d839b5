"""The values of a variable at which a goal may be least, or simpler: its ends, and where the goal is tight."""

from __future__ import annotations

from fractions import Fraction
from functools import cache

import numpy as np

from symslt.kernel.build import HALF, ONE, ZERO, add, mul, neg, sub
from symslt.kernel.calculus import derivative
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num, op
from symslt.prover.context import attempt
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.domains import domain, stated_bounds
from symslt.prover.scalar.floats import Floats, Points, approximately
from symslt.prover.scalar.plans import Goal
from symslt.prover.scalar.polynomials import (
    PI,
    is_transcendental,
    nested_atoms,
    size,
    zeros,
)


def critical_points(goal: Goal, x: Term) -> list[Term]:
    """The values of `x` to try as the place where the goal is least, the simplest first."""
    return goal.context.inherited(("critical_points", goal.term, x), lambda: _critical_points(goal, x))


def _critical_points(goal: Goal, x: Term) -> list[Term]:
    """The variable's bounds, and its values at which an atom is trivial or the goal is tight."""
    context = goal.context
    context.doubt()
    found = [*stated_bounds(context, x), *filter(None, domain(context, x)), ZERO, ONE]
    for atom in nested_atoms(goal.term):
        if x in atom.variables and is_transcendental(atom):
            if atom.op in ("log", "pow"):
                found += zeros(canonical(sub(atom.args[0], ONE)), x)
            if atom.op != "log":
                found += zeros(atom.args[-1], x)
    if len(goal.variables) == 1:
        found += _touching_points(goal.term, x)
    elif all(ends := domain(context, x)):
        found.append(mul(HALF, add(*filter(None, ends))))
    points = context.samples.points
    others = [form for y in goal.variables if y is not x for form in (y, neg(y), sub(ONE, y))]
    meetings = [y for y in others if points.moved(x, points(y))(goal.term).vanishes.mean() > 0.9]
    return distinct(context, [*found, *meetings])


@cache
def _simple_numbers() -> tuple[list[Term], Floats]:
    ratios = {Fraction(p, q) for q in (1, 2, 3, 4, 6) for p in range(-4 * q, 4 * q + 1)}
    terms = [num(ratio) for ratio in sorted(ratios)]
    terms += [canonical(mul(term, PI)) for term in terms] + [op("exp", num(k)) for k in (-2, -1, 1, 2)]
    return terms, np.array([approximately(term) for term in terms])


def _touching_points(term: Term, x: Term) -> list[Term]:
    """The simple numbers at which the term and its derivative seem to vanish."""
    terms, column = _simple_numbers()
    points = Points(len(terms), {x: column}, inexact=[x])
    value, slope = points(term), points(attempt(derivative, term, x) or ONE)
    return [terms[k] for k in np.flatnonzero(value.vanishes & slope.vanishes & (value.error < 1e-9))[:6]]


def distinct(context: ScalarContext, terms: list[Term]) -> list[Term]:
    """The simplest of the terms that agree at the sample points, and none that is mostly undefined."""
    seen: dict[bytes, Term] = {}
    for term in sorted(dict.fromkeys(map(canonical, terms)), key=size):
        values = context.samples.points(term).value
        if np.isfinite(values).mean() > 0.8:
            seen.setdefault(np.float32(values[:12]).tobytes(), term)
    return list(seen.values())
