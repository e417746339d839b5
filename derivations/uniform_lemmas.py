"""Lemmas for `uniform`: the means of a variable that has a mean and no more."""

from symslt.derivations.base.almost_surely import sure_for_countably_many
from symslt.derivations.base.convergence import telescope_test
from symslt.derivations.base.counting import power_is_integer
from symslt.derivations.base.events import almost_consequence, either_event
from symslt.derivations.base.expectation import bounded_integrable
from symslt.derivations.base.integrability import nonnegative_truncation
from symslt.derivations.base.limits import dyadic_level, integer_above, tends_within_margins
from symslt.derivations.base.logic import equal_arguments
from symslt.derivations.base.moments import variance_range
from symslt.derivations.base.sums import sum_over_subset
from symslt.derivations.concentration import chebyshev_sum, finite_union_bound

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("A sum of many terms is seldom twice as large as their number, if their mean is at most 1")
def doubled_sum_tail(t: Theorem) -> None:
    t.given("sample(Z, D)", "all(f(z) >= 0 for z)", "E(f(z) for z ~ D) <= 1", "N in 1..oo")
    t.define("h(z) = min(f(z)/N, 1)")
    t.claim("P(sum(f(Z[i]) for i in 1..N) > 2*N) <= 2*N*E(h(z)^2 for z ~ D)")
    t.define("T = sum(h(Z[i]) for i in 1..N)", "v = E(h(z)^2 for z ~ D)", "large = any(f(Z[i]) > N for i in 1..N)")
    t.have(
        "all(0 <= h(z) <= 1 for z)",
        "E(h(z) for z ~ D) <= E(f(z)/N for z ~ D) <= 1/N",
        "E(T) = N*E(h(z) for z ~ D) <= 1",
    )
    t.have("all(0 <= h(z)^2 <= 1 for z)")
    t.have("integrable(h(z)^2 for z ~ D)", by=bounded_integrable(c="1"))
    t.chain("P(large)")
    t.step("<= sum(P(f(Z[i]) > N) for i in 1..N)", by=finite_union_bound)
    t.step("= N*P(f(z) > N for z ~ D)")
    t.step("<= N*v")
    t.chain("P(abs(T - E(T)) >= 1)")
    t.step("<= sum(Var(h(Z[i])) for i in 1..N)", by=chebyshev_sum(X="lambda i: h(Z[i])", t="1", n="N"))
    t.step("<= sum(E(h(Z[i])^2) for i in 1..N)", by=variance_range)
    t.step("= N*v")
    with t.fix("Z", "sum(f(Z[i]) for i in 1..N) > 2*N", "not large"):
        t.have("T = sum(f(Z[i])/N for i in 1..N)", "T > 2", "abs(T - N*E(h(z) for z ~ D)) >= 1")
    t.have("P(sum(f(Z[i]) for i in 1..N) > 2*N) <= P(large) + P(abs(T - E(T)) >= 1)", by=either_event)


@lemma("Along the powers of 2, those tails are summable")
def doubled_sums_summable(t: Theorem) -> None:
    t.given("sample(Z, D)", "all(f(z) >= 0 for z)", "E(f(z) for z ~ D) <= 1")
    t.define("p(N) = P(sum(f(Z[i]) for i in 1..floor(N)) > 2*N)")
    t.claim("summable(p(2^k) for k in 1..oo)")
    t.define("T(N) = E(f(z)*N/(f(z) + N) for z ~ D)")
    with t.fix("x >= 0", "N > 0") as pointwise:
        t.have(
            "0 <= x*N/(x + N) <= N and x*N/(x + N) <= x and 2*N*min(x/N, 1)^2 <= 12*(x*(2*N)/(x + 2*N) - x*N/(x + N))"
        )
    with t.fix("N > 0"):
        t.have("all(0 <= f(z)*N/(f(z) + N) <= f(z) for z)")
        t.have("integrable(f(z)*N/(f(z) + N) for z ~ D)", by=axiom("E_dominated")(g="f"))
        t.have("0 <= T(N) <= E(f(z) for z ~ D)", "0 <= T(N) <= 1")
    with t.fix("N in 1..oo") as one_step:
        t.have("0 <= T(N) <= 1", "0 <= T(2*N) <= 1", "floor(N) = N")
        t.have("all(2*N*min(f(z)/N, 1)^2 <= 12*(f(z)*(2*N)/(f(z) + 2*N) - f(z)*N/(f(z) + N)) for z)", by=pointwise)
        t.chain("p(N)")
        t.step(
            "= P(sum(f(Z[i]) for i in 1..N) > 2*N)",
            by=equal_arguments(Q="lambda m: P(sum(f(Z[i]) for i in 1..m) > 2*N)", u="floor(N)", v="N"),
        )
        t.step("<= 2*N*E(min(f(z)/N, 1)^2 for z ~ D)", by=doubled_sum_tail(f="f", N="N"))
        t.step("= E(2*N*min(f(z)/N, 1)^2 for z ~ D)")
        t.step("<= E(12*(f(z)*(2*N)/(f(z) + 2*N) - f(z)*N/(f(z) + N)) for z ~ D)")
        t.step("= 12*(T(2*N) - T(N))")
    with t.fix("k in 1..oo"):
        t.have("2^k in Ints", by=power_is_integer)
        t.have("2^k in 1..oo", "2*2^k = 2^(k + 1)")
        t.have("p(2^k) <= 12*(T(2*2^k) - T(2^k))", by=one_step(N="2^k"))
        t.have("T(2*2^k) = T(2^(k + 1))", "0 <= T(2^(k + 1)) <= 1", "0 <= T(2^k) <= 1")
        t.have("abs(p(2^k)) <= 12*(T(2^(k + 1)) - 1) - 12*(T(2^k) - 1) and 12*(T(2^k) - 1) <= 0")
    t.have("summable(p(2^k) for k in 1..oo)", by=telescope_test(T="lambda k: 12*(T(2^k) - 1)", M="1", m="1"))


