"""What is worth knowing of a second or an exponential moment, where no everywhere bound gives it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from symslt.kernel import ring, rules
from symslt.kernel.build import TWO, le, sub
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, replaced, subterms
from symslt.prover.conditional_terms import conditional_means
from symslt.prover.conditioning.known_factors import value
from symslt.prover.conditioning.light_tails import between
from symslt.prover.conditioning.measurability import determined
from symslt.prover.conditioning.surely import stated
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.lemmas import Unavailable
from symslt.prover.normal import normal_term
from symslt.prover.products import factors, product
from symslt.prover.quantities import signed_parts

_SQUARED = stated("E(f(w) for w ~ mu)^2 <= E(f(w)^2 for w ~ mu)")
_SQUARE = "E(E(f(v) for v ~ conditional_law(mu, X, X(w)))^2 for w ~ mu)"
_BETWEEN = stated(f"E(f(w) for w ~ mu)^2 <= {_SQUARE}"), stated(f"{_SQUARE} <= E(f(w)^2 for w ~ mu)")
_FINER = stated(f"{_SQUARE} <= E(E(f(v) for v ~ conditional_law(mu, Y, Y(w)))^2 for w ~ mu)")
_HOEFFDING = stated("E(exp(s*f(w)) for w ~ mu) <= exp(s*E(f(w) for w ~ mu) + s^2*(b - a)^2/8)")


def squares(context: Context, goal: Term) -> Iterator[Fact]:
    """That a conditional variance is not negative, for each squared mean or mean square of the goal."""
    difference = normal_term(context, sub(*goal.args))
    squared = {atom for monomial in ring.polynomial(difference) for atom, k in monomial if k == 2}
    for mean in conditional_means([difference]):
        law, f = mean.args
        if ring.canonical(mean) in squared:
            yield from filter(None, [attempt(_SQUARED, context, mu=law, f=f)])
        elif (square := f(w := placeholder(law.sort.args[0]))).op == "pow" and square.args[1] is TWO:
            yield from filter(None, [attempt(_SQUARED, context, mu=law, f=lam(w, square.args[0]))])


def mean_squares(context: Context, facts: list[Fact], goal: Term) -> list[Fact]:
    """For each `E(E(f given X)^2)` in the goal or the facts: that it lies between `E(f)^2` and `E(f^2)`.

    Of two such, the one that is given more is the larger.
    """
    found: list[Fact] = []
    seen: list[tuple[Term, Term, Term]] = []
    forms = [normal_term(context, p) for p in (goal, *(fact.statement for fact in facts))]
    for mean in {ring.canonical(t): t for t in subterms(forms) if t.op == "E" and not t.depth}.values():
        w = placeholder(mean.args[1].sort.args[0])
        for inner in conditional_means([square := mean.args[1](w)])[:1]:
            if ring.canonical(square) is ring.canonical(op("pow", inner, TWO)) and w not in inner.args[1].variables:
                seen.append((mean.args[0], inner.args[1], inner.args[0].args[1]))
    for law, f, known in seen:
        found += filter(None, (attempt(one, context, mu=law, f=f, X=known) for one in _BETWEEN))
    for (law, f, known), (other, g, finer) in permutations(seen, 2):
        if law is other and ring.canonical(f) is ring.canonical(g):
            with suppress(Stuck, Unavailable):
                found.append(_FINER(context, determined(context, law, known, finer), mu=law, f=f, X=known, Y=finer))
    return found


def exponential(context: Context, goal: Term, law: Term) -> Iterator[Fact]:
    """Hoeffding's lemma, for each mean of an exponential that the goal bounds from above."""
    for mean, larger in signed_parts(goal):
        if mean.op == "E" and mean.args[0] is law and not larger:
            with suppress(Stuck, Unavailable):
                yield _hoeffding(context, mean)


def _hoeffding(context: Context, mean: Term) -> Fact:
    law, g = mean.args
    if g.op != "lam" or g.args[0].op != "exp":
        raise Stuck(mean)
    w = placeholder(law.sort.args[0])
    parts = factors(g(w).args[0])
    s, x = (product([part for part in parts if (w in part.variables) == varies]) for varies in (False, True))
    a, b, within = between(context, law, lam(w, x))
    fact = _HOEFFDING(context, within, mu=law, f=lam(w, x), s=s, a=a, b=b)
    centre = value(context, op("E", law, lam(w, x)))
    return rules.ring(le(mean, (known := with_value(centre, fact)).statement.args[1]), known)


def with_value(equation: Fact, fact: Fact) -> Fact:
    """The fact, with the equation's right side in place of its left."""
    hole = placeholder(REAL)
    return rules.rewrite(equation, lam(hole, replaced(fact.statement, equation.statement.args[0], hole)), fact)
