"""Which numbers are simple."""

from __future__ import annotations

from fractions import Fraction

import numpy as np
from flint import fmpq

from symslt.formula import tree
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.search.floats.arrays import Array, is_whole

# Simplest first, and drawn most often.
SIMPLE = [Fraction(x) for x in "0 1 2 -1 1/2 3 -2 -1/2 4 1/4 3/4 1/3 2/3 5 3/2 10 1/10 -3 9/10 6 8 100 1/100".split()]  # noqa: SIM905
SIMPLE_FLOATS = np.array(SIMPLE, float)
_DENOMINATORS = {1: 0.3, 2: 0.3, 60: 0.4, 300: 0.5, 3000: 0.5, 3e5: 1}  # the cost of not being a multiple of 1/this


def rational_near(x: float) -> fmpq:
    written = Fraction(repr(float(np.nan_to_num(x))))
    simple = written.limit_denominator(10_000)
    found = simple if abs(simple - written) <= abs(written) / 10**14 else written
    return fmpq(found.numerator, found.denominator)


def written_numbers(conjecture: Conjecture) -> list[Fraction]:
    numbers = (part for node in conjecture.formulas for part in tree.walk(node) if isinstance(part, tree.Number))
    return list(dict.fromkeys(number.value for number in numbers if number.value))


def awkwardness(x: Array) -> Array:
    """Roughly the number of digits that it takes to write each float."""
    digits = sum(cost * ~is_whole(x * scale) for scale, cost in _DENOMINATORS.items())
    return abs(np.log10(abs(x) + (x == 0))) + 0.1 * (x != 0) + 0.3 * (x < 0) + digits
