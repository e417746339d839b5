"""Convex losses

Calibration asks something of every probability $a$ of a positive label. For a convex loss, one derivative settles it:
the loss must fall as the margin passes through $0$. The best function for `psi_transform` is then explicit too, and
this chapter computes it for three losses in common use.
"""

from symslt.derivations.base.bounds import below_sup, upper_bound_has_sup, within_every_margin
from symslt.derivations.base.convex_forms import supporting_line_anywhere
from symslt.derivations.base.convexity import abs_power_convex, power_above_tangent
from symslt.derivations.base.elementary import power_monotone
from symslt.derivations.base.extrema import below_inf
from symslt.derivations.base.inequalities import exp_above_tangent, exp_below_square, exp_convex
from symslt.derivations.calibrated_losses_lemmas import (
    chord_from_zero,
    least_risks,
    nonnegative_loss,
    support_is_tangent,
    transform_range,
)
from symslt.derivations.convex_losses_lemmas import means_of_two, slope_by_remainder
from symslt.derivations.definitions import calibrated_loss, conditional_risks, convex, derivative_at_zero
from symslt.derivations.surrogates import BARTLETT, EXAMPLES

from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem


@theorem("A convex loss that falls at $0$", source=BARTLETT)
def falling_loss(t: Theorem) -> None:
    """The loss lies above its tangent, so no score of the wrong sign beats $0$. A small score of the right sign
    does."""
    t.use(convex, derivative_at_zero, nonnegative_loss)
    t.given("convex(phi)", "slope(phi, d)", "d < 0", "0 <= a <= 1")
    t.claim("H_wrong(phi, a) = phi(0)", "a != 1/2 => H_min(phi, a) < phi(0)")

    t.have("H_wrong(phi, a) <= phi(0)", "all(H_min(phi, a) <= C(phi, t, a) for t in Reals)", by=least_risks)
    t.choose("all(phi(x) >= phi(0) + c*(x - 0) for x)", by=supporting_line_anywhere(f="phi", m="0"))
    t.have("c = d", by=support_is_tangent(f="phi"))
    with t.fix("u*(2*a - 1) <= 0"):
        t.have("phi(u) >= phi(0) + d*u", "phi(-u) >= phi(0) - d*u")
        t.have("C(phi, u, a) >= phi(0) + d*u*(2*a - 1) >= phi(0)")
    t.have("H_wrong(phi, a) >= phi(0)")
    with t.suppose("a != 1/2"):
        t.choose("k = -d*abs(2*a - 1)/2")
        t.choose("r > 0", "all(abs(phi(x) - phi(0) - d*x) <= k*abs(x) for x in Reals if abs(x) <= r)")
        t.choose("s = (r if a > 1/2 else -r)")
        t.have("abs(phi(s) - phi(0) - d*s) <= k*abs(s)", "abs(phi(-s) - phi(0) - d*(-s)) <= k*abs(-s)")
        t.have("phi(s) <= phi(0) + d*s + k*r", "phi(-s) <= phi(0) - d*s + k*r", "d*s*(2*a - 1) = -2*k*r")
        t.chain("H_min(phi, a)")
        t.step("<= C(phi, s, a)")
        t.step("<= a*(phi(0) + d*s + k*r) + (1 - a)*(phi(0) - d*s + k*r)")
        t.step("< phi(0)")


