"""The Bernoulli and binomial laws."""

from symslt.derivations.base.binomials import binomial_theorem
from symslt.derivations.base.distributions import law_by_bounded_functions, law_of_an_image
from symslt.derivations.base.mass_functions import (
    mean_by_finitely_many_masses,
    sum_of_two_terms,
    total_reciprocal,
)
from symslt.derivations.base.sums import sum_last, sum_selection, sum_single

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def _by_masses(t: Theorem, law: str, name: str, masses: str, mass: str, last: str) -> None:
    by_masses = mean_by_finitely_many_masses(p=masses, q=f"lambda k: {mass}", n=last, h="h")
    t.have(f"E(h(x) for x ~ with_mass({masses})) == sum(h(k)*({mass}) for k in 0..{last})", by=by_masses)
    t.have(f"{law} == with_mass({masses})", by=f"law_{name}")
    t.have(f"E(h(x) for x ~ {law}) == sum(h(k)*({mass}) for k in 0..{last})")


@lemma("The mean under a Bernoulli law", "distribution law")
def bernoulli_law_mean(t: Theorem) -> None:
    t.given("0 <= p <= 1")
    t.claim("E(h(x) for x ~ Bernoulli(p)) == p*h(1) + (1 - p)*h(0)")
    mass = "p if k == 1 else 1 - p if k == 0 else 0"
    _by_masses(t, "Bernoulli(p)", "Bernoulli", f"lambda k: {mass}", mass, "1")
    t.define(f"f(k) = h(k)*({mass})")
    t.have("sum(f(k) for k in 0..1) == f(1) + f(0)", by=sum_of_two_terms(f="f"))


@lemma("The support of a Bernoulli law", "distribution law")
def bernoulli_law_support(t: Theorem) -> None:
    t.given("0 <= p <= 1")
    t.claim("P(x in {0, 1} for x ~ Bernoulli(p)) == 1")


@lemma("An indicator has a Bernoulli law", "distribution law")
def bernoulli_law_of_an_event(t: Theorem) -> None:
    t.given("random(A)")
    t.claim("indicator(A) ~ Bernoulli(P(A))")
    t.have("0 <= P(A) <= 1")
    with t.fix("h", "c", "all(abs(h(x)) <= c for x)"):
        t.have("h(indicator(A)) == h(0) + (h(1) - h(0))*indicator(A)")
        t.have("E(h(indicator(A))) == E(h(0) + (h(1) - h(0))*indicator(A))")
        t.have("E(h(indicator(A))) == E(h(x) for x ~ Bernoulli(P(A)))")
    t.have("indicator(A) ~ Bernoulli(P(A))", by=law_by_bounded_functions(X="indicator(A)", nu="Bernoulli(P(A))"))


@lemma("A Bernoulli law, turned over", "distribution law")
def bernoulli_law_turned(t: Theorem) -> None:
    t.given("X ~ Bernoulli(p)", "a == -1", "b == 1")
    t.claim("a*X + b ~ Bernoulli(1 - p)")
    t.have("a*X + b ~ Bernoulli(1 - p)", by=law_of_an_image(g="lambda x: a*x + b", X="X", mu="Bernoulli(p)"))


def _binomial(t: Theorem) -> None:
    t.given("n in 0..oo", "0 <= p <= 1")
    t.define("B(j, k) = binomial(j, k)*p^k*(1 - p)^(j - k)")


@lemma("The mean under a binomial law", "distribution law")
def binomial_law_sum(t: Theorem) -> None:
    _binomial(t)
    t.claim("E(h(x) for x ~ Binomial(n, p)) == sum(h(k)*B(n, k) for k in 0..n)")
    t.have("sum(B(n, k) for k in 0..n) == (p + (1 - p))^n", by=binomial_theorem(x="p", y="1 - p"))
    t.have("sum(B(n, k) for k in 0..n) == 1", "all(B(n, k) >= 0 for k in 0..n)")
    _by_masses(t, "Binomial(n, p)", "Binomial", "lambda k: B(n, k) if k <= n else 0", "B(n, k)", "n")


@lemma("Every mean under a binomial law exists", "condition")
def binomial_law_integrable(t: Theorem) -> None:
    _binomial(t)
    t.claim("integrable(h(x) for x ~ Binomial(n, p))")
    t.have("integrable(h(x) for x ~ Binomial(n, p))", by=binomial_law_sum)


