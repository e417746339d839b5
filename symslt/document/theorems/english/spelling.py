"""Notation whose meaning only a whole passage shows, respelt so that each formula can be read by itself."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from symslt.formula.latex.items import LETTER, SCRIPTS, WORD, Items, LatexItem, has, outline, split, within
from symslt.formula.latex.terms import OPERANDS
from symslt.formula.tree import Span

_BEFORE_SETS = ("in", r"\subset", r"\subseteq", r"\to", ":", "*")
_BARS = ("|", r"\mid")
_MOMENTS = {"E", "P", "E_bb", "P_bb", "E_bf", "P_bf"}


class Spelling:
    """Of the passage that has these formulas.

    `mere_brackets` are the round ones after an E that need not close its mean, so that `E(X - m)^2` is one mean.
    """

    def __init__(self, formulas: Sequence[Items]) -> None:
        rows = [row for items in formulas for row in (items, *(item.parts for item in within(items)))]
        self._means = {"E_bb", "E_bf", *["E"] * _is_plain_mean(rows)}
        self._kernels = _kernels(rows)
        after = [other for row in rows for item, other in pairwise(row) if item.text in self._means]
        closes_otherwise = has(after, ["[", LETTER, "|", r"\|"])
        self.mere_brackets: set[Span] = {one.span for one in after if one.head == "(" and closes_otherwise}

    def respelt(self, items: Items) -> Items:
        changed = []
        for k, item in enumerate(items):
            if item.head == LETTER and self._is_blackboard(items, k):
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
