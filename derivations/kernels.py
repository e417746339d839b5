"""Kernels and support vector machines

A support vector machine minimises the hinge risk plus $\\lambda$ times the squared norm of its score, over a space in
which evaluation is an inner product: $g(x) = \\langle g, k(x) \\rangle$. The norm controls both the margin and the size
of the score, and the penalty controls the norm.
"""

from symslt.derivations.base.vectors import cauchy_schwarz

from symslt.proof.derivation import imported, theorem
from symslt.proof.theorem import Theorem

LINEAR = 'Vayatis, "Linear SVM"'
RKHS = 'Rossi 2008, "Reproducing Kernel Hilbert Space"'
CONCENTRATION = 'Rossi 2008, "Concentration"'


@theorem("The distance to a hyperplane", source='Vayatis, "Margin of a hyperplane"')
def hyperplane_distance(t: Theorem) -> None:
    """The score of a point, divided by the norm of the weights, is its distance from the boundary. So weights that are
    scaled to make the least score $1$ have the margin $1/\\|w\\|$."""
    t.given("vector(w, x)", "w != 0")
    t.define("d = abs(inner(w, x) + b)/norm(w)")
    t.claim("inf(norm(x - u) for u if inner(w, u) + b = 0) = d")

    with t.suppose("norm(w) = 0"):
        t.have("w = 0")
    t.have("norm(w) > 0")
    with t.fix("inner(w, u) + b = 0"):
        t.have("abs(inner(w, x - u)) <= norm(w)*norm(x - u)", by=cauchy_schwarz(u="w", v="x - u"))
        t.have("d <= norm(x - u)")
    t.say("The projection of $x$ attains this.")
    t.define("s = (inner(w, x) + b)/norm(w)^2", "v = x - s*w")
    t.have("inner(w, v) + b = 0", "x - v = s*w", "norm(x - v) = abs(s)*norm(w) = d")
    t.have("inf(norm(x - u) for u if inner(w, u) + b = 0) = d")


@theorem("Slack variables and the hinge", source=LINEAR)
def svm_hinge_form(t: Theorem) -> None:
    """For given weights, the best slack variables are the hinge losses, so the two forms of the problem agree."""
    t.given("vector(w, (x[i] for i in 1..n))", "integer(n)", "n >= 1")
    t.define("m(i) = y[i]*(inner(w, x[i]) + b)", "hinge(i) = max(0, 1 - m(i))")
    t.define("feasible(xi) = all(xi[i] >= 0 and m(i) >= 1 - xi[i] for i in 1..n)")
    t.define("J(xi) = lam*norm(w)^2 + 1/n*sum(xi[i] for i in 1..n)")
    t.claim("feasible(hinge)", "all(J(hinge) <= J(xi) for xi if feasible(xi))")


@theorem("The hinge loss is convex and Lipschitz", source=LINEAR)
def hinge_lipschitz(t: Theorem) -> None:
    """The hinge moves no faster than the score, and so no faster than $\\|x\\|$ times the weights."""
    t.given("y in {-1, 1}", "vector(w, w', x)", "0 <= s <= 1")
    t.define("h(u) = max(0, 1 - y*u)")
    t.claim("h(s*u + (1 - s)*v) <= s*h(u) + (1 - s)*h(v)", "abs(h(u) - h(v)) <= abs(u - v)")
    t.claim("abs(h(inner(w, x)) - h(inner(w', x))) <= norm(w - w')*norm(x)")

    t.chain("abs(h(inner(w, x)) - h(inner(w', x)))")
    t.step("<= abs(inner(w - w', x))", why="by cases")
    t.step("<= norm(w - w')*norm(x)", by=cauchy_schwarz)


@imported("The dual problem", source='Vayatis, "Some comments"')
def svm_dual(t: Theorem) -> None:
    """The weights are $w = \\sum_i a_i y_i x_i$, where $a$ maximises a concave quadratic in which the points enter only
    through their inner products, under $0 \\le a_i \\le 1/(2n\\lambda)$ and $\\sum_i a_i y_i = 0$. Only points whose
    margin is at most $1$ have $a_i > 0$."""


@imported("Reproducing kernel Hilbert spaces", source=f"Aronszajn 1950, as quoted in {RKHS}")
def moore_aronszajn(t: Theorem) -> None:
    """Each symmetric, positive semi-definite kernel $K$ has a unique Hilbert space of functions in which
    $g(x) = \\langle g, k(x) \\rangle$, with $k(x) = K(x, \\cdot)$. The results below hold for any inner-product space
    and any map $k$ into it."""


