"""Concentration

An average of many independent terms is close to its mean. This chapter says how close, and with what probability.
Markov's inequality turns any moment into a tail bound; applied to the square it gives tails that fall like a power,
and applied to an exponential, tails that fall like a Gaussian's.
"""

from symslt.derivations.base.expectation import rising_union
from symslt.derivations.base.sampling import independence, variance_of_sum
from symslt.derivations.base.series import partial_sum_below_series
from symslt.derivations.base.sums import term_below_sum

from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

ROSSI = 'Rossi 2008, "Concentration inequalities"'


@theorem("Markov's inequality", source=ROSSI)
def markov(t: Theorem) -> None:
    """A variable is seldom much larger than its mean size. Every other bound of this chapter starts here."""
    t.given("random(X)", "integrable(X)", "t > 0")
    t.claim("P(abs(X) >= t) <= E(abs(X))/t")

    t.have("indicator(abs(X) >= t) <= abs(X)/t")
    t.chain("P(abs(X) >= t)")
    t.step("<= E(abs(X)/t)", why="taking expectations")
    t.step("= E(abs(X))/t", why="linearity")


@theorem("Chebyshev's inequality", source=ROSSI)
def chebyshev(t: Theorem) -> None:
    """With a second moment, the tail falls like $1/t^2$."""
    t.given("random(X)", "integrable(X^2)", "t > 0")
    t.claim("P(abs(X - E(X)) >= t) <= Var(X)/t^2")

    t.chain("P(abs(X - E(X)) >= t)")
    t.step("= P((X - E(X))^2 >= t^2)", why="the same event")
    t.step("<= Var(X)/t^2", by=markov)


@theorem("Chebyshev's inequality for a sum", source=ROSSI)
def chebyshev_sum(t: Theorem) -> None:
    """The covariances of independent variables vanish, so the variance of their sum grows only linearly."""
    t.given("independent(X[i] for i in 1..n)", "all(integrable(X[i]^2) for i in 1..n)", "t > 0")
    t.define("T = sum(X[i] for i in 1..n)")
    t.claim("P(abs(T - E(T)) >= t) <= sum(Var(X[i]) for i in 1..n)/t^2")

    t.have("integrable(T^2)", "Var(T) = sum(Var(X[i]) for i in 1..n)", by=variance_of_sum)
    t.chain("P(abs(T - E(T)) >= t)")
    t.step("<= Var(T)/t^2", by=chebyshev)
    t.step("= sum(Var(X[i]) for i in 1..n)/t^2")


@theorem("The variance of a bounded variable", source='Rossi 2008, "Proof of the lemma"')
def bounded_variance(t: Theorem) -> None:
    """Among the variables in an interval, the most spread out is a fair choice between its two ends."""
    t.given("random(X)", "a <= X <= a + B")
    t.claim("Var(X) <= B^2/4")

    t.define("m = E(X) - a")
    t.chain("Var(X)")
    t.step("= E((X - a)^2) - m^2")
    t.step("<= B*m - m^2", why="as $0 \\le X - a \\le B$")
    t.step("<= B^2/4")


@theorem("The union bound for finitely many events", source='Rossi 2008, "Finite model class"')
def finite_union_bound(t: Theorem) -> None:
    """If one of several events happens, then their indicators add up to at least one."""
    t.given("random(A[i] for i in I)", "finite(I)")
    t.claim("P(any(A[i] for i in I)) <= sum(P(A[i]) for i in I)")

    t.have("all(indicator(A[j]) <= sum(indicator(A[i]) for i in I) for j in I)", by=term_below_sum)
    t.chain("P(any(A[i] for i in I))")
    t.step("<= E(sum(indicator(A[i]) for i in I))")
    t.step("= sum(P(A[i]) for i in I)", why="linearity")


@theorem("The union bound", source='Rossi 2008, "Finite model class"')
def union_bound(t: Theorem) -> None:
    """The bound extends to a sequence of events, and it controls the largest of finitely many variables."""
    t.given("random(A[i] for i in 1..oo)", "random(U[i] for i in I)")
    t.claim("summable(P(A[i]) for i in 1..oo) => P(any(A[i] for i in 1..oo)) <= sum(P(A[i]) for i in 1..oo)")
    t.claim("finite(I) => P(max(U[i] for i in I) >= eps) <= sum(P(U[i] >= eps) for i in I)")

    with t.suppose("summable(P(A[i]) for i in 1..oo)"):
        with t.fix("k in 1..oo"):
            t.chain("P(any(A[i] for i in 1..k))")
            t.step("<= sum(P(A[i]) for i in 1..k)", by=finite_union_bound)
            t.step("<= sum(P(A[i]) for i in 1..oo)", by=partial_sum_below_series)
        t.say("These unions rise to the whole one, so their probabilities tend to its probability.")
        t.have("P(any(A[i] for i in 1..oo)) <= sum(P(A[i]) for i in 1..oo)", by=rising_union)
    with t.suppose("finite(I)"):
        t.chain("P(max(U[i] for i in I) >= eps)")
        t.step("<= P(any(U[i] >= eps for i in I))")
        t.step("<= sum(P(U[i] >= eps) for i in I)", by=finite_union_bound)


