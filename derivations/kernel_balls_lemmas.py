"""Lemmas for `kernel_balls`: the arithmetic of radii and tail bounds."""

from symslt.derivations.base.elementary import exp_monotone

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The arithmetic of square roots")
def inverse_roots(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("sqrt(1/x) > 0", "sqrt(2/x) > 0", "x*sqrt(1/x)^2 == 1", "4*sqrt(1/x) <= 3*sqrt(2/x)")


@lemma("A larger factor and a slower decay weaken a tail bound")
def weaker_tail(t: Theorem) -> None:
    t.given("M <= N", "N >= 0", "x <= y")
    t.claim("M*exp(x) <= N*exp(y)")
    t.have("exp(x) <= exp(y)", by=exp_monotone)
