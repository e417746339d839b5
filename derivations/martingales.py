"""Martingales

Independence was used for one thing: to take the terms of a sum out of an exponential moment, one at a time. For that
it is enough that each term has mean $0$ given the past. So the inequalities of Hoeffding and Bernstein extend to
martingales, whose steps may depend on all that came before, and Bernstein's holds at all times at once.
"""

from symslt.derivations.concentration import chernoff
from symslt.derivations.definitions import martingale, supermartingale
from symslt.derivations.martingales_lemmas import (
    bennett_given,
    bernstein_parameter,
    best_approximation,
    difference_of_means,
    finer_pythagoras,
    known_factor,
    known_weight,
    later_variables_averaged,
    mean_conditional_variance,
)

from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem


@theorem("The Azuma-Hoeffding inequality")
def azuma(t: Theorem) -> None:
    """A martingale with bounded steps has the tails of a sum of independent ones."""
    t.use(martingale)
    t.given("random(M, F)", "n in 0..oo", "martingale(M, F, n)")
    t.given("all(almost(a[k] <= M[k] - M[k - 1] <= b[k]) for k in 1..n)")
    t.define("W(m) = sum((b[k] - a[k])^2 for k in 1..m)")
    t.given("eps > 0", "W(n) > 0")
    t.claim("P(M[n] - M[0] >= eps) <= exp(-2*eps^2/W(n))", "P(M[0] - M[n] >= eps) <= exp(-2*eps^2/W(n))")

    with t.fix("s") as moments:
        with t.induct("k in 0..n", "E(exp(s*(M[k] - M[0]))) <= exp(s^2*W(k)/8)"):
            t.define("D = M[k + 1] - M[k]", "q = exp(s^2*(b[k + 1] - a[k + 1])^2/8)")
            t.have("E(exp(s*D) given F[k]) <= q", why="Hoeffding's lemma, given the past")
            t.chain("E(exp(s*(M[k + 1] - M[0])))")
            t.step("= E(exp(s*(M[k] - M[0]))*exp(s*D))")
            t.step("= E(exp(s*(M[k] - M[0]))*E(exp(s*D) given F[k]))", why="the tower rule")
            t.step("<= q*E(exp(s*(M[k] - M[0])))")
            t.step("<= q*exp(s^2*W(k)/8)", why="the induction hypothesis")
            t.step("= exp(s^2*W(k + 1)/8)")
        t.have("E(exp(s*(M[n] - M[0]))) <= exp(s^2*W(n)/8)")
    t.define("s = 4*eps/W(n)")
    t.chain("P(M[n] - M[0] >= eps)")
    t.step("<= exp(-s*eps)*E(exp(s*(M[n] - M[0])))", by=chernoff)
    t.step("<= exp(-2*eps^2/W(n))", by=moments(s="s"))
    t.chain("P(M[0] - M[n] >= eps)")
    t.step("<= exp(-s*eps)*E(exp(-s*(M[n] - M[0])))", by=chernoff)
    t.step("<= exp(-2*eps^2/W(n))", by=moments(s="-s"))


@theorem("Ville's inequality")
def ville(t: Theorem) -> None:
    """Markov's inequality holds at all times at once. Watch the distance below $a$ until the process first reaches $a$,
    and count it as $0$ from then on: its mean can only grow."""
    t.use(supermartingale)
    t.given("random(M, F)", "n in 0..oo", "supermartingale(M, F, n)", "all(almost(M[k] >= 0) for k in 0..n)", "a > 0")
    t.claim("P(any(M[k] >= a for k in 0..n)) <= E(M[0])/a")

    t.define("U(m) = prod(indicator(not M[j] >= a) for j in 0..m)")
    t.have("all(U(m) = indicator(not any(M[j] >= a for j in 0..m)) for m in 0..n)", by="prod_of_failures")
    t.have("all(0 <= U(m) <= 1 for m in 0..n)")
    t.have("U(0)*(a - M[0]) >= a - M[0]")
    with t.induct("k in 0..n", "E(U(k)*(a - M[k])) >= a - E(M[0])"):
        t.have("U(k + 1) = U(k)*indicator(not M[k + 1] >= a)")
        t.chain("E(U(k + 1)*(a - M[k + 1]))")
        t.step(">= E(U(k)*(a - M[k + 1]))")
        t.step(">= E(U(k)*(a - M[k]))", by=known_weight(F="F[k]"), why="$U(k)$ is known at time $k$")
    t.chain("a - E(M[0])")
    t.step("<= E(U(n)*(a - M[n]))")
    t.step("<= E(U(n)*a)", why="the process is not negative")
    t.step("= a*(1 - P(any(M[k] >= a for k in 0..n)))")


