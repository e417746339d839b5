"""Events written as sets: unions, intersections, differences and complements."""

from __future__ import annotations

from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import binders, ellipsis, logic, terms
from symslt.formula.latex.items import BRACE, LETTER, SCRIPTS, WORD, Items, LatexItem, cover, has, outline, within
from symslt.formula.latex.readings import Reading, variables
from symslt.formula.latex.spelling import STATING
from symslt.formula.tree import Binder, Connective, Node

_SIGNS = {r"\cup": "or", r"\cap": "and", r"\setminus": "and"}
_KINDS = {"bigcup": "any", r"\cup": "any", "bigcap": "all", r"\cap": "all"}
_COMPLEMENTS = ("^{c}", "^{C}", r"^{\complement}")
_BRACKETS = ("(", "[", r"\{", BRACE)


def of_sets(items: Items, reading: Reading) -> Node | None:
    """The statement that an event happens, if its outermost operation is one on sets. None for any other formula."""
    cuts = [k for k, item in enumerate(items) if item.head in _SIGNS and not _is_big(items[k:])]
    if _is_big(items):
        return _over_a_range(items, cuts, reading)
    if has(items, {*STATING, "and", "or", ","}):
        return None
    if cuts:
        return _combined(items, cuts, reading)
    if inside := _complemented(items, reading):
        return tree.Not(logic.formula(inside, reading, is_event=True), span=cover(items))
    if len(items) == 1 and items[0].head in _BRACKETS and not has(items[0].parts, [",", ":"]):
        return logic.formula(items[0].parts, reading, items[0].span, is_event=True)
    return None


def is_set(items: Items, reading: Reading) -> bool:
    """Whether their outermost operation is one on sets."""
    if len(items) == 1 and items[0].head in _BRACKETS:
        return is_set(items[0].parts, reading)
    return bool(items) and (_is_big(items) or has(items, _SIGNS) or bool(_complemented(items, reading)))


def _complemented(items: Items, reading: Reading) -> Items:
    """The B of `B^c` or `\\overline{B}`; nothing if the items are no complement."""
    if not items or not all(item.head in SCRIPTS for item in items[1:]):
        return ()
    first, *scripts = items
    if marks := [script for script in scripts if outline([script]) in _COMPLEMENTS]:
        return [item for item in items if item is not marks[0]]
    if (first.head, first.text) == ("accent", "bar") and not scripts:
        return first.parts
    is_barred = first.head == LETTER and first.text.endswith("_bar")
    if is_barred and reading.second("is this an event of its own, or a complement?", items, first.text):
        return [replace(first, text=first.text.removesuffix("_bar")), *scripts]
    return ()


def _is_big(items: Items) -> bool:
    """Whether they start with `\\bigcup_i` or `\\cup_i`."""
    return _operator(items[0]) in _KINDS and has(items[1:2], ["_", "^"])


def _operator(item: LatexItem) -> str:
    return item.text if item.head == WORD else item.head


def _combined(items: Items, cuts: list[int], reading: Reading) -> Node:
    near, signs = cover(items), {items[k].head for k in cuts}
    if len(signs) > 1:
        raise FormulaError("it is not clear which of these operations on events comes first; add brackets", near)
    pieces = [items[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(items)], strict=True)]
    if any(piece and _is_big(piece) and _reaches(piece, items[end:]) for piece, end in zip(pieces, cuts, strict=False)):
        raise FormulaError("it is not clear where the union or intersection over a range ends; add brackets", near)
    (sign,) = signs
    parts = [
        ellipsis.DOTS if outline(piece) == r"\dots" else logic.formula(piece, reading, near, is_event=True)
        for piece in pieces
    ]
    if ellipsis.DOTS in parts:
        return (sign in _KINDS and ellipsis.folded(_KINDS[sign], parts)) or reading.opaque(items, "these dots")
    value = parts[0]
    for part in parts[1:]:
        value = Connective(_SIGNS[sign], value, tree.Not(part) if sign == r"\setminus" else part, span=near)
    return value


def _reaches(operation: Items, later: Items) -> bool:
    """Whether the variable of a union or an intersection stands in the later items too, outside a range of its own."""
    below = next((item.parts for item in operation[1:3] if item.head == "_"), ())
    return not _is_big(later[1:] or later) and not variables(below).isdisjoint(item.text for item in within(later))


def _over_a_range(items: Items, cuts: list[int], reading: Reading) -> Node:
    if cuts or has(items, ["and", "or", ","]):
        if not cuts or has(items, {*STATING, "and", "or", ","}):
            raise FormulaError("it is not clear where this operator ends; add brackets", items[0].span)
        return _combined(items, cuts, reading)
    cursor = terms.Cursor(items, reading)
    operator, limits = cursor.take(), cursor.scripts()
    if not (clauses := binders.clauses("sum", limits, reading)):
        return reading.opaque([operator], "this range of events")
    with reading.binding(limits["_"].parts, clauses=clauses):
        body = logic.formula(items[cursor.at :], reading, operator.span, is_event=True)
    return Binder(_KINDS[_operator(operator)], body, clauses, span=cover(items))
