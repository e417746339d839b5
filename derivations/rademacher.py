"""Rademacher averages

How well can a class fit pure noise? Draw a fair sign for each point of the sample, and take the largest correlation
between the signs and the costs of a rule. Its mean over the signs is the Rademacher average. It bounds the gap between
risk and empirical risk, it can be computed from the sample, and it needs no dimension: it can be small for a class
whose VC dimension is infinite. The average $\\hat R$ has no absolute value, and must not be mixed up with
$\\hat R_{\\mathrm{abs}}$, which has one.
"""

from symslt.derivations.base.bounds import sup_congruent
from symslt.derivations.base.exponentials import exp_of_abs
from symslt.derivations.base.extrema import best_parameter, exp_of_max
from symslt.derivations.base.moments import card_positive, jensen_exp
from symslt.derivations.base.patterns import patterns_positive
from symslt.derivations.base.random_signs import sign_moments
from symslt.derivations.base.sampling import independence
from symslt.derivations.bounded_differences import mcdiarmid_hamming
from symslt.derivations.definitions import empirical_risk, growth_function, risk
from symslt.derivations.rademacher_lemmas import mean_changes, one_sign, opposite_suprema, root_of_share, signed_gaps

from symslt.proof.definitions import Definition, Setting, definition, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

CONTRACTION = 'Ledoux and Talagrand 1991; Vayatis, "Contraction principle"'
UNIFORM = 'Vayatis, "Uniform bound with Rademacher average"'


@setting("Two bounded families")
def two_families(s: Setting) -> None:
    s.given("signs(sigma)", "integer(n)")
    s.given("all(abs(u(g, i)) <= B[i] and abs(v(g, i)) <= B[i] for g in G for i in 1..n)")
    s.define("T(w) = E(sup(sum(sigma[i]*w(g, i) for i in 1..n) for g in G))")


@theorem("Contracting one coordinate", source=CONTRACTION)
def contraction_step(t: Theorem) -> None:
    """Two families of vectors agree except in coordinate $k$, where the first is less spread out. Averaging over the
    sign $\\sigma_k$ leaves a sum of two suprema, and the spread decides how far apart they can pull."""
    t.use(two_families)
    t.given("k in 1..n", "all(u(g, i) = v(g, i) for g in G for i in 1..n if i != k)")
    t.given("all(abs(u(f, k) - u(g, k)) <= abs(v(f, k) - v(g, k)) for f in G for g in G)")
    t.claim("T(u) <= T(v)")

    t.define(
        "r(w, g) = sum(sigma[i]*indicator(i != k)*w(g, i) for i in 1..n)",
        "both(w, w') = sup(r(w, g) + w'(g, k) for g in G) + sup(r(w, g) - w'(g, k) for g in G)",
    )
    with t.fix("sigma"):
        t.have("all(r(u, g) = r(v, g) for g in G)")
        t.chain("both(u, u)")
        t.step("= both(v, u)", by=sup_congruent)
        t.step(
            "<= both(v, v)",
            by=opposite_suprema(
                r="lambda g: r(v, g)",
                u="lambda g: u(g, k)",
                v="lambda g: v(g, k)",
                G="G",
                a="sum(B[i] for i in 1..n)",
                c="B[k]",
            ),
        )
    t.chain("T(u)")
    t.step("= E(both(u, u)/2)", by=one_sign(k="k", B="B", v="u"))
    t.step("<= E(both(v, v)/2)")
    t.step("= T(v)", by=one_sign(k="k", B="B", v="v"))


