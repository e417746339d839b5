"""The Poisson law."""

from symslt.derivations.base.convergence import absolute_test, series_combination
from symslt.derivations.base.mass_functions import (
    series_moved_by_one,
    series_of_finitely_many,
    total_reciprocal,
    with_mass,
)
from symslt.derivations.base.poisson import exponential_series
from symslt.derivations.base.series import comparison_test

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def _poisson(t: Theorem) -> None:
    t.given("m >= 0")
    t.define("q(k) = exp(-m)*m^k/factorial(k)")


@lemma("The masses of a Poisson law add up to 1")
def poisson_law_total(t: Theorem) -> None:
    _poisson(t)
    t.claim("Poisson(m) == with_mass(q)")
    t.have("sum(m^k/factorial(k) for k in 0..oo) == exp(m)", by=exponential_series(x="m"))
    t.have("sum(q(k) for k in 0..oo) == exp(-m)*exp(m)")
    t.have("sum(q(k) for k in 0..oo) == 1", "all(q(k) >= 0 for k in 0..oo)")
    t.have("Poisson(m) == with_mass(q)", by="law_Poisson")


@lemma("A mean under a Poisson law exists just if its series converges absolutely")
def poisson_law_exists(t: Theorem) -> None:
    _poisson(t)
    t.claim("integrable(h(x) for x ~ Poisson(m)) <=> summable(abs(h(k))*q(k) for k in 0..oo)")
    t.have("Poisson(m) == with_mass(q)", by=poisson_law_total)
    t.have(
        "integrable(h(x) for x ~ with_mass(q)) <=> summable(abs(h(k))*q(k) for k in 0..oo)", by=with_mass(p="q", h="h")
    )


@lemma("The mean under a Poisson law", "distribution law")
def poisson_law_sum(t: Theorem) -> None:
    _poisson(t)
    t.given("integrable(h(x) for x ~ Poisson(m))")
    t.claim("E(h(x) for x ~ Poisson(m)) == sum(h(k)*q(k) for k in 0..oo)")
    t.have("Poisson(m) == with_mass(q)", by=poisson_law_total)
    t.have("summable(abs(h(k))*q(k) for k in 0..oo)", by=poisson_law_exists(h="h", m="m"))
    t.have("all(abs(h(k)*q(k)) == abs(h(k))*q(k) for k in 0..oo)")
    t.have("summable(abs(h(k)*q(k)) for k in 0..oo)", by=comparison_test(g="lambda k: abs(h(k))*q(k)"))
    t.have("summable(h(k)*q(k) for k in 0..oo)", by=absolute_test(f="lambda k: h(k)*q(k)", m="0", r="0"))
    t.have("E(h(x) for x ~ with_mass(q)) == sum(h(k)*q(k) for k in 0..oo)", by=with_mass(p="q", h="h"))


@lemma("The support of a Poisson law", "distribution law")
def poisson_law_support(t: Theorem) -> None:
    _poisson(t)
    t.claim("P(x in 0..oo for x ~ Poisson(m)) == 1")
    t.have("E(1 for x ~ Poisson(m)) == sum(1*q(k) for k in 0..oo)", by=poisson_law_sum(h="lambda x: 1"))
    t.have("P(x in 0..oo for x ~ Poisson(m)) == sum(indicator(k in 0..oo)*q(k) for k in 0..oo)", by=poisson_law_sum)
    t.have("sum(indicator(k in 0..oo)*q(k) for k in 0..oo) == sum(q(k) for k in 0..oo)")


@lemma("The masses of a Poisson law", "distribution law")
def poisson_law_mass(t: Theorem) -> None:
    _poisson(t)
    t.given("c in 0..oo")
    t.claim("P(x == c for x ~ Poisson(m)) == q(c)")
    t.define("f(k) = indicator(k == c)*q(k)")
    t.have("all(factorial(k) > 0 for k in 0..oo)")
    t.chain("P(x == c for x ~ Poisson(m))")
    t.step("= sum(f(k) for k in 0..oo)", by=poisson_law_sum)
    t.step("= sum(f(k) for k in 0..c)", by=series_of_finitely_many(f="f", g="f", n="c"))
    t.step("= q(c)")