@theorem("Ville's inequality for all time")
def ville_forever(t: Theorem) -> None:
    """A gambler who cannot go into debt, in a game that does not favour him, seldom multiplies his stake by much,
    however long he plays."""
    t.use(supermartingale)
    t.given("random(M, F)", "all(supermartingale(M, F, n) for n in 0..oo)", "all(almost(M[k] >= 0) for k in 0..oo)")
    t.given("a > 0")
    t.claim("P(any(M[k] >= a for k in 0..oo)) <= E(M[0])/a")

    with t.fix("n in 1..oo"):
        t.chain("P(any(M[k - 1] >= a for k in 1..n))")
        t.step("<= P(any(M[k] >= a for k in 0..n))")
        t.step("<= E(M[0])/a", by=ville(M="M", F="F", n="n", a="a"))
    t.chain("P(any(M[k] >= a for k in 0..oo))")
    t.step("<= P(any(M[k - 1] >= a for k in 1..oo))")
    t.step("<= E(M[0])/a", by="rising_union")


@theorem("Chernoff's bound at all times")
def chernoff_at_all_times(t: Theorem) -> None:
    """Let $C_k$, which is known a step ahead, bound the log-moment of $D_k$ given the past. The exponential of the
    compensated sum is then a supermartingale, and starts at $1$."""
    t.given("random(D, C, F)", "n in 0..oo", "filtration(F[k] for k in 0..n)")
    t.given("all(measurable(D[k], F[k]) and measurable(C[k], F[k - 1]) for k in 1..n)")
    t.given("all(E(exp(D[k]) given F[k - 1]) <= exp(C[k]) for k in 1..n)")
    t.define("S[k] = sum(D[j] - C[j] for j in 1..k)")
    t.claim("P(any(S[k] >= x for k in 0..n)) <= exp(-x)")

    t.have("all(measurable(exp(S[k]), F[k]) for k in 0..n)")
    with t.fix("k in 1..n", "integrable(exp(S[k - 1]))"):
        t.define("K = exp(S[k - 1])*exp(-C[k])")
        t.have("exp(S[k]) = K*exp(D[k])", "K*E(exp(D[k]) given F[k - 1]) <= exp(S[k - 1])")
        one_step = known_factor(U="exp(S[k - 1])", Y="exp(S[k])", K="K", W="exp(D[k])", F="F[k - 1]")
        t.have("integrable(exp(S[k]))", "E(exp(S[k]) given F[k - 1]) <= exp(S[k - 1])", by=one_step)
    t.have("all(integrable(exp(S[k])) for k in 0..n)", by="induction")
    t.chain("P(any(S[k] >= x for k in 0..n))")
    t.step("<= P(any(exp(S[k]) >= exp(x) for k in 0..n))")
    t.step("<= E(exp(S[0]))/exp(x)", by=ville(M="lambda k: exp(S[k])", F="F", n="n", a="exp(x)"))
    t.step("= exp(-x)")


