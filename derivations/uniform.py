"""Empirical risk and finite classes

The empirical risk $\\hat L_n(g)$ is the mean cost of a rule $g$ over the sample. For a rule that is fixed in advance it
is close to the risk, which is why a test set works. The rule that minimises the empirical risk is not fixed in advance,
so its analysis needs the two risks to be close for all the rules of a class at once. For a finite class, a union bound
is enough.
"""

from symslt.derivations.base.bounds import upper_bound_has_sup
from symslt.derivations.base.events import almost_consequence
from symslt.derivations.base.limits import eventually_within
from symslt.derivations.base.moments import card_positive
from symslt.derivations.base.series import comparison_test
from symslt.derivations.base.sums import sum_bounded
from symslt.derivations.concentration import finite_union_bound, hoeffding, hoeffding_two_sided, union_bound
from symslt.derivations.consistency import borel_cantelli, complete_convergence
from symslt.derivations.definitions import empirical_risk, risk, running_risk
from symslt.derivations.uniform_lemmas import (
    almost_both,
    between_doublings,
    doubled_sums_summable,
    settling_surely,
    small_tail_mean,
)

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import axiom, theorem
from symslt.proof.theorem import Theorem

FINITE = 'Rossi 2008, "Finite model class"'
TEST_SET = 'Rossi 2008, "The test set"'


@theorem("The empirical risk of a fixed rule", source='Rossi 2008, "Direct application" and "Limitations"')
def hoeffding_mean(t: Theorem) -> None:
    """Let $f(z)$ be the cost of a fixed rule at the observation $z$. Its empirical risk is within about $1/\\sqrt{n}$
    of its risk, and converges to it. Nothing here applies to a rule that was learned from the same sample."""
    t.given("sample(Z, D)", "a < b", "all(a <= f(z) <= b for z)", "integer(n)", "n >= 1", "eps > 0")
    t.define("L = E(f(z) for z ~ D)", "L_mean(n) = 1/n*sum(f(Z[i]) for i in 1..n)")
    t.define("r = (b - a)*sqrt(log(2/delta)/(2*n))")
    t.claim("P(abs(L - L_mean(n)) >= eps) <= 2*exp(-2*n*eps^2/(b - a)^2)")
    t.claim("0 < delta < 1 => P(abs(L - L_mean(n)) <= r) >= 1 - delta", "almost(tends(lambda k: L_mean(k), L))")

    t.define("T = sum(f(Z[i])/n for i in 1..n)", "W = sum((b/n - a/n)^2 for i in 1..n)")
    t.have("W = (b - a)^2/n")
    terms = hoeffding_two_sided(X="lambda i: f(Z[i])/n", a="lambda i: a/n", b="lambda i: b/n")
    tail = t.chain("P(abs(L - L_mean(n)) >= eps)")
    t.step("= P(abs(T - E(T)) >= eps)", why="each point has the law of the data")
    t.step("<= 2*exp(-2*eps^2/W)", by=terms)
    t.step("= 2*exp(-2*n*eps^2/(b - a)^2)")
    with t.suppose("0 < delta < 1"):
        t.have("log(2/delta) > 0", "r > 0")
        t.chain("P(abs(L - L_mean(n)) <= r)")
        t.step(">= 1 - P(abs(L - L_mean(n)) >= r)", why="passing to the complement")
        t.step(">= 1 - 2*exp(-2*n*r^2/(b - a)^2)", by=tail(eps="r"))
        t.step("= 1 - delta", why="the choice of $r$")
    with t.fix("u > 0"):
        with t.fix("k in 1..oo"):
            t.chain("P(abs(L_mean(k) - L) > u)")
            t.step("<= P(abs(L - L_mean(k)) >= u)")
            t.step("<= 2*exp(-2*k*u^2/(b - a)^2)", by=tail(n="k", eps="u"))
        t.chain("sum(P(abs(L_mean(k) - L) > u) for k in 1..oo)")
        t.step("<= sum(2*exp(-2*k*u^2/(b - a)^2) for k in 1..oo)", by=comparison_test, why="a geometric series")
    t.have("almost(tends(lambda k: L_mean(k), L))", by=complete_convergence)


