"""Replacing one point of a sample: in a sum, and under an expectation."""

from symslt.derivations.base.sums import sum_single

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("Sums that differ in one term")
def sums_differing_once(t: Theorem) -> None:
    t.given("finite(S)", "a in S", "all(f(x) == g(x) for x in S if x != a)")
    t.claim("sum(f(x) for x in S) == sum(g(x) for x in S) + f(a) - g(a)")
    t.chain("sum(f(x) for x in S) - sum(g(x) for x in S)")
    t.step("= sum(indicator(a == x)*(f(x) - g(x)) for x in S)")
    t.step("= f(a) - g(a)", by=sum_single(a="a", S="S", f="lambda x: f(x) - g(x)"))


@lemma("A sum over a sample in which one point is replaced")
def sum_replaced(t: Theorem) -> None:
    t.given("sequence(Z)", "integer(n)", "i in 1..n")
    t.claim("sum(f(Z[i := z][j]) for j in 1..n) == sum(f(Z[j]) for j in 1..n) + f(z) - f(Z[i])")
    t.have(
        "sum(f(Z[i := z][j]) for j in 1..n) == sum(f(Z[j]) for j in 1..n) + f(Z[i := z][i]) - f(Z[i])",
        by=sums_differing_once(S="1..n", a="i", f="lambda j: f(Z[i := z][j])", g="lambda j: f(Z[j])"),
    )


@lemma("A sample point is a fresh point put in its place")
def point_as_test(t: Theorem) -> None:
    t.given("sample(Z, D)", "integer(i)")
    t.given("integrable(h(Z[i := z], z) for z ~ D)", "integrable(E(abs(h(Z[i := z], z)) for z ~ D))")
    t.claim("E(h(Z, Z[i])) == E(h(Z[i := z], z) for Z for z ~ D)")
    redrawn = axiom("resample")(i="i", h="lambda Z: h(Z, Z[i])", mu="D")
    t.have("integrable(h(Z, Z[i]))", "E(h(Z, Z[i])) == E(h(Z[i := z], z) for Z for z ~ D)", by=redrawn)


@lemma("One independent variable can be averaged out first, or last")
def redraw(t: Theorem) -> None:
    t.given("independent(X[j] for j in I)", "i in I", "all(abs(H(x)) <= B for x)")
    t.given("all(H(x) == H(y) for x for y if all(x[j] == y[j] for j in I))")
    t.define("changed(x, z) = H(lambda j: z if j == i else x[j])")
    t.define("over_one(x) = E(changed(x, X[i]))", "over_rest(z) = E(changed(X, z))")
    t.claim("E(H(X)) == E(over_one(X))", "E(H(X)) == E(over_rest(X[i]))")
    with t.fix("x", "y", "z", "all(x[j] == y[j] for j in I if j != i)"):
        t.have("all((z if j == i else x[j]) == (z if j == i else y[j]) for j in I)")
        t.have("changed(x, z) == changed(y, z)")
    t.have("(lambda j: X[i] if j == i else X[j]) == X", "changed(X, X[i]) == H(X)")
    t.have("E(changed(X, X[i])) == E(over_one(X))", by=axiom("independent")(I="I"))
    t.have("E(over_one(X)) == E(over_rest(X[i]))", by="fubini")
