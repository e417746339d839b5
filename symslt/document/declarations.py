"""What the text says that its symbols are: "let $A$ be a matrix", "the prior $\\pi$", "logarithms are to base 2".

All of this only keeps a symbol from being taken for an ordinary number, so it is read generously.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from symslt.document import descriptions
from symslt.document.kinds import CAPITALS, EVERY_LETTER, Kind, key
from symslt.document.parts import Math, Part
from symslt.document.sentences import Sentence
from symslt.formula.latex import spelling
from symslt.formula.latex.items import (
    BRACE,
    LETTER,
    NUMBER,
    SCRIPTS,
    TEXT,
    WORD,
    Items,
    LatexItem,
    has,
    outline,
    split,
    within,
)

OWN = "_own"  # ends the name of a letter, such as pi, to which the text gives a meaning of its own

_NOUNS = {
    Kind.ELEMENT: r"(?:sub|semi)?groups?|monoids?|(?:finite|galois) fields?|fields?|permutations?|ordinals?|cardinals?"
    r"|extended reals?|residues?|residue classes|strings?|群",
    Kind.MATRIX: r"matrix|matrices|operators?|tensors?|quaternions?|rings?|(?<!sigma )(?<!\$ -)algebras?|hessians?"
    r"|jacobians?|(?:endo|auto|homo|iso)morphisms?|linear (?:maps?|mappings?)|transformations?|projections?|projectors?"
    r"|rotations?|reflections?|observables?|hermitian|unitary|self-adjoint|(?:semi-?)?definite|psd|invertible|矩阵|算子"
    r"|laplacians?|(?:markov|transition|stochastic) kernels?|diagonal|svd",
    Kind.COMPLEX: r"complex|imaginary|roots? of unity|fourier|characteristic functions?|复数",
    Kind.VECTOR: r"(?:eigen)?vectors?|(?:hilbert|banach|normed|euclidean|product) spaces?|向量",
    Kind.SET: r"(?:sub)?sets?|classes|families|subspaces?|intervals?|ideals?|events?|集合",
    Kind.NUMBER: r"reals?|numbers?|scalars?|integers?|constants?",
}
_NOUN = {kind: re.compile(rf"(?<![a-z])(?:{nouns})(?![a-z])") for kind, nouns in _NOUNS.items()}
_MAY_BE_ARRAY = re.compile(r"\b(?:gradients?|directions?|weights|features|iterates?|covariances?|design|embeddings?)$")
_MAY_BE_INFINITE = re.compile(r"(?:possibly|may be|perhaps) infinite")
_CHANCE = re.compile(r"\b(?:first (?:time|round|index|step)|until|hitting|drawn|sampled|chosen by|support vectors)\b")
_COPULA = re.compile(
    r",? ?(?:(?:will |to |both |all |each )?(?:be|is|are|denotes?|stands? for|for|as|ranges? over|lies?|belongs? to"
    r"|takes? values|has|have)\b|an?\b|the\b|in\b|为|是)"
)
_PHRASE_END = re.compile(
    r"\b(?:of(?! unity)|in|into|from|with(?:in|out)?|whose|that|which|such|on|onto|for|to|let|where|then|if"
    r"|when(?:ever)?|by|at)\b|\band (?=\$|let|an?\b|the\b|we\b)|[;:(]"
)
_MEMBERS = re.compile(
    r"^ ?in\b|\b(?:elements?|members?|points?|entries|values|sets?|class|family|space|pairs?|sequences?"
    r"|collection|products?"
    r"|sums?|inverses?|transposes?|powers?|roots?) (?:of|in|from)\b(?! unity)|\bwith (?=\w+ (?:entries|values"
    r"|coefficients))|\bwith values in"
)
_BEFORE = re.compile(r"(?:^|.*[^\w$-] ?|.*\b(?:of|in|with|for|on|to|and|by|that|let|is|are|be) )((?:[\w$-]+ ?){1,5})")
_VERB_SET = re.compile(r"(?:^|\b(?:we|and|then|now|to|it|us|can|may) |, )sets?$")
_GENERAL = re.compile(
    r"\b(?:letters|capitals|variables|symbols|quantities|numbers|scalars|everything)(?: \w+){0,2}? "
    r"(?:are|is|denotes?|stand for|represent|will be)\b|\bwork(?:ing)? (?:with|in|over)\b"
)
_THROUGHOUT = re.compile(
    r"\b(?:throughout|always|henceforth|from now on|what follows|the sequel|these notes|convention)\b"
)
_HEAVY_TAILS = re.compile(
    r"cauchy(?![\W ]*(?:schwar|bun|seq|crit|'s))|heavy.tail|(?:infinite|no) (?:mean|variance|expect)|non-?integrable"
)
_USUAL = {
    "e": r"euler|natural|base|napier",
    "pi": r"circle|circumference|3\.14",
    "P": r"probabilit|distribution|measure|law",
    "E": r"expect|mean|average|event",
}
_IMAGINARY = re.compile(
    r"^(?:z|w|zeta)\S* :?==? .*[-+] (?:i \w+|\w+ i)$|e\^\{[^}]*\b(?:pi i|i (?:pi|theta|omega))\b|e\^\{(?:- )?i [tux]\b"
    r"|^[ij] :?==? \S*sqrt\W*- 1\W*$"
)
_WITH_INFINITY = re.compile(r"(?:infty|oo) ?(?:\]|\\\})$")
_OF_REALS = re.compile(r"[RNZQ]_bb(?:_\{[^{}]*\})?|[(\[][^{}^]*,[^{}^]*[)\]]")
_TAME_LAW = re.compile(r"(?:N|N_cal|U|U_cal|Normal|Ber\w*|Bin\w*|Poi\w*|Rad\w*|Unif\w*|Exp)\b|[A-Z](?:_cal)?\b(?! ?\()")
_SETS = {
    Kind.MATRIX: r"\^\{[^{}]* \* |^(?:GL|SL|SO|SU|G L|S L|S O|S U|[OU] \(|M(?:at|_bb|_cal)?_\{|S(?:_bb|_cal"
    r"|ym)(?:_\{[+ ]+\})?\^"
    r"|[BL]_cal \(|End|H_bb)",
    Kind.COMPLEX: r"^(?:C_bb|C_bf|\\C|ℂ)",
    Kind.ELEMENT: r"^(?:F_bb|Z_bb ?/|Z_bb_\{[a-z2-9]\}|S(?:_frak)?_\{n\}$)",
    Kind.VECTOR: r"^(?:R_b[bf](?:_\{.*?\})?|Z_bb|\[.*\]|\\\{.*\\\})\^\{(?![+>])|^(?:ell|L)[_^]",
}


@dataclass
class Declared:
    """What one section says."""

    kinds: dict[str, Kind] = field(default_factory=dict)  # by `key`
    hinted: dict[str, Kind] = field(default_factory=dict)  # by words that are attached to no symbol
    random: set[str] = field(default_factory=set)
    own: set[str] = field(default_factory=set)
    unclear: set[str] = field(default_factory=set)  # called something that may not be a real number
    unbounded: set[str] = field(default_factory=set)  # their size or mean may be infinite
    finite: set[str] = field(default_factory=set)
    changing: set[str] = field(default_factory=set)  # constants that differ from place to place
    other_arithmetic: bool = False
    log_base: str = ""
    any_norm: bool = False
    heavy_tails: bool = False
    convolves: bool = False  # so `*` is no product

    def add(self, keys: Iterable[str], kind: Kind) -> None:
        for name in keys:
            self.kinds[name] = max(kind, self.kinds.get(name, kind))

    def update(self, other: Declared) -> None:
        for name, kind in other.kinds.items():
            self.add([name], kind)
        self.hinted |= other.hinted
        self.random |= other.random
        self.own |= other.own
        self.unclear |= other.unclear
        self.unbounded |= other.unbounded
        self.finite |= other.finite
        self.changing |= other.changing
        self.other_arithmetic |= other.other_arithmetic
        self.heavy_tails |= other.heavy_tails
        self.convolves |= other.convolves
        self.log_base, self.any_norm = other.log_base or self.log_base, self.any_norm or other.any_norm


def lasts(sentence: Sentence) -> bool:
    """Whether what it declares is meant for the later sections too."""
    return bool(_THROUGHOUT.search(sentence.words))


def declared_by(sentence: Sentence, laid: Mapping[Part, Items]) -> Declared:
    found, formulas = Declared(), [laid.get(math, ()) for math in sentence.formulas]
    attached: set[Kind | None] = set()
    for k, items in enumerate(formulas):
        keys = _keys(items)
        before, after = _phrase_before(sentence, k), _phrase_after(sentence, k)
        if has(items, spelling.ORDERS) and _kind(before) is Kind.SET and not has(items, [r"\{", "["]):
            before = ""  # "the event $A = k$"
        is_like_last = re.fullmatch(r"another(?: one| such one)?|too", after) or sentence.gaps[k].endswith("so is")
        if keys:
            for kind in set(attached) if is_like_last else {_kind(before), _kind(after)}:
                attached.add(kind)
                found.add(keys if kind else (), kind or Kind.NUMBER)
        if re.search(r"random|stopping|poisson|geometric|binomial", f"{before} {after}") or has(items, [r"\sim"]):
            found.random.update(keys)
        _add_doubts(found, keys, items, sentence, k)
        _add_descriptions(found, keys, items, sentence, k)
        found.own.update(_with_own_meaning(items, keys, f"{before} {after}".strip(), sentence.gaps[k]))
    words = sentence.words
    for kind in (Kind.VECTOR, Kind.SET, Kind.COMPLEX, Kind.MATRIX, Kind.ELEMENT):
        if _NOUN[kind].search(words):
            _spread(found, kind, sentence, formulas[-1] if sentence.display and kind not in attached else ())
    if re.search(r"\brandom (?:number|sum|index|time|many)|stopping time|\bwald", words):
        found.random.add(CAPITALS)
    found.any_norm = bool(
        re.search(r"\b(?:any|arbitrary|general|dual|be a|some|operator|spectral) (?:semi)?norms?\b", words)
    )
    found.heavy_tails = bool(_HEAVY_TAILS.search(words))
    found.convolves = "convol" in words
    found.other_arithmetic = descriptions.changes_arithmetic(sentence)
    if descriptions.says_finite(sentence):
        found.finite.update(name for items in formulas for name in _keys(items))
    if descriptions.lets_constants_change(sentence):
        found.changing.update(name for items in formulas for name in _keys(items))
    found.log_base = _log_base(sentence, formulas)
    return found


def _add_doubts(found: Declared, keys: Sequence[str], items: Items, sentence: Sentence, k: int) -> None:
    """Descriptions that leave open whether the symbols of formula `k` are fixed, finite numbers."""
    following = sentence.gaps[sentence.listed_with(k)[1] + 1][:200]
    description = following if _COPULA.match(following) else ""
    if any(map(_MAY_BE_ARRAY.search, (_phrase_before(sentence, k), _phrase_after(sentence, k)))):
        found.add([name for name in keys if not name.endswith("_")], Kind.UNSURE)
        if any(map(str.isupper, keys)):
            found.hinted[CAPITALS] = Kind.UNSURE
    if description.startswith(("be the", "denote")) and has(items[1:2], ["^"]) and has(items[1].parts, [LETTER]):
        found.add(keys, Kind.UNSURE)  # in "let $x^i$ be the ...", the superscript is no power
    if _MAY_BE_INFINITE.search(description):
        found.add(keys, Kind.ELEMENT)
    if _CHANCE.search(description):
        found.random.update(keys)
    if len(items) == 3 and _is_shape(sentence.formulas[k]) and not any(item.text.isupper() for item in items):
        found.hinted[CAPITALS] = Kind.UNSURE


def _add_descriptions(found: Declared, keys: Sequence[str], items: Items, sentence: Sentence, k: int) -> None:
    """What is said of the symbols of formula `k`, and is not understood."""
    is_bare = not has(items, spelling.ANY_RELATION - {"in"})
    if keys and descriptions.may_not_be_real(sentence, k, is_bare):
        found.unclear.update(keys)
    if keys and descriptions.may_be_infinite(sentence, k, is_bare):
        found.unbounded.update(keys)
    if is_bare and descriptions.names_a_set(sentence, k) and not has(items, ["in"]):
        found.add([name for name in keys if name not in found.kinds], Kind.SET)
    is_barred = has(items[:1], ["|", r"\lvert"]) and len(items) <= 3 and is_bare
    if is_barred and descriptions.redefines_bars(sentence, k):
        found.add([key(item.text) for item in within(items) if item.head == LETTER] or [CAPITALS], Kind.UNSURE)


def _kind(phrase: str) -> Kind | None:
    kinds = [kind for kind, noun in _NOUN.items() if noun.search(phrase)] if phrase else []
    return Kind.MATRIX if Kind.MATRIX in kinds else kinds[0] if kinds else None


def _keys(items: Items) -> list[str]:
    """Of the symbols that a formula lists, or puts before its first sign."""
    listed = split(items, {*spelling.ANY_RELATION, ":"})[0][0]
    while len(listed) == 1 or (has(listed[:1], ["(", r"\{"]) and has(listed[1:2], SCRIPTS)):
        if listed[0].head not in ("(", r"\{", BRACE):
            break
        listed = listed[0].parts
    keys = []
    for piece in split(listed, [",", "and"])[0]:
        if has(piece[:1], [LETTER, WORD]) and all(item.head in (*SCRIPTS, "(") for item in piece[1:]):
            is_indexed = any(item.head == "_" or has(item.parts[:1], ["("]) for item in piece[1:] if item.head != "(")
            keys += [key(piece[0].text, is_indexed), *[key(piece[0].text)] * _is_labelled(piece)]
    return keys


def _is_labelled(symbol: Items) -> bool:
    return any(item.head == "_" and (has(item.parts, [WORD, TEXT, "*"]) or len(item.parts) > 2) for item in symbol)


def _phrase_before(sentence: Sentence, k: int) -> str:
    """The noun in "for symmetric matrices $A$ and $B$"."""
    words = sentence.gaps[sentence.listed_with(k)[0]][-80:]
    if _VERB_SET.search(words) or not (phrase := _BEFORE.fullmatch(words)):
        return ""
    *adjectives, head = phrase[1].split()
    is_general = re.fullmatch(r"(?:number|variable|function|element|map|mapping|space|field|unit|time)s?|unity", head)
    return " ".join([*adjectives[-2:], head]) if is_general or _kind(head) else head


def _phrase_after(sentence: Sentence, k: int) -> str:
    """The noun in "let $A$ and $B$ be $n \\times n$ matrices", but not in "let $n$ be the size of the matrix"."""
    start = sentence.listed_with(k)[1] + 1
    words = " $ ".join(gap[:200] for gap in sentence.gaps[start : start + 4]).replace("(possibly", "")
    copula = _COPULA.match(words)
    if not copula and _kind(" ".join(words.split()[:2])) not in (Kind.MATRIX, Kind.COMPLEX):
        return ""
    if not copula and _is_shape(sentence.formulas[k]):
        return ""
    phrase = _MEMBERS.sub(" ", words[copula.end() :] if copula else words)
    return _PHRASE_END.split(phrase)[0].strip() or "something"


def _is_shape(math: Math) -> bool:
    """As in "an $n \\times n$ matrix"."""
    return any(token.text in (r"\times", "×") for token in math.tokens)


def _with_own_meaning(items: Items, keys: Sequence[str], phrase: str, gap: str) -> Iterator[str]:
    """The letters e, pi, P and E, where they are not the constants and the operators."""
    is_ranged = has(items, ["in", r"\sim", ":", ":="]) or (
        has(items, spelling.ORDERS) and re.search(r"\b(?:let|set|fix|suppose|assume|for|any|where|define)$", gap)
    )
    is_described = re.search(
        r"\w{3,}", re.sub(r"\b(?:then|and|hence|thus|since|where|have|get|constant|number)\b", "", phrase)
    )
    for name in keys:
        if name in _USUAL and not re.search(_USUAL[name], phrase):
            is_applied = has(items, ["(", "^"]) and not re.search(r"polynomial|function|energy|density|error", phrase)
            is_own = is_described or (name in ("e", "pi") and is_ranged) or re.search(r"\b(?:let|define)$", gap)
            if (is_own and not is_applied) or (name == "pi" and has(items[1:2], ["("])):
                yield name


def _spread(found: Declared, kind: Kind, sentence: Sentence, display: Items) -> None:
    """A noun that describes no symbol in particular: "capitals denote matrices", "for complex numbers, ..."."""
    words = sentence.words
    general = _GENERAL.search(words)
    if general and _NOUN[kind].search(_PHRASE_END.split(_MEMBERS.sub(" ", words[general.end() :]))[0]):
        found.add([] if "bold" in words else [CAPITALS if re.search("capital|upper", words) else EVERY_LETTER], kind)
    elif display and _is_about_all(kind, words):
        letters = [key(item.text) for item in _outermost(display)]
        capitals = [name for name in letters if name[0].isupper() and kind is Kind.MATRIX]
        found.add(capitals or letters, kind)
    if kind is Kind.COMPLEX and re.search(
        r"complex(?:-valued| (?:numbers?|plane|analysis|roots?|conj))|imaginary", words
    ):
        found.hinted |= {"i": Kind.COMPLEX, "z": Kind.COMPLEX, "w": Kind.UNSURE}
    elif kind is Kind.MATRIX and (re.search(r"matri|operators|svd|矩阵", words) or _has_capital_matrix(found)):
        found.hinted[CAPITALS] = Kind.UNSURE


def _has_capital_matrix(found: Declared) -> bool:
    return any(name[0].isupper() and kind is Kind.MATRIX for name, kind in found.kinds.items())


def _is_about_all(kind: Kind, words: str) -> bool:
    """As in "for square matrices, ..." or "in any group we have"."""
    if kind in (Kind.VECTOR, Kind.SET):
        return bool(re.search(r"\bfor(?: \w+){0,2} (?:vector|set)s(?:,| we| \$$)", words))
    phrase = rf"(?:[\w$-]+ ){{0,5}}(?:{_NOUNS[kind]})(?: \w+)?"
    return bool(re.search(rf"\b(?:for|in|of|over|with) {phrase}(?:,| we| \$$)|^{phrase} (?:gives|yields|shows)", words))


def _outermost(items: Items) -> Iterator[LatexItem]:
    """The letters that are not within a script, a norm or a function's argument."""
    for before, item in zip([None, *items], items, strict=False):
        if item.head == LETTER:
            yield item
        elif item.head in ("(", "[", BRACE, r"\frac") and not (before and before.head == WORD):
            yield from _outermost(item.parts)


