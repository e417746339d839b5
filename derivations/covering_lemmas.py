"""Lemmas for `covering`: a bounded class has a finite cover, and its members deviate as their centres do."""

from symslt.derivations.base.averages import mean_bounded
from symslt.derivations.base.covers import box_grid, cover_size, covering_positive, moved_centres
from symslt.derivations.base.expectation import E_bounded, bounded_integrable
from symslt.derivations.base.moments import sum_abs
from symslt.derivations.base.sums import sum_monotone
from symslt.derivations.definitions import covering_number, sup_covering_number

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def within(radius: str) -> str:
    """Being near, for the mean absolute difference."""
    return f"lambda u, v: dist(u, v) <= {radius}"


def uniformly_within(radius: str) -> str:
    """Being near, for the supremum norm."""
    return f"lambda f, h: all(abs(f(z) - h(z)) <= {radius} for z)"


@lemma("One finite set of centres covers all the sets of vectors within a box")
def common_cover(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "r > 0")
    t.use(covering_number)
    t.define("boxed(A) = all(a <= u[i] <= b for u in A for i in 1..n)")
    t.claim("any(finite(C) and all(covers(C, r, A) for A if boxed(A)) for C)")
    t.define("box = {u for u if all(a <= u[i] <= b for i in 1..n)}")
    t.define("near(u, v) = all(abs(u[i] - v[i]) <= r for i in 1..n)")
    t.choose("finite(K)", "all(any(near(u, v) for v in K) for u in box)", by=box_grid(n="n", r="r", a="a", b="b"))
    with t.fix("boxed(A)"):
        with t.fix("u in A"):
            t.have("u in box")
            t.choose("v in K", "near(u, v)")
            t.have("abs(dist(u, v)) <= r", by=mean_bounded(v="lambda i: abs(u[i] - v[i])", n="n", c="r"))
            t.have("any(dist(u, y) <= r for y in K)")
        t.have("covers(K, r, A)")
    t.have("finite(K) and all(covers(K, r, A) for A if boxed(A))")


@lemma("A class that is bounded on the points has a finite cover")
def bounded_cover(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "r > 0", "all(a <= c(f, i) <= b for f in F for i in 1..n)")
    t.use(covering_number)
    t.define("A = {c(f) for f in F}")
    t.claim("any(covers(C, r, A) for C)")
    t.define("boxed(S) = all(a <= u[i] <= b for u in S for i in 1..n)")
    t.choose("finite(K)", "all(covers(K, r, S) for S if boxed(S))", by=common_cover(n="n", r="r", a="a", b="b"))
    with t.fix("u in A"):
        t.choose("f in F", "u == c(f)")
        t.have("all(u[i] == c(f, i) for i)", "all(a <= u[i] <= b for i in 1..n)")
    t.have("boxed(A)")
    t.have("covers(K, r, A)")


@lemma("The covering number of a bounded class is at least 1, and has a mean")
def covering_integrable(t: Theorem) -> None:
    t.given(
        "integer(n)", "n >= 1", "r > 0", "any(f in F for f)", "all(a <= c(w, f, i) <= b for w for f in F for i in 1..n)"
    )
    t.use(covering_number)
    t.define("A(w) = {c(w, f) for f in F}")
    t.claim("all(any(covers(C, r, A(w)) for C) for w)", "E(N(r, A(w)) for w ~ mu) >= 1")
    t.define("boxed(S) = all(a <= u[i] <= b for u in S for i in 1..n)")
    t.choose("finite(K)", "all(covers(K, r, S) for S if boxed(S))", by=common_cover(n="n", r="r", a="a", b="b"))
    t.choose("g in F")
    with t.fix("w"):
        with t.fix("u in A(w)"):
            t.choose("f in F", "u == c(w, f)")
            t.have("all(u[i] == c(w, f, i) for i)", "all(a <= u[i] <= b for i in 1..n)")
        t.have("boxed(A(w))", "covers(K, r, A(w))", "any(covers(C, r, A(w)) for C)", "c(w, g) in A(w)")
        t.have("N(r, A(w)) <= card(K)", by=cover_size(near=within("r"), A="A(w)", K="K"))
        t.have("N(r, A(w)) >= 1", by=covering_positive(near=within("r"), A="A(w)"))
        t.have("any(covers(C, r, A(w)) for C) and 1 <= N(r, A(w)) <= card(K)")
    t.have("integrable(N(r, A(w)) for w ~ mu)", by=bounded_integrable(c="card(K)"))
    t.have("E(N(r, A(w)) for w ~ mu) >= E(1 for w ~ mu)")


