"""What a sentence does with its formulas.

A formula is a hypothesis only in one of the shapes that are listed here. The lists of warning words can take a
hypothesis away or make a verdict more cautious, and never the reverse.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from symslt.document.sentences import Sentence

WINDOW = 200  # characters of a gap that are looked at


class Scope(IntEnum):
    """How long something that the text says holds."""

    SENTENCE = auto()
    ARGUMENT = auto()  # while the sentences go on with "then", "hence" or the like
    BLOCK = auto()  # to the end of the section, proof or item, or until the text turns to another case
    THEOREM = auto()  # to the end of the proof
    DEFINITION = auto()


@dataclass(frozen=True)
class Role:
    """That of a formula which is a hypothesis, or of a symbol which is introduced."""

    scope: Scope
    names: bool = False  # an equation says what its left side stands for
    narrows: bool = False  # it adds to what is known of its symbol, and does not bring in a new one
    trails: bool = False  # it belongs to the display before


def _any_of(english: str, chinese: str = "") -> re.Pattern[str]:
    return re.compile("|".join([rf"\b(?:{english.replace(' ', '|').replace('_', ' ')})\b", *chinese.split()]))


_ADJECTIVE = r"(?:fixed|given|arbitrary|real|positive|non-?negative|real-valued|random)"
_NOUN = r"(?:integer|number|real|constant|parameter|variable|scalar)s?"
_PLAIN = rf"(?:(?:a|an|any|all|every|each|two) ?)?(?:{_ADJECTIVE} ?)*(?:{_NOUN})?"
_NAMED = rf"(?:{_PLAIN}|(?:a|an|any|every|each) (?:{_ADJECTIVE} )*[a-z]+)"
_START = r"(?:\[[^\]]*\] ?|[-+] |\(?\w\) )?(?:(?:now|next|then|also|and|so|here|finally|moreover|further),? )*"
_WE = r"(?:we |let us |let's )?(?:now |also )?"

_DEFINE = Role(Scope.DEFINITION, names=True)
_LET = Role(Scope.BLOCK, names=True)
_VERBS = {
    rf"{_WE}(?:define|denote by|denote)|定义|记": _DEFINE,
    rf"(?:throughout,? )?let|{_WE}(?:set|put|write)|令|设": _LET,
    rf"{_WE}(?:fix|take|choose|pick)|取": Role(Scope.BLOCK),
    rf"throughout,? {_WE}assume(?: that)?|{_WE}assume throughout(?: that)?": Role(Scope.BLOCK, narrows=True),
    rf"{_WE}(?:suppose|assume)(?: now| also| further)?(?: that)?|假设": Role(Scope.ARGUMENT, narrows=True),
}
_CLAUSES = {  # these govern the rest of their sentence
    "for|given|对于任意|对任意|对于": Role(Scope.ARGUMENT),
    "with|setting|letting|taking|choosing|putting|writing|substituting|plugging in": Role(Scope.ARGUMENT),
    "if we (?:set|take|choose|put|let)": Role(Scope.ARGUMENT),
    "if|when|whenever|provided(?: that)?|as long as|assuming(?: that)?|若|如果|当": Role(Scope.SENTENCE, narrows=True),
}
_TRAILERS = {
    "where|with|其中": Role(Scope.BLOCK, names=True, trails=True),
    "for": Role(Scope.SENTENCE, trails=True),
    "if|when|whenever|provided(?: that)?|as long as": Role(Scope.SENTENCE, narrows=True, trails=True),
}
_JOIN = re.compile(
    rf"[,，]|和|且|,? ?and(?: that)?(?: {_PLAIN})?|(?:(?:be|is|are) {_NAMED} )?(?:with|such that|satisfying)|, where"
)
_ANOTHER = re.compile(
    r"(?:be|denote) (?:(?!that|which|whose|with|where|of|event|set)[\w-]+ )+and"
)  # "let X be ... and"
_REOPEN = re.compile(r"(?:.*[ ,;])?and (?=(?:let|define|set|put|write|fix|take|assume|suppose)\b)")
_END = re.compile(
    r"$|[,，] ?(?:and|so that|where|which|an?|the)\b|[,;，]$|and\b|(?:be|denotes?)\b"
    r"|(?:is|are) (?:an?|the|some|fixed)\b|(?:almost surely|as|holds?|throughout)(?:$|,)"
)
_NEW_CLAUSE = re.compile(r";|, (?:and|so|yet)\b|\b(?:but|while|whereas|and (?:for|in|at|on))\b")
_FOR_EACH = re.compile(r"for (?:all|every|each)")

_ASSERTS = re.compile(
    r"(?:^|[,:，：]|\b(?:then|hence|thus|therefore|so|and|but|now|also|finally|moreover|since|because|that|have|has|gets?"
    r"|obtains?|gives?|give us|gives us|yields?|impl(?:y|ies)|shows?|finds?|see|holds?|becomes?|reads?|satisf(?:y|ies)"
    r"|is|are|as|by|to|into|equals|write|written|compute|conclude|deduce|follows|inequality|independence|definition)"
    r"|有|得|得到|则|那么|因此|所以|可知|为|即)$"
)
_NAMES = re.compile(r"\b(?:is|are|be|as|by)[,:]?$|为[:：]?$")
_DEFINED_AS = re.compile(
    r"(?:\bdefined?\b[^,;]*(?:\b(?:as|by|to be):?|:)"
    r"|\bdefine (?:the|an?)(?: [a-z-]+){1,3}|定义为[:：]?)$"
)
_GOES_ON = re.compile(
    r"$|(?:then|hence|thus|therefore|so|and|where|which|consequently|it follows|by|since|because|as|this|in this case"
    r"|we (?:have|get|obtain|see|find|conclude)|moreover|note that|using|applying|taking|setting|choosing|plugging"
    r"|substituting|combining|summing|rearranging|expanding|dividing|multiplying)\b|则|那么|因此|所以"
)
_FOLLOWS = re.compile(r"(?:since|as|because|so|so that|thus|hence|then|note that|recall that|clearly|have|get|gives)$")
_ANEW = re.compile(r"\b(?:let|fix|for \w+|any|all|every|each|arbitrary|general|another|other|new)(?: [\w-]+){0,2}$")

_IN_PASSING = _any_of(
    "or either unless otherwise example instance eg say equality contradiction contrary not never cannot false wrong"
    " fails fail mistake would might whether",
    "或 例如 等号 否则",
)
_TURNS = _any_of(
    r"otherwise else general generally conversely converse instead contradiction contradicts contradicting remaining"
    r" no_longer (?<!this_)(?<!that_)cases? trivial done (?:now|next|first)_(?:suppose|assume|consider)"
    r" (?:suppose|assume|consider)_(?:now|next|first)",
    "否则 一般 反之 矛盾",
)
_CONDITIONS = _any_of(
    "if when whenever unless provided as_long_as assuming assume suppose such_that st case eventually large small some",
    "若 如果 当 假设 满足",
)
_LIMITS = _any_of("for with where on under given wp whp probability event")
_RESTRICTS = re.compile(
    r"(?:(?:which )?(?:holds?|is true|is valid) )?(?:only |but only )?(?:for|if|iff|when|whenever|unless"
    r"|provided|as long as"
    r"|so long as|once|assuming|given|subject to|under|on|in the|up to|mod|modulo|wp|whp|with (?!equality)"
    r"|in expectation"
    r"|eventually|asymptotically|approximately|fails?|does not|cannot|is not|has|is equivalent)\b"
)
_ASKS = _any_of(
    "want wants need needs require requires required solve solving equation constraint constraints condition until"
    " ensure suffices enough so_that subject_to iff equivalent equivalently contradiction not false wrong let letting"
    " define defined defining denote denotes denoted set setting put take taking choose choosing",
    "求解 要使 只需 需要 使得 条件 约束 等价 令 记 定义 设 取",
)
_DENIES = _any_of("would might mistake false wrong incorrect tempting contradiction contrary mod modulo characteristic")
_WISHES = _any_of("want wants wish goal aim need needs require requires solve suffices enough to_show to_prove iff")
_CONCLUDES = _any_of(
    "then have get gets obtain gives give yields implies follows hence thus therefore holds see",
    "则 有 得 那么 因此 所以",
)


def roles(sentence: Sentence, relates: Sequence[bool]) -> list[Role | None]:
    """For each formula, its role if it is a hypothesis. `relates` says which formulas are relations."""
    gaps = [gap if len(gap) <= WINDOW else "…" for gap in sentence.gaps]
    gaps[0] = gaps[0].lstrip(",;，( ")
    found: list[Role | None] = [None] * len(relates)
    if not relates or _IN_PASSING.search(sentence.words):
        return found
    if sentence.goes_on and (role := _opening(_TRAILERS, gaps[0])):  # "... for all $t > 0$."
        run = _run(gaps, 0)
        if gaps[run.stop] == ")" or _is_whole(gaps, relates, run):
            found[: run.stop] = [role] * len(run)
        return found
    first = 0
    if role := _opening(_CLAUSES, gaps[0]):  # "For $t > 0$, ..."
        first = _run(gaps, 0, before=len(relates) - (not gaps[-1])).stop
        if not _opening(_VERBS, gaps[first].lstrip(", ")):
            found[:first] = [role if _is_conclusion(gaps[first:], sentence) else None] * first
            return found
        if any(relates[:first]):  # a definition for some values only
            return found
    if _CONDITIONS.search(re.sub(r"\b(assume|suppose|such that)\b|假设", "", sentence.words)):
        return found
    opened = _opening(_VERBS, gaps[first].lstrip(", "))  # "Let $a > 0$, and put $b = 2a$."
    k = first
    while k < len(relates):
        role = opened if k == first else _reopening(gaps[k], opened, relates[k - 1])
        run = _run(gaps, k) if role else range(k, k + 1)
        if role and _is_whole(gaps, relates, run):
            found[k : run.stop] = [role] * len(run)
        k = run.stop
    is_let = found[-2:-1] == [_LET] and re.fullmatch(r"(be|denote) the [^,;]*[,:]?", gaps[-2])
    if sentence.display and not found[-1] and (is_let or _DEFINED_AS.search(sentence.words[-WINDOW:].rstrip(" $"))):
        found[-1] = _DEFINE
    return found


def _is_conclusion(gaps: Sequence[str], sentence: Sentence) -> bool:
    """Whether the rest of a sentence, after its opening clause, is one plain claim."""
    rest = " $ ".join(gaps).strip()
    if not rest or _CONDITIONS.search(rest) or _NEW_CLAUSE.search(rest):
        return False
    is_asserted = not sentence.display or _ASSERTS.search(rest[-WINDOW:].rstrip(" $"))
    return bool(is_asserted and re.match(r"[,，时$]|then|we |one |it |gives|yields", rest))


def _reopening(gap: str, opened: Role | None, after_relation: bool) -> Role | None:
    """The role that the words before a later formula give it. `opened` is that with which the sentence began."""
    if gap == ", where":
        return _LET
    if opened and (conjunction := _REOPEN.match(gap)):
        return _opening(_VERBS, gap[conjunction.end() :])
    return opened if not after_relation and _ANOTHER.fullmatch(gap) else None


def _opening(shapes: dict[str, Role], words: str) -> Role | None:
    for verb, role in shapes.items():
        if re.fullmatch(rf"{_START}(?:{verb})(?: {_NAMED}| the choice)?[:：]?", words):
            return role
    return None


def _run(gaps: Sequence[str], start: int, before: int | None = None) -> range:
    """The formulas that are listed together with the one at `start`."""
    stop = start + 1
    while stop < (len(gaps) - 1 if before is None else before) and _JOIN.fullmatch(gaps[stop]):
        stop += 1
    return range(start, stop)


def _is_whole(gaps: Sequence[str], relates: Sequence[bool], run: range) -> bool:
    """Whether the words after a list of hypotheses leave them as they stand, unlike "with high probability"."""
    after = gaps[run.stop]
    if _FOR_EACH.fullmatch(after) and run.stop < len(relates):
        return not relates[run.stop] and bool(_END.match(gaps[run.stop + 1]))
    return not relates[run.stop - 1] or bool(_END.match(after))


def qualities(sentence: Sentence, k: int) -> set[str] | None:
    """The words that describe the symbol of formula `k`, as in "a positive integer"; None if some are not known."""
    gaps, first, last = sentence.gaps, k, k + 1
    while first > max(0, k - 5) and gaps[first] in ("and", ",", ", and"):
        first -= 1
    while last < min(len(gaps) - 1, k + 5) and gaps[last] in ("and", ",", ", and"):
        last += 1
    before = re.search(
        rf"(?:^|\b(?:let|fix|take|for|and|given) ){_PLAIN}$|\b(?:let|fix|for|and|where)$", gaps[first][-WINDOW:]
    )
    after = re.match(rf"(?:be|is|are) {_PLAIN}(?= ?(?:$|[,;]|and let|with$|such that$))", gaps[last][:WINDOW])
    if not before or (not after and re.match(r"be|is|are|denote|ha|[a-z]+,", gaps[last])):
        return None
    shared = gaps[last] if after and (last == k + 1 or "s" in after[0][-1]) else ""
    return set(
        re.findall(
            r"[a-z-]+", f"{before[0] * (first == k or before[0][-1:] == 's')} {after[0] if after and shared else ''}"
        )
    )


def _last_clause(sentence: Sentence) -> str:
    """The words that lead to the display. In "if ..., then we have", the supposing is over."""
    return re.sub(r"\blet( us|'s)\b", "", _CONCLUDES.split(sentence.words[-3 * WINDOW :].removesuffix("$"))[-1])


def asserts(sentence: Sentence) -> bool:
    """Whether the sentence says that its display is true, perhaps under conditions."""
    lead_in = sentence.words.removesuffix("$").strip()
    last = re.split(r"[,;，]|\bthen\b|\bwe\b(?<!if we)(?<!when we)", lead_in.rstrip(","))[-1]
    is_condition = _CONDITIONS.search(last) and not lead_in.endswith(",")
    return bool(_ASSERTS.search(lead_in[-WINDOW:])) and not (
        is_condition or in_passing(sentence) or _WISHES.search(lead_in)
    )


def names(sentence: Sentence) -> bool:
    """Whether the display says what something is, as after "the risk is"."""
    return bool(_NAMES.search(sentence.gaps[-2][-WINDOW:]))


def may_not_claim(sentence: Sentence) -> bool:
    """Whether the display may be a definition, a condition to meet, or an equation to solve."""
    clause = _last_clause(sentence)
    near = clause.rpartition("$")[2]
    return bool(
        _DENIES.search(sentence.words)
        or _ASKS.search(near)
        or _WISHES.search(clause)
        or _CONDITIONS.search(near)
        or "so that" in clause
    )


def in_passing(sentence: Sentence) -> bool:
    """Whether its formulas may be examples, alternatives or things that are denied."""
    return bool(_IN_PASSING.search(sentence.words))


def has_condition(sentence: Sentence) -> bool:
    return bool(_CONDITIONS.search(sentence.words))


def supposes(sentence: Sentence) -> bool:
    """Whether it may make an assumption for the sentences after it."""
    return bool(re.search(r"\b(?:suppose|assume|consider|let|take|set)\b|^\W*case\b|假设", sentence.words))


def has_limit(words: str) -> bool:
    """Whether the words may say when, where or how surely something holds."""
    return bool(_CONDITIONS.search(words) or _LIMITS.search(words))


def restricts(trailer: Sentence) -> bool:
    """Whether the words after a display may limit it, as "for large $n$" does."""
    return bool(_RESTRICTS.match(trailer.words.lstrip(",;，( ")[:WINDOW]))


def denies(following: Sentence) -> bool:
    """Whether it may say that the display before it is false."""
    return bool(re.search("contradict|absurd|impossible|is false|is wrong|矛盾", following.words[:80]))


def goes_on(sentence: Sentence) -> bool:
    """Whether it draws a conclusion from the sentence before."""
    return bool(sentence.formulas and _GOES_ON.match(sentence.gaps[0].lstrip(",;， ")))


def turns(sentence: Sentence) -> bool:
    """Whether it may leave the case at hand."""
    return bool(_TURNS.search(sentence.words))


def is_inferred(sentence: Sentence, k: int) -> bool:
    """Whether formula `k` is given as a consequence of what is known, and so changes nothing."""
    return bool(_FOLLOWS.search(sentence.gaps[k][-WINDOW:].rstrip(",")))


def is_extremal(sentence: Sentence, k: int) -> bool:
    """Whether the symbol in formula `k` is a minimiser or the like, and so obeys inequalities that others do not."""
    words = f"{sentence.gaps[k][-30:]} {sentence.gaps[k + 1][:60]}"
    return bool(re.search(r"minimi[sz]e|maximi[sz]e|optim(?:al|um)|\bbest\b|\berm\b", words))


def is_peculiar(sentence: Sentence, k: int) -> bool:
    """Whether the symbol in formula `k` is kept from its usual values, as in "let $n$ be even"."""
    adjective = r"(?:even|odd|prime|(?<!non-)negative|large|small|power of|multiple of|divisible|binary|boolean)"
    before, after = sentence.gaps[k][-30:], sentence.gaps[k + 1][:60]
    is_before = re.search(rf"\b{adjective}(?: enough| integer| number)?$", before)
    return bool(is_before or re.match(rf"(?:(?:be|is|are) (?:\w+ ){{0,2}})?{adjective}\b", after))


def is_anew(sentence: Sentence, k: int) -> bool:
    """Whether the symbol in formula `k` may stand for something new, as in "for any real $x$"."""
    before = sentence.gaps[k][-WINDOW:]
    is_case = re.search(r"\b(?:if|when|whenever|suppose|assume|case)(?: that)?$", before)
    return bool(_ANEW.search(before) or (is_case and qualities(sentence, k) is None))
