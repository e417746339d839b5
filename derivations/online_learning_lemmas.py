"""Lemmas for `online_learning`: random gradients, and the counts and confidence bounds of a bandit."""

from symslt.derivations.base.cardinality import sum_is_integer
from symslt.derivations.base.expectation import domination
from symslt.derivations.base.vectors import equal_vectors
from symslt.derivations.definitions import convex_set, subgaussian

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("Vectors with the same inner products are in the same sets")
def same_inner_products(t: Theorem) -> None:
    t.given("vector(x, y)", "x in K", "all(inner(y, z) == inner(x, z) for z)")
    t.claim("y in K")
    t.have("inner(y, y - x) == inner(x, y - x)", "inner(y - x, y - x) == 0")
    t.have("y == x", by=equal_vectors(u="y", v="x"))


@lemma("A convex set holds the means of its members")
def mean_in_convex_set(t: Theorem) -> None:
    t.use(convex_set)
    t.given("vector(w[k] for k in 1..n)", "convex_set(K)", "n in 1..oo", "all(w[k] in K for k in 1..n)")
    t.define("mean = 1/n*sum(w[k] for k in 1..n)")
    t.claim("mean in K")
    t.define("averages(y, m) = all(m*inner(y, z) == sum(inner(w[k], z) for k in 1..m) for z)")
    t.exhibit("any(y in K and averages(y, 1) for y)", "y = w[1]")
    with t.induct("m in 1..n", "any(y in K and averages(y, m) for y)"):
        t.choose("x in K", "averages(x, m)")
        t.define("s = m/(m + 1)", "next = s*x + (1 - s)*w[m + 1]")
        t.have("0 <= s <= 1", "w[m + 1] in K", "next in K")
        with t.fix("z"):
            t.have("m*inner(x, z) == sum(inner(w[k], z) for k in 1..m)")
            t.have("(m + 1)*inner(next, z) == sum(inner(w[k], z) for k in 1..m + 1)")
        t.exhibit("any(y in K and averages(y, m + 1) for y)", "y = next")
    t.choose("x in K", "averages(x, n)")
    with t.fix("z"):
        t.have("n*inner(x, z) == sum(inner(w[k], z) for k in 1..n)", "inner(mean, z) == inner(x, z)")
    t.have("mean in K", by=same_inner_products(x="x", y="mean", K="K"))


@lemma("A subgradient in the mean bounds the mean loss")
def mean_subgradient(t: Theorem) -> None:
    t.given(
        "random(w, g, F)", "vector(u)", "measurable(w, F)", "integrable(norm(g)^2)", "norm(w - u) <= B", "f(u) <= f(w)"
    )
    t.given("f(u) >= f(w) + inner(E(g given F), u - w)")
    t.claim("E(f(w)) - f(u) <= E(inner(g, w - u))")
    t.have("abs(inner(g, w - u)) <= norm(g)*norm(w - u)", by="cauchy_schwarz")
    t.have("abs(inner(g, w - u)) <= B*norm(g)", "integrable(norm(g))")
    t.have("integrable(inner(g, w - u))", by=domination(Y="B*norm(g)"))
    t.have("E(inner(g, w - u) given F) == inner(E(g given F), w - u)")
    t.have("E(inner(g, w - u)) == E(E(inner(g, w - u) given F))")
    t.have("E(E(inner(g, w - u) given F)) == E(inner(E(g given F), w - u))", by="surely_equal")
    t.have("abs(f(w) - f(u)) <= inner(E(g given F), w - u)")
    t.have("integrable(f(w) - f(u))", by="surely_dominated")
    t.have("E(f(w) - f(u)) <= E(inner(E(g given F), w - u))")


@lemma("A variable between a constant and an integrable one")
def squeezed_mean(t: Theorem) -> None:
    t.given("random(X, Y)", "a <= X", "X <= Y", "integrable(Y)")
    t.claim("E(X) <= E(Y)")
    t.have("integrable(X)", by=domination(Y="abs(a) + abs(Y)"))


@lemma("A confidence bound for the mean of the first sub-Gaussian rewards")
def confidence_bound(t: Theorem) -> None:
    t.use(subgaussian)
    t.given("independent(X[j] for j in 1..n)", "all(E(X[j]) == m and subgaussian(X[j], 1) for j in 1..n)", "s in 1..n")
    t.define("mean = 1/s*sum(X[j] for j in 1..s)", "r = sqrt(4*log(n)/s)")
    t.claim("P(mean >= m + r) <= 1/n^2", "P(mean + r <= m) <= 1/n^2")
    t.have("independent(X[j] for j in 1..s)", "log(n) >= 0")
    t.choose("q == r")
    t.have("q >= 0", "exp(-s*q^2/2) == 1/n^2")
    t.have("P(mean >= m + q) <= exp(-s*q^2/2)", "P(mean + q <= m) <= exp(-s*q^2/2)", by="hoeffding")