@lemma("The centres of a least cover can be kept within the range of the vectors")
def clipped_cover(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "r > 0", "a <= b", "all(a <= c(f, i) <= b for f in F for i in 1..n)")
    t.use(covering_number)
    t.define("A = {c(f) for f in F}", "boxed(v) = all(a <= v[i] <= b for i)")
    t.claim("any(covers(C, r, A) and card(C) <= N(r, A) and all(boxed(v) for v in C) for C)")
    clipped = "(lambda i: min(max(v[i], a), b))"
    t.have("any(covers(C, r, A) for C)", by=bounded_cover(c="c", F="F", n="n", r="r", a="a", b="b"))
    with t.fix("u in A", "dist(u, v) <= r"):
        t.choose("f in F", "u == c(f)")
        with t.fix("i in 1..n"):
            t.have("u[i] == c(f, i)", "a <= u[i] <= b")
            t.have("abs(u[i] - min(max(v[i], a), b)) <= abs(u[i] - v[i])")
        t.have(f"dist(u, {clipped}) <= dist(u, v)")
        t.have(f"dist(u, {clipped}) <= r")
    moved = moved_centres(near=within("r"), A="A", m=f"lambda v: {clipped}", Q="boxed")
    t.have("any(covers(C, r, A) and card(C) <= N(r, A) and all(boxed(v) for v in C) for C)", by=moved)


@lemma("The centres of a least cover can be kept within the range of the functions")
def clipped_sup_cover(t: Theorem) -> None:
    t.use(sup_covering_number)
    t.define("F = {c(g) for g in G}", "ranged(h) = all(a <= h(z) <= b for z)")
    t.given("a <= b", "all(a <= c(g, z) <= b for g in G for z)", "any(covers_inf(C, r, F) for C)")
    t.claim("any(covers_inf(C, r, F) and card(C) <= N_inf(r, F) and all(ranged(h) for h in C) for C)")
    clipped = "(lambda z: min(max(h(z), a), b))"
    with t.fix("f in F", "all(abs(f(z) - h(z)) <= r for z)"):
        t.choose("g in G", "f == c(g)")
        with t.fix("z"):
            t.have("f(z) == c(g, z)", "a <= f(z) <= b")
            t.have("abs(f(z) - min(max(h(z), a), b)) <= r")
    moved = moved_centres(near=uniformly_within("r"), A="F", m=f"lambda h: {clipped}", Q="ranged")
    t.have("any(covers_inf(C, r, F) and card(C) <= N_inf(r, F) and all(ranged(h) for h in C) for C)", by=moved)


@lemma("Functions that are close everywhere deviate alike")
def close_deviations(t: Theorem) -> None:
    t.given("sequence(Z)", "integer(n)", "n >= 1", "all(abs(f(z) - h(z)) <= r for z)")
    t.define("gap(g) = abs(E(g(z) for z ~ D) - 1/n*sum(g(Z[i]) for i in 1..n))")
    t.given("integrable(f(z) for z ~ D)", "integrable(h(z) for z ~ D)")
    t.claim("gap(f) <= gap(h) + 2*r")
    t.have("abs(E(f(z) - h(z) for z ~ D)) <= r", by=E_bounded)
    t.have("abs(1/n*sum(f(Z[i]) - h(Z[i]) for i in 1..n)) <= r", by=mean_bounded)


@lemma("Vectors that are close have close signed means")
def close_signed_means(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "all(s(i) in {-1, 1} for i in 1..n)")
    t.use(covering_number)
    t.define("T(u) = 1/n*sum(s(i)*u[i] for i in 1..n)")
    t.claim("abs(T(u)) <= abs(T(v)) + dist(u, v)")
    t.chain("abs(sum(s(i)*u[i] for i in 1..n) - sum(s(i)*v[i] for i in 1..n))")
    t.step("= abs(sum(s(i)*(u[i] - v[i]) for i in 1..n))")
    t.step("<= sum(abs(s(i)*(u[i] - v[i])) for i in 1..n)", by=sum_abs)
    t.step("<= sum(abs(u[i] - v[i]) for i in 1..n)", by=sum_monotone)
