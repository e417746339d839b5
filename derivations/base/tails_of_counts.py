"""Chernoff's bounds on the tails of the binomial and Poisson laws. The search tries them in this order."""

from symslt.derivations.base.binomials import bernoulli_poisson
from symslt.derivations.base.distributions import chernoff_under_a_law

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

ABOVE, BELOW = "x >= c", "x <= c"
BINOMIAL, POISSON = "Binomial(n, p)", "Poisson(m)"


def by_chernoff(t: Theorem, event: str, law: str, s: str, cumulant: str) -> None:
    """The step from a bound `exp(cumulant)` on the exponential moment at s, which is in sight, to one on a tail."""
    chernoff = chernoff_under_a_law(A=f"lambda x: {event}", nu=law, s=s, c="c", K=cumulant)
    t.have(f"P({event} for x ~ {law}) <= exp({cumulant} - ({s})*c)", by=chernoff)


@lemma("A power of a number below an exponential")
def power_below_exponential(t: Theorem) -> None:
    t.given("n >= 0", "0 < y <= exp(K)")
    t.claim("y^n <= exp(n*K)")
    t.have("log(y) <= K", "n*log(y) <= n*K")


@lemma("A binomial law has the exponential moments of a bounded sum")
def binomial_law_cumulant(t: Theorem) -> None:
    t.given("n in 0..oo", "0 <= p <= 1", "1 - p + p*exp(s) <= exp(K)")
    t.claim(f"E(exp(s*x) for x ~ {BINOMIAL}) <= exp(n*K)")
    t.have("1 - p + p*exp(s) > 0")
    t.have("(1 - p + p*exp(s))^n <= exp(n*K)", by=power_below_exponential(y="1 - p + p*exp(s)"))


def _hoeffding(t: Theorem, event: str, side: str) -> None:
    t.given("n in 1..oo", "0 <= p <= 1", side)
    t.claim(f"P({event} for x ~ {BINOMIAL}) <= exp(-2*(c - n*p)^2/n)")
    t.choose("s", "s == 4*(c - n*p)/n")
    t.have("1 - p + p*exp(s) <= exp(p*s + s^2/8)")
    t.have(f"E(exp(s*x) for x ~ {BINOMIAL}) <= exp(n*(p*s + s^2/8))", by=binomial_law_cumulant(K="p*s + s^2/8"))
    t.have("s >= 0" if event == ABOVE else "s <= 0")
    by_chernoff(t, event, BINOMIAL, "s", "n*(p*s + s^2/8)")
    t.have("n*(p*s + s^2/8) - s*c == -2*(c - n*p)^2/n")


@lemma("Hoeffding's bound on the upper tail of a binomial law", "distribution law")
def binomial_law_hoeffding_above(t: Theorem) -> None:
    _hoeffding(t, ABOVE, "c >= n*p")


@lemma("Hoeffding's bound on the lower tail of a binomial law", "distribution law")
def binomial_law_hoeffding_below(t: Theorem) -> None:
    _hoeffding(t, BELOW, "c <= n*p")


@lemma("The tails of a law with at most a Poisson law's exponential moments")
def poisson_like_tails(t: Theorem) -> None:
    t.given("all(E(exp(s*x) for x ~ nu) <= exp(m*(exp(s) - 1)) for s)", "m > 0")
    t.define(f"above = P({ABOVE} for x ~ nu)", f"below = P({BELOW} for x ~ nu)")
    t.claim("c >= m => above <= exp(c - m - c*log(c/m))", "0 < c <= m => below <= exp(c - m - c*log(c/m))")
    t.claim("c >= m => above <= exp(-(c - m)^2/(c + m))", "c <= m => below <= exp(-(c - m)^2/(2*m))")
    for event, side, sign in ((ABOVE, "c >= m", ">="), (BELOW, "0 < c <= m", "<=")):
        with t.suppose(side):
            t.have(f"log(c/m) {sign} 0", "E(exp(log(c/m)*x) for x ~ nu) <= exp(m*(exp(log(c/m)) - 1))")
            t.have("m*(exp(log(c/m)) - 1) == c - m", "E(exp(log(c/m)*x) for x ~ nu) <= exp(c - m)")
            by_chernoff(t, event, "nu", "log(c/m)", "c - m")
    with t.suppose("c >= m"):
        t.have("log(c/m) >= 2*(c - m)/(c + m)", "c - m - c*log(c/m) <= -(c - m)^2/(c + m)")
        t.have("above <= exp(-(c - m)^2/(c + m))")
    with t.suppose("c <= m"):
        t.choose("u", "u == (c - m)/m")
        t.have("u <= 0", "exp(u) - 1 <= u + u^2/2", "m*(exp(u) - 1) <= m*(u + u^2/2)")
        t.have("E(exp(u*x) for x ~ nu) <= exp(m*(exp(u) - 1))", "E(exp(u*x) for x ~ nu) <= exp(m*(u + u^2/2))")
        by_chernoff(t, BELOW, "nu", "u", "m*(u + u^2/2)")
        t.have("m*(u + u^2/2) - u*c == -(c - m)^2/(2*m)", "below <= exp(-(c - m)^2/(2*m))")


