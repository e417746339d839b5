"""Formulas: reading them, the tree that keeps them as written, and printing them."""

from __future__ import annotations

from symslt.formula.ambiguity import refuse_unclear
from symslt.formula.errors import AmbiguousFormula, FormulaError, InputError, Place
from symslt.formula.inputs import Formula, problem_readings, read, read_problem, to_sympy
from symslt.formula.problem import Abbreviation, Problem
from symslt.formula.text import to_text
from symslt.formula.tree import Node

__all__ = [
    "Abbreviation",
    "AmbiguousFormula",
    "Formula",
    "FormulaError",
    "InputError",
    "Node",
    "Place",
    "Problem",
    "problem_readings",
    "read",
    "read_problem",
    "refuse_unclear",
    "to_sympy",
    "to_text",
]
