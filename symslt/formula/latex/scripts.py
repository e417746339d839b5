"""What the scripts of a letter say: a label, indices, a part or a power."""

from __future__ import annotations

import re

from symslt.formula.latex import brackets, logic, terms
from symslt.formula.latex.items import LETTER, NUMBER, TEXT, WORD, Items, LatexItem, has, outline, split
from symslt.formula.latex.naming import label_name
from symslt.formula.latex.readings import Reading
from symslt.formula.latex.spelling import ANY_RELATION
from symslt.formula.tree import Name, Node

MARKS = {"*": "star", "+": "plus", "-": "minus", r"\dagger": "dagger", r"\perp": "perp"}

_INDEX_BRACKETS = {("_", "("): "ord", ("_", "["): "bracket", ("_", r"\{"): "brace", ("^", "["): "layer"}

# These are labels wherever they stand. Another word may be an exponent, or a row of indices.
_LABELS = {"max", "min", "opt", "train", "test", "val", "true", "emp", "init", "avg", "new", "old", "erm", "mle"}
_VALUES = frozenset("qQvVJ")  # the usual letters for the values of a policy
_INDEX_LETTERS = frozenset("ijklmnst")


def is_latin(item: LatexItem) -> bool:
    return item.head == LETTER and len(item.text) == 1


def marks(reading: Reading, script: LatexItem) -> list[str]:
    """The names of the signs in `x^*` or `x_{+}`; none if the script holds anything else."""
    if not all(part.head in MARKS for part in script.parts):
        return []
    return [_mark(reading, part) for part in script.parts]


def _mark(reading: Reading, sign: LatexItem) -> str:
    if sign.shape in ("cdot", "times"):
        return sign.shape
    return "fivestar" if reading.is_apart(sign) else MARKS[sign.head]


def is_part(reading: Reading, script: LatexItem, name: str) -> bool:
    """Whether `x^+` is the positive part of x, or `x^-` the negative part."""
    if [part.head for part in script.parts] not in (["+"], ["-"]) or name.endswith("_bb"):
        return False
    question = r"is this a symbol of its own, or a positive or negative part, such as \max(x, 0)?"
    return reading.second(question, [script], name)


def upper_label(reading: Reading, script: LatexItem, name: str) -> str:
    """The word of `x^{\\text{opt}}`; nothing for an exponent, as in `e^{\\text{loss}}`."""
    word = _word(script.parts)
    if not word or name == "e":
        return ""
    is_label = word.lower() in _LABELS or script.parts[0].head == TEXT
    if is_label or not reading.second("is this superscript a label, or a power?", [script], word, safe=True):
        return label_name(word)
    return ""


def lower_label(reading: Reading, script: LatexItem) -> str:
    """The word of `x_{\\max}` or `L_{train}`; nothing for indices, as in `w_{tij}`."""
    parts = script.parts
    if word := _word(parts):
        return "" if _spells_indices(reading, parts[0]) else label_name(word)
    if len(parts) == 1 and parts[0].head == NUMBER and re.fullmatch("0[0-9]+", parts[0].text):
        return parts[0].text  # `L_{01}` is not `L_1`
    word = "".join(part.text for part in parts)
    if len(parts) < 3 or not all(map(is_latin, parts)) or set(word) <= reading.bound:
        return ""
    if word.lower() in _LABELS:
        return word
    if set(word) <= _INDEX_LETTERS | reading.bound:
        return ""
    is_word = reading.bound.isdisjoint(word) or reading.second("are these letters indices, or a word?", [script], word)
    return label_name(word) if is_word else ""


def _word(parts: Items) -> str:
    is_word = len(parts) == 1 and parts[0].head in (WORD, TEXT)
    return parts[0].text if is_word and re.fullmatch(r"[A-Za-z0-9]+([- ][A-Za-z0-9]+)*\.?", parts[0].text) else ""


def _spells_indices(reading: Reading, word: LatexItem) -> bool:
    """As `x_{\\mathrm{ij}}` or `x_{\\text{step t}}` does, under a sum over those letters."""
    return set(word.text) <= reading.bound or not reading.bound.isdisjoint(re.split("[- ]", word.text))


def index_bracket(script: LatexItem) -> str:
    """The mark that tells the order statistic `X_{(1)}` from `X_1`, and the layer `W^{[2]}` from a square."""
    if len(script.parts) != 1 or has(script.parts[0].parts, [",", *ANY_RELATION]):
        return ""
    return _INDEX_BRACKETS.get((script.head, script.parts[0].head), "")


def is_upper_index(reading: Reading, script: LatexItem, name: str) -> bool:
    """`x^{(i)}` is a member of a family; `x^{(2)}` and `x^{(a + b)}` may be powers."""
    if [part.head for part in script.parts] != ["("] or name == "e":
        return False
    inside = script.parts[0].parts
    if len(inside) == 1 and (inside[0].head == LETTER or inside[0].text in ("0", "1")):
        return True
    return name != "pi" and not reading.second("is this superscript a label, or a power?", [script], name, safe=True)


def is_policy(cursor: terms.Cursor, script: LatexItem, name: str) -> bool:
    """Whether the pi of `q^\\pi` or `V^{\\pi_k}(s)`, whose script was just taken, is an index and no exponent."""
    first, *marks = script.parts or [script]
    if first.head != LETTER or first.text.split("_")[0] != "pi" or name == "e":
        return False
    if not all(mark.head in ("_", "'") or outline([mark]) == "^{*}" for mark in marks):
        return False
    is_applied = cursor.head() == "(" and all(map(logic.is_symbol, split(cursor.item.parts, [","])[0]))
    if not (is_applied or name.split("_")[0] in _VALUES):
        return False
    is_number = name in cursor.reading.usage.numbers
    return not (is_number and cursor.reading.second("is this superscript a label, or a power?", [script], name))


def indices(cursor: terms.Cursor, script: LatexItem, name: str) -> list[Node]:
    """`i,j`, `ij` and `1j` are two indices; `i+1` is one, and so is `2i` unless the letter takes two elsewhere."""
    reading, items = cursor.reading, script.parts
    if len(items) == 1 and items[0].head == WORD and set(items[0].text) <= reading.bound:
        return [Name(letter, span=script.span) for letter in items[0].text]
    pieces = split(items, [","])[0]
    if items[1:] and all(item.head in (LETTER, NUMBER) for item in items):
        is_multiple = items[0].head == NUMBER and items[0].text not in ("0", "1")
        if is_multiple and f"{name}_" in reading.usage.arrays:
            is_multiple = reading.second("are these two indices, or a product?", [script], safe=True)
        pieces = pieces if is_multiple else [[item] for item in items]
    elif has(items[:1], [LETTER]) and all(item.head in (LETTER, "_", "'") for item in items):  # `a_{i_1 i_2}`
        starts = [k for k, item in enumerate(items) if item.head == LETTER]
        pieces = [items[start:end] for start, end in zip(starts, [*starts[1:], len(items)], strict=True)]
    return [brackets.argument(piece, reading, script.span) for piece in pieces]
