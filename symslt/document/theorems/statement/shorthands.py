"""Notation that stands for something else: a name for a whole list, a generated sigma-algebra, a sum of functions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.trees import (
    TRUE,
    applied,
    applied_in,
    at_a_point,
    fresh,
    head_of,
    is_definition,
    renamed,
    rewritten,
    symbols_of,
)
from symslt.formula import Node
from symslt.formula.substitution import replaced
from symslt.formula.tree import Binder, Call, Compare, Index, Lambda, Name


class Shorthands:
    """`trees` are all the formulas of the passage."""

    def __init__(self, facts: Facts, trees: Sequence[Node]) -> None:
        self._facts, self._trees = facts, trees
        self._fields = dict(filter(None, map(_generated, facts.formulas)))
        # `H(X) = ...`, for a random X, names a number and no function.
        heads = [node.operands[0] for node in facts.formulas if is_definition(node)]
        capitals = {name for name in facts.named(Trait.INTRODUCED) if name[:1].isupper()} - facts.named(Trait.ALIAS)
        self._numbers: dict[Node, Node] = {
            head: head.function
            for head in heads
            if isinstance(head, Call) and capitals & {*map(head_of, head.arguments)}
        }

    def expanded(self, node: Node) -> Node:
        """The formula without them. One that only introduces a sigma-algebra becomes True."""
        if _generated(node):
            return TRUE
        node = rewritten(self._with_lists(replaced(node, self._numbers)), self._as_variables)
        return self._pointwise(node) if is_definition(node) else node

    def _with_lists(self, node: Node) -> Node:
        """`S` is the random list that it names. A list of parameters goes by the letter of its members."""
        for mark in self._facts.having(Trait.ALIAS):
            alias, whole = head_of(mark.other or TRUE), mark.subject
            if whole.partner:
                continue
            if mark.name in self._facts.named(Trait.RANDOM):
                node = replaced(node, {Name(alias): Binder("[]", whole.term, whole.clauses)})
            else:
                node = renamed(node, {alias: mark.name, alias + "'": mark.name + "'"})
        return node

    def _as_variables(self, node: Node) -> Node:
        """After `F_t = \\sigma(Z_1, \\dots, Z_t)`, to know `F_s` is to know those variables."""
        if isinstance(node, Index) and head_of(node) in self._fields:
            return applied(self._fields[head_of(node)], node.index)
        return node

    def _pointwise(self, definition: Compare) -> Node:
        """`F = a*h + b*g` is `F(x) = a*h(x) + b*g(x)`, if the text applies them all."""
        (head, value), functions = definition.operands, applied_in(self._trees)
        if not isinstance(head, Name) or head.name not in functions or isinstance(value, Name | Index):
            return definition
        point = Name(fresh(["x", "z", "u"], symbols_of(definition, *self._trees)))
        body = at_a_point(value, point, functions)
        return definition if body == value else Compare((Call(head, (point,)), body), ("==",))


def _generated(node: Node) -> tuple[str, Lambda] | None:
    match node:
        case Compare((Index(Name(name), Name(time)), Call(Name("sigma"), (Binder("[]") as variables,))), ("==",)):
            return name, Lambda((time,), replace(variables, kind="()"))
    return None
