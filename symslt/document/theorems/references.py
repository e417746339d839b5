"""The ways in which a proof refers to an earlier result of its document. They are hints, so they may be guessed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from symslt.document.theorems.passages import Passage
from symslt.formula.latex.tokens import spelt

_KINDS = "lemma|proposition|theorem|corollary|claim|fact"
_IN_WORDS = re.compile(
    rf"\b({_KINDS}) (\d+(?:\.\d+)*)|\b(?:previous|preceding|above|last|by the|from the) ({_KINDS})\b(?! @| \d| of\b)"
)


def in_words(words: str) -> list[str]:
    """The `lemma 2` of "by Lemma 2", and the `lemma` of "by the previous lemma"."""
    return [found[3] or f"{found[1]} {found[2]}" for found in _IN_WORDS.finditer(words.lower().replace("~", " "))]


def made_by(passage: Passage) -> set[str]:
    """All the references in its proof."""
    found: set[str] = set()
    for said in passage.proof or ():
        rows = " ".join(spelt(math.tokens) for math in said.formulas)
        found.update(said.references, re.findall(r"ref\{([^{}]*)\}", rows), in_words(f"{said.text} {rows}"))
    return found


def to_each(passages: Sequence[Passage]) -> Iterator[set[str]]:
    """For each result, the references that may mean it. Its number may count those of its kind, or all."""
    counts: Counter[str] = Counter()
    for number, passage in enumerate(passages, 1):
        counts[passage.kind] += 1
        rows = " ".join(spelt(math.tokens) for said in passage.statement for math in said.formulas)
        labels = {passage.label, *re.findall(r"\\label\{([^{}]*)\}", rows)} - {""}
        if typed := re.fullmatch(rf"({_KINDS})\W?(\d+(?:\.\d+)*)", passage.label, re.IGNORECASE):
            yield {*labels, typed[1].lower(), f"{typed[1].lower()} {typed[2]}"}
        else:
            yield {*labels, passage.kind, f"{passage.kind} {counts[passage.kind]}", f"{passage.kind} {number}"}
