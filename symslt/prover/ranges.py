"""Sums over a range of integers: those that telescope, and those that differ by their last term."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from symslt.kernel.build import ONE, add, eq, integers, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, subterms, var
from symslt.prover.context import Context, Stuck
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import multiplied_out
from symslt.prover.tidy import limits

_INDEX = var("@index", REAL)


def relations(context: Context, goal: Term) -> Iterator[Fact]:
    """Equations that relate the goal's sums to one another."""
    sums = {t: ends for t in subterms([goal]) if t.op == "sum" and not t.depth and (ends := limits(t.args[0]))}
    for claim, values in (*_telescoping(sums), *_one_longer(sums)):
        with suppress(Stuck):
            yield deduce(context, Tag.SUM_LAW, claim, at=values)


def _telescoping(sums: dict[Term, tuple[Term, Term]]) -> Iterator[tuple[Term, list[Term]]]:
    """Each G for which both G(k) and G(k + 1) are summed over one range."""
    summed: dict[tuple[Term, Term], dict[Term, None]] = {}
    for total, ends in sums.items():
        summed.setdefault(ends, {}).update((f, None) for _, f in multiplied_out(total.args[1](_INDEX), _INDEX)[1])
    for (m, n), functions in summed.items():
        values = {canonical(f(_INDEX)) for f in functions} if len(functions) > 1 else ()
        for f in functions:
            if values and canonical(f(add(_INDEX, ONE))) in values:
                steps = op("sum", integers(m, n), lam(_INDEX, sub(f(add(_INDEX, ONE)), f(_INDEX))))
                yield eq(steps, sub(f(add(n, ONE)), f(m))), [f, m, n]


def _one_longer(sums: dict[Term, tuple[Term, Term]]) -> Iterator[tuple[Term, list[Term]]]:
    for (longer, (m, n)), (shorter, (start, end)) in permutations(sums.items(), 2):
        if longer.args[1] is shorter.args[1] and m is start and canonical(sub(n, end)) is ONE:
            yield eq(longer, add(shorter, longer.args[1](n))), [m, n]
