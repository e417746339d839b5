"""Covers by finitely many centres, for any notion of being near; their least size; grids of intervals and boxes."""

from symslt.derivations.base.bounds import upper_bound_has_sup
from symslt.derivations.base.cardinality import image_size, pairs_size, sum_is_integer
from symslt.derivations.base.extrema import integer_sup_attained
from symslt.derivations.base.moments import card_positive
from symslt.derivations.base.sets import finite_image, finitely_many_choices, in_image, throughout_image
from symslt.derivations.base.sums import sum_monotone, sum_over_subset, sum_single

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


def _covers(t: Theorem, mark: str = "") -> None:
    """Each member of A is near a centre in C."""
    t.define(f"covers{mark}(C) = (finite(C) and all(any(near{mark}(u, v) for v in C) for u in A{mark}))")
    t.define(f"N{mark} = inf(card(C) for C if covers{mark}(C))")


@lemma("The sizes of finite sets have an infimum", "condition")
def sizes_have_inf(t: Theorem) -> None:
    t.claim("bounded_above(-card(C) for C if finite(C) and Q(C))")
    t.have("bounded_above(-card(C) for C if finite(C) and Q(C))", by=upper_bound_has_sup(c="0"))


@lemma("No cover is smaller than the covering number")
def cover_size(t: Theorem) -> None:
    _covers(t)
    t.given("covers(K)")
    t.claim("N <= card(K)")


@lemma("There is a least cover")
def least_cover(t: Theorem) -> None:
    _covers(t)
    t.given("any(covers(C) for C)")
    t.claim("any(covers(C) and card(C) == N for C)")
    with t.fix("covers(C)"):
        t.have("card(C) in Ints", by=sum_is_integer(S="C"))
        t.have("-card(C) in Ints")
    t.choose("covers(K)", "-card(K) == sup(-card(C) for C if covers(C))", by=integer_sup_attained(S="covers"))
    t.have("covers(K) and card(K) == N")


@lemma("A covering number is not negative")
def covering_nonnegative(t: Theorem) -> None:
    _covers(t)
    t.given("any(covers(C) for C)")
    t.claim("N >= 0")
    t.choose("covers(K)", "card(K) == N", by=least_cover(near="near", A="A"))


@lemma("It takes a centre to cover anything")
def has_centre(t: Theorem) -> None:
    _covers(t)
    t.given("covers(K)", "a in A")
    t.claim("any(v in K for v)")
    t.choose("v in K", "near(a, v)")


@lemma("The covering number of a set that is not empty is at least 1")
def covering_positive(t: Theorem) -> None:
    _covers(t)
    t.given("any(covers(C) for C)", "any(u in A for u)")
    t.claim("N >= 1")
    t.choose("covers(K)", "card(K) == N", by=least_cover(near="near", A="A"))
    t.choose("u in A")
    t.have("any(v in K for v)", by=has_centre(near="near", A="A", K="K", a="u"))
    t.have("card(K) >= 1", by=card_positive)


@lemma("A map that carries centres to centres does not raise the covering number")
def mapped_cover(t: Theorem) -> None:
    _covers(t)
    _covers(t, "'")
    t.given("any(covers(C) for C)", "all(any(all(near(u, v) => near'(w, m(v)) for v) for u in A) for w in A')")
    t.claim("any(covers'(C) for C)", "N' <= N")
    t.choose("covers(K)", "card(K) == N", by=least_cover(near="near", A="A"))
    t.define("image = {m(v) for v in K}")
    t.have("finite(image)", by=finite_image(S="K", h="m"))
    with t.fix("w in A'"):
        t.choose("u in A", "all(near(u, v) => near'(w, m(v)) for v)")
        t.choose("v in K", "near(u, v)")
        t.have("m(v) in image", "near'(w, m(v))", "any(near'(w, y) for y in image)")
    t.have("covers'(image)", "any(covers'(C) for C)")
    t.chain("N'")
    t.step("<= card(image)", by=cover_size(near="near'", A="A'", K="image"))
    t.step("<= card(K)", by=image_size(S="K", h="m"))


