"""The first tail bounds, for a variable whose bounds hold only almost surely, as they do under a conditional law."""

from symslt.derivations.base.almost_surely import LAW
from symslt.derivations.concentration_lemmas import hoeffding_lemma_uncentred

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("Markov's inequality")
def markov_almost_surely(t: Theorem) -> None:
    t.given("random(A, X)", "A => X >= c", "c > 0", "almost(X >= 0)", "integrable(X)")
    t.claim("P(A) <= E(X)/c")
    t.have("almost(indicator(A) <= X/c)", "P(A) <= E(X/c)")


@lemma("Hoeffding's lemma", LAW)
def hoeffding_lemma_almost_surely(t: Theorem) -> None:
    t.given("almost(a <= f(w) <= b for w ~ mu)")
    t.define("m = E(f(w) for w ~ mu)", "cut(w) = min(max(f(w), a), b)")
    t.claim("E(exp(s*f(w)) for w ~ mu) <= exp(s*m + s^2*(b - a)^2/8)")
    with t.suppose("b < a"):
        t.have("almost(False for w ~ mu)", "False")
    t.have("all(a <= cut(w) <= b for w)", "almost(cut(w) == f(w) for w ~ mu)", "E(cut(w) for w ~ mu) == m")
    t.chain("E(exp(s*f(w)) for w ~ mu)")
    t.step("= E(exp(s*cut(w)) for w ~ mu)")
    t.step("<= exp(s*m + s^2*(b - a)^2/8)", by=hoeffding_lemma_uncentred)
