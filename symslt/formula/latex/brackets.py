"""What stands between brackets: a term, a list of arguments, a norm, a set, or cases."""

from __future__ import annotations

import re
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import AmbiguousFormula, FormulaError
from symslt.formula.latex import binders, ellipsis, logic, terms
from symslt.formula.latex.coordinates import NORMS
from symslt.formula.latex.grouping import conditioning_bar
from symslt.formula.latex.items import BRACE, LETTER, NUMBER, ROW, SCRIPTS, TEXT, Items, LatexItem, has, outline, split
from symslt.formula.latex.readings import Reading, stem
from symslt.formula.latex.spelling import CLOSERS, ORDERS, RELATIONS
from symslt.formula.tree import Node, Span
from symslt.formula.vocabulary import MATRICES

_ROUNDINGS = {r"\lfloor": "floor", r"\lceil": "ceil"}
_FACTORS = {LETTER, NUMBER, *CLOSERS, *SCRIPTS}
_OTHERWISE = ("otherwise", "else", "o.w", "ow", "o/w", "elsewhere")


def is_matched(item: LatexItem) -> bool:
    """`[0, 1)` is an interval, and nothing else."""
    return item.head not in ("(", "[") or item.text == CLOSERS[item.head][0]


def bracketed(cursor: terms.Cursor, item: LatexItem) -> Node:
    reading, parts = cursor.reading, item.parts
    if item.head in _ROUNDINGS:
        return tree.call(_ROUNDINGS[item.head], cursor.read(item))
    if item.head in (r"\lvert", r"\lVert"):
        return _size(cursor, item)
    if item.head == r"\langle" and len(pair := arguments(item, reading)) == 2 and cursor.head() != "_":
        return tree.call("inner", *pair)
    if item.head == "cases":
        return _cases(item, reading)
    if item.head == "[" and has(parts, ORDERS) and not has(parts, [","]):
        return tree.call("indicator", logic.event(parts, reading, item.span))
    if item.head in ("(", "[", r"\{", BRACE) and not has(parts, {",", ":", ";", *RELATIONS}):
        if not is_matched(item):
            raise FormulaError(f"this {item.head} is closed by {item.text}", item.span)
        stands_alone = item.head == r"\{" or (
            item.head == "[" and not has(cursor.items[: cursor.at - 1][-1:], _FACTORS)
        )
        if stands_alone and logic.is_symbol(parts) and not has(parts, ["^"]) and cursor.head() not in SCRIPTS:
            return reading.opaque([item], "a set, or a whole or fractional part, in these brackets")
        if conditioning_bar(parts) is None:
            return cursor.read(item)
    if reading.in_theorem and (collection := _collection(item, reading)):
        return collection
    return reading.opaque([item], f"this; {MATRICES}" if item.head == "matrix" else "this")


def _collection(item: LatexItem, reading: Reading) -> Node | None:
    """`(a_1, \\dots, a_n)`, `\\{x \\in S : f(x) > 0\\}`, `\\{f(x) : x \\in S\\}`, or the event `\\{X > 0\\}`."""
    if item.head == "(":
        return _sequence(item, reading)
    if item.head != r"\{":
        return None
    sides = split(item.parts, [":", r"\mid"])[0]
    if len(sides) == 1:
        return logic.formula(item.parts, reading, item.span) if logic.is_statement(item.parts) else None
    is_filter = has(sides[0], ["in"]) or (logic.is_symbol(sides[0]) and not has(sides[1], ["in"]))
    limits = {"_": replace(item, parts=item.parts if is_filter else tuple(sides[1]))}
    if len(sides) != 2 or not (clauses := binders.clauses("all", limits, reading)):
        return None
    return tree.Binder(
        "{}", tree.Name(clauses[0].variable) if is_filter else argument(sides[0], reading, item.span), clauses
    )


def _sequence(bracket: LatexItem, reading: Reading) -> Node | None:
    members = ellipsis.listed(split(bracket.parts, [","])[0], reading, bracket.span)
    if members and isinstance(members[0], tree.Binder) and members[0].kind == "()":
        return replace(members[0], kind="[]")
    return None


def argument(items: Items, reading: Reading, near: Span) -> Node:
    """A term that only a function sees, so that a document can do without understanding it."""
    try:
        return terms.expression(items, reading, near) if reading.in_document else terms.enclosed(items, reading, near)
    except AmbiguousFormula:
        raise
    except FormulaError:
        if not (reading.in_document and items):
            raise
        return reading.opaque(items, "this")


def arguments(bracket: LatexItem, reading: Reading) -> tuple[Node, ...]:
    if not is_matched(bracket):
        raise FormulaError(f"this {bracket.head} is closed by {bracket.text}", bracket.span)
    if reading.in_theorem and has(bracket.parts, [r"\dots"]) and (sequence := _sequence(bracket, reading)):
        return (sequence,)
    if conditioning_bar(bracket.parts) is not None or (has(bracket.parts, [r"\dots"]) and has(bracket.parts, [","])):
        return (reading.opaque([bracket], "these arguments"),)
    return tuple(argument(piece, reading, bracket.span) for piece in split(bracket.parts, [",", ";"])[0])


