"""Random vectors with finite second moments, and Pythagoras' theorem for them."""

from symslt.derivations.base.expectation import dominated, domination
from symslt.derivations.base.vectors import cauchy_schwarz

from symslt.proof.derivation import axiom, lemma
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


@lemma("Sums of equal vectors are equal", "sum law")
def vector_sum_congruent(t: Theorem) -> None:
    t.given("vector((f(x) for x in S), (g(x) for x in S))", "finite(S)", "all(f(x) == g(x) for x in S)")
    t.define("F = sum(f(x) for x in S)", "G = sum(g(x) for x in S)")
    t.claim("F == G")
    t.have("all(inner(F, u) == inner(G, u) for u)")
    t.have("inner(F, F - G) == inner(G, F - G)")


@lemma("A fixed vector comes out of the mean of an inner product", "mean law")
def mean_of_inner(t: Theorem) -> None:
    t.given("vector(u)", "integrable(norm(f(z)) for z ~ mu)")
    t.claim("E(inner(f(z), u) for z ~ mu) == inner(E(f(z) for z ~ mu), u)")
    t.have("all(abs(inner(f(z), u)) <= norm(f(z))*norm(u) for z)", by=cauchy_schwarz)
    t.have("integrable(inner(f(z), u) for z ~ mu)", by=dominated(g="lambda z: norm(f(z))*norm(u)"))
    t.have("E(inner(f(z), u) for z ~ mu) == inner(E(f(z) for z ~ mu), u)", by=axiom("E_vector"))


@lemma("An inner product of vectors with second moments has a mean", "mean law")
def inner_integrable(t: Theorem) -> None:
    t.given("integrable(norm(f(z))^2 for z ~ mu)", "integrable(norm(g(z))^2 for z ~ mu)")
    t.claim("integrable(inner(f(z), g(z)) for z ~ mu)")
    t.define("top(z) = (norm(f(z))^2 + norm(g(z))^2)/2")
    t.have("all(abs(inner(f(z), g(z))) <= top(z) for z)", by=inner_below_squares)
    t.have("integrable(inner(f(z), g(z)) for z ~ mu)", by=dominated(g="top"))


@lemma("A second moment about one point gives that about the origin", "mean law")
def second_moment_moved(t: Theorem) -> None:
    t.given("vector(u)", "integrable(norm(f(z) - u)^2 for z ~ mu)")
    t.claim("integrable(norm(f(z))^2 for z ~ mu)")
    t.define("top(z) = 2*norm(f(z) - u)^2 + 2*norm(u)^2")
    with t.fix("z"):
        t.have("norm(f(z) - 2*u)^2 >= 0")
        t.have("abs(norm(f(z))^2) <= abs(top(z))")
    t.have("integrable(norm(f(z))^2 for z ~ mu)", by=dominated(g="top"))
