"""Capacity control

No class of finite VC dimension comes close to the Bayes risk for every law, so a consistent learner needs a sequence of
classes $G_j$. A sieve moves along the sequence on a fixed schedule, slowly enough for the VC bound to keep up.
Structural risk minimisation lets the data choose, by adding to the empirical risk of each class a penalty that
grows with its VC dimension $V_j$. The penalty is just large enough for the VC bounds of all the classes to add up.
"""

from symslt.derivations.base.bounds import below_sup, within_every_margin
from symslt.derivations.base.events import either_event
from symslt.derivations.base.extrema import below_inf
from symslt.derivations.base.limits import eventually_within
from symslt.derivations.base.series import comparison_test, geometric_series, series_nonnegative
from symslt.derivations.base.summability import polynomial_tails, subexponential_tails
from symslt.derivations.capacity_lemmas import (
    above_the_root,
    clipped_target,
    close_roots,
    penalty_cancels,
    penalty_vanishes,
    power_average_triangle,
    power_mean_triangle,
    power_risk_finite,
    power_schedule,
    powers_add_up,
    sign_class,
    slower_tail,
)
from symslt.derivations.concentration import union_bound
from symslt.derivations.consistency import complete_convergence
from symslt.derivations.definitions import error_rates
from symslt.derivations.uniform import erm_uniform_deviation
from symslt.derivations.uniform_lemmas import almost_both, settling_surely
from symslt.derivations.vc_dimension import linear_class_vc
from symslt.derivations.vc_learning import vc_dimension_bound

from symslt.proof.definitions import Definition, Setting, definition, setting
from symslt.proof.derivation import erratum, imported, theorem
from symslt.proof.theorem import Theorem

CLIPPING = 'Lugosi and Zeger 1995, restated from the outline in Rossi 2008, "Regression"'
NETWORKS = 'Rossi 2008, "Neural networks"'


@setting("A sequence of classes")
def sequence_of_classes(s: Setting) -> None:
    """Each class has a finite VC dimension, and a learner may pick from any of them."""
    s.given("sample(Z, D)", "all(g(x) in {-1, 1} for j in 1..oo for g in G[j] for x)")
    s.define("shattered(j, T) = (finite(T) and all(any(all(f(x) = 1 <=> x in U for x in T) for f in G[j]) for U))")
    s.given("all(any(g in G[j] for g) and V[j] in 0..oo for j in 1..oo)")
    s.given("all(all(card(T) <= V[j] for T if shattered(j, T)) for j in 1..oo)")
    s.given("all(Y(z) in {-1, 1} for z)")
    s.use(error_rates)
    s.define("L_G(j) = inf(L(g) for g in G[j])", "g_hat(n) = A(n, Z)")


DEVIATION = "Dev(j, n) = sup(abs(L(g) - L_hat(n, g)) for g in G[j])"


@theorem("Consistency of a sieve", source='Rossi 2008, "Increasing complexity/capacity" and "Proof"')
def sieve_consistency(t: Theorem) -> None:
    """With $n$ observations, minimise the empirical risk over the class number $k_n$. The approximation error vanishes
    because $k_n$ grows, and the estimation error because it grows slowly. If $L^*$ is the Bayes risk, and the classes
    approach it for every law, then the learner is universally strongly consistent."""
    t.use(sequence_of_classes)
    t.given("tends(lambda j: L_G(j), L_star)", "all(k[n] in 1..oo for n in 1..oo)")
    t.given("all(any(all(k[n] >= j for n in m..oo) for m in 1..oo) for j in 1..oo)")
    t.given("tends(lambda n: V[k[n]]*log(n)/n, 0)")
    t.given("all(g_hat(n) in G[k[n]] and all(L_hat(n, g_hat(n)) <= L_hat(n, g) for g in G[k[n]]) for n in 1..oo)")
    t.claim("almost(tends(lambda n: L(g_hat(n)), L_star))")

    t.define(DEVIATION)
    minimiser = erm_uniform_deviation(G="G[k[n]]", g_n="g_hat(n)", L="L", L_n="L_hat(n)")
    with t.fix("eps > 0"):
        t.choose("i in 1..oo", "all(abs(L_G(j) - L_star) <= eps/2 for j in i..oo)", by=eventually_within)
        t.choose("m in 1..oo", "all(k[n] >= i for n in m..oo)")
        with t.fix("n in m..oo"):
            t.have("k[n] in i..oo", "any(g in G[k[n]] for g)", "abs(L_G(k[n]) - L_star) <= eps/2")
            with t.fix("Z"):
                t.have("g_hat(n) in G[k[n]]", "L_G(k[n]) <= L(g_hat(n))")
                t.have("L(g_hat(n)) - L_G(k[n]) <= 2*Dev(k[n], n)", by=minimiser)
                t.have("abs(L(g_hat(n)) - L_star) > eps => Dev(k[n], n) > eps/4")
            t.chain("P(abs(L(g_hat(n)) - L_star) > eps)")
            t.step("<= P(Dev(k[n], n) > eps/4)", why="the approximation error is at most $\\varepsilon/2$")
            bound = vc_dimension_bound(G="G[k[n]]", V="V[k[n]]", n="n", eps="eps/4")
            t.step("<= 8*(n^V[k[n]] + 1)*exp(-n*eps^2/128)", by=bound)
        tails = subexponential_tails(V="lambda n: V[k[n]]", c="eps^2/128", C="8", m="m")
        t.have("summable(P(abs(L(g_hat(n)) - L_star) > eps) for n in 1..oo)", by=tails)
    t.have("almost(tends(lambda n: L(g_hat(n)), L_star))", by=complete_convergence)


