"""The tail bounds, in the forms in which proofs cite them.

Each is about any event A that implies the tail, so it covers strict and weak inequalities and all ways of writing one.
Sums have weights, so they cover means, and the lower tail too: that is the upper tail with the weights negated.
"""

from symslt.derivations.base.event_forms import independent_variances
from symslt.derivations.base.sampling import independence
from symslt.derivations.concentration import chebyshev, hoeffding_lemma

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

SUM, MEAN = "sum(w(i)*X(i) for i in I)", "sum(w(i)*E(X(i)) for i in I)"


@lemma("Markov's inequality")
def markov_for_an_event(t: Theorem) -> None:
    t.given("random(A, X)", "A => X >= c", "c > 0", "X >= 0", "integrable(X)")
    t.claim("P(A) <= E(X)/c")
    t.have("indicator(A) <= X/c", "P(A) <= E(X/c)")


@lemma("Markov's inequality")
def markov_for_a_square(t: Theorem) -> None:
    t.given("random(A, X)", "A => abs(X) >= c", "c > 0", "integrable(X^2)")
    t.claim("P(A) <= E(X^2)/c^2")
    t.have("indicator(A) <= X^2/c^2", "P(A) <= E(X^2/c^2)")


@lemma("Markov's inequality")
def markov_for_the_lower_tail(t: Theorem) -> None:
    t.given("random(A, X)", "A => X <= c", "X <= b", "c < b", "integrable(X)")
    t.claim("P(A) <= (b - E(X))/(b - c)")
    t.have("P(A) <= E(b - X)/(b - c)", by=markov_for_an_event(X="b - X", c="b - c"))


@lemma("Markov's inequality")
def markov_above_a_floor(t: Theorem) -> None:
    t.given("random(A, X)", "A => X >= c", "X >= a", "a < c", "integrable(X)")
    t.claim("P(A) <= (E(X) - a)/(c - a)")
    t.have("P(A) <= E(X - a)/(c - a)", by=markov_for_an_event(X="X - a", c="c - a"))


@lemma("Chernoff's bound")
def chernoff_for_an_event(t: Theorem) -> None:
    t.given("random(A, X)", "A => X >= c", "s >= 0", "integrable(exp(s*X))")
    t.claim("P(A) <= exp(-s*c)*E(exp(s*X))")
    t.have("A => exp(s*X) >= exp(s*c)")
    t.chain("P(A)")
    t.step("<= E(exp(s*X))/exp(s*c)", by=markov_for_an_event(X="exp(s*X)", c="exp(s*c)"))
    t.step("= exp(-s*c)*E(exp(s*X))")


@lemma("Chernoff's bound for a sub-Gaussian variable")
def chernoff_subgaussian(t: Theorem) -> None:
    t.given("random(A, X)", "A => X >= c", "c >= 0", "v > 0", "all(E(exp(s*X)) <= exp(s^2*v/2) for s if s >= 0)")
    t.claim("P(A) <= exp(-c^2/(2*v))")
    t.define("s = c/v")
    t.have("s >= 0", "E(exp(s*X)) <= exp(s^2*v/2)")
    t.chain("P(A)")
    t.step("<= exp(-s*c)*E(exp(s*X))", by=chernoff_for_an_event(X="X", c="c", s="s"))
    t.step("<= exp(-s*c)*exp(s^2*v/2)")
    t.step("= exp(-c^2/(2*v))")


@lemma("Chernoff's bound for a sub-Gaussian variable")
def chernoff_subgaussian_two_sided(t: Theorem) -> None:
    t.given("random(A, X)", "A => abs(X) >= c", "c >= 0", "v > 0", "all(E(exp(s*X)) <= exp(s^2*v/2) for s)")
    t.claim("P(A) <= 2*exp(-c^2/(2*v))")
    t.have("P(X >= c) <= exp(-c^2/(2*v))", by=chernoff_subgaussian(X="X", c="c", v="v"))
    t.have("P(-X >= c) <= exp(-c^2/(2*v))", by=chernoff_subgaussian(X="-X", c="c", v="v"))
    t.have("P(A) <= P(X >= c) + P(-X >= c)")