@theorem("Comparing Rademacher averages", source=CONTRACTION)
def rademacher_comparison(t: Theorem) -> None:
    """If the first family is less spread out in every coordinate, replace its coordinates one at a time."""
    t.use(two_families)
    t.given("n >= 0", "all(abs(u(f, i) - u(g, i)) <= abs(v(f, i) - v(g, i)) for f in G for g in G for i in 1..n)")
    t.claim("T(u) <= T(v)")

    t.define("w(k) = (lambda g, i: v(g, i) if i <= k else u(g, i))")
    t.have("T(w(0)) = T(u)")
    with t.induct("k in 0..n", "T(u) <= T(w(k))"):
        t.have("T(w(k)) <= T(w(k + 1))", by=contraction_step(u="w(k)", v="w(k + 1)", k="k + 1", B="B"))
    t.have("T(w(n)) = T(v)", "T(u) <= T(w(n))")


@theorem("The contraction principle", source=CONTRACTION)
def contraction(t: Theorem) -> None:
    """Let $v(g, i)$ be the value of the rule $g$ at the $i$th point. Passing these values through $k$-Lipschitz
    functions multiplies the Rademacher average by at most $k$. The functions may differ from point to point, and need
    not vanish at $0$; with an absolute value in the average, that would be false."""
    t.given("signs(sigma)", "integer(n)", "n >= 1", "k >= 0", "all(abs(v(g, i)) <= B[i] for g in G for i in 1..n)")
    t.given("all(abs(psi(i, x) - psi(i, y)) <= k*abs(x - y) for i in 1..n for x for y)")
    t.define("R_hat(w) = E(sup(1/n*sum(sigma[i]*w(g, i) for i in 1..n) for g in G))")
    t.claim("R_hat(lambda g, i: psi(i, v(g, i))) <= k*R_hat(v)")

    t.define("C(i) = abs(psi(i, 0)) + k*B[i]", "M = sup(1/n*sum(sigma[i]*v(f, i) for i in 1..n) for f in G)")
    with t.fix("g in G", "i in 1..n"):
        t.have("abs(psi(i, v(g, i)) - psi(i, 0)) <= k*abs(v(g, i) - 0)", "k*abs(v(g, i)) <= k*B[i]")
        t.have("abs(psi(i, v(g, i))) <= C(i)", "abs(psi(i, v(g, i))/n) <= C(i)/n", "abs(k*v(g, i)/n) <= C(i)/n")
    with t.fix("f in G", "g in G", "i in 1..n"):
        t.have("abs(psi(i, v(f, i)) - psi(i, v(g, i))) <= k*abs(v(f, i) - v(g, i))")
        t.have("abs(psi(i, v(f, i))/n - psi(i, v(g, i))/n) <= abs(k*v(f, i)/n - k*v(g, i)/n)")
    with t.fix("sigma"):
        with t.fix("g in G"):
            t.chain("sum(sigma[i]*k*v(g, i)/n for i in 1..n)")
            t.step("= k*(1/n*sum(sigma[i]*v(g, i) for i in 1..n))")
            t.step("<= k*M")
        t.have("sup(sum(sigma[i]*k*v(g, i)/n for i in 1..n) for g in G) <= k*M")
    spread = rademacher_comparison(
        u="lambda g, i: psi(i, v(g, i))/n", v="lambda g, i: k*v(g, i)/n", B="lambda i: C(i)/n"
    )
    t.chain("R_hat(lambda g, i: psi(i, v(g, i)))")
    t.step("= E(sup(sum(sigma[i]*psi(i, v(g, i))/n for i in 1..n) for g in G))")
    t.step("<= E(sup(sum(sigma[i]*k*v(g, i)/n for i in 1..n) for g in G))", by=spread)
    t.step("<= k*R_hat(v)")


@setting("Samples and signs")
def samples_and_signs(s: Setting) -> None:
    s.given("sample(Z, Z', D)", "signs(sigma)", "integer(n)", "n >= 1")
    s.use(risk, empirical_risk)


@definition("Empirical Rademacher average")
def rademacher_average(d: Definition) -> None:
    """It says how well the costs of a class can follow random signs on the sample, and bounds the largest gap between
    the two risks."""
    d.use(risk, empirical_risk)
    d.fix("G", "sigma")
    d.given("signs(sigma)")
    d.means("Gap", "sup(L(g) - L_n(g) for g in G)")
    d.means("R_hat", "E(sup(1/n*sum(sigma[i]*c(g, Z[i]) for i in 1..n) for g in G) for sigma)")


