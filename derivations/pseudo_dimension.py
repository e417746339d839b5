"""The pseudo-dimension

A real function is described by its subgraph, the pairs $(x, s)$ with $s \\le f(x)$, and the pseudo-dimension of a class
is the VC dimension of its subgraphs. Two pairs with the same $x$ are never shattered. So a shattered set is a set $T$
of points with a threshold $s(x)$ at each, such that the class can reach the thresholds on any subset of $T$ and stay
below them on the rest. The pseudo-dimension is the size of the largest such $T$, and it bounds covering numbers as the
VC dimension bounds the growth function.
"""

from symslt.derivations.base.linear_equations import define_span
from symslt.derivations.base.logic import equal_arguments
from symslt.derivations.base.sets import equal_sets, finite_subsets, finitely_many_choices
from symslt.derivations.base.sums import sum_bounded
from symslt.derivations.definitions import covering_number, deviation_tail, pseudo_shattering
from symslt.derivations.pseudo_dimension_lemmas import (
    cover_from_packings,
    enough_tests,
    few_collisions,
    one_centre,
    packing_arithmetic,
    separating_tests,
    threshold_before,
    threshold_patterns,
)
from symslt.derivations.vc_dimension_lemmas import missing_signs

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import imported, theorem
from symslt.proof.theorem import Theorem

PRACTICE = 'Rossi 2008, "In practice"'
EXAMPLE = 'Rossi 2008, "Example"'
PSEUDO = 'Rossi 2008, "Pseudo dimension"'
FAT = 'Rossi 2008, "Fat shattering"'
ALON = "Alon, Ben-David, Cesa-Bianchi and Haussler 1997"


@theorem("Adding a fixed function", source=PRACTICE)
def pseudo_dimension_shift(t: Theorem) -> None:
    """Adding one function $h$ to every member of a class only moves the thresholds. The two classes shatter the same
    sets, and so have the same pseudo-dimension, finite or not."""
    t.use(pseudo_shattering)
    t.define("shifted(f, x) = f(x) + h(x)", "H = {shifted(f) for f in F}")
    t.claim("all(shatters(H, T) <=> shatters(F, T) for T)")

    with t.fix("shatters(F, T)"):
        t.choose("shatters_at(F, T, s)")
        t.define("raised(x) = s(x) + h(x)")
        with t.fix("U"):
            t.choose("g in F", "picks(g, s, U, T)")
            t.have("shifted(g) in H", "picks(shifted(g), raised, U, T)")
            t.have("any(picks(f, raised, U, T) for f in H)")
        t.exhibit("any(shatters_at(H, T, r) for r)", "r = raised")
        t.have("shatters(H, T)")
    with t.fix("shatters(H, T)"):
        t.choose("shatters_at(H, T, s)")
        t.define("lowered(x) = s(x) - h(x)")
        with t.fix("U"):
            t.choose("u in H", "picks(u, s, U, T)")
            t.choose("g in F", "u = shifted(g)")
            t.have("all(u(x) = g(x) + h(x) for x)", "picks(g, lowered, U, T)")
            t.have("any(picks(f, lowered, U, T) for f in F)")
        t.exhibit("any(shatters_at(F, T, r) for r)", "r = lowered")
        t.have("shatters(F, T)")


