"""Entropy and the divergences between two mass functions on a finite set, with the inequalities between them.

Where a mass may be 0, its term is 0. Each such inequality is also stated for positive masses, as a proof writes it.
"""

from symslt.derivations.base.averages import hoeffding_weighted
from symslt.derivations.base.inequalities import gibbs_term

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

_P = ("finite(S)", "all(p(x) >= 0 for x in S)", "sum(p(x) for x in S) = 1")
_Q = ("all(q(x) >= 0 for x in S)", "sum(q(x) for x in S) = 1")
_Q_POSITIVE = ("all(q(x) > 0 for x in S)", "sum(q(x) for x in S) = 1")


@definition("Entropy", notation=r"H_{#2}(#1)")
def entropy(d: Definition) -> None:
    """The entropy of a mass function $p$ on a finite set $S$ is measured in nats, with $0 \\log 0 = 0$."""
    d.given(*_P)
    d.means("entropy(p, S)", "-sum(p(x)*log(p(x)) if p(x) > 0 else 0 for x in S)")


@definition("Relative entropy on a finite set", notation=r"\operatorname{KL}_{#3}(#1 \,\|\, #2)")
def KL_finite(d: Definition) -> None:
    """The Kullback-Leibler divergence of two mass functions is defined if $q$ is positive wherever $p$ is."""
    d.given(*_P, *_Q)
    d.means("KL_finite(p, q, S)", "sum(p(x)*log(p(x)/q(x)) if p(x) > 0 else 0 for x in S)")


@definition("Total variation on a finite set", notation=r"\operatorname{TV}_{#3}(#1, #2)")
def TV_finite(d: Definition) -> None:
    d.given(*_P, *_Q)
    d.means("TV_finite(p, q, S)", "1/2*sum(abs(p(x) - q(x)) for x in S)")


@definition("Hellinger distance on a finite set", notation=r"\operatorname{H}_{#3}(#1, #2)")
def hellinger_finite(d: Definition) -> None:
    """The Hellinger distance is scaled so that it is at most $1$."""
    d.given(*_P, *_Q)
    d.means("hellinger_finite(p, q, S)", "sqrt(1/2*sum((sqrt(p(x)) - sqrt(q(x)))^2 for x in S))")


@definition("Chi-square divergence on a finite set", notation=r"\chi^2_{#3}(#1 \,\|\, #2)")
def chi_square_finite(d: Definition) -> None:
    d.given(*_P, *_Q_POSITIVE)
    d.means("chi_square_finite(p, q, S)", "sum((p(x) - q(x))^2/q(x) for x in S)")


def _positive_masses(t: Theorem) -> None:
    t.given("finite(S)", "all(p(x) > 0 for x in S)", "sum(p(x) for x in S) = 1", *_Q_POSITIVE)
    t.define("K = sum(p(x)*log(p(x)/q(x)) for x in S)")


def _any_masses(t: Theorem) -> None:
    t.given(*_P, *_Q, "all(p(x) > 0 => q(x) > 0 for x in S)")
    t.define("k(x) = (p(x)*log(p(x)/q(x)) if p(x) > 0 else 0)", "K = sum(k(x) for x in S)")


@lemma("A term of relative entropy lies above its tangents")
def entropy_term_above_tangent(t: Theorem) -> None:
    t.given("p >= 0", "q >= 0", "p > 0 => q > 0", "c > 0")
    t.claim("(p*log(p/q) if p > 0 else 0) >= p*log(c) + p - c*q")
    with t.suppose("p > 0"):
        t.have("p*(log(p) - log(c*q)) >= p - c*q", by=gibbs_term(p="p", q="c*q"))
        t.have("p*log(p/q) >= p*log(c) + p - c*q")


@lemma("Young's inequality for relative entropy")
def entropy_term_young(t: Theorem) -> None:
    t.given("p >= 0", "q >= 0", "p > 0 => q > 0", "w > 0")
    t.define("k = (p*log(p/q) if p > 0 else 0)")
    t.claim("p*h <= k + p*log(w) + q*exp(h)/w - p")
    t.have("k >= p*log(exp(h)/w) + p - exp(h)/w*q", by=entropy_term_above_tangent(c="exp(h)/w"))
    t.have("log(exp(h)/w) = h - log(w)")


