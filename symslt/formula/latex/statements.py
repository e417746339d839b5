"""A display taken apart: chains that run over rows, the conditions beside them, and the reasons in words."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import dropwhile, pairwise
from typing import NamedTuple

from symslt.formula.errors import FormulaError
from symslt.formula.latex import logic, words
from symslt.formula.latex.items import (
    LETTER,
    NOTE,
    NUMBER,
    PHRASE,
    ROW,
    TEXT,
    WORD,
    Items,
    LatexItem,
    cover,
    has,
    split,
)
from symslt.formula.latex.spelling import ANY_RELATION, ARROWS, OPERATIONS, RELATIONS, SIM, STATING

MAX_BREAKS = 1_000

_GAPS = ("&", r"\quad")
_STOPS = (",", ";", ".")
_BREAKS = {*_GAPS, *_STOPS, *ARROWS, ROW, TEXT, "and", r"\forall", r"\because"}
_SIGNS = ANY_RELATION | OPERATIONS
_ASSERTS = re.compile(r"(\b(by|since|because|as|using|use|from|that) ?|[(,])$", re.I)
_OPENS_REASON = re.compile(r"\W*(\(|\[|by\b|since\b|because\b|using\b|from\b|via\b|as\b)", re.I)


class Cue(Enum):
    """The word that brings in a condition."""

    FOR_ALL = auto()
    FOR = auto()
    IF = auto()
    WHERE = auto()
    NONE = auto()  # a short relation beside the statement, probably a condition


_CUES = {Cue.FOR_ALL: words.FOR_ALL, Cue.FOR: words.FOR, Cue.IF: words.IF, Cue.WHERE: words.WHERE}


@dataclass(frozen=True)
class SideCondition:
    items: list[LatexItem]
    cue: Cue
    leads: bool = False  # it comes before the statement


@dataclass
class LatexStatement:
    """A chain of relations, or a lone term."""

    items: list[LatexItem] = field(default_factory=list)
    arrow: str = ""  # `=>`, `<=>` or `if`, when one joins it to the statement before
    inferred: bool = False  # "so" or "hence" joins it to the statement before
    stated: list[SideCondition] = field(default_factory=list)
    remarks: list[LatexItem] = field(default_factory=list)  # words or symbols that may limit what it claims
    reasons: list[LatexItem] = field(default_factory=list)
    grounds: list[Items] = field(default_factory=list)  # the relations that its reasons assert

    @property
    def relates(self) -> bool:
        return has(self.items, ANY_RELATION)

    @property
    def conditions(self) -> list[list[LatexItem]]:
        """Those said to be conditions, by "for" or the like."""
        return [condition.items for condition in self.stated if condition.cue is not Cue.NONE]

    @property
    def asides(self) -> list[list[LatexItem]]:
        return [condition.items for condition in self.stated if condition.cue is Cue.NONE]


class _Rest(NamedTuple):
    """What follows an item in its row."""

    head: str  # of the next item that shows, if there is one
    relates: bool


def statements(items: Items) -> list[LatexStatement]:
    """Raises `FormulaError`."""
    if sum(item.head in _BREAKS for item in items) > MAX_BREAKS:
        raise FormulaError(f"a display may have at most {MAX_BREAKS:,} rows, gaps, commas and words", cover(items))
    notes, items = [item for item in items if item.head == NOTE], [item for item in items if item.head != NOTE]
    rows = [_trimmed(_thousands(row)) for row in split(items, [ROW])[0]]
    rows = [row for row in rows if _visible(row)]
    found = [LatexStatement()]
    for k, row in enumerate(rows):
        if not _continues(found[-1], row, rows[k + 1 : k + 2]):
            found.append(LatexStatement())
        _drop_repeated_sign(found[-1].items, _visible(row)[0].head)
        _read_row(row, found)
    kept = _without_bare_conditions(found)
    for statement in kept:
        statement.remarks += [*notes, *words.strays(statement.items)]
    return kept


def _without_bare_conditions(found: list[LatexStatement]) -> list[LatexStatement]:
    """`\\forall x, ...` and "if ..., then ..." qualify the next statement, and a last row of conditions all."""
    waiting: list[LatexStatement] = []
    for statement in found:
        if not statement.items:
            waiting.append(statement)
        while statement.items and waiting:
            before = waiting.pop()
            statement.stated[:0] = before.stated
            statement.remarks += before.remarks
            statement.arrow = statement.arrow or before.arrow
            statement.inferred = before.inferred if before.stated else statement.inferred or before.inferred
    kept = [statement for statement in found if statement.items]
    for statement in kept:
        statement.stated += [replace(condition, leads=False) for after in waiting for condition in after.stated]
        statement.remarks += [remark for after in waiting for remark in after.remarks]
    return kept


def _visible(items: Items) -> list[LatexItem]:
    return [item for item in items if item.head not in _GAPS]


def _trimmed(row: Items) -> Items:
    while row and row[-1].head in (*_GAPS, *_STOPS, "and"):
        row = row[:-1]
    return row


def _thousands(row: Items) -> Items:
    """`10,000`, outside any bracket."""
    joined: list[LatexItem] = []
    for item in row:
        digits = [before.text for before in joined[-2:-1] if before.head == NUMBER and has(joined[-1:], [","])]
        if item.head == NUMBER and item.touching and re.fullmatch(r"[0-9]{3}(\.[0-9]+)?", item.text) and digits:
            item = replace(item, span=cover([joined[-2], item]), text=digits[0] + item.text)
            del joined[-2:]
        joined.append(item)
    return joined


def _continues(last: LatexStatement, row: Items, following: list[Items]) -> bool:
    first = _visible(row)[0].head
    if not last.items or last.items[-1].head in _SIGNS or first in ANY_RELATION | {TEXT, *ARROWS}:
        return True
    if first == "-":
        return row[0].head in _GAPS or not has(row, ANY_RELATION)
    heads_a_chain = any(_visible(after)[0].head in ANY_RELATION for after in following) and last.relates
    return first in OPERATIONS or not (has(row, ANY_RELATION) or heads_a_chain)


def _drop_repeated_sign(items: list[LatexItem], opening: str) -> None:
    """Some end a row with the sign that opens the next, or with a bare `=` before any relation."""
    ending = items[-1].head if items else ""
    if (ending == opening and ending in _SIGNS) or (ending == "==" and opening in ANY_RELATION):
        items.pop()


def _read_row(row: Items, found: list[LatexStatement]) -> None:
    k = next(k for k, item in enumerate(row) if item.head not in _GAPS)
    last_relation = max((j for j, item in enumerate(row) if item.head in ANY_RELATION), default=-1)
    while k < len(row):
        item, current = row[k], found[-1]
        rest = _Rest(_next_head(row, k + 1), k < last_relation)
        if item.head in ARROWS:
            found.append(LatexStatement(arrow=item.head))
        elif item.head == TEXT and _is_term(item, current, rest):
            current.items.append(replace(item, head=PHRASE))
        elif item.head in (TEXT, r"\forall", r"\because") or (item.head == "and" and _parts(current, rest)):
            k = _read_words(row, k, found) - 1
        elif item.head in (*_GAPS, *_STOPS) and _ends_here(current, item, rest):
            k = _read_aside(row, k + 1, found) - 1
        elif item.head not in _GAPS:
            current.items.append(item)
        k += 1


def _next_head(row: Items, k: int) -> str:
    return next((row[j].head for j in range(k, len(row)) if row[j].head not in _GAPS), "")


def _is_term(text: LatexItem, current: LatexStatement, rest: _Rest) -> bool:
    """As in `\\text{excess risk} \\le a + \\text{lower order terms}`."""
    if current.items:
        return current.items[-1].head in _SIGNS and (not rest.head or rest.head in _SIGNS)
    return rest.head in ANY_RELATION and not words.THEREFORE.fullmatch(text.text)


def _parts(current: LatexStatement, rest: _Rest) -> bool:
    return rest.relates and current.relates


def _ends_here(current: LatexStatement, gap: LatexItem, rest: _Rest) -> bool:
    if not current.items:
        return gap.head in _STOPS
    if not rest.head or current.items[-1].head in _SIGNS:
        return False
    if rest.head == "-":
        return _parts(current, rest)
    return rest.head not in _SIGNS and (rest.head == TEXT or current.relates)


def _next(row: Items, k: int, heads: Collection[str]) -> int:
    return next((j for j in range(k, len(row)) if row[j].head in heads), len(row))


def _read_aside(row: Items, k: int, found: list[LatexStatement]) -> int:
    """What follows a gap or a comma: a condition, a label, or another statement. Returns where to go on."""
    while k < len(row) and row[k].head in (*_GAPS, *_STOPS):
        k += 1
    end = _next(row, k, {r"\quad", TEXT, r"\forall", r"\because", "and", *ARROWS})
    aside, current = _trimmed(_visible(row[k:end])), found[-1]
    if not aside or not current.items:
        return k
    if len(aside) == 1 and aside[0].head in ("(", "[", WORD):
        inside = aside[0].parts or aside
        if (
            (cue := _cue(inside[0]))
            and (has(inside, RELATIONS) or (inside[1:] and cue is Cue.FOR_ALL))
            and not has(inside[1:], [TEXT])
        ):
            current.stated.append(SideCondition(list(inside[1:]), cue))
        elif is_range(inside):
            current.stated.append(SideCondition(list(inside), Cue.NONE))
        elif has(inside, ["+", "-", "/", r"\frac"]) and not has(inside, {TEXT, WORD, *RELATIONS}):  # perhaps a factor
            current.remarks += inside
        else:
            _add_remark(current, inside)
    elif (is_range(aside) or (has(aside, [SIM]) and not has(aside, RELATIONS))) and not _has_condition(row, end):
        current.stated.append(SideCondition(list(aside), Cue.NONE))
    elif has(aside, STATING):
        found.append(LatexStatement())
        return k
    else:
        current.remarks += aside
    return end


def _has_condition(row: Items, k: int) -> bool:
    """Whether "if" or "for" comes next, which makes what stands before it a statement."""
    following = _visible(row[k : k + 3])[:1]
    return bool(following) and _cue(following[0]) in (Cue.IF, Cue.FOR)


def _add_remark(statement: LatexStatement, remark: Items) -> None:
    if not words.is_reason(remark):
        statement.remarks += remark
        return
    statement.reasons += remark
    statement.grounds += [piece for piece in split(remark, [TEXT, WORD, r"\because"])[0] if has(piece, RELATIONS)]


def is_range(items: Items) -> bool:
    """`x \\in S`, `0 < t < 1`, `i = 1, \\dots, n`: a bound on a lone symbol, by little more than a number."""
    sides, signs = split(items, {*RELATIONS, ","})
    heads = {sign.head for sign in signs} - {","}
    if not heads or has(items, [TEXT]) or not any(map(logic.is_symbol, sides)):
        return False
    if "in" in heads or ("==" in heads and has(items, [r"\dots"])):
        return True
    return heads <= {"<", "<=", ">", ">=", "!="} and all(logic.is_symbol(side) or len(side) <= 3 for side in sides)


def _cue(item: LatexItem) -> Cue | None:
    if item.head != TEXT:
        return Cue.FOR_ALL if item.head == r"\forall" else None
    return next((cue for cue, phrase in _CUES.items() if phrase.fullmatch(item.text)), None)


def _read_words(row: Items, k: int, found: list[LatexStatement]) -> int:
    item, current = row[k], found[-1]
    if item.head == "and" or words.AND.fullmatch(item.text) or words.THEREFORE.fullmatch(item.text):
        found.append(LatexStatement(inferred=bool(words.THEREFORE.fullmatch(item.text))))
        return k + 1
    goes_on = bool(current.conditions) and words.SUCH_THAT.fullmatch(item.text)  # "for all x such that"
    if cue := Cue.IF if goes_on else _cue(item):
        end = _end_of_trailing(row, k + 1, cue) if current.items else _end_of_leading(row, k + 1)
        listed = [replace(part, head=",") if part.head == r"\quad" else part for part in row[k + 1 : end]]
        listed = list(dropwhile(lambda part: part.head == ",", _visible(_trimmed(listed))))
        if has(listed, ANY_RELATION) or (listed and cue in (Cue.FOR, Cue.FOR_ALL)):
            current.stated += _conditions(listed, cue, not current.items)
        else:  # as in "given Y"
            current.remarks += [item, *listed]
        return end + (not current.items and has(row[end : end + 1], [":", ","]))
    is_closed = item.text.count("(") == item.text.count(")")
    resumes = not current.items or _next_head(row, k + 1) in (_SIGNS if item.text.endswith(")") else ANY_RELATION)
    end = k + 1 if resumes and is_closed else len(row)
    is_apart = item.head == r"\because" or _OPENS_REASON.match(item.text) or (k > 0 and row[k - 1].head in _GAPS)
    if current.items and not current.relates and not is_apart and has(row[k:], [LETTER, *ANY_RELATION]):
        current.items.append(item)  # words inside a term: better unread than misread
        return k + 1
    if is_apart and not _hides_statement(row[k:end]):
        _add_remark(current, _visible(row[k:end]))
    else:
        current.remarks += row[k:end]
    return end


def _conditions(listed: list[LatexItem], cue: Cue, leads: bool) -> list[SideCondition]:
    """In "A for x > 0 and B" it is open whether B is a condition, unless it bounds or defines a symbol."""
    if leads or cue not in (Cue.FOR, Cue.WHERE):
        return [SideCondition(listed, cue, leads)]
    cuts = [k for k, item in enumerate(listed) if item.head in (",", "and")]
    for cut, end in pairwise([*cuts, len(listed)]):
        piece = listed[cut + 1 : end]
        subject = split(piece, RELATIONS)[0][0]
        is_about_symbol = is_range(piece) or (logic.is_symbol(subject) and not has(subject, ["^"]))
        if has(piece, RELATIONS) and not is_about_symbol and has(listed[:cut], RELATIONS):
            return [SideCondition(listed[:cut], cue), SideCondition(listed[cut + 1 :], Cue.NONE)]
    return [SideCondition(listed, cue, leads)]


def _hides_statement(remark: Items) -> bool:
    """Whether the row goes on after the reason: with an arrow, or a relation that no "since" or "by" brings in."""
    if has(remark, ARROWS) or any(has(p, RELATIONS) and p[0].head != TEXT for p in split(remark, _GAPS)[0][1:]):
        return True
    pieces, texts = split(remark, [TEXT, r"\because"])
    is_asserting = False
    for text, piece in zip(texts, pieces[1:], strict=True):
        is_asserting |= text.head != TEXT or bool(_ASSERTS.search(text.text))
        cites = has(piece[:1], ["("]) and [item.head for item in piece[0].parts] == [NUMBER]
        if has(piece, RELATIONS) and (cites or not is_asserting):
            return True
    return False


def _bounds_letter(piece: Items) -> bool:
    return is_range(piece) or has(piece[1:2], RELATIONS) or has(piece[:1], [NUMBER, r"\dots"])


def _end_of_leading(row: Items, start: int) -> int:
    end = _next(row, start, {TEXT, r"\forall", *ARROWS, ":", *_GAPS})
    commas = [j for j in range(start, end) if row[j].head == ","]
    return commas[-1] if commas and (end == len(row) or row[end].head in ARROWS) else end


def _end_of_trailing(row: Items, start: int, cue: Cue) -> int:
    """After its first relation, a condition goes on only with ranges, or with "and" after "if"."""
    end = _next(row, start, {TEXT, r"\forall", r"\because", *ARROWS})
    is_repeated = end < len(row) and _cue(row[end]) is cue and cue in (Cue.IF, Cue.FOR)
    pieces = split(row[start:end], {*_GAPS, *_STOPS, "and"})[0]
    last = max((j for j, piece in enumerate(pieces) if has(piece, RELATIONS)), default=0)
    k, kept, is_stated = start, end, False  # `kept` is the end of the last piece that is not empty
    for j, piece in enumerate(pieces):
        joints = {item.head for item in row[kept:k]}
        follows_variable = kept > start and not is_stated  # as in `\forall x, y > 0`
        if follows_variable and has(piece, RELATIONS) and (joints.intersection(_GAPS) or not _bounds_letter(piece)):
            return kept
        if is_stated and piece and (has(piece, RELATIONS) or joints.intersection(_GAPS)):
            continues = is_range(piece) or ("and" in joints and cue is not Cue.FOR_ALL) or cue is Cue.WHERE
            if not (continues and has(piece, RELATIONS)) or (is_repeated and j == last):
                return kept
        is_stated |= has(piece, RELATIONS)
        kept = k + len(piece) if piece else kept
        k += len(piece) + 1
    return end
