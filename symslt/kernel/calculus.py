"""Derivatives, from a table, and the mean value theorem."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from symslt.kernel.build import (
    ONE,
    TWO,
    ZERO,
    add,
    conjunction,
    disjunction,
    eq,
    exists,
    forall,
    le,
    lt,
    mul,
    ne,
    neg,
    sub,
)
from symslt.kernel.facts import Fact, _conclude
from symslt.kernel.sorts import REAL, KernelError
from symslt.kernel.terms import Term, lam, num, op, placeholder


def is_integer(term: Term) -> bool:
    return term.op == "num" and term.data.denominator == 1


@lru_cache(maxsize=1024)
def derivative(term: Term, x: Term) -> Term:
    """Right wherever all of `smoothness(term, x)` hold. Only the functions of this table may depend on x."""
    if x not in term.variables:
        return ZERO
    match term:
        case Term("var"):
            return ONE
        case Term("add", (u, v)):
            return _plus(derivative(u, x), derivative(v, x))
        case Term("mul", (u, v)):
            return _plus(_times(derivative(u, x), v), _times(u, derivative(v, x)))
        case Term("pow", (u, k)) if is_integer(k):
            outer = mul(k, op("pow", u, num(k.data - 1))) if k.data else ZERO
        case Term("pow", (u, v)):
            of_base = _times(v, _times(derivative(u, x), op("inv", u)))
            return _times(term, _plus(of_base, _times(derivative(v, x), op("log", u))))
        case Term("inv", (u,)):
            outer = neg(op("pow", term, TWO))
        case Term("exp", (u,)):
            outer = term
        case Term("log", (u,)):
            outer = op("inv", u)
        case Term("sin", (u,)):
            outer = op("cos", u)
        case Term("cos", (u,)):
            outer = neg(op("sin", u))
        case Term("atan", (u,)):
            outer = op("inv", add(ONE, op("pow", u, TWO)))
        case _:
            raise KernelError(f"{term} has no derivative here")
    return _times(outer, derivative(u, x))


def _plus(a: Term, b: Term) -> Term:
    if a is ZERO:
        return b
    return a if b is ZERO else add(a, b)


def _times(a: Term, b: Term) -> Term:
    if ZERO in (a, b):
        return ZERO
    if a is ONE:
        return b
    return a if b is ONE else mul(a, b)


def smoothness(term: Term, x: Term, at_end: bool = False) -> Iterator[Term]:
    """Conditions under which the term is differentiable in x, innermost first.

    With `at_end`, weaker ones, under which it is continuous at an end of an interval on which it is differentiable:
    u^v and u^c*log(u) tend to 0 with u, for positive v and c, and that is their value at u = 0.
    """
    if x not in term.variables:
        return
    match term:
        case Term("mul", (Term("pow", (u, Term("num") as c)), Term("log", (v,)))) if at_end and u is v and c.data > 0:
            yield from smoothness(u, x, at_end)
            yield le(ZERO, u)
            return
    for arg in term.args:
        yield from smoothness(arg, x, at_end)
    match term:
        case Term("inv", (u,)):
            yield ne(u, ZERO)
        case Term("log", (u,)):
            yield lt(ZERO, u)
        case Term("pow", (u, k)) if is_integer(k):
            if k.data < 0:
                yield ne(u, ZERO)
        case Term("pow", (u, v)):
            yield disjunction(conjunction(le(ZERO, u), lt(ZERO, v)), lt(ZERO, u)) if at_end else lt(ZERO, u)


def differentiate(f: Term, a: Term) -> Fact:
    """The conditions of `smoothness` at a => f has there the derivative that the table gives."""
    x = placeholder(REAL)
    slope, smooth = (lam(x, t)(a) for t in (derivative(f(x), x), conjunction(*dict.fromkeys(smoothness(f(x), x)))))
    return _conclude("differentiate", op("implies", smooth, op("has_derivative", f, a, slope)), arguments=(f, a))


def mean_value(f: Term, a: Term, b: Term) -> Fact:
    """a < b => f is continuous at both ends => f is differentiable between => f(b) - f(a) == f'(x)*(b - a) there."""
    x = placeholder(REAL)
    slope, between = derivative(f(x), x), conjunction(lt(a, x), lt(x, b))
    smooth, continuous = (conjunction(*dict.fromkeys(smoothness(f(x), x, at_end))) for at_end in (False, True))
    at_ends = op("and", lam(x, continuous)(a), lam(x, continuous)(b))
    statement = exists(x, op("and", between, eq(sub(f(b), f(a)), mul(slope, sub(b, a)))))
    for premise in (forall(x, op("implies", between, smooth)), at_ends, lt(a, b)):
        statement = op("implies", premise, statement)
    return _conclude("mean_value", statement, arguments=(f, a, b))
