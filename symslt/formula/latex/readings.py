"""Where notation can mean two things the parser asks, and is run again for each answer."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from symslt.formula import tree
from symslt.formula.errors import AmbiguousFormula, FormulaError
from symslt.formula.functions import FUNCTIONS
from symslt.formula.latex.coordinates import NORMS
from symslt.formula.latex.items import (
    LETTER,
    UNCLOSED,
    UNKNOWN,
    WORD,
    Items,
    LatexItem,
    cover,
    has,
    outline,
    split,
    within,
)
from symslt.formula.latex.spelling import ANY_RELATION
from symslt.formula.products import numeric_parts
from symslt.formula.size import MAX_LENGTH
from symslt.formula.tree import Call, Index, Name, Node, Span
from symslt.formula.vocabulary import GRADIENT, SPELLINGS

MAX_READINGS = 32
MAX_WORK = 2 * MAX_LENGTH  # items looked at, over all readings of a formula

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
    arrays: frozenset[str] = frozenset()  # with two indices or more
    counters: frozenset[str] = frozenset()  # used as an index or as the end of a range, or declared an integer
    shapes: frozenset[tuple[str, str]] = frozenset()  # each letter, with each shape in which it occurs
    differentials: frozenset[str] = frozenset()  # the x of each `dx`, in a formula with an integral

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
        arrays = {stem(node) for node in nodes if isinstance(node, Scripted) and node.indices[1:]}
        counters = {stem(part) for node in nodes for term in _whole_numbers(node) for part in tree.walk(term)}
        kinds = (numbers, functions, multipliers, vectors, sets, arrays, counters)
        return Usage(*(frozenset(stems - {""}) for stems in kinds))  # type: ignore[arg-type]

    @staticmethod
    def of_shapes(items: Items) -> Usage:
        stars = (part for item in within(items) if item.head in ("^", "_") for part in item.parts if part.head == "*")
        letters = (item for item in within(items) if item.head in (LETTER, WORD) and item.text != "e")
        shapes = frozenset((item.text, upright(item.shape)) for item in (*stars, *letters))
        flat = list(within(items))
        variables = (x.text for d, x in pairwise(flat) if (d.head, d.text, x.head) == (LETTER, "d", LETTER))
        has_integral = any((item.head, item.text) == (WORD, "int") for item in flat)
        return Usage(shapes=shapes, differentials=frozenset(variables if has_integral else ()))


def upright(shape: str) -> str:
    """`\\operatorname`, `\\text` and `\\mathrm` give one shape on the page."""
    return "rm" if shape in ("op", "prose") else shape


def _whole_numbers(node: Node) -> Iterable[Node]:
    match node:
        case Scripted(_, terms) | Call(Name("integer" | "factorial" | "binomial"), terms):
            yield from terms
        case Index(_, index) | tree.Range(_, index):
            yield index


def is_atom(node: Node) -> bool:
    if isinstance(node, Call):
        return stem(node.function) not in FUNCTIONS
    return isinstance(node, Name | Index | Scripted | tree.Number)


def bare_names(node: Node) -> list[str]:
    """The free names that stand somewhere with no argument, other than as what is differentiated."""
    nodes = list(tree.walk(node))
    calls = [part for part in nodes if isinstance(part, Call)]
    heads = [call.function for call in calls] + [
        call.arguments[0] for call in calls if stem(call.function) in SPELLINGS
    ]
    return [name for name in tree.free_names(node) if nodes.count(Name(name)) > heads.count(Name(name))]


def _sets(node: Node) -> Iterable[Node]:
    match node:
        case tree.ForClause(_, Node() as members) | tree.Compare((_, members), ("in",)):
            yield members
        case Call(Name("finite" | "card"), (members,)):
            yield members


def _vectors(node: Node) -> Iterable[Node]:
    match node:
        case Call(Name(head), arguments) if head in ("norm", "inner", "transpose", *NORMS.values()):
            for argument in arguments[: 2 if node.function == Name("inner") else 1]:
                differs = isinstance(argument, tree.Arithmetic) and argument.operator in "+-"
                yield from tree.children(argument) if differs else [argument]
        case Call(Name(head), (_, point)) if head == GRADIENT:
            yield point
        case Call(Name("vector"), declared):
            yield from declared
        case tree.Arithmetic("*", Call(Name("transpose")) | tree.Arithmetic("*", _, Call(Name("transpose"))), right):
            yield right
        case tree.Compare((member, tree.Arithmetic("^", Name("Reals"), _)), ("in",)):
            yield member


@dataclass
class Reading:
    """One run of the parser.

    In a document, what the language cannot say is kept as an opaque term. In a theorem, a range may be left unsaid.
    """

    usage: Usage = Usage()
    in_document: bool = False
    in_theorem: bool = False
    seconds: frozenset[Hashable] = frozenset()  # the questions that get their second answer
    asked: dict[Hashable, tuple[str, Span]] = field(default_factory=dict)
    bound: frozenset[str] = frozenset()  # by the operators and quantifiers round the place being read
    ranges: dict[str, Node] = field(default_factory=dict)  # of those of them that run over the whole of a set
    work: int = 0
    parsed: dict[Hashable, tuple[Node, Items]] = field(default_factory=dict)  # terms, by the identity of their items

    def spend(self, work: int, items: Items) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise FormulaError("this has too many ways to be read; write it in smaller parts", cover(items))

    @contextmanager
    def binding(self, *limits: Items, clauses: Sequence[tree.ForClause] = ()) -> Iterator[None]:
        """Inside it, the variables of these limits or conditions are bound. `clauses` are what they were read as."""
        outer, names = (self.bound, self.ranges), {name for items in limits for name in variables(items)}
        self.bound = self.bound.union(names, (clause.variable for clause in clauses))
        self.ranges = {name: domain for name, domain in self.ranges.items() if name not in names}
        self.ranges |= {clause.variable: clause.domain for clause in clauses if clause.domain and not clause.condition}
        try:
            yield
        finally:
            self.bound, self.ranges = outer

    def is_apart(self, item: LatexItem) -> bool:
        """Whether a letter in an unusual shape, such as `\\varphi`, is another symbol than its twin nearby."""
        own = upright(item.shape)
        if (self.in_document or self.in_theorem) and own not in ("var", "scr"):  # authors mix these freely
            return False
        has_twin = own and any(text == item.text and shape != own for text, shape in self.usage.shapes)
        question = "are the letter's two shapes two symbols?"
        return bool(has_twin) and not self.second(question, [item], (item.text, own), safe=True)

    def second(self, question: str, items: Items, about: Hashable = None, safe: bool = False) -> bool:
        """Whether to take the second reading. With `safe`, the first claims less, and a document takes it unasked."""
        if safe and (self.in_document or self.in_theorem):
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


def variables(condition: Items) -> set[str]:
    """The letters that range in `x, y > 0`, `1 \\le i \\le n` or `i = 1, \\dots, n`."""
    found: set[str] = set()
    for piece in [condition] if has(condition, [r"\dots"]) else split(condition, [",", ";", "and"])[0]:
        sides = split(piece, ANY_RELATION)[0]
        subjects = sides[1:-1] or [side for side in sides if has(side, [LETTER])][:1]
        found |= {item.text for side in subjects for item in side if item.head == LETTER}
    return found


def is_opaque(node: Node) -> bool:
    return stem(node.function if isinstance(node, Call) else node).startswith("⟨")


@dataclass(frozen=True)
class Doubt:
    question: str
    span: Span


def every_reading(
    parse: Callable[[Reading], Parsed],
    usage: Usage,
    in_document: bool = False,
    in_theorem: bool = False,
    is_settled: Callable[[Doubt], bool] | None = None,
) -> tuple[list[Parsed], Doubt | None]:
    """The distinct results, the likeliest first, and the first question whose answer made a difference.

    A question that `is_settled` has only its first answer.
    """
    results: dict[Parsed, Doubt | None] = {}
    pending: list[tuple[frozenset[Hashable], frozenset[Hashable], Doubt | None]] = [(frozenset(), frozenset(), None)]
    reading = Reading()
    for seconds, settled, doubt in pending:
        reading = Reading(usage, in_document, in_theorem, seconds, work=reading.work)
        try:
            results.setdefault(parse(reading), doubt)
        except RecursionError:
            raise FormulaError("the formula nests too deeply") from None
        for key, (question, span) in reading.asked.items():
            if key not in settled and not (is_settled and is_settled(Doubt(question, span))):
                settled |= {key}
                pending.append((seconds | {key}, settled, doubt or Doubt(question, span)))
                if len(pending) > MAX_READINGS:
                    raise AmbiguousFormula(f"{question} There are over {MAX_READINGS} readings; add brackets", span)
    return list(results), next(filter(None, results.values()), None)
