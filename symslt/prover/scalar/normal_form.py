"""The normal form: a product of powers of irreducible polynomials, in atoms that no law simplifies or relates."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, cached_property
from math import gcd
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly

from symslt.kernel.build import ZERO, div
from symslt.kernel.facts import Fact
from symslt.kernel.field import Quotients, field
from symslt.kernel.ring import canonical, from_polynomial
from symslt.kernel.terms import Term, num
from symslt.numeric.budget import Budget
from symslt.prover.context import Stuck
from symslt.prover.remarks import sealed
from symslt.prover.scalar.polynomials import is_exponential, is_root, power, product, size

Proof = Callable[[], Fact]  # run only if the fact turns out to be needed


class Rewrite(NamedTuple):
    """Some term equals `value`, and `proof` gives that equation."""

    value: Term
    proof: Proof

    @staticmethod
    def of(value: Term, proof: Proof) -> Rewrite:
        """With the proof run at most once."""
        return Rewrite(value, cache(proof))

    @staticmethod
    def stated(fact: Fact) -> Rewrite:
        return Rewrite(fact.statement.args[1], lambda: fact)


class Atoms(NamedTuple):
    """What a normal form needs to know of a term's atoms; see `relations.normalise`."""

    values: dict[Term, Rewrite]  # of those that have simpler ones
    relations: dict[Term, Proof]  # polynomials in the others that are 0
    nonzero: Callable[[Term], Fact]  # proves that a factor of a divisor is not 0, or raises `Stuck`
    merged: Callable[[Term, int], tuple[Term, Rewrite] | None]  # a power of an atom, as one atom


class NormalForm:
    """Raises `Stuck` if a divisor may be 0. No equation is proved until `equals` is called."""

    def __init__(self, term: Term, atoms: Atoms, budget: Budget) -> None:
        self._values, self._relations, self._merged, self._budget = atoms.values, atoms.relations, atoms.merged, budget
        self._quotients = Quotients([term, *self._relations], self._substitution)
        self._top, self._bottom = self._quotients(term)
        self._nonzero = {
            factor: atoms.nonzero(factor)
            for divisor in list(self._quotients.divisors)
            for factor, _ in self._factored(divisor)[1]
        }
        for relation in self._relations:
            self._top %= self._quotients(relation)[0]
        common = self._top.gcd(self._bottom)
        self._top, self._bottom = self._top / common, self._bottom / common
        budget.spend(0.1 + 0.006 * size(term) + 0.04 * (len(self._top) + len(self._bottom)))

    @property
    def _substitution(self) -> dict[Term, Term]:
        return {leaf: equation.value for leaf, equation in self._values.items()}

    @property
    def is_zero(self) -> bool:
        return bool(self._top.is_zero())

    @cached_property
    def _factorisation(self) -> tuple[Fraction, list[tuple[Term, int]]]:
        (above, top), (below, bottom) = self._factored(self._top), self._factored(self._bottom)
        factors = [*top, *((factor, -k) for factor, k in bottom)]
        return above / below, sorted(factors, key=lambda factor: (size(factor[0]), factor[0].key))

    @property
    def coefficient(self) -> Fraction:
        return self._factorisation[0]

    @property
    def factors(self) -> list[tuple[Term, int]]:
        """With their exponents, the simplest first."""
        return self._factorisation[1]

    @cached_property
    def product(self) -> Term:
        return product([num(self.coefficient), *(power(factor, k) for factor, k in self.factors)])

    @cached_property
    def term(self) -> Term:
        """As the argument of an atom is kept."""
        return canonical(self.product)

    @property
    def shown(self) -> Term:
        """For a remark."""
        return self.term if all(k == 1 for _, k in self.factors) and len(self.factors) < 2 else self.product

    def summands(self) -> Iterator[Term]:
        """Quotients with a monomial on top, in lowest terms, that add up to the term."""
        whole, rest = divmod(self._top, self._bottom)
        ring = self._top.context()
        for part, bottom in ((whole, ring.constant(1)), (rest, self._bottom)):
            for exponents, c in part.terms():
                top = ring.term(c, exponents)
                common = top.gcd(bottom)
                scale, factors = self._factored(bottom / common)
                below = product([num(scale), *(power(factor, k) for factor, k in factors)])
                yield canonical(div(self._term(top / common), below))

    def equals(self, a: Term, b: Term) -> Fact:
        """a == b, for terms that are made of this one's parts and of its factors."""
        values = [equation.proof() for equation in self._values.values()]
        relations = [proof() for proof in self._relations.values()]
        self._budget.spend(0.2 + 0.006 * (size(a) + size(b)))
        return sealed(field(a, b, values, relations, list(self._nonzero.values())))

    def _factored(self, p: fmpq_mpoly) -> tuple[Fraction, list[tuple[Term, int]]]:
        if len(p) > 2000:
            raise Stuck
        content, factors = p.factor()
        return _fraction(content), [(self._term(factor), int(k)) for factor, k in factors]

    def _term(self, p: fmpq_mpoly) -> Term:
        if p.is_zero():
            return ZERO
        monomials = p.monoms()
        columns = []
        for position, atom in enumerate(self._quotients.atoms):
            if stride := gcd(*(int(exponents[position]) for exponents in monomials)):
                columns.append((*self._deflated(atom, stride), position))
        columns.sort(key=lambda column: column[0].key)
        return from_polynomial(
            {
                tuple((atom, int(exponents[at]) // k) for atom, k, at in columns if exponents[at]): _fraction(c)
                for exponents, c in zip(monomials, p.coeffs(), strict=True)
            }
        )

    def _deflated(self, atom: Term, stride: int) -> tuple[Term, int]:
        """exp(x) for exp(x/2), if only even powers of that are left."""
        if is_root(atom):
            order = atom.args[1].data.denominator
            stride = gcd(stride, order) % order
        mergeable = stride > 1 and (is_root(atom) or is_exponential(atom))
        larger = self._merged(atom, stride) if mergeable else None
        if larger is None or larger[0] in self._quotients.atoms:
            return atom, 1
        self._values.setdefault(*larger)
        return larger[0], stride


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))