@setting("Signs of trigonometric polynomials")
def trigonometric_classes(s: Setting) -> None:
    s.given("sample(Z, D)", "all(0 <= X(z) < 1 for z)")
    s.given("all(Y(z) in {-1, 1} for z)")
    s.use(error_rates)
    s.define("phi(i, x) = sin(pi*i*x) if i/2 in Ints else cos(pi*(i - 1)*x)")
    s.define("h(j, w, x) = 1 if sum(w[i]*phi(i, x) for i in 1..2*j + 1) >= 0 else -1", "G(j) = {h(j, w) for w}")
    s.define("L_G(j) = inf(L(g) for g in G(j))", "L_star = inf(L(g) for g if all(g(x) in {-1, 1} for x))")


@imported(
    "Trigonometric classifiers approach the Bayes risk", source='Rossi 2008, "In practice", with the input $1$ left out'
)
def fourier_approximation(t: Theorem) -> None:
    """The class $G(j)$ holds the signs of the trigonometric polynomials of period $1$ and degree $j$, which are dense
    on the circle. The input $1$ must be left out, since they cannot tell it from $0$."""
    t.use(trigonometric_classes)
    t.claim("tends(lambda j: L_G(j), L_star)")


@theorem("A universally consistent learner", source='Rossi 2008, "In practice"')
def fourier_sieve(t: Theorem) -> None:
    """The class $G(j)$ has VC dimension at most $2j + 1$, so a degree that grows like a power of $n$ below the first
    makes a strongly consistent sieve, for every law of the data."""
    t.use(trigonometric_classes)
    t.define(
        "shattered(j, T) = (finite(T) and all(any(all(f(x) = 1 <=> x in U for x in T) for f in G(j)) for U))",
        "k(n) = ceil(n^a)",
        "g_hat(n) = A(n, Z)",
    )
    t.given("0 < a < 1")
    t.given("all(g_hat(n) in G(k(n)) and all(L_hat(n, g_hat(n)) <= L_hat(n, g) for g in G(k(n))) for n in 1..oo)")
    t.claim("all(all(card(T) <= 2*j + 1 for T if shattered(j, T)) for j in 1..oo)")
    t.claim("almost(tends(lambda n: L(g_hat(n)), L_star))")

    schedule = power_schedule(a="a")
    t.have("all(k(n) in 1..oo for n in 1..oo)", "tends(lambda n: (2*k(n) + 1)*log(n)/n, 0)", by=schedule)
    t.have("all(any(all(k(n) >= j for n in m..oo) for m in 1..oo) for j in 1..oo)", by=schedule)
    t.have("tends(lambda j: L_G(j), L_star)", by=fourier_approximation)
    signs = sign_class(s="lambda w, x: sum(w[i]*phi(i, x) for i in 1..2*j + 1)")
    with t.fix("j in 1..oo"):
        t.have(
            "all(any(all(g(x) = 1 <=> sum(w[i]*phi(i, x) for i in 1..2*j + 1) >= 0 for x) for w) for g in G(j))",
            by=signs,
        )
        t.have("any(g in G(j) for g)", by=signs)
        t.have("all(card(T) <= 2*j + 1 for T if shattered(j, T))", by=linear_class_vc(F="G(j)", phi="phi", p="2*j + 1"))
    with t.fix("j in 1..oo"):
        t.have("any(g in G(j) for g)", "all(g(x) in {-1, 1} for g in G(j) for x)", by=signs)
    sieve = sieve_consistency(G="G", V="lambda j: 2*j + 1", k="k", A="A", L_star="L_star")
    t.have("almost(tends(lambda n: L(g_hat(n)), L_star))", by=sieve)


