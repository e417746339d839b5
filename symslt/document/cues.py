"""Words that warn: of an example, a condition, a wish, or a turn to another case. They only make for caution."""

from __future__ import annotations

import re

from symslt.document.sentences import Sentence

WINDOW = 200  # characters of a gap that are looked at


def _any_of(english: str, chinese: str = "") -> re.Pattern[str]:
    return re.compile("|".join([rf"\b(?:{english.replace(' ', '|').replace('_', ' ')})\b", *chinese.split()]))


_REPORTS = (  # the words before a "that" which vouch for what follows, unlike "we hope that" or "show that"
    r"ha(?:ve|s)|gets?|obtains?|gives?|yields?|impl(?:y|ies|ying)|show(?:s|n|ed|ing)|prove[sdn]|finds?|see[sn]?|saw"
    r"|follows|holds|note|noting|notice|observe|recall|know[sn]?|conclude|deduce|means|says|states|guarantees|ensures"
    r"|clear|us|fact|so|such|and|(?:(?:one|we) can|easy to) (?:show|check|verify|prove)"
)
ASSERTS = re.compile(
    r"(?:^|[,:，：]|\b(?:then|hence|thus|therefore|so|and|but|now|also|finally|moreover|since|because|have|has|gets?"
    r"|obtains?|gives?|give us|gives us|yields?|impl(?:y|ies)|shows?|finds?|see|holds?|becomes?|reads?|satisf(?:y|ies)"
    r"|is|are|as|by|to|into|equals|write|written|compute|conclude|deduce|follows|inequality|independence|definition"
    rf"|(?:{_REPORTS})(?: (?:from|by) [^,;]*)? that)"
    r"|有|得|得到|则|那么|因此|所以|可知|为|即)$"
)
_NAMES = re.compile(r"\b(?:is|are|be|as|by)[,:]?$|为[:：]?$")
_GOES_ON = re.compile(
    r"$|(?:then|hence|thus|therefore|so|and|where|which|consequently|it follows|by|since|because|as|this|in this case"
    r"|we (?:have|get|obtain|see|find|conclude)|moreover|note that|using|applying|taking|setting|choosing|plugging"
    r"|substituting|combining|summing|rearranging|expanding|dividing|multiplying)\b|则|那么|因此|所以"
)
_FOLLOWS = re.compile(r"(?:since|as|because|so|so that|thus|hence|then|note that|recall that|clearly|have|get|gives)$")
_ANEW = re.compile(
    r"\b(?:let|fix|for \w+|any|all|every|each|arbitrary|general|another|other|new"
    r"|re(?:plac|scal|defin|nam|us)(?:e|ing)|(?:chang|updat|doubl|halv|increas|decreas)(?:e|ing))(?: [\w-]+){0,2}$"
)

