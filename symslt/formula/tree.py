"""A formula as its author wrote it: nothing is reordered, cancelled or evaluated."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeVar

Span = tuple[int, int]


@dataclass(frozen=True)
class Node:
    """Any part of a formula. Two nodes are equal when they differ only in position and spelling."""

    span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Number(Node):
    """A non-negative literal; `text` keeps `0.10` from becoming `1/10`."""

    value: Fraction
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Negate(Node):
    operand: Node


@dataclass(frozen=True)
class Arithmetic(Node):
    """`operator` is one of `+ - * / ^`."""

    operator: str
    left: Node
    right: Node


@dataclass(frozen=True)
class Compare(Node):
    """A chain such as `a < x <= b`; each relation is one of `< <= > >= == != in` and `not in`."""

    operands: tuple[Node, ...]
    relations: tuple[str, ...]


@dataclass(frozen=True)
class Not(Node):
    operand: Node


@dataclass(frozen=True)
class Connective(Node):
    """`operator` is one of `and or => <=>`; all are read from left to right."""

    operator: str
    left: Node
    right: Node


@dataclass(frozen=True)
class Conditional(Node):
    then: Node
    condition: Node
    otherwise: Node


@dataclass(frozen=True)
class Call(Node):
    """`exp(x)`, `f(x, y)`, `P(X > t)`, or a declaration such as `random(X)`."""

    function: Node
    arguments: tuple[Node, ...]


@dataclass(frozen=True)
class Index(Node):
    """`X[i]`."""

    base: Node
    index: Node


@dataclass(frozen=True)
class Update(Node):
    """`Z[i := z]`: the sequence with one term replaced."""

    base: Node
    index: Node
    value: Node


@dataclass(frozen=True)
class Range(Node):
    """The integers `low..high`, both ends included; `high` may be the name `oo`."""

    low: Node
    high: Node


@dataclass(frozen=True)
class Interval(Node):
    """The limits of an integral, `from low to high`. They may be `-oo` and `oo`, or two numbers in either order."""

    low: Node
    high: Node


@dataclass(frozen=True)
class ForClause(Node):
    """`for x in domain if condition`, `for z ~ law`, a bare `for x`, or `for x from a to b` with an `Interval`."""

    variable: str
    domain: Node | None = None
    law: Node | None = None
    condition: Node | None = None


@dataclass(frozen=True)
class Binder(Node):
    """`sum(body for ...)` and its kin, with the clauses outermost first.

    `kind` is the name before the bracket, or the brackets themselves: `{}` for a set, `[]` for a sequence or
    family, and `()` for a generator listed in a declaration. `iid(Z[i] for i in 1..n)` is a `Call` of one `()`.
    """

    kind: str
    body: Node
    clauses: tuple[ForClause, ...]


@dataclass(frozen=True)
class Lambda(Node):
    parameters: tuple[str, ...]
    body: Node


@dataclass(frozen=True)
class Listed(Node):
    """A set given by its members, `{-1, 1}`."""

    members: tuple[Node, ...]


@dataclass(frozen=True)
class Given(Node):
    """The argument of a conditional probability, mean or variance, as in `Y == 1 given X`."""

    event: Node
    known: Node


@dataclass(frozen=True)
class Jointly(Node):
    """Two or more things that are known, as after `given` in `E(Z given X, Y)`."""

    members: tuple[Node, ...]


AnyNode = TypeVar("AnyNode", bound=Node)


def children(node: Node) -> Iterator[Node]:
    return iter(_children(node))


def _children(node: Node) -> list[Node]:
    found = []
    for part in vars(node).values():
        if isinstance(part, Node):
            found.append(part)
        elif isinstance(part, tuple) and part and isinstance(part[0], Node):
            found += part
    return found


def walk(node: Node) -> Iterator[Node]:
    """Every node, parents first and in reading order."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, Name):
            pending += reversed(_children(node))


def conjuncts(node: Node) -> list[Node]:
    """The statements that `and` joins."""
    if isinstance(node, Connective) and node.operator == "and":
        return [*conjuncts(node.left), *conjuncts(node.right)]
    return [node]


def depth(node: Node) -> int:
    level, count = [node], 0
    while level:
        level, count = [child for parent in level for child in children(parent)], count + 1
    return count


def map_children(node: AnyNode, change: Callable[[Node], Node]) -> AnyNode:
    """The node with `change` applied to each child. Binding is the caller's concern."""
    changed: dict[str, Any] = {}
    for name, part in vars(node).items():
        if isinstance(part, Node):
            changed[name] = change(part)
        elif isinstance(part, tuple) and part and isinstance(part[0], Node):
            changed[name] = tuple(map(change, part))
    return replace(node, **changed) if changed else node


def bound_names(node: Node) -> tuple[str, ...]:
    """The names that this node itself binds."""
    if isinstance(node, Binder):
        return tuple(clause.variable for clause in node.clauses)
    return node.parameters if isinstance(node, Lambda) else ()


def free_names(node: Node) -> list[str]:
    """The names that no binder of the formula binds, built-in ones included, in order of first use."""
    return list(dict.fromkeys(_free_names(node, frozenset())))


def _free_names(node: Node, bound: frozenset[str]) -> Iterator[str]:
    match node:
        case Name(name):
            if name not in bound:
                yield name
        case Lambda(parameters, body):
            yield from _free_names(body, bound.union(parameters))
        case Binder(_, body, clauses):
            for clause in clauses:
                for outer in filter(None, (clause.domain, clause.law)):
                    yield from _free_names(outer, bound)
                bound |= {clause.variable}
                if clause.condition:
                    yield from _free_names(clause.condition, bound)
            yield from _free_names(body, bound)
        case _:
            for child in _children(node):
                yield from _free_names(child, bound)


def call(function: str, *arguments: Node) -> Call:
    return Call(Name(function), arguments)


def number(value: Fraction | int) -> Node:
    """A rational as one would write it: `3`, `1/2`, `-1/2`."""
    top: Node = Number(Fraction(abs(value.numerator)))
    if value < 0:
        top = Negate(top)
    return top if value.denominator == 1 else Arithmetic("/", top, Number(Fraction(value.denominator)))
