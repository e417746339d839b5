"""Changing one argument of a function of many: in a sum, under an expectation, and each in turn."""

from symslt.derivations.base.sums import sum_empty_range, sum_last, sum_single

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

dominated = axiom("E_dominated")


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


@lemma("A mean in which one point is replaced and every term moves a little")
def mean_replaced(t: Theorem) -> None:
    t.given("sequence(Z)", "integer(n)", "i in 1..n", "all(0 <= f(z) <= M for z)", "all(abs(f(z) - g(z)) <= c for z)")
    t.define("new = sum(f(Z[i := y][j]) for j in 1..n)", "old = sum(g(Z[j]) for j in 1..n)")
    t.claim("abs(1/n*new - 1/n*old) <= c + M/n")
    t.have("new == sum(f(Z[j]) for j in 1..n) + f(y) - f(Z[i])", by=sum_replaced(f="f", Z="Z", i="i", z="y", n="n"))
    t.have("-n*c <= sum(f(Z[j]) for j in 1..n) - old <= n*c", "abs(new - old) <= n*c + M")


@lemma("A sample point is a fresh point put in its place")
def point_as_test(t: Theorem) -> None:
    t.given("sample(Z, D)", "integer(i)")
    t.given("integrable(h(Z[i := z], z) for z ~ D)", "integrable(E(abs(h(Z[i := z], z)) for z ~ D))")
    t.claim("E(h(Z, Z[i])) == E(h(Z[i := z], z) for Z for z ~ D)")
    redrawn = axiom("resample")(i="i", h="lambda Z: h(Z, Z[i])", mu="D")
    t.have("integrable(h(Z, Z[i]))", "E(h(Z, Z[i])) == E(h(Z[i := z], z) for Z for z ~ D)", by=redrawn)


