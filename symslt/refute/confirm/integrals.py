"""Integrals on the real line. They are Lebesgue's, and their integrands need a value at every point."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from flint import fmpq

from symslt.formula import Node, tree
from symslt.formula.tree import Binder, Name
from symslt.refute.confirm import monomials, quadrature
from symslt.refute.confirm.arithmetic import ZERO, Number
from symslt.refute.confirm.balls import Balls
from symslt.refute.confirm.errors import Divergent, NoAnswer, Undefined
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.pieces import Piece, pieces
from symslt.refute.confirm.terms import Primitive, Varying, varies
from symslt.refute.confirm.values import Bindings, Value

_MICROSECONDS_FOR_A_PIECE = 400
_ONE_POINT = "; one point does not change an integral, so split the integral there"


def integrate(
    evaluator: BaseEvaluator, f: Callable[[Number], Value], low: Number | None, high: Number | None
) -> tuple[Number, list[Number]]:
    """The integral from `low` up to `high`, of which None is infinite, and the points at which it was cut.

    The function is not evaluated at those. Raises `Divergent` if that of its absolute value is certainly infinite.
    """
    numbers, budget = evaluator.numbers, evaluator.budget
    found = list(pieces(numbers, budget, low, high, lambda x: numbers.number(f(x))))
    total, doubt = ZERO, None
    for piece, term in found:
        budget.tick(_MICROSECONDS_FOR_A_PIECE)
        try:
            total = numbers.combine("+", total, _over(piece, term))
        except NoAnswer as error:  # another piece may yet diverge
            doubt = error
    if doubt:
        raise doubt
    return total, [piece.low for piece, _ in found[1:]]


def _over(piece: Piece, term: Number) -> Number:
    where = term, piece, piece.low, piece.high
    if not isinstance(piece.numbers, Balls):
        return piece.numbers.integral(*where, piece.budget)
    if (found := monomials.integral(piece.numbers, *where)) is not None:
        return found
    if (
        isinstance(piece.low, Varying) == isinstance(piece.high, Varying)
        or not varies(term, piece)
        or term.variables != {piece}
    ):
        return quadrature.integral(*where, piece.budget)
    # One end varies. Such a term can be differentiated, and evaluated at a point.
    side = 1 if isinstance(piece.high, Varying) else -1
    fixed, moving = (piece.low, piece.high)[::side]
    quadrature.require_regular(term, fixed, piece.budget)
    try:
        piece.numbers.at(term, piece, moving)  # the varying end must be no pole either
    except Undefined:
        raise NoAnswer from None

    def up_to(end: Number) -> Number:
        if not piece.numbers.compare(fixed, end):
            return ZERO
        low, high = (fixed, end)[::side]
        return piece.numbers.combine("*", fmpq(side), quadrature.integral(term, piece, low, high, piece.budget))

    up_to_a_term = Varying("integral", (moving, Primitive(term, up_to)))
    return piece.numbers.combine("*", fmpq(side), up_to_a_term)


def limits(node: tree.Interval) -> list[Node | None]:
    """The two ends, with None for an infinite one."""
    return [None if node.low == tree.Negate(Name("oo")) else node.low, None if node.high == Name("oo") else node.high]


def value(evaluator: BaseEvaluator, node: Binder, scope: Bindings) -> Value:
    """That of `integral`, or of `integrable` with limits or a set."""
    clause, *inner = node.clauses
    body = replace(node, clauses=tuple(inner)) if inner else node.body
    if not clause.domain or clause.law or (inner and node.kind != "integral"):
        raise NoAnswer
    low, high, members, order = None, None, None, -1
    if isinstance(clause.domain, tree.Interval):
        low, high = (end and evaluator.numbers.number(evaluator.value(end, scope)) for end in limits(clause.domain))
        order = -1 if low is None or high is None else evaluator.numbers.compare(low, high)
    else:
        members = evaluator.value(clause.domain, scope)

    def integrand(x: Number) -> Value:
        at = scope.bind(clause.variable, x)
        inside = members is None or evaluator.related(x, "in", members)
        counts = inside and (not clause.condition or evaluator.truth(clause.condition, at))
        return evaluator.value(body, at) if counts else ZERO

    try:
        total, cuts = integrate(evaluator, integrand, *(low, high)[::-order]) if order else (ZERO, [])
    except Divergent as error:
        if node.kind == "integrable" and error.node is None:  # it is this integral, and none inside it
            return False
        raise
    for x in cuts:
        try:
            integrand(x)
        except Undefined as error:
            error.reason += "" if error.reason.endswith(_ONE_POINT) else _ONE_POINT
            raise
    return node.kind == "integrable" or evaluator.combine("+" if order < 0 else "-", ZERO, total)
