"""Risk and consistency

The risk $L(g)$ of a rule is its mean cost on a new observation, and $L^*$ is the least risk of any rule. A learner
turns $n$ observations into a rule $g_n$, whose risk is therefore random. The learner is consistent if that risk tends
to $L^*$ on average, and strongly consistent if it does so almost surely. This chapter gets both from tail bounds.
"""

from symslt.derivations.base.bounds import within_every_margin
from symslt.derivations.base.events import almost_consequence
from symslt.derivations.base.expectation import domination, rising_union
from symslt.derivations.base.integrability import integrable_truncation, mean_of_difference, nonnegative_truncation
from symslt.derivations.base.limits import eventually_within, integer_above, tends_by_distance, tends_within_margins
from symslt.derivations.base.random_vectors import inner_below_squares, mean_pythagoras, square_integrable_vectors
from symslt.derivations.base.summability import series_tail
from symslt.derivations.base.sums import subset_is_finite
from symslt.derivations.concentration import finite_union_bound, markov

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

STRONG = 'Rossi 2008, "From PAO to strong consistency"'
OPTIMAL = 'Rossi 2008, "Optimal model"'


@setting("The regression function")
def regression_function(s: Setting) -> None:
    """The hypothesis says that $m(X)$ is a version of the mean of $Y$ given $X$: no bounded function of $X$ tells the
    two apart."""
    s.given("random(X, Y)", "vector(Y, (m(x) for x))", "integrable(norm(Y)^2)")
    s.given("all(E(inner(h(X), Y)) = E(inner(h(X), m(X))) for h for B if all(norm(h(x)) <= B for x))")


@theorem("The regression function is square-integrable", source=f"{OPTIMAL}, for which it is added here")
def regression_moment(t: Theorem) -> None:
    """The regression function $m$ gives the mean of a vector $Y$ at each input $X$. What defines it is that $m(X)$ and
    $Y$ have the same mean inner product with every bounded function $h$ of $X$. Taking for $h$ a truncation of $m$
    itself shows that averaging does not raise the second moment."""
    t.use(regression_function)
    t.claim("E(norm(m(X))^2) <= E(norm(Y)^2)")

    with t.fix("k in 1..oo"):
        t.define("h(x) = indicator(norm(m(x)) <= k)*m(x)", "M = norm(m(X))^2*indicator(norm(m(X)) <= k)")
        t.have("all(norm(h(x)) <= k for x)", "M = inner(h(X), m(X))", "M = norm(h(X))^2")
        t.have("integrable(M)", by=domination(Y="k^2"))
        t.have("E(inner(h(X), Y)) = E(inner(h(X), m(X)))", why="the definition of $m$")
        t.chain("E(M)")
        t.step("= E(inner(h(X), Y))")
        t.step("<= E((norm(h(X))^2 + norm(Y)^2)/2)", by=inner_below_squares)
        t.step("= (E(M) + E(norm(Y)^2))/2")
        t.have("E(M) <= E(norm(Y)^2)")
    t.have("E(norm(m(X))^2) <= E(norm(Y)^2)", by=nonnegative_truncation(W="norm(m(X))^2", U="norm(m(X))"))


@theorem("The best rule for the quadratic cost", source=f'{OPTIMAL} and "Squared error"')
def bayes_regression(t: Theorem) -> None:
    """The noise $Y - m(X)$ is orthogonal to every square-integrable function of $X$. By Pythagoras, a rule therefore
    pays the noise plus its own distance from the regression function, and no rule does better than $m$."""
    t.use(regression_function)
    t.given("vector(g(x) for x)", "integrable(norm(g(X))^2)")
    t.define("L(f) = E(norm(f(X) - Y)^2)")
    t.claim("L(g) = E(norm(g(X) - m(X))^2) + L(m)", "L(m) <= L(g)")

    t.define("d(x) = g(x) - m(x)", "W = inner(d(X), m(X) - Y)")
    t.have("integrable(norm(m(X))^2)", by=regression_moment(m="m", X="X", Y="Y"))
    t.have("integrable(norm(d(X))^2)", by=square_integrable_vectors(U="g(X)", V="m(X)"))
    t.have("integrable(norm(m(X) - Y)^2)", by=square_integrable_vectors(U="m(X)", V="Y"))
    t.have("integrable(norm(g(X) - Y)^2)", by=square_integrable_vectors(U="g(X)", V="Y"))
    t.have("integrable(W)", by=square_integrable_vectors(U="d(X)", V="m(X) - Y"))
    t.say("The definition of $m$ applies to each truncation of $d$.")
    with t.fix("k in 1..oo"):
        t.define("h(x) = indicator(norm(d(x)) <= k)*d(x)")
        t.have("all(norm(h(x)) <= k for x)")
        t.have("E(inner(h(X), Y)) = E(inner(h(X), m(X)))", why="the definition of $m$")
        t.chain("E(W*indicator(norm(d(X)) <= k))")
        difference = mean_of_difference(U="inner(h(X), m(X))", V="inner(h(X), Y)")
        t.step("= E(inner(h(X), m(X))) - E(inner(h(X), Y))", by=difference)
        t.step("= 0")
    t.have("E(W) = 0", by=integrable_truncation(W="W", U="norm(d(X))"))
    t.chain("L(g)")
    t.step("= E(norm(d(X))^2) + L(m)", by=mean_pythagoras(U="d(X)", V="m(X) - Y"))
    t.have("E(norm(d(X))^2) >= 0")