@lemma("The support of a binomial law", "distribution law")
def binomial_law_support(t: Theorem) -> None:
    _binomial(t)
    t.claim("P(x in 0..n for x ~ Binomial(n, p)) == 1")
    t.chain("P(x in 0..n for x ~ Binomial(n, p))")
    t.step("= sum(1*B(n, k) for k in 0..n)")
    t.step("= E(1 for x ~ Binomial(n, p))", by=binomial_law_sum(h="lambda x: 1"))


@lemma("The masses of a binomial law", "distribution law")
def binomial_law_mass(t: Theorem) -> None:
    _binomial(t)
    t.given("c in 0..n")
    t.claim("P(x == c for x ~ Binomial(n, p)) == B(n, c)")
    t.chain("P(x == c for x ~ Binomial(n, p))")
    t.step("= sum(indicator(k == c)*B(n, k) for k in 0..n)", by=binomial_law_sum)
    t.step("= B(n, c)", by=sum_single)


@lemma("The masses of a binomial law, also beyond its support", "distribution law")
def binomial_law_any_mass(t: Theorem) -> None:
    _binomial(t)
    t.given("c in 0..oo")
    t.claim("P(x == c for x ~ Binomial(n, p)) == (B(n, c) if c <= n else 0)")
    for case in ("c <= n", "c > n"):
        with t.case(case):
            t.have("P(x == c for x ~ Binomial(n, p)) == (B(n, c) if c <= n else 0)")


def _part_of_the_sum(t: Theorem, event: str, terms: str) -> None:
    _binomial(t)
    t.given("c in 0..n")
    t.claim(f"P({event} for x ~ Binomial(n, p)) == sum(B(n, k) for k in {terms})")
    t.have(f"{{x for x in 0..n if {event}}} == {terms}")
    t.chain(f"P({event} for x ~ Binomial(n, p))")
    t.step(f"= sum(indicator({event})*B(n, x) for x in 0..n)", by=binomial_law_sum)
    t.step(f"= sum(B(n, x) if {event} else 0 for x in 0..n)")
    t.step(f"= sum(B(n, x) for x in 0..n if {event})", by=sum_selection(S="0..n", c=f"lambda x: {event}"))
    t.step(f"= sum(B(n, k) for k in {terms})")


@lemma("The lower tail of a binomial law", "distribution law")
def binomial_law_first_terms(t: Theorem) -> None:
    _part_of_the_sum(t, "x <= c", "0..c")


@lemma("The upper tail of a binomial law", "distribution law")
def binomial_law_last_terms(t: Theorem) -> None:
    _part_of_the_sum(t, "x >= c", "c..n")


@lemma("The generating function of a binomial law", "distribution law")
def binomial_law_powers(t: Theorem) -> None:
    _binomial(t)
    t.claim("E(z^x for x ~ Binomial(n, p)) == (1 - p + p*z)^n")
    t.have("all((p*z)^k == p^k*z^k for k in 0..n)")
    t.chain("E(z^x for x ~ Binomial(n, p))")
    t.step("= sum(z^k*B(n, k) for k in 0..n)", by=binomial_law_sum)
    t.step("= sum(binomial(n, k)*(p*z)^k*(1 - p)^(n - k) for k in 0..n)")
    t.step("= (1 - p + p*z)^n", by=binomial_theorem(x="p*z", y="1 - p"))


@lemma("The exponential moments of a binomial law", "distribution law")
def binomial_law_mgf(t: Theorem) -> None:
    _binomial(t)
    t.claim("E(exp(s*x) for x ~ Binomial(n, p)) == (1 - p + p*exp(s))^n")
    t.have("(lambda x: exp(s*x)) == (lambda x: exp(s)^x)")


