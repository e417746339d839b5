"""The exponential series, and Chernoff's bounds on its two ends."""

from symslt.derivations.base.binomials import binomial_theorem
from symslt.derivations.base.convergence import limit_by_difference, small_as_a_power
from symslt.derivations.base.series import partial_sum_below_series, series_value
from symslt.derivations.base.sums import sum_bounded

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("Compound interest")
def compound_interest(t: Theorem) -> None:
    t.given("n > 0", "n >= 2*abs(x)")
    t.claim("abs((1 + x/n)^n - exp(x)) <= exp(x)*x^2/n")
    t.choose("u", "u == x/n")
    t.have("abs(u) <= 1/2")
    t.have("u - u^2 <= log(1 + u) <= u")
    t.have("exp(x - x^2/n) <= exp(n*log(1 + u)) <= exp(x)")
    t.have("exp(x)*(1 - x^2/n) <= exp(x - x^2/n)", "(1 + x/n)^n == exp(n*log(1 + u))")


@lemma("Whole powers of a number of either sign")
def whole_powers(t: Theorem) -> None:
    t.given("integer(k)", "k >= 0", "y > 0")
    t.claim("abs(x^k) <= (abs(x) + 1)^k", "(x/y)^k == x^k/y^k")


@lemma("A bound on a product, over a positive divisor")
def small_product(t: Theorem) -> None:
    t.given("abs(a) <= u", "0 <= b <= v", "d > 0")
    t.claim("abs(a*b/d) <= u*v/d")


@lemma("The exponential series", "sum bound")
def exponential_series(t: Theorem) -> None:
    t.define("f(k) = x^k/factorial(k)")
    t.claim("sum(f(k) for k in 0..oo) == exp(x)")
    t.define("u(n) = sum(f(k) for k in 0..n)", "g(k) = k^2*(abs(x) + 1)^k/factorial(k)")
    t.have("summable(g(k) for k in 0..oo)", "all(g(k) >= 0 for k in 0..oo)")
    t.define("G = sum(g(k) for k in 0..oo)")
    with t.fix("n in Ints", "n >= 2*abs(x) + 1"):
        t.define("B(k) = binomial(n, k)*(x/n)^k*1^(n - k)")
        with t.fix("k in 0..n"):
            t.define("c = binomial(n, k)*factorial(k)/n^k")
            t.have("1 - k^2/n <= c <= 1")
            t.have("abs(x^k) <= (abs(x) + 1)^k", "(x/n)^k == x^k/n^k", by=whole_powers(x="x", y="n", k="k"))
            t.have("factorial(k) > 0", "n^k > 0", "1^(n - k) == 1")
            t.have("f(k) - B(k) == x^k*(1 - c)/factorial(k)")
            small = small_product(a="x^k", b="1 - c", u="(abs(x) + 1)^k", v="k^2/n", d="factorial(k)")
            t.have("abs(f(k) - B(k)) <= g(k)/n", by=small)
        t.have("sum(B(k) for k in 0..n) == (1 + x/n)^n", by=binomial_theorem(x="x/n", y="1", n="n"))
        t.have("abs(sum(f(k) - B(k) for k in 0..n)) <= sum(g(k)/n for k in 0..n)", by=sum_bounded)
        t.have("sum(g(k) for k in 0..n) <= G", by=partial_sum_below_series)
        t.have("sum(g(k) for k in 0..n)/n <= G/n")
        t.have("abs(u(n) - (1 + x/n)^n) <= G/n")
        t.have("abs((1 + x/n)^n - exp(x)) <= exp(x)*x^2/n", by=compound_interest(x="x", n="n"))
        t.have("abs(u(n) - exp(x)) <= (G + exp(x)*x^2)*n^(-1)")
    t.have("G >= 0")
    t.have("tends(lambda n: u(n) - exp(x), 0)", by=small_as_a_power(c="G + exp(x)*x^2", p="1", M="2*abs(x) + 1"))
    t.have("tends(u, exp(x))", by=limit_by_difference)
    t.have("sum(f(k) for k in 0..oo) == exp(x)", by=series_value)


@lemma("A partial sum of the exponential series", "sum bound")
def exponential_sum(t: Theorem) -> None:
    t.given("integer(n)", "x >= 0")
    t.define("f(k) = x^k/factorial(k)")
    t.claim("sum(f(k) for k in 0..n) <= exp(x)")
    t.have("sum(f(k) for k in 0..oo) == exp(x)", by=exponential_series(x="x"))
    t.have("all(f(k) >= 0 for k in 0..oo)")
    t.have("sum(f(k) for k in 0..n) <= sum(f(k) for k in 0..oo)", by=partial_sum_below_series)


@lemma("Chernoff's bound on the first terms of the exponential series", "sum bound")
def poisson_lower_tail(t: Theorem) -> None:
    t.given("integer(n)", "1 <= n <= x")
    t.claim("sum(x^k/factorial(k) for k in 0..n) <= (e*x/n)^n")
    t.have("all(x^k/factorial(k) <= (x/n)^n*(n^k/factorial(k)) for k in 0..n)")
    t.chain("sum(x^k/factorial(k) for k in 0..n)")
    t.step("<= sum((x/n)^n*(n^k/factorial(k)) for k in 0..n)", by="sum_monotone")
    t.step("<= (e*x/n)^n")


@lemma("Chernoff's bound on the tail of the exponential series", "sum bound")
def poisson_upper_tail(t: Theorem) -> None:
    t.given("integer(m)", "0 < x <= m")
    t.claim("sum(x^k/factorial(k) for k in m..oo) <= (e*x/m)^m")
    t.have("all(x^k/factorial(k) <= (x/m)^m*(m^k/factorial(k)) for k in m..oo)")
    t.chain("sum(x^k/factorial(k) for k in m..oo)")
    t.step("<= sum((x/m)^m*(m^k/factorial(k)) for k in m..oo)", by="series_monotone")
    t.step("<= (e*x/m)^m")