@theorem("Composing with a non-decreasing function", source=PRACTICE)
def pseudo_dimension_monotone(t: Theorem) -> None:
    """Let $h$ be non-decreasing on a set $A$ that holds the values of the class. Whatever the functions $h \\circ f$
    shatter, the functions $f$ shatter too, so composing with $h$ cannot raise the pseudo-dimension. Since $h$ may jump,
    there need be no least value that it lifts to a threshold; but there is one among finitely many functions."""
    t.use(pseudo_shattering)
    t.given("all(f(x) in A for f in F for x)", "all(a <= b => h(a) <= h(b) for a in A for b in A)")
    t.define("composed(f, x) = h(f(x))", "H = {composed(f) for f in F}")
    t.claim("all(shatters(F, T) for T if shatters(H, T))")

    with t.fix("shatters(H, T)"):
        t.choose("shatters_at(H, T, s)")
        t.define("subsets = {U for U if all(x in T for x in U)}")
        t.have("finite(subsets)", by=finite_subsets(S="T"))
        t.say("Keep one function $g(U)$ for each subset $U$.")
        t.define("serves(U, f) = (f in F and picks(composed(f), s, U, T))")
        with t.fix("U in subsets"):
            t.choose("u in H", "picks(u, s, U, T)")
            t.choose("v in F", "u = composed(v)")
            t.have("all(u(x) = h(v(x)) for x)")
            t.exhibit("any(serves(U, f) for f)", "f = v")
        chosen = t.choose("all(serves(U, g(U)) for U in subsets)", by=finitely_many_choices(S="subsets", R="serves"))
        t.say("The new threshold at $x$ is the least of their values that $h$ lifts to $s(x)$ or above.")
        t.define("separates(x, r) = all(g(U, x) >= r <=> h(g(U, x)) >= s(x) for U in subsets)")
        with t.fix("x in T"):
            t.have("T in subsets", "serves(T, g(T))", "h(g(T, x)) >= s(x)")
            t.have("any(h(g(U, x)) >= s(x) for U in subsets)")
            with t.fix("U in subsets", "W in subsets"):
                t.have("g(U) in F", "g(W) in F", "g(U, x) in A", "g(W, x) in A")
                t.have("g(U, x) <= g(W, x) => h(g(U, x)) <= h(g(W, x))")
            least = threshold_before(S="subsets", v="lambda U: g(U, x)", u="lambda U: h(g(U, x))", s="s(x)")
            t.have("any(separates(x, r) for r)", by=least)
        t.choose("all(separates(x, r(x)) for x in T)", by=finitely_many_choices(S="T", R="separates"))
        with t.fix("U"):
            t.define("W = {x for x in T if x in U}")
            t.have("serves(W, g(W))", by=chosen(U="W"))
            with t.fix("x in T"):
                t.have("separates(x, r(x))", "g(W, x) >= r(x) <=> h(g(W, x)) >= s(x)", "g(W, x) >= r(x) <=> x in U")
            t.have("any(picks(f, r, U, T) for f in F)")
        t.exhibit("any(shatters_at(F, T, q) for q)", "q = r")
        t.have("shatters(F, T)")


@theorem("Linear spaces of functions", source=EXAMPLE)
def pseudo_dimension_linear(t: Theorem) -> None:
    """A class within the span of $p$ functions has pseudo-dimension at most $p$. On more than $p$ points the functions
    obey a linear relation, and whatever the thresholds, its signs or their opposites are a pattern that is missed."""
    t.use(pseudo_shattering)
    define_span(t)
    t.given("integer(p)", "p >= 0", "all(any(all(f(x) = g(w, x) for x) for w) for f in F)")
    t.claim("all(card(T) <= p for T if shatters(F, T))")

    with t.fix("shatters(F, T)"):
        t.choose("shatters_at(F, T, s)")
        with t.suppose("card(T) > p"):
            t.choose("all(not picks(g(w), s, U, T) for w)", by=missing_signs(T="T", p="p", phi="phi", s="s"))
            t.choose("h in F", "picks(h, s, U, T)")
            t.choose("all(h(x) = g(v, x) for x)")
            t.have("picks(g(v), s, U, T)", "not picks(g(v), s, U, T)", "False")
        t.have("card(T) <= p")