@definition("Two-sided Rademacher average")
def two_sided_average(d: Definition) -> None:
    d.use(risk, empirical_risk)
    d.fix("G", "sigma")
    d.given("signs(sigma)")
    d.means("Dev", "sup(abs(L(g) - L_n(g)) for g in G)")
    d.means("R_hat_abs", "E(sup(abs(1/n*sum(sigma[i]*c(g, Z[i]) for i in 1..n)) for g in G) for sigma)")


def _symmetrize(t: Theorem, size: str) -> None:
    """Bound the mean of the largest gap by two suprema with random signs. `size` is "abs", or nothing."""

    def largest(term: str) -> str:
        return f"sup({size}(1/n*sum({term} for i in 1..n)) for g in G)"

    gap, ghost = f"sup({size}(L(g) - L_n(g)) for g in G)", largest("c(g, Z'[i]) - c(g, Z[i])")
    signed = largest("sigma[i]*(c(g, Z'[i]) - c(g, Z[i]))")
    first, second = largest("sigma[i]*c(g, Z'[i])"), largest("-sigma[i]*c(g, Z[i])")
    with t.fix("Z"):
        with t.fix("g in G"):
            t.chain(f"{size}(L(g) - L_n(g))")
            t.step(f"= {size}(E(1/n*sum(c(g, Z'[i]) - c(g, Z[i]) for i in 1..n)))", why="a ghost sample")
            t.step(f"<= E({ghost})", why="a supremum is an upper bound")
        t.have(f"{gap} <= E({ghost})")
    with t.fix("sigma"):
        t.chain(f"E({signed})")
        t.step(f"= E({ghost})", by=signed_gaps(s="sigma", h=f"lambda x: {size}(x)", c="c", G="G", n="n", B="B"))
    t.have(f"{signed} <= {first} + {second}", why="splitting the supremum")
    t.chain(f"E({gap})")
    t.step(f"<= E({ghost})")
    t.step(f"= E({signed} for sigma for Z for Z')", why="averaging over the signs")
    t.step(f"<= E({first} + {second} for sigma for Z for Z')")
    t.step(f"= E({first} for sigma for Z') + E({second} for sigma for Z)", why="linearity")
    t.step(f"= E({first} for Z' for sigma) + E({second} for Z for sigma)", by="fubini")


@theorem("The mean of the largest gap", source=f"{UNIFORM}, for which it is added here")
def rademacher_expectation(t: Theorem) -> None:
    """Let $c(g, z)$ be the cost of the rule $g$ at the point $z$. The risk is the mean of the empirical risk on a ghost
    sample, and a supremum of means is at most the mean of the supremum. Random signs then cost nothing, since changing
    a sign only exchanges a point with its ghost."""
    t.use(samples_and_signs)
    t.given("all(abs(c(g, z)) <= B for g in G for z)")
    t.use(rademacher_average, two_sided_average)
    t.claim("E(Gap) <= 2*E(R_hat)", "E(Dev) <= 2*E(R_hat_abs)")

    with t.fix("Z"):
        negated = contraction(psi="lambda i, x: -x", v="lambda g, i: c(g, Z[i])", k="1", B="lambda i: B")
        t.have("E(sup(1/n*sum(-sigma[i]*c(g, Z[i]) for i in 1..n) for g in G)) <= R_hat", by=negated)
    _symmetrize(t, "")
    t.step("<= 2*E(R_hat)", why="the two samples have the same law")
    t.say("The same steps apply to absolute values.")
    _symmetrize(t, "abs")
    t.step("= 2*E(R_hat_abs)", why="the two samples have the same law")


CHANGES = "1/n*sum(indicator(Z[i] != Z'[i]) for i in 1..n)"


