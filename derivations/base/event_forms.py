"""The union bound and the products of independence, in the forms in which proofs cite them."""

from symslt.derivations.base.expectation import domination, rising_union
from symslt.derivations.base.moments import independent_events
from symslt.derivations.base.sampling import independence, variance_of_sum
from symslt.derivations.base.series import partial_sum_below_series
from symslt.derivations.base.sums import subset_induction
from symslt.derivations.base.union_bounds import union_for_maximum, union_of_events

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The union bound")
def union_of_two(t: Theorem) -> None:
    t.given("random(A, B, C)", "A => B or C")
    t.claim("P(A) <= P(B) + P(C)")


@lemma("The union bound")
def union_of_three(t: Theorem) -> None:
    t.given("random(A, B, C, D)", "A => B or C or D")
    t.claim("P(A) <= P(B) + P(C) + P(D)")


@lemma("The union bound")
def union_of_finitely_many(t: Theorem) -> None:
    t.given("random(A, B)", "finite(I)", "A => any(B(i) for i in I)")
    t.claim("P(A) <= sum(P(B(i)) for i in I)")
    t.chain("P(A)")
    t.step("<= P(any(B(i) for i in I))")
    t.step("<= sum(P(B(i)) for i in I)", by=union_of_events)


@lemma("The union bound")
def union_of_likely_events(t: Theorem) -> None:
    t.given("random(A, B)", "finite(I)", "A => any(not B(i) for i in I)", "all(q(i) <= P(B(i)) for i in I)")
    t.given("sum(1 - q(i) for i in I) = d")
    t.claim("P(A) <= d")
    t.have("all(P(not B(i)) = 1 - P(B(i)) for i in I)")
    t.chain("P(A)")
    t.step("<= sum(P(not B(i)) for i in I)", by=union_of_finitely_many(B="lambda i: not B(i)", I="I"))
    t.step("<= sum(1 - q(i) for i in I)")


def _of_the_largest(t: Theorem, relation: str) -> None:
    t.given("random(A, X, Y)", f"A => Y {relation} c", "Y = sup(X(i) for i in I)", "finite(I)", "any(i in I for i)")
    t.claim(f"P(A) <= sum(P(X(i) {relation} c) for i in I)")
    t.chain("P(A)")
    t.step(f"<= P(sup(X(i) for i in I) {relation} c)")
    t.step(f"<= sum(P(X(i) {relation} c) for i in I)", by=union_for_maximum(X="X", c="c", I="I"))


@lemma("The union bound")
def union_above_a_level(t: Theorem) -> None:
    _of_the_largest(t, ">")


@lemma("The union bound")
def union_at_a_level(t: Theorem) -> None:
    _of_the_largest(t, ">=")


@lemma("The union bound")
def union_over_pairs(t: Theorem) -> None:
    t.given("random(A, B)", "finite(I)", "all(finite(J(i)) for i in I)")
    t.given("A => any(B(i, j) for i in I for j in J(i))")
    t.claim("P(A) <= sum(P(B(i, j)) for i in I for j in J(i))")
    t.chain("P(A)")
    t.step("<= P(any(any(B(i, j) for j in J(i)) for i in I))")
    t.step("<= sum(P(any(B(i, j) for j in J(i))) for i in I)", by=union_of_events)
    t.step("<= sum(P(B(i, j)) for i in I for j in J(i))", by=union_of_events)


@lemma("The union bound")
def union_of_a_sequence(t: Theorem) -> None:
    t.given("random(A, B)", "integer(m)", "A => any(B(i) for i in m..oo)", "summable(P(B(i)) for i in m..oo)")
    t.claim("P(A) <= sum(P(B(i)) for i in m..oo)")
    t.define("C(j) = B(j + m - 1)", "total = sum(P(B(i)) for i in m..oo)")
    with t.fix("k in 1..oo"):
        t.chain("P(any(C(j) for j in 1..k))")
        t.step("<= P(any(B(i) for i in m..k + m))")
        t.step("<= sum(P(B(i)) for i in m..k + m)", by=union_of_events)
        t.step("<= total", by=partial_sum_below_series)
    with t.fix("outcome"), t.suppose("A"):
        t.choose("i in m..oo", "B(i)")
        t.exhibit("any(C(j) for j in 1..oo)", "j = i - m + 1")
    t.chain("P(A)")
    t.step("<= P(any(C(j) for j in 1..oo))")
    t.step("<= total", by=rising_union)


