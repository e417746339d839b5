"""Surrogate losses and calibration

The number of errors is hard to minimise, so algorithms minimise a convex loss of the margin instead. Conditioning on
the input reduces the question of whether this is harmless to one about two numbers: a score, and the probability
that the label is positive.
"""

from symslt.derivations.base.bounds import maximiser_exists, within_every_margin
from symslt.derivations.base.expectation import domination
from symslt.derivations.base.sampling import conditioning, conditioning_on_a_sign, posterior_complement, posterior_range
from symslt.derivations.base.sums import sum_single
from symslt.derivations.definitions import sign_of_score

from symslt.proof.definitions import Definition, Setting, definition, setting
from symslt.proof.derivation import axiom, theorem
from symslt.proof.theorem import Theorem


@theorem("The Bayes classifier", source='Rossi 2008, "Optimal model"')
def bayes_classifier(t: Theorem) -> None:
    """No rule makes fewer errors than one that always predicts a most probable class."""
    t.given("random(X, Y)", "finite(K)", "Y in K", "all(p(k, X) = P(Y = k given X) for k in K)")
    t.define("L(g) = P(g(X) != Y)", "G = {g for g if all(g(x) in K for x)}", "L_star = inf(L(g) for g in G)")
    t.define("m(x) = max(p(k, x) for k in K)")
    t.claim("L_star = E(1 - m(X))", "all(L(g) = L_star for g in G if all(p(g(x), x) = m(x) for x))")

    t.have("all(0 <= p(k, X) <= 1 for k in K)", by=posterior_range)
    with t.fix("g in G"):
        t.chain("L(g)")
        t.step("= E(1 - sum(indicator(g(X) = k)*indicator(Y = k) for k in K))", by=sum_single)
        t.step("= 1 - sum(E(indicator(g(X) = k)*indicator(Y = k)) for k in K)", why="linearity")
        t.step("= 1 - sum(E(indicator(g(X) = k)*p(k, X)) for k in K)", by=conditioning)
        t.step("= E(1 - sum(indicator(g(X) = k)*p(k, X) for k in K))", why="linearity")
        t.step("= E(1 - p(g(X), X))", by=sum_single)
    t.have("all(L(g) >= E(1 - m(X)) for g in G)")
    t.have("all(L(g) = E(1 - m(X)) for g in G if all(p(g(x), x) = m(x) for x))")
    t.say("As the classes are finitely many, there is such a rule.")
    t.choose("all(h(x) in K and all(p(k, x) <= p(h(x), x) for k in K) for x)", by=maximiser_exists(S="K", f="p"))
    t.have("h in G", "all(p(h(x), x) = m(x) for x)", "L(h) = E(1 - m(X))")
    t.have("L_star = E(1 - m(X))")


@setting("Binary labels")
def binary_labels(s: Setting) -> None:
    s.given("random(X, Y)", "Y in {-1, 1}", "alpha(X) = P(Y = 1 given X)")


@definition("Surrogate risk")
def surrogate_risk(d: Definition) -> None:
    """A score $g$ pays the loss $\\phi$ of its margin $Y g(X)$. The least mean loss is taken among the scores that have
    one."""
    d.fix("phi", "X", "Y")
    d.given("random(X, Y)")
    d.means("A(g)", "E(phi(Y*g(X)))")
    d.means("S", "{g for g if integrable(phi(Y*g(X)))}")
    d.means("A_star", "inf(A(g) for g in S)")


@definition("Conditional risk")
def conditional_risk(d: Definition) -> None:
    """Where the label is $1$ with probability $a$, the score $t$ has the mean loss $C(t, a)$."""
    d.fix("phi")
    d.means("C(t, a)", "a*phi(t) + (1 - a)*phi(-t)")
    d.means("H_min(a)", "inf(C(t, a) for t in Reals)")


@definition("Conditional risk of the wrong sign")
def wrong_sign_risk(d: Definition) -> None:
    """A score has the wrong sign if it does not favour the likelier label."""
    d.use(conditional_risk)
    d.means("H_wrong(a)", "inf(C(t, a) for t in Reals if t*(2*a - 1) <= 0)")