@lemma("Steps add up")
def steps_add(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0", "all(abs(a(k) - a(k - 1)) <= c(k) for k in 1..n)")
    t.claim("abs(a(n) - a(0)) <= sum(c(k) for k in 1..n)")
    t.define("Q(m) = (m <= n => abs(a(m) - a(0)) <= sum(c(k) for k in 1..m))")
    t.have("Q(0)", by=sum_empty_range)
    with t.fix("m in 0..oo", "Q(m)"):
        t.have("m + 1 <= n => abs(a(m + 1) - a(m)) <= c(m + 1)")
        t.have("Q(m + 1)", by=sum_last)
    t.have("all(Q(m) for m in 0..oo)", by="induction")
    t.have("Q(n)")


@lemma("Factors multiply")
def steps_multiply(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0", "all(a(k) <= exp(c(k))*a(k - 1) for k in 1..n)")
    t.claim("a(n) <= exp(sum(c(k) for k in 1..n))*a(0)")
    t.define("C(m) = sum(c(k) for k in 1..m)", "Q(m) = (m <= n => a(m) <= exp(C(m))*a(0))")
    t.have("C(0) == 0", by=sum_empty_range)
    t.have("exp(C(0)) == 1", "Q(0)")
    with t.fix("m in 0..oo", "Q(m)"), t.suppose("m + 1 <= n"):
        t.have("C(m + 1) == C(m) + c(m + 1)", by=sum_last)
        t.have("exp(C(m + 1)) == exp(C(m))*exp(c(m + 1))", "a(m + 1) <= exp(c(m + 1))*a(m)")
        t.have("a(m + 1) <= exp(C(m + 1))*a(0)")
    t.have("all(Q(m) for m in 0..oo)", by="induction")
    t.have("Q(n)")


@lemma("A function with bounded differences is bounded")
def differences_bound(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.define("close(x, y, i) = all(x[j] == y[j] for j in 1..n if j != i)")
    t.given("all(abs(Phi(x) - Phi(y)) <= c[i] for i in 1..n for x for y if close(x, y, i))")
    t.claim("any(all(abs(Phi(x)) <= B for x) for B)")
    t.choose("Phi(y) == Phi(y)")
    t.choose("B == abs(Phi(y)) + sum(c[i] for i in 1..n) + c[1]")
    with t.fix("x"):
        t.define("mixed(k) = (lambda j: x[j] if j in 1..k else y[j])")
        t.have("mixed(0) == y", "close(x, mixed(n), 1)", "abs(Phi(x) - Phi(mixed(n))) <= c[1]")
        with t.fix("k in 1..n"):
            t.have("close(mixed(k), mixed(k - 1), k)", "abs(Phi(mixed(k)) - Phi(mixed(k - 1))) <= c[k]")
        in_turn = steps_add(a="lambda k: Phi(mixed(k))", c="c", n="n")
        t.have("abs(Phi(mixed(n)) - Phi(mixed(0))) <= sum(c[i] for i in 1..n)", by=in_turn)
        t.have("abs(Phi(x)) <= B")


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


@lemma("The mean given the first variables is the average of the mean given one more")
def one_more_known(t: Theorem) -> None:
    t.given("independent(X[j] for j in 1..n)", "k in 1..n", "all(abs(Phi(x)) <= B for x)")
    t.define("J(m, x, y) = [x[j] if j <= m else y[j] for j in 1..n]", "M(m, x) = E(Phi(J(m, x, X)))")
    t.define("put(x, z) = (lambda j: z if j == k else x[j])", "N(x, z) = M(k, put(x, z))")
    t.claim("all(M(k - 1, x) == E(N(x, X[k])) for x)")
    t.claim("all(M(k, x) == M(k, y) for x for y if all(x[j] == y[j] for j in 1..n))")
    with t.fix("x"):
        t.define("rest(z) = E(Phi(J(k - 1, x, put(X, z))))")
        with t.fix("y", "y'", "all(y[j] == y'[j] for j in 1..n)"):
            t.have("J(k - 1, x, y) == J(k - 1, x, y')", "Phi(J(k - 1, x, y)) == Phi(J(k - 1, x, y'))")
        t.have(
            "M(k - 1, x) == E(rest(X[k]))", by=redraw(H="lambda y: Phi(J(k - 1, x, y))", X="X", i="k", I="1..n", B="B")
        )
        with t.fix("z"):
            t.have("J(k - 1, x, put(X, z)) == J(k, put(x, z), X)", "rest(z) == N(x, z)")
        t.have("M(k - 1, x) == E(N(x, X[k]))")
    with t.fix("x", "y", "all(x[j] == y[j] for j in 1..n)"):
        t.have("J(k, x, X) == J(k, y, X)", "M(k, x) == M(k, y)")


@lemma("Each point that changes moves a mean by at most its share")
def mean_changes(t: Theorem) -> None:
    t.given("sequence(Z, W)", "integer(n)", "n >= 1", "all(abs(f(i, y) - f(i, z)) <= 1 for i in 1..n for y for z)")
    t.define("mean = 1/n*sum(f(i, Z[i]) for i in 1..n)", "other = 1/n*sum(f(i, W[i]) for i in 1..n)")
    t.claim("abs(mean - other) <= 1/n*sum(indicator(Z[i] != W[i]) for i in 1..n)")
    t.have("all(abs(f(i, Z[i]) - f(i, W[i])) <= indicator(Z[i] != W[i]) for i in 1..n)")
    t.have("abs(sum(f(i, Z[i]) - f(i, W[i]) for i in 1..n)) <= sum(indicator(Z[i] != W[i]) for i in 1..n)")


@lemma("Integrands that are close have close double expectations")
def close_means(t: Theorem) -> None:
    t.given("all(integrable(f(x, y) for y ~ nu) for x)", "integrable(E(abs(f(x, y)) for y ~ nu) for x ~ mu)")
    t.given("all(abs(g(x, y) - f(x, y)) <= c for x for y)")
    t.claim("all(integrable(g(x, y) for y ~ nu) for x)", "integrable(E(abs(g(x, y)) for y ~ nu) for x ~ mu)")
    t.claim("abs(E(g(x, y) for x ~ mu for y ~ nu) - E(f(x, y) for x ~ mu for y ~ nu)) <= c")
    with t.fix("x"):
        t.have("integrable(g(x, y) for y ~ nu)", by=dominated(g="lambda y: abs(f(x, y)) + c"))
    t.have("all(0 <= E(abs(g(x, y)) for y ~ nu) <= E(abs(f(x, y)) for y ~ nu) + c for x)")
    t.have(
        "integrable(E(abs(g(x, y)) for y ~ nu) for x ~ mu)", by=dominated(g="lambda x: E(abs(f(x, y)) for y ~ nu) + c")
    )
    t.have("all(-c <= E(g(x, y) for y ~ nu) - E(f(x, y) for y ~ nu) <= c for x)")
    t.have("-c <= E(g(x, y) for x ~ mu for y ~ nu) - E(f(x, y) for x ~ mu for y ~ nu) <= c")
