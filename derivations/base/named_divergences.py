"""The density of one named law with respect to another of its kind, and their relative entropy."""

from symslt.derivations.base.continuous_laws import exponential_law_tilted
from symslt.derivations.base.density_ratios import relative_density
from symslt.derivations.base.divergences import KL, divergence_by_a_density
from symslt.derivations.base.gaussians import normal_law_tilted_to
from symslt.derivations.base.poisson_laws import poisson_law_sum

from symslt.proof.derivation import Derivation, axiom, lemma
from symslt.proof.theorem import Theorem


def _is_a_multiple(t: Theorem, multiple: str, nu: str, mu: str) -> None:
    """The product of g with the density r is this multiple of what a law of tilting has integrated."""
    t.have(f"all(r(x)*g(x) = {multiple} for x)", f"E({multiple} for x ~ {mu}) = E(g(x) for x ~ {nu})")
    t.have(f"integrable(r(x)*g(x) for x ~ {mu}) and E(g(x) for x ~ {nu}) = E(r(x)*g(x) for x ~ {mu})")


def _on_sets(t: Theorem, nu: str, mu: str) -> None:
    """From what holds for each bounded g, the two properties of a density."""
    t.have(f"integrable(r(x)*1 for x ~ {mu})")
    with t.fix("A"):
        t.have(f"P(x in A for x ~ {nu}) = E(r(x)*indicator(x in A) for x ~ {mu})")


@lemma("The density of one coin with respect to another", "density law")
def density_between_coins(t: Theorem) -> None:
    t.use(relative_density)
    t.given("0 <= p <= 1", "0 < q < 1")
    t.claim("relative_density(lambda x: p/q if x = 1 else (1 - p)/(1 - q), Bernoulli(p), Bernoulli(q))")


def _poissons(t: Theorem) -> None:
    t.use(relative_density)
    t.given("a > 0", "b > 0")
    t.define("r(x) = exp(b - a + x*log(a/b))")


@lemma("The density of one Poisson law with respect to another", "density law")
def density_between_poissons(t: Theorem) -> None:
    _poissons(t)
    t.claim("relative_density(r, Poisson(a), Poisson(b))")
    t.define("p(k) = exp(-a)*a^k/factorial(k)", "q(k) = exp(-b)*b^k/factorial(k)")
    t.have("all(p(k) = r(k)*q(k) for k in 0..oo)", "integrable(r(x) for x ~ Poisson(b))")
    with t.fix("A"):
        t.define("h(x) = indicator(x in A)", "g(x) = r(x)*indicator(x in A)")
        t.chain("E(h(x) for x ~ Poisson(a))")
        t.step("= sum(h(k)*p(k) for k in 0..oo)", by=poisson_law_sum(h="h", m="a"))
        t.step("= E(g(x) for x ~ Poisson(b))", by=poisson_law_sum(h="g", m="b"))


def _gaussians(t: Theorem) -> None:
    t.use(relative_density)
    t.given("u > 0", "v > 0")
    t.define("q = 1/(2*v) - 1/(2*u)", "s = a/u - b/v", "c = log(v/u)/2 + b^2/(2*v) - a^2/(2*u)")
    t.define("r(x) = exp(c + q*x^2 + s*x)")


@lemma("The density of one Gaussian law with respect to another", "density law")
def density_between_gaussians(t: Theorem) -> None:
    _gaussians(t)
    t.claim("relative_density(r, Normal(a, u), Normal(b, v))")
    t.define("K = sqrt(u/v)*exp(a^2/(2*u) - b^2/(2*v))")
    t.have("exp(c)*K = 1")
    with t.fix("g", "all(abs(g(x)) <= 1 for x)"):
        t.define("tilted = E(g(x)*exp(q*x^2 + s*x) for x ~ Normal(b, v))")
        tilting = normal_law_tilted_to(g="g", m="b", v="v", n="a", u="u", q="q", s="s")
        t.have("tilted = K*E(g(x) for x ~ Normal(a, u))", by=tilting)
        _is_a_multiple(t, "exp(c)*(g(x)*exp(q*x^2 + s*x))", "Normal(a, u)", "Normal(b, v)")
    _on_sets(t, "Normal(a, u)", "Normal(b, v)")


def _exponentials(t: Theorem) -> None:
    t.use(relative_density)
    t.given("a > 0", "b > 0")
    t.define("r(x) = exp(log(a/b) + (b - a)*x)")


