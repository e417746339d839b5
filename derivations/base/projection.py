"""The orthogonal projection on the span of finitely many vectors. It needs no completeness."""

from symslt.derivations.base.sums import subset_induction
from symslt.derivations.base.vectors import equal_vectors

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

CONVEX = "all(s*a + (1 - s)*b in K for a in K for b in K for s in Reals if 0 <= s <= 1)"
NEAREST = "all(norm(v - p) <= norm(v - a) for a in K)"


@lemma("The projection on a line")
def line_projection(t: Theorem) -> None:
    t.given("vector(u, w)")
    t.claim("any(inner(u, w) == s*inner(w, w) for s in Reals)")
    with t.case("inner(w, w) == 0"):
        t.have("w == 0", "inner(u, w) == inner(u, 0)")
        t.exhibit("any(inner(u, w) == s*inner(w, w) for s in Reals)", "s = 0")
    with t.case("inner(w, w) != 0"):
        t.exhibit("any(inner(u, w) == s*inner(w, w) for s in Reals)", "s = inner(u, w)/inner(w, w)")


@lemma("What is orthogonal to some vectors is orthogonal to their span")
def orthogonal_to_span(t: Theorem) -> None:
    t.given("vector(u, (v(i) for i in S))", "finite(S)", "all(inner(u, v(i)) == 0 for i in S)")
    t.claim("inner(u, sum(a(i)*v(i) for i in S)) == 0")
    t.chain("inner(u, sum(a(i)*v(i) for i in S))")
    t.step("= sum(a(i)*inner(u, v(i)) for i in S)")
    t.step("= sum(0 for i in S)")
    t.step("= 0")


@lemma("A step of the Gram-Schmidt process")
def gram_schmidt_step(t: Theorem) -> None:
    t.given("vector(r, u, p, y)", "inner(r, u - p) == s*inner(u - p, u - p)")
    t.define("rest = r - s*(u - p)")
    t.claim("inner(r, y) == 0 and inner(u - p, y) == 0 => inner(rest, y) == 0", "inner(rest, u) == inner(rest, p)")


@lemma("One more vector in a combination")
def span_insert(t: Theorem) -> None:
    t.given("vector(u, y, (v(i) for i in T))", "finite(T)", "j not in T")
    t.define("span(a, S) = sum(a(i)*v(i) for i in S)", "c(i) = s if i == j else a(i) - s*b(i)")
    t.claim("inner(u - span(c, T + {j}), y) == inner(u - span(a, T) - s*(v(j) - span(b, T)), y)")
    t.have("sum(c(i)*inner(v(i), y) for i in T) == sum((a(i) - s*b(i))*inner(v(i), y) for i in T)")


@lemma("The projection on a finite span")
def span_projection(t: Theorem) -> None:
    t.given("vector(g, (v(i) for i in S))", "finite(S)")
    t.define("span(a, T) = sum(a(i)*v(i) for i in T)")
    t.define("projects(u, a, T) = all(inner(u - span(a, T), v(i)) == 0 for i in T)")
    t.claim("any(projects(g, a, S) for a)")
    t.define("Q(T) = all(any(projects(u, a, T) for a) for u)")
    with t.fix("finite(T)", "j in S", "j not in T", "Q(T)"):
        t.choose("projects(v(j), b, T)")
        t.define("p = span(b, T)")
        with t.fix("u"):
            t.choose("projects(u, a, T)")
            t.define("r = u - span(a, T)")
            t.choose("inner(r, v(j) - p) == s*inner(v(j) - p, v(j) - p)", by=line_projection(u="r", w="v(j) - p"))
            t.define("c(i) = s if i == j else a(i) - s*b(i)", "rest = r - s*(v(j) - p)")
            step = gram_schmidt_step(r="r", u="v(j)", p="p", s="s")
            t.have("all(inner(rest, v(i)) == 0 for i in T)", by=step)
            t.have("inner(rest, p) == 0", by=orthogonal_to_span(u="rest", v="v", a="b", S="T"))
            t.have("inner(rest, v(j)) == inner(rest, p)", by=step(y="p"))
            with t.fix("i in T + {j}"):
                t.chain("inner(u - span(c, T + {j}), v(i))")
                t.step("= inner(rest, v(i))", by=span_insert(u="u", y="v(i)", v="v", a="a", b="b", s="s", j="j", T="T"))
                t.step("= 0")
            t.exhibit("any(projects(u, d, T + {j}) for d)", "d = c")
        t.have("Q(T + {j})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("A projection shortens whatever it moves")
def pythagoras(t: Theorem) -> None:
    t.given("vector(g, p)", "inner(g - p, p) == 0")
    t.claim("p == g or norm(p)^2 < norm(g)^2")
    t.have("norm(g)^2 == norm(p)^2 + norm(g - p)^2")
    with t.suppose("inner(g - p, g - p) == 0"):
        t.have("g == p", by=equal_vectors)


@lemma("The projection on a convex set makes an obtuse angle")
def projection_angle(t: Theorem) -> None:
    t.given("vector(v, p, u)", CONVEX, "p in K", NEAREST, "u in K")
    t.claim("inner(v - p, u - p) <= 0")
    t.define("A = inner(v - p, u - p)", "B = inner(u - p, u - p)")
    t.have("B >= 0")
    with t.suppose("A > 0"):
        t.choose("s == A/(A + B)")
        t.have("0 < s <= 1", "s*B < 2*A", "s*u + (1 - s)*p in K")
        t.have("norm(v - p) <= norm(v - (s*u + (1 - s)*p))")
        t.have("norm(v - p)^2 <= norm(v - (s*u + (1 - s)*p))^2")
        t.have("norm(v - (s*u + (1 - s)*p))^2 == norm(v - p)^2 - 2*s*A + s^2*B")
        t.have("s^2*B < 2*s*A", "False")


@lemma("Projecting on a convex set brings a point closer to its members")
def projection_is_closer(t: Theorem) -> None:
    t.given("vector(v, p, u)", CONVEX, "p in K", NEAREST, "u in K")
    t.claim("norm(p - u) <= norm(v - u)")
    t.have("inner(v - p, u - p) <= 0", by=projection_angle(K="K", v="v", p="p", u="u"))
    t.have("norm(v - u)^2 == norm(p - u)^2 + norm(v - p)^2 - 2*inner(v - p, u - p)")
    t.have("norm(p - u)^2 <= norm(v - u)^2")
