"""Information

Relative entropy is the price of changing one law for another within a mean. That one fact works both ways. It gives
upper bounds, where a learner pays for the distance of its choice from a prior; and lower bounds, since no test can
tell apart laws that are close.
"""

from symslt.derivations.base.density_ratios import (
    change_of_measure_by_ratio,
    density_ratio_is_a_density,
    relative_density,
)
from symslt.derivations.base.divergences import KL, TV, divergence_by_a_density, variation_attained, variation_for_means
from symslt.derivations.base.finite_divergences import entropy_term_young
from symslt.derivations.base.sample_divergences import pinsker_for_sample_means
from symslt.derivations.concentration import hoeffding, hoeffding_lemma, markov, union_bound
from symslt.derivations.definitions import empirical_risk, risk
from symslt.derivations.information_lemmas import square_exponential_moment

from symslt.proof.definitions import Definition, Setting, definition, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem


@definition("Finite relative entropy", words="{nu} has a finite divergence from {mu}")
def finite_KL(d: Definition) -> None:
    """The divergence is finite if there is a density $\\rho$, and $\\rho \\log \\rho$ has a mean."""
    d.means(
        "finite_KL(nu, mu)",
        "(absolutely_continuous(nu, mu) and integrable((density_ratio(nu, mu, x)*log(density_ratio(nu, mu, x))"
        " if density_ratio(nu, mu, x) > 0 else 0) for x ~ mu))",
    )


@theorem("The Donsker-Varadhan inequality")
def donsker_varadhan(t: Theorem) -> None:
    """A mean under $\\nu$ is bounded by an exponential moment under $\\mu$, at the price of the divergence."""
    t.use(KL, finite_KL)
    t.given("finite_KL(nu, mu)", "integrable(h(x) for x ~ nu)", "integrable(exp(h(x)) for x ~ mu)")
    t.define("W = E(exp(h(x)) for x ~ mu)")
    t.claim("E(h(x) for x ~ nu) <= KL(nu, mu) + log(W)")

    t.define("rho(x) = density_ratio(nu, mu, x)", "k(x) = (rho(x)*log(rho(x)) if rho(x) > 0 else 0)")
    t.have("E(rho(x) for x ~ mu) = 1", by=density_ratio_is_a_density)
    t.have("all(h(x)*rho(x) <= k(x) + rho(x)*log(W) + exp(h(x))/W - rho(x) for x)", by=entropy_term_young(q="1", w="W"))
    t.chain("E(h(x) for x ~ nu)")
    t.step("= E(h(x)*rho(x) for x ~ mu)", by=change_of_measure_by_ratio)
    t.step("<= E(k(x) + rho(x)*log(W) + exp(h(x))/W - rho(x) for x ~ mu)")
    t.step("= KL(nu, mu) + log(W)", why="linearity")


@theorem("The Gibbs law attains the bound")
def gibbs_law(t: Theorem) -> None:
    """So where $h$ has a mean under the Gibbs law, the log-moment is the largest value of a mean less a divergence."""
    t.use(KL, relative_density)
    t.given("integrable(exp(h(x)) for x ~ mu)", "integrable(h(x) for x ~ nu)")
    t.define("W = E(exp(h(x)) for x ~ mu)")
    t.given("relative_density(lambda x: exp(h(x))/W, nu, mu)")
    t.claim("E(h(x) for x ~ nu) = KL(nu, mu) + log(W)")

    t.have("all(log(exp(h(x))/W) = h(x) - log(W) for x)")
    t.chain("E(h(x) for x ~ nu) - log(W)")
    t.step("= E(log(exp(h(x))/W) for x ~ nu)")
    t.step("= KL(nu, mu)", by=divergence_by_a_density(r="lambda x: exp(h(x))/W"))


@theorem("Pinsker's inequality")
def pinsker(t: Theorem) -> None:
    """Laws of small divergence give nearly the same probability to every event."""
    t.use(KL, TV, finite_KL)
    t.given("finite_KL(nu, mu)")
    t.claim("TV(nu, mu) <= sqrt(KL(nu, mu)/2)")

    t.choose("P(x in A for x ~ mu) - P(x in A for x ~ nu) = TV(nu, mu)", by=variation_attained)
    t.define("h(x) = 4*TV(nu, mu)*(P(y in A for y ~ mu) - indicator(x in A))")
    t.have("E(exp(h(x)) for x ~ mu) <= exp(2*TV(nu, mu)^2)", by=hoeffding_lemma)
    t.chain("4*TV(nu, mu)^2")
    t.step("= E(h(x) for x ~ nu)")
    t.step("<= KL(nu, mu) + log(E(exp(h(x)) for x ~ mu))", by=donsker_varadhan(h="h"))
    t.step("<= KL(nu, mu) + 2*TV(nu, mu)^2")


