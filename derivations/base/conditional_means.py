"""Conditional means: what singles one out, and so the nested tower rule and conditioning on what is independent."""

from symslt.derivations.base.almost_surely import LAW, surely_dominated, surely_equal, surely_equal_by_means
from symslt.derivations.base.apartness import RELATIONS, apart_unbounded
from symslt.derivations.base.conditional_laws import GIVEN_X, GIVEN_Y
from symslt.derivations.base.expectation import dominated
from symslt.derivations.base.grouping import group_apart
from symslt.derivations.base.moments import jensen_exp, jensen_square

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

GIVEN_K = "for v ~ conditional_law(mu, K, K(w))"


def told(h: str, by: str) -> str:
    """That one function of the outcome is a function of another."""
    return f"all({h}(v) == {h}(w) for v for w if {by}(v) == {by}(w))"


@lemma("A mean is at most the root mean square", LAW)
def mean_squared(t: Theorem) -> None:
    t.given("integrable(f(w)^2 for w ~ mu)")
    t.claim("E(f(w) for w ~ mu)^2 <= E(f(w)^2 for w ~ mu)")
    t.have("E(f(w) for w ~ mu)^2 <= E(f(w)^2 for w ~ mu)", by=jensen_square)


@lemma("Conditioning reduces the second moment", LAW)
def conditional_mean_square(t: Theorem) -> None:
    t.given("integrable(f(w)^2 for w ~ mu)")
    t.define(f"M(w) = E(f(v) {GIVEN_X})", f"S(w) = E(f(v)^2 {GIVEN_X})")
    t.claim("E(f(w) for w ~ mu)^2 <= E(M(w)^2 for w ~ mu)", "E(M(w)^2 for w ~ mu) <= E(f(w)^2 for w ~ mu)")
    t.have("almost(M(w)^2 <= S(w) for w ~ mu)")
    t.have("integrable(M(w)^2 for w ~ mu)", by=surely_dominated(g="S"))
    t.have("E(M(w) for w ~ mu)^2 <= E(M(w)^2 for w ~ mu)", by=mean_squared)


@lemma("The exponential of a conditional mean is integrable", LAW)
def conditional_exponential_integrable(t: Theorem) -> None:
    t.given("integrable(f(w) for w ~ mu)", "integrable(exp(s*f(w)) for w ~ mu)")
    t.define(f"M(w) = E(f(v) {GIVEN_X})", f"S(w) = E(exp(s*f(v)) {GIVEN_X})")
    t.claim("integrable(exp(s*M(w)) for w ~ mu)")
    t.have(f"almost(exp(E(s*f(v) {GIVEN_X})) <= S(w) for w ~ mu)", by=jensen_exp)
    t.have("almost(abs(exp(s*M(w))) <= S(w) for w ~ mu)")
    t.have("integrable(exp(s*M(w)) for w ~ mu)", by=surely_dominated(g="S"))


@lemma("Variables with the same mean on every known event have the same conditional mean")
def same_conditional_mean(t: Theorem) -> None:
    t.define(f"M(w) = E(f(v) {GIVEN_X})", f"N(w) = E(g(v) {GIVEN_X})")
    t.given("integrable(f(w) for w ~ mu)", "integrable(g(w) for w ~ mu)")
    tested = "E(indicator(B(w))*f(w) for w ~ mu) == E(indicator(B(w))*g(w) for w ~ mu)"
    t.given(f"all({tested} for B if {told('B', 'X')})")
    t.claim("almost(M(w) == N(w) for w ~ mu)")
    t.define(f"exist(w) = (integrable(f(v) {GIVEN_X}) and integrable(g(v) {GIVEN_X}))")
    for name, low, high in (("below", "M", "N"), ("above", "N", "M")):
        t.choose(f"{name} == (lambda w: exist(w) and {low}(w) < {high}(w))")
        on = f"indicator({name}(w))"
        t.have(told(name, "X"))
        t.chain(f"E({on}*M(w) for w ~ mu)")
        t.step(f"= E({on}*f(w) for w ~ mu)")
        t.step(f"= E({on}*g(w) for w ~ mu)")
        t.step(f"= E({on}*N(w) for w ~ mu)")
        t.have(f"almost({on}*{low}(w) <= {on}*{high}(w) for w ~ mu)")
        t.have(f"almost({on}*{low}(w) == {on}*{high}(w) for w ~ mu)", by=surely_equal_by_means)
        t.have(f"almost({high}(w) <= {low}(w) for w ~ mu)")


