"""Going through what an earlier line says of a like quantity: of a larger event, say, or of the complement."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations, islice
from typing import NamedTuple

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, le, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term
from symslt.prover.clauses import atoms
from symslt.prover.congruence import conclude, is_size, sides, through
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import cut
from symslt.prover.hints import Hint
from symslt.prover.instances import at_the_indices, facts_about

_BINDERS = ("E", "sum", "prod", "sup", "series")
_MAX_BOUNDS = 4
_ARITHMETIC = 150  # the work spent on seeing whether a link would give the goal at all


class _Bound(NamedTuple):
    fact: Fact
    quantity: Term  # what the fact bounds from the side that the goal needs


def through_known_bounds(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Compare a mean, a sum or a supremum of the goal with one that a known fact bounds. Raises `Stuck`."""
    if goal.op not in ("le", "lt"):
        raise Stuck(goal)
    with context.session.nested(through_known_bounds, 1, goal):
        for link, facts in _links(context, goal):
            with suppress(Stuck):
                with context.session.rationed(goal, _ARITHMETIC):
                    finished = conclude(context, goal, rules.assume(link), *facts)
                with context.session.rationed(goal):
                    return cut(finished, [context.prove(link, hints)])
    raise Stuck(goal)


def by_known_bounds(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Put a known bound in the place of a part of the goal, and prove what is left.

    The part is one of several means, sums or suprema; or a symbol beside one, which is known to bound another.
    """
    parts = [atom for side in sides(goal) for atom in side]
    folds = list(filter(_is_fold, parts))
    bounds = [fact for atom in folds for fact in facts_about(context, atom)[::-1]] if len(folds) > 1 else []
    for symbol in [atom for atom in parts if atom.op == "var"] if folds else []:
        bounds += [fact for fact in facts_about(context, symbol) if any(map(_is_fold, atoms(fact.statement)))]
    for known in islice(dict.fromkeys(bounds), _MAX_BOUNDS):
        if fact := attempt(through, context, goal, hints, known):
            return fact
    raise Stuck(goal)


def _is_fold(atom: Term) -> bool:
    return atom.op in _BINDERS and not is_size(atom)


def _links(context: Context, goal: Term) -> Iterator[tuple[Term, list[Fact]]]:
    """Comparisons that would bring known facts to bear, each with those facts."""
    for is_small, side in zip((True, False), sides(goal), strict=True):
        for atom in (atom for atom in side if atom.op in _BINDERS):
            bounds = list(islice(_bounds(context, atom, is_small), _MAX_BOUNDS))
            for fact, quantity in bounds:
                yield (le(atom, quantity) if is_small else le(quantity, atom)), [fact]
            if is_probability(atom):
                yield from _unions(atom, is_small, bounds)


def _unions(probability: Term, is_small: bool, bounds: list[_Bound]) -> Iterator[tuple[Term, list[Fact]]]:
    """The unwanted event may lie in the union of several whose probabilities are known to be small."""
    for count in range(2, len(bounds) + 1):
        for some in combinations(bounds, count):
            total = reduce(add, (quantity if is_small else sub(ONE, quantity) for _, quantity in some))
            yield le(probability if is_small else sub(ONE, probability), total), [fact for fact, _ in some]


def _bounds(context: Context, atom: Term, from_above: bool) -> Iterator[_Bound]:
    """What is known of other quantities like `atom`, the latest first. An event's complement is such a quantity."""
    for fact in [*reversed(context.known.values()), *at_the_indices(context, atom)]:
        known = fact.statement
        if known.op in ("le", "lt", "eq") and known.args[0].sort == REAL:
            for is_small, side in zip((True, False), sides(known), strict=True):
                for other in (other for other in side if _are_alike(atom, other)):
                    if is_small == from_above or known.op == "eq":
                        yield _Bound(fact, other)
                    if (is_small != from_above or known.op == "eq") and is_probability(atom):
                        yield _Bound(fact, sub(ONE, other))


def _are_alike(atom: Term, other: Term) -> bool:
    if other.op != atom.op or canonical(other) is canonical(atom) or is_probability(atom) != is_probability(other):
        return False
    return other.args[0] is atom.args[0] if atom.op == "E" else other.args[1].sort == atom.args[1].sort


def is_probability(term: Term) -> bool:
    """Whether it is the mean of an indicator, under one law or several."""
    if term.op != "E" or term.args[1].op != "lam":
        return False
    (body,) = term.args[1].args
    return body.args[1:] == (ONE, ZERO) if body.op == "if" else is_probability(body)
