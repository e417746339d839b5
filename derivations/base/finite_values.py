"""Means of variables that take two values, or finitely many."""

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The mean over two values", "mean law")
def two_values_mean(t: Theorem) -> None:
    t.given("all(X(w) == a or X(w) == b for w)")
    t.claim("E(h(X(w)) for w ~ mu) == h(b) + (h(a) - h(b))*P(X(w) == a for w ~ mu)")
    t.have("(lambda w: h(X(w))) == (lambda w: h(b) + (h(a) - h(b))*indicator(X(w) == a))")


@lemma("The mean over two values", "mean law")
def two_values_interpolated(t: Theorem) -> None:
    t.given("all(X(w) == a or X(w) == b for w)", "a != b")
    t.claim("E(h(X(w)) for w ~ mu) == h(b) + (h(a) - h(b))*((E(X(w) for w ~ mu) - b)/(a - b))")
    t.have("(lambda w: h(X(w))) == (lambda w: h(b) + (h(a) - h(b))*((X(w) - b)/(a - b)))")


@lemma("The mean over finitely many values", "mean law")
def finite_values_mean(t: Theorem) -> None:
    t.given("finite(S)", "all(X(w) in S for w)")
    t.claim("E(h(X(w)) for w ~ mu) == sum(h(x)*P(X(w) == x for w ~ mu) for x in S)")
    t.have("(lambda w: h(X(w))) == (lambda w: sum(indicator(X(w) == x)*h(x) for x in S))")
    t.chain("E(h(X(w)) for w ~ mu)")
    t.step("= E(sum(indicator(X(w) == x)*h(x) for x in S) for w ~ mu)")
    t.step("= sum(E(indicator(X(w) == x)*h(x) for w ~ mu) for x in S)", by="E_sum")
    t.step("= sum(h(x)*P(X(w) == x for w ~ mu) for x in S)")
