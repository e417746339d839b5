"""Bounded differences

Hoeffding's inequality is about sums, but its proof needs less: that no single variable has much influence. McDiarmid's
inequality gives the same tails to any function of independent variables that moves little when one of them changes.
The largest gap between risk and empirical risk over a class is such a function, however large the class.
"""

from symslt.derivations.base.recurrences import steps_multiply
from symslt.derivations.base.resampling import redraw
from symslt.derivations.base.sums import sum_single
from symslt.derivations.bounded_differences_lemmas import differences_bound, one_more_known
from symslt.derivations.concentration import chernoff, hoeffding_lemma

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

MCDIARMID = 'McDiarmid 1989; Rossi 2008, "Remarks", which only names it'


@theorem("Hoeffding's lemma for a function that varies little", source="McDiarmid 1989")
def hoeffding_oscillation(t: Theorem) -> None:
    """Only the length of the interval matters in Hoeffding's lemma, and not where it lies."""
    t.given("random(X)", "all(abs(g(x)) <= B for x)", "all(g(x) - g(y) <= c for x for y)")
    t.claim("E(exp(s*g(X))) <= exp(s^2*c^2/8)*exp(s*E(g(X)))")

    t.define("b = sup(g(x) for x)", "m = E(g(X))")
    t.have("all(b <= g(x) + c for x)", "all(g(x) <= b for x)", "E(g(X) - m) = 0")
    t.have("all(exp(s*x) = exp(s*(x - m))*exp(s*m) for x)")
    t.chain("E(exp(s*g(X)))")
    t.step("= E(exp(s*(g(X) - m))*exp(s*m))")
    t.step("= E(exp(s*(g(X) - m)))*exp(s*m)", why="linearity")
    t.step("<= exp(s^2*c^2/8)*exp(s*m)", by=hoeffding_lemma(X="g(X) - m", a="b - c - m", b="b - m"))


@theorem("Hoeffding's lemma for one variable among many", source="McDiarmid 1989")
def averaging_one_variable(t: Theorem) -> None:
    """Suppose that the $k$th argument moves $H$ by at most $c$. Averaging over that argument alone changes the
    exponential moments of $H$ by no more than the factor in Hoeffding's lemma."""
    t.given("independent(X[j] for j in I)", "k in I", "all(abs(H(x)) <= B for x)")
    t.given("all(H(x) = H(y) for x for y if all(x[j] = y[j] for j in I))")
    t.define("H_k(x, z) = H(lambda j: z if j = k else x[j])", "H_bar(x) = E(H_k(x, X[k]))")
    t.given("all(H_k(x, z) - H_k(x, z') <= c for x for z for z')")
    t.claim("E(exp(s*H(X))) <= exp(s^2*c^2/8)*E(exp(s*H_bar(X)))")

    t.define("M(x) = E(exp(s*H_k(x, X[k])))")
    with t.fix("x") as the_others_fixed:
        t.have(
            "M(x) <= exp(s^2*c^2/8)*exp(s*H_bar(x))",
            by=hoeffding_oscillation(g="lambda z: H_k(x, z)", X="X[k]", B="B", c="c", s="s"),
        )
    t.have("all(abs(exp(s*H(x))) <= exp(abs(s)*B) for x)")
    t.chain("E(exp(s*H(X)))")
    t.step("= E(M(X))", by=redraw(H="lambda x: exp(s*H(x))", i="k", I="I", B="exp(abs(s)*B)"))
    t.step("<= exp(s^2*c^2/8)*E(exp(s*H_bar(X)))", by=the_others_fixed)


@setting("Bounded differences")
def bounded_influence(s: Setting) -> None:
    """Changing the $i$th argument of $\\Phi$, and no other, moves its value by at most $c_i$."""
    s.given("independent(X[i] for i in 1..n)", "n >= 1")
    s.define("close(x, y, i) = all(x[j] = y[j] for j in 1..n if j != i)")
    s.given("all(abs(Phi(x) - Phi(y)) <= c[i] for i in 1..n for x for y if close(x, y, i))")
    s.define("U = Phi([X[i] for i in 1..n])", "W = sum(c[i]^2 for i in 1..n)")


