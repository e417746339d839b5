"""Passing to the limit in a mean or an integral."""

from symslt.derivations.base.convergence import limit_of_shift
from symslt.derivations.base.expectation import dominated
from symslt.derivations.base.integrals import as_a_mean, exists_as_a_mean, integral_dominated, weighted
from symslt.derivations.base.limits import eventually_within, tends_within_margins
from symslt.derivations.base.series import eventually_constant, limit_linear

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("A limit keeps a bound on the terms")
def limit_keeps_bound(t: Theorem) -> None:
    t.given("tends(a, l)", "all(abs(a(k)) <= c for k in 1..oo)")
    t.claim("abs(l) <= c")
    with t.suppose("abs(l) > c"):
        margin = "(abs(l) - c)/2"
        t.choose("m in 1..oo", f"all(abs(a(k) - l) <= {margin} for k in m..oo)", by=eventually_within(eps=margin))
        t.have(f"abs(a(m) - l) <= {margin}", "abs(a(m)) <= c", "False")


@lemma("Monotone convergence, for means")
def rising_means_approach(t: Theorem) -> None:
    t.given("all(0 <= u(k, z) <= u(k + 1, z) for k in 1..oo for z)", "all(tends(lambda k: u(k, z), h(z)) for z)")
    t.given("all(integrable(u(k, z) for z ~ mu) for k)", "integrable(h(z) for z ~ mu)", "c > 0")
    t.define("H = E(h(z) for z ~ mu)")
    t.claim("any(E(u(m, z) for z ~ mu) > H - c for m in 1..oo)")
    with t.suppose("all(E(u(k, z) for z ~ mu) <= H - c for k in 1..oo)"):
        t.have("H <= H - c", by=axiom("E_limit")(f="u", g="h", c="H - c"))
        t.have("False")


@lemma("Variables that are close where most of a weight lies have close means")
def means_within(t: Theorem) -> None:
    t.given(*(f"integrable({f}(z) for z ~ mu)" for f in "fghu"))
    t.given("all(abs(f(z) - g(z)) <= c + 2*(h(z) - u(z)) for z)")
    t.define(*(f"{f.upper()} = E({f}(z) for z ~ mu)" for f in "fghu"))
    t.claim("abs(F - G) <= c + 2*(H - U)")
    t.have("F - G <= c + 2*(H - U)", "G - F <= c + 2*(H - U)")


@lemma("Dominated convergence, for means")
def dominated_convergence_means(t: Theorem) -> None:
    t.given("all(tends(lambda k: f(k, z), g(z)) for z)", "integrable(h(z) for z ~ mu)")
    t.given("all(abs(f(k, z)) <= h(z) for k in 1..oo for z)")
    t.define("a(k) = E(f(k, z) for z ~ mu)", "l = E(g(z) for z ~ mu)", "H = E(h(z) for z ~ mu)")
    t.claim("tends(a, l)")
    with t.fix("z"):
        t.have("abs(g(z)) <= h(z)", by=limit_keeps_bound(a="lambda k: f(k, z)", l="g(z)", c="h(z)"))
    t.have("integrable(g(z) for z ~ mu)", by=dominated(g="h"))
    t.have("all(integrable(f(k, z) for z ~ mu) for k in 1..oo)", by=dominated(g="h"))
    with t.fix("eps > 0"):
        t.define("near(k, z) = all(abs(f(j, z) - g(z)) <= eps/2 for j in Ints if j >= k)")
        t.define("kept(k, z) = (h(z) if near(k, z) else 0)")
        with t.fix("z"):
            within = eventually_within(a="lambda k: f(k, z)", l="g(z)", eps="eps/2")
            t.choose("m in 1..oo", "near(m, z)", by=within)
            t.have("all(kept(k, z) == h(z) for k in m..oo)")
            t.have("tends(lambda k: kept(k, z), h(z))", by=eventually_constant(m="m"))
        with t.fix("k in 1..oo", "z"):
            t.have("abs(g(z)) <= h(z)", "near(k, z) => near(k + 1, z)", "0 <= kept(k, z) <= kept(k + 1, z)")
        t.have("all(integrable(kept(k, z) for z ~ mu) for k)", by=dominated(g="h"))
        rising = rising_means_approach(u="kept", h="h", c="eps/4")
        t.choose("m in 1..oo", "E(kept(m, z) for z ~ mu) > H - eps/4", by=rising)
        with t.fix("k in m..oo"):
            with t.fix("z"):
                t.have("abs(f(k, z)) <= h(z)", "abs(g(z)) <= h(z)", "near(m, z) => abs(f(k, z) - g(z)) <= eps/2")
                for case in ("near(m, z)", "not near(m, z)"):
                    with t.case(case):
                        t.have("abs(f(k, z) - g(z)) <= eps/2 + 2*(h(z) - kept(m, z))")
            close = means_within(f="lambda z: f(k, z)", g="g", h="h", u="lambda z: kept(m, z)", c="eps/2")
            t.have("abs(a(k) - l) <= eps/2 + 2*(H - E(kept(m, z) for z ~ mu))", by=close)
            t.have("abs(a(k) - l) <= eps")
        t.exhibit("any(all(abs(a(k) - l) <= eps for k in r..oo) for r in 1..oo)", "r = m")
    t.have("tends(a, l)", by=tends_within_margins)