@theorem("A calibrated convex loss has no kink at $0$", source=BARTLETT)
def calibrated_slope(t: Theorem) -> None:
    """Some positive score beats $0$, however little the label $1$ is favoured. That leaves the loss almost no room
    above a line that supports it at $0$."""
    t.use(convex, derivative_at_zero, nonnegative_loss)
    t.given("convex(phi)", "calibrated(phi)")
    t.claim("any(slope(phi, d) for d if d < 0)")

    t.choose("all(phi(x) >= phi(0) + c*(x - 0) for x)", by=supporting_line_anywhere(f="phi", m="0"))
    t.define("g(x) = phi(x) - phi(0) - c*x")
    with t.fix("0 < v <= 1/2") as beaten:
        t.define("a = (1 + v)/2")
        t.have(
            "H_wrong(phi, a) <= phi(0)",
            "all(H_wrong(phi, a) <= C(phi, t, a) for t in Reals if t*(2*a - 1) <= 0)",
            by=least_risks,
        )
        t.have("H_min(phi, a) < H_wrong(phi, a)")
        t.choose("C(phi, s, a) < H_wrong(phi, a)")
        t.have("s*(2*a - 1) > 0", "g(-s) >= 0", "a*g(s) + (1 - a)*g(-s) < -c*v*s")
        t.have("g(s)/4 <= a*g(s)", "g(-s)/4 <= (1 - a)*g(-s)", "c < 0")
        t.exhibit("any(c < 0 and g(r) + g(-r) <= -4*c*v*r for r if r > 0)", "r = s")
    t.choose("q > 0", "c < 0", "g(q) + g(-q) <= -4*c*(1/2)*q", by=beaten(v="1/2"))
    with t.fix("eps > 0"):
        t.choose("v = min(1/2, -eps/(4*c))")
        t.have("0 < v <= 1/2", "-4*c*v <= eps")
        t.choose("s > 0", "c < 0", "g(s) + g(-s) <= -4*c*v*s", by=beaten)
        t.have("g(-s) >= 0", "-4*c*v*s <= eps*s", "phi(s) <= phi(0) + (c + eps)*s")
        t.have("phi(-s) <= phi(0) + (eps - c)*s")
        with t.fix("abs(x) <= s"):
            t.have("phi(x) <= phi(0) + c*x + eps*abs(x)", by=chord_from_zero(f="phi", r="s", d="c", k="eps"))
            t.have("abs(g(x)) <= eps*abs(x)")
        t.exhibit("any(all(abs(g(x)) <= eps*abs(x) for x in Reals if abs(x) <= r) for r if r > 0)", "r = s")
    t.exhibit("any(slope(phi, d) for d if d < 0)", "d = c")


@theorem("Calibration of convex losses", source=BARTLETT)
def convex_calibration(t: Theorem) -> None:
    """A convex loss is calibrated if and only if it is differentiable at $0$ with a negative slope. The best score of
    the wrong sign is then $0$. So the gap is a supremum of lines, one for each score, and is its own
    $\\psi$-transform."""
    t.use(convex, derivative_at_zero, nonnegative_loss)
    t.given("convex(phi)")
    t.claim("calibrated(phi) <=> any(slope(phi, d) for d if d < 0)")
    t.claim("calibrated(phi) and 0 <= u <= 1 => psi(phi, u) = phi(0) - H_min(phi, (1 + u)/2)")

    with t.fix("0 <= a <= 1"):
        t.have("H_min(phi, a) <= H_wrong(phi, a) and all(H_min(phi, a) <= C(phi, t, a) for t in Reals)", by=least_risks)
    with t.suppose("any(slope(phi, d) for d if d < 0)"):
        t.choose("d < 0", "slope(phi, d)")
        with t.fix("0 <= a <= 1"):
            t.have("H_wrong(phi, a) = phi(0) and (a != 1/2 => H_min(phi, a) < phi(0))", by=falling_loss)
        t.have("calibrated(phi) and all(H_wrong(phi, a) = phi(0) for a if 0 <= a <= 1)")
    with t.suppose("calibrated(phi)"):
        t.have("any(slope(phi, d) for d if d < 0)", by=calibrated_slope)
    with t.suppose("calibrated(phi)", "0 <= u <= 1"):
        t.have("all(H_wrong(phi, a) = phi(0) for a if 0 <= a <= 1)")
        t.have(
            "psi(phi, u) <= gap(phi, u)",
            "all(c*u + d <= psi(phi, u) for c for d if all(c*v + d <= gap(phi, v) for v in Reals if 0 <= v <= 1))",
            by=transform_range,
        )
        with t.fix("s"):
            t.choose("k = (phi(-s) - phi(s))/2", "l = phi(0) - (phi(s) + phi(-s))/2")
            with t.fix("0 <= v <= 1"):
                t.have("H_min(phi, (1 + v)/2) <= C(phi, s, (1 + v)/2)", "H_wrong(phi, (1 + v)/2) = phi(0)")
                t.have("k*v + l <= gap(phi, v)")
            t.have("k*u + l <= psi(phi, u)", "phi(0) - psi(phi, u) <= C(phi, s, (1 + u)/2)")
        t.have("phi(0) - psi(phi, u) <= H_min(phi, (1 + u)/2)", by=below_inf(c="phi(0) - psi(phi, u)"))
        t.have("H_wrong(phi, (1 + u)/2) = phi(0)")
        t.have("psi(phi, u) = phi(0) - H_min(phi, (1 + u)/2)")


