"""Lemmas for `stability`: a mean in which one point is replaced, and the sample size that a bound asks for."""

from symslt.derivations.base.expectation import bounded_integrable
from symslt.derivations.base.resampling import sum_replaced
from symslt.derivations.base.vectors import cauchy_schwarz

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


@lemma("The hinge loss with an offset is Lipschitz, convex and integrable")
def offset_hinge(t: Theorem) -> None:
    t.given(
        "vector(o, (X(z) for z))",
        "norm(o) = 1",
        "all(Y(z) in {-1, 1} and norm(X(z)) <= R and inner(o, X(z)) = 0 for z)",
    )
    t.define("c(w, z) = max(0, 1 - Y(z)*(inner(w, X(z)) + inner(w, o)))")
    t.claim("all(abs(c(v, z) - c(w, z)) <= sqrt(R^2 + 1)*norm(v - w) for v for w for z)")
    t.claim("all((1 - s)*c(v, z) + s*c(w, z) >= c((1 - s)*v + s*w, z) for v for w for z for s if 0 <= s <= 1)")
    t.claim("all(integrable(c(w, z) for z ~ D) for w)")
    with t.fix("norm(u) >= 0", "Y(z) in Reals") as score:
        t.have(
            "norm(X(z)) <= R",
            "inner(o, X(z)) = 0",
            "norm(X(z) + o)^2 = norm(X(z))^2 + 1",
            "norm(X(z) + o) <= sqrt(R^2 + 1)",
        )
        t.have("abs(inner(u, X(z) + o)) <= norm(u)*norm(X(z) + o)", by=cauchy_schwarz(u="u", v="X(z) + o"))
        t.have("abs(inner(u, X(z)) + inner(u, o)) <= sqrt(R^2 + 1)*norm(u)")
    with t.fix("norm(v) >= 0", "norm(w) >= 0", "Y(z) in Reals"):
        t.have("abs(inner(v - w, X(z)) + inner(v - w, o)) <= sqrt(R^2 + 1)*norm(v - w)", by=score(u="v - w", z="z"))
        t.have("Y(z) in {-1, 1}", "abs(c(v, z) - c(w, z)) <= abs(inner(v - w, X(z)) + inner(v - w, o))")
        t.have("abs(c(v, z) - c(w, z)) <= sqrt(R^2 + 1)*norm(v - w)")
    with t.fix("norm(v) >= 0", "norm(w) >= 0", "Y(z) in Reals", "0 <= s <= 1"):
        t.choose("p = 1 - Y(z)*(inner(v, X(z)) + inner(v, o))", "q = 1 - Y(z)*(inner(w, X(z)) + inner(w, o))")
        t.have("c((1 - s)*v + s*w, z) = max(0, (1 - s)*p + s*q) <= (1 - s)*max(0, p) + s*max(0, q)")
        t.have("(1 - s)*c(v, z) + s*c(w, z) >= c((1 - s)*v + s*w, z)")
    with t.fix("norm(w) >= 0"):
        with t.fix("Y(z) in Reals"):
            t.have("abs(inner(w, X(z)) + inner(w, o)) <= sqrt(R^2 + 1)*norm(w)", by=score(u="w", z="z"))
            t.have("Y(z) in {-1, 1}", "abs(c(w, z)) <= 1 + sqrt(R^2 + 1)*norm(w)")
        t.have("integrable(c(w, z) for z ~ D)", by=bounded_integrable(c="1 + sqrt(R^2 + 1)*norm(w)"))
