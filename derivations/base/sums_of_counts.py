"""Sums of independent Bernoulli, binomial and Poisson variables."""

from symslt.derivations.base.binomial_laws import binomial_law_next
from symslt.derivations.base.binomials import binomial_theorem
from symslt.derivations.base.distributions import (
    law_by_bounded_functions,
    law_of_a_sum,
    law_of_an_equal,
    mean_on_the_support,
)
from symslt.derivations.base.integrability import nonnegative_truncation, truncated_means
from symslt.derivations.base.sums import subset_induction, sum_single

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Citable, Theorem


@lemma("No trials")
def binomial_law_of_no_trials(t: Theorem) -> None:
    t.given("0 <= p <= 1")
    t.claim("E(h(x) for x ~ Binomial(0, p)) == h(0)")
    on_support = mean_on_the_support(S="lambda x: x in 0..0", h="h", g="lambda x: h(0)", nu="Binomial(0, p)")
    t.have("E(h(x) for x ~ Binomial(0, p)) == E(h(0) for x ~ Binomial(0, p))", by=on_support)


@lemma("Two runs of trials, one after the other")
def binomial_law_convolution(t: Theorem) -> None:
    t.given("n in 0..oo", "l in 0..oo", "0 <= p <= 1")
    t.define("twice(g, j) = E(g(x + y) for x ~ Binomial(n, p) for y ~ Binomial(j, p))")
    t.define("once(g, j) = E(g(z) for z ~ Binomial(n + j, p))")
    t.claim("twice(h, l) == once(h, l)")
    t.have("all(E(g(x + y) for y ~ Binomial(0, p)) == g(x) for g for x)", by=binomial_law_of_no_trials)
    t.have("all(twice(g, 0) == once(g, 0) for g)")
    with t.induct("j in 0..oo", "all(twice(g, j) == once(g, j) for g)"), t.fix("g"):
        t.define("u(z) = p*g(z + 1) + (1 - p)*g(z)")
        with t.fix("x"):
            step = binomial_law_next(h="lambda y: g(x + y)", n="j")
            t.have("E(g(x + y) for y ~ Binomial(j + 1, p)) == E(u(x + y) for y ~ Binomial(j, p))", by=step)
        t.chain("twice(g, j + 1)")
        t.step("= twice(u, j)")
        t.step("= once(u, j)")
        t.step("= once(g, j + 1)", by=binomial_law_next(h="g", n="n + j"))


@lemma("One trial")
def binomial_law_of_one_trial(t: Theorem) -> None:
    t.given("0 <= p <= 1")
    t.claim("E(h(x) for x ~ Binomial(1, p)) == p*h(1) + (1 - p)*h(0)")
    t.chain("E(h(x) for x ~ Binomial(0 + 1, p))")
    t.step("= E(p*h(x + 1) + (1 - p)*h(x) for x ~ Binomial(0, p))", by=binomial_law_next(h="h", n="0"))
    t.step("= p*h(1) + (1 - p)*h(0)", by=binomial_law_of_no_trials(h="lambda x: p*h(x + 1) + (1 - p)*h(x)"))


def _adds_up(t: Theorem, first: str, second: str, total: str, by: Citable | list[Citable]) -> None:
    t.given("independent(X, Y)", f"X ~ {first}", f"Y ~ {second}")
    t.claim(f"X + Y ~ {total}")
    with t.fix("h", "c", "all(abs(h(z)) <= c for z)"):
        t.have(f"E(h(x + y) for x ~ {first} for y ~ {second}) == E(h(z) for z ~ {total})", by=by)
    t.have(f"X + Y ~ {total}", by=law_of_a_sum(X="X", Y="Y", mu=first, nu=second, rho=total))


@lemma("A sum of two independent binomial variables", "distribution law")
def binomial_laws_add(t: Theorem) -> None:
    convolution = binomial_law_convolution(h="h", n="n", l="l", p="p")
    _adds_up(t, "Binomial(n, p)", "Binomial(l, p)", "Binomial(n + l, p)", convolution)


@lemma("A binomial variable and one more trial", "distribution law")
def binomial_law_and_a_trial(t: Theorem) -> None:
    _adds_up(t, "Binomial(n, p)", "Bernoulli(p)", "Binomial(n + 1, p)", binomial_law_next(h="h", n="n", p="p"))


@lemma("A sum of two independent Bernoulli variables", "distribution law")
def bernoulli_laws_add(t: Theorem) -> None:
    steps: list[Citable] = [binomial_law_next(h="h", n="1", p="p"), binomial_law_of_one_trial]
    _adds_up(t, "Bernoulli(p)", "Bernoulli(p)", "Binomial(2, p)", steps)


