"""Taking a goal's connectives apart, for every prover. Each function raises `Stuck` if a part is not proved."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from symslt.kernel import rules
from symslt.kernel.build import le, negation
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import BOOL
from symslt.kernel.terms import Term, op
from symslt.prover.context import BaseContext
from symslt.prover.derived import both, infer, negation_inside, symmetric, transport

AnyContext = TypeVar("AnyContext", bound=BaseContext)


def introduce(context: AnyContext, goal: Term, prove: Callable[[AnyContext, Term], Fact]) -> Fact | None:
    """The goal from its parts, if it is built by `and`, `=>`, `<=>` or `all`, which lose nothing when taken apart."""
    match goal:
        case Term("and", (p, q)):
            return both(prove(context, p), prove(context, q))
        case Term("implies", (p, q)):
            return context.supposing(p, lambda inner: prove(inner, q))
        case Term("all", (f,)):
            x, inside = context.fix(f.sort.args[0])
            return rules.generalise(x, prove(inside, f(x)))
        case Term("eq", (p, q)) if p.sort == BOOL:
            ways = [prove(context, op("implies", a, b)) for a, b in ((p, q), (q, p))]
            return infer("(p => q) => (q => p) => (p <=> q)", *ways, p=p, q=q)
    return None


def denial(goal: Term, prove: Callable[[Term], Fact]) -> Fact | None:
    """The goal `not p`, with the negation moved inside p. None if p is no connective and no inequality."""
    if equivalence := negation_inside(goal):
        return transport(symmetric(equivalence), prove(equivalence.statement.args[1]))
    return None


def one_alternative(goal: Term, part: Term, prove: Callable[[Term], Fact]) -> Fact:
    """The goal `p or q`, from `part`, which is p or q."""
    p, q = goal.args
    return infer("p => p or q" if part is p else "q => p or q", prove(part), p=p, q=q)


def other_alternative(goal: Term, denied: Term, prove: Callable[[Term], Fact]) -> Fact:
    """The goal `p or q`, since one of them holds where the other, `denied`, does not."""
    p, q = goal.args
    if denied is p:
        return infer("(not p => q) => p or q", prove(op("implies", negation(p), q)), p=p, q=q)
    return infer("(not q => p) => p or q", prove(op("implies", negation(q), p)), p=p, q=q)


def both_ways(equation: Term, prove: Callable[[Term], Fact]) -> Fact:
    """An equation between numbers, from its two inequalities."""
    a, b = equation.args
    return infer("a <= b => b <= a => a == b", prove(le(a, b)), prove(le(b, a)), a=a, b=b)
