"""Sums, differences, products and quotients of formulas, which leave out a term 0 or a factor 1."""

from __future__ import annotations

from symslt.formula.tree import Arithmetic, Negate, Node, number

ZERO, ONE, TWO = number(0), number(1), number(2)


def plus(a: Node, b: Node) -> Node:
    if a == ZERO:
        return b
    return a if b == ZERO else Arithmetic("+", a, b)


def minus(a: Node, b: Node) -> Node:
    if b == ZERO:
        return a
    return Negate(b) if a == ZERO else Arithmetic("-", a, b)


def times(a: Node, b: Node) -> Node:
    if ZERO in (a, b):
        return ZERO
    if a == ONE:
        return b
    return a if b == ONE else Arithmetic("*", a, b)


def over(a: Node, b: Node) -> Node:
    return a if a == ZERO or b == ONE else Arithmetic("/", a, b)
