"""The Cauchy-Schwarz and triangle inequalities, in the forms in which proofs cite them.

A form with three means or sums asks only that their terms compare, so nobody has to take the squares apart.
"""

from itertools import combinations

from symslt.derivations.base.expectation import domination
from symslt.derivations.base.moments import discriminant
from symslt.derivations.base.vectors import cauchy_schwarz

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def _claim_each_form(t: Theorem, z: str, u: str, v: str) -> None:
    t.claim(f"{z}^2 <= {u}*{v}", f"abs({z}) <= sqrt({u})*sqrt({v})", f"abs({z}) <= sqrt({u}*{v})")


@lemma("The Cauchy-Schwarz inequality")
def cauchy_schwarz_three_means(t: Theorem) -> None:
    t.given("random(Z, U, V)", "Z^2 <= U*V", "U >= 0", "V >= 0", "integrable(U)", "integrable(V)")
    _claim_each_form(t, "E(Z)", "E(U)", "E(V)")
    t.have("abs(Z) <= U + V")
    t.have("integrable(Z)", by=domination(Y="U + V"))
    t.have("E(U) >= 0", "E(V) >= 0")
    with t.fix("x"):
        t.have("U - 2*Z*x + V*x^2 >= 0")
        t.have("E(U - 2*Z*x + V*x^2) >= 0", "E(U) - 2*E(Z)*x + E(V)*x^2 >= 0")
    t.have("E(Z)^2 <= E(U)*E(V)", by=discriminant(a="E(U)", b="E(Z)", c="E(V)"))


@lemma("The Cauchy-Schwarz inequality")
def cauchy_schwarz_two_means(t: Theorem) -> None:
    t.given("random(Z, U)", "Z^2 <= U", "integrable(U)")
    t.claim("E(Z)^2 <= E(U)", "abs(E(Z)) <= sqrt(E(U))")
    t.have("E(Z)^2 <= E(U)*E(1 + 0*U)", by=cauchy_schwarz_three_means(Z="Z", U="U", V="1 + 0*U"))


@lemma("The Cauchy-Schwarz inequality")
def cauchy_schwarz_three_sums(t: Theorem) -> None:
    t.given("finite(S)", "all(z(k)^2 <= u(k)*v(k) for k in S)", "all(u(k) >= 0 and v(k) >= 0 for k in S)")
    t.define("Z = sum(z(k) for k in S)", "U = sum(u(k) for k in S)", "V = sum(v(k) for k in S)")
    _claim_each_form(t, "Z", "U", "V")
    t.have("U >= 0", "V >= 0")
    with t.fix("x"):
        t.have("all(u(k) - 2*z(k)*x + v(k)*x^2 >= 0 for k in S)")
        t.have("sum(u(k) - 2*z(k)*x + v(k)*x^2 for k in S) >= 0", "U - 2*Z*x + V*x^2 >= 0")
    t.have("Z^2 <= U*V", by=discriminant(a="U", b="Z", c="V"))


@lemma("The Cauchy-Schwarz inequality")
def cauchy_schwarz_two_sums(t: Theorem) -> None:
    t.given("finite(S)", "all(z(k)^2 <= u(k) for k in S)", "card(S) = n")
    t.define("Z = sum(z(k) for k in S)", "U = sum(u(k) for k in S)")
    _claim_each_form(t, "Z", "n", "U")
    t.have("Z^2 <= card(S)*U", by=cauchy_schwarz_three_sums(z="z", u="lambda k: 1", v="u"))
    t.have("n >= 0", "U >= 0", "Z^2 <= n*U")


