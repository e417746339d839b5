"""Online learning

A learner acts in rounds, and sees the outcome of each before the next. Nothing need be random: its regret compares
its total loss with that of the best fixed choice in hindsight, on any sequence. Each proof follows a potential that
the learner's loss drives one way, and that the competitor keeps from going far. If the data are a sample after all, a
small regret gives a small risk.
"""

from symslt.derivations.base.averages import hoeffding_weighted
from symslt.derivations.base.expectation import E_sum
from symslt.derivations.base.projection import projection_is_closer
from symslt.derivations.base.vectors import cauchy_schwarz
from symslt.derivations.definitions import convex_set, nearest, risk, subgaussian
from symslt.derivations.online_learning_lemmas import (
    confidence_bound,
    enough_plays,
    mean_by_arms,
    mean_in_convex_set,
    mean_subgradient,
    optimistic_plays,
    squeezed_mean,
)

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem


@theorem("The perceptron's mistakes")
def perceptron(t: Theorem) -> None:
    """The perceptron adds each point on which it errs, with its label, to its weights. If some unit vector separates
    the points with a margin $\\gamma$, each mistake gains $\\gamma$ along that vector, while the length of the weights
    grows only like the root of the number of mistakes."""
    t.given("vector(u)", "n in 0..oo", "norm(u) <= 1", "gamma > 0", "w[0] = 0")
    t.given("all(y[k] in {-1, 1} and norm(x[k]) <= R and y[k]*inner(u, x[k]) >= gamma for k in 1..n)")
    t.define("errs(k) = indicator(y[k]*inner(w[k - 1], x[k]) <= 0)", "M(m) = sum(errs(k) for k in 1..m)")
    t.given("all(w[k] = w[k - 1] + errs(k)*y[k]*x[k] for k in 1..n)")
    t.claim("M(n) <= R^2/gamma^2")

    with t.induct("k in 0..n", "inner(u, w[k]) >= gamma*M(k)", "norm(w[k])^2 <= R^2*M(k)"):
        t.have("w[k + 1] = w[k] + errs(k + 1)*y[k + 1]*x[k + 1]", "M(k + 1) = M(k) + errs(k + 1)")
        t.have("inner(u, w[k + 1]) >= inner(u, w[k]) + gamma*errs(k + 1)", why="the margin")
        t.have("norm(w[k + 1])^2 <= norm(w[k])^2 + R^2*errs(k + 1)", why="on a mistake, the cross term is not positive")
    t.chain("gamma*M(n)")
    t.step("<= inner(u, w[n])")
    t.step("<= norm(w[n])", by=cauchy_schwarz)
    t.have("(gamma*M(n))^2 <= R^2*M(n)", why="squaring")


@theorem("The regret of exponential weights")
def exponential_weights(t: Theorem) -> None:
    """The learner weights each of $N$ experts by the exponential of minus its loss so far, and suffers the weighted
    mean of their losses. The total weight falls with the learner's loss, but never below the weight of the best expert.
    A learner who knows $n$ can balance the two terms."""
    t.given("N in 1..oo", "n in 0..oo", "eta > 0", "all(0 <= ell[k, i] <= 1 for k in 1..n for i in 1..N)")
    t.define("L[k, i] = sum(ell[j, i] for j in 1..k)", "W[k] = sum(exp(-eta*L[k, i]) for i in 1..N)")
    t.define("p[k, i] = exp(-eta*L[k - 1, i])/W[k - 1]", "m[k] = sum(p[k, i]*ell[k, i] for i in 1..N)")
    t.define("R = sum(m[k] for k in 1..n) - min(L[n, i] for i in 1..N)")
    t.claim("R <= log(N)/eta + eta*n/8", "eta^2*n = 8*log(N) => R <= sqrt(n*log(N)/2)")

    with t.fix("k in 1..n"):
        t.chain("log(W[k]) - log(W[k - 1])")
        t.step("= log(sum(p[k, i]*exp(-eta*ell[k, i]) for i in 1..N))")
        t.step("<= -eta*m[k] + eta^2/8", by=hoeffding_weighted)
    t.choose("b in 1..N", "L[n, b] = min(L[n, i] for i in 1..N)")
    t.chain("-eta*L[n, b]")
    t.step("<= log(W[n])", why="keeping one term")
    t.step("= log(N) + sum(log(W[k]) - log(W[k - 1]) for k in 1..n)", why="telescoping, as $W_0 = N$")
    t.step("<= log(N) + sum(-eta*m[k] + eta^2/8 for k in 1..n)")
    t.step("= log(N) - eta*sum(m[k] for k in 1..n) + eta^2*n/8")
    t.have("R <= log(N)/eta + eta*n/8")


