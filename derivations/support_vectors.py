"""Consistency of support vector machines

A support vector machine minimises neither the number of errors nor the empirical hinge risk, and yet its risk tends to
the Bayes risk. The proof has three parts. A small excess hinge risk is a small excess risk. The penalty changes the
least hinge risk by little when its weight $\\lambda$ is small. And the penalty keeps the score in a ball, on which the
empirical hinge risk is close to the true one.
"""

from symslt.derivations.base.bounds import below_sup
from symslt.derivations.base.extrema import inf_monotone
from symslt.derivations.base.limits import eventually_within, multiple_vanishes, squeezed, tends_within_margins
from symslt.derivations.base.logic import instance
from symslt.derivations.base.series import comparison_test
from symslt.derivations.consistency import complete_convergence
from symslt.derivations.definitions import empirical_risk, sign_of_score
from symslt.derivations.kernel_balls import (
    CONSISTENCY,
    FINITE_COVERS,
    HINGE,
    POLYNOMIAL_ENTROPY,
    ball_covering_lower,
    ball_covers,
    balls_of_scores,
    hinge_risk,
    kernel_entropy,
    kernel_sample,
    smooth_kernel,
    svm_concentration,
)
from symslt.derivations.kernel_balls_lemmas import inverse_roots
from symslt.derivations.kernels import regularised_norm_bound
from symslt.derivations.support_vectors_lemmas import entropy_tails, scaled_entropy, squared_bound

from symslt.proof.definitions import Definition, Setting, definition, setting
from symslt.proof.derivation import imported, theorem
from symslt.proof.theorem import Theorem

REGULARISATION = 'Rossi 2008, "Regularization"'
RECAPITULATION = 'Rossi 2008, "Recapitulation"'

SMALL_ENTROPY = "all(tends(lambda n: log(N_inf(eps, H(sqrt(2/lam[n]))))/(n*lam[n]), 0) for eps if eps > 0)"
SLOW_PENALTY = "tends(lambda n: 1/(n*lam[n]^(1 + gamma/2)), 0)"
CONSISTENT = "almost(tends(lambda n: L(g_hat(n)), L_star))"


@definition("The least hinge risk")
def least_hinge_risk(d: Definition) -> None:
    """It is taken among all scores of finite risk, and not only among those of the kernel's space."""
    d.fix("phi", "X", "Y", "D")
    d.means("S", "{f for f if integrable(phi(Y(z)*f(X(z))) for z ~ D)}")
    d.means("A_star", "inf(E(phi(Y(z)*f(X(z))) for z ~ D) for f in S)")


@definition("The Bayes risk")
def bayes_risk(d: Definition) -> None:
    """It is the least probability of error of any classifier."""
    d.fix("X", "Y", "D")
    d.means("L_star", "inf(P(h(X(z)) != Y(z) for z ~ D) for h if all(h(x) in {-1, 1} for x))")


@setting("The classifier of a vector")
def kernel_classifier(s: Setting) -> None:
    """A vector classifies by the sign of its score."""
    s.use(hinge_risk, least_hinge_risk, sign_of_score, bayes_risk)
    s.define("L(g) = P(sign(inner(g, k(X(z)))) != Y(z) for z ~ D)")