def _log_base(sentence: Sentence, formulas: Sequence[Items]) -> str:
    """`2`, or `base` for another or a doubtful one, if the sentence says that `\\log` is not natural."""
    if not re.search(r"base|binary|bits|底", sentence.words):
        return ""
    spelt = [outline(items) if len(items) < 4 else "$" for items in formulas]
    words = " ".join(piece for pair in zip(sentence.gaps, [*spelt, ""], strict=True) for piece in pair)
    base = re.search(
        r"\bbase[ -]+(?:is |of )?(2|two|10|ten|[a-df-z])\b|\b(binary) log|\bin (bits)\b|以 ?(2) ?为底", words
    )
    if not base or not re.search(r"\blog(?:s|arithms?)?\b|entropy|对数", words):
        return ""
    is_two = base[0] != "in bits" and (base[1] or "2") in ("2", "two")
    return "2" if is_two and not re.search(r"\b(?:lg|log_|natural|if|when|or|unless|matter|not)", words) else "base"


def infer(found: Declared, items: Items) -> None:
    """Adds what a formula shows: `A \\in \\mathbb{R}^{n \\times n}`, `g \\in G` for a group, or `C = AB`."""
    for piece in split(items, [r"\quad", TEXT, r"\forall", r"\exists", "\\\\", ";"])[0]:
        sides, signs = split([item for item in piece if item.head != "&"], spelling.ANY_RELATION)
        if not signs:
            continue
        keys, sign, right = _keys(sides[0]), signs[0].head, sides[1]
        is_power = any(item.head == "^" and has(item.parts, [NUMBER]) for item in piece)
        if sign == "!=" or (sign in spelling.ORDERS and sign != "==" and is_power):
            continue  # neither `x \ne 0` nor `x^2 \ge 0` shows that x is real
        if _may_be_unbounded(sign, right):
            found.unbounded.update(keys)
        if sign == "in" and _OF_REALS.fullmatch(outline(right)):
            found.unclear.difference_update(keys)
        elif sign in spelling.ORDERS and any(has(side, [NUMBER]) and len(side) == 1 for side in sides):
            found.unclear.difference_update(*map(_keys, sides))
        if sign == r"\to" and has(sides[0], [":"]) and _is_into_itself(sides[0], right):
            found.add(keys, Kind.MATRIX)  # such maps are composed, as operators are
        elif sign == "in" and _WITH_INFINITY.search(outline(right)):
            found.add(keys, Kind.ELEMENT)
        elif sign == "in" or (sign == r"\to" and has(sides[0], [":"])):
            written = outline(right)
            kind = next((kind for kind, spelt in _SETS.items() if re.search(spelt, written)), None)
            kind = kind or (found.kinds.get(key(right[0].text)) if has(right[:1], [LETTER]) else None)
            found.add(keys if kind and kind is not Kind.SET else (), kind or Kind.NUMBER)
        elif sign in (r"\succeq", r"\succ", r"\preceq", r"\prec"):
            found.add([*keys, *_keys(right)], Kind.MATRIX)
        elif sign in (r"\subset", r"\subseteq") and not any(name in found.kinds for name in keys):
            written = outline(right)
            found.add(keys, next((k for k in (Kind.MATRIX, Kind.COMPLEX) if re.search(_SETS[k], written)), Kind.SET))
        elif sign in ("==", ":=") and _IMAGINARY.search(outline(piece)):
            found.add([*keys, "i"], Kind.COMPLEX)
        elif sign in ("==", ":=") and has(right, ["matrix"]):
            found.add(keys, Kind.MATRIX)
        elif sign in ("==", ":="):
            kinds = {found.kinds.get(key(item.text)) or found.hinted.get(item.text) for item in _outermost(right)}
            if kinds & {Kind.COMPLEX, Kind.MATRIX, Kind.ELEMENT}:
                found.add([name for name in keys if name not in found.kinds], Kind.UNSURE)
        elif sign in spelling.ORDERS and has(right, [NUMBER]) and len(right) == 1:
            found.add(keys, Kind.NUMBER)


