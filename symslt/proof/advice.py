"""For a line that is not proved, results that might prove it if they were cited."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symslt.formula import InputError
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term
from symslt.proof.hints import from_family
from symslt.proof.library import Library, families
from symslt.proof.report import Role
from symslt.prover import routine
from symslt.prover.clauses import schematic
from symslt.prover.hints import Hint

_MAX_CANDIDATES = 6


def every_family(library: Library, own_id: str | None) -> list[Hint]:
    return [from_family(library, family, own_id) for family in families()]


def advice(library: Library, own_id: str, goal: Term, known: Sequence[Term], cited: Sequence[Hint]) -> list[Hint]:
    """Other forms of the idea that was cited, which share its title; or else the results most like the line."""
    likely = routine.likeliest(goal, known, _offered(library, own_id, [hint.name for hint in cited]))
    return [Hint(name, schematic(fact)) for name, fact in likely[:_MAX_CANDIDATES]]


def _offered(library: Library, own_id: str, cited: Sequence[str]) -> Iterator[tuple[str, Fact]]:
    titles = {library[name].title for name in cited if name in library}
    for one in library:
        with suppress(InputError):  # reported when that result is checked
            is_other = one.id not in (own_id, *cited) and one.role in (Role.THEOREM, Role.LEMMA)
            if is_other and (one.title in titles if cited else one.is_everyday):
                yield one.id, library.fact(one.id)
