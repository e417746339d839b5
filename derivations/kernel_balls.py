"""Covering the balls of a kernel's space

A kernel's space usually has an infinite VC dimension, so nothing makes the empirical hinge risk $\\hat A_n$ close to
the hinge risk $A$ on all of it. A ball of that space is much smaller: its scores are bounded, and for a smooth kernel
a few of them come uniformly close to all the others. This chapter bounds the deviation on a ball by its covering
number, whose logarithm is called its entropy.
"""

from symslt.derivations.base.covers import covering_positive, interval_cover, least_cover, mapped_cover
from symslt.derivations.base.sets import in_image
from symslt.derivations.base.vectors import ball_inhabited, inner_bounded
from symslt.derivations.covering import sup_norm_covering
from symslt.derivations.definitions import risk, running_risk, sup_covering_number
from symslt.derivations.kernel_balls_lemmas import inverse_roots, weaker_tail

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import imported, theorem
from symslt.proof.theorem import Theorem

CONCENTRATION = 'Rossi 2008, "Concentration"'
COVERING = 'Rossi 2008, "Covering numbers"'
CONSISTENCY = 'Rossi 2008, "Consistency"'

HINGE = "phi(t) = max(0, 1 - t)"
FINITE_COVERS = "all(coverable(eps, H(1)) for eps if eps > 0)"
POLYNOMIAL_ENTROPY = "all(log(N_inf(eps, H(1))) <= b*eps^(-gamma) for eps if eps > 0)"


@setting("Balls of scores")
def balls_of_scores(s: Setting) -> None:
    """The ball $\\mathcal{H}_r$ holds the scores of the vectors of norm at most $r$."""
    s.given("vector(k(x) for x)")
    s.define("score(g, x) = inner(g, k(x))", "H(r) = {score(g) for g if norm(g) <= r}")
    s.use(sup_covering_number)


def _within(radius: str) -> str:
    """Nearness in the supremum norm, for the lemmas on covers."""
    return f"lambda f, h: all(abs(f(z) - h(z)) <= {radius} for z)"


@theorem("Covering balls of different radii", source='Rossi 2008, "Covering numbers"')
def ball_scaling(t: Theorem) -> None:
    """Multiplying the centres by $s/r$ turns a cover of one ball into a cover of the other. Only the ratio of the two
    radii matters, that of the cover and that of the ball."""
    t.use(balls_of_scores)
    t.given("r > 0", "s > 0", "eps/r <= u/s", "coverable(eps, H(r))")
    t.claim("coverable(u, H(s))", "N_inf(u, H(s)) <= N_inf(eps, H(r))")

    with t.fix("w in H(s)"):
        t.choose("norm(g) <= s", "w = score(g)")
        t.have("norm(r/s*g) <= r")
        t.have("score(r/s*g) in H(r)", by=in_image(a="r/s*g"))
        with t.fix("all(abs(score(r/s*g, y) - h(y)) <= eps for y)", "x"):
            t.have("abs(score(r/s*g, x) - h(x)) <= eps", "abs(r/s*score(g, x) - h(x)) <= eps")
            t.chain("abs(w(x) - s/r*h(x))")
            t.step("= abs(score(g, x) - s/r*h(x))")
            t.step("= s/r*abs(r/s*score(g, x) - h(x))")
            t.step("<= u")
        t.define("follows(f, h) = (all(abs(f(x) - h(x)) <= eps for x) => all(abs(w(x) - s/r*h(x)) <= u for x))")
        t.exhibit("any(all(follows(f, h) for h) for f in H(r))", "f = score(r/s*g)")
    centres = mapped_cover(near=_within("eps"), A="H(r)", m="lambda h, x: s/r*h(x)")
    t.have("coverable(u, H(s))", "N_inf(u, H(s)) <= N_inf(eps, H(r))", by=centres)