@lemma("The density of one exponential law with respect to another", "density law")
def density_between_exponentials(t: Theorem) -> None:
    _exponentials(t)
    t.claim("relative_density(r, Exponential(a), Exponential(b))")
    with t.fix("g", "all(abs(g(x)) <= 1 for x)"):
        t.define("tilted = E(g(x)*exp((b - a)*x) for x ~ Exponential(b))")
        tilting = exponential_law_tilted(g="g", r="b", s="b - a")
        t.have("tilted = b/(b - (b - a))*E(g(x) for x ~ Exponential(b - (b - a)))", by=tilting)
        _is_a_multiple(t, "a/b*(g(x)*exp((b - a)*x))", "Exponential(a)", "Exponential(b)")
    _on_sets(t, "Exponential(a)", "Exponential(b)")


@lemma("The quotient of two densities", "density law")
def density_between_densities(t: Theorem) -> None:
    t.use(relative_density)
    t.given("all(p(x) >= 0 for x)", "integral(p(x) for x in Reals) = 1")
    t.given("all(q(x) >= 0 for x)", "integral(q(x) for x in Reals) = 1", "all(p(x) > 0 => q(x) > 0 for x)")
    t.define("r(x) = (p(x)/q(x) if q(x) > 0 else 0)")
    t.claim("relative_density(r, with_density(p), with_density(q))")
    t.have("all(r(x)*q(x) = p(x) for x)", "integrable(r(x)*q(x) for x in Reals)")
    t.have("integrable(r(x) for x ~ with_density(q))", by=axiom("law_with_density")(p="q", h="r"))
    with t.fix("A"):
        t.define("h(x) = indicator(x in A)", "g(x) = r(x)*indicator(x in A)")
        t.chain("E(h(x) for x ~ with_density(p))")
        t.step("= integral(h(x)*p(x) for x in Reals)", by=axiom("law_with_density")(p="p", h="h"))
        t.step("= integral(g(x)*q(x) for x in Reals)")
        t.step("= E(g(x) for x ~ with_density(q))", by=axiom("law_with_density")(p="q", h="g"))


@lemma("Relative entropy by the logarithm of a density")
def divergence_by_a_log_density(t: Theorem) -> None:
    t.use(KL, relative_density)
    t.define("r(x) = exp(l(x))")
    t.given("relative_density(r, nu, mu)", "E(l(x) for x ~ nu) = m")
    t.claim("KL(nu, mu) = m")
    t.have("E(log(r(x)) for x ~ nu) = E(l(x) for x ~ nu)")
    t.have("KL(nu, mu) = E(log(r(x)) for x ~ nu)", by=divergence_by_a_density(r="r", nu="nu", mu="mu"))


def _by_the_density(t: Theorem, density: Derivation, nu: str, mu: str, logarithm: str, mean: str) -> None:
    """The divergence is the mean under nu of the logarithm of the density r."""
    t.have(f"relative_density(r, {nu}, {mu})", by=density)
    t.have(f"E({logarithm} for x ~ {nu}) = {mean}")
    t.have(f"KL({nu}, {mu}) = {mean}", by=divergence_by_a_log_density(l=f"lambda x: {logarithm}", m=mean, nu=nu, mu=mu))


@lemma("The relative entropy of two Gaussian laws", "density law")
def divergence_between_gaussians(t: Theorem) -> None:
    _gaussians(t)
    t.use(KL)
    t.claim("KL(Normal(a, u), Normal(b, v)) = log(v/u)/2 + (u + (a - b)^2)/(2*v) - 1/2")
    t.have("c + q*(a^2 + u) + s*a = log(v/u)/2 + (u + (a - b)^2)/(2*v) - 1/2")
    laws = "Normal(a, u)", "Normal(b, v)"
    _by_the_density(t, density_between_gaussians, *laws, "c + q*x^2 + s*x", "c + q*(a^2 + u) + s*a")


@lemma("The relative entropy of two exponential laws", "density law")
def divergence_between_exponentials(t: Theorem) -> None:
    _exponentials(t)
    t.use(KL)
    t.claim("KL(Exponential(a), Exponential(b)) = log(a/b) + b/a - 1")
    laws = "Exponential(a)", "Exponential(b)"
    _by_the_density(t, density_between_exponentials, *laws, "log(a/b) + (b - a)*x", "log(a/b) + b/a - 1")


@lemma("The relative entropy of two Poisson laws", "density law")
def divergence_between_poissons(t: Theorem) -> None:
    _poissons(t)
    t.use(KL)
    t.claim("KL(Poisson(a), Poisson(b)) = b - a + a*log(a/b)")
    laws = "Poisson(a)", "Poisson(b)"
    _by_the_density(t, density_between_poissons, *laws, "b - a + x*log(a/b)", "b - a + a*log(a/b)")
