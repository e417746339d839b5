"""Inner products and norms."""

from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("The inner product is additive", "simplify")
def inner_add(t: Theorem) -> None:
    t.given("vector(u, v, w)")
    t.claim("inner(u + v, w) == inner(u, w) + inner(v, w)")
    t.have("inner(u + v, w) == inner(u, w) + inner(v, w)", by="inner_linear")


@lemma("The inner product is homogeneous", "simplify")
def inner_scaled(t: Theorem) -> None:
    t.given("vector(u, w)")
    t.claim("inner(a*u, w) == a*inner(u, w)")
    t.have("inner(a*u, w) == a*inner(u, w)", by=axiom("inner_linear")(v="u"))


@lemma("The inner product with a sum", "simplify")
def inner_of_sum(t: Theorem) -> None:
    t.given("vector((v(x) for x in S), w)", "finite(S)")
    t.claim("inner(sum(v(x) for x in S), w) == sum(inner(v(x), w) for x in S)")
    t.have("inner(sum(v(x) for x in S), w) == sum(inner(v(x), w) for x in S)", by="inner_sum")


@lemma("Vectors at distance 0 are equal", "vector law")
def equal_vectors(t: Theorem) -> None:
    t.given("vector(u, v)", "inner(u - v, u - v) == 0")
    t.claim("u == v")
    t.have("u == v", by=axiom("inner_positive")(u="u", v="v"))


@lemma("A norm is non-negative", "fact", "vector law")
def norm_nonnegative(t: Theorem) -> None:
    t.claim("norm(u) >= 0")
    t.have("inner(u, u) >= 0", by=axiom("inner_positive")(u="u", v="u"))
    t.have("norm(u) >= 0", by="norm")


@lemma("The square of a norm", "fact", "vector law")
def norm_squared(t: Theorem) -> None:
    t.claim("norm(u)^2 == inner(u, u)")
    t.have("inner(u, u) >= 0", by=axiom("inner_positive")(u="u", v="u"))
    t.have("norm(u)^2 == inner(u, u)", by="norm")


@lemma("The norm of a multiple", "simplify", "size bound")
def norm_scaled(t: Theorem) -> None:
    t.given("vector(u)")
    t.claim("norm(a*u) == abs(a)*norm(u)")


@lemma("The Cauchy-Schwarz inequality", "routine")
def cauchy_schwarz(t: Theorem) -> None:
    t.claim("abs(inner(u, v)) <= norm(u)*norm(v)")
    t.define("p = inner(u, v)", "q = inner(v, v)")
    with t.case("q == 0"):
        t.have("v == 0", "p == inner(u, 0)", "p^2 <= inner(u, u)*q")
    with t.case("q != 0"):
        t.have("q == norm(v)^2", "norm(q*u - p*v)^2 == q*(inner(u, u)*q - p^2)", "p^2 <= inner(u, u)*q")
    t.have("p^2 <= (norm(u)*norm(v))^2", "norm(u)*norm(v) >= 0")


@lemma("Bounded vectors have a bounded inner product", "size bound")
def inner_bounded(t: Theorem) -> None:
    t.given("abs(norm(u)) <= a", "abs(norm(v)) <= b")
    t.claim("abs(inner(u, v)) <= a*b")
    t.have("abs(inner(u, v)) <= norm(u)*norm(v)", by=cauchy_schwarz)


@lemma("The triangle inequality", "routine", "size bound")
def norm_triangle(t: Theorem) -> None:
    t.given("vector(u, v)")
    t.claim("norm(u + v) <= norm(u) + norm(v)")
    t.have("inner(u, v) <= norm(u)*norm(v)", by=cauchy_schwarz)
    t.have("norm(u + v)^2 <= (norm(u) + norm(v))^2")


@lemma("The triangle inequality for a sum", "routine", "size bound")
def norm_of_sum(t: Theorem) -> None:
    t.given("vector(v(x) for x in S)", "finite(S)")
    t.define("total(T) = sum(v(x) for x in T)", "Q(T) = norm(total(T)) <= sum(norm(v(x)) for x in T)")
    t.claim("Q(S)")
    with t.fix("finite(T)", "a in S", "a not in T", "Q(T)"):
        t.have("total(T + {a}) == total(T) + v(a)")
        t.have("norm(total(T) + v(a)) <= norm(total(T)) + norm(v(a))", by=norm_triangle)
        t.have("Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("The reverse triangle inequality", "routine")
def norm_reverse_triangle(t: Theorem) -> None:
    t.given("vector(u, v)")
    t.claim("abs(norm(u) - norm(v)) <= norm(u - v)")
    t.have("inner(u, v) <= norm(u)*norm(v)", by=cauchy_schwarz)
    t.have("(norm(u) - norm(v))^2 <= norm(u - v)^2")


@lemma("A ball holds the origin")
def ball_inhabited(t: Theorem) -> None:
    t.given("r >= 0")
    t.claim("any(norm(w) <= r for w)")
    t.choose("norm(u) >= 0")
    t.exhibit("any(norm(w) <= r for w)", "w = 0*u")
