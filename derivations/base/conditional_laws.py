"""The conditional law at almost every outcome: what it inherits from the plain law, and what it holds fixed.

A conditional mean is the ordinary mean under that law, so these few facts let every lemma on means apply to it.
"""

from symslt.derivations.base.almost_surely import LAW, surely_equal_by_means

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

disintegration = axiom("disintegration")
GIVEN_X = "for v ~ conditional_law(mu, X, X(w))"
GIVEN_Y = "for v ~ conditional_law(mu, Y, Y(w))"


@lemma("A variable is a function of another if it agrees wherever that does", LAW)
def measurable_by_agreement(t: Theorem) -> None:
    t.define("tells = all(any(all(X(w) == x => Y(w) == y for w) for y) for x)")
    t.define("agrees = all(Y(v) == Y(w) for v for w if X(v) == X(w))")
    t.claim("tells <=> agrees")
    with t.suppose("tells"):
        with t.fix("X(v) == X(w)"):
            t.have("any(all(X(u) == X(w) => Y(u) == y for u) for y)")
            t.choose("all(X(u) == X(w) => Y(u) == y for u)")
            t.have("Y(v) == y", "Y(w) == y", "Y(v) == Y(w)")
        t.have("agrees")
    with t.suppose("agrees"):
        with t.fix("x"):
            with t.case("any(X(u) == x for u)"):
                t.choose("X(u) == x")
                t.exhibit("any(all(X(w) == x => Y(w) == y for w) for y)", "y = Y(u)")
            with t.case("all(X(u) != x for u)"):
                t.have("any(all(X(w) == x => Y(w) == y for w) for y)")
        t.have("tells")


@lemma("An integrable variable is almost surely integrable under a conditional law", LAW)
def conditionally_integrable(t: Theorem) -> None:
    t.given("integrable(f(w) for w ~ mu)")
    t.claim(f"almost(integrable(f(v) {GIVEN_X}) for w ~ mu)")
    t.have(f"integrable(f(v) for w ~ mu {GIVEN_X})", by=disintegration(h="lambda x, w: f(w)", X="X", mu="mu"))


@lemma("The tower rule", LAW)
def mean_of_a_conditional_mean(t: Theorem) -> None:
    t.given("integrable(f(w) for w ~ mu)")
    t.define(f"M(w) = E(f(v) {GIVEN_X})", f"size(w) = E(abs(f(v)) {GIVEN_X})")
    t.claim("E(f(w) for w ~ mu) == E(M(w) for w ~ mu)")
    at_f = disintegration(h="lambda x, w: f(w)", X="X", mu="mu")
    t.have(f"integrable(f(v) for w ~ mu {GIVEN_X})", by=at_f)
    with t.fix("w", f"integrable(f(v) {GIVEN_X})"):
        t.have("abs(M(w)) <= size(w)", by="E_abs")
    t.have(f"almost(integrable(abs(f(v)) {GIVEN_X}) for w ~ mu)")
    t.have("almost(abs(M(w)) <= size(w) for w ~ mu)")
    t.have("integrable(M(w) for w ~ mu)", by="surely_dominated")
    t.have("E(f(w) for w ~ mu) == E(M(w) for w ~ mu)", by=at_f)


@lemma("A variable whose size has an integrable conditional mean is integrable", LAW)
def integrable_by_conditioning(t: Theorem) -> None:
    t.given(f"almost(integrable(f(v) {GIVEN_X}) for w ~ mu)", f"integrable(E(abs(f(v)) {GIVEN_X}) for w ~ mu)")
    t.claim("integrable(f(w) for w ~ mu)")
    t.have("integrable(f(w) for w ~ mu)", by=disintegration(h="lambda x, w: f(w)", X="X", mu="mu"))


@lemma("What is almost sure stays so when the condition is drawn first")
def sure_in_two_stages(t: Theorem) -> None:
    t.given("almost(A(X(w), w) for w ~ mu)")
    t.define(f"chance(w) = P(A(X(w), v) {GIVEN_X})")
    t.claim("almost(chance(w) == 1 for w ~ mu)")
    t.have("all(0 <= chance(w) <= 1 for w)")
    at_the_event = disintegration(h="lambda x, w: indicator(A(x, w))", X="X", mu="mu")
    t.have("P(A(X(w), w) for w ~ mu) == E(chance(w) for w ~ mu)", by=at_the_event)
    t.have("almost(chance(w) <= 1 for w ~ mu)", "E(1 for w ~ mu) <= E(chance(w) for w ~ mu)")
    t.have("almost(chance(w) == 1 for w ~ mu)", by=surely_equal_by_means(f="chance", g="lambda w: 1"))


@lemma("What is almost sure is so under almost every conditional law", LAW)
def conditionally_sure(t: Theorem) -> None:
    t.given("almost(A(w) for w ~ mu)")
    t.claim(f"almost(almost(A(v) {GIVEN_X}) for w ~ mu)")
    t.have(f"almost(almost(A(v) {GIVEN_X}) for w ~ mu)", by=sure_in_two_stages(A="lambda x, w: A(w)", X="X"))


@lemma("The condition is constant under its conditional law", LAW)
def condition_is_fixed(t: Theorem) -> None:
    t.claim(f"almost(almost(X(v) == X(w) {GIVEN_X}) for w ~ mu)")
    same = sure_in_two_stages(A="lambda x, w: X(w) == x", X="X")
    t.have(f"almost(almost(X(v) == X(w) {GIVEN_X}) for w ~ mu)", by=same)
