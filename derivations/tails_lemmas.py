"""Lemmas for `tails`: what a change of sign, or a mean of 0, does to a bound on exponential moments."""

from symslt.derivations.definitions import subexponential, subgaussian

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The opposite of a sub-Gaussian variable is sub-Gaussian")
def opposite_subgaussian(t: Theorem) -> None:
    t.use(subgaussian)
    t.given("random(X)", "subgaussian(X, sigma)")
    t.claim("subgaussian(-X, sigma)")
    with t.fix("s"):
        t.have("E(exp(-s*(X - E(X)))) <= exp((-s)^2*sigma^2/2)", "E(-X) == -E(X)")
        t.have("E(exp(s*(-X - E(-X)))) <= exp(s^2*sigma^2/2)")


@lemma("The opposite of a sub-exponential variable is sub-exponential")
def opposite_subexponential(t: Theorem) -> None:
    t.use(subexponential)
    t.given("random(X)", "subexponential(X, nu, b)")
    t.claim("subexponential(-X, nu, b)")
    with t.fix("abs(s) <= 1/b"):
        t.have("E(exp(-s*(X - E(X)))) <= exp((-s)^2*nu^2/2)", "E(-X) == -E(X)")
        t.have("E(exp(s*(-X - E(-X)))) <= exp(s^2*nu^2/2)")


@lemma("The exponential moments of a centred sub-Gaussian variable")
def centred_subgaussian(t: Theorem) -> None:
    t.use(subgaussian)
    t.given("random(X)", "subgaussian(X, sigma)", "E(X) == 0")
    t.claim("E(exp(s*X)) <= exp(s^2*sigma^2/2)")
    t.have("E(exp(s*(X - E(X)))) <= exp(s^2*sigma^2/2)", "exp(s*X) == exp(s*(X - E(X)))")