@theorem("Estimation and approximation", source='Rossi 2008, "Estimation and approximation"')
def error_decomposition(t: Theorem) -> None:
    """A learner that picks from a class $G$, among all the rules $M$, loses in two ways. The estimation error is the
    price of not knowing the best rule of the class, and the approximation error is the price of keeping to the class.
    A larger class lowers the second and tends to raise the first."""
    t.given("all(L(g) >= 0 for g in M)", "all(g in M for g in G)", "g_n in G")
    t.define("L_G = inf(L(g) for g in G)", "L_star = inf(L(g) for g in M)")
    t.claim("L(g_n) - L_star = (L(g_n) - L_G) + (L_G - L_star)", "L(g_n) - L_G >= 0", "L_G - L_star >= 0")

    t.have("L_G <= L(g_n)", why="an infimum is a lower bound")
    t.have("all(L_star <= L(g) for g in G)")
    t.have("L_star <= L_G", why="taking the infimum")


@theorem("Consistency for a bounded cost", source='Rossi 2008, "From PAO to consistency"')
def bounded_cost_consistency(t: Theorem) -> None:
    """Let $R_n$ be the risk of the rule learned from $n$ observations. When the cost lies between $0$ and $B$, the
    mean of $R_n$ tends to $L^*$ exactly when $R_n$ does so in probability."""
    t.given("random(R[n] for n in 1..oo)", "L_star >= 0", "all(L_star <= R[n] <= B for n in 1..oo)")
    in_mean = "tends(lambda n: E(R[n]), L_star)"
    in_probability = "all(tends(lambda n: P(R[n] > L_star + eps), 0) for eps if eps > 0)"
    t.claim(f"{in_mean} <=> {in_probability}")

    t.have("L_star <= E(R[1]) <= B", "B >= 0")
    with t.suppose(in_mean), t.fix("eps > 0"):
        with t.fix("delta > 0"):
            t.choose("m in 1..oo", "all(abs(E(R[n]) - L_star) <= eps*delta for n in m..oo)", by=eventually_within)
            with t.fix("n in m..oo"):
                t.chain("P(R[n] > L_star + eps)")
                t.step("<= P(abs(R[n] - L_star) >= eps)")
                t.step("<= E(abs(R[n] - L_star))/eps", by=markov)
                t.step("= (E(R[n]) - L_star)/eps", why="the excess is not negative")
                t.step("<= delta")
            t.have("all(abs(P(R[n] > L_star + eps)) <= delta for n in m..oo)")
            t.have("any(all(abs(P(R[n] > L_star + eps)) <= delta for n in r..oo) for r in 1..oo)")
        t.have("tends(lambda n: P(R[n] > L_star + eps), 0)", by=tends_within_margins)
    with t.suppose(in_probability):
        with t.fix("eps > 0"):
            t.have("tends(lambda n: P(R[n] > L_star + eps/2), 0)")
            small = "all(abs(P(R[n] > L_star + eps/2)) <= eps/(2*B + 1) for n in m..oo)"
            t.choose("m in 1..oo", small, by=eventually_within)
            with t.fix("n in m..oo"):
                t.have("0 <= E(R[n]) - L_star <= eps/2 + B*P(R[n] > L_star + eps/2)", why="the excess is at most $B$")
                t.have("abs(E(R[n]) - L_star) <= eps")
            t.have("any(all(abs(E(R[n]) - L_star) <= eps for n in r..oo) for r in 1..oo)")
        t.have(in_mean, by=tends_within_margins)


