"""What an integral on the real line means. It is Lebesgue's, so it exists only if that of the absolute value does."""

from __future__ import annotations

from symslt.kernel.build import TRUE, between, conjunction, function, lt
from symslt.kernel.definedness import guard
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op

LINE = function(REAL, lambda _: TRUE)


def interval(low: Term | None, high: Term | None) -> Term:
    """The numbers strictly between two ends, of which a missing one is infinite. Finite ends may be in either order."""
    if low and high:
        return between(low, high)
    return function(REAL, lambda x: conjunction(lt(low, x) if low else TRUE, lt(x, high) if high else TRUE))


def over_a_set(members: Term, f: Term) -> Term:
    return guard(op("has_integral", members, f), op("integral", members, f))


def from_to(low: Term | None, high: Term | None, f: Term) -> Term:
    """Between two numbers an integral changes its sign with their order."""
    if low and high:
        return guard(op("has_integral", between(low, high), f), op("oriented", low, high, f))
    return over_a_set(interval(low, high), f)