@theorem("Gibbs' inequality")
def gibbs(t: Theorem) -> None:
    """Relative entropy is not negative, and vanishes only between laws that agree on every event."""
    t.use(KL, TV, finite_KL)
    t.given("finite_KL(nu, mu)")
    t.claim("KL(nu, mu) >= 0", "KL(nu, mu) = 0 => P(A(x) for x ~ nu) = P(A(x) for x ~ mu)")

    t.have("E(0 for x ~ nu) <= KL(nu, mu) + log(E(exp(0) for x ~ mu))", by=donsker_varadhan(h="lambda x: 0"))
    t.have("abs(P(A(x) for x ~ nu) - P(A(x) for x ~ mu)) <= sqrt(KL(nu, mu)/2)", by=pinsker)


@setting("Costs between 0 and 1")
def unit_costs(s: Setting) -> None:
    s.given("sample(Z, D)", "n in 1..oo", "all(0 <= c(g, z) <= 1 for g for z)", "0 < delta < 1")
    s.use(risk, empirical_risk)


@theorem("Occam's razor")
def occam(t: Theorem) -> None:
    """Share the probability of failure among countably many rules, by weights that are fixed before the sample. If the
    $k$th rule has a prefix code of $\\ell$ bits, the weight $2^{-\\ell}$ will do: short rules generalise better."""
    t.use(unit_costs)
    t.given("all(p[k] >= 0 for k in 1..oo)", "sum(p[k] for k in 1..oo) <= 1")
    t.define("r(w) = sqrt(log(1/(w*delta))/(2*n))")
    t.claim("P(all(L(h[k]) <= L_n(h[k]) + r(p[k]) for k in 1..oo if p[k] > 0)) >= 1 - delta")

    t.define("bad(k) = (p[k] > 0 and L(h[k]) - L_n(h[k]) > r(p[k]))")
    t.have("all(p[k] <= 1 for k in 1..oo)", by="term_below_series")
    with t.fix("k in 1..oo"):
        with t.case("p[k] > 0"):
            t.chain("P(bad(k))")
            t.step("<= P(L(h[k]) - L_n(h[k]) > r(p[k]))")
            t.step("<= exp(-2*n*r(p[k])^2)", by=hoeffding)
            t.step("= delta*p[k]")
        with t.case("p[k] = 0"):
            t.have("P(bad(k)) <= delta*p[k]")
    t.have("sum(P(bad(k)) for k in 1..oo) <= sum(delta*p[k] for k in 1..oo)", by="comparison_test")
    t.chain("P(any(bad(k) for k in 1..oo))")
    t.step("<= sum(P(bad(k)) for k in 1..oo)", by=union_bound)
    t.step("<= delta")


@theorem("The PAC-Bayes bound")
def pac_bayes(t: Theorem) -> None:
    """McAllester's bound is Occam's razor for a rule that is drawn at random. The prior $\\mu$ is fixed before the
    sample. The bound holds for all the laws $\\nu$ at once, so also for one that was learned."""
    t.use(unit_costs, KL, finite_KL)
    t.given("n >= 2")
    t.define("r(nu) = sqrt((KL(nu, mu) + log(n/delta))/(2*(n - 1)))")
    t.claim("P(all(E(L(g) for g ~ nu) <= E(L_n(g) for g ~ nu) + r(nu) for nu if finite_KL(nu, mu))) >= 1 - delta")

    t.define("G(g) = max(L(g) - L_n(g), 0)", "W = E(exp(2*(n - 1)*G(g)^2) for g ~ mu)")
    with t.fix("g"):
        t.have("all(P(L(g) - L_n(g) >= eps) <= exp(-2*n*eps^2) for eps if eps > 0)", by=hoeffding)
        t.have("E(exp(2*(n - 1)*G(g)^2)) <= n", by=square_exponential_moment(X="L(g) - L_n(g)"))
    t.chain("E(W)")
    t.step("= E(E(exp(2*(n - 1)*G(g)^2)) for g ~ mu)", by="fubini")
    t.step("<= n")
    t.have("P(W <= n/delta) >= 1 - delta", by=markov)
    with t.fix("Z", "W <= n/delta"), t.fix("nu", "finite_KL(nu, mu)"):
        t.chain("2*(n - 1)*E(G(g) for g ~ nu)^2")
        t.step("<= E(2*(n - 1)*G(g)^2 for g ~ nu)", by="jensen")
        t.step("<= KL(nu, mu) + log(W)", by=donsker_varadhan(h="lambda g: 2*(n - 1)*G(g)^2"))
        t.step("<= KL(nu, mu) + log(n/delta)")
        t.chain("E(L(g) for g ~ nu)")
        t.step("<= E(L_n(g) for g ~ nu) + E(G(g) for g ~ nu)")
        t.step("<= E(L_n(g) for g ~ nu) + r(nu)")


@setting("Two candidates")
def two_candidates(s: Setting) -> None:
    """The parameter is $\\theta_0$ if the law of the data is $\\mu$, and $\\theta_1$ if it is $\\nu$. The error of an
    estimate is measured by a distance $d$."""
    s.given("all(d(a, b) >= 0 for a for b)", "all(d(a, b) <= d(u, a) + d(u, b) for a for b for u)")
    s.define("Delta = d(theta_0, theta_1)")


