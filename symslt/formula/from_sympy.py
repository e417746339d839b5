"""A SymPy expression as a written tree. What is checked is the expression as SymPy left it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from symslt.formula import symbolic, sympy_stats, tree
from symslt.formula.errors import FormulaError
from symslt.formula.functions import FUNCTIONS
from symslt.formula.primes import MAX_ORDER, derivative
from symslt.formula.reader import read_text
from symslt.formula.size import TOO_DEEP, checked_size
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Name, Node
from symslt.formula.vocabulary import ARITIES, CONSTANTS, DECLARATIONS, OPERATORS, OWN, YIELDING

MAX_FLOAT_DIGITS = 12

_CONSTANTS = {value: name for name, value in symbolic.CONSTANTS.items()}
_FUNCTIONS = {function: name for name, function in (symbolic.IN_SYMPY | symbolic.CONNECTIVES).items()}
_DEFINED = {function: name for name, function in symbolic.DEFINED.items()}
_SPELT = {name: sign for sign, name in symbolic.SIGNS.items()}
_BRACKETS = {name: brackets for brackets, name in symbolic.BRACKETS.items()}
_SYNTAX: dict[str, type[Node]] = {"Range": tree.Range, "Index": tree.Index, "Update": tree.Update, "Given": tree.Given}
_SYNTAX |= {"Interval": tree.Interval}
_SIGNS = {"zero": "==", "positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}


def from_sympy(expression: Any) -> Node:
    """Symbols are read by name alone; `hypotheses` gives what they assume."""
    if not isinstance(expression, sympy.Basic):
        raise FormulaError(f"a formula is text or a SymPy expression, not {type(expression).__name__}")
    _symbols([expression])
    try:
        return checked_size(_convert(expression))
    except RecursionError:
        raise FormulaError(TOO_DEEP) from None


def hypotheses(expressions: Sequence[Any]) -> list[Node]:
    """What the free symbols assume, since SymPy may have used it: `Symbol("n", positive=True)` gives `n > 0`."""
    if any(map(_assumes, (part for e in expressions for part in e.atoms(AppliedUndef, sympy.Indexed)))):
        raise FormulaError("state what a function or a sequence satisfies as a hypothesis, not as an assumption")
    random = sympy_stats.variables(expressions)
    parameters = [parameter for variable in random for parameter in sympy_stats.law(variable)[1]]
    free = set().union(*(expression.free_symbols for expression in (*expressions, *parameters)))
    if twins := {one.symbol for one in random} & free:
        raise FormulaError(f"two different SymPy symbols are named {twins.pop()}")
    found = sympy_stats.hypotheses(random, _convert)
    for symbol in _symbols(expressions):
        if any(symbol == one.symbol for one in random):
            continue
        stated = [sign for sign in _SIGNS if symbol.assumptions0.get(sign)][:1]
        if symbol.is_integer:
            stated.append("integer")
        implied = sympy.Dummy(real=True, **dict.fromkeys(stated, True)).assumptions0
        if others := [key for key, value in symbol.assumptions0.items() if implied.get(key) != value]:
            raise FormulaError(f"{symbol} may be assumed real, an integer or of some sign, but not {min(others)!r}")
        name = _name(symbol.name)
        if symbol not in free:
            continue
        for key in stated:
            found.append(Compare((name, tree.number(0)), (_SIGNS[key],)) if key in _SIGNS else tree.call(key, name))
    return found


def _assumes(part: Any) -> bool:
    return bool(part.is_integer or any(getattr(part, f"is_{sign}") for sign in _SIGNS))


def _symbols(expressions: Iterable[Any]) -> list[Any]:
    by_name: dict[str, Any] = {}
    for symbol in (symbol for expression in expressions for symbol in expression.atoms(sympy.Symbol)):
        if by_name.setdefault(_name(symbol.name).name, symbol) != symbol:
            raise FormulaError(f"two different SymPy symbols are named {symbol.name}")
        if not symbol.is_commutative or symbol.is_real is False:
            raise FormulaError(f"{symbol} must be a real number")
    return [by_name[name] for name in sorted(by_name)]


def _name(text: str) -> Name:
    try:
        node = read_text(text)
    except FormulaError:
        node = None
    if not isinstance(node, Name) or node.name in FUNCTIONS or node.name in CONSTANTS - {"coin"}:
        raise FormulaError(f"{text!r} cannot name a symbol")
    return Name(node.name)


def _convert(e: Any) -> Node:
    if e in _CONSTANTS:
        return Name(_CONSTANTS[e])
    if e is sympy.S.NegativeInfinity:
        return tree.Negate(Name("oo"))
    match e:
        case sympy.Symbol() | sympy.IndexedBase():
            return _name(e.name)
        case sympy.Rational():
            return tree.number(Fraction(int(e.p), int(e.q)))
        case sympy.Float():
            return _decimal(e)
        case sympy.Add():
            first, *rest = sorted(e.args, key=lambda term: bool(term.as_coeff_Mul()[0].is_negative))
            return reduce(_add, map(_convert, rest), _convert(first))
        case sympy.Mul() | sympy.Pow():
            return _product(sympy.Mul.make_args(e))
        case sympy.Rel():
            return Compare((_convert(e.lhs), _convert(e.rhs)), (e.rel_op,))
        case sympy.Not():
            return tree.Not(_convert(e.args[0]))
        case sympy.And() | sympy.Or() | sympy.Implies() | sympy.Equivalent(args=(_, _)):
            return reduce(lambda p, q: tree.Connective(_FUNCTIONS[e.func], p, q), map(_convert, e.args))
        case sympy.Piecewise() if e.args[-1].cond is sympy.true:
            value = _convert(e.args[-1].expr)
            for then, condition in reversed(e.args[:-1]):
                value = tree.Conditional(_convert(then), _convert(condition), value)
            return value
        case sympy.Sum() | sympy.Product():
            clauses = tuple(_limits(*limits) for limits in reversed(e.limits))
            return Binder("sum" if isinstance(e, sympy.Sum) else "prod", _convert(e.function), clauses)
        case sympy.Integral():
            return Binder("integral", _convert(e.function), tuple(map(_ends, reversed(e.limits))))
        case sympy.Derivative():
            return _derivative(e, None)
        case sympy.Subs(expr=sympy.Derivative() as slope) if tuple(e.variables) == (slope.variable_count[-1][0],):
            return _derivative(slope, e.point[0])
        case sympy.erf() | sympy.gamma():
            return tree.call(_DEFINED[e.func], _convert(e.args[0]))
        case sympy.erfc():
            return Arithmetic("-", tree.number(1), tree.call("erf", _convert(e.args[0])))
        case _ if sympy_stats.kind(e) == "RandomSymbol":
            return _name(e.name)
        case _ if moment := sympy_stats.MOMENTS.get(sympy_stats.kind(e)):
            parts = list(map(_convert, e.args))
            if moment != "Cov" or len(parts) == 2:
                return tree.call(moment, *([tree.Given(*parts)] if parts[1:] and moment != "Cov" else parts))
        case AppliedUndef() if e.name in YIELDING:
            return Call(Name(e.name + OWN), tuple(map(_convert, e.args)))
        case sympy.Indexed():
            return reduce(tree.Index, map(_convert, e.indices), _convert(e.base))
        case sympy.Lambda():
            return tree.Lambda(tuple(_name(v.name).name for v in e.variables), _convert(e.expr))
        case AppliedUndef() if e.name not in OPERATORS and e.name not in DECLARATIONS:
            return Call(_name(e.name), tuple(map(_convert, e.args)))
        case AppliedUndef() if e.name in symbolic.CLASSES:
            raise FormulaError(f"{e.name} has a meaning here; use symslt.formula.symbolic.{e.name}, or rename yours")
        case sympy.Function() | sympy.Min() | sympy.Max() if e.func in _FUNCTIONS:
            if ARITIES[_FUNCTIONS[e.func]] in (None, len(e.args)):
                return tree.call(_FUNCTIONS[e.func], *map(_convert, e.args))
        case symbolic.Over():
            variable, *parts = e.args
            return tree.ForClause(
                _name(variable.name).name, *(None if p == symbolic.ABSENT else _convert(p) for p in parts)
            )
        case symbolic.Operation() | symbolic.Condition():
            return _operator(type(e).__name__, [_convert(argument) for argument in e.args])
    raise FormulaError(f"the formula language has no counterpart of SymPy's {type(e).__name__}, in {e}")


def _decimal(e: Any) -> Node:
    """`0.1` means 1/10, as in text. A long float is the rounded value of something else, such as Python's `1/3`."""
    text = f"{Decimal(f'{abs(float(e)):.{MAX_FLOAT_DIGITS}g}'):g}"
    if text == "Infinity" or Fraction(float(text)) != abs(Fraction(*map(int, sympy.Rational(e).as_numer_denom()))):
        raise FormulaError(f"the float {e} is rounded; give it exactly, as a Rational")
    number = tree.Number(Fraction(text), text)
    return tree.Negate(number) if e.is_negative else number


