"""Martingale differences: they are orthogonal and, if bounded, their sum is sub-Gaussian.

The k-th difference has mean 0 given a variable G(k), of which the earlier ones are functions. A filtration gives those.
"""

from symslt.derivations.base.almost_surely import LAW, surely_equal
from symslt.derivations.base.conditional_laws import GIVEN_X
from symslt.derivations.base.conditional_means import told
from symslt.derivations.base.conditional_tails import hoeffding_lemma_almost_surely
from symslt.derivations.concentration_lemmas import chernoff_subgaussian
from symslt.derivations.definitions import martingale

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

PAST = "for v ~ conditional_law(mu, G(k), G(k, w))"


def _differences(t: Theorem) -> None:
    t.given("integer(m, n)", "m <= n + 1", "almost(S(w) == sum(D(k, w) for k in m..n) for w ~ mu)")
    t.given("all(D(j, v) == D(j, w) for k in m..n for j in m..k - 1 for v for w if G(k, v) == G(k, w))")
    t.define("T(k, w) = sum(D(j, w) for j in m..k)")


@lemma("A variable of conditional mean 0 is orthogonal to what is known", LAW)
def orthogonal_to_the_known(t: Theorem) -> None:
    t.given(told("U", "X"), "integrable(D(w) for w ~ mu)", f"almost(E(D(v) {GIVEN_X}) == 0 for w ~ mu)")
    t.given("integrable(U(w)*D(w) for w ~ mu)")
    t.claim("E(U(w)*D(w) for w ~ mu) == 0")


@lemma("Pythagoras' theorem for a known variable and one of conditional mean 0")
def orthogonal_step(t: Theorem) -> None:
    t.given(told("U", "X"), f"almost(E(D(v) {GIVEN_X}) == 0 for w ~ mu)")
    t.given("integrable(U(w)^2 for w ~ mu)", "integrable(D(w)^2 for w ~ mu)")
    t.claim("E((U(w) + D(w))^2 for w ~ mu) == E(U(w)^2 for w ~ mu) + E(D(w)^2 for w ~ mu)")


@lemma("Martingale differences are orthogonal", LAW)
def orthogonal_differences(t: Theorem) -> None:
    _differences(t)
    t.given("all(integrable(D(k, w)^2 for w ~ mu) for k in m..n)")
    t.given(f"all(almost(E(D(k, v) {PAST}) == 0 for w ~ mu) for k in m..n)")
    t.claim("E(S(w)^2 for w ~ mu) == sum(E(D(k, w)^2 for w ~ mu) for k in m..n)")
    t.define("square(k) = E(T(k, w)^2 for w ~ mu)")
    with t.fix("k in m..n"):
        with t.fix("G(k, v) == G(k, w)"):
            t.have("all(D(j, v) == D(j, w) for j in m..k - 1)", "T(k - 1, v) == T(k - 1, w)")
        t.have("(lambda w: T(k, w)^2) == (lambda w: (T(k - 1, w) + D(k, w))^2)")
        t.chain("square(k)")
        t.step("= E((T(k - 1, w) + D(k, w))^2 for w ~ mu)")
        t.step("= square(k - 1) + E(D(k, w)^2 for w ~ mu)", by=orthogonal_step(U="T(k - 1)", D="D(k)", X="G(k)"))
    t.chain("sum(E(D(k, w)^2 for w ~ mu) for k in m..n)")
    t.step("= sum(square(k) - square(k - 1) for k in m..n)")
    t.step("= square(n) - square(m - 1)")
    t.step("= square(n)")
    t.have("almost(T(n, w)^2 == S(w)^2 for w ~ mu)")
    t.have(
        "E(T(n, w)^2 for w ~ mu) == E(S(w)^2 for w ~ mu)",
        by=surely_equal(f="lambda w: T(n, w)^2", g="lambda w: S(w)^2"),
    )


