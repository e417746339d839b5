"""What some words and formulas say: formulas, and marks on what kind of thing each symbol is."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto

from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.trees import head_of
from symslt.formula import Node
from symslt.formula.tree import Name


class Trait(StrEnum):
    """Each is also the name of a call in the vocabulary."""

    INTRODUCED = auto()  # some understood words bring it in
    MENTIONED = auto()  # as the mean in "with mean mu" is
    VAGUE = auto()  # more is said of it than the formulas, so that a counterexample to them may not be one
    GENERIC = auto()  # a quantifier's variable, which unlike other introduced letters stands for every value
    WITNESS = auto()  # it is only said to exist
    UNIVERSAL = auto()  # an equation for it has lost the quantifier with which the mark keeps it
    CONSTRAINED = auto()  # an equation for it is supposed, and so need not define it
    LOST = auto()  # a formula that says what it is could not be used, so it may be anything, and random
    CONSTANT = auto()
    REAL = auto()  # so that it is not taken for a whole number
    POSITIVE_BY_CUSTOM = auto()  # as a step size is
    CHANCE = auto()  # the delta of "with probability 1 - delta"
    RANDOM = auto()
    OBSERVED = auto()  # "data", which may be random or fixed
    CHOSEN = auto()  # as a minimiser or a median is, and so random if what it is chosen by is
    LEARNED = auto()  # from the sample
    SIGNS = auto()
    COPIES = auto()  # of another variable
    TWIN = auto()  # an independent copy of another variable, or of another list
    GHOST = auto()  # a second sample, which is independent of the first and has its law
    DRAWN = auto()  # from a law that has no name
    APART = auto()  # independent of another variable, or of all else
    FUNCTION = auto()
    FUNCTIONS = auto()  # a class of them
    CLASSIFIERS = auto()
    DOMAIN = auto()  # of a function, as a predicate
    CONFINED = auto()  # a property of it is said to hold only on that domain
    SET = auto()
    SPACE = auto()  # a real Hilbert space
    VECTORS = auto()
    SIMPLEX = auto()
    ENTRIES = auto()  # it is written as one tuple, (p_1, ..., p_n)
    ALIAS = auto()  # another name for the whole list


@dataclass(frozen=True)
class TraitMark:
    trait: Trait
    subject: Topic
    other: Node | None = None

    @property
    def name(self) -> str:
        return head_of(self.subject.term)


@dataclass
class Facts:
    formulas: list[Node] = field(default_factory=list)
    marks: list[TraitMark] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # the questions on which other readings of its formulas part

    def __iadd__(self, other: Facts) -> Facts:
        self.formulas += other.formulas
        self.marks += other.marks
        self.doubts += other.doubts
        return self

    def having(self, *traits: Trait) -> list[TraitMark]:
        return [mark for mark in self.marks if mark.trait in traits]

    def named(self, *traits: Trait) -> set[str]:
        """The symbols that have one of the traits. Both halves of a pair have what the pair has."""
        halves = (half for mark in self.having(*traits) for half in (mark.subject.term, mark.subject.partner))
        return {head_of(half) for half in halves if half}

    def mark(self, trait: Trait, names: Iterable[str]) -> None:
        self.marks += [TraitMark(trait, Topic(Name(name))) for name in sorted(names)]

    @property
    def subjects(self) -> list[Topic]:
        return [mark.subject for mark in self.having(Trait.INTRODUCED)]
