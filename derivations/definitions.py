"""The notions that several chapters share. One whose id is also its name can be used in any one-line claim."""

from symslt.proof.definitions import Definition, Setting, definition, setting


@definition("Convex function", words="{f} is convex")
def convex(d: Definition) -> None:
    """A function of a number, or of a vector, is convex if it lies below its chords."""
    d.means("convex(f)", "all(f(s*x + (1 - s)*y) <= s*f(x) + (1 - s)*f(y) for x for y for s in Reals if 0 <= s <= 1)")


@definition("Lipschitz function", words="{f} is ${K}$-Lipschitz")
def lipschitz(d: Definition) -> None:
    d.means("lipschitz(f, K)", "all(abs(f(x) - f(y)) <= K*abs(x - y) for x in Reals for y in Reals)")


@definition("Convex set", words="{K} is convex")
def convex_set(d: Definition) -> None:
    d.means("convex_set(K)", "all(s*x + (1 - s)*y in K for x in K for y in K for s in Reals if 0 <= s <= 1)")


@definition("Strongly convex function", words="{f} is ${m}$-strongly convex")
def strongly_convex(d: Definition) -> None:
    """A strongly convex function lies below its chords by as much as $m/2$ times the squared norm does."""
    chord = "s*f(x) + (1 - s)*f(y) - m/2*s*(1 - s)*norm(x - y)^2"
    d.means("strongly_convex(f, m)", f"all({chord} >= f(s*x + (1 - s)*y) for x for y for s in Reals if 0 <= s <= 1)")


@definition("Smooth function", words="{f} is ${L}$-smooth")
def smooth(d: Definition) -> None:
    """A smooth function has a gradient everywhere, and that gradient is Lipschitz."""
    d.means("smooth(f, L)", "all(norm(gradient(f, x) - gradient(f, y)) <= L*norm(x - y) for x for y)")


@definition("Subgradient", words="{g} is a subgradient of {f} at {x}")
def subgradient(d: Definition) -> None:
    d.means("subgradient(f, x, g)", "all(f(y) >= f(x) + inner(g, y - x) for y)")


@definition("Lipschitz function of a vector", words="{f} is ${K}$-Lipschitz")
def lipschitz_on_vectors(d: Definition) -> None:
    d.means("lipschitz(f, K)", "all(K*norm(x - y) >= abs(f(x) - f(y)) for x for y)")


@definition("Strongly convex function of a number", words="{f} is ${m}$-strongly convex")
def strongly_convex_on_reals(d: Definition) -> None:
    chord = "s*f(x) + (1 - s)*f(y) - m/2*s*(1 - s)*(x - y)^2"
    points = "for x in Reals for y in Reals for s in Reals if 0 <= s <= 1"
    d.means("strongly_convex(f, m)", f"all(f(s*x + (1 - s)*y) <= {chord} {points})")


@definition("Smooth function of a number", words="{f} is ${L}$-smooth")
def smooth_on_reals(d: Definition) -> None:
    change = "abs(derivative(f, x) - derivative(f, y))"
    d.means("smooth(f, L)", f"all({change} <= L*abs(x - y) for x in Reals for y in Reals)")


@definition("Subgradient of a function of a number", words="{g} is a subgradient of {f} at {x}")
def subgradient_on_reals(d: Definition) -> None:
    d.means("subgradient(f, x, g)", "all(f(y) >= f(x) + g*(y - x) for y in Reals)")


@definition("Projection on a set", words="{p} is a nearest point of {K} to {x}")
def nearest(d: Definition) -> None:
    d.means("nearest(K, x, p)", "(p in K and all(norm(x - p) <= norm(x - y) for y in K))")


@definition("The sum of the absolute coordinates", notation=r"\lVert #1 \rVert_{\ell_1^{#2}}")
def norm1(d: Definition) -> None:
    """A point $x$ has the coordinates $x_1, \\dots, x_d$, and its $\\ell_1$ norm adds up their sizes."""
    d.means("norm1(x, d)", "sum(abs(x[i]) for i in 1..d)")