@theorem("Le Cam's two-point method")
def le_cam(t: Theorem) -> None:
    """An estimate that is near one parameter is far from the other, and if the laws overlap it cannot know which."""
    t.use(two_candidates, TV)
    t.define("R_0 = E(d(T(x), theta_0) for x ~ mu)", "R_1 = E(d(T(x), theta_1) for x ~ nu)")
    t.given("integrable(d(T(x), theta_0) for x ~ mu)", "integrable(d(T(x), theta_1) for x ~ nu)")
    t.claim("max(R_0, R_1) >= Delta/2*(1 - TV(nu, mu))")

    t.define("h(x) = min(d(T(x), theta_0), Delta)")
    t.have("all(0 <= h(x) <= Delta and d(T(x), theta_1) >= Delta - h(x) for x)", why="the triangle inequality")
    t.have("abs(E(h(x) for x ~ nu) - E(h(x) for x ~ mu)) <= Delta*TV(nu, mu)", by=variation_for_means(a="0", b="Delta"))
    t.chain("R_0 + R_1")
    t.step(">= E(h(x) for x ~ mu) + E(Delta - h(x) for x ~ nu)")
    t.step(">= Delta*(1 - TV(nu, mu))")


@theorem("Le Cam's method for a sample")
def le_cam_sample(t: Theorem) -> None:
    """The divergence of $n$ independent points is $n$ times that of one. So no estimate resolves parameters whose laws
    have a divergence much below $1/n$."""
    t.use(two_candidates, KL, finite_KL)
    t.given("n in 0..oo", "finite_KL(nu, mu)")
    t.define("T_n(z) = T([z[i] for i in 1..n])")
    t.define("R_0 = E(d(T_n(z), theta_0) for z ~ seq(mu))", "R_1 = E(d(T_n(z), theta_1) for z ~ seq(nu))")
    t.given("integrable(d(T_n(z), theta_0) for z ~ seq(mu))", "integrable(d(T_n(z), theta_1) for z ~ seq(nu))")
    t.claim("max(R_0, R_1) >= Delta/2*(1 - sqrt(n*KL(nu, mu)/2))")

    t.define("h(z) = min(d(T_n(z), theta_0), Delta)", "gap = E(h(z) for z ~ seq(nu)) - E(h(z) for z ~ seq(mu))")
    t.have("all(0 <= h(z) <= Delta and d(T_n(z), theta_1) >= Delta - h(z) for z)", why="the triangle inequality")
    t.have("gap^2 <= Delta^2*n*KL(nu, mu)/2", by=pinsker_for_sample_means(h="lambda U: h(U)", a="0", b="Delta"))
    t.chain("R_0 + R_1")
    t.step(">= E(h(z) for z ~ seq(mu)) + E(Delta - h(z) for z ~ seq(nu))")
    t.step("= Delta - gap")
    t.step(">= Delta*(1 - sqrt(n*KL(nu, mu)/2))")


@theorem("Fano's inequality")
def fano(t: Theorem) -> None:
    """A test $\\psi$ guesses which of $m$ laws gave the data. It must often err unless their mean divergence $K$ from
    any one law $\\mu$ is about $\\log m$. For $\\mu$ their mixture, $K$ is the mutual information."""
    t.use(KL, finite_KL)
    t.given("m in 2..oo", "all(finite_KL(nu(j), mu) for j in 1..m)")
    t.define("K = 1/m*sum(KL(nu(j), mu) for j in 1..m)")
    t.claim("1/m*sum(P(psi(x) != j for x ~ nu(j)) for j in 1..m) >= 1 - (K + log(2))/log(m)")

    t.define("p(j) = P(psi(x) != j for x ~ nu(j))", "q(j) = P(psi(x) = j for x ~ mu)")
    with t.fix("j in 1..m"):
        t.define("h(x) = log(m)*indicator(psi(x) = j)")
        t.have("all(exp(h(x)) = 1 + (m - 1)*indicator(psi(x) = j) for x)")
        t.chain("log(m)*(1 - p(j))")
        t.step("= E(h(x) for x ~ nu(j))")
        t.step("<= KL(nu(j), mu) + log(E(exp(h(x)) for x ~ mu))", by=donsker_varadhan(h="h", nu="nu(j)"))
        t.step("= KL(nu(j), mu) + log(1 + (m - 1)*q(j))")
        t.step("<= KL(nu(j), mu) + log(2) + (m*q(j) - 1)/2", why="the logarithm lies below its tangent at $2$")
    t.have("all(sum(indicator(psi(x) = j) for j in 1..m) <= 1 for x)", why="the test makes one guess")
    t.chain("sum(q(j) for j in 1..m)")
    t.step("= E(sum(indicator(psi(x) = j) for j in 1..m) for x ~ mu)")
    t.step("<= 1")
    t.chain("log(m)*(m - sum(p(j) for j in 1..m))")
    t.step("= sum(log(m)*(1 - p(j)) for j in 1..m)")
    t.step("<= sum(KL(nu(j), mu) + log(2) + (m*q(j) - 1)/2 for j in 1..m)")
    t.step("<= m*(K + log(2))")
