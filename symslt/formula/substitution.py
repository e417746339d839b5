"""Putting formulas in for names."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import InputError
from symslt.formula.text import to_text
from symslt.formula.tree import Binder, Lambda, Name, Node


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
