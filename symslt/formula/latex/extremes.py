"""`a \\wedge b` and `a \\vee b` between numbers, which are their minimum and their maximum."""

from __future__ import annotations

from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import logic, terms
from symslt.formula.latex.items import BRACE, LETTER, NUMBER, ROW, TEXT, WORD, Items, LatexItem, cover, has, split
from symslt.formula.latex.readings import Reading
from symslt.formula.latex.spelling import ARROWS, BIG_OPERATORS, MOMENTS, ORDERS, OTHER_OPERATORS, STATING
from symslt.formula.tree import Node

MIN, MAX = "min", "max"
_BETWEEN_NUMBERS = {"and": MIN, "or": MAX}
_WEDGES = (r"\wedge", r"\vee", "∧", "∨")  # `\land` and `\lor` are connectives wherever they can be
_ENDS = {"and", "or", *ARROWS, ",", ":", TEXT, r"\quad", r"\forall", r"\exists", ROW}
_BRACKETS = ("(", "[", r"\{", BRACE)


def with_signs_told(items: Items, reading: Reading) -> Items:
    """The items of a statement, with the head `MIN` or `MAX` for each sign that stands between numbers."""
    if reading.in_document or not has(items, STATING) or not any(item.source in _WEDGES for item in items):
        return items
    pieces, ends = split(items, _ENDS)
    told = list(pieces[0])
    for left, end, right in zip(pieces, ends, pieces[1:], strict=False):
        is_extreme = end.source in _WEDGES and left and right and _joins_numbers(left, end, right, reading)
        told += [as_extreme(end) if is_extreme else end, *right]
    return told


def as_extreme(item: LatexItem) -> LatexItem:
    """A connective as the sign of a minimum or a maximum; any other item as it is."""
    if item.head not in _BETWEEN_NUMBERS:
        return item
    return replace(item, head=_BETWEEN_NUMBERS[item.head], source=item.written)


def _joins_numbers(left: Items, sign: LatexItem, right: Items, reading: Reading) -> bool:
    if not (_states(left) and _states(right)):
        return not any(_may_be_event(piece, reading) for piece in (left, right))
    (*_, before), (after, *_) = split(left, ORDERS)[0], split(right, ORDERS)[0]
    directions = {item.head[0] for item in (*left, *right) if item.head in STATING}
    may_chain = has(left, ORDERS) and has(right, ORDERS) and directions in ({"<"}, {">"})
    is_odd = list(before) == list(after) or any(len(side) == 1 and has(side, [NUMBER]) for side in (before, after))
    return may_chain and not is_odd and reading.second("does this join two statements, or two numbers?", [sign])


def _states(items: Items) -> bool:
    if len(items) == 1 and items[0].head in _BRACKETS:
        return _states(items[0].parts)
    return has(items, {*STATING, "not"})


def _may_be_event(items: Items, reading: Reading) -> bool:
    """Whether it is a statement in brackets, or a capital such as A that stands nowhere as a number."""
    if len(items) == 1 and _states(items):
        return True
    name = items[0].text
    return logic.is_symbol(items) and name[0] in "ABCDEFGH" and reading.usage.numbers.isdisjoint([name, f"{name}_"])


def extreme(items: Items, reading: Reading) -> Node | None:
    """The minimum or the maximum, if the items are terms with one of the signs between them."""
    pieces, signs = split(items, [MIN, MAX])
    if not signs:
        return None
    is_mixed = len({sign.head for sign in signs}) > 1
    if is_mixed or any(has(piece[1:], ["+", "-"]) for piece in pieces) or any(map(_is_open_ended, pieces[:-1])):
        raise FormulaError(f"it is not clear what {signs[0].written} joins; add brackets", cover(items))
    return tree.call(signs[0].head, *(terms.expression(piece, reading, cover(items)) for piece in pieces))


def _is_open_ended(items: Items) -> bool:
    """Whether an operator among them, such as a sum or a mean with no brackets, may take in what follows."""
    return any(
        (
            item.head == WORD
            and item.text in BIG_OPERATORS | OTHER_OPERATORS
            and not has(items[k + 1 : k + 2], _BRACKETS)
        )
        or (item.head in (LETTER, WORD) and item.text in MOMENTS and not has(items[k + 1 : k + 3], _BRACKETS))
        for k, item in enumerate(items)
    )
