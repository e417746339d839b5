"""Vapnik-Chervonenkis bounds

An infinite class of functions with values $0$ and $1$ shows only finitely many patterns on a sample. Once random signs
have taken over the randomness, the sample can be held fixed, and a union bound over those patterns does what a union
bound over the rules did for a finite class. If the VC dimension is finite, the number of patterns grows like a power
of $n$, and the exponential tail wins.
"""

from symslt.derivations.base.averages import mean_bounded
from symslt.derivations.base.exponentials import exp_midpoint, exp_of_abs, exp_of_sup, taking_logarithms
from symslt.derivations.base.moments import jensen_exp
from symslt.derivations.base.patterns import growth_positive, patterns_positive
from symslt.derivations.base.sampling import independence
from symslt.derivations.base.sets import in_image
from symslt.derivations.base.sums import sum_congruent, term_below_sum
from symslt.derivations.concentration import chernoff, finite_union_bound, hoeffding_two_sided
from symslt.derivations.definitions import growth_function, uniform_deviation
from symslt.derivations.symmetrization import ghost_symmetrization, rademacher_symmetrization, sign_swap
from symslt.derivations.vc_theory_lemmas import balanced_terms

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

SHARPENED = 'Rossi 2008, "Uniform bound", which is sharpened here'


@setting("A class with values $0$ and $1$")
def binary_class(s: Setting) -> None:
    s.given("integer(n)", "n >= 1", "all(f(z) in {0, 1} for f in F for z)")
    s.use(uniform_deviation)


@theorem("The Vapnik-Chervonenkis inequality", source='Rossi 2008, "Uniform bound" and "In practice?"')
def vc_bound(t: Theorem) -> None:
    """Centring the functions at $c = 1/2$ halves the range of each signed term. That is what gives the exponent
    $n\\varepsilon^2/8$ of the lecture; with $c = 0$ the same proof gives the classical $n\\varepsilon^2/32$."""
    t.given("sample(Z, D)", "signs(sigma)", "eps > 0")
    t.use(binary_class, growth_function)
    t.define("F_Z = patterns(lambda i: Z[i], n)")
    t.claim("P(Dev > eps) <= 8*E(card(F_Z))*exp(-n*eps^2/8)", "P(Dev > eps) <= 8*S(n)*exp(-n*eps^2/8)")

    t.choice("c = 1/2")
    t.define("k = 32*max(c, 1 - c)^2")
    t.define("R = sup(abs(1/n*sum(sigma[i]*(f(Z[i]) - c) for i in 1..n)) for f in F)")
    t.define("T(U) = sum(sigma[i]*(indicator(i in U) - c)/n for i in 1..n)", "w = max(c, 1 - c)/n")
    terms = hoeffding_two_sided(X="lambda i: sigma[i]*(indicator(i in U) - c)/n", a="lambda i: -w", b="lambda i: w")
    with t.fix("U") as one_pattern:
        t.have("sum((2*w)^2 for i in 1..n) = 4*n*w^2")
        t.chain("P(abs(T(U)) >= eps/4)")
        t.step("= P(abs(T(U) - E(T(U))) >= eps/4)", why="the signs are fair")
        t.step("<= 2*exp(-2*(eps/4)^2/sum((2*w)^2 for i in 1..n))", by=terms)
        t.step("= 2*exp(-n*eps^2/k)")
    t.say("Given the sample, a function matters only through its pattern, and the patterns are not random.")
    with t.fix("Z") as given_the_sample:
        t.have("any(U in F_Z for U)", by=patterns_positive)
        with t.fix("sigma", "R > eps/4"):
            t.choose("f in F", "abs(1/n*sum(sigma[i]*(f(Z[i]) - c) for i in 1..n)) > eps/4")
            t.define("U_f = {i for i in 1..n if f(Z[i]) = 1}")
            t.have("U_f in F_Z", "T(U_f) = 1/n*sum(sigma[i]*(f(Z[i]) - c) for i in 1..n)")
            t.have("any(abs(T(U)) >= eps/4 for U in F_Z)")
        t.chain("P(R > eps/4)")
        t.step("<= P(any(abs(T(U)) >= eps/4 for U in F_Z))")
        t.step("<= sum(P(abs(T(U)) >= eps/4) for U in F_Z)", by=finite_union_bound)
        t.step("<= sum(2*exp(-n*eps^2/k) for U in F_Z)", by=one_pattern)
        t.step("= 2*card(F_Z)*exp(-n*eps^2/k)")
    with t.case("n*eps^2 >= 2"):
        t.chain("P(Dev > eps)")
        t.step("<= 4*P(R > eps/4 for sigma for Z)", by=rademacher_symmetrization(a="0", B="1", c="c"))
        t.step("= 4*P(R > eps/4 for Z for sigma)", by="fubini")
        t.step("<= 4*E(2*card(F_Z)*exp(-n*eps^2/k))", by=given_the_sample)
        t.step("= 8*E(card(F_Z))*exp(-n*eps^2/k)")
    with t.case("n*eps^2 < 2"):
        t.have("card(F_Z) >= 1", by=patterns_positive)
        t.have("P(Dev > eps) <= 1 <= E(card(F_Z))", "8*exp(-n*eps^2/k) >= 1")
        t.have("P(Dev > eps) <= 8*E(card(F_Z))*exp(-n*eps^2/k)")
    t.have("card(F_Z) <= S(n)", "E(card(F_Z)) <= S(n)")
    t.have("P(Dev > eps) <= 8*E(card(F_Z))*exp(-n*eps^2/k)", "P(Dev > eps) <= 8*S(n)*exp(-n*eps^2/k)")


