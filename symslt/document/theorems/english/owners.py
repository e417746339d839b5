"""The words that say whose claim it is: "the regret of Hedge satisfies ...", "for any sequence of losses, ...".

Such words can only narrow a claim. So to pass over them claims more, which is safe for a proof but not for a
counterexample.
"""

from __future__ import annotations

import re

from symslt.document.theorems.english.cursor import LOGICAL, WordCursor
from symslt.document.theorems.english.narrative import is_narrative

# A verb or a conjunction would start a claim of its own, and the others may change what the formula is taken to say.
_NO_PART = (
    r"is|are|be|has|have|and|but|that|which|there|it|expect\w*|average|mean|limit|asympto\w*|high|large|small"
    r"|sufficiently|enough|constants?|factors?|best|worst|optimal|minimax|unique\w*|no|none"
)
_WORD = rf"(?!(?:{_NO_PART})\b)[a-z']+"
_OWNER = (
    rf"((?:{_WORD}|\$\d+)(?: {_WORD}| \$\d+){{0,9}}?) "
    r"(?:satisf(?:y|ies)|obeys?|guarantees?(?: that)?|achieves?|enjoys?|ensures?(?: that)?"
    r"|(?:is|are) bounded as(?: follows)?)"
    r"(?: the(?: [a-z]+){0,2} (?:bound|inequality|guarantee))?(?: [:,])?(?= \$\d| for | with )"
)
_OCCASION = (
    rf"((?:for|against|on|under) (?:any|every|all|each)(?: {_WORD}){{1,6}}|after \$\d+ (?:rounds|steps|iterations))"
    r"(?= ,| we | the |$)"
)


def take_owner(cursor: WordCursor) -> bool | None:
    """Whether the words that were passed may hide a hypothesis; None if there are none of this kind."""
    return _taken(cursor, _OWNER)


def take_occasion(cursor: WordCursor) -> bool | None:
    """As `take_owner`, for a quantifier that has no formula."""
    return _taken(cursor, _OCCASION)


def _taken(cursor: WordCursor, pattern: str) -> bool | None:
    words = cursor.sees(pattern)
    if not words or LOGICAL.search(words[1]):
        return None
    if any(not cursor.formula(number).term for number in re.findall(r"\$\d+", words[1])):
        return None
    cursor.at = words.end()
    return not is_narrative(words[1].split(), "") or "any" in words[1]