def _add(left: Node, right: Node) -> Node:
    unsigned = _without_minus(right)
    return Arithmetic("+", left, right) if unsigned is None else Arithmetic("-", left, unsigned)


def _without_minus(term: Node) -> Node | None:
    if isinstance(term, Arithmetic) and term.operator in "*/":
        left = _without_minus(term.left)
        return left and Arithmetic(term.operator, left, term.right)
    return term.operand if isinstance(term, tree.Negate) else None


def _product(factors: Sequence[Any]) -> Node:
    """As a fraction. No factor is rebuilt in SymPy, which could cancel it."""
    above: list[Node] = []
    below: list[Node] = []
    negative = False
    for factor in factors:
        if factor.is_Rational:
            negative ^= bool(factor.p < 0)
            if abs(factor.p) != 1:
                above.append(tree.number(abs(int(factor.p))))
            if factor.q != 1:
                below.append(tree.number(int(factor.q)))
        elif factor.is_Float:
            negative ^= bool(factor.is_negative)
            above.append(_decimal(abs(factor)))
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp.p < 0:
            below.append(_power(factor.base, -factor.exp))
        else:
            above.append(_power(*factor.args) if factor.is_Pow else _convert(factor))
    first, *rest = above or [tree.number(1)]
    value = _times([tree.Negate(first) if negative else first, *rest])
    return Arithmetic("/", value, _times(below)) if below else value


