"""Lemmas for `half_planes`: classes that miss two patterns, as affine functions do on too many points."""

from symslt.derivations.base.cardinality import all_but_two_members, subsets_size, two_members_short
from symslt.derivations.base.linear_equations import define_span, linear_dependence
from symslt.derivations.base.patterns import MEMBERS, define_patterns, missed_pattern, shown_patterns
from symslt.derivations.base.sets import equal_sets
from symslt.derivations.base.sums import term_below_sum
from symslt.derivations.vc_dimension_lemmas import CANCELS, signs_of_relation

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def _two_subsets(t: Theorem) -> None:
    t.define("A' = {i for i in I if i in A}", "B' = {i for i in I if i in B}")
    t.have("card(subsets) == 2^card(I)", by=subsets_size(S="I"))


@lemma("A class that misses two patterns")
def two_patterns_missed(t: Theorem) -> None:
    define_patterns(t)
    t.given("differ(A, B)", "not shown(A)", "not shown(B)")
    t.claim("card(picked) <= 2^card(I) - 2")
    _two_subsets(t)
    for name in "AB":
        missed = missed_pattern(I="I", c="c", F="F", A=name, U=f"{name}'")
        t.have(f"{name}' in subsets", f"{name}' not in picked", by=missed)
    t.have("A' == B' => all(i in A' <=> i in B' for i)", by=equal_sets(S="A'", T="B'"))
    t.have("A' != B'")
    t.have(MEMBERS, by=shown_patterns(I="I", c="c", F="F"))
    t.have("card(picked) <= card(subsets) - 2", by=two_members_short(S="subsets", T="picked", a="A'", b="B'"))


@lemma("A class that misses at most two patterns")
def all_but_two_patterns(t: Theorem) -> None:
    define_patterns(t)
    t.given("all(shown(U) for U if differ(U, A) and differ(U, B))")
    t.claim("card(picked) >= 2^card(I) - 2")
    _two_subsets(t)
    t.have(MEMBERS, by=shown_patterns(I="I", c="c", F="F"))
    with t.fix("U in subsets"):
        for name in "AB":
            with t.suppose(f"not differ(U, {name})"):
                t.have(f"U == {name}'")
        t.have("differ(U, A) and differ(U, B) => shown(U)", "U in picked or U == A' or U == B'")
    t.have("card(picked) >= card(subsets) - 2", by=all_but_two_members(S="subsets", T="picked", a="A'", b="B'"))


@lemma("If the span holds the constants, it misses two patterns on more points than functions")
def two_missing_signs(t: Theorem) -> None:
    define_span(t)
    t.given("integer(p)", "p >= 1", "finite(T)", "card(T) > p", "all(phi(p, x) == 1 for x in T)")
    t.define("missing(U) = all(not all(g(w, x) >= 0 <=> x in U for x in T) for w)")
    t.define("other(U, W) = (missing(W) and any(x in U and x not in W for x in T))")
    t.claim("any(missing(U) and any(other(U, W) for W) for U)")
    t.choose("any(c(x) != 0 for x in T)", CANCELS, by=linear_dependence(f="phi", S="T", n="p"))
    t.choose("b in T", "c(b) != 0")
    t.have("sum(c(x)*phi(p, x) for x in T) == 0", "sum(c(x) for x in T) == sum(c(x)*phi(p, x) for x in T)")
    with t.suppose("all(c(b)*c(x) >= 0 for x in T)"):
        t.have("c(b)*c(b) <= sum(c(b)*c(x) for x in T)", by=term_below_sum(S="T", a="b", f="lambda x: c(b)*c(x)"))
        t.have("sum(c(b)*c(x) for x in T) == 0", "False")
    t.choose("a in T", "c(b)*c(a) < 0")
    t.define("same(x) = (c(b)*c(x) >= 0)", "opposite(x) = (-c(b)*c(x) >= 0)")
    ruled_out = signs_of_relation(T="T", p="p", phi="phi", c="c", s="lambda x: 0")
    t.have("missing(same)", by=ruled_out(b="a", m="c(b)"))
    t.have("missing(opposite)", by=ruled_out(b="b", m="-c(b)"))
    t.have("b in same and b not in opposite")
    t.exhibit("any(other(same, W) for W)", "W = opposite")
    t.exhibit("any(missing(U) and any(other(U, W) for W) for U)", "U = same")
