"""From surrogate risk to classification risk

A score $g$ classifies by its sign. This chapter bounds the errors that it makes, beyond those of the Bayes rule, by
how far it is from the best score for a convex loss. Everything follows from one identity: a wrong sign at the input
$x$ costs $|\\eta(x)|$, where $\\eta = 2\\alpha - 1$ is the conditional mean of the label.
"""

from symslt.derivations.base.bounds import below_sup
from symslt.derivations.base.convexity import convex_on_the_unit_interval, jensen_on_the_unit_interval
from symslt.derivations.base.events import little_mass_near_zero
from symslt.derivations.base.expectation import domination
from symslt.derivations.base.limits import eventually_within, tends_within_margins
from symslt.derivations.base.moments import mean_below_root_mean_square
from symslt.derivations.base.sampling import conditioning_on_a_sign, posterior_range
from symslt.derivations.calibration import (
    binary_labels,
    conditional_risk,
    conditional_surrogate_risk,
    hinge_calibration,
    surrogate_risk,
    wrong_sign_risk,
)
from symslt.derivations.definitions import sign_of_score

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

CONVEX = 'Rossi 2008, "Convex risk minimization"'
EXAMPLES = 'Rossi 2008, "Examples of calibrated convex loss"'
DIFFICULTIES = 'Rossi 2008, "Estimation difficulties"'
BARTLETT = f"Bartlett, Jordan and McAuliffe 2006; {CONVEX}"


@setting("Binary classification")
def binary_classification(s: Setting) -> None:
    s.use(binary_labels)
    s.define("eta(x) = 2*alpha(x) - 1")
    s.use(sign_of_score)
    s.define("L(h) = P(h(X) != Y)")
    s.define("H = {h for h if all(h(x) in {-1, 1} for x)}", "L_star = inf(L(h) for h in H)")


@theorem("Errors and margins", source='Rossi 2008, "Margin"')
def margin_sign(t: Theorem) -> None:
    """The sign of a score is wrong when its margin $yg$ is negative, and right when it is positive. At $0$ it depends
    on the label."""
    t.given("y in {-1, 1}")
    t.use(sign_of_score)
    t.claim("indicator(y*g < 0) <= indicator(sign(g) != y) <= indicator(y*g <= 0)")


@theorem("The excess risk of a classifier", source='Rossi 2008, "Optimal model"')
def excess_risk_identity(t: Theorem) -> None:
    """A classifier pays for disagreeing with the Bayes rule, in proportion to how far the label is from a fair coin."""
    t.use(binary_classification)
    t.claim("all(L(h) - L_star = E(abs(eta(X))*indicator(h(X) != sign(eta(X)))) for h in H)")

    t.define("L_B = E(min(alpha(X), 1 - alpha(X)))", "w(h) = abs(eta(X))*indicator(h(X) != sign(eta(X)))")
    t.have("0 <= alpha(X) <= 1", by=posterior_range)
    with t.fix("h in H"):
        t.have("h(X) in {-1, 1}")
        t.chain("L(h)")
        t.step("= E(alpha(X)*indicator(h(X) != 1) + (1 - alpha(X))*indicator(h(X) != -1))", by=conditioning_on_a_sign)
        t.step("= E(min(alpha(X), 1 - alpha(X)) + w(h))", why="by the two values of $h$")
        t.step("= L_B + E(w(h))", why="linearity")
    t.say("The last term is never negative, and it vanishes for the Bayes rule.")
    t.define("h_star(x) = sign(eta(x))")
    t.have("all(E(w(h)) >= 0 for h in H)", "h_star in H", "E(w(h_star)) = 0", "L(h_star) = L_B")
    t.have("L_star <= L(h_star)", by=below_sup(a="h_star"))
    t.have("L_star = L_B")


