"""Errata: statements

The main theorems of the two lectures all stand. These statements fail as they are printed, several of them for want of
a condition that the lecturer may well have said aloud, and a slip may be the transcription's. Each box gives what is
printed and its correction. It then states the printed claim in a case that is small enough to compute, or what it would
imply there, and shows a counterexample. The verdict is on that claim, and the correction is not checked in the box.
"""

from symslt.derivations.definitions import growth_function, sign_of_score

from symslt.proof.derivation import erratum
from symslt.proof.theorem import Theorem

SAMPLE = "sample(Z, D)", "integer(n)", "n >= 1"


@erratum("The size of the test set", source='Rossi 2008, "The test set"', corrects="test_set_example")
def erratum_S2(t: Theorem) -> None:
    """The size is rounded to $23000$, which is just too few for Hoeffding's bound."""
    t.correction(
        "A test set of $p = 23000$ points with an error of $0.05$ shows that the risk is at most $0.06$, with "
        r"confidence $99\%$.",
        r"It takes $p \ge 23026$ points.",
    )
    t.given("integer(p)", "p >= 23000")
    t.claim("0.05 + sqrt(log(1/0.01)/(2*p)) <= 0.06")


@erratum("Dependent features", source='Rossi 2008, "VC dimension ≠ parameter number"', corrects="linear_class_vc")
def erratum_S3(t: Theorem) -> None:
    """The signs of the combinations of $p$ functions shatter $p$ points only if the functions are independent. Here
    $p = 2$."""
    t.correction(
        "The signs of the linear combinations of $p$ functions have VC dimension $V = p$.",
        r"$V$ is the dimension of their span, so that $V \le p$.",
    )
    t.define("s(a, b, x) = indicator(a*phi(x) + b*psi(x) >= 0)")
    t.define("shown(x, x', u, v) = any(s(a, b, x) = u and s(a, b, x') = v for a in Reals for b in Reals)")
    t.claim("any(all(shown(x, x', u, v) for u in {0, 1} for v in {0, 1}) for x for x')")
    t.witness(phi={0: 1}, psi={0: 1})


@erratum(
    "A perceptron with one input",
    source='Rossi 2008, "VC dimension ≠ parameter number"',
    corrects="perceptron_vc_lower",
)
def erratum_S4(t: Theorem) -> None:
    """The lower bound needs enough inputs. With one, the output changes at most $h$ times along the line, so the
    dimension is at most $h + 1$, and the bound would have to stay below that."""
    t.correction(
        r"A threshold network with $d$ inputs, $h$ hidden units and $W$ weights has $V \ge W \log_2(h/4)/32$.",
        r"The same, provided that $d \ge 3$ and $h \le 2^{d/2 - 2}$.",
    )
    t.given("integer(h)", "h >= 1")
    t.define("d = 1", "W = d*h + 2*h + 1")
    t.claim("W*log2(h/4)/32 <= h + 1")
    t.witness(h=8192)


@erratum("The range of Talagrand's bound", source='Rossi 2008, "Extension"', corrects="talagrand_vc_tail")
def erratum_S6(t: Theorem) -> None:
    """The bound needs $n\\varepsilon^2 \\ge CV$. No constant can make up for that: one fair bit always deviates by
    $1/2$, and at $\\varepsilon = 1/(4C^2)$ the right side is below $1/4$ for every $C \\ge 1$."""
    t.correction(
        r"The uniform deviation exceeds $\varepsilon$ with probability at most $\frac{C}{\varepsilon\sqrt{n}} (C n "
        r"\varepsilon^2/V)^V e^{-2n\varepsilon^2}$.",
        r"The same, provided that $n \varepsilon^2 \ge CV$.",
    )
    t.given("sample(Z, D)", "integer(n, V)", "n >= 1", "V >= 1", "C >= 1", "eps > 0")
    t.given("all(f(z) in {0, 1} for f in F for z)", "S(V) = 2^V", "S(V + 1) < 2^(V + 1)")
    t.use(growth_function)
    t.define("Dev = sup(abs(E(f(z) for z ~ D) - 1/n*sum(f(Z[i]) for i in 1..n)) for f in F)")
    t.claim("P(Dev > eps) <= C/(eps*sqrt(n))*(C*n*eps^2/V)^V*exp(-2*n*eps^2)")
    t.witness(n=1, V=1, C=10, eps="1/400", D={0: "1/2", 1: "1/2"}, F=[{0: 1, 1: 0}, {0: 0, 1: 1}])