@theorem("The means of a small cost stay small", source='Rossi 2008, "Criterion", for which it is added here')
def means_stay_small(t: Theorem) -> None:
    """Cut the cost off at the size of the sample, and use Chebyshev's inequality. That gives tails which are summable
    along the powers of $2$, and in between the sum can only grow."""
    t.given("sample(Z, D)", "all(f(z) >= 0 for z)", "a > 0", "E(f(z) for z ~ D) <= a")
    t.claim("almost(any(all(1/n*sum(f(Z[i]) for i in 1..n) <= 4*a for n in m..oo) for m in 1..oo))")

    t.define(
        "large(k) = (sum(f(Z[i])/a for i in 1..floor(2^k)) > 2*2^k)",
        "stops = any(all(not large(k) for k in r..oo) for r in 1..oo)",
    )
    t.have("summable(P(large(k)) for k in 1..oo)", by=doubled_sums_summable(f="lambda z: f(z)/a"))
    t.have("almost(stops)", by=borel_cantelli(A="large"))
    with t.fix("Z", "stops"):
        t.choose("r in 1..oo", "all(not large(k) for k in r..oo)")
        t.choose(
            "l in 1..oo",
            "all(sum(f(Z[i])/a for i in 1..n) <= 4*n for n in l..oo)",
            by=between_doublings(x="lambda i: f(Z[i])/a", r="r"),
        )
        with t.fix("n in l..oo"):
            t.have("sum(f(Z[i])/a for i in 1..n) <= 4*n", "1/n*sum(f(Z[i]) for i in 1..n) <= 4*a")
        t.exhibit("any(all(1/n*sum(f(Z[i]) for i in 1..n) <= 4*a for n in m..oo) for m in 1..oo)", "m = l")
    t.have(
        "almost(any(all(1/n*sum(f(Z[i]) for i in 1..n) <= 4*a for n in m..oo) for m in 1..oo))",
        by=almost_consequence(A="stops"),
    )


@theorem("The strong law of large numbers", source='Rossi 2008, "Criterion"')
def strong_law(t: Theorem) -> None:
    """The cost $f$ of a fixed rule need not be bounded, as long as its risk is finite. It is a bounded cost plus one
    of small mean."""
    t.given("sample(Z, D)", "integrable(f(z) for z ~ D)")
    t.define("mu(h) = E(h(z) for z ~ D)", "mean(n, h) = 1/n*sum(h(Z[i]) for i in 1..n)")
    t.claim("almost(tends(lambda n: mean(n, f), mu(f)))")

    with t.fix("eps > 0"):
        t.choose(
            "k in 1..oo", "E(abs(f(z))*indicator(abs(f(z)) > k) for z ~ D) <= eps/6", by=small_tail_mean(eps="eps/6")
        )
        t.define("body(z) = (f(z) if abs(f(z)) <= k else 0)", "rest(z) = abs(f(z))*indicator(abs(f(z)) > k)")
        t.define("settles = any(all(abs(mean(n, f) - mu(f)) <= eps for n in m..oo) for m in 1..oo)")
        t.define("small = any(all(mean(n, rest) <= 4*(eps/6) for n in m..oo) for m in 1..oo)")
        t.have("all(-k <= body(z) <= k and abs(f(z) - body(z)) <= rest(z) for z)")
        t.have("abs(mu(f) - mu(body)) = abs(E(f(z) - body(z) for z ~ D)) <= mu(rest)")
        t.have(
            "almost(tends(lambda n: mean(n, body), mu(body)))",
            by=hoeffding_mean(f="body", a="-k", b="k", n="1", eps="1"),
        )
        t.have("almost(small)", by=means_stay_small(f="rest", a="eps/6"))
        with t.fix("Z", "tends(lambda n: mean(n, body), mu(body))", "small"):
            t.choose("r in 1..oo", "all(abs(mean(n, body) - mu(body)) <= eps/6 for n in r..oo)", by=eventually_within)
            t.choose("l in 1..oo", "all(mean(n, rest) <= 4*(eps/6) for n in l..oo)")
            with t.fix("n in r + l..oo"):
                t.have("abs(sum(f(Z[i]) - body(Z[i]) for i in 1..n)) <= sum(rest(Z[i]) for i in 1..n)", by=sum_bounded)
                t.have(
                    "abs(mean(n, f) - mean(n, body)) <= mean(n, rest) <= 4*(eps/6)",
                    "abs(mean(n, body) - mu(body)) <= eps/6",
                )
                t.have("abs(mean(n, f) - mu(f)) <= eps")
            t.exhibit("any(all(abs(mean(n, f) - mu(f)) <= eps for n in m..oo) for m in 1..oo)", "m = r + l")
        t.have("almost(settles)", by=almost_both(A="tends(lambda n: mean(n, body), mu(body))", B="small"))
    t.have("almost(tends(lambda n: mean(n, f), mu(f)))", by=settling_surely(U="lambda n: mean(n, f)", l="mu(f)"))


