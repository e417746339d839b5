"""Lemmas for `variance_bounds`: the scalar inequalities behind the bounds of Bennett and Bernstein."""

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The remainder of the exponential grows faster than a square")
def exp_remainder(t: Theorem) -> None:
    t.given("x <= u", "u > 0")
    t.claim("exp(x) <= 1 + x + x^2*(exp(u) - 1 - u)/u^2")
    with t.case("x <= 0"):
        t.have("exp(x) <= 1 + x + x^2/2", "(exp(u) - 1 - u)/u^2 >= 1/2")
        t.have("exp(x) <= 1 + x + x^2*(exp(u) - 1 - u)/u^2")
    with t.case("x > 0"):
        t.have("(exp(x) - 1 - x)/x^2 <= (exp(u) - 1 - u)/u^2")
        t.have("exp(x) <= 1 + x + x^2*(exp(u) - 1 - u)/u^2")


@lemma("Bennett's exponent is at least Bernstein's")
def bennett_exponent(t: Theorem) -> None:
    t.given("u >= 0")
    t.claim("(1 + u)*log(1 + u) - u >= u^2/(2 + 2*u/3)")
