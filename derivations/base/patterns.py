"""The patterns of a class, which are the subsets that it picks out of a finite set, and how many there are."""

from symslt.derivations.base.bounds import upper_bound_has_sup
from symslt.derivations.base.cardinality import image_size, one_member_short, subsets_size
from symslt.derivations.base.expectation import bounded_integrable
from symslt.derivations.base.sets import equal_sets, finite_subsets, image_of_image, in_image, throughout_image
from symslt.derivations.base.sums import subset_is_finite, sum_over_subset

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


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


@lemma("The patterns of a transformed class")
def patterns_of_image(t: Theorem) -> None:
    t.given("all(c(h(f), i) <=> d(f, i) for f in F for i in I)")
    t.define("image = {h(f) for f in F}", "new(f) = {i for i in I if c(f, i)}", "old(f) = {i for i in I if d(f, i)}")
    t.claim("{new(u) for u in image} == {old(f) for f in F}")
    t.have("{new(u) for u in image} == {new(h(f)) for f in F}", by=image_of_image(S="F", h="h", k="new"))
    with t.fix("f in F"):
        t.have("new(h(f)) == old(f)")
    t.have("{new(h(f)) for f in F} == {old(f) for f in F}")


MEMBERS = "all(W in picked <=> W in subsets and shown(W) for W)"


def define_patterns(t: Theorem) -> None:
    """The patterns that the class F shows on the finite set I."""
    t.given("finite(I)")
    t.define("picked = {{i for i in I if c(f, i)} for f in F}", "subsets = {U for U if all(i in I for i in U)}")
    t.define("shown(U) = any(all(c(f, i) <=> i in U for i in I) for f in F)")
    t.define("differ(U, W) = any(not (i in U <=> i in W) for i in I)")


@lemma("The patterns of a class are the subsets that it shows")
def shown_patterns(t: Theorem) -> None:
    define_patterns(t)
    t.claim(MEMBERS)
    with t.fix("U in picked"):
        t.choose("g in F", "U == {i for i in I if c(g, i)}")
        t.have("all(i in U <=> i in I and c(g, i) for i)", by=equal_sets(S="U", T="{i for i in I if c(g, i)}"))
        t.have("U in subsets and shown(U)")
    with t.fix("U in subsets", "shown(U)"):
        t.choose("g in F", "all(c(g, i) <=> i in U for i in I)")
        t.have("U == {i for i in I if c(g, i)}")
        t.have("U in picked", by=in_image(S="F", a="g", y="U"))


@lemma("A class that shows every pattern")
def every_pattern(t: Theorem) -> None:
    define_patterns(t)
    t.given("all(shown(U) for U)")
    t.claim("card(picked) == 2^card(I)")
    t.have(MEMBERS, by=shown_patterns(I="I", c="c", F="F"))
    t.have("picked == subsets")
    t.have("card(subsets) == 2^card(I)", by=subsets_size(S="I"))


@lemma("A subset that is not shown leaves a pattern out")
def missed_pattern(t: Theorem) -> None:
    define_patterns(t)
    t.given("not shown(A)", "all(i in U <=> i in I and i in A for i)")
    t.claim("U in subsets", "U not in picked")
    t.have("not shown(U)")
    t.have(MEMBERS, by=shown_patterns(I="I", c="c", F="F"))


@lemma("A class with as many patterns as there are subsets shows them all")
def all_shown(t: Theorem) -> None:
    define_patterns(t)
    t.given("card(picked) > 2^card(I) - 1")
    t.claim("all(shown(U) for U)")
    t.have("card(subsets) == 2^card(I)", by=subsets_size(S="I"))
    t.have(MEMBERS, by=shown_patterns(I="I", c="c", F="F"))
    with t.fix("A"):
        with t.suppose("not shown(A)"):
            t.define("A' = {i for i in I if i in A}")
            t.have("A' in subsets", "A' not in picked", by=missed_pattern(I="I", c="c", F="F", A="A", U="A'"))
            t.have("card(picked) <= card(subsets) - 1", by=one_member_short(S="subsets", T="picked", a="A'"))
            t.have("False")
        t.have("shown(A)")