@lemma("The centres of a least cover can be moved, if that takes them no further from the set")
def moved_centres(t: Theorem) -> None:
    _covers(t)
    t.given("any(covers(C) for C)", "all(near(u, v) => near(u, m(v)) for u in A for v)", "all(Q(m(v)) for v)")
    t.claim("any(covers(C) and card(C) <= N and all(Q(v) for v in C) for C)")
    t.choose("covers(K)", "card(K) == N", by=least_cover(near="near", A="A"))
    t.define("image = {m(v) for v in K}")
    t.have("finite(image)", by=finite_image(S="K", h="m"))
    t.have("card(image) <= card(K)", by=image_size(S="K", h="m"))
    t.have("all(Q(v) for v in image)", by=throughout_image(Q="Q", S="K", h="m"))
    with t.fix("u in A"):
        t.choose("v in K", "near(u, v)")
        t.have("m(v) in image", "near(u, m(v))", "any(near(u, y) for y in image)")
    t.have("covers(image) and card(image) <= N and all(Q(v) for v in image)")


@lemma("Centres that are made from pairs of centres multiply the covering numbers")
def paired_cover(t: Theorem) -> None:
    for mark in ("", "1", "2"):
        _covers(t, mark)
    t.define("serve(x, y, w) = all(near1(x, u) and near2(y, v) => near(w, m(u, v)) for u for v)")
    t.given("any(covers1(C) for C)", "any(covers2(C) for C)")
    t.given("all(any(serve(x, y, w) for x in A1 for y in A2) for w in A)")
    t.claim("any(covers(C) for C)", "N <= N1*N2")
    t.choose("covers1(R)", "card(R) == N1", by=least_cover(near="near1", A="A1"))
    t.choose("covers2(S)", "card(S) == N2", by=least_cover(near="near2", A="A2"))
    pairs = pairs_size(R="R", S="S", m="m")
    t.choose("finite(K)", "card(K) <= card(R)*card(S)", "all(m(x, y) in K for x in R for y in S)", by=pairs)
    with t.fix("w in A"):
        t.choose("x in A1", "any(serve(x, y, w) for y in A2)")
        t.choose("y in A2", "serve(x, y, w)")
        t.choose("u in R", "near1(x, u)")
        t.choose("v in S", "near2(y, v)")
        t.have("m(u, v) in K", "near(w, m(u, v))", "any(near(w, c) for c in K)")
    t.have("covers(K)", "any(covers(C) for C)")
    t.have("N <= card(K)", by=cover_size(near="near", A="A", K="K"))


@lemma("Members that share no centre are no more than the centres")
def separated_size(t: Theorem) -> None:
    _covers(t)
    t.given("any(covers(C) for C)", "finite(T)", "all(u in A for u in T)")
    t.given("all(near(u, v) and near(w, v) => u == w for u in T for w in T for v)")
    t.claim("card(T) <= N")
    t.choose("covers(K)", "card(K) == N", by=least_cover(near="near", A="A"))
    t.define("serves(u, v) = (v in K and near(u, v))")
    t.choose("all(serves(u, c(u)) for u in T)", by=finitely_many_choices(S="T", R="serves"))
    t.define("used = {c(u) for u in T}")
    with t.fix("u in T", "w in T", "c(u) == c(w)"):
        t.have("near(u, c(u))", "near(w, c(w))", "near(w, c(u))", "u == w")
    t.have("card(used) == card(T)", by=image_size(S="T", h="c"))
    t.have("all(v in K for v in used)", by=throughout_image(Q="K", S="T", h="c"))
    t.have("card(used) <= card(K)", by=sum_over_subset)


@lemma("A new member that is related both ways to the old ones")
def pairwise_insert(t: Theorem) -> None:
    t.define("pairwise(T) = all(u != w => R(u, w) for u in T for w in T)")
    t.given("pairwise(K)", "all(R(a, v) for v in K)", "all(R(v, a) for v in K)")
    t.claim("pairwise(K + {a})")
    with t.fix("u in K + {a}", "w in K + {a}", "u != w"):
        with t.case("u == a"):
            t.have("w in K", "R(a, w)")
            t.have("R(u, w)")
        with t.case("w == a"):
            t.have("u in K", "R(u, a)")
            t.have("R(u, w)")
        with t.case("u in K", "w in K"):
            t.have("R(u, w)")


