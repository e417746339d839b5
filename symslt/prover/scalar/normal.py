"""The normal form: a product of powers of irreducible polynomials, in atoms that no law simplifies or relates."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from math import gcd
from typing import TYPE_CHECKING

from flint import fmpq, fmpq_mpoly

from symslt.kernel.build import ZERO, div
from symslt.kernel.facts import Fact
from symslt.kernel.field import Quotients, field, leaves
from symslt.kernel.ring import canonical, from_polynomial
from symslt.kernel.terms import Term, num
from symslt.prover.remarks import sealed
from symslt.prover.scalar import kinship
from symslt.prover.scalar.shapes import in_order, is_exponential, is_root, power, product, size
from symslt.prover.scalar.steps import Equation, Proof, Stuck

if TYPE_CHECKING:
    from symslt.prover.scalar.context import Context


class Normal:
    """Raises `Stuck` if a divisor may be 0. No equation is proved until `equals` is called."""

    def __init__(self, context: Context, term: Term) -> None:
        self._context = context
        self._values: dict[Term, Equation] = {}
        self._relations: dict[Term, Proof] = {}
        self._expand(term)
        self._quotients = Quotients([term, *self._relations], self._substitution)
        self._top, self._bottom = self._quotients(term)
        self._nonzero = {
            factor: context.nonzero(factor)
            for divisor in list(self._quotients.divisors)
            for factor, _ in self._factored(divisor)[1]
        }
        for relation in self._relations:
            self._top %= self._quotients(relation)[0]
        common = self._top.gcd(self._bottom)
        self._top, self._bottom = self._top / common, self._bottom / common
        context.budget.spend(0.1 + 0.006 * size(term) + 0.04 * (len(self._top) + len(self._bottom)))

    @property
    def _substitution(self) -> dict[Term, Term]:
        return {leaf: equation.value for leaf, equation in self._values.items()}

    def _expand(self, term: Term) -> None:
        seen: set[Term] = set()

        def visit(terms: list[Term], path: frozenset[Term]) -> None:
            for leaf in in_order(leaves(terms)):
                if leaf not in seen:
                    seen.add(leaf)
                    inside = path | {leaf}
                    if (step := self._context.step(leaf)) and inside.isdisjoint(leaves([step.value])):
                        self._values[leaf] = step
                        visit([step.value], inside)

        visit([term], frozenset())
        while True:
            atoms = in_order(leaves([term, *self._relations], self._substitution))
            relations = kinship.relations(self._context, atoms)
            if not relations.keys() <= self._relations.keys():
                self._relations |= relations
                visit(list(relations), frozenset())
            elif equations := kinship.equations(self._context, atoms):
                self._values |= equations
                visit([equation.value for equation in equations.values()], frozenset(equations))
            else:
                self._relations = relations
                return
            self._context.budget.spend(0.1)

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
        self._context.budget.spend(0.2 + 0.006 * (size(a) + size(b)))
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
        larger = kinship.multiple(self._context, atom, stride) if mergeable else None
        if larger is None or larger[0] in self._quotients.atoms:
            return atom, 1
        self._values.setdefault(*larger)
        return larger[0], stride


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))
