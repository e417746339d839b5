"""The binomial theorem, and bounds on binomial coefficients, on their partial sums and on factorials."""

from collections.abc import Sequence

from symslt.derivations.base.counting import (
    sum_combination,
    sum_shift,
)
from symslt.derivations.base.sums import sum_over_subset, term_below_sum

from symslt.proof.derivation import axiom, lemma
from symslt.proof.script import Reason
from symslt.proof.theorem import Theorem


@lemma("The edges of Pascal's triangle")
def binomial_edges(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0")
    t.claim("binomial(n, 0) == 1", "binomial(n, n) == 1")


@lemma("Pascal's rule")
def pascal(t: Theorem) -> None:
    t.given("integer(n, k)", "n >= 0")
    t.claim("binomial(n + 1, k) == binomial(n, k) + binomial(n, k - 1)")


@lemma("The binomial theorem", "sum bound")
def binomial_theorem(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0")
    t.define("B(j, k) = binomial(j, k)*x^k*y^(j - k)", "Q(j) = (sum(B(j, k) for k in 0..j) == (x + y)^j)")
    t.claim("Q(n)")
    t.have("Q(0)")
    with t.induct("j in 0..oo", "Q(j)"):
        t.have("all(B(j + 1, k) == y*B(j, k) + x*B(j, k - 1) for k in 1..j)")
        t.have("B(j + 1, 0) == y*B(j, 0)", "B(j + 1, j + 1) == x*B(j, j)", "(x + y)^(j + 1) == (x + y)*(x + y)^j")
        t.have("sum(B(j, k) for k in 0..j) == B(j, 0) + sum(B(j, k) for k in 1..j)")
        t.have("sum(B(j, k) for k in 0..j) == sum(B(j, k) for k in 0..j - 1) + B(j, j)")
        shift = sum_shift(f="lambda k: B(j, k)", s="-1", m="1", n="j")
        t.have("sum(B(j, k - 1) for k in 1..j) == sum(B(j, k) for k in 0..j - 1)", by=shift)
        t.have(
            "sum(B(j + 1, k) for k in 1..j) == y*sum(B(j, k) for k in 1..j) + x*sum(B(j, k - 1) for k in 1..j)",
            by=sum_combination(g="lambda k: B(j, k)", h="lambda k: B(j, k - 1)", a="y", b="x"),
        )
        t.have("sum(B(j + 1, k) for k in 0..j + 1) == B(j + 1, 0) + sum(B(j + 1, k) for k in 1..j) + B(j + 1, j + 1)")


def _define_tail(t: Theorem) -> None:
    t.define("B(k) = binomial(n, k)*x^k*y^(n - k)", "S = sum(B(k) for k in 0..d)")


@lemma("Chernoff's bound on the first terms of the binomial theorem", "binomial moment")
def binomial_chernoff(t: Theorem) -> None:
    t.given("integer(n, d)", "0 <= d <= n", "x > 0", "y > 0", "0 < u <= 1")
    _define_tail(t)
    t.claim("S <= (u*x + y)^n/u^d")
    t.define("C(k) = binomial(n, k)*(u*x)^k*y^(n - k)")
    t.have("all(u^d*B(k) <= C(k) for k in 0..d)", "all(C(k) >= 0 for k in 0..n)")
    t.chain("u^d*S")
    t.step("= sum(u^d*B(k) for k in 0..d)")
    t.step("<= sum(C(k) for k in 0..d)", by="sum_monotone")
    t.step("<= sum(C(k) for k in 0..n)", by=sum_over_subset)
    t.step("= (u*x + y)^n", by=binomial_theorem(x="u*x", y="y"))


@lemma("Hoeffding's lemma for one trial")
def bernoulli_mgf(t: Theorem) -> None:
    t.given("0 < p < 1")
    t.claim("1 - p + p*exp(s) <= exp(p*s + s^2/8)")


@lemma("A bound on a moment, raised to a power")
def tilted_power(t: Theorem) -> None:
    t.given("n >= 0", "z > 0", "0 < a <= z*exp(c)")
    t.claim("a^n/exp(-s)^d <= z^n*exp(s*d + n*c)")


@lemma("Chernoff's bound, from one on the cumulants of a trial")
def binomial_cumulant(t: Theorem) -> None:
    t.given("integer(n, d)", "0 <= d <= n", "x > 0", "y > 0", "p == x/(x + y)", "s >= 0", "1 - p + p*exp(-s) <= exp(c)")
    _define_tail(t)
    t.claim("S <= (x + y)^n*exp(s*d + n*c)")
    t.define("a = exp(-s)*x + y", "b = (x + y)*exp(c)")
    t.have("a == (x + y)*(1 - p + p*exp(-s))", "0 < a <= b", "0 < exp(-s) <= 1")
    t.have("S <= a^n/exp(-s)^d", by=binomial_chernoff(u="exp(-s)", x="x", y="y", n="n", d="d"))
    t.have("a^n/exp(-s)^d <= (x + y)^n*exp(s*d + n*c)", by=tilted_power(a="a", z="x + y", c="c", s="s", n="n", d="d"))


def _claim_tail(t: Theorem, exponent: str, least: int = 0) -> None:
    """For the chance of at most d successes, whose mean is mu. Of failures there are r at least, and nu on average."""
    t.given("integer(n, d)", "n >= 1", "x > 0", "y > 0", f"{least} <= d <= n*x/(x + y)")
    _define_tail(t)
    t.define("mu = n*x/(x + y)", "nu = n*y/(x + y)", "r = n - d")
    t.claim(f"S <= (x + y)^n*exp({exponent})")
    t.choose("p", "p == x/(x + y)")
    t.have("0 < p < 1", "d <= n*p", "d < n", "r >= nu > 0")


def _tilt(t: Theorem, s: str, cumulant: str, exponent: str, by: Sequence[Reason] = ()) -> None:
    t.have(f"{s} >= 0")
    t.have(f"1 - p + p*exp(-({s})) <= exp({cumulant})", by=by)
    t.chain("S")
    t.step(f"<= (x + y)^n*exp(({s})*d + n*({cumulant}))", by=binomial_cumulant(p="p", s=s, c=cumulant))
    t.step(f"= (x + y)^n*exp({exponent})")


@lemma("The cumulants of a trial are below those of Poisson's law")
def bernoulli_poisson(t: Theorem) -> None:
    t.claim("1 - p + p*exp(s) <= exp(p*(exp(s) - 1))", "1 - p + p*exp(s) <= exp(s + (1 - p)*(exp(-s) - 1))")
    t.have("1 + p*(exp(s) - 1) <= exp(p*(exp(s) - 1))", by=axiom("exp_tangent")(x="p*(exp(s) - 1)"))
    t.have(
        "1 + (1 - p)*(exp(-s) - 1) <= exp((1 - p)*(exp(-s) - 1))", by=axiom("exp_tangent")(x="(1 - p)*(exp(-s) - 1)")
    )
    t.have("exp(s)*(1 + (1 - p)*(exp(-s) - 1)) <= exp(s)*exp((1 - p)*(exp(-s) - 1))")
    t.have("exp(s)*(1 + (1 - p)*(exp(-s) - 1)) == 1 - p + p*exp(s)")
    t.have("exp(s)*exp((1 - p)*(exp(-s) - 1)) == exp(s + (1 - p)*(exp(-s) - 1))")


@lemma("Hoeffding's bound on a binomial tail", "binomial tail")
def binomial_hoeffding(t: Theorem) -> None:
    _claim_tail(t, exponent := "-2*(mu - d)^2/n")
    s = "4*(p - d/n)"
    _tilt(t, s, f"-p*{s} + ({s})^2/8", exponent, [bernoulli_mgf(p="p", s=f"-{s}")])


@lemma("Chernoff's multiplicative bound on too few successes", "binomial tail")
def binomial_few_successes(t: Theorem) -> None:
    _claim_tail(t, exponent := "-(mu - d)^2/(2*mu)")
    t.choose("s", "s == 1 - d/(n*p)")
    t.have("s >= 0", "exp(-s) - 1 <= s^2/2 - s", "p*(exp(-s) - 1) <= p*(s^2/2 - s)")
    t.have("exp(p*(exp(-s) - 1)) <= exp(p*(s^2/2 - s))")
    _tilt(t, "s", "p*(s^2/2 - s)", exponent, [bernoulli_poisson(p="p", s="-s")])


@lemma("Poisson's bound on too few successes", "binomial tail")
def binomial_poisson_successes(t: Theorem) -> None:
    _claim_tail(t, exponent := "d - mu + d*log(mu/d)", least=1)
    s = "log(n*p/d)"
    _tilt(t, s, f"p*(exp(-{s}) - 1)", exponent, [bernoulli_poisson(p="p", s=f"-{s}")])


@lemma("Poisson's bound on too many failures", "binomial tail")
def binomial_poisson_failures(t: Theorem) -> None:
    _claim_tail(t, exponent := "r - nu + r*log(nu/r)")
    s = "log(r/nu)"
    _tilt(t, s, f"-{s} + (1 - p)*(exp({s}) - 1)", exponent, [bernoulli_poisson(p="p", s=f"-{s}")])


@lemma("One term of the binomial theorem")
def binomial_term(t: Theorem) -> None:
    t.given("integer(n, k)", "0 <= k <= n", "x > 0", "y > 0")
    t.define("B(j) = binomial(n, j)*x^j*y^(n - j)")
    t.claim("B(k) <= (x + y)^n")
    t.have("all(B(j) >= 0 for j in 0..n)")
    t.have("B(k) <= sum(B(j) for j in 0..n)", by=term_below_sum(a="k"))
    t.have("sum(B(j) for j in 0..n) == (x + y)^n", by=binomial_theorem(x="x", y="y"))


def _given_a_coefficient(t: Theorem, where: str) -> None:
    t.given("integer(n, k)", "n >= 0", where)


@lemma("The middle of an odd row of Pascal's triangle", "binomial bound")
def binomial_odd_middle(t: Theorem) -> None:
    _given_a_coefficient(t, "2*k == n + 1 or 2*k == n - 1")
    t.claim("binomial(n, k) >= 2^n/sqrt(2*n + 2)")
    with t.case("n == 2*k - 1"):
        t.have("binomial(2*k - 1, k) >= 2^(2*k - 1)/sqrt(4*k)", "binomial(n, k) >= 2^n/sqrt(2*n + 2)")
    with t.case("n == 2*k + 1"):
        t.have("binomial(2*k + 1, k) >= 2^(2*k + 1)/sqrt(4*k + 4)", "binomial(n, k) >= 2^n/sqrt(2*n + 2)")


@lemma("A binomial coefficient is at least the power of a ratio", "binomial bound")
def binomial_above_ratio(t: Theorem) -> None:
    _given_a_coefficient(t, "1 <= k <= n")
    t.claim("binomial(n, k) >= (n/k)^k")
    t.have("all(binomial(n, j) >= (n/k)^j*binomial(k, j) for j in 0..k)")
    t.have("binomial(n, k) >= (n/k)^k*binomial(k, k)", "binomial(k, k) == 1")


@lemma("A binomial coefficient is at most the number of subsets", "binomial bound")
def binomial_below_subsets(t: Theorem) -> None:
    _given_a_coefficient(t, "0 <= k <= n")
    t.claim("binomial(n, k) <= 2^n")
    t.have("binomial(n, k)*1^k*1^(n - k) <= 2^n", by=binomial_term(n="n", k="k", x="1", y="1"))


@lemma("A binomial coefficient is at most a power over a factorial", "binomial bound")
def binomial_below_power(t: Theorem) -> None:
    _given_a_coefficient(t, "0 <= k <= n")
    t.claim("binomial(n, k) <= n^k/factorial(k)")


@lemma("A binomial coefficient is at least a power over a factorial", "binomial bound")
def binomial_above_power(t: Theorem) -> None:
    _given_a_coefficient(t, "0 <= k <= n")
    t.claim("binomial(n, k) >= (n - k + 1)^k/factorial(k)")


@lemma("The entropy bound on a binomial coefficient", "binomial bound")
def binomial_below_entropy(t: Theorem) -> None:
    _given_a_coefficient(t, "1 <= k <= n - 1")
    t.claim("binomial(n, k) <= n^n/(k^k*(n - k)^(n - k))")
    t.have("binomial(n, k)*k^k*(n - k)^(n - k) <= n^n", by=binomial_term(n="n", k="k", x="k", y="n - k"))


@lemma("A sequence that rises and then falls is greatest in between")
def peak(t: Theorem) -> None:
    t.given("integer(m, r, n)", "all(f(j) <= f(j + 1) for j in m..r - 1)", "all(f(j + 1) <= f(j) for j in r..n - 1)")
    t.claim("all(f(j) <= f(r) for j in m..n)")
    t.define("Q(i) = ((r + i <= n => f(r + i) <= f(r)) and (r - i >= m => f(r - i) <= f(r)))")
    with t.induct("i in 0..oo", "Q(i)"):
        t.have("r + i < n => f(r + i + 1) <= f(r + i)", "r - i > m => f(r - i - 1) <= f(r - i - 1 + 1)")
    with t.fix("j in m..n"):
        with t.case("j >= r"):
            t.have("Q(j - r)", "f(j) <= f(r)")
        with t.case("j < r"):
            t.have("Q(r - j)", "f(j) <= f(r)")


@lemma("The entropy bound from below: no term of the binomial theorem exceeds the one at the mean", "binomial bound")
def binomial_above_entropy(t: Theorem) -> None:
    _given_a_coefficient(t, "1 <= k <= n - 1")
    t.claim("binomial(n, k) >= n^n/((n + 1)*k^k*(n - k)^(n - k))")
    t.define("B(j) = binomial(n, j)*k^j*(n - k)^(n - j)")
    t.have("all(B(j) <= B(j + 1) for j in 0..k - 1)", "all(B(j + 1) <= B(j) for j in k..n - 1)")
    t.have("all(B(j) <= B(k) for j in 0..n)", by=peak(f="B", m="0", r="k", n="n"))
    t.have("sum(B(j) for j in 0..n) == n^n", by=binomial_theorem(n="n", x="k", y="n - k"))
    t.have("sum(B(j) for j in 0..n) <= sum(B(k) for j in 0..n)", by="sum_monotone")
    t.have("sum(B(k) for j in 0..n) == (n + 1)*B(k)", by="sum_constant")
    t.have("n^n <= (n + 1)*B(k)", "k^k > 0", "(n - k)^(n - k) > 0")


@lemma("A factorial is at most a power", "factorial bound")
def factorial_below_power(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.claim("factorial(n) <= n^n")


@lemma("A factorial is at least a power of 2", "factorial bound")
def factorial_above_doubling(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0")
    t.claim("factorial(n) >= 2^(n - 1)")


@lemma("Stirling's lower bound, without the root", "factorial bound")
def factorial_above_power(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.claim("factorial(n) >= (n/e)^n")


@lemma("Stirling's upper bound, with the constant e", "factorial bound")
def factorial_below_stirling(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.claim("factorial(n) <= e*sqrt(n)*(n/e)^n")