@definition("Risks for a power cost")
def power_risks(d: Definition) -> None:
    """A rule $g$ pays the $p$th power of its distance from a target $y$."""
    d.fix("X", "D", "Z", "p")
    d.means("L(g, y)", "E(abs(g(X(z)) - y(z))^p for z ~ D)", notation="L_{#2}(#1)")
    d.means("L_hat(n, g, y)", "1/n*sum(abs(g(X(Z[i])) - y(Z[i]))^p for i in 1..n)", notation=r"\hat L_{#1, #3}(#2)")


@theorem("Passing through a clipped target", source=CLIPPING)
def clipping_detour(t: Theorem) -> None:
    """Let the target $y$ be close to $Y$, and let the empirical risks for $y$ be close to the true ones. By Minkowski's
    inequality, each of the six passages between the four risks adds at most $c$ to a $p$th root."""
    t.given("sequence(Z)", "p >= 1", "n in 1..oo", "r > 0", "c > 0")
    t.use(power_risks)
    t.given("E(abs(Y(z) - y(z))^p for z ~ D) <= c^p", "1/n*sum(abs(Y(Z[i]) - y(Z[i]))^p for i in 1..n) <= c^p")
    t.given("abs(L(g, y) - L_hat(n, g, y)) <= c^p", "abs(L(h, y) - L_hat(n, h, y)) <= c^p")
    t.given("L(g, Y) <= r^p", "L_hat(n, h, Y) <= L_hat(n, g, Y)")
    t.claim("L(h, Y) <= (r + 6*c)^p")

    t.have(
        "L(g, y) <= (r + c)^p",
        by=power_mean_triangle(
            w="lambda z: g(X(z)) - y(z)", u="lambda z: g(X(z)) - Y(z)", v="lambda z: Y(z) - y(z)", a="r", b="c"
        ),
    )
    t.have("L_hat(n, g, y) <= (r + 2*c)^p", by=powers_add_up(a="r + c", b="c"))
    t.have(
        "L_hat(n, g, Y) <= (r + 3*c)^p",
        by=power_average_triangle(
            w="lambda i: g(X(Z[i])) - Y(Z[i])",
            u="lambda i: g(X(Z[i])) - y(Z[i])",
            v="lambda i: Y(Z[i]) - y(Z[i])",
            a="r + 2*c",
            b="c",
        ),
    )
    t.have(
        "L_hat(n, h, y) <= (r + 4*c)^p",
        by=power_average_triangle(
            w="lambda i: h(X(Z[i])) - y(Z[i])",
            u="lambda i: h(X(Z[i])) - Y(Z[i])",
            v="lambda i: Y(Z[i]) - y(Z[i])",
            a="r + 3*c",
            b="c",
        ),
    )
    t.have("L(h, y) <= (r + 5*c)^p", by=powers_add_up(a="r + 4*c", b="c"))
    t.have(
        "L(h, Y) <= (r + 6*c)^p",
        by=power_mean_triangle(
            w="lambda z: h(X(z)) - Y(z)", u="lambda z: h(X(z)) - y(z)", v="lambda z: Y(z) - y(z)", a="r + 5*c", b="c"
        ),
    )


