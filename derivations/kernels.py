"""Kernels and support vector machines

A support vector machine minimises the hinge risk plus $\\lambda$ times the squared norm of its score, over a space in
which evaluation is an inner product: $g(x) = \\langle g, k(x) \\rangle$. The norm controls both the margin and the size
of the score, and the penalty controls the norm.
"""

from symslt.derivations.base.projection import orthogonal_to_span, pythagoras, span_projection
from symslt.derivations.base.vectors import cauchy_schwarz

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import imported, theorem
from symslt.proof.theorem import Theorem

LINEAR = 'Vayatis, "Linear SVM"'
RKHS = 'Rossi 2008, "Reproducing Kernel Hilbert Space"'
REPRESENTER = 'Rossi 2008, "Representer theorem"'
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


@imported("Reproducing kernel Hilbert spaces", source=RKHS)
def moore_aronszajn(t: Theorem) -> None:
    """Each symmetric, positive semi-definite kernel $K$ has a unique Hilbert space of functions in which
    $g(x) = \\langle g, k(x) \\rangle$, with $k(x) = K(x, \\cdot)$. The results below hold for any inner-product space
    and any map $k$ into it."""


@imported("The Gaussian kernel", source='Rossi 2008, "Some hypothesis"')
def gaussian_kernel(t: Theorem) -> None:
    """The kernel $\\exp(-\\|x - x'\\|^2/(2s^2))$ is positive semi-definite. It is universal on each compact subset of
    $\\mathbb{R}^d$: its space is dense in the continuous functions."""


@setting("A kernel and its features")
def feature_map(s: Setting) -> None:
    s.given("vector(k(x) for x)")
    s.define("K(x, x') = inner(k(x), k(x'))")


@theorem("The norm of a kernel expansion", source=RKHS)
def rkhs_norm(t: Theorem) -> None:
    """The norm of a combination of the $k(x_i)$ can be computed from the kernel alone."""
    t.use(feature_map)
    t.given("integer(n)")
    t.define("g = sum(a[i]*k(x[i]) for i in 1..n)")
    t.claim("norm(g)^2 = sum(a[i]*a[j]*K(x[i], x[j]) for i in 1..n for j in 1..n)")

    t.chain("norm(g)^2")
    t.step("= sum(a[i]*inner(k(x[i]), g) for i in 1..n)", why="linearity")
    t.step("= sum(a[i]*a[j]*K(x[i], x[j]) for i in 1..n for j in 1..n)", why="linearity")


def _penalised(t: Theorem) -> None:
    t.use(feature_map)
    t.given("integer(n)", "all(Omega(u) <= Omega(v) for u if u >= 0 for v if v >= u)")
    t.define("J(g) = U([inner(g, k(x[i])) for i in 1..n]) + Omega(norm(g)^2)")
    t.define("expansion(a) = sum(a[j]*k(x[j]) for j in 1..n)")


@theorem("Projecting on the data", source=REPRESENTER)
def data_projection(t: Theorem) -> None:
    """The part of a score that is orthogonal to all the $k(x_i)$ adds to its norm, and to none of its values at the
    data."""
    t.given("vector(g, (k(x) for x))", "integer(n)")
    t.define("expansion(a) = sum(a[j]*k(x[j]) for j in 1..n)", "values(f) = [inner(f, k(x[i])) for i in 1..n]")
    t.define("replaces(p) = (values(p) = values(g) and (p = g or norm(p)^2 < norm(g)^2))")
    t.claim("any(replaces(expansion(a)) for a)")

    projection = span_projection(g="g", v="lambda i: k(x[i])", S="1..n")
    t.choose("all(inner(g - expansion(a), k(x[i])) = 0 for i in 1..n)", by=projection)
    t.define("p = expansion(a)")
    t.have("values(p) = values(g)")
    t.have("inner(g - p, p) = 0", by=orthogonal_to_span(u="g - p", v="lambda i: k(x[i])", a="a", S="1..n"))
    t.have("p = g or norm(p)^2 < norm(g)^2", by=pythagoras(g="g", p="p"))
    t.exhibit("any(replaces(expansion(b)) for b)", "b = a")


