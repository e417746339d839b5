"""Identities between quotients of polynomials, and the signs that can be read off a term's shape."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Flag, auto
from functools import cache, lru_cache
from math import comb

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from symslt.kernel.build import ZERO, eq
from symslt.kernel.facts import Fact, _conclude
from symslt.kernel.ring import MAX_BITS, MAX_EXPONENT, MAX_PRODUCTS
from symslt.kernel.sorts import KernelError
from symslt.kernel.terms import Term


class TooLarge(KernelError):
    """A polynomial would take too long to expand."""


def whole_exponent(term: Term) -> int | None:
    """k, if the term is a power with a modest integer k as its exponent."""
    if term.op == "pow" and (k := term.args[1]).op == "num" and k.data.denominator == 1 and abs(k.data) <= MAX_EXPONENT:
        return int(k.data)
    return None


def leaves(terms: Iterable[Term], values: Mapping[Term, Term] = {}) -> Iterator[Term]:
    """The subterms that the field operations combine, once `values` are put for their keys."""
    seen: set[Term] = set()
    pending = list(terms)
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            if term in values:
                pending.append(values[term])
            elif term.op in ("num", "add", "mul", "inv") or whole_exponent(term) is not None:
                pending.extend(term.args)
            else:
                yield term


@lru_cache(maxsize=1024)
def height(term: Term) -> int:
    return 1 + max(map(height, term.args), default=0)


class Quotients:
    """Terms as quotients in lowest terms. Each has its term's value wherever none of `divisors` is 0."""

    def __init__(self, terms: Iterable[Term], values: Mapping[Term, Term] = {}) -> None:
        # Tall atoms come first, so that a remainder by `sqrt(p)^2 - p` removes powers of the root.
        self.atoms = sorted(leaves(terms, values), key=lambda atom: (-height(atom), atom.op, atom.key))
        self.divisors: list[fmpq_mpoly] = []
        self._values = values
        self._ring = fmpq_mpoly_ctx.get(("x", max(1, len(self.atoms))), "lex")
        self._one = self._ring.constant(1)
        self._done = {atom: (self._ring.gen(k), self._one) for k, atom in enumerate(self.atoms)}

    def __call__(self, term: Term) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        if term not in self._done:
            top, bottom = self._unreduced(term)
            if bottom is not self._one and not (common := top.gcd(bottom)).is_one():
                top, bottom = top / common, bottom / common
            self._done[term] = top, bottom
        return self._done[term]

    def _unreduced(self, term: Term) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        if term in self._values:
            return self(self._values[term])
        if term.op == "num":
            return self._ring.constant(fmpq(term.data.numerator, term.data.denominator)), self._one
        a, b = self(term.args[0])
        if term.op in ("add", "mul"):
            c, d = self(term.args[1])
            if b is d is self._one:  # as for most terms
                return a + c if term.op == "add" else _times(a, c), b
            return _times(a, d) + _times(c, b) if term.op == "add" else _times(a, c), _times(b, d)
        k = -1 if term.op == "inv" else int(term.args[1].data)
        if k < 0:
            if a.is_zero():
                raise KernelError(f"{term} divides by 0")
            self.divisors.append(a)
            a, b = b, a
        return _power(a, abs(k)), b if b is self._one else _power(b, abs(k))


def _times(p: fmpq_mpoly, q: fmpq_mpoly) -> fmpq_mpoly:
    if len(p) * len(q) > MAX_PRODUCTS:
        raise TooLarge
    return p * q


def _power(p: fmpq_mpoly, k: int) -> fmpq_mpoly:
    bits = max((c.height_bits() for c in p.coeffs()), default=0)
    if k > 1 and (comb(len(p) + k - 1, k) > MAX_PRODUCTS or k * p.total_degree() > MAX_EXPONENT or k * bits > MAX_BITS):
        raise TooLarge
    return p**k


