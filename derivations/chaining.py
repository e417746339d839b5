"""Chaining

A union bound over a cover must choose one radius: a small one needs many balls, and a large one leaves much within
each. Chaining uses all the radii at once. It links each point to a fine net, that net to a coarser one, and so on. The
short links are many and the long ones are few, so that no scale costs much.
"""

from symslt.derivations.base.packings import distance_of_a_norm, largest_packing, normed_coordinates, packing_of_a_ball
from symslt.derivations.base.random_signs import signed_norm
from symslt.derivations.base.sets import finitely_many_choices
from symslt.derivations.chaining_lemmas import (
    entropy_integrable,
    euclidean_combination,
    halves_reach,
    least_nets,
    metric_entropy,
    net_maxima,
    origin_in_the_ball,
    root_of_a_size,
    scales_below_integral,
    signed_increments,
    signed_sums_on_a_net,
    up_to_halves,
    within_twice,
)
from symslt.derivations.definitions import dot, norm1, norm2, subgaussian
from symslt.derivations.rademacher import massart_lemma, maximal_inequality
from symslt.derivations.tails_lemmas import centred_subgaussian

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem


@theorem("Covering a ball")
def ball_covering(t: Theorem) -> None:
    """The entropy of the unit ball in dimension $d$ is at most about $d \\log(1/\\varepsilon)$. Take as many of its
    points as can be more than $\\varepsilon$ apart. They are a net, since a point that they missed could be added to
    them."""
    t.use(normed_coordinates)
    t.given("eps > 0")
    t.define("T = {u for u if size(u) <= 1}")
    t.use(metric_entropy)
    t.claim("any(net(C, eps) and card(C) <= (1 + 2/eps)^d for C)", "N(eps) <= (1 + 2/eps)^d")

    t.define("apart(S) = all(u != w => rho(u, w) > eps for u in S for w in S)")
    t.define("packs(S) = (finite(S) and all(size(u) <= 1 for u in S) and apart(S))")
    t.have(
        "all(card(S) <= (1 + 2/eps)^d for S if packs(S))", by=packing_of_a_ball(normed_coordinates, eps="eps", R="1")
    )
    t.have("all(rho(u, u) <= 0 for u)", "all(rho(u, w) <= rho(w, u) for u for w)", by=distance_of_a_norm)
    largest = largest_packing(T="T", rho="rho", eps="eps", m="(1 + 2/eps)^d")
    t.choose("packs(K)", "all(any(rho(u, w) <= eps for w in K) for u in T)", by=largest)
    t.have("size(lambda i: 0) <= sum(abs(0) for i in 1..d)", "(lambda i: 0) in T", show=False)
    t.choose("o in K", "rho(lambda i: 0, o) <= eps", show=False)
    t.have("net(K, eps)", "card(K) <= (1 + 2/eps)^d", "N(eps) <= card(K)")


@theorem("Covering the Euclidean ball")
def euclidean_ball_covering(t: Theorem) -> None:
    """For $\\varepsilon \\le 1$ the bound is at most $(3/\\varepsilon)^d$."""
    t.use(norm2)
    t.given("d in 1..oo", "eps > 0")
    t.define("T = {u for u if norm2(u, d) <= 1}", "rho(u, w) = norm2(u - w, d)")
    t.use(metric_entropy)
    t.claim("any(net(C, eps) and card(C) <= (1 + 2/eps)^d for C)", "N(eps) <= (1 + 2/eps)^d")

    t.have(
        "all(norm2(a*u + b*w, d) <= abs(a)*norm2(u, d) + abs(b)*norm2(w, d) for a for b for u for w)",
        by=euclidean_combination,
    )
    t.have(
        "all(abs(u[i]) <= norm2(u, d) for u for i in 1..d)", "all(norm2(u, d) <= sum(abs(u[i]) for i in 1..d) for u)"
    )
    general = ball_covering(size="lambda u: norm2(u, d)", d="d", eps="eps")
    t.have("any(net(C, eps) and card(C) <= (1 + 2/eps)^d for C)", "N(eps) <= (1 + 2/eps)^d", by=general)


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


