"""Tests of convergence, and series that telescope."""

from symslt.derivations.base.counting import sum_below_telescope, sum_by_telescope, sum_first, sum_split
from symslt.derivations.base.series import (
    comparison_test,
    eventually_constant,
    eventually_near,
    limit_monotone,
    partial_sums_tend,
    ratio_test,
    series_bounded,
    series_linear,
    series_value,
    tends,
)
from symslt.derivations.base.sums import sum_last

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("Some integer exceeds any two numbers")
def integer_beyond(t: Theorem) -> None:
    t.claim("any(j > x and j > y for j in Ints)")
    t.define("r = floor(max(x, y))")
    t.have("r in Ints and r <= max(x, y) < r + 1", by=axiom("floor")(x="max(x, y)"))
    t.exhibit("any(j > x and j > y for j in Ints)", "j = r + 1")


def choose_beyond(t: Theorem, name: str, x: str, y: str) -> None:
    t.choose(f"{name} in Ints", f"{name} > {x}", f"{name} > {y}", by=integer_beyond(x=x, y=y))


@lemma("A sequence that is in the end a shift of a convergent one")
def limit_of_shift(t: Theorem) -> None:
    t.given("integer(m, s)", "tends(a, l)", "all(b(k) == a(k + s) + c for k in m..oo)")
    t.claim("tends(b, l + c)")
    with t.fix("eps > 0"):
        t.choose("r in Ints", "all(abs(a(k) - l) < eps for k in r..oo)", by=eventually_near)
        choose_beyond(t, "j", "m", "r - s")
        with t.fix("k in j..oo"):
            t.have("b(k) == a(k + s) + c", "abs(a(k + s) - l) < eps", "abs(b(k) - (l + c)) < eps")
        t.exhibit("any(all(abs(b(k) - (l + c)) < eps for k in i..oo) for i in Ints)", "i = j")
    t.have("tends(b, l + c)", by=tends)


@lemma("A limit, by the difference from it", "series law")
def limit_by_difference(t: Theorem) -> None:
    t.given("tends(lambda k: a(k) - l, 0)")
    t.claim("tends(a, l)")
    t.have("tends(a, 0 + l)", by=limit_of_shift(a="lambda k: a(k) - l", b="a", l="0", c="l", s="0", m="0"))


@lemma("A series in two parts", "series law")
def series_split(t: Theorem) -> None:
    t.given("integer(m, r)", "m - 1 <= r", "summable(f(k) for k in r + 1..oo)")
    t.define("H = sum(f(k) for k in m..r)", "F = sum(f(k) for k in r + 1..oo)")
    t.claim("sum(f(k) for k in m..oo) == H + F")
    t.define("u(n) = sum(f(k) for k in m..n)", "v(n) = sum(f(k) for k in r + 1..n)")
    t.have("tends(v, F)", by=partial_sums_tend)
    t.have("all(u(n) == v(n) + H for n in r..oo)", by=sum_split(r="r", m="m"))
    t.have("tends(u, F + H)", by=limit_of_shift(a="v", b="u", l="F", c="H", s="0", m="r"))
    t.have("sum(f(k) for k in m..oo) == F + H", by=series_value)


@lemma("The first term of a series", "series law")
def series_first(t: Theorem) -> None:
    t.given("integer(m)", "summable(f(k) for k in m + 1..oo)")
    t.claim("sum(f(k) for k in m..oo) == f(m) + sum(f(k) for k in m + 1..oo)")
    t.have("sum(f(k) for k in m..m) == f(m)", by=[sum_first, "sum_empty_range"])
    t.have("sum(f(k) for k in m..oo) == sum(f(k) for k in m..m) + sum(f(k) for k in m + 1..oo)", by=series_split(r="m"))


@lemma("A series of a linear combination", "series law")
def series_combination(t: Theorem) -> None:
    t.given("summable(g(k) for k in m..oo)", "summable(h(k) for k in m..oo)")
    t.given("all(f(k) == a*g(k) + b*h(k) for k in m..oo)")
    t.define("L = a*sum(g(k) for k in m..oo) + b*sum(h(k) for k in m..oo)")
    t.claim("sum(f(k) for k in m..oo) == L")
    t.define("u(n) = sum(f(k) for k in m..n)", "v(n) = sum(a*g(k) + b*h(k) for k in m..n)")
    t.define("V = sum(a*g(k) + b*h(k) for k in m..oo)")
    t.have("V == L")
    t.have("tends(v, V)", by=partial_sums_tend)
    t.have("all(u(n) == v(n) for n in m..oo)", by="sum_congruent")
    t.have("tends(u, V + 0)", by=limit_of_shift(a="v", b="u", l="V", c="0", s="0", m="m"))
    t.have("sum(f(k) for k in m..oo) == V", by=series_value)


