"""How many points of a ball can be far apart.

The usual proof compares volumes. This one counts. Replacing each point of a packing by a small copy of the packing
squares both its size and the bound, so a bound that holds up to a constant factor holds without it.
"""

from symslt.derivations.base.bounds import upper_bound_has_sup
from symslt.derivations.base.cardinality import largest_set
from symslt.derivations.base.covers import pairwise_insert
from symslt.derivations.base.images import in_pair_image
from symslt.derivations.base.sets import throughout_pairs
from symslt.derivations.base.sums import sum_single

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("A property that at most one member has")
def at_most_one(t: Theorem) -> None:
    t.given("finite(S)", "all(x == y for x in S for y in S if c(x) and c(y))")
    t.claim("sum(indicator(c(x)) for x in S) <= indicator(any(c(x) for x in S))")
    with t.case("any(c(x) for x in S)"):
        t.choose("a in S", "c(a)")
        t.have("sum(indicator(a == x) for x in S) == 1", by=sum_single(S="S", a="a", f="lambda x: 1"))
        t.have("all(indicator(c(x)) <= indicator(a == x) for x in S)")
        t.have("sum(indicator(c(x)) for x in S) <= sum(indicator(a == x) for x in S)")
        t.have("sum(indicator(c(x)) for x in S) <= indicator(any(c(x) for x in S))")
    with t.case("not any(c(x) for x in S)"):
        t.have("all(indicator(c(x)) <= 0 for x in S)", "sum(indicator(c(x)) for x in S) <= 0")
        t.have("sum(indicator(c(x)) for x in S) <= indicator(any(c(x) for x in S))")


@lemma("A set that holds a different member for each pair")
def distinct_pairs(t: Theorem) -> None:
    t.given("finite(S)", "finite(Q)", "all(m(u, v) in Q for u in S for v in S)")
    t.given("all(m(u, v) != m(x, y) for u in S for v in S for x in S for y in S if u != x or v != y)")
    t.claim("card(S)^2 <= card(Q)")
    with t.fix("z in Q"):
        with t.fix("u in S"):
            with t.fix("v in S", "y in S", "m(u, v) == z", "m(u, y) == z"):
                t.have("v != y => m(u, v) != m(u, y)", "v == y")
            row = at_most_one(S="S", c="lambda v: m(u, v) == z")
            t.have("sum(indicator(m(u, v) == z) for v in S) <= indicator(any(m(u, v) == z for v in S))", by=row)
        t.define("hit(u) = any(m(u, v) == z for v in S)")
        with t.fix("u in S", "x in S", "hit(u)", "hit(x)"):
            t.choose("v in S", "m(u, v) == z")
            t.choose("y in S", "m(x, y) == z")
            t.have("u != x => m(u, v) != m(x, y)", "u == x")
        t.chain("sum(indicator(m(u, v) == z) for u in S for v in S)")
        t.step("<= sum(indicator(hit(u)) for u in S)")
        t.step("<= indicator(any(hit(u) for u in S))", by=at_most_one(S="S", c="hit"))
        t.step("<= 1")
    with t.fix("u in S", "v in S"):
        t.have("sum(indicator(m(u, v) == z) for z in Q) == 1", by=sum_single(S="Q", a="m(u, v)", f="lambda z: 1"))
    t.chain("card(S)^2")
    t.step("= sum(1 for u in S for v in S)")
    t.step("= sum(indicator(m(u, v) == z) for u in S for v in S for z in Q)")
    t.step("= sum(indicator(m(u, v) == z) for u in S for z in Q for v in S)")
    t.step("= sum(indicator(m(u, v) == z) for z in Q for u in S for v in S)")
    t.step("<= card(Q)")