@theorem("The test set", source=TEST_SET)
def test_set_bound(t: Theorem) -> None:
    """A rule $g_n$ that was learned from the sample $Z$ is a fixed rule as far as $p$ fresh points are concerned,
    however it was learned."""
    t.given("sample(Z, Z', D)", "a < b", "all(a <= c(g, z) <= b for g in G for z)", "A(Z) in G")
    t.given("integer(p)", "p >= 1", "0 < delta < 1")
    t.define("g_n = A(Z)")
    t.use(risk)
    t.define("L_p'(g) = 1/p*sum(c(g, Z'[i]) for i in 1..p)")
    t.define("r = (b - a)*sqrt(log(1/delta)/(2*p))")
    t.claim("P(L(g_n) <= L_p'(g_n) + r) >= 1 - delta")

    t.have("log(1/delta) > 0", "r > 0")
    t.define("T = sum(c(g_n, Z'[i])/p for i in 1..p)", "W = sum((b/p - a/p)^2 for i in 1..p)")
    t.have("W = (b - a)^2/p")
    terms = hoeffding(X="lambda i: c(g_n, Z'[i])/p", a="lambda i: a/p", b="lambda i: b/p")
    with t.fix("Z") as given_the_rule:
        t.chain("P(L(g_n) - L_p'(g_n) >= r)")
        t.step("= P(E(T) - T >= r)", why="each test point has the law of the data")
        t.step("<= exp(-2*r^2/W)", by=terms)
        t.step("= exp(-2*p*r^2/(b - a)^2)")
        t.step("= delta", why="the choice of $r$")
    t.chain("P(L(g_n) <= L_p'(g_n) + r)")
    t.step(">= 1 - P(L(g_n) - L_p'(g_n) >= r)", why="passing to the complement")
    t.step(">= 1 - delta", by=given_the_rule, why="averaging over the training sample")


@theorem("How large a test set must be", source=TEST_SET)
def test_set_example(t: Theorem) -> None:
    """For the $0/1$ cost, `test_set_bound` certifies the error rate to within $0.01$, with confidence $0.99$, from
    $23026$ test points on."""
    t.given("integer(p)", "p >= 1")
    t.claim("sqrt(log(1/0.01)/(2*p)) <= 0.01 <=> p >= 23026")

    t.have("23025 < 5000*log(100) < 23026")
    t.have("sqrt(log(100)/(2*p)) <= 0.01 <=> 5000*log(100) <= p", why="squaring")


@theorem("Overfitting", source='Rossi 2008, "Complexity control"')
def overfitting(t: Theorem) -> None:
    """Suppose that no single input has positive probability, and that the class $G$ can fit any sample of distinct
    inputs exactly, as it can if it holds every nearest-neighbour rule. Then the least empirical risk is $0$, and says
    nothing about the risk. Here $M$ is the set of all rules of finite risk."""
    t.given("sample(Z, D)", "integer(n)", "n >= 1", "all(P(X(z) = x for z ~ D) = 0 for x)")
    t.use(risk, empirical_risk)
    t.define("g_n = A(Z)")
    t.define("L_star = inf(L(g) for g in M)", "tie = any(i != j and X(Z[i]) = X(Z[j]) for i in 1..n for j in 1..n)")
    t.given("all(c(g, z) >= 0 for g in M for z)", "all(integrable(c(g, z) for z ~ D) for g in M)")
    t.given("all(g in M for g in G)", "not tie => any(L_n(g) = 0 for g in G)")
    t.given("g_n in G", "all(L_n(g_n) <= L_n(g) for g in G)")
    t.claim("almost(L_n(g_n) = 0 and L(g_n) - L_n(g_n) >= L_star)")

    redrawn = axiom("resample")(i="i", h="lambda Z: indicator(X(Z[i]) = X(Z[j]))")
    with t.fix("i in 1..n", "j in 1..n"):
        with t.case("i != j"):
            t.chain("P(i != j and X(Z[i]) = X(Z[j]))")
            t.step("= P(X(Z[i]) = X(Z[j]))")
            t.step("= P(X(z) = X(Z[j]) for Z for z ~ D)", by=redrawn)
            t.step("= 0", why="no input has positive probability")
        with t.case("i = j"):
            t.have("P(i != j and X(Z[i]) = X(Z[j])) = 0")
    t.chain("P(tie)")
    t.step("<= sum(P(any(i != j and X(Z[i]) = X(Z[j]) for j in 1..n)) for i in 1..n)", by=finite_union_bound)
    t.step("<= sum(P(i != j and X(Z[i]) = X(Z[j])) for i in 1..n for j in 1..n)", by=finite_union_bound)
    t.step("= 0")
    t.have("P(not tie) = 1 - P(tie)", "P(tie) >= 0", "almost(not tie)")
    t.have("all(L(g) >= 0 for g in M)")
    with t.fix("Z", "not tie"):
        t.choose("g in G", "L_n(g) = 0")
        t.have("g_n in M", "0 <= L_n(g_n) <= L_n(g)", "L(g_n) >= L_star")
        t.have("L_n(g_n) = 0 and L(g_n) - L_n(g_n) >= L_star")
    t.have("almost(L_n(g_n) = 0 and L(g_n) - L_n(g_n) >= L_star)", by=almost_consequence(A="not tie"))


