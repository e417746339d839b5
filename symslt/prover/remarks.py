"""What tactics note on a fact for whoever reads its proof; see `explain`."""

from __future__ import annotations

from typing import NamedTuple

from symslt.kernel import rules
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term


class Remark(NamedTuple):
    sentence: str  # with a {} for each term
    terms: tuple[Term, ...]


def because(fact: Fact, sentence: str, *terms: Term) -> Fact:
    """The same fact, with a sentence for `explanation`. Terms are printed only if it is asked for."""
    return rules.annotate(fact, Remark(sentence, terms))


def sealed(fact: Fact) -> Fact:
    """The same fact, whose own argument is left out when a later one is explained."""
    return rules.annotate(fact, Remark("", ()))


def is_sealed(fact: Fact) -> bool:
    return fact.note == Remark("", ())