@lemma("The tower rule for a coarser and a finer condition", LAW)
def nested_conditional_means(t: Theorem) -> None:
    t.given(told("X", "Y"), "integrable(f(w) for w ~ mu)")
    t.define(f"M(w) = E(f(v) {GIVEN_Y})")
    same = f"E(f(v) {GIVEN_X}) == E(M(v) {GIVEN_X})"
    t.claim(f"almost(integrable(M(v) {GIVEN_X}) and {same} for w ~ mu)")
    with t.fix(told("B", "X")):
        t.have("E(indicator(B(w))*f(w) for w ~ mu) == E(indicator(B(w))*M(w) for w ~ mu)")
    t.have("integrable(M(w) for w ~ mu)")
    t.have(f"almost({same} for w ~ mu)", by=same_conditional_mean(f="f", g="M", X="X"))


@lemma("Conditioning on more raises the second moment of the conditional mean", LAW)
def finer_mean_square(t: Theorem) -> None:
    t.given(told("X", "Y"), "integrable(f(w)^2 for w ~ mu)")
    t.define(f"M(w) = E(f(v) {GIVEN_X})", f"N(w) = E(f(v) {GIVEN_Y})", f"L(w) = E(N(v) {GIVEN_X})")
    t.claim("E(M(w)^2 for w ~ mu) <= E(N(w)^2 for w ~ mu)")
    t.have("integrable(M(w)^2 for w ~ mu)", "integrable(N(w)^2 for w ~ mu)")
    t.have("almost(M(w) == L(w) for w ~ mu)")
    t.have("almost(M(w)^2 == L(w)^2 for w ~ mu)")
    t.have("E(M(w)^2 for w ~ mu) == E(L(w)^2 for w ~ mu)", by=surely_equal(f="lambda w: M(w)^2", g="lambda w: L(w)^2"))
    t.have("E(L(w)^2 for w ~ mu) <= E(N(w)^2 for w ~ mu)", by=conditional_mean_square(f="N", X="X"))


@lemma("Equal functions have equal values")
def equal_functions(t: Theorem) -> None:
    t.given("f == g")
    t.claim("f(x) == g(x)")


@lemma("A double mean converges absolutely on any event")
def section_on_an_event(t: Theorem) -> None:
    t.given("all(integrable(g(w, v) for v ~ mu) for w)", "integrable(E(abs(g(w, v)) for v ~ mu) for w ~ mu)")
    t.define("part(w) = E(abs(indicator(B(w, v))*g(w, v)) for v ~ mu)", "whole(w) = E(abs(g(w, v)) for v ~ mu)")
    t.claim("integrable(part(w) for w ~ mu)")
    with t.fix("x"):
        t.have("all(0 <= abs(indicator(B(x, v))*g(x, v)) <= abs(g(x, v)) for v)")
        t.have("0 <= part(x)", "part(x) <= whole(x)", "abs(part(x)) <= abs(whole(x))")
    t.have("integrable(part(w) for w ~ mu)", by=dominated(g="whole"))


FRESH = f"almost(integrable(g(w, v) {GIVEN_K}) and E(g(w, v) {GIVEN_K}) == E(g(w, v) for v ~ mu) for w ~ mu)"


