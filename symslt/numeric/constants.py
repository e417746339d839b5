"""Recognising a float as a fraction or a closed form. Each is a guess, for the caller to confirm or prove."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np
from flint import fmpq

from symslt.formula import Node, read, tree


def _squared_distance(a: float, b: float) -> float:
    return (a - b) ** 2


# Shapes of constants, each with the function that recovers the rational in it.
_SHAPES: list[tuple[str, Callable[[float], float]]] = [
    ("{}", lambda x: x),
    ("({})*pi", lambda x: x / math.pi),
    ("sqrt({})", lambda x: x * x),
    ("log({})", math.exp),
    ("exp({})", math.log),
    ("log({})/2", lambda x: math.exp(2 * x)),
    ("log({})/3", lambda x: math.exp(3 * x)),
    ("({})*e", lambda x: x / math.e),
    ("({})/e", lambda x: x * math.e),
    ("({})^(1/3)", lambda x: x**3),
    ("({})^(1/4)", lambda x: x**4),
    ("({})*log(2)", lambda x: x / math.log(2)),
    ("({})/log(2)", lambda x: x * math.log(2)),
    ("exp({}) - 1", math.log1p),
    ("({})/pi", lambda x: x * math.pi),
    ("atan({})", math.tan),
    ("sqrt(({})*pi)", lambda x: x * x / math.pi),
    *((f"sqrt({{}}) + {k}/2", partial(_squared_distance, k / 2)) for k in (-4, -3, -2, -1, 1, 2, 3, 4)),
    *((f"{k}/2 - sqrt({{}})", partial(_squared_distance, k / 2)) for k in (1, 2, 3, 4, 6)),
]
_USUAL = {
    "log(2)": math.log(2),
    "e": math.e,
    "pi": math.pi,
    "log(3)": math.log(3),
    "e^2": math.e**2,
    "sqrt(e)": math.sqrt(math.e),
    "pi^2": math.pi**2,
    "log(3/2)": math.log(1.5),
    "log(2)^2": math.log(2) ** 2,
}
_FACTORS = (("2", "3", "e"), ("2", "3", "pi"), ("2", "e", "pi"), ("2", "3", "5"), ("2", "e", "log(2)"))


def recognised(x: float, precise: bool = False) -> list[Node]:
    """Formulas whose value may be `x`, if about six of its digits are right; the simplest first.

    If `x` is `precise`, to twelve digits, longer formulas can be told from chance, and these come before the others.
    """
    found = [(0.0, read("0"))] if abs(x) < 1e-6 else []
    for rank, (shape, inverse) in enumerate(_SHAPES):
        with suppress(ValueError, OverflowError):
            inside = inverse(abs(x))
            simple = Fraction(inside).limit_denominator(1000 if rank == 0 else 100)
            if simple and abs(inside) < 1e4 and abs(inside - simple) < 3e-6 * abs(inside):
                node = read(shape.format(simple))
                found.append((simple.denominator * (1 + rank), tree.Negate(node) if x < 0 else node))
    short = [node for _, node in sorted(found, key=lambda pair: pair[0])]
    return [*map(read, _by_integer_relations(x)), *short] if precise and x else short


def _by_integer_relations(x: float) -> Iterator[str]:
    """Fractions, quadratic surds, (a + b K)/(c + d K) for the usual constants K, and products of their powers."""
    yield str(Fraction(f"{x:.8g}"))
    yield str(Fraction(x).limit_denominator(max(3000, int(300 / abs(x)))))
    if (relation := _relation([x * x, x, 1], 300)) and relation[0]:
        a, b, c = relation
        yield from (f"({-b} {sign} sqrt({b * b - 4 * a * c}))/({2 * a})" for sign in "+-")
    for constant, k in _USUAL.items():
        if relation := _relation([x, x * k, 1, k], 40):
            c, d, a, b = relation
            yield f"({-a} + ({-b})*{constant})/({c} + ({d})*{constant})"
    for factors in _FACTORS:
        logs = [math.log(_USUAL.get(factor) or int(factor)) for factor in factors]
        if (relation := _relation([math.log(abs(x)), *logs], 16)) and relation[0]:
            exponents = (Fraction(-power, relation[0]) for power in relation[1:])
            product = "*".join(f"{factor}^({k})" for factor, k in zip(factors, exponents, strict=True))
            yield product if x > 0 else f"-{product}"


def _relation(numbers: list[float], largest: int) -> list[int] | None:
    """Integers up to `largest` that combine the numbers to zero."""
    import mpmath

    with mpmath.workdps(25), suppress(ValueError):
        found: list[int] | None = mpmath.pslq(numbers, tol=1e-12, maxcoeff=largest, maxsteps=200)
        return found
    return None


@lru_cache(maxsize=4096)
def rational_near(x: float) -> fmpq:
    """A fraction with a small denominator that is within rounding error of `x`, or else its decimal."""
    written = Fraction(repr(float(x if math.isfinite(x) else np.nan_to_num(x))))
    simple = written.limit_denominator(10_000)
    found = simple if abs(simple - written) <= abs(written) / 10**14 else written
    return fmpq(found.numerator, found.denominator)


def simplest_between(low: float, high: float) -> Node:
    """A fraction with a small denominator, above `low` and at most `high`."""
    middle = Fraction((low + high) / 2)
    fractions = (middle.limit_denominator(math.ceil(1.5**k)) for k in range(200))
    return tree.number(next((near for near in fractions if low < near <= high), middle))


def convergents(x: fmpq) -> Iterator[fmpq]:
    """The best rational approximations, from the continued fraction."""
    (p, q), (r, s) = (1, 0), (0, 1)
    while True:
        whole = int(x.floor())
        (p, q), (r, s) = (whole * p + r, whole * q + s), (p, q)
        yield fmpq(p, q)
        if x == whole:
            return
        x = 1 / (x - whole)
