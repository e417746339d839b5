"""Tails

Chernoff's method turns a bound on exponential moments into a bound on tails. So it pays to name the variables by the
moments that they have: those of a Gaussian, at every scale or only near $0$. Both kinds are closed under independent
sums, and the largest of many is not much larger than each. The chapter ends with a bound in the other direction.
"""

from symslt.derivations.base.extrema import exp_of_max
from symslt.derivations.base.sampling import independence
from symslt.derivations.base.vectors import cauchy_schwarz
from symslt.derivations.concentration import chernoff, hoeffding_lemma, union_bound
from symslt.derivations.definitions import subexponential, subgaussian
from symslt.derivations.rademacher import maximal_inequality
from symslt.derivations.tails_lemmas import centred_subgaussian, opposite_subexponential, opposite_subgaussian

from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem


@theorem("A bounded variable is sub-Gaussian")
def bounded_subgaussian(t: Theorem) -> None:
    """Hoeffding's lemma says that the constant is half the length of the range."""
    t.use(subgaussian)
    t.given("random(X)", "a <= X <= b")
    t.claim("subgaussian(X, (b - a)/2)")

    t.have("all(E(exp(s*(X - E(X)))) <= exp(s^2*(b - a)^2/8) for s)", by=hoeffding_lemma)


@theorem("The tails of a sub-Gaussian variable")
def subgaussian_tail(t: Theorem) -> None:
    """The bound on the moments is a Gaussian's, and so is the bound on the tails."""
    t.use(subgaussian)
    t.given("random(X)", "subgaussian(X, sigma)", "sigma > 0", "eps >= 0")
    t.claim("P(X - E(X) >= eps) <= exp(-eps^2/(2*sigma^2))", "P(E(X) - X >= eps) <= exp(-eps^2/(2*sigma^2))")
    t.claim("P(abs(X - E(X)) >= eps) <= 2*exp(-eps^2/(2*sigma^2))")

    t.tune("s >= 0")
    upper_tail = t.chain("P(X - E(X) >= eps)")
    t.step("<= exp(-s*eps)*E(exp(s*(X - E(X))))", by=chernoff)
    t.step("<= exp(-s*eps + s^2*sigma^2/2)", why="the variable is sub-Gaussian")
    t.minimise("s")
    t.have("subgaussian(-X, sigma)", by=opposite_subgaussian)
    t.have("P(E(X) - X >= eps) <= exp(-eps^2/(2*sigma^2))", by=upper_tail(X="-X"))
    t.have("P(abs(X - E(X)) >= eps) <= 2*exp(-eps^2/(2*sigma^2))", why="a union bound")


@theorem("Sums of sub-Gaussian variables")
def subgaussian_sum(t: Theorem) -> None:
    """The squares of the constants add up, as variances do. With `bounded_subgaussian` and `subgaussian_tail`, this
    gives Hoeffding's inequality again."""
    t.use(subgaussian)
    t.given("independent(X[i] for i in 1..n)", "all(subgaussian(X[i], sigma[i]) for i in 1..n)")
    t.define("T = sum(a[i]*X[i] for i in 1..n)", "v = sum(a[i]^2*sigma[i]^2 for i in 1..n)")
    t.claim("subgaussian(T, sqrt(v))")

    with t.fix("s"):
        t.chain("E(exp(s*(T - E(T))))")
        t.step("= prod(E(exp(s*a[i]*(X[i] - E(X[i])))) for i in 1..n)", by=independence)
        t.step("<= prod(exp((s*a[i])^2*sigma[i]^2/2) for i in 1..n)", why="each term is sub-Gaussian")
        t.step("= exp(s^2*v/2)")


