"""Learning a class of finite VC dimension

The errors of a class of classifiers are functions with values $0$ and $1$, so the VC inequality bounds the gap between
the training error $\\hat L_n(g)$ and the error rate $L(g)$ over the whole class. With a finite VC dimension, empirical
risk minimisation therefore approaches the best error rate $L_G$ of the class, whatever the law of the data. The chapter
ends with what is known beyond this.
"""

from symslt.derivations.base.elementary import log_monotone
from symslt.derivations.base.events import almost_consequence
from symslt.derivations.base.extrema import sup_over_image
from symslt.derivations.base.inequalities import log_nonnegative
from symslt.derivations.base.limits import squeezed
from symslt.derivations.base.patterns import flipped_patterns, growth_positive
from symslt.derivations.base.sets import image_of_image
from symslt.derivations.base.summability import polynomial_tails
from symslt.derivations.consistency import summable_tails
from symslt.derivations.definitions import deviation_tail, error_rates, finite_vc_dimension, growth_function, shattering
from symslt.derivations.uniform import erm_uniform_deviation
from symslt.derivations.vc_dimension import loss_class_growth, sauer_bounds
from symslt.derivations.vc_learning_lemmas import confidence_radius, log_of_growth
from symslt.derivations.vc_theory import vc_bound, vc_bound_mgf

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import imported, theorem
from symslt.proof.theorem import Theorem

RISK_BOUNDS = 'Rossi 2008, "Risk bounds"'
EXTENSION = 'Rossi 2008, "Extension"'


@setting("A class of classifiers")
def classifiers(s: Setting) -> None:
    s.given("sample(Z, D)", "all(g(x) in {-1, 1} for g in G for x)")
    s.given("all(Y(z) in {-1, 1} for z)")
    s.use(error_rates)
    s.define("Dev(n) = sup(abs(L(g) - L_hat(n, g)) for g in G)")


@setting("Empirical risk minimisation")
def risk_minimiser(s: Setting) -> None:
    """The learner returns a rule of least empirical risk, at every size of the sample."""
    s.use(classifiers)
    s.define("g_hat(n) = A(n, Z)", "L_G = inf(L(g) for g in G)")
    s.given("all(g_hat(k) in G and all(L_hat(k, g_hat(k)) <= L_hat(k, g) for g in G) for k in 1..oo)")


@theorem("The VC inequalities for classifiers", source=RISK_BOUNDS)
def vc_classifier_bound(t: Theorem) -> None:
    """The bounds of the last chapter, for the class $F$ of the errors of the classifiers in $G$."""
    t.use(classifiers, growth_function.at(F="G"))
    t.given("integer(n)", "n >= 1")
    t.claim("all(P(Dev(n) > eps) <= 8*S(n)*exp(-n*eps^2/8) for eps if eps > 0)")
    t.claim("E(Dev(n)) <= sqrt(2*log(2*S(n))/n)")

    t.define("loss(g, z) = indicator(g(X(z)) != Y(z))", "F = {loss(g) for g in G}")
    t.define("gap(f) = abs(E(f(z) for z ~ D) - 1/n*sum(f(Z[i]) for i in 1..n))", "Dev_F = sup(gap(f) for f in F)")
    t.define("picked(z, f) = {i for i in 1..n if f(z[i]) = 1}", "S_F = sup(card({picked(z, f) for f in F}) for z)")
    t.define("errors(z, g) = {i for i in 1..n if g(X(z[i])) != Y(z[i])}")
    with t.fix("f in F", "z"):
        t.choose("g in G", "f = loss(g)")
        t.have("f(z) = loss(g, z)", "f(z) in {0, 1}")
    t.choose("g_0 in G")
    t.have("loss(g_0) in F", "any(f in F for f)")
    with t.fix("Z"):
        t.have("Dev_F = Dev(n)", by=sup_over_image(S="G", h="loss", q="gap"))
    with t.fix("z"):
        t.have(
            "{picked(z, f) for f in F} = {picked(z, loss(g)) for g in G}",
            by=image_of_image(S="G", h="loss", k="picked(z)"),
        )
        t.chain("card({picked(z, f) for f in F})")
        t.step("= card({picked(z, loss(g)) for g in G})")
        t.step("<= card({errors(z, g) for g in G})", by=flipped_patterns(y="lambda i: True"))
        t.step("<= sup(card({errors(u, g) for g in G}) for u)")
        t.step("<= S(n)", by=loss_class_growth)
    t.have("S_F >= 1", by=growth_positive)
    t.have("S_F <= S(n)")
    with t.fix("eps > 0"):
        t.chain("P(Dev(n) > eps)")
        t.step("= P(Dev_F > eps)")
        t.step("<= 8*S_F*exp(-n*eps^2/8)", by=vc_bound(F="F", n="n", eps="eps"))
        t.step("<= 8*S(n)*exp(-n*eps^2/8)")
    t.have("0 <= log(2*S_F)", by=log_nonnegative)
    t.have("log(2*S_F) <= log(2*S(n))", by=log_monotone)
    t.chain("E(Dev(n))")
    t.step("= E(Dev_F)")
    t.step("<= sqrt(2*log(2*S_F)/n)", by=vc_bound_mgf(F="F", n="n"))
    t.step("<= sqrt(2*log(2*S(n))/n)")


