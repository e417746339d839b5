"""The argument behind a fact, read from the remarks that tactics left in its record."""

from __future__ import annotations

from typing import NamedTuple

from symslt.kernel import rules
from symslt.kernel.facts import Fact
from symslt.kernel.scope import Scope
from symslt.kernel.terms import Term
from symslt.prover.readback import show

MAX_SENTENCES = 12


class Remark(NamedTuple):
    sentence: str  # with a {} for each term
    terms: tuple[Term, ...]


def because(fact: Fact, sentence: str, *terms: Term) -> Fact:
    """The same fact, with a sentence for `explanation`. Terms are printed only if it is asked for."""
    return rules.annotate(fact, Remark(sentence, terms))


def sealed(fact: Fact) -> Fact:
    """The same fact, whose own argument is left out when a later one is explained."""
    return rules.annotate(fact, Remark("", ()))


def explanation(fact: Fact, scope: Scope | None = None) -> tuple[str, ...]:
    """The remarks from the goal downwards, each once. Formulas stand between backticks."""
    sentences: dict[str, None] = {}
    seen, pending = set(), [fact]
    while pending and len(sentences) < MAX_SENTENCES:
        if id(fact := pending.pop()) in seen:
            continue
        seen.add(id(fact))
        if isinstance(fact.note, Remark):
            if not fact.note.sentence:
                continue
            sentences[fact.note.sentence.format(*(f"`{show(term, scope)}`" for term in fact.note.terms))] = None
        pending.extend(reversed(fact.premises))
    return tuple(sentences)
