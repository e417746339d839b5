"""Lemmas for `vc_dimension`: the recursion in Sauer's lemma, shattered points, and the signs that a span misses."""

from symslt.derivations.base.cardinality import image_size, union_size
from symslt.derivations.base.counting import power_is_integer
from symslt.derivations.base.linear_equations import define_span, linear_dependence, span_cancelled
from symslt.derivations.base.logic import instance
from symslt.derivations.base.patterns import all_shown, every_pattern
from symslt.derivations.base.sets import finite_subsets, in_image, throughout_image
from symslt.derivations.base.sums import subset_is_finite, sum_over_subset, term_below_sum

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

SHATTERS = "shatters(C, T) = all(any(all(i in U <=> i in W for i in T) for U in C) for W)"


def _drop_a_point(t: Theorem) -> None:
    """Without the point a, the sets of C give the family `either`, and those in `both` come from two of them."""
    t.define("either = {U for U if a not in U and (U in C or U + {a} in C)}")
    t.define("both = {U for U if a not in U and U in C and U + {a} in C}")


@lemma("Counting a family by dropping a point")
def size_by_dropping(t: Theorem) -> None:
    t.given("finite(I)", "all(i in I + {a} for U in C for i in U)")
    _drop_a_point(t)
    t.claim("all(i in I for U in either for i in U)", "card(C) <= card(either) + card(both)")
    t.define("A = {U for U if a not in U and U in C}", "B = {U for U if a not in U and U + {a} in C}")
    t.define("extended = {U + {a} for U in B}", "cover = {U for U if U in A or U in extended}")
    with t.fix("U in either", "i in U"):
        t.have("i in U + {a}", "i in I")
    t.define("subsets = {U for U if all(i in I for i in U)}")
    t.have("finite(subsets)", by=finite_subsets(S="I"))
    t.have("all(U in subsets for U in either)")
    t.have("finite(either)", by=subset_is_finite(S="subsets"))
    t.have("finite(A)", "finite(B)", "finite(both)", by=subset_is_finite(S="either"))
    t.have("card(extended) <= card(B)", by=image_size(S="B", h="lambda U: U + {a}"))
    t.have(
        "card(cover) + card({U for U in A if U in extended}) == card(A) + card(extended)",
        by=union_size(A="A", B="extended"),
    )
    with t.fix("U in C"):
        with t.case("a in U"):
            t.have("U - {a} + {a} == U", "U - {a} in B")
            t.have("U in extended", by=in_image(S="B", h="lambda W: W + {a}", a="U - {a}", y="U"))
            t.have("U in cover")
        with t.case("a not in U"):
            t.have("U in cover")
    t.have("finite(C)", by=subset_is_finite(S="cover"))
    t.have("card(C) <= card(cover)", by=sum_over_subset)
    t.have("card({U for U in A if U in extended}) >= 0", "card(C) <= card(A) + card(B)")
    t.have("either == {U for U if U in A or U in B}", "both == {U for U in A if U in B}")
    t.have(
        "card({U for U if U in A or U in B}) + card({U for U in A if U in B}) == card(A) + card(B)",
        by=union_size(A="A", B="B"),
    )


@lemma("What is shattered after dropping a point")
def shattered_by_dropping(t: Theorem) -> None:
    t.given("a not in T")
    t.define(SHATTERS)
    _drop_a_point(t)
    t.claim("shatters(either, T) => shatters(C, T)", "shatters(both, T) => shatters(C, T + {a})")
    with t.suppose("shatters(either, T)"), t.fix("W"):
        t.choose("U in either", "all(i in U <=> i in W for i in T)")
        with t.case("U in C"):
            t.have("any(all(i in R <=> i in W for i in T) for R in C)")
        with t.case("U + {a} in C"):
            t.exhibit("any(all(i in R <=> i in W for i in T) for R in C)", "R = U + {a}")
    with t.suppose("shatters(both, T)"), t.fix("W"):
        t.choose("U in both", "all(i in U <=> i in W for i in T)")
        for case, witness in (("a in W", "U + {a}"), ("a not in W", "U")):
            with t.case(case):
                t.exhibit("any(all(i in R <=> i in W for i in T + {a}) for R in C)", f"R = {witness}")


def define_families(t: Theorem) -> None:
    """A `small` family is finite, its sets lie in 1..n, and it shatters no set of more than d of those places."""
    t.define(SHATTERS, "inside(T, n) = all(i in Ints and 1 <= i <= n for i in T)")
    t.define("limited(C, n, d) = all(card(T) <= d for T if finite(T) and inside(T, n) and shatters(C, T))")
    t.define("small(C, n, d) = (finite(C) and all(inside(U, n) for U in C) and limited(C, n, d))")


