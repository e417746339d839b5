"""Probabilities of events: of a union, of what is almost sure, and of a variable's being near 0."""

from symslt.derivations.base.integrability import nonnegative_truncation

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("A probability is not negative", "fact")
def probability_nonnegative(t: Theorem) -> None:
    t.claim("P(A(z) for z ~ mu) >= 0")


@lemma("A probability is at most 1", "fact")
def probability_at_most_one(t: Theorem) -> None:
    t.claim("P(A(z) for z ~ mu) <= 1")


@lemma("The union bound for two events")
def either_event(t: Theorem) -> None:
    t.given("random(A, B, C)", "A => B or C")
    t.claim("P(A) <= P(B) + P(C)")


@lemma("What follows from an almost sure event is almost sure")
def almost_consequence(t: Theorem) -> None:
    t.given("random(A, B)", "almost(A)", "A => B")
    t.claim("almost(B)")
    t.have("P(A) <= P(B)", "P(B) <= 1")


@lemma("A variable is seldom positive and tiny")
def little_mass_near_zero(t: Theorem) -> None:
    t.given("random(U)", "eps > 0")
    t.claim("any(P(0 < U < r) <= eps for r if r > 0)")
    with t.suppose("all(P(0 < U < r) > eps for r if r > 0)"):
        t.define("V = 1/U if U > 0 else 0")
        with t.fix("k in 1..oo"):
            t.have("P(0 < U < 1/k) > eps")
            t.chain("E(indicator(U > 0)*indicator(V <= k))")
            t.step("<= E(indicator(U > 0) - indicator(0 < U < 1/k))")
            t.step("<= P(U > 0) - eps")
        t.have("P(U > 0) <= P(U > 0) - eps", by=nonnegative_truncation(W="indicator(U > 0)", U="V", c="P(U > 0) - eps"))
        t.have("False")
