"""The tails of a convergent series, and series whose terms fall exponentially in the end."""

from symslt.derivations.base.elementary import exp_increasing, exp_zero, power_exp
from symslt.derivations.base.limits import eventually_within, slowly_growing
from symslt.derivations.base.series import partial_sum_below_series, partial_sums_tend, ratio_test, series_bounded
from symslt.derivations.base.sums import sum_over_subset, sum_selection

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("The first terms of a longer sum")
def sum_cut_off(t: Theorem) -> None:
    t.given("integer(r, n)", "r <= n")
    t.claim("sum(f(k) if k <= r else 0 for k in 1..n) == sum(f(k) for k in 1..r)")
    t.have("{k for k in 1..n if k <= r} == 1..r")
    t.chain("sum(f(k) if k <= r else 0 for k in 1..n)")
    t.step("= sum(f(k) for k in 1..n if k <= r)", by=sum_selection)
    t.step("= sum(f(k) for k in 1..r)")


@lemma("The tails of a convergent series are small")
def series_tail(t: Theorem) -> None:
    t.given("summable(f(k) for k in 1..oo)", "all(f(k) >= 0 for k in 1..oo)", "eps > 0")
    t.claim("any(all(sum(indicator(k > r)*f(k) for k in 1..n) <= eps for n in 1..oo) for r in 1..oo)")
    t.define("u(n) = sum(f(k) for k in 1..n)", "F = sum(f(k) for k in 1..oo)")
    t.have("tends(u, F)", by=partial_sums_tend)
    t.choose("r in 1..oo", "all(abs(u(n) - F) <= eps for n in r..oo)", by=eventually_within)
    with t.fix("n in 1..oo"):
        t.chain("sum(indicator(k > r)*f(k) for k in 1..n)")
        t.step("<= sum(indicator(k > r)*f(k) for k in 1..n + r)", by=sum_over_subset)
        t.step("= u(n + r) - sum(f(k) if k <= r else 0 for k in 1..n + r)")
        t.step("= u(n + r) - u(r)", by=sum_cut_off)
        t.step("<= F - u(r)", by=partial_sum_below_series(n="n + r"))
        t.step("<= eps")
    t.have("all(sum(indicator(k > r)*f(k) for k in 1..n) <= eps for n in 1..oo)")


@lemma("The comparison test needs only the later terms")
def eventual_comparison(t: Theorem) -> None:
    t.given("summable(g(k) for k in 1..oo)", "all(f(k) <= g(k) for k in r..oo)", "r >= 1")
    t.given("all(f(k) >= 0 for k in 1..oo)", "all(g(k) >= 0 for k in 1..oo)")
    t.claim("summable(f(k) for k in 1..oo)")
    t.define("c = sum(f(k) for k in 1..r) + sum(g(k) for k in 1..oo)")
    with t.fix("n in 1..oo"):
        t.chain("sum(f(k) for k in 1..n)")
        t.step("<= sum(f(k) for k in 1..n + r)", by=sum_over_subset)
        t.step("<= sum(f(k) if k <= r else 0 for k in 1..n + r) + sum(g(k) for k in 1..n + r)")
        t.step("= sum(f(k) for k in 1..r) + sum(g(k) for k in 1..n + r)", by=sum_cut_off)
        t.step("<= c", by=partial_sum_below_series(f="g", n="n + r"))
    t.have("sum(f(k) for k in 1..oo) <= c", by=series_bounded(c="c"))


@lemma("A series whose terms fall exponentially converges", "condition")
def exponential_summable(t: Theorem) -> None:
    t.given("integer(m)", "all(u(k + 1) == u(k) + u(1) - u(0) for k in m..oo)", "u(1) < u(0)")
    t.claim("summable(exp(u(k)) for k in m..oo)")
    t.define("q = exp(u(1) - u(0))")
    t.have("q < exp(0)", by=exp_increasing(x="u(1) - u(0)", y="0"))
    t.have("exp(0) == 1", by=exp_zero)
    with t.fix("k in m..oo"):
        t.have("u(k + 1) == u(k) + u(1) - u(0)")
        t.chain("exp(u(k + 1))")
        t.step("= exp(u(k) + u(1) - u(0))")
        t.step("= q*exp(u(k))", by=axiom("exp_add")(x="u(k)", y="u(1) - u(0)"))
    t.have("summable(exp(u(k)) for k in m..oo)", by=ratio_test(q="q"))


@lemma("An exponential decay outweighs a power whose exponent grows slowly")
def subexponential_tails(t: Theorem) -> None:
    t.given("random(A[n] for n in 1..oo)", "tends(lambda n: V(n)*log(n)/n, 0)", "c > 0", "C >= 0", "m >= 1")
    t.given("all(P(A[n]) <= C*(n^V(n) + 1)*exp(-c*n) for n in m..oo)")
    t.claim("summable(P(A[n]) for n in 1..oo)")
    t.choose("r in 1..oo", "all(abs(V(n)*log(n)/n) <= c/2 for n in r..oo)", by=eventually_within)
    with t.fix("n in m + r..oo"):
        t.have("abs(V(n)*log(n)/n) <= c/2", "V(n)*log(n) <= c*n/2")
        t.have("n^V(n) == exp(V(n)*log(n))", by=power_exp(x="n", y="V(n)"))
        t.have("exp(V(n)*log(n)) <= exp(c*n/2)", "1 <= exp(c*n/2)", "n^V(n) + 1 <= 2*exp(c*n/2)")
        t.chain("P(A[n])")
        t.step("<= C*(n^V(n) + 1)*exp(-c*n)")
        t.step("<= C*2*exp(c*n/2)*exp(-c*n)")
        t.step("= 2*C*exp(-c*n/2)", by=axiom("exp_add")(x="c*n/2", y="-c*n"))
    t.have("summable(P(A[n]) for n in 1..oo)", by=eventual_comparison(g="lambda n: 2*C*exp(-c*n/2)", r="m + r"))


@lemma("An exponential decay outweighs a power")
def polynomial_tails(t: Theorem) -> None:
    t.given("random(A[n] for n in 1..oo)", "c > 0", "C >= 0", "m >= 1")
    t.given("all(P(A[n]) <= C*(n^V + 1)*exp(-c*n) for n in m..oo)")
    t.claim("summable(P(A[n]) for n in 1..oo)")
    t.have("tends(lambda n: V*log(n)/n, 0)", by=slowly_growing(f="lambda n: V", C="abs(V)", a="0"))
    t.have("summable(P(A[n]) for n in 1..oo)", by=subexponential_tails(V="lambda n: V", c="c", C="C", m="m"))
