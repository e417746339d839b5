"""Recursive inequalities, unrolled to a sum or a product."""

from symslt.derivations.base.sums import sum_empty_range, sum_last

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("Steps add up")
def steps_add(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0", "all(abs(a(k) - a(k - 1)) <= c(k) for k in 1..n)")
    t.claim("abs(a(n) - a(0)) <= sum(c(k) for k in 1..n)")
    with t.induct("m in 0..n", "abs(a(m) - a(0)) <= sum(c(k) for k in 1..m)"):
        t.have("abs(a(m + 1) - a(m)) <= c(m + 1)")
        t.have("sum(c(k) for k in 1..m + 1) == sum(c(k) for k in 1..m) + c(m + 1)")


@lemma("Factors multiply")
def steps_multiply(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0", "all(a(k) <= exp(c(k))*a(k - 1) for k in 1..n)")
    t.claim("a(n) <= exp(sum(c(k) for k in 1..n))*a(0)")
    t.define("C(m) = sum(c(k) for k in 1..m)")
    t.have("C(0) == 0", "exp(C(0)) == 1")
    with t.induct("m in 0..n", "a(m) <= exp(C(m))*a(0)"):
        t.have("C(m + 1) == C(m) + c(m + 1)")
        t.have("exp(C(m + 1)) == exp(C(m))*exp(c(m + 1))", "a(m + 1) <= exp(c(m + 1))*a(m)")


@lemma("A number that each step multiplies by at most a factor, for as long as it exists")
def bounded_by_factors(t: Theorem) -> None:
    t.given("integer(k)", "k >= 0", "exists(0)", "a(0) <= 1", "all(c(j) >= 0 for j in 1..k)")
    t.given("all(exists(j - 1) => exists(j) and a(j) <= a(j - 1)*c(j) for j in 1..k)")
    t.claim("exists(k)", "a(k) <= prod(c(j) for j in 1..k)")
    t.have("prod(c(j) for j in 1..0) == 1", by=sum_empty_range(f="c"))
    with t.induct("m in 0..k", "exists(m)", "a(m) <= prod(c(j) for j in 1..m)"):
        t.have("exists(m + 1) and a(m + 1) <= a(m)*c(m + 1)", "c(m + 1) >= 0")
        t.have("prod(c(j) for j in 1..m + 1) == prod(c(j) for j in 1..m)*c(m + 1)", by=sum_last(m="1", n="m + 1"))


@lemma("Induction along a finite range")
def stepping_up_to(t: Theorem) -> None:
    t.given("n in 0..oo", "Q(0)", "all(Q(k) => Q(k + 1) for k in 0..n - 1)")
    t.claim("Q(n)")
    with t.induct("k in 0..n", "Q(k)"):
        t.have("Q(k + 1)")
