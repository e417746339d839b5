"""Reading the sentences of a theorem, and adding what the text before it says of its symbols."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from symslt.document.parts import Math
from symslt.document.theorems.english.conclusions import Saying, claiming
from symslt.document.theorems.english.cursor import WAIVER, Lexicon, WordCursor, trying, without_asides
from symslt.document.theorems.english.facts import Facts, Trait, TraitMark
from symslt.document.theorems.english.hypotheses import ASSUMING, hypotheses
from symslt.document.theorems.english.notions import notion
from symslt.document.theorems.english.setting import Heard, about, bearing, hear, not_in_force
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.passages import Passage, Utterance
from symslt.document.theorems.trees import (
    MOMENTS,
    REALS,
    called,
    head_of,
    index_letters,
    parts_of,
    ranged,
    symbols_of,
    values_of,
)
from symslt.formula import Node, Place, tree
from symslt.formula.parts import declaration
from symslt.formula.vocabulary import RANDOM

_OPENS_HYPOTHESES = rf"(?:for (?:[^,]|, (?=\$))+?(?:, )?)?(?:{ASSUMING})"
_SUPPOSED = re.compile(
    rf"(?:(?=(?:{ASSUMING}) )|(?:if|for (?:any|all|every|each)) (?=.*(?:then|we have)\b))"
    r"(.*?)(?= (?:, )?(?:then|we have)\b|$)"
)
_SUPPOSES = re.compile(r"\b(assum\w+|suppos\w+|throughout|convention|always|(all|every) .* (is|are))\b")
_WAIVING_TITLE = re.compile(r"\b(without|dependent|only|case|under|general)\b", re.I)
_FROM_THE_DATA = re.compile(
    r"\b(depend|adaptiv|after (seeing|observing)|cho(os|se)|select|output|return|stopping|number of times)"
)
_ADDS = re.compile(r"\b(also|further\w*|addition\w*|moreover)\b")
_TURNS = re.compile(r"\b(now|instead|other|conversely|however|whereas)\b")
_FOLLOWS = re.compile(r"(in particular|consequently|as a consequence|hence|thus|therefore|equivalently)\b")
_BRINGS_IN = re.compile(r"((then|now|next) (, )?)?(let|fix|for|consider|given)\b")
_SAYS_THE_KIND = re.compile(
    r"\b(any|arbitrary|(is|are)( [a-z]+)* (numbers?|reals?|integers?|variables?|functions?|vectors?))\b"
)


@dataclass
class Gathered:
    """All that the text says of a theorem. Each claim comes with the hypotheses that only it has."""

    facts: Facts = field(default_factory=Facts)
    claims: list[tuple[list[Node], Node]] = field(default_factory=list)
    claimed: list[Math] = field(default_factory=list)  # the formulas in which the claims stand
    general: list[Node] = field(default_factory=list)  # the setting's formulas, whose indices are not the claim's
    recalled: list[tuple[Node, Place]] = field(default_factory=list)
    unread: list[Utterance] = field(default_factory=list)  # sentences of the statement
    passed_over: list[Utterance] = field(default_factory=list)  # sentences of the setting that bear on it
    guessed: list[Utterance] = field(default_factory=list)  # those of which a misreading could prove too much
    is_vague: bool = False  # some words that were not understood may be about any symbol

    @property
    def formulas(self) -> list[Node]:
        return [*self.facts.formulas, *(node for conditions, claim in self.claims for node in (*conditions, claim))]

    def is_after_a_claim(self, utterance: Utterance) -> bool:
        return any(math.start < later.start for math in self.claimed for later in utterance.formulas[:1])

    def take_directives(self, formulas: Sequence[Node], wanted: set[str]) -> None:
        """Adds those that bear on the theorem or on the `wanted` symbols. What they speak of is no longer vague."""
        needed = wanted | set(symbols_of(*self.formulas))
        kept = [node for node in formulas if needed & about(node)]
        spoken = {name for node in kept for name in about(node)}
        self.facts.marks = [one for one in self.facts.marks if one.trait is not Trait.VAGUE or one.name not in spoken]
        self.facts.formulas += kept
        for kind, members in map(declaration, kept):
            trait = Trait.RANDOM if kind in RANDOM else Trait.MENTIONED
            self.facts.marks += [TraitMark(trait, Topic(tree.Name(head_of(member)))) for member in members]


def gather(passage: Passage, lexicon: Lexicon, wanted: set[str], shared: set[str]) -> Gathered:
    """`wanted` are the symbols of the proof, which the setting may define too. Its lemmas rest on the `shared` ones."""
    cited = {label for one in passage.statement for label in one.references}
    heard = [hear(utterance, lexicon) for utterance in passage.setting]
    heard = [one if one.utterance.assumption in {"", *cited} else not_in_force(one) for one in heard]
    reader = _StatementReader(passage.statement, lexicon)
    gathered, anew = reader.gathered, reader.anew
    for utterance in gathered.unread:
        _glean_hypotheses(utterance, lexicon, gathered)
    needed = {name for one in passage.statement for math in one.formulas for name in lexicon.glossary[math].symbols}
    needed.update(symbols_of(*gathered.formulas), shared)
    earlier = [node for one in heard for node in one.facts.formulas]
    said = [*gathered.formulas, *(node for node in earlier if needed & about(node))]
    if any(called(part) == "process" for part in parts_of(said)):  # which has a filtration, named or not
        needed.update(symbols_of(*(part for part in parts_of(earlier) if called(part) == "filtration")))
    own, gathered.facts = gathered.facts, Facts()
    for one in bearing(heard, needed, wanted - anew, anew):
        gathered.facts += one.facts
        gathered.recalled += [(node, one.utterance.place) for node in one.recalled]
        gathered.passed_over += [] if one.is_understood else [one.utterance]
        is_waived = one.facts.formulas and _WAIVING_TITLE.search(passage.title)
        gathered.guessed += [one.utterance] if one.guessed or is_waived else []
    gathered.general = list(gathered.facts.formulas)
    gathered.facts += own
    gathered.guessed += [one.utterance for one in heard if _may_change_meanings(one, gathered.formulas)]
    gathered.is_vague |= any(_SUPPOSES.search(one.text) for one in passage.setting if not one.formulas)
    stated = {one.assumption for one in passage.setting}
    if any(re.search(r"(assumption|condition)s? @", one.text) for one in passage.statement):
        gathered.is_vague |= not cited <= stated | {passage.label}  # it stands somewhere else
    return gathered


def _glean_hypotheses(utterance: Utterance, lexicon: Lexicon, gathered: Gathered) -> None:
    """The steps of the proof may use what can be made out of a sentence that was not understood, up to its claim."""
    supposed = _SUPPOSED.match(utterance.text)
    if supposed and not gathered.is_after_a_claim(utterance):
        heard = hear(replace(utterance, text="suppose " * (not re.match(ASSUMING, supposed[1])) + supposed[1]), lexicon)
        gathered.facts += heard.facts
        gathered.guessed += [utterance] * bool(heard.facts.formulas)


def _may_change_meanings(heard: Heard, formulas: Sequence[Node]) -> bool:
    """Whether it may make a constant of the theorem depend on the data, or its norm another than the Euclidean."""
    text, used = heard.utterance.text, {called(part) for part in parts_of(formulas)}
    if "norm" in used and "euclidean" not in text:
        equations = (node for node in heard.facts.formulas if isinstance(node, tree.Compare))
        if any(called(one.operands[0]) == "norm" and isinstance(one.operands[-1], tree.Binder) for one in equations):
            return True
        if not heard.is_understood and re.search(r"\bnorm(s|ed)?\b", text):
            return True
    has_chance = not used.isdisjoint(MOMENTS)
    return has_chance and heard.utterance.is_near and not heard.is_understood and bool(_FROM_THE_DATA.search(text))


class _StatementReader:
    """Takes the sentences of a statement in turn. `anew` are the symbols that it brings in afresh."""

    def __init__(self, statement: Sequence[Utterance], lexicon: Lexicon) -> None:
        self.gathered, self.anew = Gathered(), set[str]()
        self._later: list[Node] = []  # hypotheses that come after a claim
        self._of_the_item: list[Node] = []
        self._premises: list[Node] = []  # of an "if", which "in particular" carries on
        self._supposed: set[str] = set()  # the letters that a "suppose" bounds, which a later "if" may undo
        self._has_chance = False
        read = [(one, _sentence(lexicon.cursor(one, without_asides(one.text)))) for one in statement if one.text]
        parts = {one.item for one, saying in read if saying and saying.claims}  # the items that claim something
        item = 0
        for utterance, saying in read:
            if utterance.item != item:
                self.gathered.facts.mark(Trait.VAGUE, symbols_of(*self._of_the_item))
                self._of_the_item, item = [], utterance.item
            is_taken = saying and self._take(utterance, saying, item > 0 and item in parts and len(parts) > 1)
            is_idle = saying and self._later and not saying.claims and utterance is statement[-1]
            if is_idle or not (is_taken or _is_replaced(utterance)):
                self.gathered.unread.append(utterance)

    def _take(self, utterance: Utterance, saying: Saying, is_of_one_part: bool) -> bool:
        """False if it gives a second meaning or a second range to a letter of an earlier claim."""
        gathered, facts, text = self.gathered, saying.facts, utterance.text
        spoken_of = set(symbols_of(*gathered.formulas)) if gathered.claims else set()
        declared = _declared(text, saying)
        if (declared - facts.named(Trait.GENERIC)) & spoken_of:
            return False
        bounds = [node for node in (*gathered.facts.formulas, *self._later) if not _is_only_real(node)]
        is_again = ranged(bounds) & ranged([*facts.formulas, *saying.premises.formulas * bool(_TURNS.search(text))])
        if gathered.claims and is_again and not (is_of_one_part or _ADDS.search(text)):
            return False  # it may be another case, or a part of the first
        if gathered.claims and self._supposed & ranged(saying.premises.formulas):
            return False
        self._supposed |= ranged(facts.formulas) if re.match("suppose|assume", text) and not is_of_one_part else set()
        self.anew.update(declared, values_of(facts.formulas), *map(tree.bound_names, saying.claims))
        if gathered.claims or is_of_one_part:
            new = [one for one in facts.formulas if values_of([one]).keys() - spoken_of]
            (self._of_the_item if is_of_one_part else self._later).extend(f for f in facts.formulas if f not in new)
            facts.formulas = new
        self._premises = [*self._premises * bool(_FOLLOWS.match(text)), *saying.premises.formulas]
        if self._has_chance and "probability" not in text:  # which may go on over this sentence
            facts.mark(Trait.VAGUE, symbols_of(*saying.claims))
        self._has_chance |= bool(saying.claims) and "with probability" in text
        gathered.is_vague |= saying.is_vague
        gathered.facts += facts
        gathered.facts += replace(saying.premises, formulas=[])
        gathered.claims += [([*self._later, *self._of_the_item, *self._premises], claim) for claim in saying.claims]
        gathered.claimed += saying.claimed
        return True


def _declared(text: str, saying: Saying) -> set[str]:
    """The symbols that a sentence brings in, so that what was said of them before is over."""
    said = [*saying.facts.formulas, *saying.premises.formulas]
    if re.search(WAIVER, text):
        return set(symbols_of(*said, *saying.claims))
    if not (_BRINGS_IN.match(text) or _SAYS_THE_KIND.search(text) or any(map(_is_only_real, said))):
        return set()
    subjects = [*saying.facts.subjects, *saying.premises.subjects]
    return {head_of(one.term) for one in subjects if one.clauses or not index_letters(one.term)}


def _is_only_real(node: Node) -> bool:
    return isinstance(node, tree.Compare) and node.operands[-1] == REALS


def _is_replaced(utterance: Utterance) -> bool:
    """Whether a directive before it says what it does."""
    words = {directive.text.partition(" ")[0] for _, directive in utterance.directives}
    return "claim" in words or bool(words & {"given", "let", "integer"} and re.match(ASSUMING, utterance.text))


def _sentence(cursor: WordCursor) -> Saying | None:
    """All of it, or None."""
    is_gloss = cursor.sees("here")
    cursor.take_lead()
    if cursor.is_done or trying(cursor, lambda: notion(cursor)) is not None:
        return Saying()
    assuming = trying(cursor, partial(_assuming, cursor)) if is_gloss or cursor.sees(_OPENS_HYPOTHESES) else None
    return assuming or _claiming(cursor, Saying())


def _assuming(cursor: WordCursor) -> Saying | None:
    if (facts := hypotheses(cursor)) is None:
        return None
    if cursor.is_done:
        return Saying(facts)
    return _claiming(cursor, Saying(facts)) if cursor.take("(?:[,;:] )?(?:and )?then") else None


def _claiming(cursor: WordCursor, saying: Saying) -> Saying | None:
    return saying if claiming(cursor, saying) and cursor.is_done else None