@erratum("Independent, but of different laws", source='Rossi 2008, "Uniform convergence"', corrects="pollard_covering")
def erratum_S7(t: Theorem) -> None:
    """The observations must also share one law, since the mean is that of the first. Here the class has one function,
    so that its covering numbers are $1$."""
    t.correction(
        r"Pollard's inequality holds for independent $Z_1, \dots, Z_n$, with the mean $\mathbb{E}[f(Z_1)]$.",
        "It holds if they are independent and identically distributed.",
    )
    t.given("integer(n)", "n >= 1", "independent(Z[i] for i in 1..n)", "B > 0", "eps > 0")
    t.given("all(0 <= f(z) <= B for z)")
    t.claim("P(abs(E(f(Z[1])) - 1/n*sum(f(Z[i]) for i in 1..n)) > eps) <= 8*exp(-n*eps^2/(128*B^2))")
    t.witness(n=400, B=1, eps=0.9, f={0: 0, 1: 1}, outcomes=[{"p": 1, "Z": {1: 0, 2: 1}}])


@erratum("The distances in a packing", source='Rossi 2008, "Pseudo dimension"', corrects="packing_covering")
def erratum_S8(t: Theorem) -> None:
    """The members of a packing are far apart, and not close together. With the inequality as it is printed, a packing
    $Q$ at $2\\varepsilon$ can outnumber a cover $C$ at $\\varepsilon$. On one point, a class is a set $A$ of
    numbers."""
    t.correction(
        r"Any two members of an $\varepsilon$-packing have $d(u, v) \le \varepsilon$.",
        r"They have $d(u, v) > \varepsilon$.",
    )
    t.given("eps > 0", "finite(A)", "finite(C)", "all(any(abs(a - c) <= eps for c in C) for a in A)")
    t.given("all(a in A for a in Q)", "all(abs(a - b) <= 2*eps for a in Q for b in Q if a != b)")
    t.claim("card(Q) <= card(C)")
    t.witness(eps=1, A=[0, 1, 2], Q=[0, 1, 2], C=[1])


@erratum("The thresholds of fat shattering", source='Rossi 2008, "Fat shattering"', corrects="fat_shattering_bound")
def erratum_S9(t: Theorem) -> None:
    """The threshold must be chosen before the sign. To shatter a point $z$ should take two functions, but with the
    quantifiers in the printed order one constant does it, and shatters any number of points in the same way."""
    t.correction(
        r"For all signs $u_i$, there are thresholds $t_i$ and a function $f$ with $(f(z_i) - t_i) u_i \ge \gamma$.",
        r"There are thresholds $t_i$ such that for all signs $u_i$, some $f$ has $(f(z_i) - t_i) u_i \ge \gamma$.",
    )
    t.given("gamma > 0", "finite(F)", "all(0 <= f(x) <= B for f in F for x)")
    t.given("all(any((f(z) - t)*u >= gamma for t in Reals if 0 <= t <= B for f in F) for u in {-1, 1})")
    t.claim("card(F) >= 2")
    t.witness(B=1, gamma="1/2", z=0, F=[{0: "1/2"}])


@erratum("The scale of fat shattering", source='Rossi 2008, "Fat shattering"', corrects="fat_shattering_bound")
def erratum_S10(t: Theorem) -> None:
    """The scale $\\gamma$ must be tied to $\\varepsilon$. Take all functions into $[0, b]$, and the constant $B$. They
    have $d = 1$ at the scales below, and a comparison of volumes shows that a cover needs at least as many balls as
    the left side says."""
    t.correction(
        r"The covering number is below $2 (4nB^2/\varepsilon^2)^{d \log_2(4eBn/(d\varepsilon))}$, where $d = "
        r"\mathrm{fat}_\gamma$.",
        r"The same with $d = \mathrm{fat}_{\varepsilon/4}$, provided that $1 \le d \le n$.",
    )
    t.given("integer(n)", "n >= 1", "0 < b < 2*gamma <= B", "0 < eps <= B")
    t.define("d = 1")
    t.claim("(b/(2*e*eps))^n < 2*(4*n*B^2/eps^2)^(d*log2(4*e*B*n/(d*eps)))")
    t.witness(n=1000, B=1, b=0.2, gamma=0.4, eps=0.01)


