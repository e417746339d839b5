"""Integrals as terms: their sets, their ends, and the way in which a comparison is made of them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from symslt.formula.functions import TRANSCENDENTAL
from symslt.kernel import ring
from symslt.kernel.build import ONE, TRUE, ZERO, between, conjunction, function, lt, mul, neg, sub
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term, op, placeholder, subterms
from symslt.prover.ground import scalar_parts
from symslt.prover.linearity import multiplied_out
from symslt.prover.matching import quotient, respelt
from symslt.prover.tidy import tidy

INTEGRALS = ("integral", "oriented")
KINKS = ("if", "abs", "min", "max")
_SMOOTH = ("add", "mul", "inv", "pow", *TRANSCENDENTAL)
_LOGIC = ("not", "and", "or", "implies")


class Integral(NamedTuple):
    members: Term
    f: Term

    @property
    def value(self) -> Term:
        return op("integral", *self)

    @property
    def exists(self) -> Term:
        return op("has_integral", *self)

    def on_the_line(self, x: Term, c: Term = ONE) -> Term:
        """`c*f(x)` in the set, and 0 outside it."""
        value = self.f(x) if c is ONE else mul(c, self.f(x))
        return value if self.members(x) is TRUE else op("if", self.members(x), value, ZERO)


Part = tuple[Term, Integral]  # with its multiplier


class OpenInterval(NamedTuple):
    """An open interval. A missing end is infinite."""

    low: Term | None
    high: Term | None

    @property
    def members(self) -> Term:
        low, high = self
        return function(REAL, lambda x: conjunction(lt(low, x) if low else TRUE, lt(x, high) if high else TRUE))


@lru_cache(maxsize=4096)
def has_integrals(term: Term) -> bool:
    return term.op in (*INTEGRALS, "has_integral") or any(map(has_integrals, term.args))


def integrals_in(term: Term) -> list[Term]:
    """Those that stand outside all binders."""
    return list(dict.fromkeys(t for t in scalar_parts(term) if t.op in INTEGRALS)) if has_integrals(term) else []


def unknown_parts(term: Term, x: Term) -> Iterator[Term]:
    """The largest parts that depend on x and are no elementary function of it."""
    if x in term.variables and term is not x:
        if term.op in (*_SMOOTH, *KINKS, *_LOGIC, "le", "lt") or (term.op == "eq" and term.args[0].sort == REAL):
            for arg in term.args:
                yield from unknown_parts(arg, x)
        else:
            yield term


def is_explicit(*functions: Term) -> bool:
    """Whether these functions and sets are elementary, piece by piece."""
    x = placeholder(REAL)
    return not any(any(unknown_parts(f(x), x)) for f in functions)


def is_singular(term: Term) -> bool:
    """Whether it plainly divides by 0, or has the logarithm of 0."""
    return any(t.op in ("inv", "log") and not t.depth and canonical(t.args[0]) is ZERO for t in subterms([term]))


def comparisons(p: Term, x: Term) -> Iterator[Term]:
    """The conditions on x that the connectives of a formula join."""
    if p.op in _LOGIC:
        for arg in p.args:
            yield from comparisons(arg, x)
    elif x in p.variables:
        yield p


def root(difference: Term, x: Term) -> Term | None:
    """Where a term that is linear in x vanishes."""
    constant, terms = multiplied_out(difference, x)
    if len(terms) != 1 or terms[0][1](x) is not x:
        return None
    value = quotient(neg(constant), terms[0][0])
    written = (t for t in subterms([difference]) if t.sort == REAL and not t.depth and canonical(t) is canonical(value))
    return next(written, None) or tidy(value)


def edges(members: Term) -> list[Term]:
    """The points at which a linear condition of a set changes."""
    x = placeholder(REAL)
    linear = (p for p in comparisons(members(x), x) if p.op in ("le", "lt", "eq") and p.args[0].sort != BOOL)
    roots = (root(sub(*p.args), x) for p in linear if p.args[0].sort == REAL)
    return list({canonical(point): point for point in roots if point}.values())


def both_orders(integral: Integral) -> list[Integral]:
    """For an integral between two points in whichever order they are: the two, in each order, whose sum it is."""
    pairs = list(permutations(edges(integral.members), 2))
    is_between = any(canonical(between(a, b)) is canonical(integral.members) for a, b in pairs)
    return [Integral(OpenInterval(a, b).members, integral.f) for a, b in pairs] if is_between else []


def split(comparison: Term) -> tuple[Term, list[tuple[Term, Term]]]:
    """Right minus left, as a rest plus multiples of integrals."""
    written = {canonical(atom): atom for atom in integrals_in(comparison)}
    rest: ring.Polynomial = {}
    multipliers: dict[Term, ring.Polynomial] = {}
    difference = sub(comparison.args[1], comparison.args[0])
    for monomial, coefficient in ring.polynomial(difference).items():
        if found := [atom for atom, k in monomial if k == 1 and atom in written]:
            atom = max(found, key=lambda atom: not is_explicit(atom.args[-1]))  # the others may be a normalisation
            multipliers.setdefault(written[atom], {})[tuple(f for f in monomial if f[0] is not atom)] = coefficient
        else:
            rest[monomial] = coefficient
    constant, *factors = (respelt(ring.from_polynomial(p), difference) for p in (rest, *multipliers.values()))
    return constant, list(zip(factors, multipliers, strict=True))
