"""Conditional means and `measurable` on a batch of finite models."""

from __future__ import annotations

from functools import partial, reduce

import numpy as np

from symslt.formula import Node, tree
from symslt.formula.tree import Binder
from symslt.refute.confirm.conditioning import members
from symslt.refute.confirm.conjecture import NAMED
from symslt.refute.confirm.values import Bindings, Value
from symslt.refute.search.floats.arrays import CALLS, ONE, OPERATORS, Array, both, either
from symslt.refute.search.floats.evaluator import BatchEvaluator
from symslt.refute.search.floats.expectations import mean, over, worst
from symslt.refute.search.floats.structures import Beyond, numeric


def _knowledge(batch: BatchEvaluator, known: Node, scope: Bindings) -> list[Value]:
    found = []
    for member in members(known):
        match member:
            case Binder("()", body, (tree.ForClause(variable, Node() as domain, None, condition),)):
                inners = (scope.bind(variable, x) for x in batch.members(batch.value(domain, scope)))
                found += [
                    batch.value(body, at) for at in inners if not condition or np.all(batch.number(condition, at) > 0)
                ]
            case _:
                found.append(batch.value(member, scope))
    return found


def _agreement(batch: BatchEvaluator, known: Node, here: list[Value], at: Bindings) -> Array:
    """The margin by which the same is known at another outcome."""
    return reduce(both, map(batch.related, here, ["=="] * len(here), _knowledge(batch, known, at)), ONE)


def conditional(batch: BatchEvaluator, kind: str, given: tree.Given, scope: Bindings) -> Array:
    """`E`, `P` or `Var`, given an event or at the outcome of the scope."""
    if NAMED in (sources := batch.conjecture.sources(given, scope.bound)):
        raise Beyond
    here = None if batch.conjecture.is_event(given.known) else _knowledge(batch, given.known, scope)

    def counts(at: Bindings) -> Array:
        if here is None:
            return CALLS["indicator"](reduce(both, map(numeric, _knowledge(batch, given.known, at))))
        return CALLS["indicator"](_agreement(batch, given.known, here, at))

    def value(at: Bindings) -> Array:
        found = batch.number(given.event, at)
        return np.where(counts(at) == 0, 0, CALLS["indicator"](found) if kind == "P" else found)

    expect = partial(over, batch, sources, scope, gather=mean)
    total = expect(counts)
    centre = OPERATORS["/"](expect(lambda at: value(at) * counts(at)), total)
    return expect(lambda at: OPERATORS["-"](value(at), centre) ** 2 * counts(at)) / total if kind == "Var" else centre


def measurable(batch: BatchEvaluator, value: Node, known: Node, scope: Bindings) -> Array:
    """The margin of `measurable(value, known)`."""
    everywhere = partial(over, batch, batch.conjecture.sources(tree.Listed((value, known))), scope, gather=worst)

    def holds(first: Bindings) -> Array:
        here, y = _knowledge(batch, known, first), batch.value(value, first)
        return everywhere(
            lambda at: either(-_agreement(batch, known, here, at), batch.related(y, "==", batch.value(value, at)))
        )

    return everywhere(holds)
