"""Fair coins and random signs: their moments, and the mean square of a signed sum."""

from symslt.derivations.base.expectation import E_sum
from symslt.derivations.base.sums import sum_single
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
