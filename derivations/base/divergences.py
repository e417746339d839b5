"""The divergences between any two laws, by their density ratio, and the inequalities between them."""

from symslt.derivations.base import density_ratios as ratios
from symslt.derivations.base import finite_divergences as terms
from symslt.derivations.base.density_ratios import ratio, relative_density
from symslt.derivations.base.moments import discriminant
from symslt.derivations.concentration import hoeffding_lemma

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

_RHO = "density_ratio(nu, mu, x)"
_TERM = f"({_RHO}*log({_RHO}) if {_RHO} > 0 else 0)"


@definition("Relative entropy", notation=r"\operatorname{KL}(#1 \,\|\, #2)")
def KL(d: Definition) -> None:
    """The Kullback-Leibler divergence of a law $\\nu$ from a law $\\mu$ is defined where it is finite."""
    d.given("absolutely_continuous(nu, mu)")
    d.means("KL(nu, mu)", f"E({_TERM} for x ~ mu)")


@definition("Total variation", notation=r"\operatorname{TV}(#1, #2)")
def TV(d: Definition) -> None:
    """The total variation is the largest difference between the probabilities that two laws give to one set."""
    d.means("TV(nu, mu)", f"E(max(1 - {_RHO}, 0) for x ~ mu)")


@definition("Hellinger distance", notation=r"\operatorname{H}(#1, #2)")
def hellinger(d: Definition) -> None:
    """The Hellinger distance is scaled so that it is at most $1$."""
    d.means("hellinger(nu, mu)", f"sqrt(1 - E(sqrt({_RHO}) for x ~ mu))")


@definition("Chi-square divergence", notation=r"\chi^2(#1 \,\|\, #2)")
def chi_square(d: Definition) -> None:
    d.given("absolutely_continuous(nu, mu)")
    d.means("chi_square(nu, mu)", f"E(({_RHO} - 1)^2 for x ~ mu)")


@definition("Differential entropy", notation="h(#1)")
def differential_entropy(d: Definition) -> None:
    d.given("all(f(x) >= 0 for x)", "integral(f(x) for x in Reals) = 1")
    d.means("differential_entropy(f)", "-integral(f(x)*log(f(x)) if f(x) > 0 else 0 for x in Reals)")


def finite_divergence(t: Theorem) -> None:
    t.use(KL)
    ratio(t)
    t.define(f"k(x) = {_TERM}")
    t.given("absolutely_continuous(nu, mu)", "integrable(k(x) for x ~ mu)")


def _total_is_one(t: Theorem) -> None:
    t.have("E(rho(x) for x ~ mu) = 1", by=ratios.density_ratio_is_a_density(nu="nu", mu="mu"))


@lemma("The total variation has a value", "condition")
def shortfall_integrable(t: Theorem) -> None:
    t.claim(f"integrable(max(1 - {_RHO}, 0) for x ~ mu)")


@lemma("The affinity of two laws has a value", "condition")
def affinity_integrable(t: Theorem) -> None:
    ratio(t)
    t.claim("integrable(sqrt(rho(x)) for x ~ mu)")
    t.have("all(abs(sqrt(rho(x))) <= abs(1 + rho(x)) for x)", "integrable(1 + rho(x) for x ~ mu)")
    t.have("integrable(sqrt(rho(x)) for x ~ mu)", by="E_dominated")


@lemma("The affinity of two laws lies between 0 and 1", "fact", "divergence bound")
def affinity_range(t: Theorem) -> None:
    ratio(t)
    t.claim("0 <= E(sqrt(rho(x)) for x ~ mu) <= 1")
    t.have("E(1*rho(x) for x ~ mu) <= E(1 for x ~ nu)", by=ratios.density_ratio_part(h="lambda x: 1"))
    t.have("E(sqrt(rho(x)) for x ~ mu) <= E((1 + rho(x))/2 for x ~ mu)", "E(sqrt(rho(x)) for x ~ mu) >= 0")


@lemma("Total variation lies between 0 and 1", "fact", "divergence bound")
def variation_range(t: Theorem) -> None:
    t.use(TV)
    t.claim("0 <= TV(nu, mu) <= 1")


@lemma("Gibbs' inequality", "routine", "divergence bound")
def gibbs_for_laws(t: Theorem) -> None:
    finite_divergence(t)
    t.claim("KL(nu, mu) >= 0")
    _total_is_one(t)
    t.have("KL(nu, mu) >= E(rho(x) - 1 for x ~ mu)")


