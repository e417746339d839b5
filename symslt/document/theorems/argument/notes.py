"""What the checker needs to know of a line of a written proof, beyond its formula."""

from __future__ import annotations

from dataclasses import dataclass

from symslt.document.theorems.argument.calculations import Relation
from symslt.formula import Place

FIRST_CLAIM = 1_000_000  # the number of the first claim, which comes after every line


@dataclass(frozen=True)
class LineNote:
    relation: Relation | None = None  # None for a line that no one relation sign stands for
    is_optional: bool = False  # it is not displayed, so it gets little time, and is reported only if it matters
    is_asserted: bool = True  # otherwise it is left out unless it is proved
    is_recalled: bool = False  # the setting quotes it, so the theorem may assume it
    is_vague: bool = False  # a counterexample to it may break something that the text says
    conditions: tuple[str, ...] = ()  # those of its blocks
    supposed: tuple[Place, ...] = ()  # where the proof supposes something that is in force here
    symbols: frozenset[str] = frozenset()  # also those that it has by way of definitions

    @property
    def is_essential(self) -> bool:
        """Whether the theorem waits on it, as on a display, a witness or the base of an induction."""
        return not self.is_optional or (self.is_asserted and not self.relation and not self.is_recalled)


HINT = LineNote(is_optional=True, is_asserted=False)
NEEDED = LineNote(is_optional=True, is_vague=True)  # not in the text, and yet no proof can do without it
