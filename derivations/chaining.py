"""Chaining

A union bound over a cover must choose one radius: a small one needs many balls, and a large one leaves much within
each. Chaining uses all the radii at once. It links each point to a fine net, that net to a coarser one, and so on. The
short links are many and the long ones are few, so that no scale costs much.
"""

from symslt.derivations.base.sets import finitely_many_choices
from symslt.derivations.chaining_lemmas import (
    entropy_integrable,
    halves_reach,
    least_nets,
    metric_entropy,
    net_maxima,
    root_of_a_size,
    scales_below_integral,
    signed_increments,
    signed_sums_on_a_net,
    up_to_halves,
    within_twice,
)
from symslt.derivations.definitions import subgaussian
from symslt.derivations.rademacher import maximal_inequality
from symslt.derivations.tails_lemmas import centred_subgaussian

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem


@setting("A sub-Gaussian process")
def subgaussian_process(s: Setting) -> None:
    """The variables are centred, and those at nearby points are close: a difference is sub-Gaussian, with the distance
    for its constant."""
    s.fix("X", "T", "rho")
    s.use(subgaussian)
    s.given("random(X)", "all(E(X(u)) = 0 for u in T)")
    s.given("all(rho(u, v) >= 0 and subgaussian(X(u) - X(v), rho(u, v)) for u in T for v in T)")
    s.define("M(S) = E(max(X(u) for u in S))")


@theorem("One link of the chain")
def chaining_link(t: Theorem) -> None:
    """Move each point of $A$ to a point of $C$ within $r$ of it. There are as many moves as points, and each changes
    the process by a sub-Gaussian amount."""
    t.use(subgaussian_process)
    t.given("finite(A)", "finite(C)", "all(u in T for u in A)", "all(v in T for v in C)", "r >= 0")
    t.given("all(any(rho(u, v) <= r for v in C) for u in A)")
    t.claim("M(A) <= M(C) + r*sqrt(2*log(card(A)))")

    t.choose("all(p(u) in C and rho(u, p(u)) <= r for u in A)", by=finitely_many_choices)
    with t.fix("u in A", "s"):
        t.chain("E(exp(s*(X(u) - X(p(u)))))")
        t.step("<= exp(s^2*rho(u, p(u))^2/2)", by=centred_subgaussian)
        t.step("<= exp(s^2*r^2/2)")
    t.have("E(max(X(u) - X(p(u)) for u in A)) <= sqrt(2*r^2*log(card(A)))", by=maximal_inequality)
    t.chain("M(A)")
    t.step("<= M(C) + E(max(X(u) - X(p(u)) for u in A))")
    t.step("<= M(C) + r*sqrt(2*log(card(A)))")


@setting("Nets of every radius")
def nets_of_known_size(s: Setting) -> None:
    """The set has a net of each radius $r$ with at most $H(r)$ points, and $H$ does not rise."""
    s.fix("H")
    s.use(metric_entropy)
    s.given("all(any(net(C, r) and card(C) <= H(r) for C) for r if r > 0)")
    s.given("all(H(r) >= 1 for r if r > 0)", "all(H(y) <= H(x) for x for y if 0 < x <= y)")


@theorem("Chaining over halving radii")
def chaining_scales(t: Theorem) -> None:
    """Start from one point $o$, and halve the radius $k$ times. Each net is linked to the one before."""
    t.use(subgaussian_process, nets_of_known_size)
    t.given("o in T", "D > 0", "all(rho(u, o) <= D for u in T)", "k in 0..oo")
    t.define("r[j] = D/2^j", "S(m) = sum(r[j]*sqrt(log(H(r[j]))) for j in 1..m)")
    t.claim("any(net(C, r[k]) and M(C) <= 3*S(k) for C)")

    t.have("all(integrable(max(X(u) for u in C)) for q for C if net(C, q))", by=net_maxima)
    t.exhibit("any(net(C, r[0]) and M(C) <= 3*S(0) for C)", "C = {o}")
    with t.induct("m in 0..oo", "any(net(C, r[m]) and M(C) <= 3*S(m) for C)"):
        t.choose("net(K, r[m])", "M(K) <= 3*S(m)", why="the induction hypothesis")
        t.choose("net(A, r[m + 1])", "card(A) <= H(r[m + 1])")
        t.have("sqrt(2*log(card(A))) <= 3/2*sqrt(log(H(r[m + 1])))", by=root_of_a_size)
        t.chain("M(A)")
        t.step("<= M(K) + r[m]*sqrt(2*log(card(A)))", by=chaining_link(subgaussian_process, A="A", C="K", r="r[m]"))
        t.step("<= 3*S(m) + 3*r[m + 1]*sqrt(log(H(r[m + 1])))")
        t.step("= 3*S(m + 1)")
        t.exhibit("any(net(C, r[m + 1]) and M(C) <= 3*S(m + 1) for C)", "C = A")


