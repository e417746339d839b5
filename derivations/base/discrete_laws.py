"""The Bernoulli, binomial and Poisson laws."""

from symslt.derivations.base.binomials import binomial_theorem
from symslt.derivations.base.convergence import absolute_test, limit_of_shift, series_combination
from symslt.derivations.base.counting import sum_split
from symslt.derivations.base.distributions import law_by_bounded_functions, law_of_an_image, mean_on_the_support
from symslt.derivations.base.poisson import exponential_series
from symslt.derivations.base.series import comparison_test, eventually_constant, partial_sums_tend, series_value
from symslt.derivations.base.sums import sum_empty_range, sum_last, sum_selection, sum_single

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

with_mass = axiom("law_with_mass")


@lemma("A series whose terms end")
def series_of_finitely_many(t: Theorem) -> None:
    t.given("n in 0..oo", "all(f(k) == 0 for k in n + 1..oo)", "all(f(k) == g(k) for k in 0..n)")
    t.claim("sum(f(k) for k in 0..oo) == sum(g(k) for k in 0..n)")
    with t.fix("j in n..oo"):
        t.have("sum(f(k) for k in n + 1..j) == sum(0 for k in n + 1..j)")
        t.have("sum(f(k) for k in 0..j) == sum(f(k) for k in 0..n)", by=sum_split(m="0", r="n", n="j"))
    t.have("tends(lambda j: sum(f(k) for k in 0..j), sum(f(k) for k in 0..n))", by=eventually_constant(m="n"))
    t.have("sum(f(k) for k in 0..oo) == sum(f(k) for k in 0..n)", by=series_value)


@lemma("A series, moved by one term")
def series_moved_by_one(t: Theorem) -> None:
    t.given("summable(g(k) for k in 0..oo)", "all(f(k + 1) == c*g(k) for k in 0..oo)", "f(0) == 0")
    t.define("G = sum(c*g(k) for k in 0..oo)", "u(n) = sum(f(k) for k in 0..n)", "v(n) = sum(c*g(k) for k in 0..n)")
    t.claim("sum(f(k) for k in 0..oo) == c*sum(g(k) for k in 0..oo)")
    t.have("tends(v, G)", by=partial_sums_tend)
    with t.induct("n in 0..oo", "u(n) == v(n - 1)"):
        t.have("f(n + 1) == c*g(n)", "u(n + 1) == u(n) + f(n + 1)", "v(n) == v(n - 1) + c*g(n)")
    t.have("tends(u, G + 0)", by=limit_of_shift(a="v", b="u", l="G", c="0", s="-1", m="0"))
    t.have("sum(f(k) for k in 0..oo) == G", by=series_value)


@lemma("A sum of two terms")
def sum_of_two_terms(t: Theorem) -> None:
    t.claim("sum(f(k) for k in 0..1) == f(1) + f(0)")
    t.have("sum(f(k) for k in 0..-1) == 0", by=sum_empty_range)
    t.have("sum(f(k) for k in 0..0) == sum(f(k) for k in 0..-1) + f(0)", by=sum_last(f="f", m="0", n="0"))
    t.have("sum(f(k) for k in 0..1) == sum(f(k) for k in 0..0) + f(1)", by=sum_last(f="f", m="0", n="1"))


@lemma("The mean under a law with finitely many masses")
def mean_by_finitely_many_masses(t: Theorem) -> None:
    t.given("n in 0..oo", "all(p(k) == 0 for k in n + 1..oo)", "all(p(k) == q(k) and q(k) >= 0 for k in 0..n)")
    t.given("sum(q(k) for k in 0..n) == 1")
    t.claim("E(h(x) for x ~ with_mass(p)) == sum(h(k)*q(k) for k in 0..n)")
    t.have("all(p(k) >= 0 for k in 0..oo)")
    for factor in ("1", "abs(h(k))", "h(k)"):
        ends = series_of_finitely_many(f=f"lambda k: {factor}*p(k)", g=f"lambda k: {factor}*q(k)", n="n")
        t.have(f"sum({factor}*p(k) for k in 0..oo) == sum({factor}*q(k) for k in 0..n)", by=ends)
    t.have("integrable(h(x) for x ~ with_mass(p))", by=with_mass(p="p", h="h"))
    t.have("E(h(x) for x ~ with_mass(p)) == sum(h(k)*p(k) for k in 0..oo)", by=with_mass(p="p", h="h"))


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


def _reciprocal(t: Theorem, law: str) -> None:
    """Put a function g that is defined everywhere in the place of `1/x`."""
    t.define("g(x) = 1/x if x > 0 else 0")
    t.have("all(x*g(x) == indicator(x > 0) for x)")
    t.have(f"P(x >= 0 for x ~ {law}) == 1", f"integrable(1/(x + 1) for x ~ {law})")
    t.have(f"E(g(x + 1) for x ~ {law}) == E(1/(x + 1) for x ~ {law})", by=mean_on_the_support(S="lambda x: x >= 0"))


@lemma("The mean reciprocal under a binomial law", "distribution law")
def binomial_law_reciprocal(t: Theorem) -> None:
    _binomial(t)
    t.given("p > 0")
    t.claim("E(1/(x + 1) for x ~ Binomial(n, p)) == (1 - (1 - p)^(n + 1))/((n + 1)*p)")
    _reciprocal(t, "Binomial(n, p)")
    t.chain("(n + 1)*p*E(g(x + 1) for x ~ Binomial(n, p))")
    t.step("= E(x*g(x) for x ~ Binomial(n + 1, p))", by=binomial_law_by_size(g="g"))
    t.step("= P(x > 0 for x ~ Binomial(n + 1, p))")
    t.step("= 1 - (1 - p)^(n + 1)")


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
    _reciprocal(t, "Poisson(m)")
    t.chain("m*E(g(x + 1) for x ~ Poisson(m))")
    t.step("= E(x*g(x) for x ~ Poisson(m))", by=poisson_law_recurrence(g="g"))
    t.step("= P(x > 0 for x ~ Poisson(m))")
    t.step("= 1 - exp(-m)")