@lemma("The tail of an integrable function has a small mean")
def small_tail_mean(t: Theorem) -> None:
    t.given("random(W, U)", "integrable(W)", "W >= 0", "eps > 0")
    t.claim("any(E(W*indicator(U > k)) <= eps for k in 1..oo)")
    with t.fix("k"):
        t.have("E(W*indicator(U > k)) = E(W - W*indicator(U <= k)) = E(W) - E(W*indicator(U <= k))")
    with t.suppose("all(E(W*indicator(U > k)) > eps for k in 1..oo)"):
        t.have("all(E(W*indicator(U <= k)) <= E(W) - eps for k in 1..oo)")
        t.have("E(W) <= E(W) - eps", by=nonnegative_truncation(W="W", U="U", c="E(W) - eps"))
        t.have("False")


@lemma("A sequence converges almost surely if it almost surely settles within each margin")
def settling_surely(t: Theorem) -> None:
    t.given("random(U[n] for n in 1..oo)")
    t.define("settles(eps) = any(all(abs(U[n] - l) <= eps for n in m..oo) for m in 1..oo)")
    t.given("all(almost(settles(eps)) for eps if eps > 0)")
    t.claim("almost(tends(lambda n: U[n], l))")
    with t.fix("j in 1..oo"):
        t.have("almost(settles(1/j))")
    t.have("almost(all(settles(1/j) for j in 1..oo))", by=sure_for_countably_many(S="1..oo"))
    with t.fix("outcome", "all(settles(1/j) for j in 1..oo)"):
        with t.fix("eps > 0"):
            t.choose("j in 1..oo", "j >= 1/eps", by=integer_above)
            t.choose("m in 1..oo", "all(abs(U[n] - l) <= 1/j for n in m..oo)")
            t.have("1/j <= eps", "all(abs(U[n] - l) <= eps for n in m..oo)", "settles(eps)")
        t.have("tends(lambda n: U[n], l)", by=tends_within_margins)
    t.have("almost(tends(lambda n: U[n], l))", by=almost_consequence(A="all(settles(1/j) for j in 1..oo)"))


@lemma("Two events that are almost sure happen together")
def almost_both(t: Theorem) -> None:
    t.given("random(A, B, C)", "almost(A)", "almost(B)", "A and B => C")
    t.claim("almost(C)")
    t.have("P(not C) <= P(not A) + P(not B)", by=either_event)
    t.have("P(not A) = 1 - P(A)", "P(not B) = 1 - P(B)", "P(not C) = 1 - P(C)", "P(C) <= 1")


@lemma("Bounds on a growing sum at the powers of 2 give bounds between them")
def between_doublings(t: Theorem) -> None:
    t.given(
        "all(x[i] >= 0 for i in Ints)", "r in 1..oo", "all(sum(x[i] for i in 1..floor(2^k)) <= 2*2^k for k in r..oo)"
    )
    t.claim("any(all(sum(x[i] for i in 1..n) <= 4*n for n in m..oo) for m in 1..oo)")
    t.choose("l in 1..oo", "l >= 2^r", by=integer_above)
    with t.fix("n in l..oo"):
        t.choose("k = floor(log(n)/log(2)) + 1")
        t.have(
            "floor(log(n)/log(2)) in Ints",
            "2^floor(log(n)/log(2)) <= n < 2*2^floor(log(n)/log(2))",
            by=dyadic_level(u="n"),
        )
        t.have("k in Ints", "n < 2^k <= 2*n", "2^r < 2^k", "k in r..oo")
        t.have("n <= floor(2^k)", "sum(x[i] for i in 1..floor(2^k)) <= 2*2^k")
        t.have("sum(x[i] for i in 1..n) <= sum(x[i] for i in 1..floor(2^k))", by=sum_over_subset)
        t.have("sum(x[i] for i in 1..n) <= 4*n")
    t.exhibit("any(all(sum(x[i] for i in 1..n) <= 4*n for n in m..oo) for m in 1..oo)", "m = l")