@lemma("Members that differ in one of d letters are no more than the words")
def distinct_words(t: Theorem) -> None:
    t.given("finite(S)", "d in 0..oo", "m in 1..oo", "all(letter(u, i) in 1..m for u in S for i in 1..d)")
    t.define("agree(u, w, k) = all(letter(u, i) == letter(w, i) for i in 1..k)")
    t.given("all(u == w for u in S for w in S if agree(u, w, d))")
    t.claim("card(S) <= m^d")
    t.define("told(c, k) = all(u == w for u in S for w in S if c(u) and c(w) and agree(u, w, k))")
    t.define("count(c) = sum(indicator(c(u)) for u in S)")
    with t.fix("c", "told(c, 0)"):
        t.have("all(agree(u, w, 0) for u for w)", "all(u == w for u in S for w in S if c(u) and c(w))")
        t.have("count(c) <= indicator(any(c(u) for u in S))", by=at_most_one(S="S", c="c"))
        t.have("count(c) <= m^0")
    with t.induct("k in 0..d", "all(count(c) <= m^k for c if told(c, k))"), t.fix("c", "told(c, k + 1)"):
        t.define("part(j) = (lambda u: c(u) and letter(u, k + 1) == j)")
        with t.fix("j in 1..m"):
            with t.fix("u in S", "w in S", "part(j)(u)", "part(j)(w)", "agree(u, w, k)"):
                t.have("agree(u, w, k + 1)", "u == w")
            t.have("told(part(j), k)", "count(part(j)) <= m^k")
        with t.fix("u in S"):
            once = sum_single(S="1..m", a="letter(u, k + 1)", f="lambda j: indicator(c(u))")
            t.have("sum(indicator(letter(u, k + 1) == j)*indicator(c(u)) for j in 1..m) == indicator(c(u))", by=once)
        t.chain("count(c)")
        t.step("= sum(indicator(letter(u, k + 1) == j)*indicator(c(u)) for u in S for j in 1..m)")
        t.step("= sum(indicator(letter(u, k + 1) == j)*indicator(c(u)) for j in 1..m for u in S)")
        t.step("= sum(count(part(j)) for j in 1..m)")
        t.step("<= sum(m^k for j in 1..m)")
        t.step("= m^(k + 1)")
    t.have("told(S, d)", "count(S) <= m^d", "count(S) == card(S)")


@lemma("Bounded numbers that come with their squares are at most 1")
def squares_bounded(t: Theorem) -> None:
    t.given("all(y <= C for y in S)", "all(y^2 in S for y in S)", "x in S")
    t.claim("x <= 1")
    t.define("top = sup(y for y in S)")
    t.have("bounded_above(y for y in S)", by=upper_bound_has_sup(c="C"))
    t.have("top >= x")
    t.choose("c == (1 + top)/2")
    with t.fix("y in S"):
        t.have("y^2 in S", "y^2 <= top", "y <= c")
    t.have("top <= c")


@setting("A norm in d coordinates")
def normed_coordinates(s: Setting) -> None:
    """The norm lies between the largest coordinate and the sum of them all, as every $\\ell_p$ norm does. Any norm on a
    space of dimension $d$ does so in a suitable basis."""
    s.fix("size", "d")
    s.given("all(size(lambda i: a*u[i] + b*w[i]) <= abs(a)*size(u) + abs(b)*size(w) for a for b for u for w)")
    s.given("d in 1..oo", "all(abs(u[i]) <= size(u) for u for i in 1..d)")
    s.given("all(size(u) <= sum(abs(u[i]) for i in 1..d) for u)")
    s.define("rho(u, w) = size(lambda i: u[i] - w[i])")


@setting("Packings of a ball")
def packings(s: Setting) -> None:
    s.use(normed_coordinates)
    s.fix("eps")
    s.given("eps > 0")
    s.define("apart(S) = all(u != w => rho(u, w) > eps for u in S for w in S)")
    s.define("packs(S, r) = (finite(S) and all(size(u) <= r for u in S) and apart(S))")


@lemma("The norm of a combination")
def size_of_a_combination(t: Theorem) -> None:
    t.use(normed_coordinates)
    t.given("all(z[i] == p*x[i] + q*y[i] for i)")
    t.claim("size(z) <= abs(p)*size(x) + abs(q)*size(y)")
    t.have("z == (lambda i: p*x[i] + q*y[i])")
    t.have("size(lambda i: p*x[i] + q*y[i]) <= abs(p)*size(x) + abs(q)*size(y)")


@lemma("Points at a positive distance differ")
def apart_differ(t: Theorem) -> None:
    t.use(normed_coordinates)
    t.given("rho(x, y) > 0")
    t.claim("x != y")
    t.have("rho(x, y) <= sum(abs(x[i] - y[i]) for i in 1..d)")
    with t.suppose("x == y"):
        t.have("all(abs(x[i] - y[i]) <= 0 for i in 1..d)", "sum(abs(x[i] - y[i]) for i in 1..d) <= 0", "False")