@lemma("The Donsker-Varadhan inequality", "routine")
def donsker_varadhan_for_laws(t: Theorem) -> None:
    finite_divergence(t)
    t.given("integrable(h(x) for x ~ nu)", "integrable(exp(h(x)) for x ~ mu)")
    t.define("W = E(exp(h(x)) for x ~ mu)")
    t.claim("KL(nu, mu) + log(W) - E(h(x) for x ~ nu) >= 0")
    _total_is_one(t)
    t.choose("w > 0", "w = W")
    with t.fix("x"):
        young = terms.entropy_term_young(p="rho(x)", q="1", h="h(x)", w="w")
        t.have("h(x)*rho(x) <= k(x) + rho(x)*log(w) + exp(h(x))/w - rho(x)", by=young)
    t.have("E(h(x) for x ~ nu) = E(h(x)*rho(x) for x ~ mu)", by=ratios.change_of_measure_by_ratio(h="h"))
    t.chain("E(h(x)*rho(x) for x ~ mu)")
    t.step("<= E(k(x) + rho(x)*log(w) + exp(h(x))/w - rho(x) for x ~ mu)")
    t.step("= KL(nu, mu) + log(w) + W/w - 1")
    t.step("= KL(nu, mu) + log(W)")


@lemma("The Donsker-Varadhan inequality for a multiple", "divergence bound")
def donsker_varadhan_for_multiples(t: Theorem) -> None:
    finite_divergence(t)
    t.given("integrable(h(x) for x ~ nu)", "integrable(exp(s*h(x)) for x ~ mu)")
    t.define("W = E(exp(s*h(x)) for x ~ mu)")
    t.claim("s*E(h(x) for x ~ nu) <= KL(nu, mu) + log(W)")
    t.have("E(s*h(x) for x ~ nu) <= KL(nu, mu) + log(W)", by=donsker_varadhan_for_laws(h="lambda x: s*h(x)"))


@lemma("Relative entropy by a density", "routine")
def divergence_by_a_density(t: Theorem) -> None:
    t.use(KL, relative_density)
    t.given("relative_density(r, nu, mu)", "all(r(x) > 0 for x)", "integrable(log(r(x)) for x ~ nu)")
    t.claim("KL(nu, mu) = E(log(r(x)) for x ~ nu)")
    t.define("F(u, x) = (u*log(u) if u > 0 else 0)")
    t.have("absolutely_continuous(nu, mu)", by=ratios.continuous_by_a_density(r="r"))
    changed = ratios.change_of_measure(h="lambda x: log(r(x))", r="r")
    t.have("E(log(r(x)) for x ~ nu) = E(log(r(x))*r(x) for x ~ mu)", by=changed)
    t.have("all(F(r(x), x) = log(r(x))*r(x) for x)", "E(F(r(x), x) for x ~ mu) = E(log(r(x))*r(x) for x ~ mu)")
    t.have("KL(nu, mu) = E(F(r(x), x) for x ~ mu)", by=ratios.mean_by_a_density(F="F", r="r"))


@lemma("Total variation bounds a difference of means")
def variation_above_a_gap(t: Theorem) -> None:
    t.use(TV)
    t.given("all(0 <= h(x) <= 1 for x)")
    t.claim("E(h(x) for x ~ mu) - E(h(x) for x ~ nu) <= TV(nu, mu)")
    ratio(t)
    t.have("E(h(x)*rho(x) for x ~ mu) <= E(h(x) for x ~ nu)", by=ratios.density_ratio_part(h="h"))
    t.have("E(h(x) - h(x)*rho(x) for x ~ mu) <= TV(nu, mu)")


@lemma("Total variation bounds a difference of means", "routine", "divergence bound")
def variation_for_means(t: Theorem) -> None:
    t.use(TV)
    t.given("all(a <= h(x) <= b for x)")
    t.claim("abs(E(h(x) for x ~ nu) - E(h(x) for x ~ mu)) <= (b - a)*TV(nu, mu)")
    t.define("gap = E(h(x) for x ~ mu) - E(h(x) for x ~ nu)")
    with t.case("a < b"):
        t.define("f(x) = (h(x) - a)/(b - a)", "g(x) = (b - h(x))/(b - a)")
        t.have("E(f(x) for x ~ mu) - E(f(x) for x ~ nu) <= TV(nu, mu)", by=variation_above_a_gap(h="f"))
        t.have("E(g(x) for x ~ mu) - E(g(x) for x ~ nu) <= TV(nu, mu)", by=variation_above_a_gap(h="g"))
        t.have("gap/(b - a) <= TV(nu, mu)", "-gap/(b - a) <= TV(nu, mu)", "abs(gap) <= (b - a)*TV(nu, mu)")
    with t.case("a >= b"):
        t.have("a <= E(h(x) for x ~ mu) <= b", "a <= E(h(x) for x ~ nu) <= b", "abs(gap) <= (b - a)*TV(nu, mu)")