@lemma("A binomial law has at most a Poisson law's exponential moments")
def binomial_law_below_poisson(t: Theorem) -> None:
    t.given("n in 0..oo", "0 <= p <= 1")
    t.claim(f"all(E(exp(s*x) for x ~ {BINOMIAL}) <= exp(n*p*(exp(s) - 1)) for s)")
    with t.fix("s"):
        t.have("1 - p + p*exp(s) <= exp(p*(exp(s) - 1))", by=bernoulli_poisson(p="p", s="s"))
        t.have(f"E(exp(s*x) for x ~ {BINOMIAL}) <= exp(n*p*(exp(s) - 1))", by=binomial_law_cumulant(K="p*(exp(s) - 1)"))


def _like_poisson(t: Theorem, law: str, event: str, side: str, exponent: str) -> None:
    """`side` and `exponent` have M for the mean."""
    mean = "(n*p)" if law == BINOMIAL else "m"
    t.given(*(["n in 0..oo", "0 <= p <= 1"] if law == BINOMIAL else []), f"{mean} > 0", side.replace("M", mean))
    claim = f"P({event} for x ~ {law}) <= exp({exponent.replace('M', mean)})"
    t.claim(claim)
    moments = f"all(E(exp(s*x) for x ~ {law}) <= exp({mean}*(exp(s) - 1)) for s)"
    t.have(moments, by=[binomial_law_below_poisson] if law == BINOMIAL else [])
    t.have(claim, by=poisson_like_tails(nu=law, m=mean, c="c"))


@lemma("Chernoff's multiplicative bound on the upper tail of a binomial law", "distribution law")
def binomial_law_relative_above(t: Theorem) -> None:
    _like_poisson(t, BINOMIAL, ABOVE, "c >= M", "-(c - M)^2/(c + M)")


@lemma("Chernoff's multiplicative bound on the lower tail of a binomial law", "distribution law")
def binomial_law_relative_below(t: Theorem) -> None:
    _like_poisson(t, BINOMIAL, BELOW, "c <= M", "-(c - M)^2/(2*M)")


@lemma("Poisson's bound on the upper tail of a binomial law", "distribution law")
def binomial_law_poisson_above(t: Theorem) -> None:
    _like_poisson(t, BINOMIAL, ABOVE, "c >= M", "c - M - c*log(c/M)")


@lemma("Poisson's bound on the lower tail of a binomial law", "distribution law")
def binomial_law_poisson_below(t: Theorem) -> None:
    _like_poisson(t, BINOMIAL, BELOW, "0 < c <= M", "c - M - c*log(c/M)")


def _by_relative_entropy(t: Theorem, event: str, side: str, sign: str) -> None:
    t.given("n in 1..oo", "0 < p < 1", side)
    t.claim(f"P({event} for x ~ {BINOMIAL}) <= exp(-c*log(c/(n*p)) - (n - c)*log((n - c)/(n*(1 - p))))")
    t.choose("a", "a == c/(n*p)")
    t.choose("b", "b == (n - c)/(n*(1 - p))")
    t.have("a > 0", "b > 0", f"a {sign} 1", f"1 {sign} b", "p*a + (1 - p)*b == 1")
    t.define("s = log(a) - log(b)")
    t.have(f"s {sign} 0", "1 - p + p*exp(s) == exp(-log(b))")
    t.have(f"E(exp(s*x) for x ~ {BINOMIAL}) <= exp(-n*log(b))", by=binomial_law_cumulant(K="-log(b)"))
    by_chernoff(t, event, BINOMIAL, "s", "-n*log(b)")
    t.have(f"P({event} for x ~ {BINOMIAL}) <= exp(-c*log(a) - (n - c)*log(b))")
    t.have("log(a) == log(c/(n*p))", "log(b) == log((n - c)/(n*(1 - p)))")
    t.have("-c*log(a) - (n - c)*log(b) == -c*log(c/(n*p)) - (n - c)*log((n - c)/(n*(1 - p)))")


@lemma("The upper tail of a binomial law, by the relative entropy", "distribution law")
def binomial_law_entropy_above(t: Theorem) -> None:
    _by_relative_entropy(t, ABOVE, "n*p <= c < n", ">=")


@lemma("The lower tail of a binomial law, by the relative entropy", "distribution law")
def binomial_law_entropy_below(t: Theorem) -> None:
    _by_relative_entropy(t, BELOW, "0 < c <= n*p", "<=")


@lemma("A quadratic bound on the upper tail of a Poisson law", "distribution law")
def poisson_law_relative_above(t: Theorem) -> None:
    _like_poisson(t, POISSON, ABOVE, "c >= M", "-(c - M)^2/(c + M)")


@lemma("A quadratic bound on the lower tail of a Poisson law", "distribution law")
def poisson_law_relative_below(t: Theorem) -> None:
    _like_poisson(t, POISSON, BELOW, "c <= M", "-(c - M)^2/(2*M)")


@lemma("Chernoff's bound on the upper tail of a Poisson law", "distribution law")
def poisson_law_chernoff_above(t: Theorem) -> None:
    _like_poisson(t, POISSON, ABOVE, "c >= M", "c - M - c*log(c/M)")


@lemma("Chernoff's bound on the lower tail of a Poisson law", "distribution law")
def poisson_law_chernoff_below(t: Theorem) -> None:
    _like_poisson(t, POISSON, BELOW, "0 < c <= M", "c - M - c*log(c/M)")
