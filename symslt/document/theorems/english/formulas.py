"""The formulas of one passage as trees, in which a symbol has the same name throughout."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

from symslt.document.parts import Math
from symslt.document.survey import Survey
from symslt.document.theorems.english.subjects import Mention, mention, predicate
from symslt.document.theorems.trees import TRUE, renamed, symbols_of
from symslt.formula import FormulaError, Node, Place, tree
from symslt.formula.latex import brackets, laws, logic, spelling, terms
from symslt.formula.latex.display import DisplayedFormula
from symslt.formula.latex.ellipsis import DOTS
from symslt.formula.latex.items import LETTER, ROW, WORD, Items, has, split, within
from symslt.formula.latex.naming import flat_name, namer
from symslt.formula.latex.readings import Reading, Scripted, Usage, every_reading, stem
from symslt.formula.latex.statements import LatexStatement, statements
from symslt.formula.size import checked_size
from symslt.formula.tree import Span
from symslt.formula.vocabulary import OWN

_INDICES = set("ijkt")
_COUNTS = {*"ijklmnstrKMNT", "ell"}
_BEFORE_SETS = ("in", r"\subset", r"\subseteq", r"\to", ":", "*")
_END_OF_MEAN = "where does the expectation end?"
_PUNCTUATION = (",", ".", ";", "&", r"\quad", ROW)

Parse = Callable[[Reading], Any]


@dataclass(frozen=True)
class Parsed:
    """The likeliest reading of something. If it has others, `doubt` is the question on which they part."""

    value: Any
    doubt: str = ""


@dataclass(eq=False)
class WrittenFormula:
    """What a formula can be taken for. Each reading is None where it is no such thing."""

    math: Math
    items: Items
    glossary: Glossary = field(repr=False)

    @property
    def place(self) -> Place:
        return self.math.source.place(self.math.start)

    @cached_property
    def statements(self) -> list[LatexStatement]:
        with suppress(FormulaError):
            return statements(self.items)
        return []

    @cached_property
    def relates(self) -> bool:
        return has(self.items, {*spelling.ANY_RELATION, r"\forall", r"\exists"})

    @cached_property
    def term(self) -> Parsed | None:
        return None if self.relates else self.glossary.parsed(partial(terms.expression, self.items))

    @cached_property
    def bound(self) -> Parsed | None:
        """The term of `\\ge 1 - \\delta`."""
        return self.glossary.parsed(partial(terms.expression, self.items[1:])) if has(self.items[:1], [">="]) else None

    @cached_property
    def pair(self) -> Parsed | None:
        """`(a, b)`."""

        def parse(reading: Reading) -> Node:
            return tree.Jointly(brackets.arguments(self.items[0], reading))

        found = self.glossary.parsed(parse) if len(self.items) == 1 and self.items[0].head == "(" else None
        return found if found and len(found.value.members) == 2 else None

    @cached_property
    def law(self) -> Parsed | None:
        found = self.glossary.parsed(partial(laws.named, self.items))
        return found if found and found.value else None

    @cached_property
    def members(self) -> Parsed | None:
        """A set or an interval, as the function that says whether something is in it."""
        return None if self.relates else self.glossary.parsed(partial(predicate, self.items))

    @cached_property
    def mention(self) -> Parsed | None:
        """Some symbols, perhaps with their ranges."""
        found = self.glossary.parsed(partial(mention, self.items))
        return found if found and found.value else None

    @cached_property
    def hypothesis(self) -> Parsed | None:
        return self._whole(is_hypothesis=True)

    @cached_property
    def claim(self) -> Parsed | None:
        return self._whole(is_hypothesis=False)

    @cached_property
    def symbols(self) -> set[str]:
        """Its free symbols or, if it cannot be read, its letters."""
        if self.mention:
            said = self.mention.value
            return set(symbols_of(*(one.listed for one in said.subjects), *said.facts, said.alias or TRUE))
        if found := self.hypothesis or self.term:
            return set(symbols_of(found.value))
        return {item.text for item in within(self.items) if item.head in (LETTER, WORD)}

    def _whole(self, is_hypothesis: bool) -> Parsed | None:
        def parse(reading: Reading) -> Node:
            return DisplayedFormula(reading, is_hypothesis).whole(self.items)

        return self.glossary.parsed(parse) if self.relates else None


class Glossary:
    """`plain` are the formulas of directives, whose names the symbols take."""

    def __init__(self, maths: Sequence[Math], survey: Survey, plain: Sequence[Node] = ()) -> None:
        self.formulas = {
            math: WrittenFormula(math, _trimmed(_respelt(survey.items.get(math, ()))), self) for math in maths
        }
        self._mere_brackets = _mere_brackets([formula.items for formula in self.formulas.values()])
        shapes = Usage.union([Usage(), *(Usage.of_shapes(formula.items) for formula in self.formulas.values())])
        self.usage = Usage.union([shapes, Usage.of(plain)])
        for _ in range(2):  # what the first pass learns of each symbol settles some doubts of the second
            raw = [node for formula in self.formulas.values() for node in self._legible(formula)]
            self.usage = _settled(Usage.union([shapes, Usage.of([*raw, *plain])]), raw)
        self._name = namer([*raw, *_sequences(raw), *_namesakes(raw)], plain)
        self.trees = [
            self.named(part) for node in raw for part in (node.facts if isinstance(node, Mention) else [node])
        ]
        self.names = set(symbols_of(*self.trees))
        self.names.update(*(formula.symbols for formula in self.formulas.values() if formula.mention))

    def __getitem__(self, math: Math) -> WrittenFormula:
        return self.formulas[math]

    def parsed(self, parse: Parse) -> Parsed | None:
        try:
            return self.read(parse)
        except FormulaError:
            return None

    def read(self, parse: Parse) -> Parsed:
        """Raises `FormulaError`."""
        found, doubt = every_reading(parse, self.usage, in_theorem=True)
        if found[0] is not None and DOTS in tree.walk(checked_size(found[0])):
            raise FormulaError("the formula language cannot express these dots")
        is_settled = not doubt or (doubt.question == _END_OF_MEAN and doubt.span in self._mere_brackets)
        return Parsed(found[0] and self.named(found[0]), "" if is_settled or not doubt else doubt.question)

    def named(self, node: Node) -> Node:
        """A letter such as pi, to which the text gives a meaning of its own, gets a name that can be typed."""
        node = self._name(node)
        own = [part.name for part in tree.walk(node) if isinstance(part, tree.Name) and OWN in part.name]
        return renamed(node, {name: name.replace(OWN, "_own") for name in own})

    def _legible(self, formula: WrittenFormula) -> Iterator[Node]:
        """As much of a formula as can be read, with its symbols still to be named."""
        if found := self._first(partial(mention, formula.items)):
            yield found
        for statement in formula.statements:
            for items in (statement.items, *statement.conditions, *statement.asides):
                whole = self._first(partial(logic.formula, items)) if has(items, spelling.RELATIONS) else None
                sides = [] if whole else split(items, spelling.ANY_RELATION)[0]
                yield from filter(None, [whole, *(self._first(partial(terms.expression, side)) for side in sides)])

    def _first(self, parse: Parse) -> Node | None:
        with suppress(FormulaError, RecursionError):
            found: Node | None = parse(Reading(self.usage, in_theorem=True))
            return found and checked_size(found)
        return None


def _respelt(items: Items) -> Items:
    """With the blackboard letter for each of its stand-ins, such as a bold R after `\\in`, or a sans-serif E."""
    changed = []
    for k, item in enumerate(items):
        is_set = item.text in ("R_bf", "N_bf", "Z_bf") and (not k or items[k - 1].head in _BEFORE_SETS)
        is_set &= has(items[:k], _BEFORE_SETS) or len(items) == 1 or has(items[1:2], ["^"])
        is_mean = item.text in ("E_bf", "P_bf") or (item.text in ("E", "P") and item.shape in ("sf", "rm", "op"))
        if item.head == LETTER and (is_set or is_mean):
            changed.append(replace(item, text=f"{item.text[0]}_bb", shape=""))
        else:
            changed.append(item if item.head == LETTER else replace(item, parts=tuple(_respelt(item.parts))))
    return changed


def _mere_brackets(formulas: Sequence[Items]) -> set[Span]:
    """The round brackets after an E, if this author closes a mean with square ones: `E(X - m)^2` is then one mean."""
    rows = [row for items in formulas for row in (items, *(item.parts for item in within(items)))]
    after = [bracket for row in rows for item, bracket in pairwise(row) if item.text == "E_bb"]
    return {bracket.span for bracket in after if bracket.head == "("} if has(after, ["["]) else set()


def _trimmed(items: Items) -> Items:
    while has(items[-1:], _PUNCTUATION):
        items = items[:-1]
    return items


def _settled(usage: Usage, nodes: Sequence[Node]) -> Usage:
    """A letter that counts is a number, and one that is said to be a function or a set is no number."""
    mentions = [node for node in nodes if isinstance(node, Mention)]
    functions = {stem(one.term) for found in mentions if found.domain for one in found.subjects}
    sets = {stem(one.term) for found in mentions if found.are_sets for one in found.subjects}
    numbers = (usage.numbers | (usage.counters & _COUNTS)) - functions - usage.functions
    return replace(usage, numbers=numbers, functions=usage.functions | functions, sets=usage.sets | sets)


def _sequences(nodes: Sequence[Node]) -> Iterator[Node]:
    """A formula that shows each scripted symbol to be a sequence, if the passage as a whole does."""
    parts = [part for node in nodes for part in tree.walk(node)]
    ends = {name for part in parts if isinstance(part, tree.Range) for name in tree.free_names(part.high)}
    members: defaultdict[tuple[str, int], set[Scripted]] = defaultdict(set)
    for part in parts:
        if isinstance(part, Scripted):
            members[part.base, len(part.indices)].add(part)
    for (base, arity), symbols in members.items():
        letters = {name for symbol in symbols for name in tree.free_names(symbol)}
        is_shifted = any(not flat_name(s) or isinstance(s.indices[0], tree.Arithmetic) for s in symbols)
        if is_shifted or letters & (_INDICES - ends) or (len(symbols) > 1 and letters & _COUNTS):
            term = Scripted(base, (tree.Name("i"),) * arity)
            yield tree.Binder("all", term, (tree.ForClause("i"),))


def _namesakes(nodes: Sequence[Node]) -> Iterator[Node]:
    """A formula that sets `w` apart from the sequence `w_t`, if they stand in like places and so are of one kind."""
    places: defaultdict[object, set[str]] = defaultdict(set)
    for part in (part for node in nodes for part in tree.walk(node)):
        if isinstance(part, tree.Call):
            for k, argument in enumerate(part.arguments):
                places[stem(part.function), k].add(stem(argument))
        elif isinstance(part, tree.Arithmetic) and part.operator in "+-":
            places[part].update(map(stem, tree.children(part)))
    for name in sorted({name for stems in places.values() for name in stems if name and f"{name}_" in stems}):
        yield tree.Negate(tree.Name(name))