@theorem("Chernoff's bound", source='Rossi 2008, "Proof of the Hoeffding\'s inequality"')
def chernoff(t: Theorem) -> None:
    """Markov's inequality for $e^{sX}$. The parameter $s$ is free, and can be chosen to suit the tail at hand."""
    t.given("random(X)", "s > 0", "integrable(exp(s*X))")
    t.claim("P(X >= t) <= exp(-s*t)*E(exp(s*X))")

    t.chain("P(X >= t)")
    t.step("<= P(exp(s*X) >= exp(s*t))", why="the exponential is increasing")
    t.step("<= E(exp(s*X))/exp(s*t)", by=markov)
    t.step("= exp(-s*t)*E(exp(s*X))")


@theorem("Hoeffding's lemma", source='Hoeffding 1963; Rossi 2008, "Proof of the Hoeffding\'s inequality"')
def hoeffding_lemma(t: Theorem) -> None:
    """The exponential moments of a centred, bounded variable are at most those of a Gaussian."""
    t.given("random(X)", "E(X) = 0", "a <= X <= b")
    t.claim("E(exp(s*X)) <= exp(s^2*(b - a)^2/8)")

    t.have("a <= E(X) <= b", why="taking expectations")
    with t.case("a = b"):
        t.have("X = 0", "E(exp(s*X)) <= exp(s^2*(b - a)^2/8)")
    with t.case("a < b"):
        t.define("p = -a/(b - a)", "u = s*(b - a)")
        t.say("The exponential is convex, so it lies below its chord.")
        t.chain("E(exp(s*X))")
        t.step("<= E((b - X)/(b - a)*exp(s*a) + (X - a)/(b - a)*exp(s*b))")
        t.step("= b/(b - a)*exp(s*a) - a/(b - a)*exp(s*b)", why="the mean is $0$")
        t.step("= exp(-p*u + log(1 - p + p*exp(u)))")
        t.step("<= exp(u^2/8)", why="the exponent is flat at $u = 0$, and its second derivative is at most $1/4$")
        t.step("= exp(s^2*(b - a)^2/8)")


@theorem("Hoeffding's inequality", source='Hoeffding 1963; Rossi 2008, "Hoeffding\'s inequality"')
def hoeffding(t: Theorem) -> None:
    """A sum of independent bounded variables has Gaussian tails."""
    t.given("independent(X[i] for i in 1..n)", "all(a[i] <= X[i] <= b[i] for i in 1..n)")
    t.define("T = sum(X[i] for i in 1..n)", "W = sum((b[i] - a[i])^2 for i in 1..n)")
    t.given("eps > 0", "W > 0")
    t.claim("P(T - E(T) >= eps) <= exp(-2*eps^2/W)", "P(E(T) - T >= eps) <= exp(-2*eps^2/W)")

    t.tune("s > 0")
    upper_tail = t.chain("P(T - E(T) >= eps)")
    t.step("<= exp(-s*eps)*E(exp(s*(T - E(T))))", by=chernoff)
    t.step("= exp(-s*eps)*prod(E(exp(s*(X[i] - E(X[i])))) for i in 1..n)", by=independence)
    t.step("<= exp(-s*eps)*prod(exp(s^2*(b[i] - a[i])^2/8) for i in 1..n)", by=hoeffding_lemma)
    t.step("= exp(-s*eps + s^2*W/8)")
    t.minimise("s")
    t.say("The lower tail is the upper tail of the variables $-X_i$.")
    mirrored = upper_tail(X="lambda i: -X[i]", a="lambda i: -b[i]", b="lambda i: -a[i]")
    t.have("P(E(T) - T >= eps) <= exp(-2*eps^2/W)", by=mirrored)


@theorem("Hoeffding's inequality, two-sided", source="Hoeffding 1963")
def hoeffding_two_sided(t: Theorem) -> None:
    """A deviation in either direction costs a factor of two."""
    t.given("independent(X[i] for i in 1..n)", "all(a[i] <= X[i] <= b[i] for i in 1..n)")
    t.define("T = sum(X[i] for i in 1..n)", "W = sum((b[i] - a[i])^2 for i in 1..n)")
    t.given("eps > 0", "W > 0")
    t.claim("P(abs(T - E(T)) >= eps) <= 2*exp(-2*eps^2/W)")

    t.chain("P(abs(T - E(T)) >= eps)")
    t.step("<= P(T - E(T) >= eps) + P(E(T) - T >= eps)", why="a union bound")
    t.step("<= 2*exp(-2*eps^2/W)", by=hoeffding)


@theorem("Exponential moments of a sum", source="Hoeffding 1963")
def hoeffding_mgf(t: Theorem) -> None:
    """The heart of Hoeffding's argument, on its own: the sum is sub-Gaussian. This is the form that bounds maxima."""
    t.given("independent(X[i] for i in 1..n)", "all(a[i] <= X[i] <= b[i] for i in 1..n)")
    t.define("T = sum(X[i] for i in 1..n)", "W = sum((b[i] - a[i])^2 for i in 1..n)")
    t.claim("E(exp(s*(T - E(T)))) <= exp(s^2*W/8)")

    t.chain("E(exp(s*(T - E(T))))")
    t.step("= prod(E(exp(s*(X[i] - E(X[i])))) for i in 1..n)", by=independence)
    t.step("<= prod(exp(s^2*(b[i] - a[i])^2/8) for i in 1..n)", by=hoeffding_lemma)
    t.step("= exp(s^2*W/8)")
