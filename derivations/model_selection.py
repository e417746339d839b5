"""Validation and regularisation

Two practical ways to control the size of a class. Validation lets fresh data choose among a few rules that were learned
from the rest. Regularisation adds a penalty to the empirical risk, which amounts to minimising over a smaller class.
"""

from symslt.derivations.base.separation import separating_weight
from symslt.derivations.uniform import erm_uniform_deviation, finite_class

from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

REGULARISATION = 'Rossi 2008, "Regularization"'


@theorem("Model selection by validation", source='Rossi 2008, "Model selection via validation"')
def validation_bound(t: Theorem) -> None:
    """The candidates $g_1, \\dots, g_m$ are learned from $Z$, in any way at all, and the one of least mean cost on $l$
    fresh points is kept. Given $Z$, this is empirical risk minimisation over a finite class."""
    t.given("sample(Z, Z', D)", "integer(m, l)", "m >= 1", "l >= 1", "a < b", "0 < delta < 1")
    t.define("g(k) = A(k, Z)", "k_hat = K(Z, Z')", "L(h) = E(c(h, z) for z ~ D)")
    t.define("L_l'(h) = 1/l*sum(c(h, Z'[i]) for i in 1..l)", "r = (b - a)*sqrt((log(m) + log(2/delta))/(2*l))")
    t.given("all(a <= c(g(k), z) <= b for k in 1..m for z)")
    t.given("k_hat in 1..m", "all(L_l'(g(k_hat)) <= L_l'(g(k)) for k in 1..m)")
    t.claim("P(L(g(k_hat)) <= min(L(g(k)) for k in 1..m) + 2*r) >= 1 - delta")

    t.define("best = min(L(g(k)) for k in 1..m)", "Dev = sup(abs(L(g(k)) - L_l'(g(k))) for k in 1..m)")
    t.have("log(m) + log(2/delta) > 0", "r > 0")
    minimiser = erm_uniform_deviation(G="1..m", g_n="k_hat", L="lambda k: L(g(k))", L_n="lambda k: L_l'(g(k))")
    with t.fix("Z", "Z'"):
        t.have("L(g(k_hat)) - best <= 2*Dev", by=minimiser)
    with t.fix("Z") as given_the_candidates:
        t.chain("P(Dev >= r)")
        t.step("<= 2*m*exp(-2*l*r^2/(b - a)^2)", by=finite_class(G="1..m", c="lambda k, z: c(g(k), z)", n="l"))
        t.step("= delta", why="the choice of $r$")
    t.chain("P(L(g(k_hat)) <= best + 2*r)")
    t.step(">= 1 - P(Dev >= r)", why="passing to the complement")
    t.step(">= 1 - delta", by=given_the_candidates, why="averaging over the training sample")


@theorem("A penalty acts as a constraint", source=REGULARISATION)
def penalised_constrained(t: Theorem) -> None:
    """The minimiser of a penalised empirical risk also minimises the empirical risk $A_n$ itself, among the rules
    whose penalty is no larger than its own."""
    t.given("lam >= 0", "g_0 in G", "all(A_n(g_0) + lam*Pen(g_0) <= A_n(g) + lam*Pen(g) for g in G)")
    t.claim("all(A_n(g_0) <= A_n(g) for g in G if Pen(g) <= Pen(g_0))")

    with t.fix("g in G", "Pen(g) <= Pen(g_0)"):
        t.chain("A_n(g_0)")
        t.step("<= A_n(g) + lam*(Pen(g) - Pen(g_0))", why="$g_0$ minimises the penalised risk")
        t.step("<= A_n(g)", why="the penalty of $g$ is no larger")


@theorem("A constraint acts as a penalty", source=f"{REGULARISATION}, with the condition on $\\mu$ added")
def constrained_penalised(t: Theorem) -> None:
    """The converse needs convexity, and a rule that meets the constraint with room to spare. No mixture of two rules
    has both a smaller risk than $g_0$ and a penalty below $\\mu$, so a line separates the pairs of risk and penalty
    from that corner. Its slope is the weight."""
    t.define("mix(s, f, g) = (lambda x: s*f(x) + (1 - s)*g(x))")
    t.given(
        "all(mix(s, f, g) in G and A_n(mix(s, f, g)) <= s*A_n(f) + (1 - s)*A_n(g)"
        " and Pen(mix(s, f, g)) <= s*Pen(f) + (1 - s)*Pen(g) for f in G for g in G for s if 0 <= s <= 1)"
    )
    t.given("any(Pen(g) < mu for g in G)", "g_0 in G", "Pen(g_0) <= mu")
    t.given("all(A_n(g_0) <= A_n(g) for g in G if Pen(g) <= mu)")
    t.claim("any(all(A_n(g_0) + lam*Pen(g_0) <= A_n(g) + lam*Pen(g) for g in G) for lam if lam >= 0)")

    t.define("R(p, q) = any(p = A_n(g) - A_n(g_0) and q = Pen(g) - mu for g in G)")
    with t.fix("R(p, q)", "R(u, v)", "0 <= s <= 1"):
        t.choose("f in G", "p = A_n(f) - A_n(g_0)", "q = Pen(f) - mu")
        t.choose("g in G", "u = A_n(g) - A_n(g_0)", "v = Pen(g) - mu")
        t.have("mix(s, f, g) in G", "A_n(mix(s, f, g)) <= s*A_n(f) + (1 - s)*A_n(g)")
        t.have("Pen(mix(s, f, g)) <= s*Pen(f) + (1 - s)*Pen(g)", "s*p + (1 - s)*u >= 0 or s*q + (1 - s)*v >= 0")
    t.choose("0 <= c <= 1", "all(c*p + (1 - c)*q >= 0 for p for q if R(p, q))", by=separating_weight(R="R"))
    with t.fix("g in G"):
        t.have("R(A_n(g) - A_n(g_0), Pen(g) - mu)", "c*(A_n(g) - A_n(g_0)) + (1 - c)*(Pen(g) - mu) >= 0")
    t.choose("h in G", "Pen(h) < mu")
    t.have("c*(A_n(h) - A_n(g_0)) + (1 - c)*(Pen(h) - mu) >= 0", "c > 0")
    with t.fix("g in G"):
        t.have("c*(A_n(g) - A_n(g_0)) + (1 - c)*(Pen(g) - Pen(g_0)) >= 0")
        t.have("A_n(g_0) + (1 - c)/c*Pen(g_0) <= A_n(g) + (1 - c)/c*Pen(g)")
    t.exhibit(
        "any(all(A_n(g_0) + lam*Pen(g_0) <= A_n(g) + lam*Pen(g) for g in G) for lam if lam >= 0)", "lam = (1 - c)/c"
    )