@theorem("Zhang's inequality, without conditioning", source='Zhang 2004; Rossi 2008, "Convex risk minimization"')
def hinge_comparison(t: Theorem) -> None:
    """Zhang's inequality also has a proof that needs no conditional probability. Clip the score to $[-1,
    1]$, and move it by $1$ wherever another classifier $h$ disagrees with its sign. The hinge risk then falls by at
    least as much as $h$ improves on the risk."""
    t.given("all(Y(z) in {-1, 1} for z)")
    t.define(HINGE)
    t.use(least_hinge_risk, sign_of_score, bayes_risk)
    t.define("A(f) = E(phi(Y(z)*f(X(z))) for z ~ D)", "L(f) = P(sign(f(X(z))) != Y(z) for z ~ D)")
    t.given("g in S")
    t.claim("A_star <= A(g)", "L(g) - L_star <= A(g) - A_star")

    t.have("all(A(f) >= 0 for f in S)")
    t.have("A_star <= A(g)", by=below_sup(a="g"))
    with t.fix("all(h(x) in {-1, 1} for x)"):
        t.define("f(x) = max(-1, min(1, g(x))) + (h(x) - sign(g(x)))/2")
        with t.fix("z"):
            t.have("Y(z) in {-1, 1}", "h(X(z)) in {-1, 1}")
            t.define("gain = indicator(sign(g(X(z))) != Y(z)) - indicator(h(X(z)) != Y(z))")
            t.have("phi(Y(z)*f(X(z))) <= phi(Y(z)*g(X(z))) - gain", why="by cases")
        t.have("f in S")
        t.chain("A_star")
        t.step("<= A(f)", by=below_sup(a="f"))
        t.step("<= A(g) + P(h(X(z)) != Y(z) for z ~ D) - L(g)", why="taking expectations")
    t.have("all(sign(g(x)) in {-1, 1} for x)", "any(all(h(x) in {-1, 1} for x) for h)")
    t.have("A_star - A(g) + L(g) <= L_star", why="taking the infimum")


@theorem("The hinge risk in the kernel's space", source=REGULARISATION)
def kernel_risk(t: Theorem) -> None:
    """A bounded kernel has bounded scores, so each has a finite hinge risk. Its excess bounds the excess risk of the
    score's sign."""
    t.use(kernel_classifier)
    t.claim("all(integrable(c(g, z) for z ~ D) for g)", "all(0 <= L(g) - L_star <= A(g) - A_star for g)")

    t.have("all(integrable(c(g, z) for z ~ D) for g)", why="the score is bounded")
    with t.fix("g"):
        t.define("h(x) = sign(inner(g, k(x)))")
        t.have("all(h(x) in {-1, 1} for x)")
        t.have("L_star <= L(g)", by=below_sup(a="h"))
        t.have("L(g) - L_star <= A(g) - A_star", by=hinge_comparison(g="lambda x: inner(g, k(x))", X="X", Y="Y", D="D"))
        t.have("0 <= L(g) - L_star <= A(g) - A_star")


@definition("Compact metric space")
def compact_space(d: Definition) -> None:
    """The inputs are at the distance $\\rho(x, y)$ from each other."""
    d.fix("rho")
    d.means(
        "metric",
        "all((rho(x, y) = 0 <=> x = y) and rho(x, y) = rho(y, x) <= rho(x, w) + rho(w, y) for x for y for w)",
        words="$\\rho$ is a metric",
    )
    d.means("cluster(u, x)", "all(any(rho(u[j], x) < r for j in i..oo) for i in 1..oo for r if r > 0)")
    d.means("compact", "all(any(cluster(u, x) for x) for u)", words="the space of inputs is compact")
    d.means("steady(f, x, r)", "any(all(abs(f(x) - f(y)) < r for y if rho(x, y) < s) for s if s > 0)")
    d.means("continuous(f)", "all(steady(f, x, r) for x for r if r > 0)", words="{f} is continuous")


@definition("Universal kernel")
def universal_kernel(d: Definition) -> None:
    """The scores of a universal kernel come uniformly close to every continuous function."""
    d.use(compact_space)
    d.fix("k")
    d.given("vector(k(x) for x)")
    d.means("approximable(f)", "all(any(all(abs(f(x) - inner(g, k(x))) < r for x) for g) for r if r > 0)")
    d.means("regular", "all(continuous(lambda y: norm(k(x) - k(y))) for x)", words="the features are continuous")
    d.means("universal", "all(approximable(f) for f if continuous(f))", words="the kernel is universal")


UNIVERSAL = "metric and compact and regular and universal"


