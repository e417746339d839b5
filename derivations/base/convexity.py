"""Jensen's inequality for a function that is only known to be convex."""

from symslt.derivations.base.bounds import below_sup, upper_bound_has_sup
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