@erratum("A difference of powers", source='Rossi 2008, "Example"', corrects="power_lipschitz")
def erratum_S11(t: Theorem) -> None:
    """The maximum is that of the absolute values. The inequality is applied to residuals, which can be negative."""
    t.correction(
        r"$\bigl\lvert \lvert a \rvert^p - \lvert b \rvert^p \bigr\rvert \le p \lvert a - b \rvert \max(a, b)^{p - "
        "1}$.",
        r"$\bigl\lvert \lvert a \rvert^p - \lvert b \rvert^p \bigr\rvert \le p \lvert a - b \rvert \max(\lvert a "
        r"\rvert, \lvert b \rvert)^{p - 1}$, for $p \ge 1$.",
    )
    t.given("integer(p)", "p >= 1")
    t.claim("abs(abs(a)^p - abs(b)^p) <= p*abs(a - b)*max(a, b)^(p - 1)")
    t.witness(a=-2, b="1/2", p=2)


@erratum("The ends of the interval", source='Rossi 2008, "In practice"', corrects="fourier_approximation")
def erratum_S12(t: Theorem) -> None:
    """A trigonometric polynomial of period $1$ cannot tell $0$ from $1$. It sees only the fractional part of the input,
    so it can approach the Bayes risk only if that part has the same Bayes risk as the input."""
    t.correction(
        "For inputs in $[0, 1]$, the signs of trigonometric polynomials approach the Bayes risk.",
        "The same for inputs in $[0, 1)$.",
    )
    t.given("random(X, Y)", "finite(T)", "X in T", "0 <= X <= 1", "Y in {-1, 1}")
    t.define("L_star(h) = sum(min(P(h(X) = u and Y = y) for y in {-1, 1}) for u in {h(x) for x in T})")
    t.claim("L_star(lambda x: x - floor(x)) = L_star(lambda x: x)")
    t.witness(T=[0, 1], outcomes=[{"p": "1/2", "X": 0, "Y": -1}, {"p": "1/2", "X": 1, "Y": 1}])


@erratum("The plug-in bound", source='Rossi 2008, "Squared error"', corrects="plug_in_bound")
def erratum_S13(t: Theorem) -> None:
    """A square root is missing on the right. Consistency for the squared error still carries over."""
    t.correction(
        r"$L(g) - L^* \le \mathbb{E}[(g(X) - \eta(X))^2]$.", r"$L(g) - L^* \le \sqrt{\mathbb{E}[(g(X) - \eta(X))^2]}$."
    )
    t.given("random(X, Y)", "Y in {-1, 1}", "alpha(X) = P(Y = 1 given X)")
    t.use(sign_of_score)
    t.define("eta(x) = 2*alpha(x) - 1", "L(h) = P(sign(h(X)) != Y)")
    t.claim("L(g) - L(eta) <= E((g(X) - eta(X))^2)")
    law = [{"p": "3/5", "X": 0, "Y": 1}, {"p": "2/5", "X": 0, "Y": -1}]
    t.witness(alpha={0: "3/5"}, g={0: "-1/100"}, outcomes=law)


@erratum("Calibration at one half", source='Rossi 2008, "Convex risk minimization"', corrects="hinge_calibration")
def erratum_S14(t: Theorem) -> None:
    """The definition must leave out $\\alpha = 1/2$, where no sign is wrong. Otherwise not even the hinge meets it."""
    t.correction(
        r"A loss is calibrated if, for every $\alpha$, the scores of the wrong sign stay above the least conditional "
        "risk.",
        r"The same for every $\alpha \ne 1/2$.",
    )
    t.given("0 <= alpha <= 1", "t*(2*alpha - 1) <= 0")
    t.claim("alpha*max(0, 1 - t) + (1 - alpha)*max(0, 1 + t) > 2*min(alpha, 1 - alpha)")


@erratum("A margin of zero", source='Rossi 2008, "Margin"', corrects="margin_sign")
def erratum_S15(t: Theorem) -> None:
    """A score of $0$ has a sign, which is wrong for just one of the two labels. So the error lies between the two
    forms that the slides give it, and equals neither."""
    t.correction(
        r"The error $\mathbf{1}\{\operatorname{sign}(g) \ne y\}$ equals $\mathbf{1}\{yg < 0\}$ on one slide, and "
        r"$\mathbf{1}\{yg \le 0\}$ on another.",
        r"$\mathbf{1}\{yg < 0\} \le \mathbf{1}\{\operatorname{sign}(g) \ne y\} \le \mathbf{1}\{yg \le 0\}$.",
    )
    t.given("y in {-1, 1}")
    t.use(sign_of_score)
    t.claim("indicator(sign(g) != y) = indicator(y*g < 0)", "indicator(sign(g) != y) = indicator(y*g <= 0)")


