"""What `x \\in \\mathbb{R}^d` becomes: a member of a Hilbert space or, if the text uses coordinates, d numbers."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.trees import REALS, TRUE, all_of, called, fresh, head_of, parts_of, rewritten, symbols_of
from symslt.formula import FormulaError, Node, tree
from symslt.formula.latex.coordinates import NORMS
from symslt.formula.latex.logic import ENTRIES
from symslt.formula.parts import indexed
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, ForClause, Index, Name, Range

_SIZES = {"norm", "inner", *NORMS.values()}


class Vectors:
    def __init__(self, facts: Facts, trees: Sequence[Node]) -> None:
        self._facts = facts
        self._spaces = facts.named(Trait.SPACE)
        self._taken = set(symbols_of(*trees))
        self.dimensions: dict[str, Node] = {}  # of each vector, or of the members of a set
        self._depths: dict[str, int] = {}  # how many indices a vector has
        parts = list(parts_of([*facts.formulas, *trees]))
        for part in parts:
            if isinstance(part, Binder) and isinstance(part.body, Compare) and (size := _dimension(part.body)):
                members = part.clauses[-1].domain
                is_subset = members and Name(part.clauses[-1].variable) == part.body.operands[0]
                self.dimensions |= {head_of(members): size} if members and is_subset else {}
            elif isinstance(part, Compare) and (size := _dimension(part)) and head_of(part.operands[0]):
                self._learn(part.operands[0], size)
        entries = [part for part in parts if isinstance(part, Call) and called(part) == ENTRIES]
        for part in entries:
            if head_of(part.arguments[0]) and not isinstance(part.arguments[0], Call):
                self._learn(part.arguments[0], part.arguments[2])
        for part in parts:
            members = part.domain if isinstance(part, ForClause) else None
            if isinstance(part, ForClause) and members and head_of(members) in self.dimensions:
                self._learn(Name(part.variable), self.dimensions[head_of(members)])
        for part in parts:
            if isinstance(part, Call) and called(part) in _SIZES:
                for term in part.arguments:
                    if isinstance(term, Name | Index):
                        self._depths[head_of(term)] = max(len(indexed(term)[1]), self._depths.get(head_of(term), 0))
        for part in parts:  # a bound `w` may stand beside a sequence of vectors `w[t]`
            if isinstance(part, Call) and called(part) in _SIZES:
                for term in (term for one in part.arguments for term in _terms(one) if head_of(term) in self._depths):
                    self._depths[head_of(term)] = max(len(indexed(term)[1]), self._depths[head_of(term)])
        for part in parts:  # what is added to a vector, or equal to one, is a vector
            is_equation = isinstance(part, Compare) and part.relations == ("==",)
            terms = [term for side in tree.children(part) for term in _terms(side)] if is_equation else _terms(part)
            if any(map(self._is_vector, terms)):
                for term in terms:
                    self._depths.setdefault(head_of(term), len(indexed(term)[1]))
        deepest = (part for part in parts if isinstance(part, Index) and head_of(part) in self._depths)
        self.has_coordinates = any(called(part) in (*NORMS.values(), ENTRIES) for part in parts) or any(
            len(indexed(part)[1]) > self._depths[head_of(part)] for part in deepest
        )
        for part in parts if self.has_coordinates else ():
            if isinstance(part, Binder) and isinstance(domain := part.clauses[0].domain, Range):
                for term in tree.walk(part.body):
                    is_summed = isinstance(term, Index) and term.index == Name(part.clauses[0].variable)
                    if is_summed and len(indexed(term)[1]) == self._depths.get(head_of(term), -1) + 1:
                        self.dimensions.setdefault(head_of(term), domain.high)

    def _learn(self, vector: Node, size: Node) -> None:
        self.dimensions.setdefault(head_of(vector), size)
        self._depths.setdefault(head_of(vector), len(indexed(vector)[1]))

    def declaration(self, node: Node) -> Node | None:
        """`vector(...)`, for a hypothesis that only says so."""
        clauses: tuple[ForClause, ...] = ()
        if isinstance(node, Binder) and node.kind == "all":
            clauses, node = node.clauses, node.body
        if self.has_coordinates or not (isinstance(node, Compare) and self._is_membership(node)):
            return None
        vector = node.operands[0]
        if not isinstance(vector, Name | Index) or head_of(vector) in (clause.variable for clause in clauses):
            return None
        return tree.call("vector", Binder("()", vector, clauses) if clauses else vector)

    def undeclared(self, given: Sequence[Node], others: Collection[str]) -> list[Node]:
        """A declaration for each thing that only words call a vector, unless it is among the `others`."""
        declared = {*others, *symbols_of(*(node for node in given if called(node) == "vector"))}
        marks = [] if self.has_coordinates else self._facts.having(Trait.VECTORS)
        return [tree.call("vector", mark.subject.listed) for mark in marks if mark.name not in declared]

    def _is_membership(self, node: Compare) -> bool:
        return bool(_dimension(node)) or (node.relations == ("in",) and head_of(node.operands[1]) in self._spaces)

    def translated(self, node: Node) -> Node:
        """Raises `FormulaError`."""
        return rewritten(node, self._rule)

    def by_entries(self, definition: Compare) -> Compare:
        """Beside coordinates, a vector is defined by its general entry."""
        if not (self.has_coordinates and self._is_vector(definition.operands[0])):
            return definition
        clause = self._clause(definition.operands)
        return Compare(tuple(self._entry(side, clause) for side in definition.operands), ("==",))

    def _rule(self, node: Node) -> Node:
        match node:
            case Compare() if self._is_membership(node):
                return TRUE
            case ForClause(domain=domain, condition=condition):
                is_space = domain and self._is_membership(Compare((TRUE, domain), ("in",)))
                return replace(
                    node, domain=None if is_space else domain, condition=None if condition == TRUE else condition
                )
            case tree.Connective("and", left, right):
                return all_of([left, right])
            case Arithmetic("^", Call(Name("sqrt"), (Binder("sum", Arithmetic("^", _, inner)) as total,)), power):
                return total if self.has_coordinates and inner == power == tree.number(2) else node
            case Binder("all", body) if body == TRUE:
                return TRUE
            case Call(_, arguments) if self.has_coordinates and called(node) in _SIZES:
                return self._in_coordinates(called(node), arguments)
            case Compare((left, right), ("==",)) if self.has_coordinates and self._is_vector(left):
                clause = self._clause([left, right])
                return Binder(
                    "all", Compare(tuple(self._entry(one, clause) for one in (left, right)), ("==",)), (clause,)
                )
        return node

    def _clause(self, vectors: Sequence[Node]) -> ForClause:
        parts = [part for part in parts_of(vectors) if isinstance(part, Name | Index) and self._is_vector(part)]
        sizes = [self.dimensions[head_of(part)] for part in parts if head_of(part) in self.dimensions]
        sizes = sizes or list(dict.fromkeys(self.dimensions.values()))[:1] or [Name("d")]
        bound = [name for part in parts_of(vectors) for name in tree.bound_names(part)]
        return ForClause(
            fresh(["j", "l", "r"], {*symbols_of(*vectors, sizes[0]), *bound}), Range(tree.number(1), sizes[0])
        )

    def _in_coordinates(self, kind: str, vectors: Sequence[Node]) -> Node:
        clause = self._clause(vectors)
        first, *other = (self._entry(vector, clause) for vector in vectors)
        if kind == "inner":
            return Binder("sum", Arithmetic("*", first, other[0]), (clause,))
        if kind == "norm":
            return tree.call("sqrt", Binder("sum", Arithmetic("^", first, tree.number(2)), (clause,)))
        return Binder("sum" if kind == NORMS["1"] else "max", tree.call("abs", first), (clause,))

    def _is_vector(self, node: Node) -> bool:
        if isinstance(node, Name | Index):
            return len(indexed(node)[1]) == self._depths.get(head_of(node), -1)
        is_linear = isinstance(node, tree.Negate) or (isinstance(node, Arithmetic) and node.operator != "^")
        if isinstance(node, Binder) and node.kind == "sum":
            return self._is_vector(node.body)
        return is_linear and any(map(self._is_vector, tree.children(node)))

    def _entry(self, vector: Node, clause: ForClause) -> Node:
        entry = partial(self._entry, clause=clause)
        match vector:
            case Name() | Index() | Call() if head_of(vector):
                return Index(vector, Name(clause.variable))
            case tree.Number(0):
                return vector
            case Arithmetic("+" | "-") | tree.Negate():
                return tree.map_children(vector, entry)
            case Arithmetic("*" | "/" as sign, left, right) if sign == "/" or (
                self._is_vector(left) and not self._is_vector(right)
            ):
                return replace(vector, left=entry(left))
            case Arithmetic("*", _, right):
                return replace(vector, right=entry(right))
            case Binder("sum", body):
                return replace(vector, body=entry(body))
        raise FormulaError("beside coordinates, a vector must be a combination of symbols, such as x - 2y")


def _terms(vector: Node) -> list[Node]:
    if isinstance(vector, Arithmetic) and vector.operator in "+-":
        return [*_terms(vector.left), *_terms(vector.right)]
    return [vector] if isinstance(vector, Name | Index) else []


def _dimension(node: Compare) -> Node | None:
    match node:
        case Compare((_, Arithmetic("^", base, size)), ("in",)) if base == REALS:
            return size
    return None