@theorem("The deviation in terms of the VC dimension", source=RISK_BOUNDS)
def vc_dimension_bound(t: Theorem) -> None:
    """Sauer's lemma leaves a polynomial in front of the exponential."""
    t.use(classifiers, finite_vc_dimension.at(F="G"))
    t.given("integer(n)", "n >= 1", "eps > 0")
    t.use(growth_function.at(F="G"))
    t.claim("P(Dev(n) > eps) <= 8*(n^V + 1)*exp(-n*eps^2/8)")
    t.claim("V >= 2 and n >= 2 => P(Dev(n) > eps) <= 8*n^V*exp(-n*eps^2/8)")

    t.have("S(n) <= n^V + 1", "V >= 2 and n >= 2 => S(n) <= n^V", by=sauer_bounds(F="G", V="V", n="n"))
    t.have("P(Dev(n) > eps) <= 8*S(n)*exp(-n*eps^2/8)", by=vc_classifier_bound(G="G", n="n"))


@theorem("The VC bound on the risk", source=RISK_BOUNDS)
def vc_risk_bound(t: Theorem) -> None:
    """With high probability, every training error in the class is within about $\\sqrt{V \\log n / n}$ of the true
    error rate. The rule of least training error is within twice that of the best."""
    t.use(classifiers, growth_function.at(F="G"), risk_minimiser)
    t.given("integer(n)", "n >= 1", "0 < delta < 1")
    t.use(shattering.at(F="G"))
    t.define("r = 2*sqrt(2*(log(S(n)) + log(8/delta))/n)")
    t.define("b = 2*sqrt(2*(V*log(n) + log(8/delta))/n)")
    dimension = "V in 2..oo and n >= 2 and all(card(T) <= V for T if shattered(T))"
    t.claim("P(Dev(n) <= r) >= 1 - delta", f"{dimension} => r <= b and P(L(g_hat(n)) <= L_G + 2*b) >= 1 - delta")

    t.have("S(n) >= 1", by=growth_positive)
    t.have("log(S(n)) >= 0", "log(8/delta) > 0", "r > 0")
    t.chain("P(Dev(n) <= r)")
    t.step("= 1 - P(Dev(n) > r)", why="passing to the complement")
    t.step(">= 1 - 8*S(n)*exp(-n*r^2/8)", by=vc_classifier_bound(G="G", n="n"))
    t.step("= 1 - delta", by=confidence_radius(s="S(n)", n="n", delta="delta"), why="the choice of $r$")
    with t.fix("Z"):
        t.have("L(g_hat(n)) - L_G <= 2*Dev(n)", by=erm_uniform_deviation(G="G", g_n="g_hat(n)", L="L", L_n="L_hat(n)"))
    with t.suppose(dimension):
        t.have("S(n) <= n^V", by=sauer_bounds(F="G", V="V", n="n"))
        t.have("log(S(n)) <= V*log(n)", "r <= b")
        t.have("P(L(g_hat(n)) <= L_G + 2*b) >= P(Dev(n) <= r)")
        t.have("r <= b and P(L(g_hat(n)) <= L_G + 2*b) >= 1 - delta")