@theorem("The representer theorem", source=REPRESENTER)
def representer(t: Theorem) -> None:
    """Let a criterion see a score only through its values at $n$ points and a penalty that grows with its norm. Then
    some expansion over those points does as well as any given score, so the search is for $n$ numbers, and needs only
    the kernel. A minimiser need not exist. If one does, so does one that is an expansion; and if the penalty grows
    strictly, there is no other kind."""
    _penalised(t)
    t.define("minimises(g) = all(J(g) <= J(f) for f)")
    t.define("strict = all(Omega(u) < Omega(v) for u if u >= 0 for v if v > u)")
    t.define("fitted(a) = [sum(a[j]*K(x[j], x[i]) for j in 1..n) for i in 1..n]")
    t.claim("any(J(expansion(a)) <= J(g) for a)", "minimises(g) => any(minimises(expansion(a)) for a)")
    t.claim("strict and minimises(g) => any(g = expansion(a) for a)")
    t.claim("J(expansion(b)) = U(fitted(b)) + Omega(sum(b[i]*b[j]*K(x[i], x[j]) for i in 1..n for j in 1..n))")

    t.define("values(f) = [inner(f, k(x[i])) for i in 1..n]")
    t.choose(
        "values(expansion(c)) = values(g)",
        "expansion(c) = g or norm(expansion(c))^2 < norm(g)^2",
        by=data_projection(g="g", k="k", x="x", n="n"),
    )
    t.define("p = expansion(c)")
    t.have("U(values(p)) = U(values(g))", "0 <= norm(p)^2 <= norm(g)^2")
    t.exhibit("any(J(expansion(a)) <= J(g) for a)", "a = c")
    with t.suppose("minimises(g)"):
        t.exhibit("any(minimises(expansion(a)) for a)", "a = c")
    with t.suppose("strict", "minimises(g)"):
        t.have("J(g) <= J(p)")
        t.exhibit("any(g = expansion(a) for a)", "a = c")
    t.have("values(expansion(b)) = fitted(b)", why="linearity")
    t.have(
        "norm(expansion(b))^2 = sum(b[i]*b[j]*K(x[i], x[j]) for i in 1..n for j in 1..n)",
        by=rkhs_norm(a="b", k="k", x="x", n="n"),
    )


@theorem("The norm bounds the values", source=CONCENTRATION)
def rkhs_sup_bound(t: Theorem) -> None:
    """A score of small norm is small everywhere, if the kernel is bounded."""
    t.use(feature_map)
    t.given("vector(g)", "all(sqrt(K(z, z)) <= kappa for z)")
    t.claim("abs(inner(g, k(x))) <= norm(g)*sqrt(K(x, x)) <= kappa*norm(g)")

    t.have("sqrt(K(x, x)) = norm(k(x))")
    t.have("abs(inner(g, k(x))) <= norm(g)*norm(k(x))", by=cauchy_schwarz)


@theorem("The hinge loss on a ball", source=CONCENTRATION)
def hinge_ball_range(t: Theorem) -> None:
    """On the ball of radius $r$ the hinge loss stays in an interval of length at most $2r\\kappa$."""
    t.use(feature_map)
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
    t.claim("A_lam_n(g) <= A_lam_n(0*g) => norm(g)^2 <= 1/lam")
    t.claim("integrable(l(g)) and A_lam(g) <= A_lam(0*g) => norm(g)^2 <= 1/lam")

    t.have("A_lam(0*g) = 1", "A_lam_n(0*g) = 1")
    t.have("integrable(l(g)) => lam*norm(g)^2 <= A_lam(g)", "lam*norm(g)^2 <= A_lam_n(g)", why="no loss is negative")
