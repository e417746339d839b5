"""Errata: steps

In these places the result stands, or has not been refuted, but a line of its proof does not follow as it is printed.
A slip may well be the transcription's. Each box tests that line, or the step that it would need.
"""

from symslt.derivations.definitions import growth_function

from symslt.proof.derivation import erratum
from symslt.proof.theorem import Theorem

BINARY = "all(f(z) in {0, 1} for f in F for z)"


def _interval(a: int, b: int, points: int) -> dict[int, int]:
    """The indicator of a..b, among that many points from 0 on."""
    return {x: int(a <= x <= b) for x in (a - 1, a, b + 1) if 0 <= x < points}


@erratum("Signs are not values", source='Rossi 2008, "Linear models"', corrects="linear_class_vc")
def erratum_T1(t: Theorem) -> None:
    """The proof uses only the patterns that pick one point. They give the signs of a function and not its values, so a
    relation $c$ survives them: an affine function can cut off each corner of a square."""
    t.correction(
        r"Shattering gives functions with $g_j(z_i) = \mathbf{1}\{i = j\}$, so a relation $\sum_i c_i g(z_i) = 0$ "
        "has $c = 0$.",
        r"If some $c_i < 0$, then no function has the pattern $\mathbf{1}\{c_i \ge 0\}$, so the points are not "
        "shattered.",
    )
    t.given("integer(n)")
    t.define("g(a, b, d, i) = a*x[i] + b*y[i] + d")
    t.define("picks(a, b, d, j) = all(g(a, b, d, i) >= 0 <=> i = j for i in 1..n)")
    t.given("all(any(picks(a, b, d, j) for a in Reals for b in Reals for d in Reals) for j in 1..n)")
    t.given("all(sum(c[i]*g(a, b, d, i) for i in 1..n) = 0 for a in Reals for b in Reals for d in Reals)")
    t.claim("all(c[j] = 0 for j in 1..n)")
    t.witness(n=4, x={1: 0, 2: 1, 3: 1, 4: 0}, y={1: 0, 2: 0, 3: 1, 4: 1}, c={1: 1, 2: -1, 3: 1, 4: -1})


@erratum("The loss of a prediction", source='Rossi 2008, "VC-dimension"', corrects="loss_class_growth")
def erratum_T2(t: Theorem) -> None:
    """The formula gives $1$ for a correct prediction. A second slip of sign on the slide cancels this one."""
    t.correction("The loss of the prediction $v$ for the label $y$ is $(v/y + 1)/2$.", "It is $(1 - vy)/2$.")
    t.given("v in {-1, 1}", "y in {-1, 1}")
    t.claim("indicator(v != y) = (v/y + 1)/2")


@erratum("The growth function as a power", source='Rossi 2008, "Proof"', corrects="sauer_bounds")
def erratum_T4(t: Theorem) -> None:
    """The growth function of a class of dimension $V$ can exceed $n^V$ by one, as it does for half-lines."""
    t.correction(r"$S(n) \le n^V$.", r"$S(n) \le n^V + 1$. The printed form holds if $n \ge 2$ and $V \ge 2$.")
    t.given("integer(n, V)", "1 <= V <= n", BINARY, "S(V) = 2^V", "S(V + 1) < 2^(V + 1)")
    t.use(growth_function)
    t.claim("S(n) <= n^V")
    t.witness(n=2, V=1, F=[{0: 0}, {0: 0, 1: 1}, {0: 1}])


@erratum(
    "A union bound over random patterns",
    source='Rossi 2008, "Back to the proof of the VC theorem"',
    corrects="vc_bound_ghost",
)
def erratum_T5(t: Theorem) -> None:
    """The two samples show at most $S(2n)$ patterns, but which functions stand for them depends on the samples. So the
    union bound cannot be taken over fixed functions, not even the worst. Among the indicators of single points, each
    seldom tells the samples apart, but one of them nearly always does. Random signs mend the step at no cost."""
    t.correction(
        r"The probability that some $f$ has a gap of $\varepsilon/2$ between the samples is at most $S(2n)$ times "
        "that for one $f$.",
        "The same for the gap with random signs, conditionally on both samples.",
    )
    t.given("sample(Z, Z', D)", "integer(n)", "n >= 1", "eps > 0", "n*eps^2 >= 2", BINARY)
    t.use(growth_function)
    t.define("Gap(f) = abs(1/n*sum(f(Z'[i]) - f(Z[i]) for i in 1..n))")
    t.claim("P(sup(Gap(f) for f in F) >= eps/2) <= S(2*n)*sup(P(Gap(f) >= eps/2) for f in F)")
    t.witness(n=1, eps="3/2", D=dict.fromkeys(range(7), "1/7"), F=[_interval(k, k, 7) for k in range(7)])


@erratum("A logarithm that is dropped", source='Rossi 2008, "Example"', corrects="lugosi_zeger_covering")
def erratum_T6(t: Theorem) -> None:
    """The last line leaves out a logarithm, which exceeds $1$ once $x > e$. An exponent $2k$ makes room for it."""
    t.correction(r"$2 (x \log x)^k \le 2 x^k$.", r"$2 (x \log x)^k \le 2 x^{2k}$.")
    t.given("integer(k)", "k >= 1", "p >= 1", "beta >= 1/2", "0 < eps <= p*(2*beta)^p")
    t.define("x = e*p*2^(2*p)*beta^(2*p - 1)/eps")
    t.claim("2*(x*log(x))^k <= 2*x^k")
    t.witness(k=1, p=2, beta=1, eps=1)


