"""Random vectors with finite second moments, and Pythagoras' theorem for them."""

from symslt.derivations.base.expectation import domination

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("An inner product is at most the mean of the squared norms")
def inner_below_squares(t: Theorem) -> None:
    t.given("vector(u, v)")
    t.claim("abs(inner(u, v)) <= (norm(u)^2 + norm(v)^2)/2")
    t.have("norm(u - v)^2 >= 0", "norm(u + v)^2 >= 0")


@lemma("Finite second moments")
def square_integrable_vectors(t: Theorem) -> None:
    t.given("random(U, V)", "vector(U, V)", "integrable(norm(U)^2)", "integrable(norm(V)^2)")
    t.claim("integrable(inner(U, V))", "integrable(norm(U - V)^2)")
    t.have("abs(inner(U, V)) <= (norm(U)^2 + norm(V)^2)/2", by=inner_below_squares)
    t.have("integrable(inner(U, V))", by=domination(Y="(norm(U)^2 + norm(V)^2)/2"))
    t.have("integrable(norm(U - V)^2)", by=domination(Y="2*norm(U)^2 + 2*norm(V)^2"))


@lemma("Pythagoras' theorem")
def mean_pythagoras(t: Theorem) -> None:
    t.given("random(U, V)", "vector(U, V)", "integrable(norm(U)^2)", "integrable(norm(V)^2)", "E(inner(U, V)) == 0")
    t.claim("E(norm(U + V)^2) == E(norm(U)^2) + E(norm(V)^2)")
    t.have("integrable(norm(U + V)^2)", by=domination(Y="norm(U)^2 + norm(V)^2 + 2*inner(U, V)"))
    t.have("E(norm(U + V)^2) == E(norm(U)^2 + norm(V)^2 + 2*inner(U, V))")