_ABSURD = r"contradict\w*|absurd|impossible|nonsense|violat(?:es|ing)|incompatible|cannot (?:be|hold|happen)"
_INDIRECT = _any_of(
    r"(?:by|for|towards?|sake_of|to_(?:get|reach|obtain|derive))(?:_a)?_contradiction to_the_contrary"
    r" (?:suppose|assume)_(?:not|otherwise|the_contrary)",
    "反证",
)
_HEDGES = _any_of(
    r"tempting naive(?:ly)? heuristic(?:ally)? informal(?:ly)? rough(?:ly)? morally intuitively approximately"
    r" asymptotically ignoring neglecting up_to (?:first|second|leading)_order conjectured? ^were convention"
    r" typically usually often sometimes ideally hopefully presumably"
    r" in_(?:binary|expectation) on_average over_(?:the|a)_(?:finite_)?field"
)
_SETTING = re.compile(
    r"(?:^|, )(?:in|at|on|inside|outside|near|during|initially)\b"
    r"(?! (?:particular|fact|turn|addition|other words|summary|short|total|view|the (?:other|one) hand"
    r"|th(?:is|at) case|(?:every|each|any|all|general)\b))"
)
_ELSEWHERE = re.compile(r"(?:(?:now|next|but|and|however),? )?(?:in|at|on|over|inside|outside|near|for|elsewhere)\b")
_SAME_SETTING = re.compile(
    r"\b(?:particular|fact|turn|addition|words|summary|short|total|view|hand|th(?:is|at|ese)|same|both|last|end"
    r"|terms?|sums?|factors?|sides?|steps?|lines?|inequality|bound|proof|brevity|simplicity|convenience|example)\b"
)
_LATER_PART = re.compile(r"part (?!1\b|i\b|a\b|one\b|of\b)|\(?(?:[b-h2-9]|[iv]{2,4})\)")
_TOPIC = re.compile(r"(?:the )?((?:[\w'-]+ ){1,4}?)(?:satisf(?:y|ies)|gives?|has|achieves|attains|obeys|yields)\b")
_REASON = _any_of(r"we one it this that these which \w+ing inequality lemma theorem bound formula identity rule")
_STATIONARY = _any_of(r"m(?:in|ax)imi[sz]ers? optimum (?:stationary|critical|fixed)_points? equilibrium balances?")
_IN_PASSING = _any_of(
    "or either unless otherwise example instance eg say equality contradiction contrary not never cannot false wrong"
    " fails fail mistake would might whether line_to_line",
    "或 例如 等号 否则",
)
_TURNS = _any_of(
    r"otherwise else general generally conversely converse instead contradiction contradicts contradicting remaining"
    r" no_longer (?<!this_)(?<!that_)cases? regimes? opposite regardless without_it trivial done"
    r" (?:drop|dropping|remove|removing|relax|relaxing|lift|lifting|without)_(?:this"
    r"|that|the)_(?:assumption|hypothesis|condition|restriction) induction inductive for_(?:all_|the_)?(?:other"
    r"|rest) (?:now|next|first)_(?:suppose|assume|consider)"
    r" (?:suppose|assume|consider)_(?:now|next|first) " + _ABSURD.replace(" ", "_"),
    "否则 一般 反之 矛盾",
)
CONDITIONS = _any_of(
    "if when whenever unless provided as_long_as assuming assume suppose such_that st case eventually large small some",
    "若 如果 当 假设 满足",
)
_LIMITS = _any_of("for with where on under given wp whp probability event")
_RESTRICTS = re.compile(
    r"(?:(?:which )?(?:holds?|is true|is valid) )?(?:only |but only )?(?:for|if|iff|when|whenever|unless"
    r"|provided|as long as"
    r"|so long as|once|assuming|given|subject to|under|on|in the|up to|mod|modulo|wp|whp|with (?!equality)"
    r"|in expectation"
    r"|eventually|asymptotically|approximately|roughly|fails?|does not|cannot|is not|has|is equivalent)\b"
)
_ASKS = _any_of(
    "want wants need needs require requires required solve solving equation constraint constraints condition until"
    " ensure suffices enough so_that subject_to iff equivalent equivalently contradiction not false wrong let letting"
    " define defined defining denote denotes denoted set setting put take taking choose choosing",
    "求解 要使 只需 需要 使得 条件 约束 等价 令 记 定义 设 取",
)
_DENIES = _any_of("would might mistake false wrong incorrect contradiction contrary mod modulo characteristic")
_WISHES = _any_of("want wants wish goal aim need needs require requires solve suffices enough to_show to_prove iff")
_UNSHOWN = _any_of("we_(?:now_)?claim will_(?:show|prove) ^no constraints? as_soon_as")
_CONCLUDES = _any_of(
    "then have get gets obtain gives give yields implies follows hence thus therefore holds see",
    "则 有 得 那么 因此 所以",
)