@lemma("Chebyshev's inequality")
def chebyshev_for_an_event(t: Theorem) -> None:
    t.given("random(A, X)", "A => abs(X - m) >= c", "c > 0", "integrable(X^2)", "E(X) = m")
    t.claim("P(A) <= Var(X)/c^2")
    t.chain("P(A)")
    t.step("<= P(abs(X - E(X)) >= c)")
    t.step("<= Var(X)/c^2", by=chebyshev)


def _above_the_mean(t: Theorem) -> None:
    t.given("random(A, X)", "A => X >= c", "integrable(X^2)", "d <= c - E(X)", "d > 0")


@lemma("Chebyshev's inequality")
def chebyshev_for_one_tail(t: Theorem) -> None:
    _above_the_mean(t)
    t.claim("P(A) <= Var(X)/d^2")
    t.have("P(A) <= Var(X)/d^2", by=chebyshev_for_an_event(X="X", m="E(X)", c="d"))


@lemma("Cantelli's inequality")
def cantelli_for_an_event(t: Theorem) -> None:
    _above_the_mean(t)
    t.claim("P(A) <= Var(X)/(Var(X) + d^2)")
    t.have("Var(X) >= 0", by="variance_range")
    t.choose("m = E(X)", "v = Var(X)")
    t.choose("u = v/d")
    t.have("u >= 0", "A => (X - m + u)^2 >= (d + u)^2", "E((X - m + u)^2) = v + u^2")
    t.chain("P(A)")
    t.step("<= E((X - m + u)^2)/(d + u)^2", by=markov_for_an_event(X="(X - m + u)^2", c="(d + u)^2"))
    t.step("= (v + u^2)/(d + u)^2")
    t.step("= v/(v + d^2)")


@lemma("Hoeffding's lemma")
def hoeffding_lemma_uncentred(t: Theorem) -> None:
    t.given("random(X, Y)", "Y = s*X + c", "a <= X <= b", "s*E(X) + c <= m")
    t.claim("E(exp(Y)) <= exp(m + s^2*(b - a)^2/8)")
    t.define("U = X - E(X)")
    centred = hoeffding_lemma(X="U", a="a - E(X)", b="b - E(X)", s="s")
    t.have("E(exp(s*U)) <= exp(s^2*(b - a)^2/8)", by=centred)
    t.have("0 < exp(Y) <= exp(m)*exp(s*U)")
    t.have("integrable(exp(Y))")
    t.chain("E(exp(Y))")
    t.step("<= exp(m)*E(exp(s*U))")
    t.step("<= exp(m)*exp(s^2*(b - a)^2/8)")
    t.step("= exp(m + s^2*(b - a)^2/8)")


def _bounded_terms(t: Theorem) -> None:
    t.given("finite(I)", "independent(X(i) for i in I)", "all(a(i) <= X(i) <= b(i) for i in I)")
    t.given("sum(w(i)^2*(b(i) - a(i))^2 for i in I) <= W")


_AS_GIVEN = {"X": "X", "a": "a", "b": "b", "I": "I", "W": "W"}


def _terms_of_known_variance(t: Theorem) -> None:
    t.given("finite(I)", "independent(X(i) for i in I)", "all(integrable(X(i)^2) for i in I)")
    t.given("sum(w(i)^2*Var(X(i)) for i in I) <= V")


def _variance_of_the_sum(t: Theorem) -> None:
    adding_up = independent_variances(X="X", Y=SUM, w="w", c="0", I="I")
    t.have(f"integrable({SUM}^2)", f"Var({SUM}) = sum(w(i)^2*Var(X(i)) for i in I)", by=adding_up)
    t.have(f"E({SUM}) = {MEAN}")
    t.chain("P(A)")