@theorem("The excess risk, through a clipped target", source=CLIPPING)
def clipped_excess(t: Theorem) -> None:
    """Compare the rule $h$ of least empirical risk with one that nearly has the least risk."""
    t.given("sequence(Z)", "p >= 1", "n in 1..oo", "c > 0")
    t.use(power_risks)
    t.given("E(abs(Y(z) - y(z))^p for z ~ D) <= c^p", "1/n*sum(abs(Y(Z[i]) - y(Z[i]))^p for i in 1..n) <= c^p")
    t.given("sup(abs(L(g, y) - L_hat(n, g, y)) for g in G) <= c^p", "all(L(g, Y) >= 0 for g in G)")
    t.given("h in G", "all(L_hat(n, h, Y) <= L_hat(n, g, Y) for g in G)")
    t.define("L_G = inf(L(g, Y) for g in G)")
    t.claim("abs(L(h, Y)^(1/p) - L_G^(1/p)) <= 7*c")

    t.have("0 <= L_G <= L(h, Y)", "all(abs(L(g, y) - L_hat(n, g, y)) <= c^p for g in G)")
    t.have("L_G < (L_G^(1/p) + c)^p", by=above_the_root(l="L_G"))
    t.choose("f in G", "L(f, Y) < (L_G^(1/p) + c)^p")
    t.have("L(h, Y) <= (L_G^(1/p) + 7*c)^p", by=clipping_detour(g="f", h="h", y="y", r="L_G^(1/p) + c", c="c", Y="Y"))
    t.have("abs(L(h, Y)^(1/p) - L_G^(1/p)) <= 7*c", by=close_roots(x="L(h, Y)", l="L_G", c="7*c"))


@theorem("Unbounded targets", source=CLIPPING)
def target_clipping(t: Theorem) -> None:
    """Sieves work for regression too, and it is enough to control the uniform deviation for bounded targets. Cut the
    target off where what is left has a small moment; as in the strong law, its empirical moment is then small as
    well."""
    t.given("sample(Z, D)", "p >= 1", "integrable(abs(Y(z))^p for z ~ D)")
    t.use(power_risks)
    t.define("Dev(n, y) = sup(abs(L(g, y) - L_hat(n, g, y)) for g in G[n])", "L_G(n) = inf(L(g, Y) for g in G[n])")
    t.define("g_hat(n) = A(n, Z)")
    t.given("all(abs(g(x)) <= B[n] for n in 1..oo for g in G[n] for x)")
    t.given("all(g_hat(n) in G[n] and all(L_hat(n, g_hat(n), Y) <= L_hat(n, g, Y) for g in G[n]) for n in 1..oo)")
    t.given("all(almost(tends(lambda n: Dev(n, y), 0)) for y for k if all(abs(y(z)) <= k for z))")
    t.claim("almost(tends(lambda n: L(g_hat(n), Y)^(1/p) - L_G(n)^(1/p), 0))")

    t.define("excess(n) = L(g_hat(n), Y)^(1/p) - L_G(n)^(1/p)")
    with t.fix("n in 1..oo", "g in G[n]"):
        t.have("L(g, Y) >= 0", by=power_risk_finite(g="lambda z: g(X(z))", y="Y", B="B[n]"))
    with t.fix("n in 1..oo", "Z"):
        t.have("g_hat(n) in G[n]", "any(g in G[n] for g)", "0 <= L_G(n) <= L(g_hat(n), Y)")
    with t.fix("eps > 0"):
        t.define("c = eps/7", "rest(n, y) = 1/n*sum(abs(Y(Z[i]) - y(Z[i]))^p for i in 1..n)")
        t.define("small(y) = any(all(rest(n, y) <= c^p for n in m..oo) for m in 1..oo)")
        clipped = clipped_target(Y="Y", p="p", d="c^p")
        t.define("cut(k) = (lambda z: Y(z) if abs(Y(z)) <= k else 0)")
        t.have("all(integrable(abs(Y(z) - cut(k)(z))^p for z ~ D) for k)", by=clipped)
        t.choose("l in 1..oo", "E(abs(Y(z) - cut(l)(z))^p for z ~ D) <= c^p", "almost(small(cut(l)))", by=clipped)
        t.define("y = cut(l)")
        t.have("all(abs(y(z)) <= l for z)")
        t.have("almost(tends(lambda n: Dev(n, y), 0))")
        with t.fix("Z", "tends(lambda n: Dev(n, y), 0)", "small(y)"):
            t.choose("i in 1..oo", "all(abs(Dev(n, y)) <= c^p for n in i..oo)", by=eventually_within)
            t.choose("j in 1..oo", "all(rest(n, y) <= c^p for n in j..oo)")
            with t.fix("n in i + j..oo"):
                t.have("n in 1..oo", "abs(Dev(n, y)) <= c^p", "rest(n, y) <= c^p", "g_hat(n) in G[n]")
                t.have("abs(excess(n)) <= eps", by=clipped_excess(G="G[n]", h="g_hat(n)", y="y", Y="Y", c="c", n="n"))
            t.exhibit("any(all(abs(excess(n)) <= eps for n in m..oo) for m in 1..oo)", "m = i + j")
        t.have(
            "almost(any(all(abs(excess(n)) <= eps for n in m..oo) for m in 1..oo))",
            by=almost_both(A="tends(lambda n: Dev(n, y), 0)", B="small(y)"),
        )
    t.have("almost(tends(lambda n: excess(n), 0))", by=settling_surely(U="excess", l="0"))


