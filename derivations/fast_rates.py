"""Fast rates

The VC bound treats every rule as if its errors had the largest possible variance. Two good rules seldom disagree, so
the difference of their errors has a small one. This chapter lets each rule pay for its own variance, and gets rates of
up to $\\log(n)/n$ when the best risk is small, or when the labels are seldom close to fair coins. With no such
condition, chaining still saves a logarithm.
"""

from symslt.derivations.base.bounds import below_sup
from symslt.derivations.base.distributions import event_within_two
from symslt.derivations.base.events import either_event
from symslt.derivations.chaining import rademacher_chaining
from symslt.derivations.concentration import markov
from symslt.derivations.definitions import finite_vc_dimension, growth_function, sign_of_score
from symslt.derivations.fast_rates_lemmas import (
    double_growth,
    error_entropy,
    error_nets,
    ghost_offset,
    no_point_shattered,
    noise_threshold,
    offset_patterns,
    offset_signs,
    small_risk_weight,
    two_offsets,
)
from symslt.derivations.rademacher import rademacher_expectation
from symslt.derivations.vc_dimension import sauer_bounds
from symslt.derivations.vc_learning import classifiers, risk_minimiser

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

VARIANCE = 'Rossi 2008, "Taking into account the variance"'
EXTENSION = 'Rossi 2008, "Extension"'
NOISE = 'Rossi 2008, "Noise conditions"'


@theorem("A VC inequality that pays for the variance", source=f"{VARIANCE}, for which it is added here")
def offset_vc_bound(t: Theorem) -> None:
    """Let $f$ be any bounded cost of a prediction. A multiple of its square absorbs the exponential moment of the
    random signs, so that only the number of patterns is left."""
    t.given("sample(Z, Z', D)", "signs(sigma)", "n in 1..oo", "G != {}", "all(g(y) in {-1, 1} for g in G for y)")
    t.use(growth_function.at(F="G"))
    t.given("all(abs(h(v, z)) <= B for v for z)")
    t.define("f(g, z) = h(g(X(z)), z)")
    t.define("gap(g) = n*E(f(g, z) - f(g, z)^2 for z ~ D) - sum(f(g, Z[i]) + f(g, Z[i])^2 for i in 1..n)")
    t.claim("P(any(gap(g) > u for g in G)) <= S(2*n)*exp(-u)")

    t.define("d(g, i) = f(g, Z'[i]) - f(g, Z[i])", "plain = sup(sum(d(g, i) - d(g, i)^2/2 for i in 1..n) for g in G)")
    t.define("signed = sup(sum(sigma[i]*d(g, i) - d(g, i)^2/2 for i in 1..n) for g in G)")
    with t.fix("Z", "any(gap(g) > u for g in G)"):
        t.choose("g_0 in G", "gap(g_0) > u")
        t.have("exp(u) <= E(exp(plain))", by=ghost_offset(z="lambda i: Z[i]", c="u"))
    with t.fix("sigma"):
        t.have("E(exp(plain)) = E(exp(signed))", by=offset_signs(s="sigma"))
    with t.fix("Z", "Z'"):
        t.have(
            "E(exp(signed)) <= S(2*n)",
            by=offset_patterns(
                k="lambda i, v, w: h(w, Z'[i]) - h(v, Z[i])", x="lambda i: X(Z[i])", w="lambda i: X(Z'[i])", B="2*B"
            ),
        )
    t.chain("P(any(gap(g) > u for g in G))")
    t.step("<= P(E(exp(plain) for Z') >= exp(u))", why="Jensen's inequality brings in a ghost sample")
    t.step("<= E(exp(plain) for Z for Z')/exp(u)", by=markov)
    t.step("= E(exp(signed) for sigma for Z for Z')/exp(u)", why="averaging over the signs")
    t.step("= E(exp(signed) for Z for sigma for Z')/exp(u)", by="fubini")
    t.step("= E(exp(signed) for Z for Z' for sigma)/exp(u)", by="fubini")
    t.step("<= S(2*n)/exp(u)")
    t.step("= S(2*n)*exp(-u)")


@setting("Risk minimisation over a class of finite VC dimension")
def vc_minimiser(s: Setting) -> None:
    """The fast rates are powers of $q$."""
    s.use(classifiers, finite_vc_dimension.at(F="G"), risk_minimiser)
    s.given("integer(n)", "n >= 2", "V >= 1", "0 < delta < 1")
    s.define("q = (V*log(n) + log(1/delta))/n")


