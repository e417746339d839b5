"""The small changes that a slip of the pen would need: a constant, a sign, a factor, or the relation's direction."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from symslt.formula import to_text, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.latex.readings import stem
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Name, Negate, Node, Number

Change = tuple[Node, str]  # the new node, and the change in words

_REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_ONE, _TWO = tree.number(1), tree.number(2)


def candidates(claim: Compare, letters: Sequence[str], deep: bool) -> Iterator[Change]:
    """The likeliest first, and on the right before the left. With `deep`, within sums and expectations too."""
    for rule in (_signs, _constants, partial(_factors, [_TWO]), _powers, partial(_factors, list(map(Name, letters)))):
        for k in reversed(range(len(claim.operands))):
            for side, words in _everywhere(claim.operands[k], rule, deep, is_term=True):
                yield replace(claim, operands=(*claim.operands[:k], _tidied(side), *claim.operands[k + 1 :])), words


def _tidied(node: Node) -> Node:
    """Without the factors and powers of 1 that a change leaves. A number that was written has a span, and stays."""
    node = tree.map_children(node, _tidied)
    if isinstance(node, Arithmetic) and node.operator in "*/^" and node.right == _ONE and not node.right.span:
        return node.left
    match node:
        case Arithmetic("*", Number(1, span=None), factor):
            return factor
        case Arithmetic("*", Negate(Number(1, span=None)), factor):
            return Negate(factor)
    return node


def turned_round(claim: Compare) -> list[Change]:
    relation = _REVERSED.get(claim.relations[0])
    return [(replace(claim, relations=(relation,)), f"{relation} for {claim.relations[0]}")] if relation else []


def _everywhere(
    node: Node, rule: Callable[[Node, bool], Iterator[Change]], deep: bool, is_term: bool
) -> Iterator[Change]:
    """`is_term` says that the node is not a mere factor of a product."""
    yield from rule(node, is_term)
    is_open = isinstance(node, Arithmetic | Negate) or (isinstance(node, Call) and stem(node.function) in FUNCTIONS)
    if isinstance(node, Call) and deep and stem(node.function) in ("E", "Var"):
        is_open = True
    children = list(tree.children(node)) if is_open else []
    if deep and isinstance(node, Binder | tree.Given):
        children = [node.body if isinstance(node, Binder) else node.event]
    in_product = isinstance(node, Negate) or (isinstance(node, Arithmetic) and node.operator in "*/")
    for child in reversed(children[isinstance(node, Call) :]):
        if not (isinstance(child, Compare) or child == Name("e")):
            for new, words in _everywhere(child, rule, deep, not in_product):
                yield tree.map_children(node, partial(_swapped, child, new)), words


def _swapped(old: Node, new: Node, child: Node) -> Node:
    return new if child is old else child


def _signs(node: Node, is_term: bool) -> Iterator[Change]:
    if isinstance(node, Arithmetic) and node.operator in "+-":
        sign = "-" if node.operator == "+" else "+"
        yield replace(node, operator=sign), f"{sign} for {node.operator}"
    if isinstance(node, Negate):
        yield node.operand, "no minus sign"
    elif is_term:
        yield Negate(node), "a minus sign"


def _constants(node: Node, _: bool) -> Iterator[Change]:
    if isinstance(node, Number):
        c = node.value
        near = {c * 2, c / 2, c + 1, c - 1, c + 2, c - 2, c * 3, c / 3, c * 4, c / 4, c * 10, c / 10, c * c}
        for value in sorted(near | set(map(Fraction, (1, 2, 3, 4, 6, 8))), key=lambda value: (abs(value - c), value)):
            if value > 0 and value != c and (value.denominator == 1 or c.denominator > 1):
                yield tree.number(value), f"{value} for {to_text(node)}"


def _factors(factors: Sequence[Node], node: Node, is_term: bool) -> Iterator[Change]:
    if is_term:
        for factor in factors:
            yield Arithmetic("*", factor, node), f"a factor {to_text(factor)}"
            yield Arithmetic("/", node, factor), f"a factor 1/{to_text(factor)}"


def _powers(node: Node, _: bool) -> Iterator[Change]:
    if isinstance(node, Arithmetic) and node.operator in "+-":
        yield Arithmetic("^", node, _TWO), f"a square on {to_text(node)}"
    elif isinstance(node, Call) and node.function == Name("sqrt"):
        yield node.arguments[0], "no square root"