@theorem("Freedman's inequality")
def freedman(t: Theorem) -> None:
    """Bernstein's inequality for a martingale. The sum $V_k$ of the conditional variances is random, so the bound is on
    being far from the start at a time when that sum is still small."""
    t.use(martingale)
    t.given("random(M, F)", "n in 0..oo", "martingale(M, F, n)", "b > 0", "v > 0", "eps > 0")
    t.define("D[k] = M[k] - M[k - 1]", "V[k] = sum(E(D[j]^2 given F[j - 1]) for j in 1..k)")
    t.given("all(integrable(D[k]^2) and almost(D[k] <= b) for k in 1..n)")
    t.claim("P(any(M[k] - M[0] >= eps and V[k] <= v for k in 0..n)) <= exp(-eps^2/(2*v + 2*b*eps/3))")

    t.choose(
        "s > 0",
        "q >= 0",
        "q = (exp(s*b) - 1 - s*b)/b^2",
        "s*eps - q*v >= eps^2/(2*v + 2*b*eps/3)",
        by=bernstein_parameter,
    )
    t.define("C[k] = q*E(D[k]^2 given F[k - 1])", "S[k] = sum(s*D[j] - C[j] for j in 1..k)")
    with t.fix("k in 1..n"):
        t.have("E(D[k] given F[k - 1]) = 0")
        t.have("E(exp(s*D[k]) given F[k - 1]) <= exp(C[k])", by=bennett_given(D="D[k]", F="F[k - 1]"))
    with t.suppose("any(M[k] - M[0] >= eps and V[k] <= v for k in 0..n)"):
        t.choose("i in 0..n", "M[i] - M[0] >= eps", "V[i] <= v")
        t.chain("S[i]")
        t.step("= s*(M[i] - M[0]) - q*V[i]", why="telescoping")
        t.step(">= s*eps - q*v")
        t.have("any(S[k] >= s*eps - q*v for k in 0..n)")
    t.chain("P(any(M[k] - M[0] >= eps and V[k] <= v for k in 0..n))")
    t.step("<= P(any(S[k] >= s*eps - q*v for k in 0..n))")
    t.step("<= exp(-(s*eps - q*v))", by=chernoff_at_all_times(D="lambda k: s*D[k]", C="C", F="F"))
    t.step("<= exp(-eps^2/(2*v + 2*b*eps/3))")


@theorem("The Efron-Stein inequality")
def efron_stein(t: Theorem) -> None:
    """The variance of a function of independent variables is at most the sum of those that each causes alone."""
    t.given("independent(X[j] for j in 1..n)", "n >= 1")
    t.define("U = f([X[j] for j in 1..n])")
    t.given("integrable(U^2)")
    t.define("V[i] = E(U given (X[j] for j in 1..n if j != i))")
    t.claim("Var(U) <= sum(E((U - V[i])^2) for i in 1..n)")
    t.claim("Var(U) <= sum(E(Var(U given (X[j] for j in 1..n if j != i))) for i in 1..n)")

    t.define("M[k] = E(U given (X[j] for j in 1..k))")
    with t.fix("k in 1..n"):
        t.have("E(V[k] given (X[j] for j in 1..k)) = M[k - 1]", by=later_variables_averaged, why="independence")
        t.chain("E(M[k]^2) - E(M[k - 1]^2)")
        t.step("= E((M[k] - M[k - 1])^2)", by=finer_pythagoras)
        t.step("<= E((U - V[k])^2)", by=difference_of_means)
    t.have("M[n] = U", "M[0] = E(U)")
    t.chain("Var(U)")
    t.step("= E(M[n]^2) - E(M[0]^2)")
    t.step("= sum(E(M[k]^2) - E(M[k - 1]^2) for k in 1..n)", why="telescoping")
    t.step("<= sum(E((U - V[i])^2) for i in 1..n)")
    t.step("= sum(E(Var(U given (X[j] for j in 1..n if j != i))) for i in 1..n)", by=mean_conditional_variance)


@theorem("The Efron-Stein inequality, by approximations")
def efron_stein_approximations(t: Theorem) -> None:
    """The conditional mean is the best guess of $U$ without the $i$th variable, so any other guess will do."""
    t.given("independent(X[j] for j in 1..n)", "n >= 1")
    t.define("U = f([X[j] for j in 1..n])", "W[i] = g(i, [X[j] for j in 1..n if j != i])")
    t.given("integrable(U^2)", "all(integrable(W[i]^2) for i in 1..n)")
    t.define("V[i] = E(U given (X[j] for j in 1..n if j != i))")
    t.claim("Var(U) <= sum(E((U - V[i])^2) for i in 1..n) <= sum(E((U - W[i])^2) for i in 1..n)")

    t.chain("Var(U)")
    t.step("<= sum(E((U - V[i])^2) for i in 1..n)", by=efron_stein)
    t.step("<= sum(E((U - W[i])^2) for i in 1..n)", by=best_approximation)