@theorem("The largest of sub-Gaussian variables")
def subgaussian_maxima(t: Theorem) -> None:
    """The largest of $m$ variables is at most of the order of $\\sqrt{\\log m}$, in the mean and with high
    probability. They need not be independent."""
    t.use(subgaussian)
    t.given("random(X[i] for i in I)", "finite(I)", "sigma > 0", "eps >= 0")
    t.given("all(E(X[i]) = 0 and subgaussian(X[i], sigma) for i in I)")
    t.define("U = max(X[i] for i in I)", "m = card(I)")
    t.claim("E(U) <= sigma*sqrt(2*log(m))", "P(U >= eps) <= m*exp(-eps^2/(2*sigma^2))")

    t.have("all(E(exp(s*X[i])) <= exp(s^2*sigma^2/2) for i in I for s)", by=centred_subgaussian)
    with t.fix("s > 0"):
        t.chain("E(exp(s*U))")
        t.step("<= E(sum(exp(s*X[i]) for i in I))", by=exp_of_max)
        t.step("= sum(E(exp(s*X[i])) for i in I)", why="linearity")
        t.step("<= m*exp(s^2*sigma^2/2)")
    t.have("E(U) <= sigma*sqrt(2*log(m))", by=maximal_inequality)
    t.chain("P(U >= eps)")
    t.step("<= sum(P(X[i] >= eps) for i in I)", by=union_bound)
    t.step("<= sum(exp(-eps^2/(2*sigma^2)) for i in I)", by=chernoff)
    t.step("= m*exp(-eps^2/(2*sigma^2))")


@theorem("The tails of a sub-exponential variable")
def subexponential_tail(t: Theorem) -> None:
    """Chernoff's parameter may not exceed $1/b$. So the tail is Gaussian up to $\\nu^2/b$, and exponential beyond."""
    t.use(subexponential)
    t.given("random(X)", "subexponential(X, nu, b)", "nu > 0", "eps >= 0")
    t.define("q = exp(-min(eps^2/nu^2, eps/b)/2)")
    t.claim("P(X - E(X) >= eps) <= q", "P(E(X) - X >= eps) <= q")

    t.define("s = min(eps/nu^2, 1/b)")
    upper_tail = t.chain("P(X - E(X) >= eps)")
    t.step("<= exp(-s*eps)*E(exp(s*(X - E(X))))", by=chernoff)
    t.step("<= exp(-s*eps + s^2*nu^2/2)", why="as $s \\le 1/b$")
    t.step("<= exp(-s*eps/2)", why="as $s \\le \\varepsilon/\\nu^2$")
    t.step("= q")
    t.have("subexponential(-X, nu, b)", by=opposite_subexponential)
    t.have("P(E(X) - X >= eps) <= q", by=upper_tail(X="-X"))


@theorem("Sums of sub-exponential variables")
def subexponential_sum(t: Theorem) -> None:
    """The Gaussian part of the tail widens with each term, and the exponential part stays that of the worst one."""
    t.use(subexponential)
    t.given("independent(X[i] for i in 1..n)", "n >= 1", "all(subexponential(X[i], nu[i], b[i]) for i in 1..n)")
    t.define("T = sum(X[i] for i in 1..n)", "v = sum(nu[i]^2 for i in 1..n)", "B = max(b[i] for i in 1..n)")
    t.claim("subexponential(T, sqrt(v), B)")

    with t.fix("abs(s) <= 1/B"):
        t.have("all(abs(s) <= 1/b[i] for i in 1..n)")
        t.chain("E(exp(s*(T - E(T))))")
        t.step("= prod(E(exp(s*(X[i] - E(X[i])))) for i in 1..n)", by=independence)
        t.step("<= prod(exp(s^2*nu[i]^2/2) for i in 1..n)", why="each term is sub-exponential")
        t.step("= exp(s^2*v/2)")


@theorem("The multiplicative Chernoff bounds")
def multiplicative_chernoff(t: Theorem) -> None:
    """A sum of terms between $0$ and $1$ is within a fraction $r$ of its mean $m$ once $m r^2$ is large, however many
    terms it has. For rare events this is far better than Hoeffding's inequality."""
    t.given("independent(X[i] for i in 1..n)", "all(0 <= X[i] <= 1 for i in 1..n)", "r > 0")
    t.define("T = sum(X[i] for i in 1..n)", "m = E(T)")
    t.claim("P(T >= (1 + r)*m) <= exp(m*(r - (1 + r)*log(1 + r))) <= exp(-m*r^2/(2 + r))")
    t.claim("r < 1 => P(T <= (1 - r)*m) <= exp(m*(-r - (1 - r)*log(1 - r))) <= exp(-m*r^2/2)")

    with t.fix("s") as moments:
        t.chain("E(exp(s*T))")
        t.step("= prod(E(exp(s*X[i])) for i in 1..n)", by=independence)
        t.step("<= prod(E(1 + X[i]*(exp(s) - 1)) for i in 1..n)", why="the exponential lies below its chord")
        t.step("<= prod(exp(E(X[i])*(exp(s) - 1)) for i in 1..n)", why="as $1 + x \\le e^x$")
        t.step("= exp(m*(exp(s) - 1))")
    t.chain("P(T >= (1 + r)*m)")
    t.step("<= exp(-log(1 + r)*(1 + r)*m)*E(exp(log(1 + r)*T))", by=chernoff)
    t.step("<= exp(m*(r - (1 + r)*log(1 + r)))", by=moments(s="log(1 + r)"))
    t.step("<= exp(-m*r^2/(2 + r))")
    with t.suppose("r < 1"):
        t.chain("P(T <= (1 - r)*m)")
        t.step("<= exp(-log(1 - r)*(1 - r)*m)*E(exp(log(1 - r)*T))", by=chernoff)
        t.step("<= exp(m*(-r - (1 - r)*log(1 - r)))", by=moments(s="log(1 - r)"))
        t.step("<= exp(-m*r^2/2)")


