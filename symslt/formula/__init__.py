"""Formulas: reading them, the tree that keeps them as written, and printing them."""

from __future__ import annotations

from symslt.formula.errors import AmbiguousFormula, FormulaError, InputError, Place
from symslt.formula.problem import Definition, Problem
from symslt.formula.reader import read_text
from symslt.formula.text import to_text
from symslt.formula.tree import Node

__all__ = [
    "AmbiguousFormula",
    "Definition",
    "Formula",
    "FormulaError",
    "InputError",
    "Node",
    "Place",
    "Problem",
    "read",
    "to_text",
]

Formula = str | Node


def read(formula: Formula) -> Node:
    """The written tree of a formula, in any of the forms that users may give."""
    return read_text(formula) if isinstance(formula, str) else formula