@theorem("The excess risk and the disagreement", source=f"{VARIANCE}, for which it is added here")
def disagreement_bound(t: Theorem) -> None:
    """Use the last bound twice: for the errors of a rule less those of $g_0$, whose square says that the two disagree,
    and then for that disagreement itself."""
    t.use(vc_minimiser, growth_function.at(F="G"))
    t.given("g_0 in G", "0 < lam <= 1")
    t.define("d(g) = P(g(X(z)) != g_0(X(z)) for z ~ D)")
    t.claim("P(L(g_hat(n)) - L(g_0) <= 3*lam*d(g_hat(n)) + 22*q/lam) >= 1 - delta")

    t.define(
        "h(v, z) = lam*(indicator(v != Y(z)) - indicator(g_0(X(z)) != Y(z)))", "k(v, z) = -indicator(v != g_0(X(z)))/3"
    )
    t.define(
        "gap(c, g) = n*E(c(g(X(z)), z) - c(g(X(z)), z)^2"
        " for z ~ D) - sum(c(g(X(Z[i])), Z[i]) + c(g(X(Z[i])), Z[i])^2 for i in 1..n)"
    )
    t.define("N(g) = sum(indicator(g(X(Z[i])) != g_0(X(Z[i]))) for i in 1..n)")
    t.have("S(2*n) <= (2*n)^V + 1", by=sauer_bounds(F="G", n="2*n"))
    t.have("S(2*n)*exp(-4*n*q) <= delta/2", by=double_growth(s="S(2*n)"))
    t.have("P(any(gap(h, g) > 4*n*q for g in G)) <= S(2*n)*exp(-4*n*q)", by=offset_vc_bound(B="1", u="4*n*q"))
    t.have("P(any(gap(k, g) > 4*n*q for g in G)) <= S(2*n)*exp(-4*n*q)", by=offset_vc_bound(h="k", B="1", u="4*n*q"))
    with t.fix("Z", "g in G") as spelled:
        with t.fix("z"):
            t.have(
                "h(g(X(z)), z)^2 = lam^2*indicator(g(X(z)) != g_0(X(z)))"
                " and k(g(X(z)), z)^2 = indicator(g(X(z)) != g_0(X(z)))/9"
            )
        t.have("E(h(g(X(z)), z)^2 for z ~ D) = E(lam^2*indicator(g(X(z)) != g_0(X(z))) for z ~ D)")
        t.have(
            "sum(h(g(X(Z[i])), Z[i])^2 for i in 1..n) = sum(lam^2*indicator(g(X(Z[i])) != g_0(X(Z[i]))) for i in 1..n)"
        )
        t.have("E(k(g(X(z)), z)^2 for z ~ D) = E(indicator(g(X(z)) != g_0(X(z)))/9 for z ~ D)")
        t.have("sum(k(g(X(Z[i])), Z[i])^2 for i in 1..n) = sum(indicator(g(X(Z[i])) != g_0(X(Z[i])))/9 for i in 1..n)")
        t.have(
            "gap(h, g) = n*lam*(L(g) - L(g_0) - L_hat(n, g) + L_hat(n, g_0)) - lam^2*(n*d(g) + N(g))",
            "gap(k, g) = (2*N(g) - 4*n*d(g))/9",
        )
        t.have(
            "gap(h, g) <= 4*n*q and gap(k, g) <= 4*n*q and L_hat(n, g)"
            " <= L_hat(n, g_0) => L(g) - L(g_0) <= 3*lam*d(g) + 22*q/lam",
            by=two_offsets(x="L(g) - L(g_0)", y="L_hat(n, g_0) - L_hat(n, g)", d="d(g)", N="N(g)"),
        )
    with t.fix("Z", "not any(gap(h, g) > 4*n*q for g in G)", "not any(gap(k, g) > 4*n*q for g in G)"):
        t.have("L_hat(n, g_hat(n)) <= L_hat(n, g_0)", "gap(h, g_hat(n)) <= 4*n*q", "gap(k, g_hat(n)) <= 4*n*q")
        t.have("L(g_hat(n)) - L(g_0) <= 3*lam*d(g_hat(n)) + 22*q/lam", by=spelled(g="g_hat(n)"))
    t.have(
        "P(not L(g_hat(n)) - L(g_0) <= 3*lam*d(g_hat(n)) + 22*q/lam)"
        " <= P(any(gap(h, g) > 4*n*q for g in G)) + P(any(gap(k, g) > 4*n*q for g in G))",
        by=either_event,
    )


