"""What a problem declares: its integers, its vectors, its sources of randomness and its definitions."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from functools import cached_property

from symslt.formula import Node, Problem, tree
from symslt.formula.parts import declaration, root, split_conjuncts
from symslt.formula.tree import Binder, Call, Compare, Index, Name
from symslt.formula.vocabulary import RANDOM
from symslt.refute.confirm.interpolation import needs_slopes

OUTCOME = "the outcome"  # the source of all that `random` and its kin declare; each sample is a source of its own
INTEGRALS = ("E", "P", "Var", "Cov", "integrable", "almost")


def _surely(hypothesis: Node) -> Node:
    """On a finite model, what holds almost surely holds at each outcome."""
    match hypothesis:
        case Call(Name("almost"), (event,)):
            return event
    return hypothesis


def _with_sets(node: Node, sets: Mapping[str, str]) -> Mapping[str, str]:
    own = (
        {clause.variable: root(clause.domain or clause) for clause in node.clauses} if isinstance(node, Binder) else {}
    )
    return {**sets, **dict.fromkeys(tree.bound_names(node), ""), **own}


class Conjecture:
    """A problem, with what it declares of each name. Its methods say on which names and sources a formula depends."""

    def __init__(self, problem: Problem, exhaustive: bool = False) -> None:
        self.problem = problem
        self.exhaustive = exhaustive  # whether the module of that name may be asked
        self.claim = problem.claim
        self.definitions = {definition.name: definition.value for definition in problem.definitions}
        self.given = (*(tree.call("integer", Name(name)) for name in problem.integers), *map(_surely, problem.given))
        self.almost_sure = [_surely(node) for node in problem.given if _surely(node) is not node]
        self.integers: set[str] = set()
        self.vectors: set[str] = set()
        self.source: dict[str, str] = {}  # of each random name
        self.samples: dict[str, Node | None] = {}  # the law of each sample; signs have none
        self._free: dict[int, tuple[Node, list[str]]] = {}
        self._varying: dict[int, tuple[Node, list[str]]] = {}
        for node in self.given:
            self._declare(node)
        used = {name for node in (self.claim, *self.given) for name in self.reach(node)} if self.definitions else ()
        self.in_use = {name: value for name, value in self.definitions.items() if name in used}
        self.formulas = (self.claim, *self.given, *self.in_use.values())
        for node in self.formulas:
            self._find_vectors(node, {})

    def _declare(self, node: Node) -> None:
        kind, arguments = declaration(node)
        names = [name for name in map(root, arguments) if name and name not in self.definitions]
        if kind == "integer":
            self.integers.update(names)
        elif kind == "vector":
            for argument in arguments:
                self._mark_vector(argument, {})
        elif kind in RANDOM:
            self.source = dict.fromkeys(names, OUTCOME) | self.source
        elif kind in ("sample", "signs"):
            for name in map(root, arguments[:-1] if kind == "sample" else arguments):
                self.source[name] = name
                self.samples[name] = arguments[-1] if kind == "sample" else None
        for part in split_conjuncts(node):
            match part:
                case Compare((Name(name), members), ("in",)) if isinstance(members, tree.Range) or members == Name(
                    "Ints"
                ):
                    self.integers.add(name)

    def _find_vectors(self, node: Node, sets: Mapping[str, str]) -> None:
        """Names are vectors also by their use in `inner` and `norm`. `sets` has the set of each bound variable."""
        if isinstance(node, Call) and node.function in (Name("inner"), Name("norm")):
            for argument in node.arguments:
                self._mark_vector(argument, sets)
        for child in tree.children(node):
            self._find_vectors(child, _with_sets(node, sets))

    def _mark_vector(self, node: Node, sets: Mapping[str, str]) -> None:
        parts: list[Node] = []
        match node:
            case Name(name) if name in self.definitions and name not in sets:
                parts = [] if name in self.vectors else [self.definitions[name]]
                self.vectors.add(name)
            case Name(name):
                self.vectors.update(filter(None, [sets.get(name, name)]))
            case tree.Arithmetic("*", a, b):
                parts = [b] if self.vectors.isdisjoint(sets.get(name, name) for name in self.reach(a)) else []
            case tree.Arithmetic("+" | "-", a, b) | tree.Conditional(a, _, b):
                parts = [a, b]
            case Call(Name("E"), (a,)) | Call(a) | Index(a) | tree.Negate(a) | tree.Arithmetic("/", a):
                parts = [a]
            case Binder(_, a) | tree.Lambda(_, a):
                parts = [a]
        for part in parts:
            self._mark_vector(part, _with_sets(node, sets))

    @cached_property
    def has_slopes(self) -> bool:
        """Whether tables are joined up by straight lines, as a Lipschitz condition needs, and not by steps."""
        return any(needs_slopes(part) for node in self.formulas for part in tree.walk(node))

    @cached_property
    def laws(self) -> set[str]:
        clauses = (part for node in self.formulas for part in tree.walk(node) if isinstance(part, tree.ForClause))
        used = filter(None, (*self.samples.values(), *(clause.law for clause in clauses)))
        return {
            root(law.arguments[0] if isinstance(law, Call) and law.function == Name("seq") else law) for law in used
        }

    def free(self, node: Node) -> list[str]:
        if id(node) not in self._free:
            self._free[id(node)] = node, tree.free_names(node)  # holding the node keeps its id from being reused
        return self._free[id(node)][1]

    def reach(self, node: Node, bound: Container[str] = ()) -> list[str]:
        """The names on which a formula depends, through definitions too."""
        found = [name for name in self.free(node) if name not in bound]
        for name in found:
            if name in self.definitions:
                found += [inner for inner in self.free(self.definitions[name]) if inner not in found]
        return found

    def sources(self, node: Node, bound: Container[str] = ()) -> list[str]:
        if not self.source:
            return []
        return list(dict.fromkeys(self.source[name] for name in self.reach(node, bound) if name in self.source))

    def varying(self, node: Node) -> list[str]:
        """The sources that a formula may use outside `E`, `P` and the like, so that it has a value at each outcome."""
        if self.source and id(node) not in self._varying:
            self._varying[id(node)] = node, list(dict.fromkeys(self._outside(node)))
        return self._varying[id(node)][1] if self.source else []

    def _outside(self, node: Node) -> Iterator[str]:
        match node:
            case Call(Name(kind), _) if kind in INTEGRALS:
                pass
            case Name(name) if name in self.definitions:
                yield from self.varying(self.definitions[name])
            case Name(name) if name in self.source:
                yield self.source[name]
            case _:
                for child in tree.children(node):
                    yield from self._outside(child)
