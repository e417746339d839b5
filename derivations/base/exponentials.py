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


@lemma("The best value makes the two terms equal")
def balanced_terms(t: Theorem) -> None:
    t.given("l > 0", "n > 0")
    t.claim("l/sqrt(2*n*l) + sqrt(2*n*l)/(2*n) == sqrt(2*l/n)")


@lemma("The margin at which the VC bound equals a given level")
def confidence_radius(t: Theorem) -> None:
    t.given("s >= 1", "n > 0", "0 < delta < 1")
    t.define("l = log(s) + log(8/delta)", "r = 2*sqrt(2*l/n)")
    t.claim("8*s*exp(-n*r^2/8) == delta")
    t.have("l > 0", "n*r^2/8 == l", "exp(-n*r^2/8) == exp(-l)", "8*s*exp(-l) == delta")


@lemma("The penalty cancels the growth of its class")
def penalty_cancels(t: Theorem) -> None:
    t.given("V >= 0", "n >= 1", "eps > 0")
    t.define("r = sqrt(8*V*log(e*n)/n)")
    t.claim("n^V*exp(-n*(eps + r)^2/8) <= exp(-V)*exp(-n*eps^2/8)")
    t.chain("n^V*exp(-n*(eps + r)^2/8)")
    t.step("<= n^V*exp(-n*r^2/8)*exp(-n*eps^2/8)")
    t.step("= exp(-V)*exp(-n*eps^2/8)")


@lemma("The slower of two exponential tails bounds both")
def slower_tail(t: Theorem) -> None:
    t.given("a >= 0", "x >= 0", "q <= p")
    t.claim("a*exp(-p) + b*(x + 1)*exp(-q) <= (a + b)*(x + 1)*exp(-q)")
    t.have("exp(-p) <= exp(-q)")
