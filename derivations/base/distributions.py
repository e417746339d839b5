"""What follows from the law of a variable, whichever law it is."""

from symslt.derivations.base.expectation import E_abs, dominated, domination
from symslt.derivations.base.integrability import nonnegative_truncation, truncated_means
from symslt.derivations.base.sampling import marginal_integrable
from symslt.derivations.base.sums import subset_induction, term_below_sum

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

has_law = axiom("has_law")


@lemma("A mean depends only on the law", "distribution law")
def mean_by_the_law(t: Theorem) -> None:
    t.given("random(X)", "X ~ nu", "integrable(h(x) for x ~ nu)")
    t.claim("E(h(X)) == E(h(x) for x ~ nu)")
    t.have("integrable(h(X))", by=has_law(X="X", nu="nu"))
    t.have("E(h(X)) == E(h(x) for x ~ nu)", by=has_law(X="X", nu="nu"))


@lemma("Whether a mean exists depends only on the law", "distribution law")
def integrable_under_the_law(t: Theorem) -> None:
    t.given("random(X)", "X ~ nu", "integrable(h(X))")
    t.claim("integrable(h(x) for x ~ nu)")
    t.have("integrable(h(x) for x ~ nu)", by=has_law(X="X", nu="nu"))


@lemma("A mean ignores what lies outside the support", "distribution law")
def mean_on_the_support(t: Theorem) -> None:
    t.given("P(S(x) for x ~ nu) == 1", "all(h(x) == g(x) for x if S(x))", "integrable(g(x) for x ~ nu)")
    t.claim("E(h(x) for x ~ nu) == E(g(x) for x ~ nu)")
    t.define("d(x) = abs(h(x) - g(x))")
    with t.fix("k in 1..oo"):
        t.have("all(0 <= d(x)*indicator(d(x) <= k) <= k*(1 - indicator(S(x))) for x)")
        t.have("integrable(d(x)*indicator(d(x) <= k) for x ~ nu)", by=dominated(g="lambda x: k"))
        t.chain("E(d(x)*indicator(d(x) <= k) for x ~ nu)")
        t.step("<= E(k*(1 - indicator(S(x))) for x ~ nu)")
        t.step("= 0")
    t.have("E(d(x) for x ~ nu) <= 0", by=truncated_means(w="d", u="d", c="0", mu="nu"))
    t.have("integrable(h(x) for x ~ nu)", by=dominated(g="lambda x: abs(g(x)) + d(x)"))
    t.have("E(h(x) for x ~ nu) <= E(g(x) + d(x) for x ~ nu)", "E(g(x) for x ~ nu) <= E(h(x) + d(x) for x ~ nu)")


@lemma("Means compare as their integrands do on the support", "distribution law")
def means_compared_on_the_support(t: Theorem) -> None:
    t.given("P(S(x) for x ~ nu) == 1", "all(h(x) <= g(x) for x if S(x))")
    t.given("integrable(h(x) for x ~ nu)", "integrable(g(x) for x ~ nu)")
    t.claim("E(h(x) for x ~ nu) <= E(g(x) for x ~ nu)")
    t.chain("E(h(x) for x ~ nu)")
    t.step("= E(min(h(x), g(x)) for x ~ nu)", by=mean_on_the_support(S="S", h="h", g="lambda x: min(h(x), g(x))"))
    t.step("<= E(g(x) for x ~ nu)")


@lemma("Domination on the support", "distribution law")
def dominated_on_the_support(t: Theorem) -> None:
    t.given("P(S(x) for x ~ nu) == 1", "all(abs(h(x)) <= g(x) for x if S(x))", "integrable(g(x) for x ~ nu)")
    t.claim("integrable(h(x) for x ~ nu)")
    t.define("u(x) = h(x) if S(x) else 0")
    t.have("integrable(u(x) for x ~ nu)", by=dominated(g="g"))
    t.have("E(h(x) for x ~ nu) == E(u(x) for x ~ nu)", by=mean_on_the_support(S="S", h="h", g="u"))


@lemma("What holds on the support is certain", "distribution law")
def certain_on_the_support(t: Theorem) -> None:
    t.given("P(S(x) for x ~ nu) == 1", "all(A(x) for x if S(x))")
    t.claim("P(A(x) for x ~ nu) == 1")
    t.have("P(S(x) for x ~ nu) <= P(A(x) for x ~ nu) <= 1")