@lemma("A term of relative entropy lies below a parabola")
def entropy_term_below_square(t: Theorem) -> None:
    t.given("p >= 0", "q > 0", "w > 0")
    t.claim("(p*log(p/q) if p > 0 else 0) <= p*log(w) + ((p - q)^2/q + 2*p - q)/w - p")
    t.have("((p - q)^2/q + 2*p - q)/w = p*(p/(q*w))")
    with t.suppose("p > 0"):
        t.have("log(p/(q*w)) <= p/(q*w) - 1", "log(p/(q*w)) = log(p/q) - log(w)")
        t.have("p*log(p/q) <= p*log(w) + p*(p/(q*w)) - p")


@lemma("A term of relative entropy against one of the Hellinger distance")
def entropy_term_above_roots(t: Theorem) -> None:
    t.given("p >= 0", "q >= 0", "p > 0 => q > 0")
    t.claim("(sqrt(p) - sqrt(q))^2 <= (p*log(p/q) if p > 0 else 0) - p + q")
    with t.suppose("p > 0"):
        t.choose("a > 0", "a = sqrt(p)")
        t.choose("b > 0", "b = sqrt(q)")
        t.have("a*(log(a) - log(b)) >= a - b", by=gibbs_term(p="a", q="b"))
        t.have("p = a^2", "q = b^2", "log(p/q) = 2*(log(a) - log(b))", "(a - b)^2 <= 2*a^2*(log(a) - log(b)) - p + q")
        t.have("(sqrt(p) - sqrt(q))^2 <= p*log(p/q) - p + q")


@lemma("A term of relative entropy against one of the affinity")
def entropy_term_above_affinity(t: Theorem) -> None:
    t.given("p >= 0", "q >= 0", "p > 0 => q > 0", "c > 0")
    t.claim("(p*log(p/q) if p > 0 else 0)/2 - p*log(c) >= p - c*(sqrt(p)*sqrt(q))")
    with t.suppose("p > 0"):
        t.choose("a > 0", "a = sqrt(p)")
        t.choose("b > 0", "b = sqrt(q)")
        t.have("a*(log(a) - log(c*b)) >= a - c*b", by=gibbs_term(p="a", q="c*b"))
        t.have("p = a^2", "q = b^2", "log(p/q) = 2*(log(a) - log(b))", "log(c*b) = log(c) + log(b)")
        t.have("a^2*(log(a) - log(c*b)) >= a^2 - c*a*b", "p*log(p/q)/2 - p*log(c) >= p - c*(sqrt(p)*sqrt(q))")


@lemma("Gibbs' inequality", "routine", "divergence bound")
def gibbs_for_masses(t: Theorem) -> None:
    _any_masses(t)
    t.claim("K >= 0")
    t.have("all(k(x) >= p(x) - q(x) for x in S)", "K >= sum(p(x) - q(x) for x in S)")


@lemma("Gibbs' inequality", "routine")
def gibbs_for_positive_masses(t: Theorem) -> None:
    t.given("finite(S)", "all(p(x) > 0 for x in S)", "all(q(x) > 0 for x in S)")
    t.given("sum(q(x) for x in S) <= sum(p(x) for x in S)")
    t.claim("sum(p(x)*log(p(x)/q(x)) for x in S) >= 0")
    t.have("sum(p(x)*log(p(x)/q(x)) for x in S) >= sum(p(x) - q(x) for x in S)")


@lemma("Gibbs' inequality", "routine")
def gibbs_for_cross_entropy(t: Theorem) -> None:
    t.given("finite(S)", "all(p(x) > 0 for x in S)", "all(q(x) > 0 for x in S)")
    t.given("sum(q(x) for x in S) <= sum(p(x) for x in S)")
    t.claim("sum(p(x)*log(q(x)) for x in S) <= sum(p(x)*log(p(x)) for x in S)")
    t.have("sum(p(x)*log(p(x)) - p(x)*log(q(x)) for x in S) >= sum(p(x) - q(x) for x in S)")


