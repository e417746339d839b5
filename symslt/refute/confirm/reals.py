"""`all` and `any` over the reals, piece by piece; and the sequences that an endless recurrence defines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from flint import fmpq

from symslt.formula.tree import Binder, ForClause
from symslt.refute.confirm.arithmetic import Number
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.operations import MAX_TERMS, BaseEvaluator
from symslt.refute.confirm.pieces import pieces
from symslt.refute.confirm.quantifiers import to_the_end
from symslt.refute.confirm.values import TOP, Bindings, FunctionTable, Value

T = TypeVar("T")


def everywhere(evaluator: BaseEvaluator, use: Callable[[Number], T], low: Number | None = None) -> list[T]:
    """All that `use` gives on the reals from `low` on: on each piece, and at each point between two."""
    found = list(pieces(evaluator.numbers, evaluator.budget, low, None, use))
    return [*(result for _, result in found), *(use(piece.low) for piece, _ in found if piece.low is not None)]


def decide(evaluator: BaseEvaluator, node: Binder, scope: Bindings) -> bool:
    """The truth of `all` or `any`. A variable that is no number soon meets an operation that raises `NoAnswer`."""

    def truth(clauses: Sequence[ForClause], at: Bindings) -> bool:
        if not clauses:
            return evaluator.truth(node.body, at)
        clause, rest = clauses[0], clauses[1:]

        def instance(x: Number) -> bool:
            inner = at.bind(clause.variable, x)
            is_member = not clause.domain or evaluator.related(x, "in", evaluator.value(clause.domain, at))
            is_wanted = is_member and (not clause.condition or evaluator.truth(clause.condition, inner))
            return truth(rest, inner) if is_wanted else node.kind == "all"

        if evaluator.is_over_reals(clause, at):
            truths = everywhere(evaluator, instance)
        else:
            truths = [truth(rest, inner) for inner in evaluator.scopes([clause], at, partial(to_the_end, evaluator))]
        return all(truths) if node.kind == "all" else any(truths)

    try:
        return truth(node.clauses, scope)
    except Undefined:
        raise NoAnswer from None  # a reader who stops at the first decisive instance would not call this undefined


def term(evaluator: BaseEvaluator, name: str, index: Value) -> Value:
    """A term of a sequence in `Conjecture.recurrences`. The model's table gives only those before the recurrence."""
    if evaluator.latest and evaluator.latest[0] == name and evaluator.same(index, evaluator.latest[1]):
        return evaluator.latest[2]
    if not (isinstance(index, fmpq) and index.q == 1 and abs(index) < MAX_TERMS):
        raise NoAnswer
    recurrence = evaluator.conjecture.recurrences[name]
    if index <= recurrence.start:
        return evaluator.apply(evaluator.model.fixed.get(name), index)
    for k in map(fmpq, range(recurrence.start + 1, int(index) + 1)):
        if (name, k) not in evaluator.remembered:
            at = TOP.bind(recurrence.variable, k - recurrence.lead)
            evaluator.remembered[name, k] = evaluator.value(recurrence.step, at)
    return evaluator.remembered[name, index]


def recurrence_holds(evaluator: BaseEvaluator, name: str) -> bool:
    """Whether it gives the listed terms, and always a next one: its step is defined at each index and each number."""
    recurrence, table = evaluator.conjecture.recurrences[name], evaluator.model.fixed.get(name)
    if not isinstance(table, FunctionTable):
        raise NoAnswer

    def step(x: Number, k: Number) -> Number:
        fresh = type(evaluator)(evaluator.conjecture, evaluator.model, evaluator.numbers, evaluator.budget)
        fresh.latest = name, k, x
        at = TOP.bind(recurrence.variable, evaluator.combine("+", k, fmpq(1 - recurrence.lead)))
        return evaluator.numbers.number(fresh.value(recurrence.step, at))

    try:
        everywhere(evaluator, lambda x: everywhere(evaluator, partial(step, x), fmpq(recurrence.start)))
    except Undefined:
        raise NoAnswer from None  # the sequence may never go there
    return all(evaluator.same(term(evaluator, name, k), evaluator.apply(table, k)) for k in table.entries)
