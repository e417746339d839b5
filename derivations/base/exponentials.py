"""The exponential of an absolute value or a supremum, as it occurs in bounds on exponential moments."""

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The exponential is convex")
def exp_midpoint(t: Theorem) -> None:
    t.claim("exp(x + y) <= (exp(2*x) + exp(2*y))/2")


@lemma("One of the two signs gives the absolute value")
def exp_of_abs(t: Theorem) -> None:
    t.claim("exp(s*abs(x)) <= exp(s*x) + exp(-s*x)")
    with t.case("x >= 0"):
        t.have("exp(s*abs(x)) == exp(s*x)", "exp(s*abs(x)) <= exp(s*x) + exp(-s*x)")
    with t.case("x < 0"):
        t.have("exp(s*abs(x)) == exp(-s*x)", "exp(s*abs(x)) <= exp(s*x) + exp(-s*x)")


@lemma("Taking logarithms")
def taking_logarithms(t: Theorem) -> None:
    t.given("s > 0", "c > 0", "exp(s*x) <= c*exp(y)")
    t.claim("x <= log(c)/s + y/s")
    t.have("c*exp(y) == exp(log(c) + y)", "s*x <= log(c) + y")


@lemma("The exponential keeps suprema")
def exp_of_sup(t: Theorem) -> None:
    t.given("s > 0", "any(x in S for x)", "bounded_above(f(x) for x in S)", "all(exp(s*f(x)) <= c for x in S)")
    t.define("M = sup(f(x) for x in S)")
    t.claim("exp(s*M) <= c")
    t.choose("a in S")
    t.have("0 < exp(s*f(a)) <= c")
    with t.fix("x in S"):
        t.have("exp(s*f(x)) <= c", "f(x) <= log(c)/s")
    t.have("M <= log(c)/s", "exp(s*M) <= c")
