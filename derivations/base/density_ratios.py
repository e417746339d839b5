"""The density of one law with respect to another: it changes the measure, and is unique but for a null set."""

from symslt.derivations.base.almost_surely import surely_equal
from symslt.derivations.base.moments import vanishing_mean

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@definition("Density with respect to a law", words="{nu} has the density {r} with respect to {mu}")
def relative_density(d: Definition) -> None:
    """A density gives the probability of each set under one law, as an integral over that set under another."""
    on_sets = "all(P(x in A for x ~ nu) = E(r(x)*indicator(x in A) for x ~ mu) for A)"
    d.means("relative_density(r, nu, mu)", f"(all(r(x) >= 0 for x) and integrable(r(x) for x ~ mu) and {on_sets})")


def ratio(t: Theorem) -> None:
    t.define("rho(x) = density_ratio(nu, mu, x)")


_UNDER_NU, _UNDER_MU = "{0}*indicator(x not in N) for x ~ nu", "{0}*rho(x) for x ~ mu"
_SAME_OFF_N = (
    f"(integrable({_UNDER_NU}) <=> integrable({_UNDER_MU}))"
    f" and (integrable({_UNDER_NU}) => E({_UNDER_NU}) = E({_UNDER_MU}))"
)


def off_a_null_set(t: Theorem, h: str) -> None:
    """Name the set N of the axiom, and say what it gives for the function h."""
    decomposed = lebesgue_decomposition(h=f"lambda x: {h}", nu="nu", mu="mu")
    t.choose("P(x in N for x ~ mu) = 0", _SAME_OFF_N.format(h), by=decomposed)


@lemma("A density ratio is not negative", "fact")
def density_ratio_nonnegative(t: Theorem) -> None:
    t.claim("density_ratio(nu, mu, x) >= 0")
    t.have("density_ratio(nu, mu, x) >= 0", by="radon_nikodym")


@lemma("Lebesgue's decomposition")
def lebesgue_decomposition(t: Theorem) -> None:
    ratio(t)
    same = _SAME_OFF_N.format("h(x)")
    t.claim(f"any(P(x in N for x ~ mu) = 0 and {same} for N)")
    t.choose("P(x in N for x ~ mu) = 0", f"all({same} for h)", by=axiom("radon_nikodym")(nu="nu", mu="mu"))
    t.have(same)


@lemma("A density ratio has a mean", "condition")
def density_ratio_integrable(t: Theorem) -> None:
    ratio(t)
    t.claim("integrable(rho(x) for x ~ mu)")
    off_a_null_set(t, "1")
    t.have("integrable(1*indicator(x not in N) for x ~ nu)", "integrable(1*rho(x) for x ~ mu)")


@lemma("A density ratio accounts for a part of each mean")
def density_ratio_part(t: Theorem) -> None:
    ratio(t)
    t.given("all(h(x) >= 0 for x)", "integrable(h(x) for x ~ nu)")
    t.claim("integrable(h(x)*rho(x) for x ~ mu)", "E(h(x)*rho(x) for x ~ mu) <= E(h(x) for x ~ nu)")
    off_a_null_set(t, "h(x)")
    t.have("integrable(h(x)*indicator(x not in N) for x ~ nu)", "integrable(h(x)*rho(x) for x ~ mu)")
    t.have("E(h(x)*indicator(x not in N) for x ~ nu) <= E(h(x) for x ~ nu)")


@lemma("Change of measure")
def change_of_measure_by_ratio(t: Theorem) -> None:
    ratio(t)
    t.given("absolutely_continuous(nu, mu)", "integrable(h(x) for x ~ nu) or integrable(h(x)*rho(x) for x ~ mu)")
    t.claim("integrable(h(x) for x ~ nu)", "integrable(h(x)*rho(x) for x ~ mu)")
    t.claim("E(h(x) for x ~ nu) = E(h(x)*rho(x) for x ~ mu)")
    off_a_null_set(t, "h(x)")
    t.define("g(x) = h(x)*indicator(x not in N)")
    t.have("P(x in N for x ~ nu) = 0", by="absolutely_continuous")
    t.have("P(g(x) = h(x) for x ~ nu) + P(x in N for x ~ nu) >= 1", "almost(g(x) = h(x) for x ~ nu)")
    with t.suppose("integrable(h(x) for x ~ nu)"):
        t.have("integrable(g(x) for x ~ nu)")
    t.have("integrable(g(x) for x ~ nu)")
    t.have("integrable(h(x) for x ~ nu) and E(g(x) for x ~ nu) = E(h(x) for x ~ nu)", by=surely_equal(f="g", g="h"))


@lemma("A density ratio is a density")
def density_ratio_is_a_density(t: Theorem) -> None:
    ratio(t)
    t.given("absolutely_continuous(nu, mu)")
    t.claim("E(rho(x) for x ~ mu) = 1", "relative_density(rho, nu, mu)")
    t.have("E(1 for x ~ nu) = E(1*rho(x) for x ~ mu)", by=change_of_measure_by_ratio(h="lambda x: 1"))
    with t.fix("A"):
        on_A = change_of_measure_by_ratio(h="lambda x: indicator(x in A)")
        t.have("E(indicator(x in A) for x ~ nu) = E(indicator(x in A)*rho(x) for x ~ mu)", by=on_A)
        t.have("P(x in A for x ~ nu) = E(rho(x)*indicator(x in A) for x ~ mu)")


