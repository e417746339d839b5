"""Errata: misprints

A reader would put these right in passing, and they may well be the transcription's. Taken literally, each has a
counterexample.
"""

from symslt.proof.derivation import erratum
from symslt.proof.theorem import Theorem


@erratum("A risk that is least", source='Rossi 2008, "From PAO to consistency"', corrects="error_decomposition")
def erratum_M1(t: Theorem) -> None:
    """The inequality is not strict, since the rule that is learned may be a best one. Here $G$ holds all the rules
    on one input."""
    t.correction("$L(g_n) > L^*$.", r"$L(g_n) \ge L^*$.")
    t.given("random(X, Y)", "h in G")
    t.define("L(g) = P(g(X) != Y)", "L_star = inf(L(g) for g in G)")
    t.claim("L(h) > L_star")
    t.witness(G=[{0: -1}, {0: 1}], h={0: 1}, outcomes=[{"p": 1, "X": 0, "Y": 1}])


@erratum("The constant term of a network", source='Rossi 2008, "Neural networks"', corrects="network_consistency")
def erratum_M3(t: Theorem) -> None:
    """The constraint should start at $i = 0$. The proof needs it to bound the output, whatever the activations $s_i$
    are, and a free $c_0$ escapes it."""
    t.correction(
        r"The weights of the output have $\sum_{i=1}^k \lvert c_i \rvert \le \beta$.",
        r"$\sum_{i=0}^k \lvert c_i \rvert \le \beta$.",
    )
    t.given("integer(k)", "k >= 1", "all(0 <= s[i] <= 1 for i in 1..k)", "sum(abs(c[i]) for i in 1..k) <= beta")
    t.claim("abs(sum(c[i]*s[i] for i in 1..k) + c[0]) <= beta")
    t.witness(k=1, beta=1, s={1: "1/2"}, c={0: 10, 1: 1})


@erratum(
    "The arguments of the conditional risk",
    source='Rossi 2008, "A more general case"',
    corrects="conditional_surrogate_risk",
)
def erratum_M5(t: Theorem) -> None:
    """The score and the probability have changed places. Here the loss is the hinge."""
    t.correction(
        r"$\mathbb{E}[\phi(Y g(X))] = \mathbb{E}[C(\alpha(X), g(X))]$.",
        r"$\mathbb{E}[\phi(Y g(X))] = \mathbb{E}[C(g(X), \alpha(X))]$.",
    )
    t.given("random(X, Y)", "Y in {-1, 1}", "alpha(X) = P(Y = 1 given X)")
    t.define("phi(t) = max(0, 1 - t)", "C(t, a) = a*phi(t) + (1 - a)*phi(-t)")
    t.claim("E(phi(Y*g(X))) = E(C(alpha(X), g(X)))")
    t.witness(alpha={0: 1}, g={0: 0}, outcomes=[{"p": 1, "X": 0, "Y": 1}])


@erratum("The hinge and the error", source='Rossi 2008, "Example: the hinge loss"', corrects="hinge_calibration")
def erratum_M6(t: Theorem) -> None:
    """It is the sign of the score that is compared with the label, and not the score."""
    t.correction(
        r"$\max(0, 1 - y g(x)) \ge \mathbf{1}\{g(x) \ne y\}$.",
        r"$\max(0, 1 - y g(x)) \ge \mathbf{1}\{\operatorname{sign}(g(x)) \ne y\}$.",
    )
    t.given("y in {-1, 1}")
    t.claim("max(0, 1 - y*g) >= indicator(g != y)")


@erratum("A hinge without its one", source='Rossi 2008, "Regularization"', corrects="regularised_norm_bound")
def erratum_M9(t: Theorem) -> None:
    """Without the $1$, the score $0$ minimises the loss for every law, and the least penalised risk is $0$. It should
    approach the least hinge risk from above. With one input, a score is a number."""
    t.correction(r"The penalised risk has the loss $\max(0, -y g(x))$.", r"It has the loss $\max(0, 1 - y g(x))$.")
    t.given("random(Y)", "Y in {-1, 1}", "lam > 0")
    t.define("A(g) = E(max(0, 1 - Y*g))", "A_lam(g) = E(max(0, -Y*g)) + lam*g^2")
    t.given("all(A_lam(g_lam) <= A_lam(g) for g in Reals)")
    t.claim("any(A(g) <= A_lam(g_lam) for g in Reals)")
    t.witness(lam=0.01, g_lam=0, outcomes=[{"p": "3/4", "Y": 1}, {"p": "1/4", "Y": -1}])


