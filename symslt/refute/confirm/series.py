"""Series, and sums too long to add up. A series needs a proof of convergence or of divergence: see `growth`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from flint import arb, fmpq

from symslt.formula.roots import critical_terms, roots
from symslt.formula.tree import Binder
from symslt.refute.confirm import growth, quantifiers
from symslt.refute.confirm.balls import EXACT, Ball, Balls, enclose
from symslt.refute.confirm.errors import Imprecise, NoAnswer, Undefined
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.values import Bindings, Span, Value


def long_fold(evaluator: BaseEvaluator, node: Binder, span: Span, scope: Bindings) -> Value:
    """The value of a `sum` or `summable` over `span`, usually as a ball. Raises `Undefined` for a divergent sum."""
    clause, *inner = node.clauses
    body = replace(node, clauses=tuple(inner)) if inner else node.body
    if clause.condition or not isinstance(evaluator.numbers, Balls):
        raise NoAnswer

    def term(k: Value) -> Value:
        return evaluator.value(body, scope.bind(clause.variable, k))

    # One undefined term settles the matter, however far out it is.
    suspects = [span.low, span.low + 1, *filter(None, [span.high])]
    for root in (root for part in critical_terms(body) for root in roots(part, clause.variable)):
        with suppress(NoAnswer, Undefined):
            suspects += [fmpq(EXACT.floor(evaluator.value(root, scope)) + step) for step in (0, 1)]
    for k in suspects:
        if evaluator.related(k, "in", span):
            with suppress(NoAnswer):
                term(k)
    if node.kind == "prod":
        raise NoAnswer
    if span.high is None and (last := _last_term(evaluator, span, term)) is not None:
        head = evaluator.fold("+", map(term, evaluator.members(Span(span.low, last))))
        return _value(node, head, None if EXACT.sign(term(last)) else arb(0))
    start = max(span.low, fmpq(0)) + growth.head_length()
    if start - span.low > 20 * growth.head_length():
        raise Imprecise
    if span.high is not None and (span.high < start or node.kind != "sum"):
        raise NoAnswer
    head = evaluator.fold("+", map(term, evaluator.members(Span(span.low, start - 1))))
    tail = growth.tail(evaluator, body, clause.variable, Span(start, span.high), scope)
    return _value(node, head, tail)


def _last_term(evaluator: BaseEvaluator, span: Span, term: Callable[[Value], Value]) -> fmpq | None:
    """The index from which the terms are constant, if they depend on it only through tables."""
    last = quantifiers.generic_points(evaluator, span)[-1]
    with suppress(NoAnswer):
        EXACT.number(term(last))
        return fmpq(last.point)
    return None


def _value(node: Binder, head: Value, tail: arb | None) -> Value:
    if node.kind == "summable":
        return tail is not None
    if tail is None:
        raise Undefined("the series diverges")
    return head if tail.is_zero() else Ball(enclose(EXACT.number(head)) + tail)
