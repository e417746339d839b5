"""The mean and the tail of the largest of several independent terms, which need no integral in many variables."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flint import fmpq

from symslt.formula import tree
from symslt.formula.parts import root
from symslt.formula.tree import Binder, Call, Compare, Name
from symslt.refute.confirm.arithmetic import ONE, ZERO, Number
from symslt.refute.confirm.conjecture import NAMED
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.integrals import integrate
from symslt.refute.confirm.named_variables import Path, key_of
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.probability import expect
from symslt.refute.confirm.values import Bindings

_FEW = 2  # so many terms are better integrated as they stand


def value(evaluator: BaseEvaluator, node: Call, scope: Bindings) -> Number | None:
    """That of `E(max(...))` or `P(max(...) > t)`, if the terms use different variables with named laws; else None."""
    match node:
        case Call(Name("E"), (Binder("max") as largest,)):
            level, relation = None, ">"
        case Call(Name("P"), (Compare((Binder("max") as largest, level), (">" | ">=" as relation,)),)):
            if evaluator.conjecture.sources(level, scope.bound):
                return None
        case _:
            return None
    if not (scopes := _independent(evaluator, largest, scope)):
        return None

    def chances(t: Number, above: bool) -> Iterator[Number]:
        def happens(at: Bindings) -> Number:
            return fmpq(int(evaluator.related(evaluator.value(largest.body, at), relation, t) == above))

        return (expect(evaluator, [NAMED], inner, happens, is_chance=True) for inner in scopes)

    def tail(t: Number) -> Number:
        """By the first term that is above t, since 1 less a product would cancel."""
        total = ZERO
        for p in chances(t, True):
            total = evaluator.combine("+", p, evaluator.combine("*", evaluator.combine("-", ONE, p), total))
        return total

    if level:
        return tail(evaluator.value(level, scope))
    try:
        below = partial(chances, above=False)
        negative, _ = integrate(evaluator, lambda t: evaluator.fold("*", below(t)), None, ZERO)
        return evaluator.combine("-", integrate(evaluator, tail, ZERO, None)[0], negative)
    except Undefined:
        raise NoAnswer from None  # what it would name is not in the formula


def _independent(evaluator: BaseEvaluator, node: Binder, scope: Bindings) -> list[Bindings]:
    """The scope of each term, if they are more than a few and share no variable."""
    conjecture, parts = evaluator.conjecture, list(tree.walk(node.body))
    if conjecture.sources(node, scope.bound) != [NAMED] or any(map(conjecture.sources, node.clauses)):
        return []
    names = [part for part in parts if isinstance(part, Name) and conjecture.sources(part)]
    uses = [part for part in parts if isinstance(part, tree.Index) and conjecture.sources(part.base)]
    if len(uses) != len(names) or any(tree.bound_names(part) for part in parts) or not all(map(root, uses)):
        return []
    scopes, seen = list(evaluator.scopes(node.clauses, scope)), set[Path | None]()
    for inner in scopes:
        keys = {key_of(evaluator, use, inner) for use in uses}
        if None in keys or not seen.isdisjoint(keys):
            return []
        seen |= keys
    return scopes if len(scopes) > _FEW else []
