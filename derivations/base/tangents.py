"""Convex and strongly convex functions lie above their tangents."""

from symslt.derivations.base.mean_values import derivative_below_chords
from symslt.derivations.base.spaces import LINE, VECTORS, Space
from symslt.derivations.definitions import convex, lipschitz, strongly_convex, subgradient  # noqa: F401

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

WEIGHTS = "for s in Reals if 0 <= s <= 1"


def _above_tangent(t: Theorem, space: Space, margin: str = "0") -> None:
    """The function is known to lie below the chord from x to y by `s*(1 - s)` times the margin."""
    rise = space.times(f"{space.slope}(f, x)", "y - x")
    t.given(space.has_slope("f", "x"))
    t.claim(f"f(y) >= f(x) + {rise}" + f" + {margin}" * (margin != "0"))
    t.define("F(s) = f(s*y + (1 - s)*x)")
    t.have("F(0) == f(x)", f"all(F(s) <= s*f(y) + (1 - s)*f(x) - s*(1 - s)*{margin} {WEIGHTS})")
    t.have(
        f"{rise} <= f(y) - f(x) - {margin}",
        by=derivative_below_chords(f="F", d=rise, a=f"f(y) - f(x) - {margin}", b=margin),
    )


@lemma("A convex function lies above its tangents", "first order")
def convex_above_tangent(t: Theorem) -> None:
    t.given("vector(x, y)", "convex(f)")
    _above_tangent(t, VECTORS)


@lemma("A convex function lies above its tangents", "first order")
def convex_above_tangent_line(t: Theorem) -> None:
    t.given("convex(f)")
    _above_tangent(t, LINE)


@lemma("A function that is convex on a set lies above its tangents there", "first order")
def convex_above_tangent_on_set(t: Theorem) -> None:
    t.given("vector(x, y)", f"all(f(s*u + (1 - s)*v) <= s*f(u) + (1 - s)*f(v) for u in K for v in K {WEIGHTS})")
    t.given("x in K", "y in K")
    _above_tangent(t, VECTORS)


@lemma("A strongly convex function lies above a parabola that touches it", "first order")
def strongly_convex_above_tangent(t: Theorem) -> None:
    t.given("vector(x, y)", "strongly_convex(f, m)")
    _above_tangent(t, VECTORS, "m/2*norm(y - x)^2")


@lemma("A strongly convex function lies above a parabola that touches it", "first order")
def strongly_convex_above_tangent_line(t: Theorem) -> None:
    t.use("strongly_convex_on_reals")
    t.given("strongly_convex(f, m)")
    _above_tangent(t, LINE, "m/2*(y - x)^2")


@lemma("The Polyak-Łojasiewicz inequality", "first order")
def strongly_convex_gap(t: Theorem) -> None:
    t.given("vector(x, y)", "strongly_convex(f, m)", "m > 0", VECTORS.has_slope("f", "x"))
    t.claim("f(x) - f(y) <= norm(gradient(f, x))^2/(2*m)")
    t.have("norm(gradient(f, x) + m*(y - x))^2 >= 0")


@lemma("The gradients of a strongly convex function move apart", "first order")
def strongly_convex_gradients_apart(t: Theorem) -> None:
    t.given("vector(x, y)", "strongly_convex(f, m)", VECTORS.has_slope("f", "x"), VECTORS.has_slope("f", "y"))
    t.define("g = gradient(f, x) - gradient(f, y)")
    t.claim("m*norm(x - y) <= norm(g)")
    t.have("m*norm(x - y)^2 <= inner(g, x - y)")
    t.have("inner(g, x - y) <= norm(g)*norm(x - y)", by="cauchy_schwarz")


@lemma("A strongly convex function lies above a parabola for each subgradient", "routine")
def strongly_convex_above_subgradient(t: Theorem) -> None:
    t.given("vector(x, y)", "strongly_convex(f, m)", "subgradient(f, x, g)")
    t.define("A = inner(g, y - x)", "B = m/2*norm(y - x)^2")
    t.claim("f(y) >= f(x) + A + B")
    with t.fix("0 < s <= 1"):
        t.have("f(s*y + (1 - s)*x) <= s*f(y) + (1 - s)*f(x) - s*(1 - s)*B")
        t.have("f(s*y + (1 - s)*x) >= f(x) + inner(g, s*y + (1 - s)*x - x)", "inner(g, s*y + (1 - s)*x - x) == s*A")
        t.have("A*s <= (f(y) - f(x) - B)*s + B*s^2")
    t.have("A <= f(y) - f(x) - B", by=derivative_below_chords(f="lambda s: A*s", d="A", a="f(y) - f(x) - B", b="B"))


@lemma("The subgradients of a Lipschitz function are bounded", "routine")
def subgradient_bounded(t: Theorem) -> None:
    t.use("lipschitz_on_vectors")
    t.given("vector(x)", "lipschitz(f, G)", "G >= 0", "subgradient(f, x, g)")
    t.claim("norm(g) <= G")
    t.have("f(x + g) - f(x) >= inner(g, x + g - x)", "f(x + g) - f(x) <= G*norm(x + g - x)")
    t.have("norm(x + g - x)^2 == norm(g)^2", "norm(x + g - x) == norm(g)", "norm(g)^2 <= G*norm(g)")


@lemma("The gradient of a Lipschitz function is bounded", "first order")
def gradient_bounded(t: Theorem) -> None:
    t.use("lipschitz_on_vectors")
    t.given("vector(x)", "lipschitz(f, G)", "G >= 0", VECTORS.has_slope("f", "x"))
    t.define("g = gradient(f, x)")
    t.claim("norm(g) <= G")
    t.define("F(s) = f(x + s*g)")
    with t.fix("0 < s <= 1"):
        t.have("norm(x + s*g - x)^2 == (s*norm(g))^2", "norm(x + s*g - x) == s*norm(g)")
        t.have("F(0) == f(x)", "F(s) - f(x) <= G*norm(x + s*g - x)", "F(s) <= F(0) + G*norm(g)*s")
    t.have("inner(g, g) <= G*norm(g)", by=derivative_below_chords(f="F", d="inner(g, g)", a="G*norm(g)", b="0"))


@lemma("The derivative of a Lipschitz function is bounded", "first order")
def derivative_bounded(t: Theorem) -> None:
    t.given("lipschitz(f, G)", LINE.has_slope("f", "x"))
    t.define("d = derivative(f, x)")
    t.claim("abs(d) <= G")
    for sign in "+-":
        with t.fix("0 < s <= 1"):
            t.have(f"abs(f(x {sign} s) - f(x)) <= G*abs(x {sign} s - x)", f"f(x {sign} s) <= f(x) + G*s")
        slope = f"0 {sign} d"
        t.have(f"{slope} <= G", by=derivative_below_chords(f=f"lambda s: f(x {sign} s)", d=slope, a="G", b="0"))
