"""Sums over ranges, whole powers, factorials and binomial coefficients."""

from symslt.derivations.base.sums import sum_empty_range, sum_last

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

power, factorial, binomial = axiom("power"), axiom("factorial"), axiom("binomial")


def by_induction(t: Theorem, start: str, end: str = "n") -> None:
    """Conclude `Q(end)` from `Q(start)` and the step."""
    t.have(f"all(Q(j) for j in {start}..oo)", by=axiom("induction")(Q="Q", m=start))
    t.have(f"Q({end})")


@lemma("A sum in two parts", "sum law")
def sum_split(t: Theorem) -> None:
    t.given("integer(m, r, n)", "m - 1 <= r <= n")
    t.define("Q(j) = (sum(f(k) for k in m..j) == sum(f(k) for k in m..r) + sum(f(k) for k in r + 1..j))")
    t.claim("Q(n)")
    t.have("Q(r)", by=sum_empty_range(m="r + 1", n="r"))
    with t.fix("j in r..oo", "Q(j)"):
        t.have("Q(j + 1)", by=[sum_last(m="m", n="j + 1"), sum_last(m="r + 1", n="j + 1")])
    by_induction(t, "r")


@lemma("The first term of a sum", "sum law")
def sum_first(t: Theorem) -> None:
    t.given("integer(m, n)", "m <= n")
    t.claim("sum(f(k) for k in m..n) == f(m) + sum(f(k) for k in m + 1..n)")
    t.have("sum(f(k) for k in m..m - 1) == 0", by=sum_empty_range)
    t.have("sum(f(k) for k in m..m) == f(m)", by=sum_last(n="m"))
    t.have("sum(f(k) for k in m..n) == f(m) + sum(f(k) for k in m + 1..n)", by=sum_split(m="m", r="m", n="n"))


@lemma("The first factor of a product", "sum law")
def prod_first(t: Theorem) -> None:
    t.given("integer(m, n)", "m <= n")
    t.define("Q(j) = (prod(f(k) for k in m..j) == f(m)*prod(f(k) for k in m + 1..j))")
    t.claim("Q(n)")
    t.have("prod(f(k) for k in m..m - 1) == 1", "prod(f(k) for k in m + 1..m) == 1", by=sum_empty_range(f="f"))
    t.have("Q(m)", by=sum_last(m="m", n="m"))
    with t.fix("j in m..oo", "Q(j)"):
        t.have("Q(j + 1)", by=[sum_last(m="m", n="j + 1"), sum_last(m="m + 1", n="j + 1")])
    by_induction(t, "m")


@lemma("A shift of the index", "sum law")
def sum_shift(t: Theorem) -> None:
    t.given("integer(m, n, s)", "m - 1 <= n")
    t.define("Q(j) = (sum(f(k + s) for k in m..j) == sum(f(k) for k in m + s..j + s))")
    t.claim("Q(n)")
    t.have("Q(m - 1)", by=sum_empty_range)
    with t.fix("j in m - 1..oo", "Q(j)"):
        t.have("Q(j + 1)", by=[sum_last(n="j + 1"), sum_last(n="j + 1 + s")])
    by_induction(t, "m - 1")


@lemma("A sum read backwards", "sum law")
def sum_reflect(t: Theorem) -> None:
    t.given("integer(m, n, s)", "m - 1 <= n")
    t.define("Q(j) = (sum(f(s - k) for k in m..j) == sum(f(k) for k in s - j..s - m))")
    t.claim("Q(n)")
    t.have("Q(m - 1)", by=sum_empty_range)
    with t.fix("j in m - 1..oo", "Q(j)"):
        t.have("Q(j + 1)", by=[sum_last(n="j + 1"), sum_first(m="s - j - 1")])
    by_induction(t, "m - 1")


@lemma("A telescoping sum", "sum law")
def sum_telescope(t: Theorem) -> None:
    t.given("integer(m, n)", "m - 1 <= n")
    t.define("Q(j) = (sum(G(k + 1) - G(k) for k in m..j) == G(j + 1) - G(m))")
    t.claim("Q(n)")
    t.have("Q(m - 1)", by=sum_empty_range)
    with t.fix("j in m - 1..oo", "Q(j)"):
        t.have("Q(j + 1)", by=sum_last(n="j + 1"))
    by_induction(t, "m - 1")


