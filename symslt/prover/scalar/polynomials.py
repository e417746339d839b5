"""Building terms, and taking apart polynomials in normal form, whose atoms are variables and function values."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from fractions import Fraction
from functools import lru_cache, reduce

from symslt.formula.functions import TRANSCENDENTAL
from symslt.kernel import ring
from symslt.kernel.build import HALF, MINUS_ONE, ONE, TWO, ZERO, add, div, le, lt, mul, neg, sub
from symslt.kernel.field import height, leaves, whole_exponent
from symslt.kernel.ring import Monomial, Polynomial, canonical, from_polynomial, polynomial
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, num, op, subterms, var

PI = op("pi")
PIECEWISE = ("abs", "min", "max", "if")
NOT_EXPONENTIAL = tuple(name for name in TRANSCENDENTAL if name != "exp")  # exponentials have laws of their own
MAX_WEIGHT = 24  # of a logarithm, whose exponential is a power
MAX_ROOT = 12  # a higher root is treated as an exponential


def total(terms: Iterable[Term]) -> Term:
    kept = [term for term in terms if term is not ZERO]
    return reduce(add, kept) if kept else ZERO


def product(terms: Iterable[Term]) -> Term:
    kept = [term for term in terms if term is not ONE]
    return reduce(mul, kept) if kept else ONE


def power(base: Term, exponent: int | Fraction) -> Term:
    return base if exponent == 1 else op("pow", base, num(exponent)) if exponent else ONE


def above_zero(term: Term, strict: bool) -> Term:
    return lt(ZERO, term) if strict else le(ZERO, term)


def gap(comparison: Term) -> Term:
    """The right side less the left."""
    left, right = comparison.args
    return right if left is ZERO else add(right, mul(MINUS_ONE, left))


def oriented(term: Term, sign: int) -> Term:
    """The term if `sign` is 1, and its negative in canonical form if it is -1."""
    return term if sign > 0 else canonical(neg(term))


def unused(name: str, taken: Collection[Term]) -> Term:
    """A variable that reads well in a remark: the name, with as many primes as it takes."""
    return unused(f"{name}'", taken) if any(x.data == name for x in taken) else var(name)


def in_order(terms: Iterable[Term]) -> list[Term]:
    """Each once, the simplest first, in an order that is the same in every process."""
    return sorted(set(terms), key=lambda term: (height(term), term.key))


@lru_cache(maxsize=1024)
def size(term: Term) -> int:
    """The number of distinct subterms."""
    return sum(1 for _ in subterms([term]))


@lru_cache(maxsize=1024)
def atoms(term: Term) -> tuple[Term, ...]:
    """The variables and function values that the term is a rational function of, the simplest first."""
    return tuple(in_order(leaves([term])))


@lru_cache(maxsize=1024)
def nested_atoms(term: Term) -> tuple[Term, ...]:
    """The atoms of a term or a formula, and those inside their arguments."""
    if term.sort != REAL:
        return tuple(in_order(atom for arg in term.args for atom in nested_atoms(arg)))
    inner = (inside for atom in atoms(term) for arg in atom.args for inside in nested_atoms(arg))
    return tuple(in_order([*atoms(term), *inner]))


def is_root(atom: Term) -> bool:
    return atom.op == "pow" and atom.args[1].op == "num" and 1 < atom.args[1].data.denominator <= MAX_ROOT


def is_exponential(atom: Term) -> bool:
    return atom.op == "exp" or (atom.op == "pow" and not is_root(atom) and whole_exponent(atom) is None)


def is_transcendental(atom: Term) -> bool:
    """Constants are not counted, since they can be enclosed as tightly as need be."""
    return bool(atom.variables) and (atom.op in TRANSCENDENTAL or is_exponential(atom))


def is_algebraic(term: Term) -> bool:
    """Whether no variable stands under exp, log, an angle function, or in an exponent."""
    return not any(map(is_transcendental, nested_atoms(term)))


def is_linear(term: Term) -> bool:
    return all(sum(k for _, k in monomial) < 2 for monomial in polynomial(term)) and all(
        atom.op == "var" for atom in atoms(term)
    )


def is_sum_of_logarithms(term: Term) -> bool:
    """Whether the term is a constant plus small multiples of logarithms."""
    varying = {monomial: c for monomial, c in polynomial(term).items() if any(atom.variables for atom, _ in monomial)}
    return bool(varying) and all(
        len(m) == 1 and m[0][0].op == "log" and m[0][1] == 1 and abs(c) <= MAX_WEIGHT for m, c in varying.items()
    )


def logarithm(atom: Term) -> Term:
    """The logarithm of an atom that is an exponential or a power."""
    return atom.args[0] if atom.op == "exp" else mul(atom.args[1], op("log", atom.args[0]))


def monomial_term(monomial: Monomial) -> Term:
    return from_polynomial({monomial: Fraction(1)})


def summands(term: Term) -> list[Term]:
    return in_order(from_polynomial({monomial: c}) for monomial, c in polynomial(term).items())


def groups(term: Term, chosen: Callable[[Term], bool]) -> dict[Monomial, Term]:
    """The polynomial as one in the chosen atoms alone: the coefficient of each of their monomials."""
    found: dict[Monomial, Polynomial] = {}
    for monomial, c in sorted(polynomial(term).items(), key=lambda item: hash(item[0])):
        rest = tuple(factor for factor in monomial if not chosen(factor[0]))
        found.setdefault(tuple(factor for factor in monomial if chosen(factor[0])), {})[rest] = c
    return {monomial: from_polynomial(coefficient) for monomial, coefficient in found.items()}


def exponential_groups(term: Term) -> dict[Monomial, Term]:
    """The term as a polynomial in its exponentials; see `groups`."""
    return groups(term, lambda atom: bool(atom.variables) and is_exponential(atom))


@lru_cache(maxsize=1024)
def coefficients(term: Term, atom: Term) -> dict[int, Term]:
    """The term as a polynomial in the atom: the coefficient of each power of it."""
    return {sum(k for _, k in monomial): c for monomial, c in groups(term, lambda other: other is atom).items()}


def holders(term: Term, x: Term) -> list[Term]:
    """The atoms through which the term depends on the variable."""
    return in_order(atom for monomial in polynomial(term) for atom, _ in monomial if x in atom.variables)


def slope_in(term: Term, x: Term) -> Term | None:
    """The coefficient of the variable, if the polynomial is linear in it."""
    parts = coefficients(term, x)
    return parts[1] if holders(term, x) == [x] and max(parts) == 1 else None


def zeros(term: Term, x: Term) -> list[Term]:
    """Guesses at the values of the variable at which the polynomial is 0."""
    inside = holders(term, x)
    if len(inside) == 2 and x in inside and is_root(root := inside[1]) and root.args[0] is x:
        q = root.args[1].data.denominator
        parts = groups(term, inside.__contains__)
        return _zeros({sum(k * (q if atom is x else 1) for atom, k in m): c for m, c in parts.items()}, root, x)
    if len(inside) == 2 and inside[0].op == inside[1].op in ("log", "exp"):
        return _balanced(term, inside[0], inside[1], x)
    return _zeros(coefficients(term, inside[0]), inside[0], x) if len(inside) == 1 else []


def _balanced(term: Term, first: Term, second: Term, x: Term) -> list[Term]:
    """For a*log(u) - a*log(v) + c, and for a*exp(u) + b*exp(v)."""
    parts, (u,), (v,) = groups(term, (first, second).__contains__), first.args, second.args
    a, b, c = parts.pop(((first, 1),), None), parts.pop(((second, 1),), None), parts.pop((), ZERO)
    if parts or not a or not b:
        return []
    if first.op == "log":
        ratio = ONE if c is ZERO else op("exp", div(neg(c), a))
        return zeros(canonical(sub(u, mul(ratio, v))), x) if canonical(add(a, b)) is ZERO else []
    return zeros(canonical(sub(sub(u, v), op("log", div(neg(b), a)))), x) if c is ZERO else []


def _zeros(parts: dict[int, Term], atom: Term, x: Term) -> list[Term]:
    if len(parts) > 1:
        parts = {k - min(parts): c for k, c in parts.items()}
    degree, constant = max(parts), parts.get(0, ZERO)
    if not degree or (len(parts) == 1 and atom.op in ("exp", "inv")):
        return []
    if len(parts) == 1:
        values = [ZERO]
    elif parts.keys() == {0, degree}:
        value = power(div(neg(constant), parts[degree]), Fraction(1, degree))
        values = [value] if degree % 2 else [value, neg(value)]
    elif degree == 2:
        root = op("pow", sub(power(parts[1], 2), product([num(4), parts[2], constant])), HALF)
        values = [div(sub(signed, parts[1]), mul(TWO, parts[2])) for signed in (root, neg(root))]
    else:
        return []
    return [zero for value in values for zero in _preimages(atom, value, x)]


def _preimages(atom: Term, value: Term, x: Term) -> list[Term]:
    match atom:
        case Term("var"):
            return [value]
        case Term("log" | "exp", (inner,)):
            value = op("exp" if atom.op == "log" else "log", value)
        case Term("pow", (inner, exponent)) if x not in exponent.variables:
            value = op("pow", value, div(ONE, exponent))
        case Term("pow", (base, inner)) if x not in base.variables:
            value = div(op("log", value), op("log", base))
        case Term("inv", (inner,)):
            value = op("inv", value)
        case _:
            return []
    return zeros(canonical(sub(inner, value)), x) if inner is not x else [value]


def constant_value(term: Term) -> Fraction | None:
    return ring.constant(polynomial(term))
