"""Bounds that use the variance

Hoeffding's inequality knows only the ranges of the variables, so it treats each as if it were a fair choice between
the two ends. A rare event has the same range as a fair coin, and a far smaller variance. The inequalities of Bennett
and Bernstein follow the same steps, with a bound on the exponential moments that keeps the variance.
"""

from symslt.derivations.base.inequalities import exp_above_tangent
from symslt.derivations.base.sampling import independence
from symslt.derivations.concentration import chernoff
from symslt.derivations.variance_bounds_lemmas import bennett_exponent, exp_remainder

from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem


@theorem("Bennett's lemma", source="Bennett 1962")
def bennett_lemma(t: Theorem) -> None:
    """The exponential moments of a centred variable that is bounded above are at most those of a centred Poisson
    variable with jumps of size $b$ and the same variance."""
    t.given("random(X)", "E(X) = 0", "integrable(X^2)", "X <= b", "b > 0", "s > 0")
    t.claim("E(exp(s*X)) <= exp(E(X^2)*(exp(s*b) - 1 - s*b)/b^2)")

    t.define("q = (exp(s*b) - 1 - s*b)/b^2")
    t.say("Up to $b$, the exponential lies below the parabola that touches it at $0$ and meets it at $b$.")
    with t.fix("x <= b"):
        t.have("exp(s*x) <= 1 + s*x + q*x^2", by=exp_remainder(x="s*x", u="s*b"))
    t.have("0 < exp(s*X) <= exp(s*b)", "exp(s*X) <= 1 + s*X + q*X^2")
    t.chain("E(exp(s*X))")
    t.step("<= E(1 + s*X + q*X^2)", why="taking expectations")
    t.step("= 1 + E(X^2)*q", why="the mean is $0$")
    t.step("<= exp(E(X^2)*q)", by=exp_above_tangent(x="E(X^2)*q"))


def _centred_terms(t: Theorem) -> None:
    t.given("independent(X[i] for i in 1..n)", "all(integrable(X[i]^2) and E(X[i]) = 0 for i in 1..n)")
    t.given("b > 0", "all(X[i] <= b for i in 1..n)", "eps > 0")
    t.define("T = sum(X[i] for i in 1..n)")


@theorem("Bennett's inequality", source="Bennett 1962")
def bennett(t: Theorem) -> None:
    """Let $v$ bound the variance of the sum. The tail is Gaussian while $b\\varepsilon$ is small beside $v$, and
    that of a Poisson variable after that."""
    _centred_terms(t)
    t.given("v > 0", "sum(Var(X[i]) for i in 1..n) <= v")
    t.define("h(u) = (1 + u)*log(1 + u) - u")
    t.claim("P(T >= eps) <= exp(-v/b^2*h(b*eps/v))")

    with t.fix("s > 0") as tail:
        t.define("q = (exp(s*b) - 1 - s*b)/b^2")
        t.have("q >= 0", "sum(E(X[i]^2) for i in 1..n) <= v")
        t.have("all(0 < exp(s*X[i]) <= exp(s*b) for i in 1..n)", "T <= sum(b for i in 1..n)")
        t.have("0 < exp(s*T) <= exp(s*sum(b for i in 1..n))")
        t.chain("P(T >= eps)")
        t.step("<= exp(-s*eps)*E(exp(s*T))", by=chernoff)
        t.step("= exp(-s*eps)*prod(E(exp(s*X[i])) for i in 1..n)", by=independence)
        t.step("<= exp(-s*eps)*prod(exp(E(X[i]^2)*q) for i in 1..n)", by=bennett_lemma)
        t.step("= exp(-s*eps + q*sum(E(X[i]^2) for i in 1..n))")
        t.step("<= exp(-s*eps + q*v)")
    t.define("s = log(1 + b*eps/v)/b")
    t.say("The exponent is least at this $s$.")
    t.have("s > 0")
    t.chain("P(T >= eps)")
    t.step("<= exp(-s*eps + (exp(s*b) - 1 - s*b)/b^2*v)", by=tail(s="s"))
    t.step("= exp(-v/b^2*h(b*eps/v))")


@theorem("Bernstein's inequality", source='Rossi 2008, "Remarks", which only names it')
def bernstein(t: Theorem) -> None:
    """A simpler form of Bennett's bound. For a mean of $n$ variables of small variance, it gives deviations of order
    $1/n$ where Hoeffding's inequality gives $1/\\sqrt{n}$."""
    _centred_terms(t)
    t.define("v = sum(Var(X[i]) for i in 1..n)")
    t.claim("P(T >= eps) <= exp(-eps^2/(2*v + 2*b*eps/3))")

    t.define("h(u) = (1 + u)*log(1 + u) - u")
    t.have("v >= 0")
    with t.fix("w > 0") as exponents:
        t.define("u = b*eps/w")
        t.chain("w/b^2*h(u)")
        t.step(">= w/b^2*u^2/(2 + 2*u/3)", by=bennett_exponent(u="u"))
        t.step("= eps^2/(2*w + 2*b*eps/3)")
    with t.case("v > 0"):
        t.have("v/b^2*h(b*eps/v) >= eps^2/(2*v + 2*b*eps/3)", by=exponents(w="v"))
        t.chain("P(T >= eps)")
        t.step("<= exp(-v/b^2*h(b*eps/v))", by=bennett(v="v", b="b", eps="eps"))
        t.step("<= exp(-eps^2/(2*v + 2*b*eps/3))")
    with t.case("v = 0"):
        t.say("Any positive number bounds the variance, and a small one is enough.")
        t.define("w = b*eps/15")
        t.have("w/b^2*h(b*eps/w) = eps/b*h(15)/15", "h(15)/15 >= 3/2", "eps^2/(2*v + 2*b*eps/3) = eps/b*3/2")
        t.chain("P(T >= eps)")
        t.step("<= exp(-w/b^2*h(b*eps/w))", by=bennett(v="w", b="b", eps="eps"))
        t.step("<= exp(-eps^2/(2*v + 2*b*eps/3))")