@lemma("The log-sum inequality", "routine")
def log_sum_inequality(t: Theorem) -> None:
    t.given("finite(S)", "S != {}", "all(p(x) > 0 for x in S)", "all(q(x) > 0 for x in S)")
    t.define("a = sum(p(x) for x in S)", "b = sum(q(x) for x in S)")
    t.claim("sum(p(x)*log(p(x)/q(x)) for x in S) >= a*log(a/b)")
    t.have("a > 0", "b > 0")
    t.choose("c > 0", "c = a/b")
    t.have("sum(p(x)*log(p(x)/q(x)) for x in S) >= sum(p(x)*log(c) + p(x) - c*q(x) for x in S)")
    t.have("sum(p(x)*log(c) + p(x) - c*q(x) for x in S) = a*log(c) + a - c*b", "c*b = a")


# Matching goes from left to right, and the first two terms tell p, q and h.
@lemma("The Donsker-Varadhan inequality", "routine")
def donsker_varadhan_for_masses(t: Theorem) -> None:
    _any_masses(t)
    t.define("W = sum(q(x)*exp(h(x)) for x in S)")
    t.claim("W > 0", "K + log(W) - sum(p(x)*h(x) for x in S) >= 0")
    t.have("exp(sum(q(x)*h(x) for x in S)) <= W", by="jensen_exp_weighted")
    t.choose("w > 0", "w = W")
    with t.fix("x in S"):
        young = entropy_term_young(p="p(x)", q="q(x)", h="h(x)", w="w")
        t.have("p(x)*h(x) <= k(x) + p(x)*log(w) + q(x)*exp(h(x))/w - p(x)", by=young)
    t.chain("sum(p(x)*h(x) for x in S)")
    t.step("<= sum(k(x) + p(x)*log(w) + q(x)*exp(h(x))/w - p(x) for x in S)")
    t.step("= K + log(w) + W/w - 1")
    t.step("= K + log(W)")


@lemma("The Donsker-Varadhan inequality", "routine")
def donsker_varadhan_for_positive_masses(t: Theorem) -> None:
    _positive_masses(t)
    t.define("W = sum(q(x)*exp(h(x)) for x in S)")
    t.claim("W > 0", "K + log(W) - sum(p(x)*h(x) for x in S) >= 0")
    t.have("K = sum(p(x)*log(p(x)/q(x)) if p(x) > 0 else 0 for x in S)")
    t.have("W > 0", "sum(p(x)*h(x) for x in S) <= K + log(W)", by=donsker_varadhan_for_masses(p="p", q="q", h="h"))


@lemma("Pinsker's inequality", "routine", "divergence bound")
def pinsker_for_masses(t: Theorem) -> None:
    _any_masses(t)
    t.define("V = sum(abs(p(x) - q(x)) for x in S)")
    t.claim("K >= 0", "V^2 <= 2*K", "V/2 <= sqrt(K/2)")
    t.define("h(x) = (1 if p(x) >= q(x) else -1)")
    t.have("V = sum(p(x)*h(x) - q(x)*h(x) for x in S)")
    with t.fix("s"):
        t.define("W = sum(q(x)*exp(s*h(x)) for x in S)")
        scaled = donsker_varadhan_for_masses(p="p", q="q", h="lambda x: s*h(x)")
        t.have("W > 0 and sum(p(x)*(s*h(x)) for x in S) <= K + log(W)", by=scaled)
        t.have("log(W) <= s*sum(q(x)*h(x) for x in S) + s^2/2", by=hoeffding_weighted(p="q", x="h", a="-1", b="1"))
        t.have("s*V <= K + s^2/2")
    t.have("V*V <= K + V^2/2", "V^2 <= 2*K", "K >= 0", "V/2 <= sqrt(K/2)")


@lemma("Pinsker's inequality", "routine")
def pinsker_for_positive_masses(t: Theorem) -> None:
    _positive_masses(t)
    t.define("V = sum(abs(p(x) - q(x)) for x in S)")
    t.claim("K >= 0", "V^2 <= 2*K", "V/2 <= sqrt(K/2)")
    t.have("K = sum(p(x)*log(p(x)/q(x)) if p(x) > 0 else 0 for x in S)")
    t.have("V^2 <= 2*K", by=pinsker_for_masses(p="p", q="q"))
    t.have("K >= 0", "V/2 <= sqrt(K/2)")


