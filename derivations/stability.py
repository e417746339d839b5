"""Stability

The bounds so far hold for every rule of a class, and so for any algorithm that searches it. This chapter looks at the
algorithm instead. If replacing one observation hardly changes what it learns, then a training point is almost as good
as a test point, and the empirical risk can be trusted. Adding a squared norm to a convex loss makes an algorithm
stable, in any dimension.
"""

from symslt.derivations.base.bounds import upper_bound_has_sup
from symslt.derivations.base.extrema import up_to_every_fraction
from symslt.derivations.base.integrability import close_means
from symslt.derivations.base.resampling import point_as_test, sum_replaced
from symslt.derivations.base.vectors import ball_inhabited
from symslt.derivations.bounded_differences import mcdiarmid_sample
from symslt.derivations.definitions import empirical_risk, risk
from symslt.derivations.stability_lemmas import enough_points, mean_replaced, offset_hinge

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

STABILITY = 'Bousquet and Elisseeff 2002; Vayatis, "Error bound based on stability"'
REGULARISED = 'Vayatis, "Stability of regularized methods"'


@setting("A stable algorithm")
def stable_algorithm(s: Setting) -> None:
    """Replacing one observation changes the cost of the learned rule by at most $\\gamma$, wherever it is measured."""
    s.given("sample(Z, Z', D)", "integer(n)", "n >= 1")
    s.given("all(abs(c(A(Z[i := z']), z) - c(A(Z), z)) <= gamma for i in 1..n for z' for z)")
    s.define("g_n = A(Z)")
    s.use(risk, empirical_risk)


def _finite_mean_cost(t: Theorem) -> None:
    t.given("integrable(c(g_n, z) for z ~ D)", "integrable(E(abs(c(g_n, z)) for z ~ D))")


@theorem("A stable algorithm does not overfit on average", source=STABILITY)
def stability_expectation(t: Theorem) -> None:
    """The algorithm $A$ is $\\gamma$-stable: replacing one observation changes its cost at any point by at most
    $\\gamma$. Put a fresh point $z$ in the place of $Z_i$. The sample keeps its law, the training point $Z_i$ becomes
    the test point $z$, and the cost hardly moves."""
    t.use(stable_algorithm)
    _finite_mean_cost(t)
    t.claim("integrable(L_n(g_n))", "abs(E(L(g_n) - L_n(g_n))) <= gamma")

    with t.fix("i in 1..n"):
        t.define("replaced = E(c(A(Z[i := z]), z) for z ~ D)")
        stability = close_means(
            f="lambda Z, z: c(A(Z), z)", g="lambda Z, z: c(A(Z[i := z]), z)", c="gamma", mu="seq(D)", nu="D"
        )
        t.have(
            "integrable(c(A(Z[i := z]), z) for z ~ D)", "integrable(E(abs(c(A(Z[i := z]), z)) for z ~ D))", by=stability
        )
        t.have("abs(E(replaced) - E(L(g_n))) <= gamma", by=stability, why="stability")
        t.have("E(c(g_n, Z[i])) = E(replaced)", by=point_as_test(h="lambda Z, z: c(A(Z), z)", i="i", D="D"))
        t.have("abs(E(L(g_n)) - E(c(g_n, Z[i]))) <= gamma")
    t.have("-gamma <= 1/n*sum(E(L(g_n)) - E(c(g_n, Z[i])) for i in 1..n) <= gamma", why="averaging over the points")
    t.have("E(L(g_n) - L_n(g_n)) = 1/n*sum(E(L(g_n)) - E(c(g_n, Z[i])) for i in 1..n)", why="linearity")