@theorem("Exponential moments under bounded differences", source="McDiarmid 1989")
def mcdiarmid_moments(t: Theorem) -> None:
    """Reveal the variables one at a time, and let $M(k, x)$ be the mean of $U$ when the first $k$ are known. These
    means lead from the expectation of $U$ to $U$ itself, and each step costs one factor from Hoeffding's lemma."""
    t.use(bounded_influence)
    t.claim("integrable(U)", "E(exp(s*U)) <= exp(s^2*W/8)*exp(s*E(U))")

    t.choose("all(abs(Phi(x)) <= B for x)", by=differences_bound(Phi="Phi", c="c", n="n"))
    t.define("J(k, x, y) = [x[j] if j <= k else y[j] for j in 1..n]", "M(k, x) = E(Phi(J(k, x, X)))")
    with t.fix("k in 1..n"):
        t.define("put(x, z) = (lambda j: z if j = k else x[j])", "N(x, z) = M(k, put(x, z))")
        revealing = one_more_known(Phi="Phi", X="X", k="k", n="n", B="B")
        t.have("all(M(k - 1, x) = E(N(x, X[k])) for x)", by=revealing)
        t.have("all(M(k, x) = M(k, y) for x for y if all(x[j] = y[j] for j in 1..n))", by=revealing)
        with t.fix("x", "z", "z'"):
            t.have("close(J(k, put(x, z), X), J(k, put(x, z'), X), k)")
            t.have("abs(Phi(J(k, put(x, z), X)) - Phi(J(k, put(x, z'), X))) <= c[k]")
            t.have("N(x, z) - N(x, z') <= c[k]", why="taking expectations")
        one_step = averaging_one_variable(H="lambda x: M(k, x)", X="X", k="k", I="1..n", c="c[k]", B="B", s="s")
        t.have("E(exp(s*M(k, X))) <= exp(s^2*c[k]^2/8)*E(exp(s*M(k - 1, X)))", by=one_step)
    t.have("all(J(n, x, y) = [x[j] for j in 1..n] and J(0, x, y) = [y[j] for j in 1..n] for x for y)")
    t.have("M(n, X) = U", "M(0, X) = E(U)")
    in_turn = steps_multiply(a="lambda k: E(exp(s*M(k, X)))", c="lambda k: s^2*c[k]^2/8", n="n")
    t.chain("E(exp(s*U))")
    t.step("= E(exp(s*M(n, X)))")
    t.step("<= exp(sum(s^2*c[k]^2/8 for k in 1..n))*E(exp(s*M(0, X)))", by=in_turn)
    t.step("= exp(s^2*W/8)*exp(s*E(U))")


@theorem("McDiarmid's inequality", source=MCDIARMID)
def mcdiarmid(t: Theorem) -> None:
    """If changing the $i$th argument moves $\\Phi$ by at most $c_i$, then $\\Phi$ has the tails that Hoeffding's
    inequality gives to a sum of variables with ranges $c_i$. The variables need not have the same law."""
    t.use(bounded_influence)
    t.given("eps > 0", "W > 0")
    t.claim("P(U - E(U) >= eps) <= exp(-2*eps^2/W)", "P(E(U) - U >= eps) <= exp(-2*eps^2/W)")

    t.choose("all(abs(Phi(x)) <= B for x)", by=differences_bound(Phi="Phi", c="c", n="n"))
    t.define("s = 4*eps/W")
    t.chain("P(U - E(U) >= eps)")
    t.step("= P(U >= E(U) + eps)")
    t.step("<= exp(-s*(E(U) + eps))*E(exp(s*U))", by=chernoff(s="s"))
    t.step("<= exp(-s*(E(U) + eps))*exp(s^2*W/8)*exp(s*E(U))", by=mcdiarmid_moments(Phi="Phi", c="c", n="n", s="s"))
    t.step("= exp(-2*eps^2/W)")
    t.chain("P(E(U) - U >= eps)")
    t.step("= P(-U >= eps - E(U))")
    t.step("<= exp(-s*(eps - E(U)))*E(exp(-s*U))", by=chernoff(s="s"))
    t.step("<= exp(-s*(eps - E(U)))*exp(s^2*W/8)*exp(-s*E(U))", by=mcdiarmid_moments(Phi="Phi", c="c", n="n", s="-s"))
    t.step("= exp(-2*eps^2/W)")


