"""Integration by parts, for functions that are not explicit."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce

from symslt.kernel.build import mul
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam
from symslt.prover.context import Context, Stuck
from symslt.prover.derivatives.differentiation import slope_function
from symslt.prover.derivatives.mean_values import closed_between
from symslt.prover.derivatives.primitives import of_a_slope, with_primitive
from symslt.prover.integrals.terms import unknown_parts
from symslt.prover.linearity import multiplied_out
from symslt.prover.products import factors


def product_rules(context: Context, c: Term, atom: Term) -> Iterator[Fact]:
    """For each term u*V' of c times an oriented integral: that the integral of (u*V)' is the rise of u*V."""
    a, b, f = atom.args
    x, inside = context.member(members := closed_between(a, b))
    for d, g in multiplied_out(mul(c, f(x)), x)[1]:
        whole = factors(g(x))
        for k in (k for k, factor in enumerate(whole) if whole[1:] and any(unknown_parts(factor, x))):
            with suppress(Stuck):
                F = lam(x, reduce(mul, [*whole[:k], *whole[k + 1 :], of_a_slope(inside, whole[k], x)], d))
                exists, value = with_primitive(context, a, b, F, slope_function(context, F, members)[0])
                context.noted(exists)
                yield value
