"""What the words before a formula say of it. They only ever choose among cautious outcomes, or name an assumption."""

from __future__ import annotations

import re


def _words(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english.replace(' ', '|').replace('_', ' ')})\b|{chinese.replace(' ', '|')}", re.I)


_DEFINES = _words(
    "let letting define defined defining denote denotes denoted set setting put take taking choose choosing",
    "令 记 定义 设 取",
)
_EXPLAINS = _words("where with write writing plug plugging substituting for", "其中")
_CASE = _words("if when whenever case unless", "若 如果 当")
_SUPPOSES = _words(
    r"assume assuming suppose fix given any all every each such_that s\.t provided", "假设 对于 任意 满足"
)
_ASKS = _words(
    r"want wants need needs require requires required solve solving equation constraint constraints condition until"
    r" ensure suffices enough as_long_as so_that subject_to iff equivalent equivalently contradiction not false wrong",
    "求解 要使 只需 需要 使得 条件 约束 等价",
)
_CONCLUDES = _words(
    "then have get gets obtain gives give yields implies follows hence thus therefore holds see",
    "则 有 得 那么 因此 所以",
)
_TRAILS = re.compile(r"\W*(where|for|with|when|whenever|if|provided|as long as|其中)\b", re.I)


def _last_clause(lead_in: str) -> str:
    """In "if ..., then we have", the supposing is over."""
    return re.sub(r"\blet( us|'s)\b", "", _CONCLUDES.split(lead_in)[-1], flags=re.I)


def defines(lead_in: str, displayed: bool) -> bool:
    clause = _last_clause(lead_in)
    if displayed:  # "Let $x$ be small and note that" defines nothing
        return bool(_DEFINES.search(clause.rpartition("$")[2]) or re.search(r"\bdefine.*\b(as|by)\W*$", clause, re.I))
    return bool(_DEFINES.search(clause) or _EXPLAINS.search(clause))


def supposes(lead_in: str) -> bool:
    """Whether an inline formula is a hypothesis, and not a claim."""
    return any(words.search(_last_clause(lead_in)) for words in (_DEFINES, _EXPLAINS, _CASE, _SUPPOSES))


def opens_case(lead_in: str) -> bool:
    return bool(_CASE.search(_last_clause(lead_in)))


def may_not_claim(lead_in: str) -> bool:
    """Whether a display may be a condition to meet, or an equation to solve."""
    clause = _last_clause(lead_in)
    near = clause.rpartition("$")[2]
    return bool(
        _ASKS.search(clause)
        or _DEFINES.search(near)
        or _CASE.search(near)
        or re.search(r"assum|suppos|such that|假设|满足", near, re.I)
    )


def trails(lead_in: str) -> bool:
    """Whether the words go on from a display, as in "where $t > 0$"."""
    return bool(_TRAILS.match(lead_in)) and not lead_in.lstrip(" ,")[:1].isupper() and supposes(lead_in)