@theorem("Projected steps")
def projected_steps(t: Theorem) -> None:
    """Step against any vectors $g_k$, and project back on a convex set. The potential is the squared distance to a
    competitor $u$, which a projection does not raise."""
    t.use(convex_set, nearest)
    t.given("vector(u)", "convex_set(K)", "u in K", "n in 0..oo", "eta > 0")
    t.given("all(nearest(K, w[k] - eta*g[k], w[k + 1]) for k in 1..n)")
    t.claim(
        "sum(inner(g[k], w[k] - u) for k in 1..n) <= norm(w[1] - u)^2/(2*eta) + eta/2*sum(norm(g[k])^2 for k in 1..n)"
    )

    t.define("d(k) = norm(w[k] - u)^2")
    with t.fix("k in 1..n"):
        t.have("norm(w[k + 1] - u) <= norm(w[k] - eta*g[k] - u)", by=projection_is_closer)
        t.have("d(k + 1) <= norm(w[k] - eta*g[k] - u)^2")
        t.have("inner(g[k], w[k] - u) <= (d(k) - d(k + 1))/(2*eta) + eta/2*norm(g[k])^2", why="expanding the square")
    t.chain("sum(inner(g[k], w[k] - u) for k in 1..n)")
    t.step("<= sum((d(k) - d(k + 1))/(2*eta) + eta/2*norm(g[k])^2 for k in 1..n)")
    t.step("= (d(1) - d(n + 1))/(2*eta) + eta/2*sum(norm(g[k])^2 for k in 1..n)", why="telescoping")
    t.step("<= d(1)/(2*eta) + eta/2*sum(norm(g[k])^2 for k in 1..n)")


@theorem("The regret of online gradient descent")
def online_gradient_descent(t: Theorem) -> None:
    """In round $k$ the learner plays $w_k$, and sees a subgradient $g_k$ of that round's loss on $K$. A convex loss
    lies above its tangent, so the regret is at most that for the linear losses."""
    t.use(convex_set, nearest)
    t.given("vector(u)", "convex_set(K)", "u in K", "n in 1..oo", "B > 0", "G > 0", "norm(w[1] - u) <= B")
    t.given("all(f(k, v) >= f(k, w[k]) + inner(g[k], v - w[k]) for k in 1..n for v in K)")
    t.given("all(norm(g[k]) <= G for k in 1..n)", "eta > 0", "all(nearest(K, w[k] - eta*g[k], w[k + 1]) for k in 1..n)")
    t.define("R = sum(f(k, w[k]) - f(k, u) for k in 1..n)")
    t.claim("R <= B^2/(2*eta) + eta*n*G^2/2", "eta = B/(G*sqrt(n)) => R <= B*G*sqrt(n)")

    t.have("sum(norm(g[k])^2 for k in 1..n) <= n*G^2")
    t.chain("R")
    t.step("<= sum(inner(g[k], w[k] - u) for k in 1..n)", why="the subgradients")
    t.step("<= norm(w[1] - u)^2/(2*eta) + eta/2*sum(norm(g[k])^2 for k in 1..n)", by=projected_steps)
    t.step("<= B^2/(2*eta) + eta*n*G^2/2")


