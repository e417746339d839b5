"""Sharing out the factors of a product among the factors of a pattern, in whatever order they were written."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, permutations

from symslt.kernel.build import ONE, div, mul
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, op
from symslt.prover.tidy import tidy

_MAX_SHARE = 3  # factors, in the first of two parts

Shares = list[tuple[Term, Term]]  # each factor of the pattern, with what it is to match


def factors(term: Term) -> list[Term]:
    """The factors of a product as they are written, but for 1. A divisor's factors are inverted one by one."""
    if term.op == "mul":
        return [factor for arg in term.args for factor in factors(arg)]
    if term.op == "inv":
        return [_inverse(factor) for factor in factors(term.args[0])]
    return [] if term is ONE else [term]


def _inverse(factor: Term) -> Term:
    if factor.op == "inv":
        return factor.args[0]
    return div(ONE, factor) if factor.op == "num" else op("inv", factor)


def product(terms: Sequence[Term]) -> Term:
    return reduce(mul, terms) if terms else ONE


def shares(
    rigid: Sequence[Term], flexible: Sequence[Term], given: Sequence[Term], term: Term, bound: frozenset[Term]
) -> Iterator[Shares]:
    """Ways to share out `term`, once it is divided by the `given` factors.

    A `rigid` factor, such as `log(x)`, takes one of its own kind. The `flexible` ones take all the rest.
    """
    offered = factors(term)
    for chosen in permutations(range(len(offered)), len(rigid)):
        pairs = [(part, offered[k]) for part, k in zip(rigid, chosen, strict=True)]
        if all(part.op == factor.op for part, factor in pairs):
            rest = reduce(_divided, given, _without(offered, chosen))
            if len(flexible) == 2:
                yield from ([*pairs, *more] for more in _halves(flexible, rest, bound))
            elif len(flexible) == 1:
                yield [*pairs, (flexible[0], product(rest))]
            elif not flexible and canonical(product(rest)) is ONE:
                yield pairs


def _divided(offered: list[Term], divisor: Term) -> list[Term]:
    for k, factor in enumerate(offered):
        if canonical(factor) is canonical(divisor):
            return _without(offered, [k])
    return factors(tidy(div(product(offered), divisor)))


def _halves(parts: Sequence[Term], offered: Sequence[Term], bound: frozenset[Term]) -> Iterator[Shares]:
    """A product in two parts. If one may depend on fewer of the `bound` variables, it takes all that it can."""
    narrow, wide = sorted(parts, key=lambda part: len(part.variables & bound))
    positions = range(len(offered))
    if banned := (wide.variables & bound) - narrow.variables:
        choices = [tuple(k for k in positions if offered[k].variables.isdisjoint(banned))]
    else:
        sizes = range(1, min(len(offered) - 1, _MAX_SHARE) + 1)
        choices = [chosen for size in sizes for chosen in combinations(positions, size)]
    for chosen in choices:
        yield [(narrow, product([offered[k] for k in chosen])), (wide, product(_without(offered, chosen)))]


def _without(terms: Sequence[Term], positions: Sequence[int]) -> list[Term]:
    return [term for k, term in enumerate(terms) if k not in positions]
