"""Closed forms that may equal a number. These are guesses, for the kernel to prove or not."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain

import mpmath
import sympy

from symslt.explore.formulas import approximate, decimal, truth
from symslt.explore.landscape import Landscape, Spot
from symslt.explore.textbook import radicals_merged, written
from symslt.formula import FormulaError, Node, to_sympy, to_text, tree
from symslt.formula.arithmetic import minus
from symslt.formula.roots import roots
from symslt.formula.substitution import instantiated
from symslt.refute import recognised

_AGREEMENT = 2e-13  # the relative error that the numerical search is allowed
_LONGEST = 70  # characters
_E, _PI, _LOG2 = sympy.E, sympy.pi, sympy.log(2)
_CONSTANTS = (_LOG2, _E, _PI, sympy.log(3), _E**2, sympy.sqrt(_E), _PI**2, sympy.log(sympy.Rational(3, 2)), _LOG2**2)
_FACTORS = ((2, 3, _E), (2, 3, _PI), (2, _E, _PI), (2, 3, 5), (2, _E, _LOG2))


def closed_forms(landscape: Landscape, spot: Spot) -> list[Node]:
    """For the constant at a summit. The value that a simple point forces comes first, in its shortest form."""
    x = landscape.sign * spot.height
    forced, guessed = _matching(_forced(landscape, spot), x), _matching(_guessed(x), x)
    if forced and guessed and abs(approximate(minus(forced[0], guessed[0]))) < 1e-40 * abs(x):
        return [min(forced[0], guessed[0], key=_length)]
    return [*forced[:1], *guessed[:1]]


def simplest_between(low: float, high: float) -> Node:
    """A fraction with a small denominator."""
    middle = Fraction((low + high) / 2)
    fractions = (middle.limit_denominator(math.ceil(1.5**k)) for k in range(200))
    return tree.number(next((near for near in fractions if low < near <= high), middle))


def _length(node: Node) -> int:
    return len(to_text(node))


def _matching(guesses: Iterator[sympy.Expr], x: float) -> list[Node]:
    nodes = []
    for guess in guesses:
        with suppress(FormulaError):
            nodes += [written(guess), written(radicals_merged(guess))]
    close = (node for node in nodes if _length(node) < _LONGEST and abs(approximate(node) - x) <= _AGREEMENT * abs(x))
    return sorted(close, key=_length)


def _forced(landscape: Landscape, spot: Spot) -> Iterator[sympy.Expr]:
    """The values that make the sides equal, if the summit is at a point with a closed form."""
    point: dict[str, Node] = {}
    for step in landscape.steps:
        edges = (instantiated(anchor, point) for anchor in step.anchors)
        if (value := _simple(spot.values.get(step.name, math.nan), edges)) is None:
            return
        point[step.name] = value
    for root in (root for gap in landscape.gaps for root in roots(gap, landscape.name)):
        if math.isfinite(approximate(at_point := instantiated(root, point))):
            forced = to_sympy(_decided(at_point)).doit()
            yield from (forced, sympy.expand(forced), sympy.together(sympy.expand_log(forced)))


def _simple(x: float, edges: Iterator[Node]) -> Node | None:
    """An edge of the hypotheses that x is at, or else a short formula that is near it."""
    if not abs(x) < 1e6:
        return None
    at_edge = (edge for edge in edges if abs(approximate(edge) - x) <= 1e-12 * abs(x))
    short = [decimal(x)] * (float(f"{x:.4g}") == x and abs(x) > 1e-4)
    likely = (near for near in recognised(x) if sum(map(str.isdigit, to_text(near))) <= 4)
    return next(chain(at_edge, short, likely), None)


def _decided(node: Node) -> Node:
    """With each indicator of a known event replaced by its value."""
    match node:
        case tree.Call(tree.Name("indicator"), (event,)) if (happens := truth(event)) is not None:
            return tree.number(int(happens))
    return tree.map_children(node, _decided)


def _guessed(x: float) -> Iterator[sympy.Expr]:
    """Fractions, quadratic surds, (a + b K)/(c + d K) for the usual constants K, and products of their powers."""
    short = Fraction(f"{x:.8g}"), Fraction(x).limit_denominator(max(3000, int(300 / abs(x))))
    yield from (sympy.Rational(*near.as_integer_ratio()) for near in short)
    if relation := _relation([x * x, x, 1], 300):
        yield from sympy.roots(sympy.Poly(relation, sympy.Dummy()))
    for constant in _CONSTANTS:
        k = float(constant)
        if relation := _relation([x, x * k, 1, k], 40):
            c, d, a, b = relation
            value = -(a + b * constant) / (c + d * constant)
            yield from (value, sympy.expand(value), sympy.cancel(value))
    for factors in _FACTORS:
        if (relation := _relation([math.log(abs(x)), *map(math.log, factors)], 16)) and relation[0]:
            powers = (
                sympy.Pow(factor, sympy.Rational(-power, relation[0]))
                for factor, power in zip(factors, relation[1:], strict=True)
            )
            yield int(math.copysign(1, x)) * sympy.Mul(*powers)
    yield from map(to_sympy, recognised(x))


def _relation(numbers: list[float], largest: int) -> list[int] | None:
    """Small integers that combine the numbers to zero."""
    with mpmath.workdps(25), suppress(ValueError):
        found: list[int] | None = mpmath.pslq(numbers, tol=1e-12, maxcoeff=largest, maxsteps=200)
        return found
    return None
