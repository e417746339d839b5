"""Limits and infinite series."""

from symslt.derivations.base.bounds import upper_bound_has_sup
from symslt.derivations.base.sums import sum_empty_range, sum_last, sum_over_subset

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

tends = axiom("tends")


@lemma("A convergent sequence is eventually near its limit")
def eventually_near(t: Theorem) -> None:
    t.given("tends(a, l)", "eps > 0")
    t.claim("any(all(abs(a(k) - l) < eps for k in m..oo) for m in Ints)")
    t.have("any(all(abs(a(k) - l) < eps for k in m..oo) for m in Ints)", by=tends)


@lemma("A sequence that is eventually constant converges", "series law")
def eventually_constant(t: Theorem) -> None:
    t.given("all(a(k) == l for k in m..oo)")
    t.claim("tends(a, l)")
    with t.fix("eps > 0"):
        t.exhibit("any(all(abs(a(k) - l) < eps for k in r..oo) for r in Ints)", "r = m")
    t.have("tends(a, l)", by=tends)


@lemma("Limits are linear", "series law")
def limit_linear(t: Theorem) -> None:
    t.given("tends(a, l)", "tends(b, u)")
    t.claim("tends(lambda k: c*a(k) + b(k), c*l + u)")
    with t.fix("eps > 0"):
        t.define("d = eps/(abs(c) + 1)")
        t.choose("m in Ints", "all(abs(a(k) - l) < d for k in m..oo)", by=eventually_near)
        t.choose("n in Ints", "all(abs(b(k) - u) < d for k in n..oo)", by=eventually_near)
        t.exhibit("any(all(abs(c*a(k) + b(k) - (c*l + u)) < eps for k in r..oo) for r in Ints)", "r = max(m, n)")
    t.have("tends(lambda k: c*a(k) + b(k), c*l + u)", by=tends)


@lemma("An inequality passes to the limit")
def limit_monotone(t: Theorem) -> None:
    t.given("tends(a, l)", "tends(b, u)", "all(a(k) <= b(k) for k in m..oo)")
    t.claim("l <= u")
    with t.suppose("l > u"):
        t.choose("i in Ints", "all(abs(a(k) - l) < (l - u)/2 for k in i..oo)", by=eventually_near)
        t.choose("j in Ints", "all(abs(b(k) - u) < (l - u)/2 for k in j..oo)", by=eventually_near)
        t.have("a(max(i, j, m)) > b(max(i, j, m))")
        t.have("False")


@lemma("A series is the limit of its partial sums")
def series_value(t: Theorem) -> None:
    t.given("integer(m)", "tends(lambda n: sum(f(k) for k in m..n), l)")
    t.claim("sum(f(k) for k in m..oo) == l")
    t.have("summable(f(k) for k in m..oo)", by="summable")
    t.have("lim(lambda n: sum(f(k) for k in m..n)) == l", by=axiom("limit")(l="l"))
    t.have("sum(f(k) for k in m..oo) == l", by="series")


@lemma("The partial sums of a convergent series tend to it")
def partial_sums_tend(t: Theorem) -> None:
    t.given("summable(f(k) for k in m..oo)")
    t.claim("tends(lambda n: sum(f(k) for k in m..n), sum(f(k) for k in m..oo))")
    t.choose("l", "tends(lambda n: sum(f(k) for k in m..n), l)", by=axiom("summable")(t="f", m="m"))
    t.have("sum(f(k) for k in m..oo) == l", by=series_value)


@lemma("A series of zeros", "series law")
def series_zero(t: Theorem) -> None:
    t.given("integer(m)", "c == 0")
    t.claim("sum(c for k in m..oo) == c")
    t.have("tends(lambda n: sum(c for k in m..n), c)", by=eventually_constant(m="m"))
    t.have("sum(c for k in m..oo) == c", by=series_value)


@lemma("Series are linear", "series law")
def series_linear(t: Theorem) -> None:
    t.given("summable(f(k) for k in m..oo)", "summable(g(k) for k in m..oo)")
    t.define("F = sum(f(k) for k in m..oo)", "G = sum(g(k) for k in m..oo)")
    t.claim("sum(a*f(k) + g(k) for k in m..oo) == a*F + G")
    t.define("u(n) = sum(f(k) for k in m..n)", "v(n) = sum(g(k) for k in m..n)")
    t.have("tends(u, F)", "tends(v, G)", by=partial_sums_tend)
    t.have("tends(lambda n: a*u(n) + v(n), a*F + G)", by=limit_linear(a="u", b="v", c="a", l="F", u="G"))
    with t.fix("eps > 0"):
        t.choose("r in Ints", "all(abs(a*u(n) + v(n) - (a*F + G)) < eps for n in r..oo)", by=eventually_near)
        t.exhibit(
            "any(all(abs(sum(a*f(k) + g(k) for k in m..n) - (a*F + G)) < eps for n in i..oo) for i in Ints)", "i = r"
        )
    t.have("tends(lambda n: sum(a*f(k) + g(k) for k in m..n), a*F + G)", by=tends)
    t.have("sum(a*f(k) + g(k) for k in m..oo) == a*F + G", by=series_value)