@lemma("A product of positive factors, by their logarithms", "sum law")
def prod_by_logs(t: Theorem) -> None:
    t.given("finite(S)", "all(f(x) > 0 for x in S)")
    t.claim("prod(f(x) for x in S) == exp(sum(log(f(x)) for x in S))")
    t.have("all(f(x) == exp(log(f(x))) for x in S)", by="log")
    t.have("prod(f(x) for x in S) == prod(exp(log(f(x))) for x in S)", by="prod_congruent")


@lemma("An integer is even or odd", "integer law")
def parity(t: Theorem) -> None:
    t.given("integer(n)")
    t.claim("floor(n/2) in Ints and (n == 2*floor(n/2) or n == 2*floor(n/2) + 1)")
    t.have("floor(n/2) in Ints and floor(n/2) <= n/2 < floor(n/2) + 1", by=axiom("floor")(x="n/2"))


@lemma("An even power of a negative number", "power law")
def power_even(t: Theorem) -> None:
    t.given("integer(m)", "x < 0")
    t.claim("x^(2*m) == (-x)^(2*m)")
    t.have("x^(2*m) == exp(2*m*log(-x))", by=power(x="x", y="2*m"))


@lemma("An odd power of a negative number", "power law")
def power_odd(t: Theorem) -> None:
    t.given("integer(m)", "x < 0")
    t.claim("x^(2*m + 1) == -(-x)^(2*m + 1)")
    with t.fix("h in Ints"):
        t.have("h - m != 1/2")
    t.have("not (m + 1/2 in Ints)")
    t.have("x^(2*m + 1) == -exp((2*m + 1)*log(-x))", by=power(x="x", y="2*m + 1"))


@lemma("One more factor of a power", "power law")
def power_step(t: Theorem) -> None:
    t.given("x > 0 or (n in Ints and (n >= 0 or x < 0))")
    t.claim("x^(n + 1) == x*x^n")
    with t.case("x >= 0"):
        t.have("x^(n + 1) == x*x^n")
    with t.case("x < 0"):
        t.choose("m in Ints", "n == 2*m or n == 2*m + 1", by=parity(n="n"))
        t.have("x^(2*m) == (-x)^(2*m)", "x^(2*m + 2) == (-x)^(2*m + 2)", by=power_even)
        t.have("x^(2*m + 1) == -(-x)^(2*m + 1)", by=power_odd(m="m"))
        t.have("(-x)^(2*m + 1) == -x*(-x)^(2*m)", "(-x)^(2*m + 2) == -x*(-x)^(2*m + 1)")
        t.have("x^(n + 1) == x*x^n")


@lemma("A power of an integer is an integer", "integer law")
def power_is_integer(t: Theorem) -> None:
    t.given("integer(x, n)", "n >= 0")
    t.define("Q(j) = (x^j in Ints)")
    t.claim("Q(n)")
    with t.fix("j in 0..oo", "Q(j)"):
        t.have("x^(j + 1) == x*x^j", by=power_step(n="j"))
        t.have("x*x^j in Ints", "Q(j + 1)")
    by_induction(t, "0")


@lemma("The factorial of 0", "integer law")
def factorial_zero(t: Theorem) -> None:
    t.claim("factorial(0) == 1")
    t.have("prod(k for k in 1..0) == 1", by=sum_empty_range(f="lambda k: k"))
    t.have("factorial(0) == 1", by=factorial)