def _influence_on_the_gap(t: Theorem, size: str) -> None:
    """Each point at which the samples differ moves the largest gap by at most 1/n."""
    gap, ghost = (f"sup({size}(L(g) - 1/n*sum(c(g, {Z}[i]) for i in 1..n)) for g in G)" for Z in ("Z", "Z'"))
    with t.fix("Z", "Z'"):
        with t.fix("g in G"):
            t.have(
                f"abs(L_n(g) - 1/n*sum(c(g, Z'[i]) for i in 1..n)) <= {CHANGES}",
                by=mean_changes(f="lambda i, z: c(g, z)"),
            )
        t.have(f"{gap} - {ghost} <= {CHANGES}", why="taking suprema")


def _influence_on_the_average(t: Theorem, size: str) -> None:
    """Each point at which the samples differ moves the Rademacher average by at most 1/n."""
    means = [f"1/n*sum(sigma[i]*c(g, {Z}[i]) for i in 1..n)" for Z in ("Z", "Z'")]
    own, ghost = (f"sup({size}({mean}) for g in G)" for mean in means)
    with t.fix("Z", "Z'"):
        with t.fix("sigma"):
            with t.fix("g in G"):
                t.have(f"abs({means[0]} - {means[1]}) <= {CHANGES}", by=mean_changes(f="lambda i, z: sigma[i]*c(g, z)"))
            t.have(f"{own} - {ghost} <= {CHANGES}", why="taking suprema")
        t.have(f"E({own}) - E({ghost}) <= {CHANGES}", why="averaging over the signs")


@theorem("The Rademacher bound", source=UNIFORM)
def rademacher_bound(t: Theorem) -> None:
    """One point moves the largest gap by at most $1/n$, so the gap is close to its mean. The bound holds for all the
    rules at once, and hence for a rule that was learned from the sample."""
    t.use(samples_and_signs)
    t.given("all(0 <= c(g, z) <= 1 for g in G for z)")
    t.use(rademacher_average)
    t.given("0 < delta < 1")
    t.claim("P(Gap <= 2*E(R_hat) + sqrt(log(1/delta)/(2*n))) >= 1 - delta")

    _influence_on_the_gap(t, "")
    t.have("E(Gap) <= 2*E(R_hat)", by=rademacher_expectation(B="1"))
    t.have("1/n*sqrt(n*log(1/delta)/2) = sqrt(log(1/delta)/(2*n))")
    t.chain("P(Gap <= 2*E(R_hat) + sqrt(log(1/delta)/(2*n)))")
    t.step(">= P(Gap <= E(Gap) + 1/n*sqrt(n*log(1/delta)/2))")
    t.step(">= 1 - delta", by=mcdiarmid_hamming(c="1/n", n="n", delta="delta"))


@theorem("The Rademacher bound, from the sample alone", source=UNIFORM)
def rademacher_bound_empirical(t: Theorem) -> None:
    """The Rademacher average is itself close to its mean, so the bound can be computed without knowing the law."""
    t.use(samples_and_signs)
    t.given("all(0 <= c(g, z) <= 1 for g in G for z)")
    t.use(rademacher_average)
    t.given("0 < delta < 1")
    t.define("r = sqrt(log(2/delta)/(2*n))")
    t.claim("P(Gap <= 2*R_hat + 3*r) >= 1 - delta")

    _influence_on_the_average(t, "")
    t.have("P(Gap <= 2*E(R_hat) + r) >= 1 - delta/2", by=rademacher_bound(delta="delta/2"))
    t.have("1/n*sqrt(n*log(2/delta)/2) = r")
    t.chain("P(E(R_hat) <= R_hat + r)")
    t.step(">= P(-R_hat <= E(-R_hat) + 1/n*sqrt(n*log(2/delta)/2))")
    t.step(">= 1 - delta/2", by=mcdiarmid_hamming(c="1/n", n="n", delta="delta/2"))
    t.chain("P(Gap <= 2*R_hat + 3*r)")
    t.step(">= P(Gap <= 2*E(R_hat) + r) + P(E(R_hat) <= R_hat + r) - 1", why="a union bound")
    t.step(">= 1 - delta")


