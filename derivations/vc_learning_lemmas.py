"""Lemmas for `vc_learning`: the arithmetic of the VC bound and of a polynomial growth."""

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The margin at which the VC bound equals a given level")
def confidence_radius(t: Theorem) -> None:
    t.given("s >= 1", "n > 0", "0 < delta < 1")
    t.define("l = log(s) + log(8/delta)", "r = 2*sqrt(2*l/n)")
    t.claim("8*s*exp(-n*r^2/8) == delta")
    t.have("l > 0", "n*r^2/8 == l", "exp(-n*r^2/8) == exp(-l)", "8*s*exp(-l) == delta")


@lemma("The logarithm of a polynomial growth")
def log_of_growth(t: Theorem) -> None:
    t.given("n >= 2", "V >= 1", "1 <= s <= n^V + 1")
    t.claim("0 <= log(2*s) <= 3*V*log(n)")
    t.have("n^V >= n")
    t.choose("x == n^V")
    t.have("x >= 2", "2*s <= x^3", "log(2*s) <= log(x^3)", "log(x^3) == 3*log(x)", "log(n^V) == V*log(n)")
