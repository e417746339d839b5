"""Convex functions on the line: supporting lines, Jensen's inequality, and the convexity of powers."""

from symslt.derivations.base.bounds import below_sup, upper_bound_has_sup
from symslt.derivations.base.elementary import power_monotone
from symslt.derivations.base.moments import vanishing_mean

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def convex_on_the_unit_interval(f: str) -> str:
    """The hypothesis that each chord of `f` lies above it."""
    points = "for u in Reals for v in Reals for w in Reals if 0 <= u < v < w <= 1"
    return f"all((w - u)*{f}(v) <= (w - v)*{f}(u) + (v - u)*{f}(w) {points})"


@lemma("A convex function has a supporting line at each inner point")
def supporting_line(t: Theorem) -> None:
    t.given(convex_on_the_unit_interval("psi"), "0 < m < 1")
    t.claim("any(all(psi(x) >= psi(m) + c*(x - m) for x in Reals if 0 <= x <= 1) for c)")
    t.define("left(x) = (psi(m) - psi(x))/(m - x)", "right(y) = (psi(y) - psi(m))/(y - m)")
    with t.fix("0 <= x < m", "m < y <= 1"):
        t.have("(y - x)*psi(m) <= (y - m)*psi(x) + (m - x)*psi(y)", "left(x) <= right(y)")
    t.have("bounded_above(left(x) for x in Reals if 0 <= x < m)", by=upper_bound_has_sup(c="right(1)"))
    t.define("slope = sup(left(x) for x in Reals if 0 <= x < m)")
    with t.fix("0 <= y <= 1"):
        with t.case("y < m"):
            t.have("left(y) <= slope", by=below_sup(a="y"))
            t.have("psi(y) >= psi(m) + slope*(y - m)")
        with t.case("y == m"):
            t.have("psi(y) == psi(m)", "psi(y) >= psi(m) + slope*(y - m)")
        with t.case("y > m"):
            t.have("slope <= right(y)", "psi(y) >= psi(m) + slope*(y - m)")
    t.have("all(psi(x) >= psi(m) + slope*(x - m) for x in Reals if 0 <= x <= 1)")


@lemma("Jensen's inequality")
def jensen_on_the_unit_interval(t: Theorem) -> None:
    """At the ends there may be no supporting line, but there the variable is almost surely constant."""
    t.given("random(U, D)", convex_on_the_unit_interval("psi"), "0 <= U <= 1", "psi(U) <= D", "D >= 0", "integrable(D)")
    t.define("m = E(U)")
    t.claim("psi(m) <= E(D)")
    t.have("0 <= m <= 1", "E(D) >= 0")
    with t.case("0 < m < 1"):
        t.choose(
            "all(psi(x) >= psi(m) + c*(x - m) for x in Reals if 0 <= x <= 1)", by=supporting_line(psi="psi", m="m")
        )
        t.have("psi(m) + c*(U - m) <= D", "E(psi(m) + c*(U - m)) <= E(D)", "psi(m) <= E(D)")
    with t.case("m == 0 or m == 1"):
        t.have("E(abs(U - m)) == E((1 - 2*m)*(U - m))", "E(abs(U - m)) <= 0")
        t.have("P(abs(U - m) > 0) == 0", by=vanishing_mean)
        t.have("U == m => psi(m) <= D", "psi(m)*(1 - indicator(abs(U - m) > 0)) <= D")
        t.have("E(psi(m)*(1 - indicator(abs(U - m) > 0))) <= E(D)", "psi(m) <= E(D)")


@lemma("A function with a supporting line lies below its chords there")
def chord_above_support(t: Theorem) -> None:
    t.given("0 <= s <= 1", "m == s*x + (1 - s)*y", "f(x) >= f(m) + c*(x - m)", "f(y) >= f(m) + c*(y - m)")
    t.claim("f(m) <= s*f(x) + (1 - s)*f(y)")
    t.chain("s*f(x) + (1 - s)*f(y)")
    t.step(">= s*(f(m) + c*(x - m)) + (1 - s)*(f(m) + c*(y - m))")
    t.step("= f(m)")


@lemma("Bernoulli's inequality")
def power_above_tangent(t: Theorem) -> None:
    t.given("x >= 0", "p >= 1")
    t.claim("x^p >= 1 + p*(x - 1)")


@lemma("A convex power lies above its tangents")
def power_tangent(t: Theorem) -> None:
    t.given("p >= 1", "0 <= y <= x")
    t.claim("x^p - y^p <= p*(x - y)*x^(p - 1)")
    with t.case("y > 0"):
        t.have("(y/x)^p >= 1 + p*(y/x - 1)", by=power_above_tangent(x="y/x", p="p"))
        t.have("y^p == (y/x)^p*x^p", "x^p == x*x^(p - 1)", "x^p > 0", "y^p >= (1 + p*(y/x - 1))*x^p")
        t.have("x^p - y^p <= p*(x - y)*x^(p - 1)")
    with t.case("y == 0"):
        t.have("x^p == x*x^(p - 1)", "y^p == 0", "x^(p - 1) >= 0")
        t.have("x^p - y^p <= p*(x - y)*x^(p - 1)")


@lemma("A power has a supporting line at each point")
def power_supported(t: Theorem) -> None:
    t.given("m >= 0", "p >= 1")
    t.claim("any(all(u^p >= m^p + c*(u - m) for u if u >= 0) for c)")
    with t.case("m == 0"):
        t.have("m^p == 0")
        t.exhibit("any(all(u^p >= m^p + c*(u - m) for u if u >= 0) for c)", "c = 0")
    with t.case("m > 0"):
        with t.fix("u >= 0"):
            t.have("m^p > 0")
            t.chain("u^p")
            t.step("= m^p*(u/m)^p")
            t.step(">= m^p*(1 + p*(u/m - 1))", by=power_above_tangent(x="u/m", p="p"))
            t.step("= m^p + p*m^p/m*(u - m)")
        t.exhibit("any(all(u^p >= m^p + c*(u - m) for u if u >= 0) for c)", "c = p*m^p/m")


@lemma("A power of the absolute value is convex")
def abs_power_convex(t: Theorem) -> None:
    t.given("p >= 1", "0 <= s <= 1")
    t.claim("abs(s*x + (1 - s)*y)^p <= s*abs(x)^p + (1 - s)*abs(y)^p")
    t.define("m = s*abs(x) + (1 - s)*abs(y)")
    t.have("abs(s*x + (1 - s)*y) <= m", "m >= 0")
    t.choose("all(u^p >= m^p + c*(u - m) for u if u >= 0)", by=power_supported(m="m", p="p"))
    t.chain("abs(s*x + (1 - s)*y)^p")
    t.step("<= m^p", by=power_monotone)
    chord = chord_above_support(f="lambda u: u^p", m="m", x="abs(x)", y="abs(y)", s="s", c="c")
    t.step("<= s*abs(x)^p + (1 - s)*abs(y)^p", by=chord)
