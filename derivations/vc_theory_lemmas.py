"""Lemmas for `vc_theory`: the best value of the parameter in a bound on the expected deviation."""

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The best value makes the two terms equal")
def balanced_terms(t: Theorem) -> None:
    t.given("l > 0", "n > 0")
    t.claim("l/sqrt(2*n*l) + sqrt(2*n*l)/(2*n) == sqrt(2*l/n)")
