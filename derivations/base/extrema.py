"""Maxima, minima, suprema and infima: when they are attained, and the best value of a free parameter."""

from symslt.derivations.base.bounds import max_attained, upper_bound_has_sup
from symslt.derivations.base.sets import throughout_image
from symslt.derivations.base.sums import term_below_sum

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("A supremum over an image", "supremum law")
def sup_over_image(t: Theorem) -> None:
    t.given("any(x in S for x)", "bounded_above(q(h(x)) for x in S)")
    t.define("image = {h(x) for x in S}", "M = sup(q(h(x)) for x in S)")
    t.claim("sup(q(y) for y in image) == M")
    t.choose("a in S")
    t.have("all(h(x) in image for x in S)", "h(a) in image", "any(y in image for y)")
    t.have("all(q(y) <= M for y in image)", by=throughout_image(Q="lambda y: q(y) <= M"))
    t.have("bounded_above(q(y) for y in image)", by=upper_bound_has_sup(c="M"))
    t.have("sup(q(y) for y in image) <= M")
    with t.fix("x in S"):
        t.have("h(x) in image", "q(h(x)) <= sup(q(y) for y in image)")
    t.have("M <= sup(q(y) for y in image)")


@lemma("An infimum is the greatest lower bound")
def below_inf(t: Theorem) -> None:
    t.given("all(c <= f(x) for x in S)", "any(x in S for x)")
    t.claim("c <= inf(f(x) for x in S)")


@lemma("An infimum grows with its function")
def inf_monotone(t: Theorem) -> None:
    t.given("all(0 <= f(x) <= h(x) for x)")
    t.claim("inf(f(x) for x) <= inf(h(x) for x)")


@lemma("A minimum over a finite set is attained", "existence")
def min_attained(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)")
    t.claim("any(f(a) == inf(f(x) for x in S) for a in S)")
    t.choose("a in S", "-f(a) == sup(-f(x) for x in S)", by=max_attained(f="lambda x: -f(x)"))


@lemma("A supremum of integers is attained")
def integer_sup_attained(t: Theorem) -> None:
    t.given("any(x in S for x)", "bounded_above(f(x) for x in S)", "all(f(x) in Ints for x in S)")
    t.define("M = sup(f(x) for x in S)")
    t.claim("any(f(a) == M for a in S)")
    t.choose("a in S", "M - 1 < f(a)")
    with t.fix("x in S"):
        t.have("f(x) in Ints", "f(a) in Ints", "f(x) <= M", "f(x) <= f(a)")
    t.have("f(a) == M")


@lemma("A maximum of exponentials is at most their sum")
def exp_of_max(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)")
    t.claim("exp(s*sup(f(x) for x in S)) <= sum(exp(s*f(x)) for x in S)")
    t.choose("a in S", "f(a) == sup(f(x) for x in S)", by=max_attained)
    t.have("exp(s*f(a)) <= sum(exp(s*f(x)) for x in S)", by=term_below_sum(a="a"))


@lemma("The best value of a free parameter")
def best_parameter(t: Theorem) -> None:
    t.given("a >= 0", "r >= 0", "all(s*x <= a + s^2*r^2/2 for s if s > 0)")
    t.claim("x <= r*sqrt(2*a)")
    with t.case("x <= 0"):
        t.have("x <= r*sqrt(2*a)")
    with t.case("x > 0", "r == 0"):
        t.choose("s == (a + 1)/x")
        t.have("s > 0", "s*x <= a + s^2*r^2/2", "x <= r*sqrt(2*a)")
    with t.case("x > 0", "r > 0"):
        t.choose("s == x/r^2")
        t.have("s > 0", "s*x <= a + s^2*r^2/2", "x^2 <= 2*a*r^2", "x <= r*sqrt(2*a)")


@lemma("The infimum over a free parameter", "power law")
def infimum_of_tradeoff(t: Theorem) -> None:
    t.given("a >= 0", "b >= 0", "all(x <= a/s + b*s for s if s > 0)")
    t.claim("x <= 2*sqrt(a*b)")
    with t.fix("s > 0"):
        t.have("x <= a/s + b*s", "s*x <= a + s^2*sqrt(2*b)^2/2")
    t.have("x <= sqrt(2*b)*sqrt(2*a)", by=best_parameter(r="sqrt(2*b)", a="a", x="x"))


@lemma("An inequality that holds up to every fraction holds")
def up_to_every_fraction(t: Theorem) -> None:
    t.given("all((1 - s)*a <= b for s if 0 < s < 1)", "a >= 0")
    t.claim("a <= b")
    t.have("(1 - 1/2)*a <= b")
    with t.suppose("a > b"):
        t.choose("s == (a - b)/(2*a)")
        t.have("0 < s < 1", "(1 - s)*a <= b", "False")


@lemma("A small enough multiple is below any positive number", "existence")
def small_multiple(t: Theorem) -> None:
    t.given("x > 0", "c > 0")
    t.claim("any(s*b < x for s if 0 < s < c)")
    t.choose("u == min(c/2, x/(abs(b) + 1))")
    t.have("0 < u < c", "u*(abs(b) + 1) <= x", "u*b < x")
    t.exhibit("any(s*b < x for s if 0 < s < c)", "s = u")


@lemma("A supremum of multiples, shifted", "supremum law")
def sup_affine(t: Theorem) -> None:
    t.given("c > 0", "any(x in S for x)", "bounded_above(f(x) for x in S) or bounded_above(c*f(x) + d for x in S)")
    t.claim("sup(c*f(x) + d for x in S) == c*sup(f(x) for x in S) + d")
    with t.case("bounded_above(f(x) for x in S)"):
        t.have("all(c*f(y) + d <= c*sup(f(x) for x in S) + d for y in S)")
        t.have("bounded_above(f(x) for x in S)", "bounded_above(c*f(x) + d for x in S)", by=upper_bound_has_sup)
    with t.case("bounded_above(c*f(x) + d for x in S)"):
        t.have("all(f(y) <= (sup(c*f(x) + d for x in S) - d)/c for y in S)")
        t.have("bounded_above(f(x) for x in S)", "bounded_above(c*f(x) + d for x in S)", by=upper_bound_has_sup)
