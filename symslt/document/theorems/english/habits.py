"""Notation whose meaning only a whole passage shows, respelt so that each formula can be read by itself."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from symslt.formula.latex.items import BRACE, LETTER, SCRIPTS, WORD, Items, LatexItem, has, outline, split, within
from symslt.formula.latex.spelling import OTHER_FUNCTIONS
from symslt.formula.latex.terms import OPERANDS
from symslt.formula.tree import Span

_BEFORE_SETS = ("in", r"\subset", r"\subseteq", r"\to", ":", "*")
_REFUSED = {name.lower() for name in OTHER_FUNCTIONS}
_BARS = ("|", r"\mid")
_MOMENTS = {"E", "P", "E_bb", "P_bb", "E_bf", "P_bf"}


class Habits:
    """Of the passage that has these formulas.

    `mere_brackets` are the round ones after an E that need not close its mean, so that `E(X - m)^2` is one mean.
    """

    def __init__(self, formulas: Sequence[Items]) -> None:
        rows = [row for items in formulas for row in (items, *(item.parts for item in within(items)))]
        self._means = {"E_bb", "E_bf", *["E"] * _is_plain_mean(rows)}
        self._kernels = _kernels(rows)
        self._own = {items[0].text for items in formulas if _defines_a_word(items)}
        after = [row[k + 1 :] for row in rows for k, item in enumerate(row[:-1]) if item.text in self._means]
        closes_otherwise = has([rest[0] for rest in after], ["[", LETTER, "|", r"\|"])
        rounds = [rest for rest in after if rest[0].head == "("]
        is_always_raised = all(outline(rest[1:2]) in ("^{2}", "^{4}") and _is_a_sum(rest[0].parts) for rest in rounds)
        self.mere_brackets: set[Span] = {rest[0].span for rest in rounds if closes_otherwise or is_always_raised}

    def respelt(self, items: Items) -> Items:
        changed = []
        for k, item in enumerate(items):
            if item.head == BRACE and (letter := _doubled(item.parts)):
                changed.append(replace(item, head=LETTER, text=f"{letter}_bb", parts=()))
            elif item.head == WORD and item.text in self._own:
                changed.append(replace(item, text=f"{item.text}_own"))
            elif item.head == LETTER and self._is_blackboard(items, k):
                changed.append(replace(item, text=f"{item.text[0]}_bb", shape=""))
            elif item.text == "E_bb_hat" and has(items[k + 1 : k + 2], ["_"]):  # an empirical mean, defined in the text
                changed.append(replace(item, text="mean_hat"))
            elif item.head == LETTER:
                changed.append(item)
            else:
                name = _name_before(items, k) if item.head == "(" else ""
                changed.append(replace(item, parts=tuple(self._as_arguments(name, self.respelt(item.parts)))))
        return changed

    def _is_blackboard(self, items: Items, k: int) -> bool:
        """Whether it stands in for such a letter, as a bold R after `\\in` or a sans-serif E does."""
        item = items[k]
        if item.text in ("R_bf", "N_bf", "Z_bf") and (not k or items[k - 1].head in _BEFORE_SETS):
            return has(items[:k], _BEFORE_SETS) or len(items) == 1 or has(items[1:2], ["^"])
        return item.text in {*self._means, "P_bf"} or (item.text in ("E", "P") and item.shape in ("sf", "rm", "op"))

    def _as_arguments(self, name: str, parts: Items) -> Items:
        """`W(y | x)` is a function of y and x, and what depends on the class `F \\circ S` is one of F and S."""
        if name in self._kernels:
            return _with_commas(parts, _BARS)
        is_of_a_sample = len(parts) > 2 and parts[1].head == r"\circ" and parts[2].text == "S"
        return _with_commas(parts, [r"\circ"]) if name and is_of_a_sample else parts


def _is_a_sum(items: Items) -> bool:
    return has(items, ["+", "-"]) or any(item.text == "sum" for item in items)


def _doubled(items: Items) -> str:
    """The P of an upright I and P that are pushed together, to look like a blackboard letter."""
    is_a_pair = len(items) == 2 and items[0].text == "I" and all(item.shape == "rm" for item in items)
    return items[1].text if is_a_pair and items[1].text in tuple("PERN") else ""


def _defines_a_word(items: Items) -> bool:
    """As `\\mathrm{kl}(p, q) = ...` does, for a name that the formula language would refuse to take as arbitrary."""
    is_refused = has(items[:1], [WORD]) and items[0].text.lower() in _REFUSED and items[0].text != "KL"
    if not (is_refused and has(items[1:2], ["("]) and has(items[2:3], ["==", ":="])):
        return False
    return all(item.head in (LETTER, ",") for item in items[1].parts)


def _with_commas(items: Items, heads: Sequence[str]) -> list[LatexItem]:
    return [replace(item, head=",") if item.head in heads else item for item in items]


def _name_before(items: Items, k: int) -> str:
    """The letter that stands before item `k`, perhaps with scripts between them."""
    before = next((item for item in reversed(items[:k]) if item.head not in SCRIPTS), None)
    return before.text if before and before.head == LETTER else ""


def _occurrences(rows: Sequence[Items], letter: str) -> Iterator[Items]:
    """What follows each."""
    return (row[k + 1 :] for row in rows for k, item in enumerate(row) if (item.head, item.text) == (LETTER, letter))


def _is_plain_mean(rows: Sequence[Items]) -> bool:
    """Whether a plain E is the expectation: it never stands alone, and somewhere a bracket or a capital follows it."""
    after = [[item for item in rest if item.head != "_"][:1] for rest in _occurrences(rows, "E")]
    has_another = any(item.text in ("E_bb", "E_bf") for row in rows for item in row)
    if has_another or not all(has(one, {*OPERANDS, "|", r"\|"}) for one in after):
        return False
    is_indexed = any(has(rest[:1], ["_"]) for rest in _occurrences(rows, "E"))
    return any(one.head == "[" or (one.text[:1] in tuple("XYZ") and not is_indexed) for (one,) in after)


def _kernels(rows: Sequence[Items]) -> set[str]:
    """The letters that are always applied as `W(y | x)` is. `p(y | x)` beside `p(x)` or `p(x | y)` is another p."""
    forms: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        for k, item in enumerate(row):
            if item.head == "(" and (name := _name_before(row, k)) and not has(item.parts, ["*"]):
                pieces = split([part for part in item.parts if part.head != "'"], _BARS)[0]
                is_plain = len(pieces) == 2 and all(len(one) == 1 and one[0].text.islower() for one in pieces)
                forms[name].add(outline(pieces[0]) if is_plain and not has(item.parts, [WORD]) else "")
    return {name for name, firsts in forms.items() if len(firsts) == 1 and all(firsts)} - _MOMENTS