def _ghost_gaps(t: Theorem) -> None:
    t.define("Gap = sup(abs(1/n*sum(f(Z'[i]) for i in 1..n) - mu_n(f)) for f in F)")
    t.define("Signed = sup(abs(1/n*sum(sigma[i]*(f(Z[i]) - f(Z'[i])) for i in 1..n)) for f in F)")


@theorem("The VC inequality by the ghost sample", source='Rossi 2008, "Back to the proof of the VC theorem"')
def vc_bound_ghost(t: Theorem) -> None:
    """The lecture's own route counts the patterns on the sample and its ghost together. These patterns are random, so
    the union bound has to wait until both samples are fixed and only the signs are left."""
    t.given("sample(Z, Z', D)", "signs(sigma)", "eps > 0")
    t.use(binary_class, growth_function)
    t.claim("P(Dev > eps) <= 4*S(2*n)*exp(-n*eps^2/8)")

    _ghost_gaps(t)
    t.define("J(i) = Z[i] if i <= n else Z'[i - n]", "F_J = patterns(J, 2*n)")
    t.define("d(U, i) = indicator(i in U) - indicator(i + n in U)", "T(U) = sum(sigma[i]*d(U, i)/n for i in 1..n)")
    terms = hoeffding_two_sided(X="lambda i: sigma[i]*d(U, i)/n", a="lambda i: -1/n", b="lambda i: 1/n")
    with t.fix("U") as one_pattern:
        t.have("sum((2/n)^2 for i in 1..n) = 4/n")
        t.chain("P(abs(T(U)) >= eps/2)")
        t.step("= P(abs(T(U) - E(T(U))) >= eps/2)", why="the signs are fair")
        t.step("<= 2*exp(-2*(eps/2)^2/sum((2/n)^2 for i in 1..n))", by=terms)
        t.step("= 2*exp(-n*eps^2/8)")
    with t.fix("Z", "Z'") as given_the_samples:
        t.have("any(U in F_J for U)", by=patterns_positive)
        t.have("card(F_J) <= S(2*n)")
        with t.fix("sigma", "Signed > eps/2"):
            t.choose("f in F", "abs(1/n*sum(sigma[i]*(f(Z[i]) - f(Z'[i])) for i in 1..n)) > eps/2")
            t.define("U_f = {i for i in 1..2*n if f(J(i)) = 1}")
            t.have("U_f in F_J", by=in_image(a="f"))
            with t.fix("i in 1..n"):
                t.have("d(U_f, i) = f(Z[i]) - f(Z'[i])", "sigma[i]*d(U_f, i)/n = sigma[i]*(f(Z[i]) - f(Z'[i]))/n")
            t.chain("T(U_f)")
            t.step("= sum(sigma[i]*(f(Z[i]) - f(Z'[i]))/n for i in 1..n)", by=sum_congruent)
            t.step("= 1/n*sum(sigma[i]*(f(Z[i]) - f(Z'[i])) for i in 1..n)")
            t.have("any(abs(T(U)) >= eps/2 for U in F_J)")
        t.chain("P(Signed > eps/2)")
        t.step("<= P(any(abs(T(U)) >= eps/2 for U in F_J))")
        t.step("<= sum(P(abs(T(U)) >= eps/2) for U in F_J)", by=finite_union_bound)
        t.step("<= sum(2*exp(-n*eps^2/8) for U in F_J)", by=one_pattern)
        t.step("<= 2*S(2*n)*exp(-n*eps^2/8)")
    with t.fix("sigma"):
        exceeds = "lambda u: indicator(sup(abs(1/n*sum(u(i, f) for i in 1..n)) for f in F) > eps/2)"
        t.have("P(Gap > eps/2) = P(Signed > eps/2)", by=sign_swap(s="sigma", h=exceeds, c="1"))
    with t.case("n*eps^2 >= 2"):
        t.chain("P(Dev > eps)")
        t.step("<= 2*P(Gap > eps/2)", by=ghost_symmetrization(a="0", B="1"))
        t.step("= 2*P(Signed > eps/2 for sigma for Z for Z')", why="averaging over the signs")
        t.step("= 2*P(Signed > eps/2 for Z for sigma for Z')", by="fubini")
        t.step("= 2*P(Signed > eps/2 for Z for Z' for sigma)", by="fubini")
        t.step("<= 4*S(2*n)*exp(-n*eps^2/8)", by=given_the_samples)
    with t.case("n*eps^2 < 2"):
        t.have("S(2*n) >= 1", by=growth_positive)
        t.have("P(Dev > eps) <= 1", "4*exp(-n*eps^2/8) >= 1")
        t.have("P(Dev > eps) <= 4*S(2*n)*exp(-n*eps^2/8)")


