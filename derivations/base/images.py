"""Sets of values with two parameters, and of lists of labels: that they are finite, their sizes and their maxima."""

from symslt.derivations.base.bounds import max_attained, upper_bound_has_sup
from symslt.derivations.base.cardinality import image_size, no_members, sum_is_integer, union_size
from symslt.derivations.base.extrema import integer_sup_attained
from symslt.derivations.base.sets import finite_image, finite_union, in_image, throughout_image, throughout_pairs
from symslt.derivations.base.sums import subset_induction, subset_is_finite, sum_over_subset

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

PAIRS = "pairs(T) = {h(x, y) for x in T for y in S}"
LISTS = "lists(T) = {[c(i) for i in T] for c if all(c(i) in V for i in T)}"


@lemma("An image is no larger than its set", "sign")
def image_is_no_larger(t: Theorem) -> None:
    t.given("finite(S)")
    t.claim("card({h(x) for x in S}) <= card(S)")
    t.have("card({h(x) for x in S}) <= card(S)", by=image_size(S="S", h="h"))


@lemma("A value at a pair is in the image")
def in_pair_image(t: Theorem) -> None:
    t.given("a in R", "b in S", "v == h(a, b)")
    t.claim("v in {h(x, y) for x in R for y in S}")
    t.exhibit("any(v == h(a, y) for y in S)", "y = b")
    t.exhibit("any(any(v == h(x, y) for y in S) for x in R)", "x = a")


@lemma("The values at pairs are no more numerous than the pairs")
def pair_image_size(t: Theorem) -> None:
    t.given("finite(R)", "finite(S)")
    t.define(PAIRS, "Q(T) = (finite(pairs(T)) and card(pairs(T)) <= card(T)*card(S))")
    t.claim("Q(R)")
    t.have("pairs({}) == {}", "Q({})")
    with t.fix("finite(T)", "a in R", "a not in T", "Q(T)"):
        t.define("row = {h(a, y) for y in S}", "both = {v for v if v in pairs(T) or v in row}")
        t.have("finite(row)", by=finite_image(S="S", h="h(a)"))
        t.have("card(row) <= card(S)", by=image_size(S="S", h="h(a)"))
        t.have("finite(both)", by=finite_union(R="pairs(T)", S="row"))
        t.have("card(both) <= card(pairs(T)) + card(row)", by=union_size(A="pairs(T)", B="row"))
        with t.fix("u in T + {a}", "w in S"):
            with t.case("u == a"):
                t.have("h(u, w) in row", by=in_image(S="S", h="h(a)", a="w"))
                t.have("h(u, w) in both")
            with t.case("u != a"):
                t.have("h(u, w) in pairs(T)", by=in_pair_image(R="T", S="S", h="h", a="u", b="w"))
                t.have("h(u, w) in both")
        t.have("all(v in both for v in pairs(T + {a}))", by=throughout_pairs(Q="both", R="T + {a}", S="S", h="h"))
        t.have("finite(pairs(T + {a}))", by=subset_is_finite(S="both"))
        t.have("card(pairs(T + {a})) <= card(both)", by=sum_over_subset)
        t.have("Q(T + {a})")
    t.have("Q(R)", by=subset_induction(Q="Q", S="R"))


@lemma("The values at finitely many pairs are finitely many", "condition")
def finite_pair_image(t: Theorem) -> None:
    t.given("finite(R)", "finite(S)")
    t.define(PAIRS)
    t.claim("finite(pairs(R))")
    t.have("finite(pairs(R))", by=pair_image_size(R="R", S="S", h="h"))


@lemma("The values at pairs are no more numerous than the pairs", "sign")
def pair_image_is_no_larger(t: Theorem) -> None:
    t.given("finite(R)", "finite(S)")
    t.define(PAIRS)
    t.claim("card(pairs(R)) <= card(R)*card(S)")
    t.have("card(pairs(R)) <= card(R)*card(S)", by=pair_image_size(R="R", S="S", h="h"))


@lemma("A maximum over the values at pairs", "simplify")
def max_over_pair_image(t: Theorem) -> None:
    t.given("finite(R)", "finite(S)", "any(x in R for x)", "any(y in S for y)")
    t.define(PAIRS, "best(x) = sup(q(h(x, y)) for y in S)", "M = sup(best(x) for x in R)")
    t.claim("sup(q(v) for v in pairs(R)) == M")
    t.choose("a in R", "best(a) == M", by=max_attained(S="R", f="best"))
    t.choose("b in S", "q(h(a, b)) == best(a)", by=max_attained(S="S", f="lambda y: q(h(a, y))"))
    t.have("h(a, b) in pairs(R)", by=in_pair_image(R="R", S="S", h="h", a="a", b="b"))
    t.have("any(v in pairs(R) for v)", "M <= sup(q(v) for v in pairs(R))")
    with t.fix("u in R", "w in S"):
        t.have("q(h(u, w)) <= best(u)", "best(u) <= M", "q(h(u, w)) <= M")
    t.have("all(q(v) <= M for v in pairs(R))", by=throughout_pairs(Q="lambda v: q(v) <= M", R="R", S="S", h="h"))
    t.have("sup(q(v) for v in pairs(R)) <= M")


@lemma("A maximum of two", "simplify")
def max_of_two(t: Theorem) -> None:
    t.claim("sup(f(x) for x in {a, b}) == max(f(a), f(b))")
    t.have("f(a) <= sup(f(x) for x in {a, b})", "f(b) <= sup(f(x) for x in {a, b})")
    t.have("sup(f(x) for x in {a, b}) <= max(f(a), f(b))")


