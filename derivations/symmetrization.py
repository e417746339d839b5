"""Symmetrization

A learner picks its function after seeing the data, so a bound for each fixed function is not enough: the sample means
must be close to the true means over a whole class at once. The true means are replaced by means over a second,
imaginary sample, and then that sample is traded for random signs. What is left depends on the class only through its
values at finitely many points.
"""

from symslt.derivations.base.sampling import exchange
from symslt.derivations.concentration import bounded_variance, chebyshev_sum
from symslt.derivations.definitions import uniform_deviation

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import erratum, theorem
from symslt.proof.theorem import Theorem


@setting("A bounded class and a ghost sample")
def bounded_class(s: Setting) -> None:
    s.given("sample(Z, Z', D)", "integer(n)", "n >= 1", "all(a <= f(z) <= a + B for f in F for z)")
    s.given("eps > 0", "n*eps^2 >= 2*B^2")
    s.use(uniform_deviation)
    s.define("mu_n'(f) = 1/n*sum(f(Z'[i]) for i in 1..n)")


@theorem("Symmetrization by a ghost sample", source='Rossi 2008, "Fundamental symmetrization lemma"')
def ghost_symmetrization(t: Theorem) -> None:
    """If a sample mean is far from the true mean, it is likely to be far from the mean of a second sample too."""
    t.use(bounded_class)
    t.claim("P(Dev > eps) <= 2*P(sup(abs(mu_n'(f) - mu_n(f)) for f in F) > eps/2)")

    t.choice("theta = 1/2", "0 < theta < 1", "n*eps^2 >= B^2/(2*(1 - theta)^2)")
    t.define("Gap = sup(abs(mu_n'(f) - mu_n(f)) for f in F)", "d = (1 - theta)*eps")
    with t.fix("f in F"):
        t.chain("P(abs(mu_n'(f) - mu(f)) >= d)")
        t.step("<= sum(Var(f(Z'[i])/n) for i in 1..n)/d^2", by=chebyshev_sum(X="lambda i: f(Z'[i])/n", t="d"))
        t.step("= Var(f(z) for z ~ D)/(n*d^2)")
        t.step("<= B^2/(4*n*d^2)", by=bounded_variance)
        t.step("<= 1/2")
    with t.fix("Z"):
        with t.case("Dev > eps"):
            t.choose("f in F", "abs(mu(f) - mu_n(f)) > eps")
            t.chain("P(Gap > theta*eps)")
            t.step(">= P(abs(mu_n'(f) - mu(f)) < d)", why="the triangle inequality")
            t.step("= 1 - P(abs(mu_n'(f) - mu(f)) >= d)")
            t.step(">= 1/2")
            t.have("indicator(Dev > eps) <= 2*P(Gap > theta*eps)")
        with t.case("Dev <= eps"):
            t.have("indicator(Dev > eps) <= 2*P(Gap > theta*eps)")
    t.say("The chosen function has gone from this last inequality, so it can be averaged over the first sample.")
    t.chain("P(Dev > eps)")
    t.step("<= E(2*P(Gap > theta*eps for Z'))")
    t.step("= 2*P(Gap > theta*eps)")


@erratum("The ghost sample's probability", source='Rossi 2008, "Proof of the lemma"', corrects="ghost_symmetrization")
def erratum_T3(t: Theorem) -> None:
    """The slide, or its transcription, has this inequality the wrong way round. The proof needs $\\ge$, which holds."""
    t.correction(r"$1 - 1/(n\varepsilon^2) \le 1/2$.", r"$1 - 1/(n\varepsilon^2) \ge 1/2$.")
    t.given("integer(n)", "n >= 1", "eps > 0", "n*eps^2 >= 2")
    t.claim("1 - 1/(n*eps^2) <= 1/2")


@theorem("Swapping signs", source='Rossi 2008, "Proof of the lemma"')
def sign_swap(t: Theorem) -> None:
    """Changing the signs of some differences between two samples leaves the joint law of all the differences as it
    is: no bounded function $h$ of them can tell."""
    t.given("sample(Z, Z', D)", "integer(n)", "all(s[i] in {-1, 1} for i in 1..n)", "all(abs(h(u)) <= c for u)")
    t.define("plain = [f(Z[i]) - f(Z'[i]) for i in 1..n for f in F]")
    t.define("signed = [s[i]*(f(Z[i]) - f(Z'[i])) for i in 1..n for f in F]")
    t.claim("E(h(signed)) = E(h(plain))")

    t.say("To change the sign of a difference is to exchange its two points, and the two samples have the same law.")
    t.define("W = [Z'[i] if i in 1..n and s[i] = -1 else Z[i] for i in Ints]")
    t.define("W' = [Z[i] if i in 1..n and s[i] = -1 else Z'[i] for i in Ints]")
    t.chain("E(h(signed))")
    t.step("= E(h([f(W[i]) - f(W'[i]) for i in 1..n for f in F]))")
    t.step("= E(h(plain))", by=exchange(S="{i for i in 1..n if s[i] = -1}", c="c"))


@theorem("Symmetrization by random signs", source='Rossi 2008, "Proof"')
def rademacher_symmetrization(t: Theorem) -> None:
    """Random signs take the place of the ghost sample. The constant $c$ is arbitrary: centring the class at no cost
    is what later sharpens the exponent of the VC bound."""
    t.given("signs(sigma)")
    t.use(bounded_class)
    t.define("R = sup(abs(1/n*sum(sigma[i]*(f(Z[i]) - c) for i in 1..n)) for f in F)")
    t.claim("P(Dev > eps) <= 4*P(R > eps/4)")

    t.define("R' = sup(abs(1/n*sum(sigma[i]*(f(Z'[i]) - c) for i in 1..n)) for f in F)")
    t.define("Gap = sup(abs(mu_n'(f) - mu_n(f)) for f in F)")
    t.define("Signed = sup(abs(1/n*sum(sigma[i]*(f(Z[i]) - f(Z'[i])) for i in 1..n)) for f in F)")
    with t.fix("sigma"):
        exceeds = "lambda u: indicator(sup(abs(1/n*sum(u(i, f) for i in 1..n)) for f in F) > eps/2)"
        t.have("P(Gap > eps/2) = P(Signed > eps/2)", by=sign_swap(s="sigma", h=exceeds, c="1"))
    t.have("Signed <= R + R'", why="the triangle inequality")
    t.chain("P(Dev > eps)")
    t.step("<= 2*P(Gap > eps/2)", by=ghost_symmetrization)
    t.step("= 2*P(Signed > eps/2)", why="averaging over the signs")
    t.step("<= 2*E(indicator(R > eps/4) + indicator(R' > eps/4))", why="a union bound")
    t.step("= 4*P(R > eps/4)", why="the two samples have the same law")