@lemma("Independence")
def independent_product(t: Theorem) -> None:
    t.given("random(X, Y)", "finite(I)", "independent(X(i) for i in I)", "Y = prod(X(i) for i in I)")
    t.given("all(integrable(X(i)) for i in I)")
    t.claim("E(Y) = prod(E(X(i)) for i in I)")
    t.have("E(prod(X(i) for i in I)) = prod(E(X(i)) for i in I)", by=independence)
    t.have("integrable(Y)", by=domination(Y="abs(prod(X(i) for i in I))"))
    t.have("E(Y) = E(prod(X(i) for i in I))")


@lemma("Independence")
def independent_exponents(t: Theorem) -> None:
    t.given("random(X, Y)", "Y = sum(X(i) for i in I) + c", "finite(I)", "independent(X(i) for i in I)")
    t.given("all(integrable(exp(X(i))) for i in I)")
    t.claim("E(exp(Y)) = exp(c)*prod(E(exp(X(i))) for i in I)")
    t.have("E(prod(exp(X(i)) for i in I)) = prod(E(exp(X(i))) for i in I)", by=independence)
    t.have("exp(Y) = exp(c)*prod(exp(X(i)) for i in I)")
    t.have("integrable(exp(Y))", by=domination(Y="exp(c)*prod(exp(X(i)) for i in I)"))
    t.chain("E(exp(Y))")
    t.step("= exp(c)*E(prod(exp(X(i)) for i in I))")
    t.step("= exp(c)*prod(E(exp(X(i))) for i in I)")


@lemma("Independence")
def independent_conjunction(t: Theorem) -> None:
    t.given("random(A, B)", "finite(I)", "A <=> all(B(i) for i in I)", "independent(B(i) for i in I)")
    t.claim("P(A) = prod(P(B(i)) for i in I)")
    t.chain("P(A)")
    t.step("= P(all(B(i) for i in I))")
    t.step("= prod(P(B(i)) for i in I)", by=independent_events)


@lemma("Independence")
def independent_variances(t: Theorem) -> None:
    t.given("random(X, Y)", "Y = sum(w(i)*X(i) for i in I) + c", "finite(I)", "independent(X(i) for i in I)")
    t.given("all(integrable(X(i)^2) for i in I)")
    t.claim("integrable(Y^2)", "Var(Y) = sum(w(i)^2*Var(X(i)) for i in I)")
    t.define("T = sum(w(i)*X(i) for i in I)")
    t.have("integrable(T^2)", "Var(T) = sum(Var(w(i)*X(i)) for i in I)", by=variance_of_sum(X="lambda i: w(i)*X(i)"))
    t.have("all(Var(w(i)*X(i)) = w(i)^2*Var(X(i)) for i in I)")
    t.have("integrable(Y^2)", by=domination(Y="(T + c)^2"))
    t.have("E(Y) = E(T) + c", "Y - E(Y) = T - E(T)", "Var(Y) = Var(T)")


@lemma("Independence")
def independent_squares(t: Theorem) -> None:
    t.given("random(X, Y)", "Y = sum(w(i)*X(i) for i in I) + c", "finite(I)", "independent(X(i) for i in I)")
    t.given("all(integrable(X(i)^2) for i in I)")
    t.claim("E(Y^2) = sum(w(i)^2*Var(X(i)) for i in I) + (sum(w(i)*E(X(i)) for i in I) + c)^2")
    adding_up = independent_variances(X="X", Y="Y", w="w", c="c", I="I")
    t.have("integrable(Y^2)", "Var(Y) = sum(w(i)^2*Var(X(i)) for i in I)", by=adding_up)
    t.have("E(Y) = E(sum(w(i)*X(i) for i in I) + c)", "E(Y) = sum(w(i)*E(X(i)) for i in I) + c")
    t.have("E(Y^2) = Var(Y) + E(Y)^2")


@lemma("Independence")
def independent_and_equally_likely(t: Theorem) -> None:
    t.given("random(A, B)", "finite(I)", "A <=> all(B(i) for i in I)", "independent(B(i) for i in I)")
    t.given("all(P(B(i)) = q for i in I)", "q >= 0", "card(I) = n")
    t.claim("P(A) = q^n")
    t.define("Q(T) = card(T) in 0..oo and prod(q for i in T) = q^card(T)")
    with t.fix("k in 0..oo"):
        t.have("q^(k + 1) = q^k*q")
    t.have("Q(I)", by=subset_induction(Q="Q", S="I"))
    t.chain("P(A)")
    t.step("= prod(P(B(i)) for i in I)", by=independent_conjunction(B="B", I="I"))
    t.step("= prod(q for i in I)")
    t.step("= q^n")
