"""The words that say whose claim it is: "the regret of Hedge satisfies ...", "for any sequence of losses, ...".

Such words can only narrow a claim. So to pass over them claims more, which is safe for a proof but not for a
counterexample.
"""

from __future__ import annotations

import re

from symslt.document.theorems.english.cursor import WordCursor
from symslt.document.theorems.english.narrative import NAME, NARRATIVE
from symslt.document.theorems.trees import MOMENTS, called
from symslt.formula import Node, tree

_WORDS = rf"(?:(?!(?:is|are|be|has|have|and|that|there|to|mean|average)\b)(?:{NARRATIVE}) )"
_HAS = r"satisf(?:y|ies)|obeys?|(?:is|are) bounded as(?: follows)?"
_GIVES = r"guarantees?(?: that)?|achieves?|enjoys?|ensures?(?: that)?"
_OWNER = (
    rf"(?:{_WORDS}{{1,8}}?(?:of (?:the )?{NAME})?(?:{_HAS}|{_GIVES})|(?:the )?{NAME}(?:{_GIVES}))"
    r"(?: the(?: [a-z]+){0,2} (?:bound|inequality|guarantee))?(?: [:,])?(?= \$\d| for | with )"
)
_OCCASION = (
    rf"(?:(?:for|against) (?:any|every|all|each) {_WORDS}{{1,6}}?"
    r"|after \$\d+ (?:rounds|steps|iterations) )(?:,|(?=we ))"
)
_FROM_THE_DATA = re.compile(r"\$|\b(?:output|pick|choose|select|adversary|player|learner|environment|estimate)")


def take(cursor: WordCursor) -> str:
    """The words that were passed, if there are any of this kind."""
    words = re.compile(f"{_OCCASION}|{_OWNER}").match(cursor.text, cursor.at)
    if not words or not all(cursor.formula(number).term for number in re.findall(r"\$\d+", words[0])):
        return ""
    cursor.at = words.end() + cursor.text[words.end() :].startswith(" ")
    return words[0]


def may_narrow(words: str) -> bool:
    """Whether they may hide a hypothesis, as the name of an algorithm or of a quantity does."""
    return not re.fullmatch(r"after \$\d+ \w+ ,?", words)


def may_make_random(words: str, claim: Node) -> bool:
    """Whether they may say that something depends on the data, where that would change the claim."""
    has_chance = any(called(part) in MOMENTS for part in tree.walk(claim))
    return has_chance and may_narrow(words) and bool(_FROM_THE_DATA.search(words))
