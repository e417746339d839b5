"""Between the kernel's terms and SymPy, whose answers are only guesses for the kernel to check."""

from __future__ import annotations

from collections.abc import Callable, Collection
from fractions import Fraction
from functools import reduce

import sympy

from symslt.formula.functions import FUNCTIONS
from symslt.kernel import functions
from symslt.kernel.build import ONE, add, mul
from symslt.kernel.definedness import erase
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num, op

_TO_SYMPY: dict[str, Callable[..., sympy.Expr]] = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "pow": sympy.Pow,
    "inv": lambda x: 1 / x,
    "pi": lambda: sympy.pi,
    **{name: getattr(sympy, f.sympy) for name, f in FUNCTIONS.items() if f.primitive and not f.discrete},
}
_FROM_SYMPY = {function.sympy: name for name, function in FUNCTIONS.items() if function.sympy}


class Algebra:
    """One symbol for each variable, and for each subterm that is not scalar, such as an expectation."""

    def __init__(self, positive: Collection[Term] = ()) -> None:
        """SymPy may take the atoms in `positive` to be so."""
        self._positive = set(map(canonical, positive))
        self._symbols: dict[Term, sympy.Symbol] = {}

    def to_sympy(self, term: Term) -> sympy.Expr:
        if term.op == "num":
            return sympy.Rational(term.data.numerator, term.data.denominator)
        if term.op in _TO_SYMPY:
            return _TO_SYMPY[term.op](*map(self.to_sympy, term.args))
        if (atom := canonical(term)) not in self._symbols:
            name = atom.data if atom.op == "var" else f"@{len(self._symbols)}"
            self._symbols[atom] = sympy.Symbol(name, real=True, positive=atom in self._positive or None)
        return self._symbols[atom]

    def to_term(self, expression: sympy.Expr) -> Term:
        """Raises `ValueError` for what the kernel has no term for, such as `I`, `oo` or `LambertW`."""
        if expression.is_Rational:
            return num(Fraction(expression.p, expression.q))
        leaves = {sympy.pi: op("pi"), sympy.E: op("exp", ONE)} | {symbol: t for t, symbol in self._symbols.items()}
        if expression in leaves:
            return leaves[expression]
        name, args = type(expression).__name__, [self.to_term(arg) for arg in expression.args]
        if name in ("Add", "Mul"):
            return reduce(add if name == "Add" else mul, args)
        if name == "Pow":
            return op("inv", args[0]) if expression.exp == -1 else op("pow", *args)
        if name not in _FROM_SYMPY:
            raise ValueError(f"{expression} is not a term")
        return erase(functions.FUNCTIONS[_FROM_SYMPY[name]](*args))