@lemma("The lower tail of a Poisson law", "distribution law")
def poisson_law_first_terms(t: Theorem) -> None:
    _poisson(t)
    t.given("c in 0..oo")
    t.claim("P(x <= c for x ~ Poisson(m)) == sum(q(k) for k in 0..c)")
    t.have("all(factorial(k) > 0 for k in 0..oo)")
    t.chain("P(x <= c for x ~ Poisson(m))")
    t.step("= sum(indicator(k <= c)*q(k) for k in 0..oo)", by=poisson_law_sum)
    t.step("= sum(q(k) for k in 0..c)", by=series_of_finitely_many(f="lambda k: indicator(k <= c)*q(k)", g="q", n="c"))


@lemma("The generating function of a Poisson law", "distribution law")
def poisson_law_powers(t: Theorem) -> None:
    _poisson(t)
    t.claim("E(z^x for x ~ Poisson(m)) == exp(m*(z - 1))")
    for value, y in (("abs(z^k)", "abs(z)"), ("z^k", "z")):
        t.have(f"all({value}*m^k == ({y}*m)^k for k in 0..oo)")
        t.have(f"sum(({y}*m)^k/factorial(k) for k in 0..oo) == exp({y}*m)", by=exponential_series(x=f"{y}*m"))
        same = series_combination(f=f"lambda k: {value}*q(k)", a="exp(-m)", b="0", m="0", **_powers(y))
        t.have(f"sum({value}*q(k) for k in 0..oo) == exp(-m)*exp({y}*m)", by=same)
    t.have("integrable(z^x for x ~ Poisson(m))", by=poisson_law_exists(h="lambda x: z^x", m="m"))
    t.have("E(z^x for x ~ Poisson(m)) == sum(z^k*q(k) for k in 0..oo)", by=poisson_law_sum)
    t.have("E(z^x for x ~ Poisson(m)) == exp(-m)*exp(z*m)")


def _powers(y: str) -> dict[str, str]:
    return dict.fromkeys("gh", f"lambda k: ({y}*m)^k/factorial(k)")


@lemma("The exponential moments of a Poisson law", "distribution law")
def poisson_law_mgf(t: Theorem) -> None:
    _poisson(t)
    t.claim("E(exp(s*x) for x ~ Poisson(m)) == exp(m*(exp(s) - 1))")
    t.have("(lambda x: exp(s*x)) == (lambda x: exp(s)^x)")


@lemma("A recurrence for the moments of a Poisson law", "distribution law")
def poisson_law_recurrence(t: Theorem) -> None:
    _poisson(t)
    t.given("integrable(g(x + 1) for x ~ Poisson(m))")
    t.claim("E(x*g(x) for x ~ Poisson(m)) == m*E(g(x + 1) for x ~ Poisson(m))")
    t.have("all((k + 1)*q(k + 1) == m*q(k) for k in 0..oo)")
    t.have("summable(abs(g(k + 1))*q(k) for k in 0..oo)", by=poisson_law_exists(h="lambda x: g(x + 1)", m="m"))
    t.have("E(g(x + 1) for x ~ Poisson(m)) == sum(g(k + 1)*q(k) for k in 0..oo)", by=poisson_law_sum)
    for new, old in (("abs(k*g(k))", "abs(g(k + 1))"), ("k*g(k)", "g(k + 1)")):
        with t.fix("j in 0..oo"):
            at_next, at_this = new.replace("k", "(j + 1)"), old.replace("k", "j")
            t.have(f"{at_next} == (j + 1)*{at_this}", "(j + 1)*q(j + 1) == m*q(j)")
            t.have(f"{at_next}*q(j + 1) == m*{at_this}*q(j)")
        moved = series_moved_by_one(f=f"lambda k: {new}*q(k)", g=f"lambda k: {old}*q(k)", c="m")
        t.have(f"sum({new}*q(k) for k in 0..oo) == m*sum({old}*q(k) for k in 0..oo)", by=moved)
    t.have("integrable(x*g(x) for x ~ Poisson(m))", by=poisson_law_exists(h="lambda x: x*g(x)", m="m"))
    t.have("E(x*g(x) for x ~ Poisson(m)) == sum(k*g(k)*q(k) for k in 0..oo)", by=poisson_law_sum)


@lemma("The mean reciprocal under a Poisson law", "distribution law")
def poisson_law_reciprocal(t: Theorem) -> None:
    t.given("m > 0")
    t.claim("E(1/(x + 1) for x ~ Poisson(m)) == (1 - exp(-m))/m")
    total_reciprocal(t, "Poisson(m)")
    t.chain("m*E(g(x + 1) for x ~ Poisson(m))")
    t.step("= E(x*g(x) for x ~ Poisson(m))", by=poisson_law_recurrence(g="g"))
    t.step("= P(x > 0 for x ~ Poisson(m))")
    t.step("= 1 - exp(-m)")
