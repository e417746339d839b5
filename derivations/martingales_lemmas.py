"""Lemmas for `martingales`: one step in time of each of its proofs."""

from symslt.derivations.base.almost_surely import surely_dominated
from symslt.derivations.base.conditional_means import independent_part_dropped, nested_conditional_means
from symslt.derivations.base.inequalities import exp_above_tangent
from symslt.derivations.variance_bounds_lemmas import bennett_exponent, exp_remainder

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("A known weight keeps a bound on a conditional mean")
def known_weight(t: Theorem) -> None:
    t.given("random(U, X, Y, F)", "measurable(U, F)", "0 <= U <= 1", "integrable(X)", "E(Y given F) <= X")
    t.claim("E(U*(a - Y)) >= E(U*(a - X))")
    t.have("U*E(Y given F) <= U*X")
    t.have("E(U*Y) == E(U*E(Y given F))", "E(U*E(Y given F)) <= E(U*X)")


@lemma("Bennett's lemma")
def bennett_lemma_almost_surely(t: Theorem) -> None:
    t.given("random(X)", "E(X) == 0", "integrable(X^2)", "almost(X <= b)", "b > 0", "s > 0")
    t.define("q = (exp(s*b) - 1 - s*b)/b^2")
    t.claim("E(exp(s*X)) <= exp(q*E(X^2))")
    t.have("almost(abs(exp(s*X)) <= exp(s*b))", "integrable(exp(s*X))")
    with t.fix("x <= b"):
        t.have("exp(s*x) <= 1 + s*x + q*x^2", by=exp_remainder(x="s*x", u="s*b"))
    with t.suppose("X <= b"):
        t.have("exp(s*X) <= 1 + s*X + q*X^2")
    t.have("almost(exp(s*X) <= 1 + s*X + q*X^2)")
    t.have("1 + q*E(X^2) <= exp(q*E(X^2))", by=exp_above_tangent(x="q*E(X^2)"))
    t.chain("E(exp(s*X))")
    t.step("<= E(1 + s*X + q*X^2)")
    t.step("= 1 + q*E(X^2)")


@lemma("Bennett's lemma, given the past")
def bennett_given(t: Theorem) -> None:
    t.given("random(D, F)", "integrable(D^2)", "E(D given F) == 0", "almost(D <= b)", "b > 0", "s > 0")
    t.given("q == (exp(s*b) - 1 - s*b)/b^2")
    t.claim("E(exp(s*D) given F) <= exp(q*E(D^2 given F))")
    t.have("almost(abs(exp(s*D)) <= exp(s*b))", "integrable(exp(s*D))")
    t.have("E(exp(s*D) given F) <= exp((exp(s*b) - 1 - s*b)/b^2*E(D^2 given F))", by=bennett_lemma_almost_surely)


@lemma("The parameter that gives Bernstein's exponent")
def bernstein_parameter(t: Theorem) -> None:
    t.given("b > 0", "v > 0", "eps > 0")
    t.define("gain(s) = (exp(s*b) - 1 - s*b)/b^2", "wanted = eps^2/(2*v + 2*b*eps/3)")
    t.claim("any(s > 0 and q >= 0 and q == gain(s) and s*eps - q*v >= wanted for s for q)")
    t.define("u = b*eps/v", "r = log(1 + u)/b")
    t.chain("r*eps - gain(r)*v")
    t.step("= v/b^2*((1 + u)*log(1 + u) - u)")
    t.step(">= v/b^2*u^2/(2 + 2*u/3)", by=bennett_exponent(u="u"))
    t.step("= wanted")
    t.exhibit("any(s > 0 and q >= 0 and q == gain(s) and s*eps - q*v >= wanted for s for q)", "s = r", "q = gain(r)")


@lemma("A known factor comes out of a conditional mean")
def known_factor(t: Theorem) -> None:
    t.given("random(U, Y, K, W, F)", "measurable(K, F)", "K >= 0", "W >= 0", "integrable(U)")
    t.given("K*E(W given F) <= U", "Y == K*W")
    t.claim("integrable(Y)", "E(Y given F) <= U")
    t.have("E(W given F) >= 0", "abs(K*E(W given F)) <= U")
    t.have("integrable(K*E(W given F))", by=surely_dominated)
    t.have("integrable(K*W)")
    t.have("E(K*W given F) == K*E(W given F)")
    t.have("integrable(Y)", "E(Y given F) == E(K*W given F)")


