"""Expectations: when they exist, and how they pass through sums."""

from symslt.derivations.base.series import eventually_constant
from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

dominated = axiom("E_dominated")


@lemma("A bounded variable is integrable", "mean law")
def bounded_integrable(t: Theorem) -> None:
    t.given("all(abs(f(z)) <= c for z)")
    t.claim("integrable(f(z) for z ~ mu)")
    t.have("integrable(c for z ~ mu)", by="E_const")
    t.have("integrable(f(z) for z ~ mu)", by=dominated(g="lambda z: c"))


@lemma("Domination")
def domination(t: Theorem) -> None:
    t.given("random(X, Y)", "integrable(Y)", "abs(X) <= Y")
    t.claim("integrable(X)")
    t.have("integrable(X)", by=dominated)


@lemma("The absolute value of an integrable variable is integrable", "condition")
def abs_integrable(t: Theorem) -> None:
    t.given("integrable(f(z) for z ~ mu)")
    t.claim("integrable(abs(f(z)) for z ~ mu)")
    t.have("integrable(abs(f(z)) for z ~ mu)", by=dominated(g="f"))


@lemma("A square-integrable variable is integrable", "mean law")
def square_integrable(t: Theorem) -> None:
    t.given("integrable(f(z)^2 for z ~ mu)")
    t.claim("integrable(f(z) for z ~ mu)")
    t.have("integrable(f(z) for z ~ mu)", by=dominated(g="lambda z: f(z)^2 + 1"))


@lemma("A bounded multiple of an integrable variable is integrable", "mean law")
def bounded_multiple_integrable(t: Theorem) -> None:
    t.given("all(abs(g(z)) <= c for z)", "integrable(f(z) for z ~ mu)")
    t.claim("integrable(g(z)*f(z) for z ~ mu)")
    t.have("integrable(g(z)*f(z) for z ~ mu)", by=dominated(g="lambda z: c*f(z)"))


@lemma("A product of square-integrable variables is integrable", "condition")
def product_integrable(t: Theorem) -> None:
    t.given("integrable(f(z)^2 for z ~ mu)", "integrable(g(z)^2 for z ~ mu)")
    t.claim("integrable(f(z)*g(z) for z ~ mu)")
    t.have("integrable(f(z)*g(z) for z ~ mu)", by=dominated(g="lambda z: f(z)^2 + g(z)^2"))


@lemma("The square of an absolute value", "condition")
def abs_square_integrable(t: Theorem) -> None:
    t.given("integrable(f(z)^2 for z ~ mu)")
    t.claim("integrable(abs(f(z))^2 for z ~ mu)")
    t.have("integrable(abs(f(z))^2 for z ~ mu)", by=dominated(g="lambda z: f(z)^2"))


@lemma("The larger of two integrable variables is integrable", "condition")
def max_integrable(t: Theorem) -> None:
    t.given("integrable(f(z) for z ~ mu)", "integrable(g(z) for z ~ mu)")
    t.claim("integrable(max(f(z), g(z)) for z ~ mu)")
    t.have("integrable(max(f(z), g(z)) for z ~ mu)", by=dominated(g="lambda z: abs(f(z)) + abs(g(z))"))


@lemma("The smaller of two integrable variables is integrable", "condition")
def min_integrable(t: Theorem) -> None:
    t.given("integrable(f(z) for z ~ mu)", "integrable(g(z) for z ~ mu)")
    t.claim("integrable(min(f(z), g(z)) for z ~ mu)")
    t.have("integrable(min(f(z), g(z)) for z ~ mu)", by=dominated(g="lambda z: abs(f(z)) + abs(g(z))"))


@lemma("A choice between two integrable variables is integrable", "condition")
def choice_integrable(t: Theorem) -> None:
    t.given("integrable(f(z) for z ~ mu)", "integrable(g(z) for z ~ mu)")
    t.claim("integrable(f(z) if c(z) else g(z) for z ~ mu)")
    t.have("integrable(f(z) if c(z) else g(z) for z ~ mu)", by=dominated(g="lambda z: abs(f(z)) + abs(g(z))"))


