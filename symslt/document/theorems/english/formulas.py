"""The formulas of one passage as trees, in which a symbol has the same name throughout."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from symslt.document.parts import Math
from symslt.document.survey import Survey
from symslt.document.theorems.english import primes
from symslt.document.theorems.english.habits import Habits
from symslt.document.theorems.english.subjects import Mention, function, mention, predicate
from symslt.document.theorems.trees import MOMENTS, TRUE, applied, renamed, rewritten, symbols_of
from symslt.formula import FormulaError, Node, Place, tree
from symslt.formula.latex import brackets, laws, logic, spelling, terms
from symslt.formula.latex.display import DisplayedFormula
from symslt.formula.latex.ellipsis import DOTS
from symslt.formula.latex.items import LETTER, ROW, WORD, Items, has, split, within
from symslt.formula.latex.naming import flat_name, namer
from symslt.formula.latex.readings import Doubt, Reading, Scripted, Usage, every_reading, stem
from symslt.formula.latex.statements import LatexStatement, statements
from symslt.formula.products import numeric_parts
from symslt.formula.size import checked_size
from symslt.formula.vocabulary import OWN

_INDICES = set("ijkt")
_COUNTS = {*"ijklmnstrKMNT", "ell"}
_LABELS = {"S", "S'", "D", "D_cal", "P_cal"}
_SYMBOL_OR_PART = "is this a symbol of its own"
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
    def function(self) -> Parsed | None:
        """`\\ell(\\cdot, z)` or `w \\mapsto \\ell(w, z)`."""
        return self.glossary.parsed(partial(function, self.items))

    @cached_property
    def differentiated(self) -> Parsed | None:
        """The f of `\\nabla f`."""
        is_gradient = len(self.items) > 1 and self.items[0].text == "nabla" and not has(self.items, ["("])
        return self.glossary.parsed(partial(terms.expression, self.items[1:])) if is_gradient else None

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
    """`plain` are the formulas of directives, whose names the symbols take. `words` are all the passage's."""

    def __init__(self, maths: Sequence[Math], survey: Survey, plain: Sequence[Node], words: str) -> None:
        written = {math: survey.items.get(math, ()) for math in maths}
        self._habits = Habits(list(written.values()))
        self.formulas = {
            math: WrittenFormula(math, _trimmed(self._habits.respelt(items)), self) for math, items in written.items()
        }
        shapes = Usage.union([Usage(), *(Usage.of_shapes(formula.items) for formula in self.formulas.values())])
        self.usage = Usage.union([shapes, Usage.of(plain)])
        for _ in range(2):  # what the first pass learns of each symbol settles some doubts of the second
            raw = [node for formula in self.formulas.values() for node in self._legible(formula)]
            self.usage = _settled(Usage.union([shapes, Usage.of([*raw, *plain])]), raw)
        self._labels, self._members = _labels(raw), _members(raw) & self.usage.functions
        self._rows = _rows(raw, self.usage.vectors)
        self._derived = primes.derived(raw, words)
        raw = list(map(self._without_scripts, raw))
        self._name = namer([*raw, *_sequences(raw), *_namesakes(raw)], plain)
        self._has_signed_symbol = any(map(_defines_a_signed_symbol, raw))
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
        found, doubt = every_reading(parse, self.usage, in_theorem=True, is_settled=self._is_settled)
        if found[0] is not None and DOTS in tree.walk(checked_size(found[0])):
            raise FormulaError("the formula language cannot express these dots")
        return Parsed(found[0] and self.named(found[0]), doubt.question if doubt else "")

    def _is_settled(self, doubt: Doubt) -> bool:
        """Whether the passage shows that the first answer is meant."""
        if doubt.question == _END_OF_MEAN:
            return doubt.span in self._habits.mere_brackets
        return doubt.question.startswith(_SYMBOL_OR_PART) and self._has_signed_symbol

    def _without_scripts(self, node: Node) -> Node:
        """Without those that are no indices: a sample is a label, a function an argument, and a prime a derivative."""

        def rule(part: Node) -> Node:
            if isinstance(part, tree.Name) and part.name in self._derived:
                return primes.as_derivative(part.name)
            if isinstance(part, tree.Call) and isinstance(part.function, tree.Lambda) and len(part.arguments) == 1:
                return applied(part.function, *part.arguments)
            if isinstance(part, Scripted) and len(part.indices) == 2 and part.base in self._rows:
                return tree.Index(replace(part, indices=part.indices[:1]), part.indices[1], span=part.span)
            if isinstance(part, Scripted) and len(part.indices) == 1 and stem(part.indices[0]) in self._labels:
                return tree.Name(flat_name(part) or "", span=part.span)
            if isinstance(part, Scripted) and len(part.indices) == 1 and stem(part.indices[0]) in self._members:
                return tree.Call(tree.Name(f"{part.base}_of"), part.indices, span=part.span)
            return part

        return rewritten(node, rule)

    def named(self, node: Node) -> Node:
        """A letter such as pi, to which the text gives a meaning of its own, gets a name that can be typed."""
        node = self._name(self._without_scripts(node))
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


def _labels(nodes: Sequence[Node]) -> set[str]:
    """The subscripts that name a sample or a law, as in `L_S` and `L_D`, and so are no indices."""
    parts = [part for node in nodes for part in tree.walk(node)]
    binders = (part for part in parts if isinstance(part, tree.Binder) and part.kind not in MOMENTS)
    ends = (name for part in parts if isinstance(part, tree.Range) for name in tree.free_names(part))
    return _LABELS - {*ends, *(name for binder in binders for name in tree.bound_names(binder))}


def _rows(nodes: Sequence[Node], vectors: Collection[str]) -> set[str]:
    """The letters whose `p_t` is a vector with the entries `p_{t,i}`, and no number of its own."""
    parts = [part for node in nodes for part in tree.walk(node)]
    single = {part.base for part in parts if isinstance(part, Scripted) and len(part.indices) == 1}
    computed = (child for part in parts for child in numeric_parts(part))
    numbers = {one.base for one in computed if isinstance(one, Scripted) and len(one.indices) == 1}
    firsts = {(part.base, len(part.indices), part.indices[0]) for part in parts if isinstance(part, Scripted)}
    in_step = {base for base, arity, index in firsts if arity == 1 and (base, 2, index) in firsts}
    return {base for base in single & in_step if base not in numbers or f"{base}_" in vectors}


def _members(nodes: Sequence[Node]) -> set[str]:
    """The letters that range over a named set."""
    clauses = (part for node in nodes for part in tree.walk(node) if isinstance(part, tree.ForClause))
    return {clause.variable for clause in clauses if isinstance(clause.domain, tree.Name)}


def _defines_a_signed_symbol(node: Node) -> bool:
    """As `w^+ = w - g` does, and `x^+ = \\max(x, 0)` too."""
    return isinstance(node, tree.Compare) and node.relations == ("==",) and stem(node.operands[0]).endswith("_plus")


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