@setting("Networks with one hidden layer")
def sigmoid_networks(s: Setting) -> None:
    """An input has $d$ coordinates. The sigmoid $\\phi$ rises from $0$ to $1$, and a network adds up $k$ units with the
    output weights $c$."""
    s.given("d in 1..oo", "p >= 1", "all(phi(u) <= phi(v) for u for v if u <= v)")
    s.given("tends(lambda j: phi(-j), 0)", "tends(lambda j: phi(j), 1)")
    s.define(
        "network(k, w, c) = (lambda x: c[0] + sum(c[j]*phi(w[j, 0] + sum(w[j, i]*x[i] for i in 1..d)) for j in 1..k))"
    )
    s.define("X(z) = [coordinate(z, i) for i in 1..d]")


@imported("Universal approximation", source=f"Hornik, Stinchcombe and White 1989, as quoted in {NETWORKS}")
def universal_approximation(t: Theorem) -> None:
    """Such networks are dense in $L^p$, for every law of the input."""
    t.use(sigmoid_networks)
    t.given("integrable(abs(f(X(z)))^p for z ~ D)", "eps > 0")
    t.claim("any(E(abs(f(X(z)) - network(k, w, c)(X(z)))^p for z ~ D) < eps for k in 1..oo for w for c)")


@imported(
    "Consistency of neural networks",
    source=f"Lugosi and Zeger 1995, as quoted in {NETWORKS}, with strong consistency and the tolerance added",
)
def network_consistency(t: Theorem) -> None:
    """Minimise the empirical risk, to within $r_n \\to 0$, over the networks of $k_n$ units whose output weights, the
    bias included, have absolute sum at most $\\beta_n$. Both must grow, and slowly."""
    t.given("sample(Z, D)")
    t.use(sigmoid_networks, power_risks)
    t.define(
        "G(n) = {network(k[n], w, c) for w for c if sum(abs(c[j]) for j in 0..k[n]) <= beta[n]}", "g_hat(n) = A(n, Z)"
    )
    t.define("L_star = inf(L(g, Y) for g if integrable(abs(g(X(z)))^p for z ~ D))")
    t.given("integrable(abs(Y(z))^p for z ~ D)", "all(k[n] in 1..oo and beta[n] > 0 for n in 1..oo)")
    t.given("all(any(all(k[n] >= j and beta[n] >= j for n in m..oo) for m in 1..oo) for j in 1..oo)")
    t.given("tends(lambda n: k[n]*beta[n]^(2*p)*log(k[n]*beta[n])/n, 0)")
    t.given("tends(lambda n: r[n], 0)", "all(g_hat(n) in G(n) for n in 1..oo)")
    t.given("all(L_hat(n, g_hat(n), Y) <= L_hat(n, g, Y) + r[n] for n in 1..oo for g in G(n))")
    t.claim("tends(lambda n: E(L(g_hat(n), Y)), L_star)")
    t.claim("a > 0 and tends(lambda n: beta[n]^(2*p)/n^(1 - a), 0) => almost(tends(lambda n: L(g_hat(n), Y), L_star))")