@lemma("A series of differences", "series law")
def series_by_telescope(t: Theorem) -> None:
    t.given("integer(m)", "all(f(k) == T(k + 1) - T(k) for k in m..oo)", "tends(T, 0)")
    t.claim("sum(f(k) for k in m..oo) == -T(m)")
    t.define("u(n) = sum(f(k) for k in m..n)")
    t.have("all(u(n) == T(n + 1) - T(m) for n in m..oo)", by=sum_by_telescope(T="T"))
    t.have("tends(u, 0 - T(m))", by=limit_of_shift(a="T", b="u", l="0", c="-T(m)", s="1", m="m"))
    t.have("sum(f(k) for k in m..oo) == -T(m)", by=series_value)


@lemma("A series of terms that are bounded by differences", "series law")
def series_below_telescope(t: Theorem) -> None:
    t.given("integer(m)", "all(s*f(k) <= s*(T(k + 1) - T(k)) for k in m..oo)", "tends(T, 0)")
    t.given("summable(f(k) for k in m..oo)")
    t.claim("s*sum(f(k) for k in m..oo) <= -s*T(m)")
    t.define("d(k) = T(k + 1) - T(k)")
    t.have("sum(d(k) for k in m..oo) == -T(m)", by=series_by_telescope(T="T"))
    for g in "fd":
        same = series_combination(g=g, h=g, a="s", b="0")
        t.have(f"sum(s*{g}(k) for k in m..oo) == s*sum({g}(k) for k in m..oo)", by=same)
    t.have("sum(s*f(k) for k in m..oo) <= sum(s*d(k) for k in m..oo)", by="series_monotone")


@lemma("A series of terms that are bounded by the differences of a negative sequence", "series law")
def series_below_negative_telescope(t: Theorem) -> None:
    t.given("integer(m)", "all(s*f(k) <= s*(T(k + 1) - T(k)) for k in m..oo)", "all(s*T(k) <= 0 for k in m..oo)")
    t.given("summable(f(k) for k in m..oo)")
    t.define("F = sum(s*f(k) for k in m..oo)")
    t.claim("s*sum(f(k) for k in m..oo) <= -s*T(m)")
    t.define("u(n) = sum(s*f(k) for k in m..n)", "c = -s*T(m)")
    t.have("F == s*sum(f(k) for k in m..oo)")
    with t.fix("n in m..oo"):
        t.have("s*sum(f(k) for k in m..n) <= s*(T(n + 1) - T(m))", by=sum_below_telescope(T="T", s="s"))
        t.have("s*T(n + 1) <= 0", "u(n) <= c")
    t.have("tends(u, F)", by=partial_sums_tend)
    t.have("tends(lambda n: c, c)", by=eventually_constant(m="m"))
    t.have("F <= c", by=limit_monotone(a="u", b="lambda n: c", m="m", l="F", u="c"))


@lemma("The terms of a convergent series tend to 0", "series law")
def terms_tend_to_zero(t: Theorem) -> None:
    t.given("summable(f(k) for k in m..oo)")
    t.claim("tends(f, 0)")
    t.define("u(n) = sum(f(k) for k in m..n)", "F = sum(f(k) for k in m..oo)")
    t.have("tends(u, F)", by=partial_sums_tend)
    with t.fix("eps > 0"):
        t.choose("r in Ints", "all(abs(u(k) - F) < eps/2 for k in r..oo)", by=eventually_near(a="u", eps="eps/2"))
        with t.fix("k in max(m, r + 1)..oo"):
            t.have("u(k) == u(k - 1) + f(k)", by=sum_last)
            t.have("abs(u(k) - F) < eps/2", "abs(u(k - 1) - F) < eps/2", "abs(f(k) - 0) < eps")
        t.exhibit("any(all(abs(f(k) - 0) < eps for k in i..oo) for i in Ints)", "i = max(m, r + 1)")
    t.have("tends(f, 0)", by=tends)


@lemma("A series converges if a tail of it converges absolutely")
def absolute_test(t: Theorem) -> None:
    t.given("integer(m, r)", "m <= r", "summable(abs(f(k)) for k in r..oo)")
    t.claim("summable(f(k) for k in m..oo)")
    t.have("summable(f(k) + abs(f(k)) for k in r..oo)", by=comparison_test(g="lambda k: 2*abs(f(k))"))
    parts = series_linear(a="-1", f="lambda k: abs(f(k))", g="lambda k: f(k) + abs(f(k))", m="r")
    t.have("summable(f(k) for k in r..oo)", by=parts)
    t.have("summable(f(k) for k in m..oo)", by=series_split(f="f", m="m", r="r - 1"))