@theorem("Stochastic gradient descent")
def stochastic_gradient_descent(t: Theorem) -> None:
    """It is enough that $g_k$ is a subgradient in the mean, given $F_k$, which is what is known before it is drawn. The
    regret bound holds on every path, and by convexity the average of the points does as well as they do on average."""
    t.use(convex_set, nearest)
    t.given("random(w, g, F)", "vector(u)", "convex_set(K)", "u in K", "n in 1..oo", "B > 0", "G > 0")
    t.given("all(f(s*x + (1 - s)*y) <= s*f(x) + (1 - s)*f(y) for x in K for y in K for s in Reals if 0 <= s <= 1)")
    t.given("all(f(u) <= f(v) and norm(v - u) <= B for v in K)", "all(E(norm(g[k])^2) <= G^2 for k in 1..n)")
    t.given("all(f(v) >= f(w[k]) + inner(E(g[k] given F[k]), v - w[k]) for k in 1..n for v in K)")
    t.given("all(measurable(w[k], F[k]) for k in 1..n)")
    t.define("eta = B/(G*sqrt(n))", "w_bar = 1/n*sum(w[k] for k in 1..n)")
    t.given("all(w[k] in K and nearest(K, w[k] - eta*g[k], w[k + 1]) for k in 1..n)")
    t.claim("E(f(w_bar)) - f(u) <= B*G/sqrt(n)")

    t.have("w_bar in K", by=mean_in_convex_set)
    with t.fix("k in 1..n"):
        t.have("E(f(w[k])) <= f(u) + E(inner(g[k], w[k] - u))", by=mean_subgradient(w="w[k]", g="g[k]", F="F[k]"))
    t.have("f(u) <= f(w_bar)")
    t.have("f(w_bar) <= 1/n*sum(f(w[k]) for k in 1..n)", by="jensen")
    t.have(
        "sum(inner(g[k], w[k] - u) for k in 1..n) <= norm(w[1] - u)^2/(2*eta) + eta/2*sum(norm(g[k])^2 for k in 1..n)",
        by=projected_steps(eta="eta"),
    )
    t.have("sum(inner(g[k], w[k] - u) for k in 1..n) <= B^2/(2*eta) + eta/2*sum(norm(g[k])^2 for k in 1..n)")
    t.chain("E(f(w_bar))")
    t.step("<= E(1/n*sum(f(w[k]) for k in 1..n))", by=squeezed_mean(a="f(u)"))
    t.step("= 1/n*sum(E(f(w[k])) for k in 1..n)")
    t.step("<= 1/n*sum(f(u) + E(inner(g[k], w[k] - u)) for k in 1..n)")
    t.step("= f(u) + 1/n*sum(E(inner(g[k], w[k] - u)) for k in 1..n)")
    t.step("= f(u) + 1/n*E(sum(inner(g[k], w[k] - u) for k in 1..n))", by=E_sum)
    t.step("<= f(u) + 1/n*E(B^2/(2*eta) + eta/2*sum(norm(g[k])^2 for k in 1..n))")
    t.step("= f(u) + 1/n*(B^2/(2*eta) + eta/2*sum(E(norm(g[k])^2) for k in 1..n))", by=E_sum)
    t.step("<= f(u) + 1/n*(B^2/(2*eta) + eta/2*n*G^2)")
    t.step("= f(u) + B*G/sqrt(n)")


@setting("An online learner on a sample")
def learner_on_a_sample(s: Setting) -> None:
    """In round $k$ the learner has seen $k - 1$ points. It chooses a rule $h_k$, and pays its cost at the next."""
    s.given("sample(Z, D)", "n in 1..oo", "all(0 <= c(g, z) <= 1 for g for z)")
    s.use(risk)
    s.define("h[k] = A(k, [Z[j] for j in 1..k - 1])")
    s.define("Risk = 1/n*sum(L(h[k]) for k in 1..n)", "Cost = 1/n*sum(c(h[k], Z[k]) for k in 1..n)")


@theorem("From online to batch")
def online_to_batch(t: Theorem) -> None:
    """Each point is a test of a rule that has not seen it. So if the regret against $u$ is at most $R$, one of the
    learner's rules, drawn at random, has a risk within $R/n$ of that of $u$."""
    t.use(learner_on_a_sample)
    t.given("sum(c(h[k], Z[k]) for k in 1..n) - sum(c(u, Z[k]) for k in 1..n) <= R")
    t.claim("E(Risk) <= L(u) + R/n")

    t.have("all(E(c(h[k], Z[k])) = E(L(h[k])) for k in 1..n)", why="the point is fresh")
    t.have("Cost <= 1/n*sum(c(u, Z[k]) for k in 1..n) + R/n", why="the regret")
    t.chain("E(Risk)")
    t.step("= E(Cost)")
    t.step("<= E(1/n*sum(c(u, Z[k]) for k in 1..n) + R/n)")
    t.step("= L(u) + R/n")


