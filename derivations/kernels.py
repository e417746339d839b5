"""Kernels and support vector machines

A support vector machine minimises the hinge risk plus $\\lambda$ times the squared norm of its score, over a space in
which evaluation is an inner product: $g(x) = \\langle g, k(x) \\rangle$. The norm controls both the margin and the size
of the score, and the penalty controls the norm.
"""

from symslt.derivations.base.projection import orthogonal_to_span, pythagoras, span_projection
from symslt.derivations.base.sums import term_below_sum
from symslt.derivations.base.vectors import cauchy_schwarz, equal_vectors
from symslt.derivations.kernels_lemmas import hinge_multipliers

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import imported, theorem
from symslt.proof.theorem import Theorem

LINEAR = 'Vayatis, "Linear SVM"'
DUAL = 'Vayatis, "Some comments"'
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


@theorem("The margin of a scaled hyperplane", source='Vayatis, "Margin of a hyperplane"')
def hyperplane_margin(t: Theorem) -> None:
    """The margin is the distance from the boundary to the nearest point. So among the weights whose least score is $1$,
    the shortest have the widest margin."""
    t.given("vector(w, (x[i] for i in 1..n))", "w != 0", "n in 1..oo", "all(y[i] in {-1, 1} for i in 1..n)")
    t.define("score(i) = y[i]*(inner(w, x[i]) + b)", "d(i) = inf(norm(x[i] - u) for u if inner(w, u) + b = 0)")
    t.given("min(score(i) for i in 1..n) = 1")
    t.claim("min(d(i) for i in 1..n) = 1/norm(w)")

    with t.fix("i in 1..n"):
        t.have("score(i) >= 1", "abs(inner(w, x[i]) + b) = score(i)")
        t.have("d(i) = abs(inner(w, x[i]) + b)/norm(w)", by=hyperplane_distance(x="x[i]"))
        t.have("d(i) = score(i)/norm(w) >= 1/norm(w)")
    t.choose("j in 1..n", "score(j) = 1")
    t.have("min(d(i) for i in 1..n) <= d(j) = 1/norm(w)", "min(d(i) for i in 1..n) >= 1/norm(w)")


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


@setting("The support vector machine with an offset")
def soft_margin(s: Setting) -> None:
    """The machine seeks weights $w$ and an offset $b$ of least penalised hinge risk $J$. The dual criterion $W$ sees
    the points only through their inner products."""
    s.given("vector(w, (x[i] for i in 1..n))", "n in 1..oo", "lam > 0")
    s.define("m(i, v, c) = y[i]*(inner(v, x[i]) + c)")
    s.define("J(v, c) = lam*norm(v)^2 + 1/n*sum(max(0, 1 - m(i, v, c)) for i in 1..n)")
    s.define("u(a) = sum(a[i]*y[i]*x[i] for i in 1..n)")
    s.define(
        "W(a) = sum(a[i] for i in 1..n) - 1/2*sum(a[i]*a[j]*y[i]*y[j]*inner(x[i], x[j]) for i in 1..n for j in 1..n)"
    )
    s.define("feasible(a) = (all(0 <= a[i] <= 1/(2*n*lam) for i in 1..n) and sum(a[i]*y[i] for i in 1..n) = 0)")


@theorem("The Lagrangian of the support vector machine", source=DUAL)
def svm_lagrangian(t: Theorem) -> None:
    """Put a line of slope $a_i$ in the place of each hinge, and complete the square."""
    t.use(soft_margin)
    t.claim(
        "norm(w)^2/2 + sum(a[i]*(1 - m(i, w, b)) for i in 1..n)"
        " = W(a) + norm(w - u(a))^2/2 - b*sum(a[i]*y[i] for i in 1..n)"
    )

    t.have("inner(w, u(a)) = sum(a[i]*y[i]*inner(w, x[i]) for i in 1..n)", why="linearity")
    t.have(
        "norm(u(a))^2 = sum(a[i]*y[i]*inner(x[i], u(a)) for i in 1..n)"
        " = sum(a[i]*a[j]*y[i]*y[j]*inner(x[i], x[j]) for i in 1..n for j in 1..n)",
        why="linearity",
    )
    t.have("norm(w - u(a))^2 = norm(w)^2 - 2*inner(w, u(a)) + norm(u(a))^2")


@theorem("Weak duality", source=DUAL)
def svm_weak_duality(t: Theorem) -> None:
    """Each line lies below its hinge. If the two criteria meet, then nothing was lost in any term."""
    t.use(soft_margin)
    t.given("feasible(a)")
    t.claim(
        "W(a) <= J(w, b)/(2*lam)",
        "W(a) >= J(w, b)/(2*lam) => w = u(a) and all(m(i, w, b) <= 1 for i in 1..n if a[i] > 0)",
    )

    t.define("lost(i) = max(0, 1 - m(i, w, b))/(2*n*lam) - a[i]*(1 - m(i, w, b))")
    with t.fix("i in 1..n"):
        t.have("0 <= a[i] <= 1/(2*n*lam)", "lost(i) >= 0")
    t.have(
        "norm(w)^2/2 + sum(a[i]*(1 - m(i, w, b)) for i in 1..n)"
        " = W(a) + norm(w - u(a))^2/2 - b*sum(a[i]*y[i] for i in 1..n)",
        by=svm_lagrangian,
    )
    t.have("J(w, b)/(2*lam) = norm(w)^2/2 + sum(a[i]*(1 - m(i, w, b)) for i in 1..n) + sum(lost(i) for i in 1..n)")
    t.have(
        "J(w, b)/(2*lam) - W(a) = norm(w - u(a))^2/2 + sum(lost(i) for i in 1..n)", "sum(lost(i) for i in 1..n) >= 0"
    )
    with t.suppose("W(a) >= J(w, b)/(2*lam)"):
        t.have("norm(w - u(a))^2 = 0", "sum(lost(i) for i in 1..n) <= 0")
        t.have("w = u(a)", by=equal_vectors(u="w", v="u(a)"))
        with t.fix("j in 1..n", "a[j] > 0"):
            t.have("lost(j) <= sum(lost(i) for i in 1..n)", by=term_below_sum(f="lost"))
            t.have("lost(j) <= 0", "m(j, w, b) <= 1")
        t.have("w = u(a) and all(m(i, w, b) <= 1 for i in 1..n if a[i] > 0)")


