"""Families: the results that are forms of one idea. To cite one of them is to cite whichever fits."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from symslt.proof.derivation import Derivation

_FILLER = ("the", "by", "s", "inequality", "bound", "theorem")
# How the names of moves begin that the search makes unasked, or that are no single result.
_MOVES = """
    adapted additiv algebra arithmetic assum bayes binomial bounded calcul cancel cases combin compar complement complet
    comput condit construct continu contradict defin derivativ descent differentia direct disjoint distribut elementary
    exchang expan factor fubini fundamental geometric given gradient harmonic hypothes identical iid inclusion integra
    interchang iterated known linear lipschitz martingale maximi measurab minimi monoton nonneg normali optimal optimi
    orthogonal positiv predictab previous pythagor rearrang recur simplif smooth subadditiv substitut sum
    supermartingale swap symmetr tangent taylor telescop tonelli total tower trivial unbiased
"""


@dataclass(frozen=True)
class Family:
    """The `head` is the form that `show` prints and a handout refers to. The search tries `forms` in their order."""

    head: Derivation
    forms: Sequence[Derivation]
    names: Sequence[str] = ()  # what people call it, besides the id of its head
    support: Derivation | None = None  # the head of the family that is cited for the premises of these forms
    # Members with a setting of their own. They are tried last, and only for a line that cites the family.
    when_cited: Sequence[Derivation] = ()

    @property
    def members(self) -> list[Derivation]:
        """The forms, with the head last unless they place it."""
        return list(dict.fromkeys([*self.forms, *self.when_cited, self.head]))

    @property
    def names_in_title(self) -> list[str]:
        """Those of its names that the title of its head spells in full, as "Pinsker's inequality" does `pinsker`."""
        return [name for name in self.names if f"_{_key(name)}_" in f"_{_key(self.head.title)}_"]


def called(name: str, families: Iterable[Family]) -> Family | None:
    """The family with this name. In a phrase, such as "Jensen for the logarithm", it is the longest name within it."""
    named = {_key(one): family for family in families for one in (family.head.id, *family.names)}
    key = _key(name)
    within = [one for one in named if f"_{one}_" in f"_{key}_"] if " " in name else []
    return named.get(key) or named.get(key.removesuffix("_lemma")) or named.get(max(within, key=len, default=""))


def named_in(words: str, families: Iterable[Family]) -> list[Family]:
    """Each family that a sentence names. "Hoeffding's lemma" does not name Hoeffding's inequality too."""
    named = {_key(one): family for family in families for one in (family.head.id, *family.names)}
    rest, found = f"_{_key(words)}_", []
    for name in sorted(named, key=len, reverse=True):
        if f"_{name}_" in rest:
            rest = rest.replace(f"_{name}_", "_#_")
            found += [] if named[name] in found else [named[name]]
    return found


def is_a_move(name: str) -> bool:
    """Whether a reason that names no result is an explanation all the same: a phrase, or a word like "linearity"."""
    return " " in name or any(word.startswith(tuple(_MOVES.split())) for word in _key(name).split("_"))


@lru_cache(maxsize=512)
def _key(name: str) -> str:
    """A name without its accents, capitals, plurals and filler, so that "Hölder's inequality" is `holder`."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name).lower() if not unicodedata.combining(c))
    return "_".join(word.removesuffix("s") for word in re.findall("[a-z0-9]+", plain) if word not in _FILLER)
