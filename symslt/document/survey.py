"""A first reading of the whole document, for how each symbol is used round a formula and what kind of thing it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from symslt.document import declarations
from symslt.document.declarations import Declared
from symslt.document.kinds import CAPITALS, Kind, Kinds, key
from symslt.document.links import laid_out
from symslt.document.parts import Edge, Heading, Math, Part
from symslt.document.sentences import Sentence
from symslt.formula import FormulaError, Node, tree
from symslt.formula.latex import logic, spelling, terms
from symslt.formula.latex.items import Items, has, split
from symslt.formula.latex.readings import Reading, Usage
from symslt.formula.latex.statements import LatexStatement, statements
from symslt.formula.size import MAX_DEPTH

_SIZES = {"N", "T"}  # capitals that are numbers even where the text speaks of matrices


@dataclass(eq=False)
class _Section:
    level: int
    sentences: list[Sentence] = field(default_factory=list)
    declared: Declared = field(default_factory=Declared)
    earlier: frozenset[str] = frozenset()  # the letters that were not numbers in the sections before
    usage: Usage = field(default_factory=Usage)  # within it
    whole: Usage = field(default_factory=Usage)

    @property
    def formulas(self) -> list[Math]:
        return [math for sentence in self.sentences for math in sentence.formulas]

    @cached_property
    def near(self) -> Usage:
        return _overruled(self.whole, self.usage)

    @cached_property
    def kinds(self) -> Kinds:
        declared = self.declared
        table = dict.fromkeys(self.earlier, Kind.UNSURE)
        if CAPITALS in declared.hinted:
            capitals = {key(name) for name in self.usage.numbers if name[0].isupper()} - _SIZES
            table |= dict.fromkeys(capitals, Kind.UNSURE)
        table |= {name: kind for name, kind in declared.hinted.items() if name != CAPITALS} | declared.kinds
        table |= {key(name): max(Kind.UNSURE, table.get(key(name), Kind.UNSURE)) for name in self.usage.vectors}
        return Kinds(
            frozenset(table.items()),
            frozenset(declared.random),
            declared.any_norm,
            declared.heavy_tails,
            unclear=frozenset(declared.unclear),
            unbounded=frozenset(declared.unbounded - declared.finite),
            changing=frozenset(declared.changing),
            other_arithmetic=declared.other_arithmetic,
        )


class Survey:
    """Each formula has its `items` and `statements`, or else is `unread` for a reason."""

    def __init__(self, units: Sequence[Sentence | Heading | Edge]) -> None:
        self.items: dict[Part, Items] = {}
        self.statements: dict[Part, list[LatexStatement]] = {}
        self.unread: dict[Part, str] = {}
        self._own: dict[Part, Usage] = {}
        self._section: dict[Part, _Section] = {}
        sections = [_Section(-1)]
        for unit in units:
            if isinstance(unit, Heading):
                sections.append(_Section(unit.level))
            elif isinstance(unit, Sentence):
                sections[-1].sentences.append(unit)
                self._section.update(dict.fromkeys(unit.parts, sections[-1]))
        for math in (math for section in sections for math in section.formulas):
            try:
                self.items[math] = laid_out(math)
            except FormulaError as error:
                self.unread[math] = error.message
        self._declare(sections)
        for section in sections:
            self._read(section)
        whole = replace(Usage.union(section.usage for section in sections), vectors=frozenset(), sets=frozenset())
        for section in sections:
            section.whole = whole

    def usage(self, part: Part) -> Usage:
        """A symbol's use in the formula itself counts most, then its use in the section, then in the document."""
        return _overruled(self._section[part].near, self._own.get(part, Usage()))

    def relates(self, math: Math) -> bool:
        return math in self.unread or any(statement.relates for statement in self.statements[math])

    def kinds(self, part: Part) -> Kinds:
        return self._section[part].kinds

    def _declare(self, sections: Sequence[_Section]) -> None:
        """What a section declares holds in its subsections, and what comes before the first holds throughout."""
        lasting, earlier = Declared(), frozenset[str]()
        enclosing: list[_Section] = []
        for section in sections:
            enclosing = [outer for outer in enclosing if outer.level < section.level]
            for inherited in (lasting, *(outer.declared for outer in enclosing[-1:])):
                section.declared.update(replace(inherited, hinted={}))
            for sentence in section.sentences:
                found = declarations.declared_by(sentence, self.items)
                section.declared.update(found)
                lasting.update(found if declarations.lasts(sentence) else Declared(log_base=found.log_base))
            for math in section.formulas * 2:  # a set may be declared after its members
                declarations.infer(section.declared, self.items.get(math, ()))
            section.earlier = earlier
            kinds = section.declared.kinds
            earlier = earlier.difference(kinds).union(
                name for name in kinds if kinds[name] in (Kind.COMPLEX, Kind.MATRIX, Kind.ELEMENT) and name[0].isalpha()
            ) - {CAPITALS}
            enclosing.append(section)

    def _read(self, section: _Section) -> None:
        usages: dict[Items, Usage] = {}  # most inline formulas are repeated
        formulas = list(filter(self.items.__contains__, section.formulas))
        section.declared.convolves |= declarations.has_doubtful_star({math: self.items[math] for math in formulas})
        for math in formulas:
            items = self.items[math] = tuple(declarations.respelt(self.items[math], section.declared))
            try:
                self.statements[math] = statements(items)
            except FormulaError as error:
                self.unread[math] = error.message
                continue
            if items not in usages:
                usages[items] = Usage.union([_usage(self.statements[math]), Usage.of_shapes(items)])
            self._own[math] = usages[items]
        section.usage = Usage.union([Usage(), *usages.values()])


def _overruled(far: Usage, near: Usage) -> Usage:
    only_numbers, only_functions = near.numbers - near.functions, near.functions - near.numbers
    return Usage.union(
        [replace(far, numbers=far.numbers - only_functions, functions=far.functions - only_numbers), near]
    )


def _usage(found: Sequence[LatexStatement]) -> Usage:
    pieces = [items for statement in found for items in (statement.items, *statement.conditions, *statement.asides)]
    return Usage.of(
        node
        for items in pieces
        if items[1:] or has(items, spelling.CLOSERS)
        for node in _legible(items)
        if tree.depth(node) <= MAX_DEPTH
    )


def _legible(items: Items) -> Iterator[Node]:
    reading = Reading(in_document=True)
    with suppress(FormulaError, RecursionError):
        if has(items, spelling.RELATIONS):
            yield from logic.conditions(items, reading)
            return
    for side in split(items, spelling.ANY_RELATION)[0]:
        with suppress(FormulaError, RecursionError):
            yield terms.expression(side, reading)
