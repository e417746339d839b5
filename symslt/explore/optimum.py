"""The value of a proof's choice that gives the best bound."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import sympy

from symslt.explore.bounds import with_names
from symslt.explore.choices import about, folded, general_claims
from symslt.explore.formulas import approximate, compare, decimal, is_scalar, known_symbol, symbols, truth
from symslt.explore.session import ExplorerSession
from symslt.explore.textbook import textbook, with_positive_symbols
from symslt.formula import FormulaError, InputError, Node, Problem, to_text, tree
from symslt.formula.arithmetic import ZERO
from symslt.formula.roots import critical_terms, roots
from symslt.formula.substitution import instantiated, unfolded
from symslt.numeric.optimisation import local_maximum
from symslt.proof.report import Verdict
from symslt.proof.script import Script

_GRID = np.concatenate([np.linspace(-2, 2, 81), np.geomspace(1e-6, 1e6, 121)])


class Optimum(NamedTuple):
    """`sentence` says in what sense the value is the best, and `verdict` is on that."""

    value: Node
    verdict: Verdict
    sentence: str


def optimum(session: ExplorerSession, script: Script, name: str, at: Mapping[str, Node]) -> Optimum:
    """The value that makes the last bound least or, if it is a lower bound, greatest. Raises `InputError`."""
    if name in at:
        raise InputError(f"{name} cannot both have a value and be optimised")
    named: dict[str, Node] = {}
    bound = unfolded(_cost(script, name), {key: value for key, value in at.items() if isinstance(value, tree.Lambda)})
    bound = with_names(bound, named, set(symbols(bound)))
    for part in named.values():
        if name in symbols(part):
            raise InputError(f"the bound depends on {name} through {to_text(part)}; give a formula for that with --at")
    limits = [limit.tree for limit in script.choices[name] if is_scalar(limit.tree)]
    for key in (key for key, value in at.items() if not isinstance(value, tree.Lambda)):
        known_symbol(key, symbols(bound, *limits, *at.values()))
    known = [instantiated(node, at) for node in about(script.given, symbols(bound, *limits))]
    for node in known:
        if not symbols(node) and truth(node) is False:
            raise InputError(f"the values break a hypothesis: {to_text(node)} does not hold")
    bound, limits = instantiated(bound, at), [instantiated(limit, at) for limit in limits]
    others = [symbol for symbol in symbols(bound) if symbol != name]
    signs = [compare(tree.Name(part), ">=", ZERO) for part in named if part in others]
    values = (f"`{to_text(named[key]) if key in named else key} = {to_text(value)}`" for key, value in at.items())
    where = f", at {', '.join(values)}" if at else ""
    for value in session.attempt(_candidates, bound, name, limits) or []:
        claims = [*(unfolded(limit, {name: value}) for limit in limits)]
        claims.append(compare(unfolded(bound, {name: value}), "<=", bound))
        problems = (Problem(claim, (*limits, *known, *signs)) for claim in claims)
        if all(session.settle(problem, 0.3).verdict is Verdict.PROVED for problem in problems):
            value = unfolded(value, named)
            where += "".join(f", if `{to_text(unfolded(sign, named))}`" for sign in signs)
            return Optimum(value, Verdict.PROVED, f"The best `{name}` is `{to_text(value)}` (proved){where}.")
    if others:
        meanings = "".join(f", where {key} = {to_text(named[key])}" for key in others if key in named)
        hint = f"give values to {', '.join(others)} with --at{meanings}"
        raise InputError(f"no best {name} was found in closed form; {hint}")
    value = _searched(bound, name, limits)
    return Optimum(value, Verdict.TESTED, f"The best `{name}` that a search found is `{to_text(value)}`{where}.")


def _cost(script: Script, name: str) -> Node:
    """The last claim's bound, with the sign that makes less better."""
    if name not in script.choices:
        raise InputError(f"the proof declares no choice {name}; its choices are: {', '.join(script.choices) or 'none'}")
    if not (claims := general_claims(script, name)):
        raise InputError(f"the bound that the proof reaches does not depend on {name}")
    claim = claims[max(claims)]
    if claim.relations[0] not in ("<", "<=", ">", ">="):
        raise InputError(f"no {name} is better than another, since the claim is not an inequality")
    return claim.operands[1] if "<" in claim.relations[0] else tree.Negate(claim.operands[1])


def _candidates(bound: Node, name: str, limits: list[Node]) -> list[Node]:
    """Corners, ends and stationary points."""
    found = [root for node in (bound, *limits) for term in critical_terms(node) for root in roots(term, name)]
    with suppress(FormulaError, NotImplementedError, ValueError):
        expression, symbol = with_positive_symbols(bound), sympy.Symbol(name, positive=True)
        if not expression.has(sympy.Max, sympy.Min, sympy.Abs):
            found += map(textbook, sympy.solve(expression.diff(symbol), symbol))
    usable = (root for root in found if symbols(root) or math.isfinite(approximate(root)))
    return list(dict.fromkeys(map(folded, usable)))


def _searched(bound: Node, name: str, limits: list[Node]) -> Node:
    """The value with four digits, within the limits, at which a numerical search finds the bound least."""

    def cost(value: Node) -> float:
        y = approximate(unfolded(bound, {name: value}))
        if math.isnan(y) or any(truth(unfolded(limit, {name: value})) is False for limit in limits):
            return math.inf
        return y

    start = min(_GRID.tolist(), key=lambda x: cost(decimal(x, 4)))
    if cost(decimal(start, 4)) == math.inf:
        raise InputError(f"no {name} was found that the proof allows, and at which the bound has a value")
    unit = max(abs(start), 1e-6) / 4
    [offset] = local_maximum(lambda x: -cost(decimal(start + unit * float(x[0]), 8)), 1, 1e-12)
    best = start + unit * float(offset)
    return min(decimal(start, 4), *(decimal(best, 4, side) for side in (0, -1, 1)), key=cost)