@theorem("The hinge loss", source=EXAMPLES)
def hinge_loss(t: Theorem) -> None:
    """The loss of the support vector machine is linear near $0$, and its conditional risk is least at the score $1$
    when the label is more likely positive."""
    t.use(convex, derivative_at_zero, conditional_risks)
    t.define("phi(t) = max(0, 1 - t)")
    t.claim("convex(phi)", "slope(phi, -1)", "all(H_min(phi, (1 + u)/2) = 1 - u for u in Reals if 0 <= u <= 1)")

    with t.fix("x", "y", "0 <= s <= 1"):
        t.have("0 <= s*phi(x) + (1 - s)*phi(y)", "1 - (s*x + (1 - s)*y) <= s*phi(x) + (1 - s)*phi(y)")
        t.have("phi(s*x + (1 - s)*y) <= s*phi(x) + (1 - s)*phi(y)")
    t.have("slope(phi, -1)", by=slope_by_remainder(g="phi", d="-1", c="1"))
    with t.fix("0 <= u <= 1"):
        t.have("all(C(phi, t, (1 + u)/2) >= 1 - u for t in Reals)", "C(phi, 1, (1 + u)/2) = 1 - u")
        t.have("H_min(phi, (1 + u)/2) <= C(phi, 1, (1 + u)/2)", by=below_sup(a="1"))
        t.have("H_min(phi, (1 + u)/2) = 1 - u")


@theorem("The exponential loss", source=EXAMPLES)
def exponential_loss(t: Theorem) -> None:
    """The loss of boosting. Its best score is half the log-odds of the label, so a label that is certain has no best
    score, and the infimum is only approached."""
    t.use(convex, derivative_at_zero, conditional_risks)
    t.define("phi(t) = exp(-t)")
    t.claim("convex(phi)", "slope(phi, -1)")
    t.claim("all(H_min(phi, (1 + u)/2) = sqrt(1 - u^2) for u in Reals if 0 <= u <= 1)")

    with t.fix("x", "y", "0 <= s <= 1"):
        t.have("phi(s*x + (1 - s)*y) <= s*phi(x) + (1 - s)*phi(y)", by=exp_convex(s="s", x="-x", y="-y"))
    with t.fix("abs(x) <= 1"):
        t.have("phi(x) >= 1 - x", by=exp_above_tangent(x="-x"))
        t.have("phi(x) <= 1 - x + x^2", by=exp_below_square(x="-x"))
        t.have("phi(0) = 1", "abs(phi(x) - phi(0) + x) <= x^2")
    t.have("slope(phi, -1)", by=slope_by_remainder(g="phi", d="-1", c="1"))
    with t.fix("0 <= u <= 1"):
        t.choose("q >= 0", "q^2 = 1 - u^2", "q = sqrt(1 - u^2)")
        t.define("a = (1 + u)/2")
        with t.fix("t"):
            t.chain("C(phi, t, a)")
            t.step(">= q", by=means_of_two(x="1 + u", y="1 - u", t="t", q="q"))
        t.have("bounded_above(-C(phi, t, a) for t in Reals)", by=upper_bound_has_sup(c="-q"))
        t.have("q <= H_min(phi, a)", why="taking the infimum")
        with t.case("u < 1"):
            t.have("q > 0")
            t.define("b = log(q/(1 - u))")
            t.chain("H_min(phi, a)")
            t.step("<= C(phi, b, a)", by=below_sup(a="b"))
            t.step("= a*(1 - u)/q + (1 - a)*q/(1 - u)")
            t.step("= q")
        with t.case("u = 1"):
            with t.fix("eps > 0"):
                t.chain("H_min(phi, a)")
                t.step("<= C(phi, -log(eps), a)", by=below_sup(a="-log(eps)"))
                t.step("= a*eps + (1 - a)/eps")
                t.step("<= q + eps")
            t.have("H_min(phi, a) <= q", by=within_every_margin)
        t.have("H_min(phi, a) = sqrt(1 - u^2)")