@lemma("Sequences that agree have the same limit", "integral law")
def limit_of_equal_sequence(t: Theorem) -> None:
    t.given("tends(b, l)", "all(a(k) == b(k) for k in 1..oo)")
    t.claim("tends(a, l)")
    t.have("tends(a, l + 0)", by=limit_of_shift(a="b", b="a", l="l", c="0", s="0", m="1"))


@lemma("The limit of a multiple", "integral law")
def limit_of_multiple(t: Theorem) -> None:
    t.given("tends(a, l)")
    t.claim("tends(lambda k: c*a(k), c*l)")
    t.have("tends(lambda k: 0, 0)", by=eventually_constant(m="1"))
    t.have("tends(lambda k: c*a(k) + 0, c*l + 0)", by=limit_linear(a="a", l="l", b="lambda k: 0", u="0", c="c"))


@lemma("Dominated convergence, for integrals", "integral law")
def dominated_convergence_integrals(t: Theorem) -> None:
    t.given("all(tends(lambda k: f(k, x), g(x)) for x in S)", "integrable(h(x) for x in S)")
    t.given("all(abs(f(k, x)) <= h(x) for k in 1..oo for x in S)")
    t.claim("tends(lambda k: integral(f(k, x) for x in S), integral(g(x) for x in S))")
    t.define(f"F(k, x) = {weighted('f(k, x)')}", f"G(x) = {weighted('g(x)')}", f"H(x) = {weighted('h(x)')}")
    as_a_mean(t, "h(x)")
    with t.fix("x"):
        with t.case("x in S"):
            scaled = limit_of_multiple(a="lambda k: f(k, x)", l="g(x)", c="2*exp(abs(x))")
            t.have("tends(lambda k: 2*exp(abs(x))*f(k, x), 2*exp(abs(x))*g(x))", by=scaled)
            same = limit_of_equal_sequence(a="lambda k: F(k, x)", b="lambda k: 2*exp(abs(x))*f(k, x)", l="G(x)")
            t.have("G(x) == 2*exp(abs(x))*g(x)", "tends(lambda k: 2*exp(abs(x))*f(k, x), G(x))")
            t.have("tends(lambda k: F(k, x), G(x))", by=same)
        with t.case("x not in S"):
            t.have("tends(lambda k: F(k, x), G(x))", by=eventually_constant(m="1"))
    with t.fix("k in 1..oo", "x"):
        t.have("exp(abs(x)) > 0", "x in S => abs(f(k, x)) <= h(x)", "abs(F(k, x)) <= H(x)")
    t.define("b(k) = E(F(k, x) for x ~ Laplace(0, 1))", "l = E(G(x) for x ~ Laplace(0, 1))")
    t.have("tends(b, l)", by=dominated_convergence_means(f="F", g="G", h="H", mu="Laplace(0, 1)"))
    exists_as_a_mean(t, "g(x)")
    with t.fix("k in 1..oo"):
        t.have("integrable(f(k, x) for x in S)", by=integral_dominated(g="h", T="S"))
        as_a_mean(t, "f(k, x)")
    t.have("tends(lambda k: integral(f(k, x) for x in S), l)", by=limit_of_equal_sequence(b="b", l="l"))
