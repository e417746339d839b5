"""Which results a proof's words cite for each link: beside it, in a legend, or in the sentences round its display."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from symslt.document.theorems.argument.calculations import Relation
from symslt.document.theorems.passages import Utterance
from symslt.document.theorems.references import in_words
from symslt.proof.families import named_in
from symslt.proof.library import families

_ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1, "final": -1, "penultimate": -2}
_MARKER = re.compile(rf"\( ([a-z]{{1,4}}|[0-9]) \)|@(\d+)|\b({'|'.join(_ORDINALS)})(?: (inequality|equality))?\b")


def cited(words: str, references: Sequence[str], results: Mapping[str, str]) -> list[str]:
    """The ids of the families that the words name, and of the document's own `results`, which are by label."""
    own = [results[label] for label in (*references, *in_words(words)) if label in results]
    return [*own, *(family.head.id for family in named_in(words, families()))]


def explain(relations: Sequence[Relation], utterance: Utterance, text: str) -> str:
    """Gives each link the part of a legend that is about it, as in "(b) is Markov". Returns the rest of the text."""
    markers = [(found, links) for found in _MARKER.finditer(text) if (links := _meant(found, relations, utterance))]
    for k, (found, links) in enumerate(markers):
        words = text[found.end() : markers[k + 1][0].start() if markers[k + 1 :] else len(text)]
        for link in links:
            link.words += f" {words}"
            link.references += [utterance.references[int(number)] for number in re.findall(r"@(\d+)", words)]
    return text[: markers[0][0].start()] if markers else text


def _meant(marker: re.Match[str], relations: Sequence[Relation], utterance: Utterance) -> list[Relation]:
    if marker[3]:
        kinds = {"inequality": ("<", "<=", ">", ">="), "equality": ("==",)}.get(marker[4])
        among = [one for one in relations if not kinds or one.sign in kinds]
        return among[_ORDINALS[marker[3]] :][:1]
    tag = marker[1] or utterance.references[int(marker[2])]
    return [one for one in relations if tag in one.tags]
