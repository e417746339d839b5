"""The SymPy form of a formula. SymPy simplifies as it builds, so nothing here is trusted.

The operators that SymPy lacks are classes here, under their names in the formula language:

>>> from sympy import symbols
>>> X, t, f, F = symbols("X t f F")
>>> sup(P(X > t) - E(f), Over(f, F)).free_symbols == {X, t, F}
True
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import Boolean

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.functions import FUNCTIONS
from symslt.formula.laws import LAWS
from symslt.formula.tree import Name, Node
from symslt.formula.vocabulary import DECLARATIONS, DERIVATIVE, GRADIENT, HAS_LAW, OWN

ABSENT = sympy.Tuple()


class Over(sympy.Basic):  # type: ignore[misc]
    """A `for` clause: `Over(f, F)`, `Over(i, Range(1, n))`, `Over(z, law=D)`."""

    def __new__(cls, variable: Any, domain: Any = ABSENT, law: Any = ABSENT, condition: Any = ABSENT) -> Any:
        return super().__new__(cls, *map(_strictly, (variable, domain, law, condition)))


class _Operator(sympy.Basic):  # type: ignore[misc]
    """Its arguments are operands, then any `Over` clauses, which bind their variables."""

    def __new__(cls, *arguments: Any) -> Any:
        return super().__new__(cls, *map(_strictly, arguments))

    @property
    def bound_symbols(self) -> list[Any]:
        return [clause.args[0] for clause in self.args if isinstance(clause, Over)]

    @property
    def free_symbols(self) -> set[Any]:
        inside = set().union(*(argument.free_symbols for argument in self.args))
        return {symbol for symbol in inside if not symbol.has(*self.bound_symbols)}

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return self if old in self.bound_symbols else None

    # SymPy's printers go by a class's name, and have a `Range` of their own.
    def _sympystr(self, printer: Any) -> Any:
        return printer._print_Function(self)

    def _latex(self, printer: Any) -> Any:
        return rf"\operatorname{{{type(self).__name__}}}\left({', '.join(map(printer._print, self.args))}\right)"

    def _pretty(self, printer: Any) -> Any:
        return printer._helper_print_function(self.func, self.args)


class Operation(_Operator, sympy.Expr):  # type: ignore[misc]
    """An operator whose value is a term."""

    is_commutative = True
    is_number = False


class Condition(_Operator, Boolean):  # type: ignore[misc]
    """An operator whose value is true or false."""


def _strictly(value: Any) -> Any:
    """Python's numbers become SymPy's; text is refused, since SymPy would run it."""
    return sympy.sympify(value, strict=True)


def _classes(base: type, names: Iterable[str]) -> dict[str, Any]:
    return {name: type(name, (base,), {"__module__": __name__}) for name in names}


# Capitalised names stand for syntax: `Range(1, n)` is `1..n`, and `SetOf(body, Over(...))` is `{body for ...}`.
CLASSES = _classes(Operation, ["P", "E", "Var", "Cov", "indicator", "card", "norm", "inner", "lim", "seq"])
CLASSES |= _classes(Operation, ["sup", "inf", "max", "min", "sum", "prod"])
CLASSES |= _classes(Operation, ["Range", "Listed", "Index", "Update", "Apply", "Given", "SetOf", "Family", "Each"])
CLASSES |= _classes(Condition, ["all", "any", "summable", "bounded_above", "integrable", "almost", "finite", "tends"])
CLASSES |= _classes(Condition, ["In", *DECLARATIONS])
CLASSES |= _classes(Operation, ["integral", "Interval", "Jointly", "gradient", "conditional_law", "density_ratio"])
CLASSES |= _classes(Operation, ["with_density", "with_mass", *LAWS])
CLASSES |= _classes(Condition, ["Distributed", "measurable", "has_derivative", "has_gradient", "absolutely_continuous"])
SIGNS = {HAS_LAW: "Distributed", GRADIENT: "gradient"}
BRACKETS = {"{}": "SetOf", "[]": "Family", "()": "Each"}

P, E, Var, Cov, indicator, sup, inf, Range = (
    CLASSES[name] for name in ("P", "E", "Var", "Cov", "indicator", "sup", "inf", "Range")
)


def __getattr__(name: str) -> Any:
    """The other classes, some of which would hide Python's built-ins here."""
    if name not in CLASSES:
        raise AttributeError(name)
    return CLASSES[name]


CONSTANTS = {"e": sympy.E, "pi": sympy.pi, "oo": sympy.oo, "True": sympy.true, "False": sympy.false}
CONSTANTS |= {"Ints": sympy.S.Integers, "Reals": sympy.S.Reals}
IN_SYMPY = {name: getattr(sympy, function.sympy) for name, function in FUNCTIONS.items() if function.sympy}
DEFINED = {"erf": sympy.erf, "Gamma": sympy.gamma}  # by the library
CONNECTIVES = {"and": sympy.And, "or": sympy.Or, "=>": sympy.Implies, "<=>": sympy.Equivalent}