@theorem("Gaussian tails")
def gaussian_tail(t: Theorem) -> None:
    """A Gaussian variable is sub-Gaussian. Its density gives more: a factor $1/2$, and Mills's bounds, whose ratio
    tends to $1$ far from the mean."""
    t.use(subgaussian)
    t.given("X ~ Normal(m, sigma^2)", "sigma > 0", "z > 0")
    t.define("p = P(X > m + sigma*z)", "phi = exp(-z^2/2)/sqrt(2*pi)")
    t.claim("subgaussian(X, sigma)", "p <= exp(-z^2/2)/2", "z/(1 + z^2)*phi <= p <= phi/z")

    t.have("all(E(exp(s*(X - m))) = exp(s^2*sigma^2/2) for s)", why="completing the square")
    t.have("p = integral(exp(-x^2/2) for x from z to oo)/sqrt(2*pi)", why="standardising")
    t.have("p <= exp(-z^2/2)/2", by="gaussian_tail_by_exponential")
    t.have("z/(1 + z^2)*phi <= p <= phi/z", by="gaussian_tail_by_density")


@theorem("Chi-square tails")
def chi_square_tail(t: Theorem) -> None:
    """The squared length of $k$ independent standard Gaussians is within about $\\sqrt{k}$ of $k$. These are the bounds
    of Laurent and Massart: the lower tail is Gaussian, and the upper one has an exponential part."""
    t.given("X ~ ChiSquared(k)", "x > 0")
    t.claim("P(X >= k + 2*sqrt(k*x) + 2*x) <= exp(-x)", "P(X <= k - 2*sqrt(k*x)) <= exp(-x)")

    t.choose("u = sqrt(x/k)")
    t.choose("c = 1 + 2*u + 2*u^2")
    t.have("all(E(exp(s*X)) = (1 - 2*s)^(-k/2) for s if s < 1/2)")
    t.chain("P(X >= k + 2*sqrt(k*x) + 2*x)")
    t.step("= P(X >= k*c)")
    t.step("<= exp(-(1 - 1/c)/2*k*c)*E(exp((1 - 1/c)/2*X))", by=chernoff)
    t.step("= exp(k*(1 - c + log(c))/2)")
    t.step("<= exp(-x)", why="as $c \\le e^{2u}$")
    t.chain("P(X <= k - 2*sqrt(k*x))")
    t.step("= P(-X >= k*(2*u - 1))")
    t.step("<= exp(-u*k*(2*u - 1))*E(exp(-u*X))", by=chernoff)
    t.step("= exp(k*(u - 2*u^2 - log(1 + 2*u)/2))")
    t.step("<= exp(-x)")


@theorem("The Paley-Zygmund inequality")
def paley_zygmund(t: Theorem) -> None:
    """A lower bound on a tail: a variable whose second moment is not much larger than its squared mean is often near
    its mean or above it."""
    t.given("random(X)", "X >= 0", "E(X^2) > 0", "0 <= theta <= 1")
    t.claim("P(X > theta*E(X)) >= (1 - theta)^2*E(X)^2/E(X^2)")

    t.chain("(1 - theta)*E(X)")
    t.step("<= E(X*indicator(X > theta*E(X)))", why="the other outcomes give at most $\\theta \\mathbb{E} X$")
    t.step("<= sqrt(E(X^2)*P(X > theta*E(X)))", by=cauchy_schwarz)
    t.have("((1 - theta)*E(X))^2 <= E(X^2)*P(X > theta*E(X))", why="squaring")
