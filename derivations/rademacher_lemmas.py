"""Lemmas for `rademacher`: suprema of signed sums, for contraction and symmetrization, and bounds on means."""

from symslt.derivations.base.averages import mean_bounded
from symslt.derivations.base.bounds import sup_bounded, sup_congruent
from symslt.derivations.base.random_signs import one_coin
from symslt.derivations.base.resampling import sums_differing_once
from symslt.derivations.base.sampling import exchange
from symslt.derivations.base.sums import sum_bounded, sum_congruent

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("Averaging over one sign")
def one_sign(t: Theorem) -> None:
    t.given("sample(b, coin)", "integer(n)", "k in 1..n", "all(abs(v(g, i)) <= B[i] for g in G for i in 1..n)")
    t.given("any(g in G for g)")
    t.define("sigma(i) = 1 if b[i] else -1", "r(g) = sum(sigma(i)*indicator(i != k)*v(g, i) for i in 1..n)")
    t.define("up = sup(r(g) + v(g, k) for g in G)", "down = sup(r(g) - v(g, k) for g in G)")
    t.claim("E(sup(sum(sigma(i)*v(g, i) for i in 1..n) for g in G)) == E((up + down)/2)")
    t.define("term(g, c) = (lambda i: (1 if b[k := c][i] else -1)*v(g, i))")
    t.define("total(g, c) = sum(term(g, c)(i) for i in 1..n)")
    with t.fix("b"):
        with t.fix("g in G"):
            others = sums_differing_once(S="1..n", a="k", g="lambda i: sigma(i)*indicator(i != k)*v(g, i)")
            t.have("total(g, True) == r(g) + v(g, k)", by=others(f="term(g, True)"))
            t.have("total(g, False) == r(g) - v(g, k)", by=others(f="term(g, False)"))
            t.have("total(g, True) == r(g) + v(g, k) and total(g, False) == r(g) - v(g, k)")
        t.have("sup(total(g, True) for g in G) == up", "sup(total(g, False) for g in G) == down", by=sup_congruent)
    t.define("M = sup(sum(sigma(i)*v(g, i) for i in 1..n) for g in G)", "C = sum(B[i] for i in 1..n)")
    t.have("all(abs(sum(sigma(i)*v(g, i) for i in 1..n)) <= C for g in G)", by=sum_bounded)
    t.have("abs(M) <= C", by=sup_bounded)
    t.chain("E(M)")
    t.step(
        "= E((sup(total(g, True) for g in G) + sup(total(g, False) for g in G))/2)",
        by=one_coin(i="k", c="C", h="lambda c: sup(sum((1 if c[i] else -1)*v(g, i) for i in 1..n) for g in G)"),
    )
    t.step("= E((up + down)/2)")


@lemma("Two suprema that move in opposite directions")
def opposite_suprema(t: Theorem) -> None:
    t.given("any(g in G for g)", "all(abs(r(g)) <= a and abs(u(g)) <= c and abs(v(g)) <= c for g in G)")
    t.given("all(abs(u(f) - u(g)) <= abs(v(f) - v(g)) for f in G for g in G)")
    t.define("up(w) = sup(r(g) + w(g) for g in G)", "down(w) = sup(r(g) - w(g) for g in G)")
    t.claim("up(u) + down(u) <= up(v) + down(v)")
    with t.fix("f in G"):
        with t.fix("g in G"):
            t.have("r(f) + v(f) <= up(v)", "r(g) + v(g) <= up(v)", "r(f) - v(f) <= down(v)", "r(g) - v(g) <= down(v)")
            t.have("r(g) - u(g) <= up(v) + down(v) - r(f) - u(f)")
        t.have("down(u) <= up(v) + down(v) - r(f) - u(f)")
    t.have("up(u) <= up(v) + down(v) - down(u)")


@lemma("Changing a sign exchanges a point with its ghost")
def signed_gaps(t: Theorem) -> None:
    t.given("sample(Z, Z', D)", "integer(n)", "n >= 1", "all(s[i] in {-1, 1} for i in 1..n)")
    t.given("any(g in G for g)", "all(abs(c(g, z)) <= B for g in G for z)", "all(abs(h(x)) <= abs(x) for x)")
    t.define("plain(g) = 1/n*sum(c(g, Z'[i]) - c(g, Z[i]) for i in 1..n)")
    t.define("signed(g) = 1/n*sum(s[i]*(c(g, Z'[i]) - c(g, Z[i])) for i in 1..n)")
    t.claim("E(sup(h(signed(g)) for g in G)) == E(sup(h(plain(g)) for g in G))")
    t.define("W = [Z'[i] if i in 1..n and s[i] == -1 else Z[i] for i in Ints]")
    t.define("W' = [Z[i] if i in 1..n and s[i] == -1 else Z'[i] for i in Ints]")
    t.define("swapped(g) = 1/n*sum(c(g, W'[i]) - c(g, W[i]) for i in 1..n)")
    with t.fix("Z", "Z'", "g in G"):
        t.have("abs(plain(g)) <= 2*B", by=mean_bounded)
        t.have("abs(h(plain(g))) <= 2*B")
    t.have("abs(sup(h(plain(g)) for g in G)) <= 2*B", by=sup_bounded)
    with t.fix("Z", "Z'"):
        with t.fix("g in G"):
            t.have(
                "sum(s[i]*(c(g, Z'[i]) - c(g, Z[i])) for i in 1..n) == sum(c(g, W'[i]) - c(g, W[i]) for i in 1..n)",
                by=sum_congruent,
            )
            t.have("h(signed(g)) == h(swapped(g))")
        t.have("sup(h(signed(g)) for g in G) == sup(h(swapped(g)) for g in G)", by=sup_congruent)
    t.chain("E(sup(h(signed(g)) for g in G))")
    t.step("= E(sup(h(swapped(g)) for g in G))")
    t.step("= E(sup(h(plain(g)) for g in G))", by=exchange(S="{i for i in 1..n if s[i] == -1}", c="2*B"))


@lemma("Each point that changes moves a mean by at most its share")
def mean_changes(t: Theorem) -> None:
    t.given("sequence(Z, W)", "integer(n)", "n >= 1", "all(abs(f(i, y) - f(i, z)) <= 1 for i in 1..n for y for z)")
    t.define("mean = 1/n*sum(f(i, Z[i]) for i in 1..n)", "other = 1/n*sum(f(i, W[i]) for i in 1..n)")
    t.claim("abs(mean - other) <= 1/n*sum(indicator(Z[i] != W[i]) for i in 1..n)")
    t.have("all(abs(f(i, Z[i]) - f(i, W[i])) <= indicator(Z[i] != W[i]) for i in 1..n)")
    t.have("abs(sum(f(i, Z[i]) - f(i, W[i]) for i in 1..n)) <= sum(indicator(Z[i] != W[i]) for i in 1..n)")


@lemma("Taking a factor under the root")
def root_of_share(t: Theorem) -> None:
    t.given("n > 0", "0 <= a <= b")
    t.claim("sqrt(n)/n*sqrt(a) <= sqrt(b/n)")
    t.have("sqrt(n)/n*sqrt(a) == sqrt(a/n)", "sqrt(a/n) <= sqrt(b/n)")
