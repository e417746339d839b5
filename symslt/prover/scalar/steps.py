"""Small steps of proof that the whole prover shares."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple, ParamSpec, TypeVar

from symslt.kernel import rules
from symslt.kernel.build import FALSE, ZERO, function
from symslt.kernel.facts import Fact
from symslt.kernel.field import evident
from symslt.kernel.sorts import REAL, KernelError
from symslt.kernel.terms import Term
from symslt.prover.derived import at, given, symmetric, tautology
from symslt.prover.lemmas import Unavailable
from symslt.prover.scalar.shapes import above_zero

P = ParamSpec("P")
T = TypeVar("T")

Proof = Callable[[], Fact]  # run only if the fact turns out to be needed


class Stuck(Exception):
    """This line of attack does not succeed."""


def attempt(action: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
    """Tactics only guess, so a step that the kernel refuses is one more way to fail."""
    try:
        return action(*args, **kwargs)
    except (Stuck, Unavailable, KernelError):
        return None


def succeeds(action: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> bool:
    return attempt(action, *args, **kwargs) is not None


def must(value: T | None) -> T:
    if value is None:
        raise Stuck
    return value


class Equation(NamedTuple):
    """A term, known from the context, equals `value`."""

    value: Term
    proof: Proof

    @staticmethod
    def of(value: Term, proof: Proof) -> Equation:
        return Equation(value, cache(proof))

    @staticmethod
    def stated(fact: Fact) -> Equation:
        return Equation(fact.statement.args[1], lambda: fact)


def law(text: str, *premises: Fact, **values: Term) -> Fact:
    """An instance of a law of logic or of ordered fields, applied to premises."""
    return given(at(tautology(text), **values), *premises)


def is_strict(fact: Fact) -> bool:
    return fact.statement.op == "lt"


def as_sign(fact: Fact) -> Fact:
    """From a <= b, 0 <= b - a; and likewise for <."""
    a, b = fact.statement.args
    if a is ZERO:
        return fact
    return law("a < b => 0 < b - a" if is_strict(fact) else "a <= b => 0 <= b - a", fact, a=a, b=b)


def as_comparison(comparison: Term, fact: Fact) -> Fact:
    """The converse of `as_sign`."""
    a, b = comparison.args
    if a is ZERO:
        return fact
    return law("0 < b - a => a < b" if is_strict(fact) else "0 <= b - a => a <= b", fact, a=a, b=b)


def signed(term: Term, strict: bool, facts: Iterable[Fact]) -> Fact:
    return must(evident(above_zero(term, strict), list(facts)))


def carried(equation: Fact, fact: Fact) -> Fact:
    """From s == t and a sign of t, that sign of s."""
    return rules.rewrite(symmetric(equation), function(REAL, lambda x: above_zero(x, is_strict(fact))), fact)


def anything(goal: Term, absurdity: Fact) -> Fact:
    return law("False => p", absurdity, p=goal)


def clash(fact: Fact, denial: Fact) -> Fact:
    return law("p => not p => q", fact, denial, p=fact.statement, q=FALSE)


def halves(fact: Fact) -> tuple[Fact, Fact]:
    p, q = fact.statement.args
    return law("p and q => p", fact, p=p, q=q), law("p and q => q", fact, p=p, q=q)