@erratum("A stray offset", source='Rossi 2008, "Regularization"', corrects="regularised_norm_bound")
def erratum_M10(t: Theorem) -> None:
    """The lecture has left the offset $b$ out, but it remains in the empirical risk, whose mean is then not the risk.
    With one input, a score is a number."""
    t.correction("The empirical risk has the score $g(x) + b$.", "It has the score $g(x)$.")
    t.given("sample(Z, D)", "integer(n)", "n >= 1", "all(Y(z) in {-1, 1} for z)")
    t.claim("E(1/n*sum(max(0, 1 - Y(Z[i])*(g + b)) for i in 1..n)) = E(max(0, 1 - Y(z)*g) for z ~ D)")
    t.witness(n=1, g=0, b=1, D={0: 1}, Y={0: 1})


@erratum("The radius of the ball", source='Rossi 2008, "Concentration"', corrects="regularised_norm_bound")
def erratum_M11(t: Theorem) -> None:
    """The minimiser lies in a ball whose radius does not shrink with $\\varepsilon$. Here there is one observation and
    the kernel is $1$, so that a score is a number."""
    t.correction(
        r"The minimiser lies in the ball of radius $\sqrt{\varepsilon/\lambda}$.",
        r"It lies in the ball of radius $\sqrt{2/\lambda}$.",
    )
    t.given("lam > 0", "eps > 0", "y in {-1, 1}", "all(A_lam(g_lam) <= A_lam(g) for g in Reals)")
    t.define("A_lam(g) = max(0, 1 - y*g) + lam*g^2")
    t.claim("abs(g_lam) <= sqrt(eps/lam)")
    t.witness(lam="1/2", eps=0.1, y=1, g_lam=1)


@erratum("Two inequalities of the recapitulation", source='Rossi 2008, "Recapitulation"', corrects="svm_excess")
def erratum_M12(t: Theorem) -> None:
    """The tolerance $\\delta$ is positive: no gap $u$ between two risks is within a negative one. And it rules out only
    an excess risk $L$ that is strictly above $\\varepsilon$, when the excess hinge risk $A$ is within it."""
    t.correction(
        r"There is $\delta < 0$ for which the argument bounds $\mathbb{P}(L(g) \ge L^* + \varepsilon)$.",
        r"There is $\delta > 0$ for which it bounds $\mathbb{P}(L(g_n) > L^* + \varepsilon)$.",
    )
    t.given("random(A, L)", "0 <= L <= A", "eps > 0", "delta > 0", "A <= delta => L <= eps")
    t.claim("any(abs(u) <= d/3 for d in Reals if d < 0)", "P(L >= eps) <= P(A > delta)")
    t.witness(u=0, eps=0.1, delta=0.1, outcomes=[{"p": 1, "A": 0.1, "L": 0.1}])


@erratum("The coding of the labels", source='Rossi 2008, "Noise conditions"', corrects="noise_condition_rates")
def erratum_M15(t: Theorem) -> None:
    """The mean of the label is compared with $1/2$, which suits the labels $0$ and $1$. With $-1$ and $1$, the likelier
    label changes where the mean is $0$. Here there is one input."""
    t.correction(
        r"The noise is measured by comparing $\mathbb{E}[Y \mid X]$ with $1/2$.",
        r"It is measured by comparing $\mathbb{P}(Y = 1 \mid X)$ with $1/2$.",
    )
    t.given("random(Y)", "Y in {-1, 1}")
    t.claim("E(Y) > 1/2 <=> P(Y = 1) > P(Y = -1)")
    t.witness(outcomes=[{"p": "2/3", "Y": 1}, {"p": "1/3", "Y": -1}])


@erratum("An oriented distance", source='Rossi 2008, "Margin"', corrects="hyperplane_distance")
def erratum_M16(t: Theorem) -> None:
    """With the absolute value, $d$ is the distance and has no orientation. An oriented one would lead from $x$ to the
    boundary on either side of it."""
    t.correction(
        r"The oriented distance is $\lvert \langle w, x \rangle + b \rvert/\lVert w \rVert$.",
        r"It is $(\langle w, x \rangle + b)/\lVert w \rVert$.",
    )
    t.given("vector(w, x)", "w != 0")
    t.define("d = abs(inner(w, x) + b)/norm(w)")
    t.claim("inner(w, x - d/norm(w)*w) + b = 0")
    t.witness(w=[1], x=[-1], b=0)