@erratum("A minimum that is not attained", source='Rossi 2008, "Representer theorem"', corrects="representer")
def erratum_S16(t: Theorem) -> None:
    """The theorem needs a minimiser to exist. With one point and no penalty, a cost $U$ that falls towards $0$ has
    none: a best coefficient $a$ would be no worse than $a + 1$."""
    t.correction(
        r"For any cost $U$, the minimum is attained by some $g = \sum_i a_i K(x_i, \cdot)$.",
        "If the minimum is attained at all, then it is attained by such a $g$.",
    )
    t.given("K > 0")
    t.define("U(u) = 1 - u/(1 + abs(u))")
    t.claim("any(U(a*K) <= U((a + 1)*K) for a in Reals)")
    t.witness(K=1)


@erratum("The range of the hinge", source='Rossi 2008, "Concentration"', corrects="hinge_ball_range")
def erratum_S17(t: Theorem) -> None:
    """The loss of a score on the ball is centred at $1$, and not within $r\\kappa$ of $0$. Here $k$ is the feature
    vector of the input."""
    t.correction(
        r"On the ball of radius $r$, the hinge loss lies in $[0, r\kappa]$.",
        r"It lies in $[\max(0, 1 - r\kappa), 1 + r\kappa]$.",
    )
    t.given("vector(g, k)", "y in {-1, 1}", "r > 0", "kappa > 0", "norm(g) <= r", "norm(k) <= kappa")
    t.claim("max(0, 1 - y*inner(g, k)) <= r*kappa")
    t.witness(g=[-1], k=[1], y=1, r=1, kappa=1)


@erratum("The noise condition", source='Rossi 2008, "Noise conditions"', corrects="noise_condition_rates")
def erratum_S18(t: Theorem) -> None:
    """The condition should bound the probability of a small margin. As printed it does not relax the condition of a
    margin above $h$, since labels without noise fail it. The exponent $a = 0$ is left out, as it asks nothing."""
    t.correction(
        r"The margin $m = \lvert 2\alpha(X) - 1 \rvert$ has $\mathbb{P}(m > t) \le B t^{a/(1 - a)}$.",
        r"$\mathbb{P}(m \le t) \le B t^{a/(1 - a)}$.",
    )
    t.given("random(X, Y)", "Y in {-1, 1}", "alpha(X) = P(Y = 1 given X)", "h > 0", "m > h", "t >= 0")
    t.define("m = abs(2*alpha(X) - 1)")
    t.claim("any(P(m > t) <= B*t^(a/(1 - a)) for a in Reals if 0 < a < 1 for B in Reals if B > 0)")
    t.witness(h="1/2", t=0, alpha={0: 1}, outcomes=[{"p": 1, "X": 0, "Y": 1}])


@erratum("The comparison in the PAC bound", source='Vayatis, "PAC bound"', corrects="pac_bound")
def erratum_S19(t: Theorem) -> None:
    """The learner competes with the ball of radius $B$, and not with every $v$. The two agree if the ball holds a best
    weight, as the slide may intend. Here the input is a number, the loss is the absolute error, and
    $W$ is the learner."""
    t.correction(
        r"$\mathbb{E}[L(w_n)] \le \inf_{w} L(w) + \rho B \sqrt{8/n}$.",
        r"$\mathbb{E}[L(w_n)] \le \inf_{\lVert w \rVert \le B} L(w) + \rho B \sqrt{8/n}$.",
    )
    t.given(*SAMPLE)
    t.given("rho > 0", "B > 0", "all(abs(X(z)) <= rho for z)", "abs(W(Z)) <= B", "all(J(W(Z)) <= J(w) for w in Reals)")
    t.define("lam = sqrt(2*rho^2/(n*B^2))", "c(w, z) = abs(Y(z) - w*X(z))", "L(w) = E(c(w, z) for z ~ D)")
    t.define("J(w) = 1/n*sum(c(w, Z[i]) for i in 1..n) + lam*w^2")
    t.claim("E(L(W(Z))) <= L(v) + rho*B*sqrt(8/n)")
    t.witness(n=8, rho=1, B=1, D={0: 1}, X={0: 1}, Y={0: 10}, W={"reads": [1], "gives": {0: 1}}, v=10)