@lemma("The number of rounds in which an arm is played")
def plays_in_range(t: Theorem) -> None:
    t.given("k in 0..oo")
    t.define("T = sum(indicator(A[j] == a) for j in 1..k)")
    t.claim("T in 0..k")
    t.have("T in Ints", by=sum_is_integer)
    t.have("0 <= T <= k")


@lemma("A sum over the rounds, arm by arm")
def by_arms(t: Theorem) -> None:
    t.given("integer(n, K)", "all(A[k] in 1..K for k in 1..n)")
    t.claim("sum(f(A[k]) for k in 1..n) == sum(f(a)*sum(indicator(A[k] == a) for k in 1..n) for a in 1..K)")
    t.have("all(sum(indicator(A[k] == a)*f(a) for a in 1..K) == f(A[k]) for k in 1..n)", by="sum_single")
    t.chain("sum(f(A[k]) for k in 1..n)")
    t.step("= sum(indicator(A[k] == a)*f(a) for k in 1..n for a in 1..K)")
    t.step("= sum(indicator(A[k] == a)*f(a) for a in 1..K for k in 1..n)")
    t.step("= sum(f(a)*sum(indicator(A[k] == a) for k in 1..n) for a in 1..K)")


@lemma("The mean of a finite combination")
def mean_of_a_combination(t: Theorem) -> None:
    t.given("random(X)", "finite(I)", "all(integrable(X(i)) for i in I)")
    t.claim("E(sum(c(i)*X(i) for i in I)) == sum(c(i)*E(X(i)) for i in I)")


@lemma("The mean of a sum over the rounds, arm by arm")
def mean_by_arms(t: Theorem) -> None:
    t.given("random(A)", "integer(n, K)", "all(A[k] in 1..K for k in 1..n)")
    t.define("T(a) = sum(indicator(A[k] == a) for k in 1..n)", "S = sum(f(A[k]) for k in 1..n)")
    t.claim("E(S) == sum(f(a)*E(T(a)) for a in 1..K)")
    t.have("S == sum(f(a)*T(a) for a in 1..K)", by=by_arms)
    t.have("all(integrable(T(a)) for a in 1..K)")
    t.have(
        "E(sum(f(a)*T(a) for a in 1..K)) == sum(f(a)*E(T(a)) for a in 1..K)",
        by=mean_of_a_combination(X="T", c="f", I="1..K"),
    )
    t.have("E(sum(f(a)*T(a) for a in 1..K)) == E(S)", by="surely_equal")


@lemma("The number of plays that tells an arm from the best")
def enough_plays(t: Theorem) -> None:
    t.given("n >= 1", "gap > 0")
    t.define("least = 16*log(n)/gap^2")
    t.claim("any(u in 1..oo and least <= u <= least + 1 and 2*sqrt(4*log(n)/u) <= gap for u)")
    t.have("log(n) >= 0", "least >= 0")
    t.choose("x == least")
    t.have("x >= 0")
    t.choose("v == floor(x) + 1")
    t.have("v in 1..oo", "least <= v <= least + 1", "4*log(n)/v <= (gap/2)^2", "2*sqrt(4*log(n)/v) <= gap")


@lemma("An optimist leaves an arm whose bound has fallen below the best mean")
def optimistic_plays(t: Theorem) -> None:
    t.given("integer(K)", "n in 1..oo", "u in 1..oo", "b in 1..K")
    t.define("T(a, k) = sum(indicator(A[j] == a) for j in 1..k)")
    t.given(
        "all(T(a, k - 1) >= 1 and U(a, T(a, k - 1)) <= U(A[k], T(A[k], k - 1))"
        " for k in 1..n for a in 1..K if T(A[k], k - 1) >= 1)"
    )
    t.define("low = any(U(b, s) <= m for s in 1..n)", "high = (u <= n and U(i, u) > m)")
    t.claim("T(i, n) <= u + n*indicator(low) + n*indicator(high)")
    t.have("T(i, n) in 0..n", by=plays_in_range(A="A", a="i", k="n"))
    with t.suppose("not low", "not high"):
        with t.induct("k in 0..n", "T(i, k) <= u"):
            t.have("T(i, k) in 0..k", by=plays_in_range(A="A", a="i", k="k"))
            t.have("T(b, k) in 0..k", by=plays_in_range(A="A", a="b", k="k"))
            with t.suppose("A[k + 1] == i", "T(i, k) == u"):
                t.have("T(A[k + 1], k + 1 - 1) == u")
                t.have("T(b, k + 1 - 1) >= 1 and U(b, T(b, k + 1 - 1)) <= U(A[k + 1], T(A[k + 1], k + 1 - 1))")
                t.have("T(b, k) in 1..n", "U(b, T(b, k)) > m", "U(b, T(b, k)) <= U(i, u)", "False")
            t.have("T(i, k + 1) == T(i, k) + indicator(A[k + 1] == i)")
        t.have("T(i, n) <= u")
