"""Tails of series, sequences that behave well in the end, and events of probability one."""

from symslt.derivations.base.elementary import exp_increasing, exp_zero
from symslt.derivations.base.series import (
    eventually_near,
    partial_sum_below_series,
    partial_sums_tend,
    ratio_test,
    series_bounded,
)
from symslt.derivations.base.sums import sum_over_subset, sum_selection

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("Some integer exceeds any number")
def integer_above(t: Theorem) -> None:
    t.claim("any(m >= x for m in 1..oo)")
    t.define("k = floor(abs(x))")
    t.have("k in Ints and k <= abs(x) < k + 1", by=axiom("floor")(x="abs(x)"))
    t.have("k + 1 in 1..oo", "k + 1 >= x")


@lemma("A sequence that is eventually within every margin converges")
def tends_within_margins(t: Theorem) -> None:
    t.given("all(any(all(abs(a(k) - l) <= eps for k in m..oo) for m in 1..oo) for eps if eps > 0)")
    t.claim("tends(a, l)")
    with t.fix("eps > 0"):
        t.choose("m in 1..oo", "all(abs(a(k) - l) <= eps/2 for k in m..oo)")
        t.have("all(abs(a(k) - l) < eps for k in m..oo)")
        t.have("any(all(abs(a(k) - l) < eps for k in r..oo) for r in Ints)")
    t.have("tends(a, l)", by=axiom("tends"))


@lemma("A convergent sequence is within a margin from some positive index on")
def eventually_within(t: Theorem) -> None:
    t.given("tends(a, l)", "eps > 0")
    t.claim("any(all(abs(a(k) - l) <= eps for k in m..oo) for m in 1..oo)")
    t.choose("r in Ints", "all(abs(a(k) - l) < eps for k in r..oo)", by=eventually_near)
    t.choose("m in 1..oo", "m >= r", by=integer_above)
    t.have("all(abs(a(k) - l) <= eps for k in m..oo)")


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


@lemma("What follows from an almost sure event is almost sure")
def almost_consequence(t: Theorem) -> None:
    t.given("random(A, B)", "almost(A)", "A => B")
    t.claim("almost(B)")
    t.have("P(A) <= P(B)", "P(B) <= 1")


@lemma("A sequence converges if its distance from the limit vanishes")
def tends_by_distance(t: Theorem) -> None:
    t.given("tends(lambda k: abs(a(k) - l), 0)")
    t.claim("tends(a, l)")
    with t.fix("eps > 0"):
        t.choose("m in 1..oo", "all(abs(abs(a(k) - l)) <= eps for k in m..oo)", by=eventually_within)
        t.have("all(abs(a(k) - l) <= eps for k in m..oo)")
        t.have("any(all(abs(a(k) - l) <= eps for k in r..oo) for r in 1..oo)")
    t.have("tends(a, l)", by=tends_within_margins)
