"""The inequalities of Ville and Freedman, in the forms in which proofs cite them: for any event that implies theirs."""

from symslt.derivations.definitions import martingale, supermartingale
from symslt.derivations.martingales import freedman, ville

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("Ville's inequality")
def ville_for_a_maximum(t: Theorem) -> None:
    t.use(supermartingale)
    t.given("random(A, M, F)", "A => max(M[k] for k in 0..n) >= a", "n in 0..oo", "supermartingale(M, F, n)")
    t.given("all(almost(M[k] >= 0) for k in 0..n)", "a > 0")
    t.claim("P(A) <= E(M[0])/a")
    with t.suppose("A"):
        t.choose("j in 0..n", "M[j] == max(M[k] for k in 0..n)")
        t.have("M[j] >= a", "any(M[k] >= a for k in 0..n)")
    t.chain("P(A)")
    t.step("<= P(any(M[k] >= a for k in 0..n))")
    t.step("<= E(M[0])/a", by=ville(M="M", F="F", n="n", a="a"))


@lemma("Freedman's inequality")
def freedman_at_the_end(t: Theorem) -> None:
    t.use(martingale)
    t.given("random(A, M, F)", "A => M[n] - M[0] >= eps", "martingale(M, F, n)", "n in 0..oo")
    t.define("D[k] = M[k] - M[k - 1]", "V[k] = sum(E(D[j]^2 given F[j - 1]) for j in 1..k)")
    t.given("all(integrable(D[k]^2) for k in 1..n)", "almost(V[n] <= v)", "all(almost(D[k] <= b) for k in 1..n)")
    t.given("b > 0", "v > 0", "eps > 0")
    t.claim("P(A) <= exp(-eps^2/(2*v + 2*b*eps/3))")
    t.chain("P(A)")
    t.step("<= P(M[n] - M[0] >= eps and V[n] <= v)")
    t.step("<= P(any(M[k] - M[0] >= eps and V[k] <= v for k in 0..n))")
    t.step("<= exp(-eps^2/(2*v + 2*b*eps/3))", by=freedman(M="M", F="F", n="n", b="b", v="v", eps="eps"))


@lemma("Freedman's inequality")
def freedman_for_bounded_steps(t: Theorem) -> None:
    t.use(martingale)
    t.given("random(A, M, F)", "A => M[n] - M[0] >= eps", "martingale(M, F, n)", "n in 0..oo")
    t.define("D[k] = M[k] - M[k - 1]", "V = sum(E(D[j]^2 given F[j - 1]) for j in 1..n)")
    t.given("all(abs(D[k]) <= b for k in 1..n)", "almost(V <= v)", "b > 0", "v > 0", "eps > 0")
    t.claim("P(A) <= exp(-eps^2/(2*v + 2*b*eps/3))")
    t.have("P(A) <= exp(-eps^2/(2*v + 2*b*eps/3))", by=freedman_at_the_end(M="M", F="F", b="b", v="v", eps="eps"))
