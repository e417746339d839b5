"""Means of unbounded variables: by domination, and from the means of their truncations."""

from symslt.derivations.base.bounds import max_attained
from symslt.derivations.base.expectation import dominated, domination
from symslt.derivations.base.limits import integer_above
from symslt.derivations.base.series import eventually_constant
from symslt.derivations.base.sums import term_below_sum

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("A variable with exponential moments on both sides is integrable", "mean law")
def integrable_by_moments(t: Theorem) -> None:
    t.given("integrable(exp(f(z)) for z ~ mu)", "integrable(exp(-f(z)) for z ~ mu)")
    t.claim("integrable(f(z) for z ~ mu)")
    t.have("integrable(f(z) for z ~ mu)", by=dominated(g="lambda z: exp(f(z)) + exp(-f(z))"))


@lemma("A constant in an exponent is a factor", "mean law")
def integrable_shifted_exponent(t: Theorem) -> None:
    t.given("integrable(exp(f(z)) for z ~ mu)")
    t.claim("integrable(exp(f(z) + c) for z ~ mu)")
    t.have("integrable(exp(f(z) + c) for z ~ mu)", by=dominated(g="lambda z: exp(c)*exp(f(z))"))


@lemma("A function of a maximum is integrable if it is so of each term", "mean law")
def integrable_at_maximum(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)", "all(integrable(g(f(x, z), z) for z ~ mu) for x in S)")
    t.define("top(z) = g(sup(f(x, z) for x in S), z)", "total(z) = sum(abs(g(f(x, z), z)) for x in S)")
    t.claim("integrable(top(z) for z ~ mu)")
    with t.fix("z"):
        t.choose("a in S", "f(a, z) == sup(f(x, z) for x in S)", by=max_attained)
        t.have("abs(g(f(a, z), z)) <= total(z)", by=term_below_sum(a="a"))
        t.have("abs(top(z)) <= total(z)")
    t.have("integrable(top(z) for z ~ mu)", by=dominated(g="total"))


@lemma("Linearity")
def mean_of_difference(t: Theorem) -> None:
    t.given("random(U, V, W)", "integrable(U)", "integrable(V)", "W == U - V")
    t.claim("E(W) == E(U) - E(V)")
    t.have("integrable(W)", by=domination(Y="abs(U) + abs(V)"))


@lemma("Integrands that are close have close double expectations")
def close_means(t: Theorem) -> None:
    t.given("all(integrable(f(x, y) for y ~ nu) for x)", "integrable(E(abs(f(x, y)) for y ~ nu) for x ~ mu)")
    t.given("all(abs(g(x, y) - f(x, y)) <= c for x for y)")
    t.claim("all(integrable(g(x, y) for y ~ nu) for x)", "integrable(E(abs(g(x, y)) for y ~ nu) for x ~ mu)")
    t.claim("abs(E(g(x, y) for x ~ mu for y ~ nu) - E(f(x, y) for x ~ mu for y ~ nu)) <= c")
    by_domination = axiom("E_dominated")
    with t.fix("x"):
        t.have("integrable(g(x, y) for y ~ nu)", by=by_domination(g="lambda y: abs(f(x, y)) + c"))
    t.have("all(0 <= E(abs(g(x, y)) for y ~ nu) <= E(abs(f(x, y)) for y ~ nu) + c for x)")
    t.have(
        "integrable(E(abs(g(x, y)) for y ~ nu) for x ~ mu)",
        by=by_domination(g="lambda x: E(abs(f(x, y)) for y ~ nu) + c"),
    )
    t.have("all(-c <= E(g(x, y) for y ~ nu) - E(f(x, y) for y ~ nu) <= c for x)")
    t.have("-c <= E(g(x, y) for x ~ mu for y ~ nu) - E(f(x, y) for x ~ mu for y ~ nu) <= c")


@lemma("Monotone convergence")
def truncated_means(t: Theorem) -> None:
    t.define("cut(k, z) = w(z)*indicator(u(z) <= k)")
    t.given("all(E(cut(k, z) for z ~ mu) <= c for k in 1..oo)", "all(w(z) >= 0 for z)")
    t.claim("E(w(z) for z ~ mu) <= c")
    with t.fix("z"):
        t.choose("m in 1..oo", "m >= u(z)", by=integer_above)
        t.have("tends(lambda k: cut(k, z), w(z))", by=eventually_constant(m="m"))
    t.have("E(w(z) for z ~ mu) <= c", by=axiom("E_limit")(f="cut", g="w", c="c"))


@lemma("Monotone convergence")
def nonnegative_truncation(t: Theorem) -> None:
    """The same, for a random variable, whose cut can then be named in a citation."""
    t.given("random(W, U)", "W >= 0", "all(E(W*indicator(U <= k)) <= c for k in 1..oo)")
    t.claim("E(W) <= c")
    t.have("E(W) <= c", by=truncated_means)


@lemma("Dominated convergence")
def integrable_truncation(t: Theorem) -> None:
    t.given("random(W, U)", "integrable(W)", "all(E(W*indicator(U <= k)) == 0 for k in 1..oo)")
    t.claim("E(W) == 0")
    for sign in "+-":
        part = f"abs(W) {sign} W"
        with t.fix("k in 1..oo"):
            t.chain(f"E(({part})*indicator(U <= k))")
            t.step(f"<= E(abs(W) {sign} W*indicator(U <= k))")
            t.step("= E(abs(W))")
        t.have(f"E({part}) <= E(abs(W))", by=nonnegative_truncation(W=part, U="U", c="E(abs(W))"))


@lemma("A supremum is integrable between one of its terms and a bound on them all", "mean law")
def supremum_integrable(t: Theorem) -> None:
    t.given("all(f(x, z) <= g(z) for z for x in S)", "integrable(g(z) for z ~ mu)", "any(x in S for x)")
    t.given("all(integrable(f(x, z) for z ~ mu) for x in S)")
    t.define("top(z) = sup(f(x, z) for x in S)")
    t.claim("integrable(top(z) for z ~ mu)")
    t.choose("a in S")
    with t.fix("w"):
        t.have("all(f(x, w) <= g(w) for x in S)", "f(a, w) <= top(w) <= g(w)")
        t.have("abs(top(w)) <= abs(abs(f(a, w)) + abs(g(w)))")
    t.have("integrable(top(z) for z ~ mu)", by=dominated(g="lambda z: abs(f(a, z)) + abs(g(z))"))
