"""The axioms and definitions, in the formula language. Free names are arbitrary, at any sort that fits.

They are read without their definedness conditions: outside its domain a term has some value, and the guards written
here are all that keeps a proof from saying which.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from symslt.formula import read
from symslt.kernel import scalar_laws
from symslt.kernel.statement import state
from symslt.kernel.terms import Term


class Axiom(NamedTuple):
    statement: str
    declares: tuple[str, ...] = ()
    is_definition: bool = False


def _definition(statement: str, *declares: str) -> Axiom:
    return Axiom(statement, declares, True)


def _fold_law(kind: str, unit: int, sign: str) -> Axiom:
    return Axiom(
        f"{kind}(t(x) for x in {{}}) == {unit} and (finite(S) and a not in S =>"
        f" {kind}(t(x) for x in S + {{a}}) == {kind}(t(x) for x in S) {sign} t(a))"
    )


def _same(left: str, right: str) -> str:
    """One expectation is defined if and only if the other is, and then they are equal."""
    return f"(integrable({left}) <=> integrable({right})) and (integrable({left}) => E({left}) == E({right}))"


AXIOMS: dict[str, Axiom] = {
    # Functions and sequences
    "ext": Axiom("all(f(x) == g(x) for x) => f == g"),
    "seq_at": Axiom("i in Ints => [t(j) for j in Ints][i] == t(i)"),
    "seq_ext": Axiom("all(Z[i] == W[i] for i in Ints) => Z == W", ("sequence(Z, W)",)),
    # Numbers
    "induction": Axiom("m in Ints and Q(m) and all(Q(k) => Q(k + 1) for k in m..oo) => all(Q(k) for k in m..oo)"),
    **{name: Axiom(law) for name, law in scalar_laws.LAWS.items()},
    **{name: _definition(law) for name, law in scalar_laws.DEFINITIONS.items()},
    # Suprema and limits
    "bounded_above": _definition("bounded_above(t(x) for x in S) <=> any(all(t(x) <= c for x in S) for c)"),
    "sup_upper": Axiom("a in S and bounded_above(t(x) for x in S) => t(a) <= sup(t(x) for x in S)"),
    "sup_least": Axiom("any(x in S for x) and all(t(x) <= c for x in S) => sup(t(x) for x in S) <= c"),
    "tends": _definition(
        "tends(a, l) <=> all(any(all(abs(a(k) - l) < eps for k in m..oo) for m in Ints) for eps if eps > 0)"
    ),
    "limit": Axiom("tends(a, l) => lim(a) == l"),
    "series": _definition("sum(t(k) for k in m..oo) == lim(lambda n: sum(t(k) for k in m..n))"),
    "summable": _definition("summable(t(k) for k in m..oo) <=> any(tends(lambda n: sum(t(k) for k in m..n), l) for l)"),
    # Finite sets
    "finite_empty": Axiom("finite({})"),
    "finite_insert": Axiom("finite(S) => finite(S + {a})"),
    "finite_induction": Axiom(
        "Q({}) and all(finite(T) and a not in T and Q(T) => Q(T + {a}) for T for a) and finite(S) => Q(S)"
    ),
    "sum": _fold_law("sum", 0, "+"),
    "prod": _fold_law("prod", 1, "*"),
    # Vectors. That `inner` is symmetric is part of the ring's canonical form.
    "inner_linear": Axiom(
        "inner(u + v, w) == inner(u, w) + inner(v, w) and inner(a*u, w) == a*inner(u, w)", ("vector(u, v, w)",)
    ),
    "inner_sum": _definition(  # of a sum of vectors; the axiom `sum` is about numbers
        "finite(S) => inner(sum(v(x) for x in S), w) == sum(inner(v(x), w) for x in S)", "vector(v(x) for x)"
    ),
    "inner_positive": Axiom("inner(u, u) >= 0 and (inner(u - v, u - v) == 0 => u == v)", ("vector(u, v)",)),
    "norm": _definition("norm(u) == sqrt(inner(u, u))"),
    # Expectation
    "E_const": Axiom("integrable(c for z ~ mu) and E(c for z ~ mu) == c"),
    "E_linear": Axiom(
        "integrable(f(z) for z ~ mu) and integrable(g(z) for z ~ mu) => integrable(a*f(z) + g(z) for z ~ mu)"
        " and E(a*f(z) + g(z) for z ~ mu) == a*E(f(z) for z ~ mu) + E(g(z) for z ~ mu)"
    ),
    "E_mono": Axiom(
        "integrable(f(z) for z ~ mu) and integrable(g(z) for z ~ mu) and all(f(z) <= g(z) for z)"
        " => E(f(z) for z ~ mu) <= E(g(z) for z ~ mu)"
    ),
    "E_dominated": Axiom(
        "integrable(g(z) for z ~ mu) and all(abs(f(z)) <= abs(g(z)) for z) => integrable(f(z) for z ~ mu)"
    ),
    "E_limit": Axiom(
        "all(0 <= f(k, z) <= f(k + 1, z) for k in 1..oo for z) and all(tends(lambda k: f(k, z), g(z)) for z)"
        " and all(integrable(f(k, z) for z ~ mu) and E(f(k, z) for z ~ mu) <= c for k in 1..oo)"
        " => integrable(g(z) for z ~ mu) and E(g(z) for z ~ mu) <= c"
    ),
    "E_vector": Axiom(
        "integrable(norm(f(z)) for z ~ mu) => inner(E(f(z) for z ~ mu), w) == E(inner(f(z), w) for z ~ mu)",
        ("vector(w)",),
    ),
    "fubini": Axiom(_same("h(x, y) for x ~ mu for y ~ nu", "h(x, y) for y ~ nu for x ~ mu")),
    "resample": Axiom(f"i in Ints => {_same('h(Z) for Z ~ seq(mu)', 'h(Z[i := z]) for Z ~ seq(mu) for z ~ mu')}"),
    "coin": Axiom("E(h(b) for b ~ coin) == (h(True) + h(False))/2"),
    "choose_ae": Axiom(
        "all(any(R(x, y) for y in Reals) for x) => any(almost(R(X, g(X))) for g)", ("random(X)", "point(X)")
    ),
    # Drawing one variable afresh does not change what can be computed from it and the others.
    "independent": _definition(
        "independent(X(i, w) for i in I for w ~ mu) <=> all("
        "all(all(X(j, v) == X(j, w) for j in I if j != i) => h(v, x) == h(w, x) for v for w for x)"
        " and all(integrable(h(w, X(i, v)) for v ~ mu) for w)"
        " and integrable(E(abs(h(w, X(i, v))) for v ~ mu) for w ~ mu)"
        " => integrable(h(w, X(i, w)) for w ~ mu)"
        " and E(h(w, X(i, w)) for w ~ mu) == E(h(w, X(i, v)) for w ~ mu for v ~ mu)"
        " for i in I for h)"
    ),
    "posterior": _definition(
        "p == P(A given X) <=> all(0 <= p <= 1 for outcome) and any(all(p == q(X) for outcome) for q)"
        f" and all({_same('h(X)*indicator(A)', 'h(X)*p')} for h)"
        f" and all({_same('h(X)*indicator(not A)', 'h(X)*(1 - p)')} for h)",
        "random(p, A, X)",
    ),
}


@cache
def axiom_statement(name: str) -> Term:
    axiom = AXIOMS[name]
    given = [read(declaration) for declaration in axiom.declares]
    return state(given, (), [read(axiom.statement)], conventions=False).claims[0].term
