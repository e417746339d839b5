"""In "for x = 1 and x = 2" the conditions are cases. Taken together they would leave nothing to claim."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.tree import Arithmetic, Compare, Negate, Node, Number, Span


class _Order(NamedTuple):
    low: Node
    high: Node
    is_strict: bool


def refuse_exclusive(conditions: Sequence[Node], span: Span) -> None:
    """Raises `FormulaError` if they put a term above one written number and below a smaller one."""
    orders = [order for node in conditions for part in tree.conjuncts(node) for order in _orders(part)]
    floors = [(number, order) for order in orders if (number := _value(order.low)) is not None]
    ceilings = [(number, order) for order in orders if (number := _value(order.high)) is not None]
    for (floor, above), (ceiling, below) in product(floors, ceilings):
        is_empty = floor > ceiling or (floor == ceiling and (above.is_strict or below.is_strict))
        if is_empty and above.high == below.low:
            raise FormulaError("no value meets all these conditions; if they are cases, state each on its own", span)


def _orders(node: Node) -> Iterator[_Order]:
    if isinstance(node, Compare):
        for left, relation, right in zip(node.operands, node.relations, node.operands[1:], strict=False):
            if relation in ("<", "<=", "=="):
                yield _Order(left, right, relation == "<")
            if relation in (">", ">=", "=="):
                yield _Order(right, left, relation == ">")


def _value(node: Node) -> Fraction | None:
    match node:
        case Number(value):
            return value
        case Negate(operand) if (size := _value(operand)) is not None:
            return -size
        case Arithmetic("/", top, Number(bottom)) if bottom and (size := _value(top)) is not None:
            return size / bottom
    return None