MAX_POWER_BITS = 100_000


def _power(base: Any, exponent: Any) -> Any:
    """`9^9^9` stays as it is, for SymPy would work it out."""
    size = max((int(max(abs(r.p), r.q)).bit_length() for r in base.atoms(sympy.Rational)), default=0)
    return sympy.Pow(base, exponent, evaluate=not (exponent.is_Rational and size * abs(exponent) > MAX_POWER_BITS))


def _factorial(n: Any) -> Any:
    return sympy.factorial(n, evaluate=not (n.is_Integer and n > MAX_POWER_BITS // 20))


_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
}
_CALLS = CLASSES | IN_SYMPY | {"log2": lambda x: sympy.log(x, 2), "factorial": _factorial}
_CALLS = {name: one for name, one in _CALLS.items() if name not in ("integral", "Interval", "Jointly", *SIGNS.values())}
_CALLS |= {sign: CLASSES[name] for sign, name in SIGNS.items()}


def to_sympy(node: Node) -> Any:
    """Each name becomes `Symbol(name)`, with no assumptions; a relation is never decided."""
    try:
        return _convert(node)
    except (TypeError, ValueError, AttributeError) as error:
        raise FormulaError(f"this has no SymPy form: {error}", node.span) from None


def _convert(node: Node | None) -> Any:
    match node:
        case None:
            return ABSENT
        case tree.Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Name(name):
            return CONSTANTS[name] if name in CONSTANTS else sympy.Symbol(name)
        case tree.Negate(operand):
            return -_convert(operand)
        case tree.Arithmetic(sign, left, right):
            return _ARITHMETIC[sign](_convert(left), _convert(right))
        case tree.Compare(operands, relations):
            sides = [_convert(operand) for operand in operands]
            return sympy.And(*map(_relation, sides, relations, sides[1:]))
        case tree.Not(operand):
            return sympy.Not(_convert(operand))
        case tree.Connective(word, left, right):
            return CONNECTIVES[word](_convert(left), _convert(right))
        case tree.Conditional(then, condition, otherwise):
            return sympy.Piecewise((_convert(then), _convert(condition)), (_convert(otherwise), True), evaluate=False)
        case tree.Call(Name(name), (function, point)) if name == DERIVATIVE:
            return _derivative(function, _convert(point))
        case tree.Call(Name(name), arguments):
            return (_CALLS.get(name) or sympy.Function(name.removesuffix(OWN)))(*map(_convert, arguments))
        case tree.Call(function, arguments):
            return CLASSES["Apply"](_convert(function), *map(_convert, arguments))
        case tree.Index(Name(name), index):
            return sympy.IndexedBase(name)[_convert(index)]
        case tree.Lambda(parameters, body):
            return sympy.Lambda(tuple(map(sympy.Symbol, parameters)), _convert(body))
        case tree.ForClause(variable, domain, law, condition):
            return Over(sympy.Symbol(variable), *map(_convert, (domain, law, condition)))
        case tree.Binder("sum" | "prod" as kind, body, (tree.ForClause(variable, tree.Range(low, high), None, None),)):
            limits = (sympy.Symbol(variable), _convert(low), _convert(high))
            return (sympy.Sum if kind == "sum" else sympy.Product)(_convert(body), limits)
        case tree.Binder("integral", body, clauses) if all(isinstance(one.domain, tree.Interval) for one in clauses):
            ends = [(Name(one.variable), *tree.children(one.domain or one)) for one in reversed(clauses)]
            return sympy.Integral(_convert(body), *(tuple(map(_convert, limits)) for limits in ends))
    name = BRACKETS.get(node.kind, node.kind) if isinstance(node, tree.Binder) else type(node).__name__
    return CLASSES[name](*map(_convert, tree.children(node)))


def _derivative(function: Node, point: Any) -> Any:
    """SymPy differentiates by a symbol, and then puts the point in for it."""
    taken = tree.free_names(function)
    if isinstance(function, tree.Lambda):
        (letter,), body = function.parameters, _convert(function.body)
        x = sympy.Symbol(letter)
    else:
        x = sympy.Symbol(next(name for k in range(len(taken) + 1) if (name := f"t{k or ''}") not in taken))
        body = _convert(tree.Call(function, (Name(x.name),)))
    if point == x or (point.is_Symbol and not body.has(point)):
        return sympy.Derivative(body.subs(x, point), point)
    return sympy.Subs(sympy.Derivative(body, x), x, point)


def with_special_functions(expression: Any) -> Any:
    """With SymPy's own `erf` and `gamma`, for the functions that have the names of the library's."""
    return expression.replace(
        lambda e: isinstance(e, AppliedUndef) and e.name in DEFINED and len(e.args) == 1,
        lambda e: DEFINED[e.name](*e.args),
    )


def _relation(left: Any, relation: str, right: Any) -> Any:
    if relation.endswith("in"):
        member = CLASSES["In"](left, right)
        return member if relation == "in" else sympy.Not(member)
    return sympy.Rel(left, right, relation, evaluate=False)