@erratum("A strict inequality", source='Rossi 2008, "Proof"', corrects="erm_uniform_deviation")
def erratum_T7(t: Theorem) -> None:
    """An estimation error of exactly $\\varepsilon$ needs no deviation beyond $\\varepsilon/2$. The inequality should
    be strict on both sides. Here the rules are the two constants, and a tie goes to $-1$."""
    t.correction(
        r"$\mathbb{P}(L(g_n) - L_G \ge \varepsilon) \le \mathbb{P}(\mathrm{Dev} > \varepsilon/2)$.",
        r"$\mathbb{P}(L(g_n) - L_G > \varepsilon) \le \mathbb{P}(\mathrm{Dev} > \varepsilon/2)$.",
    )
    t.given("sample(Z, D)", "integer(n)", "n >= 1", "eps > 0", "all(Y(z) in {-1, 1} for z)")
    t.define("L(g) = P(g != Y(z) for z ~ D)", "L_n(g) = 1/n*sum(indicator(g != Y(Z[i])) for i in 1..n)")
    t.define("g_n = 1 if L_n(1) < L_n(-1) else -1", "Dev = max(abs(L(g) - L_n(g)) for g in {-1, 1})")
    t.claim("P(L(g_n) - min(L(g) for g in {-1, 1}) >= eps) <= P(Dev > eps/2)")
    t.witness(n=2, eps="1/2", D={0: "1/4", 1: "3/4"}, Y={0: -1, 1: 1})


@erratum("A limit that can be negative", source='Rossi 2008, "Proof"', corrects="srm")
def erratum_T9(t: Theorem) -> None:
    """The least penalised risk tends to the least risk $L^*$ over all the classes, and the $k$th class is only within
    $\\varepsilon$ of that. So the limit of the difference is at most $0$, which is all that the proof needs. Here there
    are two classes."""
    t.correction(
        r"The least penalised risk $m_n$ has $\limsup_n (m_n - L_{G_k}) = 0$ almost surely.",
        r"$\limsup_n (m_n - L_{G_k}) \le 0$ almost surely.",
    )
    t.given("random(X, Y)", "eps > 0", "k in {1, 2}", "all(g in G[2] for g in G[1])", "L_G(k) - L_star <= eps")
    t.define("L_G(j) = inf(P(g(X) != Y) for g in G[j])", "L_star = min(L_G(j) for j in {1, 2})")
    t.claim("L_star - L_G(k) = 0")
    constants, law = [{0: -1}, {0: 1}], [{"p": 0.9, "X": 0, "Y": -1}, {"p": 0.1, "X": 1, "Y": 1}]
    t.witness(eps=0.1, k=1, G={1: constants, 2: [*constants, {0: -1, 1: 1}]}, outcomes=law)


@erratum("From two samples to one", source='Rossi 2008, "Uniform bound"', corrects="vc_bound")
def erratum_U1(t: Theorem) -> None:
    """The printed bound, on the right, is true. The proof on the slides ends with the left side, which can be larger,
    as it is for intervals. Symmetrising a second time gives the printed constants."""
    t.correction(
        r"The proof by a ghost sample gives the bound $8 S(n) e^{-n\varepsilon^2/8}$.",
        r"It gives $4 S(2n) e^{-n\varepsilon^2/8}$.",
    )
    t.given("integer(n)", "n >= 1", "eps > 0", "n*eps^2 >= 2", BINARY)
    t.use(growth_function)
    t.claim("4*S(2*n)*exp(-n*eps^2/8) <= 8*S(n)*exp(-n*eps^2/8)")
    t.witness(n=2, eps=1, F=[{0: 0}, *(_interval(a, b, 4) for b in range(4) for a in range(b + 1))])


@erratum("The exponent on the ball", source='Rossi 2008, "Concentration"', corrects="svm_concentration")
def erratum_U2(t: Theorem) -> None:
    """The printed tail, on the right, may well be true. But the hinge ranges over an interval of length $B$, so the
    proof gives the left side. A cover of radius $\\varepsilon/6$ restores the printed exponent."""
    t.correction(
        r"A cover of radius $\varepsilon/3$ gives the exponent $2n\varepsilon^2/(9 r^2 \kappa^2)$.",
        r"It gives $n\varepsilon^2/(18 r^2 \kappa^2)$.",
    )
    t.given("integer(n)", "n >= 1", "eps > 0", "r > 0", "kappa > 0")
    t.define("B = 1 + r*kappa - max(0, 1 - r*kappa)")
    t.claim("exp(-2*n*eps^2/(9*B^2)) <= exp(-2*n*eps^2/(9*r^2*kappa^2))")
    t.witness(n=100, eps="1/2", r=1, kappa=1)


@erratum(
    "The constant of the Rademacher bound",
    source='Rossi 2008, "Rademacher averages"',
    corrects="rademacher_bound_two_sided",
)
def erratum_U3(t: Theorem) -> None:
    """The printed term, on the right, may well suffice. For values in $[0, 1]$, one use of McDiarmid's inequality
    gives the left side, which is larger whenever $\\delta \\le 1/2$."""
    t.correction(
        r"The last term of the bound is $\sqrt{2 \log(2/\delta)/n}$.",
        r"The proof gives $3 \sqrt{\log(1/\delta)/(2n)}$.",
    )
    t.given("integer(n)", "n >= 1", "0 < delta < 1")
    t.claim("3*sqrt(log(1/delta)/(2*n)) <= sqrt(2*log(2/delta)/n)")
    t.witness(n=100, delta=0.05)
