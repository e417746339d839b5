"""McDiarmid's inequality, in the forms in which proofs cite it.

As in `concentration_lemmas`, each is about any event that implies the tail, and a weight gives the lower tail.
"""

from symslt.derivations.base.expectation import domination
from symslt.derivations.base.resampling import sums_differing_once
from symslt.derivations.bounded_differences import mcdiarmid
from symslt.derivations.bounded_differences_lemmas import differences_bound

from symslt.proof.derivation import Derivation, lemma
from symslt.proof.theorem import Theorem

_ONE_TAIL = ("A => w*Y >= c", "d <= c - w*E(Y)", "d > 0")
_BOTH_TAILS = ("A => abs(w*Y - m) >= d", "w*E(Y) = m", "d > 0")
_DIFFERENCES = "all(abs(Phi(x) - Phi(y)) <= b[i] for i in 1..n for x for y if all(x[j] = y[j] for j in 1..n if j != i))"
_REPLACEMENTS = (
    "all(abs(Phi(Z[i := z]) - Phi(Z)) <= b for i in 1..n for z)",
    "n >= 1",
    "all(Z[j] = Z'[j] for j in 1..n) => Phi(Z) = Phi(Z')",
)


def _of_independent_variables(t: Theorem, event: str, *others: str) -> None:
    t.given("random(A, X, Y)", event, "Y = Phi([X[i] for i in 1..n])", "n >= 1", "independent(X[i] for i in 1..n)")
    t.given(_DIFFERENCES)
    t.given("w^2*sum(b[i]^2 for i in 1..n) = W", "W > 0", *others)


def _of_a_sample(t: Theorem, event: str, *others: str) -> None:
    t.given("sample(Z, Z', D)", event.replace("Y", "Phi(Z)").replace("A", "A(Z)"))
    t.given(*_REPLACEMENTS)
    t.given("w^2*n*b^2 = W", "W > 0", *(text.replace("Y", "Phi(Z)") for text in others))


def _as_a_function_of_its_points(t: Theorem) -> None:
    t.define("Psi(x) = Phi([x(j) for j in Ints])")
    with t.fix("i in 1..n", "x", "y", "all(x(j) = y(j) for j in 1..n if j != i)"):
        t.define("V = [y(j) for j in Ints]")
        t.have("Psi(x) = Phi(V[i := x(i)])", "abs(Phi(V[i := x(i)]) - Phi(V)) <= b")
        t.have("abs(Psi(x) - Psi(y)) <= b")
    t.have("Phi(Z) = Psi([Z[i] for i in 1..n])")


def _each_tail(t: Theorem, y: str, one_tail: Derivation, **values: str) -> None:
    t.have(f"P(w*{y} >= m + d) <= exp(-2*d^2/W)", by=one_tail(w="w", c="m + d", d="d", W="W", **values))
    t.have(f"P(w*{y} <= m - d) <= exp(-2*d^2/W)", by=one_tail(w="-w", c="d - m", d="d", W="W", **values))


@lemma("A function with bounded differences is integrable")
def differences_integrable(t: Theorem) -> None:
    t.given("random(X)", "integer(n)", "n >= 1", _DIFFERENCES)
    t.claim("integrable(Phi([X[i] for i in 1..n]))")
    t.choose("all(abs(Phi(x)) <= B for x)", by=differences_bound(Phi="Phi", c="b", n="n"))


@lemma("A function with bounded differences is integrable")
def replacements_integrable(t: Theorem) -> None:
    t.given("sample(Z, Z', D)", "integer(n)", *_REPLACEMENTS)
    t.claim("integrable(Phi(Z))")
    _as_a_function_of_its_points(t)
    t.have(
        "integrable(Psi([Z[i] for i in 1..n]))",
        by=differences_integrable(Phi="Psi", X="lambda i: Z[i]", b="lambda i: b", n="n"),
    )
    t.have("integrable(Phi(Z))", by=domination(Y="abs(Psi([Z[i] for i in 1..n]))"))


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
    _as_a_function_of_its_points(t)
    t.have("w^2*sum(b^2 for i in 1..n) = W")
    values = {"Phi": "Psi", "X": "lambda i: Z[i]", "Y": "Phi(Z)", "b": "lambda i: b", "n": "n", "W": "W"}
    t.have("P(A(Z)) <= exp(-2*d^2/W)", by=mcdiarmid_for_one_tail(w="w", c="c", d="d", **values))


@lemma("McDiarmid's inequality")
def mcdiarmid_sample_both_tails(t: Theorem) -> None:
    _of_a_sample(t, *_BOTH_TAILS)
    t.claim("P(A(Z)) <= 2*exp(-2*d^2/W)")
    _each_tail(t, "Phi(Z)", mcdiarmid_sample_one_tail, Phi="Phi", b="b", n="n")
    t.have("P(A(Z)) <= P(w*Phi(Z) >= m + d) + P(w*Phi(Z) <= m - d)")


def _of_a_supremum(t: Theorem, size: str) -> None:
    """Each variable is in one term of each sum, so it moves the supremum by at most the range of a term."""
    t.given("random(A, U, X, Y)", "A => w*U >= c", f"U = sup({size}(Y(g)) for g in G)")
    t.given("independent(X(i) for i in 1..n)")
    t.given("all(Y(g) = sum(h(g, i, X(i)) for i in 1..n) + u(g) for g in G)", "any(g in G for g)", "n >= 1")
    t.given("all(a <= h(g, i, z) <= b for g in G for i in 1..n for z)", "all(abs(u(g)) <= M for g in G)")
    t.given("w^2*n*(b - a)^2 = W", "W > 0", "d <= c - w*E(U)", "d > 0")
    t.claim("P(A) <= exp(-2*d^2/W)")
    t.define("S(g, x) = sum(h(g, j, x[j]) for j in 1..n)", f"Phi(x) = sup({size}(S(g, x) + u(g)) for g in G)")
    with t.fix("i in 1..n", "x", "y", "all(x[j] = y[j] for j in 1..n if j != i)"):
        with t.fix("g in G"):
            terms = {"f": "lambda j: h(g, j, x[j])", "g": "lambda j: h(g, j, y[j])", "a": "i", "S": "1..n"}
            t.have("S(g, x) = S(g, y) + h(g, i, x[i]) - h(g, i, y[i])", by=sums_differing_once(**terms))
            t.have("abs(S(g, x) - S(g, y)) <= b - a")
        t.have("Phi(x) - Phi(y) <= b - a", "Phi(y) - Phi(x) <= b - a", "abs(Phi(x) - Phi(y)) <= b - a")
    t.have("all(Y(g) = S(g, [X(i) for i in 1..n]) + u(g) for g in G)")
    t.have(f"sup({size}(Y(g)) for g in G) = Phi([X(i) for i in 1..n])")
    t.have("U = Phi([X(i) for i in 1..n])", "w^2*sum((b - a)^2 for i in 1..n) = W")
    values = {"Phi": "Phi", "X": "X", "Y": "U", "b": "lambda i: b - a", "n": "n", "W": "W"}
    t.have("P(A) <= exp(-2*d^2/W)", by=mcdiarmid_for_one_tail(w="w", c="c", d="d", **values))


@lemma("McDiarmid's inequality for a supremum of sums")
def mcdiarmid_for_a_supremum(t: Theorem) -> None:
    _of_a_supremum(t, "")


@lemma("McDiarmid's inequality for a supremum of sums")
def mcdiarmid_for_the_largest_size(t: Theorem) -> None:
    _of_a_supremum(t, "abs")