@theorem("Symmetrization of exponential moments", source=SHARPENED)
def exponential_symmetrization(t: Theorem) -> None:
    """Jensen's inequality brings in the ghost sample at no cost in probability, where `ghost_symmetrization` lost a
    factor of two and half of the margin."""
    t.given("signs(sigma)", "sample(Z, Z', D)", "s > 0")
    t.use(binary_class)
    t.define("R = sup(abs(1/n*sum(sigma[i]*(f(Z[i]) - c) for i in 1..n)) for f in F)")
    t.claim("E(exp(s*Dev)) <= E(exp(2*s*R))")

    _ghost_gaps(t)
    t.define("R' = sup(abs(1/n*sum(sigma[i]*(f(Z'[i]) - c) for i in 1..n)) for f in F)")
    with t.fix("Z"):
        with t.fix("f in F"):
            t.chain("abs(mu(f) - mu_n(f))")
            t.step("= abs(E(1/n*sum(f(Z'[i]) for i in 1..n) - mu_n(f)))")
            t.step("<= E(Gap)")
        t.have("Dev <= E(Gap)")
        t.chain("exp(s*Dev)")
        t.step("<= exp(E(s*Gap))")
        t.step("<= E(exp(s*Gap))", by=jensen_exp)
    with t.fix("sigma"):
        t.have("all(abs(1/n*sum(sigma[i]*(f(Z[i]) - f(Z'[i])) for i in 1..n)) <= 1 for f in F)", by=mean_bounded)
        t.have("all(abs(1/n*sum(f(Z[i]) - f(Z'[i]) for i in 1..n)) <= 1 for f in F)", by=mean_bounded)
        t.have("Gap <= 1", "Signed <= 1")
        moment = "lambda u: exp(s*min(sup(abs(1/n*sum(u(i, f) for i in 1..n)) for f in F), 1))"
        t.chain("E(exp(s*Gap))")
        t.step("= E(exp(s*min(Gap, 1)))")
        t.step("= E(exp(s*min(Signed, 1)))", by=sign_swap(s="sigma", h=moment, c="exp(s)"))
        t.step("= E(exp(s*Signed))")
    with t.fix("sigma", "Z", "Z'"):
        t.chain("exp(s*Signed)")
        t.step("<= exp(s*(R + R'))", why="the triangle inequality")
        t.step("<= (exp(2*s*R) + exp(2*s*R'))/2", by=exp_midpoint(x="s*R", y="s*R'"))
    t.chain("E(exp(s*Dev))")
    t.step("<= E(exp(s*Gap))")
    t.step("= E(exp(s*Signed))", why="averaging over the signs")
    t.step("<= E((exp(2*s*R) + exp(2*s*R'))/2)")
    t.step("= E(exp(2*s*R))", why="the two samples have the same law")


