"""Sums over ranges, whole powers, factorials and binomial coefficients."""

from symslt.derivations.base.sums import subset_induction, sum_empty_range, sum_last

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

power, factorial, binomial = axiom("power"), axiom("factorial"), axiom("binomial")


@lemma("A sum in two parts", "sum law")
def sum_split(t: Theorem) -> None:
    t.given("integer(m, r, n)", "m - 1 <= r <= n")
    t.define("Q(j) = (sum(f(k) for k in m..j) == sum(f(k) for k in m..r) + sum(f(k) for k in r + 1..j))")
    t.claim("Q(n)")
    t.have("Q(r)", by=sum_empty_range(m="r + 1", n="r"))
    with t.induct("j in r..oo", "Q(j)"):
        t.have("Q(j + 1)", by=[sum_last(m="m", n="j + 1"), sum_last(m="r + 1", n="j + 1")])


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
    with t.induct("j in m..oo", "Q(j)"):
        t.have("Q(j + 1)", by=[sum_last(m="m", n="j + 1"), sum_last(m="m + 1", n="j + 1")])


@lemma("A shift of the index", "sum law")
def sum_shift(t: Theorem) -> None:
    t.given("integer(m, n, s)", "m - 1 <= n")
    t.define("Q(j) = (sum(f(k + s) for k in m..j) == sum(f(k) for k in m + s..j + s))")
    t.claim("Q(n)")
    t.have("Q(m - 1)", by=sum_empty_range)
    with t.induct("j in m - 1..oo", "Q(j)"):
        t.have("Q(j + 1)", by=[sum_last(n="j + 1"), sum_last(n="j + 1 + s")])


@lemma("A sum read backwards", "sum law")
def sum_reflect(t: Theorem) -> None:
    t.given("integer(m, n, s)", "m - 1 <= n")
    t.define("Q(j) = (sum(f(s - k) for k in m..j) == sum(f(k) for k in s - j..s - m))")
    t.claim("Q(n)")
    t.have("Q(m - 1)", by=sum_empty_range)
    with t.induct("j in m - 1..oo", "Q(j)"):
        t.have("Q(j + 1)", by=[sum_last(n="j + 1"), sum_first(m="s - j - 1")])


@lemma("A telescoping sum", "sum law")
def sum_telescope(t: Theorem) -> None:
    t.given("integer(m, n)", "m - 1 <= n")
    t.define("Q(j) = (sum(G(k + 1) - G(k) for k in m..j) == G(j + 1) - G(m))")
    t.claim("Q(n)")
    t.have("Q(m - 1)", by=sum_empty_range)
    with t.induct("j in m - 1..oo", "Q(j)"):
        t.have("Q(j + 1)", by=sum_last(n="j + 1"))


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
    with t.induct("j in 0..oo", "Q(j)"):
        t.have("x^(j + 1) == x*x^j", by=power_step(n="j"))
        t.have("x*x^j in Ints")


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
    with t.induct("j in 0..oo", "Q(j)"):
        t.have("factorial(j + 1) == (j + 1)*factorial(j)", by=factorial_step(n="j"))
        t.have("(j + 1)*factorial(j) in Ints", "(j + 1)*factorial(j) >= 1")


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


@lemma("The order of two sums can be exchanged", "sum law")
def sum_exchange(t: Theorem) -> None:
    t.given("finite(S)", "finite(T)")
    claim = "sum(sum(f(x, y) for y in T) for x in S) == sum(sum(f(x, y) for x in S) for y in T)"
    t.claim(claim)
    t.define("Q(A) = (sum(sum(f(x, y) for y in T) for x in A) == sum(sum(f(x, y) for x in A) for y in T))")
    t.have("Q({})")
    with t.fix("finite(A)", "a not in A", "Q(A)"):
        t.have("sum(sum(f(x, y) for x in A + {a}) for y in T) == sum(sum(f(x, y) for x in A) + f(a, y) for y in T)")
        t.have("Q(A + {a})")
    t.have(claim, by=subset_induction(Q="Q", S="S"))


@lemma("A sum without one of its terms", "sum law")
def sum_without(t: Theorem) -> None:
    t.given("finite(S)", "a in S")
    t.claim("sum(f(y) for y in S if y != a) == sum(f(y) for y in S) - f(a)")
    t.define("T = {y for y in S if y != a}")
    t.have("finite(T)", "a not in T", "T + {a} == S")
    t.have("sum(f(y) for y in T + {a}) == sum(f(y) for y in T) + f(a)", by="sum_insert")


@lemma("A sum over distinct pairs", "sum law")
def sum_distinct_pairs(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("row(x) = sum(f(x, y) for y in S)", "rest(x) = sum(f(x, y) for y in S if y != x)")
    t.claim("sum(rest(x) for x in S) == sum(row(x) for x in S) - sum(f(x, x) for x in S)")
    t.have("all(rest(x) == row(x) - f(x, x) for x in S)", by=sum_without)
    t.have("sum(rest(x) for x in S) == sum(row(x) - f(x, x) for x in S)", by="sum_congruent")


@lemma("A double sum, from a bound on its terms off the diagonal", "sum law")
def sum_off_diagonal(t: Theorem) -> None:
    t.given("finite(S)", "all(f(x, y) <= g(x, y) for x in S for y in S if y != x)")
    t.define("F(x) = sum(f(x, y) for y in S)", "G(x) = sum(g(x, y) for y in S)")
    t.claim("sum(F(x) for x in S) <= sum(G(x) for x in S) + sum(f(x, x) - g(x, x) for x in S)")
    with t.fix("x in S"):
        t.have("sum(f(x, y) for y in S if y != x) == F(x) - f(x, x)", by=sum_without(a="x"))
        t.have("sum(g(x, y) for y in S if y != x) == G(x) - g(x, x)", by=sum_without(a="x"))
        t.have("sum(f(x, y) for y in S if y != x) <= sum(g(x, y) for y in S if y != x)", by="sum_monotone")
        t.have("F(x) <= G(x) + f(x, x) - g(x, x)")
    t.have("sum(F(x) for x in S) <= sum(G(x) + f(x, x) - g(x, x) for x in S)", by="sum_monotone")


@lemma("A power of a bounded term is bounded", "size bound")
def power_bounded(t: Theorem) -> None:
    t.given("k in 1..oo", "abs(x) <= c")
    t.claim("abs(x^k) <= c^k")
    with t.induct("j in 1..oo", "abs(x^j) <= c^j"):
        t.have("x^(j + 1) == x*x^j", "c^(j + 1) == c*c^j", by="power_step")
