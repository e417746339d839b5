"""Descriptions that are not understood, as in "let $A$ be the shift" or "let $X$ have density ...".

Such a letter is still tried as a real number, but a proof that needs it to be one, or to be finite, must say so.
"""

from __future__ import annotations

import re

from symslt.document.sentences import Sentence

_REAL = re.compile(  # the last word of a description that leaves a letter a real number
    r"(?:real|number|integer|scalar|constant|parameter|variable|quantit|value|size|rate|probabilit|error|risk|loss"
    r"|variance|mean|average|expectation|median|radi(?:us|i)|margin|accurac|confidence|tolerance|precision|horizon"
    r"|length|width|depth|height|distance|norm|diameter|bound|threshold|level|regret|gap|count|fraction|proportion"
    r"|frequenc|ratio|index|indices|time|round|step|bias|deviation|entrop|divergence|cost|reward|payoff|label|sign"
    r"|indicator|dimension|complexit|degree|exponent|maximum|minimum|area|volume|mass|temperature|edge|budget|score"
    r"|positive|negative|fixed|arbitrary|given|random|independent|iid|distributed|small|large|enough|even|odd|bounded"
    r"|integrable|gaussian|normal|bernoulli|rademacher|above|before|term|factor|coefficient)(?:y|ies|e?s)?"
)
_COPULA = re.compile(
    r",? ?(?:(?:be|denotes?|stands? for)\b|(?:is|are) (?=(?:an?|the|its|their|some|any|one|\w+[^su]s)\b)|(?=an? |the ))"
)
_NOUN_END = re.compile(
    r"\b(?:of|in|into|from|with\w*|whose|that|which|such|on|for|to|and|where|then|if|when|by|at|as|after|over|between"
    r"|under|taking|having|satisfying)\b|[,;:(]"
)
_NOUN_BEFORE = re.compile(r"\b(?:(?:the|an?|its|any|each|every|all|two) (?:[\w-]+ )?|(?:has|with|for) )([\w-]+)$")
_NO_NOUN = re.compile(r"the|an?|any|each|every|all|some|is|are|be|ha(?:s|ve)|gives|yields|implies|than|or|let|since")
_SAYS_MORE = re.compile(r",? ?(?:be|is|are|denotes?|ha(?:s|ve)|follows?|takes?|consists?|contains?|with|whose)\b")
_PLAIN = re.compile(
    r"(?:(?:be|is|are|an?|any|two|real|real-valued|random|independent|iid|positive|non-?negative|variables?|sets?)"
    r"\b ?)+(?:$|[,;]|and\b)"
)
_FINITE = re.compile(
    r"\b(?:finite(?:ly)?|bounded|integrable|(?:sub-?)?gaussian|normal|bernoulli|rademacher|binomial"
    r"|poisson|indicator|(?:with|has|have|of|and) (?:mean|variance|size|cardinality)|mean[ -]zero|cent(?:e?red))\b"
)
_CHANGES = re.compile(r"line to line|place to place|(?:each|every|one) (?:occurrence|appearance)")
_OTHER_ARITHMETIC = re.compile(
    r"\b(?:mod(?:ulo)?|characteristic) (?:\$|\d|two\b|a prime)|\b(?:modular|boolean|tropical|max-plus|floating.point)"
    r" (?:arithmetic|algebra|semiring)|\b(?:over|in) (?:gf\b|(?:the|a) (?:finite field|field (?:with|of) (?!real)))"
)


def _words_after(sentence: Sentence, k: int) -> str:
    start = sentence.listed_with(k)[1] + 1
    return " $ ".join(gap[:200] for gap in sentence.gaps[start : start + 3])


def _nouns(sentence: Sentence, k: int, is_bare: bool) -> list[str]:
    """What the symbols of formula `k` are called. A noun before a relation may be said of the relation."""
    nouns = []
    lead_in = sentence.gaps[sentence.listed_with(k)[0]][-80:]
    before = _NOUN_BEFORE.search(lead_in)
    if is_bare and before and not (_NOUN_END.search(before[0].partition(" ")[2]) or _NO_NOUN.fullmatch(before[1])):
        nouns.append(before[1])
    after = _words_after(sentence, k)
    if is_bare and re.search(r"\bcall \w+$", lead_in):
        nouns.append("something")
    if is_bare and lead_in.endswith("let"):
        nouns += re.findall(r"^(?:solve|satisfy|represent|run|range)\b", after)
    if copula := _COPULA.match(after) or (lead_in.endswith(("write", "use")) and re.match(r"for\b", after)):
        words = re.findall(r"[a-z]+", _NOUN_END.split(after[copula.end() :])[0])
        nouns += words[-1:]
    return nouns


def may_not_be_real(sentence: Sentence, k: int, is_bare: bool) -> bool:
    """Whether the symbols of formula `k` are called something that is not known to be a real number."""
    return not all(map(_REAL.fullmatch, _nouns(sentence, k, is_bare)))


def may_be_infinite(sentence: Sentence, k: int, is_bare: bool) -> bool:
    """Whether more is said of them than "a set" or "a random variable". That may rule out a finite size or mean."""
    after = _words_after(sentence, k)
    if _SAYS_MORE.match(after):
        return not _PLAIN.match(after)
    return not all(map(_PLAIN.match, _nouns(sentence, k, is_bare)))


def names_a_set(sentence: Sentence, k: int) -> bool:
    """As in "let $H$ be the set of all halfspaces"."""
    return any(noun in ("set", "class", "family", "collection") for noun in _nouns(sentence, k, is_bare=True))


def says_finite(sentence: Sentence) -> bool:
    """Whether its sets are finite and its variables have means."""
    return bool(_FINITE.search(sentence.words)) and not re.search(
        r"\b(?:no|not|non|without|infinite)\b", sentence.words
    )


def redefines_bars(sentence: Sentence, k: int) -> bool:
    """Whether formula `k`, such as `|S|`, is said to be something other than an absolute value or a size."""
    nouns = _nouns(sentence, k, is_bare=True)
    return not all(_REAL.fullmatch(noun) or noun in ("cardinality", "modulus", "magnitude") for noun in nouns)


def lets_constants_change(sentence: Sentence) -> bool:
    return bool(_CHANGES.search(sentence.words))


def changes_arithmetic(sentence: Sentence) -> bool:
    """Whether even `1 + 1` may not be what it is among the real numbers."""
    return bool(_OTHER_ARITHMETIC.search(sentence.words))
