"""The words that may stand beside a formula. All others could change what it claims, so they are never dropped."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from symslt.formula.latex import spelling
from symslt.formula.latex.items import LETTER, NUMBER, SCRIPTS, TEXT, WORD, Items, LatexItem, has, within


def _phrase(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"[ ,;:.(\[]*(?:{alternatives})[ ,;:]*", re.IGNORECASE)


FOR_ALL = _phrase("for (all|any|every|each)")
FOR = _phrase("for|whenever")
IF = _phrase("if|when|given( that)?|provided( that)?|(as|so) long as|assuming( that)?")
WHERE = _phrase("where|with")
SUCH_THAT = _phrase(r"such that|s\.t\.?|with|where")
AND = _phrase("and|but")
THEREFORE = _phrase(r"(and )?(so|so that|then|hence|thus|therefore)|i\.e\.?")
ALMOST_SURELY = _phrase(r"(a\. ?s|almost surely)\.?\)?")
ARROWS = {"implies": "=>", "iff": "<=>", "if and only if": "<=>"}

# These are words even when typed with no `\text`. Others are not, such as the `by` of `ax + by`.
BARE_PROSE = frozenset({"if", "and", "or", "for", "when", "where", "whenever", "with", "then", "all", "whp", "iff"})
PROSE = BARE_PROSE - {"all"} | {"otherwise", "else", "so", "since", "because", "by", "as", "hence", "thus", "therefore"}
PROSE |= {"implies", "given", "provided", "assuming", "unless", "but"}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A reason is made of these alone. No qualifier can be: there is no "in", "on", "with", "up", "for", "if" or "not".
_CAUSES = _words("by since because as using use from via see cf recall note apply applying applied")
_REASON_WORDS = _words(
    """
    the a an of and or we it its this that these both each again above below previous last first second third next
    same two one our final
    theorem thm lemma lem corollary cor proposition prop remark fact claim statement exercise section chapter appendix
    part definition def defn dfn defined assumption assumptions hypothesis construction choice equation eq eqn step
    line inequality inequalities ineq identity equality bound bounds rule law formula principle property properties
    trick argument condition constraint axiom result display expression term terms side sides factor summands method
    union triangle reverse chain product quotient tower total iterated expectation expectations variance covariance
    linearity bilinearity additivity subadditivity monotonicity convexity concavity strong smoothness continuity
    lipschitzness homogeneity symmetry symmetrization symmetrisation independence exchangeability boundedness
    differences positivity nonnegativity negativity non sub gaussianity optimality minimality maximality feasibility
    orthogonality duality contraction concentration induction inductive recursion update invariance stability
    unbiasedness algebra arithmetic calculus expand expanding expansion rearrange rearranging rearrangement simplify
    simplifying substitute substituting substitution cancel cancelling canceling cancellation factoring collect
    collecting complete completing square squares squaring telescoping telescope telescopes sum sums summing series
    geometric harmonic binomial divide dividing multiply multiplying add adding subtract subtracting take taking logs
    log logarithm logarithms exp exponential exponentiating integration integrating parts change variable variables
    mean value norm trace cyclic sup supremum max maximum min minimum function loss risk data processing conditioning
    trivial trivially obvious clearly am gm cs kl vc erm mgf cdf lhs rhs ih
    """
)
# These give a reason after "since" or "by". On their own, as in "($x$ positive)", they may be a condition.
_PROPERTIES = _words(
    """
    is are has have there no linear monotone increasing decreasing nondecreasing nonincreasing convex concave strongly
    strict strictly smooth continuous lipschitz homogeneous symmetric independent indep iid identically distributed
    bounded positive negative nonnegative gaussian subgaussian optimal minimizer minimiser minimizes minimises
    orthogonal unbiased zero constant
    """
)
_PEOPLE = _words(
    """
    azuma bayes bennett bernoulli bernstein boole cantelli cauchy chebyshev chernoff cramer doob dudley efron euler
    fano fatou fenchel fubini gibbs hoeffding holder hölder jensen kolmogorov le cam ledoux markov massart
    mcdiarmid minkowski pascal pinsker pythagoras pythagorean rademacher sauer schwarz schwartz shelah stein
    stirling talagrand taylor tonelli young
    """
)
_RESULT = r"(?:[Tt]heorem|[Ll]emma|[Ii]nequality|[Ii]dentity|[Ff]ormula)"
_CITATION = re.compile(r"\\(?:eq|c|C|auto)?ref ?\{[^{}]*\}|\\cite[tp]?(?:\[[^\]]*\])?\{[^{}]*\}|\\footnotemark")
_IDIOM = re.compile(
    rf"\b(?:(?:due|applied|according) to|[A-Z][\w-]{{0,40}}(?:['’]s\b| {_RESULT})|in (?={_RESULT})"
    r"|(?:total|of) probability)|['’]s\b"
)
_IN_FACTS = {r"\forall", r"\exists", r"\subset", r"\subseteq", r"\sim", r"\perp"}  # understood only after "since"
_DIFFERENTIALS = {f"d{letter}" for letter in "rstuvwxyz"}
_LABEL = re.compile(r"[0-9]+[a-z]?|[a-z][0-9]*|[ivx]+")


def is_reason(items: Items) -> bool:
    """Whether they only say why a step holds, or label it: "by Jensen", "since $x > 0$", "(ii)"."""
    parts = list(within(items))
    is_fact = has(items[:1], [TEXT]) and re.search(r"\b(since|because)$", items[0].text) is not None
    if has(parts, {*spelling.OTHER_RELATIONS, *_IN_FACTS, "?"} - (_IN_FACTS if is_fact else set())):
        return False
    if any(item.text == "C_bb" for item in parts):
        return False
    if not has(items, {TEXT, *spelling.RELATIONS}):  # bare letters may spell a word
        spelt = "".join(item.text if item.head == LETTER and len(item.text) == 1 else " " for item in items)
        if not _is_explanation(spelt):
            return False
    texts = [item.text for item in parts if item.head == TEXT or _is_unknown_word(item)]
    asserts = has(items, [r"\because"]) or (texts == ["as"] and has(items, spelling.RELATIONS))
    return _is_explanation(" ".join(["since", *texts] if asserts else texts))


def _is_explanation(text: str) -> bool:
    text = re.sub(r"\\[\"'`^]|\\(?:emph|text[a-z]{2})\b|[{}]", "", _CITATION.sub(" ", text))
    text = _IDIOM.sub(" ", text).lower().replace("i.i.d", "iid")
    if re.search(r"\b[a-z]\. ?[a-z]\b", text):  # "a.s.", "w.p. 1"
        return False
    words = re.findall(r"\w+|[^-–\s.,;:()\[\]+=*/&~。，（）]", text)
    if words == ["as"]:  # which may be "a.s."
        return False
    rest = {word for word in words if not _LABEL.fullmatch(word)} - _CAUSES - _REASON_WORDS - _PEOPLE
    return not rest or (rest <= _PROPERTIES and not _CAUSES.isdisjoint(words))


def _is_unknown_word(item: LatexItem) -> bool:
    is_known = item.text in spelling.WORDS or item.text in spelling.MOMENTS or item.text in _DIFFERENTIALS
    return item.head == WORD and not is_known


def strays(items: Items) -> Iterator[LatexItem]:
    """Words that would be multiplied in, as in `x \\le 1 \\text{ eventually}`. A name is used twice, or has a sign."""
    counts = Counter(item.text for item in within(items) if item.head == WORD)
    for row in (items, *(item.parts for item in within(items) if item.head not in SCRIPTS)):
        for k, item in enumerate(row):
            is_aside = item.head == "(" and len(item.parts) == 1 and not item.touching
            word = item.parts[0] if is_aside else item
            if not _is_unknown_word(word) or counts[word.text] > 1 or word.shape == "op":
                continue
            if not (is_aside or word.text.islower() or word.shape == "prose"):
                continue
            if has(row[k + 1 : k + 2], [*SCRIPTS, *spelling.CLOSERS]):
                continue
            if _follows_term(row, k) or (not is_aside and has(row[k + 1 : k + 2], [LETTER, NUMBER, r"\frac", "|"])):
                yield word


def _follows_term(row: Items, k: int) -> bool:
    while k and row[k - 1].head in SCRIPTS:
        k -= 1
    terms = (LETTER, NUMBER, *spelling.CLOSERS, r"\frac", r"\sqrt", r"\binom", "!", "{")
    return k > 0 and (row[k - 1].head in terms or _is_unknown_word(row[k - 1]))
