"""Lemmas for `convex_losses`: a derivative at 0, and the least conditional risk of the exponential loss."""

from symslt.derivations.definitions import derivative_at_zero

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("A line is the tangent if the error is of the second order")
def slope_by_remainder(t: Theorem) -> None:
    t.use(derivative_at_zero)
    t.given("c > 0", "all(abs(g(x) - g(0) - d*x) <= (c*x)^2 for x in Reals if c*abs(x) <= 1)")
    t.claim("slope(g, d)")
    with t.fix("eps > 0"):
        t.choose("u == min(1/c, eps/c^2)")
        t.have("u > 0", "c*u <= 1", "c^2*u <= eps")
        with t.fix("abs(x) <= u"):
            t.have("c*abs(x) <= 1", "c^2*abs(x) <= eps", "(c*x)^2 <= eps*abs(x)")
            t.have("abs(g(x) - g(0) - d*x) <= eps*abs(x)")
        t.have("any(all(abs(g(x) - g(0) - d*x) <= eps*abs(x) for x in Reals if abs(x) <= r) for r if r > 0)")


@lemma("The arithmetic and geometric means")
def means_of_two(t: Theorem) -> None:
    t.given("x >= 0", "y >= 0", "q^2 == x*y")
    t.claim("x/2*exp(-t) + y/2*exp(t) >= q")
    t.have("exp(t)*exp(-t) == 1", "x*exp(-t) + y*exp(t) >= 0")
    t.have("(x*exp(-t) + y*exp(t))^2 == 4*x*y + (x*exp(-t) - y*exp(t))^2")