@theorem("The stability bound", source=STABILITY)
def stability_bound(t: Theorem) -> None:
    """With a bounded cost, the gap between the two risks of a stable algorithm has bounded differences. The bound is
    useful when $\\gamma$ is much smaller than $1/\\sqrt{n}$."""
    t.use(stable_algorithm)
    t.given("all(Z[j] = Z'[j] for j in 1..n) => A(Z) = A(Z')", "all(0 <= c(g_n, z) <= M for z)", "0 < delta < 1")
    t.claim("P(L(g_n) <= L_n(g_n) + gamma + (2*n*gamma + M)*sqrt(log(1/delta)/(2*n))) >= 1 - delta")

    t.define("Phi(V) = L(A(V)) - 1/n*sum(c(A(V), V[j]) for j in 1..n)", "b = 2*gamma + M/n")
    t.have("abs(E(Phi(Z))) <= gamma", by=stability_expectation(c="c", A="A", n="n", gamma="gamma"))
    with t.fix("Z", "Z'", "all(Z[j] = Z'[j] for j in 1..n)"):
        t.have("A(Z) = A(Z')", "Phi(Z) = Phi(Z')")
    with t.fix("Z", "i in 1..n", "z'"):
        t.define("V = Z[i := z']", "g = A(V)")
        t.have("all(abs(c(g, z) - c(g_n, z)) <= gamma for z)", "all(0 <= c(g, z) <= M for z)")
        t.have("abs(L(g) - L(g_n)) <= gamma", why="stability")
        t.say("In the empirical risk each term moves by at most $\\gamma$, and one of them by at most $M$ more.")
        moved = mean_replaced(
            f="lambda z: c(g, z)", g="lambda z: c(g_n, z)", Z="Z", i="i", y="z'", c="gamma", M="M", n="n"
        )
        t.have("abs(1/n*sum(c(g, V[j]) for j in 1..n) - L_n(g_n)) <= gamma + M/n", by=moved)
        t.have("abs(Phi(V) - Phi(Z)) <= b")
    t.define("r = (2*n*gamma + M)*sqrt(log(1/delta)/(2*n))")
    t.have("0 <= abs(E(Phi(Z))) <= gamma", "0 <= E(L(g_n)) <= M")
    with t.case("M > 0"):
        t.have("b > 0", "b*sqrt(n*log(1/delta)/2) = r")
        t.chain("P(L(g_n) <= L_n(g_n) + gamma + r)")
        t.step(">= P(Phi(Z) <= E(Phi(Z)) + b*sqrt(n*log(1/delta)/2))")
        t.step(">= 1 - delta", by=mcdiarmid_sample(Phi="Phi", c="b", n="n", delta="delta"))
    with t.case("M = 0"):
        t.have("L(g_n) <= 0 <= L_n(g_n)", "r >= 0", "P(L(g_n) <= L_n(g_n) + gamma + r) = 1")
        t.have("P(L(g_n) <= L_n(g_n) + gamma + r) >= 1 - delta")


@theorem("A stable algorithm that fits the sample learns", source='Vayatis, "Oracle inequality"')
def stable_fitting(t: Theorem) -> None:
    """Suppose that a stable algorithm fits the sample as well as any rule $g$, up to a penalty $p(g)$. Then the same
    is true of its mean risk, up to $\\gamma$."""
    t.use(stable_algorithm)
    _finite_mean_cost(t)
    t.given("all(integrable(c(g, z) for z ~ D) for g)", "all(L_n(g_n) <= L_n(g) + p(g) for g)")
    t.claim("E(L(g_n)) <= inf(L(g) + p(g) for g) + gamma")

    unbiased = stability_expectation(c="c", A="A", n="n", gamma="gamma")
    t.have("integrable(L_n(g_n))", "abs(E(L(g_n) - L_n(g_n))) <= gamma", by=unbiased)
    t.have("E(L(g_n) - L_n(g_n)) = E(L(g_n)) - E(L_n(g_n))", why="linearity")
    with t.fix("g"):
        t.chain("E(L(g_n))")
        t.step("<= E(L_n(g_n)) + gamma")
        t.step("<= E(L_n(g) + p(g)) + gamma", why="taking expectations")
        t.step("= L(g) + p(g) + gamma", why="$g$ is fixed")
    t.have("bounded_above(-(L(g) + p(g)) for g)", by=upper_bound_has_sup(c="gamma - E(L(g_n))"))
    t.have("E(L(g_n)) <= inf(L(g) + p(g) for g) + gamma", why="taking the infimum")


