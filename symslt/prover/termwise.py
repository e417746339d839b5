"""Bounding a sum, a product, a mean or a supremum term by term, by what is known of each of its terms."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from symslt.kernel.build import le
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam, op
from symslt.prover.bounds import extreme
from symslt.prover.context import Context, Stuck
from symslt.prover.descent import sides
from symslt.prover.linearity import points

_FOLDS = ("sum", "prod", "E", "sup")
_MAX_FOLDS = 4
_ONE_BOUND = 200  # the work spent on proving a bound that was guessed


def estimates(context: Context, goal: Term) -> list[Fact]:
    """For each fold in a comparison, a bound on the side that would help, from the extreme value of its terms."""
    found = []
    with suppress(Stuck), context.session.nested(estimates, 1, goal):
        for fold, from_above in islice(_folds(goal), _MAX_FOLDS):
            with suppress(Stuck), context.session.rationed(goal, _ONE_BOUND):
                found.append(_estimate(context, fold, from_above))
    return found


def _folds(goal: Term) -> Iterator[tuple[Term, bool]]:
    if goal.op in ("le", "lt"):
        for is_small, side in zip((True, False), sides(goal, through_functions=True), strict=True):
            yield from ((atom, is_small) for atom in side if atom.op in _FOLDS)


def _estimate(context: Context, fold: Term, from_above: bool) -> Fact:
    domain, f = fold.args
    x, inside = context.member(points(fold.op, domain))
    if x not in f(x).variables or f(x).op == "if":
        raise Stuck(fold)
    end = extreme(inside, f(x), frozenset([x]), from_above)
    level = end if fold.op in ("E", "sup") else op(fold.op, domain, lam(x, end))
    return context.prove(le(fold, level) if from_above else le(level, fold))
