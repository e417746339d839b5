"""Lemmas for `calibrated_losses`: the conditional risks as infima, and lines below the gap."""

from symslt.derivations.base.bounds import upper_bound_has_sup
from symslt.derivations.base.extrema import below_inf
from symslt.derivations.base.logic import equal_arguments
from symslt.derivations.base.separation import uniformly_positive
from symslt.derivations.definitions import calibrated_loss, convex, derivative_at_zero

from symslt.proof.definitions import Setting, setting
from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@setting("A loss that is not negative")
def nonnegative_loss(s: Setting) -> None:
    s.use(calibrated_loss)
    s.given("all(phi(t) >= 0 for t in Reals)")


@lemma("The least conditional risks are in order")
def least_risks(t: Theorem) -> None:
    t.use(nonnegative_loss)
    t.given("0 <= a <= 1")
    t.claim("0 <= H_min(phi, a) <= H_wrong(phi, a) <= phi(0)", "all(H_min(phi, a) <= C(phi, t, a) for t in Reals)")
    t.claim("all(H_wrong(phi, a) <= C(phi, t, a) for t in Reals if t*(2*a - 1) <= 0)")
    t.have("all(C(phi, t, a) >= 0 for t in Reals)", "0*(2*a - 1) <= 0", "any(t*(2*a - 1) <= 0 for t in Reals)")
    t.have("all(H_min(phi, a) <= C(phi, t, a) for t in Reals)")
    t.have("all(H_wrong(phi, a) <= C(phi, t, a) for t in Reals if t*(2*a - 1) <= 0)")
    t.have("H_wrong(phi, a) <= C(phi, 0, a)", "0 <= H_min(phi, a) <= H_wrong(phi, a)")


@lemma("Changing the sign of the score exchanges the two labels")
def mirrored_risks(t: Theorem) -> None:
    t.use(nonnegative_loss)
    t.given("0 <= a <= 1", "b = 1 - a")
    t.claim("H_min(phi, a) <= H_min(phi, b)", "H_wrong(phi, a) <= H_wrong(phi, b)")
    t.have("0 <= H_min(phi, b) <= H_wrong(phi, b) <= phi(0)", by=least_risks(a="b"))
    t.have("all(H_min(phi, a) <= C(phi, t, a) for t in Reals)", by=least_risks)
    t.have("all(H_wrong(phi, a) <= C(phi, t, a) for t in Reals if t*(2*a - 1) <= 0)", by=least_risks)
    with t.fix("u"):
        t.have("H_min(phi, a) <= C(phi, -u, a)", "H_min(phi, a) <= C(phi, u, b)")
    with t.fix("u*(2*b - 1) <= 0"):
        t.have("-u*(2*a - 1) <= 0", "H_wrong(phi, a) <= C(phi, -u, a)", "H_wrong(phi, a) <= C(phi, u, b)")


@lemma("The gap is not negative, and is 0 for a fair coin")
def gap_range(t: Theorem) -> None:
    t.use(nonnegative_loss)
    t.claim("all(gap(phi, v) >= 0 for v in Reals if 0 <= v <= 1)", "gap(phi, 0) = 0")
    with t.fix("0 <= v <= 1"):
        t.have("H_min(phi, (1 + v)/2) <= H_wrong(phi, (1 + v)/2)", by=least_risks(a="(1 + v)/2"))
    t.have("all(H_wrong(phi, 1/2) <= C(phi, t, 1/2) for t in Reals)", by=least_risks(a="1/2"))
    t.have("H_wrong(phi, 1/2) <= H_min(phi, 1/2)", "gap(phi, 0) >= 0")