@lemma("The Cauchy-Schwarz inequality")
def cauchy_schwarz_vector_sums(t: Theorem) -> None:
    t.given("finite(S)", "vector((u(k) for k in S), (v(k) for k in S))")
    t.define("Z = sum(inner(u(k), v(k)) for k in S)")
    t.define("U = sum(norm(u(k))^2 for k in S)", "V = sum(norm(v(k))^2 for k in S)")
    _claim_each_form(t, "Z", "U", "V")
    with t.fix("k in S"):
        t.have("abs(inner(u(k), v(k))) <= norm(u(k))*norm(v(k))", by=cauchy_schwarz)
        t.have("inner(u(k), v(k))^2 <= norm(u(k))^2*norm(v(k))^2")
    terms = {"z": "lambda k: inner(u(k), v(k))", "u": "lambda k: norm(u(k))^2", "v": "lambda k: norm(v(k))^2"}
    t.have("Z^2 <= U*V", by=cauchy_schwarz_three_sums(**terms))
    t.have("U >= 0", "V >= 0")


@lemma("The Cauchy-Schwarz inequality")
def supremum_over_a_ball(t: Theorem) -> None:
    """The case of equality: a linear function is largest in its own direction."""
    t.given("vector(v)", "r >= 0", "all(f(w) = c*inner(w, v) for w)")
    t.claim("sup(f(w) for w if norm(w) <= r) = r*abs(c)*norm(v)")
    t.define("top = r*abs(c)*norm(v)")
    with t.fix("w", "norm(w) <= r"):
        t.have("abs(inner(w, v)) <= norm(w)*norm(v)", by=cauchy_schwarz)
        t.have("abs(inner(w, v)) <= r*norm(v)", "c*inner(w, v) <= top", "f(w) <= top")
    t.have("bounded_above(f(w) for w if norm(w) <= r)", by="upper_bound_has_sup")
    with t.case("norm(v) > 0"):
        t.choose("s = (1 if c >= 0 else -1)")
        t.have("abs(s) = 1", "c*s = abs(c)")
        t.define("k = s*r/norm(v)")
        t.have("norm(k*v) = r", "f(k*v) = c*k*norm(v)^2", "f(k*v) = top")
        t.exhibit("any(f(w) = top for w if norm(w) <= r)", "w = k*v")
    with t.case("norm(v) = 0"):
        t.have("f(v) = c*norm(v)^2")
        t.exhibit("any(f(w) = top for w if norm(w) <= r)", "w = v")


@lemma("The triangle inequality")
def triangle_for_numbers(t: Theorem) -> None:
    t.given("abs(z) = abs(x + y) or abs(z) = abs(x - y)")
    t.claim("abs(z) <= abs(x) + abs(y)")


@lemma("The triangle inequality")
def triangle_for_three_numbers(t: Theorem) -> None:
    t.given(" or ".join(f"abs(w) = abs(x {a} y {b} z)" for a in "+-" for b in "+-"))
    t.claim("abs(w) <= abs(x) + abs(y) + abs(z)")


@lemma("The triangle inequality")
def triangle_for_vectors(t: Theorem) -> None:
    """The last hypothesis says that w is the sum of a*u and b*v, up to their signs."""
    t.given("vector(u, v, w)", "a >= 0", "b >= 0")
    t.given("norm(w)^2 <= a^2*norm(u)^2 + b^2*norm(v)^2 + 2*abs(a*b*inner(u, v))")
    t.claim("norm(w) <= a*norm(u) + b*norm(v)")
    _bound_the_products(t, "au", "bv")
    t.have("norm(w)^2 <= (a*norm(u) + b*norm(v))^2", "a*norm(u) + b*norm(v) >= 0")


def _bound_the_products(t: Theorem, *terms: str) -> None:
    for (a, u), (b, v) in combinations(map(tuple, terms), 2):
        t.have(f"abs(inner({u}, {v})) <= norm({u})*norm({v})", by=cauchy_schwarz)
        t.have(f"{a}*{b} >= 0", f"abs({a}*{b}*inner({u}, {v})) <= {a}*{b}*norm({u})*norm({v})")


