"""McDiarmid's inequality, in the forms in which proofs cite it.

As in `concentration_lemmas`, each is about any event that implies the tail, and a weight gives the lower tail.
"""

from symslt.derivations.bounded_differences import mcdiarmid

from symslt.proof.derivation import Derivation, lemma
from symslt.proof.theorem import Theorem

_ONE_TAIL = ("A => w*Y >= c", "d <= c - w*E(Y)", "d > 0")
_BOTH_TAILS = ("A => abs(w*Y - m) >= d", "w*E(Y) = m", "d > 0")


def _of_independent_variables(t: Theorem, event: str, *others: str) -> None:
    t.given("random(A, X, Y)", event, "Y = Phi([X[i] for i in 1..n])", "n >= 1", "independent(X[i] for i in 1..n)")
    close = "all(x[j] = y[j] for j in 1..n if j != i)"
    t.given(f"all(abs(Phi(x) - Phi(y)) <= b[i] for i in 1..n for x for y if {close})")
    t.given("w^2*sum(b[i]^2 for i in 1..n) = W", "W > 0", *others)


def _of_a_sample(t: Theorem, event: str, *others: str) -> None:
    t.given("sample(Z, Z', D)", event.replace("Y", "Phi(Z)").replace("A", "A(Z)"))
    t.given("all(abs(Phi(Z[i := z]) - Phi(Z)) <= b for i in 1..n for z)", "n >= 1")
    t.given("all(Z[j] = Z'[j] for j in 1..n) => Phi(Z) = Phi(Z')")
    t.given("w^2*n*b^2 = W", "W > 0", *(text.replace("Y", "Phi(Z)") for text in others))


def _each_tail(t: Theorem, y: str, one_tail: Derivation, **values: str) -> None:
    t.have(f"P(w*{y} >= m + d) <= exp(-2*d^2/W)", by=one_tail(w="w", c="m + d", d="d", W="W", **values))
    t.have(f"P(w*{y} <= m - d) <= exp(-2*d^2/W)", by=one_tail(w="-w", c="d - m", d="d", W="W", **values))


@lemma("McDiarmid's inequality")
def mcdiarmid_for_one_tail(t: Theorem) -> None:
    _of_independent_variables(t, *_ONE_TAIL)
    t.claim("P(A) <= exp(-2*d^2/W)")
    t.define("U = w*Phi([X[i] for i in 1..n])")
    with t.fix("i in 1..n", "x", "y", "all(x(j) = y(j) for j in 1..n if j != i)"):
        t.have("abs(Phi(x) - Phi(y)) <= b[i]", "abs(w*Phi(x) - w*Phi(y)) <= abs(w)*b[i]")
    t.have("sum((abs(w)*b[i])^2 for i in 1..n) = abs(w)^2*sum(b[i]^2 for i in 1..n)")
    t.have("sum((abs(w)*b[i])^2 for i in 1..n) = W")
    tail = mcdiarmid(Phi="lambda x: w*Phi(x)", X="X", c="lambda i: abs(w)*b[i]", n="n", eps="d")
    t.have("integrable(U)", "P(U - E(U) >= d) <= exp(-2*d^2/sum((abs(w)*b[i])^2 for i in 1..n))", by=tail)
    t.have("U = w*Y", "E(U) = w*E(Y)", "A => U - E(U) >= d")
    t.chain("P(A)")
    t.step("<= P(U - E(U) >= d)")
    t.step("<= exp(-2*d^2/W)")


@lemma("McDiarmid's inequality")
def mcdiarmid_for_both_tails(t: Theorem) -> None:
    _of_independent_variables(t, *_BOTH_TAILS)
    t.claim("P(A) <= 2*exp(-2*d^2/W)")
    _each_tail(t, "Y", mcdiarmid_for_one_tail, Phi="Phi", X="X", Y="Y", b="b", n="n")
    t.have("P(A) <= P(w*Y >= m + d) + P(w*Y <= m - d)")


@lemma("McDiarmid's inequality")
def mcdiarmid_sample_one_tail(t: Theorem) -> None:
    _of_a_sample(t, *_ONE_TAIL)
    t.claim("P(A(Z)) <= exp(-2*d^2/W)")
    t.define("Psi(x) = Phi([x(j) for j in Ints])")
    with t.fix("i in 1..n", "x", "y", "all(x(j) = y(j) for j in 1..n if j != i)"):
        t.define("V = [y(j) for j in Ints]")
        t.have("Psi(x) = Phi(V[i := x(i)])", "abs(Phi(V[i := x(i)]) - Phi(V)) <= b")
        t.have("abs(Psi(x) - Psi(y)) <= b")
    t.have("Phi(Z) = Psi([Z[i] for i in 1..n])", "w^2*sum(b^2 for i in 1..n) = W")
    values = {"Phi": "Psi", "X": "lambda i: Z[i]", "Y": "Phi(Z)", "b": "lambda i: b", "n": "n", "W": "W"}
    t.have("P(A(Z)) <= exp(-2*d^2/W)", by=mcdiarmid_for_one_tail(w="w", c="c", d="d", **values))


@lemma("McDiarmid's inequality")
def mcdiarmid_sample_both_tails(t: Theorem) -> None:
    _of_a_sample(t, *_BOTH_TAILS)
    t.claim("P(A(Z)) <= 2*exp(-2*d^2/W)")
    _each_tail(t, "Phi(Z)", mcdiarmid_sample_one_tail, Phi="Phi", b="b", n="n")
    t.have("P(A(Z)) <= P(w*Phi(Z) >= m + d) + P(w*Phi(Z) <= m - d)")