@imported("Universal kernels reach the least risk", source=f"Steinwart 2005, as quoted in {REGULARISATION}")
def universal_kernel_risk(t: Theorem) -> None:
    """Let the inputs form a compact metric space, on which the features are continuous. The kernel is universal if its
    scores approximate every continuous function uniformly. Continuous functions are dense among the integrable ones,
    and the hinge is Lipschitz, so such a kernel loses nothing, whatever the law of the data."""
    t.use(hinge_risk, least_hinge_risk, universal_kernel)
    t.given(UNIVERSAL)
    t.claim("inf(A(g) for g) = A_star")


@theorem("A vanishing penalty", source=REGULARISATION)
def penalised_infimum(t: Theorem) -> None:
    """Any one candidate pays a penalty that vanishes with its weight, and some candidate is nearly the best. So the
    least penalised risk falls to the least risk, whether or not either is attained."""
    t.given(
        "all(A(g) >= 0 for g)", "all(q(g) >= 0 for g)", "all(lam[n] > 0 for n in 1..oo)", "tends(lam, 0)", "0 <= a <= b"
    )
    t.define("A_H = inf(A(g) for g)", "m(u) = inf(A(g) + u*q(g) for g)")
    t.claim("tends(lambda n: m(lam[n]), A_H)", "A_H <= m(a) <= m(b)")

    with t.fix("eps > 0"):
        t.choose("A(g) < A_H + eps/2")
        small = multiple_vanishes(a="lam", c="q(g)", eps="eps/2")
        t.choose("i in 1..oo", "all(q(g)*lam[n] <= eps/2 for n in i..oo)", by=small)
        with t.fix("n in i..oo"):
            t.have("lam[n] > 0", "q(g)*lam[n] <= eps/2")
            t.have("A_H <= m(lam[n])", by=inf_monotone(f="A", h="lambda f: A(f) + lam[n]*q(f)"))
            t.have("m(lam[n]) <= A(g) + lam[n]*q(g)", by=below_sup(a="g"))
            t.have("abs(m(lam[n]) - A_H) <= eps")
        t.exhibit("any(all(abs(m(lam[n]) - A_H) <= eps for n in j..oo) for j in 1..oo)", "j = i")
    t.have("tends(lambda n: m(lam[n]), A_H)", by=tends_within_margins)
    t.have("A_H <= m(a) <= m(b)", by=inf_monotone)


@theorem("The penalty vanishes", source=REGULARISATION)
def regularisation_vanishes(t: Theorem) -> None:
    """As $\\lambda$ falls to $0$, the least penalised hinge risk falls to the least hinge risk in the kernel's space.
    For a universal kernel, that is the least hinge risk of any score."""
    t.use(hinge_risk, least_hinge_risk, universal_kernel)
    t.define("A_H = inf(A(g) for g)", "m(u) = inf(A(g) + u*norm(g)^2 for g)")
    t.given("all(lam[n] > 0 for n in 1..oo)", "tends(lam, 0)", "0 <= a <= b")
    t.claim("tends(lambda n: m(lam[n]), A_H)", f"{UNIVERSAL} => tends(lambda n: m(lam[n]), A_star)")
    t.claim("A_H <= m(a) <= m(b)")

    t.have("all(integrable(c(g, z) for z ~ D) for g)", "all(A(g) >= 0 for g)")
    penalised = penalised_infimum(A="A", q="lambda g: norm(g)^2", lam="lam", a="a", b="b")
    t.have("tends(lambda n: m(lam[n]), A_H)", "A_H <= m(a) <= m(b)", by=penalised)
    t.have(f"{UNIVERSAL} => A_H = A_star", by=universal_kernel_risk(hinge_risk, rho="rho"))