@lemma("Total variation bounds a difference of probabilities", "routine", "divergence bound")
def variation_for_events(t: Theorem) -> None:
    t.use(TV)
    t.claim("abs(P(A(x) for x ~ nu) - P(A(x) for x ~ mu)) <= TV(nu, mu)")
    between = variation_for_means(h="lambda x: indicator(A(x))", a="0", b="1")
    t.have("abs(P(A(x) for x ~ nu) - P(A(x) for x ~ mu)) <= (1 - 0)*TV(nu, mu)", by=between)


@lemma("Le Cam's bound on the errors of a test", "routine", "divergence bound")
def errors_above_overlap(t: Theorem) -> None:
    t.use(TV)
    t.given("all(A(x) or B(x) for x)")
    t.claim("P(A(x) for x ~ nu) + P(B(x) for x ~ mu) >= 1 - TV(nu, mu)")
    t.have("abs(P(A(x) for x ~ nu) - P(A(x) for x ~ mu)) <= TV(nu, mu)", by=variation_for_events)
    t.have("1 <= E(indicator(A(x)) + indicator(B(x)) for x ~ mu)")


@lemma("Total variation is attained")
def variation_attained(t: Theorem) -> None:
    t.use(TV)
    t.claim("any(P(x in A for x ~ mu) - P(x in A for x ~ nu) = TV(nu, mu) for A)")
    ratio(t)
    ratios.off_a_null_set(t, "indicator(rho(x) < 1)")
    t.define("B = {x for x if rho(x) < 1 and x not in N}")
    t.have("P(x in B for x ~ nu) = E(indicator(rho(x) < 1)*indicator(x not in N) for x ~ nu)")
    t.have("P(rho(x) < 1 for x ~ mu) <= P(x in B for x ~ mu) + P(x in N for x ~ mu)")
    t.have("P(x in B for x ~ mu) <= P(rho(x) < 1 for x ~ mu)")
    t.have("TV(nu, mu) = E(indicator(rho(x) < 1) - indicator(rho(x) < 1)*rho(x) for x ~ mu)")
    t.have("P(x in B for x ~ mu) - P(x in B for x ~ nu) = TV(nu, mu)")
    t.exhibit("any(P(x in A for x ~ mu) - P(x in A for x ~ nu) = TV(nu, mu) for A)", "A = B")


def _best_set(t: Theorem, name: str, nu: str, mu: str) -> None:
    gap = f"P(x in {name} for x ~ {mu}) - P(x in {name} for x ~ {nu})"
    t.choose(f"{gap} = TV({nu}, {mu})", by=variation_attained(nu=nu, mu=mu))


def _within_variation(t: Theorem, name: str, nu: str, mu: str) -> None:
    gap = f"P(x in {name} for x ~ {nu}) - P(x in {name} for x ~ {mu})"
    t.have(f"abs({gap}) <= TV({nu}, {mu})", by=variation_for_events(A=f"lambda x: x in {name}", nu=nu, mu=mu))


@lemma("Total variation is the largest difference of probabilities", "divergence bound")
def variation_as_a_supremum(t: Theorem) -> None:
    t.use(TV)
    t.define("gap(A) = abs(P(x in A for x ~ nu) - P(x in A for x ~ mu))")
    t.claim("sup(gap(A) for A) = TV(nu, mu)")
    with t.fix("A"):
        _within_variation(t, "A", "nu", "mu")
    _best_set(t, "B", "nu", "mu")
    t.have("sup(gap(A) for A) <= TV(nu, mu)", "gap(B) <= sup(gap(A) for A)", "TV(nu, mu) <= gap(B)")


@lemma("Total variation is symmetric", "routine", "divergence bound")
def variation_symmetric(t: Theorem) -> None:
    t.use(TV)
    t.claim("TV(nu, mu) = TV(mu, nu)")
    _best_set(t, "A", "nu", "mu")
    _best_set(t, "B", "mu", "nu")
    _within_variation(t, "A", "mu", "nu")
    _within_variation(t, "B", "nu", "mu")