@lemma("A sample point has the sample's law", "distribution law")
def law_of_a_sample_point(t: Theorem) -> None:
    t.given("sample(Z, D)", "integer(i)")
    t.claim("Z[i] ~ D")
    with t.fix("h"):
        t.have("integrable(h(Z[i])) <=> integrable(h(z) for z ~ D)", by=marginal_integrable)
        t.have(_same("h", "Z[i]", "D"))
    t.have("Z[i] ~ D", by=has_law)


def _same(h: str, variable: str = "X", law: str = "nu") -> str:
    left, right = f"{h}({variable})", f"{h}(x) for x ~ {law}"
    return f"(integrable({left}) <=> integrable({right})) and (integrable({left}) => E({left}) == E({right}))"


@lemma("Identically distributed variables have one law", "distribution law")
def law_of_a_twin(t: Theorem) -> None:
    t.given("random(X, Y)", "X ~ nu")
    t.given("all((integrable(h(Y)) <=> integrable(h(X))) and (integrable(h(Y)) => E(h(Y)) == E(h(X))) for h)")
    t.claim("Y ~ nu")
    with t.fix("h"):
        t.have(_same("h"), by=has_law(X="X", nu="nu"))
        t.have(_same("h", "Y"))
    t.have("Y ~ nu", by=has_law)


@lemma("A law is known by the means of bounded functions")
def law_by_bounded_functions(t: Theorem) -> None:
    t.given("random(X)", "all(E(h(X)) == E(h(x) for x ~ nu) for h for c if all(abs(h(x)) <= c for x))")
    t.claim("X ~ nu")
    t.define("cut(g, k, x) = g(x)*indicator(g(x) <= k)")
    with t.fix("all(g(x) >= 0 for x)"):
        with t.fix("k in 1..oo"):
            t.have("all(abs(cut(g, k, x)) <= k for x)")
            t.have("E(cut(g, k, X)) == E(cut(g, k, x) for x ~ nu)")
        with t.suppose("integrable(g(X))"):
            t.have("all(E(cut(g, k, X)) <= E(g(X)) for k in 1..oo)")
            t.have("all(E(cut(g, k, x) for x ~ nu) <= E(g(X)) for k in 1..oo)")
            t.have("E(g(x) for x ~ nu) <= E(g(X))", by=truncated_means(w="g", u="g", c="E(g(X))", mu="nu"))
        with t.suppose("integrable(g(x) for x ~ nu)"):
            t.have("all(E(cut(g, k, x) for x ~ nu) <= E(g(x) for x ~ nu) for k in 1..oo)")
            t.have("all(E(cut(g, k, X)) <= E(g(x) for x ~ nu) for k in 1..oo)")
            t.have("E(g(X)) <= E(g(x) for x ~ nu)", by=nonnegative_truncation(W="g(X)", U="g(X)"))
        t.have(_same("g"))
    with t.fix("h"):
        t.define("up(x) = abs(h(x)) + h(x)", "size(x) = abs(h(x))")
        t.have(_same("size"), _same("up"))
        with t.suppose("integrable(h(X))"):
            t.have("integrable(size(X))", "integrable(up(X))")
            t.have("integrable(size(x) for x ~ nu)")
            t.have("integrable(h(x) for x ~ nu)", by=dominated(g="size"))
            t.have("E(h(X)) == E(h(x) for x ~ nu)")
        with t.suppose("integrable(h(x) for x ~ nu)"):
            t.have("integrable(size(x) for x ~ nu)", "integrable(size(X))")
            t.have("integrable(h(X))", by=domination(Y="size(X)"))
        t.have(_same("h"))
    t.have("X ~ nu", by=has_law)


@lemma("Equal variables have the same law")
def law_of_an_equal(t: Theorem) -> None:
    t.given("random(X, Y)", "X ~ nu", "Y == X")
    t.claim("Y ~ nu")
    t.have("all(E(h(Y)) == E(h(X)) for h for c if all(abs(h(x)) <= c for x))")
    t.have("Y ~ nu", by=law_by_bounded_functions(X="Y", nu="nu"))