@theorem("The Rademacher average of a Euclidean ball")
def l2_ball_rademacher(t: Theorem) -> None:
    """Some classes need no chaining. The best linear rule of length $B$ points along the signed sum of the data, and
    the dimension plays no part."""
    t.given("signs(sigma)", "n in 1..oo", "B >= 0", "all(norm(x[i]) <= R for i in 1..n)")
    t.claim("E(sup(1/n*sum(sigma[i]*inner(w, x[i]) for i in 1..n) for w if norm(w) <= B)) <= B*R/sqrt(n)")

    t.define("u = sum(sigma[i]*x[i] for i in 1..n)")
    t.chain("E(norm(u)^2)")
    t.step("= sum(norm(x[i])^2 for i in 1..n)", by=signed_norm)
    t.step("<= n*R^2")
    t.have(
        "sup(1/n*sum(sigma[i]*inner(w, x[i]) for i in 1..n) for w if norm(w) <= B) = B/n*norm(u)", by="cauchy_schwarz"
    )
    t.chain("E(sup(1/n*sum(sigma[i]*inner(w, x[i]) for i in 1..n) for w if norm(w) <= B))")
    t.step("= B/n*E(norm(u))")
    t.step("<= B/n*sqrt(n*R^2)", by="jensen")
    t.step("= B*R/sqrt(n)")


@theorem("The Rademacher average of an l1 ball")
def l1_ball_rademacher(t: Theorem) -> None:
    """The best rule puts all its weight on one of $d$ coordinates, so the dimension costs only its logarithm."""
    t.use(norm1, dot)
    t.given("signs(sigma)", "n in 1..oo", "d in 1..oo", "B >= 0", "R >= 0")
    t.given("all(abs(x[i, j]) <= R for i in 1..n for j in 1..d)")
    t.define("S(w) = 1/n*sum(sigma[i]*dot(w, x[i], d) for i in 1..n)")
    t.claim("E(sup(S(w) for w if norm1(w, d) <= B)) <= B*R*sqrt(2*log(2*d)/n)")

    t.define("u[j] = 1/n*sum(sigma[i]*x[i, j] for i in 1..n)", "U = max(abs(u[j]) for j in 1..d)")
    t.have("all(sum(x[i, j]^2 for i in 1..n) <= (sqrt(n)*R)^2 for j in 1..d)")
    t.have(
        "E(U) <= sqrt(n)*R/n*sqrt(2*log(2*card(1..d)))",
        by=massart_lemma(v="lambda j, i: x[i, j]", G="1..d", r="sqrt(n)*R"),
    )
    t.have("any(norm1(w, d) <= B for w)", by=origin_in_the_ball)
    with t.fix("w", "norm1(w, d) <= B"):
        t.chain("S(w)")
        t.step("= sum(w[j]*u[j] for j in 1..d)", why="exchanging the sums")
        t.step("<= B*U", by="holder")
    t.chain("E(sup(S(w) for w if norm1(w, d) <= B))")
    t.step("<= B*E(U)")
    t.step("<= B*R*sqrt(2*log(2*d)/n)")


@theorem("The Rademacher average of a convex hull")
def convex_hull_rademacher(t: Theorem) -> None:
    """A linear function is no larger at a mixture than at its best part. So votes among the rules of a class, which
    boosting makes, fit noise no better than the class does."""
    t.given("signs(sigma)", "n in 1..oo", "T != {}", "all(abs(u[i]) <= B for u in T for i in 1..n)")
    t.define("mixes(p, S) = (finite(S) and all(a in T and p(a) >= 0 for a in S) and sum(p(a) for a in S) = 1)")
    t.define("Hull = {u for u if any(mixes(p, S) and all(u[i] = sum(p(a)*a[i] for a in S) for i in 1..n) for p for S)}")
    t.define("R_hat(A) = E(sup(1/n*sum(sigma[i]*u[i] for i in 1..n) for u in A))")
    t.claim("R_hat(Hull) = R_hat(T)")

    t.define("X(u) = 1/n*sum(sigma[i]*u[i] for i in 1..n)")
    with t.fix("u in T"):
        t.define("whole(a) = indicator(a = u)")
        t.exhibit(
            "any(mixes(p, S) and all(u[i] = sum(p(a)*a[i] for a in S) for i in 1..n) for p for S)",
            "p = whole",
            "S = {u}",
        )
        t.have("u in Hull")
    with t.fix("sigma"):
        with t.fix("u in Hull"):
            t.choose("mixes(p, S)", "all(u[i] = sum(p(a)*a[i] for a in S) for i in 1..n)")
            t.chain("X(u)")
            t.step("= 1/n*sum(sigma[i]*sum(p(a)*a[i] for a in S) for i in 1..n)")
            t.step("= sum(p(a)*X(a) for a in S)", why="exchanging the sums")
            t.step("<= sum(p(a)*sup(X(w) for w in T) for a in S)")
            t.step("= sup(X(w) for w in T)")
        t.have("sup(X(u) for u in Hull) = sup(X(u) for u in T)")
