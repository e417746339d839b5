"""Constants such as `9^9^9` and `factorial(10^12)`, which are found without being worked out."""

from __future__ import annotations

import operator

from flint import arb, fmpq

from symslt.formula import Node, to_text, tree

MAX_DIGITS = 1_000_000
_RING = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def enormous(*formulas: Node) -> str | None:
    """A sentence on one constant in the formulas that has more than `MAX_DIGITS` digits, if there is any."""
    values: dict[int, arb] = {}
    for node in reversed([part for formula in formulas for part in tree.walk(formula)]):  # children first
        parts = node.arguments if isinstance(node, tree.Call) else tuple(tree.children(node))
        if any(id(part) not in values for part in parts):
            continue
        match node, [values[id(part)] for part in parts]:
            case tree.Number(value), _:
                values[id(node)] = arb(fmpq(value.numerator, value.denominator))
            case tree.Negate(), [x]:
                values[id(node)] = -x
            case tree.Arithmetic(sign), [x, y] if sign in _RING:
                values[id(node)] = _RING[sign](x, y)
            case _, operands if (size := _logarithm(node, operands)) is not None:
                if size > MAX_DIGITS * arb.const_log10():
                    return f"`{to_text(node)}` has more than {MAX_DIGITS:,} digits"
                values[id(node)] = operands[0] ** operands[1] if isinstance(node, tree.Arithmetic) else size.exp()
    return None


def _logarithm(node: Node, operands: list[arb]) -> arb | None:
    """Of the absolute value, for the operations that can make it large."""
    match node, operands:
        case tree.Arithmetic("^"), [x, y]:
            return y * abs(x).log()
        case tree.Call(tree.Name("exp")), [x]:
            return x
        case tree.Call(tree.Name("factorial")), [n]:
            return (n + 1).lgamma()
        case tree.Call(tree.Name("binomial")), [n, k]:
            return (n + 1).lgamma() - (k + 1).lgamma() - (n - k + 1).lgamma()
    return None
