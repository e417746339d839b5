"""Steps of logic, to cite where the search does not find the term to put in."""

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("Equal arguments give equal values")
def equal_arguments(t: Theorem) -> None:
    t.given("u == v")
    t.claim("Q(u) == Q(v)")


@lemma("An example shows that there is one")
def exhibited(t: Theorem) -> None:
    t.given("Q(a)")
    t.claim("any(Q(x) for x)")


@lemma("What holds of all holds of one")
def instance(t: Theorem) -> None:
    t.given("all(Q(x) for x)")
    t.claim("Q(a)")
