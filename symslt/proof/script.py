"""A derivation as data. Running an author's function only records this; nothing is checked until later."""

from __future__ import annotations

from dataclasses import dataclass, field

from symslt.formula import Formula, Node, Place, read
from symslt.proof.report import Move


@dataclass(frozen=True)
class Written:
    """A formula, with the text that it was read from and the place of that text."""

    tree: Node
    text: str
    place: Place


@dataclass(frozen=True)
class Reason:
    """An idea that a line cites: a result or an axiom by its id, or an earlier line by its number.

    `values` fix some of its variables, by the names that they have there.
    """

    cited: str | int
    values: tuple[tuple[str, Node], ...] = ()

    def __call__(self, **values: Formula) -> Reason:
        return Reason(self.cited, (*self.values, *((name, read(value)) for name, value in values.items())))


@dataclass
class Item:
    """One line of a proof, as its author gave it. The fields are those of `report.Line`."""

    move: Move
    place: Place
    number: int
    formulas: tuple[Written, ...] = ()  # empty for a step that is left to the checker
    relation: str = ""
    names: tuple[str, ...] = ()
    text: str = ""
    by: tuple[Reason, ...] = ()
    body: list[Item] = field(default_factory=list)


@dataclass
class Script:
    given: list[Written] = field(default_factory=list)
    definitions: list[Written] = field(default_factory=list)
    claims: list[Written] = field(default_factory=list)
    proof: list[Item] = field(default_factory=list)