@theorem("Fast rates for a small risk", source=f"{VARIANCE}, with $\\log(1/\\delta)$ for $1/\\delta$")
def fast_rate_vc(t: Theorem) -> None:
    """Where two rules disagree, one of them errs. So if the best risk of the class is small, the rate is nearly $q$
    and not $\\sqrt{q}$. The lecture leaves the constants open."""
    t.use(vc_minimiser)
    t.claim("P(L(g_hat(n)) - L_G <= 46*sqrt(L_G*q) + 267*q) >= 1 - delta")

    t.choose("g_0 in G", "L(g_0) < L_G + q")
    t.choose("lam = 1/(6 + sqrt(L_G/q)/2)")
    t.define("d(g) = P(g(X(z)) != g_0(X(z)) for z ~ D)")
    t.have("0 < lam <= 1")
    with t.fix("Z", "L(g_hat(n)) - L(g_0) <= 3*lam*d(g_hat(n)) + 22*q/lam"):
        t.have("d(g_hat(n)) <= L(g_hat(n)) + L(g_0)", by=event_within_two)
        t.have("L(g_hat(n)) - L(g_0) <= 3*lam*(L(g_hat(n)) + L(g_0)) + 22*q/lam")
        t.have(
            "L(g_hat(n)) - L_G <= 46*sqrt(L_G*q) + 267*q", by=small_risk_weight(x="L(g_hat(n))", k="L(g_0)", l="L_G")
        )
    t.chain("P(L(g_hat(n)) - L_G <= 46*sqrt(L_G*q) + 267*q)")
    t.step(">= P(L(g_hat(n)) - L(g_0) <= 3*lam*d(g_hat(n)) + 22*q/lam)")
    t.step(">= 1 - delta", by=disagreement_bound)


@setting("The mean label")
def mean_label(s: Setting) -> None:
    """The mean of the label at the input $x$ is $\\eta(x)$: no bounded function of the input tells the two apart. Its
    sign is the Bayes rule."""
    s.use(classifiers, sign_of_score)
    s.given("all(abs(eta(x)) <= 1 for x)")
    s.given("all(E(w(X(z))*Y(z) for z ~ D) = E(w(X(z))*eta(X(z)) for z ~ D) for w if all(abs(w(x)) <= 1 for x))")
    s.define("g_star(x) = sign(eta(x))", "L_star = inf(L(g) for g if all(g(x) in {-1, 1} for x))")
    s.define("noise(s) = P(abs(eta(X(z))) < s for z ~ D)")


@theorem("A good rule agrees with the Bayes rule", source=NOISE)
def excess_disagreement(t: Theorem) -> None:
    """A disagreement costs $|\\eta|$, and so at least $s$, unless the label is close to a fair coin."""
    t.use(mean_label)
    t.given("all(f(x) in {-1, 1} for x)", "s > 0")
    t.claim("L_star = L(g_star)", "s*(P(f(X(z)) != g_star(X(z)) for z ~ D) - noise(s)) <= L(f) - L_star")

    with t.fix("all(g(x) in {-1, 1} for x)") as identity:
        t.define("u(x) = (g_star(x) - g(x))/2")
        t.have("all(abs(u(x)) <= 1 for x)", "E(u(X(z))*Y(z) for z ~ D) = E(u(X(z))*eta(X(z)) for z ~ D)")
        t.chain("L(g) - L(g_star)")
        t.step("= E(indicator(g(X(z)) != Y(z)) - indicator(g_star(X(z)) != Y(z)) for z ~ D)")
        t.step("= E(u(X(z))*Y(z) for z ~ D)")
        t.step("= E(u(X(z))*eta(X(z)) for z ~ D)")
        t.step("= E(abs(eta(X(z)))*indicator(g(X(z)) != g_star(X(z))) for z ~ D)")
    with t.fix("all(g(x) in {-1, 1} for x)"):
        t.have(
            "L(g) - L(g_star) = E(abs(eta(X(z)))*indicator(g(X(z)) != g_star(X(z))) for z ~ D) >= 0",
            "L(g_star) <= L(g)",
        )
    t.have("L_star <= L(g_star)", by=below_sup(a="g_star"))
    t.have("L_star = L(g_star)")
    t.chain("s*(P(f(X(z)) != g_star(X(z)) for z ~ D) - noise(s))")
    t.step("= E(s*(indicator(f(X(z)) != g_star(X(z))) - indicator(abs(eta(X(z))) < s)) for z ~ D)")
    t.step("<= E(abs(eta(X(z)))*indicator(f(X(z)) != g_star(X(z))) for z ~ D)")
    t.step("= L(f) - L(g_star)", by=identity(g="f"))


