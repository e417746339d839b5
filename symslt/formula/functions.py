"""The built-in functions of numbers, with one record each.

What a function means is said twice elsewhere, so that a slip in one place is caught by the other: in
`kernel/functions.py`, and in the evaluator that confirms counterexamples.
"""

from __future__ import annotations

from typing import NamedTuple


class Function(NamedTuple):
    """A library's function is given by its name there, so that none has to be imported; "" if it has none."""

    name: str
    arity: int | None = 1  # None stands for two or more
    spellings: tuple[str, ...] = ()  # other names that are read as this one
    latex: str = ""  # the command in front of its argument; "" if it has fences, or a layout of its own
    fences: tuple[str, str] | None = None
    numpy: str = ""
    mpmath: str = ""
    sympy: str = ""
    smooth: bool = False  # differentiable inside its domain
    discrete: bool = False  # defined only on integers
    primitive: bool = False  # a constant of the kernel, which writes the others in terms of these


_TABLE = (
    Function("exp", latex=r"\exp", numpy="exp", mpmath="exp", sympy="exp", smooth=True, primitive=True),
    Function("log", 1, ("ln",), r"\log", numpy="log", mpmath="log", sympy="log", smooth=True, primitive=True),
    Function("log2", latex=r"\log_{2}", numpy="log2", smooth=True),
    Function("sqrt", numpy="sqrt", mpmath="sqrt", sympy="sqrt", smooth=True),
    Function("sin", latex=r"\sin", numpy="sin", mpmath="sin", sympy="sin", smooth=True, primitive=True),
    Function("cos", latex=r"\cos", numpy="cos", mpmath="cos", sympy="cos", smooth=True, primitive=True),
    Function("tan", latex=r"\tan", numpy="tan", mpmath="tan", sympy="tan", smooth=True),
    Function(
        "atan", 1, ("arctan",), r"\arctan", numpy="arctan", mpmath="atan", sympy="atan", smooth=True, primitive=True
    ),
    Function("sinh", latex=r"\sinh", numpy="sinh", mpmath="sinh", sympy="sinh", smooth=True),
    Function("cosh", latex=r"\cosh", numpy="cosh", mpmath="cosh", sympy="cosh", smooth=True),
    Function("tanh", latex=r"\tanh", numpy="tanh", mpmath="tanh", sympy="tanh", smooth=True),
    Function("abs", fences=(r"\lvert", r"\rvert"), numpy="abs", mpmath="fabs", sympy="Abs", primitive=True),
    Function("floor", fences=(r"\lfloor", r"\rfloor"), numpy="floor", mpmath="floor", sympy="floor", primitive=True),
    Function("ceil", 1, ("ceiling",), fences=(r"\lceil", r"\rceil"), numpy="ceil", mpmath="ceil", sympy="ceiling"),
    Function("min", None, latex=r"\min", numpy="minimum", sympy="Min", primitive=True),
    Function("max", None, latex=r"\max", numpy="maximum", sympy="Max", primitive=True),
    Function("factorial", mpmath="factorial", sympy="factorial", discrete=True, primitive=True),
    Function("binomial", 2, mpmath="binomial", sympy="binomial", discrete=True, primitive=True),
    Function("indicator"),  # of a statement
)

FUNCTIONS = {function.name: function for function in _TABLE}

# The kernel's constants that have a derivative, and of which Arb gives enclosures.
TRANSCENDENTAL = tuple(function.name for function in _TABLE if function.primitive and function.smooth)
