"""Putting formulas in for names."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import InputError
from symslt.formula.text import to_text
from symslt.formula.tree import Binder, Call, Lambda, Name, Node

_MAX_SIZE = 3000  # nodes that unfolding definitions may visit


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


def unfolded(node: Node, values: Mapping[str, Node]) -> Node:
    """The formula with these names replaced and their functions applied, as far as a modest size allows."""
    room = _MAX_SIZE

    def visit(node: Node, arguments: Mapping[str, Node]) -> Node:
        nonlocal room
        room -= 1
        match node:
            case Name(name) if name in arguments:
                return arguments[name]
            case Name(name) if name in values and room > 0:
                return visit(values[name], {})
            case Call(Name(name), _) | tree.Index(Name(name), _) if isinstance(f := values.get(name), Lambda):
                if room > 0:
                    given = node.arguments if isinstance(node, Call) else (node.index,)
                    return visit(f.body, {x: visit(y, arguments) for x, y in zip(f.parameters, given, strict=False)})
        return tree.map_children(node, lambda child: visit(child, arguments))

    return visit(node, {}) if values else node
