"""The tail bounds that use more than the range of each term, in the forms in which proofs cite them.

As in `concentration_lemmas`, each is about any event that implies the tail of a weighted sum.
"""

from symslt.derivations.base.event_forms import independent_exponents
from symslt.derivations.concentration_lemmas import (
    MEAN,
    SUM,
    chernoff_for_an_event,
    chernoff_subgaussian,
    chernoff_subgaussian_two_sided,
)
from symslt.derivations.variance_bounds import bennett
from symslt.derivations.variance_bounds_lemmas import bennett_exponent

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

_SUBGAUSSIAN = "all(E(exp(s*(X - E(X)))) <= exp(s^2*v/2) for s)"


def _scaled_moments(t: Theorem) -> None:
    t.define("Y = w*(X - E(X))")
    with t.fix("s"):
        t.have("E(exp(s*w*(X - E(X)))) <= exp((s*w)^2*v/2)", "E(exp(s*Y)) <= exp(s^2*(w^2*v)/2)")


@lemma("Chernoff's bound for a sub-Gaussian variable")
def subgaussian_one_tail(t: Theorem) -> None:
    t.given("random(A, X)", "A => w*X >= c", _SUBGAUSSIAN, "d <= c - w*E(X)", "d >= 0", "w^2*v > 0")
    t.claim("P(A) <= exp(-d^2/(2*w^2*v))")
    _scaled_moments(t)
    t.have("P(A) <= exp(-d^2/(2*w^2*v))", by=chernoff_subgaussian(X="Y", c="d", v="w^2*v"))


@lemma("Chernoff's bound for a sub-Gaussian variable")
def subgaussian_both_tails(t: Theorem) -> None:
    t.given("random(A, X)", "A => abs(w*X - m) >= d", _SUBGAUSSIAN, "w*E(X) = m", "d >= 0", "w^2*v > 0")
    t.claim("P(A) <= 2*exp(-d^2/(2*w^2*v))")
    _scaled_moments(t)
    t.have("P(A) <= 2*exp(-d^2/(2*w^2*v))", by=chernoff_subgaussian_two_sided(X="Y", c="d", v="w^2*v"))


def _subgaussian_terms(t: Theorem) -> None:
    t.given("finite(I)", "independent(X(i) for i in I)")
    t.given("all(E(exp(s*(X(i) - u(i)))) <= exp(s^2*v(i)/2) for i in I for s)")
    t.given("sum(w(i)^2*v(i) for i in I) <= V")


@lemma("A sum of independent sub-Gaussian variables is sub-Gaussian")
def subgaussian_terms(t: Theorem) -> None:
    t.given("random(X)")
    _subgaussian_terms(t)
    t.define(f"Y = {SUM} - sum(w(i)*u(i) for i in I)")
    t.claim("all(E(exp(s*Y)) <= exp(s^2*V/2) for s)")
    with t.fix("s"):
        t.define("U(i) = s*w(i)*(X(i) - u(i))")
        t.have("all(E(exp(U(i))) <= exp((s*w(i))^2*v(i)/2) for i in I)")
        t.have("s^2*sum(w(i)^2*v(i) for i in I) <= s^2*V")
        t.chain("E(exp(s*Y))")
        t.step("= exp(0)*prod(E(exp(U(i))) for i in I)", by=independent_exponents(X="U", Y="s*Y", c="0"))
        t.step("= prod(E(exp(U(i))) for i in I)")
        t.step("<= prod(exp((s*w(i))^2*v(i)/2) for i in I)")
        t.step("= exp(s^2*sum(w(i)^2*v(i) for i in I)/2)")
        t.step("<= exp(s^2*V/2)")


def _subgaussian_sum(t: Theorem) -> None:
    t.define(f"Y = {SUM} - sum(w(i)*u(i) for i in I)")
    moments = subgaussian_terms(X="X", u="u", v="v", w="w", I="I", V="V")
    t.have("all(E(exp(s*Y)) <= exp(s^2*V/2) for s)", by=moments)


@lemma("Hoeffding's inequality for sub-Gaussian terms")
def subgaussian_sum_one_tail(t: Theorem) -> None:
    t.given("random(A, X)", f"A => {SUM} >= c")
    _subgaussian_terms(t)
    t.given("d <= c - sum(w(i)*u(i) for i in I)", "d >= 0", "V > 0")
    t.claim("P(A) <= exp(-d^2/(2*V))")
    _subgaussian_sum(t)
    t.have("P(A) <= exp(-d^2/(2*V))", by=chernoff_subgaussian(X="Y", c="d", v="V"))


