"""Convex losses

Calibration asks something of every probability $a$ of a positive label. For a convex loss, one derivative settles it:
the loss must fall as the margin passes through $0$. The best function for `psi_transform` is then explicit too, and
this chapter computes it for three losses in common use.
"""

from symslt.derivations.base.bounds import below_sup, upper_bound_has_sup, within_every_margin
from symslt.derivations.base.convexity import abs_power_convex, power_above_tangent
from symslt.derivations.base.elementary import power_monotone
from symslt.derivations.base.inequalities import exp_above_tangent, exp_below_square, exp_convex
from symslt.derivations.convex_losses_lemmas import means_of_two, slope_by_remainder
from symslt.derivations.definitions import convex, derivative_at_zero
from symslt.derivations.surrogates import BARTLETT, EXAMPLES

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import imported, theorem
from symslt.proof.theorem import Theorem


@definition("Conditional risks of a loss")
def conditional_risks(d: Definition) -> None:
    """Several losses are compared here, so the conditional risk and its least value show the loss $f$."""
    d.means("C(f, t, a)", "a*f(t) + (1 - a)*f(-t)")
    d.means("H_min(f, a)", "inf(C(f, t, a) for t in Reals)")


@definition("Calibrated loss")
def calibrated_loss(d: Definition) -> None:
    """A loss is calibrated if a score of the wrong sign always loses something. The $\\psi$-transform is the largest
    closed convex function below that loss."""
    d.use(conditional_risks)
    d.means("H_wrong(f, a)", "inf(C(f, t, a) for t in Reals if t*(2*a - 1) <= 0)")
    always_loses = "all(H_wrong(f, a) > H_min(f, a) for a in Reals if 0 <= a <= 1 and a != 1/2)"
    d.means("calibrated(f)", always_loses, words="{f} is calibrated")
    d.means("gap(f, v)", "H_wrong(f, (1 + v)/2) - H_min(f, (1 + v)/2)")
    d.means("psi(f, u)", "sup(c*u + inf(gap(f, v) - c*v for v in Reals if 0 <= v <= 1) for c in Reals)")


@imported("Calibration of convex losses", source=BARTLETT)
def convex_calibration(t: Theorem) -> None:
    """A convex loss is calibrated if and only if it is differentiable at $0$ with a negative slope. Its
    $\\psi$-transform, which is the upper envelope of the lines below the gap, is then the gap itself, and the best
    score of the wrong sign is $0$."""
    t.use(convex, derivative_at_zero, calibrated_loss)
    t.given("all(phi(t) >= 0 for t in Reals)", "convex(phi)")
    t.claim("calibrated(phi) <=> any(slope(phi, d) for d if d < 0)")
    t.claim("calibrated(phi) and 0 <= u <= 1 => psi(phi, u) = phi(0) - H_min(phi, (1 + u)/2)")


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
