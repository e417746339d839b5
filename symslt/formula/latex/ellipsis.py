"""`a_1 + \\dots + a_n` as a sum, where the terms shown leave no doubt about those left out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from symslt.formula import tree
from symslt.formula.latex import terms
from symslt.formula.latex.items import Items, outline
from symslt.formula.latex.readings import Reading, Scripted
from symslt.formula.tree import Arithmetic, Name, Node, Number, Span

DOTS = Name("…")
_ONE = tree.number(1)


def added(signed: Sequence[tuple[str, Node]], reading: Reading, items: Items) -> Node:
    if any(value == DOTS for _, value in signed):
        plain = all(sign == "+" for sign, _ in signed)
        return (plain and folded("sum", [value for _, value in signed])) or reading.opaque(items, "these dots")
    return reduce(lambda left, right: terms.joined(right[0], left, right[1]), signed[1:], signed[0][1])


def multiplied(factors: Sequence[terms.Factor], reading: Reading, items: Items) -> Node:
    if factors[1:] and any(factor.value == DOTS for factor in factors):
        plain = all(factor.sign != "/" for factor in factors)
        return (plain and folded("prod", [factor.value for factor in factors])) or reading.opaque(items, "these dots")
    return terms.multiplied(factors)


def listed(pieces: Sequence[Items], reading: Reading, near: Span) -> list[Node] | None:
    """A list as it is, or with `X_1, \\dots, X_n` as one generator; None if its dots fit no pattern."""
    values = [DOTS if outline(piece) == r"\dots" else terms.expression(piece, reading, near) for piece in pieces]
    if DOTS not in values:
        return values
    family = folded("()", values)
    return [family] if family else None


def folded(kind: str, values: list[Node]) -> Node | None:
    """The first term shown and the last must fit one pattern at 0 or 1 and at `n` or `n - 1`, say; so must the rest."""
    gap = values.index(DOTS)
    before, after = values[:gap], values[gap + 1 :]
    if not before or len(after) != 1:
        return None
    used = {name for value in values for name in tree.free_names(value)}
    index = Name(next(name for name in ("i", "j", "k", *(f"i{k}" for k in range(len(used)))) if name not in used))
    for end in filter(_is_end, tree.walk(after[0])):
        pattern = _replaced(after[0], end, index)
        for first in (1, 0, 2):
            shown = [_replaced(pattern, index, tree.number(first + k)) for k in range(len(before))]
            if list(map(_tidied, shown)) == list(map(_tidied, before)):
                return tree.Binder(kind, pattern, (tree.ForClause(index.name, tree.Range(tree.number(first), end)),))
    return None


def _is_end(node: Node) -> bool:
    match node:
        case Name() | Arithmetic("+" | "-", Name(), Number()):
            return True
    return isinstance(node, Number) and node.value > 3


def _replaced(node: Node, old: Node, new: Node) -> Node:
    return new if node == old else tree.map_children(node, lambda child: _replaced(child, old, new))


def _tidied(node: Node) -> Node:
    """As the early terms of a series are written: `x^0` as 1, `x^1` as `x`, `1/1` as 1, `2^2` as 4."""
    node = node if isinstance(node, Scripted) else tree.map_children(node, _tidied)
    match node:
        case Arithmetic("^", Number(base), Number(exponent)) if exponent in range(10):
            return Number(base ** int(exponent))
        case Arithmetic("^", _, Number(exponent)) if exponent == 0:
            return _ONE
        case Arithmetic("^" | "/", left, right) if right == _ONE:
            return left
    return node
