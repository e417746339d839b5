"""A notion that the text defines, as in "we say that $X$ is $v$-sub-Gaussian if ...". It becomes a phrase."""

from __future__ import annotations

import re

from symslt.document.theorems.english.cursor import WordCursor
from symslt.document.theorems.english.descriptions import facts_in
from symslt.document.theorems.english.facts import Facts
from symslt.document.theorems.english.formulas import WrittenFormula
from symslt.document.theorems.english.hypotheses import hypotheses
from symslt.document.theorems.english.vocabulary import VocabularyEntry
from symslt.document.theorems.trees import MOMENTS, called, head_of, parts_of, renamed, symbols_of
from symslt.formula import tree
from symslt.formula.tree import Arithmetic, Name

_FORM = re.compile(
    r"(?:(?:we )?(?:say(?: that)?|call) )?(?:(?:an?|the)(?: [a-z]+)*? )?(?P<subject>\$\d+) "
    r"(?:is (?:called |said to be )?|(?P<verb>is said to satisfy|satisfies) (?:the )?)?(?:an? )?"
    r"(?P<words>(?:[a-z']+|\$\d+)(?: [a-z~]+| \$\d+)*?)"
    r"(?: , (?:for |where |with )?(?P<range>\$\d+))?(?: ,)? (?:if and only if|iff|if|when)(?: [,:])? "
)


def notion(cursor: WordCursor) -> VocabularyEntry | None:
    """The phrase that the rest of the sentence defines, if that is all it does. It is added to the cursor's."""
    form = _FORM.match(cursor.text, cursor.at)
    named = form and cursor.formula(form["subject"]).mention
    if not (form and named and re.search("[a-z]", form["words"]) and re.search(r"\b(is|call|satisfies)\b", form[0])):
        return None
    subject = head_of(named.value.subjects[0].term)
    words, names, ranges = "satisf(y|ies|ying) (the )?" * bool(form["verb"]) + form["words"], {subject: "X"}, Facts()
    for number in re.findall(r"\$\d+", words):
        formula = cursor.formula(number)
        if not (slot := _slot(formula, names)):
            return None
        words = words.replace(number, f"{{{slot}}}")
        ranges += (formula.mention and facts_in(formula)) or Facts()
    ranges += (form["range"] and facts_in(cursor.formula(form["range"]))) or Facts()
    known, cursor.at = set(cursor.known), form.end()
    cursor.known.update(names)
    meaning = hypotheses(cursor)
    cursor.known.intersection_update(known)
    if not (meaning and cursor.is_done and meaning.formulas) or meaning.doubts:
        return None
    names |= {name: f"{name}_own" for name in names.values() if name not in names}
    formulas = [renamed(node, names) for node in (*ranges.formulas, *meaning.formulas)]
    is_random = any(called(part) in MOMENTS and "X" in symbols_of(part) for part in parts_of(formulas))
    is_random &= not any(name in tuple("XYZ") for name in names if name != subject)  # as a median of Z is not
    for word in re.findall("subgaussian|subexponential", words):  # their parameters differ from book to book
        cursor.phrases[:] = [phrase for phrase in cursor.phrases if word not in phrase.words]
    cursor.phrases.insert(0, VocabularyEntry(words, (*[tree.call("random", Name("X"))] * is_random, *formulas)))
    return cursor.phrases[0]


def _slot(formula: WrittenFormula, names: dict[str, str]) -> str:
    """The slot for a parameter of the notion. Its symbols are added to `names`."""
    if formula.pair and len(names) == 1 and all(isinstance(one, Name) for one in formula.pair.value.members):
        names.update(zip(symbols_of(formula.pair.value), "ab", strict=False))
        return "pair"
    term = formula.mention.value.subjects[0].term if formula.mention else formula.term and formula.term.value
    match term:
        case Name(name) if len(names) < 4:
            names[name] = "abc"[len(names) - 1]
            return names[name]
        case Arithmetic("^", Name(name), power) if power == tree.number(2):
            names[name] = "square"
            return "square"
    return ""