@theorem("The excess risk and the noise", source=NOISE)
def noise_tradeoff(t: Theorem) -> None:
    """The disagreement with the Bayes rule is bounded by the excess risk itself, and half of that can be absorbed."""
    t.use(vc_minimiser, mean_label)
    t.given("g_star in G", "0 < s <= 1")
    t.claim("P(L(g_hat(n)) - L_star <= s*noise(s) + 264*q/s) >= 1 - delta")

    t.define("d(g) = P(g(X(z)) != g_star(X(z)) for z ~ D)")
    with t.fix("Z", "L(g_hat(n)) - L(g_star) <= 3*(s/6)*d(g_hat(n)) + 22*q/(s/6)"):
        t.have(
            "L_star = L(g_star)",
            "s*(d(g_hat(n)) - noise(s)) <= L(g_hat(n)) - L_star",
            by=excess_disagreement(f="g_hat(n)"),
        )
        t.have("L(g_hat(n)) - L_star <= s*noise(s) + 264*q/s")
    t.chain("P(L(g_hat(n)) - L_star <= s*noise(s) + 264*q/s)")
    t.step(">= P(L(g_hat(n)) - L(g_star) <= 3*(s/6)*d(g_hat(n)) + 22*q/(s/6))")
    t.step(">= 1 - delta", by=disagreement_bound(g_0="g_star", lam="s/6"))


@theorem(
    "Fast rates under a noise condition",
    source=f"Mammen and Tsybakov 1999; Massart and Nédélec 2006; {NOISE}, with the rates added",
)
def noise_condition_rates(t: Theorem) -> None:
    """Let the class contain the Bayes rule. Under Massart's condition the label is never close to a fair coin, and the
    rate is $q$. Under Tsybakov's it is seldom so, and the rate lies between $\\sqrt{q}$ and $q$."""
    t.use(vc_minimiser, mean_label)
    t.given("g_star in G")
    t.define("excess = L(g_hat(n)) - L_star")
    t.claim("h > 0 and almost(abs(eta(X(z))) >= h for z ~ D) => P(excess <= 264*q/h) >= 1 - delta")
    t.claim(
        "0 <= a < 1 and all(P(abs(eta(X(z))) <= s for z ~ D) <= B*s^(a/(1 - a)) for s if s > 0)"
        " => P(excess <= (B + 264)*q^(1/(2 - a))) >= 1 - delta"
    )

    t.have("q > 0", "L_star >= 0")
    with t.fix("0 < s <= 1") as tradeoff:
        t.have("P(excess <= s*noise(s) + 264*q/s) >= 1 - delta", by=noise_tradeoff)
    with t.suppose("h > 0", "almost(abs(eta(X(z))) >= h for z ~ D)"):
        t.have("P(abs(eta(X(z))) >= h for z ~ D) <= E(indicator(h <= 1) for z ~ D)", "h <= 1")
        t.have("noise(h) = 1 - P(abs(eta(X(z))) >= h for z ~ D) = 0")
        t.have("P(excess <= h*noise(h) + 264*q/h) >= 1 - delta", by=tradeoff(s="h"))
        t.have("P(excess <= 264*q/h) >= P(excess <= h*noise(h) + 264*q/h)", "P(excess <= 264*q/h) >= 1 - delta")
    with t.suppose("0 <= a < 1", "all(P(abs(eta(X(z))) <= s for z ~ D) <= B*s^(a/(1 - a)) for s if s > 0)"):
        t.define("rate = q^(1/(2 - a))")
        with t.case("q <= 1"):
            t.choose("0 < r <= 1", "r*r^(a/(1 - a)) = rate", "q/r = rate", by=noise_threshold)
            t.have(
                "noise(r) <= P(abs(eta(X(z))) <= r for z ~ D) <= B*r^(a/(1 - a))",
                "r*noise(r) + 264*q/r <= (B + 264)*rate",
            )
            t.chain("P(excess <= (B + 264)*rate)")
            t.step(">= P(excess <= r*noise(r) + 264*q/r)")
            t.step(">= 1 - delta", by=tradeoff(s="r"))
        with t.case("q > 1"):
            t.have(
                "0 <= P(abs(eta(X(z))) <= 1 for z ~ D) <= B*1^(a/(1 - a))",
                "B >= 0",
                "rate >= 1",
                "excess <= 1 <= (B + 264)*rate",
            )
            t.have("P(excess <= (B + 264)*rate) = 1", "P(excess <= (B + 264)*rate) >= 1 - delta")


