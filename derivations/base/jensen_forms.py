"""Jensen's inequality for means and weighted sums, in the forms in which proofs cite it.

The general forms ask for a line of slope c that touches the function at the mean and lies above it. They are stated
for a concave function, and a convex one is the negative of that.
"""

from symslt.derivations.base.averages import jensen_weighted
from symslt.derivations.base.expectation import domination

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def _below_its_tangent(t: Theorem) -> None:
    t.given("random(X)", "integrable(X)", "phi(X) <= phi(E(X)) + c*(X - E(X))")


@lemma("Jensen's inequality")
def jensen_between_means(t: Theorem) -> None:
    t.given("random(Y)")
    _below_its_tangent(t)
    t.given("k*Y <= phi(X)", "integrable(Y)")
    t.claim("k*E(Y) <= phi(E(X))")
    t.have("E(k*Y) <= E(phi(E(X)) + c*(X - E(X)))")


@lemma("Jensen's inequality")
def jensen_concave(t: Theorem) -> None:
    _below_its_tangent(t)
    t.given("integrable(phi(X))")
    t.claim("E(phi(X)) <= phi(E(X))")
    t.have("E(phi(X)) <= E(phi(E(X)) + c*(X - E(X)))")


def _weights(t: Theorem) -> None:
    t.given("finite(S)", "sum(p(j) for j in S) = 1", "all(p(j) >= 0 for j in S)")


def _terms_below_the_tangent(t: Theorem) -> None:
    _weights(t)
    t.define("m = sum(f(j) for j in S)")
    t.given("all(f(j) = p(j)*x(j) for j in S)", "all(phi(x(j)) <= phi(m) + c*(x(j) - m) for j in S)")


@lemma("Jensen's inequality")
def jensen_concave_weighted(t: Theorem) -> None:
    _terms_below_the_tangent(t)
    t.claim("sum(p(j)*phi(x(j)) for j in S) <= phi(m)")
    t.have("m = sum(p(j)*x(j) for j in S)")
    t.chain("sum(p(j)*phi(x(j)) for j in S)")
    t.step("<= sum(p(j)*(phi(m) + c*(x(j) - m)) for j in S)", by="sum_monotone")
    t.step("= phi(m)")


@lemma("Jensen's inequality")
def jensen_between_sums(t: Theorem) -> None:
    _terms_below_the_tangent(t)
    t.given("all(k*g(j) <= p(j)*phi(x(j)) for j in S)")
    t.claim("k*sum(g(j) for j in S) <= phi(m)")
    t.chain("k*sum(g(j) for j in S)")
    t.step("<= sum(p(j)*phi(x(j)) for j in S)")
    t.step("<= phi(m)", by=jensen_concave_weighted(phi="phi", f="f", p="p", x="x", c="c"))


@lemma("Jensen's inequality")
def jensen_log_weighted(t: Theorem) -> None:
    _weights(t)
    t.given("all(x(j) > 0 for j in S)")
    t.define("m = sum(p(j)*x(j) for j in S)")
    t.claim("sum(p(j)*log(x(j)) for j in S) <= log(m)")
    t.define("l = sum(p(j)*log(x(j)) for j in S)")
    with t.fix("j in S"):
        t.have("exp(log(x(j))) = x(j)", "p(j)*exp(log(x(j))) = p(j)*x(j)")
    t.chain("exp(l)")
    t.step("<= sum(p(j)*exp(log(x(j))) for j in S)", by="jensen_exp_weighted")
    t.step("= m", by="sum_congruent")
    t.have("m > 0", "log(exp(l)) <= log(m)")


@lemma("Jensen's inequality")
def jensen_log_of_a_total(t: Theorem) -> None:
    """The weights may have any total."""
    t.given("finite(S)", "all(w(j) >= 0 and x(j) > 0 for j in S)", "sum(w(j) for j in S) = W", "W > 0")
    t.define("m = sum(w(j)*x(j) for j in S)/W")
    t.claim("sum(w(j)*log(x(j)) for j in S) <= W*log(m)")
    shares = jensen_log_weighted(p="lambda j: w(j)/W", x="x", S="S")
    t.have("sum(w(j)/W*log(x(j)) for j in S) <= log(sum(w(j)/W*x(j) for j in S))", by=shares)
    t.have("sum(w(j)/W*x(j) for j in S) = m", "m > 0", "sum(w(j)/W*log(x(j)) for j in S) <= log(m)")


@lemma("Jensen's inequality")
def jensen_square_weighted(t: Theorem) -> None:
    _weights(t)
    t.define("m = sum(p(j)*x(j) for j in S)")
    t.claim("m^2 <= sum(p(j)*x(j)^2 for j in S)")
    t.have("m^2 <= sum(p(j)*x(j)^2 for j in S)", by=jensen_weighted(phi="lambda y: y^2", x="x", c="2*m"))


@lemma("Jensen's inequality")
def jensen_root_weighted(t: Theorem) -> None:
    _weights(t)
    t.given("all(f(j)^2 <= p(j)*g(j) for j in S)", "all(g(j) >= 0 for j in S)")
    t.claim("abs(sum(f(j) for j in S)) <= sqrt(sum(g(j) for j in S))")
    t.have("sum(f(j) for j in S)^2 <= sum(p(j) for j in S)*sum(g(j) for j in S)", by="cauchy_schwarz_three_sums")


@lemma("Jensen's inequality")
def jensen_convex_power(t: Theorem) -> None:
    t.given("random(X)", "p >= 1", "X >= 0", "integrable(X^p)")
    t.claim("integrable(X)", "E(X)^p <= E(X^p)")
    t.have("X^p >= 1 + p*(X - 1)", by="power_above_tangent")
    t.have("X^p >= 0", "X <= 1 + X^p")
    t.have("integrable(X)", by=domination(Y="1 + X^p"))
    t.define("m = E(X)")
    t.choose("all(u^p >= m^p + c*(u - m) for u if u >= 0)", by="power_supported")
    t.have("m^p + c*(X - m) <= X^p", "E(m^p + c*(X - m)) <= E(X^p)")


@lemma("Jensen's inequality")
def jensen_concave_power(t: Theorem) -> None:
    t.given("random(X)", "0 < p <= 1", "X >= 0", "integrable(X)")
    t.claim("E(X^p) <= E(X)^p")
    t.have("X^p >= 0", "1/p >= 1")
    t.have("(X^p)^(1/p) = X")
    t.have("integrable((X^p)^(1/p))", by=domination(Y="X"))
    t.have("integrable(X^p)", "E(X^p)^(1/p) <= E((X^p)^(1/p))", by=jensen_convex_power(X="X^p", p="1/p"))
    t.have("E(X^p) >= 0", "E((X^p)^(1/p)) = E(X)", "0 <= E(X^p)^(1/p) <= E(X)")
    t.have("(E(X^p)^(1/p))^p = E(X^p)")
    t.have("(E(X^p)^(1/p))^p <= E(X)^p", by="power_monotone")


@lemma("Jensen's inequality")
def jensen_supremum(t: Theorem) -> None:
    t.given("random(X, Y)", "any(i in I for i)", "all(X(i) <= Y for i in I)")
    t.given("integrable(Y)", "all(integrable(X(i)) for i in I)")
    t.claim("sup(E(X(i)) for i in I) <= E(Y)")
    t.have("all(E(X(i)) <= E(Y) for i in I)")
    t.have("bounded_above(E(X(i)) for i in I)", by="upper_bound_has_sup")
