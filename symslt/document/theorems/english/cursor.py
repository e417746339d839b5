"""A place in a sentence, from which the rules of the grammar take words, formulas and phrases."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from symslt.document.theorems.english import slots, statistics
from symslt.document.theorems.english.facts import Facts, Trait, TraitMark
from symslt.document.theorems.english.formulas import Glossary, Parsed, WrittenFormula
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.english.vocabulary import FILLER, NUMERALS, Description, VocabularyEntry
from symslt.document.theorems.passages import Utterance
from symslt.document.theorems.trees import head_of, symbols_of
from symslt.formula import FormulaError, Node, tree

SEPARATOR = r"(?:[,;] )?and|[,;]"

# Words that change what the rest of a sentence asserts. No run of unknown words may have one.
LOGICAL = re.compile(
    r"\b(if|when|whenever|unless|not|no|never|cannot|\w+n't|or|either|neither|nor|some|exists?|probability|example"
    r"|eg|instance|case|would|might|could|hope|wish|want|instead|otherwise|except|than|only|roughly|approximately"
    r"|about|order|iff|implies|special|particular|typical(ly)?|often|sometimes|usually|say|least|most|eventually)\b"
)
_QUALIFYING = re.compile(r"\b(constants?|factors?|terms|expectation|average|surely|whp|large|small|limit|asympto\w+)\b")
WAIVER = (
    r"(?:not necessarily|possibly) (?:(?:in)?dependent|(?:un)?correlated|identically distributed|iid|(?:non)?convex"
    r"|positive|(?:non)?negative|zero|(?:un)?bounded|distinct|unique|differentiable|continuous|symmetric|equal)"
)
_SOURCE = r"(?:see|cf\S*) .*|(?:\w+ )?@\d+|\w+'s (?:inequality|lemma|theorem)|[ivx]+|\w"
_GLOSS = r"(?:the|its|called(?: the)?)(?: (?!is|are|random|best|only)[a-z']+){1,3}|natural logarithms?|in nats"
_ASSUMPTIONS = r"(?:assumptions?|conditions?) @\d+(?: (?:, )?(?:and )?@\d+)*"
_LEAD = (
    rf"(?:under {_ASSUMPTIONS}|(?:let|suppose|assume)(?: that)? {_ASSUMPTIONS} holds?(?: ,)?(?: and)?)(?: ,)?|"
    r"(?:throughout(?: this \w+)?|in this \w+|in what follows|as (?:usual|before|always)|now|next|also|finally|and"
    r"|further|furthermore|moreover|in addition|additionally|here|formally|first|below|henceforth|from now on"
    r"|in the (?:sequel|following|rest of this \w+)|for (?:simplicity|brevity|convenience|short)|more precisely"
    r"|(?:in|under|with) (?:this|these|the (?:above|same)) (?:setting|assumptions|notation|conditions)"
    r"|(?:in|under|with) the (?:setting|assumptions|notation|conditions) above|(?:we )?recall(?: that)?)(?: ,)?"
)

Found = TypeVar("Found")


@dataclass
class Antecedents:
    """The lists and the single random variables that have been described, for "their" and "its"."""

    lists: dict[str, Topic] = field(default_factory=dict)
    others: set[Node] = field(default_factory=set)  # single random variables, and symbols that were named together

    def note(self, subjects: Sequence[Topic], facts: Facts) -> None:
        self.lists |= {head_of(one.term): one for one in subjects if one.clauses}
        random = (mark.subject.term for mark in facts.having(Trait.RANDOM))
        self.others.update(term for term in random if isinstance(term, tree.Name))
        self.others.update(one.term for one in subjects if subjects[1:])

    def meant(self) -> dict[str, Node]:
        """What the vocabulary's THEY and IT stand for, where only one thing can be meant."""
        if len(self.lists) + len(self.others) != 1:
            return {}
        return {"THEY": next(iter(self.lists.values())).listed} if self.lists else {"IT": next(iter(self.others))}


class Lexicon:
    """What the sentences so far have brought: the `known` symbols, and the phrases that the text defines."""

    def __init__(self, glossary: Glossary, phrases: list[VocabularyEntry]) -> None:
        self.glossary, self.known, self.phrases = glossary, set[str](), phrases
        self.nouns: dict[str, Node | None] = {}
        self.antecedents = Antecedents()

    def cursor(self, utterance: Utterance, text: str) -> WordCursor:
        return WordCursor(
            utterance, self.glossary, self.phrases, self.known, text, nouns=self.nouns, antecedents=self.antecedents
        )