@lemma("The law of a function of a variable")
def law_of_an_image(t: Theorem) -> None:
    t.given("random(X)", "X ~ mu")
    t.given("all(E(h(g(x)) for x ~ mu) == E(h(y) for y ~ nu) for h for c if all(abs(h(y)) <= c for y))")
    t.claim("g(X) ~ nu")
    with t.fix("h", "c", "all(abs(h(y)) <= c for y)"):
        t.have("E(h(g(x)) for x ~ mu) == E(h(y) for y ~ nu)")
        t.have("E(h(g(X))) == E(h(y) for y ~ nu)")
    t.have("g(X) ~ nu", by=law_by_bounded_functions(X="g(X)", nu="nu"))


@lemma("One of two independent variables can be drawn first")
def drawn_apart(t: Theorem) -> None:
    t.given("independent(X(j, w) for j in I for w ~ mu)", "a in I", "b in I", "a != b")
    t.given("all(integrable(h(x, X(b, v)) for v ~ mu) for x)")
    t.given("integrable(E(abs(h(X(a, w), X(b, v))) for v ~ mu) for w ~ mu)")
    t.claim("E(h(X(a, w), X(b, w)) for w ~ mu) == E(h(X(a, w), X(b, v)) for w ~ mu for v ~ mu)")
    t.have(
        "E(h(X(a, w), X(b, w)) for w ~ mu) == E(h(X(a, w), X(b, v)) for w ~ mu for v ~ mu)",
        by=axiom("independent")(X="X", I="I"),
    )


@lemma("A mean over two independent variables, one after the other", "distribution law")
def mean_over_two_laws(t: Theorem) -> None:
    t.given("independent(X, Y)", "X ~ mu", "Y ~ nu", "X in Reals", "Y in Reals")
    t.given(
        "all(abs(h(x, y)) <= a(x) + b(y) for x for y)", "integrable(a(x) for x ~ mu)", "integrable(b(y) for y ~ nu)"
    )
    t.define("inside(x) = E(h(x, y) for y ~ nu)", "size(x) = E(abs(h(x, y)) for y ~ nu)", "B = E(b(y) for y ~ nu)")
    t.claim("E(h(X, Y)) == E(inside(x) for x ~ mu)")
    with t.fix("x"):
        t.have("integrable(h(x, y) for y ~ nu)", by=dominated(g="lambda y: a(x) + b(y)"))
        t.have("size(x) <= E(a(x) + b(y) for y ~ nu)")
        t.have("abs(inside(x)) <= size(x)", by=E_abs)
        t.have("abs(inside(x)) <= size(x) <= a(x) + B and E(h(x, Y)) == inside(x) and E(abs(h(x, Y))) == size(x)")
    t.have("integrable(size(x) for x ~ mu)", "integrable(inside(x) for x ~ mu)", by=dominated(g="lambda x: a(x) + B"))
    t.have("integrable(size(X))", "integrable(inside(X))")
    t.have("E(h(X, Y)) == E(inside(X))", by=drawn_apart(h="h", a="1", b="2"))


@lemma("The law of a sum of two independent variables")
def law_of_a_sum(t: Theorem) -> None:
    t.given("independent(X, Y)", "X ~ mu", "Y ~ nu")
    t.given("all(E(h(x + y) for x ~ mu for y ~ nu) == E(h(z) for z ~ rho) for h for c if all(abs(h(z)) <= c for z))")
    t.claim("X + Y ~ rho")
    with t.fix("h", "c", "all(abs(h(z)) <= c for z)"):
        in_turn = mean_over_two_laws(h="lambda x, y: h(x + y)", a="lambda x: c", b="lambda y: 0", mu="mu", nu="nu")
        t.have("E(h(X + Y)) == E(h(x + y) for x ~ mu for y ~ nu)", by=in_turn)
        t.have("E(h(x + y) for x ~ mu for y ~ nu) == E(h(z) for z ~ rho)")
        t.have("E(h(X + Y)) == E(h(z) for z ~ rho)")
    t.have("X + Y ~ rho", by=law_by_bounded_functions(X="X + Y", nu="rho"))