@lemma("A family that shatters nothing is empty")
def nothing_shattered(t: Theorem) -> None:
    define_families(t)
    t.given("integer(n)", "d < 0", "limited(C, n, d)")
    t.claim("finite(C)", "card(C) == 0")
    t.define("none = {i for i in Ints if False}")
    with t.fix("U in C"):
        t.have("none == {}", "finite(none)", "card(none) == 0", "inside(none, n)", "shatters(C, none)")
        t.have("card(none) <= d", "False")
    t.have("C == {}")


@lemma("There is one set of no places")
def no_places(t: Theorem) -> None:
    t.given("all(all(i in 1..0 for i in U) for U in C)")
    t.claim("finite(C)", "card(C) <= 1")
    t.define("none = {i for i in Ints if False}")
    t.have("all(U == none for U in C)")
    t.have("finite(C)", by=subset_is_finite(S="{none}"))
    t.have("card(C) <= card({} + {none})", by=sum_over_subset)


@lemma("Dropping the last place")
def last_place(t: Theorem) -> None:
    define_families(t)
    t.define("either = {U for U if n + 1 not in U and (U in C or U + {n + 1} in C)}")
    t.define("both = {U for U if n + 1 not in U and U in C and U + {n + 1} in C}")
    t.given("integer(n)", "n >= 0", "small(C, n + 1, d)")
    t.claim("card(C) <= card(either) + card(both)", "small(either, n, d)", "small(both, n, d - 1)")
    with t.fix("U in C", "i in U"):
        t.have("inside(U, n + 1)", "i in 1..n + 1", "i in (1..n) + {n + 1}")
    counted = size_by_dropping(I="1..n", a="n + 1", C="C")
    t.have("card(C) <= card(either) + card(both)", "all(inside(U, n) for U in either)", by=counted)
    with t.fix("U in both"):
        t.have("U in either", "inside(U, n)")
    with t.fix("finite(T)", "inside(T, n)"):
        t.have("n + 1 not in T", "inside(T, n + 1)", "inside(T + {n + 1}, n + 1)", "finite(T + {n + 1})")
        dropped = shattered_by_dropping(a="n + 1", C="C", T="T")
        t.have("shatters(either, T) => shatters(C, T)", "shatters(both, T) => shatters(C, T + {n + 1})", by=dropped)
        t.have("shatters(C, T + {n + 1}) => card(T + {n + 1}) <= d")
        t.have("shatters(either, T) => card(T) <= d", "shatters(both, T) => card(T) <= d - 1")


@lemma("The cases from which Sauer's recursion starts")
def edge_cases(t: Theorem) -> None:
    define_families(t)
    t.given("integer(n, d)", "n >= 0", "n == 0 or d < 0", "small(C, n, d)")
    t.claim("card(C) <= indicator(d >= 0)")
    with t.case("d < 0"):
        t.have("card(C) == 0", by=nothing_shattered(C="C", n="n", d="d"))
    with t.case("d >= 0", "n == 0"):
        t.have("card(C) <= 1", by=no_places(C="C"))


@lemma("Induction on a size that splits in two")
def splitting_induction(t: Theorem) -> None:
    t.given("all(B(n + 1, d) == B(n, d) + B(n, d - 1) for n in 0..oo for d in 0..oo)")
    parts = "H(p(C, n), n, d) and H(q(C, n), n, d - 1) and s(C) <= s(p(C, n)) + s(q(C, n))"
    t.given(f"all(H(C, n + 1, d) => {parts} for n in 0..oo for d in 0..oo for C)")
    t.given("all(H(C, n, d) => s(C) <= indicator(d >= 0) for n in 0..oo for d in Ints if n == 0 or d < 0 for C)")
    t.given("all(B(n, d) >= indicator(d >= 0) for n in 0..oo for d in Ints)")
    t.given("integer(m, V)", "m >= 0", "H(A, m, V)")
    t.claim("s(A) <= B(m, V)")
    t.define("Q(n) = all(H(C, n, d) => s(C) <= B(n, d) for d in Ints for C)")
    with t.induct("n in 0..oo", "Q(n)"), t.fix("d in Ints", "H(C, n + 1, d)"):
        with t.case("d < 0"):
            t.have("s(C) <= B(n + 1, d)")
        with t.case("d >= 0"):
            t.have(parts, "s(p(C, n)) <= B(n, d)", "s(q(C, n)) <= B(n, d - 1)", "s(C) <= B(n + 1, d)")
    t.have("Q(m)")