@dataclass
class WordCursor:
    utterance: Utterance
    glossary: Glossary
    phrases: list[VocabularyEntry]
    known: set[str]
    text: str
    at: int = 0
    subjects: Sequence[Topic] = ()  # those that were last spoken of
    nouns: dict[str, Node | None] = field(default_factory=dict)  # what the text has called "the regret", and the like
    antecedents: Antecedents = field(default_factory=Antecedents)

    @property
    def is_done(self) -> bool:
        return self.at >= len(self.text)

    def sees(self, words: str) -> re.Match[str] | None:
        """`words` is a regular expression for some whole words."""
        return _compiled(words).match(self.text, self.at)

    def take(self, words: str) -> re.Match[str] | None:
        found = self.sees(words)
        self.at = found.end() if found else self.at
        return found

    def take_lead(self) -> None:
        """Passes the words that only open a sentence, such as "as usual"."""
        while self.take(_LEAD):
            pass

    def formula(self, number: str) -> WrittenFormula:
        return self.glossary[self.utterance.formulas[int(number.strip("$ "))]]

    def take_formula(self) -> WrittenFormula | None:
        found = self.take(r"\$\d+")
        return self.formula(found[0]) if found else None

    def take_term(self) -> Parsed | None:
        """A term, which may be a numeral."""
        found = self.sees(FILLER)
        value = self._slot("a", found[0].strip()) if found else None
        if not (found and value) or value[1]:
            return None
        self.at = found.end()
        return value[0]

    def take_description(self) -> Description | None:
        """The longest phrase that fits. Of two as long, the earlier is taken."""
        matches = [(match, phrase) for phrase in self.phrases if (match := phrase.pattern.match(self.text, self.at))]
        for match, phrase in sorted(matches, key=lambda one: -one[0].end()):
            written = {name.rpartition("_")[0]: text for name, text in match.groupdict().items() if text}
            values = {name: value for name, text in written.items() if (value := self._slot(name, text))}
            meant = self.antecedents.meant()
            if len(values) == len(written) and phrase.pronouns <= meant.keys():
                self.at = match.end()
                filled = {name: one.value for name, (one, _) in values.items()}
                filled |= {name: meant[name] for name in phrase.pronouns}
                return Description(phrase, filled, _besides([*values.values()]))
        return None

    def _slot(self, name: str, text: str) -> tuple[Parsed, list[Node]] | None:
        if text.startswith("$"):
            return slots.filled(name, self.formula(text))
        return (Parsed(tree.number(NUMERALS[text] if text in NUMERALS else int(text))), []) if name in "abc" else None

    def said_of(self, subjects: Sequence[Topic], descriptions: Sequence[Description]) -> Facts:
        facts, follows_a_property = Facts(), False
        for description in descriptions:
            said = description.of(subjects, self.glossary.names)
            try:
                said.formulas = [
                    part for node in said.formulas for part in tree.conjuncts(statistics.written_out(node))
                ]
            except FormulaError:  # to leave out a hypothesis only assumes less, and none of these can be claimed
                said = Facts(marks=[TraitMark(Trait.VAGUE, subject) for subject in subjects])
            if follows_a_property:  # as in "convex on $K$"
                facts.mark(Trait.CONFINED, said.named(Trait.DOMAIN))
            follows_a_property = bool(said.formulas) and not said.having(Trait.DOMAIN)
            facts += said
        self.antecedents.note(subjects, facts)
        return facts


@lru_cache(maxsize=1024)
def _compiled(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words})(?: |$)")


def _besides(values: Sequence[tuple[Parsed, list[Node]]]) -> Facts:
    """What the formulas in a phrase's slots say by themselves."""
    facts = Facts([fact for _, said in values for fact in said], doubts=[one.doubt for one, _ in values if one.doubt])
    for value in (one.value for one, _ in values):
        subjects = [value] if isinstance(value, Topic) else [Topic(tree.Name(name)) for name in symbols_of(value)]
        facts.marks += [TraitMark(Trait.MENTIONED, subject) for subject in subjects]
    return facts


def trying(cursor: WordCursor, rule: Callable[[], Found | None]) -> Found | None:
    """What the rule finds. If that is nothing, the cursor is as it was."""
    start, subjects, known = cursor.at, cursor.subjects, set(cursor.known)
    if (found := rule()) is None:
        cursor.at, cursor.subjects = start, subjects
        cursor.known.intersection_update(known)
    return found


def without_asides(text: str) -> str:
    """Brackets become commas. They go with their words only if these are a waiver, a source or a name."""

    def kept(aside: re.Match[str]) -> str:
        is_a_name = re.fullmatch(_GLOSS, aside[1]) and not (LOGICAL.search(aside[1]) or _QUALIFYING.search(aside[1]))
        return "" if is_a_name or re.fullmatch(f"{WAIVER}|{_SOURCE}", aside[1]) else aside[0]

    text = re.sub(r" ?\( ([^$()]+) \)", kept, text)
    return re.sub(r"(, )+", ", ", re.sub(r"[()]", ",", text) + " ").strip(" ,")
