"""Margin bounds

A kernel machine may have infinitely many parameters, and an infinite VC dimension. What limits it is the norm of its
weight vector. A ball of linear scores has a small Rademacher average in any dimension, and a Lipschitz loss keeps it
small. The result is a bound on the risk in terms of the margins on the sample. Here $k(x)$ is the feature vector of the
input $x$, so that a score is an inner product with it, and the kernel is $K(x, x') = \\langle k(x), k(x') \\rangle$.
"""

from symslt.derivations.base.moments import jensen_square
from symslt.derivations.base.random_signs import signed_norm
from symslt.derivations.base.vectors import ball_inhabited, cauchy_schwarz
from symslt.derivations.definitions import empirical_risk
from symslt.derivations.rademacher import contraction, rademacher_bound, rademacher_bound_empirical

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

MARGIN = 'Vayatis, "Margin bounds for SVM classification"'


@setting("A ball and random signs")
def ball_and_signs(s: Setting) -> None:
    s.given("vector(k(x) for x)", "signs(sigma)", "integer(n)", "n >= 1", "tau >= 0")
    s.define("H_tau = {g for g if norm(g) <= tau}", "K(x, x') = inner(k(x), k(x'))")


@theorem("The Rademacher average of a ball", source='Vayatis, "Rademacher complexity of SVM"')
def rkhs_rademacher(t: Theorem) -> None:
    """The best score in a ball points along the signed sum of the feature vectors, and the mean square of that sum is
    the trace of the Gram matrix. The ball is symmetric, so an absolute value changes nothing."""
    t.use(ball_and_signs)
    t.define("T(g) = 1/n*sum(sigma[i]*inner(g, k(x[i])) for i in 1..n)", "trace = sum(K(x[i], x[i]) for i in 1..n)")
    t.define("R_hat = E(sup(T(g) for g in H_tau))", "R_hat_abs = E(sup(abs(T(g)) for g in H_tau))")
    t.claim("R_hat = R_hat_abs", "R_hat <= tau*sqrt(trace)/n")
    t.claim("R >= 0 and all(K(x[i], x[i]) <= R^2 for i in 1..n) => R_hat <= tau*R/sqrt(n)")

    t.define("u = sum(sigma[i]*k(x[i]) for i in 1..n)")
    t.have("any(g in H_tau for g)", by=ball_inhabited(r="tau"))
    with t.fix("sigma"):
        with t.fix("g in H_tau"):
            t.have("-g in H_tau", "T(-g) = -T(g)", "T(-g) <= sup(T(f) for f in H_tau)")
            t.have("abs(T(g)) <= sup(T(f) for f in H_tau)")
        t.have("sup(T(g) for g in H_tau) = sup(abs(T(g)) for g in H_tau)")
    t.have("R_hat = R_hat_abs")
    with t.fix("sigma"):
        with t.fix("g in H_tau"):
            t.chain("T(g)")
            t.step("= inner(g, u)/n", why="linearity")
            t.step("<= norm(g)*norm(u)/n", by=cauchy_schwarz(u="g", v="u"))
            t.step("<= tau*norm(u)/n")
        t.have("sup(T(g) for g in H_tau) <= tau*norm(u)/n")
    t.have("E(norm(u)^2) = trace", by=signed_norm(v="lambda i: k(x[i])"))
    t.have("E(norm(u))^2 <= E(norm(u)^2)", by=jensen_square(X="norm(u)"))
    t.have("trace >= 0", "E(norm(u)) <= sqrt(trace)")
    t.chain("R_hat")
    t.step("<= tau*E(norm(u))/n")
    t.step("<= tau*sqrt(trace)/n")
    with t.suppose("R >= 0", "all(K(x[i], x[i]) <= R^2 for i in 1..n)"):
        t.have("trace <= n*R^2")
        t.chain("R_hat")
        t.step("<= tau*sqrt(trace)/n")
        t.step("<= tau*sqrt(n*R^2)/n")
        t.step("= tau*R/sqrt(n)")


@setting("The margin loss")
def ramp(s: Setting) -> None:
    s.given("rho > 0")
    s.define("m(t) = min(1, max(0, 1 - t/rho))")


@theorem("The margin loss", source='Vayatis, "Margin loss"')
def margin_loss(t: Theorem) -> None:
    """This ramp counts every error, and charges nothing for a margin of at least $\\rho$. Unlike the count of errors,
    it is Lipschitz."""
    t.use(ramp)
    t.claim("abs(m(s) - m(t)) <= 1/rho*abs(s - t)", "indicator(t <= 0) <= m(t) <= indicator(t < rho)")

    t.have("abs(m(s) - m(t)) <= abs(s/rho - t/rho)", why="clipping brings numbers no further apart")
    t.have("abs(s/rho - t/rho) = 1/rho*abs(s - t)")
    t.have("indicator(t <= 0) <= m(t) <= indicator(t < rho)", why="the three pieces")


