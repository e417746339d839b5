"""Expectations and probabilities on a batch of candidates. Each draw takes an axis for as long as it lasts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from symslt.formula import tree
from symslt.formula.tree import Binder, Call, ForClause, Name
from symslt.refute.confirm.conjecture import NAMED, OUTCOME
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.patterns import named_variable
from symslt.refute.confirm.probability import Draw, draws_of
from symslt.refute.confirm.values import TOP, Bindings, FiniteLaw, FunctionTable, NamedLaw, Value, Vector
from symslt.refute.search.floats import calculus
from symslt.refute.search.floats.arrays import CALLS, HALF, ONE, OPERATORS, ZERO, Array
from symslt.refute.search.floats.evaluator import BatchEvaluator
from symslt.refute.search.floats.structures import Beyond, RandomVariable, apply, constant, numeric, pick

MAX_CASES = 4096  # of all the draws in progress
SIGNS = FiniteLaw([(-ONE, HALF), (ONE, HALF)])
Gather = Callable[[Array, Array, int], Array]  # removes an axis from values, given its probabilities


def mean(values: Array, probabilities: Array, axis: int) -> Array:
    """The weighted sum along an axis; 0 where it cancels to rounding error."""
    terms = values * probabilities
    total = terms.sum(axis, keepdims=True)
    return total * (abs(total) >= 1e-14 * abs(terms).max(axis, keepdims=True))


def worst(values: Array, probabilities: Array, axis: int) -> Array:
    """The least value along an axis."""
    return (values + 0 * probabilities).min(axis, keepdims=True)


def over(
    batch: BatchEvaluator, draws: Sequence[Draw], scope: Bindings, use: Callable[[Bindings], Value], gather: Gather
) -> Value:
    """`use` on fresh draws. Only the factors and the terms of a sample that it reads get an axis."""
    if not draws:
        return use(scope)
    if NAMED in draws:
        raise Beyond
    positions: dict[object, Array] = {}
    weights: list[Array] = []

    def drawn(key: object, atoms: Sequence[tuple[Value, Array]]) -> Value:
        if key not in positions:
            if len(atoms) * batch.axes.cases > MAX_CASES:
                raise NoAnswer
            positions[key] = batch.axes.add(axes, len(atoms))
            weights.append(pick(positions[key], [p for _, p in atoms]))
        batch.budget.tick(len(atoms) * (6 + batch.size / 100))
        return pick(positions[key], [x for x, _ in atoms])

    def realised(x: Value) -> Value:
        if isinstance(x, RandomVariable):
            return drawn(x.factor, list(zip(map(realised, x.values), batch.models.factors[x.factor], strict=True)))
        return (lambda i: realised(apply(x, i))) if isinstance(x, FunctionTable) and x.indexed else x

    with batch.axes.lent() as axes:
        draw = draws[0]
        x: Value = realised
        if draw != OUTCOME:
            law = _law(batch, draw, scope)
            x = (lambda i: drawn(constant(i), law.atoms)) if law.repeated else drawn(None, law.atoms)
        inner = scope.draw(draw, x) if isinstance(draw, str) else scope.bind(draw.variable, x)
        found = over(batch, draws[1:], inner, use, gather)
        parts = [numeric(part) for part in (found if isinstance(found, Vector) else [found])]
        for axis, p in zip(axes, weights, strict=True):
            parts = [gather(batch.charged(part), p, axis) for part in parts]
        return Vector(parts) if isinstance(found, Vector) else parts[0]


def _law(batch: BatchEvaluator, draw: Draw, scope: Bindings) -> FiniteLaw:
    node = draw.law if isinstance(draw, ForClause) else batch.conjecture.samples[draw]
    law = batch.value(node, scope) if node else SIGNS
    if not isinstance(law, FiniteLaw):
        raise Beyond if isinstance(law, NamedLaw) else NoAnswer
    return law if isinstance(draw, ForClause) else FiniteLaw(law.atoms, repeated=True)


def _under_a_named_law(
    batch: BatchEvaluator, node: Call | Binder, draws: Sequence[Draw], scope: Bindings
) -> Callable[[Callable[[Bindings], Value]], Array] | None:
    """The mean, if all that is drawn is one number from a named law."""
    conjecture = batch.conjecture
    match draws:
        case [ForClause(variable, _, Call() as written)]:
            law = batch.value(written, scope)
        case [str(source)] if source == NAMED:
            names = [Name(name) for name in conjecture.reach(node, scope.bound) if name in conjecture.source]
            parts = (named_variable(part) for given in conjecture.given for part in tree.conjuncts(given))
            if not (found := [pair[1] for pair in parts if pair and [pair[0]] == names]):
                raise Beyond
            variable, law = names[0].name, batch.value(found[0], TOP)
        case _:
            return None

    def enter(x: Value) -> Bindings:
        return scope.draw(NAMED, x) if NAMED in draws else scope.bind(variable, x)

    def expectation(use: Callable[[Bindings], Value]) -> Array:
        if isinstance(law, FiniteLaw):
            return sum((np.where(p == 0, 0, p * numeric(use(enter(x)))) for x, p in law.atoms), ZERO)
        body = node.body if isinstance(node, Binder) else node
        return calculus.mean(
            batch, law, lambda x: numeric(use(enter(x))), partial(calculus.cuts, batch, body, variable, scope)
        )

    return expectation if NAMED in draws or (isinstance(law, NamedLaw) and not law.repeated) else None


def integral(batch: BatchEvaluator, node: Call | Binder, scope: Bindings) -> Value:
    """The value of `E`, `P`, `Var` or `Cov`, or the margin of `integrable` or `almost`, for each candidate."""
    kind, integrands, draws = draws_of(batch.conjecture, node, scope)
    first, last = (partial(batch.number if kind != "E" else batch.value, integrands[k]) for k in (0, -1))
    named = _under_a_named_law(batch, node, draws, scope)
    if kind == "integrable":
        return np.where(np.isnan(named(first)), -ONE, ONE) if named else ONE
    if kind == "almost":
        return over(batch, draws, scope, first, worst)
    expectation = named or partial(over, batch, draws, scope, gather=mean)
    if kind == "P":
        return expectation(lambda at: CALLS["indicator"](first(at)))
    centre = expectation(first)
    if kind == "E":
        return centre
    if kind == "Var":
        return expectation(lambda at: OPERATORS["-"](first(at), centre) ** 2)
    other = expectation(last)
    return expectation(lambda at: OPERATORS["-"](first(at), centre) * OPERATORS["-"](last(at), other))