def last_clause(sentence: Sentence) -> str:
    """The words that lead to the display. In "if ..., then we have", the supposing is over."""
    return re.sub(r"\blet( us|'s)\b", "", _CONCLUDES.split(sentence.words[-3 * WINDOW :].removesuffix("$"))[-1])


def asserts(sentence: Sentence) -> bool:
    """Whether the sentence says that its display is true, perhaps under conditions."""
    lead_in = sentence.words.removesuffix("$").strip()
    last = re.split(r"[,;，]|\bthen\b|\bwe\b(?<!if we)(?<!when we)", lead_in.rstrip(","))[-1]
    is_condition = CONDITIONS.search(last) and not lead_in.endswith(",")
    return bool(ASSERTS.search(lead_in[-WINDOW:])) and not (
        is_condition or in_passing(sentence) or _WISHES.search(lead_in) or hedges(sentence) or _UNSHOWN.search(lead_in)
    )


def hedges(sentence: Sentence) -> bool:
    """Whether its claim is not meant to the letter, as with "up to constants"."""
    return bool(_HEDGES.search(sentence.words))


def topic(sentence: Sentence) -> str:
    """What its display is said of, as in "the lasso satisfies". A reason, such as a lemma, is no topic."""
    subject = _TOPIC.match(sentence.words[:WINDOW])
    return subject[1] if subject and not _REASON.search(subject[1]) else ""


def names(sentence: Sentence) -> bool:
    """Whether the display says what something is, as after "the risk is"."""
    return bool(_NAMES.search(sentence.gaps[-2][-WINDOW:]))


def may_not_claim(sentence: Sentence) -> bool:
    """Whether the display may be a definition, a condition to meet, or an equation to solve."""
    clause = last_clause(sentence)
    near = clause.rpartition("$")[2]
    return bool(
        _DENIES.search(sentence.words)
        or hedges(sentence)
        or re.search(r"\bwith (?:high|overwhelming) probability|\bwhp\b", sentence.words)
        or _STATIONARY.search(near)
        or _SETTING.search(near)
        or _ASKS.search(near)
        or _WISHES.search(clause)
        or CONDITIONS.search(near)
        or "so that" in clause
    )


def in_passing(sentence: Sentence) -> bool:
    """Whether its formulas may be examples, alternatives or things that are denied."""
    return bool(_IN_PASSING.search(sentence.words))


def has_condition(sentence: Sentence) -> bool:
    return bool(CONDITIONS.search(sentence.words))


def supposes(sentence: Sentence) -> bool:
    """Whether it may make an assumption for the sentences after it."""
    return bool(re.search(r"\b(?:suppose|assume|consider|let|take|set)\b|^\W*case\b|假设", sentence.words))


def opens_a_case(sentence: Sentence) -> bool:
    """Whether it may, in words alone, put the sentences after it under a condition."""
    return not sentence.formulas and bool(re.match(r"\W*(?:if|when|(?:the )?base case)\b", sentence.words))


def argues_indirectly(sentence: Sentence) -> bool:
    """Whether it begins a proof by contradiction."""
    return bool(_INDIRECT.search(sentence.words))


def finds_absurd(sentence: Sentence) -> bool:
    """Whether it may end a proof by contradiction."""
    return bool(re.search(f"{_ABSURD}|矛盾", sentence.words))


def has_limit(words: str) -> bool:
    """Whether the words may say when, where or how surely something holds."""
    return bool(CONDITIONS.search(words) or _LIMITS.search(words) or _SETTING.search(words))


def widens(sentence: Sentence) -> bool:
    """Whether it claims for every outcome what may have been shown for most."""
    return bool(re.search(r"\b(?:always|(?<!almost )surely|deterministically)\b", sentence.words))


def restricts(trailer: Sentence) -> bool:
    """Whether the words after a display may limit it, as "for large $n$" does."""
    return bool(_RESTRICTS.match(trailer.words.lstrip(",;，( ")[:WINDOW]))