@lemma("One more factor of a factorial", "integer law")
def factorial_step(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0")
    t.claim("factorial(n + 1) == (n + 1)*factorial(n)")
    t.have("prod(k for k in 1..n + 1) == (n + 1)*prod(k for k in 1..n)", by=sum_last(n="n + 1"))
    t.have("factorial(n + 1) == (n + 1)*factorial(n)", by=factorial)


@lemma("A factorial is a positive integer", "integer law")
def factorial_positive(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0")
    t.define("Q(j) = (factorial(j) in Ints and factorial(j) >= 1)")
    t.claim("factorial(n) in Ints", "factorial(n) >= 1")
    t.have("Q(0)", by=factorial_zero)
    with t.fix("j in 0..oo", "Q(j)"):
        t.have("factorial(j + 1) == (j + 1)*factorial(j)", by=factorial_step(n="j"))
        t.have("(j + 1)*factorial(j) in Ints", "(j + 1)*factorial(j) >= 1", "Q(j + 1)")
    by_induction(t, "0")


@lemma("A binomial coefficient by factorials", "integer law")
def binomial_inside(t: Theorem) -> None:
    t.given("integer(n, k)", "0 <= k <= n")
    t.claim("binomial(n, k) == factorial(n)/factorial(k)/factorial(n - k)")
    t.have("factorial(k) >= 1", "factorial(n - k) >= 1", by=factorial_positive)
    t.have("binomial(n, k) == factorial(n)/factorial(k)/factorial(n - k)", by=binomial)


@lemma("A binomial coefficient outside Pascal's triangle", "integer law")
def binomial_outside(t: Theorem) -> None:
    t.given("integer(n, k)", "n >= 0", "k < 0 or k > n")
    t.claim("binomial(n, k) == 0")
    t.have("binomial(n, k) == 0", by=binomial)


@lemma("A binomial coefficient inside Pascal's triangle is positive", "integer law")
def binomial_positive(t: Theorem) -> None:
    t.given("integer(n, k)", "0 <= k <= n")
    t.claim("binomial(n, k) > 0")
    t.have("factorial(n) >= 1", "factorial(k) >= 1", "factorial(n - k) >= 1", by=factorial_positive)
    t.have("binomial(n, k) > 0", by=binomial_inside)


@lemma("A binomial coefficient is non-negative", "sign", "integer law")
def binomial_nonnegative(t: Theorem) -> None:
    t.given("integer(n, k)", "n >= 0")
    t.claim("binomial(n, k) >= 0")
    with t.case("0 <= k <= n"):
        t.have("binomial(n, k) >= 0", by=binomial_positive)
    with t.case("k < 0 or k > n"):
        t.have("binomial(n, k) >= 0", by=binomial_outside)


@lemma("A sum of a linear combination", "sum law")
def sum_combination(t: Theorem) -> None:
    t.given("integer(m, n)", "all(f(k) == a*g(k) + b*h(k) for k in m..n)")
    t.claim("sum(f(k) for k in m..n) == a*sum(g(k) for k in m..n) + b*sum(h(k) for k in m..n)")
    t.have("sum(f(k) for k in m..n) == sum(a*g(k) + b*h(k) for k in m..n)", by="sum_congruent")


@lemma("A sum of differences", "sum law")
def sum_by_telescope(t: Theorem) -> None:
    t.given("integer(m, n)", "m - 1 <= n", "all(f(k) == T(k + 1) - T(k) for k in m..n)")
    t.claim("sum(f(k) for k in m..n) == T(n + 1) - T(m)")
    t.chain("sum(f(k) for k in m..n)")
    t.step("= sum(T(k + 1) - T(k) for k in m..n)", by="sum_congruent")
    t.step("= T(n + 1) - T(m)", by=sum_telescope(G="T"))


@lemma("A sum of terms that are bounded by differences", "sum law")
def sum_below_telescope(t: Theorem) -> None:
    t.given("integer(m, n)", "m - 1 <= n", "all(s*f(k) <= s*(T(k + 1) - T(k)) for k in m..n)")
    t.claim("s*sum(f(k) for k in m..n) <= s*(T(n + 1) - T(m))")
    t.chain("s*sum(f(k) for k in m..n)")
    t.step("= sum(s*f(k) for k in m..n)")
    t.step("<= sum(s*T(k + 1) - s*T(k) for k in m..n)", by="sum_monotone")
    t.step("= s*T(n + 1) - s*T(m)", by=sum_telescope(G="lambda k: s*T(k)"))


@lemma("A product below an exponential", "sum law")
def prod_below_exp(t: Theorem) -> None:
    t.given("finite(S)", "all(f(x) >= 0 for x in S)")
    t.claim("prod(f(x) for x in S) <= exp(sum(f(x) - 1 for x in S))")
    t.have("all(f(x) <= exp(f(x) - 1) for x in S)")
    t.have("prod(f(x) for x in S) <= prod(exp(f(x) - 1) for x in S)", by="prod_monotone")
