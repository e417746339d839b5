"""Images, unions and power sets: what they hold, and that they are finite. Finitely many choices."""

from symslt.derivations.base.sums import subset_induction, subset_is_finite

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("Equal sets have the same members")
def equal_sets(t: Theorem) -> None:
    t.claim("S == T => all(x in S <=> x in T for x)")


@lemma("A value is in the image")
def in_image(t: Theorem) -> None:
    t.given("a in S", "y == h(a)")
    t.claim("y in {h(x) for x in S}")


@lemma("What holds of every value holds throughout the image")
def throughout_image(t: Theorem) -> None:
    t.given("all(Q(h(x)) for x in S)")
    t.claim("all(Q(y) for y in {h(x) for x in S})")
    with t.fix("y in {h(x) for x in S}"):
        t.choose("a in S", "y == h(a)")
        t.have("Q(h(a))", "Q(y)")


@lemma("What holds of every value at a pair holds throughout the image")
def throughout_pairs(t: Theorem) -> None:
    t.given("all(Q(h(x, y)) for x in R for y in S)")
    t.claim("all(Q(v) for v in {h(x, y) for x in R for y in S})")
    with t.fix("v in {h(x, y) for x in R for y in S}"):
        t.choose("a in R", "any(v == h(a, y) for y in S)")
        t.choose("b in S", "v == h(a, b)")
        t.have("Q(h(a, b))")
        t.have("Q(v)")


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


@lemma("The image of a finite set is finite", "condition")
def finite_image(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("image(T) = {h(x) for x in T}")
    t.claim("finite(image(S))")
    t.have("image({}) == {}", "finite(image({}))")
    with t.fix("finite(image(T))", "a in S"):
        t.have("image(T + {a}) == image(T) + {h(a)}")
        t.have("finite(image(T + {a}))")
    t.have("finite(image(S))", by=subset_induction(Q="lambda T: finite(image(T))", S="S"))


@lemma("The union of two finite sets is finite", "condition")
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


@lemma("Finitely many choices can be made at once")
def finitely_many_choices(t: Theorem) -> None:
    t.given("finite(S)", "all(any(R(x, y) for y) for x in S)")
    t.define("picks(g, T) = all(R(x, g(x)) for x in T)", "Q(T) = any(picks(g, T) for g)")
    t.claim("Q(S)")
    with t.fix("a in S", "Q(T)"):
        t.choose("picks(g, T)")
        t.choose("R(a, b)")
        t.define("h(x) = b if x == a else g(x)")
        t.exhibit("any(picks(f, T + {a}) for f)", "f = h")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))