@theorem("The two-sided Rademacher bound", source='Rossi 2008, "Rademacher averages"')
def rademacher_bound_two_sided(t: Theorem) -> None:
    """Applying McDiarmid's inequality once, to the difference of the two sides, saves the union bound. That is why
    $\\log(1/\\delta)$ is enough here."""
    t.use(samples_and_signs)
    t.given("all(0 <= c(g, z) <= 1 for g in G for z)")
    t.use(two_sided_average)
    t.given("0 < delta < 1")
    t.claim("P(Dev <= 2*R_hat_abs + 3*sqrt(log(1/delta)/(2*n))) >= 1 - delta")

    _influence_on_the_gap(t, "abs")
    _influence_on_the_average(t, "abs")
    t.define("U = Dev - 2*R_hat_abs")
    t.have("E(U) <= 0", by=rademacher_expectation(B="1"))
    t.have("3/n*sqrt(n*log(1/delta)/2) = 3*sqrt(log(1/delta)/(2*n))")
    t.chain("P(Dev <= 2*R_hat_abs + 3*sqrt(log(1/delta)/(2*n)))")
    t.step(">= P(U <= E(U) + 3/n*sqrt(n*log(1/delta)/2))")
    t.step(">= 1 - delta", by=mcdiarmid_hamming(c="3/n", n="n", delta="delta"))


@theorem("The mean of a maximum", source="Massart 2000")
def maximal_inequality(t: Theorem) -> None:
    """If the exponential moments of a variable are at most $m$ times those of a Gaussian, as for the largest of $m$
    such variables, then its mean grows only like $\\sqrt{\\log m}$."""
    t.given("random(U)", "integrable(U)", "m >= 1", "r >= 0")
    t.given("all(E(exp(s*U)) <= m*exp(s^2*r^2/2) for s if s > 0)")
    t.claim("E(U) <= r*sqrt(2*log(m))")

    with t.fix("s > 0"):
        t.chain("exp(s*E(U))")
        t.step("<= E(exp(s*U))", by=jensen_exp(X="s*U"))
        t.step("<= m*exp(s^2*r^2/2)")
        t.step("= exp(log(m) + s^2*r^2/2)")
        t.have("s*E(U) <= log(m) + s^2*r^2/2", why="taking logarithms")
    t.have("E(U) <= r*sqrt(2*log(m))", by=best_parameter(x="E(U)", a="log(m)", r="r"))


