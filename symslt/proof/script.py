"""A derivation as data. Running an author's function only records this; nothing is checked until later."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from symslt.formula import Definition, Formula, FormulaError, Node, Place, read
from symslt.formula.products import is_arithmetic, multiply, numbers
from symslt.formula.tree import Call, Name, bound_names, walk
from symslt.proof.report import Line, Move


@dataclass(frozen=True)
class Written:
    """A formula's text and its place. It is read on demand, since a cached result needs only the text."""

    text: str
    place: Place
    is_definition: bool = False
    # The formulas that say what its names are. They decide whether `c(n + 1)` is a product or a call.
    beside: Sequence[Sequence[Written]] = field(default=(), compare=False, repr=False)

    @cached_property
    def tree(self) -> Node:
        alone = self._alone
        called = {node.function for node in walk(alone) if isinstance(node, Call)}
        others = [other for group in self.beside for other in group] if called else []
        factors = {name for other in others for name in called & other._numbers}
        if not factors:
            return alone
        with self._placed():
            own = set(map(Name, bound_names(Definition.of(alone).value))) if self.is_definition else set()
            return multiply(alone, factors - own)

    @cached_property
    def _alone(self) -> Node:
        with self._placed():
            return read(self.text)

    @cached_property
    def _numbers(self) -> set[Node]:
        """The names that it uses as numbers, or defines as one."""
        with suppress(FormulaError):  # reported when its own line is read
            if not self.is_definition:
                return numbers([self._alone])
            definition = Definition.of(self._alone)
            is_number = is_arithmetic(definition.value)
            return numbers([definition.value]) | ({Name(definition.name)} if is_number else set())
        return set()

    @contextmanager
    def _placed(self) -> Iterator[None]:
        try:
            yield
        except FormulaError as error:
            error.place, error.text = self.place, error.text or self.text
            raise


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

    def written_within(self) -> Iterator[Written]:
        for item in self.body:
            yield from (*item.formulas, *item.written_within())

    def line(self, **found: Any) -> Line:
        """The report of this line, with what checking `found`."""
        finding = found.get("finding")
        cited = [reason.cited for reason in self.by] if finding is None or finding.by is None else finding.by
        line = Line(
            self.move,
            self.place,
            tuple(formula.text for formula in self.formulas),
            self.relation,
            self.names,
            self.text,
            by=tuple(one for one in cited if isinstance(one, str)),
            refers=tuple(one for one in cited if isinstance(one, int)),
            number=self.number,
        )
        return replace(line, **found)


@dataclass
class Script:
    given: list[Written] = field(default_factory=list)
    definitions: list[Written] = field(default_factory=list)
    claims: list[Written] = field(default_factory=list)
    proof: list[Item] = field(default_factory=list)
    choices: dict[str, tuple[Written, ...]] = field(default_factory=dict)  # defined names, each with its range
    witnesses: list[dict[str, Any]] = field(default_factory=list)  # proposed for an erratum, in their JSON form
