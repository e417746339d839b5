"""Averages under finitely many weights, and functions of the largest of finitely many variables."""

from symslt.derivations.base.binomials import bernoulli_mgf
from symslt.derivations.base.bounds import max_attained
from symslt.derivations.base.expectation import dominated
from symslt.derivations.base.inequalities import exp_convex
from symslt.derivations.base.sums import term_below_sum
from symslt.derivations.base.tuning import best_parameter

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("A sum of positive terms is positive", "sum law")
def sum_positive(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)", "all(f(x) > 0 for x in S)")
    t.claim("sum(f(x) for x in S) > 0")
    t.choose("a in S")
    t.have("f(a) <= sum(f(x) for x in S)", by=term_below_sum)


@lemma("A minimum over a finite set is attained", "existence")
def min_attained(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)")
    t.claim("any(f(a) == inf(f(x) for x in S) for a in S)")
    t.choose("a in S", "-f(a) == sup(-f(x) for x in S)", by=max_attained(f="lambda x: -f(x)"))


@lemma("A variable with exponential moments on both sides is integrable", "mean law")
def integrable_by_moments(t: Theorem) -> None:
    t.given("integrable(exp(f(z)) for z ~ mu)", "integrable(exp(-f(z)) for z ~ mu)")
    t.claim("integrable(f(z) for z ~ mu)")
    t.have("integrable(f(z) for z ~ mu)", by=dominated(g="lambda z: exp(f(z)) + exp(-f(z))"))


@lemma("A function of a maximum is integrable if it is so of each term", "mean law")
def integrable_at_maximum(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)", "all(integrable(g(f(x, z), z) for z ~ mu) for x in S)")
    t.define("top(z) = g(sup(f(x, z) for x in S), z)", "total(z) = sum(abs(g(f(x, z), z)) for x in S)")
    t.claim("integrable(top(z) for z ~ mu)")
    with t.fix("z"):
        t.choose("a in S", "f(a, z) == sup(f(x, z) for x in S)", by=max_attained)
        t.have("abs(g(f(a, z), z)) <= total(z)", by=term_below_sum(a="a"))
        t.have("abs(top(z)) <= total(z)")
    t.have("integrable(top(z) for z ~ mu)", by=dominated(g="total"))


def _weights(t: Theorem) -> None:
    t.given("finite(S)", "all(p(k) >= 0 for k in S)", "sum(p(k) for k in S) == 1")
    t.define("m = sum(p(k)*x(k) for k in S)")


@lemma("Jensen's inequality")
def jensen_weighted(t: Theorem) -> None:
    """For an average under finitely many weights. The line of slope $c$ supports the function at the mean."""
    _weights(t)
    t.given("all(phi(x(k)) >= phi(m) + c*(x(k) - m) for k in S)")
    t.claim("phi(m) <= sum(p(k)*phi(x(k)) for k in S)")
    t.chain("phi(m)")
    t.step("= sum(p(k)*(phi(m) + c*(x(k) - m)) for k in S)")
    t.step("<= sum(p(k)*phi(x(k)) for k in S)", by="sum_monotone")


@lemma("Jensen's inequality")
def jensen_exp_weighted(t: Theorem) -> None:
    """For an average under finitely many weights."""
    _weights(t)
    t.claim("exp(m) <= sum(p(k)*exp(x(k)) for k in S)")
    t.have("exp(m) <= sum(p(k)*exp(x(k)) for k in S)", by=jensen_weighted(phi="lambda y: exp(y)", x="x", c="exp(m)"))


@lemma("Hoeffding's lemma for a law on two points")
def hoeffding_two_points(t: Theorem) -> None:
    t.given("0 <= q <= 1")
    t.claim("(1 - q)*exp(s*a) + q*exp(s*b) <= exp(s*(a + q*(b - a)) + s^2*(b - a)^2/8)")
    t.define("u = s*(b - a)")
    with t.case("0 < q < 1"):
        t.have("1 - q + q*exp(u) <= exp(q*u + u^2/8)", by=bernoulli_mgf(p="q", s="u"))
    for end in "01":
        with t.case(f"q == {end}"):
            t.have("1 - q + q*exp(u) <= exp(q*u + u^2/8)")
    t.chain("(1 - q)*exp(s*a) + q*exp(s*b)")
    t.step("= exp(s*a)*(1 - q + q*exp(u))")
    t.step("<= exp(s*a)*exp(q*u + u^2/8)")
    t.step("= exp(s*(a + q*(b - a)) + s^2*(b - a)^2/8)")


@lemma("Hoeffding's lemma")
def hoeffding_weighted(t: Theorem) -> None:
    """For an average under finitely many weights."""
    _weights(t)
    t.given("all(a <= x(k) <= b for k in S)")
    t.define("M = sum(p(k)*exp(s*x(k)) for k in S)")
    t.claim("M <= exp(s*m + s^2*(b - a)^2/8)", "log(M) <= s*m + s^2*(b - a)^2/8")
    t.have("sum(p(k)*a for k in S) <= m", "m <= sum(p(k)*b for k in S)", by="sum_monotone")
    t.have("a <= m <= b")
    with t.case("a == b"):
        t.have("M <= sum(p(k)*exp(s*m) for k in S)", by="sum_monotone")
        t.have("M <= exp(s*m)", "M <= exp(s*m + s^2*(b - a)^2/8)")
    with t.case("a < b"):
        t.define("q(y) = (y - a)/(b - a)", "chord(y) = (1 - q(y))*exp(s*a) + q(y)*exp(s*b)")
        with t.fix("k in S"):
            t.have(
                "exp(q(x(k))*(s*b) + (1 - q(x(k)))*(s*a)) <= chord(x(k))", by=exp_convex(s="q(x(k))", x="s*b", y="s*a")
            )
            t.have("q(x(k))*(s*b) + (1 - q(x(k)))*(s*a) == s*x(k)", "exp(s*x(k)) <= chord(x(k))")
            t.have("p(k)*exp(s*x(k)) <= p(k)*chord(x(k))")
        t.chain("M")
        t.step("<= sum(p(k)*chord(x(k)) for k in S)", by="sum_monotone")
        t.step("= chord(m)")
        t.step("<= exp(s*(a + q(m)*(b - a)) + s^2*(b - a)^2/8)", by=hoeffding_two_points(q="q(m)"))
        t.step("= exp(s*m + s^2*(b - a)^2/8)")
    t.have("exp(sum(p(k)*(s*x(k)) for k in S)) <= M", by=jensen_exp_weighted(x="lambda k: s*x(k)", p="p", S="S"))
    t.have("M > 0")


@lemma("The infimum over a free parameter", "power law")
def infimum_of_tradeoff(t: Theorem) -> None:
    t.given("a >= 0", "b >= 0", "all(x <= a/s + b*s for s if s > 0)")
    t.claim("x <= 2*sqrt(a*b)")
    with t.fix("s > 0"):
        t.have("x <= a/s + b*s", "s*x <= a + s^2*sqrt(2*b)^2/2")
    t.have("x <= sqrt(2*b)*sqrt(2*a)", by=best_parameter(r="sqrt(2*b)", a="a", x="x"))