@theorem("The excess risk of a support vector machine", source=RECAPITULATION)
def svm_excess(t: Theorem) -> None:
    """Let $g_n$ minimise the penalised empirical hinge risk, and let $g_\\lambda$ have a penalised risk close to $A^*$,
    as the minimiser of that risk does when $\\lambda$ is small. If the sample is faithful to these two scores, then
    $g_n$ is nearly the best. No probability is involved."""
    t.use(kernel_classifier)
    t.given("integer(n)", "n >= 1", "lam > 0")
    t.use(empirical_risk.at(L_n="A_n"))
    t.given("all(A_n(g_n) + lam*norm(g_n)^2 <= A_n(g) + lam*norm(g)^2 for g)")
    t.given("A(g_lam) + lam*norm(g_lam)^2 <= A_star + d/3")
    t.given("abs(A(g_n) - A_n(g_n)) <= d/3", "abs(A(g_lam) - A_n(g_lam)) <= d/3")
    t.claim("A(g_n) <= A_star + d", "L(g_n) <= L_star + d")

    t.chain("A(g_n)")
    t.step("<= A(g_n) + lam*norm(g_n)^2", why="adding the penalty")
    t.step("<= A_n(g_n) + lam*norm(g_n)^2 + d/3", why="passing to the sample")
    t.step("<= A_n(g_lam) + lam*norm(g_lam)^2 + d/3", why="$g_n$ is a minimiser")
    t.step("<= A(g_lam) + lam*norm(g_lam)^2 + 2*d/3", why="passing back")
    t.step("<= A_star + d")
    t.have("L(g_n) - L_star <= A(g_n) - A_star", by=kernel_risk(hinge_risk))


@theorem("A sample that is faithful on one ball", source=RECAPITULATION)
def svm_faithful_sample(t: Theorem) -> None:
    """Both scores lie in the ball of radius $r = 1/\\sqrt{\\lambda}$, which does not depend on the data. So it is
    enough that the sample is faithful to that ball."""
    t.use(kernel_classifier)
    t.given("integer(n)", "n >= 1", "lam > 0", "r > 0", "lam*r^2 = 1", "d <= 3")
    t.use(empirical_risk.at(L_n="A_n"))
    t.given("all(A_n(g_n) + lam*norm(g_n)^2 <= A_n(g) + lam*norm(g)^2 for g)")
    t.given("A(g_lam) + lam*norm(g_lam)^2 <= A_star + d/3")
    t.given("all(abs(A(g) - A_n(g)) <= d/3 for g if norm(g) <= r)")
    t.claim("abs(L(g_n) - L_star) <= d")

    risks = kernel_risk(hinge_risk)
    t.have(*(f"0 <= L({g}) - L_star <= A({g}) - A_star" for g in ("g_n", "g_lam")), by=risks)
    t.have("lam*norm(g_lam)^2 <= 1", "norm(g_lam)^2 <= 1/lam")
    t.have("A_n(g_n) + lam*norm(g_n)^2 <= A_n(0*g_n) + lam*norm(0*g_n)^2", by=instance(a="0*g_n"))
    data = regularised_norm_bound(x="lambda i: X(Z[i])", y="lambda i: Y(Z[i])", k="k", lam="lam", n="n")
    t.have("norm(g_n)^2 <= 1/lam", by=data(g="g_n"))
    t.have("norm(g_n) <= r", "norm(g_lam) <= r")
    excess = svm_excess(hinge_risk, Z="Z", n="n", lam="lam", d="d")
    t.have("L(g_n) <= L_star + d", by=excess(g_n="g_n", g_lam="g_lam"))


@theorem("The tail of the excess risk", source=RECAPITULATION)
def svm_tail(t: Theorem) -> None:
    """The excess risk can be large only when the deviation on the ball is."""
    t.use(kernel_sample, kernel_classifier)
    t.given("integer(n)", "n >= 1", "lam > 0", "0 < d <= 3", "coverable(d/9, H(sqrt(2/lam)))")
    t.define("g_n = learn(Z)")
    t.given("all(A_hat(n, g_n) + lam*norm(g_n)^2 <= A_hat(n, g) + lam*norm(g)^2 for g)")
    t.given("A(g_lam) + lam*norm(g_lam)^2 <= A_star + d/3")
    t.claim("P(abs(L(g_n) - L_star) > d) <= 2*N_inf(d/9, H(sqrt(2/lam)))*exp(-n*d^2*lam/(81*kappa^2))")

    t.define("Dev = sup(abs(A(g) - A_hat(n, g)) for g if norm(g) <= sqrt(1/lam))")
    bound = svm_concentration(hinge_risk, n="n", eps="d/3", lam="lam", r="sqrt(2/lam)")
    t.have("P(Dev >= d/3) <= 2*N_inf(d/9, H(sqrt(2/lam)))*exp(-n*d^2*lam/(81*kappa^2))", by=bound)
    faithful = svm_faithful_sample(hinge_risk, n="n", lam="lam", d="d", g_lam="g_lam")
    t.have("sqrt(1/lam) > 0", "lam*sqrt(1/lam)^2 = 1", by=inverse_roots(x="lam"))
    with t.fix("Z", "Dev < d/3"):
        t.have("abs(L(g_n) - L_star) <= d", by=faithful(Z="lambda i: Z[i]", g_n="g_n", r="sqrt(1/lam)"))
    t.have("P(abs(L(g_n) - L_star) > d) <= P(Dev >= d/3)")


