"""Notation that stands for something else: a name for a whole list, a generated sigma-algebra, a sum of functions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from symslt.document.theorems.english.facts import Facts, Trait, TraitMark
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.trees import (
    MOMENTS,
    TRUE,
    applied,
    applied_in,
    at_a_point,
    called,
    fresh,
    head_of,
    is_definition,
    parts_of,
    renamed,
    rewritten,
    symbols_of,
    values_of,
)
from symslt.formula import Node, tree
from symslt.formula.substitution import replaced
from symslt.formula.tree import Binder, Call, Compare, ForClause, Index, Lambda, Name


class Shorthands:
    """`trees` are all the formulas of the passage."""

    def __init__(self, facts: Facts, trees: Sequence[Node]) -> None:
        self._facts, self._trees = facts, trees
        ranges = (part.domain for part in parts_of(trees) if isinstance(part, ForClause) and part.domain)
        self._sets = set(map(head_of, ranges))
        self._fields = dict(filter(None, map(_generated, facts.formulas)))
        heads = (node.operands[0] for node in facts.formulas if is_definition(node))
        calls = (head for head in heads if isinstance(head, Call))
        self._numbers: dict[Node, Node] = {head: head.function for head in calls if self._is_a_number(head)}

    def _is_a_number(self, head: Call) -> bool:
        """As `H(X)` is for a random X, and `K(P, Q)` if the text has it with no other arguments."""
        capitals = {one.name for one in head.arguments if isinstance(one, Name) and one.name[0].isupper()}
        if capitals & self._facts.named(Trait.RANDOM) - self._facts.named(Trait.ALIAS):
            return True
        parts = list(parts_of(self._trees))
        uses = {part for part in parts if isinstance(part, Call) and part.function == head.function}
        varying = (part for part in parts if isinstance(part, Binder) and part.kind not in MOMENTS)
        is_varied = any(capitals.intersection(tree.bound_names(binder)) for binder in varying)
        return len(capitals) == len(head.arguments) and uses <= {head} and not is_varied

    def with_numbers(self, node: Node) -> Node:
        """With a plain name for each number that is written as a call."""
        return replaced(node, self._numbers)

    def expanded(self, node: Node) -> Node:
        """The formula without them. One that only introduces a sigma-algebra becomes True."""
        if _generated(node):
            return TRUE
        node = rewritten(self._with_lists(self.with_numbers(node)), self._as_variables)
        return self._pointwise(node) if is_definition(node) else node

    def _with_lists(self, node: Node) -> Node:
        """`S` is the random list that it names. A list of parameters goes by the letter of its members."""
        for mark in self._facts.having(Trait.ALIAS):
            alias, whole = head_of(mark.other or TRUE), mark.subject
            if whole.partner or alias == mark.name:
                continue
            if alias in self._sets:
                node = replaced(node, {Name(alias): Binder("{}", whole.term, whole.clauses)})
            elif mark.name in self._facts.named(Trait.RANDOM):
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


def with_named_samples(facts: Facts, formulas: Sequence[Node]) -> Facts:
    """After `S = (z_1, \\dots, z_m)`, what is said of the draw of S is said of its points.

    That may be `S \\sim D^m`, in the text or under a mean. The text may also use `L_{S'}` where it defined `L_S`.
    """
    lists = {head_of(mark.other or TRUE): mark.subject for mark in facts.having(Trait.ALIAS)}
    laws = {mark.name: mark.other for mark in facts.having(Trait.DRAWN) if mark.name in lists}
    for clause in (part for part in parts_of(formulas) if isinstance(part, ForClause) and part.variable in lists):
        if isinstance(clause.law, tree.Arithmetic) and clause.law.operator == "^":
            laws.setdefault(clause.variable, clause.law.left)
    kept = [node for node in facts.formulas if not (called(node) == "iid" and symbols_of(node)[0] in laws)]
    result = Facts(kept, [mark for mark in facts.marks if mark.name not in laws], facts.doubts)
    for alias, law in laws.items():
        result.formulas.append(tree.call("iid", lists[alias].listed))
        result.marks += [TraitMark(Trait.RANDOM, lists[alias]), TraitMark(Trait.DRAWN, lists[alias], law)]
    if {"S", "S'"} <= lists.keys():
        result.formulas += _on_the_second_sample(result.formulas, lists["S"], lists["S'"], symbols_of(*formulas))
    return result


def _on_the_second_sample(formulas: Sequence[Node], first: Topic, second: Topic, used: Sequence[str]) -> list[Node]:
    halves = [(first.term, second.term), (first.partner or TRUE, second.partner or TRUE)]
    names = {head_of(one): head_of(other) for one, other in halves}
    defined = values_of(formulas)
    twins = {name: name.removesuffix("_S") + "__S_prime" for name in defined if name.endswith("_S")}
    wanted = {name for name, twin in twins.items() if twin in used and twin not in defined}
    return [renamed(node, names | twins) for node in formulas if values_of([node]).keys() & wanted]


def _generated(node: Node) -> tuple[str, Lambda] | None:
    match node:
        case Compare((Index(Name(name), Name(time)), Call(Name("sigma"), (Binder("[]") as variables,))), ("==",)):
            return name, Lambda((time,), replace(variables, kind="()"))
    return None
