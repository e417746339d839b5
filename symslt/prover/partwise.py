"""Following a step as its author wrote it: two sides of one shape are compared part by part."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

from symslt.kernel import rules
from symslt.kernel.build import ZERO, eq, le, mul
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, subterms
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import infer
from symslt.prover.hints import Hint
from symslt.prover.matching import replace
from symslt.prover.tidy import operands
from symslt.prover.witnesses import with_the_value

_MAX_PARTS = 4


def part_by_part(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """An inequality between two sums, or two products, from one between each part and its twin. Raises `Stuck`."""
    if goal.op == "le":
        for tactic in (_summands, _factors):
            if fact := attempt(tactic, context, goal, hints):
                return fact
    raise Stuck(goal)


def _summands(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    _, left, right = _compared("add", goal)
    if len(left) != len(right) or not 1 < len(left) <= _MAX_PARTS:
        raise Stuck(goal)
    facts = [context.prove(le(a, b), hints) for a, b in _twins(left, right)]
    return must(rules.decide(goal, facts))


def _factors(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    shared, left, right = _compared("mul", goal)
    if not any(factor.variables for factor in shared) or not left or not right:  # arithmetic sees past a number
        raise Stuck(goal)
    c, a, b = (reduce(mul, factors) for factors in (shared, left, right))
    if sign := attempt(context.side, le(ZERO, c)):
        law, inner = "0 <= c => a <= b => c*a <= c*b", le(a, b)
    else:
        law, inner, sign = "c <= 0 => b <= a => c*a <= c*b", le(b, a), context.side(le(c, ZERO))
    return rules.ring(goal, infer(law, sign, context.prove_for(goal, inner, hints), a=a, b=b, c=c))


def _compared(name: str, goal: Term) -> tuple[list[Term], list[Term], list[Term]]:
    """The operands that both sides have, and the others of each."""
    left, right = (operands(name, side) for side in goal.args)
    shared = []
    for term in left.copy():
        if twin := next((other for other in right if canonical(other) is canonical(term)), None):
            shared.append(term)
            left.remove(term)
            right.remove(twin)
    return shared, left, right


def _twins(left: list[Term], right: list[Term]) -> Iterator[tuple[Term, Term]]:
    """Each summand with the one that shares most factors and symbols with it, whatever their order."""
    free = right.copy()
    for a in left:
        twin = max(free, key=partial(_likeness, a))
        free.remove(twin)
        yield a, twin


def _likeness(a: Term, b: Term) -> tuple[int, int]:
    factors = [set(map(canonical, operands("mul", term))) for term in (a, b)]
    return len(factors[0] & factors[1]), len(a.variables & b.variables)


def of_equal_lists(context: Context, goal: Term, prove: Callable[[Context, Term], Fact]) -> Fact:
    """An equivalence whose sides say the same of two lists, which are shown to be equal."""
    match [[term for term in subterms([side]) if _is_a_list(term)] for side in goal.args]:
        case [[first], [second]] if first is not second and first.sort == second.sort:
            if replace(goal.args[0], first, second) is goal.args[1]:
                return with_the_value(context, prove(context, eq(first, second)), goal, prove)
    raise Stuck(goal)


def _is_a_list(term: Term) -> bool:
    return term.op == "lam" and not term.depth and term.args[0].op == "if" and term.args[0].args[2].op == "default"