@lemma("The triangle inequality for total variation", "routine", "divergence bound")
def variation_triangle(t: Theorem) -> None:
    t.use(TV)
    t.claim("TV(nu, mu) <= TV(nu, tau) + TV(tau, mu)")
    _best_set(t, "A", "nu", "mu")
    _within_variation(t, "A", "nu", "tau")
    _within_variation(t, "A", "tau", "mu")


@lemma("The transport bound for a bounded function", "routine")
def pinsker_for_means(t: Theorem) -> None:
    finite_divergence(t)
    t.given("all(a <= h(x) <= b for x)")
    t.define("gap = E(h(x) for x ~ nu) - E(h(x) for x ~ mu)")
    t.claim("gap^2 <= (b - a)^2*KL(nu, mu)/2")
    t.have("KL(nu, mu) >= 0", by=gibbs_for_laws)
    t.choose("m = E(h(x) for x ~ mu)")
    with t.fix("s"):
        t.define("W = E(exp(s*(h(x) - m)) for x ~ mu)")
        centred = donsker_varadhan_for_laws(h="lambda x: s*(h(x) - m)")
        t.have("E(s*(h(x) - m) for x ~ nu) <= KL(nu, mu) + log(W)", by=centred)
        t.have("W <= exp(s^2*(b - a)^2/8)", by=hoeffding_lemma)
        t.have("log(W) <= s^2*(b - a)^2/8", "KL(nu, mu) - 2*(gap/2)*s + (b - a)^2/8*s^2 >= 0")
    t.have("(gap/2)^2 <= KL(nu, mu)*((b - a)^2/8)", by=discriminant(a="KL(nu, mu)", b="gap/2", c="(b - a)^2/8"))


@lemma("Pinsker's inequality", "routine")
def pinsker_for_events(t: Theorem) -> None:
    finite_divergence(t)
    t.define("gap = P(A(x) for x ~ nu) - P(A(x) for x ~ mu)")
    t.claim("2*gap^2 <= KL(nu, mu)", "abs(gap) <= sqrt(KL(nu, mu)/2)")
    t.have("gap^2 <= (1 - 0)^2*KL(nu, mu)/2", by=pinsker_for_means(h="lambda x: indicator(A(x))", a="0", b="1"))


@lemma("Pinsker's inequality", "routine", "divergence bound")
def pinsker_for_laws(t: Theorem) -> None:
    finite_divergence(t)
    t.use(TV)
    t.claim("2*TV(nu, mu)^2 <= KL(nu, mu)", "TV(nu, mu) <= sqrt(KL(nu, mu)/2)")
    _best_set(t, "A", "nu", "mu")
    t.have(
        "2*(P(x in A for x ~ nu) - P(x in A for x ~ mu))^2 <= KL(nu, mu)", by=pinsker_for_events(A="lambda x: x in A")
    )
    t.have("2*TV(nu, mu)^2 <= KL(nu, mu)")


@lemma("Relative entropy is at most the chi-square divergence", "routine", "divergence bound")
def chi_square_bound_for_laws(t: Theorem) -> None:
    t.use(KL, chi_square)
    ratio(t)
    t.given("absolutely_continuous(nu, mu)", "integrable((rho(x) - 1)^2 for x ~ mu)")
    t.claim("KL(nu, mu) <= log(1 + chi_square(nu, mu))", "KL(nu, mu) <= chi_square(nu, mu)")
    t.define(f"k(x) = {_TERM}", "C = chi_square(nu, mu)")
    _total_is_one(t)
    t.choose("w > 0", "w = 1 + C")
    t.define("top(x) = rho(x)*log(w) + ((rho(x) - 1)^2 + 2*rho(x) - 1)/w - rho(x)")
    with t.fix("x"):
        t.have("k(x) <= top(x)", by=terms.entropy_term_below_square(p="rho(x)", q="1", w="w"))
        t.have("k(x) >= -1", "k(x) <= top(x) and abs(k(x)) <= abs(1 + abs(top(x)))")
    t.have("integrable(1 + abs(top(x)) for x ~ mu)")
    t.have("integrable(k(x) for x ~ mu)", by=axiom("E_dominated")(f="k", g="lambda x: 1 + abs(top(x))"))
    t.chain("KL(nu, mu)")
    t.step("<= E(top(x) for x ~ mu)")
    t.step("= log(w) + (C + 1)/w - 1")
    t.step("= log(1 + C)")
    t.have("log(1 + C) <= C")