@lemma("One step of the Azuma-Hoeffding inequality")
def azuma_step(t: Theorem) -> None:
    t.given(told("U", "X"), "almost(a <= D(w) <= b for w ~ mu)", f"almost(s*E(D(v) {GIVEN_X}) <= 0 for w ~ mu)")
    t.define("gain = exp(s^2*(b - a)^2/8)", f"M(w) = E(exp(s*D(v)) {GIVEN_X})")
    t.given("integrable(exp(s*U(w)) for w ~ mu)")
    t.claim("E(exp(s*U(w))*exp(s*D(w)) for w ~ mu) <= gain*E(exp(s*U(w)) for w ~ mu)")
    t.have("almost(M(w) <= gain for w ~ mu)", by=hoeffding_lemma_almost_surely)
    t.chain("E(exp(s*U(w))*exp(s*D(w)) for w ~ mu)")
    t.step("= E(exp(s*U(w))*M(w) for w ~ mu)")
    t.step("<= gain*E(exp(s*U(w)) for w ~ mu)")


@lemma("A sum of bounded martingale differences is sub-Gaussian", LAW)
def azuma_moments(t: Theorem) -> None:
    _differences(t)
    t.given("all(almost(a(k) <= D(k, w) <= b(k) for w ~ mu) for k in m..n)")
    t.given(f"all(almost(s*E(D(k, v) {PAST}) <= 0 for w ~ mu) for k in m..n)")
    t.define("W(i) = sum((b(k) - a(k))^2 for k in m..i)")
    t.claim("E(exp(s*S(w)) for w ~ mu) <= exp(s^2*W(n)/8)")
    with t.induct("i in m - 1..n", "E(exp(s*T(i, w)) for w ~ mu) <= exp(s^2*W(i)/8)"):
        with t.fix("G(i + 1, v) == G(i + 1, w)"):
            t.have("all(D(j, v) == D(j, w) for j in m..i)", "T(i, v) == T(i, w)")
        t.define("gain = exp(s^2*(b(i + 1) - a(i + 1))^2/8)")
        t.have("(lambda w: exp(s*T(i + 1, w))) == (lambda w: exp(s*T(i, w))*exp(s*D(i + 1, w)))")
        one_step = azuma_step(U="T(i)", D="D(i + 1)", X="G(i + 1)", a="a(i + 1)", b="b(i + 1)", s="s")
        t.chain("E(exp(s*T(i + 1, w)) for w ~ mu)")
        t.step("= E(exp(s*T(i, w))*exp(s*D(i + 1, w)) for w ~ mu)")
        t.step("<= gain*E(exp(s*T(i, w)) for w ~ mu)", by=one_step)
        t.step("<= gain*exp(s^2*W(i)/8)")
        t.step("= exp(s^2*W(i + 1)/8)")
    t.have("E(exp(s*T(n, w)) for w ~ mu) <= exp(s^2*W(n)/8)")
    t.have("almost(exp(s*T(n, w)) == exp(s*S(w)) for w ~ mu)")
    t.have("E(exp(s*T(n, w)) for w ~ mu) == E(exp(s*S(w)) for w ~ mu)", by=surely_equal)


@lemma("The Azuma-Hoeffding inequality")
def azuma_for_a_martingale(t: Theorem) -> None:
    t.use(martingale)
    t.given("random(M, F)", "martingale(M, F, n)", "n in 0..oo")
    t.define("v = sum(c[k]^2 for k in 1..n)")
    t.given("all(almost(abs(M[k] - M[k - 1]) <= c[k]) for k in 1..n)", "v > 0", "t >= 0")
    t.claim("P(M[n] - M[0] >= t) <= exp(-t^2/(2*v))")
    t.have("all(E(exp(s*(M[n] - M[0]))) <= exp(s^2*v/2) for s)")
    t.have("P(M[n] - M[0] >= t) <= exp(-t^2/(2*v))", by=chernoff_subgaussian(X="M[n] - M[0]", c="t", v="v"))
