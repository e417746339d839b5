"""Covering numbers

A class of real functions takes infinitely many values on a sample, so its patterns cannot be counted. But functions
that are close to each other deviate alike, and may be counted as one. The covering number is the least number of
balls of a given radius that hold the whole class, and it takes the place of the growth function in the union bound.
"""

from symslt.derivations.base.covers import has_centre
from symslt.derivations.base.union_bounds import union_of_events
from symslt.derivations.concentration import hoeffding_two_sided, union_bound
from symslt.derivations.covering_lemmas import (
    clipped_cover,
    clipped_sup_cover,
    close_deviations,
    close_signed_means,
    covering_integrable,
    uniformly_within,
)
from symslt.derivations.definitions import covering_number, empirical_risk, risk, sup_covering_number, uniform_deviation
from symslt.derivations.symmetrization import rademacher_symmetrization
from symslt.derivations.uniform import hoeffding_mean

from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem


@theorem("The uniform deviation by a cover in the supremum norm", source='Rossi 2008, "Concentration"')
def sup_norm_covering(t: Theorem) -> None:
    """Replacing a cost by the centre of its ball moves the risk and the empirical risk by at most the radius each, and
    the centres are finitely many. A smaller radius leaves more of $\\varepsilon$ to the exponent, and needs more
    balls."""
    t.given("sample(Z, D)", "integer(n)", "n >= 1", "B > 0", "all(a <= c(g, z) <= a + B for g in G for z)", "eps > 0")
    t.use(risk, empirical_risk)
    t.define("Dev = sup(abs(L(g) - L_n(g)) for g in G)", "F = {c(g) for g in G}")
    t.use(sup_covering_number)
    t.given("any(covers_inf(C, eps/3, F) for C)")
    t.claim("P(Dev >= eps) <= 2*N_inf(eps/3, F)*exp(-2*n*eps^2/(9*B^2))")
    t.claim(
        "all(P(Dev >= eps) <= 2*N_inf(r, F)*exp(-2*n*(eps - 2*r)^2/B^2)"
        " for r if r < eps/2 and any(covers_inf(C, r, F) for C))"
    )

    t.define("gap(h) = abs(E(h(z) for z ~ D) - 1/n*sum(h(Z[i]) for i in 1..n))")
    with t.fix("r < eps/2", "any(covers_inf(C, r, F) for C)") as any_radius:
        t.say("Clipping a centre to the range of the costs takes it no further from any of them.")
        least = clipped_sup_cover(c="c", G="G", r="r", a="a", b="a + B")
        t.choose(
            "covers_inf(K, r, F) and card(K) <= N_inf(r, F) and all(all(a <= h(z) <= a + B for z) for h in K)", by=least
        )
        t.choose("g_0 in G")
        t.have("any(h in K for h)", by=has_centre(near=uniformly_within("r"), A="F", K="K", a="c(g_0)"))
        with t.fix("g in G"):
            t.have("c(g) in F")
            t.choose("h in K", "all(abs(c(g, z) - h(z)) <= r for z)")
            t.have("abs(L(g) - L_n(g)) <= gap(h) + 2*r", by=close_deviations(f="c(g)", h="h", r="r"))
            t.have("abs(L(g) - L_n(g)) <= max(gap(k) for k in K) + 2*r")
        t.have("Dev <= max(gap(h) for h in K) + 2*r")
        t.chain("P(Dev >= eps)")
        t.step("<= P(max(gap(h) for h in K) >= eps - 2*r)")
        t.step("<= sum(P(gap(h) >= eps - 2*r) for h in K)", by=union_bound)
        t.step("<= sum(2*exp(-2*n*(eps - 2*r)^2/B^2) for h in K)", by=hoeffding_mean(a="a", b="a + B"))
        t.step("<= 2*N_inf(r, F)*exp(-2*n*(eps - 2*r)^2/B^2)")
    t.choice("r = eps/3", "0 <= r < eps/2", "any(covers_inf(C, r, F) for C)")
    t.chain("P(Dev >= eps)")
    t.step("<= 2*N_inf(r, F)*exp(-2*n*(eps - 2*r)^2/B^2)", by=any_radius(r="r"))


