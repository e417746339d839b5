"""A derivation as data. Running an author's function only records this; nothing is checked until later."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from symslt.formula import Abbreviation, Formula, FormulaError, Node, Place, read, to_text
from symslt.formula.own_names import own_words, with_own, words_in
from symslt.formula.products import is_arithmetic, multiply, numbers
from symslt.formula.tree import Call, Name, bound_names, walk
from symslt.proof.notions import Caption, DefinedName, Notion, equations
from symslt.proof.report import Line, Move


@dataclass(frozen=True)
class Written:
    """A formula's text and its place. It is read on demand, since a cached result needs only the text."""

    text: str
    place: Place
    is_definition: bool = False
    # The formulas that say what its names are. They decide whether `c(n + 1)` is a product or a call.
    beside: Sequence[Sequence[Written]] = field(default=(), compare=False, repr=False)
    notion: Notion | None = field(default=None, repr=False)  # the `@definition` whose equation this is

    @cached_property
    def tree(self) -> Node:
        if self.notion:
            return equations(self.notion)[self.text]
        alone = self._alone
        if words := words_in(alone):
            alone = with_own(alone, words & self._own.union(*(one._own for group in self.beside for one in group)))
        called = {node.function for node in walk(alone) if isinstance(node, Call)}
        others = [other for group in self.beside for other in group] if called else []
        factors = {name for other in others for name in called & other._numbers}
        if not factors:
            return alone
        with self._placed():
            own = set(map(Name, bound_names(Abbreviation.of(alone).value))) if self.is_definition else set()
            return multiply(alone, factors - own)

    @cached_property
    def _alone(self) -> Node:
        with self._placed():
            return read(self.text)

    @cached_property
    def _own(self) -> set[str]:
        """The words, such as `gradient`, that it shows to be the author's own."""
        defined = {DefinedName(self.text).name} if self.is_definition else set()
        with suppress(FormulaError):  # reported when its own line is read
            return own_words([self._alone]) | defined
        return defined

    @cached_property
    def _numbers(self) -> set[Node]:
        """The names that it uses as numbers, or defines as one."""
        with suppress(FormulaError):  # reported when its own line is read
            if not self.is_definition:
                return numbers([self._alone])
            definition = Abbreviation.of(self._alone)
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
    is_axiom: bool = False  # written with `axiom`, and so no family that has the same name

    def __call__(self, **values: Formula) -> Reason:
        return replace(self, values=(*self.values, *((name, read(value)) for name, value in values.items())))

    @property
    def arguments(self) -> str:
        return ", ".join(f"{name} = {to_text(value)}" for name, value in self.values)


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
    show: bool | None = None
    label: str = ""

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
            arguments=tuple((one.cited, one.arguments) for one in self.by if one.values),
            show=self.show,
            label=self.label,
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
    used: list[Notion] = field(default_factory=list)  # definitions and settings, each after those that it uses
    captions: list[Caption] = field(default_factory=list)
    printed: str = ""  # these two are for an erratum, as in `report.Result`
    corrected: str = ""

    @property
    def apparatus(self) -> dict[str, Any]:
        """The fields of a `Result` that only a handout reads."""
        return {"captions": tuple(self.captions), "printed": self.printed, "corrected": self.corrected}

    def include(self, notion: Notion, formulas: Sequence[Written], position: int | None = None) -> None:
        """Take over the formulas that it does not yet have. Definitions go in at `position`, or else last."""
        start, beside = (
            len(self.definitions) if position is None else position,
            (self.given, self.definitions, self.claims),
        )
        for formula in (replace(formula, beside=beside) for formula in formulas):
            into = self.definitions if formula.is_definition else self.given
            if not any((one.text, one.notion) == (formula.text, formula.notion) for one in into):
                into.insert(start if formula.is_definition else len(into), formula)
                start += formula.is_definition
        self.used += [one for one in notion.whole if one not in self.used]

    def items(self) -> Iterator[Item]:
        """Every line of the proof, each before those within it."""
        pending = self.proof[::-1]
        while pending:
            yield (item := pending.pop())
            pending += reversed(item.body)

    @property
    def notions(self) -> tuple[Notion, ...]:
        """Those that it used and still has the whole of. A variant may have dropped a hypothesis of a setting."""
        given, defined = ({formula.text for formula in part} for part in (self.given, self.definitions))
        whole: list[Notion] = []
        for notion in self.used:
            has_hypotheses = notion.is_definition or given.issuperset(notion.given)
            if has_hypotheses and defined.issuperset(notion.equations) and all(one in whole for one in notion.uses):
                whole.append(notion)
        return tuple(whole)
