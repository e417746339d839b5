"""Abbreviations: the notions that are plain terms over the signature, with no constant of their own."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce

from symslt.kernel.sorts import REAL, Sort
from symslt.kernel.terms import Term, lam, num, op, placeholder

TRUE, FALSE = op("true"), op("false")
ZERO, ONE, MINUS_ONE, TWO, HALF = num(0), num(1), num(-1), num(2), num(Fraction(1, 2))


def add(a: Term, b: Term) -> Term:
    return op("add", a, b)


def mul(a: Term, b: Term) -> Term:
    return op("mul", a, b)


def neg(a: Term) -> Term:
    return num(-a.data) if a.op == "num" else mul(MINUS_ONE, a)


def sub(a: Term, b: Term) -> Term:
    return add(a, neg(b))


def div(a: Term, b: Term) -> Term:
    return num(a.data / b.data) if a.op == b.op == "num" and b is not ZERO else mul(a, op("inv", b))


def le(a: Term, b: Term) -> Term:
    return op("le", a, b)


def lt(a: Term, b: Term) -> Term:
    return op("lt", a, b)


def eq(a: Term, b: Term) -> Term:
    return op("eq", a, b)


def ne(a: Term, b: Term) -> Term:
    return negation(eq(a, b))


def negation(p: Term) -> Term:
    return op("not", p)


def implies(p: Term, q: Term) -> Term:
    return q if p is TRUE else op("implies", p, q)


def _joined(name: str, parts: Iterable[Term], unit: Term) -> Term:
    kept = [part for part in parts if part is not unit]
    return reduce(lambda rest, part: op(name, part, rest), reversed(kept)) if kept else unit


def conjunction(*parts: Term) -> Term:
    return _joined("and", parts, TRUE)


def disjunction(*parts: Term) -> Term:
    return _joined("or", parts, FALSE)


def forall(variable: Term, p: Term) -> Term:
    return op("all", lam(variable, p))


def exists(variable: Term, p: Term) -> Term:
    return negation(forall(variable, negation(p)))


def function(domain: Sort, body: Callable[[Term], Term]) -> Term:
    return lam(variable := placeholder(domain), body(variable))


def indicator(p: Term) -> Term:
    return op("if", p, ONE, ZERO)


def integers(low: Term, high: Term | None = None) -> Term:
    """The set `low..high`, or `low..oo`."""
    return function(REAL, lambda k: conjunction(op("integer", k), le(low, k), le(k, high) if high else TRUE))


INTEGERS = function(REAL, lambda k: op("integer", k))


def between(a: Term, b: Term) -> Term:
    """The set of the numbers strictly between these two, in whichever order they are."""
    return function(REAL, lambda x: disjunction(conjunction(lt(a, x), lt(x, b)), conjunction(lt(b, x), lt(x, a))))


def inhabited(members: Term) -> Term:
    return exists(x := placeholder(members.sort.args[0]), members(x))


def almost(law: Term, variable: Term, p: Term) -> Term:
    return eq(op("E", law, lam(variable, indicator(p))), ONE)