@theorem("The Rademacher average of a class of finite VC dimension", source=EXTENSION)
def vc_rademacher(t: Theorem) -> None:
    """By `packing_patterns` the errors have nets whose size does not depend on $n$, so Dudley's integral is a multiple
    of $\\sqrt{V}$."""
    t.use(finite_vc_dimension.at(F="G"))
    t.given("signs(sigma)", "n in 1..oo", "V >= 1", "G != {}", "all(g(u) in {-1, 1} for g in G for u)")
    t.define(
        "v(g, i) = indicator(g(x[i]) != y[i])", "R_hat = E(sup(1/n*sum(sigma[i]*v(g, i) for i in 1..n) for g in G))"
    )
    t.claim("R_hat <= 27*sqrt(V/n)")

    t.define("rho(f, g) = sqrt(1/n*sum((v(f, i) - v(g, i))^2 for i in 1..n))", "H(r) = exp(5*V/min(r, 1))")
    t.define(
        "net(C, r)"
        " = (finite(C) and C != {} and all(g in G for g in C) and all(any(rho(f, g) <= r for g in C) for f in G))"
    )
    t.define("I = integral(sqrt(log(H(r))) for r from 0 to 1)")
    with t.fix("r > 0"):
        t.have("any(net(C, r) and card(C) <= H(r) for C)", by=error_nets(F="G"))
    t.have(
        "I <= 9/2*sqrt(V)",
        "all(H(r) >= 1 for r if r > 0)",
        "all(H(s) <= H(r) for r for s if 0 < r <= s)",
        by=error_entropy,
    )
    t.have("all(1/n*sum(v(g, i)^2 for i in 1..n) <= 1 for g in G)")
    t.chain("R_hat")
    t.step("<= 6*I/sqrt(n)", by=rademacher_chaining(T="G", B="1"))
    t.step("<= 27*sqrt(V/n)")


@theorem("The mean gap, without a logarithm", source=EXTENSION)
def vc_mean_gap(t: Theorem) -> None:
    """Symmetrization passes from the Rademacher average to the gap between the two risks."""
    t.use(classifiers, finite_vc_dimension.at(F="G"))
    t.given("signs(sigma)", "n in 1..oo", "V >= 1")
    t.claim("E(sup(L(g) - L_hat(n, g) for g in G)) <= 54*sqrt(V/n)")

    t.define(
        "c(g, z) = indicator(g(X(z)) != Y(z))",
        "R_hat = E(sup(1/n*sum(sigma[i]*c(g, Z[i]) for i in 1..n) for g in G) for sigma)",
    )
    with t.fix("Z"):
        t.have("R_hat <= 27*sqrt(V/n)", by=vc_rademacher(x="lambda i: X(Z[i])", y="lambda i: Y(Z[i])"))
    t.chain("E(sup(L(g) - L_hat(n, g) for g in G))")
    t.step("<= 2*E(R_hat)", by=rademacher_expectation(B="1"))
    t.step("<= 54*sqrt(V/n)")


@theorem("The logarithm can be removed", source=EXTENSION)
def vc_chaining(t: Theorem) -> None:
    """Chaining takes the logarithm out of `vc_expected_risk`, at the price of a larger constant."""
    t.use(classifiers, finite_vc_dimension.at(F="G"), risk_minimiser)
    t.given("n in 1..oo")
    t.claim("E(L(g_hat(n))) - L_G <= 54*sqrt(V/n)")

    t.define("Gap = sup(L(g) - L_hat(n, g) for g in G)")
    with t.fix("f in G"):
        with t.case("V >= 1"):
            t.have("L(g_hat(n)) <= L_hat(n, g_hat(n)) + Gap <= L_hat(n, f) + Gap")
            t.chain("E(L(g_hat(n)))")
            t.step("<= E(L_hat(n, f) + Gap)")
            t.step("= L(f) + E(Gap)", why="the empirical risk of a fixed rule is unbiased")
            t.step("<= L(f) + 54*sqrt(V/n)", by=vc_mean_gap)
        with t.case("V = 0"):
            with t.fix("Z"):
                t.have("all(g_hat(n)(u) = f(u) for u)", by=no_point_shattered(F="G", g="g_hat(n)", h="f"))
                t.have("L(g_hat(n)) = L(f)")
            t.have("E(L(g_hat(n))) <= L(f) + 54*sqrt(V/n)")
    t.have("E(L(g_hat(n))) - 54*sqrt(V/n) <= L_G", why="taking the infimum")