def field(
    a: Term, b: Term, values: Sequence[Fact] = (), relations: Sequence[Fact] = (), nonzero: Sequence[Fact] = ()
) -> Fact:
    """a == b, by the laws of a field.

    Each of `values` is an equation whose right side is put for its left. The other facts are about polynomials:
    each of `relations` states `p == 0`, and `nonzero` state `p != 0`, for each factor of each divisor.
    """
    sides = dict(map(_sides, (fact.statement for fact in values)))
    vanishing = [_compared_with_zero(fact.statement) for fact in relations]
    if any(fact.statement.op != "not" for fact in nonzero):
        raise KernelError("a divisor must be shown to differ from 0")
    units = [_compared_with_zero(fact.statement.args[0]) for fact in nonzero]
    quotient = Quotients([a, b, *vanishing, *units], sides)
    zeros, allowed = ([quotient(term)[0] for term in terms] for terms in (vanishing, units))
    if quotient.divisors:
        raise KernelError("relations and non-zero terms must be polynomials")
    (p, q), (r, s) = quotient(a), quotient(b)
    for divisor in quotient.divisors:
        for unit in filter(None, allowed):
            while not (common := divisor.gcd(unit)).is_constant():
                divisor = divisor / common
        if not divisor.is_constant():
            raise KernelError(f"a divisor in {a} or {b} may be 0")
    difference = p * s - r * q
    for zero in filter(None, zeros):
        difference = difference % zero
    if not difference.is_zero():
        raise KernelError(f"the field laws do not give {a} == {b}")
    return _conclude(
        "field", eq(a, b), *values, *relations, *nonzero, arguments=(a, b, str(len(values)), str(len(relations)))
    )


def _sides(equation: Term) -> tuple[Term, Term]:
    if equation.op != "eq":
        raise KernelError(f"{equation} is not an equation")
    return equation.args[0], equation.args[1]


def _compared_with_zero(equation: Term) -> Term:
    term, zero = _sides(equation)
    if zero is not ZERO:
        raise KernelError(f"{equation} is not a comparison with 0")
    return term


class Sign(Flag):
    """What is known of a value."""

    UNKNOWN = 0
    NONNEGATIVE = auto()
    NONZERO = auto()
    POSITIVE = NONNEGATIVE | NONZERO


def stated_sign(p: Term) -> tuple[Term, Sign]:
    """The term and the sign in `0 <= t`, `0 < t` or `t != 0`."""
    match p:
        case Term("le" | "lt", (zero, term)) if zero is ZERO:
            return term, Sign.NONNEGATIVE if p.op == "le" else Sign.POSITIVE
        case Term("not", (equation,)):
            return _compared_with_zero(equation), Sign.NONZERO
    raise KernelError(f"{p} does not state a sign")


def evident(p: Term, facts: Sequence[Fact] = ()) -> Fact | None:
    """p, if the sign that it states follows, operation by operation, from those that `facts` state."""
    known: dict[Term, Sign] = {}
    for fact in facts:
        term, stated = stated_sign(fact.statement)
        known[term] = known.get(term, Sign.UNKNOWN) | stated

    @cache
    def sign(term: Term) -> Sign:
        return Sign.POSITIVE if known.get(term) is Sign.POSITIVE else known.get(term, Sign.UNKNOWN) | shape(term)

    def shape(term: Term) -> Sign:
        match term:
            case Term("num"):
                return Sign.POSITIVE if term.data > 0 else Sign.NONZERO if term.data else Sign.NONNEGATIVE
            case Term("exp" | "pi"):
                return Sign.POSITIVE
            case Term("add", (a, b)) if Sign.NONNEGATIVE in sign(a) & sign(b):
                return sign(a) | sign(b)
            case Term("mul", (a, b)):
                return sign(a) & sign(b)
            case Term("abs", (a,)):
                return sign(a) | Sign.NONNEGATIVE
            case Term("pow", (a, Term("num") as k)) if k.data % 2 == 0:
                return sign(a) | Sign.NONNEGATIVE
            case Term("inv" | "pow", (a, *_)):
                return sign(a)
        return Sign.UNKNOWN

    term, wanted = stated_sign(p)
    return _conclude("evident", p, *facts, arguments=(p,)) if wanted in sign(term) else None