@lemma("The triangle inequality")
def triangle_for_three_vectors(t: Theorem) -> None:
    t.given("vector(u, v, w, z)", "a >= 0", "b >= 0", "c >= 0")
    t.define("products = abs(a*b*inner(u, v)) + abs(a*c*inner(u, w)) + abs(b*c*inner(v, w))")
    t.given("norm(z)^2 <= a^2*norm(u)^2 + b^2*norm(v)^2 + c^2*norm(w)^2 + 2*products")
    t.define("total = a*norm(u) + b*norm(v) + c*norm(w)")
    t.claim("norm(z) <= total")
    t.have("total >= 0")
    _bound_the_products(t, "au", "bv", "cw")
    t.have("norm(z)^2 <= total^2")


@lemma("Minkowski's inequality")
def minkowski_for_sums(t: Theorem) -> None:
    t.given("finite(S)", "all(abs(h(k)) <= abs(f(k)) + abs(g(k)) for k in S)")
    t.define("F = sum(f(k)^2 for k in S)", "G = sum(g(k)^2 for k in S)", "H = sum(h(k)^2 for k in S)")
    t.claim("sqrt(H) <= sqrt(F) + sqrt(G)")
    t.define("C = sum(abs(f(k)*g(k)) for k in S)")
    terms = {"z": "lambda k: abs(f(k)*g(k))", "u": "lambda k: f(k)^2", "v": "lambda k: g(k)^2"}
    t.have("C <= sqrt(F)*sqrt(G)", by=cauchy_schwarz_three_sums(**terms))
    t.have("H <= F + 2*C + G", "H >= 0", "H <= (sqrt(F) + sqrt(G))^2")


@lemma("Minkowski's inequality")
def minkowski_for_means(t: Theorem) -> None:
    t.given("random(X, Y, Z)", "abs(Z) <= abs(X) + abs(Y)", "integrable(X^2)", "integrable(Y^2)")
    t.claim("sqrt(E(Z^2)) <= sqrt(E(X^2)) + sqrt(E(Y^2))")
    t.have("E(abs(X*Y)) <= sqrt(E(X^2))*sqrt(E(Y^2))", by=cauchy_schwarz_three_means(Z="abs(X*Y)", U="X^2", V="Y^2"))
    t.have("Z^2 <= X^2 + 2*abs(X*Y) + Y^2")
    t.have("integrable(Z^2)", by=domination(Y="X^2 + 2*abs(X*Y) + Y^2"))
    t.have("E(Z^2) <= E(X^2) + 2*E(abs(X*Y)) + E(Y^2)", "E(Z^2) >= 0", "E(Z^2) <= (sqrt(E(X^2)) + sqrt(E(Y^2)))^2")


@lemma("The Cauchy-Schwarz inequality")
def cauchy_schwarz_for_a_combination(t: Theorem) -> None:
    t.given("vector(u, (v(k) for k in S))", "finite(S)", "norm(u) <= B")
    t.define("V = sum(a(k)*v(k) for k in S)")
    t.claim("abs(sum(a(k)*inner(u, v(k)) for k in S)) <= B*norm(V)")
    t.have("sum(a(k)*inner(u, v(k)) for k in S) == inner(u, V)")
    t.have("abs(inner(u, V)) <= norm(u)*norm(V)", by="cauchy_schwarz")
    t.have("norm(u)*norm(V) <= B*norm(V)")


@lemma("The Cauchy-Schwarz inequality")
def mean_size_by_its_square(t: Theorem) -> None:
    t.given("random(X)", "E(X^2) <= v")
    t.claim("E(abs(X)) <= sqrt(v)")
    t.have("E(abs(X))^2 <= E(abs(X)^2)", by="jensen_square")
    t.have("E(abs(X))^2 <= v")


@lemma("The Cauchy-Schwarz inequality")
def mean_norm_by_its_square(t: Theorem) -> None:
    t.given("random(V)", "vector(V)", "E(norm(V)^2) <= v")
    t.claim("E(norm(V)) <= sqrt(v)")
    t.have("E(abs(norm(V))) <= sqrt(v)", by=mean_size_by_its_square(X="norm(V)"))
    t.have("E(norm(V)) <= E(abs(norm(V)))")