@lemma("Relative entropy is at most the chi-square divergence", "routine", "divergence bound")
def chi_square_bound_for_masses(t: Theorem) -> None:
    t.given(*_P, *_Q_POSITIVE)
    t.define("k(x) = (p(x)*log(p(x)/q(x)) if p(x) > 0 else 0)", "K = sum(k(x) for x in S)")
    t.define("C = sum((p(x) - q(x))^2/q(x) for x in S)")
    t.claim("K <= log(1 + C)", "K <= C")
    t.have("C >= 0")
    t.choose("w > 0", "w = 1 + C")
    with t.fix("x in S"):
        parabola = entropy_term_below_square(p="p(x)", q="q(x)", w="w")
        t.have("k(x) <= p(x)*log(w) + ((p(x) - q(x))^2/q(x) + 2*p(x) - q(x))/w - p(x)", by=parabola)
    t.chain("K")
    t.step("<= sum(p(x)*log(w) + ((p(x) - q(x))^2/q(x) + 2*p(x) - q(x))/w - p(x) for x in S)")
    t.step("= log(w) + (C + 1)/w - 1")
    t.step("= log(1 + C)")
    t.have("log(1 + C) <= C")


@lemma("Relative entropy is at most the chi-square divergence", "routine", "divergence bound")
def chi_square_bound_for_positive_masses(t: Theorem) -> None:
    _positive_masses(t)
    t.define("C = sum((p(x) - q(x))^2/q(x) for x in S)")
    t.claim("K <= log(1 + C)", "K <= C")
    t.have("K = sum(p(x)*log(p(x)/q(x)) if p(x) > 0 else 0 for x in S)")
    t.have("K <= log(1 + C)", "K <= C", by=chi_square_bound_for_masses(p="p", q="q"))


@lemma("Total variation bounds a difference of means", "divergence bound")
def variation_for_weighted_sums(t: Theorem) -> None:
    t.given("finite(S)", "sum(p(x) for x in S) = 1", "sum(q(x) for x in S) = 1", "all(a <= h(x) <= b for x in S)")
    t.define("gap = sum(p(x)*h(x) for x in S) - sum(q(x)*h(x) for x in S)")
    t.claim("abs(gap) <= (b - a)/2*sum(abs(p(x) - q(x)) for x in S)")
    t.define("g(x) = (p(x) - q(x))*(h(x) - (a + b)/2)")
    t.have("gap = sum(g(x) for x in S)", "all(abs(g(x)) <= (b - a)/2*abs(p(x) - q(x)) for x in S)")
    t.have("abs(sum(g(x) for x in S)) <= sum((b - a)/2*abs(p(x) - q(x)) for x in S)")


@lemma("Total variation against the chi-square divergence", "divergence bound")
def variation_below_chi_square_for_masses(t: Theorem) -> None:
    t.given(*_P, *_Q_POSITIVE)
    t.define("V = sum(abs(p(x) - q(x)) for x in S)", "C = sum((p(x) - q(x))^2/q(x) for x in S)")
    t.claim("V^2 <= C")
    t.have("V^2 <= C*sum(q(x) for x in S)", by="cauchy_schwarz_three_sums")


@lemma("The Hellinger distance against total variation", "routine", "divergence bound")
def hellinger_bounds_for_masses(t: Theorem) -> None:
    t.given(*_P, *_Q)
    t.define("V = sum(abs(p(x) - q(x)) for x in S)", "H = sum((sqrt(p(x)) - sqrt(q(x)))^2 for x in S)")
    t.claim("0 <= H <= V", "V <= 2", "V^2 <= H*(4 - H)", "V <= 2*sqrt(H)")
    t.have("0 <= H", "H <= V", "V <= sum(p(x) + q(x) for x in S)")
    t.define("G = sum((sqrt(p(x)) + sqrt(q(x)))^2 for x in S)")
    t.have("G = sum(2*p(x) + 2*q(x) - (sqrt(p(x)) - sqrt(q(x)))^2 for x in S)", "G = 4 - H")
    t.have("V^2 <= H*G", by="cauchy_schwarz_three_sums")
    t.have("V^2 <= H*(4 - H)", "V <= 2*sqrt(H)")