def _may_be_unbounded(sign: str, right: Items) -> bool:
    """As after `X \\sim Pareto(1)` or `H = \\{h_t : t > 0\\}`."""
    if sign == r"\sim":
        return not _TAME_LAW.match(outline(right))
    return sign in ("==", ":=") and has(right[:1], [r"\{"]) and has(right[0].parts, [":", "|", r"\mid"])


def _is_into_itself(left: Items, right: Items) -> bool:
    return len(right) == 1 and left[-1] == right[0] and right[0].text.isalpha()


def has_doubtful_star(formulas: Mapping[Math, Items]) -> bool:
    """Whether `*` joins terms but never follows a number, as in `2 * x`, and so may be a convolution."""
    before = []
    for math, items in formulas.items():
        stars = {token.start for token in math.tokens if token.text in ("*", "∗", r"\ast", r"\star")}
        if stars:
            for row in (items, *(item.parts for item in within(items))):
                before += [row[k - 1].head for k, item in enumerate(row) if _is_star(row, k) and item.span[0] in stars]
    return bool(before) and NUMBER not in before


def _is_star(items: Items, k: int) -> bool:
    return items[k].head == "*" and items[k].shape in ("", "star") and 0 < k < len(items) - 1


def respelt(items: Items, declared: Declared) -> Items:
    """With the base on each bare `\\log`, and new names for the letters that have a meaning of their own."""
    if not (declared.own or declared.log_base or declared.convolves):
        return items
    changed: list[LatexItem] = []
    for k, item in enumerate(items):
        if item.head == LETTER and item.text in declared.own and not has(items[k + 1 : k + 2], ["_"]):
            changed.append(replace(item, text=item.text + OWN))
        elif item.head == LETTER:
            changed.append(item)
        elif declared.convolves and _is_star(items, k):
            changed.append(replace(item, head=r"\otimes"))
        else:
            changed.append(replace(item, parts=tuple(respelt(item.parts, declared))))
        if declared.log_base and (item.head, item.text) == (WORD, "log") and not has(items[k + 1 : k + 2], ["_"]):
            base = LatexItem(NUMBER if declared.log_base.isdigit() else WORD, item.span, declared.log_base)
            changed.append(LatexItem("_", item.span, parts=(base,)))
    return changed
