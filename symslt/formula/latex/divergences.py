"""`\\mathrm{KL}(P \\| Q)` and its kin, as calls of the library's definitions."""

from __future__ import annotations

import re

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import laws, terms
from symslt.formula.latex.items import LETTER, WORD, Items, cover, outline, split
from symslt.formula.tree import Call, Compare, Connective, Name, Node

_SPELLINGS = {
    "KL": re.compile(r"KL|[Dd]_\{(KL|kl)\}"),
    "TV": re.compile(r"TV|[Dd]_\{TV\}"),
    "chi_square": re.compile(r"chi\^\{2\}|[Dd]_\{chi\^\{2\}\}"),
}


def divergence(cursor: terms.Cursor) -> Node | None:
    """The divergence at the cursor, if one stands there. A document has its own definitions of these."""
    ahead = cursor.items[cursor.at : cursor.at + 3]
    length = next((k for k, item in enumerate(ahead) if item.head in ("(", "[")), 0)
    if cursor.reading.in_document or cursor.head() not in (LETTER, WORD) or not length:
        return None
    written, bracket = outline(ahead[:length]).replace(" ", ""), ahead[length]
    name = next((name for name, spelt in _SPELLINGS.items() if spelt.fullmatch(written)), "")
    pieces = _barred(bracket.parts)
    if written == "D" and pieces:
        name = "KL"
    elif written == "KL" and not pieces:
        pieces = split(bracket.parts, [",", ";", "|", r"\mid"])[0]
    elif not pieces:  # `TV(f, g)` may be the user's own, so it is left to be read as any other call is
        pieces = split(bracket.parts, [","])[0]
        has_law = name and len(pieces) == 2 and any(laws.named(piece, cursor.reading) for piece in pieces)
        if not (has_law or "_" in written):
            return None
    if not name:
        return None
    if len(pieces) != 2 or not all(pieces):
        raise FormulaError(r"a divergence has two laws, as in \mathrm{KL}(P \| Q)", cover(ahead[: length + 1]))
    cursor.at += length + 1
    return tree.call(name, *(laws.law(piece, cursor.reading) for piece in pieces))


def finiteness(relation: Compare) -> Node:
    """With `KL(P, Q) in Reals` for the last link of `... \\mathrm{KL}(P \\| Q) < \\infty`."""
    match relation:
        case Compare((*before, Call(Name("KL" | "chi_square")) as value, Name("oo")), (*relations, "<")):
            finite = Compare((value, Name("Reals")), ("in",), span=relation.span)
            return Connective("and", Compare((*before, value), tuple(relations)), finite) if before else finite
    return relation


def _barred(items: Items) -> list[Items]:
    """The two sides of `P \\| Q` or `P || Q`; none if that is not what they are."""
    pieces, bars = split(items, [r"\|", "|", r"\mid"])
    is_doubled = len(bars) == 2 and not pieces[1]
    return [pieces[0], pieces[-1]] if (is_doubled or outline(bars) == r"\|") and pieces[0] and pieces[-1] else []