@theorem("The power losses", source=EXAMPLES)
def power_loss(t: Theorem) -> None:
    """These are the costs of regression, applied to the labels $-1$ and $+1$. For $p = 2$ the best score is the mean of
    the label, and the least conditional risk is its variance."""
    t.use(convex, derivative_at_zero, conditional_risks)
    t.given("p >= 1")
    t.define("phi(t) = abs(1 - t)^p", "square(t) = abs(1 - t)^2")
    t.claim("convex(phi)", "slope(phi, -p)", "all(H_min(square, (1 + u)/2) = 1 - u^2 for u in Reals if 0 <= u <= 1)")

    with t.fix("x", "y", "0 <= s <= 1"):
        chord = abs_power_convex(s="s", x="1 - x", y="1 - y", p="p")
        t.have("phi(s*x + (1 - s)*y) <= s*phi(x) + (1 - s)*phi(y)", by=chord)
    with t.fix("p*abs(x) <= 1"):
        t.have("abs(1 - x) = 1 - x", "phi(0) = 1")
        t.have("phi(x) >= 1 + p*(abs(1 - x) - 1)", by=power_above_tangent(x="abs(1 - x)", p="p"))
        t.have("abs(1 - x) <= exp(-x)", by=exp_above_tangent(x="-x"))
        t.chain("phi(x)")
        t.step("<= exp(-x)^p", by=power_monotone)
        t.step("= exp(-p*x)")
        t.step("<= 1 - p*x + (p*x)^2", by=exp_below_square(x="-p*x"))
        t.have("abs(phi(x) - phi(0) + p*x) <= (p*x)^2")
    t.have("slope(phi, -p)", by=slope_by_remainder(g="phi", d="-p", c="p"))
    with t.fix("0 <= u <= 1"):
        t.have("all(C(square, t, (1 + u)/2) = 1 - u^2 + (t - u)^2 for t in Reals)")
        t.have("H_min(square, (1 + u)/2) <= C(square, u, (1 + u)/2)", by=below_sup(a="u"))
        t.have("H_min(square, (1 + u)/2) = 1 - u^2")


@theorem("Three calibrated losses", source=EXAMPLES)
def calibrated_examples(t: Theorem) -> None:
    """All three are convex and fall at $0$, so they are calibrated. Their transforms differ near $u = 0$: an excess
    hinge risk of $\\varepsilon$ allows an excess risk of $\\varepsilon$, and for the exponential and the square it
    allows about $\\sqrt{2\\varepsilon}$ and $\\sqrt{\\varepsilon}$."""
    t.use(convex, derivative_at_zero, calibrated_loss)
    t.given("p >= 1", "0 <= u <= 1")
    t.define("hinge(t) = max(0, 1 - t)", "expo(t) = exp(-t)", "power(t) = abs(1 - t)^p", "square(t) = abs(1 - t)^2")
    t.claim("convex(hinge) and slope(hinge, -1) and calibrated(hinge)")
    t.claim("convex(expo) and slope(expo, -1) and calibrated(expo)")
    t.claim("convex(power) and slope(power, -p) and calibrated(power)")
    t.claim("psi(hinge, u) = u", "psi(expo, u) = 1 - sqrt(1 - u^2)", "psi(square, u) = u^2")

    for name, loss, slope, least, facts in (
        ("hinge", "hinge", "-1", "1 - u", hinge_loss),
        ("exponential", "expo", "-1", "sqrt(1 - u^2)", exponential_loss),
        ("powers", "power", "-p", "", power_loss(p="p")),
        ("square", "square", "-2", "1 - u^2", power_loss(p="2")),
    ):
        t.say(f"Consider the {name}.")
        t.have(f"convex({loss})", f"slope({loss}, {slope})", by=facts)
        t.exhibit(f"any(slope({loss}, d) for d if d < 0)", f"d = {slope}")
        t.have(f"calibrated({loss})", by=convex_calibration(phi=loss))
        if least:
            t.have(f"psi({loss}, u) = {loss}(0) - H_min({loss}, (1 + u)/2)", by=convex_calibration(phi=loss, u="u"))
            t.have(f"H_min({loss}, (1 + u)/2) = {least}", by=facts)