@lemma("The Hammersley-Chapman-Robbins inequality", "divergence bound")
def chi_square_for_means(t: Theorem) -> None:
    t.use(chi_square)
    ratio(t)
    t.given("absolutely_continuous(nu, mu)", "integrable((rho(x) - 1)^2 for x ~ mu)")
    t.given("integrable(h(x) for x ~ nu)", "integrable(h(x) for x ~ mu)", "integrable(h(x)^2 for x ~ mu)")
    t.define("gap = E(h(x) for x ~ nu) - E(h(x) for x ~ mu)", "spread = E(h(x)^2 for x ~ mu) - E(h(x) for x ~ mu)^2")
    t.claim("gap^2 <= chi_square(nu, mu)*spread")
    _total_is_one(t)
    t.choose("m = E(h(x) for x ~ mu)")
    t.have("E(h(x) for x ~ nu) = E(h(x)*rho(x) for x ~ mu)", by=ratios.change_of_measure_by_ratio(h="h"))
    t.define("G = E((rho(x) - 1)*(h(x) - m) for x ~ mu)", "V = E((h(x) - m)^2 for x ~ mu)")
    t.have("G = gap", "V = spread")
    t.have("G^2 <= chi_square(nu, mu)*V", by="cauchy_schwarz_three_means")


@lemma("The chi-square divergence bounds a difference of probabilities", "divergence bound")
def chi_square_for_events(t: Theorem) -> None:
    t.use(chi_square)
    ratio(t)
    t.given("absolutely_continuous(nu, mu)", "integrable((rho(x) - 1)^2 for x ~ mu)")
    t.define("p = P(A(x) for x ~ nu)", "q = P(A(x) for x ~ mu)", "square = E(indicator(A(x))^2 for x ~ mu)")
    t.claim("p^2 <= (1 + chi_square(nu, mu))*q")
    t.have("square = q", "0 <= p <= 1", "0 <= q <= 1", "chi_square(nu, mu) >= 0")
    t.have("(p - q)^2 <= chi_square(nu, mu)*(square - q^2)", by=chi_square_for_means(h="lambda x: indicator(A(x))"))


@lemma("Total variation against the chi-square divergence", "divergence bound")
def variation_below_chi_square_for_laws(t: Theorem) -> None:
    t.use(TV, chi_square)
    ratio(t)
    t.given("absolutely_continuous(nu, mu)", "integrable((rho(x) - 1)^2 for x ~ mu)")
    t.claim("4*TV(nu, mu)^2 <= chi_square(nu, mu)")
    _total_is_one(t)
    t.define("V = E(abs(rho(x) - 1) for x ~ mu)")
    t.have("V = E(2*max(1 - rho(x), 0) + rho(x) - 1 for x ~ mu)", "V = 2*TV(nu, mu)")
    t.have("V^2 <= chi_square(nu, mu)", by="jensen")


@lemma("The Hellinger distance against total variation", "routine", "divergence bound")
def hellinger_bounds_for_laws(t: Theorem) -> None:
    t.use(TV, hellinger)
    ratio(t)
    t.define("B = E(sqrt(rho(x)) for x ~ mu)")
    t.claim("hellinger(nu, mu)^2 <= TV(nu, mu)", "TV(nu, mu)^2 <= 1 - B^2", "TV(nu, mu) <= sqrt(2)*hellinger(nu, mu)")
    t.have("E(1 - sqrt(rho(x)) for x ~ mu) <= TV(nu, mu)", "1 - B <= TV(nu, mu)")
    t.have("E(1*rho(x) for x ~ mu) <= E(1 for x ~ nu)", by=ratios.density_ratio_part(h="lambda x: 1"))
    t.define("low = E(min(rho(x), 1) for x ~ mu)", "high = E(max(rho(x), 1) for x ~ mu)")
    t.have("low = E(1 - max(1 - rho(x), 0) for x ~ mu)", "high = E(rho(x) + max(1 - rho(x), 0) for x ~ mu)")
    t.have("low = 1 - TV(nu, mu)", "high <= 1 + TV(nu, mu)")
    t.have("B^2 <= low*high", by="cauchy_schwarz_three_means")
    t.have("TV(nu, mu)^2 <= 1 - B^2", "TV(nu, mu)^2 <= 2*(1 - B)")