@lemma("Comparison with a telescoping series", "series law")
def telescope_test(t: Theorem) -> None:
    t.given("integer(m)", "all(abs(f(k)) <= T(k + 1) - T(k) for k in Ints if k >= M)")
    t.given("all(T(k) <= 0 for k in Ints if k >= M)")
    t.claim("summable(f(k) for k in m..oo)")
    choose_beyond(t, "r", "m", "M")
    with t.fix("n in r..oo"):
        t.have("sum(abs(f(k)) for k in r..n) <= T(n + 1) - T(r)", by=sum_below_telescope(T="T", s="1"))
        t.have("T(n + 1) <= 0", "sum(abs(f(k)) for k in r..n) <= -T(r)")
    t.have("summable(abs(f(k)) for k in r..oo)", by=series_bounded(c="-T(r)"))
    t.have("summable(f(k) for k in m..oo)", by=absolute_test(r="r"))


@lemma("Comparison with a power", "series law")
def power_test(t: Theorem) -> None:
    t.given("integer(m)", "p > 1", "c >= 0", "M >= 1", "all(abs(f(k)) <= c*k^(-p) for k in Ints if k >= M)")
    t.claim("summable(f(k) for k in m..oo)")
    t.define("T(k) = -c*(k - 1)^(1 - p)/(p - 1)")
    with t.fix("k in Ints", "k >= M + 1"):
        t.have("(k/(k - 1))^(p - 1) >= 1 + (p - 1)*log(k/(k - 1))", "log(k/(k - 1)) >= 1/k")
        t.have("(k/(k - 1))^(p - 1) >= 1 + (p - 1)/k")
        t.have("T(k + 1) - T(k) - c*k^(-p) == c*k^(1 - p)/(p - 1)*((k/(k - 1))^(p - 1) - 1 - (p - 1)/k)")
        t.have("c*k^(1 - p)/(p - 1)*((k/(k - 1))^(p - 1) - 1 - (p - 1)/k) >= 0")
        t.have("abs(f(k)) <= T(k + 1) - T(k)")
    t.have("all(T(k) <= 0 for k in Ints if k >= M + 1)")
    t.have("summable(f(k) for k in m..oo)", by=telescope_test(T="T", M="M + 1"))


@lemma("A sequence that falls like a power tends to 0", "series law")
def small_as_a_power(t: Theorem) -> None:
    t.given("p > 0", "c >= 0", "M >= 1", "all(abs(f(k)) <= c*k^(-p) for k in Ints if k >= M)")
    t.claim("tends(f, 0)")
    with t.fix("eps > 0"):
        choose_beyond(t, "r", "M", "exp(c/(p*eps))")
        with t.fix("k in r..oo"):
            t.have("log(k) >= c/(p*eps)", "k^p >= 1 + p*log(k)")
            t.have("c < eps*k^p", "c*k^(-p) < eps", "abs(f(k) - 0) < eps")
        t.exhibit("any(all(abs(f(k) - 0) < eps for k in i..oo) for i in Ints)", "i = r")
    t.have("tends(f, 0)", by=tends)


@lemma("The ratio test, in the limit", "series law")
def ratio_limit_test(t: Theorem) -> None:
    t.given("integer(m)", "abs(l) < 1", "all(f(k + 1) == r(k)*f(k) for k in Ints if k >= M)", "tends(r, l)")
    t.claim("summable(f(k) for k in m..oo)")
    t.define("q = (1 + abs(l))/2")
    t.choose("i in Ints", "all(abs(r(k) - l) < 1 - q for k in i..oo)", by=eventually_near(a="r", eps="1 - q"))
    choose_beyond(t, "j", "max(i, m)", "M")
    with t.fix("k in j..oo"):
        t.have("abs(r(k)) <= q", "f(k + 1) == r(k)*f(k)", "abs(f(k + 1)) <= q*abs(f(k))")
    t.have("summable(abs(f(k)) for k in j..oo)", by=ratio_test(q="q"))
    t.have("summable(f(k) for k in m..oo)", by=absolute_test(r="j"))


@lemma("A series converges if its terms tend to 0 and the sums of neighbours are summable", "series law")
def paired_test(t: Theorem) -> None:
    t.given("integer(m)", "all(g(k) == f(k) + f(k + 1) for k in m..oo)", "summable(g(k) for k in m..oo)", "tends(f, 0)")
    t.claim("summable(f(k) for k in m..oo)")
    t.define("d(k) = f(k + 1) - f(k)")
    t.have("summable(d(k) for k in m..oo)", by=series_by_telescope(T="f"))
    t.have("summable(f(k) for k in m..oo)", by=series_combination(g="g", h="d", a="1/2", b="-1/2"))