@theorem("A packing shows many patterns on a few tests", source=f"{PSEUDO}, for which it is added here")
def packing_patterns(t: Theorem) -> None:
    """A test compares the value at a random point with a random threshold, and tells two distant functions apart with
    probability $\\varepsilon/B$. After $m$ tests half of a packing $K$ have patterns of their own, and Sauer's lemma
    counts the patterns."""
    t.use(pseudo_shattering)
    t.given("n in 1..oo", "V in 0..oo", "B > 0", "eps > 0", "all(a <= f(y) <= a + B for f in F for y)")
    t.given("all(card(T) <= V for T if shatters(F, T))", "finite(K)", "card(K) >= 1", "all(f in F for f in K)")
    t.given("all(1/n*sum(abs(f(z[i]) - g(z[i])) for i in 1..n) >= eps for f in K for g in K if f != g)")
    t.claim("any(m <= B/eps*log(2*card(K)) + 1 and card(K)/2 <= sum(binomial(m, i) for i in 0..V) for m in 0..oo)")

    t.choose(
        "k in 0..oo",
        "k <= B/eps*log(2*card(K)) + 1",
        "card(K)^2*exp(-k/(B/eps)) <= card(K)/2",
        by=enough_tests(M="card(K)", r="B/eps"),
    )
    t.define("together(f, g, x, s) = (f != g and all(f(x[j]) >= s[j] <=> g(x[j]) >= s[j] for j in 1..k))")
    t.choose(
        "sum(indicator(together(f, g, x, s)) for f in K for g in K) <= card(K)^2*exp(-k*eps/B)",
        by=separating_tests(m="k"),
    )
    t.define("pattern(f) = {j for j in 1..k if f(x[j]) >= s[j]}", "C = {pattern(f) for f in F}")
    with t.fix("f in K", "g in K", "f != g", "pattern(f) = pattern(g)"):
        t.have("all(j in pattern(f) <=> j in pattern(g) for j)", by=equal_sets(S="pattern(f)", T="pattern(g)"))
        t.have("together(f, g, x, s)")
    t.have("all(pattern(f) in C for f in K)")
    t.have(
        "card(K) <= card(C) + sum(indicator(together(f, g, x, s)) for f in K for g in K)",
        by=few_collisions(h="pattern", R="lambda f, g: together(f, g, x, s)"),
    )
    t.have("card(C) <= sum(binomial(k, i) for i in 0..V)", by=threshold_patterns(m="k"))
    t.exhibit(
        "any(m <= B/eps*log(2*card(K)) + 1 and card(K)/2 <= sum(binomial(m, i) for i in 0..V) for m in 0..oo)", "m = k"
    )


@theorem("The pseudo-dimension bounds covering numbers", source=f"Pollard 1984, as quoted in {PSEUDO}")
def pseudo_dimension_bound(t: Theorem) -> None:
    """Let the values lie in an interval of length $B$, and the pseudo-dimension be at most $V$. Then the covering
    numbers are bounded by a power of $B/\\varepsilon$, up to a logarithm, however many points there are."""
    t.use(pseudo_shattering, covering_number)
    t.define("F_z = {(lambda i: f(z[i])) for f in F}", "u = 2*e*B/eps")
    t.given("integer(n, V)", "n >= 1", "V >= 1", "0 < eps <= B", "all(a <= f(x) <= a + B for f in F for x)")
    t.given("all(card(T) <= V for T if shatters(F, T))")
    t.claim("N(eps, F_z) <= 2*(u*log(u))^V", "2*(u*log(u))^V <= (2*u*log(u))^V")

    t.define("values(f) = (lambda i: f(z[i]))", "far(f, g) = (dist(values(f), values(g)) > eps)")
    t.have("u >= 5", "u*log(u) >= 1", "(u*log(u))^V >= 1", "2^V >= 2", "(2*u*log(u))^V = 2^V*(u*log(u))^V")
    with t.case("eps >= B/2"):
        t.have("N(eps, F_z) <= 1", by=one_centre)
        t.have("N(eps, F_z) <= 2*(u*log(u))^V")
    with t.case("eps < B/2"):
        with t.fix("finite(K)", "all(f in F for f in K)", "all(far(f, g) for f in K for g in K if f != g)"):
            with t.suppose("card(K) >= 1"):
                t.choose(
                    "m in 0..oo",
                    "m <= B/eps*log(2*card(K)) + 1",
                    "card(K)/2 <= sum(binomial(m, i) for i in 0..V)",
                    by=packing_patterns,
                )
                t.have("card(K) <= 2*(u*log(u))^V", by=packing_arithmetic(M="card(K)", r="B/eps"))
            t.have("card(K) <= 2*(u*log(u))^V")
        t.have("N(eps, F_z) <= 2*(u*log(u))^V", by=cover_from_packings(M="2*(u*log(u))^V"))


