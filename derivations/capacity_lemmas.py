"""Lemmas for `capacity`: classifiers from scores, the penalty, a slowly growing schedule, and two tails."""

from symslt.derivations.base.elementary import power_monotone
from symslt.derivations.base.limits import eventually_within, integer_above, slowly_growing

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("The signs of a family of scores are a class of classifiers")
def sign_class(t: Theorem) -> None:
    t.define("h(w, x) = 1 if s(w, x) >= 0 else -1", "G = {h(w) for w}")
    t.claim("any(g in G for g)", "all(g(x) in {-1, 1} for g in G for x)")
    t.claim("all(any(all(g(x) == 1 <=> s(w, x) >= 0 for x) for w) for g in G)")
    with t.fix("v"):
        t.have("h(v) in G", "any(g in G for g)")
    with t.fix("g in G"):
        t.choose("g == h(v)")
        t.have("all(g(x) == h(v, x) for x)", "all(g(x) == 1 <=> s(v, x) >= 0 for x)")
        t.have("all(g(x) in {-1, 1} for x)", "any(all(g(x) == 1 <=> s(w, x) >= 0 for x) for w)")


@lemma("A penalty of the order of the root of log(n)/n vanishes")
def penalty_vanishes(t: Theorem) -> None:
    t.given("c >= 0", "eps > 0")
    t.claim("any(all(sqrt(c*log(e*n)/n) <= eps for n in m..oo) for m in 1..oo)")
    t.have("tends(lambda n: 2*c*log(n)/n, 0)", by=slowly_growing(f="lambda n: 2*c", C="2*c", a="0"))
    t.choose("r in 1..oo", "all(abs(2*c*log(n)/n) <= eps^2 for n in r..oo)", by=eventually_within)
    with t.fix("n in r + 2..oo"):
        t.have("log(n) >= 1", "log(e*n) == 1 + log(n)", "abs(2*c*log(n)/n) <= eps^2")
        t.have("0 <= c*log(e*n)/n <= 2*c*log(n)/n", "c*log(e*n)/n <= eps^2", "sqrt(c*log(e*n)/n) <= eps")
    t.have("r + 2 in 1..oo", "all(sqrt(c*log(e*n)/n) <= eps for n in r + 2..oo)")


@lemma("A power below the first, rounded up, grows without bound but slowly")
def power_schedule(t: Theorem) -> None:
    t.given("0 < a < 1")
    t.define("k(n) = ceil(n^a)")
    t.claim("all(k(n) in 1..oo for n in 1..oo)", "tends(lambda n: (2*k(n) + 1)*log(n)/n, 0)")
    t.claim("all(any(all(k(n) >= j for n in m..oo) for m in 1..oo) for j in 1..oo)")
    with t.fix("n in 1..oo"):
        t.have("floor(-n^a) in Ints and floor(-n^a) <= -n^a < floor(-n^a) + 1", by=axiom("floor")(x="-n^a"))
        t.have("n^a >= 1", "k(n) in 1..oo", "k(n) >= n^a", "abs(2*k(n) + 1) <= 5*n^a")
    t.have("tends(lambda n: (2*k(n) + 1)*log(n)/n, 0)", by=slowly_growing(f="lambda n: 2*k(n) + 1", C="5", a="a"))
    with t.fix("j in 1..oo"):
        t.choose("r in 1..oo", "r >= j^(1/a)", by=integer_above)
        t.have("j^(1/a) > 0", "(j^(1/a))^a == j")
        with t.fix("n in r..oo"):
            t.have("(j^(1/a))^a <= n^a", by=power_monotone(x="j^(1/a)", y="n", k="a"))
            t.have("k(n) >= n^a", "k(n) >= j")
        t.exhibit("any(all(k(n) >= j for n in m..oo) for m in 1..oo)", "m = r")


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