@theorem("A regularised minimum is sharp", source=f"{REGULARISED}, for which it is added here")
def regularised_growth(t: Theorem) -> None:
    """If $L_n$ is convex, then the penalised risk rises at least quadratically away from its minimiser $w_n$."""
    t.given("vector(w, w_n)", "lam > 0")
    t.given("all(L_n((1 - s)*w_n + s*w) <= (1 - s)*L_n(w_n) + s*L_n(w) for s if 0 <= s <= 1)")
    t.define("J(v) = L_n(v) + lam*norm(v)^2")
    t.given("all(J(w_n) <= J(v) for v)")
    t.claim("J(w) - J(w_n) >= lam*norm(w - w_n)^2")

    with t.fix("0 < s < 1"):
        t.define("v = (1 - s)*w_n + s*w")
        t.have("norm(v)^2 = (1 - s)*norm(w_n)^2 + s*norm(w)^2 - s*(1 - s)*norm(w - w_n)^2", why="expanding the squares")
        t.chain("J(w_n)")
        t.step("<= J(v)", why="$w_n$ is a minimiser")
        t.step("<= (1 - s)*L_n(w_n) + s*L_n(w) + lam*norm(v)^2", why="convexity")
        t.step("= (1 - s)*J(w_n) + s*J(w) - s*(1 - s)*lam*norm(w - w_n)^2")
        t.have("(1 - s)*lam*norm(w - w_n)^2 <= J(w) - J(w_n)", why="dividing by $s$")
    t.have("lam*norm(w - w_n)^2 <= J(w) - J(w_n)", by=up_to_every_fraction(a="lam*norm(w - w_n)^2", b="J(w) - J(w_n)"))


@theorem("Neighbouring samples have close minimisers", source=REGULARISED)
def close_minimisers(t: Theorem) -> None:
    """The penalised risks $J$ and $J'$ of two samples that differ in one point are nearly the same function. If both
    have sharp minima, at $w$ and at $v$, then these cannot be far apart."""
    t.given("sequence(Z)", "vector(v, w)", "integer(n)", "i in 1..n", "lam > 0", "rho >= 0")
    t.given("all(abs(c(v, x) - c(w, x)) <= rho*norm(v - w) for x)")
    t.define("J(u) = 1/n*sum(c(u, Z[j]) for j in 1..n) + lam*norm(u)^2")
    t.define("J'(u) = 1/n*sum(c(u, Z[i := y][j]) for j in 1..n) + lam*norm(u)^2")
    t.given("J(v) - J(w) >= lam*norm(v - w)^2", "J'(w) - J'(v) >= lam*norm(w - v)^2")
    t.claim("abs(c(v, z) - c(w, z)) <= rho^2/(n*lam)")

    t.define("d = norm(v - w)")
    with t.fix("u"):
        replaced = sum_replaced(f="lambda x: c(u, x)", Z="Z", i="i", z="y", n="n")
        t.have("J'(u) = J(u) + (c(u, y) - c(u, Z[i]))/n", by=replaced)
    t.have("norm(w - v)^2 = d^2")
    t.chain("2*lam*d^2")
    t.step("<= J(v) - J(w) + J'(w) - J'(v)", why="both minima are sharp")
    t.step("= (c(v, Z[i]) - c(w, Z[i]) + c(w, y) - c(v, y))/n", why="the other points cancel")
    t.step("<= 2*rho*d/n", why="the cost is Lipschitz")
    t.have("d <= rho/(n*lam)")
    t.chain("abs(c(v, z) - c(w, z))")
    t.step("<= rho*d", why="the cost is Lipschitz")
    t.step("<= rho^2/(n*lam)")


@setting("A regularised learner")
def regularised_learner(s: Setting) -> None:
    """The cost is convex and Lipschitz in $w$, and the learner minimises the empirical risk with a quadratic
    penalty."""
    s.given("sample(Z, D)", "vector(A(Z))", "integer(n)", "n >= 1")
    s.define("w_n = A(Z)")
    s.use(empirical_risk)
    s.given("all(abs(c(v, z) - c(w, z)) <= rho*norm(v - w) for v for w for z)")
    s.given("all((1 - s)*c(v, z) + s*c(w, z) >= c((1 - s)*v + s*w, z) for v for w for z for s if 0 <= s <= 1)")
    s.given("all(L_n(w_n) + lam*norm(w_n)^2 <= L_n(w) + lam*norm(w)^2 for w)")