@theorem("Covering bounded linear combinations", source=f"{EXAMPLE}, with the last exponent corrected")
def lugosi_zeger_covering(t: Theorem) -> None:
    """Combine $k$ functions bounded by $1$, with weights of absolute sum at most $\\beta$. A cover of these
    combinations of radius $\\varepsilon'$ gives one of radius $\\varepsilon$ for their costs $|g(x) - y|^p$ with
    $|y| \\le \\beta$, and its size does not depend on the number of points."""
    t.use(pseudo_shattering, covering_number)
    t.define("g(w, x) = sum(w[j]*phi(j, x) for j in 1..k)", "G = {g(w) for w if sum(abs(w[j]) for j in 1..k) <= beta}")
    t.define(
        "G_z = {(lambda i: f(z[i])) for f in G}",
        "eps' = eps/(p*(2*beta)^(p - 1))",
        "u = e*p*2^(2*p)*beta^(2*p - 1)/eps",
    )
    t.given("integer(n, k)", "n >= 1", "k >= 1", "all(abs(phi(j, x)) <= 1 for j in 1..k for x)")
    t.given("p >= 1", "beta >= 1/2", "0 < eps <= p*(2*beta)^p")
    t.claim(
        "all(card(T) <= k for T if shatters(G, T))", "N(eps', G_z) <= 2*(u*log(u))^k", "2*(u*log(u))^k <= 2*u^(2*k)"
    )

    t.define("B = (2*beta)^p", "M(y) = 2*(y*log(y))^k")
    with t.fix("y >= 1") as simpler:
        t.have("0 <= y*log(y) <= y^2")
        t.chain("M(y)")
        t.step("<= 2*(y^2)^k")
        t.step("= 2*y^(2*k)")
    t.have("2*beta <= B", "0 < eps' <= 2*beta", "u = 2*e*B/eps'", "u >= 1")
    t.have("M(u) <= 2*u^(2*k)", by=simpler(y="u"))
    t.have("sum(abs(0) for j in 1..k) <= beta", "g(lambda j: 0) in G", "any(f in G for f)")
    with t.fix("f in G"):
        t.choose("sum(abs(v[j]) for j in 1..k) <= beta", "f = g(v)")
        t.have("all(f(x) = g(v, x) for x)")
        with t.fix("x"):
            t.have("abs(g(v, x)) <= sum(abs(v[j]) for j in 1..k)", by=sum_bounded)
            t.have("-beta <= f(x) <= -beta + B")
        t.have("all(-beta <= f(x) <= -beta + B for x) and any(all(f(x) = g(w, x) for x) for w)")
    t.have("all(card(T) <= k for T if shatters(G, T))", by=pseudo_dimension_linear(F="G", p="k", phi="phi"))
    t.have(
        "N(eps', G_z) <= M(2*e*B/eps')",
        by=pseudo_dimension_bound(F="G", V="k", a="-beta", B="B", eps="eps'", z="z", n="n"),
    )
    t.have("M(u) = M(2*e*B/eps')", by=equal_arguments(Q="M", u="u", v="2*e*B/eps'"))
    t.have("N(eps', G_z) <= M(u)")


@definition("Fat shattering")
def fat_shattering(d: Definition) -> None:
    """A class $\\gamma$-shatters a set if it shatters it with room to spare, at one threshold $s(x)$ for each point.
    The size of the largest such set can be finite when the pseudo-dimension is not."""
    d.means("clears(f, s, gamma, U, T)", "all((f(x) - s(x))*(1 if x in U else -1) >= gamma for x in T)")
    d.means(
        "fat_shatters(C, gamma, T)", "(finite(T) and any(all(any(clears(f, s, gamma, U, T) for f in C) for U) for s))"
    )
    d.means("fat(C, gamma)", "sup(card(T) for T if fat_shatters(C, gamma, T))", notation=r"\operatorname{fat}_{#2}(#1)")


@imported("Fat shattering bounds covering numbers", source=f"{ALON}, as quoted in {FAT}, with the scale added")
def fat_shattering_bound(t: Theorem) -> None:
    """The dimension at a quarter of the radius bounds the covering number on any $n$ points."""
    t.use(fat_shattering, covering_number)
    t.define("F_z = {(lambda i: f(z[i])) for f in F}")
    t.given("integer(n)", "0 < eps <= B", "all(0 <= f(x) <= B for f in F for x)", "d = fat(F, eps/4)", "1 <= d <= n")
    t.claim("N(eps, F_z) < 2*(4*n*B^2/eps^2)^(d*log2(4*e*B*n/(d*eps)))")


@imported("When deviations vanish for every law", source='Rossi 2008, "Necessary conditions"')
def fat_shattering_criterion(t: Theorem) -> None:
    """For a bounded class, a finite dimension at every scale is both necessary and sufficient."""
    t.use(fat_shattering, deviation_tail)
    t.given("F != {}", "all(abs(f(x)) <= B for f in F for x)")
    t.claim("law_free(F) <=> all(bounded_above(card(T) for T if fat_shatters(F, gamma, T)) for gamma if gamma > 0)")