@theorem("From online to batch, with high probability")
def online_to_batch_tail(t: Theorem) -> None:
    """The risks less the costs are martingale differences. No bound on the size of a class is needed."""
    t.use(learner_on_a_sample)
    t.given("0 < delta < 1")
    t.define("r = sqrt(2*log(1/delta)/n)")
    t.claim("P(Risk <= Cost + r) >= 1 - delta")

    t.define("d[k] = L(h[k]) - c(h[k], Z[k])")
    t.have("all(abs(d[k]) <= 1 for k in 1..n)")
    t.have("all(E(d[k] given (Z[j] for j in 1..k - 1)) = 0 for k in 1..n)", why="the point is fresh")
    t.have("all(E(exp(s*sum(d[k] for k in 1..n))) <= exp(s^2*n/2) for s)", why="as in the proof of `azuma`")
    t.chain("P(Risk > Cost + r)")
    t.step("<= P(sum(d[k] for k in 1..n) >= n*r)")
    t.step("<= exp(-(n*r)^2/(2*n))", by="chernoff")
    t.step("= delta")


@theorem("AdaBoost's training error")
def adaboost(t: Theorem) -> None:
    """In round $k$, weight the points by the exponential of minus their margins so far. A weak classifier $h_k$ has the
    weighted error $\\varepsilon_k$, and joins the vote with the weight $\\alpha_k$. The exponential loss bounds the
    error, and each round multiplies it by $2\\sqrt{\\varepsilon_k(1 - \\varepsilon_k)}$."""
    t.given("m in 1..oo", "n in 0..oo", "all(y[i] in {-1, 1} for i in 1..m)")
    t.given("all(h(k, x[i]) in {-1, 1} for k in 1..n for i in 1..m)")
    t.define("F(k, i) = sum(alpha[j]*h(j, x[i]) for j in 1..k)", "W[k] = sum(exp(-y[i]*F(k, i)) for i in 1..m)")
    t.given(
        "all(eps[k] = sum(exp(-y[i]*F(k - 1, i))*indicator(h(k, x[i]) != y[i]) for i in 1..m)/W[k - 1] for k in 1..n)"
    )
    t.given("all(0 < eps[k] < 1 and alpha[k] = log((1 - eps[k])/eps[k])/2 for k in 1..n)")
    t.define(
        "Err = 1/m*sum(indicator(y[i]*F(n, i) <= 0) for i in 1..m)",
        "Q(k) = prod(2*sqrt(eps[j]*(1 - eps[j])) for j in 1..k)",
    )
    t.claim("Err <= Q(n) <= exp(-2*sum((1/2 - eps[k])^2 for k in 1..n))")

    with t.fix("k in 1..n"):
        t.define("p(i) = exp(-y[i]*F(k - 1, i))", "errs(i) = indicator(h(k, x[i]) != y[i])")
        t.have("sum(p(i)*errs(i) for i in 1..m) = eps[k]*W[k - 1]")
        t.have(
            "all(exp(-alpha[k]*y[i]*h(k, x[i])) = exp(-alpha[k])*(1 - errs(i)) + exp(alpha[k])*errs(i) for i in 1..m)"
        )
        t.chain("W[k]")
        t.step("= sum(p(i)*exp(-alpha[k]*y[i]*h(k, x[i])) for i in 1..m)")
        t.step("= sum(p(i)*(exp(-alpha[k])*(1 - errs(i)) + exp(alpha[k])*errs(i)) for i in 1..m)")
        t.step("= (exp(-alpha[k])*(1 - eps[k]) + exp(alpha[k])*eps[k])*W[k - 1]")
        t.step("= 2*sqrt(eps[k]*(1 - eps[k]))*W[k - 1]", why="the choice of $\\alpha_k$")
    with t.induct("k in 0..n", "W[k] = m*Q(k)"):
        t.have("W[k + 1] = 2*sqrt(eps[k + 1]*(1 - eps[k + 1]))*W[k]")
    t.chain("Err")
    t.step("<= W[n]/m", why="the exponential loss")
    t.step("= Q(n)")
    t.chain("Q(n)")
    t.step("<= prod(exp(-2*(1/2 - eps[k])^2) for k in 1..n)")
    t.step("= exp(-2*sum((1/2 - eps[k])^2 for k in 1..n))")