@lemma("The affinity of two laws against their relative entropy", "divergence bound")
def affinity_above_divergence(t: Theorem) -> None:
    finite_divergence(t)
    t.define("B = E(sqrt(rho(x)) for x ~ mu)")
    t.claim("exp(-KL(nu, mu)/2) <= B")
    _total_is_one(t)
    t.choose("c = exp(KL(nu, mu)/2)")
    t.have("c > 0", "log(c) = KL(nu, mu)/2")
    with t.fix("x"):
        with t.case("rho(x) > 0"):
            t.choose("u > 0", "u = sqrt(rho(x))")
            t.have("u*(log(u) - log(c)) >= u - c", by="gibbs_term")
            t.have("rho(x) = u^2", "log(rho(x)) = 2*log(u)", "u^2*log(u) - u^2*log(c) >= u^2 - c*u")
            t.have("k(x)/2 - rho(x)*log(c) >= rho(x) - c*sqrt(rho(x))")
        with t.case("rho(x) = 0"):
            t.have("k(x)/2 - rho(x)*log(c) >= rho(x) - c*sqrt(rho(x))")
    t.have("E(k(x)/2 - rho(x)*log(c) for x ~ mu) >= E(rho(x) - c*sqrt(rho(x)) for x ~ mu)", "1 <= c*B")
    t.have("exp(-KL(nu, mu)/2)*c = 1")


@lemma("The Hellinger distance against relative entropy", "routine", "divergence bound")
def hellinger_below_divergence_for_laws(t: Theorem) -> None:
    finite_divergence(t)
    t.use(hellinger)
    t.claim("2*hellinger(nu, mu)^2 <= KL(nu, mu)")
    t.have("exp(-KL(nu, mu)/2) <= E(sqrt(rho(x)) for x ~ mu)", by=affinity_above_divergence)
    t.have("1 - KL(nu, mu)/2 <= exp(-KL(nu, mu)/2)")


@lemma("The Bretagnolle-Huber inequality", "routine", "divergence bound")
def bretagnolle_huber_for_laws(t: Theorem) -> None:
    finite_divergence(t)
    t.use(TV)
    t.claim("TV(nu, mu) <= sqrt(1 - exp(-KL(nu, mu)))", "TV(nu, mu) <= 1 - exp(-KL(nu, mu))/2")
    t.define("B = E(sqrt(rho(x)) for x ~ mu)")
    t.have("exp(-KL(nu, mu)/2) <= B", by=affinity_above_divergence)
    t.have("TV(nu, mu)^2 <= 1 - B^2", by=hellinger_bounds_for_laws)
    t.have("exp(-KL(nu, mu)) <= B^2", "TV(nu, mu)^2 <= 1 - exp(-KL(nu, mu))")


@lemma("The Bretagnolle-Huber inequality", "routine")
def bretagnolle_huber_for_events(t: Theorem) -> None:
    finite_divergence(t)
    t.given("all(A(x) or B(x) for x)")
    t.use(TV)
    t.claim("P(A(x) for x ~ nu) + P(B(x) for x ~ mu) >= exp(-KL(nu, mu))/2")
    t.have("P(A(x) for x ~ nu) + P(B(x) for x ~ mu) >= 1 - TV(nu, mu)", by=errors_above_overlap)
    t.have("TV(nu, mu) <= 1 - exp(-KL(nu, mu))/2", by=bretagnolle_huber_for_laws)


@lemma("Observing only an event lowers relative entropy", "routine")
def divergence_of_an_event(t: Theorem) -> None:
    finite_divergence(t)
    t.define("p = P(A(x) for x ~ nu)", "q = P(A(x) for x ~ mu)")
    t.given("0 < p < 1", "0 < q < 1")
    t.claim("p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) <= KL(nu, mu)")
    t.choose("u > 0", "u = p/q")
    t.choose("v > 0", "v = (1 - p)/(1 - q)")
    t.define("h(x) = log(v) + (log(u) - log(v))*indicator(A(x))", "W = E(exp(h(x)) for x ~ mu)")
    t.have(
        "all(exp(h(x)) = v + (u - v)*indicator(A(x)) for x)", "W = E(v + (u - v)*indicator(A(x)) for x ~ mu)", "W = 1"
    )
    t.have("E(h(x) for x ~ nu) <= KL(nu, mu) + log(W)", by=donsker_varadhan_for_laws(h="h"))
    t.have("p*log(u) + (1 - p)*log(v) <= KL(nu, mu)")