@theorem("Consistency within a class of finite VC dimension", source='Rossi 2008, "Uniform bound" and "Discussion"')
def vc_consistency(t: Theorem) -> None:
    """The tails are summable over $n$, so the convergence is almost sure. It holds for every law of the data."""
    t.use(classifiers, finite_vc_dimension.at(F="G"), risk_minimiser)
    t.claim("almost(tends(lambda n: Dev(n), 0))", "almost(tends(lambda n: L(g_hat(n)), L_G))")

    with t.fix("eps > 0"):
        with t.fix("n in 1..oo"):
            t.have(
                "P(Dev(n) > eps) <= 8*(n^V + 1)*exp(-n*eps^2/8)", by=vc_dimension_bound(G="G", V="V", n="n", eps="eps")
            )
        t.have("summable(P(Dev(n) > eps) for n in 1..oo)", by=polynomial_tails(V="V", c="eps^2/8", C="8", m="1"))
    with t.fix("n in 1..oo", "Z"):
        t.have("L(g_hat(n)) - L_G <= 2*Dev(n)", by=erm_uniform_deviation(G="G", g_n="g_hat(n)", L="L", L_n="L_hat(n)"))
        t.have("g_hat(n) in G", "L_G <= L(g_hat(n))", "Dev(n) >= 0", "abs(L(g_hat(n)) - L_G) <= 2*Dev(n)")
    t.have("almost(tends(lambda n: Dev(n), 0))", by=summable_tails)
    with t.fix("Z", "tends(lambda n: Dev(n), 0)"):
        t.have("tends(lambda n: L(g_hat(n)), L_G)", by=squeezed(b="Dev", c="2"))
    t.have("almost(tends(lambda n: L(g_hat(n)), L_G))", by=almost_consequence(A="tends(lambda n: Dev(n), 0)"))


@theorem("The mean excess risk", source='Rossi 2008, "Extension"')
def vc_expected_risk(t: Theorem) -> None:
    """On average, empirical risk minimisation is within a constant times $\\sqrt{V \\log n / n}$ of the best rule of
    the class. The lecture leaves the constant open; $5$ will do."""
    t.use(classifiers, finite_vc_dimension.at(F="G"), risk_minimiser)
    t.given("integer(n)", "n >= 2", "V >= 1")
    t.use(growth_function.at(F="G"))
    t.claim("E(L(g_hat(n))) - L_G <= 5*sqrt(V*log(n)/n)")

    with t.fix("Z"):
        t.have("L(g_hat(n)) - L_G <= 2*Dev(n)", by=erm_uniform_deviation(G="G", g_n="g_hat(n)", L="L", L_n="L_hat(n)"))
    t.have("S(n) >= 1", by=growth_positive)
    t.have("S(n) <= n^V + 1", by=sauer_bounds(F="G", V="V", n="n"))
    t.have(
        "0 <= log(2*S(n)) <= 3*V*log(n)", by=log_of_growth(s="S(n)", n="n", V="V"), why="as $2(n^V + 1) \\le n^{3V}$"
    )
    t.chain("E(L(g_hat(n))) - L_G")
    t.step("<= 2*E(Dev(n))", why="taking expectations")
    t.step("<= 2*sqrt(2*log(2*S(n))/n)", by=vc_classifier_bound(G="G", n="n"))
    t.step("<= 2*sqrt(6*V*log(n)/n)")
    t.step("<= 5*sqrt(V*log(n)/n)", why="as $24 \\le 25$")


@imported("Talagrand's tail bound", source=f"{EXTENSION}, with the range of $\\varepsilon$ added")
def talagrand_vc_tail(t: Theorem) -> None:
    """The exponent of Hoeffding's inequality can be kept, with one constant $C$ for all classes, laws and sizes."""
    t.use(deviation_tail)
    t.define("shattered(F, T) = (finite(T) and all(any(all(f(x) = 1 <=> x in U for x in T) for f in F) for U))")
    t.define(
        "small(F, V)"
        " = (F != {} and all(f(x) in {0, 1} for f in F for x) and all(card(T) <= V for T if shattered(F, T)))"
    )
    t.define("bound(C, V, n, eps) = C/(eps*sqrt(n))*(C*n*eps^2/V)^V*exp(-2*n*eps^2)")
    t.claim(
        "any(all(tail(F, D, n, eps) <= bound(C, V, n, eps) for V in 1..oo for F if small(F, V) for D"
        " for n in 1..oo for eps if eps > 0 and n*eps^2 >= C*V) for C if C > 0)"
    )


@imported(
    "When the deviation vanishes",
    source='Rossi 2008, "Necessary conditions", with the first of the two entropies added',
)
def vc_entropy_criterion(t: Theorem) -> None:
    """For one law, what matters is the number $N_n$ of patterns that the class shows on the sample. Over all laws at
    once, it is whether the VC dimension is finite."""
    t.use(deviation_tail, growth_function, shattering)
    t.given("sample(Z, D)", "F != {}", "all(f(x) in {0, 1} for f in F for x)")
    t.define("N(n) = card(patterns(lambda i: Z[i], n))")
    t.define("converges = all(tends(lambda n: tail(F, D, n, eps), 0) for eps if eps > 0)")
    t.claim("converges <=> tends(lambda n: E(log(N(n)))/n, 0)", "converges <=> tends(lambda n: log(E(N(n)))/n, 0)")
    t.claim("law_free(F) <=> bounded_above(card(T) for T if shattered(T))")