@lemma("Pythagoras' theorem for a coarser and a finer conditional mean")
def finer_pythagoras(t: Theorem) -> None:
    t.given("random(U, K, L)", "measurable(L, K)", "integrable(U^2)")
    t.define("M = E(U given K)", "N = E(U given L)")
    t.claim("E(M^2) - E(N^2) == E((M - N)^2)")
    t.have("integrable(M^2)", "integrable(N^2)", "E(M given L) == N")
    t.chain("E(N*M)")
    t.step("= E(N*E(M given L))")
    t.step("= E(N^2)")


@lemma("Jensen's inequality for a difference of conditional means")
def difference_of_means(t: Theorem) -> None:
    t.given("random(U, V, N, K)", "integrable(U^2)", "integrable(V^2)", "E(V given K) == N")
    t.claim("E((E(U given K) - N)^2) <= E((U - V)^2)")
    t.have("integrable((U - V)^2)", "E(U - V given K) == E(U given K) - N")
    t.have("E(E(U - V given K)^2) <= E((U - V)^2)", by="conditional_mean_square")
    t.have("E(U - V given K)^2 == (E(U given K) - N)^2")
    t.have("E(E(U - V given K)^2) == E((E(U given K) - N)^2)", by="surely_equal")


@lemma("The conditional mean is the best approximation by what is known")
def best_approximation(t: Theorem) -> None:
    t.given("random(U, W, K)", "measurable(W, K)", "integrable(U^2)", "integrable(W^2)")
    t.define("M = E(U given K)")
    t.claim("E((U - M)^2) <= E((U - W)^2)")
    t.have("integrable(M^2)", "E(W*U) == E(W*M)", "E(M*U) == E(M^2)", "E((M - W)^2) >= 0")


@lemma("The mean of a conditional variance")
def mean_conditional_variance(t: Theorem) -> None:
    t.given("random(U, K)", "integrable(U^2)")
    t.claim("E((U - E(U given K))^2) == E(Var(U given K))")


@lemma("Averaging one independent variable out, and then the later ones, leaves the earlier ones")
def later_variables_averaged(t: Theorem) -> None:
    t.given("independent(X(j, w) for j in 1..n for w ~ mu)", "integer(n)", "k in 1..n", "integrable(f(w) for w ~ mu)")
    t.define("K(w) = [X(j, w) if j in 1..k else o for j in Ints]")
    t.define("L(w) = [X(j, w) if j in 1..k - 1 else o for j in Ints]")
    t.define("H(w) = [X(j, w) if j in 1..n and j != k else o for j in Ints]")
    t.define(
        "V(w) = E(f(v) for v ~ conditional_law(mu, H, H(w)))", "M(w) = E(f(v) for v ~ conditional_law(mu, L, L(w)))"
    )
    t.define("V_K(w) = E(V(v) for v ~ conditional_law(mu, K, K(w)))")
    t.claim("almost(V_K(w) == M(w) for w ~ mu)")
    t.define("V_L(w) = E(V(v) for v ~ conditional_law(mu, L, L(w)))")
    t.have("integrable(V(w) for w ~ mu)")
    with t.fix("all(X(j, v) == X(j, w) for j in 1..n if j not in {k})"):
        t.have("H(v) == H(w)", "L(v) == L(w)", "H(v) == H(w) and L(v) == L(w)")
    with t.fix("L(v) == L(w)", "all(X(j, v) == X(j, w) for j in {k})"):
        with t.fix("j in 1..k - 1"):
            t.have("L(v)[j] == L(w)[j]", "X(j, v) == X(j, w)")
        t.have("X(k, v) == X(k, w)", "all(X(j, v) == X(j, w) for j in 1..k)", "K(v) == K(w)")
    for finer in "KH":
        with t.fix(f"{finer}(v) == {finer}(w)"):
            with t.fix("j in 1..k - 1"):
                t.have(f"{finer}(v)[j] == {finer}(w)[j]", "X(j, v) == X(j, w)")
            t.have("L(v) == L(w)")
    dropped = independent_part_dropped(X="X", I="1..n", T="{k}", K="K", L="L", f="V", mu="mu")
    t.have("almost(V_K(w) == V_L(w) for w ~ mu)", by=dropped)
    t.have("almost(M(w) == V_L(w) for w ~ mu)", by=nested_conditional_means(X="L", Y="H", f="f"))
