"""The built-in functions of numbers, with one record each.

What a function means is said twice elsewhere, so that a slip in one place is caught by the other: in
`kernel/functions.py`, and in the evaluator that confirms counterexamples.
"""

from __future__ import annotations

from typing import Any, NamedTuple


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

    # The rest only guides the searches, whose results are checked.
    point: tuple[int, int] | None = None  # of its graph
    edge: str = ""  # a formula in x that vanishes at its poles, or at the end of its domain
    phase: str = ""  # a formula in x that is an integer at its jumps, or at its zeros, peaks and poles if they recur
    preimages: tuple[str, ...] = ()  # formulas in y, for some of the arguments at which it may be y
    angular: bool = False  # its argument or its value is an angle
    wave: bool = False  # it swings between -1 and 1
    slow: bool = False  # the inverse of a function that grows fast, so that its derivative is algebraic
    fast: bool = False  # it grows so fast that floats soon overflow
    below_tangent: bool = False  # to the right of its `point`, where its slope is 1


def _smooth(name: str, **fields: Any) -> Function:
    """One that LaTeX and the libraries know by its own name, unless the `fields` say otherwise."""
    usual: dict[str, Any] = {"latex": f"\\{name}", "numpy": name, "mpmath": name, "sympy": name}
    return Function(name, smooth=True, **(usual | fields))


def _wave(name: str, shift: str, **fields: Any) -> Function:
    """The sine of `x + shift`."""
    arcsine = "2*atan(y/(1 + sqrt(1 - y*y)))"
    preimages = tuple(f"{angle} - {shift}" for angle in (arcsine, f"pi - {arcsine}", f"{arcsine} + 2*pi"))
    return _smooth(name, primitive=True, phase="2*x/pi", preimages=preimages, angular=True, wave=True, **fields)


def _rounding(name: str, **fields: Any) -> Function:
    fences = (f"\\l{name}", f"\\r{name}")
    return Function(name, fences=fences, numpy=name, mpmath=name, phase="x", preimages=("y",), **fields)


_TABLE = (
    _smooth("exp", primitive=True, point=(0, 1), preimages=("log(y)",), fast=True),
    _smooth(
        "log",
        spellings=("ln",),
        primitive=True,
        point=(1, 0),
        edge="x",
        preimages=("exp(y)",),
        slow=True,
        below_tangent=True,
    ),
    _smooth("log2", latex=r"\log_{2}", mpmath="", sympy="", point=(1, 0), edge="x", preimages=("2^y",), slow=True),
    _smooth("sqrt", latex="", edge="x", preimages=("y*y",), slow=True),
    _wave("sin", "0", point=(0, 0), below_tangent=True),
    _wave("cos", "pi/2", point=(0, 1)),
    _smooth("tan", edge="cos(x)", phase="2*x/pi", preimages=("atan(y)", "atan(y) + pi"), angular=True),
    _smooth(
        "atan",
        spellings=("arctan",),
        latex=r"\arctan",
        numpy="arctan",
        primitive=True,
        point=(0, 0),
        preimages=("tan(y)",),
        angular=True,
        slow=True,
        below_tangent=True,
    ),
    _smooth("sinh", preimages=("log(y + sqrt(y*y + 1))",), fast=True),
    _smooth("cosh", preimages=("log(y + sqrt(y*y - 1))",), fast=True),
    _smooth("tanh", preimages=("log((1 + y)/(1 - y))/2",)),
    Function(
        "abs",
        fences=(r"\lvert", r"\rvert"),
        numpy="abs",
        mpmath="fabs",
        sympy="Abs",
        primitive=True,
        preimages=("y", "0 - y"),
    ),
    _rounding("floor", sympy="floor", primitive=True),
    _rounding("ceil", spellings=("ceiling",), sympy="ceiling"),
    Function("min", None, latex=r"\min", numpy="minimum", sympy="Min", primitive=True),
    Function("max", None, latex=r"\max", numpy="maximum", sympy="Max", primitive=True),
    Function("factorial", mpmath="factorial", sympy="factorial", discrete=True, primitive=True, edge="x", fast=True),
    Function("binomial", 2, mpmath="binomial", sympy="binomial", discrete=True, primitive=True, edge="x", fast=True),
    Function("indicator"),  # of a statement
)

FUNCTIONS = {function.name: function for function in _TABLE}

# The kernel's constants that have a derivative, and of which Arb gives enclosures.
TRANSCENDENTAL = tuple(function.name for function in _TABLE if function.primitive and function.smooth)
TRIGONOMETRIC = tuple(name for name in TRANSCENDENTAL if FUNCTIONS[name].angular)
WAVES = tuple(function.name for function in _TABLE if function.wave)
SLOW = tuple(function.name for function in _TABLE if function.slow)
