"""Which equations are definitions. `f(x) = x` may define f, or hold on a part of its domain, or at one point."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from graphlib import CycleError, TopologicalSorter

from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.trees import (
    REALS,
    TRUE,
    applied,
    head_of,
    is_definition,
    member_of,
    ranged,
    symbols_of,
    values_of,
)
from symslt.formula import Node, tree
from symslt.formula.tree import Binder, Call, Compare, Lambda, Name

_USUAL_CONSTANTS = set("abc")


def particular_letters(facts: Facts) -> set[str]:
    """Those that stand for one thing, as in "let j be an index such that ..." and "for some j"."""
    letters = {one.term.name for one in facts.subjects if isinstance(one.term, Name)}
    return (letters - facts.named(Trait.GENERIC)) | facts.named(Trait.WITNESS)


class Equations:
    """Of one statement. `expanded` writes out its shorthands."""

    def __init__(self, facts: Facts, expanded: Callable[[Node], Node]) -> None:
        self._facts, self._expanded = facts, expanded
        wholes = (mark.other for mark in facts.having(Trait.UNIVERSAL) if isinstance(mark.other, Binder))
        self._quantified = {expanded(whole.body): whole for whole in wholes}
        declared = {head_of(one.term) for one in facts.subjects if one.clauses or isinstance(one.term, Name)}
        self._old = declared | facts.named(Trait.CONSTRAINED)  # which have a meaning apart from their equations

    def as_said(self, formulas: Sequence[Node]) -> list[Node]:
        """The formulas, expanded. An equation that cannot be a definition has its quantifier back."""
        found = []
        for node in map(self._expanded, formulas):
            whole = self._quantified.get(node)
            found.append(self._expanded(whole) if whole and not self._defines(node, whole) else node)
        return found

    def split(self, formulas: Sequence[Node], random: set[str]) -> tuple[list[Node], list[Node]]:
        """The definitions, each after those that it uses; and all the other formulas. `random` lists have none."""
        found = dict[str, Node]()
        for node in filter(is_definition, formulas):
            head, value = node.operands
            if head_of(head) not in {*random, *symbols_of(value)} and not self._is_at_a_point(node, formulas):
                found.setdefault(head_of(head), node)
        while True:
            values = values_of(found.values())
            uses = {name: [used for used in symbols_of(value) if used in found] for name, value in values.items()}
            try:
                ordered = [found[name] for name in TopologicalSorter(uses).static_order()]
                return ordered, [node for node in formulas if node not in ordered and node != TRUE]
            except CycleError as error:
                del found[error.args[1][0]]

    def _defines(self, equation: Node, whole: Binder) -> bool:
        if not is_definition(equation):
            return False
        name = head_of(equation.operands[0])
        others = (one.body if isinstance(one, Binder) else one for one in map(self._expanded, self._facts.formulas))
        has_others = any(
            isinstance(one, Compare) and one.relations == ("==",) and head_of(one.operands[0]) == name
            for one in others
            if one != equation
        )
        if name in symbols_of(equation.operands[1]):
            return False
        return not ((has_others or name in self._old) and self._is_restricted(name, whole))

    def _is_restricted(self, name: str, whole: Binder) -> bool:
        """Whether the quantifier may leave out some of the function's domain."""
        domains = [mark.other for mark in self._facts.having(Trait.DOMAIN) if mark.name == name]
        variables = list(map(Name, tree.bound_names(whole)))
        harmless = [member_of(one, REALS) for one in variables]
        harmless += [applied(domain, one) for domain in domains if isinstance(domain, Lambda) for one in variables]
        conditions = (part for one in whole.clauses if one.condition for part in tree.conjuncts(one.condition))
        return any(condition not in harmless for condition in conditions)

    def _is_at_a_point(self, equation: Compare, formulas: Sequence[Node]) -> bool:
        """As `f(x_star) = 0` is, and `f(a) = a` for an `a` that the text has singled out."""
        head, value = equation.operands
        if equation in self._quantified:
            return False
        parameters = set(symbols_of(head)) - {head_of(head)}
        singled_out = particular_letters(self._facts) | _USUAL_CONSTANTS if head_of(head) in self._old else set()
        if parameters & (singled_out | self._facts.named(Trait.WITNESS)):
            return True
        if not isinstance(head, Call):
            return False
        arguments = set(symbols_of(*head.arguments))
        if any("_" in name[1:-1] and "_bf" not in name for name in arguments) or arguments.isdisjoint(
            symbols_of(value)
        ):
            return True
        describing = (one for one in formulas if isinstance(one, Call) and Name(head_of(head)) in one.arguments)
        return bool(arguments & ranged(formulas)) and any(describing)
