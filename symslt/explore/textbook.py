"""A SymPy expression as a textbook would write it. This assumes signs freely, so the result has to be proved."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import sympy

from symslt.formula import Node, read, to_sympy, tree
from symslt.formula.tree import Arithmetic, Name


def with_positive_symbols(node: Node, but: Iterable[str] = ()) -> Any:
    """The SymPy form, in which the symbols are positive, or else real."""
    expression, real = to_sympy(_unguarded(node)), set(but)
    signs = {x: {"real" if x.name in real else "positive": True} for x in expression.free_symbols}
    return expression.xreplace({x: sympy.Symbol(x.name, **sign) for x, sign in signs.items()})


def textbook(expression: Any) -> Node:
    """`sqrt(log(2/delta)/(2*n))`, where SymPy has three roots and two logarithms."""
    return written(_arranged(sympy.factor_terms(sympy.expand_log(expression, force=True))))


def written(expression: Any) -> Node:
    """As SymPy has it, except for `2/e` in place of `2*exp(-1)`."""
    return _with_powers_of_e(read(expression))


def _with_powers_of_e(node: Node) -> Node:
    match node:
        case Arithmetic("*", left, tree.Call(Name("exp"), (tree.Negate(tree.Number() as power),))):
            return Arithmetic("/", _with_powers_of_e(left), _power_of_e(power))
        case tree.Negate(tree.Call(Name("exp"), (tree.Negate(tree.Number() as power),))):
            return Arithmetic("/", tree.number(-1), _power_of_e(power))
        case tree.Call(Name("exp"), (tree.Negate(tree.Number() as power),)):
            return Arithmetic("/", tree.number(1), _power_of_e(power))
        case tree.Call(Name("exp"), (tree.Number() as power,)):
            return _power_of_e(power)
    return tree.map_children(node, _with_powers_of_e)


def _power_of_e(power: tree.Number) -> Node:
    return Name("e") if power.value == 1 else Arithmetic("^", Name("e"), power)


def _arranged(e: Any) -> Any:
    """The result is not evaluated, since SymPy would undo the work."""
    if e.is_Add:
        logs = [term for term in e.args if _is_log(term) or _is_log(-term)]
        terms = [_arranged(term) for term in e.as_ordered_terms() if term not in logs]
        return sympy.Add(*terms, *([_one_log(logs)] if logs else []), evaluate=False)
    if e.is_Mul:
        return _product(e)
    if e.is_Pow or (isinstance(e, sympy.Function) and not isinstance(e, sympy.Piecewise)):
        return e.func(*map(_arranged, e.args), evaluate=False)
    return e


def _is_log(e: Any) -> bool:
    """Or a number such as 3*log(2), which was log(8)."""
    factor, rest = e.as_coeff_Mul()
    return isinstance(rest, sympy.log) and (factor == 1 or (rest.is_number and factor.is_Integer and 0 < factor < 12))


def _one_log(terms: list[Any]) -> Any:
    inside = sympy.Mul(*(log.args[0] ** power for power, log in (term.as_coeff_Mul() for term in terms)))
    return sympy.log(inside, evaluate=False)


def _product(e: Any) -> Any:
    """A minus sign goes into a logarithm, and square roots go under one sign."""
    number, factors = e.as_coeff_mul()
    radicals = [factor for factor in factors if factor.is_Pow and abs(factor.exp) == sympy.S.Half]
    others = [factor for factor in factors if factor not in radicals]
    parts = []
    if len(radicals) > 1 or any(factor.exp < 0 for factor in radicals):
        inside = sympy.Mul(*(factor**2 for factor in radicals))
        if number.q != 1:
            number, inside = sympy.Integer(number.p), inside / number.q**2
        parts.append(sympy.Pow(_arranged(sympy.factor_terms(inside)), sympy.S.Half, evaluate=False))
    else:
        others += radicals
    if number < 0 and (turned := next((factor for factor in others if _is_sum_of_logs(factor)), None)):
        number = -number
        others.remove(turned)
        parts.append(_one_log([-term for term in sympy.Add.make_args(turned)]))
    coefficient = [] if number == 1 else [number]
    return sympy.Mul(*coefficient, *map(_arranged, others), *parts, evaluate=False)


def _is_sum_of_logs(e: Any) -> bool:
    return all(_is_log(term) or _is_log(-term) for term in sympy.Add.make_args(e))


def radicals_merged(expression: Any) -> Any:
    """With `sqrt(1 - u^2)` for `sqrt(1 - u)*sqrt(1 + u)`."""

    def merged(product: Any) -> Any:
        radicals = [factor for factor in product.args if factor.is_Pow and factor.exp == sympy.S.Half]
        inside = sympy.Mul(*(radical.base for radical in radicals))
        shorter = min(inside, sympy.expand(inside), key=sympy.count_ops)
        return product / sympy.Mul(*radicals) * sympy.Pow(shorter, sympy.S.Half, evaluate=len(radicals) < 2)

    return expression.replace(lambda part: part.is_Mul, merged)


def _unguarded(node: Node) -> Node:
    """Without the conditions of unfolded definitions, which say where a term is defined and not what it is."""
    if isinstance(node, tree.Conditional) and node.then == node.otherwise:
        return _unguarded(node.then)
    return tree.map_children(node, _unguarded)
