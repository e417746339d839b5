"""The sizes of images, unions and power sets, and the steps of logic that their proofs spell out."""

from symslt.derivations.base.patterns import (
    equal_sets,
    finite_image,
    finite_subsets,
    finite_union,
    in_image,
    throughout_image,
)
from symslt.derivations.base.sums import (
    subset_induction,
    subset_is_finite,
    sum_over_subset,
    sum_selection,
)

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("An image is no larger than its set, and as large if no two members have the same value")
def image_size(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("image(T) = {h(x) for x in T}", "injective = all(h(x) == h(y) => x == y for x in S for y in S)")
    t.claim("card(image(S)) <= card(S)", "injective => card(image(S)) == card(S)")
    t.define("Q(T) = (card(image(T)) <= card(T) and (injective => card(image(T)) == card(T)))")
    t.have("image({}) == {}", "Q({})")
    with t.fix("finite(T)", "all(x in S for x in T)", "a in S", "a not in T"):
        t.have("finite(image(T))", by=finite_image(S="T", h="h"))
        t.have("finite(image(T + {a}))", by=finite_image(S="T + {a}", h="h"))
        with t.case("h(a) in image(T)"):
            t.choose("b in T", "h(a) == h(b)")
            t.have("image(T + {a}) == image(T)", "not injective")
            t.have("Q(T) => Q(T + {a})")
        with t.case("h(a) not in image(T)"):
            t.have("image(T + {a}) == image(T) + {h(a)}")
            t.have("Q(T) => Q(T + {a})")
    t.have("finite(image(S))", by=finite_image(S="S", h="h"))
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("Equal arguments give equal values")
def equal_arguments(t: Theorem) -> None:
    t.given("u == v")
    t.claim("Q(u) == Q(v)")


@lemma("An example shows that there is one")
def exhibited(t: Theorem) -> None:
    t.given("Q(a)")
    t.claim("any(Q(x) for x)")


@lemma("What holds of all holds of one")
def instance(t: Theorem) -> None:
    t.given("all(Q(x) for x)")
    t.claim("Q(a)")


@lemma("Inclusion and exclusion")
def union_size(t: Theorem) -> None:
    t.given("finite(A)", "finite(B)")
    t.define("union = {x for x if x in A or x in B}", "common = {x for x in A if x in B}")
    t.claim("card(union) + card(common) == card(A) + card(B)")
    t.have("finite(union)", by=finite_union(R="A", S="B"))
    for part in ("A", "B", "common"):
        t.have(f"{{x for x in union if x in {part}}} == {part}")
        t.chain(f"sum(indicator(x in {part}) for x in union)")
        t.step(f"= card({{x for x in union if x in {part}}})", by=sum_selection(S="union", c=part, f="lambda x: 1"))
        t.step(f"= card({part})")
    t.have(
        "sum(1 + indicator(x in common) for x in union) == sum(indicator(x in A) + indicator(x in B) for x in union)"
    )


@lemma("A set with no members")
def no_members(t: Theorem) -> None:
    t.given("all(x in S => False for x)")
    t.claim("card(S) == 0")
    t.have("S == {}")


@lemma("A new subset is an old one with the new point")
def new_subset(t: Theorem) -> None:
    t.define("subsets(T) = {W for W if all(x in T for x in W)}")
    t.given("U in subsets(T + {a})", "U not in subsets(T)")
    t.claim("U in {W + {a} for W in subsets(T)}")
    t.choose("b in U", "b not in T")
    t.have("b == a", "a in U", "U - {a} in subsets(T)", "U == U - {a} + {a}")
    t.have("U in {W + {a} for W in subsets(T)}", by=in_image(S="subsets(T)", h="lambda W: W + {a}", a="U - {a}", y="U"))


@lemma("The number of subsets")
def subsets_size(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("subsets(T) = {U for U if all(x in T for x in U)}")
    t.claim("card(subsets(S)) == 2^card(S)")
    t.define("Q(T) = (finite(subsets(T)) and card(subsets(T)) == 2^card(T))", "none = {x for x in S if False}")
    t.define("empty = subsets({})")
    with t.fix("U in empty"):
        t.have("U == none", "U in {} + {none}")
    t.have("finite(empty)", by=subset_is_finite(S="{none}"))
    t.have("card(empty) <= card({} + {none})", by=sum_over_subset)
    t.have("none in empty", "any(U in empty for U)", "card(empty) >= 1", "card(empty) == 1", "Q({})")
    with t.fix("finite(T)", "a in S", "a not in T"):
        t.define("extended = {W + {a} for W in subsets(T)}")
        t.define(
            "either = {U for U if U in subsets(T) or U in extended}", "both = {U for U in subsets(T) if U in extended}"
        )
        t.have("finite(subsets(T))", by=finite_subsets(S="T"))
        with t.fix("U in subsets(T)", "W in subsets(T)", "U + {a} == W + {a}"):
            t.have("all(x in U + {a} <=> x in W + {a} for x)", by=equal_sets(S="U + {a}", T="W + {a}"))
            with t.fix("x"):
                t.have("x in U + {a} <=> x in W + {a}", "x in U => x in T", "x in W => x in T", "x in U <=> x in W")
            t.have("U == W")
        t.have("card(extended) == card(subsets(T))", by=image_size(S="subsets(T)", h="lambda W: W + {a}"))
        t.have(
            "card(either) + card(both) == card(subsets(T)) + card(extended)",
            by=union_size(A="subsets(T)", B="extended"),
        )
        with t.fix("U in extended"):
            t.choose("W in subsets(T)", "U == W + {a}")
            t.have("a in U", "U not in subsets(T)", "U in subsets(T + {a})")
        with t.fix("U in both"):
            t.have("U in extended", "U not in subsets(T)", "False")
        t.have("card(both) == 0", by=no_members(S="both"))
        with t.fix("U in subsets(T + {a})", "U not in subsets(T)"):
            t.have("U in extended", by=new_subset(U="U", T="T", a="a"))
        t.have("subsets(T + {a}) == either", "card(subsets(T + {a})) == 2*card(subsets(T))")
        t.have("2^card(T + {a}) == 2*2^card(T)", "Q(T) => Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("Patterns that differ by flipping fixed places are no more numerous")
def flipped_patterns(t: Theorem) -> None:
    t.given("finite(I)", "all(d(f, i) <=> (c(f, i) <=> y(i)) for f in F for i in I)")
    t.define("old = {{i for i in I if c(f, i)} for f in F}", "new = {{i for i in I if d(f, i)} for f in F}")
    t.claim("card(new) <= card(old)")
    t.define("flip(U) = {i for i in I if (i in U <=> y(i))}", "flipped = {flip(U) for U in old}")
    with t.fix("f in F"):
        t.define("U = {i for i in I if c(f, i)}")
        t.have("U in old", "{i for i in I if d(f, i)} == flip(U)")
        t.have("{i for i in I if d(f, i)} in flipped", by=in_image(S="old", h="flip", a="U"))
    t.have(
        "all(W in flipped for W in new)",
        by=throughout_image(Q="flipped", S="F", h="lambda f: {i for i in I if d(f, i)}"),
    )
    t.have("card(flipped) <= card(old)", by=image_size(S="old", h="flip"))
    t.have("card(new) <= card(flipped)", by=sum_over_subset)


@lemma("The binary logarithm")
def binary_logarithm(t: Theorem) -> None:
    t.given("y > 0", "2^x <= y")
    t.claim("x <= log2(y)")
    t.have("log(2) > 0", "x*log(2) <= log(y)")
