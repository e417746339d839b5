"""Lemmas for `support_vectors`: covering numbers that grow as the penalty vanishes, weighed against the tails."""

from symslt.derivations.base.convergence import power_test
from symslt.derivations.base.elementary import exp_monotone
from symslt.derivations.base.inequalities import exp_above_quadratic
from symslt.derivations.base.limits import eventually_within

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("Squaring a lower bound")
def squared_bound(t: Theorem) -> None:
    t.given("x > 0", "a > 0", "c > 0", "sqrt(2/x)*a <= c*N")
    t.claim("N > 0", "2*(a/c)^2 <= x*N^2")
    t.have("0 < sqrt(2/x)*a", "(sqrt(2/x)*a)^2 <= (c*N)^2", "2/x*a^2 <= c^2*N^2")


@lemma("A power of the radius, as a power of the penalty")
def scaled_entropy(t: Theorem) -> None:
    t.given("n > 0", "lam > 0", "eps > 0", "1 <= N <= M", "log(M) <= b*(eps/sqrt(2/lam))^(-gamma)")
    t.define("C = b*(eps/sqrt(2))^(-gamma)")
    t.claim("abs(log(N)/(n*lam)) <= C*(1/(n*lam^(1 + gamma/2)))")
    t.have("0 <= log(N) <= log(M)")
    t.chain("abs(log(N)/(n*lam))")
    t.step("<= b*(eps/sqrt(2/lam))^(-gamma)/(n*lam)")
    t.step("= C*(1/(n*lam^(1 + gamma/2)))")


@lemma("An exponential that outweighs a large factor is small")
def outweighed_factor(t: Theorem) -> None:
    t.given("N > 0", "x >= 0", "log(N) <= x/10", "0 < y <= x*N^2")
    t.claim("N*exp(-x) <= 8/y^2")
    t.have("exp(5*log(N)) <= exp(x/2)", by=exp_monotone)
    t.have("exp(5*log(N)) == N^5")
    t.have("1 + x/2 + (x/2)^2/2 <= exp(x/2)", by=exp_above_quadratic(x="x/2"))
    t.have("x^2 <= 8*exp(x/2)")
    t.chain("N*y^2")
    t.step("<= N*(x*N^2)^2")
    t.step("<= x^2*exp(x/2)")
    t.step("<= 8*exp(x/2)*exp(x/2)")
    t.step("= 8*exp(x)")
    t.have("exp(x)*exp(-x) == 1", "N*exp(-x)*y^2 <= 8")


@lemma("Tails are summable if their exponent outgrows a logarithm that is not too small")
def entropy_tails(t: Theorem) -> None:
    t.given("random(A[n] for n in 1..oo)", "b > 0", "c > 0", "m in 1..oo")
    t.given("all(lam(n) > 0 and N(n) > 0 and b <= lam(n)*N(n)^2 for n in 1..oo)")
    t.given("tends(lambda n: log(N(n))/(n*lam(n)), 0)", "all(P(A[n]) <= 2*N(n)*exp(-c*n*lam(n)) for n in m..oo)")
    t.claim("summable(P(A[n]) for n in 1..oo)")
    t.choose("r in 1..oo", "all(abs(log(N(n))/(n*lam(n))) <= c/10 for n in r..oo)", by=eventually_within)
    with t.fix("n in Ints", "n >= m + r"):
        t.have("lam(n) > 0", "N(n) > 0", "b <= lam(n)*N(n)^2", "abs(log(N(n))/(n*lam(n))) <= c/10")
        t.have("log(N(n)) <= c*n*lam(n)/10", "0 < c*n*b <= c*n*lam(n)*N(n)^2")
        t.chain("abs(P(A[n]))")
        t.step("= P(A[n])")
        t.step("<= 2*N(n)*exp(-c*n*lam(n))")
        t.step("<= 2*(8/(c*n*b)^2)", by=outweighed_factor(N="N(n)", x="c*n*lam(n)", y="c*n*b"))
        t.step("= 16/(c*b)^2*n^(-2)")
    t.have("summable(P(A[n]) for n in 1..oo)", by=power_test(p="2", c="16/(c*b)^2", M="m + r"))