@theorem("Empirical risk minimisation and the uniform deviation", source='Rossi 2008, "Uniform bounds"')
def erm_uniform_deviation(t: Theorem) -> None:
    """Let $g_n$ minimise the empirical risk $L_n$ over a class. The largest gap between the two risks controls both
    how well $g_n$ seems to do and how well it does. No probability is involved."""
    t.given("g_n in G", "all(L_n(g_n) <= L_n(g) for g in G)", "bounded_above(abs(L(g) - L_n(g)) for g in G)")
    t.define("Dev = sup(abs(L(g) - L_n(g)) for g in G)", "L_G = inf(L(g) for g in G)")
    t.claim("abs(L(g_n) - L_n(g_n)) <= Dev", "L(g_n) - L_G <= 2*Dev")

    with t.fix("g in G"):
        t.chain("L(g_n)")
        t.step("<= L_n(g_n) + Dev", why="a supremum is an upper bound")
        t.step("<= L_n(g) + Dev", why="$g_n$ minimises the empirical risk")
        t.step("<= L(g) + 2*Dev", why="a supremum is an upper bound")
    t.have("bounded_above(-L(g) for g in G)", by=upper_bound_has_sup(c="2*Dev - L(g_n)"))
    t.have("L(g_n) - 2*Dev <= L_G", why="taking the infimum")


@setting("A finite class of rules")
def finitely_many_rules(s: Setting) -> None:
    s.given("sample(Z, D)", "finite(G)", "a < b", "all(a <= c(g, z) <= b for g in G for z)")
    s.given("integer(n)", "n >= 1")
    s.define("m = card(G)")
    s.use(risk, running_risk)
    s.define("Dev(n) = sup(abs(L(g) - L_hat(n, g)) for g in G)")


@theorem("The uniform deviation of a finite class", source=FINITE)
def finite_class(t: Theorem) -> None:
    """A class of $m$ rules has $m$ chances to be misled by the sample. That costs a factor $m$ in the probability, but
    only $\\log m$ under the root."""
    t.use(finitely_many_rules)
    t.given("eps > 0")
    t.claim("P(Dev(n) >= eps) <= 2*m*exp(-2*n*eps^2/(b - a)^2)")

    t.chain("P(Dev(n) >= eps)")
    t.step("<= sum(P(abs(L(g) - L_hat(n, g)) >= eps) for g in G)", by=union_bound)
    t.step("<= sum(2*exp(-2*n*eps^2/(b - a)^2) for g in G)", by=hoeffding_mean)
    t.step("= 2*m*exp(-2*n*eps^2/(b - a)^2)")


@theorem("Empirical risk minimisation over a finite class", source='Rossi 2008, "Bound versus size"')
def finite_class_erm(t: Theorem) -> None:
    """The rule of least empirical risk is nearly the best of its class, and its risk tends to the best."""
    t.use(finitely_many_rules)
    t.define("g_hat(n) = A(n, Z)", "L_G = inf(L(g) for g in G)", "r = (b - a)*sqrt((log(m) + log(2/delta))/(2*n))")
    t.given("0 < delta < 1")
    t.given("all(g_hat(k) in G and all(L_hat(k, g_hat(k)) <= L_hat(k, g) for g in G) for k in 1..oo)")
    t.claim("P(L(g_hat(n)) <= L_G + 2*r) >= 1 - delta", "almost(tends(lambda k: L(g_hat(k)), L_G))")

    with t.fix("k in 1..oo"):
        t.have("L(g_hat(k)) - L_G <= 2*Dev(k)", by=erm_uniform_deviation)
        t.have("0 <= L(g_hat(k)) - L_G <= 2*Dev(k)")
    t.have("m >= 1", by=card_positive)
    t.have("log(m) + log(2/delta) > 0", "r > 0")
    t.chain("P(L(g_hat(n)) <= L_G + 2*r)")
    t.step(">= 1 - P(Dev(n) >= r)")
    t.step(">= 1 - 2*m*exp(-2*n*r^2/(b - a)^2)", by=finite_class)
    t.step("= 1 - delta")
    with t.fix("eps > 0"):
        with t.fix("k in 1..oo"):
            t.chain("P(abs(L(g_hat(k)) - L_G) > eps)")
            t.step("<= P(Dev(k) >= eps/2)")
            t.step("<= 2*m*exp(-k*eps^2/(2*(b - a)^2))", by=finite_class)
        t.chain("sum(P(abs(L(g_hat(k)) - L_G) > eps) for k in 1..oo)")
        t.step("<= sum(2*m*exp(-k*eps^2/(2*(b - a)^2)) for k in 1..oo)", by=comparison_test, why="a geometric series")
    t.have("almost(tends(lambda k: L(g_hat(k)), L_G))", by=complete_convergence)