@lemma("Finitely many values make finitely many lists")
def finite_lists(t: Theorem) -> None:
    t.given("finite(I)", "finite(V)", "all(v in Reals for v in V)")
    t.define(LISTS)
    t.claim("finite(lists(I))")
    t.define("none = {i for i in I if False}", "nothing = [0 for i in none]")
    with t.fix("u in lists({})"):
        t.choose("all(c(i) in V for i in none)", "u == [c(i) for i in none]")
        t.have("u == nothing")
    t.have("finite(lists({}))", by=subset_is_finite(S="{nothing}"))
    with t.fix("finite(lists(T))", "a in I"):
        t.define("put(u, v) = (lambda i: v if i == a else u(i))", "longer = {put(u, v) for u in lists(T) for v in V}")
        t.have("finite(longer)", by=finite_pair_image(R="lists(T)", S="V", h="put"))
        with t.fix("u in lists(T + {a})"):
            t.choose("all(c(i) in V for i in T + {a})", "u == [c(i) for i in T + {a}]")
            t.have("all(c(i) in V for i in T)", "c(a) in V")
            t.exhibit("any([c(i) for i in T] == [d(i) for i in T] for d if all(d(i) in V for i in T))", "d = c")
            t.have("[c(i) for i in T + {a}] == put([c(i) for i in T], c(a))")
            t.have(
                "u in longer", by=in_pair_image(R="lists(T)", S="V", h="put", a="[c(i) for i in T]", b="c(a)", v="u")
            )
        t.have("finite(lists(T + {a}))", by=subset_is_finite(S="longer"))
    t.have("finite(lists(I))", by=subset_induction(Q="lambda T: finite(lists(T))", S="I"))


@lemma("The labellings of a finite set are among finitely many lists")
def labellings_are_lists(t: Theorem) -> None:
    t.given("finite(I)", "all(g(f, i) in {-1, 0, 1} for f in F for i in I)")
    t.define("V = {-1, 0, 1}", LISTS, "labellings = {[g(f, i) for i in I] for f in F}")
    t.claim("finite(lists(I))", "finite(labellings)", "card(labellings) <= card(lists(I))")
    t.have("finite(lists(I))", by=finite_lists(I="I", V="V"))
    with t.fix("f in F"):
        t.exhibit("any([g(f, i) for i in I] == [d(i) for i in I] for d if all(d(i) in V for i in I))", "d = g(f)")
    throughout = throughout_image(Q="lists(I)", S="F", h="lambda f: [g(f, i) for i in I]")
    t.have("all(u in lists(I) for u in labellings)", by=throughout)
    t.have("finite(labellings)", by=subset_is_finite(S="lists(I)"))
    t.have("card(labellings) <= card(lists(I))", by=sum_over_subset)


@lemma("A class of classifiers labels a finite set in finitely many ways", "condition")
def finite_labellings(t: Theorem) -> None:
    t.given("finite(I)", "all(g(f, i) in {-1, 0, 1} for f in F for i in I)")
    t.claim("finite({[g(f, i) for i in I] for f in F})")
    t.have("finite({[g(f, i) for i in I] for f in F})", by=labellings_are_lists(I="I", F="F", g="g"))


@lemma("The number of labellings of a finite set is bounded", "condition")
def labellings_bounded(t: Theorem) -> None:
    t.given("finite(I)", "all(g(z, f, i) in {-1, 0, 1} for z for f in F for i in I)")
    t.define("labellings(z) = {[g(z, f, i) for i in I] for f in F}")
    t.claim("bounded_above(card(labellings(z)) for z)")
    t.define("V = {-1, 0, 1}", LISTS)
    t.have("finite(lists(I))", by=finite_lists(I="I", V="V"))
    with t.fix("w"):
        t.have("card(labellings(w)) <= card(lists(I))", by=labellings_are_lists(I="I", F="F", g="g(w)"))
    t.have("bounded_above(card(labellings(z)) for z)", by=upper_bound_has_sup(c="card(lists(I))"))


@lemma("Of sets whose sizes are bounded, one is largest", "existence")
def largest_size_attained(t: Theorem) -> None:
    t.given("any(x in S for x)", "all(finite(T(x)) for x in S)", "bounded_above(card(T(x)) for x in S)")
    t.claim("any(all(card(T(y)) <= card(T(x)) for y in S) for x in S)")
    t.have("all(card(T(x)) in Ints for x in S)", by=sum_is_integer)
    t.choose("a in S", "card(T(a)) == sup(card(T(x)) for x in S)", by=integer_sup_attained(f="lambda x: card(T(x))"))
    t.exhibit("any(all(card(T(y)) <= card(T(x)) for y in S) for x in S)", "x = a")


@lemma("A set with more than one member has two", "existence")
def two_members(t: Theorem) -> None:
    t.given("finite(S)", "card(S) > 1")
    t.claim("any(any(a != b for b in S) for a in S)")
    with t.suppose("all(x not in S for x)"):
        t.have("card(S) == 0", by=no_members(S="S"))
    t.have("any(x in S for x)")
    t.choose("u in S")
    with t.suppose("all(b == u for b in S)"):
        t.have("card(S) <= card({u})", by=sum_over_subset)
        t.have("False")
    t.choose("w in S", "w != u")
    t.exhibit("any(u != b for b in S)", "b = w")
    t.exhibit("any(any(a != b for b in S) for a in S)", "a = u")