def _function_of_a_sample(t: Theorem) -> None:
    t.given("sample(Z, Z', D)", "integer(n)", "n >= 1", "c > 0", "0 < delta < 1")
    t.define("r = c*sqrt(n*log(1/delta)/2)")


@theorem("McDiarmid's inequality for a sample", source=MCDIARMID)
def mcdiarmid_sample(t: Theorem) -> None:
    """The form in which the inequality is mostly used: $\\Phi$ depends on the first $n$ points of a sample, and
    replacing one of them moves it by at most $c$."""
    _function_of_a_sample(t)
    t.given("all(Z[j] = Z'[j] for j in 1..n) => Phi(Z) = Phi(Z')")
    t.given("all(abs(Phi(Z[i := z]) - Phi(Z)) <= c for i in 1..n for z)")
    t.claim("P(Phi(Z) <= E(Phi(Z)) + r) >= 1 - delta")

    t.define("Psi(x) = Phi([x(j) for j in Ints])", "U = Psi([Z[i] for i in 1..n])", "W = sum(c^2 for i in 1..n)")
    with t.fix("i in 1..n", "x", "y", "all(x(j) = y(j) for j in 1..n if j != i)"):
        t.define("V = [y(j) for j in Ints]")
        t.have("Psi(x) = Phi(V[i := x(i)])", "abs(Phi(V[i := x(i)]) - Phi(V)) <= c")
        t.have("abs(Psi(x) - Psi(y)) <= c")
    t.have("U = Phi(Z)", "W = n*c^2", "log(1/delta) > 0", "r > 0")
    tail = mcdiarmid(Phi="Psi", X="lambda i: Z[i]", c="lambda i: c", n="n", eps="r")
    t.have("integrable(U)", "P(U - E(U) >= r) <= exp(-2*r^2/W)", by=tail)
    t.have("integrable(Phi(Z))", "E(Phi(Z)) = E(U)")
    t.chain("P(Phi(Z) <= E(Phi(Z)) + r)")
    t.step(">= 1 - P(U - E(U) >= r)", why="passing to the complement")
    t.step(">= 1 - exp(-2*r^2/(n*c^2))")
    t.step("= 1 - delta", why="the choice of $r$")


@theorem("McDiarmid's inequality by counting changes", source=MCDIARMID)
def mcdiarmid_hamming(t: Theorem) -> None:
    """Both conditions hold if $\\Phi$ moves by at most $c$ for each point at which two samples differ."""
    _function_of_a_sample(t)
    t.given("Phi(Z) - Phi(Z') <= c*sum(indicator(Z[j] != Z'[j]) for j in 1..n)")
    t.claim("P(Phi(Z) <= E(Phi(Z)) + r) >= 1 - delta")

    with t.fix("Z", "Z'", "all(Z[j] = Z'[j] for j in 1..n)"):
        t.have("sum(indicator(Z[j] != Z'[j]) for j in 1..n) = 0", "sum(indicator(Z'[j] != Z[j]) for j in 1..n) = 0")
        t.have("Phi(Z) - Phi(Z') <= 0", "Phi(Z') - Phi(Z) <= 0", "Phi(Z) = Phi(Z')")
    with t.fix("Z", "i in 1..n", "z"):
        t.define("V = Z[i := z]")
        t.have("sum(indicator(i = j) for j in 1..n) = 1", by=sum_single(a="i", S="1..n", f="lambda j: 1"))
        t.have("sum(indicator(V[j] != Z[j]) for j in 1..n) <= sum(indicator(i = j) for j in 1..n)")
        t.have("Phi(V) - Phi(Z) <= c", "Phi(Z) - Phi(V) <= c", "abs(Phi(V) - Phi(Z)) <= c")
    t.have("P(Phi(Z) <= E(Phi(Z)) + r) >= 1 - delta", by=mcdiarmid_sample(Phi="Phi", c="c", n="n", delta="delta"))
