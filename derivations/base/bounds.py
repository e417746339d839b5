"""Suprema, and the bounds that keep them and expectations finite."""

from symslt.derivations.base.sums import subset_induction, term_below_sum

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("The exponential of a bounded term is bounded", "size bound")
def exp_bounded(t: Theorem) -> None:
    t.given("abs(x) <= c")
    t.claim("abs(exp(x)) <= exp(c)")


@lemma("The exponential of a term with an upper bound is bounded", "size bound")
def exp_bounded_above(t: Theorem) -> None:
    t.given("x <= c")
    t.claim("abs(exp(x)) <= exp(c)")
    t.have("exp(x) <= exp(c)")


@lemma("The root of a bounded term is bounded", "size bound")
def root_bounded(t: Theorem) -> None:
    t.given("x >= 0", "abs(x) <= c")
    t.claim("abs(sqrt(x)) <= c + 1")


@lemma("A power of a bounded positive term is bounded", "size bound")
def real_power_bounded(t: Theorem) -> None:
    t.given("x >= 0", "p > 0", "abs(x) <= c")
    t.claim("abs(x^p) <= c^p")
    t.have("0 <= x^p", "x^p <= c^p")


@lemma("The logarithm is bounded away from 0 and infinity", "size bound")
def log_bounded(t: Theorem) -> None:
    t.given("0 < a <= x", "abs(x) <= c")
    t.claim("abs(log(x)) <= abs(log(a)) + c")
    t.have("log(a) <= log(x)", "log(x) <= x")


@lemma("The inverse is bounded away from 0", "size bound")
def inv_bounded(t: Theorem) -> None:
    t.given("0 < a <= x", "abs(x) <= c")
    t.claim("abs(x^(-1)) <= 1/a")


@lemma("The floor of a bounded term is bounded", "size bound")
def floor_bounded(t: Theorem) -> None:
    t.given("abs(x) <= c")
    t.claim("abs(floor(x)) <= c + 1")
    t.have("floor(x) <= x < floor(x) + 1", by="floor")


@lemma("An indicator grows with its event", "monotone")
def indicator_monotone(t: Theorem) -> None:
    t.given("p => q")
    t.claim("indicator(p) <= indicator(q)")


@lemma("A function with an upper bound has a supremum", "supremum law")
def upper_bound_has_sup(t: Theorem) -> None:
    t.given("all(f(x) <= c for x in S)")
    t.claim("bounded_above(f(x) for x in S)")
    t.have("bounded_above(f(x) for x in S)", by="bounded_above")


@lemma("A bounded function has a supremum", "supremum law")
def bounded_has_sup(t: Theorem) -> None:
    t.given("all(abs(f(x)) <= c for x in S)")
    t.claim("bounded_above(f(x) for x in S)")
    t.have("bounded_above(f(x) for x in S)", by=upper_bound_has_sup(c="c"))


@lemma("A supremum is an upper bound", "fact")
def below_sup(t: Theorem) -> None:
    t.given("bounded_above(f(x) for x in S)", "a in S")
    t.claim("f(a) <= sup(f(x) for x in S)")
    t.have("f(a) <= sup(f(x) for x in S)", by=axiom("sup_upper")(a="a"))


@lemma("A supremum is approached", "existence")
def sup_approached(t: Theorem) -> None:
    t.given("c < sup(f(x) for x in S)")
    t.claim("any(c < f(x) for x in S)")


@lemma("An infimum is approached", "existence")
def inf_approached(t: Theorem) -> None:
    t.given("inf(f(x) for x in S) < c")
    t.claim("any(f(x) < c for x in S)")


@lemma("A bound on a function bounds its supremum", "size bound")
def sup_bounded(t: Theorem) -> None:
    t.given("any(x in S for x)", "all(abs(f(x)) <= c for x in S)")
    t.claim("abs(sup(f(x) for x in S)) <= c")
    t.choose("a in S")
    t.have("-c <= f(a) <= sup(f(x) for x in S) <= c")


@lemma("Equal functions have equal suprema", "congruent", "supremum law")
def sup_congruent(t: Theorem) -> None:
    t.given("all(f(x) == g(x) for x in S)", "any(x in S for x)", "bounded_above(g(x) for x in S)")
    t.claim("sup(f(x) for x in S) == sup(g(x) for x in S)")
    t.have("bounded_above(f(x) for x in S)", by=upper_bound_has_sup(c="sup(g(x) for x in S)"))


@lemma("A function on a finite set has a supremum", "condition")
def finite_has_sup(t: Theorem) -> None:
    t.given("finite(S)")
    t.claim("bounded_above(f(x) for x in S)")
    t.have("all(abs(f(a)) <= sum(abs(f(x)) for x in S) for a in S)", by=term_below_sum)


@lemma("Bounds on finitely many terms bound their maximum", "size bound")
def max_bounded(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)", "all(abs(f(x)) <= c(x) for x in S)")
    t.claim("abs(sup(f(x) for x in S)) <= sum(c(x) for x in S)")
    t.have("all(c(a) <= sum(c(x) for x in S) for a in S)", by=term_below_sum)
    t.have("abs(sup(f(x) for x in S)) <= sum(c(x) for x in S)", by=sup_bounded(c="sum(c(x) for x in S)"))


@lemma("A maximum over a finite set is attained", "fact", "supremum law")
def max_attained(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)")
    t.claim("any(f(a) == sup(f(x) for x in S) for a in S)")
    t.define("Q(T) = (any(x in T for x) => any(all(f(x) <= f(b) for x in T) for b in T))")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))
    t.choose("b in S", "all(f(x) <= f(b) for x in S)")
    t.have("f(b) == sup(f(x) for x in S)")


@lemma("A maximiser over a finite set can be chosen at every point")
def maximiser_exists(t: Theorem) -> None:
    t.given("finite(S)", "any(k in S for k)")
    t.define("best(g, T) = all(g(x) in T and all(f(k, x) <= f(g(x), x) for k in T) for x)")
    t.claim("any(best(g, S) for g)")
    t.define("Q(T) = (any(k in T for k) => any(best(g, T) for g))")
    with t.fix("a in S", "Q(T)"):
        with t.case("any(k in T for k)"):
            t.choose("best(g, T)")
            t.have("best(lambda x: a if f(a, x) > f(g(x), x) else g(x), T + {a})")
            t.have("any(best(h, T + {a}) for h)")
        with t.case("all(k not in T for k)"):
            t.have("best(lambda x: a, T + {a})")
            t.have("any(best(h, T + {a}) for h)")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("An inequality that holds up to every margin holds")
def within_every_margin(t: Theorem) -> None:
    t.given("all(a <= b + eps for eps if eps > 0)")
    t.claim("a <= b")
    with t.suppose("a > b"):
        t.have("a <= b + (a - b)/2")
