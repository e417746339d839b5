"""Equations that name something, `\\epsilon = ...` or `r(j, n) = ...`, and putting their values in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from symslt.formula import tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.latex.naming import flat_name
from symslt.formula.latex.readings import Scripted, is_opaque, stem
from symslt.formula.tree import Call, Compare, Index, Lambda, Name, Node
from symslt.formula.vocabulary import CONSTANTS, DECLARATIONS, OPERATORS

MAX_NODES = 2_000  # that definitions may add to one formula

BUILT_IN = frozenset({*CONSTANTS, *FUNCTIONS, *OPERATORS, *DECLARATIONS, "transpose", "asymptotic"})


class Inexpressible(Exception):
    """A statement that is not about numbers, or that grows too large."""


def symbols(*nodes: Node) -> set[str]:
    """The free names, and the scripted symbols by the names that they would have."""
    found = {name for node in nodes for name in tree.free_names(node)} - (BUILT_IN - {"P", "E"})
    parts = [part for node in nodes for part in tree.walk(node)]
    operators = {part.function.name for part in parts if isinstance(part, Call) and isinstance(part.function, Name)}
    scripted = {flat_name(part) or stem(part) for part in parts if isinstance(part, Scripted)}
    return (found - (operators & BUILT_IN)) | scripted


def is_symbol(node: Node) -> bool:
    return isinstance(node, Name | Scripted | Index) and stem(node) not in CONSTANTS and not is_opaque(node)


def subjects(condition: Node) -> set[str]:
    """The symbol that a condition is about: `i` in `1 <= i <= n`, and `x` in `x < y` or `integer(x)`."""
    if isinstance(condition, Compare):
        sides = condition.operands[1:-1] or condition.operands
        if subject := next(filter(is_symbol, sides), None):
            return symbols(subject) - symbols(*tree.children(subject))
    names = symbols(condition)
    return names if len(names) == 1 else set()


@dataclass(frozen=True)
class Equation:
    head: Node
    value: Node  # a `Lambda` for a function

    @staticmethod
    def of(node: Node) -> Equation | None:
        """None unless the left side is a symbol, or a function of distinct variables, that the right side lacks."""
        if not (isinstance(node, Compare) and node.relations == ("==",)):
            return None
        head, value = node.operands
        if isinstance(head, Call) and stem(head.function) not in BUILT_IN:
            parameters = tuple(dict.fromkeys(part.name for part in head.arguments if isinstance(part, Name)))
            if len(parameters) < len(head.arguments) or not {*parameters} <= {*tree.free_names(value)} - CONSTANTS:
                return None
            head, value = head.function, Lambda(parameters, value)
        return Equation(head, value) if is_symbol(head) and head not in tree.walk(value) else None

    @property
    def node(self) -> Node:
        return Compare((self.head, self.value), ("==",))


def substituted(node: Node, equations: Sequence[Equation], used: set[Equation]) -> Node:
    """With each equation's value for its head, latest first, wherever no variable would be captured."""
    room = MAX_NODES

    def visit(part: Node, bound: frozenset[str], available: Sequence[Equation]) -> Node:
        nonlocal room
        head = part.function if isinstance(part, Call) else part
        for equation in reversed(available):
            if equation.head == head and (value := _value(equation, part, bound)):
                if (room := room - len(list(tree.walk(value)))) < 0:
                    raise Inexpressible
                used.add(equation)
                return visit(value, bound, [other for other in available if other != equation])
        inner = bound.union(tree.bound_names(part))
        if isinstance(part, Call) and stem(part.function) in ("E", "P", "Var"):  # a subscript binds, as in E_{x ~ D}
            inner = inner.union(symbols(*part.arguments[1:]))
        return tree.map_children(part, lambda child: visit(child, inner, available))

    return visit(node, frozenset(), equations)


def _value(equation: Equation, use: Node, bound: frozenset[str]) -> Node | None:
    if not bound.isdisjoint(tree.free_names(equation.node)):
        return None
    if not isinstance(equation.value, Lambda):
        return None if isinstance(use, Call) else equation.value
    parameters, body = equation.value.parameters, equation.value.body
    if not isinstance(use, Call) or len(use.arguments) != len(parameters):
        return None
    inner = {name for part in tree.walk(body) for name in tree.bound_names(part)}
    captured = inner & {*parameters, *(name for argument in use.arguments for name in tree.free_names(argument))}
    return None if captured else replaced(body, dict(zip(map(Name, parameters), use.arguments, strict=True)))


def replaced(node: Node, values: Mapping[Node, Node]) -> Node:
    return values[node] if node in values else tree.map_children(node, lambda child: replaced(child, values))
