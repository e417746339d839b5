"""Relations, connectives and quantifiers, and the conditions under a big operator or beside a formula."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from symslt.formula import tree
from symslt.formula.errors import AmbiguousFormula, FormulaError
from symslt.formula.latex import brackets, terms
from symslt.formula.latex.items import LETTER, NUMBER, SCRIPTS, TEXT, Item, Items, cover, has, outline, split, within
from symslt.formula.latex.readings import Reading
from symslt.formula.latex.spelling import DEFINING, OTHER_RELATIONS, RELATIONS
from symslt.formula.tree import Clause, Compare, Connective, Name, Node, Span

_QUANTIFIERS = {r"\forall": "all", r"\exists": "any"}
_CONNECTIVES = (({"<=>"}, "<=>"), ({"=>"}, "=>"), ({"or", r"\cup"}, "or"), ({"and", r"\cap", ","}, "and"))
_COUNTERS = {"i", "j", "k", "l", "m", "n", "ell"}
_OO = Name("oo")


def formula(items: Items, reading: Reading, near: Span | None = None) -> Node:
    """A term, or a statement about terms."""
    if not items:
        raise FormulaError("something is missing here", near)
    near = cover(items)
    if items[0].head in _QUANTIFIERS:
        return _quantified(items, reading)
    for heads, word in _CONNECTIVES:
        pieces = split(items, heads)[0]
        if pieces[1:] and (word.endswith(">") or all(map(is_statement, pieces)) or not has(items, RELATIONS)):
            parts = [formula(piece, reading, near) for piece in pieces]
            if word.endswith(">"):  # `A => B => C` says that each follows from the last
                parts, word = [Connective(word, *pair) for pair in pairwise(parts)], "and"
            return replace(reduce(lambda left, right: Connective(word, left, right), parts), span=near)
    if items[0].head == "not":
        return tree.Not(formula(items[1:], reading, near), span=near)
    if has(items, RELATIONS):
        return relation(items, reading)
    if len(items) == 1 and items[0].head != "[" and is_statement(items):
        return formula(items[0].parts, reading, near)
    return terms.expression(items, reading)


def is_statement(items: Items) -> bool:
    if len(items) == 1 and items[0].head in ("(", "[", r"\{", "{"):
        return is_statement(items[0].parts)
    return has(items, {*RELATIONS, "not", "and", "or", "=>", "<=>", *_QUANTIFIERS})


def event(items: Items, reading: Reading, near: Span) -> Node:
    """What `P` or an indicator is applied to."""
    try:
        return formula(items, reading, near)
    except AmbiguousFormula:
        raise
    except FormulaError:
        if not (reading.in_document and items):
            raise
        return reading.opaque(items, "this event")


def relation(items: Items, reading: Reading) -> Node:
    near = cover(items)
    if other := next((item for item in items if item.head in OTHER_RELATIONS), None):
        raise FormulaError(f"the formula language has no relation {other.head}", other.span)
    sides, signs = split(items, RELATIONS)
    relations = tuple("==" if sign.head in DEFINING else sign.head for sign in signs)
    if relations == ("in",) and (bounds := _interval(sides[1], reading)):
        low, above, below, high = bounds
        member = terms.expression(sides[0], reading, near)
        operands = (*[low] * (low != tree.Negate(_OO)), member, *[high] * (high != _OO))
        relations = (*[above] * (low != tree.Negate(_OO)), *[below] * (high != _OO))
        return Compare(operands, relations, span=near) if relations else Compare((member, Name("Reals")), ("in",))
    readers = [brackets.members if sign.endswith("in") else terms.expression for sign in ("", *relations)]
    return Compare(
        tuple(read(side, reading, near) for read, side in zip(readers, sides, strict=True)), relations, span=near
    )


def _interval(items: Items, reading: Reading) -> tuple[Node, str, str, Node] | None:
    if re.fullmatch(r"R_bb[_^]\{(\+|> 0|>= 0)\}", written := outline(items)):
        closed = ">=" in written or ("+" in written and reading.second("is 0 in this set?", items, safe=True))
        return tree.number(0), "<=" if closed else "<", "<", _OO
    ends = split(items[0].parts, [","])[0] if len(items) == 1 and items[0].head in ("(", "[") else []
    if len(ends) != 2:
        return None
    low, high = (terms.expression(end, reading, items[0].span) for end in ends)
    return low, "<" if items[0].head == "(" else "<=", "<" if items[0].text == ")" else "<=", high


def _quantified(items: Items, reading: Reading) -> Node:
    ends = [k for k, item in enumerate(items) if item.head in (":", r"\quad") or item.text.startswith(("s.t", "such"))]
    commas = [k for k, item in enumerate(items) if item.head == ","]
    cut = ends[0] if ends else next((k for k in commas if has(items[:k], RELATIONS)), commas[-1] if commas else 0)
    body = formula(items[cut + 1 :], reading, cover(items))
    return replace(quantified(_QUANTIFIERS[items[0].head], items[1:cut], body, reading), span=cover(items))


def quantified(kind: str, variables: Items, body: Node, reading: Reading) -> Node:
    bound = _clauses(kind, variables, reading) if variables else None
    if not bound:
        raise FormulaError("a quantifier needs its variable, and a colon or a comma before what it governs", body.span)
    return tree.Binder(kind, body, bound, span=body.span)


def conditions(items: Items, reading: Reading) -> list[Node]:
    """A list such as `x, y > 0`, `0 < \\epsilon, \\delta < 1` or `i = 1, \\dots, n`."""
    pieces = [piece for piece in split(items, [",", ";", "and"])[0] if piece]
    sides = split(items, ["=="])[0]
    if len(sides) == 2 and (whole := brackets.integers(split(sides[1], [","])[0], reading, cover(items))):
        return [Compare((terms.expression(sides[0], reading, cover(items)), whole), ("in",))]
    found: list[Node] = []
    waiting: list[Items] = []
    lower: Items = ()
    for k, piece in enumerate(pieces):
        sides, signs = split(piece, RELATIONS)
        if not signs:
            waiting.append(piece)
        elif _opens_range(piece, pieces[k + 1 :]) and not reading.second(
            "do both bounds hold for both?", items, safe=True
        ):
            lower, waiting = piece[:2], [sides[1]]
        else:
            rest = piece[len(sides[0]) :]
            found += [formula([*lower, *subject, *rest], reading) for subject in (*waiting, sides[0])]
            lower, waiting = (), []
    if any(not is_symbol(piece) for piece in waiting):
        raise FormulaError("this is not a condition", cover(waiting[0]))
    return found


def _opens_range(piece: Items, later: list[Items]) -> bool:
    closing = next((following for following in later if not is_symbol(following)), ())
    shapes = [[item.head.rstrip("=") for item in part] for part in (piece, closing)]
    return shapes == [[NUMBER, "<", LETTER], [LETTER, "<", NUMBER]]


def is_symbol(items: Items) -> bool:
    return has(items[:1], [LETTER]) and all(item.head in SCRIPTS for item in items[1:])


def clauses(kind: str, limits: Mapping[str, Item], reading: Reading) -> tuple[Clause, ...] | None:
    """What the limits of a big operator range over; None where the formula language cannot say."""
    below = limits["_"].parts if "_" in limits else ()
    try:
        if "^" not in limits:
            return _clauses(kind, below, reading) if below else None
        if len(below) > 2 and _variable(below[:1]) and below[1].head == "==":
            ends = (terms.expression(end, reading, limits["^"].span) for end in (below[2:], limits["^"].parts))
            return (Clause(below[0].text, tree.Range(*ends)),)
    except FormulaError:
        if not reading.in_document:
            raise
    return None


def _variable(items: Items) -> str:
    primed = has(items[:1], [LETTER]) and all(item.head == "'" for item in items[1:])
    return items[0].text + "'" * len(items[1:]) if primed else ""


def _clauses(kind: str, below: Items, reading: Reading) -> tuple[Clause, ...] | None:
    head, *tests = split(below, [":", r"\mid", TEXT])[0]
    condition = formula(tests[0], reading, cover(below)) if len(tests) == 1 else None
    sides, signs = split(head, RELATIONS | {r"\sim"})
    heads = [sign.head for sign in signs]
    variables = [_variable(piece) for piece in split(sides[0], [","])[0]]
    adds = kind in ("sum", "prod")
    found: list[Clause] = []
    if all(variables) and not signs:  # over a range that the author left unsaid
        found = [Clause(name, Name(f"{name}_range") if adds or reading.in_document else None) for name in variables]
    elif all(variables) and heads == [r"\sim"] and kind in ("E", "P", "Var"):
        found = [Clause(name, law=terms.expression(sides[1], reading, cover(head))) for name in variables]
    elif all(variables) and heads == ["in"] and not _interval(sides[1], reading):
        found = [Clause(name, brackets.members(sides[1], reading, cover(head))) for name in variables]
    elif heads[:1] == ["=="] and variables[0] and (listed := conditions(head, reading)[0]) and has(head, [r"\dots"]):
        found = [Clause(variables[0], listed.operands[1])] if isinstance(listed, Compare) else []
    elif (
        len(heads) == 2 and set(heads) <= {"<", "<="} and (name := _variable(sides[1])) and (adds or name in _COUNTERS)
    ):
        found = [
            Clause(name, tree.Range(_end(sides[0], heads[0], "+", reading), _end(sides[2], heads[1], "-", reading)))
        ]
    elif heads in ([">="], [">"]) and variables[0] and not variables[1:] and (adds or variables[0] in _COUNTERS):
        found = [Clause(variables[0], tree.Range(_end(sides[1], heads[0], "+", reading), _OO))]
    elif not adds and signs and not has(head, [",", r"\sim"]) and kind not in ("E", "P", "Var"):
        name = _variable(sides[1]) if len(sides) == 3 else _lone_letter(sides[0])
        if name and name not in _COUNTERS:
            found = [
                Clause(
                    name, Name("Reals") if _variable(sides[len(sides) // 3]) else None, None, relation(head, reading)
                )
            ]
    if not found or tests[1:]:
        return None
    *outer, last = found
    both = Connective("and", last.condition, condition) if last.condition and condition else None
    return (*outer, replace(last, condition=both or condition or last.condition))


def _lone_letter(items: Items) -> str:
    letters = {item.text for item in within(items) if item.head == LETTER}
    return letters.pop() if len(letters) == 1 else ""


def _end(items: Items, relation: str, step: str, reading: Reading) -> Node:
    end = terms.expression(items, reading)
    return end if "=" in relation or end == _OO else tree.Arithmetic(step, end, tree.number(1))