@theorem("Regularisation gives stability", source=REGULARISED)
def regularised_stability(t: Theorem) -> None:
    """Let the cost be convex and $\\rho$-Lipschitz in the whole parameter $w$. Then the minimum of the
    penalised risk is sharp for every sample, and the algorithm is stable. The lecture's constant is twice this one."""
    t.given("lam > 0", "rho >= 0")
    t.use(regularised_learner)
    t.claim("all(abs(c(A(Z[i := z']), z) - c(w_n, z)) <= rho^2/(n*lam) for i in 1..n for z' for z)")

    t.define("J(w) = L_n(w) + lam*norm(w)^2")
    with t.fix("Z", "w") as growth:
        with t.fix("0 <= s <= 1"):
            t.have("all((1 - s)*c(w_n, z) + s*c(w, z) >= c((1 - s)*w_n + s*w, z) for z)")
            t.have("L_n((1 - s)*w_n + s*w) <= (1 - s)*L_n(w_n) + s*L_n(w)", why="a mean of convex functions")
        t.have("J(w) - J(w_n) >= lam*norm(w - w_n)^2", by=regularised_growth(L_n="L_n", w="w", w_n="w_n", lam="lam"))
    with t.fix("Z", "i in 1..n", "z'", "z"):
        t.define("V = Z[i := z']", "v = A(V)", "J'(w) = 1/n*sum(c(w, V[j]) for j in 1..n) + lam*norm(w)^2")
        t.have("J(v) - J(w_n) >= lam*norm(v - w_n)^2", by=growth(w="v"))
        t.have("J'(w_n) - J'(v) >= lam*norm(w_n - v)^2", by=growth(Z="V", w="w_n"))
        neighbours = close_minimisers(c="c", Z="Z", i="i", y="z'", v="v", w="w_n", z="z", n="n", lam="lam", rho="rho")
        t.have("abs(c(v, z) - c(w_n, z)) <= rho^2/(n*lam)", by=neighbours)


@theorem("The oracle inequality", source='Vayatis, "Oracle inequality"')
def oracle_inequality(t: Theorem) -> None:
    """On average, the regularised learner does as well as any fixed $w$, up to the penalty of $w$ and the price of
    stability. Every coordinate must be penalised: an offset that is left free is not covered."""
    t.given("lam > 0", "rho >= 0")
    t.use(regularised_learner, risk)
    t.given("all(integrable(c(w, z) for z ~ D) for w)")
    t.claim("E(L(w_n)) <= inf(L(w) + lam*norm(w)^2 for w) + 2*rho^2/(n*lam)")

    t.say("Comparing with the origin shows that $w_n$ is bounded, so that all the expectations exist.")
    t.choose("norm(o) <= 0", by=ball_inhabited)
    with t.fix("Z"):
        t.have("o = 0", "norm(w_n - o) = norm(w_n)", "all(abs(c(w_n, z) - c(o, z)) <= rho*norm(w_n) for z)")
        t.have("L_n(o) - L_n(w_n) <= rho*norm(w_n)", "lam*norm(w_n)^2 <= rho*norm(w_n)", "norm(w_n) <= rho/lam")
        t.have("all(abs(c(w_n, z) - c(o, z)) <= rho^2/lam for z)")
    t.have(
        "integrable(E(abs(c(w_n, z)) for z ~ D))",
        by=close_means(f="lambda Z, z: c(o, z)", g="lambda Z, z: c(A(Z), z)", c="rho^2/lam"),
    )
    t.have(
        "all(abs(c(A(Z[i := z']), z) - c(w_n, z)) <= rho^2/(n*lam) for i in 1..n for z' for z)",
        by=regularised_stability(c="c", A="A", n="n", lam="lam", rho="rho"),
    )
    t.have("all(L_n(w_n) <= L_n(w) + lam*norm(w)^2 for w)", why="the penalty of $w_n$ is not negative")
    fitting = stable_fitting(c="c", A="A", n="n", gamma="rho^2/(n*lam)", p="lambda w: lam*norm(w)^2", D="D")
    t.chain("E(L(w_n))")
    t.step("<= inf(L(w) + lam*norm(w)^2 for w) + rho^2/(n*lam)", by=fitting)
    t.step("<= inf(L(w) + lam*norm(w)^2 for w) + 2*rho^2/(n*lam)")


