"""The words with which a text tells what an algorithm does. They put no condition on the formulas between them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symslt.document.theorems.english.cursor import LOGICAL

_VERBS = (
    r"(?:start|begin|run|set|keep|maintain|play|update|compute|iterate|use|suffer|pay|incur|receive|observe|reveal"
    r"|take|put|get|define|write|form|perform|generate|produce|predict|consider|stud(?:y|ie)|analy[sz]e|initiali[sz]e"
    r"|pick|choose|select|output|denote|call|assign|move|proceed|obtain)(?:s|d|ed|ing|ting|ning)?|is|are|be|has|have|let"
)
_NOUNS = (
    r"(?:weight|loss|losse|cost|reward|payoff|learner|player|adversary|environment|algorithm|method|procedure|expert"
    r"|arm|action|round|step|iterate|iteration|update|rule|recursion|sequence|point|vector|gradient|descent|mean"
    r"|average|sum|total|factor|error|risk|regret|score|rate|size|parameter|hypothesis|classifier|distribution"
    r"|game|subgradient|sample|data|model|input|feature"
    r"|prediction|estimate|objective|function|example|label|time|value|potential)s?"
)
_OTHERS = (
    r"an?|the|we|it|its|our|their|and|then|with|at|from|by|to|of|as|in|where|that|so|here|thus|any|every|each|there|[,:;]"
    r"|for|unknown|given"
    r"|online|running|weighted|weak|current|next|new|initial|cumulative|empirical|stochastic|following|\$\d+"
)
NARRATIVE = f"{_VERBS}|{_NOUNS}|{_OTHERS}"
_NO_NAME = "on|after|upon|once|during|under|until|before|in|at|for|with|each|every|all|any|odd|even|no|few|many|exactly"
NAME = rf"(?:(?!(?:{_NO_NAME})\b|{LOGICAL.pattern})[a-z']+ ){{1,4}}?"  # of an algorithm
_OPENING = re.compile(rf"({NAME})(?:{_VERBS}|with) ")
# A formula that is followed by "at every error" or "with normalisation" may hold only then, or only nearly.
_LIMITING = re.compile(
    r"\b(?:in|at|with) (?:the|an?|that) (?:\w+ )?(?:round|step|time|iteration|point|error|mean|average)s?\b(?! size)"
    r"|\$\d+ (?:, )?(?:at|in|as|by|to|of|for)(?: [a-z]+)+(?: ,|$)"
)


def is_narrative(unread: Sequence[str], sentence: str) -> bool:
    """Whether the words of the sentence that were not read are all of that kind, and lead up to what was.

    A `$0` among them stands for each piece that was read.
    """
    name = _OPENING.match(sentence)
    own = name[1].split() if name else []
    if _LIMITING.search(sentence) or not all(word.startswith("$") for word in unread[-1:]):
        return False
    return all(word in own or re.fullmatch(NARRATIVE, word) for word in unread)
