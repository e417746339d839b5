"""Finding a result to cite, from a few words or from a formula like its claim."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from symslt.proof.derivation import Derivation
from symslt.proof.notions import Notion
from symslt.proof.report import Role

_SYNONYMS = {
    word: words[0]
    for words in map(
        str.split,
        [
            "max maximum maxima maximal largest sup supremum suprema",
            "min minimum minima smallest inf infimum",
            "E mean means expectation expectations",
            "P probability",
            "Var variance variances",
            "exp exponential exponentials",
            "log logs logarithm logarithms",
            "sqrt root",
            "prod product products",
            "abs absolute",
        ],
    )
    for word in words
}
_IDLE = {"all", "and", "any", "are", "for", "its", "the", "with"}
_STEM = 6  # letters, so that "telescope" finds "telescoping"


def matching(query: str, derivations: Iterable[Derivation]) -> list[Derivation]:
    """Those with the most of the query's words: first where the rarer ones are in a title, then the shortest."""
    wanted = _stems(query)
    weights = {one: _weights(one) for one in derivations if one.role is not Role.ERRATUM and one.script.claims}
    frequency = Counter(stem for found in weights.values() for stem in found)
    most = max((len(wanted & found.keys()) for found in weights.values()), default=0)

    def score(one: Derivation) -> tuple[float, int]:
        found = weights[one]
        total = math.fsum(found[stem] * math.log(1 + len(weights) / frequency[stem]) for stem in wanted & found.keys())
        return -total, len(found)

    return sorted((one for one, found in weights.items() if 0 < most == len(wanted & found.keys())), key=score)


def has_words(query: str, notion: Notion) -> bool:
    """Whether the names and the title of a definition or a setting have all the words of the query."""
    names = " ".join(symbol.name for symbol in notion.symbols)
    wanted = _stems(query)
    return query in (notion.id, *names.split()) or set() < wanted <= _stems(f"{notion.id} {notion.title} {names}")


def _weights(derivation: Derivation) -> Counter[str]:
    script = derivation.script
    claimed = " ".join(formula.text for formula in (*script.definitions, *script.claims))
    titles = (notion.title for notion in script.used)
    rest = " ".join([derivation.prose, *titles, *(formula.text for formula in script.given)])
    parts = [_stems(f"{derivation.id} {derivation.title}")] * 3 + [_stems(claimed)] * 2 + [_stems(rest)]
    return Counter(stem for part in parts for stem in part)


def _stems(text: str) -> set[str]:
    """Names of one or two letters are a statement's own, and say nothing of it."""
    words = re.findall("[A-Za-z]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode())
    words = [word if word in _SYNONYMS else word.lower() for word in words]
    telling = (word for word in words if word in _SYNONYMS or (len(word) > 2 and word not in _IDLE))
    return {_SYNONYMS.get(word) or word.removesuffix("s")[:_STEM] for word in telling}