@lemma("Calibration asks for a positive gap")
def calibrated_by_gap(t: Theorem) -> None:
    t.use(nonnegative_loss)
    t.claim("calibrated(phi) <=> all(gap(phi, v) > 0 for v in Reals if 0 < v <= 1)")
    with t.fix("0 <= a <= 1"):
        t.have("H_min(phi, a) <= H_wrong(phi, a)", by=least_risks)
    t.have("all(gap(phi, v) >= 0 for v in Reals if 0 <= v <= 1)", by=gap_range)
    with t.suppose("calibrated(phi)"), t.fix("0 < v <= 1"):
        t.have("H_wrong(phi, (1 + v)/2) > H_min(phi, (1 + v)/2)")
    with t.suppose("all(gap(phi, v) > 0 for v in Reals if 0 < v <= 1)"), t.fix("0 <= a <= 1", "a != 1/2"):
        with t.case("a > 1/2"):
            t.have("gap(phi, 2*a - 1) > 0", "H_wrong(phi, a) > H_min(phi, a)")
        with t.case("a < 1/2"):
            t.have("gap(phi, 1 - 2*a) > 0")
            t.have("H_min(phi, a) <= H_min(phi, 1 - a)", by=mirrored_risks(a="a", b="1 - a"))
            t.have("H_wrong(phi, 1 - a) <= H_wrong(phi, a)", by=mirrored_risks(a="1 - a", b="a"))
            t.have("H_wrong(phi, a) > H_min(phi, a)")


@lemma("The envelope of the lines below a function that is not negative")
def line_envelope(t: Theorem) -> None:
    t.given("all(g(v) >= 0 for v in Reals if 0 <= v <= 1)", "0 <= u <= 1")
    t.define("low(c) = inf(g(v) - c*v for v in Reals if 0 <= v <= 1)", "hull = sup(c*u + low(c) for c in Reals)")
    t.claim("0 <= hull <= g(u)", "hull <= (1 - u)*g(0) + u*g(1)")
    t.claim("all(c*u + d <= hull for c for d if all(c*v + d <= g(v) for v in Reals if 0 <= v <= 1))")
    with t.fix("c"):
        t.have("all(c*v - g(v) <= abs(c) for v in Reals if 0 <= v <= 1)")
        t.have("bounded_above(-(g(v) - c*v) for v in Reals if 0 <= v <= 1)", by=upper_bound_has_sup(c="abs(c)"))
        t.have("all(low(c) <= g(v) - c*v for v in Reals if 0 <= v <= 1)")
    with t.fix("c"):
        t.have("low(c) <= g(0) - c*0", "low(c) <= g(1) - c*1", "low(c) <= g(u) - c*u")
        t.have("c*u + low(c) <= g(u) and c*u + low(c) <= (1 - u)*g(0) + u*g(1)")
    t.have("bounded_above(c*u + low(c) for c in Reals)", by=upper_bound_has_sup(c="g(u)"))
    with t.fix("all(c*v + d <= g(v) for v in Reals if 0 <= v <= 1)") as lines:
        t.have("d <= low(c)", "c*u + low(c) <= hull", "c*u + d <= hull")
    t.have("0*u + 0 <= hull", by=lines(c="0", d="0"))


@lemma("The transform lies between the gap and the lines below it")
def transform_range(t: Theorem) -> None:
    t.use(nonnegative_loss)
    t.given("0 <= u <= 1")
    t.claim("0 <= psi(phi, u) <= gap(phi, u)", "psi(phi, u) <= u*gap(phi, 1)")
    t.claim("all(c*u + d <= psi(phi, u) for c for d if all(c*v + d <= gap(phi, v) for v in Reals if 0 <= v <= 1))")
    t.have("all(gap(phi, v) >= 0 for v in Reals if 0 <= v <= 1)", "gap(phi, 0) = 0", by=gap_range)
    t.have(
        "0 <= psi(phi, u) <= gap(phi, u)",
        "psi(phi, u) <= (1 - u)*gap(phi, 0) + u*gap(phi, 1)",
        "all(c*u + d <= psi(phi, u) for c for d if all(c*v + d <= gap(phi, v) for v in Reals if 0 <= v <= 1))",
        by=line_envelope(g="lambda v: gap(phi, v)", u="u"),
    )


@lemma("A small change of the weights lowers a mixture of two losses by a small fraction")
def nearby_weights(t: Theorem) -> None:
    t.given("0 < x <= 1", "0 < k")
    t.claim(
        "any(all(1 + y >= (1 - k)*(1 + x) and 1 - y >= (1 - k)*(1 - x) for y if y <= 1 and abs(y - x) <= r)"
        " for r if 0 < r <= k)"
    )
    t.choose("d = (k*(1 - x) if x < 1 else k)")
    t.have("0 < d <= k", "k <= k*(1 + x)")
    t.have("all(1 + y >= (1 - k)*(1 + x) and 1 - y >= (1 - k)*(1 - x) for y if y <= 1 and abs(y - x) <= d)")