@theorem("Covering the hinge losses", source='Rossi 2008, "Concentration" and "Covering numbers"')
def hinge_covering(t: Theorem) -> None:
    """The hinge is $1$-Lipschitz in the score, so the losses of the centres cover the losses of the ball. By scaling,
    the unit ball is the only one that has to be covered."""
    t.use(balls_of_scores)
    t.given("all(Y(z) in {-1, 1} for z)", "r > 0", "coverable(eps, H(r))")
    t.define(HINGE, "c(g, z) = phi(Y(z)*score(g, X(z)))")
    t.define("F(r) = {c(g) for g if norm(g) <= r}")
    t.claim("N_inf(eps, F(r)) <= N_inf(eps, H(r))", "N_inf(eps, H(r)) = N_inf(eps/r, H(1))")

    t.define("loss(h, z) = phi(Y(z)*h(X(z)))")
    with t.fix("w in F(r)"):
        t.choose("norm(g) <= r", "w = c(g)")
        t.have("score(g) in H(r)")
        with t.fix("all(abs(score(g, x) - h(x)) <= eps for x)", "z"):
            t.have("Y(z) in {-1, 1}")
            t.chain("abs(w(z) - loss(h, z))")
            t.step("= abs(c(g, z) - loss(h, z))")
            t.step("<= abs(score(g, X(z)) - h(X(z)))", why="the hinge is $1$-Lipschitz")
            t.step("<= eps")
        t.define("follows(f, h) = (all(abs(f(x) - h(x)) <= eps for x) => all(abs(w(z) - loss(h, z)) <= eps for z))")
        t.exhibit("any(all(follows(f, h) for h) for f in H(r))", "f = score(g)")
    centres = mapped_cover(near=_within("eps"), A="H(r)", m="loss")
    t.have("N_inf(eps, F(r)) <= N_inf(eps, H(r))", by=centres)
    t.have("N_inf(eps/r, H(1)) <= N_inf(eps, H(r))", by=ball_scaling(k="k", r="r", s="1", eps="eps", u="eps/r"))
    t.have("N_inf(eps, H(r)) <= N_inf(eps/r, H(1))", by=ball_scaling(k="k", r="1", s="r", eps="eps/r", u="eps"))


@theorem("Every ball has a covering number", source=COVERING)
def ball_covers(t: Theorem) -> None:
    """If the unit ball has finite covers of every radius, so has every ball. This is the case for continuous features
    on a compact space."""
    t.use(balls_of_scores)
    t.given(FINITE_COVERS, "r > 0", "eps > 0")
    t.claim("coverable(eps, H(r))", "1 <= N_inf(eps, H(r)) <= N_inf(eps/r, H(1))")

    t.have("eps/r > 0", "coverable(eps/r, H(1))")
    t.have("N_inf(eps, H(r)) <= N_inf(eps/r, H(1))", by=ball_scaling(k="k", r="1", s="r", eps="eps/r", u="eps"))
    t.choose("norm(g) <= r", by=ball_inhabited(r="r"))
    t.have("score(g) in H(r)", "any(f in H(r) for f)")
    t.have("N_inf(eps, H(r)) >= 1", by=covering_positive(near=_within("eps"), A="H(r)"))


@theorem("A ball needs many centres", source=CONSISTENCY)
def ball_covering_lower(t: Theorem) -> None:
    """At one input, the scores of the ball take every value up to $r\\|k(x)\\|$, and each centre serves only a short
    interval of them. So the covering number grows at least in proportion to the radius."""
    t.use(balls_of_scores)
    t.given("r > 0", "eps > 0", "norm(k(x)) > 0", "coverable(eps, H(r))")
    t.claim("r*norm(k(x)) <= 3*eps*N_inf(eps, H(r))")

    t.choose("covers_inf(C, eps, H(r))", "card(C) = N_inf(eps, H(r))", by=least_cover(near=_within("eps"), A="H(r)"))
    with t.fix("0 <= s <= r*norm(k(x))"):
        t.define("g = s/norm(k(x))^2*k(x)")
        t.have("norm(g) = s/norm(k(x)) <= r", "score(g, x) = s")
        t.have("score(g) in H(r)", by=in_image(a="g"))
        t.choose("h in C", "all(abs(score(g, y) - h(y)) <= eps for y)")
        t.have("abs(score(g, x) - h(x)) <= eps", "abs(s - h(x)) <= eps", "any(abs(s - f(x)) <= eps for f in C)")
    t.have("r*norm(k(x)) <= 3*eps*card(C)", by=interval_cover(C="C", v="lambda h: h(x)", a="r*norm(k(x))", eps="eps"))


