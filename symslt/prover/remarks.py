"""What tactics note on a fact for whoever reads its proof; see `explain`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from symslt.kernel import rules
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term

AVERAGING = "Take expectations in {}."  # which is put in terms of events, if it compares their indicators


class Remark(NamedTuple):
    sentence: str  # with a {} for each term
    terms: tuple[Term, ...]


class Application(NamedTuple):
    """A result that was used, by its id, with the values of its variables."""

    name: str
    values: Mapping[str, Term]


def because(fact: Fact, sentence: str, *terms: Term) -> Fact:
    """The same fact, with a sentence for `explanation`. Terms are printed only if it is asked for."""
    return rules.annotate(fact, Remark(sentence, terms))


def by_result(fact: Fact, name: str, values: Mapping[str, Term]) -> Fact:
    """The same fact, marked as what that result says at those values."""
    return rules.annotate(fact, Application(name, values))


def sealed(fact: Fact) -> Fact:
    """The same fact, whose own argument is left out when a later one is explained."""
    return rules.annotate(fact, Remark("", ()))


def is_sealed(fact: Fact) -> bool:
    return fact.note == Remark("", ())
