"""The argument behind a fact, read from the remarks that tactics left in its record."""

from __future__ import annotations

from symslt.kernel.facts import Fact
from symslt.kernel.scope import Scope
from symslt.prover.readback import show
from symslt.prover.remarks import Remark

MAX_SENTENCES = 12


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