@theorem("The SRM penalty makes the bounds summable", source='Rossi 2008, "Proof"')
def srm_summability(t: Theorem) -> None:
    """The penalty cancels the growth $n^{V_j}$ of each class and leaves $e^{-V_j}$. The total is then summable over
    $n$ as well, which is what almost-sure convergence needs."""
    t.given("all(V[j] >= 1 for j in 1..oo)", "summable(exp(-V[j]) for j in 1..oo)", "eps > 0")
    t.choice("k = 8", "k > 0")
    t.define("Delta = sum(exp(-V[j]) for j in 1..oo)", "r(j, n) = sqrt(k*V[j]*log(e*n)/n)")
    t.define("b(j, n) = 8*(n^V[j] + 1)*exp(-n*(eps + r(j, n))^2/8)")
    t.claim("all(sum(b(j, n) for j in 1..oo) <= 16*Delta*exp(-n*eps^2/8) for n in 1..oo)")
    t.claim("summable(16*Delta*exp(-n*eps^2/8) for n in 1..oo)")

    with t.fix("n in 1..oo"):
        with t.fix("j in 1..oo"):
            t.chain("b(j, n)")
            t.step("<= 16*n^V[j]*exp(-n*(eps + r(j, n))^2/8)", why="as $n^{V_j} \\ge 1$")
            t.step("<= 16*n^V[j]*exp(-n*r(j, n)^2/8)*exp(-n*eps^2/8)", why="dropping the cross term")
            t.step("<= 16*exp(-V[j])*exp(-n*eps^2/8)")
        t.chain("sum(b(j, n) for j in 1..oo)")
        t.step("<= sum(16*exp(-V[j])*exp(-n*eps^2/8) for j in 1..oo)", by=comparison_test)
        t.step("= 16*Delta*exp(-n*eps^2/8)")
    t.have("summable(exp(-n*eps^2/8) for n in 1..oo)", by=geometric_series)


@erratum("The penalty's factor", source='Rossi 2008, "Proof"', corrects="srm_summability")
def erratum_T8(t: Theorem) -> None:
    """A factor $n$ is missing from the exponent on the slide, or in its transcription. With it, the two sides are
    equal."""
    t.correction(r"$n^V e^{-r^2/8} \le e^{-V}$.", r"$n^V e^{-nr^2/8} = e^{-V}$.")
    t.given("integer(n, V)", "n >= 1", "V >= 1")
    t.define("r = sqrt(8*V*log(e*n)/n)")
    t.claim("n^V*exp(-r^2/8) <= exp(-V)")


@setting("A penalty for each class")
def penalised_classes(s: Setting) -> None:
    s.use(sequence_of_classes)
    s.given("all(V[j] >= 1 for j in 1..oo)", "summable(exp(-V[j]) for j in 1..oo)")
    s.define("Delta = sum(exp(-V[j]) for j in 1..oo)", "r(j, n) = sqrt(8*V[j]*log(e*n)/n)")
    s.given("integer(n)", "n >= 1", "eps > 0")


@theorem("The VC bound for all the classes at once", source='Rossi 2008, "Proof"')
def srm_deviation(t: Theorem) -> None:
    """With high probability, no class deviates by much more than its penalty."""
    t.use(penalised_classes)
    t.define(DEVIATION, "misled = any(Dev(j, n) > eps + r(j, n) for j in 1..oo)")
    t.claim("P(misled) <= 16*Delta*exp(-n*eps^2/8)")
    t.claim("n >= 2 and all(V[j] >= 2 for j in 1..oo) => P(misled) <= 8*Delta*exp(-n*eps^2/8)")

    t.define("p(j) = P(Dev(j, n) > eps + r(j, n))", "q(j) = exp(-n*(eps + r(j, n))^2/8)")
    t.have("log(e*n) >= 0")
    bound = vc_dimension_bound(G="G[j]", V="V[j]", n="n", eps="eps + r(j, n)")
    with t.fix("j in 1..oo"):
        t.have("V[j] in 1..oo", "any(g in G[j] for g)", "r(j, n) >= 0")
        t.have("p(j) <= 8*(n^V[j] + 1)*q(j)", by=bound)
    t.have("sum(8*(n^V[j] + 1)*q(j) for j in 1..oo) <= 16*Delta*exp(-n*eps^2/8)", by=srm_summability(V="V", eps="eps"))
    t.have("sum(p(j) for j in 1..oo) <= sum(8*(n^V[j] + 1)*q(j) for j in 1..oo)", by=comparison_test)
    t.have("P(misled) <= sum(p(j) for j in 1..oo)", by=union_bound(A="lambda j: Dev(j, n) > eps + r(j, n)", I="1..oo"))
    with t.suppose("n >= 2", "all(V[j] >= 2 for j in 1..oo)"):
        with t.fix("j in 1..oo"):
            t.have("V[j] in 2..oo", "any(g in G[j] for g)", "r(j, n) >= 0")
            t.chain("p(j)")
            t.step("<= 8*n^V[j]*q(j)", by=bound)
            t.step("<= 8*exp(-V[j])*exp(-n*eps^2/8)", by=penalty_cancels(V="V[j]", n="n", eps="eps"))
        t.chain("P(misled)")
        t.step("<= sum(p(j) for j in 1..oo)")
        t.step("<= sum(8*exp(-V[j])*exp(-n*eps^2/8) for j in 1..oo)", by=comparison_test)
        t.step("= 8*Delta*exp(-n*eps^2/8)")