@theorem("The Borel-Cantelli lemma", source=STRONG)
def borel_cantelli(t: Theorem) -> None:
    """If the probabilities of some events have a finite sum, then almost surely there is a last one that happens."""
    t.given("random(A[n] for n in 1..oo)", "summable(P(A[n]) for n in 1..oo)")
    t.define("stops = any(all(not A[n] for n in m..oo) for m in 1..oo)")
    t.claim("almost(stops)", "almost(finite({n for n in 1..oo if A[n]}))")

    with t.fix("eps > 0"):
        small_tail = "all(sum(indicator(n > r)*P(A[n]) for n in 1..k) <= eps for k in 1..oo)"
        t.choose("r in 1..oo", small_tail, by=series_tail)
        with t.fix("k in 1..oo"):
            t.chain("P(any(n > r and A[n] for n in 1..k))")
            t.step("<= sum(P(n > r and A[n]) for n in 1..k)", by=finite_union_bound)
            t.step("= sum(indicator(n > r)*P(A[n]) for n in 1..k)")
            t.step("<= eps")
        with t.fix("outcome", "not any(n > r and A[n] for n in 1..oo)"):
            t.have("all(not A[n] for n in r + 1..oo)")
            t.have("stops")
        t.chain("P(not stops)")
        t.step("<= P(any(n > r and A[n] for n in 1..oo))", why="if the events never stop, one comes after $r$")
        t.step("<= eps", by=rising_union)
    t.have("P(not stops) <= 0", by=within_every_margin)
    t.have("P(stops) = 1 - P(not stops)", "P(not stops) >= 0", "almost(stops)")
    with t.fix("outcome", "any(all(not A[n] for n in m..oo) for m in 1..oo)"):
        t.choose("m in 1..oo", "all(not A[n] for n in m..oo)")
        t.have("finite({n for n in 1..oo if A[n]})", by=subset_is_finite(S="1..m"))
    t.have("almost(finite({n for n in 1..oo if A[n]}))", by=almost_consequence(A="stops"))


@theorem("Summable tails give almost-sure convergence", source=STRONG)
def summable_tails(t: Theorem) -> None:
    """For each $j$, the Borel-Cantelli lemma puts $D_n$ below $1/j$ from some point on, almost surely. There are only
    countably many $j$, so this happens for all of them at once."""
    t.given("random(D[n] for n in 1..oo)", "all(D[n] >= 0 for n in 1..oo)")
    t.given("all(summable(P(D[n] > eps) for n in 1..oo) for eps if eps > 0)")
    t.claim("almost(tends(lambda n: D[n], 0))")

    t.define("settles(j) = any(all(not D[n] > 1/j for n in m..oo) for m in 1..oo)")
    with t.fix("j in 1..oo"):
        t.have("almost(settles(j))", by=borel_cantelli(A="lambda n: D[n] > 1/j"))
        t.have("P(not settles(j)) = 1 - P(settles(j)) = 0")
    with t.fix("k in 1..oo"):
        t.chain("P(any(not settles(j) for j in 1..k))")
        t.step("<= sum(P(not settles(j)) for j in 1..k)", by=finite_union_bound)
        t.step("= 0")
    t.have("P(any(not settles(j) for j in 1..oo)) <= 0", by=rising_union)
    t.have("P(all(settles(j) for j in 1..oo)) = 1 - P(any(not settles(j) for j in 1..oo))")
    t.have("P(any(not settles(j) for j in 1..oo)) >= 0", "almost(all(settles(j) for j in 1..oo))")
    with t.fix("outcome", "all(settles(j) for j in 1..oo)"):
        with t.fix("eps > 0"):
            t.choose("j in 1..oo", "j >= 1/eps", by=integer_above)
            t.choose("m in 1..oo", "all(not D[n] > 1/j for n in m..oo)")
            t.have("1/j <= eps", "all(abs(D[n]) <= eps for n in m..oo)")
            t.have("any(all(abs(D[n]) <= eps for n in r..oo) for r in 1..oo)")
        t.have("tends(lambda n: D[n], 0)", by=tends_within_margins)
    t.have("almost(tends(lambda n: D[n], 0))", by=almost_consequence(A="all(settles(j) for j in 1..oo)"))


@theorem("Almost-sure convergence to any limit", source=STRONG)
def complete_convergence(t: Theorem) -> None:
    """The same test, applied to the distance from the limit. It is how every strong consistency below is proved."""
    t.given("random(U[n] for n in 1..oo)", "all(summable(P(abs(U[n] - l) > eps) for n in 1..oo) for eps if eps > 0)")
    t.claim("almost(tends(lambda n: U[n], l))")

    t.define("closes = tends(lambda n: abs(U[n] - l), 0)")
    t.have("almost(closes)", by=summable_tails)
    t.have("closes => tends(lambda n: U[n], l)", by=tends_by_distance)
    t.have("almost(tends(lambda n: U[n], l))", by=almost_consequence(A="closes"))
