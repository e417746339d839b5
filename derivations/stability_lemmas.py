"""Lemmas for `stability`: a mean in which one point is replaced, and the sample size that a bound asks for."""

from symslt.derivations.base.resampling import sum_replaced

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("A mean in which one point is replaced and every term moves a little")
def mean_replaced(t: Theorem) -> None:
    t.given("sequence(Z)", "integer(n)", "i in 1..n", "all(0 <= f(z) <= M for z)", "all(abs(f(z) - g(z)) <= c for z)")
    t.define("new = sum(f(Z[i := y][j]) for j in 1..n)", "old = sum(g(Z[j]) for j in 1..n)")
    t.claim("abs(1/n*new - 1/n*old) <= c + M/n")
    t.have("new == sum(f(Z[j]) for j in 1..n) + f(y) - f(Z[i])", by=sum_replaced(f="f", Z="Z", i="i", z="y", n="n"))
    t.have("-n*c <= sum(f(Z[j]) for j in 1..n) - old <= n*c", "abs(new - old) <= n*c + M")


@lemma("The sample size at which a root falls below a level")
def enough_points(t: Theorem) -> None:
    t.given("a >= 0", "c >= 0", "n > 0", "eps > 0", "n >= c*a^2/eps^2")
    t.claim("a*sqrt(c/n) <= eps")
    t.have("(a*sqrt(c/n))^2 == c*a^2/n", "c*a^2/n <= eps^2")