@theorem("The plug-in rule", source='Rossi 2008, "Squared error"')
def plug_in_bound(t: Theorem) -> None:
    """A good estimate of $\\eta$ is a good classifier. Its squared error is its excess risk for the quadratic cost, as
    in `bayes_regression`, so consistency for that cost carries over to the sign."""
    t.use(binary_classification)
    t.given("integrable((g(X) - eta(X))^2)")
    t.define("h(x) = sign(g(x))", "Q(f) = E((f(X) - Y)^2)")
    t.claim("L(h) - L_star <= E(abs(g(X) - eta(X))) <= sqrt(E((g(X) - eta(X))^2))")
    t.claim("Q(g) - Q(eta) = E((g(X) - eta(X))^2)")

    t.have("0 <= alpha(X) <= 1", by=posterior_range)
    t.have("integrable(abs(g(X) - eta(X)))", by=domination(Y="(g(X) - eta(X))^2 + 1"))
    t.chain("L(h) - L_star")
    t.step("= E(abs(eta(X))*indicator(h(X) != sign(eta(X))))", by=excess_risk_identity(alpha="alpha"))
    t.step("<= E(abs(g(X) - eta(X)))", why="a wrong sign puts $0$ between $g$ and $\\eta$")
    t.have("E(abs(g(X) - eta(X))) <= sqrt(E((g(X) - eta(X))^2))", by=mean_below_root_mean_square)
    t.have("integrable((g(X) - Y)^2)", by=domination(Y="2*(g(X) - eta(X))^2 + 8"))
    for score in ("g", "eta"):
        t.chain(f"Q({score})")
        mixed = f"alpha(X)*({score}(X) - 1)^2 + (1 - alpha(X))*({score}(X) + 1)^2"
        t.step(f"= E({mixed})", by=conditioning_on_a_sign(h=f"lambda x, y: ({score}(x) - y)^2", p="alpha(X)"))
        t.step(f"= E(({score}(X) - eta(X))^2) + E(1 - eta(X)^2)")


@theorem("The plug-in rule, away from the boundary", source=DIFFICULTIES)
def plug_in_split(t: Theorem) -> None:
    """Let $h$ compare an estimate $a$ of $\\alpha$ with $1/2$. Where $\\alpha$ is further than $r$ from $1/2$, a wrong
    decision needs an error of at least $r$, and the squared error pays for it. The weight $s$ is free."""
    t.use(binary_classification)
    t.given("r > 0", "s > 0", "integrable((a(X) - alpha(X))^2)")
    t.define("h(x) = sign(a(x) - 1/2)", "U = abs(alpha(X) - 1/2)")
    t.claim("0 <= L(h) - L_star <= (1/s + 2/r)*E((a(X) - alpha(X))^2) + s*P(0 < U < r)")

    t.define("d = abs(a(X) - alpha(X))", "w = abs(eta(X))*indicator(h(X) != sign(eta(X)))")
    t.have("0 <= alpha(X) <= 1", by=posterior_range)
    t.have("L(h) - L_star = E(w)", by=excess_risk_identity(alpha="alpha"))
    with t.fix("outcome"):
        t.have("w = 0 or (w = 2*U and 0 < U <= d)", why="a wrong decision puts $1/2$ between $a$ and $\\alpha$")
        t.have("2*d <= d^2/s + s", "r <= d => d <= d^2/r")
        t.have("w <= (1/s + 2/r)*(a(X) - alpha(X))^2 + s*indicator(0 < U < r)")
    t.have("0 <= E(w) <= (1/s + 2/r)*E((a(X) - alpha(X))^2) + s*P(0 < U < r)", why="taking expectations")


@theorem("Classification is easier than regression", source=DIFFICULTIES)
def classification_easier(t: Theorem) -> None:
    """Let $\\alpha_n$ be learned from the sample $Z$, with a mean squared error $e_n$ that tends to $0$. By
    `plug_in_bound` the excess risk of its decisions is at most of order $\\sqrt{e_n}$. For each fixed law it is in fact
    of smaller order, since $\\alpha$ is seldom very close to $1/2$ without being equal to it."""
    t.given("sample(Z, D)")
    t.use(binary_classification)
    t.define("alpha_hat(n) = A(n, Z)", "M(a) = E((a(X) - alpha(X))^2)", "err(n) = E(M(alpha_hat(n)))")
    t.define("h(a) = (lambda x: sign(a(x) - 1/2))", "g_hat(n) = h(alpha_hat(n))", "excess(n) = E(L(g_hat(n))) - L_star")
    t.given("all(err(n) > 0 for n in 1..oo)", "tends(lambda n: err(n), 0)")
    t.claim("tends(lambda n: excess(n)/sqrt(err(n)), 0)")

    t.define("U = abs(alpha(X) - 1/2)")
    with t.fix("n in 1..oo"):
        t.have("err(n) > 0", "sqrt(err(n)) > 0")
    with t.fix("eps > 0"):
        t.choose("r > 0", "P(0 < U < r) <= eps^2/9", by=little_mass_near_zero(U="U", eps="eps^2/9"))
        t.choose("m in 1..oo", "all(abs(err(n)) <= (r*eps/6)^2 for n in m..oo)", by=eventually_within)
        with t.fix("n in m..oo"):
            t.have("0 < err(n) <= (r*eps/6)^2")
            t.define("q = sqrt(err(n))", "s = 3*q/eps")
            t.have("0 < q <= r*eps/6", "q^2 = err(n)", "s > 0")
            with t.fix("Z"):
                t.have(
                    "0 <= L(g_hat(n)) - L_star <= (1/s + 2/r)*M(alpha_hat(n)) + s*P(0 < U < r)",
                    by=plug_in_split(a="alpha_hat(n)", alpha="alpha", r="r", s="s"),
                )
            t.chain("abs(excess(n))")
            t.step("<= (1/s + 2/r)*err(n) + s*P(0 < U < r)", why="averaging over the sample")
            t.step("= (1/s + 2/r)*q^2 + s*P(0 < U < r)")
            t.step("= q*(eps/3 + 2*q/r + 3/eps*P(0 < U < r))")
            t.step("<= q*eps", why="the choice of $r$ and $m$")
            t.have("abs(excess(n)/q) = abs(excess(n))/q <= eps")
        t.have("any(all(abs(excess(n)/sqrt(err(n))) <= eps for n in k..oo) for k in 1..oo)")
    t.have("tends(lambda n: excess(n)/sqrt(err(n)), 0)", by=tends_within_margins)