@setting("The support vector machine")
def support_vector_machine(s: Setting) -> None:
    """It minimises the empirical hinge risk with the penalty $\\lambda_n$."""
    s.use(kernel_sample, kernel_classifier)
    s.define("g_hat(n) = learn(n, Z)", "J(n, g) = A_hat(n, g) + lam[n]*norm(g)^2")
    s.given("all(lam[n] > 0 for n in 1..oo)", "tends(lam, 0)", "all(J(n, g_hat(n)) <= J(n, g) for n in 1..oo for g)")


@theorem("The tails are summable", source=CONSISTENCY)
def svm_summable_tails(t: Theorem) -> None:
    """The exponent of the tail is a multiple of $n\\lambda_n$, which by hypothesis outgrows the logarithm of the
    covering number. That number is at least a multiple of $1/\\sqrt{\\lambda_n}$, so $n\\lambda_n$ outgrows $\\log n$
    as well, and the tails fall faster than $1/n^2$."""
    t.use(support_vector_machine)
    t.define("N(n) = N_inf(d/9, H(sqrt(2/lam[n])))")
    t.given("norm(k(x)) > 0", "0 < d <= 3", "tends(lambda n: log(N(n))/(n*lam[n]), 0)")
    t.given("m in 1..oo", "all(any(A(g) + lam[n]*norm(g)^2 <= A_star + d/3 for g) for n in m..oo)")
    t.claim("summable(P(abs(L(g_hat(n)) - L_star) > d) for n in 1..oo)")

    t.define("b = 2*(3*norm(k(x))/d)^2")
    with t.fix("n in 1..oo"):
        t.have("lam[n] > 0", "coverable(d/9, H(sqrt(2/lam[n])))")
        t.have("sqrt(2/lam[n]) > 0", by=inverse_roots(x="lam[n]"))
        t.have(
            "sqrt(2/lam[n])*norm(k(x)) <= 3*(d/9)*N(n)",
            by=ball_covering_lower(k="k", x="x", r="sqrt(2/lam[n])", eps="d/9"),
        )
        t.have("N(n) > 0", "b <= lam[n]*N(n)^2", by=squared_bound(x="lam[n]", a="norm(k(x))", c="d/3", N="N(n)"))
    tail = svm_tail(hinge_risk, n="n", lam="lam[n]", d="d", learn="lambda Z: learn(n, Z)")
    with t.fix("n in m..oo"):
        t.have("lam[n] > 0", "coverable(d/9, H(sqrt(2/lam[n])))")
        t.choose("A(f) + lam[n]*norm(f)^2 <= A_star + d/3")
        t.have("P(abs(L(g_hat(n)) - L_star) > d) <= 2*N(n)*exp(-n*d^2*lam[n]/(81*kappa^2))", by=tail(g_lam="f"))
    tails = entropy_tails(lam="lam", N="N", b="b", c="d^2/(81*kappa^2)", m="m")
    t.have("summable(P(abs(L(g_hat(n)) - L_star) > d) for n in 1..oo)", by=tails)


