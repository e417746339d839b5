"""The integral of the derivative of an arbitrary function, between ends in either order."""

from symslt.derivations.base.mean_values import BETWEEN, maximum_on_interval
from symslt.derivations.base.vectors import norm_reverse_triangle

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

_FUNDAMENTAL = "integral(f(x) for x from a to b) == F(b) - F(a)"


@lemma("The fundamental theorem of calculus", "derivative law")
def integral_of_slope(t: Theorem) -> None:
    t.given(f"all(has_derivative(F, x, f(x)) {BETWEEN})", f"all(c <= f(x) {BETWEEN})")
    t.claim(_FUNDAMENTAL)
    for low, high in ("ab", "ba"):
        with t.case(f"{low} <= {high}"):
            closed = f"f(x) for x in Reals if {low} <= x and x <= {high}"
            theorem = axiom("newton_leibniz")(F="F", f="f", a=low, b=high, c="c")
            t.have(f"integrable({closed})", f"integral({closed}) == F({high}) - F({low})", by=theorem)
            t.have(f"integral(f(x) for x from a to b) == {'-' * (low == 'b')}integral({closed})")
            t.have(f"integrable(f(x) for x from a to b) and {_FUNDAMENTAL}")


@lemma("A differentiable function has a lower bound between two points", "derivative law")
def bounded_below_between(t: Theorem) -> None:
    t.given(f"all(has_derivative(f, x, g(x)) {BETWEEN})")
    t.claim(bounded := f"any(all(c <= f(x) {BETWEEN}) for c)")
    lowest = maximum_on_interval(f="lambda y: -f(y)", g="lambda y: -g(y)", a="min(a, b)", b="max(a, b)")
    t.choose("min(a, b) <= p <= max(a, b)", f"all(-f(x) <= -f(p) {BETWEEN})", by=lowest)
    t.exhibit(bounded, "c = f(p)")


@lemma("A vector is no longer than a detour", "derivative law")
def norm_by_detour(t: Theorem) -> None:
    t.claim("norm(u) <= norm(u - v) + norm(v)")
    t.have("abs(norm(u) - norm(v)) <= norm(u - v)", by=norm_reverse_triangle)