@lemma("Where the gap is positive, it stays away from 0 nearby")
def gap_nearby(t: Theorem) -> None:
    t.use(nonnegative_loss)
    t.given("0 < x <= 1", "gap(phi, x) > 0")
    t.claim("any(all(gap(phi, y) >= r for y if 0 < y <= 1 and x - r <= y <= x + r) for r if r > 0)")
    t.define("a(v) = (1 + v)/2")
    t.have("all(gap(phi, v) >= 0 for v in Reals if 0 <= v <= 1)", by=gap_range)
    t.have("0 <= H_min(phi, a(x)) <= H_wrong(phi, a(x))", by=least_risks(a="a(x)"))
    t.have("all(H_wrong(phi, a(x)) <= C(phi, t, a(x)) for t in Reals if t*(2*a(x) - 1) <= 0)", by=least_risks(a="a(x)"))
    t.choose("W = H_wrong(phi, a(x))")
    t.choose("C(phi, s, a(x)) < W")
    t.have("phi(s) >= 0", "phi(-s) >= 0", "W > 0")
    t.choose("k = (W - C(phi, s, a(x)))/(W + phi(s) + phi(-s) + 1)")
    t.have("k*(W + phi(s) + phi(-s) + 1) = W - C(phi, s, a(x))", "C(phi, s, a(x)) >= 0", "0 < k <= 1")
    t.choose(
        "0 < d <= k",
        "all(1 + y >= (1 - k)*(1 + x) and 1 - y >= (1 - k)*(1 - x) for y if y <= 1 and abs(y - x) <= d)",
        by=nearby_weights(x="x", k="k"),
    )
    with t.fix("0 < y <= 1", "x - d <= y <= x + d"):
        t.have("abs(y - x) <= d", "1 + y >= (1 - k)*(1 + x) and 1 - y >= (1 - k)*(1 - x)")
        t.have("a(y) >= (1 - k)*a(x)", "1 - a(y) >= (1 - k)*(1 - a(x))")
        with t.fix("u*(2*a(y) - 1) <= 0"):
            t.have("u*(2*a(x) - 1) <= 0", "W <= C(phi, u, a(x))", "phi(u) >= 0", "phi(-u) >= 0")
            t.have("(1 - k)*a(x)*phi(u) <= a(y)*phi(u)", "(1 - k)*(1 - a(x))*phi(-u) <= (1 - a(y))*phi(-u)")
            t.have("(1 - k)*W <= (1 - k)*C(phi, u, a(x))", "(1 - k)*W <= C(phi, u, a(y))")
        t.have("H_min(phi, a(y)) <= C(phi, s, a(y))", "H_wrong(phi, a(y)) <= phi(0)", by=least_risks(a="a(y)"))
        t.have("(1 - k)*W <= H_wrong(phi, a(y))")
        t.have("(a(y) - a(x))*phi(s) <= k*phi(s)", "(a(x) - a(y))*phi(-s) <= k*phi(-s)", "gap(phi, y) >= d")
    t.exhibit("any(all(gap(phi, y) >= r for y if 0 < y <= 1 and x - r <= y <= x + r) for r if r > 0)", "r = d")


@lemma("A convex function lies below its chords from 0")
def chord_from_zero(t: Theorem) -> None:
    t.use(convex)
    t.given("convex(f)", "r > 0", "f(r) <= f(0) + (d + k)*r", "f(-r) <= f(0) + (k - d)*r", "abs(x) <= r")
    t.claim("f(x) <= f(0) + d*x + k*abs(x)")
    t.choose("s = abs(x)/r")
    t.have("0 <= s <= 1", "s*r = abs(x)")
    with t.fix("s*y = x", "f(y) <= f(0) + d*y + k*r") as chord:
        t.have("f(s*y + (1 - s)*0) = f(x)", by=equal_arguments(Q="f", u="s*y + (1 - s)*0", v="x"))
        t.have("f(s*y + (1 - s)*0) <= s*f(y) + (1 - s)*f(0)", "s*f(y) <= s*(f(0) + d*y + k*r)")
        t.have("f(x) <= f(0) + d*x + k*abs(x)")
    with t.case("x >= 0"):
        t.have("f(x) <= f(0) + d*x + k*abs(x)", by=chord(y="r"))
    with t.case("x < 0"):
        t.have("f(x) <= f(0) + d*x + k*abs(x)", by=chord(y="-r"))