@definition("The Euclidean norm in coordinates", notation=r"\lVert #1 \rVert_{\ell_2^{#2}}")
def norm2(d: Definition) -> None:
    d.means("norm2(x, d)", "sqrt(sum(x[i]^2 for i in 1..d))")


@definition("The largest absolute coordinate", notation=r"\lVert #1 \rVert_{\ell_\infty^{#2}}")
def norm_inf(d: Definition) -> None:
    d.means("norm_inf(x, d)", "max(abs(x[i]) for i in 1..d)")


@definition("The inner product in coordinates", notation=r"\langle #1, #2 \rangle_{#3}")
def dot(d: Definition) -> None:
    d.means("dot(x, y, d)", "sum(x[i]*y[i] for i in 1..d)")


@definition("Sub-Gaussian variable", words="{X} is ${sigma}$-sub-Gaussian")
def subgaussian(d: Definition) -> None:
    """Once centred, a sub-Gaussian variable has exponential moments no larger than those of a Gaussian."""
    d.given("random(X)")
    d.means("subgaussian(X, sigma)", "all(E(exp(s*(X - E(X)))) <= exp(s^2*sigma^2/2) for s in Reals)")


def _adapted(d: Definition, name: str, relation: str) -> None:
    d.given("random(M, F)")
    adapted = "all(integrable(M[k]) and measurable(M[k], F[k]) for k in 0..n)"
    drift = f"all(almost(E(M[k] given F[k - 1]) {relation} M[k - 1]) for k in 1..n)"
    d.means(f"{name}(M, F, n)", f"filtration(F[k] for k in 0..n) and {adapted} and {drift}")


@definition("Martingale", words="{M} is a martingale for the filtration {F}, up to time ${n}$")
def martingale(d: Definition) -> None:
    """Each value of a martingale is known at its time, and is the conditional mean of the next."""
    _adapted(d, "martingale", "=")


@definition("Supermartingale", words="{M} is a supermartingale for the filtration {F}, up to time ${n}$")
def supermartingale(d: Definition) -> None:
    """Each value of a supermartingale is known at its time, and is at least the conditional mean of the next."""
    _adapted(d, "supermartingale", "<=")


@definition("Submartingale", words="{M} is a submartingale for the filtration {F}, up to time ${n}$")
def submartingale(d: Definition) -> None:
    """Each value of a submartingale is known at its time, and is at most the conditional mean of the next."""
    _adapted(d, "submartingale", ">=")


@definition("Sub-exponential variable", words="{X} is $({nu}, {b})$-sub-exponential")
def subexponential(d: Definition) -> None:
    """Once centred, a sub-exponential variable has exponential moments no larger than a Gaussian's, near 0."""
    d.given("random(X)", "b > 0")
    moments = "all(E(exp(s*(X - E(X)))) <= exp(s^2*nu^2/2) for s in Reals if abs(s) <= 1/b)"
    d.means("subexponential(X, nu, b)", f"integrable(X) and {moments}")


@definition("Binary relative entropy", notation=r"\operatorname{kl}(#1, #2)")
def kl(d: Definition) -> None:
    """The Kullback-Leibler divergence between two coins, with $0 \\log 0 = 0$."""
    d.given("0 <= p <= 1", "0 < q < 1")
    d.means("kl(p, q)", "(p*log(p/q) if p > 0 else 0) + ((1 - p)*log((1 - p)/(1 - q)) if p < 1 else 0)")


@definition("Derivative at zero", words="{f} has the derivative {d} at $0$")
def derivative_at_zero(d: Definition) -> None:
    near = "all(abs(f(x) - f(0) - d*x) <= eps*abs(x) for x in Reals if abs(x) <= r)"
    d.means("slope(f, d)", f"all(any({near} for r if r > 0) for eps if eps > 0)")


@definition("The sign of a score")
def sign_of_score(d: Definition) -> None:
    """A score classifies by its sign, and a tie goes to the label $1$."""
    d.means("sign(u)", "1 if u >= 0 else -1")