@theorem("Learning a ball by regularisation", source='Vayatis, "PAC bound"')
def pac_bound(t: Theorem) -> None:
    """This $\\lambda$ makes the two terms of the oracle inequality equal. The learner then competes with the ball of
    radius $B$, and needs a number of observations that does not depend on the dimension."""
    t.given("rho > 0", "B > 0")
    t.define("lam = sqrt(2*rho^2/(n*B^2))")
    t.use(regularised_learner, risk)
    t.given("all(integrable(c(w, z) for z ~ D) for w)")
    t.define("L_B = inf(L(w) for w if norm(w) <= B)")
    t.claim("E(L(w_n)) <= L_B + rho*B*sqrt(8/n)", "eps > 0 and n >= 8*rho^2*B^2/eps^2 => E(L(w_n)) <= L_B + eps")

    t.define("best = inf(L(w) + lam*norm(w)^2 for w)")
    t.have("lam > 0", "lam*B^2 + 2*rho^2/(n*lam) = rho*B*sqrt(8/n)")
    t.have("E(L(w_n)) <= best + 2*rho^2/(n*lam)", by=oracle_inequality(c="c", A="A", n="n", lam="lam", rho="rho"))
    with t.fix("norm(w) <= B"):
        t.have("best <= L(w) + lam*norm(w)^2", "lam*norm(w)^2 <= lam*B^2")
        t.have("E(L(w_n)) <= L(w) + rho*B*sqrt(8/n)")
    t.have("any(norm(w) <= B for w)", by=ball_inhabited)
    t.have("bounded_above(-L(w) for w if norm(w) <= B)", by=upper_bound_has_sup(c="rho*B*sqrt(8/n) - E(L(w_n))"))
    t.have("E(L(w_n)) <= L_B + rho*B*sqrt(8/n)", why="taking the infimum")
    with t.suppose("eps > 0", "n >= 8*rho^2*B^2/eps^2"):
        t.have("rho*B*sqrt(8/n) <= eps", by=enough_points(a="rho*B", c="8", n="n", eps="eps"))


@theorem("The support vector machine with an offset", source='Vayatis, "Linear SVM", with the offset penalised')
def svm_offset_oracle(t: Theorem) -> None:
    """Keep the offset as one more coordinate of $w$, along a unit vector $o$ that is orthogonal to the inputs. It is
    then penalised with the rest, and the hinge is Lipschitz with the constant $\\sqrt{R^2 + 1}$."""
    t.given("sample(Z, D)", "vector(A(Z), o, (X(z) for z))", "n in 1..oo", "lam > 0", "norm(o) = 1")
    t.given("all(Y(z) in {-1, 1} and norm(X(z)) <= R and inner(o, X(z)) = 0 for z)")
    t.define("b(w) = inner(w, o)", "c(w, z) = max(0, 1 - Y(z)*(inner(w, X(z)) + b(w)))", "w_n = A(Z)")
    t.use(risk, empirical_risk)
    t.given("all(L_n(w_n) + lam*norm(w_n)^2 <= L_n(w) + lam*norm(w)^2 for w)")
    t.claim("E(L(w_n)) <= inf(L(w) + lam*norm(w)^2 for w) + 2*(R^2 + 1)/(n*lam)")

    t.have("all(abs(c(v, z) - c(w, z)) <= sqrt(R^2 + 1)*norm(v - w) for v for w for z)", by=offset_hinge)
    t.have(
        "all((1 - s)*c(v, z) + s*c(w, z) >= c((1 - s)*v + s*w, z) for v for w for z for s if 0 <= s <= 1)",
        by=offset_hinge,
    )
    t.have("all(integrable(c(w, z) for z ~ D) for w)", by=offset_hinge)
    t.have(
        "E(L(w_n)) <= inf(L(w) + lam*norm(w)^2 for w) + 2*sqrt(R^2 + 1)^2/(n*lam)",
        by=oracle_inequality(rho="sqrt(R^2 + 1)"),
    )
