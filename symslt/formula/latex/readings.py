"""Where notation can mean two things the parser asks, and is run again for each answer."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from symslt.formula import tree
from symslt.formula.errors import AmbiguousFormula, FormulaError
from symslt.formula.latex.items import LETTER, UNCLOSED, UNKNOWN, Items, cover, outline, within
from symslt.formula.products import numeric_parts
from symslt.formula.tree import Call, Index, Name, Node, Span
from symslt.formula.vocabulary import FUNCTIONS

MAX_READINGS = 32

Parsed = TypeVar("Parsed", bound=Hashable)


@dataclass(frozen=True)
class Scripted(Node):
    """`x_i` or `x^{(i)}`, before it is known whether that is one name or a term of a sequence."""

    base: str
    indices: tuple[Node, ...]


def stem(symbol: Node) -> str:
    """What `x_1`, `x_i` and `x[j]` have in common, `x_`; a name for a name, and nothing for anything else."""
    match symbol:
        case Scripted(base, _) | Index(Name(base), _):
            return f"{base}_"
        case Name(name):
            return name
    return ""


@dataclass(frozen=True)
class Usage:
    """How symbols are used nearby, by their stems. Only that tells `p(1 - p)` from `p(z)`."""

    numbers: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()  # applied to a lone symbol, or to several arguments
    multipliers: frozenset[str] = frozenset()  # followed by a bracket that could be a factor
    vectors: frozenset[str] = frozenset()
    sets: frozenset[str] = frozenset()
    variants: frozenset[str] = frozenset()  # letters that occur in both their shapes

    @staticmethod
    def union(usages: Iterable[Usage]) -> Usage:
        columns = zip(*(vars(usage).values() for usage in usages), strict=True)
        return Usage(*(frozenset().union(*column) for column in columns))

    @staticmethod
    def of(formulas: Iterable[Node]) -> Usage:
        nodes = [node for formula in formulas for node in tree.walk(formula)]
        numbers = {stem(part) for node in nodes for part in numeric_parts(node)}
        numbers |= {re.sub(r"(?<=_)([0-9]+|[A-Za-z])$", "", name) for name in numbers}  # plain text's `c_0`
        calls = [node for node in nodes if isinstance(node, Call)]
        functions = {stem(call.function) for call in calls if call.arguments[1:] or is_atom(call.arguments[0])}
        multipliers = {stem(call.function) for call in calls if not (call.arguments[1:] or is_atom(call.arguments[0]))}
        vectors = {stem(symbol) for node in nodes for symbol in _vectors(node)}
        sets = {stem(members) for node in nodes for members in _sets(node)}
        return Usage(*(frozenset(stems - {""}) for stems in (numbers, functions, multipliers, vectors, sets)))

    @staticmethod
    def of_variants(items: Items) -> Usage:
        shapes = {(item.text, bool(item.parts)) for item in within(items) if item.head == LETTER}
        return Usage(variants=frozenset(name for name, is_variant in shapes if (name, not is_variant) in shapes))


def is_atom(node: Node) -> bool:
    if isinstance(node, Call):
        return stem(node.function) not in FUNCTIONS
    return isinstance(node, Name | Index | Scripted | tree.Number)


def _sets(node: Node) -> Iterable[Node]:
    match node:
        case tree.Clause(_, Node() as members) | tree.Compare((_, members), ("in",)):
            yield members
        case Call(Name("finite" | "card"), (members,)):
            yield members


def _vectors(node: Node) -> Iterable[Node]:
    match node:
        case Call(Name("norm" | "inner" | "transpose"), arguments):
            for argument in arguments[: 2 if node.function == Name("inner") else 1]:
                differs = isinstance(argument, tree.Arithmetic) and argument.operator in "+-"
                yield from tree.children(argument) if differs else [argument]
        case tree.Arithmetic("*", Call(Name("transpose")) | tree.Arithmetic("*", _, Call(Name("transpose"))), right):
            yield right
        case tree.Compare((member, tree.Arithmetic("^", Name("Reals"), _)), ("in",)):
            yield member


@dataclass
class Reading:
    """One run of the parser. In a document, what the language cannot say is kept as an opaque term."""

    usage: Usage = Usage()
    in_document: bool = False
    seconds: frozenset[Hashable] = frozenset()  # the questions that get their second answer
    asked: dict[Hashable, tuple[str, Span]] = field(default_factory=dict)

    def second(self, question: str, items: Items, about: Hashable = None, safe: bool = False) -> bool:
        """Whether to take the second reading. With `safe`, the first claims less, and a document takes it unasked."""
        if safe and self.in_document:
            return False
        key = (question, about or tuple(items))
        self.asked.setdefault(key, (question, cover(items)))
        return key in self.seconds

    def opaque(self, items: Items, what: str) -> Node:
        """A term that is known only by its spelling, and depends on all its letters."""
        for item in within(items):
            if item.head == UNKNOWN:
                raise FormulaError(f"unknown macro {item.text}", item.span)
            if item.head == UNCLOSED:
                raise FormulaError(f"this {item.text} is never closed", item.span)
        if not self.in_document:
            raise FormulaError(f"the formula language cannot express {what}", cover(items))
        letters = dict.fromkeys(item.text for item in within(items) if item.head == LETTER)
        name = Name(f"⟨{outline(items)}⟩", span=cover(items))
        return Call(name, tuple(map(Name, letters)), span=name.span) if letters else name


def is_opaque(node: Node) -> bool:
    return stem(node.function if isinstance(node, Call) else node).startswith("⟨")


@dataclass(frozen=True)
class Doubt:
    question: str
    span: Span


def every_reading(
    parse: Callable[[Reading], Parsed], usage: Usage, in_document: bool = False
) -> tuple[list[Parsed], Doubt | None]:
    """The distinct results, the likeliest first, and the first question whose answer made a difference."""
    results: dict[Parsed, Doubt | None] = {}
    pending: list[tuple[frozenset[Hashable], frozenset[Hashable], Doubt | None]] = [(frozenset(), frozenset(), None)]
    for seconds, settled, doubt in pending:
        reading = Reading(usage, in_document, seconds)
        try:
            results.setdefault(parse(reading), doubt)
        except RecursionError:
            raise FormulaError("the formula nests too deeply") from None
        for key, (question, span) in reading.asked.items():
            if key not in settled:
                settled |= {key}
                pending.append((seconds | {key}, settled, doubt or Doubt(question, span)))
                if len(pending) > MAX_READINGS:
                    raise AmbiguousFormula(f"{question} There are over {MAX_READINGS} readings; add brackets", span)
    return list(results), next(filter(None, results.values()), None)
