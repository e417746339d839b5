"""Families: the results that are forms of one idea. To cite one of them is to cite whichever fits."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from symslt.proof.derivation import Derivation


@dataclass(frozen=True)
class Family:
    """The `head` is the form that `show` prints and a handout refers to. The search tries `forms` in their order."""

    head: Derivation
    forms: Sequence[Derivation]
    names: Sequence[str] = ()  # what people call it, besides the id of its head

    @property
    def members(self) -> list[Derivation]:
        """The forms, with the head last unless they place it."""
        return list(dict.fromkeys([*self.forms, self.head]))

    def is_called(self, name: str) -> bool:
        return _key(name) in map(_key, [self.head.id, *self.names])


def _key(name: str) -> str:
    """A name without its accents, capitals and filler, so that "Hölder's inequality" is `holder`."""
    plain = unicodedata.normalize("NFKD", re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]s\\b", "", name)).lower()
    words = re.findall("[a-z0-9]+", "".join(c for c in plain if not unicodedata.combining(c)))
    return "_".join(word for word in words if word not in ("the", "inequality", "bound"))