@lemma("Shattered places hold distinct points, which the class shatters")
def shattered_points(t: Theorem) -> None:
    t.define(SHATTERS, "points = {z(i) for i in T}")
    t.given("finite(T)", "all(i in I for i in T)", "shatters({{i for i in I if f(z(i)) == 1} for f in F}, T)")
    t.claim("card(points) == card(T)", "all(any(all(f(x) == 1 <=> x in U for x in points) for f in F) for U)")
    with t.fix("W") as picked:
        t.choose("R in {{i for i in I if f(z(i)) == 1} for f in F}", "all(i in R <=> i in W for i in T)")
        t.choose("g in F", "R == {i for i in I if g(z(i)) == 1}")
        with t.fix("i in T"):
            t.have("i in R <=> i in W", "i in R <=> g(z(i)) == 1", "g(z(i)) == 1 <=> i in W")
        t.exhibit("any(all(f(z(i)) == 1 <=> i in W for i in T) for f in F)", "f = g")
    with t.fix("j in T", "k in T", "z(j) == z(k)"):
        t.choose("g in F", "all(g(z(i)) == 1 <=> i == j for i in T)", by=picked(W="{j}"))
        t.have("g(z(j)) == 1", "g(z(k)) == 1", "j == k")
    t.have("card(points) == card(T)", by=image_size(S="T", h="z"))
    with t.fix("U"):
        t.choose("g in F", "all(g(z(i)) == 1 <=> z(i) in U for i in T)", by=picked(W="lambda i: z(i) in U"))
        t.have(
            "all(g(x) == 1 <=> x in U for x in points)",
            by=throughout_image(Q="lambda x: g(x) == 1 <=> x in U", S="T", h="z"),
        )
        t.have("any(all(f(x) == 1 <=> x in U for x in points) for f in F)")


@lemma("Distinct points of a shattered set show every pattern")
def shattered_sequence(t: Theorem) -> None:
    t.given("all(any(all(f(x) == 1 <=> x in U for x in T) for f in F) for U)", "finite(I)")
    t.given("all(z[i] in T and all(z[i] == z[j] => i == j for j in I) for i in I)")
    t.claim("card({{i for i in I if f(z[i]) == 1} for f in F}) == 2^card(I)")
    with t.fix("W"):
        t.define("image = {z[j] for j in I if j in W}")
        chosen = instance(Q="lambda U: any(all(f(x) == 1 <=> x in U for x in T) for f in F)", a="image")
        t.choose("g in F", "all(g(x) == 1 <=> x in image for x in T)", by=chosen)
        with t.fix("i in I"):
            t.have("z[i] in T", "z[i] in image <=> i in W", "g(z[i]) == 1 <=> i in W")
        t.have("any(all(f(z[i]) == 1 <=> i in W for i in I) for f in F)")
    t.have(
        "card({{i for i in I if f(z[i]) == 1} for f in F}) == 2^card(I)",
        by=every_pattern(I="I", F="F", c="lambda f, i: f(z[i]) == 1"),
    )


@lemma("A class with every pattern on some places shatters as many points")
def shattered_by_count(t: Theorem) -> None:
    t.define("picked = {{i for i in I if f(z[i]) == 1} for f in F}")
    t.define("shattered(T) = (finite(T) and all(any(all(f(x) == 1 <=> x in U for x in T) for f in F) for U))")
    t.given("finite(I)", "card(picked) > 2^card(I) - 1")
    t.claim("any(shattered(T) and card(T) == card(I) for T)")
    t.have(
        "all(any(all(f(z[i]) == 1 <=> i in U for i in I) for f in F) for U)",
        by=all_shown(I="I", F="F", c="lambda f, i: f(z[i]) == 1"),
    )
    with t.fix("W"):
        t.choose("g in F", "all(g(z[i]) == 1 <=> i in W for i in I)")
        t.define("R = {i for i in I if g(z[i]) == 1}")
        t.have("R in picked")
        t.exhibit("any(all(i in U <=> i in W for i in I) for U in picked)", "U = R")
    t.define("points = {z[i] for i in I}")
    t.have("card(points) == card(I)", "shattered(points)", by=shattered_points(T="I", I="I", z="z", F="F"))
    t.exhibit("any(shattered(T) and card(T) == card(I) for T)", "T = points")


@lemma("The binary logarithm")
def binary_logarithm(t: Theorem) -> None:
    t.given("y > 0", "2^x <= y")
    t.claim("x <= log2(y)")
    t.have("log(2) > 0", "x*log(2) <= log(y)")


CANCELS = "all(sum(c(x)*phi(k, x) for x in T) == 0 for k in 1..p)"


