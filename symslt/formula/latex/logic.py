"""Relations and connectives, and the lists of conditions beside a formula."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from symslt.formula import tree
from symslt.formula.errors import AmbiguousFormula, FormulaError
from symslt.formula.latex import (
    binders,
    brackets,
    divergences,
    events,
    extremes,
    integrals,
    laws,
    optimisers,
    terms,
    words,
)
from symslt.formula.latex.items import LETTER, NUMBER, SCRIPTS, TEXT, Items, LatexItem, cover, has, outline, split
from symslt.formula.latex.readings import Reading
from symslt.formula.latex.spelling import ANY_RELATION, ARROWS, DEFINING, OTHER_RELATIONS, SIM, STATING
from symslt.formula.size import MAX_WIDTH, checked_size
from symslt.formula.tree import Compare, Connective, Name, Node, Span
from symslt.formula.vocabulary import MATRICES, ORDERS_OF_GROWTH

_CONNECTIVES = (({"or", r"\cup"}, "or"), ({"and", r"\cap", ","}, "and"))
ENTRIES = "each_entry"  # in a theorem: of a vector, what holds of each entry, and how many there are
_ENTRY = "◇"
_BOTH = "do both bounds hold for both?"
_OO = Name("oo")
_OUT_OF_SCOPE = dict.fromkeys([r"\preceq", r"\succeq", r"\prec", r"\succ"], MATRICES)
_OUT_OF_SCOPE |= dict.fromkeys([r"\lesssim", r"\gtrsim", r"\asymp"], ORDERS_OF_GROWTH)


def formula(items: Items, reading: Reading, near: Span | None = None, is_event: bool = False) -> Node:
    """A term, or a statement about terms. With `is_event` it is no number, and may be written as a set."""
    if not items:
        raise FormulaError("something is missing here", near)
    near, items = cover(items), extremes.with_signs_told(items, reading)
    if items[0].head in binders.QUANTIFIERS:
        return binders.leading_quantifier(items, reading)
    if is_event and not has(items, {*ARROWS, "not"}) and (found := events.of_sets(items, reading)):
        return found
    if reading.in_theorem and (cut := next((k for k, item in enumerate(items) if k and _quantifier(item)), 0)):
        body = items[: cut - has(items[cut - 1 : cut], [",", r"\quad"])]
        with reading.binding(items[cut + 1 :]):
            return binders.quantified(_quantifier(items[cut]), items[cut + 1 :], formula(body, reading, near), reading)
    if has(items, ARROWS):
        pieces, arrows = split(items, ARROWS)
        parts = [formula(piece, reading, near) for piece in pieces]
        return replace(chained(parts, [arrow.head for arrow in arrows], reading, items), span=near)
    if has(items, ["or"]) and has(items, [","]) and all(map(is_statement, split(items, ["or", ","])[0])):
        raise FormulaError('it is not clear what "or" joins beside a comma; add brackets', near)
    for heads, word in _CONNECTIVES:
        pieces = split(items, heads)[0]
        if pieces[1:] and (all(map(is_statement, pieces)) or not has(items, STATING)):
            parts = [formula(piece, reading, near, is_event) for piece in pieces]
            return replace(reduce(lambda left, right: Connective(word, left, right), parts), span=near)
    if items[0].head == "not":
        return tree.Not(formula(items[1:], reading, near, is_event), span=near)
    if has(items, ANY_RELATION):
        return relation(items, reading)
    if len(items) == 1 and items[0].head != "[" and is_statement(items):
        return formula(items[0].parts, reading, near, is_event)
    return terms.expression(items, reading)


def _quantifier(item: LatexItem) -> str:
    """The kind of a quantifier that follows its statement."""
    if item.head == r"\forall" or (item.head == TEXT and words.FOR_ALL.fullmatch(item.text)):
        return "all"
    return "any" if item.head == TEXT and item.text.strip(" ,") == "for some" else ""


def conjoined(statements: Sequence[Node]) -> Node:
    return reduce(lambda left, right: Connective("and", left, right), statements)


def chained(parts: Sequence[Node], arrows: Sequence[str], reading: Reading, items: Items) -> Node:
    """In `A => B => C` each follows from the last. To a logician it is `A => (B => C)`, and `<=>` binds loosest."""
    may_nest = arrows[1:] and "=>" in arrows and "if" not in arrows and arrows.count("<=>") < 2
    if may_nest and reading.second("does each arrow join its two neighbours?", items, safe=True):
        cut = arrows.index("<=>") + 1 if "<=>" in arrows else 0
        sides = [reduce(lambda q, p: Connective("=>", p, q), reversed(s)) for s in (parts[:cut], parts[cut:]) if s]
        return Connective("<=>", *sides) if cut else sides[0]
    links = zip(parts, arrows, parts[1:], strict=False)
    joined = [Connective("=>", q, p) if arrow == "if" else Connective(arrow, p, q) for p, arrow, q in links]
    return checked_size(conjoined(joined or parts))


def is_statement(items: Items) -> bool:
    if len(items) == 1 and items[0].head in ("(", "[", r"\{", "{"):
        return is_statement(items[0].parts)
    return has(items, {*STATING, "not", "and", "or", *ARROWS, *binders.QUANTIFIERS})


def event(items: Items, reading: Reading, near: Span) -> Node:
    """What `P` or an indicator is applied to."""
    try:
        return formula(items, reading, near, is_event=not reading.in_document)
    except AmbiguousFormula:
        raise
    except FormulaError:
        if not (reading.in_document and items):
            raise
        return reading.opaque(items, "this event")


def relation(items: Items, reading: Reading) -> Node:
    near = cover(items)
    sides, signs = split(items, ANY_RELATION)
    if [sign.head for sign in signs] == [SIM]:
        return laws.distributed(split(sides[0], [","])[0], signs[0], sides[1], reading)
    if other := next((item for item in items if item.head in OTHER_RELATIONS), None):
        advice = f"; {_OUT_OF_SCOPE[other.head]}" if other.head in _OUT_OF_SCOPE else ""
        raise FormulaError(f"the formula language has no relation {other.written}{advice}", other.span)
    relations = tuple("==" if sign.head in DEFINING else sign.head for sign in signs)
    if relations in (("in",), ("==",)) and (best := optimisers.optimiser(sides[0], relations[0], sides[1], reading)):
        return best
    if reading.in_theorem and relations == ("in",) and (power := _power_of_a_set(sides[1])):
        entry = LatexItem(LETTER, near, _ENTRY)
        holds = tree.Lambda((_ENTRY,), relation([entry, signs[0], *power[0]], reading))
        return tree.call(ENTRIES, terms.expression(sides[0], reading), holds, terms.expression(power[1], reading))
    if relations[1:] and relations[-1] == "in" and interval(sides[-1], reading):  # `a = b - c \in (0, 1)`
        cut = len(items) - len(sides[-1]) - 1
        return Connective("and", relation(items[:cut], reading), relation([*sides[-2], *items[cut:]], reading))
    if relations == ("not in",) and interval(sides[1], reading):
        return tree.Not(relation([*sides[0], replace(signs[0], head="in"), *sides[1]], reading), span=near)
    if relations == ("in",) and (bounds := interval(sides[1], reading)):
        low, above, below, high = bounds
        member = terms.expression(sides[0], reading, near)
        if low == tree.Negate(_OO) and high == _OO:
            return Compare((member, Name("Reals")), ("in",))
        if low == tree.Negate(_OO):
            return Compare((member, high), (below,), span=near)
        if high == _OO:
            return Compare((low, member), (above,), span=near)
        return Compare((low, member, high), (above, below), span=near)
    readers = [brackets.members if sign.endswith("in") else terms.expression for sign in ("", *relations)]
    operands = tuple(read(side, reading, near) for read, side in zip(readers, sides, strict=True))
    compared = Compare(operands, relations, span=near)
    return compared if reading.in_document else integrals.finiteness(divergences.finiteness(compared))


def _power_of_a_set(items: Items) -> tuple[Items, Items] | None:
    """The set and the n of `[0, 1]^n`, `\\{-1, 1\\}^n` or `\\mathbb{R}^n_+`."""
    powers = [item for item in items[1:] if item.head == "^" and has(item.parts, [LETTER, NUMBER])]
    base = [item for item in items if item not in powers]
    is_listed = len(base) == 1 and base[0].head in ("[", "(", r"\{") and has(base[0].parts, [",", r"\pm"])
    is_half_line = re.fullmatch(r"R_bb_\{(\+|> 0|>= 0)\}", outline(base))
    return (
        (base, powers[0].parts)
        if len(powers) == 1 and (is_listed or is_half_line) and not has(powers[0].parts, "*")
        else None
    )


def interval(items: Items, reading: Reading) -> tuple[Node, str, str, Node] | None:
    if re.fullmatch(r"R_bb[_^]\{(\+|> 0|>= 0)\}", written := outline(items)):
        closed = ">=" in written or (
            "+" in written and (reading.in_theorem or reading.second("is 0 in this set?", items, safe=True))
        )
        return tree.number(0), "<=" if closed else "<", "<", _OO
    ends = split(items[0].parts, [","])[0] if len(items) == 1 and items[0].head in ("(", "[") else []
    if len(ends) != 2:
        return None
    low, high = (terms.expression(end, reading, items[0].span) for end in ends)
    return low, "<" if items[0].head == "(" else "<=", "<" if items[0].text == ")" else "<=", high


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
        sides, signs = split(piece, STATING)
        if not signs:
            waiting.append(piece)
        elif [sign.head for sign in signs] == [SIM] and not lower:
            found += tree.conjuncts(laws.distributed([*waiting, sides[0]], signs[0], sides[1], reading))
            waiting = []
        elif opens_range(piece, pieces[k + 1 : k + MAX_WIDTH]) and not reading.second(_BOTH, items, safe=True):
            lower, waiting = piece[:2], [sides[1]]
        else:
            rest = piece[len(sides[0]) :]
            found += [formula([*lower, *subject, *rest], reading) for subject in (*waiting, sides[0])]
            lower, waiting = (), []
    if any(not is_symbol(piece) for piece in waiting):
        raise FormulaError("this is not a condition", cover(waiting[0]))
    return found


def opens_range(piece: Items, later: Sequence[Items]) -> bool:
    """Whether `0 < x` and a later `y < 1` may give both bounds to both letters."""
    closing = next((following for following in later if not is_symbol(following)), ())
    shapes = [[item.head.rstrip("=") for item in part] for part in (piece, closing)]
    return shapes[0] == [NUMBER, "<", LETTER] and shapes[1] in ([LETTER, "<", NUMBER], [LETTER, "<", r"\frac"])


def is_symbol(items: Items) -> bool:
    return has(items[:1], [LETTER]) and all(item.head in SCRIPTS for item in items[1:])
