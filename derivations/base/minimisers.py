"""What holds at a minimiser, over the whole space or over a convex set."""

from symslt.derivations.base.mean_values import derivative_at_maximum, derivative_at_minimum, derivative_below_chords
from symslt.derivations.base.projection import projection_angle
from symslt.derivations.base.spaces import LINE, VECTORS, Space
from symslt.derivations.base.vectors import norm_triangle
from symslt.derivations.definitions import convex_set, nearest, strongly_convex  # noqa: F401

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def _no_descent(t: Theorem, space: Space) -> None:
    t.given("x in K", "all(f(x) <= f(u) for u in K)", "y in K", "convex_set(K)", space.has_slope("f", "x"))
    rise = space.times(f"{space.slope}(f, x)", "y - x")
    t.claim(f"{rise} >= 0")
    t.define("F(s) = -f(s*y + (1 - s)*x)")
    t.have("F(0) == -f(x)")
    with t.fix("0 < s <= 1"):
        t.have("s*y + (1 - s)*x in K", "F(s) <= F(0)")
    t.have(f"-{rise} <= 0", by=derivative_below_chords(f="F", d=f"-{rise}", a="0", b="0"))


@lemma("The first-order condition on a convex set", "first order")
def no_descent_from_minimiser(t: Theorem) -> None:
    t.given("vector(x, y)")
    _no_descent(t, VECTORS)


@lemma("The first-order condition on an interval", "first order")
def no_descent_from_minimiser_line(t: Theorem) -> None:
    _no_descent(t, LINE)


@lemma("The gradient vanishes at a minimiser", "first order")
def gradient_at_minimiser(t: Theorem) -> None:
    t.given("vector(x)", "all(f(x) <= f(u) for u)", VECTORS.has_slope("f", "x"))
    t.define("g = gradient(f, x)")
    t.claim("g == 0")
    t.have("f(x + 0*g) == f(x)")
    flat = derivative_at_minimum(f="lambda s: f(x + s*g)", c="0", d="inner(g, g)", a="-1", b="1")
    t.have("inner(g, g) == 0", by=flat)


@lemma("The derivative vanishes at a minimiser", "first order")
def derivative_at_minimiser(t: Theorem) -> None:
    t.given("all(f(x) <= f(u) for u)", LINE.has_slope("f", "x"))
    t.claim("derivative(f, x) == 0")
    t.have("derivative(f, x) == 0", by=derivative_at_minimum(f="f", c="x", d="derivative(f, x)", a="x - 1", b="x + 1"))


@lemma("The derivative vanishes at a maximiser", "first order")
def derivative_at_maximiser(t: Theorem) -> None:
    t.given("all(f(u) <= f(x) for u)", LINE.has_slope("f", "x"))
    t.claim("derivative(f, x) == 0")
    t.have("derivative(f, x) == 0", by=derivative_at_maximum(f="f", c="x", d="derivative(f, x)", a="x - 1", b="x + 1"))


def _growth(t: Theorem, space: Space, *on_the_segment: str) -> None:
    t.claim(f"f(y) >= f(x) + m/2*{space.size}(y - x)^2")
    t.define(f"B = m/2*{space.size}(y - x)^2")
    with t.fix("0 < s <= 1"):
        t.have(*on_the_segment, "f(x) <= f(s*y + (1 - s)*x)")
        t.have("f(s*y + (1 - s)*x) <= s*f(y) + (1 - s)*f(x) - s*(1 - s)*B", "0 <= (f(y) - f(x) - B)*s + B*s^2")
    t.have("0 <= f(y) - f(x) - B", by=derivative_below_chords(f="lambda s: 0", d="0", a="f(y) - f(x) - B", b="B"))


@lemma("A strongly convex function grows quadratically from its minimiser", "first order")
def growth_from_minimiser(t: Theorem) -> None:
    t.given("vector(x, y)", "strongly_convex(f, m)", "all(f(x) <= f(u) for u)")
    _growth(t, VECTORS)


@lemma("A strongly convex function grows quadratically from its minimiser", "first order")
def growth_from_minimiser_line(t: Theorem) -> None:
    t.use("strongly_convex_on_reals")
    t.given("strongly_convex(f, m)", "all(f(x) <= f(u) for u)")
    _growth(t, LINE)


@lemma("A strongly convex function grows quadratically from its minimiser on a convex set", "first order")
def growth_from_minimiser_on_set(t: Theorem) -> None:
    t.given("vector(x, y)", "strongly_convex(f, m)")
    t.given("x in K", "all(f(x) <= f(u) for u in K)", "y in K", "convex_set(K)")
    _growth(t, VECTORS, "s*y + (1 - s)*x in K")


@lemma("The norm is convex", "derivative law")
def norm_of_mixture(t: Theorem) -> None:
    t.given("vector(x, y)", "0 <= s <= 1")
    t.claim("norm(s*x + (1 - s)*y) <= s*norm(x) + (1 - s)*norm(y)")
    t.have("norm(s*x + (1 - s)*y) <= norm(s*x) + norm((1 - s)*y)", by=norm_triangle)


@lemma("A nearest point of a convex set makes an obtuse angle", "derivative law")
def nearest_point_angle(t: Theorem) -> None:
    t.given("vector(v, p, u)", "convex_set(K)", "nearest(K, v, p)", "u in K")
    t.claim("norm(p - u)^2 + norm(v - p)^2 <= norm(v - u)^2")
    t.have("inner(v - p, u - p) <= 0", by=projection_angle(K="K", v="v", p="p", u="u"))


@lemma("Projecting on a convex set brings two points closer", "derivative law")
def nearest_points_closer(t: Theorem) -> None:
    t.given("vector(u, v, p, q)", "convex_set(K)", "nearest(K, u, p)", "nearest(K, v, q)")
    t.claim("norm(p - q)^2 <= inner(u - v, p - q)", "norm(p - q) <= norm(u - v)")
    t.have("norm(p - q)^2 <= inner(u - v, p - q)")
    t.have("inner(u - v, p - q) <= norm(u - v)*norm(p - q)", by="cauchy_schwarz")
