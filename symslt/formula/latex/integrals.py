"""An integral on the real line: its limits, and the differential that ends it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import binders, brackets, logic, terms
from symslt.formula.latex.items import LETTER, NUMBER, SCRIPTS, WORD, Items, LatexItem, has, outline, within
from symslt.formula.latex.readings import Reading, bare_names
from symslt.formula.latex.spelling import ORDERS
from symslt.formula.parts import is_never_negative
from symslt.formula.tree import Binder, Call, Compare, ForClause, Interval, Name, Node
from symslt.formula.vocabulary import PROCESSES, USUAL_FUNCTIONS

_OO, _REALS = Name("oo"), Name("Reals")
_MEASURES = re.compile(r"mu|nu|pi|rho|[A-Z](_\w+)?")
_AGAINST_A_LAW = r"an integral against a measure; for a law, write \mathbb{E}_{x \sim \mu}[f(x)]"
_NO_LIMITS = r"an integral without its limits; write \int_a^b or \int_{\mathbb{R}}"
_UNCLEAR_END = r"this integral; end it with one differential, as in \int_a^b f(x)\,dx"


class _Differential(NamedTuple):
    """`dx`, or a fraction with it at the end of its numerator, as items `start` to `stop` of an expression."""

    start: int
    stop: int
    variable: str
    is_marked: bool  # its d is upright, or has a space before it
    rest: Items = ()  # the fraction without it


class _Unreadable(Exception):
    """Its argument says what the formula language cannot express."""


def integral(cursor: terms.Cursor) -> Node | str:
    """The integral at the cursor. If it is none that can be read, the cursor stays, and this says what it is."""
    start = cursor.at
    try:
        return _integral(cursor)
    except _Unreadable as error:
        cursor.at = start
        return str(error)
    except FormulaError:
        if not cursor.reading.in_document:
            raise
        cursor.at = start
        return "this integral"


def _integral(cursor: terms.Cursor) -> Node:
    sign, reading, limits = cursor.take(), cursor.reading, cursor.scripts()
    end = _closing(cursor.items, cursor.at)
    inside = [*cursor.items[cursor.at : end.start], *end.rest]
    clause = _clause(end.variable, limits, reading)
    with reading.binding([LatexItem(LETTER, sign.span, end.variable)]):
        body = terms.expression(inside, reading) if inside else tree.number(1)
    _refuse_hidden_argument(body, end.variable, reading)
    cursor.at = end.stop
    return Binder("integral", body, (clause,))


def _differentials(items: Items, start: int) -> Iterator[_Differential | None]:
    """What may be a differential, from `start` on; and None for each sign of a further integral."""
    k = start
    while k < len(items):
        item, found = items[k], _differential(items, k)
        if item.head == WORD and item.text == "int":
            yield None
        elif item.head == r"\frac" and not _differential(item.parts[1].parts, 0):
            top, bottom = item.parts
            inner = (_differential(top.parts, j) for j in range(len(top.parts)))
            if last := next((one for one in inner if one and one.stop == len(top.parts)), None):
                above = top.parts[: last.start] or (LatexItem(NUMBER, top.span, "1"),)
                rest = replace(item, parts=(replace(top, parts=above), bottom))
                found = last._replace(start=k, stop=k + 1, rest=[rest])
        if found:
            yield found
        k = found.stop if found else k + 1


def _differential(items: Items, k: int) -> _Differential | None:
    first = items[k] if items[k:] else LatexItem("", (0, 0))
    if first.head == WORD and re.fullmatch("d[a-z]", first.text):  # `\mathrm{dx}`
        return _Differential(k, k + 1, first.text[1], is_marked=True)
    if (first.head, first.text) != (LETTER, "d") or not has(items[k + 1 : k + 2], [LETTER]):
        return None
    if _differential(items, k + 1) and (items[k + 1].spaced or items[k + 1].shape):  # `d\,dx`
        return None
    stop = next((j for j in range(k + 2, len(items)) if items[j].head != "'"), len(items))
    return _Differential(k, stop, items[k + 1].text + "'" * (stop - k - 2), bool(first.shape or first.spaced))


def _closing(items: Items, start: int) -> _Differential:
    """The differential of the integral whose integrand begins at `start`. `d` may be a dimension too."""
    found = list(_differentials(items, start))
    if sum(bool(one and one.is_marked) for one in found) > found.count(None):
        found = [one for one in found if not one or one.is_marked]
    unclosed, closing = 1, None
    for one in found:
        if closing and one and not unclosed:
            between = items[closing.stop : one.start]
            if one.is_marked or one.variable == closing.variable or not has(between, ["+", "-"]):
                raise _Unreadable(_UNCLEAR_END)
        else:
            unclosed += -1 if one else 1
            closing = closing or (None if unclosed else one)
    if not closing:
        raise _Unreadable(_UNCLEAR_END)
    _check_what_follows(closing, items[closing.stop :], items[:start])
    return closing


def _check_what_follows(closing: _Differential, after: Items, before: Items) -> None:
    is_measure = _MEASURES.fullmatch(closing.variable)
    if closing.variable in tuple("WBXMZS") and has(after[:1], ["_"]):
        raise _Unreadable(f"a stochastic integral; {PROCESSES}")
    if is_measure and has(after[:1], ["(", *SCRIPTS]):
        raise _Unreadable(_AGAINST_A_LAW)
    if has(after[:1], SCRIPTS):
        raise _Unreadable("a script on a differential; give the variable a plain letter")
    ends = (k for k, item in enumerate(after) if item.head in ("+", "-") or item.text == "int")
    letters = {item.text for item in within(after[: next(ends, len(after))])}
    if closing.variable in letters - {item.text for item in within(before[-2:])}:  # `\int_0^1 dx\, f(x)`
        raise _Unreadable(_UNCLEAR_END)


def _refuse_hidden_argument(body: Node, variable: str, reading: Reading) -> None:
    """In `\\int f\\,dx` and `\\int h\\,d\\mu`, the f and the h are no constants."""
    free, bare = tree.free_names(body), set(bare_names(body)) - {variable}
    if bare and variable not in free and _MEASURES.fullmatch(variable):
        raise _Unreadable(_AGAINST_A_LAW)
    doubtful = {*USUAL_FUNCTIONS, *reading.usage.functions} - {"E", "P"}
    if variable not in free:
        doubtful |= bare if reading.in_document else set("hpquvy")
    for name in sorted(name for name in bare if name in doubtful or name.rstrip("'") in USUAL_FUNCTIONS):
        raise _Unreadable(f"an integrand whose argument is left out; write {name}({variable}), or rename a constant")


def _clause(variable: str, limits: dict[str, LatexItem], reading: Reading) -> ForClause:
    if not limits and reading.in_theorem and not _MEASURES.fullmatch(variable):
        return ForClause(variable, binders.UNSAID)
    if "_" not in limits:
        raise _Unreadable(_AGAINST_A_LAW if _MEASURES.fullmatch(variable) else _NO_LIMITS)
    below, near = limits["_"].parts, limits["_"].span
    if "^" in limits:
        ends = (end[2:] if outline(end[:2]) == f"{variable} ==" else end for end in (below, limits["^"].parts))
        return ForClause(variable, Interval(*(terms.expression(end, reading, near) for end in ends)))
    if outline(below[:2]) == f"{variable} in" and not has(below, [":", ","]):
        below = below[2:]
    if outline(below) in ("R_bb", "R_bf"):
        return ForClause(variable, _REALS)
    if bounds := logic.interval(below, reading):
        return _between(variable, *bounds)
    if outline(below[:4]) == f"{variable} in R_bb :":
        below = below[4:]
    if logic.is_statement(below) and not has(below, [":"]):
        condition = logic.formula(below, reading)
        is_of_numbers = has(below, ORDERS) and not has(list(within(below)), ["|", r"\|", r"\lvert", r"\lVert"])
        if variable in tree.free_names(condition) and (is_of_numbers or not reading.in_document):
            return ForClause(variable, _REALS, None, condition)
    elif logic.is_symbol(below) and not (reading.in_document or has(below, ["^"])):
        return ForClause(variable, brackets.members(below, reading, near))
    raise _Unreadable("an integral over this set; it has intervals and other sets of real numbers")


def _between(variable: str, low: Node, above: str, below: str, high: Node) -> ForClause:
    """`[a, b]` is empty if b < a, where an integral from a to b changes its sign."""
    are_in_order = isinstance(low, tree.Number) and isinstance(high, tree.Number) and low.value <= high.value
    if are_in_order or low == tree.Negate(_OO) or high == _OO:
        return ForClause(variable, Interval(low, high))
    return ForClause(variable, _REALS, None, Compare((low, Name(variable), high), (above, below)))


def finiteness(relation: Node) -> Node:
    """`\\int ... < \\infty` says that an integrand which is never negative is integrable."""
    match relation:
        case Compare((Binder("integral", body, (_,)) as total, Name("oo")), ("<",)) if _is_unsigned(body):
            if isinstance(body, Call) and body.function == Name("abs"):
                body = body.arguments[0]
            return replace(total, kind="integrable", body=body, span=relation.span)
    return relation


def _is_unsigned(node: Node) -> bool:
    match node:
        case tree.Number() | tree.Arithmetic("^", Name("e") | tree.Number()) | Call(Name("sqrt" | "P")):
            return True
        case tree.Arithmetic("+" | "*" | "/", left, right):
            return _is_unsigned(left) and _is_unsigned(right)
    return is_never_negative(node)