@imported("The Gaussian kernel", source='Bochner, and Steinwart 2001, as quoted in Rossi 2008, "Some hypothesis"')
def gaussian_kernel(t: Theorem) -> None:
    """The kernel $\\exp(-\\|x - x'\\|^2/(2s^2))$ is positive semi-definite. It is universal on each compact subset of
    $\\mathbb{R}^d$: its space is dense in the continuous functions."""


def _kernel(t: Theorem) -> None:
    t.given("vector(k(x) for x)")
    t.define("K(x, x') = inner(k(x), k(x'))")


@theorem("The norm of a kernel expansion", source=RKHS)
def rkhs_norm(t: Theorem) -> None:
    """The norm of a combination of the $k(x_i)$ can be computed from the kernel alone."""
    _kernel(t)
    t.given("integer(n)")
    t.define("g = sum(a[i]*k(x[i]) for i in 1..n)")
    t.claim("norm(g)^2 = sum(a[i]*a[j]*K(x[i], x[j]) for i in 1..n for j in 1..n)")

    t.chain("norm(g)^2")
    t.step("= sum(a[i]*inner(k(x[i]), g) for i in 1..n)", why="linearity")
    t.step("= sum(a[i]*a[j]*K(x[i], x[j]) for i in 1..n for j in 1..n)", why="linearity")


@theorem("The norm bounds the values", source=CONCENTRATION)
def rkhs_sup_bound(t: Theorem) -> None:
    """A score of small norm is small everywhere, if the kernel is bounded."""
    _kernel(t)
    t.given("vector(g)", "all(sqrt(K(z, z)) <= kappa for z)")
    t.claim("abs(inner(g, k(x))) <= norm(g)*sqrt(K(x, x)) <= kappa*norm(g)")

    t.have("sqrt(K(x, x)) = norm(k(x))")
    t.have("abs(inner(g, k(x))) <= norm(g)*norm(k(x))", by=cauchy_schwarz)


@theorem("The hinge loss on a ball", source=CONCENTRATION)
def hinge_ball_range(t: Theorem) -> None:
    """On the ball of radius $r$ the hinge loss stays in an interval of length at most $2r\\kappa$."""
    _kernel(t)
    t.given("vector(g)", "all(sqrt(K(z, z)) <= kappa for z)", "norm(g) <= r", "y in {-1, 1}")
    t.claim("max(0, 1 - r*kappa) <= max(0, 1 - y*inner(g, k(x))) <= 1 + r*kappa")

    t.have(
        "abs(inner(g, k(x))) <= norm(g)*sqrt(K(x, x)) <= kappa*norm(g)",
        by=rkhs_sup_bound(k="k", kappa="kappa", g="g", x="x"),
    )
    t.have("0 <= sqrt(K(x, x)) <= kappa", "abs(inner(g, k(x))) <= r*kappa")


@theorem("The penalty bounds the norm", source='Rossi 2008, "Regularization"')
def regularised_norm_bound(t: Theorem) -> None:
    """The score $0$ has hinge loss $1$ and no penalty, and a minimiser does no worse. This holds for the true law of
    the data, and for the empirical one."""
    t.given("random(X, Y)", "vector(g, (k(x) for x))", "lam > 0")
    t.define("l(f) = max(0, 1 - Y*inner(f, k(X)))", "A_lam(f) = E(l(f)) + lam*norm(f)^2")
    t.define("A_lam_n(f) = 1/n*sum(max(0, 1 - y[i]*inner(f, k(x[i]))) for i in 1..n) + lam*norm(f)^2")
    t.given("integer(n)", "n >= 1")
    t.claim("integrable(l(g)) and A_lam(g) <= A_lam(0*g) => norm(g)^2 <= 1/lam")
    t.claim("A_lam_n(g) <= A_lam_n(0*g) => norm(g)^2 <= 1/lam")

    t.have("A_lam(0*g) = 1", "A_lam_n(0*g) = 1")
    t.have("integrable(l(g)) => lam*norm(g)^2 <= A_lam(g)", "lam*norm(g)^2 <= A_lam_n(g)", why="no loss is negative")


@imported("Universal kernels reach the least risk", source='Steinwart 2005, as quoted in Rossi 2008, "Regularization"')
def universal_kernel_risk(t: Theorem) -> None:
    """For a continuous universal kernel on a compact metric space, and for every law, the infimum of the hinge risk
    over the kernel's space is its infimum over all scores."""


@imported("The entropy of smooth kernels", source='Cucker and Smale 2002, as quoted in Rossi 2008, "Covering numbers"')
def kernel_entropy(t: Theorem) -> None:
    """If the kernel is smooth enough on a compact subset of $\\mathbb{R}^d$, the logarithm of the number of balls of
    radius $\\varepsilon$ that cover the unit ball in the supremum norm is at most a power of $1/\\varepsilon$."""
