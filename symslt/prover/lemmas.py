"""What a tactic is handed: the lemmas that it may use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from symslt.kernel.facts import Fact


class Unavailable(LookupError):
    """The lemma comes later in the library than the proof at hand, so the move that needs it does not apply."""


class Lemmas(Protocol):
    """A lemma is `h1 => h2 => ... => (conditions and claims)`, in the free variables that its author named.

    Each hypothesis is preceded by its own definedness conditions.
    """

    def __getitem__(self, name: str) -> Fact:
        """An axiom, or an earlier lemma of the base library. Raises `Unavailable`."""

    def tagged(self, use: str) -> Sequence[tuple[str, Fact]]:
        """The earlier lemmas that were declared with this `use`, by name."""