def denies(following: Sentence) -> bool:
    """Whether it may say that the display before it is false."""
    return bool(
        re.search(
            f"{_ABSURD}|is (?:false|wrong|incorrect|not (?:right|true|correct))|flaw|typo|矛盾", following.words[:80]
        )
    )


def goes_on(sentence: Sentence) -> bool:
    """Whether it draws a conclusion from the sentence before."""
    return bool(sentence.formulas and _GOES_ON.match(sentence.gaps[0].lstrip(",;， "))) and not widens(sentence)


def turns(sentence: Sentence) -> bool:
    """Whether it may leave the case at hand."""
    return bool(_TURNS.search(sentence.words))


def moves_elsewhere(sentence: Sentence) -> bool:
    """Whether it opens with a place that names no symbol, as in "on the unit interval, ..."."""
    clause, *rest = re.split(r",|\bwe\b", sentence.gaps[0][:WINDOW].removeprefix("however,").strip(), maxsplit=1)
    is_whole = bool(rest) or not sentence.formulas or sentence.formulas[0].displayed
    return bool(is_whole and not sentence.goes_on and _ELSEWHERE.match(clause) and not _SAME_SETTING.search(clause))


def is_place(sentence: Sentence, k: int) -> bool:
    """Whether formula `k` may say where something holds, as in "on $[0, 1]$"."""
    return bool(re.search(r"(?:^in|\b(?:on|over|to|within|inside|outside))(?: \w+){0,3}$", sentence.gaps[k][-WINDOW:]))


def is_later_part(sentence: Sentence) -> bool:
    """Whether it has a label such as "Part 2" or "(b)"."""
    return bool(_LATER_PART.match(sentence.words))


def is_probability(sentence: Sentence, k: int) -> bool:
    """Whether the symbol in formula `k` is said to be one."""
    return bool(re.match(r"(?:is|be|denotes?) (?:an?|the) probability(?:$|,| of| that)", sentence.gaps[k + 1]))


def is_inferred(sentence: Sentence, k: int) -> bool:
    """Whether formula `k` is given as a consequence of what is known, and so changes nothing."""
    return bool(_FOLLOWS.search(sentence.gaps[k][-WINDOW:].rstrip(",")))


def is_extremal(sentence: Sentence, k: int) -> bool:
    """Whether the symbol in formula `k` is a minimiser or the like, and so obeys inequalities that others do not."""
    words = f"{sentence.gaps[k][-30:]} {sentence.gaps[k + 1][:60]}"
    return bool(re.search(r"minim(?:i[sz]e|um)|maxim(?:i[sz]e|um)|optim(?:al|um)|\bbest\b|\berm\b", words))


def is_peculiar(sentence: Sentence, k: int) -> bool:
    """Whether the symbol in formula `k` is kept from its usual values, as in "let $n$ be even"."""
    adjective = (
        r"(?:even|odd|prime|(?<!non-)negative|large|small|power of|multiple of|divisible|binary|boolean|symmetric)"
    )
    before, after = sentence.gaps[k][-30:], sentence.gaps[k + 1][:60]
    is_before = re.search(rf"\b{adjective}(?: enough| integer| number)?$", before)
    return bool(is_before or re.match(rf"(?:(?:be|is|are) (?:\w+ ){{0,2}})?{adjective}\b", after))


def is_anew(sentence: Sentence, k: int) -> bool:
    """Whether the symbol in formula `k` may stand for something new, as in "for any real $x$" or "when $x$ is odd"."""
    before = sentence.gaps[k][-WINDOW:]
    is_case = re.search(r"\b(?:if|when|whenever|suppose|assume|case)(?: that)?$", before)
    is_described = re.match(
        r"is|are|were|becomes" if is_case else r"(?:now )?(?:denotes|stands for)|is (?:now|the number)",
        sentence.gaps[k + 1],
    )
    return bool(_ANEW.search(before) or is_described or (k == 0 and before == "for"))