@lemma("An interval has a finite grid")
def interval_grid(t: Theorem) -> None:
    t.given("r > 0")
    t.define("covers(C) = (finite(C) and all(any(abs(x - y) <= r for y in C) for x in Reals if a <= x <= b))")
    t.claim("any(covers(C) for C)")
    t.define("J = floor(a/r)..floor(b/r)", "grid = {j*r for j in J}")
    t.have("floor(a/r) in Ints", "floor(b/r) in Ints")
    t.have("finite(grid)", by=finite_image(S="J", h="lambda j: j*r"))
    with t.fix("a <= x <= b"):
        t.define("k = floor(x/r)")
        t.have("k in Ints and k <= x/r < k + 1", by=axiom("floor")(x="x/r"))
        t.have("a/r <= x/r <= b/r", "k in J", "abs(x - k*r) <= r")
        t.have("k*r in grid", by=in_image(S="J", h="lambda j: j*r", a="k", y="k*r"))
        t.have("any(abs(x - y) <= r for y in grid)")
    t.have("covers(grid)")


@lemma("A box has a finite grid")
def box_grid(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0", "r > 0")
    t.define("box(k) = {u for u if all(a <= u[i] <= b for i in 1..k)}")
    t.define("near(k, u, v) = all(abs(u[i] - v[i]) <= r for i in 1..k)")
    t.define("covers(C, k) = (finite(C) and all(any(near(k, u, v) for v in C) for u in box(k)))")
    t.define("Q(k) = any(covers(C, k) for C)")
    t.claim("Q(n)")
    t.define("o(i) = 0*i")
    extended = "(lambda i: y if i == k + 1 else v[i])"
    t.define("I = {x for x if a <= x <= b}", "close(x, y) = (abs(x - y) <= r)")
    t.have(
        "any(finite(C) and all(any(close(x, y) for y in C) for x in I) for C)", by=interval_grid(a="a", b="b", r="r")
    )
    with t.fix("u in box(0)"):
        t.have("o in {o}", "near(0, u, o)", "any(near(0, u, v) for v in {o})")
    t.have("covers({o}, 0)")
    with t.induct("k in 0..oo", "Q(k)"):
        t.define(f"serve(u, x, w) = all(near(k, u, v) and close(x, y) => near(k + 1, w, {extended}) for v for y)")
        with t.fix("w in box(k + 1)"):
            with t.fix("near(k, w, v)", "close(w[k + 1], y)"):
                t.have(f"near(k + 1, w, {extended})")
            t.have("w in box(k)", "w[k + 1] in I", "serve(w, w[k + 1], w)", "any(serve(w, x, w) for x in I)")
            t.have("any(serve(u, x, w) for u in box(k) for x in I)")
        sets = {"A": "box(k + 1)", "A1": "box(k)", "A2": "I"}
        t.have(
            "Q(k + 1)",
            by=paired_cover(near="near(k + 1)", near1="near(k)", near2="close", m=f"lambda v, y: {extended}", **sets),
        )


@lemma("It takes many short intervals to cover a long one")
def interval_cover(t: Theorem) -> None:
    t.given("finite(C)", "eps > 0", "a >= 0", "all(any(abs(s - v(h)) <= eps for h in C) for s if 0 <= s <= a)")
    t.claim("a <= 3*eps*card(C)")
    t.define("left(j, h) = indicator(v(h) <= (3*j - 2)*eps)", "count(j) = sum(left(j, h) for h in C)")
    t.define("Q(j) = (3*(j - 1)*eps <= a => j <= count(j))")
    t.have("count(0) >= 0")
    with t.induct("j in 0..oo", "Q(j)"), t.suppose("3*j*eps <= a"):
        t.have("0 <= 3*j*eps")
        t.choose("b in C", "abs(3*j*eps - v(b)) <= eps")
        t.have("sum(indicator(h == b) for h in C) == 1", by=sum_single(S="C", a="b", f="lambda h: 1"))
        t.have("sum(left(j, h) + indicator(h == b) for h in C) <= count(j + 1)", by=sum_monotone)
        t.have("j + 1 <= count(j + 1)")
    t.define("m = floor(a/(3*eps))")
    t.have("m in Ints and m <= a/(3*eps) < m + 1", by=axiom("floor")(x="a/(3*eps)"))
    t.have("a/(3*eps) >= 0", "m + 1 in 0..oo", "3*m*eps <= a < 3*(m + 1)*eps", "Q(m + 1)", "count(m + 1) <= card(C)")
    t.have("m + 1 <= card(C)")