@theorem("From the penalised risk to consistency", source=CONSISTENCY)
def svm_convergence(t: Theorem) -> None:
    """Once the least penalised risk is close to $A^*$, some score can play the part of $g_\\lambda$. The tails are then
    summable, which gives almost-sure convergence."""
    t.use(support_vector_machine)
    t.define("m(u) = inf(A(g) + u*norm(g)^2 for g)")
    t.given("norm(k(x)) > 0", "tends(lambda n: m(lam[n]), A_star)", SMALL_ENTROPY)
    t.claim(CONSISTENT)

    t.define("p(n, d) = P(abs(L(g_hat(n)) - L_star) > d)")
    with t.fix("eps > 0"):
        t.define("d = min(eps, 3)")
        t.choose("i in 1..oo", "all(abs(m(lam[n]) - A_star) <= d/4 for n in i..oo)", by=eventually_within)
        with t.fix("n in i..oo"):
            t.have("abs(m(lam[n]) - A_star) <= d/4")
            t.choose("A(f) + lam[n]*norm(f)^2 < A_star + d/3")
            t.exhibit("any(A(g) + lam[n]*norm(g)^2 <= A_star + d/3 for g)", "g = f")
        t.have("tends(lambda n: log(N_inf(d/9, H(sqrt(2/lam[n]))))/(n*lam[n]), 0)")
        tails = svm_summable_tails(hinge_risk, learn="learn", lam="lam", x="x", d="d", m="i")
        t.have("summable(p(n, d) for n in 1..oo)", by=tails)
        t.have("summable(p(n, eps) for n in 1..oo)", by=comparison_test(g="lambda n: p(n, d)"))
    t.have(CONSISTENT, by=complete_convergence)


@theorem("Polynomial entropy", source=CONSISTENCY)
def polynomial_entropy(t: Theorem) -> None:
    """If the entropy of the unit ball is at most a power $\\gamma$ of $1/\\varepsilon$, that of the ball of radius
    $\\sqrt{2/\\lambda_n}$ is at most a multiple of $\\lambda_n^{-\\gamma/2}$. It is negligible beside $n\\lambda_n$
    when $n\\lambda_n^{1 + \\gamma/2} \\to \\infty$."""
    t.use(balls_of_scores)
    t.given(FINITE_COVERS, "b > 0", POLYNOMIAL_ENTROPY, "all(lam[n] > 0 for n in 1..oo)", SLOW_PENALTY)
    t.claim(SMALL_ENTROPY)

    with t.fix("eps > 0"):
        t.define("r(n) = sqrt(2/lam[n])", "C = b*(eps/sqrt(2))^(-gamma)")
        t.have("C > 0")
        with t.fix("n in 1..oo"):
            t.have("lam[n] > 0", "n*lam[n]^(1 + gamma/2) > 0")
            t.have("r(n) > 0", by=inverse_roots(x="lam[n]"))
            t.have("1 <= N_inf(eps, H(r(n))) <= N_inf(eps/r(n), H(1))", by=ball_covers(k="k", r="r(n)", eps="eps"))
            t.have("eps/r(n) > 0", "log(N_inf(eps/r(n), H(1))) <= b*(eps/r(n))^(-gamma)")
            t.define("N = N_inf(eps, H(r(n)))")
            scaled = scaled_entropy(N="N", M="N_inf(eps/r(n), H(1))", lam="lam[n]", n="n", eps="eps")
            t.have("abs(log(N)/(n*lam[n])) <= C*(1/(n*lam[n]^(1 + gamma/2)))", by=scaled(b="b", gamma="gamma"))
        t.have(
            "tends(lambda n: log(N_inf(eps, H(r(n))))/(n*lam[n]), 0)",
            by=squeezed(b="lambda n: 1/(n*lam[n]^(1 + gamma/2))", c="C"),
        )