@lemma("No member of the span follows the signs of a linear relation")
def signs_of_relation(t: Theorem) -> None:
    define_span(t)
    t.define("K = sum(c(x)*s(x) for x in T)")
    t.given("integer(p)", "finite(T)", CANCELS, "b in T", "m*K > 0 or (K == 0 and m*c(b) < 0)")
    t.claim("all(not all(g(w, x) >= s(x) <=> m*c(x) >= 0 for x in T) for w)")
    t.define("term(w, x) = m*c(x)*(g(w, x) - s(x))")
    with t.fix("all(g(w, x) >= s(x) <=> m*c(x) >= 0 for x in T)"):
        t.have("sum(c(x)*g(w, x) for x in T) == 0", by=span_cancelled(T="T", K="1..p", c="c", phi="phi", w="w"))
        t.have("sum(term(w, x) for x in T) == -m*K")
        with t.fix("x in T"):
            t.have("g(w, x) >= s(x) <=> m*c(x) >= 0", "term(w, x) >= 0")
        t.have("term(w, b) <= sum(term(w, x) for x in T)", by=term_below_sum(S="T", a="b", f="term(w)"))
        t.have("g(w, b) >= s(b) <=> m*c(b) >= 0", "term(w, b) >= 0", "m*c(b) < 0 => term(w, b) > 0", "False")


@lemma("On more points than functions, the span misses some pattern about any thresholds")
def missing_signs(t: Theorem) -> None:
    define_span(t)
    t.given("integer(p)", "p >= 0", "finite(T)", "card(T) > p")
    t.define("missing(U) = all(not all(g(w, x) >= s(x) <=> x in U for x in T) for w)")
    t.claim("any(missing(U) for U)")
    t.choose("any(c(x) != 0 for x in T)", CANCELS, by=linear_dependence(f="phi", S="T", n="p"))
    t.choose("b in T", "c(b) != 0")
    t.define("K = sum(c(x)*s(x) for x in T)")
    t.choose("m == (-c(b) if K == 0 else K)")
    t.have("m*K > 0 or (K == 0 and m*c(b) < 0)")
    t.define("agrees(x) = (m*c(x) >= 0)")
    ruled_out = signs_of_relation(T="T", p="p", phi="phi", c="c", s="s", b="b", m="m")
    t.exhibit("any(missing(U) for U)", "U = agrees", by=ruled_out)


@lemma("A half turn changes the sign of the sine, and whole turns do not")
def sine_turns(t: Theorem) -> None:
    t.given("k in 0..oo")
    t.claim("sin(x + pi) = -sin(x)", "sin(x + 2*pi*k) = sin(x)")
    with t.fix("y") as half:
        t.have("sin(y + pi) = -sin(y)")
    with t.induct("j in 0..oo", "sin(x + 2*pi*j) = sin(x)"):
        t.have("sin(x + 2*pi*j + pi) = -sin(x + 2*pi*j)", by=half(y="x + 2*pi*j"))
        t.have("sin(x + 2*pi*j + pi + pi) = -sin(x + 2*pi*j + pi)", by=half(y="x + 2*pi*j + pi"))


@lemma("A frequency can be moved so that only the sign at the last point changes")
def sine_flip(t: Theorem) -> None:
    t.given("k in 0..oo")
    t.define("s = t + pi*2^(k + 1)")
    t.claim("all(sin(s/2^j) = sin(t/2^j) for j in 0..k)", "sin(s/2^(k + 1)) = -sin(t/2^(k + 1))")
    t.claim("sin(t/2^k) != 0 => sin(t/2^(k + 1)) != 0")
    with t.fix("j in 0..k"):
        t.have("2^(k - j) in Ints", by=power_is_integer)
        t.have("sin(t/2^j + 2*pi*2^(k - j)) = sin(t/2^j)", by=sine_turns(x="t/2^j", k="2^(k - j)"))
        t.have("s/2^j = t/2^j + 2*pi*2^(k - j)", "sin(s/2^j) = sin(t/2^j)")
    t.have("sin(t/2^(k + 1) + pi) = -sin(t/2^(k + 1))", by=sine_turns(x="t/2^(k + 1)", k="0"))
    t.have("s/2^(k + 1) = t/2^(k + 1) + pi", "sin(s/2^(k + 1)) = -sin(t/2^(k + 1))")
    t.choose("y = t/2^(k + 1)")
    t.have("t/2^k = y + y", "sin(t/2^k) = sin(y + y) = 2*sin(y)*cos(y)", "sin(y) = sin(t/2^(k + 1))")


@lemma("What holds up to an index and at the next one holds up to that")
def one_index_more(t: Theorem) -> None:
    t.given("integer(k)", "all(Q(j) for j in 1..k)", "Q(k + 1)")
    t.claim("all(Q(j) for j in 1..k + 1)")