@lemma("A sum of independent Bernoulli variables", "distribution law")
def bernoulli_laws_sum(t: Theorem) -> None:
    t.given(
        "random(X)", "finite(I)", "0 <= p <= 1", "independent(X(i) for i in I)", "all(X(i) ~ Bernoulli(p) for i in I)"
    )
    t.claim("sum(X(i) for i in I) ~ Binomial(card(I), p)")
    t.define("S(T) = sum(X(i) for i in T)", "Q(T) = (card(T) in 0..oo and S(T) ~ Binomial(card(T), p))")
    with t.fix("h", "c", "all(abs(h(z)) <= c for z)"):
        t.have("E(h(S({}))) == E(h(x) for x ~ Binomial(0, p))", by=binomial_law_of_no_trials)
    t.have("S({}) ~ Binomial(0, p)", by=law_by_bounded_functions(X="S({})", nu="Binomial(0, p)"))
    t.have("Q({})")
    with t.fix("finite(T)", "all(i in I for i in T)", "a in I", "a not in T", "Q(T)"):
        t.have("independent(S(T), X(a))", "X(a) ~ Bernoulli(p)")
        with t.fix("h", "c", "all(abs(h(z)) <= c for z)"):
            t.have(
                "E(h(x + y) for x ~ Binomial(card(T), p) for y ~ Bernoulli(p))"
                " == E(h(z) for z ~ Binomial(card(T) + 1, p))",
                by=binomial_law_next(h="h", n="card(T)", p="p"),
            )
        laws = {"mu": "Binomial(card(T), p)", "nu": "Bernoulli(p)", "rho": "Binomial(card(T) + 1, p)"}
        t.have("S(T) + X(a) ~ Binomial(card(T) + 1, p)", by=law_of_a_sum(X="S(T)", Y="X(a)", **laws))
        t.have("S(T + {a}) == S(T) + X(a)", "card(T + {a}) == card(T) + 1")
        t.have("S(T + {a}) ~ Binomial(card(T) + 1, p)", by=law_of_an_equal(X="S(T) + X(a)"))
        t.have("Q(T + {a})")
    t.have("Q(I)", by=subset_induction(Q="Q", S="I"))


@lemma("A law on the whole numbers is known by its masses")
def law_by_masses(t: Theorem) -> None:
    t.given("random(X)", "X in 0..oo", "P(x in 0..oo for x ~ nu) == 1")
    t.given("all(P(X == k) == P(x == k for x ~ nu) for k in 0..oo)")
    t.claim("X ~ nu")
    with t.fix("h", "c", "all(abs(h(x)) <= c for x)"):
        t.define("g(x) = h(x) + c")
        t.have("all(0 <= g(x) <= 2*c for x)")
        with t.fix("n in 1..oo"):
            t.define("spread(x) = sum(indicator(x == k)*g(k) for k in 0..n)", "cut(x) = g(x)*indicator(x <= n)")
            t.have("all(cut(x) == spread(x) for x in 0..oo)")
            t.have("cut(X) == spread(X)")
            t.chain("E(cut(X))")
            t.step("= E(spread(X))")
            t.step("= sum(E(indicator(X == k)*g(k)) for k in 0..n)", by="E_sum")
            t.step("= sum(P(X == k)*g(k) for k in 0..n)")
            t.step("= sum(P(x == k for x ~ nu)*g(k) for k in 0..n)")
            t.step("= sum(E(indicator(x == k)*g(k) for x ~ nu) for k in 0..n)")
            t.step("= E(spread(x) for x ~ nu)", by="E_sum")
            t.step("= E(cut(x) for x ~ nu)", by=mean_on_the_support(S="lambda x: x in 0..oo", h="cut", g="spread"))
            t.have("E(cut(X)) <= E(g(X))", "E(cut(x) for x ~ nu) <= E(g(x) for x ~ nu)")
            t.have("E(cut(X)) <= E(g(x) for x ~ nu) and E(cut(x) for x ~ nu) <= E(g(X))")
        t.have("E(g(X)) <= E(g(x) for x ~ nu)", by=nonnegative_truncation(W="g(X)", U="X"))
        t.have("E(g(x) for x ~ nu) <= E(g(X))", by=truncated_means(w="g", u="lambda x: x", c="E(g(X))", mu="nu"))
        t.have("E(h(X)) == E(h(x) for x ~ nu)")
    t.have("X ~ nu", by=law_by_bounded_functions(X="X", nu="nu"))


@lemma("A sum of two independent Poisson variables", "distribution law")
def poisson_laws_add(t: Theorem) -> None:
    t.given("independent(X, Y)", "X ~ Poisson(a)", "Y ~ Poisson(b)", "X in 0..oo", "Y in 0..oo")
    t.claim("X + Y ~ Poisson(a + b)")
    t.define("q(m, k) = exp(-m)*m^k/factorial(k)")
    t.have("all(factorial(k) > 0 for k in 0..oo)")
    with t.fix("n in 0..oo"):
        t.define("C = exp(-(a + b))/factorial(n)")
        with t.fix("k in 0..n"):
            t.have("P(X == k) == q(a, k)", "P(Y == n - k) == q(b, n - k)")
            t.chain("E(indicator(X == k)*indicator(Y == n - k))")
            t.step("= q(a, k)*q(b, n - k)")
            t.step("= C*(binomial(n, k)*a^k*b^(n - k))")
        with t.fix("x in 0..oo", "y in 0..oo"):
            t.chain("sum(indicator(x == k)*indicator(y == n - k) for k in 0..n)")
            t.step("= (indicator(y == n - x) if x in 0..n else 0)", by=sum_single(a="x"))
            t.step("= indicator(x + y == n)")
        t.have("sum(indicator(X == k)*indicator(Y == n - k) for k in 0..n) == indicator(X + Y == n)")
        t.chain("P(X + Y == n)")
        t.step("= E(sum(indicator(X == k)*indicator(Y == n - k) for k in 0..n))")
        t.step("= sum(E(indicator(X == k)*indicator(Y == n - k)) for k in 0..n)", by="E_sum")
        t.step("= sum(C*(binomial(n, k)*a^k*b^(n - k)) for k in 0..n)", by="sum_congruent")
        t.step("= C*sum(binomial(n, k)*a^k*b^(n - k) for k in 0..n)")
        t.step("= C*(a + b)^n", by=binomial_theorem(x="a", y="b", n="n"))
        t.step("= P(x == n for x ~ Poisson(a + b))")
    t.have("X + Y in 0..oo")
    t.have("X + Y ~ Poisson(a + b)", by=law_by_masses(X="X + Y", nu="Poisson(a + b)"))
