"""Recognising the hypotheses that relate a sequence's terms to their neighbours."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from symslt.kernel.build import add, sub
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, num, subterms
from symslt.prover.clauses import Clause
from symslt.prover.context import Context
from symslt.prover.discrete.terms import offset, threshold
from symslt.prover.matching import is_unknown, spine


class IndexedFunction(NamedTuple):
    """A function, taken as a sequence in its argument at `position`."""

    function: Term
    position: int


class Recurrence(NamedTuple):
    """A clause for each integer `k` in `low..high`, which has the `sequence` at `k + shift` for several `shifts`."""

    clause: Clause
    k: Term
    low: Term | None
    high: Term | None
    sequence: IndexedFunction
    shifts: tuple[int, ...]  # in ascending order

    @property
    def order(self) -> int:
        return self.shifts[-1] - self.shifts[0]

    @property
    def first(self) -> Term | None:
        """The index of the earliest term that it speaks of."""
        return self.low and canonical(add(self.low, num(self.shifts[0])))


@lru_cache(maxsize=1024)
def entries(term: Term) -> list[tuple[IndexedFunction, Term]]:
    """Each sequence in the term with each index at which it is read, unless the term binds that index."""
    found = []
    for part in subterms([term]):
        if part.op == "app" and part.args[1].sort == REAL and not part.args[1].depth:
            function, arguments = spine(part)
            if function.op == "var":
                found.append((IndexedFunction(function, len(arguments) - 1), part.args[1]))
    return found


def neighbours(term: Term, k: Term) -> dict[IndexedFunction, tuple[int, ...]]:
    """The sequences that the term reads at several whole distances from `k`, with those distances."""
    shifts: dict[IndexedFunction, set[int]] = {}
    for sequence, index in entries(term):
        if (shift := offset(index, k)) is not None:
            shifts.setdefault(sequence, set()).add(shift)
    return {sequence: tuple(sorted(found)) for sequence, found in shifts.items() if len(found) > 1}


def recurrences(context: Context) -> list[Recurrence]:
    """Those among what is known, the latest first."""
    return [found for clause in reversed(context.clauses) for found in _in_clause(clause)]


@lru_cache(maxsize=1024)
def _in_clause(clause: Clause) -> list[Recurrence]:
    if clause.conclusion.op not in ("le", "lt", "eq"):
        return []
    found = []
    for k in (p.args[0] for p in clause.premises if p.op == "integer" and is_unknown(p.args[0])):
        bounds = [bound for p in clause.premises if (bound := threshold(p, k))]
        low = next((end for end, is_lower in bounds if is_lower), None)
        high = next((end for end, is_lower in bounds if not is_lower), None)
        for sequence, shifts in neighbours(clause.conclusion, k).items():
            found.append(Recurrence(clause, k, low, high, sequence, shifts))
    return found


def values_making(index: Term, n: Term, wanted: Term) -> Iterator[Term]:
    """The value of `n` at which `index` is `wanted`, if the index is n plus a whole number and `wanted` has no n."""
    if (shift := offset(index, n)) is not None and n not in wanted.variables:
        yield canonical(sub(wanted, num(shift)))
