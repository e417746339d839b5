"""A canonical form under the laws of a commutative ring, applied at every depth.

`canonical(t)` has the same value as `t` everywhere. The inverse of 0 is 0 here, so that the laws of `inv` need no
guard; that a written division is by something else is an obligation of its own.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from symslt.kernel.build import FALSE, MINUS_ONE, ONE, TRUE, ZERO, eq, le, negation
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, map_args, num, op

Monomial = tuple[tuple[Term, int], ...]  # atoms, in the order of their keys, with positive exponents
Polynomial = dict[Monomial, Fraction]  # never changed once made: results are cached

# Past these, a product or a power is left unexpanded, as an atom.
MAX_PRODUCTS = 40_000
MAX_EXPONENT = 1_000
MAX_BITS = 100_000

_UNIT = Fraction(1)  # the coefficient of every atom; a product of fractions is slow enough to be worth avoiding


@lru_cache(maxsize=8192)
def canonical(term: Term) -> Term:
    if not term.args:
        return term
    if term.sort == REAL:
        return from_polynomial(polynomial(term))
    match term:
        case Term("lt", (a, b)):
            return canonical(negation(le(b, a)))
        case Term("le" | "eq", (a, b)) if a.sort == REAL:
            return _comparison(term.op, plus(polynomial(b), {m: -c for m, c in polynomial(a).items()}))
    match term := map_args(term, canonical):
        case Term("eq", (a, b)):
            return TRUE if a is b else eq(*sorted((a, b), key=hash))
        case Term("vector_add", summands):
            return op("vector_add", *sorted(summands, key=hash))
        case Term("not", (Term("not", (p,)),)):
            return p
        case Term("not", (Term("true" | "false") as p,)):
            return FALSE if p is TRUE else TRUE
        case Term("and" | "implies", (Term("true"), p)) | Term("and", (p, Term("true"))):
            return p
        case Term("and", (Term("and", (p, q)), r)):
            return canonical(op("and", p, op("and", q, r)))
        case Term("integer", (Term("num") as a,)):
            return TRUE if a.data.denominator == 1 else FALSE
        case Term("if", (Term("true" | "false") as p, a, b)):
            return a if p is TRUE else b
    return term


def _comparison(relation: str, difference: Polynomial) -> Term:
    if (value := constant(difference)) is not None:
        return TRUE if value == 0 or (relation == "le" and value > 0) else FALSE
    lead = _leading(difference)
    return op(relation, ZERO, from_polynomial(scale(difference, 1 / (abs(lead) if relation == "le" else lead))))


@lru_cache(maxsize=8192)
def polynomial(term: Term) -> Polynomial:
    """A real term as a polynomial in canonical atoms."""
    match term:
        case Term("num"):
            return {(): term.data} if term.data else {}
        case Term("add", (a, b)):
            return plus(polynomial(a), polynomial(b))
        case Term("mul", (a, b)):
            return times(polynomial(a), polynomial(b))
        case Term("inv", (a,)):
            return _inverse(polynomial(a))
        case Term("pow", (a, b)) if (k := constant(polynomial(b))) is not None and k.denominator == 1:
            return _power(polynomial(a) if k >= 0 else _inverse(polynomial(a)), abs(k.numerator))
        case Term("abs", (a,)):
            inside = polynomial(a)
            if (value := constant(inside)) is not None:
                return polynomial(num(abs(value)))
            lead = _leading(inside)
            return scale(_atom(op("abs", from_polynomial(scale(inside, 1 / lead)))), abs(lead))
        case Term("if", (p, a, b)) if canonical(p) in (TRUE, FALSE):
            return polynomial(a if canonical(p) is TRUE else b)
        case Term("min" | "max" | "inner", args):
            return _atom(op(term.op, *sorted(map(canonical, args), key=hash)))
    return _atom(map_args(term, canonical))


def constant(p: Polynomial) -> Fraction | None:
    return p.get((), Fraction(0)) if p.keys() <= {()} else None


def scale(p: Polynomial, factor: Fraction) -> Polynomial:
    if factor == 1:
        return p
    return {monomial: factor * coefficient for monomial, coefficient in p.items()} if factor else {}


def plus(p: Polynomial, q: Polynomial) -> Polynomial:
    total = dict(p)
    for monomial, coefficient in q.items():
        if added := total[monomial] + coefficient if monomial in total else coefficient:
            total[monomial] = added
        else:
            total.pop(monomial, None)
    return total


def times(p: Polynomial, q: Polynomial) -> Polynomial:
    if len(p) * len(q) > MAX_PRODUCTS:
        return _atom(op("mul", from_polynomial(p), from_polynomial(q)))
    return _collect(
        (_monomial(m + n) if m and n else m or n, b if a is _UNIT else a if b is _UNIT else a * b)
        for m, a in p.items()
        for n, b in q.items()
    )


def from_polynomial(p: Polynomial) -> Term:
    return _balanced("add", [_from_monomial(monomial, p[monomial]) for monomial in sorted(p, key=hash)]) if p else ZERO


def _from_monomial(monomial: Monomial, coefficient: Fraction) -> Term:
    powers = [atom if k == 1 else op("pow", atom, num(k)) for atom, k in monomial]
    product = _balanced("mul", powers) if powers else ONE
    return product if coefficient == 1 else op("mul", num(coefficient), product) if powers else num(coefficient)


def _balanced(name: str, terms: Sequence[Term]) -> Term:
    half = len(terms) // 2
    return op(name, _balanced(name, terms[:half]), _balanced(name, terms[half:])) if half else terms[0]


def _atom(term: Term) -> Polynomial:
    return {((term, 1),): _UNIT}


def _leading(p: Polynomial) -> Fraction:
    return p[min(filter(None, p), key=hash)]


def _collect(terms: Iterable[tuple[Monomial, Fraction]]) -> Polynomial:
    total: Polynomial = {}
    for monomial, coefficient in terms:
        total[monomial] = total[monomial] + coefficient if monomial in total else coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _monomial(factors: Iterable[tuple[Term, int]]) -> Monomial:
    powers: dict[Term, int] = {}
    for atom, k in factors:
        powers[atom] = powers.get(atom, 0) + k
        if atom.op == "if" and atom.args[1] is ONE and atom.args[2] in (ZERO, MINUS_ONE):  # an indicator, or a sign
            powers[atom] = 1 if atom.args[2] is ZERO else powers[atom] % 2
    for inverse in [atom for atom in powers if atom.op == "inv" and atom.args[0] in powers]:
        # x^a/x^b cancels even at 0, as long as one factor that vanishes there is left.
        a, b = powers[inverse.args[0]], powers[inverse]
        common = min(a, b) - (a == b)
        powers[inverse.args[0]], powers[inverse] = a - common, b - common
    return tuple(sorted(((atom, k) for atom, k in powers.items() if k), key=lambda factor: factor[0].key))


def _inverse(p: Polynomial) -> Polynomial:
    if len(p) > 1:
        lead = _leading(p)
        return scale(_atom(op("inv", from_polynomial(scale(p, 1 / lead)))), 1 / lead)
    if not p:
        return p
    ((monomial, coefficient),) = p.items()
    result: Polynomial = {(): 1 / coefficient}
    for atom, k in monomial:
        result = times(result, _power(polynomial(atom.args[0]) if atom.op == "inv" else _atom(op("inv", atom)), k))
    return result


def _power(p: Polynomial, k: int) -> Polynomial:
    if k < 2:
        return p if k else {(): Fraction(1)}
    bits = max((c.numerator.bit_length() + c.denominator.bit_length() for c in p.values()), default=0)
    if k * bits > MAX_BITS or (k > MAX_EXPONENT and constant(p) is None):
        return _atom(op("pow", from_polynomial(p), num(k)))
    half = _power(p, k // 2)
    return times(times(half, half), p) if k % 2 else times(half, half)