@lemma("A recurrence for the moments of a binomial law", "distribution law")
def binomial_law_recurrence(t: Theorem) -> None:
    _binomial(t)
    t.claim("E(x*g(x) for x ~ Binomial(n, p)) == p*E((n - x)*g(x + 1) + x*g(x) for x ~ Binomial(n, p))")
    t.define("F(k) = (1 - p)*k*g(k)*B(n, k) if k <= n else 0", "d(x) = p*(n - x)*g(x + 1) - (1 - p)*x*g(x)")
    t.have("all(p*(n - k)*B(n, k) == (1 - p)*(k + 1)*B(n, k + 1) for k in 0..n - 1)")
    with t.fix("k in 0..n"):
        with t.case("k == n"):
            t.have("d(k)*B(n, k) == F(k + 1) - F(k)")
        with t.case("k <= n - 1"):
            t.have("p*(n - k)*B(n, k) == (1 - p)*(k + 1)*B(n, k + 1)")
            t.have("d(k)*B(n, k) == F(k + 1) - F(k)")
    t.chain("E(d(x) for x ~ Binomial(n, p))")
    t.step("= sum(d(k)*B(n, k) for k in 0..n)", by=binomial_law_sum(h="d"))
    t.step("= F(n + 1) - F(0)")
    t.step("= 0")


@lemma("One more trial")
def binomial_law_next(t: Theorem) -> None:
    _binomial(t)
    t.claim("E(h(x) for x ~ Binomial(n + 1, p)) == E(p*h(x + 1) + (1 - p)*h(x) for x ~ Binomial(n, p))")
    t.define("u(x) = p*h(x + 1) + (1 - p)*h(x)", "F(k) = p*h(k)*B(n, k - 1) if k >= 1 else 0")
    with t.fix("k in 0..n"):
        with t.case("k == 0"):
            t.have("B(n + 1, k) == (1 - p)*B(n, k)")
            t.have("u(k)*B(n, k) - h(k)*B(n + 1, k) == F(k + 1) - F(k)")
        with t.case("k >= 1"):
            t.have("B(n + 1, k) == (1 - p)*B(n, k) + p*B(n, k - 1)")
            t.have("u(k)*B(n, k) - h(k)*B(n + 1, k) == F(k + 1) - F(k)")
    t.have("sum(u(k)*B(n, k) - h(k)*B(n + 1, k) for k in 0..n) == F(n + 1) - F(0)")
    t.have("B(n + 1, n + 1) == p*B(n, n)")
    t.chain("E(h(x) for x ~ Binomial(n + 1, p))")
    t.step("= sum(h(k)*B(n + 1, k) for k in 0..n + 1)", by=binomial_law_sum(h="h"))
    t.step("= sum(h(k)*B(n + 1, k) for k in 0..n) + h(n + 1)*B(n + 1, n + 1)", by=sum_last)
    t.step("= sum(u(k)*B(n, k) for k in 0..n)")
    t.step("= E(u(x) for x ~ Binomial(n, p))", by=binomial_law_sum(h="u"))


@lemma("The mean of a binomial law, weighted by size")
def binomial_law_by_size(t: Theorem) -> None:
    _binomial(t)
    t.claim("E(x*g(x) for x ~ Binomial(n + 1, p)) == (n + 1)*p*E(g(x + 1) for x ~ Binomial(n, p))")
    t.define("u(x) = p*(x + 1)*g(x + 1) + (1 - p)*x*g(x)")
    t.have("E(x*g(x) for x ~ Binomial(n + 1, p)) == E(u(x) for x ~ Binomial(n, p))", by=binomial_law_next)
    t.have(
        "E(x*g(x) for x ~ Binomial(n, p)) == p*E((n - x)*g(x + 1) + x*g(x) for x ~ Binomial(n, p))",
        by=binomial_law_recurrence(g="g"),
    )


@lemma("The mean reciprocal under a binomial law", "distribution law")
def binomial_law_reciprocal(t: Theorem) -> None:
    _binomial(t)
    t.given("p > 0")
    t.claim("E(1/(x + 1) for x ~ Binomial(n, p)) == (1 - (1 - p)^(n + 1))/((n + 1)*p)")
    total_reciprocal(t, "Binomial(n, p)")
    t.chain("(n + 1)*p*E(g(x + 1) for x ~ Binomial(n, p))")
    t.step("= E(x*g(x) for x ~ Binomial(n + 1, p))", by=binomial_law_by_size(g="g"))
    t.step("= P(x > 0 for x ~ Binomial(n + 1, p))")
    t.step("= 1 - (1 - p)^(n + 1)")
