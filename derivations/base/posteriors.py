"""A version of a conditional probability, as `p == P(A given X)` names one, is the conditional probability."""

from symslt.derivations.base.almost_surely import LAW, surely_dominated
from symslt.derivations.base.conditional_laws import GIVEN_X, measurable_by_agreement
from symslt.derivations.base.conditional_means import same_conditional_mean, told
from symslt.derivations.base.expectation import domination
from symslt.derivations.base.sampling import conditioning, posterior, posterior_range

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

CHANCE = "E(indicator(A) given X)"


@lemma("Variables with the same mean on every set of values of X have the same mean given X")
def same_on_sets_of_values(t: Theorem) -> None:
    t.given("integrable(U(w) for w ~ mu)", "integrable(V(w) for w ~ mu)")
    t.define("on(b, f) = E(indicator(b(X(w)))*f(w) for w ~ mu)")
    t.given("all(on(b, U) == on(b, V) for b)")
    t.claim(f"almost(E(U(v) {GIVEN_X}) == E(V(v) {GIVEN_X}) for w ~ mu)")
    with t.fix(told("B", "X")):
        t.define("b(x) = any(X(u) == x and B(u) for u)")
        t.have("B == (lambda w: b(X(w)))", "on(b, U) == on(b, V)")
        t.have("E(indicator(B(w))*U(w) for w ~ mu) == E(indicator(B(w))*V(w) for w ~ mu)")
    t.have(f"almost(E(U(v) {GIVEN_X}) == E(V(v) {GIVEN_X}) for w ~ mu)", by=same_conditional_mean(f="U", g="V", X="X"))


@lemma("A known number is a function of the condition")
def real_function_of(t: Theorem) -> None:
    t.given("all(0 <= Y(w) <= 1 for w)", "all(any(all(X(w) == x => Y(w) == y for w) for y) for x)")
    t.claim("any(all(Y(w) == q(X(w)) for w) for q)")
    t.have(told("Y", "X"), by=measurable_by_agreement(X="X", Y="Y"))
    t.define("top(x) = (sup(Y(u) for u if X(u) == x) if any(X(u) == x for u) else 0)")
    with t.fix("w"):
        t.have("any(X(u) == X(w) for u)", "all(Y(u) == Y(w) for u if X(u) == X(w))")
        t.have("sup(Y(u) for u if X(u) == X(w)) == Y(w)")
        t.have("Y(w) == top(X(w))")
    t.exhibit("any(all(Y(w) == q(X(w)) for w) for q)", "q = top")


@lemma("Against a known weight, an event counts as its conditional probability does")
def weighed_by_a_chance(t: Theorem) -> None:
    t.given("random(U, p, A, X)", "measurable(U, X)", f"{CHANCE} == p", "p >= 0")
    both = "integrable(U*indicator(A)) <=> integrable(U*p)"
    t.claim(f"({both}) and (integrable(U*indicator(A)) => E(U*indicator(A)) == E(U*p))")
    with t.suppose("integrable(U*indicator(A))"):
        t.have("E(U*indicator(A) given X) == U*p")
        t.have("almost(abs(U*p) <= abs(E(U*indicator(A) given X)))", "integrable(abs(E(U*indicator(A) given X)))")
        t.have("integrable(U*p)", by=surely_dominated)
        t.have("E(U*indicator(A)) == E(U*p)")
    with t.suppose("integrable(U*p)"):
        t.have("integrable(abs(U)*p)", by=domination(Y="abs(U*p)"))
        t.have("integrable(abs(U)*indicator(A))")
        t.have("integrable(U*indicator(A))", by=domination(Y="abs(U)*indicator(A)"))


@lemma("A version is almost surely the conditional probability", LAW)
def version_is_conditional_probability(t: Theorem) -> None:
    t.given("random(p, A, X)", "p == P(A given X)")
    t.claim("0 <= p <= 1", "measurable(p, X)", f"{CHANCE} == p")
    t.have("0 <= p <= 1", by=posterior_range)
    t.choose("all(p == q(X) for outcome)", by=posterior(p="p", A="A", X="X"))
    t.have("measurable(p, X)")
    with t.fix("b"):
        t.have(
            "E(indicator(b(X))*indicator(A)) == E(indicator(b(X))*p)", by=conditioning(h="lambda x: indicator(b(x))")
        )
    t.have(f"{CHANCE} == E(p given X)", by=same_on_sets_of_values)


@lemma("A function of the condition that is almost surely the conditional probability is a version", LAW)
def conditional_probability_is_version(t: Theorem) -> None:
    t.given("random(p, A, X)", "measurable(p, X)", f"{CHANCE} == p", "0 <= p <= 1")
    t.claim("p == P(A given X)")
    t.have("all(any(all(X == x => p == y for outcome) for y) for x)", by=axiom("measurable")(Y="p", X="X"))
    t.choose("all(p == q(X) for outcome)", by=real_function_of)
    t.have("E(indicator(not A) given X) == 1 - p")
    for event, chance in (("A", "p"), ("not A", "(1 - p)")):
        one, other = f"h(X)*indicator({event})", f"h(X)*{chance}"
        same = f"(integrable({one}) <=> integrable({other})) and (integrable({one}) => E({one}) == E({other}))"
        with t.fix("h"):
            t.have(same, by=weighed_by_a_chance(U="h(X)", A=event, p=chance, X="X"))
    t.have("any(all(p == r(X) for outcome) for r)")
    t.have("p == P(A given X)", by=posterior(p="p", A="A", X="X"))