SRM_TAILS = (
    "P(L(g_hat(n)) - m(n) > eps) <= 16*Delta*exp(-n*eps^2/8)",
    "n >= 2 and all(V[j] >= 2 for j in 1..oo) => P(L(g_hat(n)) - m(n) > eps) <= 8*Delta*exp(-n*eps^2/8)",
    "all(P(m(n) - L_G(k) > eps) <= 8*(n^V[k] + 1)*exp(-n*eps^2/32) for k in 1..oo if r(k, n) <= eps/2)",
)


@setting("Structural risk minimisation")
def structural_risk_minimiser(s: Setting) -> None:
    """The learner picks the class and the rule of least penalised empirical risk."""
    s.use(penalised_classes)
    s.define("j_hat(n) = J(n, Z)", "m(n) = L_hat(n, g_hat(n)) + r(j_hat(n), n)", "L_star = inf(L_G(j) for j in 1..oo)")
    s.given("all(j_hat(l) in 1..oo and g_hat(l) in G[j_hat(l)] for l in 1..oo)")
    s.given("all(m(l) <= L_hat(l, g) + r(j, l) for l in 1..oo for j in 1..oo for g in G[j])")


@theorem("The two tails of structural risk minimisation", source='Rossi 2008, "Proof"')
def srm_tails(t: Theorem) -> None:
    """Among all the rules of all the classes, take one of least penalised empirical risk $m_n$. Its risk is seldom much
    above $m_n$, and $m_n$ is seldom much above the best risk of any one class."""
    t.use(structural_risk_minimiser)
    t.claim(*SRM_TAILS)

    t.define(DEVIATION, "misled = any(Dev(j, n) > eps + r(j, n) for j in 1..oo)")
    with t.fix("Z"):
        t.have(
            "j_hat(n) in 1..oo", "g_hat(n) in G[j_hat(n)]", "abs(L(g_hat(n)) - L_hat(n, g_hat(n))) <= Dev(j_hat(n), n)"
        )
        t.have("L(g_hat(n)) - m(n) > eps => misled")
    t.have("P(L(g_hat(n)) - m(n) > eps) <= P(misled)")
    all_classes = srm_deviation(G="G", V="V", n="n", eps="eps")
    t.have("P(misled) <= 16*Delta*exp(-n*eps^2/8)", by=all_classes)
    t.have("n >= 2 and all(V[j] >= 2 for j in 1..oo) => P(misled) <= 8*Delta*exp(-n*eps^2/8)", by=all_classes)
    with t.fix("k in 1..oo", "r(k, n) <= eps/2"):
        t.have("V[k] in 1..oo", "any(g in G[k] for g)")
        with t.fix("Z"):
            with t.fix("g in G[k]"):
                t.have("m(n) <= L_hat(n, g) + r(k, n)", "abs(L(g) - L_hat(n, g)) <= Dev(k, n)")
                t.have("m(n) - eps/2 - Dev(k, n) <= L(g)")
            t.have("m(n) - eps/2 - Dev(k, n) <= L_G(k)", by=below_inf(S="G[k]", f="L", c="m(n) - eps/2 - Dev(k, n)"))
        t.chain("P(m(n) - L_G(k) > eps)")
        t.step("<= P(Dev(k, n) > eps/2)")
        t.step("<= 8*(n^V[k] + 1)*exp(-n*eps^2/32)", by=vc_dimension_bound(G="G[k]", V="V[k]", n="n", eps="eps/2"))