@theorem("Pollard's inequality", source='Pollard 1984, as quoted in Rossi 2008, "Uniform convergence"')
def pollard_covering(t: Theorem) -> None:
    """After symmetrization the class matters only through its values on the sample, so it is enough to cover those, and
    only in the mean. The cover depends on the sample, and is chosen once the sample is fixed. The losses of a class of
    rules, for any cost with values in $[0, B]$, are such a class."""
    t.given("sample(Z, D)", "signs(sigma)", "integer(n)", "n >= 1", "B > 0", "eps > 0")
    t.given("all(0 <= f(z) <= B for f in F for z)")
    t.use(uniform_deviation)
    t.define("F_Z = {(lambda i: f(Z[i])) for f in F}")
    t.use(covering_number)
    t.claim("P(Dev > eps) <= 8*E(N(eps/8, F_Z))*exp(-n*eps^2/(128*B^2))")

    t.define("T(v) = 1/n*sum(sigma[i]*v[i] for i in 1..n)", "q = exp(-n*eps^2/(128*B^2))")
    t.define("R = sup(abs(1/n*sum(sigma[i]*f(Z[i]) for i in 1..n)) for f in F)")
    finite = covering_integrable(mu="seq(D)", c="lambda Z, f, i: f(Z[i])", F="F", n="n", r="eps/8", a="0", b="B")
    t.have("any(covers(C, eps/8, F_Z) for C)", "E(N(eps/8, F_Z)) >= 1", by=finite)
    terms = hoeffding_two_sided(X="lambda i: sigma[i]*v[i]/n", a="lambda i: -B/n", b="lambda i: B/n")
    with t.fix("all(0 <= v[i] <= B for i in 1..n)") as one_centre:
        t.have("sum((2*B/n)^2 for i in 1..n) = 4*B^2/n")
        t.chain("P(abs(T(v)) >= eps/8)")
        t.step("= P(abs(T(v) - E(T(v))) >= eps/8)", why="the signs are fair")
        t.step("<= 2*exp(-2*(eps/8)^2/sum((2*B/n)^2 for i in 1..n))", by=terms)
        t.step("= 2*q")
    with t.fix("Z") as given_the_sample:
        least = clipped_cover(c="lambda f, i: f(Z[i])", F="F", n="n", r="eps/8", a="0", b="B")
        t.choose(
            "covers(K, eps/8, F_Z) and card(K) <= N(eps/8, F_Z) and all(all(0 <= v[i] <= B for i) for v in K)", by=least
        )
        with t.fix("sigma", "R > eps/4"):
            t.choose("f in F", "abs(1/n*sum(sigma[i]*f(Z[i]) for i in 1..n)) > eps/4")
            t.define("u(i) = f(Z[i])")
            t.have("u in F_Z")
            t.choose("v in K", "dist(u, v) <= eps/8")
            t.have(
                "abs(T(u)) <= abs(T(v)) + dist(u, v)",
                by=close_signed_means(s="lambda i: sigma[i]", u="u", v="v", n="n"),
            )
            t.have("any(abs(T(w)) >= eps/8 for w in K)")
        t.chain("P(R > eps/4)")
        t.step("<= P(any(abs(T(v)) >= eps/8 for v in K))")
        t.step("<= sum(P(abs(T(v)) >= eps/8) for v in K)", by=union_of_events, why="a union bound")
        t.step("<= sum(2*q for v in K)", by=one_centre)
        t.step("<= 2*N(eps/8, F_Z)*q")
    with t.case("n*eps^2 >= 2*B^2"):
        t.chain("P(Dev > eps)")
        t.step("<= 4*P(R > eps/4 for sigma for Z)", by=rademacher_symmetrization(a="0", B="B", c="0"))
        t.step("= 4*P(R > eps/4 for Z for sigma)", by="fubini")
        t.step("<= 4*E(2*N(eps/8, F_Z)*q)", by=given_the_sample)
        t.step("= 8*E(N(eps/8, F_Z))*q")
    with t.case("n*eps^2 < 2*B^2"):
        t.have("n*eps^2/(128*B^2) <= 1/64", "8*q >= 1", "P(Dev > eps) <= 1")
        t.have("P(Dev > eps) <= 8*E(N(eps/8, F_Z))*q")
