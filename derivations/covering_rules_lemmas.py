"""Lemmas for `covering_rules`: covers under Lipschitz maps, clipped products and powers, and packings."""

from symslt.derivations.base.averages import mean_combination
from symslt.derivations.base.bounds import upper_bound_has_sup
from symslt.derivations.base.covers import cover_size, mapped_cover, paired_cover, pairwise_insert, separated_size
from symslt.derivations.base.elementary import power_monotone
from symslt.derivations.base.logic import equal_arguments
from symslt.derivations.covering_lemmas import within
from symslt.derivations.definitions import covering_number, packing_number

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("One ball covers the vectors that vanish")
def zero_cover(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "r >= 0", "all(all(u[i] == 0 for i) for u in A)")
    t.use(covering_number)
    t.claim("any(covers(C, r, A) for C)", "N(r, A) <= 1")
    t.define("o(i) = 0*i")
    with t.fix("u in A"):
        t.have("all(u[i] == 0 for i)", "dist(u, o) == 0", "o in {o}")
        t.have("any(dist(u, v) <= r for v in {o})")
    t.have("covers({o}, r, A)", "any(covers(C, r, A) for C)")
    t.have("N(r, A) <= card({o})", by=cover_size(near=within("r"), A="A", K="{o}"))
    t.have("{o} == {} + {o}", "card({} + {o}) == 1")
    t.have("card({o}) == card({} + {o})", by=equal_arguments(u="{o}", v="{} + {o}", Q="lambda T: card(T)"))


@lemma("A Lipschitz map of the entries carries a cover to a cover")
def lipschitz_cover(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "k >= 0", "k*r <= r'")
    t.use(covering_number)
    t.define("follows(w, x) = all(abs(w[i] - m(i, s)) <= k*abs(x[i] - s) for i in 1..n for s)")
    t.given("any(covers(C, r, A) for C)", "all(any(follows(w, x) for x in A) for w in A')")
    t.claim("any(covers(C, r', A') for C)", "N(r', A') <= N(r, A)")
    t.define("image(u, i) = m(i, u[i])", "serves(x, w) = all(dist(x, u) <= r => dist(w, image(u)) <= r' for u)")
    with t.fix("w in A'"):
        t.choose("x in A", "follows(w, x)")
        with t.fix("dist(x, u) <= r"):
            t.have(
                "dist(w, image(u)) <= k*dist(x, u) + 0*dist(x, u)",
                by=mean_combination(
                    n="n",
                    p="k",
                    q="0",
                    x="lambda i: abs(w[i] - image(u, i))",
                    y="lambda i: abs(x[i] - u[i])",
                    w="lambda i: abs(x[i] - u[i])",
                ),
            )
            t.have("k*dist(x, u) <= k*r")
            t.have("dist(w, image(u)) <= r'")
        t.exhibit("any(serves(x', w) for x' in A)", "x' = x")
    values = {"near": within("r"), "near'": within("r'"), "A": "A", "A'": "A'"}
    t.have("any(covers(C, r', A') for C)", "N(r', A') <= N(r, A)", by=mapped_cover(m="image", **values))


@lemma("A Lipschitz map of two entries carries two covers to a cover")
def combined_cover(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "p >= 0", "q >= 0", "p*r1 + q*r2 <= r")
    t.use(covering_number)
    t.define(
        "follows(w, x, y) = all(abs(w[i] - m(s, c)) <= p*abs(x[i] - s) + q*abs(y[i] - c) for i in 1..n for s for c)"
    )
    t.given("any(covers(C, r1, A1) for C)", "any(covers(C, r2, A2) for C)")
    t.given("all(any(follows(w, x, y) for x in A1 for y in A2) for w in A)")
    t.claim("any(covers(C, r, A) for C)", "N(r, A) <= N(r1, A1)*N(r2, A2)")
    image = "(lambda i: m(u[i], v[i]))"
    t.define(f"serve(x, y, w) = all(dist(x, u) <= r1 and dist(y, v) <= r2 => dist(w, {image}) <= r for u for v)")
    with t.fix("w in A"):
        t.choose("x in A1", "any(follows(w, x, y) for y in A2)")
        t.choose("y in A2", "follows(w, x, y)")
        with t.fix("dist(x, u) <= r1", "dist(y, v) <= r2"):
            t.have(f"dist(w, {image}) <= p*dist(x, u) + q*dist(y, v)", by=mean_combination(n="n", p="p", q="q"))
            t.have("p*dist(x, u) <= p*r1", "q*dist(y, v) <= q*r2")
            t.have(f"dist(w, {image}) <= r")
        t.exhibit("any(serve(x', y', w) for x' in A1 for y' in A2)", "x' = x", "y' = y")
    radii = {"near": within("r"), "near1": within("r1"), "near2": within("r2")}
    paired = paired_cover(A="A", A1="A1", A2="A2", m=f"lambda u, v: {image}", **radii)
    t.have("any(covers(C, r, A) for C)", "N(r, A) <= N(r1, A1)*N(r2, A2)", by=paired)