@lemma("The Hellinger distance against relative entropy", "routine", "divergence bound")
def hellinger_below_divergence_for_masses(t: Theorem) -> None:
    _any_masses(t)
    t.claim("sum((sqrt(p(x)) - sqrt(q(x)))^2 for x in S) <= K")
    t.have("all((sqrt(p(x)) - sqrt(q(x)))^2 <= k(x) - p(x) + q(x) for x in S)", by=entropy_term_above_roots)
    t.have("sum((sqrt(p(x)) - sqrt(q(x)))^2 for x in S) <= sum(k(x) - p(x) + q(x) for x in S)")


@lemma("The Bretagnolle-Huber inequality", "divergence bound")
def bretagnolle_huber_for_masses(t: Theorem) -> None:
    _any_masses(t)
    t.define("V = sum(abs(p(x) - q(x)) for x in S)", "H = sum((sqrt(p(x)) - sqrt(q(x)))^2 for x in S)")
    t.claim("V/2 <= sqrt(1 - exp(-K))", "V/2 <= 1 - exp(-K)/2", "exp(-K/2) <= 1 - H/2")
    t.define("r(x) = sqrt(p(x))*sqrt(q(x))", "B = sum(r(x) for x in S)")
    t.have("H = sum(p(x) + q(x) - 2*r(x) for x in S)", "H = 2 - 2*B")
    t.choose("c = exp(K/2)")
    t.have("c > 0", "log(c) = K/2")
    with t.fix("x in S"):
        t.have("k(x)/2 - p(x)*log(c) >= p(x) - c*r(x)", by=entropy_term_above_affinity(p="p(x)", q="q(x)", c="c"))
    t.have("sum(k(x)/2 - p(x)*log(c) for x in S) >= sum(p(x) - c*r(x) for x in S)", "1 <= c*B")
    t.have("exp(-K/2)*c = 1", "exp(-K/2) <= B", "exp(-K) <= B^2")
    t.have("V^2 <= H*(4 - H)", by=hellinger_bounds_for_masses(p="p", q="q"))
    t.have("(V/2)^2 <= 1 - exp(-K)")


@lemma("Entropy is largest for the uniform law", "routine")
def entropy_range_for_masses(t: Theorem) -> None:
    t.given(*_P)
    t.define("k(x) = (p(x)*log(p(x)) if p(x) > 0 else 0)", "H = -sum(k(x) for x in S)")
    t.claim("card(S) >= 1", "0 <= H <= log(card(S))")
    t.have("any(x in S for x)", "card(S) >= 1")
    t.choose("m >= 1", "m = card(S)")
    t.have("all(p(x) <= 1 for x in S)", by="term_below_sum")
    t.have("all(k(x) <= 0 for x in S)", "H >= 0")
    with t.fix("x in S"):
        tangent = entropy_term_above_tangent(p="p(x)", q="1", c="1/m")
        t.have("k(x) >= p(x)*log(1/m) + p(x) - 1/m", by=tangent)
        t.have("log(1/m) = -log(m)", "k(x) >= p(x) - 1/m - p(x)*log(m)")
    t.have("sum(k(x) for x in S) >= sum(p(x) - 1/m - p(x)*log(m) for x in S)")
    t.have("sum(p(x) - 1/m - p(x)*log(m) for x in S) = 1 - card(S)/m - log(m)", "H <= log(card(S))")


@lemma("Entropy is largest for the uniform law", "routine")
def entropy_range_for_positive_masses(t: Theorem) -> None:
    t.given("finite(S)", "all(p(x) > 0 for x in S)", "sum(p(x) for x in S) = 1")
    t.define("H = -sum(p(x)*log(p(x)) for x in S)")
    t.claim("card(S) >= 1", "0 <= H <= log(card(S))")
    t.have("H = -sum(p(x)*log(p(x)) if p(x) > 0 else 0 for x in S)")
    t.have("card(S) >= 1", "0 <= H <= log(card(S))", by=entropy_range_for_masses(p="p", S="S"))