@definition("Risk")
def risk(d: Definition) -> None:
    """A rule $g$ pays the cost $c(g, z)$ at an observation $z$. Its risk is its mean cost under the law of the data."""
    d.fix("c", "D")
    d.means("L(g)", "E(c(g, z) for z ~ D)")


@definition("Empirical risk")
def empirical_risk(d: Definition) -> None:
    """The empirical risk of a rule is its mean cost on the $n$ observations at hand."""
    d.fix("c", "Z", "n")
    d.means("L_n(g)", "1/n*sum(c(g, Z[i]) for i in 1..n)")


@definition("Empirical risk on a growing sample")
def running_risk(d: Definition) -> None:
    """To follow a learner as its sample grows, take the mean cost on the first $n$ observations, for every $n$."""
    d.fix("c", "Z")
    d.means("L_hat(n, g)", "1/n*sum(c(g, Z[i]) for i in 1..n)", notation=r"\hat L_{#1}(#2)")


@definition("Rates of error")
def error_rates(d: Definition) -> None:
    """An observation $z$ has an input $X(z)$ and a label $Y(z)$. The risk of a classifier is its probability of error,
    and its empirical risk is the fraction of the first $n$ observations on which it errs."""
    d.fix("X", "Y", "D", "Z")
    d.means("L(g)", "P(g(X(z)) != Y(z) for z ~ D)")
    d.means("L_hat(n, g)", "1/n*sum(indicator(g(X(Z[i])) != Y(Z[i])) for i in 1..n)", notation=r"\hat L_{#1}(#2)")


@definition("Uniform deviation")
def uniform_deviation(d: Definition) -> None:
    """Each function of a class has a true mean and a sample mean. The uniform deviation is the largest gap between
    the two."""
    d.fix("F", "D", "Z", "n")
    d.means("mu(f)", "E(f(z) for z ~ D)")
    d.means("mu_n(f)", "1/n*sum(f(Z[i]) for i in 1..n)")
    d.means("Dev", "sup(abs(mu(f) - mu_n(f)) for f in F)")


@definition("Growth function")
def growth_function(d: Definition) -> None:
    """A function picks a point where it is $1$, so its pattern on the points $z_1, \\dots, z_n$ is a set of indices.
    The growth function of a class is the largest number of patterns that it shows on $n$ points."""
    d.fix("F")
    d.means("patterns(z, n)", "{{i for i in 1..n if f(z[i]) = 1} for f in F}")
    d.means("S(n)", "sup(card(patterns(z, n)) for z)")


@definition("Shattering")
def shattering(d: Definition) -> None:
    """A class shatters a finite set if it picks out each of its subsets. Its VC dimension is the largest size of a set
    that it shatters."""
    d.fix("F")
    d.means("shattered(T)", "(finite(T) and all(any(all(f(x) = 1 <=> x in U for x in T) for f in F) for U))")


@setting("A class of finite VC dimension")
def finite_vc_dimension(s: Setting) -> None:
    s.use(shattering)
    s.given("integer(V)", "V >= 0", "all(card(T) <= V for T if shattered(T))")


@definition("Covering number")
def covering_number(d: Definition) -> None:
    """$N(r, A)$ is the least number of closed balls of radius $r$ that cover a set $A$ of vectors with $n$ entries, for
    the mean absolute difference. The centres are any vectors. It is defined where $A$ has a finite cover."""
    d.fix("n")
    d.means("dist(u, v)", "1/n*sum(abs(u[i] - v[i]) for i in 1..n)")
    d.means("covers(C, r, A)", "(finite(C) and all(any(dist(u, v) <= r for v in C) for u in A))")
    d.means("N(r, A)", "inf(card(C) for C if covers(C, r, A))")