@lemma("Chebyshev's inequality for a sum")
def chebyshev_for_both_tails_of_a_sum(t: Theorem) -> None:
    t.given("random(A, X)", f"A => abs({SUM} - m) >= d")
    _terms_of_known_variance(t)
    t.given(f"{MEAN} = m", "d > 0")
    t.claim("P(A) <= V/d^2")
    _variance_of_the_sum(t)
    t.step(f"<= Var({SUM})/d^2", by=chebyshev_for_an_event(X=SUM, m="m", c="d"))
    t.step("<= V/d^2")


@lemma("Chebyshev's inequality for a sum")
def chebyshev_for_one_tail_of_a_sum(t: Theorem) -> None:
    t.given("random(A, X)", f"A => {SUM} >= c")
    _terms_of_known_variance(t)
    t.given(f"d <= c - {MEAN}", "d > 0")
    t.claim("P(A) <= V/d^2")
    _variance_of_the_sum(t)
    t.step(f"<= Var({SUM})/d^2", by=chebyshev_for_one_tail(X=SUM, c="c", d="d"))
    t.step("<= V/d^2")


@lemma("Hoeffding's lemma for a sum")
def hoeffding_lemma_for_a_sum(t: Theorem) -> None:
    t.given("random(X, Y)", f"Y = {SUM} + c")
    _bounded_terms(t)
    t.given(f"{MEAN} + c <= m")
    t.claim("E(exp(Y)) <= exp(m + W/8)")
    t.define("U(i) = w(i)*X(i)", "r(i) = w(i)*E(X(i)) + w(i)^2*(b(i) - a(i))^2/8")
    with t.fix("i in I"):
        one_term = hoeffding_lemma_uncentred(X="X(i)", s="w(i)", c="0", a="a(i)", b="b(i)", m="w(i)*E(X(i))")
        t.have("E(exp(U(i))) <= exp(r(i))", by=one_term)
    t.have(f"exp(Y) = exp(c)*exp({SUM})")
    t.chain("E(exp(Y))")
    t.step("= exp(c)*E(prod(exp(U(i)) for i in I))")
    t.step("= exp(c)*prod(E(exp(U(i))) for i in I)", by=independence)
    t.step("<= exp(c)*prod(exp(r(i)) for i in I)")
    t.step("= exp(c + sum(r(i) for i in I))")
    t.step("<= exp(m + W/8)")


@lemma("Hoeffding's inequality")
def hoeffding_for_one_tail(t: Theorem) -> None:
    t.given("random(A, X)", f"A => {SUM} >= c")
    _bounded_terms(t)
    t.given(f"d <= c - {MEAN}", "d >= 0", "W > 0")
    t.claim("P(A) <= exp(-2*d^2/W)")
    t.define(f"Y = {SUM} - {MEAN}")
    with t.fix("s >= 0"):
        t.have("s^2*sum(w(i)^2*(b(i) - a(i))^2 for i in I) <= s^2*W")
        scaled = _AS_GIVEN | {"w": "lambda i: s*w(i)", "W": "s^2*W", "c": f"-s*{MEAN}", "m": "0"}
        t.have("E(exp(s*Y)) <= exp(s^2*W/8)", by=hoeffding_lemma_for_a_sum(**scaled))
    t.have("P(A) <= exp(-2*d^2/W)", by=chernoff_subgaussian(X="Y", c="d", v="W/4"))


@lemma("Hoeffding's inequality")
def hoeffding_for_both_tails(t: Theorem) -> None:
    t.given("random(A, X)", f"A => abs({SUM} - m) >= d")
    _bounded_terms(t)
    t.given(f"{MEAN} = m", "d >= 0", "W > 0")
    t.claim("P(A) <= 2*exp(-2*d^2/W)")
    t.have(f"P({SUM} >= m + d) <= exp(-2*d^2/W)", by=hoeffding_for_one_tail(w="w", c="m + d", d="d", **_AS_GIVEN))
    mirrored = hoeffding_for_one_tail(w="lambda i: -w(i)", c="d - m", d="d", **_AS_GIVEN)
    t.have(f"P({SUM} <= m - d) <= exp(-2*d^2/W)", by=mirrored)
    t.have(f"P(A) <= P({SUM} >= m + d) + P({SUM} <= m - d)")