@lemma("The mean of a non-negative variable is non-negative", "sign", "mean law")
def E_nonnegative(t: Theorem) -> None:
    t.given("all(f(z) >= 0 for z)", "integrable(f(z) for z ~ mu)")
    t.claim("E(f(z) for z ~ mu) >= 0")


@lemma("A bound on a variable bounds its mean", "size bound")
def E_bounded(t: Theorem) -> None:
    t.given("all(abs(f(z)) <= c for z)")
    t.claim("abs(E(f(z) for z ~ mu)) <= c")
    t.have("-c <= E(f(z) for z ~ mu) <= c")


@lemma("The triangle inequality for expectations", "routine")
def E_abs(t: Theorem) -> None:
    t.given("integrable(f(z) for z ~ mu)")
    t.claim("abs(E(f(z) for z ~ mu)) <= E(abs(f(z)) for z ~ mu)")


@lemma("An absolutely convergent double expectation", "condition")
def mean_integrable(t: Theorem) -> None:
    t.given("all(integrable(h(x, y) for y ~ nu) for x)", "integrable(E(abs(h(x, y)) for y ~ nu) for x ~ mu)")
    t.claim("integrable(E(h(x, y) for y ~ nu) for x ~ mu)")
    t.have("all(abs(E(h(x, y) for y ~ nu)) <= E(abs(h(x, y)) for y ~ nu) for x)")
    t.have("integrable(E(h(x, y) for y ~ nu) for x ~ mu)", by=dominated(g="lambda x: E(abs(h(x, y)) for y ~ nu)"))


@lemma("The expectation of a finite sum", "simplify", "mean law")
def E_sum(t: Theorem) -> None:
    t.given("finite(S)", "all(integrable(f(x, z) for z ~ mu) for x in S)")
    t.define("total(T, z) = sum(f(x, z) for x in T)", "means(T) = sum(E(f(x, z) for z ~ mu) for x in T)")
    t.claim("E(total(S, z) for z ~ mu) == means(S)")
    t.define("Q(T) = (integrable(total(T, z) for z ~ mu) and E(total(T, z) for z ~ mu) == means(T))")
    t.have("(lambda z: total({}, z)) == (lambda z: 0)", "integrable(0 for z ~ mu)", "Q({})")
    with t.fix("finite(T)", "all(x in S for x in T)", "a in S", "a not in T", "Q(T)"):
        t.have("(lambda z: total(T + {a}, z)) == (lambda z: total(T, z) + f(a, z))")
        t.have("integrable(total(T, z) + f(a, z) for z ~ mu)")
        t.have("Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("A finite sum of integrable variables is integrable", "condition")
def sum_integrable(t: Theorem) -> None:
    t.given("finite(S)", "all(integrable(f(x, z) for z ~ mu) for x in S)")
    t.claim("integrable(sum(f(x, z) for x in S) for z ~ mu)")
    t.have("integrable(sum(f(x, z) for x in S) for z ~ mu)", by=E_sum)


@lemma("Continuity of probability")
def rising_union(t: Theorem) -> None:
    t.define("some(k, z) = any(A(i, z) for i in 1..k)", "ever(z) = any(A(i, z) for i in 1..oo)")
    t.given("all(P(some(k, z) for z ~ mu) <= c for k in 1..oo)")
    t.claim("P(ever(z) for z ~ mu) <= c")
    with t.fix("z"):
        t.define("risen = tends(lambda k: indicator(some(k, z)), indicator(ever(z)))")
        with t.case("ever(z)"):
            t.choose("m in 1..oo", "A(m, z)")
            t.have("risen", by=eventually_constant(m="m"))
        with t.case("not ever(z)"):
            t.have("risen", by=eventually_constant(m="1"))
    t.have("P(ever(z) for z ~ mu) <= c", by=axiom("E_limit")(f="lambda k, z: indicator(some(k, z))", c="c"))