@lemma("A crude bound on a packing, by the cells of a grid")
def packing_by_cells(t: Theorem) -> None:
    t.use(packings)
    t.given("R >= 0", "packs(K, R)")
    t.claim("card(K) <= d^d*(1 + 2*R/eps)^d")
    t.choose("h == eps/d")
    t.define("cell(u, i) = floor((u[i] + R)/h) + 1", "m = floor(2*R/h) + 1")
    t.have("h > 0", "2*R/h >= 0", "m in 1..oo", "m <= 2*R/h + 1", "m <= d*(1 + 2*R/eps)")
    with t.fix("u in K", "i in 1..d"):
        t.have("abs(u[i]) <= size(u)", "abs(u[i]) <= R", "0 <= (u[i] + R)/h <= 2*R/h", "cell(u, i) in 1..m")
    with t.fix("u in K", "w in K", "all(cell(u, i) == cell(w, i) for i in 1..d)"):
        with t.fix("i in 1..d"):
            t.have("cell(u, i) == cell(w, i)", "abs((u[i] + R)/h - (w[i] + R)/h) <= 1", "abs(u[i] - w[i]) <= h")
        t.have("rho(u, w) <= sum(abs(u[i] - w[i]) for i in 1..d)", "sum(abs(u[i] - w[i]) for i in 1..d) <= d*h")
        t.have("rho(u, w) <= eps", "u == w")
    t.chain("card(K)")
    t.step("<= m^d", by=distinct_words(S="K", letter="cell", m="m", d="d"))
    t.step("<= (d*(1 + 2*R/eps))^d")
    t.step("= d^d*(1 + 2*R/eps)^d")


@lemma("Copies of a packing stay apart")
def copies_apart(t: Theorem) -> None:
    t.use(packings)
    t.given("R >= 0", "q == 1 + 2*R/eps", "packs(K, R)", "u in K", "v in K", "x in K", "y in K", "u != x or v != y")
    t.define("gap = (lambda i: (q*u[i] + v[i]) - (q*x[i] + y[i]))")
    t.claim("size(gap) > eps")
    with t.case("u == x"):
        t.have("v != y", "rho(v, y) > eps", "gap == (lambda i: v[i] - y[i])", "size(gap) > eps")
    with t.case("u != x"):
        t.have("q >= 1", "rho(u, x) > eps", "size(v) <= R", "size(y) <= R")
        near = size_of_a_combination(normed_coordinates, z="lambda i: v[i] - y[i]", p="1", x="v", q="-1", y="y")
        t.have("rho(v, y) <= size(v) + size(y)", by=near)
        far = size_of_a_combination(
            normed_coordinates, z="lambda i: u[i] - x[i]", p="1/q", x="gap", q="-1/q", y="lambda i: v[i] - y[i]"
        )
        t.have("rho(u, x) <= abs(1/q)*size(gap) + abs(-1/q)*rho(v, y)", by=far)
        t.have("q*eps < size(gap) + 2*R", "size(gap) > eps")


@lemma("A packing of copies of a packing")
def packing_squared(t: Theorem) -> None:
    t.use(packings)
    t.given("R >= 0", "q == 1 + 2*R/eps", "packs(K, R)")
    t.claim("any(packs(S, q*R + R) and card(K)^2 <= card(S) for S)")
    t.define("m(u, v) = (lambda i: q*u[i] + v[i])", "Q = {m(u, v) for u in K for v in K}")
    t.have("q >= 1", "finite(Q)")
    t.have("all(m(u, v) in Q for u in K for v in K)", by=in_pair_image(R="K", S="K", h="m"))
    with t.fix("u in K", "v in K"):
        scaled = size_of_a_combination(normed_coordinates, z="m(u, v)", p="q", x="u", q="1", y="v")
        t.have("size(m(u, v)) <= q*size(u) + size(v)", by=scaled)
        t.have("size(u) <= R", "size(v) <= R", "size(m(u, v)) <= q*R + R")
    t.have(
        "all(size(z) <= q*R + R for z in Q)", by=throughout_pairs(Q="lambda z: size(z) <= q*R + R", h="m", R="K", S="K")
    )
    t.define("far(a, b) = (a != b => rho(a, b) > eps)")
    with t.fix("u in K", "v in K", "x in K", "y in K", "u != x or v != y"):
        copies = copies_apart(packings, R="R", q="q", K="K", u="u", v="v", x="x", y="y")
        t.have("rho(m(u, v), m(x, y)) > eps", by=copies)
    with t.fix("u in K", "v in K", "x in K", "y in K", "u != x or v != y"):
        t.have("rho(m(u, v), m(x, y)) > eps")
        t.have("m(u, v) != m(x, y)", by=apart_differ(normed_coordinates, x="m(u, v)", y="m(x, y)"))
    t.have("card(K)^2 <= card(Q)", by=distinct_pairs(S="K", Q="Q", m="m"))
    with t.fix("u in K", "v in K"):
        with t.fix("x in K", "y in K"):
            with t.case("u == x", "v == y"):
                t.have("all(u[i] == x[i] and v[i] == y[i] for i)", "m(u, v) == m(x, y)", "far(m(u, v), m(x, y))")
            with t.case("u != x or v != y"):
                t.have("rho(m(u, v), m(x, y)) > eps", "far(m(u, v), m(x, y))")
        t.have("all(far(m(u, v), b) for b in Q)", by=throughout_pairs(Q="far(m(u, v))", h="m", R="K", S="K"))
    each = throughout_pairs(Q="lambda a: all(far(a, b) for b in Q)", h="m", R="K", S="K")
    t.have("all(far(a, b) for a in Q for b in Q)", by=each)
    t.exhibit("any(packs(S, q*R + R) and card(K)^2 <= card(S) for S)", "S = Q")