@theorem("The chaining bound")
def chaining_bound(t: Theorem) -> None:
    """The last links, from a finite part $A$ of $T$ to a fine net, cost as little as we please. The bound does not
    depend on $A$, so it holds for the supremum of the process, which is defined by its finite parts."""
    t.use(subgaussian_process, nets_of_known_size)
    t.given("o in T", "D > 0", "all(rho(u, o) <= D for u in T)", "finite(A)", "all(u in T for u in A)")
    t.given("integrable(sqrt(log(H(x))) for x from 0 to D/2)")
    t.define("I = integral(sqrt(log(H(x))) for x from 0 to D/2)")
    t.claim("M(A) <= 6*I")

    with t.fix("k in 0..oo"):
        t.define("r[j] = D/2^j", "S = sum(r[j]*sqrt(log(H(r[j]))) for j in 1..k)")
        t.choose("net(K, r[k])", "M(K) <= 3*S", by=chaining_scales(subgaussian_process, H="H", o="o", D="D", k="k"))
        t.have("S <= 2*I", by=scales_below_integral(H="H", a="0", b="D/2", k="k"))
        t.chain("M(A)")
        t.step("<= M(K) + r[k]*sqrt(2*log(card(A)))", by=chaining_link(subgaussian_process, A="A", C="K", r="r[k]"))
        t.step("<= 6*I + r[k]*sqrt(2*log(card(A)))")
    t.have("M(A) <= 6*I", by=up_to_halves(c="D*sqrt(2*log(card(A)))"), why="letting $k$ grow")


@theorem("Dudley's entropy integral")
def dudley(t: Theorem) -> None:
    """The best choice of $H$ is the covering number itself."""
    t.use(subgaussian_process, metric_entropy)
    t.given("o in T", "D > 0", "all(rho(u, o) <= D for u in T)", "finite(A)", "all(u in T for u in A)")
    t.given("all(any(net(C, r) for C) for r if r > 0)", "integrable(sqrt(log(N(x))) for x from 0 to D/2)")
    t.claim("E(max(X(u) for u in A)) <= 6*integral(sqrt(log(N(x))) for x from 0 to D/2)")

    t.have("all(any(net(C, r) and card(C) <= N(r) for C) for r if r > 0)", by=least_nets)
    t.have("all(N(r) >= 1 for r if r > 0)", "all(N(y) <= N(x) for x for y if 0 < x <= y)", by=least_nets)
    t.have(
        "M(A) <= 6*integral(sqrt(log(N(x))) for x from 0 to D/2)", by=chaining_bound(subgaussian_process, H="N", o="o")
    )


@setting("Vectors and signs")
def vectors_and_signs(s: Setting) -> None:
    """Let $v(g, i)$ be the value of the rule $g$ at the $i$th point, and measure rules by their root mean square."""
    s.fix("v", "n", "B", "T")
    s.given("signs(sigma)", "n in 1..oo", "B > 0", "all(1/n*sum(v(g, i)^2 for i in 1..n) <= B^2 for g in T)")
    s.define("rho(f, g) = sqrt(1/n*sum((v(f, i) - v(g, i))^2 for i in 1..n))")
    s.define("R_hat = E(sup(1/n*sum(sigma[i]*v(g, i) for i in 1..n) for g in T))")