@lemma("A fresh draw that is right on every known event gives the conditional mean")
def fresh_on_known_events(t: Theorem) -> None:
    t.define("G(w) = E(g(w, v) for v ~ mu)")
    t.given(told("g", "K"), "integrable(g(w, w) for w ~ mu)", "integrable(G(w) for w ~ mu)")
    tested = "E(indicator(B(w))*g(w, w) for w ~ mu) == E(indicator(B(w))*G(w) for w ~ mu)"
    t.given(f"all({tested} for B if {told('B', 'K')})")
    t.claim(FRESH)
    same = same_conditional_mean(f="lambda w: g(w, w)", g="G", X="K")
    t.have(f"almost(E(g(v, v) {GIVEN_K}) == E(G(v) {GIVEN_K}) for w ~ mu)", by=same)
    t.have(f"almost(E(G(v) {GIVEN_K}) == G(w) for w ~ mu)")
    t.have(f"almost(almost(g(v, v) == g(w, v) {GIVEN_K}) for w ~ mu)")
    with t.fix("w", f"integrable(g(v, v) {GIVEN_K})", f"almost(g(v, v) == g(w, v) {GIVEN_K})"):
        t.have(f"E(g(v, v) {GIVEN_K}) == E(g(w, v) {GIVEN_K})", by="surely_equal")
    t.have(f"almost(integrable(g(w, v) {GIVEN_K}) and E(g(v, v) {GIVEN_K}) == E(g(w, v) {GIVEN_K}) for w ~ mu)")


def _a_group(t: Theorem) -> None:
    t.given("independent(X(j, w) for j in I for w ~ mu)", "finite(T)", "all(j in I for j in T)")
    t.define("outside(v, w) = all(X(j, v) == X(j, w) for j in I if j not in T)")
    t.define("inside(v, w) = all(X(j, v) == X(j, w) for j in T)", *RELATIONS)


@lemma("Given some variables, those that are independent of them are drawn afresh", LAW)
def conditioning_on_the_independent(t: Theorem) -> None:
    _a_group(t)
    t.given("all(K(v) == K(w) for v for w if outside(v, w))", "all(g(v) == g(w) for v for w if K(v) == K(w))")
    t.given("all((lambda u: g(u, v)) == (lambda u: g(u, w)) for v for w if inside(v, w))")
    t.given("all(integrable(g(w, v) for v ~ mu) for w)", "integrable(E(abs(g(w, v)) for v ~ mu) for w ~ mu)")
    t.define("G(w) = E(g(w, v) for v ~ mu)")
    t.claim(FRESH)
    t.have("apart(outside, inside)", by=group_apart(X="X", I="I", T="T"))
    with t.fix(told("B", "K")):
        t.define("H(w, v) = indicator(B(w))*g(w, v)")
        with t.fix("outside(w, x)", "inside(v, y)"):
            t.have("K(w) == K(x)", "B(w) == B(x)", "g(w) == g(x)")
            t.have("(lambda u: g(u, v)) == (lambda u: g(u, y))")
            t.have("g(x, v) == g(x, y)", by=equal_functions(f="lambda u: g(u, v)", g="lambda u: g(u, y)", x="x"))
            t.have("g(w, v) == g(x, v)", by=equal_functions(f="g(w)", g="g(x)", x="v"))
            t.have("H(w, v) == H(x, y)")
        t.have(
            "integrable(E(abs(H(w, v)) for v ~ mu) for w ~ mu)", by=section_on_an_event(g="g", B="lambda w, v: B(w)")
        )
        t.have("splits(H)", by=apart_unbounded(R="outside", S="inside", H="H"))
        t.have("E(indicator(B(w))*g(w, w) for w ~ mu) == E(indicator(B(w))*G(w) for w ~ mu)")
    t.have("integrable(indicator(True)*g(w, w) for w ~ mu)", "integrable(g(w, w) for w ~ mu)")
    t.have(FRESH, by=fresh_on_known_events(g="g", K="K"))