@theorem("Support vector machines are universally consistent", source=CONSISTENCY)
def svm_consistency(t: Theorem) -> None:
    """With a universal kernel, the risk of a support vector machine tends to the Bayes risk almost surely, for every
    law of the data. The penalty must vanish, so that it stops biasing the score, but slowly enough for the sample to
    keep up with the entropy of the growing ball. For an entropy of order $\\varepsilon^{-\\gamma}$, it is enough that
    $n\\lambda_n^{1 + \\gamma/2} \\to \\infty$."""
    t.use(support_vector_machine, universal_kernel)
    t.given(UNIVERSAL, "norm(k(x_0)) > 0", FINITE_COVERS)
    t.claim(f"{SMALL_ENTROPY} => {CONSISTENT}", f"b > 0 and {POLYNOMIAL_ENTROPY} and {SLOW_PENALTY} => {CONSISTENT}")

    with t.fix("eps > 0"):
        t.have("N_inf(eps, H(1)) >= 1", by=ball_covers(k="k", r="1", eps="eps"))
    with t.fix("n in 1..oo"):
        t.have("lam[n] > 0", "n*lam[n]^(1 + gamma/2) != 0")
    with t.fix("eps > 0", "n in 1..oo"):
        t.have("lam[n] > 0")
        t.have("sqrt(2/lam[n]) > 0", by=inverse_roots(x="lam[n]"))
        t.have("N_inf(eps, H(sqrt(2/lam[n]))) >= 1", by=ball_covers(k="k", r="sqrt(2/lam[n])", eps="eps"))
    vanishes = regularisation_vanishes(hinge_risk, rho="rho", lam="lam", a="0", b="0")
    t.have("tends(lambda n: inf(A(g) + lam[n]*norm(g)^2 for g), A_star)", by=vanishes)
    with t.suppose(SMALL_ENTROPY):
        t.have(CONSISTENT, by=svm_convergence(hinge_risk, learn="learn", lam="lam", x="x_0"))
    with t.suppose("b > 0", POLYNOMIAL_ENTROPY, SLOW_PENALTY):
        t.have(SMALL_ENTROPY, by=polynomial_entropy(k="k", b="b", gamma="gamma", lam="lam"))
        t.have(CONSISTENT)


@theorem("Consistency for a smooth kernel", source=CONSISTENCY)
def smooth_svm_consistency(t: Theorem) -> None:
    """A smooth universal kernel has such an exponent $\\gamma$, and every penalty that vanishes slowly enough for it
    gives a strongly consistent learner."""
    t.use(kernel_sample, kernel_classifier, universal_kernel)
    t.given(UNIVERSAL, "norm(k(x_0)) > 0")
    t.use(smooth_kernel)
    t.define(f"slow(lam, gamma) = (all(lam[n] > 0 for n in 1..oo) and tends(lam, 0) and {SLOW_PENALTY})")
    t.define("J(u, n, g) = A_hat(n, g) + u*norm(g)^2")
    t.given("all(J(u, n, learn(u, n, Z)) <= J(u, n, g) for u if u > 0 for n in 1..oo for g)")
    t.define("consistent(lam) = almost(tends(lambda n: L(learn(lam[n], n, Z)), L_star))")
    t.define("suffices(gamma) = all(consistent(lam) for lam if slow(lam, gamma))")
    t.claim(FINITE_COVERS, "any(suffices(gamma) for gamma if gamma > 0)")

    entropy = kernel_entropy(k="k", p="p", m="m", R="R", M="M")
    with t.fix("u > 0", "n >= 1", "v"):
        t.have("n*u^(1 + v/2) != 0")
    t.have(FINITE_COVERS, by=entropy)
    with t.fix("eps > 0"):
        t.have("N_inf(eps, H(1)) >= 1", by=ball_covers(k="k", r="1", eps="eps"))
    t.choose("gamma > 0", f"any({POLYNOMIAL_ENTROPY} for b if b > 0)", by=entropy)
    t.choose("b > 0", POLYNOMIAL_ENTROPY)
    with t.fix("slow(lam, gamma)"):
        consistency = svm_consistency(hinge_risk, rho="rho", x_0="x_0", b="b", gamma="gamma", lam="lam")
        t.have("consistent(lam)", by=consistency(learn="lambda n, Z: learn(lam[n], n, Z)"))
    t.exhibit("any(suffices(u) for u if u > 0)", "u = gamma")
