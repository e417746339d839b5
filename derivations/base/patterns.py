"""The subsets that a class of conditions picks out of a finite set: they are finitely many."""

from symslt.derivations.base.bounds import upper_bound_has_sup
from symslt.derivations.base.expectation import bounded_integrable
from symslt.derivations.base.sums import subset_induction, subset_is_finite, sum_over_subset

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("What holds of every value holds throughout the image")
def throughout_image(t: Theorem) -> None:
    t.given("all(Q(h(x)) for x in S)")
    t.claim("all(Q(y) for y in {h(x) for x in S})")
    with t.fix("y in {h(x) for x in S}"):
        t.choose("a in S", "y == h(a)")
        t.have("Q(h(a))", "Q(y)")


@lemma("Equal sets have the same members")
def equal_sets(t: Theorem) -> None:
    t.claim("S == T => all(x in S <=> x in T for x)")


@lemma("A value is in the image")
def in_image(t: Theorem) -> None:
    t.given("a in S", "y == h(a)")
    t.claim("y in {h(x) for x in S}")


@lemma("The image of a finite set is finite")
def finite_image(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("image(T) = {h(x) for x in T}")
    t.claim("finite(image(S))")
    t.have("image({}) == {}", "finite(image({}))")
    with t.fix("finite(image(T))", "a in S"):
        t.have("image(T + {a}) == image(T) + {h(a)}")
        t.have("finite(image(T + {a}))")
    t.have("finite(image(S))", by=subset_induction(Q="lambda T: finite(image(T))", S="S"))


@lemma("The union of two finite sets is finite")
def finite_union(t: Theorem) -> None:
    t.given("finite(R)", "finite(S)")
    t.define("union(T) = {x for x if x in R or x in T}")
    t.claim("finite(union(S))")
    t.have("union({}) == R", "finite(union({}))")
    with t.fix("finite(union(T))", "a in S"):
        t.have("union(T + {a}) == union(T) + {a}")
        t.have("finite(union(T + {a}))")
    t.have("finite(union(S))", by=subset_induction(Q="lambda T: finite(union(T))", S="S"))


@lemma("A finite set has finitely many subsets")
def finite_subsets(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("subsets(T) = {U for U if all(x in T for x in U)}")
    t.claim("finite(subsets(S))")
    t.define("none = {x for x in S if False}")
    with t.fix("U in subsets({})"):
        t.have("U == none")
    t.have("finite(subsets({}))", by=subset_is_finite(S="{none}"))
    with t.fix("finite(subsets(T))", "a in S"):
        t.define("extended = {W + {a} for W in subsets(T)}")
        t.have("finite(extended)", by=finite_image(S="subsets(T)", h="lambda W: W + {a}"))
        t.define("either = {U for U if U in subsets(T) or U in extended}")
        t.have("finite(either)", by=finite_union(R="subsets(T)", S="extended"))
        with t.fix("U in subsets(T + {a})"):
            with t.case("a in U"):
                t.have("U - {a} in subsets(T)", "U == U - {a} + {a}")
                t.have("U in extended", by=in_image(S="subsets(T)", h="lambda W: W + {a}", a="U - {a}", y="U"))
                t.have("U in either")
            with t.case("a not in U"):
                t.have("U in subsets(T)", "U in either")
        t.have("finite(subsets(T + {a}))", by=subset_is_finite(S="either"))
    t.have("finite(subsets(S))", by=subset_induction(Q="lambda T: finite(subsets(T))", S="S"))


@lemma("The patterns on a finite set are finitely many", "condition")
def patterns_finite(t: Theorem) -> None:
    t.given("finite(I)")
    t.define("picked = {{i for i in I if c(f, i)} for f in F}")
    t.claim("finite(picked)")
    t.define("subsets = {U for U if all(i in I for i in U)}")
    t.have("finite(subsets)", by=finite_subsets(S="I"))
    t.have("all(U in subsets for U in picked)", by=throughout_image(Q="subsets"))
    t.have("finite(picked)", by=subset_is_finite(S="subsets"))


@lemma("The number of patterns on a finite set is bounded", "condition")
def patterns_bounded(t: Theorem) -> None:
    t.given("finite(I)")
    t.define("picked(z) = {{i for i in I if c(z, f, i)} for f in F}")
    t.claim("bounded_above(card(picked(z)) for z)")
    t.define("subsets = {U for U if all(i in I for i in U)}")
    t.have("finite(subsets)", by=finite_subsets(S="I"))
    with t.fix("z"):
        t.have("all(U in subsets for U in picked(z))", by=throughout_image(Q="subsets"))
        t.have("card(picked(z)) <= card(subsets)", by=sum_over_subset)
    t.have("bounded_above(card(picked(z)) for z)", by=upper_bound_has_sup(c="card(subsets)"))


@lemma("The number of patterns on a sample is integrable", "condition")
def patterns_integrable(t: Theorem) -> None:
    t.given("finite(I)")
    t.define("picked(z) = {{i for i in I if c(z, f, i)} for f in F}")
    t.claim("integrable(card(picked(z)) for z ~ mu)")
    t.have("all(0 <= card(picked(z)) <= sup(card(picked(w)) for w) for z)")
    t.have("integrable(card(picked(z)) for z ~ mu)", by=bounded_integrable(c="sup(card(picked(w)) for w)"))


@lemma("An image of an image")
def image_of_image(t: Theorem) -> None:
    t.define("inner_image = {h(x) for x in S}")
    t.claim("{k(y) for y in inner_image} == {k(h(x)) for x in S}")
    with t.fix("u in {k(y) for y in inner_image}"):
        t.choose("y in inner_image", "u == k(y)")
        t.choose("a in S", "y == h(a)")
        t.have("u in {k(h(x)) for x in S}", by=in_image(h="lambda x: k(h(x))", a="a", y="u"))
    with t.fix("u in {k(h(x)) for x in S}"):
        t.choose("a in S", "u == k(h(a))")
        t.have("h(a) in inner_image")
        t.have("u in {k(y) for y in inner_image}", by=in_image(S="inner_image", h="k", a="h(a)", y="u"))


@lemma("A supremum over an image")
def sup_over_image(t: Theorem) -> None:
    t.given("any(x in S for x)", "bounded_above(q(h(x)) for x in S)")
    t.define("image = {h(x) for x in S}", "M = sup(q(h(x)) for x in S)")
    t.claim("sup(q(y) for y in image) == M")
    t.choose("a in S")
    t.have("all(h(x) in image for x in S)", "h(a) in image", "any(y in image for y)")
    t.have("all(q(y) <= M for y in image)", by=throughout_image(Q="lambda y: q(y) <= M"))
    t.have("bounded_above(q(y) for y in image)", by=upper_bound_has_sup(c="M"))
    t.have("sup(q(y) for y in image) <= M")
    with t.fix("x in S"):
        t.have("h(x) in image", "q(h(x)) <= sup(q(y) for y in image)")
    t.have("M <= sup(q(y) for y in image)")


@lemma("A class that is not empty has a pattern", "sign")
def patterns_positive(t: Theorem) -> None:
    t.given("finite(I)", "any(f in F for f)")
    t.define("picked = {{i for i in I if c(f, i)} for f in F}")
    t.claim("any(U in picked for U)", "card(picked) >= 1")
    t.choose("g in F")
    t.have("{i for i in I if c(g, i)} in picked", "any(U in picked for U)")


@lemma("A growth function is at least 1")
def growth_positive(t: Theorem) -> None:
    t.given("finite(I)", "any(f in F for f)")
    t.define("picked(z) = {{i for i in I if c(z, f, i)} for f in F}")
    t.claim("sup(card(picked(z)) for z) >= 1")
    with t.fix("w"):
        t.have("card(picked(w)) >= 1", by=patterns_positive)
        t.have("sup(card(picked(z)) for z) >= 1")


@lemma("A bound on some numbers bounds their mean")
def mean_bounded(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1", "all(abs(v(i)) <= c for i in 1..n)")
    t.claim("abs(1/n*sum(v(i) for i in 1..n)) <= c")
    t.have("-n*c <= sum(v(i) for i in 1..n) <= n*c")