@theorem("A sharper VC inequality, and the mean deviation", source=SHARPENED)
def vc_bound_mgf(t: Theorem) -> None:
    """A maximum of exponentials is at most their sum. This form of the union bound gives four times the exponent of
    `vc_bound`, and bounds the mean of the deviation as well."""
    t.given("sample(Z, D)", "signs(sigma)")
    t.use(binary_class, growth_function)
    t.claim("all(P(Dev > eps) <= 2*S(n)*exp(-n*eps^2/2) for eps if eps > 0)", "E(Dev) <= sqrt(2*log(2*S(n))/n)")

    t.define("F_Z = patterns(lambda i: Z[i], n)", "T(U) = sum(sigma[i]*(indicator(i in U) - 1/2)/n for i in 1..n)")
    t.define("R = sup(abs(1/n*sum(sigma[i]*(f(Z[i]) - 1/2) for i in 1..n)) for f in F)")
    t.have("S(n) >= 1", by=growth_positive)
    t.have("card(F_Z) <= S(n)")
    with t.fix("u", "U") as one_pattern:
        t.chain("E(exp(u*T(U)))")
        t.step("= prod(E(exp(u*sigma[i]*(indicator(i in U) - 1/2)/n)) for i in 1..n)", by=independence)
        t.step("<= prod(exp(u^2/(8*n^2)) for i in 1..n)", why="$\\cosh x \\le e^{x^2/2}$")
        t.step("= exp(u^2/(8*n))")
    with t.fix("s > 0") as moments:
        t.define("q(U) = exp(2*s*T(U)) + exp(-2*s*T(U))")
        with t.fix("Z"):
            with t.fix("sigma"):
                t.define("Q = sum(q(U) for U in F_Z)")
                with t.fix("f in F"):
                    t.define("U_f = {i for i in 1..n if f(Z[i]) = 1}")
                    t.have("U_f in F_Z", "T(U_f) = 1/n*sum(sigma[i]*(f(Z[i]) - 1/2) for i in 1..n)")
                    t.chain("exp(2*s*abs(1/n*sum(sigma[i]*(f(Z[i]) - 1/2) for i in 1..n)))")
                    t.step("= exp(2*s*abs(T(U_f)))")
                    t.step("<= q(U_f)", by=exp_of_abs(s="2*s", x="T(U_f)"))
                    t.step("<= Q", by=term_below_sum(S="F_Z", f="q", a="U_f"))
                t.have("exp(2*s*R) <= Q", by=exp_of_sup(s="2*s", c="Q"))
            t.chain("E(exp(2*s*R))")
            t.step("<= E(sum(q(U) for U in F_Z))")
            t.step("= sum(E(q(U)) for U in F_Z)", why="linearity")
            t.step("= sum(E(exp(2*s*T(U))) + E(exp(-2*s*T(U))) for U in F_Z)")
            t.step("<= sum(2*exp(s^2/(2*n)) for U in F_Z)", by=one_pattern)
            t.step("<= 2*S(n)*exp(s^2/(2*n))")
        t.chain("E(exp(s*Dev))")
        t.step("<= E(exp(2*s*R) for sigma for Z)", by=exponential_symmetrization(c="1/2"))
        t.step("= E(exp(2*s*R) for Z for sigma)", by="fubini")
        t.step("<= 2*S(n)*exp(s^2/(2*n))")
    with t.fix("eps > 0"):
        t.chain("P(Dev > eps)")
        t.step("<= P(Dev >= eps)")
        t.step("<= exp(-n*eps^2)*E(exp(n*eps*Dev))", by=chernoff(s="n*eps"))
        t.step("<= exp(-n*eps^2)*2*S(n)*exp(n*eps^2/2)", by=moments(s="n*eps"))
        t.step("= 2*S(n)*exp(-n*eps^2/2)")
    t.have("log(2*S(n)) > 0")
    t.define("s_0 = sqrt(2*n*log(2*S(n)))")
    t.have("s_0 > 0")
    t.chain("exp(s_0*E(Dev))")
    t.step("<= E(exp(s_0*Dev))", by=jensen_exp(X="s_0*Dev"))
    t.step("<= 2*S(n)*exp(s_0^2/(2*n))", by=moments(s="s_0"))
    t.chain("E(Dev)")
    t.step("<= log(2*S(n))/s_0 + s_0/(2*n)", by=taking_logarithms(s="s_0", x="E(Dev)", c="2*S(n)", y="s_0^2/(2*n)"))
    t.step("= sqrt(2*log(2*S(n))/n)", by=balanced_terms(l="log(2*S(n))", n="n"))
