"""Functions with a Lipschitz gradient: the descent lemma, and what follows with a lower bound or with convexity."""

from symslt.derivations.base.mean_values import monotone_by_derivative
from symslt.derivations.base.spaces import LINE, VECTORS, Space
from symslt.derivations.definitions import convex, smooth  # noqa: F401

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


def _near_tangent(t: Theorem, space: Space) -> None:
    """Along the segment from x to y, the slope moves by at most `L*s` times the squared length."""
    slope, size = space.slope, space.size
    t.define(f"rise = {space.times(f'{slope}(f, x)', 'y - x')}")
    t.claim(f"abs(f(y) - f(x) - rise) <= L/2*{size}(y - x)^2")
    t.define("p(s) = x + s*(y - x)", f"change(s) = {slope}(f, p(s)) - {slope}(f, x)", f"B = L*{size}(y - x)^2")
    t.define(f"g(s) = {space.times('change(s)', 'y - x')}")
    with t.fix("0 <= s <= 1"):
        t.have(f"{size}(p(s) - x)^2 == (s*{size}(y - x))^2", f"{size}(p(s) - x) == s*{size}(y - x)")
        t.have(f"{size}(change(s)) <= L*{size}(p(s) - x)")
        t.have(f"abs(g(s)) <= {size}(change(s))*{size}(y - x)", by=space.cauchy_schwarz)
        t.have("abs(g(s)) <= B*s")
    t.have("f(p(0)) == f(x)", "f(p(1)) == f(y)")
    for sign in "+-":
        excess = f"B*s^2/2 {sign} (f(p(s)) - s*rise)"
        rising = monotone_by_derivative(f=f"lambda s: {excess}", g=f"lambda s: B*s {sign} g(s)", a="0", b="1")
        t.have(f"0 {sign} f(p(0)) <= B/2 {sign} (f(p(1)) - rise)", by=rising)


@lemma("A smooth function is close to its tangents")
def smooth_near_tangent(t: Theorem) -> None:
    t.given("vector(x, y)", "smooth(f, L)")
    _near_tangent(t, VECTORS)


@lemma("A smooth function is close to its tangents", "first order")
def smooth_near_tangent_line(t: Theorem) -> None:
    t.use("smooth_on_reals")
    t.given("smooth(f, L)")
    _near_tangent(t, LINE)


@lemma("The descent lemma", "first order")
def smooth_below_parabola(t: Theorem) -> None:
    t.given("vector(x, y)", "smooth(f, L)")
    t.claim("f(y) <= f(x) + inner(gradient(f, x), y - x) + L/2*norm(y - x)^2")
    near = smooth_near_tangent(f="f", L="L", x="x", y="y")
    t.have("abs(f(y) - f(x) - inner(gradient(f, x), y - x)) <= L/2*norm(y - x)^2", by=near)


@lemma("A smooth function lies above a parabola that touches it", "first order")
def smooth_above_parabola(t: Theorem) -> None:
    t.given("vector(x, y)", "smooth(f, L)")
    t.claim("f(y) >= f(x) + inner(gradient(f, x), y - x) - L/2*norm(y - x)^2")
    near = smooth_near_tangent(f="f", L="L", x="x", y="y")
    t.have("abs(f(y) - f(x) - inner(gradient(f, x), y - x)) <= L/2*norm(y - x)^2", by=near)


@lemma("A smooth function of a square-integrable vector has a mean", "condition")
def smooth_integrable(t: Theorem) -> None:
    t.given("vector(u(z) for z)", "smooth(f, L)", "integrable(norm(u(z))^2 for z ~ mu)")
    t.claim("integrable(f(u(z)) for z ~ mu)")
    t.choose("norm(o) >= 0", "o == 0")
    t.define("g = gradient(f, o)", "B(z) = abs(f(o)) + norm(g)^2 + (1 + abs(L))*norm(u(z))^2")
    with t.fix("z"):
        near = smooth_near_tangent(f="f", L="L", x="o", y="u(z)")
        t.have("abs(f(u(z)) - f(o) - inner(g, u(z) - o)) <= L/2*norm(u(z) - o)^2", by=near)
        t.have("inner(g, u(z) - o) == inner(g, u(z))", "norm(u(z) - o)^2 == norm(u(z))^2")
        t.have("abs(inner(g, u(z))) <= norm(g)*norm(u(z))", by="cauchy_schwarz")
        t.have("norm(g)*norm(u(z)) <= norm(g)^2 + norm(u(z))^2")
        t.have("L/2*norm(u(z))^2 <= abs(L)*norm(u(z))^2", "abs(f(u(z))) <= abs(B(z))")
    t.have("integrable(f(u(z)) for z ~ mu)", by=axiom("E_dominated")(f="lambda z: f(u(z))", g="B", mu="mu"))


def _self_bounding(t: Theorem, space: Space) -> None:
    t.given("L > 0", "all(c <= f(u) for u)")
    t.define(f"g = {space.slope}(f, x)")
    t.claim(f"{space.size}(g)^2 <= 2*L*(f(x) - c)")
    t.have(f"f(x - g/L) <= f(x) - {space.size}(g)^2/(2*L)", "c <= f(x - g/L)")


@lemma("A smooth function is not steep near its lower bound", "first order")
def smooth_slope_by_height(t: Theorem) -> None:
    t.given("vector(x)", "smooth(f, L)")
    _self_bounding(t, VECTORS)


@lemma("A smooth function is not steep near its lower bound", "first order")
def smooth_slope_by_height_line(t: Theorem) -> None:
    t.use("smooth_on_reals")
    t.given("smooth(f, L)")
    _self_bounding(t, LINE)


def _cocoercive(t: Theorem, space: Space) -> None:
    """Compare the tangent at x with the parabola at y, where they are closest."""
    t.given("L > 0", "convex(f)")
    t.define(f"g = {space.slope}(f, x)", f"h = {space.slope}(f, y)")
    t.claim(f"f(y) >= f(x) + {space.times('g', 'y - x')} + {space.size}(h - g)^2/(2*L)")
    t.define("z = y - (h - g)/L")
    t.have(f"f(z) >= f(x) + {space.times('g', 'z - x')}")
    t.have(f"f(z) <= f(y) + {space.times('h', 'z - y')} + L/2*{space.size}(z - y)^2")


@lemma("The gradient of a smooth convex function is co-coercive", "first order")
def smooth_convex_above_tangent(t: Theorem) -> None:
    t.given("vector(x, y)", "smooth(f, L)")
    _cocoercive(t, VECTORS)


@lemma("The derivative of a smooth convex function is co-coercive", "first order")
def smooth_convex_above_tangent_line(t: Theorem) -> None:
    t.use("smooth_on_reals")
    t.given("smooth(f, L)")
    _cocoercive(t, LINE)