@theorem("Massart's lemma", source="Massart 2000")
def massart_lemma(t: Theorem) -> None:
    """The Rademacher average of $m$ vectors of length at most $r$ grows like $\\sqrt{\\log m}$. An absolute value
    counts each vector twice, once with each sign."""
    t.given("signs(sigma)", "integer(n)", "n >= 1", "finite(G)", "r >= 0")
    t.given("all(sum(v(g, i)^2 for i in 1..n) <= r^2 for g in G)")
    t.define("m = card(G)", "T(g) = 1/n*sum(sigma[i]*v(g, i) for i in 1..n)")
    t.define("U = sup(T(g) for g in G)", "U_abs = sup(abs(T(g)) for g in G)")
    t.claim("E(U) <= r/n*sqrt(2*log(m))", "E(U_abs) <= r/n*sqrt(2*log(2*m))")

    t.have("m >= 1", by=card_positive)
    with t.fix("s", "g in G") as one_vector:
        with t.fix("i in 1..n"):
            t.have(
                "E(exp(s*sigma[i]*v(g, i)/n)) <= exp(s^2*v(g, i)^2/(2*n^2))", by=sign_moments(a="s*v(g, i)/n", i="i")
            )
        t.chain("E(exp(s*T(g)))")
        t.step("= E(exp(sum(s*sigma[i]*v(g, i)/n for i in 1..n)))")
        t.step("= prod(E(exp(s*sigma[i]*v(g, i)/n)) for i in 1..n)", by=independence)
        t.step("<= prod(exp(s^2*v(g, i)^2/(2*n^2)) for i in 1..n)", why="factor by factor")
        t.step("= exp(s^2/(2*n^2)*sum(v(g, i)^2 for i in 1..n))")
        t.step("<= exp(s^2*(r/n)^2/2)")
    with t.fix("s > 0"):
        t.chain("E(exp(s*U))")
        t.step("<= E(sum(exp(s*T(g)) for g in G))", by=exp_of_max)
        t.step("= sum(E(exp(s*T(g))) for g in G)", why="linearity")
        t.step("<= sum(exp(s^2*(r/n)^2/2) for g in G)", by=one_vector)
        t.step("= m*exp(s^2*(r/n)^2/2)")
    t.have("E(U) <= r/n*sqrt(2*log(m))", by=maximal_inequality(U="U", m="m", r="r/n"))
    with t.fix("s > 0"):
        t.chain("E(exp(s*U_abs))")
        t.step("<= E(sum(exp(s*abs(T(g))) for g in G))", by=exp_of_max)
        t.step("<= E(sum(exp(s*T(g)) + exp(-s*T(g)) for g in G))", by=exp_of_abs)
        t.step("= sum(E(exp(s*T(g))) + E(exp(-s*T(g))) for g in G)", why="linearity")
        t.step("<= sum(2*exp(s^2*(r/n)^2/2) for g in G)", by=one_vector)
        t.step("= 2*m*exp(s^2*(r/n)^2/2)")
    t.have("E(U_abs) <= r/n*sqrt(2*log(2*m))", by=maximal_inequality(U="U_abs", m="2*m", r="r/n"))


@theorem("The Rademacher average and the growth function", source='Rossi 2008, "Rademacher averages"')
def massart_growth(t: Theorem) -> None:
    """On any $n$ points, a class with values $0$ and $1$ is a set of at most $S(n)$ vectors of length at most
    $\\sqrt{n}$. So `rademacher_bound` contains a bound of the Vapnik-Chervonenkis kind."""
    t.given("signs(sigma)", "integer(n)", "n >= 1", "all(f(x) in {0, 1} for f in F for x)")
    t.use(growth_function)
    t.define("R_hat = E(sup(1/n*sum(sigma[i]*f(z[i]) for i in 1..n) for f in F))")
    t.claim("R_hat <= sqrt(2*log(S(n))/n)")

    t.define("F_z = patterns(z, n)", "T(U) = 1/n*sum(sigma[i]*indicator(i in U) for i in 1..n)")
    t.have("any(U in F_z for U)", "card(F_z) >= 1", by=patterns_positive)
    t.have("card(F_z) <= S(n)", "0 <= log(card(F_z)) <= log(S(n))")
    t.have("sqrt(n) >= 0", "sqrt(n)^2 = n", "all(sum(indicator(i in U)^2 for i in 1..n) <= sqrt(n)^2 for U)")
    with t.fix("sigma"):
        with t.fix("f in F"):
            t.define("U_f = {i for i in 1..n if f(z[i]) = 1}")
            t.have("U_f in F_z", "T(U_f) = 1/n*sum(sigma[i]*f(z[i]) for i in 1..n)")
            t.have("1/n*sum(sigma[i]*f(z[i]) for i in 1..n) <= sup(T(U) for U in F_z)")
        t.have("sup(1/n*sum(sigma[i]*f(z[i]) for i in 1..n) for f in F) <= sup(T(U) for U in F_z)")
    t.chain("R_hat")
    t.step("<= E(sup(T(U) for U in F_z))")
    t.step(
        "<= sqrt(n)/n*sqrt(2*log(card(F_z)))",
        by=massart_lemma(G="F_z", v="lambda U, i: indicator(i in U)", r="sqrt(n)", n="n"),
    )
    t.step("<= sqrt(2*log(S(n))/n)", by=root_of_share(a="2*log(card(F_z))", b="2*log(S(n))", n="n"))
