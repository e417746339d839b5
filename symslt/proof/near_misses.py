"""Telling a misnamed field of a batch from an unrelated one. Without its hypotheses, a true claim is refuted."""

from __future__ import annotations

import re

_GIVEN = "given givens hypothesis hypotheses hyp hyps assume assuming assumptions suppose premises"
_GIVEN += " conditions preconditions constraints subjectto suchthat"
_INTEGERS = "integer integers int ints nat nats naturals"
_SPELLINGS = {"given": _GIVEN.split(), "integers": _INTEGERS.split(), "by": ["by"]}
# These may also say where a claim comes from, so they count only if the value looks like a formula.
_VAGUE = "where when if provided requires let define definitions domain domains range ranges context facts variables"
_FORMULA = re.compile(r"[<>=≤≥≠∈]|\\(?:[lgn]eq?|in)\b|\w\(")


def field_meant(key: str, value: object) -> str | None:
    """The field that an unknown key stands for, if any: by the whole key, or by a word of it and its value."""
    if not value or not isinstance(value, str | list | tuple):
        return None
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", key)]
    for name, spellings in _SPELLINGS.items():
        if any(_is_slip("".join(words), spelling) for spelling in spellings):
            return name
    if not set(words).isdisjoint([*_SPELLINGS["given"], *_VAGUE.split()]) and _FORMULA.search(str(value)):
        return "given"
    if not set(words).isdisjoint(_SPELLINGS["integers"]) and isinstance(value, list):
        return "integers"
    return None


def _is_slip(word: str, right: str) -> bool:
    """Whether they differ by a letter at most. A short word does so from many others, as "int" does from "hint"."""
    if len(right) < 5 or abs(len(word) - len(right)) > 1:
        return word == right
    return not _shortened(word).isdisjoint(_shortened(right))


def _shortened(word: str) -> set[str]:
    return {word[:k] + word[k + 1 :] for k in range(len(word) + 1)}
