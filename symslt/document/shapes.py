"""The shapes of sentence in which a formula is a hypothesis. In any other it is only mentioned."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from symslt.document import cues
from symslt.document.cues import WINDOW
from symslt.document.sentences import Sentence


class Lifetime(IntEnum):
    """How long something that the text says holds."""

    SENTENCE = auto()
    ARGUMENT = auto()  # while the sentences go on with "then", "hence" or the like
    BLOCK = auto()  # to the end of the section, proof or item, or until the text turns to another case
    THEOREM = auto()  # to the end of the proof
    DEFINITION = auto()


@dataclass(frozen=True)
class ProseRole:
    """That of a formula which is a hypothesis, or of a symbol which is introduced."""

    scope: Lifetime
    names: bool = False  # an equation says what its left side stands for
    narrows: bool = False  # it adds to what is known of its symbol, and does not bring in a new one
    trails: bool = False  # it belongs to the display before


_ADJECTIVE = r"(?:fixed|given|arbitrary|real|positive|non-?negative|real-valued|random|iid|independent)"
_NOUN = r"(?:integer|number|real|constant|parameter|variable|scalar)s?"
_PLAIN = rf"(?:(?:a|an|any|all|every|each|two) ?)?(?:{_ADJECTIVE} ?)*(?:{_NOUN})?"
_NAMED = rf"(?:{_PLAIN}|(?:a|an|any|every|each) (?:{_ADJECTIVE} )*[a-z]+)"
_START = r"(?:\[[^\]]*\] ?|[-+] |\(?\w\) )?(?:(?:now|next|then|also|and|so|here|finally|moreover|further),? )*"
_WE = r"(?:we |let us |let's )?(?:now |also )?"

_DEFINE = ProseRole(Lifetime.DEFINITION, names=True)
_LET = ProseRole(Lifetime.BLOCK, names=True)
_VERBS = {
    rf"{_WE}(?:define|denote by|denote)|定义|记": _DEFINE,
    rf"(?:throughout,? )?let|{_WE}(?:set|put|write)|令|设": _LET,
    rf"{_WE}(?:fix|take|choose|pick)|取": ProseRole(Lifetime.BLOCK),
    rf"throughout,? {_WE}assume(?: that)?|{_WE}assume throughout(?: that)?": ProseRole(Lifetime.BLOCK, narrows=True),
    rf"{_WE}(?:suppose|assume)(?: now| also| further)?(?: that)?|假设": ProseRole(Lifetime.ARGUMENT, narrows=True),
}
_CLAUSES = {  # these govern the rest of their sentence
    "for|given|对于任意|对任意|对于": ProseRole(Lifetime.ARGUMENT),
    "with|setting|letting|taking|choosing|putting|writing|substituting|plugging in": ProseRole(Lifetime.ARGUMENT),
    "if we (?:set|take|choose|put|let)": ProseRole(Lifetime.ARGUMENT),
    "if|when|whenever|provided(?: that)?|as long as|assuming(?: that)?|若|如果|当": ProseRole(
        Lifetime.SENTENCE, narrows=True
    ),
}
_TRAILERS = {
    "where|with|其中": ProseRole(Lifetime.BLOCK, names=True, trails=True),
    "for": ProseRole(Lifetime.SENTENCE, trails=True),
    "if|when|whenever|provided(?: that)?|as long as": ProseRole(Lifetime.SENTENCE, narrows=True, trails=True),
}
_JOIN = re.compile(
    rf"[,，]|和|且|,? ?and(?: that)?(?: {_PLAIN})?|(?:(?:be|is|are) {_NAMED} )?(?:with|such that|satisfying)|, where"
)
_ANOTHER = re.compile(
    r"(?:be|denote) (?:(?!that|which|whose|with|where|of|event|set)[\w-]+ )+and"
)  # "let X be ... and"
_REOPEN = re.compile(r"(?:.*[ ,;])?and (?=(?:let|define|set|put|write|fix|take|assume|suppose)\b)")
_END = re.compile(
    r"$|[,，] ?(?:and|so that|then|where|which|an?|the)\b|[,;，]$|and\b|(?:be|denotes?)\b"
    r"|(?:is|are) (?:an?|the|some|fixed)\b|(?:almost surely|as|holds?|throughout)(?:$|,)"
)
_NEW_CLAUSE = re.compile(r";|, (?:and|so|yet)\b|\b(?:but|while|whereas|and (?:for|in|at|on))\b")
_BEFORE_SYMBOL = re.compile(rf"(?:^|\b(?:let|fix|take|for|and|given) ){_PLAIN}$|\b(?:let|fix|for|and|where)$")
_AFTER_SYMBOL = re.compile(rf"(?:be|is|are) {_PLAIN}(?= ?(?:$|[,;]|and let|with$|such that$))")
_NAMES_A_STATEMENT = re.compile(  # "let $Y = 1$ denote success"
    r"denotes? (?!the |an? )|(?:be|denotes?|is)(?: \w+){1,3} (?:event|condition|hypothesis|statement"
    r"|constraint|outcome)"
)
_FOR_EACH = re.compile(r"for (?:all|every|each)")
_DEFINED_AS = re.compile(
    r"(?:\bdefined?\b[^,;]*(?:\b(?:as|by|to be):?|:)"
    r"|\bdefine (?:the|an?)(?: [a-z-]+){1,3}|定义为[:：]?)$"
)


def roles(sentence: Sentence, relates: Sequence[bool]) -> list[ProseRole | None]:
    """For each formula, its role if it is a hypothesis. `relates` says which formulas are relations."""
    gaps = [gap if len(gap) <= WINDOW else "…" for gap in sentence.gaps]
    gaps[0] = gaps[0].lstrip(",;，( ")
    found: list[ProseRole | None] = [None] * len(relates)
    if not relates or cues.in_passing(sentence):
        return found
    if sentence.goes_on and (role := _opening(_TRAILERS, gaps[0], start="")):  # "... for all $t > 0$."
        run = _run(gaps, 0, before=len(relates) - bool(sentence.display))
        goes_on = gaps[run.stop].startswith(("and", ", and for")) or _ends_in_a_term(relates, run.stop)
        if (gaps[run.stop] == ")" or _is_whole(gaps, relates, run)) and (role.names or not goes_on):
            found[: run.stop] = [role] * len(run)
        return found
    first = 0
    if role := _opening(_CLAUSES, gaps[0]):  # "For $t > 0$, ..."
        first = _run(gaps, 0, before=len(relates) - (not gaps[-1])).stop
        if not _opening(_VERBS, gaps[first].lstrip(", ")):
            if _is_conclusion(gaps[first:], sentence) and not _ends_in_a_term(relates, first):
                found[:first] = [role] * first
            return found
        if any(relates[:first]):  # a definition for some values only
            return found
    if cues.CONDITIONS.search(re.sub(r"\b(assume|suppose|such that)\b|假设", "", sentence.words)):
        return found
    opened = _opening(_VERBS, gaps[first].lstrip(", "))  # "Let $a > 0$, and put $b = 2a$."
    k = first
    while k < len(relates):
        role = opened if k == first else _reopening(gaps[k], opened, relates[k - 1])
        run = _run(gaps, k) if role else range(k, k + 1)
        if role and _is_whole(gaps, relates, run):
            found[k : run.stop] = [role] * len(run)
        k = run.stop
    if sentence.display:
        found[-1] = _of_display(sentence, found)
    return found


def _of_display(sentence: Sentence, found: Sequence[ProseRole | None]) -> ProseRole | None:
    """A display after "we write" or a comma may be a claim, and one after "is defined as" is none."""
    lead_in = sentence.gaps[-2][-WINDOW:]
    if found[-1]:
        return None if re.search(r"write:?$|^,( and)?$", lead_in) else found[-1]
    is_let = list(found[-2:-1]) == [_LET] and re.fullmatch(r"(be|denote) the [^,;]*[,:]?", lead_in)
    return _DEFINE if is_let or _DEFINED_AS.search(cues.last_clause(sentence).rstrip(" $")) else None


def _is_conclusion(gaps: Sequence[str], sentence: Sentence) -> bool:
    """Whether the rest of a sentence, after its opening clause, is one plain claim."""
    rest = " $ ".join(gaps).strip()
    if not rest or cues.CONDITIONS.search(rest) or _NEW_CLAUSE.search(rest):
        return False
    is_asserted = not sentence.display or cues.ASSERTS.search(rest[-WINDOW:].rstrip(" $"))
    return bool(is_asserted and re.match(r"[,，时$]|then|we |one |it |gives|yields", rest))


def _reopening(gap: str, opened: ProseRole | None, after_relation: bool) -> ProseRole | None:
    """The role that the words before a later formula give it. `opened` is that with which the sentence began."""
    if gap == ", where":
        return _LET
    if opened and (conjunction := _REOPEN.match(gap)):
        return _opening(_VERBS, gap[conjunction.end() :])
    return opened if not after_relation and _ANOTHER.fullmatch(gap) else None


def _opening(shapes: dict[str, ProseRole], words: str, start: str = _START) -> ProseRole | None:
    for verb, role in shapes.items():
        if re.fullmatch(rf"{start}(?:{verb})(?: {_NAMED}| the choice)?[:：]?", words):
            return role
    return None


def _run(gaps: Sequence[str], start: int, before: int | None = None) -> range:
    """The formulas that are listed together with the one at `start`."""
    stop = start + 1
    while stop < (len(gaps) - 1 if before is None else before) and _JOIN.fullmatch(gaps[stop]):
        stop += 1
    return range(start, stop)


def _ends_in_a_term(relates: Sequence[bool], stop: int) -> bool:
    """As "for $n = 1$, $2$, $3$" does, where the terms are further values."""
    return any(relates[:stop]) and not relates[stop - 1]


def _is_whole(gaps: Sequence[str], relates: Sequence[bool], run: range) -> bool:
    """Whether the words after a list of hypotheses leave them as they stand, unlike "with high probability"."""
    after = gaps[run.stop]
    if relates[run.stop - 1] and _NAMES_A_STATEMENT.match(after):
        return False
    if _FOR_EACH.fullmatch(after) and run.stop < len(relates):
        return not relates[run.stop] and bool(_END.match(gaps[run.stop + 1]))
    return not relates[run.stop - 1] or bool(_END.match(after))


def qualities(sentence: Sentence, k: int) -> set[str] | None:
    """The words that describe the symbol of formula `k`, as in "a positive integer"; None if some are not known."""
    gaps, (first, last) = sentence.gaps, sentence.listed_with(k)
    before = _BEFORE_SYMBOL.search(gaps[first][-WINDOW:])
    after = _AFTER_SYMBOL.match(gaps[last + 1][:WINDOW])
    if not before or (not after and re.match(r"be|is|are|denote|ha|[a-z]+,", gaps[last + 1])):
        return None
    phrases = [before[0]] if first == k or before[0].endswith("s") else []  # a plural describes the whole list
    phrases += [after[0]] if after and (last == k or after[0].rstrip().endswith("s")) else []
    return set(" ".join(phrases).split())
