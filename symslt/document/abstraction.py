"""Terms that the checker cannot see into become unknowns. What is then proved holds whatever they stand for."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from functools import reduce

from symslt.document.equations import Inexpressible, symbols
from symslt.document.kinds import Kind, Kinds, factors, is_transposed
from symslt.formula import to_text, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.latex.readings import is_opaque, stem
from symslt.formula.parts import conditioned_on, root
from symslt.formula.substitution import replaced
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Index, Name, Node
from symslt.formula.vocabulary import DECLARATIONS, DERIVATIVE, GRADIENT, HAS_LAW, OPERATORS

MOMENTS = ("P", "E", "Var", "Cov")
_UNKNOWN = re.compile(r"\bunknown_[0-9]+")
_EUCLIDEAN = Name("⟨_{2}⟩")
_ENDLESS = (Name("oo"), tree.Negate(Name("oo")))
_ZERO, _ONE = tree.number(0), tree.number(1)


class Abstraction:
    """Without `whole`, only arithmetic is kept. With it, so are binders, moments and the `known` functions."""

    def __init__(
        self,
        kinds: Kinds,
        whole: bool = False,
        known: Collection[str] = (),
        tag: Node | None = None,
        ties: Collection[Node] = (),
    ) -> None:
        self.kinds, self.whole, self.known, self.tag = kinds, whole, known, tag
        self.ties = ties  # the equations of the text, by which one letter may vary with another
        self.terms: dict[str, Node] = {}  # what each unknown stands for
        self.facts: list[Node] = []  # such as that a probability lies in [0, 1]
        self._names: dict[Node, str] = {}

    def statement(self, node: Node, bound: tuple[str, ...] = ()) -> Node:
        match node:
            case Compare(operands, relations) if not any(relation.endswith("in") for relation in relations):
                if Name("oo") in operands or tree.Negate(Name("oo")) in operands:
                    raise Inexpressible
                if set(relations) != {"=="} and max(map(self.kinds.of, operands)) >= Kind.VECTOR:
                    raise Inexpressible  # only numbers are ordered
                return replace(node, operands=tuple(self.term(operand, bound) for operand in operands))
            case Compare((member, members), ("in" | "not in",)) if self.kinds.of(member) < Kind.VECTOR:
                return replace(node, operands=(self.term(member, bound), self._members(members, bound)))
            case tree.Connective() | tree.Not():
                return tree.map_children(node, lambda child: self.statement(child, bound))
            case Call(Name("integer"), arguments):
                return replace(node, arguments=tuple(self.term(argument, bound) for argument in arguments))
            case Call(Name(name), arguments) if name == HAS_LAW and self.whole:
                if any(self.kinds.of(part) is not Kind.NUMBER for part in (arguments[0], *tree.children(arguments[1]))):
                    raise Inexpressible
                return node
            case Binder("all" | "any") if self.whole:
                return self._binder(node, bound)
            case Call(Name(name), _) | Binder(name) if self.whole and name in {
                *DECLARATIONS,
                *OPERATORS,
                "summable",
                "bounded_above",
            }:
                return node
        raise Inexpressible

    def term(self, node: Node, bound: tuple[str, ...] = ()) -> Node:
        try:
            return self._term(node, bound)
        except Inexpressible:
            return self._unknown(node, bound)

    def _term(self, node: Node, bound: tuple[str, ...]) -> Node:
        match node:
            case tree.Number():
                return node
            case Name() if self.kinds.changes(node):
                raise Inexpressible
            case Name(name) if name.replace("'", "").isidentifier() and name not in ("oo", "Reals", "Ints"):
                return node
            case Arithmetic() | tree.Negate() | Call() | Binder() if not self._is_linear(node):
                raise Inexpressible
            case Arithmetic("*" | "/") if self._entangled(product := list(factors(node))):
                return self._noncommuting(product, bound)
            case Arithmetic() | tree.Negate():
                return tree.map_children(node, lambda child: self.term(child, bound))
            case tree.Conditional(then, condition, otherwise):
                return tree.Conditional(
                    self.term(then, bound), self.statement(condition, bound), self.term(otherwise, bound)
                )
            case Call(Name("indicator"), (event,)):
                return tree.call("indicator", self.statement(event, bound))
            case Call(Name(name), arguments) if name in FUNCTIONS:
                return replace(node, arguments=tuple(self.term(argument, bound) for argument in arguments))
        return self._structure(node, bound)

    def _structure(self, node: Node, bound: tuple[str, ...]) -> Node:
        match node:
            case _ if not self.whole or is_opaque(node):
                pass
            case Call(Name("P" | "E" | "Var" as kind), (tree.Given(body, known),)):
                inside = (self._event if kind == "P" else self.term)(body, bound)
                if known == self.tag and set(bound).isdisjoint(tree.free_names(known)):
                    return tree.call(kind, inside)
                if not self.tag and all(map(self._is_variable, conditioned_on(known))):
                    return tree.call(kind, tree.Given(inside, known))
            case Binder("integral", body, (clause,)) if self._is_explicit_in(clause.variable, body):
                return self._binder(node, bound)
            case Call(Name(name), (tree.Lambda((x,), body), point)) if name == DERIVATIVE and self._is_explicit_in(
                x, body
            ):
                return tree.call(name, tree.Lambda((x,), self.term(body, (*bound, x))), self.term(point, bound))
            case Call(Name(name), _) if name in (DERIVATIVE, GRADIENT):
                pass
            case Call(Name("P" | "E" | "Var" as kind), (body, *tags)) if tags == [self.tag] * bool(self.tag):
                if not any(name in bound for tag in tags for name in tree.free_names(tag)):
                    return tree.call(kind, (self._event if kind == "P" else self.term)(body, bound))
            case Call(Name("Cov"), arguments) if len(arguments) == 2 and not self.tag:
                return tree.call("Cov", *(self.term(argument, bound) for argument in arguments))
            case Call(Name("norm"), (vector, *kind)) if all(mark == _EUCLIDEAN for mark in kind):
                return tree.call("norm", self.term(vector, bound))
            case Call(Name("inner"), arguments):
                return tree.call("inner", *(self.term(argument, bound) for argument in arguments))
            case Call(Name("card"), (Name(),)):
                return node
            case Call(Name(name), arguments) if name in self.known and name not in MOMENTS:
                return replace(node, arguments=tuple(self.term(argument, bound) for argument in arguments))
            case Call(Name(name), arguments) if name in bound and self.known:
                return replace(node, arguments=tuple(self.term(argument, bound) for argument in arguments))
            case Index(Name() | Index() as base, index) if stem(base) not in bound:
                return Index(self._structure(base, bound) if isinstance(base, Index) else base, self.term(index, bound))
            case Binder("sum" | "prod" | "max" | "min" | "sup" | "inf"):
                return self._binder(node, bound)
        raise Inexpressible

    def _is_variable(self, known: Node) -> bool:
        """Whether what stands after a bar is surely no event, on which conditioning means something else."""
        name = root(known)
        is_usual = re.fullmatch(r"([U-Z]|[FGH]_cal)(_\w*)?'*", name) or (name and self.kinds.is_random(name))
        return bool(is_usual) and name[0] not in "ABCE" and not any(map(is_opaque, tree.walk(known)))

    def _is_explicit_in(self, x: str, body: Node) -> bool:
        """Whether the body shows all its dependence on the number x, unlike that of q on p after `q = 1 - p`."""
        linked, ties = {x}, [symbols(tie) for tie in self.ties]
        while more := set().union(*(names for names in ties if names & linked)) - linked:
            linked |= more
        return self.kinds.of(Name(x)) is Kind.NUMBER and linked & symbols(body) <= {x}

    def _event(self, node: Node, bound: tuple[str, ...]) -> Node:
        """One that is only named is that some unknown is positive."""
        if isinstance(node, tree.Connective | tree.Not):
            return tree.map_children(node, lambda child: self._event(child, bound))
        try:
            return self.statement(node, bound)
        except Inexpressible:
            return Compare((self._unknown(tree.call("indicator", node), bound), _ZERO), (">",))

    def _binder(self, node: Binder, bound: tuple[str, ...]) -> Node:
        clauses = []
        for clause in node.clauses:
            domain = clause.domain and self._members(clause.domain, bound)
            bound = (*bound, clause.variable)
            clauses.append(
                replace(clause, domain=domain, condition=clause.condition and self.statement(clause.condition, bound))
            )
        body = (self.statement if node.kind in ("all", "any") else self.term)(node.body, bound)
        return Binder(node.kind, body, tuple(clauses))

    def _members(self, members: Node, bound: tuple[str, ...]) -> Node:
        if isinstance(members, tree.Range | tree.Listed | tree.Interval):
            return tree.map_children(members, lambda end: end if end in _ENDLESS else self.term(end, bound))
        if members in (Name("Reals"), Name("Ints")):
            return members
        if not self.whole or not set(bound).isdisjoint(tree.free_names(members)):
            raise Inexpressible
        return self.term(members) if isinstance(members, Name) else self._unknown(members, ())

    def _is_linear(self, node: Node) -> bool:
        """Whether all that it does to a vector or a matrix is what holds entry by entry, as for numbers."""
        match node:
            case Arithmetic("^"):
                return self._last_kind(node.left, node.right) is Kind.NUMBER
            case Arithmetic("/", top, bottom):
                return self.kinds.of(bottom) is Kind.NUMBER and self.kinds.of(top) < Kind.SET
            case Arithmetic() | tree.Negate():
                return self._last_kind(*tree.children(node)) < Kind.SET
            case Binder("sum", body) | Call(Name("E"), (body, *_)):
                return self.kinds.of(body) < Kind.SET
            case Binder(_, body) | Call(Name("Var"), (body, *_)):
                return self.kinds.of(body) < Kind.VECTOR
            case Call(Name("norm" | "inner"), arguments):
                return self._last_kind(*arguments) <= Kind.VECTOR
            case Call(Name(name), arguments) if name in FUNCTIONS or name == "Cov":
                return self._last_kind(*arguments) <= (Kind.UNSURE if name in ("max", "min", "Cov") else Kind.NUMBER)
        return True

    def _last_kind(self, *nodes: Node) -> Kind:
        return max(map(self.kinds.of, nodes))

    def _entangled(self, product: list[Node]) -> bool:
        return sum(self.kinds.of(factor) > Kind.NUMBER for factor in product) > 1 or any(
            map(is_transposed, product[:-1])
        )

    def _noncommuting(self, product: list[Node], bound: tuple[str, ...]) -> Node:
        """The numbers in front come out; from the first vector or matrix on, the order matters."""
        first, *later = (k for k, factor in enumerate(product) if self.kinds.of(factor) > Kind.NUMBER)
        if later[1:] and any(self.kinds.of(product[k]) <= Kind.VECTOR for k in later[:-1]):
            raise Inexpressible  # so do the brackets, in products of vectors
        rest = self._unknown(reduce(lambda a, b: Arithmetic("*", a, b), product[first:]), bound)
        return reduce(lambda b, a: Arithmetic("*", self.term(a, bound), b), product[:first][::-1], rest)

    def _unknown(self, node: Node, bound: tuple[str, ...]) -> Node:
        """One that depends on bound variables is a family, indexed by them."""
        variables = [name for name in tree.free_names(node) if name in bound]
        key = _anonymous(tree.Lambda(tuple(variables), node))
        if key not in self._names or self.kinds.changes(node):
            self._names[key] = name = f"unknown_{len(self.terms) + 1}"
            self.terms[name] = node
            kind = stem(node.function) if isinstance(node, Call) else ""
            if kind in ("P", "indicator") and not variables:
                self.facts.append(Compare((_ZERO, Name(name), _ONE), ("<=", "<=")))
            elif kind in ("Var", "norm", "card", "abs") and not variables and self._has_sign(node):
                self.facts.append(Compare((Name(name), _ZERO), (">=",)))
        family: Node = Name(self._names[key])
        return reduce(lambda base, variable: Index(base, Name(variable)), variables, family)

    def _has_sign(self, size: Node) -> bool:
        """Bars round a capital that may be a matrix may be its determinant."""
        match size:
            case Call(Name("abs"), (inside,)) if self.kinds.of(inside) is Kind.UNSURE:
                return not any(name[0].isupper() for name in symbols(inside))
        return self.kinds.of(size) <= Kind.UNSURE

    def restored(self, message: str) -> str:
        """With the unknowns spelt out again."""
        return _UNKNOWN.sub(lambda name: to_text(self.terms[name[0]]) if name[0] in self.terms else name[0], message)


def _anonymous(node: Node, depth: int = 0) -> Node:
    """The same for terms that differ only in the names of bound variables."""
    names = {name: f"{depth}.{k}" for k, name in enumerate(tree.bound_names(node))}
    node = tree.map_children(node, lambda child: _anonymous(child, depth + 1))
    if isinstance(node, tree.Lambda):
        return tree.Lambda(tuple(names.values()), replaced(node.body, {Name(a): Name(b) for a, b in names.items()}))
    if isinstance(node, Binder) and names.keys().isdisjoint(tree.free_names(node)):
        node = replace(node, clauses=tuple(replace(c, variable=names[c.variable]) for c in node.clauses))
        return replaced(node, {Name(old): Name(new) for old, new in names.items()})
    return node
