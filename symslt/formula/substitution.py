"""Putting formulas in for names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import InputError
from symslt.formula.text import to_text
from symslt.formula.tree import Binder, Call, Index, Lambda, Name, Node


def substituted(node: Node, values: Mapping[str, Node]) -> Node:
    """The formula with each value for its free name. Raises `InputError` if a binder would capture a value."""
    values = {name: values[name] for name in tree.free_names(node) if name in values and values[name] != Name(name)}
    match node:
        case _ if not values:
            return node
        case Name(name):
            return values[name]
        case Lambda(parameters, body):
            return replace(node, body=_under(parameters, body, values))
        case Binder(_, body, clauses):
            bound: tuple[str, ...] = ()
            changed = []
            for clause in clauses:
                domain, law = (part and _under(bound, part, values) for part in (clause.domain, clause.law))
                bound += (clause.variable,)
                condition = clause.condition and _under(bound, clause.condition, values)
                changed.append(replace(clause, domain=domain, law=law, condition=condition))
            return replace(node, body=_under(bound, body, values), clauses=tuple(changed))
    return tree.map_children(node, lambda child: substituted(child, values))


def _under(bound: tuple[str, ...], node: Node, values: Mapping[str, Node]) -> Node:
    free = {name: values[name] for name in tree.free_names(node) if name in values and name not in bound}
    for value in free.values():
        if captured := set(bound).intersection(tree.free_names(value)):
            raise InputError(f"{min(captured)} is also a bound variable round {to_text(node)}; rename one of the two")
    return substituted(node, free)


def replaced(node: Node, values: Mapping[Node, Node]) -> Node:
    """The formula with each value for every part that equals its key, bound or not."""
    return values[node] if node in values else tree.map_children(node, lambda child: replaced(child, values))


def unfolded(node: Node, definitions: Mapping[str, Node], room: int = 3000) -> Node:
    """The formula with each name's definition put in, and so on inside that. A function's is applied to its arguments.

    A name stays where a binder would capture its value, and once `room` nodes have been added.
    """
    if not definitions:
        return node
    return Unfolder([(Name(name), value) for name, value in definitions.items()], room).unfold(node)


def instantiated(node: Node, values: Mapping[str, Node]) -> Node:
    """Like `unfolded`, but raises `InputError` if the formula binds a name involved, or if a name has to stay."""
    values = {name: value for name, value in values.items() if value != Name(name)}
    involved = {*values, *(name for value in values.values() for name in tree.free_names(value))}
    # The x of `lambda x: ...` only hides a free x, as it does in `derivative(lambda x: x^2, x)`.
    bound = ((part, name) for part in tree.walk(node) for name in tree.bound_names(part))
    if clash := involved & {name for part, name in bound if not (isinstance(part, Lambda) and name in values)}:
        raise InputError(f"{min(clash)} is also a bound variable in {to_text(node)}; rename one of the two")
    found = unfolded(node, values, room=20_000)
    if left := values.keys() & tree.free_names(found):
        reason = "it is too long, or one of its names is bound there"
        raise InputError(f"the value of {min(left)} cannot be put into {to_text(node)}: {reason}")
    return found


class Unfolder:
    """Puts in definitions, each a pair of a symbol and its value. Of two with one symbol, the later comes first.

    Afterwards `used` holds the positions of those that were put in, and `room` is negative if it did not suffice.
    """

    def __init__(self, definitions: Sequence[tuple[Node, Node]], room: int) -> None:
        self.definitions, self.room = definitions, room
        self.used: set[int] = set()

    def unfold(self, node: Node) -> Node:
        return self._visit(node, frozenset(), range(len(self.definitions))[::-1])

    def bound_by(self, node: Node) -> set[str]:
        """The names that a node binds in its children."""
        return set(tree.bound_names(node))

    def use_of(self, symbol: Node, value: Node, node: Node) -> tuple[Node, ...] | None:
        """The arguments with which `node` uses a definition, if it does: none where it is the bare symbol."""
        match node, value:
            case Call(function, arguments), Lambda(parameters) if function == symbol:
                return arguments if len(arguments) == len(parameters) else None
            case Index(base, index), Lambda((_,)) if base == symbol:
                return (index,)
        return () if node == symbol else None

    def _visit(self, node: Node, bound: frozenset[str], available: Sequence[int]) -> Node:
        for k in available:
            if (value := self._value(k, node, bound)) is not None:
                self.used.add(k)
                return self._visit(value, bound, [other for other in available if other != k])
        inner = bound | self.bound_by(node)
        return tree.map_children(node, lambda child: self._visit(child, inner, available))

    def _value(self, k: int, node: Node, bound: frozenset[str]) -> Node | None:
        """What definition `k` puts in place of the node, if anything."""
        symbol, value = self.definitions[k]
        arguments = self.use_of(symbol, value, node)
        if arguments is None or self.room < 0:
            return None
        if bound and not bound.isdisjoint([*tree.free_names(symbol), *tree.free_names(value)]):
            return None
        if arguments and isinstance(value, Lambda):
            arguments = tuple(self._visit(argument, bound, [k]) for argument in arguments)  # as in f(f(x))
            try:
                value = substituted(value.body, dict(zip(value.parameters, arguments, strict=True)))
            except InputError:
                return None
        self.room -= sum(1 for _ in tree.walk(value))
        return value if self.room >= 0 else None
