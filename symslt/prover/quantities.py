"""The quantities of a comparison: the means, sums, suprema and norms that an inequality relates, and their sides."""

from __future__ import annotations

from collections.abc import Iterator, Set
from fractions import Fraction
from functools import lru_cache

from symslt.kernel import ring
from symslt.kernel.build import ONE, ZERO, sub
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, map_args, placeholder, subterms

QUANTITIES = frozenset({"E", "sum", "prod", "series", "sup", "norm", "inner"})


@lru_cache(maxsize=1024)
def signed_parts(comparison: Term) -> list[tuple[Term, bool]]:
    """The real subterms outside all quantities, each with whether it counts for the larger side.

    This goes by the written signs, and takes symbols to be positive.
    """

    def visit(term: Term, larger: bool) -> Iterator[tuple[Term, bool]]:
        if term.sort != REAL:
            return
        yield term, larger
        if term.op == "inv" or (term.op in ("mul", "pow") and any(map(_is_negative, term.args))):
            larger = not larger
        if term.op not in QUANTITIES:
            for arg in term.args:
                yield from visit(arg, larger)

    small, large = comparison.args
    return list(dict.fromkeys([*visit(small, False), *visit(large, True)]))


def _is_negative(term: Term) -> bool:
    if term.op == "mul":
        return _is_negative(term.args[0]) != _is_negative(term.args[1])
    return term.op == "num" and term.data < 0


def quantities(term: Term) -> list[Term]:
    """Those of a term or a formula, but not those within them."""
    if term.op in QUANTITIES:
        return [term]
    if term.op == "lam":
        return []
    return list(dict.fromkeys(found for arg in term.args for found in quantities(arg)))


def with_value(term: Term, quantity: Term, value: Term) -> Term:
    """The term with a value in the place of a quantity, wherever that is not within another."""
    if term.op in QUANTITIES:
        return value if canonical(term) is canonical(quantity) else term
    return term if term.op == "lam" else map_args(term, lambda arg: with_value(arg, quantity, value))


def as_written(term: Term, like: Term) -> Term:
    """The term with its quantities written as they are in `like`."""
    for quantity in quantities(like):
        term = with_value(term, quantity, quantity)
    return term


def curves(comparison: Term, among: Set[Term]) -> set[str]:
    """How a comparison fails to be linear in some canonical quantities: by "powers", by "exponentials", or both."""
    found = set()
    for part, _ in signed_parts(comparison):
        holders = [arg for arg in part.args if not among.isdisjoint(map(canonical, quantities(arg)))]
        if part.op in ("exp", "log") and holders:
            found.add("exponentials")
        elif (part.op in ("pow", "inv") and holders) or (part.op == "mul" and len(holders) == 2):
            found.add("powers")
    return found


@lru_cache(maxsize=4096)
def bends(term: Term) -> frozenset[str]:
    """What a term has beyond polynomials and sizes: "exp" for exponentials and logarithms, "root" and "quotient"."""
    found = set()
    for part in subterms([term]):
        if part.op in ("exp", "log"):
            found.add("exp")
        elif part.op == "pow" and (part.args[1].op != "num" or part.args[1].data.denominator != 1):
            found.add("root")
        elif part.op == "inv" and part.depth:  # by what varies under a mean or a sum
            found.add("quotient")
    return frozenset(found)


def coefficients(comparison: Term) -> dict[ring.Monomial, Term]:
    """The larger side minus the smaller, as the coefficient of each product of factors that hold quantities."""
    groups: dict[ring.Monomial, ring.Polynomial] = {}
    for monomial, number in ring.polynomial(sub(comparison.args[1], comparison.args[0])).items():
        key = tuple(factor for factor in monomial if quantities(factor[0]))
        groups.setdefault(key, {})[tuple(factor for factor in monomial if factor not in key)] = number
    return {key: ring.from_polynomial(group) for key, group in groups.items()}


def event_of(quantity: Term) -> Term | None:
    """The event of a probability, as a function of the outcome."""
    if quantity.op == "E":
        outcome = placeholder(quantity.args[1].sort.args[0])
        body = quantity.args[1](outcome)
        if body.op == "if" and body.args[1:] == (ONE, ZERO):
            return lam(outcome, body.args[0])
    return None


def subjects(comparison: Term) -> set[Term]:
    """The quantities and the sizes in a comparison. Where it has none, its symbols stand in for them."""
    found = [part for part, _ in signed_parts(comparison) if part.op in QUANTITIES or part.op == "abs"]
    return set(map(subject, found)) or set(comparison.variables)


def subject(term: Term) -> Term:
    """The canonical form, without the number that comes out of a size."""
    if term.op == "abs" and len(polynomial := ring.polynomial(term)) == 1:
        return ring.from_polynomial(dict.fromkeys(polynomial, Fraction(1)))
    return canonical(term)