@definition("Packing number")
def packing_number(d: Definition) -> None:
    """$M(r, A)$ is the largest number of members of $A$ that are more than $r$ apart."""
    d.use(covering_number)
    d.means("apart(T, r)", "all(u != w => dist(u, w) > r for u in T for w in T)")
    d.means("packs(T, r, A)", "(finite(T) and all(u in A for u in T) and apart(T, r))")
    d.means("M(r, A)", "sup(card(T) for T if packs(T, r, A))")


@definition("Covering number for the supremum norm", notation=r"N_\infty(#1, #2)")
def sup_covering_number(d: Definition) -> None:
    """$N_\\infty(r, F)$ is the least number of functions such that each member of the class is within $r$ of one of
    them at every point."""
    near = "all(abs(f(z) - h(z)) <= r for z)"
    d.means("covers_inf(C, r, F)", f"(finite(C) and all(any({near} for h in C) for f in F))")
    d.means("coverable(r, F)", "any(covers_inf(C, r, F) for C)")
    d.means("N_inf(r, F)", "inf(card(C) for C if covers_inf(C, r, F))")


@definition("Conditional risks of a loss")
def conditional_risks(d: Definition) -> None:
    """Where several losses are compared, the conditional risk and its least value show the loss $f$."""
    d.means("C(f, t, a)", "a*f(t) + (1 - a)*f(-t)")
    d.means("H_min(f, a)", "inf(C(f, t, a) for t in Reals)")


@definition("Calibrated loss")
def calibrated_loss(d: Definition) -> None:
    """A loss is calibrated if a score of the wrong sign always loses something. The $\\psi$-transform is the largest
    closed convex function below that loss."""
    d.use(conditional_risks)
    d.means("H_wrong(f, a)", "inf(C(f, t, a) for t in Reals if t*(2*a - 1) <= 0)")
    always_loses = "all(H_wrong(f, a) > H_min(f, a) for a in Reals if 0 <= a <= 1 and a != 1/2)"
    d.means("calibrated(f)", always_loses, words="{f} is calibrated")
    d.means("gap(f, v)", "H_wrong(f, (1 + v)/2) - H_min(f, (1 + v)/2)")
    d.means("psi(f, u)", "sup(c*u + inf(gap(f, v) - c*v for v in Reals if 0 <= v <= 1) for c in Reals)")


@definition("Shattering by real functions")
def pseudo_shattering(d: Definition) -> None:
    """A function picks the points where it reaches a threshold $s$. A class shatters a set if, for some thresholds, it
    picks out every subset. Its pseudo-dimension is the largest size of a set that it shatters."""
    d.means("picks(f, s, U, T)", "all(f(x) >= s(x) <=> x in U for x in T)")
    d.means("shatters_at(C, T, s)", "all(any(picks(f, s, U, T) for f in C) for U)")
    d.means("shatters(C, T)", "(finite(T) and any(shatters_at(C, T, s) for s))")


@definition("VC dimension")
def vc_dimension_value(d: Definition) -> None:
    """The VC dimension is defined where the class is not empty, and the sets that it shatters have bounded size."""
    d.use(shattering)
    d.means("VC", "sup(card(T) for T if shattered(T))", notation=r"\operatorname{VC}")


@definition("The tail of the uniform deviation")
def deviation_tail(d: Definition) -> None:
    """To compare laws and classes, write the probability that the uniform deviation exceeds $\\varepsilon$ as a
    function of both. A class converges uniformly over all laws if this falls to $0$ at a rate that no law can slow."""
    d.means(
        "deviation(F, D, n, z)",
        "sup(abs(E(f(y) for y ~ D) - 1/n*sum(f(z[i]) for i in 1..n)) for f in F)",
        notation=r"\Delta_{#3}(#1, #2, #4)",
    )
    d.means("tail(F, D, n, eps)", "P(deviation(F, D, n, z) > eps for z ~ seq(D))", notation=r"\tau_{#3}(#1, #2, #4)")
    d.means(
        "law_free(F)",
        "all(any(all(tail(F, D, n, eps) <= delta for D for n in m..oo) for m in 1..oo)"
        " for eps if eps > 0 for delta if delta > 0)",
        words="{F} converges uniformly over all laws",
    )
