"""Bounds on the mean of a maximum, in the forms in which proofs cite them."""

from symslt.derivations.base.expectation import domination
from symslt.derivations.base.exponentials import exp_of_abs
from symslt.derivations.base.extrema import exp_of_max
from symslt.derivations.base.moments import jensen_exp
from symslt.derivations.concentration_lemmas import hoeffding_lemma_for_a_sum
from symslt.derivations.rademacher import maximal_inequality

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def _finitely_many(t: Theorem) -> None:
    t.given("finite(G)", "any(g in G for g)", "card(G) <= m")


def _subgaussian(t: Theorem, size: str, count: str) -> None:
    """The statement for the maximum of `size`, which counts as `count` variables."""
    t.given("random(Y)")
    _finitely_many(t)
    t.given("all(E(exp(s*Y(g))) <= exp(s^2*v/2) for g in G for s)", "v >= 0")
    t.define(f"U = sup({size} for g in G)")
    t.claim(f"E(U) <= sqrt(2*v*log({count}))")
    t.have("card(G) >= 1", f"log({count}) >= 0")
    with t.fix("g in G"):
        t.have("integrable(exp(1*Y(g)))", "integrable(exp(-1*Y(g)))", "integrable(Y(g))")


def _at_the_best_parameter(t: Theorem, count: str) -> None:
    t.have(f"E(U) <= sqrt(v)*sqrt(2*log({count}))", by=maximal_inequality(U="U", m=count, r="sqrt(v)"))


@lemma("The maximal inequality")
def maximum_by_exponential_moments(t: Theorem) -> None:
    t.given("random(Y)", "finite(G)", "any(g in G for g)", "s > 0")
    t.given("all(integrable(Y(g)) and integrable(exp(s*Y(g))) for g in G)")
    t.define("U = sup(Y(g) for g in G)", "M = sum(E(exp(s*Y(g))) for g in G)")
    t.claim("E(U) <= log(M)/s")
    t.chain("exp(s*E(U))")
    t.step("<= E(exp(s*U))", by=jensen_exp(X="s*U"))
    t.step("<= E(sum(exp(s*Y(g)) for g in G))", by=exp_of_max)
    t.step("= M")


@lemma("The maximal inequality")
def maximum_of_subgaussians(t: Theorem) -> None:
    _subgaussian(t, "Y(g)", "m")
    with t.fix("s > 0"):
        t.chain("E(exp(s*U))")
        t.step("<= E(sum(exp(s*Y(g)) for g in G))", by=exp_of_max)
        t.step("= sum(E(exp(s*Y(g))) for g in G)")
        t.step("<= sum(exp(s^2*v/2) for g in G)")
        t.step("<= m*exp(s^2*sqrt(v)^2/2)")
    _at_the_best_parameter(t, "m")


@lemma("The maximal inequality")
def largest_size_of_subgaussians(t: Theorem) -> None:
    _subgaussian(t, "abs(Y(g))", "2*m")
    with t.fix("s > 0"):
        with t.fix("g in G"):
            t.have("0 < exp(s*abs(Y(g))) <= exp(s*Y(g)) + exp(-s*Y(g))", by=exp_of_abs)
            t.have("integrable(exp(s*abs(Y(g))))", by=domination(Y="exp(s*Y(g)) + exp(-s*Y(g))"))
            t.chain("E(exp(s*abs(Y(g))))")
            t.step("<= E(exp(s*Y(g))) + E(exp(-s*Y(g)))")
            t.step("<= 2*exp(s^2*v/2)")
        t.chain("E(exp(s*U))")
        t.step("<= E(sum(exp(s*abs(Y(g))) for g in G))", by=exp_of_max)
        t.step("= sum(E(exp(s*abs(Y(g)))) for g in G)")
        t.step("<= sum(2*exp(s^2*v/2) for g in G)")
        t.step("<= 2*m*exp(s^2*sqrt(v)^2/2)")
    _at_the_best_parameter(t, "2*m")


def _signed_sums(t: Theorem, size: str, count: str) -> None:
    t.given("random(X, Y)", "all(Y(g) = sum(w(g, i)*X(i) for i in I) + c for g in G)", "c = 0")
    _finitely_many(t)
    t.given("finite(I)", "independent(X(i) for i in I)", "all(-1 <= X(i) <= 1 and E(X(i)) = 0 for i in I)")
    t.given("all(sum(w(g, i)^2 for i in I) <= v for g in G)", "v >= 0")
    t.claim(f"E(sup({size} for g in G)) <= sqrt(2*v*log({count}))")
    with t.fix("g in G", "s"):
        t.have("Y(g) = sum(w(g, i)*X(i) for i in I)", "s^2*sum(w(g, i)^2 for i in I) <= s^2*v")
        values = {"w": "lambda i: s*w(g, i)", "a": "lambda i: -1", "b": "lambda i: 1", "W": "4*s^2*v"}
        lemma_for_a_sum = hoeffding_lemma_for_a_sum(X="X", I="I", c="0", m="0", **values)
        t.have("E(exp(s*Y(g))) <= exp(s^2*v/2)", by=lemma_for_a_sum)


@lemma("Massart's lemma")
def massart_for_any_signs(t: Theorem) -> None:
    _signed_sums(t, "Y(g)", "m")
    t.have("E(sup(Y(g) for g in G)) <= sqrt(2*v*log(m))", by=maximum_of_subgaussians(Y="Y", v="v", m="m"))


@lemma("Massart's lemma")
def massart_for_sizes(t: Theorem) -> None:
    _signed_sums(t, "abs(Y(g))", "2*m")
    bound = largest_size_of_subgaussians(Y="Y", v="v", m="m")
    t.have("E(sup(abs(Y(g)) for g in G)) <= sqrt(2*v*log(2*m))", by=bound)