@theorem("Zhang's inequality for the hinge loss", source=f"Zhang 2004; {CONVEX}")
def zhang_hinge(t: Theorem) -> None:
    """The excess hinge risk of a score bounds the excess risk of its sign, with no constant lost."""
    t.use(binary_classification)
    t.define("phi(t) = max(0, 1 - t)")
    t.use(surrogate_risk)
    t.define("h(x) = sign(g(x))")
    t.given("g in S")
    t.claim("L(h) - L_star <= A(g) - A_star")

    t.define("C(t, a) = a*phi(t) + (1 - a)*phi(-t)", "H_min(a) = inf(C(t, a) for t in Reals)")
    t.have("0 <= alpha(X) <= 1", by=posterior_range)
    t.have("H_min(alpha(X)) = 2*min(alpha(X), 1 - alpha(X))", by=hinge_calibration(alpha="alpha"))
    conditional = conditional_surrogate_risk(phi="phi", alpha="alpha")
    t.have("A(g) = E(C(g(X), alpha(X)))", "A_star = E(H_min(alpha(X)))", by=conditional)
    t.chain("L(h) - L_star")
    t.step("= E(abs(eta(X))*indicator(h(X) != sign(eta(X))))", by=excess_risk_identity(alpha="alpha"))
    t.step(
        "<= E(C(g(X), alpha(X)) - 2*min(alpha(X), 1 - alpha(X)))", why="a wrong sign has conditional risk $1$ or more"
    )
    t.step("= E(C(g(X), alpha(X))) - E(H_min(alpha(X)))", why="linearity")
    t.step("= A(g) - A_star")


@setting("A function below the gap")
def below_the_gap(s: Setting) -> None:
    """The function $\\psi$ is at most what a score of the wrong sign loses."""
    s.use(conditional_risk, wrong_sign_risk)
    s.given("all(phi(t) >= 0 for t in Reals)", "psi(0) = 0")
    s.given("all(psi(u) <= H_wrong((1 + u)/2) - H_min((1 + u)/2) for u in Reals if 0 <= u <= 1)")


@theorem("The cost of a wrong sign", source=CONVEX)
def wrong_sign_gap(t: Theorem) -> None:
    """At one input, a score of the wrong sign has at least the conditional risk of the best such score."""
    t.use(below_the_gap)
    t.given("0 <= a <= 1")
    t.use(sign_of_score)
    t.define("U = abs(2*a - 1)*indicator(sign(t) != sign(2*a - 1))")
    t.claim("0 <= C(t, a) - H_min(a)", "psi(U) <= C(t, a) - H_min(a)")

    t.have("H_min(a) <= C(t, a)", by=below_sup(a="t"))
    with t.case("sign(t) = sign(2*a - 1)"):
        t.have("U = 0", "psi(U) <= C(t, a) - H_min(a)")
    with t.case("t < 0", "a >= 1/2"):
        t.have("U = 2*a - 1", "psi(2*a - 1) <= H_wrong(a) - H_min(a)")
        t.have("H_wrong(a) <= C(t, a)", by=below_sup(a="t"))
        t.have("psi(U) <= C(t, a) - H_min(a)")
    with t.case("t >= 0", "a < 1/2"):
        t.say("Changing the sign of the score exchanges $a$ and $1 - a$.")
        t.have("U = 1 - 2*a", "psi(1 - 2*a) <= H_wrong(1 - a) - H_min(1 - a)")
        t.have("H_wrong(1 - a) <= C(-t, 1 - a)", by=below_sup(a="-t"))
        with t.fix("v"):
            t.have("H_min(a) <= C(-v, a)", by=below_sup(a="-v"))
        t.have("H_min(a) <= H_min(1 - a)", "psi(U) <= C(t, a) - H_min(a)")


