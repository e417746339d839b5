"""Sums with random signs, and their suprema."""

from symslt.derivations.base.bounds import sup_bounded, sup_congruent
from symslt.derivations.base.differences import sums_differing_once
from symslt.derivations.base.expectation import E_sum
from symslt.derivations.base.patterns import mean_bounded
from symslt.derivations.base.sampling import exchange
from symslt.derivations.base.sums import sum_bounded, sum_congruent, sum_single
from symslt.derivations.base.vectors import inner_of_sum

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("Averaging over one coin")
def one_coin(t: Theorem) -> None:
    t.given("sample(b, coin)", "integer(i)", "abs(h(b)) <= c")
    t.claim("E(h(b)) == E((h(b[i := True]) + h(b[i := False]))/2)")
    t.chain("E(h(b))")
    t.step("= E(h(b[i := u]) for b for u ~ coin)", by=axiom("resample")(i="i"))
    t.step("= E((h(b[i := True]) + h(b[i := False]))/2)")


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


@lemma("The exponential moments of a sign")
def sign_moments(t: Theorem) -> None:
    t.given("signs(sigma)", "integer(i)")
    t.claim("E(exp(a*sigma[i])) <= exp(a^2/2)")
    t.chain("E(exp(a*sigma[i]))")
    t.step("= (exp(a) + exp(-a))/2")
    t.step("<= exp(a^2/2)")


@lemma("Distinct signs are uncorrelated")
def sign_products(t: Theorem) -> None:
    t.given("signs(sigma)", "integer(i, j)")
    t.claim("E(sigma[i]*sigma[j]) == indicator(i == j)")
    with t.case("i == j"):
        t.have("sigma[i]*sigma[j] == 1", "E(sigma[i]*sigma[j]) == indicator(i == j)")
    with t.case("i != j"):
        t.have("E(sigma[i]*sigma[j]) == 0", by=axiom("resample")(i="i"))
        t.have("E(sigma[i]*sigma[j]) == indicator(i == j)")


@lemma("The mean square of a signed sum of vectors")
def signed_norm(t: Theorem) -> None:
    t.given("signs(sigma)", "integer(n)", "vector(v(i) for i in 1..n)")
    t.define("u = sum(sigma[i]*v(i) for i in 1..n)")
    t.claim("E(norm(u)^2) == sum(inner(v(i), v(i)) for i in 1..n)")
    with t.fix("sigma"):
        t.chain("norm(u)^2")
        t.step("= inner(u, u)")
        t.step("= sum(sigma[i]*inner(v(i), u) for i in 1..n)", by=inner_of_sum)
        t.step("= sum(sigma[i]*sigma[j]*inner(v(i), v(j)) for i in 1..n for j in 1..n)")
    t.chain("E(norm(u)^2)")
    t.step("= E(sum(sigma[i]*sigma[j]*inner(v(i), v(j)) for i in 1..n for j in 1..n))")
    t.step("= sum(E(sum(sigma[i]*sigma[j]*inner(v(i), v(j)) for j in 1..n)) for i in 1..n)", by=E_sum)
    t.step("= sum(E(sigma[i]*sigma[j]*inner(v(i), v(j))) for i in 1..n for j in 1..n)", by=E_sum)
    t.step("= sum(E(sigma[i]*sigma[j])*inner(v(i), v(j)) for i in 1..n for j in 1..n)")
    t.step("= sum(indicator(i == j)*inner(v(i), v(j)) for i in 1..n for j in 1..n)", by=sign_products)
    t.step("= sum(inner(v(i), v(i)) for i in 1..n)", by=sum_single)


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


@lemma("A ball holds the origin")
def ball_inhabited(t: Theorem) -> None:
    t.given("r >= 0")
    t.claim("any(norm(w) <= r for w)")
    t.choose("norm(u) >= 0")
    t.have("norm(0*u) <= r")
