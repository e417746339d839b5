"""The mean of a function of two independent variables, as one mean within another."""

from __future__ import annotations

from symslt.kernel import rules
from symslt.kernel.build import ONE, TWO, eq, function, integers, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, subterms
from symslt.prover.context import Context, Stuck
from symslt.prover.derived import congruence, extensional, infer, transitive
from symslt.prover.linearity import multiplied_out
from symslt.prover.matching import replace
from symslt.prover.named_laws.existence import envelope
from symslt.prover.named_laws.lemma_lookup import Stated
from symslt.prover.named_laws.means import Mean, concluded, evaluated
from symslt.prover.named_laws.variables import law_of

_IN_TURN = Stated(
    "E(h(X, Y)) == E(h(x, y) for x ~ first for y ~ second)", "all(abs(h(x, y)) <= a(x) + b(y) for x for y)"
)
_BY_THE_GAP = {"max": "max(a, b) == (a + b + abs(a - b))/2", "min": "min(a, b) == (a + b - abs(a - b))/2"}


def in_turn(context: Context, mu: Term, f: Term) -> Mean:
    """The closed form of the mean of `f == h(X, Y)`. Raises `Stuck`."""
    w, _ = context.fix(f.sort.args[0])
    named = [t for t in subterms([f(w)]) if t.op in ("app", "at") and t.sort == REAL and w in t.variables]
    if len(named) != 2 or any(t.depth for t in named):
        raise Stuck(f)
    laws = [law_of(context, mu, lam(w, variable)) for variable in named]
    pair = function(REAL, lambda j: lam(w, op("if", eq(j, ONE), *named)))
    apart = context.side(op("independent", mu, integers(ONE, TWO), pair))
    x, inner = context.fix(REAL)
    y, inner = inner.fix(REAL)
    body = _with_numbers(f, named, w)(x, y)
    size = envelope(inner, body, frozenset([x, y]))
    own, others = multiplied_out(size.statement.args[1], y)
    rest = canonical(sub(size.statement.args[1], own))
    if any(x in factor.variables for factor, _ in others):
        raise Stuck(f)
    first, second = (fact.statement.args[2] for fact in laws)
    values = {"X": lam(w, named[0]), "Y": lam(w, named[1]), "a": lam(x, own), "b": lam(y, rest)}
    bounded = rules.generalise(x, rules.generalise(y, size))
    facts = _IN_TURN(
        context, apart, bounded, *laws, mu=mu, first=first, second=second, h=lam(x, lam(y, body)), **values
    )
    exists, equation = concluded(context, facts)
    return Mean(exists, transitive(equation, evaluated(context, *equation.statement.args[1].args).equation)).spelt(
        mu, f
    )


def _with_numbers(f: Term, named: list[Term], w: Term) -> Term:
    """The h for which `f(w)` is h at these two variables. Raises `Stuck`."""
    h = function(REAL, lambda x: function(REAL, lambda y: replace(replace(f(w), named[0], x), named[1], y)))
    if w in h.variables:
        raise Stuck(f)
    return h


def by_the_gap(context: Context, mean: Term) -> Fact:
    """The mean of the larger or the smaller of two variables, by the law of their difference. Raises `Stuck`."""
    mu, f = mean.args
    w, _ = context.fix(f.sort.args[0])
    if f(w).op not in _BY_THE_GAP or not all(w in arg.variables for arg in f(w).args):
        raise Stuck(mean)
    a, b = f(w).args
    law_of(context, mu, lam(w, sub(a, b)))
    return congruence(mean, {1: extensional(w, infer(_BY_THE_GAP[f(w).op], a=a, b=b))})