@lemma("Inequalities can be summed over a convergent series", "series law")
def series_monotone(t: Theorem) -> None:
    t.given("summable(f(k) for k in m..oo)", "summable(g(k) for k in m..oo)", "all(f(k) <= g(k) for k in m..oo)")
    t.define("F = sum(f(k) for k in m..oo)", "G = sum(g(k) for k in m..oo)")
    t.claim("F <= G")
    t.define("u(n) = sum(f(k) for k in m..n)", "v(n) = sum(g(k) for k in m..n)")
    t.have("tends(u, F)", "tends(v, G)", by=partial_sums_tend)
    t.have("F <= G", by=limit_monotone(a="u", b="v", m="m", l="F", u="G"))


@lemma("A series of non-negative terms is non-negative", "sign")
def series_nonnegative(t: Theorem) -> None:
    t.given("summable(f(k) for k in m..oo)", "all(f(k) >= 0 for k in m..oo)")
    t.claim("sum(f(k) for k in m..oo) >= 0")


@lemma("A series of non-negative terms with bounded partial sums converges")
def series_bounded(t: Theorem) -> None:
    t.given("all(f(k) >= 0 for k in m..oo)", "all(sum(f(k) for k in m..n) <= c for n in m..oo)")
    t.claim("sum(f(k) for k in m..oo) <= c")
    t.define("u(n) = sum(f(k) for k in m..n)")
    t.have("bounded_above(u(n) for n in m..oo)", by=upper_bound_has_sup(c="c"))
    t.define("l = sup(u(n) for n in m..oo)")
    with t.fix("eps > 0"):
        t.choose("r in m..oo", "u(r) > l - eps")
        with t.fix("n in r..oo"):
            t.have("u(r) <= u(n)", by=sum_over_subset)
            t.have("abs(u(n) - l) < eps")
        t.exhibit("any(all(abs(u(n) - l) < eps for n in i..oo) for i in Ints)", "i = r")
    t.have("tends(u, l)", by=tends)
    t.have("sum(f(k) for k in m..oo) == l", by=series_value)
    t.have("l <= c")


@lemma("A series of non-negative terms is at least its partial sums")
def partial_sum_below_series(t: Theorem) -> None:
    t.given("summable(f(k) for k in m..oo)", "all(f(k) >= 0 for k in m..oo)", "integer(n)")
    t.define("F = sum(f(k) for k in m..oo)")
    t.claim("sum(f(k) for k in m..n) <= F")
    t.define("u(j) = sum(f(k) for k in m..j)")
    t.have("tends(u, F)", by=partial_sums_tend)
    t.have("tends(lambda j: u(n), u(n))", by=eventually_constant(m="m"))
    t.have("all(u(n) <= u(j) for j in n..oo)", by=sum_over_subset)
    t.have("u(n) <= F", by=limit_monotone(a="lambda j: u(n)", b="u", m="n", l="u(n)", u="F"))


@lemma("A series of non-negative terms is at least each of them", "series law")
def term_below_series(t: Theorem) -> None:
    t.given("summable(f(k) for k in m..oo)", "all(f(k) >= 0 for k in m..oo)", "j in m..oo")
    t.claim("f(j) <= sum(f(k) for k in m..oo)")
    t.chain("f(j)")
    t.step("<= sum(f(k) for k in m..j)", by="term_below_sum")
    t.step("<= sum(f(k) for k in m..oo)", by=partial_sum_below_series)


@lemma("The comparison test", "series law")
def comparison_test(t: Theorem) -> None:
    t.given("summable(g(k) for k in m..oo)", "all(f(k) <= g(k) for k in m..oo)", "all(f(k) >= 0 for k in m..oo)")
    t.claim("sum(f(k) for k in m..oo) <= sum(g(k) for k in m..oo)")
    with t.fix("n in m..oo"):
        t.chain("sum(f(k) for k in m..n)")
        t.step("<= sum(g(k) for k in m..n)")
        t.step("<= sum(g(k) for k in m..oo)", by=partial_sum_below_series)
    t.have("sum(f(k) for k in m..oo) <= sum(g(k) for k in m..oo)", by=series_bounded(c="sum(g(k) for k in m..oo)"))


@lemma("The ratio test")
def ratio_test(t: Theorem) -> None:
    t.given("0 <= q < 1", "all(f(k) >= 0 for k in m..oo)", "all(f(k + 1) <= q*f(k) for k in m..oo)")
    t.claim("sum(f(k) for k in m..oo) <= f(m)/(1 - q)")
    t.define("Q(n) = ((1 - q)*sum(f(k) for k in m..n) + f(n + 1) <= f(m))")
    t.have("Q(m - 1)", by=sum_empty_range)
    with t.induct("n in m - 1..oo", "Q(n)"):
        t.have("f(n + 2) <= q*f(n + 1)")
        t.have("Q(n + 1)", by=sum_last(n="n + 1"))
    with t.fix("n in m..oo"):
        t.have("Q(n)", "f(n + 1) >= 0")
        t.have("sum(f(k) for k in m..n) <= f(m)/(1 - q)")
    t.have("sum(f(k) for k in m..oo) <= f(m)/(1 - q)", by=series_bounded(c="f(m)/(1 - q)"))


@lemma("A geometric series converges")
def geometric_series(t: Theorem) -> None:
    t.given("integer(m)", "c > 0")
    t.claim("summable(exp(-c*k) for k in m..oo)")
    t.have("summable(exp(-c*k) for k in m..oo)", by=ratio_test(q="exp(-c)"))
