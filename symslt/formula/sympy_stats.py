"""The random variables of `sympy.stats` as hypotheses. That module is slow to load, and is never imported here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import sympy

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.laws import LAWS
from symslt.formula.tree import Node
from symslt.formula.vocabulary import HAS_LAW

MOMENTS = {"Probability": "P", "Expectation": "E", "Variance": "Var", "Covariance": "Cov"}


def kind(e: Any) -> str:
    """The name of its class, if that is one of `sympy.stats`."""
    return type(e).__name__ if str(type(e).__module__).startswith("sympy.stats") else ""


def variables(expressions: Iterable[Any]) -> list[Any]:
    """The random symbols in some expressions, by name."""
    parts = (part for expression in expressions for part in sympy.preorder_traversal(expression))
    found = sorted({part for part in parts if kind(part) == "RandomSymbol"}, key=lambda one: str(one.name))
    if len({one.name for one in found}) < len(found):
        raise FormulaError("two different random variables of SymPy have one name")
    return found


def law(variable: Any) -> tuple[str, tuple[Any, ...]]:
    """The name of its law, and the parameters that the formula language gives that."""
    distribution: Any = getattr(variable.pspace, "distribution", None)
    name = kind(distribution).removesuffix("Distribution")
    count = len(LAWS[name].parameters) if name in LAWS else 0
    if not count or distribution.args[count:] not in ((), (1, 0)):
        raise FormulaError(f"the formula language has no counterpart of the law of {variable}")
    first, *rest = distribution.args[:count]
    return name, (first, rest[0] ** 2) if name == "Normal" else (first, *rest)


def hypotheses(found: list[Any], convert: Callable[[Any], Node]) -> list[Node]:
    """The law of each variable, and that they are independent, as SymPy takes them to be."""
    laws = [tree.call(name, *map(convert, parameters)) for name, parameters in map(law, found)]
    stated: list[Node] = [tree.call(HAS_LAW, convert(one), drawn) for one, drawn in zip(found, laws, strict=True)]
    return [*stated, tree.call("independent", *map(convert, found))] if found[1:] else stated