@lemma("Hoeffding's inequality for sub-Gaussian terms")
def subgaussian_sum_both_tails(t: Theorem) -> None:
    t.given("random(A, X)", f"A => abs({SUM} - m) >= d")
    _subgaussian_terms(t)
    t.given("sum(w(i)*u(i) for i in I) = m", "d >= 0", "V > 0")
    t.claim("P(A) <= 2*exp(-d^2/(2*V))")
    _subgaussian_sum(t)
    t.have("P(A) <= 2*exp(-d^2/(2*V))", by=chernoff_subgaussian_two_sided(X="Y", c="d", v="V"))


_RANGE_SUM, _RANGE_MEAN = (text.replace("in I", "in 1..n") for text in (SUM, MEAN))


def _terms_of_small_variance(t: Theorem, deviation: str) -> None:
    t.given("independent(X(i) for i in 1..n)", "all(integrable(X(i)^2) for i in 1..n)")
    t.given(f"all({deviation} <= b for i in 1..n)", "sum(w(i)^2*Var(X(i)) for i in 1..n) <= V")
    t.given("b > 0", "V > 0", "d > 0")


@lemma("Bennett's inequality")
def bennett_for_one_tail(t: Theorem) -> None:
    t.given("random(A, X)", "integer(n)", f"A => {_RANGE_SUM} >= c", f"d <= c - {_RANGE_MEAN}")
    _terms_of_small_variance(t, "w(i)*(X(i) - E(X(i)))")
    t.define("h(u) = (1 + u)*log(1 + u) - u")
    t.claim("P(A) <= exp(-V/b^2*h(b*d/V))")
    t.define("Y(i) = w(i)*(X(i) - E(X(i)))")
    t.have("all(E(Y(i)) = 0 and Var(Y(i)) = w(i)^2*Var(X(i)) for i in 1..n)", "sum(Var(Y(i)) for i in 1..n) <= V")
    t.have(f"sum(Y(i) for i in 1..n) = {_RANGE_SUM} - {_RANGE_MEAN}")
    t.chain("P(A)")
    t.step("<= P(sum(Y(i) for i in 1..n) >= d)")
    t.step("<= exp(-V/b^2*h(b*d/V))", by=bennett(X="Y", n="n", b="b", v="V", eps="d"))


@lemma("Bernstein's inequality")
def bernstein_for_one_tail(t: Theorem) -> None:
    t.given("random(A, X)", "integer(n)", f"A => {_RANGE_SUM} >= c", f"d <= c - {_RANGE_MEAN}")
    _terms_of_small_variance(t, "w(i)*(X(i) - E(X(i)))")
    t.claim("P(A) <= exp(-d^2/(2*V + 2*b*d/3))")
    t.define("h(u) = (1 + u)*log(1 + u) - u", "u = b*d/V")
    t.chain("V/b^2*h(u)")
    t.step(">= V/b^2*u^2/(2 + 2*u/3)", by=bennett_exponent(u="u"))
    t.step("= d^2/(2*V + 2*b*d/3)")
    t.chain("P(A)")
    t.step("<= exp(-V/b^2*h(u))", by=bennett_for_one_tail(X="X", w="w", n="n", b="b", c="c", d="d", V="V"))
    t.step("<= exp(-d^2/(2*V + 2*b*d/3))")


@lemma("Bernstein's inequality")
def bernstein_for_both_tails(t: Theorem) -> None:
    t.given("random(A, X)", "integer(n)", f"A => abs({_RANGE_SUM} - m) >= d", f"{_RANGE_MEAN} = m")
    _terms_of_small_variance(t, "abs(w(i)*(X(i) - E(X(i))))")
    t.define("tail = exp(-d^2/(2*V + 2*b*d/3))")
    t.claim("P(A) <= 2*tail")
    values = {"X": "X", "n": "n", "b": "b", "d": "d", "V": "V"}
    t.have(f"P({_RANGE_SUM} >= m + d) <= tail", by=bernstein_for_one_tail(w="w", c="m + d", **values))
    t.have(f"P({_RANGE_SUM} <= m - d) <= tail", by=bernstein_for_one_tail(w="lambda i: -w(i)", c="d - m", **values))
    t.have(f"P(A) <= P({_RANGE_SUM} >= m + d) + P({_RANGE_SUM} <= m - d)")


@lemma("Exponential moments of a variable between 0 and 1")
def unit_moments(t: Theorem) -> None:
    t.given("random(X)", "0 <= X <= 1")
    t.claim("E(exp(s*X)) <= exp(E(X)*(exp(s) - 1))")
    t.have("exp(s*X) <= 1 + X*(exp(s) - 1)")
    t.chain("E(exp(s*X))")
    t.step("<= 1 + E(X)*(exp(s) - 1)")
    t.step("<= exp(E(X)*(exp(s) - 1))")