@theorem("Chaining for a Rademacher average")
def rademacher_scales(t: Theorem) -> None:
    """Signed sums are a sub-Gaussian process, and no choice of signs separates two rules by more than their distance.
    So the chain may stop at any scale."""
    t.use(vectors_and_signs, nets_of_known_size)
    t.given("k in 0..oo")
    t.define("r[j] = 2*B/2^j", "S = sum(r[j]*sqrt(log(H(r[j]))) for j in 1..k)")
    t.claim("R_hat <= r[k] + 3*S/sqrt(n)")

    t.define("X(g) = sum(sigma[i]*v(g, i) for i in 1..n)/sqrt(n)")
    t.have("all(E(X(g)) = 0 for g in T)", why="the signs are fair")
    t.have("all(subgaussian(X(f) - X(g), rho(f, g)) for f in T for g in T)", by=signed_increments)
    t.choose("o in T")
    t.have("all(rho(g, o) <= 2*B for g in T)", by=within_twice)
    chain = chaining_scales(X="X", T="T", rho="rho", H="H", o="o", D="2*B", k="k")
    t.choose("net(K, r[k])", "E(max(X(g) for g in K)) <= 3*S", by=chain)
    t.chain("R_hat")
    t.step("<= r[k] + E(max(X(g) for g in K))/sqrt(n)", by=signed_sums_on_a_net(C="K", r="r[k]"))
    t.step("<= r[k] + 3*S/sqrt(n)")


@theorem("The entropy integral bounds a Rademacher average")
def rademacher_chaining(t: Theorem) -> None:
    """Where the integral from $0$ is finite, the chain can go on for ever."""
    t.use(vectors_and_signs, nets_of_known_size)
    t.given("integrable(sqrt(log(H(x))) for x from 0 to B)")
    t.define("I = integral(sqrt(log(H(x))) for x from 0 to B)")
    t.claim("R_hat <= 6*I/sqrt(n)")

    with t.fix("k in 0..oo"):
        t.define("r[j] = 2*B/2^j", "S = sum(r[j]*sqrt(log(H(r[j]))) for j in 1..k)")
        t.have("S <= 2*I", by=scales_below_integral(H="H", a="0", b="B", k="k"))
        t.chain("R_hat")
        t.step("<= r[k] + 3*S/sqrt(n)", by=rademacher_scales(vectors_and_signs, H="H", k="k"))
        t.step("<= r[k] + 6*I/sqrt(n)")
    t.have("R_hat <= 6*I/sqrt(n)", by=up_to_halves(c="2*B"), why="letting $k$ grow")


@theorem("Dudley's bound on a Rademacher average")
def dudley_rademacher(t: Theorem) -> None:
    """To stop the chain at the scale $\\alpha$ helps where the integral from $0$ is large or infinite."""
    t.use(vectors_and_signs, metric_entropy)
    t.given("all(any(net(C, r) for C) for r if r > 0)", "0 < alpha <= B")
    t.define("I = integral(sqrt(log(N(x))) for x from alpha to B)")
    t.claim("R_hat <= 4*alpha + 6*I/sqrt(n)")

    t.have("all(any(net(C, r) and card(C) <= N(r) for C) for r if r > 0)", by=least_nets)
    t.have("all(N(r) >= 1 for r if r > 0)", "all(N(y) <= N(x) for x for y if 0 < x <= y)", by=least_nets)
    t.have("integrable(sqrt(log(N(x))) for x from alpha to B)", by=entropy_integrable(H="N"))
    t.choose("k in 0..oo", "alpha <= B/2^k < 2*alpha", by=halves_reach)
    t.define("r[j] = 2*B/2^j", "S = sum(r[j]*sqrt(log(N(r[j]))) for j in 1..k)")
    t.have("S <= 2*I", by=scales_below_integral(H="N", a="alpha", b="B", k="k"))
    t.chain("R_hat")
    t.step("<= r[k] + 3*S/sqrt(n)", by=rademacher_scales(vectors_and_signs, H="N", k="k"))
    t.step("<= 4*alpha + 6*I/sqrt(n)")
