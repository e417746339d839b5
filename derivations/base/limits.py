"""Limits of sequences: being within a margin from some index on, squeezing, and slow growth."""

from symslt.derivations.base.convergence import choose_beyond, small_as_a_power
from symslt.derivations.base.elementary import log_power
from symslt.derivations.base.inequalities import log_tangent
from symslt.derivations.base.series import eventually_near

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("Some integer exceeds any number")
def integer_above(t: Theorem) -> None:
    t.claim("any(m >= x for m in 1..oo)")
    choose_beyond(t, "k", "x", "0")
    t.exhibit("any(m >= x for m in 1..oo)", "m = k")


@lemma("A sequence that is eventually within every margin converges")
def tends_within_margins(t: Theorem) -> None:
    t.given("all(any(all(abs(a(k) - l) <= eps for k in m..oo) for m in 1..oo) for eps if eps > 0)")
    t.claim("tends(a, l)")
    with t.fix("eps > 0"):
        t.choose("m in 1..oo", "all(abs(a(k) - l) <= eps/2 for k in m..oo)")
        t.exhibit("any(all(abs(a(k) - l) < eps for k in r..oo) for r in Ints)", "r = m")
    t.have("tends(a, l)", by=axiom("tends"))


@lemma("A convergent sequence is within a margin from some positive index on")
def eventually_within(t: Theorem) -> None:
    t.given("tends(a, l)", "eps > 0")
    t.claim("any(all(abs(a(k) - l) <= eps for k in m..oo) for m in 1..oo)")
    t.choose("r in Ints", "all(abs(a(k) - l) < eps for k in r..oo)", by=eventually_near)
    t.choose("m in 1..oo", "m >= r", by=integer_above)
    t.have("all(abs(a(k) - l) <= eps for k in m..oo)")


@lemma("A multiple of a vanishing sequence is small in the end")
def multiple_vanishes(t: Theorem) -> None:
    t.given("tends(a, 0)", "c >= 0", "eps > 0")
    t.claim("any(all(c*a(n) <= eps for n in m..oo) for m in 1..oo)")
    t.choose("m in 1..oo", "all(abs(a(n)) <= eps/(c + 1) for n in m..oo)", by=eventually_within)
    with t.fix("n in m..oo"):
        t.have("abs(a(n)) <= eps/(c + 1)", "c*a(n) <= eps")
    t.have("all(c*a(n) <= eps for n in m..oo)")


@lemma("A sequence converges if its distance from the limit vanishes")
def tends_by_distance(t: Theorem) -> None:
    t.given("tends(lambda k: abs(a(k) - l), 0)")
    t.claim("tends(a, l)")
    with t.fix("eps > 0"):
        t.choose("m in 1..oo", "all(abs(abs(a(k) - l)) <= eps for k in m..oo)", by=eventually_within)
        t.exhibit("any(all(abs(a(k) - l) <= eps for k in r..oo) for r in 1..oo)", "r = m")
    t.have("tends(a, l)", by=tends_within_margins)


@lemma("A sequence converges if its distance from the limit is at most a vanishing one")
def squeezed(t: Theorem) -> None:
    t.given("tends(b, 0)", "c > 0", "all(abs(a(k) - l) <= c*b(k) for k in 1..oo)")
    t.claim("tends(a, l)")
    with t.fix("eps > 0"):
        t.choose("m in 1..oo", "all(abs(b(k)) <= eps/c for k in m..oo)", by=eventually_within)
        with t.fix("k in m..oo"):
            t.have("abs(b(k)) <= eps/c", "abs(a(k) - l) <= c*b(k)", "abs(a(k) - l) <= eps")
        t.exhibit("any(all(abs(a(k) - l) <= eps for k in r..oo) for r in 1..oo)", "r = m")
    t.have("tends(a, l)", by=tends_within_margins)


@lemma("A logarithm and a power below the first grow more slowly than n")
def slowly_growing(t: Theorem) -> None:
    t.given("0 <= a < 1", "C >= 0", "all(abs(f(n)) <= C*n^a for n in 1..oo)")
    t.claim("tends(lambda n: f(n)*log(n)/n, 0)")
    t.define("p = (1 - a)/2")
    with t.fix("n in Ints", "n >= 1"):
        t.have("abs(f(n)) <= C*n^a", "log(n) >= 0", "n^a > 0")
        t.have("log(n^p) == p*log(n)", by=log_power(x="n", y="p"))
        t.have("log(n^p) <= n^p - 1", by=log_tangent(x="n^p"))
        t.have("p*log(n) <= n^p", "log(n) <= n^p/p")
        t.chain("abs(f(n)*log(n)/n)")
        t.step("= abs(f(n))*log(n)/n")
        t.step("<= C*n^a*log(n)/n")
        t.step("<= C*n^a*(n^p/p)/n")
        t.step("= C/p*n^(-p)")
    t.have("tends(lambda n: f(n)*log(n)/n, 0)", by=small_as_a_power(p="p", c="C/p", M="1"))


@lemma("Each positive number lies between two successive powers of 2")
def dyadic_level(t: Theorem) -> None:
    t.given("u > 0")
    t.define("l = floor(log(u)/log(2))")
    t.claim("l in Ints", "2^l <= u < 2*2^l", "all(l = k for k in Ints if 2^k <= u < 2*2^k)")
    t.have("l in Ints and l <= log(u)/log(2) < l + 1", by=axiom("floor")(x="log(u)/log(2)"))
    with t.fix("k"):
        t.have("2^k <= u < 2*2^k <=> k <= log(u)/log(2) < k + 1")
