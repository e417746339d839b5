"""Sums of the first binomial coefficients, Pascal's rule for them, and their bound by a power."""

from symslt.derivations.base.binomials import binomial_below_power, binomial_edges, pascal
from symslt.derivations.base.counting import (
    binomial_nonnegative,
    binomial_outside,
    factorial_positive,
    factorial_step,
)
from symslt.derivations.base.sums import (
    sum_empty_range,
    sum_last,
)

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def _binomial_sums(t: Theorem) -> None:
    t.define("B(n, d) = sum(binomial(n, i) for i in 0..d)")


@lemma("Pascal's rule for sums of binomial coefficients")
def pascal_for_sums(t: Theorem) -> None:
    t.given("integer(n, d)", "n >= 0", "d >= 0")
    _binomial_sums(t)
    t.claim("B(n, d) >= 1", "B(n + 1, d) == B(n, d) + B(n, d - 1)")
    t.define("Q(j) = (B(n, j) >= 1 and B(n + 1, j) == B(n, j) + B(n, j - 1))")
    t.have("B(n, -1) == 0", "B(n + 1, -1) == 0", by=sum_empty_range)
    t.have("binomial(n, 0) == 1", "binomial(n + 1, 0) == 1", by=binomial_edges)
    t.have("B(n, 0) == 1", "B(n + 1, 0) == 1", by=sum_last(n="0"))
    t.have("Q(0)")
    with t.induct("j in 0..oo", "Q(j)"):
        t.have("binomial(n + 1, j + 1) == binomial(n, j + 1) + binomial(n, j)", by=pascal(n="n", k="j + 1"))
        t.have("binomial(n, j + 1) >= 0", by=binomial_nonnegative)
        t.have("B(n, j) == B(n, j - 1) + binomial(n, j)", by=sum_last(n="j"))
        t.have("B(n, j + 1) == B(n, j) + binomial(n, j + 1)", by=sum_last(n="j + 1"))
        t.have("B(n + 1, j + 1) == B(n + 1, j) + binomial(n + 1, j + 1)", by=sum_last(n="j + 1"))


@lemma("A binomial coefficient is at most a difference of powers")
def binomial_below_difference(t: Theorem) -> None:
    t.given("integer(n, k)", "n >= 1", "k >= 1")
    t.claim("binomial(n, k + 1) <= n^(k + 1) - n^k")
    t.have("n^(k + 1) == n*n^k", "n^k > 0")
    with t.case("n <= k"):
        t.have("binomial(n, k + 1) == 0", by=binomial_outside)
        t.have("binomial(n, k + 1) <= n^(k + 1) - n^k")
    with t.case("n >= k + 1"):
        t.have("factorial(k) >= 1", by=factorial_positive)
        t.have("factorial(k + 1) == (k + 1)*factorial(k)", by=factorial_step(n="k"))
        t.have("factorial(k + 1) >= 2")
        t.chain("binomial(n, k + 1)")
        t.step("<= n^(k + 1)/factorial(k + 1)", by=binomial_below_power)
        t.step("<= n^(k + 1)/2")
        t.step("<= n^(k + 1) - n^k")


@lemma("The first sums of binomial coefficients")
def first_binomial_sums(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0")
    _binomial_sums(t)
    t.claim("B(n, 0) == 1", "B(n, 1) == n + 1", "B(n, 2) <= n + 1 + n*(n - 1)/2")
    t.have("binomial(n, 0) == 1", "binomial(n, 1) == n", "binomial(n, 2) == n*(n - 1)/2")
    t.have("B(n, -1) == 0", by=sum_empty_range)
    for d in range(3):
        t.have(f"B(n, {d}) == B(n, {d - 1}) + binomial(n, {d})", by=sum_last(n=str(d)))


@lemma("The first two cases, and all the later ones")
def from_two_on(t: Theorem) -> None:
    t.given("Q(0)", "Q(1)", "all(Q(j) for j in 2..oo)", "integer(d)", "d >= 0")
    t.claim("Q(d)")


@lemma("A sum of binomial coefficients is about a power at most")
def binomial_sum_below_power(t: Theorem) -> None:
    t.given("integer(n, d)", "n >= 1", "d >= 0")
    _binomial_sums(t)
    t.claim("B(n, d) <= n^d + 1", "n >= 2 and d >= 2 => B(n, d) <= n^d")
    t.define("Q(j) = (B(n, j) <= n^j + 1 and (n >= 2 and j >= 2 => B(n, j) <= n^j))")
    t.have("B(n, 0) == 1", "B(n, 1) == n + 1", "B(n, 2) <= n + 1 + n*(n - 1)/2", by=first_binomial_sums)
    t.have("Q(0)", "Q(1)", "Q(2)")
    with t.induct("j in 2..oo", "Q(j)"):
        t.have("B(n, j + 1) == B(n, j) + binomial(n, j + 1)", by=sum_last(n="j + 1"))
        t.have("binomial(n, j + 1) <= n^(j + 1) - n^j", by=binomial_below_difference(k="j"))
    t.have("Q(d)", by=from_two_on(Q="Q", d="d"))


@lemma("A sum of binomial coefficients is at least its first term")
def binomial_sum_positive(t: Theorem) -> None:
    t.given("integer(n, d)", "n >= 0")
    _binomial_sums(t)
    t.claim("B(n, d) >= indicator(d >= 0)")
    with t.case("d < 0"):
        t.have("B(n, d) == 0", by=sum_empty_range)
    with t.case("d >= 0"):
        t.have("B(n, d) >= 1", by=pascal_for_sums(n="n", d="d"))