@lemma("The size of a packing of a ball")
def packing_of_a_ball(t: Theorem) -> None:
    t.use(packings)
    t.given("R >= 0", "packs(K, R)")
    t.claim("card(K) <= (1 + 2*R/eps)^d")
    t.define("room(r) = (1 + 2*r/eps)^d")
    t.define("ratios = {y for y in Reals if any(r >= 0 and packs(S, r) and 0 <= y*room(r) <= card(S) for r for S)}")
    with t.fix("y in ratios"):
        t.choose("r >= 0", "packs(S, r)", "0 <= y*room(r) <= card(S)")
        t.have("card(S) <= d^d*room(r)", by=packing_by_cells(packings, R="r", K="S"))
        t.have("room(r) > 0", "y <= d^d")
    with t.fix("y in ratios"):
        t.choose("r >= 0", "packs(S, r)", "0 <= y*room(r) <= card(S)")
        t.choose("q == 1 + 2*r/eps")
        t.choose("packs(Q, q*r + r)", "card(S)^2 <= card(Q)", by=packing_squared(packings, R="r", K="S", q="q"))
        t.have("q >= 1", "q*r + r >= 0", "1 + 2*(q*r + r)/eps == q^2", "room(r) == q^d", "room(q*r + r) == (q^2)^d")
        t.have("room(q*r + r) == room(r)^2", "0 <= y^2*room(q*r + r) <= card(Q)")
        t.exhibit("any(s >= 0 and packs(U, s) and 0 <= y^2*room(s) <= card(U) for s for U)", "s = q*r + r", "U = Q")
        t.have("y^2 in ratios")
    t.have("room(R) > 0")
    t.choose("x == card(K)/room(R)")
    t.exhibit("any(s >= 0 and packs(U, s) and 0 <= x*room(s) <= card(U) for s for U)", "s = R", "U = K")
    t.have("x <= 1", by=squares_bounded(S="ratios", C="d^d", x="x"))


@lemma("The distance of a norm is symmetric, and 0 from a point to itself")
def distance_of_a_norm(t: Theorem) -> None:
    t.use(normed_coordinates)
    t.claim("rho(x, x) <= 0", "rho(x, y) <= rho(y, x)")
    t.have("rho(x, x) <= sum(abs(0) for i in 1..d)")
    back = "lambda i: y[i] - x[i]"
    turned = size_of_a_combination(normed_coordinates, z="lambda i: x[i] - y[i]", p="-1", x=back, q="0", y="x")
    t.have("rho(x, y) <= rho(y, x)", by=turned)


@lemma("A largest packing comes near every point")
def largest_packing(t: Theorem) -> None:
    t.given("eps >= 0", "all(rho(u, u) <= 0 for u)", "all(rho(u, w) <= rho(w, u) for u for w)")
    t.define("apart(S) = all(u != w => rho(u, w) > eps for u in S for w in S)")
    t.define("packs(S) = (finite(S) and all(u in T for u in S) and apart(S))")
    t.given("all(card(S) <= m for S if packs(S))")
    t.claim("any(packs(C) and all(any(rho(u, w) <= eps for w in C) for u in T) for C)")
    t.have("packs({})")
    t.choose("packs(K)", "card(K) == sup(card(S) for S if packs(S))", by=largest_set(Q="packs"))
    with t.fix("x in T"):
        with t.suppose("all(rho(x, w) > eps for w in K)"):
            t.have("rho(x, x) <= 0", "x in K => rho(x, x) > eps", "x not in K", "all(rho(w, x) > eps for w in K)")
            t.have("apart(K + {x})", by=pairwise_insert(R="lambda u, w: rho(u, w) > eps", K="K", a="x"))
            t.have("packs(K + {x})", "card(K + {x}) == card(K) + 1")
            t.have("card(K + {x}) <= sup(card(S) for S if packs(S))", by=axiom("sup_upper")(a="K + {x}"))
            t.have("False")
        t.have("any(rho(x, w) <= eps for w in K)")