@lemma("A law with a density is absolutely continuous", "density law")
def continuous_by_a_density(t: Theorem) -> None:
    t.given("relative_density(r, nu, mu)")
    t.claim("absolutely_continuous(nu, mu)")
    with t.fix("N"), t.suppose("P(x in N for x ~ mu) = 0"):
        t.define("g(x) = r(x)*indicator(x in N)")
        t.have("P(0 = g(x) for x ~ mu) + P(x in N for x ~ mu) >= 1", "almost(0 = g(x) for x ~ mu)")
        t.have("E(0 for x ~ mu) = E(g(x) for x ~ mu)", by=surely_equal(f="lambda x: 0", g="g"))
        t.have("P(x in N for x ~ nu) = 0")
    t.have("absolutely_continuous(nu, mu)", by="absolutely_continuous")


@lemma("One density does not exceed another")
def density_not_above(t: Theorem) -> None:
    t.given("relative_density(r, nu, mu)", "relative_density(s, nu, mu)")
    t.claim("P(r(x) > s(x) for x ~ mu) = 0")
    t.define("A = {x for x if r(x) > s(x)}", "f(x) = r(x)*indicator(x in A) - s(x)*indicator(x in A)")
    t.have("P(x in A for x ~ nu) = E(r(x)*indicator(x in A) for x ~ mu)")
    t.have("P(x in A for x ~ nu) = E(s(x)*indicator(x in A) for x ~ mu)", "E(f(x) for x ~ mu) = 0")
    t.have("P(f(x) > 0 for x ~ mu) = 0", by=vanishing_mean(f="f"))
    t.have("P(r(x) > s(x) for x ~ mu) <= P(f(x) > 0 for x ~ mu)")


@lemma("A density is unique, but for a null set", "density law")
def mean_by_a_density(t: Theorem) -> None:
    ratio(t)
    t.given("relative_density(r, nu, mu)", "integrable(F(r(x), x) for x ~ mu) or integrable(F(rho(x), x) for x ~ mu)")
    t.claim("integrable(F(r(x), x) for x ~ mu)", "integrable(F(rho(x), x) for x ~ mu)")
    t.claim("E(F(rho(x), x) for x ~ mu) = E(F(r(x), x) for x ~ mu)")
    t.have("absolutely_continuous(nu, mu)", by=continuous_by_a_density(r="r"))
    t.have("relative_density(rho, nu, mu)", by=density_ratio_is_a_density(nu="nu", mu="mu"))
    t.have("P(r(x) > rho(x) for x ~ mu) = 0", by=density_not_above(r="r", s="rho", nu="nu"))
    t.have("P(rho(x) > r(x) for x ~ mu) = 0", by=density_not_above(r="rho", s="r", nu="nu"))
    t.define("f(x) = F(r(x), x)", "g(x) = F(rho(x), x)")
    t.have("1 <= E(indicator(f(x) = g(x)) + indicator(r(x) > rho(x)) + indicator(rho(x) > r(x)) for x ~ mu)")
    t.have("almost(f(x) = g(x) for x ~ mu)", "almost(g(x) = f(x) for x ~ mu)")
    with t.suppose("integrable(g(x) for x ~ mu)"):
        t.have("integrable(f(x) for x ~ mu)", by=surely_equal(f="g", g="f"))
    t.have("integrable(f(x) for x ~ mu)")
    t.have("integrable(g(x) for x ~ mu) and E(f(x) for x ~ mu) = E(g(x) for x ~ mu)", by=surely_equal(f="f", g="g"))


@lemma("Change of measure", "density law")
def change_of_measure(t: Theorem) -> None:
    t.given("relative_density(r, nu, mu)", "integrable(h(x) for x ~ nu) or integrable(h(x)*r(x) for x ~ mu)")
    t.claim("integrable(h(x) for x ~ nu)", "integrable(h(x)*r(x) for x ~ mu)")
    t.claim("E(h(x) for x ~ nu) = E(h(x)*r(x) for x ~ mu)")
    ratio(t)
    t.have("absolutely_continuous(nu, mu)", by=continuous_by_a_density(r="r"))
    by_ratio, unique = (
        change_of_measure_by_ratio(h="h", nu="nu", mu="mu"),
        mean_by_a_density(F="lambda u, x: h(x)*u", r="r", nu="nu", mu="mu"),
    )
    with t.suppose("integrable(h(x)*r(x) for x ~ mu)"):
        t.have("integrable(h(x)*rho(x) for x ~ mu)", by=unique)
    t.have("integrable(h(x)*rho(x) for x ~ mu) and integrable(h(x) for x ~ nu)", by=by_ratio)
    t.have("integrable(h(x)*r(x) for x ~ mu)", "E(h(x)*rho(x) for x ~ mu) = E(h(x)*r(x) for x ~ mu)", by=unique)
    t.have("E(h(x) for x ~ nu) = E(h(x)*rho(x) for x ~ mu)", by=by_ratio)
