"""The sizes of finite sets: of images, unions, power sets and proper subsets."""

from symslt.derivations.base.extrema import integer_sup_attained
from symslt.derivations.base.sets import equal_sets, finite_image, finite_subsets, finite_union, in_image
from symslt.derivations.base.sums import (
    subset_induction,
    subset_is_finite,
    sum_nonnegative,
    sum_over_subset,
    sum_selection,
)

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("A set with no members")
def no_members(t: Theorem) -> None:
    t.given("all(x in S => False for x)")
    t.claim("card(S) == 0")
    t.have("S == {}")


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


@lemma("The values at pairs are no more than the pairs")
def pairs_size(t: Theorem) -> None:
    t.given("finite(R)", "finite(S)")
    t.define("holds(C, T) = (finite(C) and card(C) <= card(T)*card(S) and all(m(x, y) in C for x in T for y in S))")
    t.claim("any(holds(C, R) for C)")
    t.define("Q(T) = any(holds(C, T) for C)")
    t.define("none = {m(x, y) for x in R for y in S if False}")
    t.have("none == {}", "holds(none, {})", "Q({})")
    with t.fix("finite(T)", "a in R", "a not in T", "Q(T)"):
        t.choose("holds(K, T)")
        t.define("row = {m(a, y) for y in S}", "union = {v for v if v in K or v in row}")
        t.have("finite(row)", by=finite_image(S="S", h="m(a)"))
        t.have("card(row) <= card(S)", by=image_size(S="S", h="m(a)"))
        t.have("finite(union)", by=finite_union(R="K", S="row"))
        t.have("card(union) + card({v for v in K if v in row}) == card(K) + card(row)", by=union_size(A="K", B="row"))
        t.have("card({v for v in K if v in row}) >= 0", by=sum_nonnegative)
        t.chain("card(union)")
        t.step("<= card(K) + card(row)")
        t.step("<= card(T)*card(S) + card(S)")
        t.step("= card(T + {a})*card(S)")
        with t.fix("x in T + {a}", "y in S"):
            with t.case("x in T"):
                t.have("m(x, y) in K", "m(x, y) in union")
            with t.case("x == a"):
                t.have("m(x, y) == m(a, y)")
                t.have("m(x, y) in row", by=in_image(S="S", h="m(a)", a="y", y="m(x, y)"))
                t.have("m(x, y) in union")
        t.have("holds(union, T + {a})", "Q(T + {a})")
    t.have("Q(R)", by=subset_induction(Q="Q", S="R"))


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


@lemma("A set that lacks a member of another")
def one_member_short(t: Theorem) -> None:
    t.given("finite(S)", "all(x in S for x in T)", "a in S", "a not in T")
    t.claim("card(T) <= card(S) - 1")
    t.have("finite(T)", by=subset_is_finite(S="S"))
    t.have("card(T + {a}) <= card(S)", by=sum_over_subset)


@lemma("A set that lacks two members of another")
def two_members_short(t: Theorem) -> None:
    t.given("finite(S)", "all(x in S for x in T)", "a in S", "b in S", "a not in T", "b not in T", "a != b")
    t.claim("card(T) <= card(S) - 2")
    t.have("finite(T)", by=subset_is_finite(S="S"))
    t.have("card(T + {a}) <= card(S) - 1", by=one_member_short(S="S", T="T + {a}", a="b"))


@lemma("A set that lacks at most two members of another")
def all_but_two_members(t: Theorem) -> None:
    t.given("finite(T)", "all(x in T or x == a or x == b for x in S)")
    t.claim("card(T) >= card(S) - 2")
    for old, new in (("T", "a"), ("T + {a}", "b")):
        with t.case(f"{new} in {old}"):
            t.have(f"{old} + {{{new}}} == {old}", f"card({old} + {{{new}}}) <= card({old}) + 1")
        with t.case(f"{new} not in {old}"):
            t.have(f"card({old} + {{{new}}}) <= card({old}) + 1")
        t.have(f"finite({old} + {{{new}}})")
    t.have("finite(S)", by=subset_is_finite(S="T + {a} + {b}"))
    t.have("card(S) <= card(T + {a} + {b})", by=sum_over_subset)


@lemma("A finite set has distinct members, as many as its size")
def distinct_members(t: Theorem) -> None:
    t.given("finite(T)", "integer(n)", "0 <= n <= card(T)")
    t.define("listed(z, m) = all(z[i] in T and all(z[i] == z[j] => i == j for j in 1..m) for i in 1..m)")
    t.claim("any(listed(z, n) for z)")
    with t.induct("m in 0..n", "any(listed(z, m) for z)"):
        t.choose("listed(y, m)")
        t.define("used = {y[i] for i in 1..m}")
        t.have("card(used) <= card(1..m)", by=image_size(S="1..m", h="y"))
        with t.suppose("all(x in used for x in T)"):
            t.have("card(T) <= card(used)", by=sum_over_subset)
            t.have("False")
        t.choose("a in T", "a not in used")
        t.have("all(y[i] != a for i in 1..m)")
        t.define("longer(i) = a if i == m + 1 else y[i]")
        with t.fix("i in 1..m + 1", "j in 1..m + 1"):
            t.have("longer(i) == longer(j) => i == j")
        t.have("all(longer(i) in T for i in 1..m + 1)")
        t.exhibit("any(listed(z, m + 1) for z)", "z = longer")


@lemma("A sum of integers is an integer")
def sum_is_integer(t: Theorem) -> None:
    t.given("finite(S)", "all(f(x) in Ints for x in S)")
    t.define("Q(T) = (sum(f(x) for x in T) in Ints)")
    t.claim("Q(S)")
    with t.fix("finite(T)", "a in S", "a not in T", "Q(T)"):
        t.have("sum(f(x) for x in T + {a}) == sum(f(x) for x in T) + f(a)", "f(a) in Ints", "Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("Among finite sets of bounded size there is a largest")
def largest_set(t: Theorem) -> None:
    t.given("all(finite(T) for T if Q(T))", "any(Q(T) for T)", "bounded_above(card(T) for T if Q(T))")
    t.define("M = sup(card(T) for T if Q(T))")
    t.claim("any(Q(T) and card(T) == M for T)")
    with t.fix("Q(T)"):
        t.have("card(T) in Ints", by=sum_is_integer(S="T"))
    attained = integer_sup_attained(S="lambda T: Q(T)", f="lambda T: card(T)")
    t.choose("Q(K)", "card(K) == M", by=attained)
