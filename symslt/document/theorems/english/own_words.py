"""The vocabulary of a document whose author has definitions of their own."""

from __future__ import annotations

from collections.abc import Mapping

from symslt.document.theorems.english.vocabulary import VocabularyEntry, of_definitions, shipped_phrases
from symslt.document.theorems.trees import called, parts_of
from symslt.formula import tree
from symslt.proof.definitions import Shared


def phrases_with(own: Mapping[str, Shared]) -> list[VocabularyEntry]:
    """Theirs come first. If one takes the id of a shipped definition, the shipped words for that are not read."""
    if not own:
        return list(shipped_phrases())
    kept = [one for one in shipped_phrases() if own.keys().isdisjoint(map(called, parts_of(one.formulas)))]
    return [*filter(_names_each_argument, of_definitions(own.values())), *kept]


def _names_each_argument(phrase: VocabularyEntry) -> bool:
    """A parameter that the words leave out would be taken for the document's symbol with that letter."""
    head = phrase.formulas[0]
    slots = {"X", *(slot for slot in "abc" if f"{{{slot}}}" in phrase.words)}
    return isinstance(head, tree.Call) and all(set(tree.free_names(one)) <= slots for one in head.arguments)