@theorem("The dual problem", source=DUAL)
def svm_dual(t: Theorem) -> None:
    """Let $w$ and $b$ minimise $J$. The dual problem has a solution, and each solution gives these weights. Only the
    points whose margin is at most $1$ enter them."""
    t.use(soft_margin)
    t.given("all(J(w, b) <= J(v, c) for v for c)")
    t.define("solves(a) = (feasible(a) and all(W(a') <= W(a) for a' if feasible(a')))")
    t.claim(
        "any(solves(a) for a)", "all(w = u(a) and all(m(i, w, b) <= 1 for i in 1..n if a[i] > 0) for a if solves(a))"
    )

    t.define("best = J(w, b)/(2*lam)", "Lag(a, v, c) = norm(v)^2/2 + sum(a[i]*(1 - m(i, v, c)) for i in 1..n)")
    with t.fix("v", "c"):
        t.have("best <= J(v, c)/(2*lam)", "best <= norm(v)^2/2 + 1/(2*n*lam)*sum(max(0, 1 - m(i, v, c)) for i in 1..n)")
    t.say("By convexity, the hinges can be replaced by lines without lowering the minimum.")
    t.choose(
        "all(0 <= p[i] <= 1/(2*n*lam) for i in 1..n)",
        "all(Lag(p, v, c) >= best for v for c)",
        by=hinge_multipliers(l="lambda i, v, c: 1 - m(i, v, c)", C="1/(2*n*lam)", J="best"),
    )
    t.define("s = sum(p[i]*y[i] for i in 1..n)")
    with t.fix("c") as every_offset:
        t.have("Lag(p, u(p), c) = W(p) + norm(u(p) - u(p))^2/2 - c*s", by=svm_lagrangian(a="p", w="u(p)", b="c"))
        t.have("Lag(p, u(p), c) >= best", "W(p) - c*s >= best")
    with t.suppose("s != 0"):
        t.have("W(p) - (W(p) - best + 1)/s*s >= best", by=every_offset(c="(W(p) - best + 1)/s"))
        t.have("False")
    t.have("feasible(p)", "W(p) >= best")
    with t.fix("feasible(a)"):
        t.have(
            "W(a) <= best and (W(a) >= best => w = u(a) and all(m(i, w, b) <= 1 for i in 1..n if a[i] > 0))",
            by=svm_weak_duality,
        )
    t.exhibit("any(solves(a) for a)", "a = p")
    with t.fix("solves(a)"):
        t.have("W(a) >= W(p)", "w = u(a) and all(m(i, w, b) <= 1 for i in 1..n if a[i] > 0)")


@imported("Reproducing kernel Hilbert spaces", source=RKHS)
def moore_aronszajn(t: Theorem) -> None:
    """Each symmetric, positive semi-definite kernel $K$ has a unique Hilbert space of functions in which
    $g(x) = \\langle g, k(x) \\rangle$, with $k(x) = K(x, \\cdot)$. This stays in words, since a formula speaks of one
    given space and cannot say that a space exists. The results below hold for any inner-product space and any map $k$
    into it."""


@imported("The Gaussian kernel", source='Rossi 2008, "Some hypothesis"')
def gaussian_kernel(t: Theorem) -> None:
    """The Gaussian kernel is positive semi-definite, and universal: on a compact set $S$ of points with $d$
    coordinates, its expansions come uniformly close to every continuous function. All that is used of compactness is
    that $S$ is bounded and the function uniformly continuous."""
    t.given("d in 1..oo", "n in 0..oo", "s > 0")
    t.define("apart(u, v) = sum((u[j] - v[j])^2 for j in 1..d)", "K(u, v) = exp(-apart(u, v)/(2*s^2))")
    t.define(
        "continuous(f) = all(any(all(abs(f(u) - f(v)) < eps for u in S for v in S if apart(u, v) < r) for r if r > 0)"
        " for eps if eps > 0)"
    )
    t.define(
        "near(f, eps, m, c, z)"
        " = (all(z[i] in S for i in 1..m) and all(abs(f(u) - sum(c[i]*K(z[i], u) for i in 1..m)) < eps for u in S))"
    )
    t.claim("sum(a[i]*a[j]*K(x[i], x[j]) for i in 1..n for j in 1..n) >= 0")
    t.claim(
        "all(abs(u[j]) <= R for u in S for j in 1..d)"
        " => all(any(near(f, eps, m, c, z) for m in 0..oo for c for z) for f if continuous(f) for eps if eps > 0)"
    )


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
