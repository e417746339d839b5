"""Cutting an explicit integral into pieces, each of a smooth function over an open interval."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations, product

from symslt.kernel import calculus
from symslt.kernel.build import ZERO, disjunction, eq, function, le, lt, sub
from symslt.kernel.integrals import LINE
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover import antiderivatives
from symslt.prover.context import Context, Stuck
from symslt.prover.ground import scalar_parts
from symslt.prover.integrals.regions import algebra_for, holds, linearly, settled, within
from symslt.prover.integrals.terms import (
    KINKS,
    Integral,
    OpenInterval,
    both_orders,
    comparisons,
    edges,
    is_singular,
    root,
)
from symslt.prover.scalar.simplification import branches
from symslt.prover.tidy import tidy


class Undecided(Stuck):
    """The way to go on depends on whether `goal` holds."""


def _intervals(points: Sequence[Term]) -> Iterator[OpenInterval]:
    yield OpenInterval(None, None)
    yield from (interval for a in points for interval in (OpenInterval(a, None), OpenInterval(None, a)))
    yield from (OpenInterval(a, b) for a, b in permutations(points, 2))
    yield from (OpenInterval(a, a) for a in points)


def interval_of(members: Term) -> OpenInterval | None:
    """The set as an open interval, if it is written as one."""
    return next((one for one in _intervals(edges(members)) if canonical(one.members) is canonical(members)), None)


def pieces(context: Context, integral: Integral) -> list[Integral]:
    """Simpler integrals, whose sum this one is. There are none if it is a piece itself. Raises `Stuck`."""
    members, f = integral
    if not (interval := interval_of(members)):
        return both_orders(integral) or _over_intervals(context, integral)
    x, inside = within(context, members)
    if not _has_kinks(f(x), x):
        return []
    plain = settled(inside, f(x), x, thorough=True).statement.args[1]
    if canonical(plain) is not canonical(f(x)):
        return [Integral(members, lam(x, plain))]
    for point in _corners(context, f(x), x):
        orders = [le(a, b) for a, b in ((interval.low, point), (point, interval.high)) if a and b]
        if not any(holds(context, le(*order.args[::-1])) for order in orders):
            for order in orders:
                require(context, order)
            return [
                Integral(half.members, f)
                for half in (OpenInterval(interval.low, point), OpenInterval(point, interval.high))
            ]
    raise Stuck


def _has_kinks(term: Term, x: Term) -> bool:
    return any(part.op in KINKS and x in part.variables for part in scalar_parts(term))


def _over_intervals(context: Context, integral: Integral) -> list[Integral]:
    points, (x, inner) = edges(integral.members), context.fix(REAL)
    for interval in _intervals(points):
        if linearly(inner, disjunction(eq(interval.members(x), integral.members(x)), *(eq(x, a) for a in points))):
            return [Integral(interval.members, integral.f)]
    return [Integral(LINE, function(REAL, integral.on_the_line))]


def _corners(context: Context, term: Term, x: Term) -> Iterator[Term]:
    """The points at which a kink of the term may change its branch."""
    for kink in (part for part in scalar_parts(term) if part.op in KINKS):
        for p in comparisons(branches(kink)[0][0], x):
            if p.op in ("le", "lt", "eq") and p.args[0].sort == REAL and not _has_kinks(p, x):
                yield from [point] if (point := root(sub(*p.args), x)) else _roots(context, p, x)


def _roots(context: Context, p: Term, x: Term) -> Iterator[Term]:
    algebra = algebra_for(context, p)
    for solution in antiderivatives.roots(algebra.to_sympy(sub(*p.args)), algebra.to_sympy(x)):
        with suppress(ValueError):
            yield tidy(algebra.to_term(solution))


def require(context: Context, p: Term) -> None:
    if not holds(context, p):
        raise Undecided(p)


def require_order(context: Context, interval: OpenInterval, relation: str = "le") -> None:
    if interval.low and interval.high:
        require(context, op(relation, interval.low, interval.high))


def require_plain_ends(context: Context, interval: OpenInterval, f: Term) -> None:
    """A limit can be found only if it is known whether the function is singular at the end."""
    require_order(context, interval, "lt")
    x = placeholder(REAL)
    signs = [p for p in calculus.smoothness(f(x), x) if p.op == "lt"]
    for base in (lam(x, p.args[1])(point) for point, p in product(filter(None, interval), signs)):
        if (
            base.variables
            and not is_singular(base)
            and holds(context, le(ZERO, base))
            and not holds(context, eq(base, ZERO))
        ):
            require(context, lt(ZERO, base))
