"""A display taken apart: chains that run over rows, the conditions beside them, and the reasons in words."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from symslt.formula.latex import logic
from symslt.formula.latex.items import LETTER, NUMBER, PHRASE, ROW, TEXT, WORD, Item, Items, cover, has, split
from symslt.formula.latex.spelling import ANY_RELATION, ARROWS, OPERATIONS, RELATIONS

_GAPS = ("&", r"\quad")
_STOPS = (",", ";", ".")
_CONDITION = re.compile(
    r"\W*(for (all|any|every|each)|for|if|when|whenever|where|with|given|provided( that)?)\W*", re.I
)
_REASON = re.compile(r"\W*(\(|\[|by\b|since\b|because\b|using\b|from\b|via\b|as\b)", re.I)
_QUALIFIER = re.compile(r"\b(if|when|unless|only|not|false|for|w\.p|probability|a\.s|almost|large|small)\b", re.I)
_THEN = re.compile(r"\W*(and|so|then|hence|thus|therefore|i\.e|and (so|then|hence|thus))\W*", re.I)


@dataclass
class Statement:
    """A chain of relations, or a lone term."""

    items: list[Item] = field(default_factory=list)
    arrow: str = ""  # `=>`, `<=>` or `if`, when one joins it to the statement before
    conditions: list[list[Item]] = field(default_factory=list)  # said to be conditions, by "for" or the like
    universal: list[list[Item]] = field(default_factory=list)  # those of the conditions that follow "for all"
    asides: list[list[Item]] = field(default_factory=list)  # short relations beside it, probably conditions
    remarks: list[Item] = field(default_factory=list)  # words or symbols that may limit what it claims
    reasons: list[Item] = field(default_factory=list)

    @property
    def relates(self) -> bool:
        return has(self.items, ANY_RELATION)


def statements(items: Items) -> list[Statement]:
    rows = [_trimmed(_thousands(row)) for row in split(items, [ROW])[0]]
    rows = [row for row in rows if _visible(row)]
    found = [Statement()]
    for k, row in enumerate(rows):
        if not _continues(found[-1], row, rows[k + 1 : k + 2]):
            found.append(Statement())
        _drop_repeated_sign(found[-1].items, _visible(row)[0].head)
        _read_row(row, found)
    leading: list[Statement] = []  # `\forall x, ...` and "if ..., then ...", before what they qualify
    for statement in found:
        if not statement.items:
            leading.append(statement)
        while statement.items and leading:
            before = leading.pop()
            statement.conditions += before.conditions
            statement.universal += before.universal
            statement.remarks += before.remarks
            statement.arrow = statement.arrow or before.arrow
    kept = [statement for statement in found if statement.items]
    for statement in kept:
        statement.conditions += [condition for after in leading for condition in after.conditions]
        statement.remarks += [remark for after in leading for remark in after.remarks]
    return kept


def _visible(items: Items) -> list[Item]:
    return [item for item in items if item.head not in _GAPS]


def _trimmed(row: Items) -> Items:
    while row and row[-1].head in (*_GAPS, *_STOPS, "and"):
        row = row[:-1]
    return row


def _thousands(row: Items) -> Items:
    """`10,000`, outside any bracket."""
    joined: list[Item] = []
    for item in row:
        digits = [before.text for before in joined[-2:-1] if before.head == NUMBER and has(joined[-1:], [","])]
        if item.head == NUMBER and item.touching and re.fullmatch(r"[0-9]{3}(\.[0-9]+)?", item.text) and digits:
            item = replace(item, span=cover([joined[-2], item]), text=digits[0] + item.text)
            del joined[-2:]
        joined.append(item)
    return joined


def _continues(last: Statement, row: Items, following: list[Items]) -> bool:
    first = _visible(row)[0].head
    if not last.items or last.items[-1].head in ANY_RELATION | OPERATIONS or first in ANY_RELATION | {TEXT, *ARROWS}:
        return True
    if first == "-":
        return row[0].head in _GAPS or not has(row, ANY_RELATION)
    heads_a_chain = any(_visible(after)[0].head in ANY_RELATION for after in following) and last.relates
    return first in OPERATIONS or not (has(row, ANY_RELATION) or heads_a_chain)


def _drop_repeated_sign(items: list[Item], opening: str) -> None:
    """Some end a row with the sign that opens the next, or with a bare `=` before any relation."""
    ending = items[-1].head if items else ""
    if (ending == opening and ending in ANY_RELATION | OPERATIONS) or (ending == "==" and opening in ANY_RELATION):
        items.pop()


def _read_row(row: Items, found: list[Statement]) -> None:
    k = next(k for k, item in enumerate(row) if item.head not in _GAPS)
    while k < len(row):
        item, current = row[k], found[-1]
        rest = _visible(row[k + 1 :])
        if item.head in ARROWS:
            found.append(Statement(arrow=item.head))
        elif item.head == TEXT and _is_term(item, current, rest):
            current.items.append(replace(item, head=PHRASE))
        elif item.head in (TEXT, r"\forall", r"\because") or (item.head == "and" and _parts(current, rest)):
            k = _read_words(row, k, found) - 1
        elif item.head in (*_GAPS, *_STOPS) and _ends_here(current, item, rest):
            k = _read_aside(row, k + 1, found) - 1
        elif item.head not in _GAPS:
            current.items.append(item)
        k += 1


def _is_term(text: Item, current: Statement, rest: Items) -> bool:
    """As in `\\text{excess risk} \\le a + \\text{lower order terms}`."""
    if current.items:
        awaited = current.items[-1].head in ANY_RELATION | OPERATIONS
        return awaited and (not rest or rest[0].head in ANY_RELATION | OPERATIONS)
    return has(rest[:1], ANY_RELATION) and not _THEN.fullmatch(text.text)


def _parts(current: Statement, rest: Items) -> bool:
    return current.relates and has(rest, ANY_RELATION)


def _ends_here(current: Statement, gap: Item, rest: Items) -> bool:
    if not current.items:
        return gap.head in _STOPS
    if not rest or current.items[-1].head in ANY_RELATION | OPERATIONS:
        return False
    if rest[0].head == "-":
        return _parts(current, rest)
    return (current.relates or rest[0].head == TEXT) and rest[0].head not in ANY_RELATION | OPERATIONS


def _next(row: Items, k: int, heads: set[str]) -> int:
    return next((j for j in range(k, len(row)) if row[j].head in heads), len(row))


def _read_aside(row: Items, k: int, found: list[Statement]) -> int:
    """What follows a gap or a comma: a condition, a label, or another statement. Returns where to go on."""
    while k < len(row) and row[k].head in (*_GAPS, *_STOPS):
        k += 1
    end = _next(row, k, {r"\quad", TEXT, r"\forall", r"\because", "and", *ARROWS})
    aside, current = _trimmed(_visible(row[k:end])), found[-1]
    if not aside or not current.items:
        return k
    if len(aside) == 1 and aside[0].head in ("(", "[", WORD):
        inside = aside[0].parts
        if _is_range(inside):
            current.asides.append(list(inside))
        else:
            (current.remarks if _QUALIFIER.search(_words(inside)) else current.reasons).append(aside[0])
    elif _is_range(aside):
        current.asides.append(list(aside))
    elif has(aside, RELATIONS):
        found.append(Statement())
        return k
    else:
        current.remarks += aside
    return end


def _is_range(items: Items) -> bool:
    """`x \\in S`, `0 < t < 1`, `i = 1, \\dots, n`: a bound on a lone symbol, by little more than a number."""
    sides, signs = split(items, {*RELATIONS, ","})
    heads = {sign.head for sign in signs} - {","}
    if not heads or has(items, [TEXT]) or not any(map(logic.is_symbol, sides)):
        return False
    if "in" in heads or ("==" in heads and has(items, [r"\dots"])):
        return True
    return heads <= {"<", "<=", ">", ">=", "!="} and all(logic.is_symbol(side) or len(side) <= 3 for side in sides)


def _words(items: Items) -> str:
    return " ".join(item.text for item in items if item.head in (TEXT, WORD))


def _read_words(row: Items, k: int, found: list[Statement]) -> int:
    item, current = row[k], found[-1]
    if item.head == "and" or _THEN.fullmatch(item.text):
        found.append(Statement())
        return k + 1
    if item.head == r"\forall" or _CONDITION.fullmatch(item.text):
        end = _next(row, k + 1, {TEXT, r"\forall", *ARROWS})
        if not current.items:
            end = min(end, _next(row, k + 1, {":", r"\quad", "&"}))
            commas = [j for j in range(k, end) if row[j].head == ","]
            end = commas[-1] if end == len(row) and commas else end
        current.conditions.append(list(_trimmed(_visible(row[k + 1 : end]))))
        if item.head == r"\forall" or re.search("all|any|every|each", item.text):
            current.universal.append(current.conditions[-1])
        return end + has(row[end : end + 1], [":", ","])
    is_closed = item.text.count("(") == item.text.count(")")
    resumes = not current.items or has(_visible(row[k + 1 :])[:1], ANY_RELATION)
    end = k + 1 if resumes and is_closed else len(row)
    words = _words(row[k:end])
    is_reason = item.head == r"\because" or _REASON.match(item.text) or row[k - 1].head in _GAPS
    if current.items and not current.relates and not is_reason and has(row[k:], [LETTER, *ANY_RELATION]):
        current.items.append(item)  # words inside a term: better unread than misread
        return k + 1
    (current.reasons if is_reason and not _QUALIFIER.search(words) else current.remarks).extend(row[k:end])
    return end