@theorem("The conditional surrogate risk", source='Rossi 2008, "A more general case"')
def conditional_surrogate_risk(t: Theorem) -> None:
    """The risk of a score is the mean of its conditional risks, and these can be minimised one input at a time."""
    t.given("all(phi(t) >= 0 for t in Reals)")
    t.use(binary_labels, surrogate_risk, conditional_risk)
    t.claim("all(A(g) = E(C(g(X), alpha(X))) for g in S)", "A_star = E(H_min(alpha(X)))")

    t.have("0 <= alpha(X) <= 1", by=posterior_range)
    t.have("0 <= H_min(alpha(X)) <= C(0, alpha(X)) = phi(0)")
    with t.fix("g in S or integrable(C(g(X), alpha(X)))"):
        t.have("A(g) = E(C(g(X), alpha(X)))", by=conditioning_on_a_sign)
    t.have("all(A(g) >= E(H_min(alpha(X))) for g in S)")
    with t.fix("eps > 0"):
        t.define("near(x, t) = (0 <= alpha(x) <= 1 => C(t, alpha(x)) < H_min(alpha(x)) + eps)")
        with t.fix("x"):
            with t.case("0 <= alpha(x) <= 1"):
                t.choose("C(u, alpha(x)) < H_min(alpha(x)) + eps")
                t.have("any(near(x, t) for t in Reals)")
            with t.case("not 0 <= alpha(x) <= 1"):
                t.have("any(near(x, t) for t in Reals)")
        t.choose("almost(near(X, h(X)))", by=axiom("choose_ae")(R="near", X="X"))
        t.say("On the null set where this choice fails, use the score $0$.")
        t.define("g(x) = h(x) if near(x, h(x)) else 0")
        t.have("C(g(X), alpha(X)) = (C(h(X), alpha(X)) if near(X, h(X)) else phi(0))", "C(g(X), alpha(X)) >= 0")
        t.have("C(g(X), alpha(X)) <= H_min(alpha(X)) + eps + phi(0)*(1 - indicator(near(X, h(X))))")
        t.have("integrable(C(g(X), alpha(X)))", by=domination(Y="2*phi(0) + eps"))
        t.chain("A_star")
        t.step("<= A(g)")
        t.step("= E(C(g(X), alpha(X)))")
        t.step("<= E(H_min(alpha(X)) + eps + phi(0)*(1 - indicator(near(X, h(X)))))")
        t.step("= E(H_min(alpha(X))) + eps")
    t.have("A_star <= E(H_min(alpha(X)))", by=within_every_margin)


@theorem("The hinge loss is calibrated", source='Rossi 2008, "Example: the hinge loss"')
def hinge_calibration(t: Theorem) -> None:
    """A score of the wrong sign costs strictly more than the best one, unless the label is a fair coin. So each
    conditional minimiser has the right sign, and the least hinge risk is twice the Bayes risk."""
    t.define("phi(t) = max(0, 1 - t)")
    t.use(binary_labels, surrogate_risk, conditional_risk, wrong_sign_risk, sign_of_score)
    t.define("L_star = inf(P(g(X) != Y) for g if all(g(x) in {-1, 1} for x))")
    t.claim("all(phi(t) >= indicator(t <= 0) for t in Reals)")
    t.claim("all(H_min(a) = C(sign(2*a - 1), a) = 2*min(a, 1 - a) and H_wrong(a) = 1 for a in Reals if 0 <= a <= 1)")
    t.claim("all(H_wrong(a) > H_min(a) for a in Reals if 0 <= a <= 1 and a != 1/2)")
    t.claim("all(C(t, a) = H_min(a) => t*(2*a - 1) > 0 for a in Reals if 0 <= a <= 1 and a != 1/2 for t in Reals)")
    t.claim("A_star = 2*L_star")

    with t.fix("0 <= a <= 1"):
        with t.fix("t"):
            bounds = "C(t, a) >= 2*min(a, 1 - a)", "t*(2*a - 1) <= 0 => C(t, a) >= 1"
            with t.case("t < -1"):
                t.have("C(t, a) = a*(1 - t)", *bounds)
            with t.case("-1 <= t <= 1"):
                t.have("C(t, a) = 1 + (1 - 2*a)*t", *bounds)
            with t.case("t > 1"):
                t.have("C(t, a) = (1 - a)*(1 + t)", *bounds)
        t.say("Both bounds are attained.")
        t.have("C(sign(2*a - 1), a) = 2*min(a, 1 - a)", "C(0, a) = 1")
        t.have("H_min(a) = 2*min(a, 1 - a)", "H_wrong(a) = 1")
    t.define("p(k, x) = alpha(x) if k = 1 else 1 - alpha(x)")
    t.have("0 <= alpha(X) <= 1", by=posterior_range)
    t.have("1 - alpha(X) = P(Y != 1 given X)", by=posterior_complement)
    with t.fix("k in {-1, 1}"):
        for label in ("k = 1", "k = -1"):
            with t.case(label):
                t.have("p(k, X) = P(Y = k given X)")
    t.chain("A_star")
    t.step("= E(H_min(alpha(X)))", by=conditional_surrogate_risk(phi="phi"))
    t.step("= E(2*min(alpha(X), 1 - alpha(X)))")
    t.step("= 2*E(1 - max(p(k, X) for k in {-1, 1}))")
    t.step("= 2*L_star", by=bayes_classifier(K="{-1, 1}", p="p"))
