"""The union bound over a finite set: for events, for their failures, and for a maximum."""

from symslt.derivations.base.sums import term_below_sum

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The union bound", "routine")
def union_of_events(t: Theorem) -> None:
    t.given("random(A)", "finite(I)")
    t.claim("P(any(A(i) for i in I)) <= sum(P(A(i)) for i in I)")
    t.have("all(indicator(A(j)) <= sum(indicator(A(i)) for i in I) for j in I)", by=term_below_sum)
    t.have("P(any(A(i) for i in I)) <= E(sum(indicator(A(i)) for i in I))")


@lemma("The union bound", "routine")
def union_of_failures(t: Theorem) -> None:
    t.given("random(A)", "finite(I)")
    t.claim("P(all(A(i) for i in I)) >= 1 - sum(P(not A(i)) for i in I)")
    t.chain("P(all(A(i) for i in I))")
    t.step("= 1 - P(any(not A(i) for i in I))")
    t.step(">= 1 - sum(P(not A(i)) for i in I)", by=union_of_events)


@lemma("The union bound", "routine")
def union_for_maximum(t: Theorem) -> None:
    t.given("random(X)", "finite(I)", "any(i in I for i)")
    t.define("M = sup(X(i) for i in I)")
    t.claim("P(M >= c) <= sum(P(X(i) >= c) for i in I)", "P(M > c) <= sum(P(X(i) > c) for i in I)")
    for relation in (">=", ">"):
        t.chain(f"P(M {relation} c)")
        t.step(f"<= P(any(X(i) {relation} c for i in I))")
        t.step(f"<= sum(P(X(i) {relation} c) for i in I)", by=union_of_events)