@setting("A smooth kernel")
def smooth_kernel(s: Setting) -> None:
    """An input has $m$ bounded coordinates $p(x, j)$, of which the features are a Lipschitz function."""
    s.given("integer(m)", "all(abs(p(x, j)) <= R for x for j in 1..m)")
    s.given("all(norm(k(x) - k(y))^2 <= M*sum((p(x, j) - p(y, j))^2 for j in 1..m) for x for y)")


@imported("The entropy of smooth kernels", source=COVERING)
def kernel_entropy(t: Theorem) -> None:
    """Let the inputs lie in a bounded subset of $\\mathbb{R}^m$, with coordinates $p(x, j)$. Here a kernel is smooth
    enough if its features are a Lipschitz function of them, as they are when it has two continuous derivatives on
    $\\mathbb{R}^m \\times \\mathbb{R}^m$. The entropy of its unit ball is then at most a power of $1/\\varepsilon$. For
    the Gaussian kernel and $\\varepsilon \\le 1/2$, it is at most a multiple of $\\log(1/\\varepsilon)^{m + 1}$."""
    t.use(balls_of_scores, smooth_kernel)
    t.claim(FINITE_COVERS, f"any({POLYNOMIAL_ENTROPY} for gamma if gamma > 0 for b if b > 0)")


@setting("The hinge risk of a vector")
def hinge_risk(s: Setting) -> None:
    """The score of a vector $g$ is its inner product with the bounded features."""
    s.fix("k", "kappa", "X", "Y", "D")
    s.given("all(Y(z) in {-1, 1} for z)", "all(norm(k(x)) <= kappa for x)")
    s.define(HINGE, "c(g, z) = phi(Y(z)*inner(g, k(X(z))))")
    s.use(risk.at(L="A"))


@setting("The empirical hinge risk")
def kernel_sample(s: Setting) -> None:
    s.given("sample(Z, D)", "kappa > 0")
    s.use(hinge_risk, balls_of_scores, running_risk.at(L_hat="A_hat"))


@setting("The uniform deviation on a ball")
def deviation_on_balls(s: Setting) -> None:
    s.use(kernel_sample)
    s.given("integer(n)", "n >= 1", "eps > 0")
    s.define("Dev(r) = sup(abs(A(g) - A_hat(n, g)) for g if norm(g) <= r)")


@theorem("The deviation on a ball, by a cover of any small radius", source=CONCENTRATION)
def ball_deviation(t: Theorem) -> None:
    """On the ball of radius $r$ the hinge loss stays within $r\\kappa$ of $1$, so `sup_norm_covering` applies to an
    interval of length $2r\\kappa$."""
    t.use(deviation_on_balls)
    t.given("r > 0", "u <= eps/3", "coverable(u, H(r))")
    t.claim("P(Dev(r) >= eps) <= 2*N_inf(u, H(r))*exp(-n*(eps - 2*u)^2/(2*r^2*kappa^2))")

    t.have("any(norm(g) <= r for g)", by=ball_inhabited(r="r"))
    with t.fix("norm(g) <= r", "z"):
        t.have("abs(inner(g, k(X(z)))) <= r*kappa", by=inner_bounded(u="g", v="k(X(z))", a="r", b="kappa"))
        t.have("Y(z) in {-1, 1}", "1 - r*kappa <= c(g, z) <= 1 - r*kappa + 2*r*kappa")
    t.define("F = {c(g) for g if norm(g) <= r}")
    t.define("covered(C, s) = (finite(C) and all(any(all(abs(f(z) - h(z)) <= s for z) for h in C) for f in F))")
    t.define("N_F = inf(card(C) for C if covered(C, u))")
    t.have("coverable(eps/3, H(r))", by=ball_scaling(k="k", r="r", s="r", eps="u", u="eps/3"))
    losses = hinge_covering(k="k", X="X", Y="Y", r="r")
    t.have("any(covered(C, eps/3) for C)", by=losses(eps="eps/3"))
    t.have("N_F <= N_inf(u, H(r))", by=losses(eps="u"))
    t.chain("P(Dev(r) >= eps)")
    bound = sup_norm_covering(c="c", G="{g for g if norm(g) <= r}", a="1 - r*kappa", B="2*r*kappa", n="n", eps="eps")
    t.step("<= 2*N_F*exp(-2*n*(eps - 2*u)^2/(2*r*kappa)^2)", by=bound)
    t.step("<= 2*N_inf(u, H(r))*exp(-n*(eps - 2*u)^2/(2*r^2*kappa^2))")


