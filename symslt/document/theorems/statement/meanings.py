"""Writing out the calls of the vocabulary whose meaning depends on how a symbol is used."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from symslt.document.theorems.statement import chance_words, function_words
from symslt.document.theorems.statement.symbols import Symbols
from symslt.document.theorems.trees import (
    MOMENTS,
    OO,
    REALS,
    TRUE,
    all_of,
    applied,
    called,
    for_all,
    fresh,
    head_of,
    member_of,
    rewritten,
    symbols_of,
)
from symslt.formula import FormulaError, Node, tree
from symslt.formula.latex.binders import UNSAID
from symslt.formula.latex.logic import ENTRIES
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, ForClause, Index, Lambda, Name, Range

_ON_THE_WHOLE_SPACE = ("smooth", "strongly_convex")
_PROPERTIES = ("finite", "masses", "positive_masses", "values", "convex", "monotone", "density")
_WORDS: dict[str, Callable[..., Node]] = {one.__name__: one for one in (*function_words.WORDS, *chance_words.WORDS)}


class Meanings:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols

    def written_out(self, node: Node) -> Node:
        """Raises `FormulaError` for a word that cannot be given its meaning here."""
        return rewritten(rewritten(function_words.pointwise(self._symbols, node), self._rule), self._with_entries)

    def _with_entries(self, node: Node) -> Node:
        """After the other words, since those may have still to say what it is that has the entries."""
        if not (isinstance(node, Call) and called(node) == ENTRIES and isinstance(node.arguments[1], Lambda)):
            return node
        return self._entries(node.arguments[0], node.arguments[1], node.arguments[2])

    def refuse_to_weaken(self, claim: Node) -> None:
        """Raises `FormulaError` for a word whose formula may say less than it does, which suits only a hypothesis."""
        for part in tree.walk(claim):
            if isinstance(part, Compare) and (part.relations[-1], part.operands[-1]) == ("<", OO):
                is_weakened = called(part.operands[-2]) != "E" and self._finite_mean(part) != part
            elif isinstance(part, Call) and called(part) in _PROPERTIES:
                thing = part.arguments[0]
                is_narrowed = (
                    called(part) == "monotone" and not self._symbols.domain(thing) and self._symbols.spoken_of(thing)
                )
                is_weakened = bool(is_narrowed) or self._symbols.is_confined(thing) or self._rule(part) == TRUE
            else:
                is_weakened = False
            if is_weakened:
                raise FormulaError("it claims what is read only as a hypothesis, such as that a term is finite")

    def _rule(self, node: Node) -> Node:
        if isinstance(node, tree.Connective) and node.operator == "and":
            return all_of([node.left, node.right])
        if isinstance(node, Binder) and node.kind == "all":
            return node.body if set(tree.bound_names(node)).isdisjoint(tree.free_names(node.body)) else node
        if isinstance(node, Binder) and node.clauses[0].law and self._symbols.masses.has(node.clauses[0].law):
            return self._symbols.masses.mean(node)
        if isinstance(node, Binder) and node.kind in MOMENTS and node.clauses[0].variable in self._symbols.masses.laws:
            return self._rule(chance_words.under_a_law(self._symbols, node))
        if isinstance(node, Binder) and node.clauses[0].domain == UNSAID:
            return self._with_a_range(node)
        if isinstance(node, Compare) and (node.relations[-1], node.operands[-1]) == ("<", OO):
            return self._finite_mean(node)
        if isinstance(node, Compare) and (node.relations[-1], node.operands[-1]) == (">", tree.Negate(OO)):
            rest = [Compare(node.operands[:-1], node.relations[:-1])] if node.relations[1:] else []
            return all_of([*rest, member_of(node.operands[-2], REALS)])  # which says that it is defined
        if (
            isinstance(node, Compare)
            and node.relations == ("in",)
            and self._symbols.masses.is_a_simplex(node.operands[1])
        ):
            return self._symbols.masses.in_the_simplex(*node.operands)
        if isinstance(node, ForClause) and node.domain and self._symbols.masses.is_a_simplex(node.domain):
            inside = self._symbols.masses.in_the_simplex(Name(node.variable), node.domain)
            return replace(node, domain=None, condition=all_of([inside, node.condition or TRUE]))
        rule: Callable[..., Node] | None = getattr(self, f"_on_{called(node)}", None)
        rule = partial(_WORDS[called(node)], self._symbols) if called(node) in _WORDS else rule
        if isinstance(node, Call) and called(node) in _ON_THE_WHOLE_SPACE and self._symbols.domain(node.arguments[0]):
            raise FormulaError(f"{called(node)} is read only of a function on the whole space")
        return rule(*node.arguments) if rule and isinstance(node, Call) else node

    def _with_a_range(self, node: Binder) -> Node:
        """An integral without limits, or a sum over the argument of functions that have a finite domain."""
        clause, *others = node.clauses
        if node.kind == "integral":
            return replace(node, clauses=(self._symbols.over_the_line(clause.variable),))
        terms = (part for part in tree.walk(node.body) if isinstance(part, Call | Index))
        names = {head_of(term) for term in terms if [*tree.children(term)][1:] == [Name(clause.variable)]}
        sets = {members for name, members in self._symbols.masses.sets.items() if name in names}
        return replace(node, clauses=(replace(clause, domain=sets.pop()), *others)) if len(sets) == 1 else node

    def _finite_mean(self, node: Compare) -> Node:
        """`E(Y) < oo` says that Y is integrable."""
        mean = node.operands[-2]
        rest = [Compare(node.operands[:-1], node.relations[:-1])] if node.relations[1:] else []
        if called(mean) == "E" and isinstance(mean, Call):
            return all_of([tree.call("integrable", *mean.arguments), *rest])
        may_diverge = any(isinstance(part, Binder) or called(part) in (*MOMENTS, "KL") for part in tree.walk(mean))
        return all_of(rest) if not may_diverge or (rest and called(mean) == "Var") else node

    def _entries(self, vector: Node, holds: Lambda, size: Node) -> Node:
        index = Name(fresh(["j", "l", "r"], symbols_of(vector, size)))
        entry = (
            Call(vector, (index,))
            if self._symbols.arity(vector) and not isinstance(vector, Call)
            else Index(vector, index)
        )
        return for_all(applied(holds, entry), [ForClause(index.name, Range(tree.number(1), size))])

    def _on_ranged(self, _: Node) -> Node:
        return TRUE

    def _on_labels(self, label: Node, holds: Lambda) -> Node:
        return applied(holds, label)

    def _on_finite(self, thing: Node) -> Node:
        return tree.call("finite", thing) if head_of(thing) in {*self._symbols.sets, "Alphabet"} else TRUE

    def _on_orthogonal(self, *members: Node) -> Node:
        return self._symbols.pairs(members, lambda u, v: Compare((tree.call("inner", u, v), tree.number(0)), ("==",)))

    def _on_squared(self, thing: Node) -> Node:
        return Arithmetic("^", tree.call("norm", thing) if self._symbols.is_vector(thing) else thing, tree.number(2))