@theorem("Structural risk minimisation", source='Rossi 2008, "Structural Risk Minimization"')
def srm(t: Theorem) -> None:
    """Both tails are summable, so the risk tends to the infimum $L^*$ over all the classes. Where that is the Bayes
    risk, the learner is strongly consistent, with no schedule to choose."""
    t.use(structural_risk_minimiser)
    t.claim(*SRM_TAILS)
    t.claim("almost(tends(lambda l: L(g_hat(l)), L_star))")

    tails = srm_tails(G="G", V="V", A="A", J="J")
    t.have("Delta >= 0", by=series_nonnegative)
    with t.fix("j in 1..oo"):
        t.have("0 <= L_G(j)", by=below_inf(S="G[j]", f="L", c="0"))
    with t.fix("u > 0"):
        t.have("u^2/288 > 0", "16*Delta + 8 >= 0")
        t.choose("k in 1..oo", "L_G(k) < L_star + u/3")
        t.have("V[k] >= 1")
        t.choose("l_0 in 1..oo", "all(r(k, l) <= u/6 for l in l_0..oo)", by=penalty_vanishes(c="8*V[k]", eps="u/6"))
        with t.fix("l in l_0..oo"):
            t.have("r(k, l) <= u/6")
            with t.fix("Z"):
                t.have("j_hat(l) in 1..oo", "g_hat(l) in G[j_hat(l)]", "L_star <= L_G(j_hat(l)) <= L(g_hat(l))")
                t.have("abs(L(g_hat(l)) - L_star) > u => L(g_hat(l)) - m(l) > u/3 or m(l) - L_G(k) > u/3")
            t.have("P(L(g_hat(l)) - m(l) > u/3) <= 16*Delta*exp(-l*u^2/72)", by=tails(n="l", eps="u/3"))
            t.have("P(m(l) - L_G(k) > u/3) <= 8*(l^V[k] + 1)*exp(-l*u^2/288)", by=tails(n="l", eps="u/3"))
            t.chain("P(abs(L(g_hat(l)) - L_star) > u)")
            t.step(
                "<= P(L(g_hat(l)) - m(l) > u/3) + P(m(l) - L_G(k) > u/3)",
                by=either_event(
                    A="abs(L(g_hat(l)) - L_star) > u", B="L(g_hat(l)) - m(l) > u/3", C="m(l) - L_G(k) > u/3"
                ),
            )
            t.step("<= 16*Delta*exp(-l*u^2/72) + 8*(l^V[k] + 1)*exp(-l*u^2/288)")
            t.step(
                "<= (16*Delta + 8)*(l^V[k] + 1)*exp(-l*u^2/288)",
                by=slower_tail(a="16*Delta", b="8", x="l^V[k]", p="l*u^2/72", q="l*u^2/288"),
            )
        summable = polynomial_tails(V="V[k]", c="u^2/288", C="16*Delta + 8", m="l_0")
        t.have("summable(P(abs(L(g_hat(l)) - L_star) > u) for l in 1..oo)", by=summable)
    t.have("almost(tends(lambda l: L(g_hat(l)), L_star))", by=complete_convergence)
    t.have(*SRM_TAILS, by=tails(n="n", eps="eps"))


@theorem("Structural risk minimisation reaches the Bayes risk", source='Rossi 2008, "Structural Risk Minimization"')
def srm_consistency(t: Theorem) -> None:
    """If the classes come as close as one likes to every classifier, then the limit is the Bayes risk $L_B$."""
    t.use(structural_risk_minimiser)
    t.define("L_B = inf(L(h) for h if all(h(x) in {-1, 1} for x))")
    t.given("all(any(L_G(j) <= L_B + u for j in 1..oo) for u if u > 0)")
    t.claim("L_star = L_B", "almost(tends(lambda l: L(g_hat(l)), L_B))")

    with t.fix("j in 1..oo"):
        with t.fix("g in G[j]"):
            t.have("all(g(x) in {-1, 1} for x)")
            t.have("L_B <= L(g)", by=below_sup(a="g"))
        t.have("L_B <= L_G(j)", by=below_inf(S="G[j]", f="L", c="L_B"))
    t.have("L_B <= L_star", by=below_inf(S="1..oo", f="L_G", c="L_B"))
    with t.fix("u > 0"):
        t.choose("k in 1..oo", "L_G(k) <= L_B + u")
        t.have("L_star <= L_G(k)", "L_star <= L_B + u")
    t.have("L_star <= L_B", by=within_every_margin)
    t.have("almost(tends(lambda l: L(g_hat(l)), L_star))", by=srm)
    t.have("L_star = L_B")
