"""Facts of the form `0 <= t` or `0 < t`, in which the scalar prover keeps every comparison."""

from __future__ import annotations

from collections.abc import Iterable

from symslt.kernel import rules
from symslt.kernel.build import ZERO, function
from symslt.kernel.facts import Fact
from symslt.kernel.field import evident
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term
from symslt.prover.context import must
from symslt.prover.derived import infer, symmetric
from symslt.prover.scalar.polynomials import above_zero


def is_strict(fact: Fact) -> bool:
    return fact.statement.op == "lt"


def as_sign(fact: Fact) -> Fact:
    """From a <= b, 0 <= b - a; and likewise for <."""
    a, b = fact.statement.args
    if a is ZERO:
        return fact
    return infer("a < b => 0 < b - a" if is_strict(fact) else "a <= b => 0 <= b - a", fact, a=a, b=b)


def as_comparison(comparison: Term, fact: Fact) -> Fact:
    """The comparison a <= b or a < b, from that sign of b - a."""
    a, b = comparison.args
    if a is ZERO:
        return fact
    return infer("0 < b - a => a < b" if is_strict(fact) else "0 <= b - a => a <= b", fact, a=a, b=b)


def signed(term: Term, strict: bool, facts: Iterable[Fact]) -> Fact:
    """`0 < term` or `0 <= term`, by the term's shape and the signs of its parts in `facts`. Raises `Stuck`."""
    return must(evident(above_zero(term, strict), list(facts)))


def carried(equation: Fact, fact: Fact) -> Fact:
    """From s == t and a sign of t, that sign of s."""
    return rules.rewrite(symmetric(equation), function(REAL, lambda x: above_zero(x, is_strict(fact))), fact)