@theorem("The $\\psi$-transform", source=BARTLETT)
def psi_transform(t: Theorem) -> None:
    """For any loss, the gap between the best score of the wrong sign and the best score turns an excess surrogate
    risk into an excess risk. Jensen's inequality asks for a convex function below that gap."""
    t.use(binary_classification, surrogate_risk)
    t.define("h(x) = sign(g(x))")
    t.use(below_the_gap)
    t.given("g in S", convex_on_the_unit_interval("psi"))
    t.claim("psi(L(h) - L_star) <= A(g) - A_star")

    t.define("U = abs(eta(X))*indicator(h(X) != sign(eta(X)))", "D = C(g(X), alpha(X)) - H_min(alpha(X))")
    t.have("0 <= alpha(X) <= 1", by=posterior_range)
    with t.fix("outcome"):
        t.have("0 <= D", "psi(U) <= D", by=wrong_sign_gap(a="alpha(X)", t="g(X)", phi="phi", psi="psi"))
    conditional = conditional_surrogate_risk(phi="phi", alpha="alpha")
    t.have("A(g) = E(C(g(X), alpha(X)))", "A_star = E(H_min(alpha(X)))", by=conditional)
    t.have("L(h) - L_star = E(U)", by=excess_risk_identity(alpha="alpha"))
    t.chain("psi(L(h) - L_star)")
    t.step("= psi(E(U))")
    t.step("<= E(D)", by=jensen_on_the_unit_interval(U="U", D="D", psi="psi"))
    t.step("= A(g) - A_star", why="linearity")


@theorem("A calibrated loss dominates the error", source=EXAMPLES)
def calibrated_dominates(t: Theorem) -> None:
    """When the label is surely $+1$, calibration says that $\\phi$ stays away from its infimum on the wrong side of
    $0$. So a multiple of it lies above the $0/1$ cost, and the same multiple of its risk above the risk."""
    t.given("random(X, Y)", "Y in {-1, 1}", "all(phi(t) >= 0 for t in Reals)")
    t.define("H_wrong = inf(phi(t) for t in Reals if t <= 0)", "H_min = inf(phi(t) for t in Reals)", "c = 1/H_wrong")
    t.use(sign_of_score)
    t.given("H_wrong > H_min")
    t.claim("c > 0", "all(c*phi(t) >= indicator(t <= 0) for t in Reals)")
    t.claim("integrable(phi(Y*g(X))) => P(sign(g(X)) != Y) <= c*E(phi(Y*g(X)))")

    t.have("H_min >= 0", "c > 0")
    with t.fix("t"):
        t.have("t <= 0 => H_wrong <= phi(t)", "c*phi(t) >= indicator(t <= 0)")
    with t.suppose("integrable(phi(Y*g(X)))"):
        t.chain("P(sign(g(X)) != Y)")
        t.step("<= P(Y*g(X) <= 0)", why="a wrong sign has no positive margin")
        t.step("<= c*E(phi(Y*g(X)))", why="taking expectations")


@theorem("The empirical surrogate risk is convex", source='Vayatis, "Global methods (e.g. CRM)"')
def surrogate_convexity(t: Theorem) -> None:
    """On a linear space of scores, a convex loss gives a convex problem. This is why surrogates are used at all."""
    t.given("integer(n)", "n >= 1", "0 <= s <= 1")
    t.given("all(phi(s*u + (1 - s)*v) <= s*phi(u) + (1 - s)*phi(v) for u in Reals for v in Reals)")
    t.define("A_n(f) = 1/n*sum(phi(y[i]*f(x[i])) for i in 1..n)")
    t.claim("A_n(lambda z: s*g(z) + (1 - s)*h(z)) <= s*A_n(g) + (1 - s)*A_n(h)")

    with t.fix("i in 1..n"):
        t.chain("phi(y[i]*(s*g(x[i]) + (1 - s)*h(x[i])))")
        t.step("= phi(s*(y[i]*g(x[i])) + (1 - s)*(y[i]*h(x[i])))")
        t.step("<= s*phi(y[i]*g(x[i])) + (1 - s)*phi(y[i]*h(x[i]))", why="convexity")
