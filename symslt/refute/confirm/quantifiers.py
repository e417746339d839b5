"""`all` and `any`, also over infinite sets, where finitely many points have to stand for the rest."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from flint import fmpq

from symslt.formula.tree import Arithmetic, Binder, Compare, ForClause, Index, Name, free_names, walk
from symslt.refute.confirm.arithmetic import ONE, ZERO
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.interpolation import flattened, interpolated
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.values import Bindings, Far, FunctionTable, Generic, Span, Value

_ROOM = fmpq(2)  # how far an index such as k - 1 may be from its variable


def points(evaluator: BaseEvaluator, span: Span) -> list[Value]:
    """Points of an infinite set: one in each step of the model's tables that meets the set."""
    if Span not in evaluator.remembered:
        keys = (key for table in evaluator.model.tables() for key in table.entries)
        evaluator.remembered[Span] = {key for key in keys if isinstance(key, fmpq)} or {ZERO}
    found = evaluator.remembered[Span]
    if span.integers:
        found = {fmpq(whole) for x in found for whole in (x.floor(), x.ceil())}
    return sorted(found if span.low is None else {max(x, span.low) for x in found} | {span.low})


def generic_points(evaluator: BaseEvaluator, span: Span) -> list[Value]:
    """What can be evaluated at these depends on the point only through tables, and so covers the whole set."""
    return [Generic(x) for x in points(evaluator, span)]


def to_the_end(evaluator: BaseEvaluator, span: Span) -> list[Value]:
    """The integers of `low..oo`, one by one until the tables have ended, and then all the others at once."""
    if span.low is None:
        return generic_points(evaluator, span)
    far = points(evaluator, span)[-1] + _ROOM
    return [*evaluator.members(Span(span.low, far - 1)), Far(far, _ROOM)]


def _plain_points(evaluator: BaseEvaluator, span: Span) -> list[Value]:
    found = points(evaluator, span)
    return [*found, found[-1] + ONE]  # a Lipschitz condition says something only about two points


def restricted(node: Binder) -> Binder:
    """`any(x in S for x)`, which says that a set is not empty, as `any(True for x in S)`."""
    match node:
        case Binder("any", Compare((Name(x), members), ("in",)), (ForClause(variable, None, None, None),)):
            if x == variable and x not in free_names(members):
                return Binder("any", Name("True"), (ForClause(x, members),))
    return node


def decide(evaluator: BaseEvaluator, node: Binder, scope: Bindings) -> bool:
    """The truth of `all` or `any`. Raises `NoAnswer` unless a few points settle it."""
    node = node if node.clauses[0].variable in evaluator.conjecture.source else restricted(node)
    node = flattened(node) if evaluator.conjecture.has_slopes else node
    decisive = node.kind == "any"
    if evaluator.conjecture.has_slopes and not decisive and (heads := interpolated(node)) is not None:
        plain = partial(_plain_points, evaluator)
        if all(
            isinstance(table := evaluator.value(head, inner), FunctionTable) and table.sloped
            for inner in evaluator.scopes(node.clauses, scope, partial(_real_points, plain))
            for head in heads
        ):
            return instances(evaluator, node, scope, plain)
    is_shifted = any(isinstance(part, Index) and isinstance(part.index, Arithmetic) for part in walk(node))
    return instances(evaluator, node, scope, partial(to_the_end if is_shifted else generic_points, evaluator))


def _real_points(plain: Callable[[Span], list[Value]], span: Span) -> list[Value]:
    if span.integers:
        raise NoAnswer
    return plain(span)


def instances(evaluator: BaseEvaluator, node: Binder, scope: Bindings, endless: Callable[[Span], list[Value]]) -> bool:
    """The truth of `all` or `any`, with the points that `endless` gives in place of an infinite set."""
    decisive, settled = node.kind == "any", False
    try:
        for inner in evaluator.scopes(node.clauses, scope, endless):
            settled |= evaluator.truth(node.body, inner) == decisive
    except Undefined:
        if settled:  # a reader who stops at the first decisive instance would not call this undefined
            raise NoAnswer from None
        raise
    return settled == decisive