def _terms_in_the_unit_interval(t: Theorem) -> None:
    t.given("finite(I)", "independent(X(i) for i in I)", "all(0 <= X(i) <= 1 for i in I)")
    t.given("sum(E(X(i)) for i in I) = m")


@lemma("Exponential moments of a sum of terms between 0 and 1")
def unit_terms(t: Theorem) -> None:
    t.given("random(X)")
    _terms_in_the_unit_interval(t)
    t.define("Y = sum(X(i) for i in I)")
    t.claim("E(exp(s*Y)) <= exp(m*(exp(s) - 1))")
    with t.fix("i in I"):
        t.have("E(exp(s*X(i))) <= exp(E(X(i))*(exp(s) - 1))", by=unit_moments(X="X(i)", s="s"))
    t.chain("E(exp(s*Y))")
    factors = independent_exponents(X="lambda i: s*X(i)", Y="s*Y", c="0")
    t.step("= exp(0)*prod(E(exp(s*X(i))) for i in I)", by=factors)
    t.step("= prod(E(exp(s*X(i))) for i in I)")
    t.step("<= prod(exp(E(X(i))*(exp(s) - 1)) for i in I)")
    t.step("= exp(m*(exp(s) - 1))")


@lemma("The multiplicative Chernoff bound")
def chernoff_above_the_mean(t: Theorem) -> None:
    t.given("random(A, X)", f"A => {SUM} >= c", "all(w(i) = k for i in I)", "k > 0")
    _terms_in_the_unit_interval(t)
    t.given("m > 0", "r <= c/(k*m) - 1", "r >= 0")
    t.claim("P(A) <= exp(-m*r^2/(2 + r))", "P(A) <= exp(m*(r - (1 + r)*log(1 + r)))")
    t.define("Y = sum(X(i) for i in I)", "s = log(1 + r)")
    t.have(f"{SUM} = k*Y", "k*(1 + r)*m <= c", "A => Y >= (1 + r)*m", "s >= 0", "exp(s) = 1 + r")
    t.have("r - (1 + r)*s <= -r^2/(2 + r)", "m*(r - (1 + r)*s) <= -m*r^2/(2 + r)")
    t.chain("P(A)")
    t.step("<= exp(-s*(1 + r)*m)*E(exp(s*Y))", by=chernoff_for_an_event(X="Y", s="s", c="(1 + r)*m"))
    t.step("<= exp(-s*(1 + r)*m)*exp(m*(exp(s) - 1))", by=unit_terms(X="X", I="I", m="m", s="s"))
    t.step("= exp(m*(r - (1 + r)*s))")


@lemma("The multiplicative Chernoff bound")
def chernoff_below_the_mean(t: Theorem) -> None:
    t.given("random(A, X)", f"A => {SUM} >= c", "all(w(i) = k for i in I)", "k < 0")
    _terms_in_the_unit_interval(t)
    t.given("m > 0", "r <= 1 - c/(k*m)", "r >= 0")
    t.claim("P(A) <= exp(-m*r^2/2)")
    t.define("Y = sum(X(i) for i in I)")
    t.have(f"{SUM} = k*Y", "k*(1 - r)*m <= c", "A => -Y >= (r - 1)*m")
    t.have("exp(-r) - 1 + r*(1 - r) <= -r^2/2", "m*(exp(-r) - 1 + r*(1 - r)) <= -m*r^2/2")
    t.chain("P(A)")
    t.step("<= exp(r*(1 - r)*m)*E(exp(-r*Y))", by=chernoff_for_an_event(X="-Y", s="r", c="(r - 1)*m"))
    t.step("<= exp(r*(1 - r)*m)*exp(m*(exp(-r) - 1))", by=unit_terms(X="X", I="I", m="m", s="-r"))
    t.step("= exp(m*(exp(-r) - 1 + r*(1 - r)))")
    t.step("<= exp(-m*r^2/2)")


def _paley_zygmund(t: Theorem, event: str) -> None:
    t.given("random(X)", "integrable(X^2)", "E(X^2) > 0", "0 <= c <= E(X)")
    t.claim(f"(E(X) - c)^2/E(X^2) <= P({event})")
    t.chain("E(X) - c")
    t.step(f"<= E(X*indicator({event}))")
    t.step(f"<= sqrt(E(X^2)*P({event}))", by="cauchy_schwarz")
    t.have(f"(E(X) - c)^2 <= E(X^2)*P({event})")


@lemma("The Paley-Zygmund inequality")
def above_a_part_of_the_mean(t: Theorem) -> None:
    _paley_zygmund(t, "X > c")


@lemma("The Paley-Zygmund inequality")
def at_least_a_part_of_the_mean(t: Theorem) -> None:
    _paley_zygmund(t, "X >= c")