@erratum("The support vectors", source='Vayatis, "Some comments"', corrects="svm_dual")
def erratum_S20(t: Theorem) -> None:
    """With a soft margin, the points inside it count too. The printed set is that of a hard margin. Here two points
    $(x_i, x'_i)$ lie in the plane, and the weights are $(w, w')$."""
    t.correction(
        r"The weight $w$ is a combination of the points with $\lvert \langle w, x_i \rangle + b \rvert = 1$.",
        r"It is a combination of those with $y_i (\langle w, x_i \rangle + b) \le 1$.",
    )
    t.given("lam > 0", "all(y[i] in {-1, 1} for i in {1, 2})")
    t.define("g(v, v', c, i) = v*x[i] + v'*x'[i] + c", "I(i) = indicator(abs(g(w, w', b, i)) = 1)")
    t.define("J(v, v', c) = lam*(v^2 + v'^2) + 1/2*sum(max(0, 1 - y[i]*g(v, v', c, i)) for i in 1..2)")
    t.define("mix(r, s, u) = r*I(1)*u[1] + s*I(2)*u[2]")
    t.given("all(J(w, w', b) <= J(v, v', c) for v in Reals for v' in Reals for c in Reals)")
    t.claim("any(w = mix(r, s, x) and w' = mix(r, s, x') for r in Reals for s in Reals)")
    t.witness(lam=1, x={1: 1, 2: -1}, y={1: 1, 2: -1}, w="1/2", b=0, **{"x'": {1: 1, 2: 1}, "w'": 0})


@erratum(
    "The radius in the margin bound", source='Vayatis, "Margin bounds for SVM classification"', corrects="margin_bound"
)
def erratum_S21(t: Theorem) -> None:
    """The bound holds for the scores of norm at most $\\tau$, and nothing on the slide ties the classifier to $\\tau$.
    Here the input is a number and the kernel is the product, so that a score is a weight $w$ of norm $|w|$."""
    t.correction(
        r"The margin bound, with its term $2\tau R/(\rho\sqrt{n})$, holds for any classifier $g$ that the machine "
        "returns.",
        r"It holds if $\lVert g \rVert \le \tau$, where $\tau$ is fixed before the data are drawn.",
    )
    t.given(*SAMPLE)
    t.given("lam > 0", "tau > 0", "0 < rho < 1", "0 < delta < 1", "all(abs(X(z)) <= R and Y(z) in {-1, 1} for z)")
    t.define("M(w, z) = Y(z)*w*X(z)", "J(w) = sum(max(0, 1 - M(w, Z[i])) for i in 1..n) + lam*w^2")
    t.define("L(w) = P(M(w, z) < 0 for z ~ D)", "A_n(w) = 1/n*sum(min(1, max(0, 1 - M(w, Z[i])/rho)) for i in 1..n)")
    t.given("all(J(W(Z)) <= J(w) for w in Reals)")
    t.claim("P(L(W(Z)) <= A_n(W(Z)) + 2*tau*R/(rho*sqrt(n)) + sqrt(log(1/delta)/(2*n))) >= 1 - delta")
    data = {"D": {0: "1/2", 1: "1/2"}, "X": {0: 1}, "Y": {0: -1, 1: 1}, "W": {"reads": [1], "gives": {0: -1, 1: 1}}}
    t.witness(n=1, lam="1/2", tau=0.01, rho="1/2", delta=0.7, R=1, **data)


@erratum("An offset without a penalty", source='Vayatis, "Linear SVM"', corrects="oracle_inequality")
def erratum_S22(t: Theorem) -> None:
    """The oracle inequality needs every coordinate to be penalised. A free offset follows the labels of the sample,
    however large $\\lambda$ is. Here every input is $0$, so that only the fitted offset $B$ matters and
    $\\rho = 1$."""
    t.correction(
        r"The oracle inequality covers the scores $\langle w, x \rangle + b$ with the penalty $\lambda \lVert w "
        r"\rVert^2$.",
        r"It covers them if $b = 0$, or with the penalty $\lambda (\lVert w \rVert^2 + b^2)$.",
    )
    t.given(*SAMPLE)
    t.given("lam > 0", "all(Y(z) in {-1, 1} for z)", "abs(v) <= 1", "abs(B(Z)) <= 1")
    t.define("c(b, z) = max(0, 1 - Y(z)*b)", "L(b) = E(c(b, z) for z ~ D)", "J(b) = 1/n*sum(c(b, Z[i]) for i in 1..n)")
    t.given("all(J(B(Z)) <= J(b) for b in Reals)")
    t.claim("E(L(B(Z))) <= L(v) + 2/(n*lam)")
    t.witness(n=1, lam=100, D={0: "1/4", 1: "3/4"}, Y={0: -1, 1: 1}, B={"reads": [1], "gives": {0: -1, 1: 1}}, v=1)