@theorem("The deviation on a ball, by a cover of a larger one", source=CONCENTRATION)
def smaller_ball_deviation(t: Theorem) -> None:
    """A cover of a larger ball shrinks to a finer cover of a smaller one, which leaves more of $\\varepsilon$ to the
    exponent."""
    t.use(deviation_on_balls)
    t.given("r > 0", "4*r <= 3*R", "lam*r^2 = 1", "coverable(eps/3, H(R))")
    t.claim("P(Dev(r) >= eps) <= 2*N_inf(eps/3, H(R))*exp(-n*eps^2*lam/(9*kappa^2))")

    t.have("R > 0", "eps/3/R <= eps/4/r")
    t.have("N_inf(eps/4, H(r)) <= N_inf(eps/3, H(R))", by=ball_scaling(k="k", r="R", s="r", eps="eps/3", u="eps/4"))
    t.define("x = -n*eps^2/(8*r^2*kappa^2)", "y = -n*eps^2*lam/(9*kappa^2)")
    t.have("lam = 1/r^2", "x <= y")
    t.chain("P(Dev(r) >= eps)")
    bound = ball_deviation(hinge_risk, n="n", eps="eps", r="r", u="eps/4")
    t.step("<= 2*N_inf(eps/4, H(r))*exp(x)", by=bound)
    t.step(
        "<= 2*N_inf(eps/3, H(R))*exp(y)",
        by=weaker_tail(M="2*N_inf(eps/4, H(r))", N="2*N_inf(eps/3, H(R))", x="x", y="y"),
    )


@theorem("Concentration of the hinge risk", source=CONCENTRATION)
def svm_concentration(t: Theorem) -> None:
    """The hinge risk is close to its empirical value on a whole ball at once. The second bound is for the radius
    $1/\\sqrt{\\lambda}$, within which the minimisers of both penalised risks lie."""
    t.use(deviation_on_balls)
    t.given("r > 0", "lam > 0", "coverable(eps/3, H(r))", "coverable(eps/3, H(sqrt(2/lam)))")
    tails = (
        "P(Dev(r) >= eps) <= 2*N_inf(eps/3, H(r))*exp(-n*eps^2/(18*r^2*kappa^2))",
        "P(Dev(sqrt(1/lam)) >= eps) <= 2*N_inf(eps/3, H(sqrt(2/lam)))*exp(-n*eps^2*lam/(9*kappa^2))",
    )
    t.claim(*tails)

    t.have(tails[0], by=ball_deviation(hinge_risk, n="n", eps="eps", r="r", u="eps/3"))
    t.have("sqrt(1/lam) > 0", "lam*sqrt(1/lam)^2 = 1", "4*sqrt(1/lam) <= 3*sqrt(2/lam)", by=inverse_roots(x="lam"))
    t.have(
        tails[1], by=smaller_ball_deviation(hinge_risk, n="n", eps="eps", r="sqrt(1/lam)", R="sqrt(2/lam)", lam="lam")
    )