def _size(cursor: terms.Cursor, item: LatexItem) -> Node:
    """An absolute value, a norm, or the number of a set's members."""
    reading = cursor.reading
    doubled = item.head == r"\lvert" and [part.head for part in item.parts] == [r"\lvert"]
    inside = argument((item.parts[0] if doubled else item).parts, reading, item.span)
    if item.head == r"\lvert" and not doubled:
        is_set = "_cal" in stem(inside) or stem(inside) in reading.usage.sets
        return tree.call("card" if is_set else "abs", inside)
    if cursor.head() == "^" and cursor.head(1) == "_":
        power, kind = cursor.take(), cursor.take()
        return tree.Arithmetic("^", _norm(inside, kind, reading), cursor.read(power))
    return _norm(inside, cursor.take() if cursor.head() == "_" else None, reading)


def _norm(inside: Node, kind: LatexItem | None, reading: Reading) -> Node:
    """A document's unmarked norm need not be the Euclidean one."""
    if kind is None or (outline(kind.parts) == "2" and not reading.in_document):
        return tree.call("norm", inside)
    if outline(kind.parts) in NORMS and not reading.in_document:
        return tree.call(NORMS[outline(kind.parts)], inside)
    is_of_matrices = outline(kind.parts) in ("F", "op", "o p", "*", "HS")
    return tree.call("norm", inside, reading.opaque([kind], "this norm" + f"; {MATRICES}" * is_of_matrices))


def members(items: Items, reading: Reading, near: Span) -> Node:
    """A set, as it stands after `\\in`."""
    bracket = items[0] if len(items) == 1 else LatexItem("", near)
    pieces = split(bracket.parts, [","])[0]
    if bracket.head == "[" and len(pieces) == 1:
        return tree.Range(tree.number(1), terms.expression(bracket.parts, reading, near), span=near)
    if bracket.head == r"\{" and (whole := integers(pieces, reading, near)):
        return whole
    if bracket.head == r"\{" and outline(bracket.parts) == r"\pm 1":
        return tree.Listed((tree.number(-1), tree.number(1)), span=near)
    if bracket.head == r"\{" and not has(bracket.parts, {":", ";", r"\dots", r"\mid", "|", *RELATIONS}):
        return tree.Listed(tuple(argument(piece, reading, near) for piece in pieces), span=near)
    written = outline(items)
    if re.fullmatch(r"N_bb[_^]\{[+*]\}|[NZ]_bb[_^]\{(> 0|>= 1|\+ \+)\}|Z_bb\^\{\+\}", written):
        return tree.Range(tree.number(1), tree.Name("oo"), span=near)
    if re.fullmatch(r"N_bb_\{0\}|[NZ]_bb[_^]\{>= 0\}", written):
        return tree.Range(tree.number(0), tree.Name("oo"), span=near)
    if written in ("N_bb", "Z_bb_{+}"):
        first = 0 if reading.second("do the natural numbers start at 1, or at 0?", items, safe=True) else 1
        return tree.Range(tree.number(first), tree.Name("oo"), span=near)
    return argument(items, reading, near)


def integers(pieces: list[Items], reading: Reading, near: Span) -> Node | None:
    """`1, 2, \\dots, n`."""
    gap = next((k for k, piece in enumerate(pieces) if outline(piece) == r"\dots"), 0)
    shown = [outline(piece) for piece in pieces[:gap]]
    if not shown or len(pieces) > gap + 2 or not all(len(p) == 1 and p[0].head == NUMBER for p in pieces[:gap]):
        return None
    if not shown[0].isdigit() or shown != [str(int(shown[0]) + k) for k in range(gap)]:
        return None
    last = terms.expression(pieces[-1], reading, near) if pieces[gap + 1 :] else tree.Name("oo")
    return tree.Range(tree.number(int(shown[0])), last, span=near)


def _cases(item: LatexItem, reading: Reading) -> Node:
    """Where no case applies the value is undefined, and 1/0 says so."""
    value: Node = tree.Arithmetic("/", tree.number(1), tree.number(0))
    rows = [row for row in split(item.parts, [ROW])[0] if row]
    for row in reversed(rows):
        cut = next((k for k, part in enumerate(row) if k and part.head in ("&", TEXT, r"\quad", ",")), len(row))
        term = [part for part in row[:cut] if part.head not in ("&", ".")]
        words = " ".join(part.text for part in row[cut:] if part.head in (TEXT, LETTER, "word")).lower()
        condition = [part for part in row[cut:] if part.head not in ("&", r"\quad", ".", ";") and not _is_if(part)]
        condition = condition[has(condition[:1], [","]) : len(condition) - has(condition[-1:], [","])]
        if words.replace(" ", "").strip(".,") in _OTHERWISE and row is rows[-1]:
            value = terms.expression(term, reading, item.span)
        elif has(condition, RELATIONS) and not has(term, RELATIONS):
            test = logic.event(condition, reading, item.span)
            value = tree.Conditional(terms.expression(term, reading, item.span), test, value)
        else:
            return reading.opaque([item], "these cases")
    return value


def _is_if(item: LatexItem) -> bool:
    return item.head == TEXT and item.text.strip(", ").lower() in ("if", "for", "when")