def _times(factors: Sequence[Node]) -> Node:
    return reduce(lambda left, right: Arithmetic("*", left, right), factors)


def _power(base: Any, exponent: Any) -> Node:
    if exponent is sympy.S.Half:
        return tree.call("sqrt", _convert(base))
    return _convert(base) if exponent is sympy.S.One else Arithmetic("^", _convert(base), _convert(exponent))


def _limits(variable: Any, low: Any, high: Any) -> tree.ForClause:
    if (high - low + 1).is_negative:
        raise FormulaError(f"SymPy gives the range {low}..{high} a meaning that the formula language does not")
    return tree.ForClause(_name(variable.name).name, tree.Range(_convert(low), _convert(high)))


def _ends(limits: Any) -> tree.ForClause:
    if len(limits) != 3:
        raise FormulaError(f"the integral over {limits[0]} needs both its limits")
    return tree.ForClause(_name(limits[0].name).name, tree.Interval(*map(_convert, limits[1:])))


def _derivative(e: Any, point: Any) -> Node:
    """`point` is the value of the last variable, if that is given one."""
    value = _convert(e.expr)
    for k, (x, order) in enumerate(e.variable_count, 1):
        if not (x.is_Symbol and order.is_Integer and 0 < order <= MAX_ORDER):
            raise FormulaError(f"a derivative is by a symbol, and of a whole order up to {MAX_ORDER}, unlike {e}")
        name = _name(x.name)
        is_named = k == 1 and isinstance(e.expr, AppliedUndef) and e.expr.args == (x,)
        function = value.function if is_named and isinstance(value, Call) else tree.Lambda((name.name,), value)
        is_last = point is not None and k == len(e.variable_count)
        value = derivative(function, _convert(point) if is_last else name, int(order))
    return value


def _operator(name: str, parts: list[Node]) -> Node:
    clauses = tuple(part for part in parts if isinstance(part, tree.ForClause))
    if clauses and len(parts) == len(clauses) + 1:
        return Binder(_BRACKETS.get(name, name), parts[0], clauses)
    match name, parts:
        case ("Range" | "Index" | "Given" | "Interval", [_, _]) | ("Update", [_, _, _]):
            return _SYNTAX[name](*parts)
        case "In", [member, members]:
            return Compare((member, members), ("in",))
        case "Jointly", [_, _, *_]:
            return tree.Jointly(tuple(parts))
        case _, [_, _] if name in _SPELT:
            return tree.call(_SPELT[name], *parts)
        case "Listed", _:
            return tree.Listed(tuple(parts))
        case "Apply", [function, *arguments]:
            return Call(function, tuple(arguments))
        case _, [_, *_] if name in DECLARATIONS or ARITIES.get(name) == len(parts):
            return tree.call(name, *parts)
    raise FormulaError(f"{name} cannot take these arguments")
