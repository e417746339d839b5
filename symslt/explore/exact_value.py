"""Closed forms that may equal a number. These are guesses, for the kernel to prove or not."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import sympy

from symslt.explore.formulas import approximate, decimal, with_cases_decided
from symslt.explore.objective import Objective, Trial
from symslt.explore.textbook import radicals_merged, written
from symslt.formula import FormulaError, Node, to_sympy, to_text
from symslt.formula.arithmetic import minus
from symslt.formula.roots import roots
from symslt.formula.substitution import instantiated
from symslt.numeric.constants import recognised

_AGREEMENT = 2e-13  # the relative error that the numerical search is allowed
_LONGEST = 70  # characters


def closed_forms(objective: Objective, trial: Trial) -> list[Node]:
    """For the constant at the worst case. The value that a simple point forces comes first, in its shortest form."""
    x = objective.sign * trial.height
    forced, guessed = _matching(_forced(objective, trial), x), _matching(_guessed(x), x)
    if forced and guessed and abs(approximate(minus(forced[0], guessed[0]))) < 1e-40 * abs(x):
        return [min(forced[0], guessed[0], key=_length)]
    return [*forced[:1], *guessed[:1]]


def _length(node: Node) -> int:
    return len(to_text(node))


def _matching(guesses: Iterator[sympy.Expr], x: float) -> list[Node]:
    nodes = []
    for guess in guesses:
        with suppress(FormulaError):
            nodes += [written(guess), written(radicals_merged(guess))]
    close = (node for node in nodes if _length(node) < _LONGEST and abs(approximate(node) - x) <= _AGREEMENT * abs(x))
    return sorted(close, key=_length)


def _forced(objective: Objective, trial: Trial) -> Iterator[sympy.Expr]:
    """The values that make the sides equal, if the worst case is at a point with a closed form."""
    point: dict[str, Node] = {}
    for step in objective.coordinates:
        edges = (instantiated(anchor, point) for anchor in step.anchors)
        if (value := _simple(trial.values.get(step.name, math.nan), edges)) is None:
            return
        point[step.name] = value
    for root in (root for gap in objective.gaps for root in roots(gap, objective.name)):
        if math.isfinite(approximate(at_point := instantiated(root, point))):
            with suppress(FormulaError):  # SymPy works out both branches of a conditional, and one may have no value
                forced = to_sympy(with_cases_decided(at_point)).doit()
                yield from (forced, sympy.expand(forced), sympy.together(sympy.expand_log(forced)))


def _simple(x: float, edges: Iterator[Node]) -> Node | None:
    """An edge of the hypotheses that x is at, or else a short formula that is near it."""
    if not abs(x) < 1e6:
        return None
    at_edge = (edge for edge in edges if abs(approximate(edge) - x) <= 1e-12 * abs(x))
    short = [decimal(x)] if float(f"{x:.4g}") == x and abs(x) > 1e-4 else []
    likely = (near for near in recognised(x) if sum(map(str.isdigit, to_text(near))) <= 4)
    return next(chain(at_edge, short, likely), None)


def _guessed(x: float) -> Iterator[sympy.Expr]:
    """Each closed form that agrees with `x`, in the few ways in which it could be written."""
    for node in dict.fromkeys(recognised(x, precise=True)):
        if abs(approximate(node) - x) <= _AGREEMENT * abs(x):
            guess = to_sympy(node)
            yield from dict.fromkeys((guess, sympy.expand(guess), sympy.cancel(guess)))