@lemma("Chernoff's bound under a law")
def chernoff_under_a_law(t: Theorem) -> None:
    t.given("all(s*x >= s*c for x if A(x))", "E(exp(s*x) for x ~ nu) <= exp(K)")
    t.claim("P(A(x) for x ~ nu) <= exp(K - s*c)")
    with t.fix("x"):
        t.have("A(x) => exp(s*x) >= exp(s*c)", "indicator(A(x)) <= exp(s*x)/exp(s*c)")
    t.chain("P(A(x) for x ~ nu)")
    t.step("<= E(exp(s*x)/exp(s*c) for x ~ nu)")
    t.step("<= exp(K)/exp(s*c)")
    t.step("= exp(K - s*c)")


@lemma("An event within two others", "distribution law")
def event_within_two(t: Theorem) -> None:
    t.given("all(B(x) or C(x) for x if A(x))")
    t.claim("P(A(x) for x ~ nu) <= P(B(x) for x ~ nu) + P(C(x) for x ~ nu)")
    t.have("all(indicator(A(x)) <= indicator(B(x)) + indicator(C(x)) for x)")
    t.have("P(A(x) for x ~ nu) <= E(indicator(B(x)) + indicator(C(x)) for x ~ nu)")


@lemma("The law of a sum of independent variables, in a family whose two parameters add up")
def law_of_a_finite_sum(t: Theorem) -> None:
    """A term whose second parameter is 0 vanishes."""
    t.given("random(X)", "finite(I)", "independent(X(i) for i in I)", "all(v(i) >= 0 for i in I)")
    t.given("all(X(i) ~ L(m(i), v(i)) for i in I if v(i) > 0)", "all(X(i) == 0 and m(i) == 0 for i in I if v(i) == 0)")
    t.given(
        "all(E(h(x + y) for x ~ L(a, u) for y ~ L(b, w)) == E(h(z) for z ~ L(a + b, u + w))"
        " for a for b for u if u > 0 for w if w > 0 for h for c if all(abs(h(z)) <= c for z))"
    )
    t.define("S(T) = sum(X(i) for i in T)", "M(T) = sum(m(i) for i in T)", "V(T) = sum(v(i) for i in T)")
    t.given("V(I) > 0")
    t.claim("S(I) ~ L(M(I), V(I))")
    t.define("Q(T) = (V(T) > 0 => S(T) ~ L(M(T), V(T)))")
    with t.fix("finite(T)", "all(i in I for i in T)", "j in I", "j not in T", "Q(T)"):
        t.define("U = T + {j}")
        t.have("S(U) == S(T) + X(j)", "M(U) == M(T) + m(j)", "V(U) == V(T) + v(j)", "V(T) >= 0", "v(j) >= 0")
        with t.case("v(j) == 0"), t.suppose("V(U) > 0"):
            t.have("X(j) == 0", "m(j) == 0", "S(U) == S(T)", "M(U) == M(T)", "V(U) == V(T)", "S(T) ~ L(M(T), V(T))")
            t.have("S(U) ~ L(M(T), V(T))", by=law_of_an_equal(X="S(T)"))
            t.have("S(U) ~ L(M(U), V(U))")
        with t.case("v(j) > 0", "V(T) == 0"):
            t.have("all(v(i) <= V(T) for i in T)", by=term_below_sum)
            t.have("all(v(i) == 0 for i in T)", "all(X(i) == 0 for i in T)", "all(m(i) == 0 for i in T)")
            t.have("S(T) == sum(0 for i in T)", "M(T) == sum(0 for i in T)")
            t.have("S(U) == X(j)", "M(U) == m(j)", "V(U) == v(j)", "X(j) ~ L(m(j), v(j))")
            t.have("S(U) ~ L(m(j), v(j))", by=law_of_an_equal(X="X(j)"))
            t.have("Q(U)")
        with t.case("v(j) > 0", "V(T) > 0"):
            t.have("independent(S(T), X(j))", "S(T) ~ L(M(T), V(T))", "X(j) ~ L(m(j), v(j))")
            laws = {"mu": "L(M(T), V(T))", "nu": "L(m(j), v(j))", "rho": "L(M(T) + m(j), V(T) + v(j))"}
            t.have("S(T) + X(j) ~ L(M(T) + m(j), V(T) + v(j))", by=law_of_a_sum(X="S(T)", Y="X(j)", **laws))
            t.have("S(U) ~ L(M(T) + m(j), V(T) + v(j))", by=law_of_an_equal(X="S(T) + X(j)"))
            t.have("Q(U)")
        t.have("Q(U)")
    t.have("Q(I)", by=subset_induction(Q="Q", S="I"))
