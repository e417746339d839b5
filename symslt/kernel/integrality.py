"""True formulas about integers, for z3, whose own search does not end on unbounded ones such as k < x < k + 1."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from symslt.kernel import ring
from symslt.kernel.build import conjunction, disjunction, implies, le
from symslt.kernel.terms import Term, num, op, subterms


def laws(formulas: Sequence[Term]) -> Iterator[Term]:
    """The instances that bear on some canonical formulas: closure under the ring operations, and discreteness."""
    conditions = dict(pair for formula in formulas for pair in _conditions(formula))
    named = {atom for condition, atoms in conditions.items() if condition.op == "integer" for atom in atoms}
    for condition, atoms in conditions.items():
        if named.issuperset(atoms):
            yield from _laws(condition)


@lru_cache(maxsize=1024)
def _conditions(formula: Term) -> list[tuple[Term, list[Term]]]:
    """Its conditions on numbers, each with its atoms."""
    found = (t for t in subterms([formula]) if not t.depth and t.op in ("integer", "le", "eq"))
    return [(t, _atoms(ring.polynomial(t.args[-1]))) for t in found if t.args[0].sort.kind == "Real"]


def _atoms(p: ring.Polynomial) -> list[Term]:
    return list(dict.fromkeys(atom for monomial in p for atom, _ in monomial))


def _whole(p: ring.Polynomial) -> Term:
    return conjunction(*(op("integer", atom) for atom in _atoms(p)))


@lru_cache(maxsize=1024)
def _laws(condition: Term) -> tuple[Term, ...]:
    """`condition` is `integer(p)`, `0 <= p` or `0 == p`."""
    p, found = ring.polynomial(condition.args[-1]), []
    if all(coefficient.denominator == 1 for coefficient in p.values()):
        if condition.op == "integer":
            found.append(implies(_whole(p), condition))
            for atom in (atom for atom in _atoms(p) if atom.op in ("abs", "min", "max", "if")):
                values = [ring.polynomial(value) for value in atom.args[atom.op == "if" :]]
                if all(c.denominator == 1 for value in values for c in value.values()):
                    found.append(implies(conjunction(*map(_whole, values)), op("integer", atom)))
        if condition.op != "le":
            for monomial, coefficient in p.items():
                if abs(coefficient) == 1 and [k for _, k in monomial] == [1]:
                    rest = {other: c for other, c in p.items() if other != monomial}
                    found.append(implies(conjunction(condition, _whole(rest)), op("integer", monomial[0][0])))
    if condition.op != "integer":
        scale = Fraction(math.lcm(*(c.denominator for monomial, c in p.items() if monomial)))
        value = ring.from_polynomial(ring.scale({monomial: c for monomial, c in p.items() if monomial}, scale))
        threshold = -p.get((), 0) * scale
        for k in sorted({math.ceil(threshold) - 1, math.floor(threshold)}):
            found.append(implies(_whole(p), disjunction(le(value, num(k)), le(num(k + 1), value))))
    return tuple(found)