@lemma("A product of clipped numbers")
def clipped_product(t: Theorem) -> None:
    t.given("abs(x) <= a", "abs(y) <= b")
    t.define("s = min(max(u, -a), a)", "w = min(max(v, -b), b)")
    t.claim("abs(x*y - s*w) <= b*abs(x - u) + a*abs(y - v)")
    with t.fix("abs(c) <= a", "abs(x - c) <= p", "abs(y - d) <= q") as errors:
        t.have("abs((x - c)*y) <= p*b", "abs(c*(y - d)) <= a*q")
        t.have("abs(x*y - c*d) <= b*p + a*q")
    t.have("abs(x*y - s*w) <= b*abs(x - u) + a*abs(y - v)", by=errors(c="s", d="w", p="abs(x - u)", q="abs(y - v)"))


@lemma("The power cost is Lipschitz in a clipped score")
def clipped_power(t: Theorem) -> None:
    t.given("p >= 1", "abs(x) <= b", "abs(y) <= b")
    t.define("c = min(max(s, -b), b)")
    t.claim("p*abs(x - c)*max(abs(x - y), abs(c - y))^(p - 1) <= p*(2*b)^(p - 1)*abs(x - s)")
    with t.fix("0 <= d <= D", "0 <= m <= 2*b") as factors:
        t.have("m^(p - 1) <= (2*b)^(p - 1)", by=power_monotone(x="m", y="2*b", k="p - 1"))
        t.have("m^(p - 1) >= 0", "d*m^(p - 1) <= D*(2*b)^(p - 1)")
        t.have("p*d*m^(p - 1) <= p*(2*b)^(p - 1)*D")
    values = factors(d="abs(x - c)", D="abs(x - s)", m="max(abs(x - y), abs(c - y))")
    t.have("p*abs(x - c)*max(abs(x - y), abs(c - y))^(p - 1) <= p*(2*b)^(p - 1)*abs(x - s)", by=values)


@lemma("The triangle inequality for the mean absolute difference")
def mean_triangle(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.use(covering_number)
    t.claim("dist(u, w) <= dist(u, v) + dist(w, v)")
    entries = {"x": "lambda i: abs(u[i] - w[i])", "y": "lambda i: abs(u[i] - v[i])", "w": "lambda i: abs(w[i] - v[i])"}
    t.have("dist(u, w) <= dist(u, v) + dist(w, v)", by=mean_combination(n="n", p="1", q="1", **entries))


@lemma("A packing has no more members than a cover at half its distance")
def packing_size(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "2*r <= s")
    t.use(packing_number)
    t.given("any(covers(C, r, A) for C)")
    t.claim("M(s, A) <= N(r, A)")
    with t.fix("packs(T, s, A)"):
        with t.fix("u in T", "w in T", "dist(u, v) <= r", "dist(w, v) <= r"):
            t.have("dist(u, w) <= dist(u, v) + dist(w, v)", by=mean_triangle(u="u", v="v", w="w", n="n"))
            t.have("u == w")
        t.have("card(T) <= N(r, A)", by=separated_size(near=within("r"), A="A", T="T"))
    t.have("bounded_above(card(T) for T if packs(T, s, A))", by=upper_bound_has_sup(c="N(r, A)"))
    t.define("none = {u for u in A if False}")
    t.have("none == {}", "finite(none)")
    t.exhibit("any(packs(T, s, A) for T)", "T = none")


@lemma("A member that is far from a packing can join it")
def packing_grows(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "r >= 0")
    t.use(packing_number)
    t.given("packs(K, r, A)", "a in A", "all(dist(a, v) > r for v in K)")
    t.claim("packs(K + {a}, r, A)", "card(K + {a}) == card(K) + 1")
    t.have("dist(a, a) == 0", "a not in K")
    with t.fix("v in K"):
        t.have("dist(v, a) == dist(a, v)")
        t.have("dist(v, a) > r")
    t.have("packs(K + {a}, r, A)", by=pairwise_insert(R="lambda u, w: dist(u, w) > r", K="K", a="a"))