def _part_of_a_condition(t: Theorem) -> None:
    """K is made of L and the group, of which L and f are independent."""
    _a_group(t)
    t.given("all(f(v) == f(w) for v for w if outside(v, w))", "all(L(v) == L(w) for v for w if outside(v, w))")
    t.given("all(K(v) == K(w) for v for w if L(v) == L(w) and inside(v, w))", "integrable(f(w) for w ~ mu)")
    t.define("joined(B, x, v) = any(L(u) == x and inside(u, v) and B(u) for u)")
    t.define("chance(B, w) = P(joined(B, L(w), v) for v ~ mu)")


@lemma("The independent part of an event may be drawn afresh")
def event_partly_redrawn(t: Theorem) -> None:
    _part_of_a_condition(t)
    t.given(told("B", "K"))
    t.claim("E(indicator(B(w))*f(w) for w ~ mu) == E(chance(B, w)*f(w) for w ~ mu)")
    t.have("apart(outside, inside)", by=group_apart(X="X", I="I", T="T"))
    t.define("C(x, v) = joined(B, x, v)", "H(w, v) = indicator(C(L(w), v))*f(w)")
    with t.fix("w"):
        with t.suppose("C(L(w), w)"):
            t.choose("L(u) == L(w)", "inside(u, w)", "B(u)")
            t.have("K(u) == K(w)", "B(w)")
        with t.suppose("B(w)"):
            t.exhibit("any(L(u) == L(w) and inside(u, w) and B(u) for u)", "u = w")
        t.have("indicator(B(w))*f(w) == H(w, w)")
    with t.fix("outside(w, x)", "inside(v, y)"):
        t.have("L(w) == L(x)", "f(w) == f(x)")
        for start, end, near, far in (("w", "x", "v", "y"), ("x", "w", "y", "v")):
            with t.suppose(f"C(L({start}), {near})"):
                t.choose(f"L(u) == L({start})", f"inside(u, {near})", "B(u)")
                t.have(f"inside(u, {far})")
                t.exhibit(f"any(L(q) == L({end}) and inside(q, {far}) and B(q) for q)", "q = u")
        t.have("H(w, v) == H(x, y)")
    t.have("(lambda w: E(abs(f(w)) for v ~ mu)) == (lambda w: abs(f(w)))", "integrable(abs(f(w)) for w ~ mu)")
    on_the_event = section_on_an_event(g="lambda w, v: f(w)", B="lambda w, v: C(L(w), v)")
    t.have("integrable(E(abs(H(w, v)) for v ~ mu) for w ~ mu)", by=on_the_event)
    t.have("splits(H)", by=apart_unbounded(R="outside", S="inside", H="H"))
    t.have("(lambda w: E(H(w, v) for v ~ mu)) == (lambda w: chance(B, w)*f(w))")
    t.have("E(H(w, v) for w ~ mu for v ~ mu) == E(chance(B, w)*f(w) for w ~ mu)")
    t.have("(lambda w: indicator(B(w))*f(w)) == (lambda w: H(w, w))")


@lemma("What is independent of everything else may be dropped from a condition", LAW)
def independent_part_dropped(t: Theorem) -> None:
    _part_of_a_condition(t)
    t.given(told("L", "K"))
    t.define("M(w) = E(f(v) for v ~ conditional_law(mu, L, L(w)))")
    t.claim(f"almost(E(f(v) {GIVEN_K}) == M(w) for w ~ mu)")
    t.have("integrable(M(w) for w ~ mu)")
    with t.fix(told("B", "K")):
        same = {name: name for name in "XITLKB"}
        t.chain("E(indicator(B(w))*f(w) for w ~ mu)")
        t.step("= E(chance(B, w)*f(w) for w ~ mu)", by=event_partly_redrawn(f="f", **same))
        t.step("= E(chance(B, w)*M(w) for w ~ mu)")
        t.step("= E(indicator(B(w))*M(w) for w ~ mu)", by=event_partly_redrawn(f="M", **same))
    t.have(f"almost(E(f(v) {GIVEN_K}) == E(M(v) {GIVEN_K}) for w ~ mu)", by=same_conditional_mean(f="f", g="M", X="K"))
    t.have(f"almost(E(M(v) {GIVEN_K}) == M(w) for w ~ mu)")