@theorem("The Rademacher average of the margin loss", source=MARGIN)
def margin_rademacher(t: Theorem) -> None:
    """At each point the margin loss is a $(1/\\rho)$-Lipschitz function of the score, whichever the label is."""
    t.use(ball_and_signs, ramp)
    t.given("all(y[i] in {-1, 1} for i in 1..n)")
    t.define("R_hat = E(sup(1/n*sum(sigma[i]*m(y[i]*inner(g, k(x[i]))) for i in 1..n) for g in H_tau))")
    t.define("trace = sum(K(x[i], x[i]) for i in 1..n)")
    t.claim("R_hat <= tau*sqrt(trace)/(rho*n)")

    t.have("any(g in H_tau for g)", by=ball_inhabited(r="tau"))
    with t.fix("i in 1..n", "a", "b"):
        t.chain("abs(m(y[i]*a) - m(y[i]*b))")
        t.step("<= 1/rho*abs(y[i]*a - y[i]*b)", by=margin_loss(s="y[i]*a", t="y[i]*b", rho="rho"))
        t.step("= 1/rho*abs(a - b)")
    with t.fix("g in H_tau", "i in 1..n"):
        t.have("abs(inner(g, k(x[i]))) <= tau*norm(k(x[i]))", by=cauchy_schwarz(u="g", v="k(x[i])"))
    scores = contraction(v="lambda g, i: inner(g, k(x[i]))", B="lambda i: tau*norm(k(x[i]))", G="H_tau", n="n")
    t.chain("R_hat")
    t.step(
        "<= 1/rho*E(sup(1/n*sum(sigma[i]*inner(g, k(x[i])) for i in 1..n) for g in H_tau))",
        by=scores(psi="lambda i, a: m(y[i]*a)", k="1/rho"),
    )
    t.step("<= tau*sqrt(trace)/(rho*n)", by=rkhs_rademacher(k="k", x="x", tau="tau", n="n"))


@setting("Classifiers with a margin")
def margin_classifiers(s: Setting) -> None:
    s.given("sample(Z, D)", "all(Y(z) in {-1, 1} for z)", "0 < delta < 1")
    s.use(ball_and_signs, ramp)
    s.define("L(g) = P((1 if inner(g, k(X(z))) >= 0 else -1) != Y(z) for z ~ D)")
    s.define("c(g, z) = m(Y(z)*inner(g, k(X(z))))")
    s.use(empirical_risk.at(L_n="A_n"))


def _through_the_margin_loss(t: Theorem) -> None:
    """Bound the risk by the largest gap of the margin loss, and its Rademacher average by the trace."""
    t.define("A(g) = E(c(g, z) for z ~ D)", "Gap = sup(A(g) - A_n(g) for g in H_tau)")
    t.define("R_hat = E(sup(1/n*sum(sigma[i]*c(g, Z[i]) for i in 1..n) for g in H_tau) for sigma)")
    t.have("any(g in H_tau for g)", by=ball_inhabited(r="tau"))
    with t.fix("Z", "g in H_tau"):
        t.chain("L(g)")
        t.step("<= P(Y(z)*inner(g, k(X(z))) <= 0 for z ~ D)", why="an error has no positive margin")
        t.step("<= A(g)", by=margin_loss(s="0", rho="rho"))
        t.step("<= A_n(g) + Gap", why="a supremum is an upper bound")
    with t.fix("Z"):
        t.have(
            "R_hat <= tau*sqrt(trace)/(rho*n)",
            by=margin_rademacher(x="lambda i: X(Z[i])", y="lambda i: Y(Z[i])", k="k", tau="tau", rho="rho", n="n"),
        )


@theorem("The margin bound", source=MARGIN)
def margin_bound(t: Theorem) -> None:
    """The risk of every score in the ball is at most its mean margin loss on the sample, plus a term in which the
    dimension plays no part. The radius $\\tau$ and the margin $\\rho$ must be fixed before the data are seen."""
    t.use(margin_classifiers)
    t.given("R >= 0", "all(K(x, x) <= R^2 for x)")
    t.define("r = sqrt(log(1/delta)/(2*n))")
    t.claim("P(all(L(g) <= A_n(g) + 2*tau*R/(rho*sqrt(n)) + r for g in H_tau)) >= 1 - delta")

    t.define("trace = sum(K(X(Z[i]), X(Z[i])) for i in 1..n)")
    _through_the_margin_loss(t)
    with t.fix("Z"):
        t.have("0 <= trace <= n*R^2")
        t.chain("R_hat")
        t.step("<= tau*sqrt(trace)/(rho*n)")
        t.step("<= tau*sqrt(n*R^2)/(rho*n)")
        t.step("= tau*R/(rho*sqrt(n))")
    t.have("E(R_hat) <= tau*R/(rho*sqrt(n))", why="taking expectations")
    t.chain("P(all(L(g) <= A_n(g) + 2*tau*R/(rho*sqrt(n)) + r for g in H_tau))")
    t.step(">= P(Gap <= 2*E(R_hat) + r)")
    t.step(">= 1 - delta", by=rademacher_bound(c="c", G="H_tau", n="n", delta="delta"))


@theorem("The margin bound, from the sample alone", source=MARGIN)
def margin_bound_empirical(t: Theorem) -> None:
    """The trace of the Gram matrix can take the place of the bound on the kernel, which then need not be bounded."""
    t.use(margin_classifiers)
    t.define("trace = sum(K(X(Z[i]), X(Z[i])) for i in 1..n)", "r = sqrt(log(2/delta)/(2*n))")
    t.claim("P(all(L(g) <= A_n(g) + 2*tau*sqrt(trace)/(rho*n) + 3*r for g in H_tau)) >= 1 - delta")

    _through_the_margin_loss(t)
    t.chain("P(all(L(g) <= A_n(g) + 2*tau*sqrt(trace)/(rho*n) + 3*r for g in H_tau))")
    t.step(">= P(Gap <= 2*R_hat + 3*r)")
    t.step(">= 1 - delta", by=rademacher_bound_empirical(c="c", G="H_tau", n="n", delta="delta"))
