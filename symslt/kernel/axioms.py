"""The axioms and definitions, in the formula language. Free names are arbitrary, at any sort that fits.

They are read without their definedness conditions: outside its domain a term has some value, and the guards written
here are all that keeps a proof from saying which.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from symslt.formula import read
from symslt.kernel import named_laws, scalar_laws
from symslt.kernel.statement import state
from symslt.kernel.terms import Term


class AxiomText(NamedTuple):
    statement: str
    declares: tuple[str, ...] = ()
    is_definition: bool = False


def _definition(statement: str, *declares: str) -> AxiomText:
    return AxiomText(statement, declares, True)


def _fold_law(kind: str, unit: int, sign: str) -> AxiomText:
    return AxiomText(
        f"{kind}(t(x) for x in {{}}) == {unit} and (finite(S) and a not in S =>"
        f" {kind}(t(x) for x in S + {{a}}) == {kind}(t(x) for x in S) {sign} t(a))"
    )


def _same(left: str, right: str, first: str = "E", second: str = "E") -> str:
    """One expectation or integral is defined if and only if the other is, and then they are equal."""
    both = f"integrable({left}) <=> integrable({right})"
    return f"({both}) and (integrable({left}) => {first}({left}) == {second}({right}))"


def _first_order(error: str, size: str) -> str:
    """The error of an approximation at x is small beside the step h."""
    return f"all(any(all(abs({error}) <= eps*{size} for h if {size} <= r) for r if r > 0) for eps if eps > 0)"


AXIOMS: dict[str, AxiomText] = {
    # Functions and sequences
    "ext": AxiomText("all(f(x) == g(x) for x) => f == g"),
    "seq_at": AxiomText("i in Ints => [t(j) for j in Ints][i] == t(i)"),
    "seq_ext": AxiomText("all(Z[i] == W[i] for i in Ints) => Z == W", ("sequence(Z, W)",)),
    # Numbers
    "induction": AxiomText("m in Ints and Q(m) and all(Q(k) => Q(k + 1) for k in m..oo) => all(Q(k) for k in m..oo)"),
    **{name: AxiomText(law) for name, law in scalar_laws.LAWS.items()},
    **{name: _definition(law) for name, law in scalar_laws.DEFINITIONS.items()},
    # Suprema and limits
    "bounded_above": _definition("bounded_above(t(x) for x in S) <=> any(all(t(x) <= c for x in S) for c)"),
    "sup_upper": AxiomText("a in S and bounded_above(t(x) for x in S) => t(a) <= sup(t(x) for x in S)"),
    "sup_least": AxiomText("any(x in S for x) and all(t(x) <= c for x in S) => sup(t(x) for x in S) <= c"),
    "tends": _definition(
        "tends(a, l) <=> all(any(all(abs(a(k) - l) < eps for k in m..oo) for m in Ints) for eps if eps > 0)"
    ),
    "limit": AxiomText("tends(a, l) => lim(a) == l"),
    "series": _definition("sum(t(k) for k in m..oo) == lim(lambda n: sum(t(k) for k in m..n))"),
    "summable": _definition("summable(t(k) for k in m..oo) <=> any(tends(lambda n: sum(t(k) for k in m..n), l) for l)"),
    # Finite sets
    "finite_empty": AxiomText("finite({})"),
    "finite_insert": AxiomText("finite(S) => finite(S + {a})"),
    "finite_induction": AxiomText(
        "Q({}) and all(finite(T) and a not in T and Q(T) => Q(T + {a}) for T for a) and finite(S) => Q(S)"
    ),
    "sum": _fold_law("sum", 0, "+"),
    "prod": _fold_law("prod", 1, "*"),
    # Vectors. That `inner` is symmetric is part of the ring's canonical form.
    "inner_linear": AxiomText(
        "inner(u + v, w) == inner(u, w) + inner(v, w) and inner(a*u, w) == a*inner(u, w)", ("vector(u, v, w)",)
    ),
    "inner_sum": _definition(  # of a sum of vectors; the axiom `sum` is about numbers
        "finite(S) => inner(sum(v(x) for x in S), w) == sum(inner(v(x), w) for x in S)", "vector(v(x) for x)"
    ),
    "inner_positive": AxiomText("inner(u, u) >= 0 and (inner(u - v, u - v) == 0 => u == v)", ("vector(u, v)",)),
    "norm": _definition("norm(u) == sqrt(inner(u, u))"),
    # Expectation
    "E_const": AxiomText("integrable(c for z ~ mu) and E(c for z ~ mu) == c"),
    "E_linear": AxiomText(
        "integrable(f(z) for z ~ mu) and integrable(g(z) for z ~ mu) => integrable(a*f(z) + g(z) for z ~ mu)"
        " and E(a*f(z) + g(z) for z ~ mu) == a*E(f(z) for z ~ mu) + E(g(z) for z ~ mu)"
    ),
    "E_mono": AxiomText(
        "integrable(f(z) for z ~ mu) and integrable(g(z) for z ~ mu) and all(f(z) <= g(z) for z)"
        " => E(f(z) for z ~ mu) <= E(g(z) for z ~ mu)"
    ),
    "E_dominated": AxiomText(
        "integrable(g(z) for z ~ mu) and all(abs(f(z)) <= abs(g(z)) for z) => integrable(f(z) for z ~ mu)"
    ),
    "E_limit": AxiomText(
        "all(0 <= f(k, z) <= f(k + 1, z) for k in 1..oo for z) and all(tends(lambda k: f(k, z), g(z)) for z)"
        " and all(integrable(f(k, z) for z ~ mu) and E(f(k, z) for z ~ mu) <= c for k in 1..oo)"
        " => integrable(g(z) for z ~ mu) and E(g(z) for z ~ mu) <= c"
    ),
    "E_vector": AxiomText(
        "integrable(norm(f(z)) for z ~ mu) => inner(E(f(z) for z ~ mu), w) == E(inner(f(z), w) for z ~ mu)",
        ("vector(w)",),
    ),
    "fubini": AxiomText(_same("h(x, y) for x ~ mu for y ~ nu", "h(x, y) for y ~ nu for x ~ mu")),
    "resample": AxiomText(f"i in Ints => {_same('h(Z) for Z ~ seq(mu)', 'h(Z[i := z]) for Z ~ seq(mu) for z ~ mu')}"),
    "coin": AxiomText("E(h(b) for b ~ coin) == (h(True) + h(False))/2"),
    "choose_ae": AxiomText(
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
    # Derivatives. The rule `differentiate` gives those of explicit terms.
    "has_derivative": _definition(f"has_derivative(f, x, d) <=> {_first_order('f(x + h) - f(x) - d*h', 'abs(h)')}"),
    "has_gradient": _definition(
        f"has_gradient(f, x, g) <=> {_first_order('f(x + h) - f(x) - inner(g, h)', 'norm(h)')}", "vector(x, g)"
    ),
    "derivative_value": _definition("has_derivative(f, x, d) => derivative(f, x) == d"),
    "gradient_value": _definition("has_gradient(f, x, g) => gradient(f, x) == g"),
    # Integrals. One is a mean under any law with a positive density, so it has all the properties of a mean.
    "integral_as_mean": _definition(
        _same("f(x) for x in S", "(2*exp(abs(x))*f(x) if x in S else 0) for x ~ Laplace(0, 1)", "integral")
    ),
    "oriented_integral": _definition(
        "integral(f(x) for x from a to b)"
        " == integral(f(x) for x in Reals if a < x and x < b) - integral(f(x) for x in Reals if b < x and x < a)"
    ),
    "newton_leibniz": AxiomText(
        "a <= b and all(has_derivative(F, x, f(x)) and f(x) >= c for x in Reals if a <= x and x <= b)"
        " => integrable(f(x) for x in Reals if a <= x and x <= b)"
        " and integral(f(x) for x in Reals if a <= x and x <= b) == F(b) - F(a)"
    ),
    "integral_substitution": AxiomText(
        "all(has_derivative(g, x, d(x)) for x in S) and all(g(x) == g(y) => x == y for x in S for y in S) => "
        + _same("f(y) for y in {g(x) for x in S}", "f(g(x))*abs(d(x)) for x in S", "integral", "integral")
    ),
    # Laws
    "has_law": _definition(f"X ~ nu <=> all({_same('h(X)', 'h(x) for x ~ nu')} for h)", "random(X)"),
    "law_with_density": AxiomText(
        "all(p(x) >= 0 for x) and integrable(p(x) for x in Reals) and integral(p(x) for x in Reals) == 1 => "
        + _same("h(x) for x ~ with_density(p)", "h(x)*p(x) for x in Reals", "E", "integral")
    ),
    "law_with_mass": AxiomText(
        "all(p(k) >= 0 for k in 0..oo) and summable(p(k) for k in 0..oo) and sum(p(k) for k in 0..oo) == 1"
        " => (integrable(h(x) for x ~ with_mass(p)) <=> summable(abs(h(k))*p(k) for k in 0..oo))"
        " and (integrable(h(x) for x ~ with_mass(p)) => E(h(x) for x ~ with_mass(p)) == sum(h(k)*p(k) for k in 0..oo))"
    ),
    **{f"law_{name}": _definition(equation) for name, equation in named_laws.DEFINITIONS.items()},
    # Lebesgue's decomposition: off a null set of mu, the law nu has a density with respect to mu.
    "radon_nikodym": AxiomText(
        "all(density_ratio(nu, mu, x) >= 0 for x) and any(P(x in N for x ~ mu) == 0 and all("
        + _same("h(x)*indicator(x not in N) for x ~ nu", "h(x)*density_ratio(nu, mu, x) for x ~ mu")
        + " for h) for N)"
    ),
    "absolutely_continuous": _definition(
        "absolutely_continuous(nu, mu) <=> all(P(x in N for x ~ mu) == 0 => P(x in N for x ~ nu) == 0 for N)"
    ),
    # Conditioning. To draw X, and then the rest given X, is to draw everything at once.
    "disintegration": AxiomText(
        _same("h(X(w), w) for w ~ mu", "h(X(w), v) for w ~ mu for v ~ conditional_law(mu, X, X(w))")
    ),
    "measurable": _definition(
        "measurable(Y, X) <=> all(any(all(X == x => Y == y for outcome) for y) for x)", "random(X, Y)"
    ),
}


@cache
def axiom_statement(name: str) -> Term:
    axiom = AXIOMS[name]
    given = [read(declaration) for declaration in axiom.declares]
    return state(given, (), [read(axiom.statement)], conventions=False).claims[0].term