@lemma("A line that supports a function at a point where it is differentiable is its tangent")
def support_is_tangent(t: Theorem) -> None:
    t.use(derivative_at_zero)
    t.given("slope(f, d)", "all(f(x) >= f(0) + c*x for x)")
    t.claim("c = d")
    with t.suppose("c != d"):
        t.choose("k = abs(c - d)/2")
        t.have("k > 0")
        t.choose("r > 0", "all(abs(f(x) - f(0) - d*x) <= k*abs(x) for x in Reals if abs(x) <= r)")
        t.have("abs(f(r) - f(0) - d*r) <= k*abs(r)", "abs(f(-r) - f(0) - d*(-r)) <= k*abs(-r)")
        t.have("f(r) >= f(0) + c*r", "f(-r) >= f(0) + c*(-r)", "(c - d)*r <= k*r", "(d - c)*r <= k*r", "False")


@lemma("A continuous conditional risk that exceeds a level on a half-line, and at its end, stays away from it")
def wrong_scores_lose(t: Theorem) -> None:
    t.define("C(t) = a*f(t) + (1 - a)*f(-t)", "wrong(t) = (t*(2*a - 1) <= 0)")
    t.given("0 <= a <= 1", "a != 1/2", "all(C(t) > H for t in Reals if wrong(t))")
    t.given("any(all(C(t) >= H + r for t in Reals if wrong(t) and abs(t) >= M) for M for r if r > 0)")
    t.given(
        "all(all(any(all(abs(f(s) - f(t)) <= eps for s if abs(s - t) <= r) for r if r > 0) for eps if eps > 0)"
        " for t in Reals)"
    )
    t.claim("inf(C(t) for t in Reals if wrong(t)) > H")
    t.choose("any(all(C(t) >= H + r for t in Reals if wrong(t) and abs(t) >= N) for r if r > 0)")
    t.choose("k > 0", "all(C(t) >= H + k for t in Reals if wrong(t) and abs(t) >= N)")
    t.choose("lo = (-abs(N) if a > 1/2 else 0)", "hi = (0 if a > 1/2 else abs(N))")
    with t.fix("lo <= x <= hi"):
        t.have("wrong(x)", "C(x) > H")
        t.choose("m = (C(x) - H)/2")
        t.have("m > 0")
        t.choose("p > 0", "all(abs(f(s) - f(x)) <= m for s if abs(s - x) <= p)")
        t.choose("q > 0", "all(abs(f(s) - f(-x)) <= m for s if abs(s - (-x)) <= q)")
        t.choose("d = min(m, min(p, q))")
        with t.fix("x - d <= y <= x + d"):
            t.have("f(y) >= f(x) - m", "f(-y) >= f(-x) - m", "a*f(y) >= a*(f(x) - m)")
            t.have("(1 - a)*f(-y) >= (1 - a)*(f(-x) - m)", "C(y) - H >= d")
        t.exhibit("any(all(C(y) - H >= r for y if lo <= y <= hi and x - r <= y <= x + r) for r if r > 0)", "r = d")
    t.choose(
        "c > 0",
        "all(C(y) - H >= c for y if lo <= y <= hi)",
        by=uniformly_positive(f="lambda y: C(y) - H", a="lo", b="hi"),
    )
    with t.fix("wrong(u)"):
        t.have("lo <= u <= hi or abs(u) >= N", "C(u) >= H + min(c, k)")
    t.have("wrong(0)", "any(wrong(t) for t in Reals)")
    t.have("H + min(c, k) <= inf(C(t) for t in Reals if wrong(t))", by=below_inf(f="C", c="H + min(c, k)"))
