"""Averages of finitely many numbers, plain or weighted: bounds, Jensen's inequality and Hoeffding's lemma."""

from symslt.derivations.base.binomials import bernoulli_mgf
from symslt.derivations.base.inequalities import exp_convex
from symslt.derivations.base.sums import sum_monotone, term_below_sum

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("A sum of positive terms is positive", "sum law")
def sum_positive(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)", "all(f(x) > 0 for x in S)")
    t.claim("sum(f(x) for x in S) > 0")
    t.choose("a in S")
    t.have("f(a) <= sum(f(x) for x in S)", by=term_below_sum)


@lemma("A bound on some numbers bounds their mean")
def mean_bounded(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "all(abs(v(i)) <= c for i in 1..n)")
    t.claim("abs(1/n*sum(v(i) for i in 1..n)) <= c")
    t.have("-n*c <= sum(v(i) for i in 1..n) <= n*c")


@lemma("Bounds on the entries bound the mean")
def mean_combination(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "all(x(i) <= p*y(i) + q*w(i) for i in 1..n)")
    t.claim("1/n*sum(x(i) for i in 1..n) <= p*(1/n*sum(y(i) for i in 1..n)) + q*(1/n*sum(w(i) for i in 1..n))")
    t.have("sum(x(i) for i in 1..n) <= sum(p*y(i) + q*w(i) for i in 1..n)", by=sum_monotone)
    t.have("sum(x(i) for i in 1..n) <= p*sum(y(i) for i in 1..n) + q*sum(w(i) for i in 1..n)")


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
