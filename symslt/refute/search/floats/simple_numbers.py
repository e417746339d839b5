"""Which numbers are simple."""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from symslt.formula import tree
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.search.floats.arrays import Array, is_whole

_DENOMINATORS = {1: 0.3, 2: 0.3, 60: 0.4, 300: 0.5, 3000: 0.5, 3e5: 1}  # the cost of not being a multiple of 1/this


def written_numbers(conjecture: Conjecture) -> list[Fraction]:
    """The numbers other than 0 that stand in the problem."""
    numbers = (part for node in conjecture.formulas for part in tree.walk(node) if isinstance(part, tree.Number))
    return list(dict.fromkeys(number.value for number in numbers if number.value))


def awkwardness(x: Array) -> Array:
    """Roughly the number of digits that it takes to write each float."""
    digits = sum(cost * ~is_whole(x * scale) for scale, cost in _DENOMINATORS.items())
    return abs(np.log10(abs(x) + (x == 0))) + 0.1 * (x != 0) + 0.3 * (x < 0) + digits