@setting("A bandit and the rule UCB")
def bandit(s: Setting) -> None:
    """The $s$th play of the arm $a$ gives the reward $X_{a,s}$, and the arm $b$ has the best mean. In round $k$ the
    learner plays $A_k$: a new arm while there is one, and then one with the highest upper confidence bound $U$."""
    s.fix("X", "A", "K", "n", "mu", "b")
    s.use(subgaussian)
    s.given("random(X, A)", "integer(K)", "n in 1..oo", "b in 1..K", "all(mu[a] <= mu[b] for a in 1..K)")
    s.given("all(independent(X[a, s] for s in 1..n) for a in 1..K)")
    s.given("all(E(X[a, s]) = mu[a] and subgaussian(X[a, s], 1) for a in 1..K for s in 1..n)")
    s.define("T(a, k) = sum(indicator(A[j] = a) for j in 1..k)")
    s.define("U(a, s) = 1/s*sum(X[a, j] for j in 1..s) + sqrt(4*log(n)/s)")
    s.given("all(A[k] in 1..K for k in 1..n)")
    s.given(
        "all(T(a, k - 1) >= 1 and U(a, T(a, k - 1)) <= U(A[k], T(A[k], k - 1))"
        " for k in 1..n for a in 1..K if T(A[k], k - 1) >= 1)"
    )


@theorem("How often UCB plays a worse arm")
def ucb_plays(t: Theorem) -> None:
    """After $u$ plays the confidence interval of the arm is shorter than its gap. To be played again, it must be
    overrated, or the best arm underrated."""
    t.use(bandit)
    t.given("i in 1..K", "mu[i] < mu[b]")
    t.define("Delta = mu[b] - mu[i]")
    t.claim("E(T(i, n)) <= 16*log(n)/Delta^2 + 3")

    t.choose(
        "u in 1..oo",
        "16*log(n)/Delta^2 <= u <= 16*log(n)/Delta^2 + 1",
        "2*sqrt(4*log(n)/u) <= Delta",
        by=enough_plays(gap="Delta", n="n"),
    )
    t.define("low = any(U(b, s) <= mu[b] for s in 1..n)", "high = (u <= n and U(i, u) > mu[b])")
    with t.fix("outcome"):
        t.have(
            "T(i, n) <= u + n*indicator(low) + n*indicator(high)",
            by=optimistic_plays(A="A", U="U", m="mu[b]", K="K", b="b"),
        )
    with t.fix("s in 1..n"):
        t.have("P(U(b, s) <= mu[b]) <= 1/n^2", by=confidence_bound(X="lambda j: X[b, j]", m="mu[b]", n="n", s="s"))
    t.chain("P(low)")
    t.step("<= sum(P(U(b, s) <= mu[b]) for s in 1..n)", by="union_bound")
    t.step("<= sum(1/n^2 for s in 1..n)")
    t.step("= 1/n")
    with t.case("u <= n"):
        t.chain("P(high)")
        t.step("<= P(1/u*sum(X[i, j] for j in 1..u) >= mu[i] + sqrt(4*log(n)/u))")
        t.step("<= 1/n^2", by=confidence_bound(X="X[i]", m="mu[i]", n="n", s="u"))
    with t.case("u > n"):
        t.have("P(high) <= 1/n^2")
    t.chain("E(T(i, n))")
    t.step("<= u + n*P(low) + n*P(high)")
    t.step("<= u + 2")


@theorem("The regret of UCB")
def ucb(t: Theorem) -> None:
    """Each play of an arm costs its gap, so the regret grows only like $\\log n$."""
    t.use(bandit)
    t.define("Delta[a] = mu[b] - mu[a]")
    t.claim("E(sum(Delta[A[k]] for k in 1..n)) <= sum(16*log(n)/Delta[a] + 3*Delta[a] for a in 1..K if Delta[a] > 0)")

    with t.fix("i in 1..K", "Delta[i] > 0"):
        t.have("E(T(i, n)) <= 16*log(n)/Delta[i]^2 + 3", by=ucb_plays(bandit, i="i"))
        t.have("Delta[i]*E(T(i, n)) <= 16*log(n)/Delta[i] + 3*Delta[i]")
    t.chain("E(sum(Delta[A[k]] for k in 1..n))")
    t.step("= sum(Delta[a]*E(T(a, n)) for a in 1..K)", by=mean_by_arms(f="Delta", A="A"))
    t.step("= sum(Delta[a]*E(T(a, n)) for a in 1..K if Delta[a] > 0)")
    t.step("<= sum(16*log(n)/Delta[a] + 3*Delta[a] for a in 1..K if Delta[a] > 0)")
