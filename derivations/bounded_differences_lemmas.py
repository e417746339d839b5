"""Lemmas for `bounded_differences`: such a function is bounded, and its means given the first variables."""

from symslt.derivations.base.recurrences import steps_add
from symslt.derivations.base.resampling import redraw

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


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
