"""Means of inner products and of squared norms. Each rule gives an equation with the mean on its left."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from symslt.kernel import rules
from symslt.kernel.build import MINUS_ONE, TWO, eq
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam, op
from symslt.prover.clauses import atoms
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import congruence, extensional, symmetric, transitive, transport
from symslt.prover.instances import values_of
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.matching import matches, unknowns


def square_expanded(context: Context, mean: Term) -> Fact:
    """A squared norm as an inner product, which is linear in each side. Also in the claim that it has a mean."""
    w, inside = context.fix(mean.args[1].sort.args[0])
    match square := mean.args[1](w):
        case Term("pow", (Term("norm", (u,)), exponent)) if exponent is TWO:
            expanded = deduce(inside, Tag.VECTOR_LAW, eq(square, op("inner", u, u)))
            return congruence(mean, {1: extensional(w, expanded)})
    raise Stuck(mean)


def by_the_mean_vector(context: Context, mean: Term) -> Fact:
    """The inner product of a fixed vector with a random one, whose mean is known."""
    law, f = mean.args
    w, _ = context.fix(f.sort.args[0])
    for random, fixed in (f(w).args, f(w).args[::-1]) if f(w).op == "inner" else ():
        if w not in fixed.variables:
            centre = op("vector_mean", law, lam(w, random))
            for value in values_of(context, centre):
                outside = op("inner", centre, fixed)
                linear = deduce(context, Tag.MEAN_LAW, eq(op("E", law, lam(w, op("inner", random, fixed))), outside))
                return transitive(rules.ring(eq(mean, outside), linear), congruence(outside, {0: value}))
    raise Stuck(mean)


def relations(context: Context, formula: Term) -> Iterator[Fact]:
    """That each inner product with a mean vector in the formula is the mean of an inner product."""
    for product in (atom for atom in atoms(formula) if atom.op == "inner"):
        for centre, fixed in (product.args, product.args[::-1]):
            if centre.op == "vector_mean":
                law, f = centre.args
                w, _ = context.fix(f.sort.args[0])
                claim = eq(op("E", law, lam(w, op("inner", f(w), fixed))), op("inner", centre, fixed))
                yield from filter(None, [attempt(deduce, context, Tag.MEAN_LAW, claim)])


def integrable(context: Context, goal: Term, recall: Callable[[Context, Term], Fact]) -> Fact:
    """That an inner product or a squared norm has a mean, from the second moments of the vectors in it.

    `recall` finds a condition among what is known.
    """
    law, f = goal.args
    w, _ = context.fix(f.sort.args[0])
    if f(w).op == "inner" and not any(u.op.startswith("vector_") for u in f(w).args):
        return deduce(context, Tag.MEAN_LAW, goal)
    expanded = square_expanded(context, goal)
    u = f(w).args[0].args[0]
    if not u.op.startswith("vector_"):
        for centre in _centres(context, u, w):
            moved = op("vector_add", u, op("vector_mul", MINUS_ONE, centre))
            if known := attempt(recall, context, op("integrable", law, lam(w, op("pow", op("norm", moved), TWO)))):
                return deduce(context, Tag.MEAN_LAW, goal, known)
    return transport(symmetric(expanded), context.side(expanded.statement.args[1]))


def _centres(context: Context, u: Term, w: Term) -> Iterator[Term]:
    """The fixed vectors that are subtracted from the random vector u in a known condition on a mean."""
    for known in (*context.written, *(clause.conclusion for clause in context.clauses)):
        if known.op == "integrable" and known.args[1].sort.args[0] == w.sort:
            match known.args[1](w):
                case Term("pow", (Term("norm", (Term("vector_add", (v, Term("vector_mul", (_, centre)))),)), _)):
                    found = (fit(centre) for fit in matches(v, u))
                    yield from (point for point in found if not unknowns(point) and w not in point.variables)
