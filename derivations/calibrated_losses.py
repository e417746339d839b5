"""Calibrated losses

A loss is calibrated if a score of the wrong sign is never among the best, whatever the probability of the label. This
chapter shows that nothing more is needed: for such a loss, a small excess surrogate risk forces a small excess risk.
"""

from symslt.derivations.base.limits import eventually_within, squeezed, tends_within_margins
from symslt.derivations.base.separation import uniformly_positive
from symslt.derivations.base.series import eventually_constant
from symslt.derivations.calibrated_losses_lemmas import (
    calibrated_by_gap,
    gap_nearby,
    gap_range,
    least_risks,
    nonnegative_loss,
    transform_range,
    wrong_scores_lose,
)
from symslt.derivations.calibration import surrogate_risk
from symslt.derivations.definitions import calibrated_loss
from symslt.derivations.surrogates import BARTLETT, binary_classification, psi_transform

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem


@theorem("The gap of a calibrated loss lies above a line", source=BARTLETT)
def gap_above_line(t: Theorem) -> None:
    """The gap is positive on $[\\varepsilon, 1]$, and cannot fall suddenly. By compactness it stays away from $0$
    there."""
    t.use(nonnegative_loss)
    t.given("calibrated(phi)", "0 < eps <= 1")
    t.claim("any(all(c*(v - eps) <= gap(phi, v) for v in Reals if 0 <= v <= 1) for c if c > 0)")

    t.have("all(gap(phi, v) >= 0 for v in Reals if 0 <= v <= 1)", by=gap_range)
    t.have("all(gap(phi, v) > 0 for v in Reals if 0 < v <= 1)", by=calibrated_by_gap)
    with t.fix("eps <= x <= 1"):
        t.choose("d > 0", "all(gap(phi, y) >= d for y if 0 < y <= 1 and x - d <= y <= x + d)", by=gap_nearby)
        t.exhibit("any(all(gap(phi, y) >= r for y if eps <= y <= 1 and x - r <= y <= x + r) for r if r > 0)", "r = d")
    t.choose(
        "k > 0",
        "all(gap(phi, y) >= k for y if eps <= y <= 1)",
        by=uniformly_positive(f="lambda v: gap(phi, v)", a="eps", b="1"),
    )
    with t.fix("0 <= v <= 1"):
        t.have("k*(v - eps) <= (k if v >= eps else 0) <= gap(phi, v)", "k*(v - eps) <= gap(phi, v)")
    t.exhibit("any(all(c*(v - eps) <= gap(phi, v) for v in Reals if 0 <= v <= 1) for c if c > 0)", "c = k")


@theorem("Calibration and the $\\psi$-transform", source=BARTLETT)
def psi_calibration(t: Theorem) -> None:
    """So `psi_transform` says something exactly when the loss is calibrated: only then does a small value of $\\psi$
    force a small argument."""
    t.use(nonnegative_loss)
    t.define("faithful(u) = (tends(lambda i: psi(phi, u[i]), 0) <=> tends(lambda i: u[i], 0))")
    t.claim("calibrated(phi) <=> all(faithful(u) for u if all(0 <= u[i] <= 1 for i))")

    with t.fix("0 <= v <= 1"):
        t.have("0 <= psi(phi, v) <= gap(phi, v) and psi(phi, v) <= v*gap(phi, 1)", by=transform_range(u="v"))
    with t.fix("0 <= a <= 1"):
        t.have("H_min(phi, a) <= H_wrong(phi, a)", by=least_risks)
    with t.suppose("calibrated(phi)"), t.fix("all(0 <= u[i] <= 1 for i)"):
        with t.suppose("tends(lambda i: u[i], 0)"):
            t.have("gap(phi, 1) > 0", by=calibrated_by_gap)
            t.have("all(abs(psi(phi, u[i]) - 0) <= gap(phi, 1)*u[i] for i in 1..oo)")
            t.have("tends(lambda i: psi(phi, u[i]), 0)", by=squeezed(b="u", c="gap(phi, 1)"))
        with t.suppose("tends(lambda i: psi(phi, u[i]), 0)"):
            with t.fix("eps > 0"):
                t.choose("r = min(eps/2, 1)")
                t.choose(
                    "c > 0", "all(c*(v - r) <= gap(phi, v) for v in Reals if 0 <= v <= 1)", by=gap_above_line(eps="r")
                )
                t.choose("m in 1..oo", "all(abs(psi(phi, u[i])) <= c*r for i in m..oo)", by=eventually_within)
                with t.fix("i in m..oo"):
                    t.have(
                        "all(a*u[i] + d <= psi(phi, u[i]) for a"
                        " for d if all(a*v + d <= gap(phi, v) for v in Reals if 0 <= v <= 1))",
                        by=transform_range(u="u[i]"),
                    )
                    t.have("c*u[i] + (-c*r) <= psi(phi, u[i]) <= c*r", "abs(u[i]) <= eps")
                t.have("any(all(abs(u[i]) <= eps for i in k..oo) for k in 1..oo)")
            t.have("tends(lambda i: u[i], 0)", by=tends_within_margins)
        t.have("faithful(u)")
    with t.suppose("all(faithful(u) for u if all(0 <= u[i] <= 1 for i))"):
        t.say("A zero of the gap would give a constant sequence along which $\\psi$ is $0$.")
        with t.fix("0 < v <= 1"):
            t.have("faithful(lambda i: v)")
            with t.suppose("gap(phi, v) <= 0"):
                t.have("tends(lambda i: psi(phi, v), 0)", by=eventually_constant(m="1"))
                t.choose(
                    "m in 1..oo",
                    "all(abs(v) <= v/2 for i in m..oo)",
                    by=eventually_within(a="lambda i: v", l="0", eps="v/2"),
                )
                t.have("False")
            t.have("gap(phi, v) > 0")
        t.have("calibrated(phi)", by=calibrated_by_gap)
    t.have("calibrated(phi) => all(faithful(u) for u if all(0 <= u[i] <= 1 for i))")
    t.have("all(faithful(u) for u if all(0 <= u[i] <= 1 for i)) => calibrated(phi)")


@theorem("A calibrated loss is consistent", source=BARTLETT)
def calibrated_consistency(t: Theorem) -> None:
    """The line below the gap is a convex function for `psi_transform`."""
    t.use(binary_classification, surrogate_risk, nonnegative_loss)
    t.given("calibrated(phi)", "eps > 0")
    t.claim("any(all(L(lambda x: sign(g(x))) - L_star <= eps for g in S if A(g) - A_star <= d) for d if d > 0)")

    t.choose("r = min(eps/2, 1)")
    t.choose("c > 0", "all(c*(v - r) <= gap(phi, v) for v in Reals if 0 <= v <= 1)", by=gap_above_line(eps="r"))
    t.define("line(v) = max(0, c*(v - r))")
    t.have("all(gap(phi, v) >= 0 for v in Reals if 0 <= v <= 1)", by=gap_range)
    t.have("line(0) = 0", "all(line(v) <= gap(phi, v) for v in Reals if 0 <= v <= 1)")
    with t.fix("x", "y", "0 <= s <= 1"):
        t.have("s*c*(x - r) <= s*line(x)", "(1 - s)*c*(y - r) <= (1 - s)*line(y)", "0 <= s*line(x) + (1 - s)*line(y)")
        t.have("line(s*x + (1 - s)*y) <= s*line(x) + (1 - s)*line(y)")
    with t.fix("g in S"):
        t.have("line(L(lambda x: sign(g(x))) - L_star) <= A(g) - A_star", by=psi_transform(psi="line"))
        t.have("A(g) - A_star <= c*r => L(lambda x: sign(g(x))) - L_star <= eps")
    t.exhibit(
        "any(all(L(lambda x: sign(g(x))) - L_star <= eps for g in S if A(g) - A_star <= d) for d if d > 0)", "d = c*r"
    )


@definition("Admissible loss", words="{f} is admissible")
def admissible_margin_loss(d: Definition) -> None:
    """A loss is admissible if it is continuous, and the conditional risk is least neither at a score of the wrong sign
    nor in the limit as such a score grows."""
    d.use(calibrated_loss)
    d.means(
        "continuous_at(f, t)",
        "all(any(all(abs(f(s) - f(t)) <= eps for s if abs(s - t) <= r) for r if r > 0) for eps if eps > 0)",
        words="{f} is continuous at ${t}$",
    )
    d.means(
        "loses_near(f, a)",
        "all(C(f, t, a) > H_min(f, a) for t in Reals if t*(2*a - 1) <= 0)",
        words="each wrong score loses for {f} at ${a}$",
    )
    d.means(
        "loses_far(f, a)",
        "any(all(C(f, t, a) >= H_min(f, a) + r for t in Reals if t*(2*a - 1) <= 0 and abs(t) >= M)"
        " for M for r if r > 0)",
        words="the wrong infinity loses for {f} at ${a}$",
    )
    d.means(
        "admissible(f)",
        "(all(continuous_at(f, t) for t in Reals)"
        " and all(loses_near(f, a) and loses_far(f, a) for a in Reals if 0 <= a <= 1 and a != 1/2))",
    )


@theorem("Admissible losses", source='Steinwart 2005, as quoted in Rossi 2008, "A more general case"')
def admissible_loss(t: Theorem) -> None:
    """By compactness, the wrong scores all lose some fixed amount. So an admissible loss is calibrated."""
    t.use(binary_classification, surrogate_risk, nonnegative_loss, admissible_margin_loss)
    t.given("admissible(phi)", "eps > 0")
    t.claim("any(all(L(lambda x: sign(g(x))) - L_star <= eps for g in S if A(g) - A_star <= d) for d if d > 0)")

    with t.fix("0 <= a <= 1", "a != 1/2"):
        t.have("H_min(phi, a) <= H_wrong(phi, a)", by=least_risks)
        t.have("loses_near(phi, a)", "loses_far(phi, a)")
        t.have("H_wrong(phi, a) > H_min(phi, a)", by=wrong_scores_lose(f="phi", H="H_min(phi, a)"))
    t.have("calibrated(phi)")
    t.have(
        "any(all(L(lambda x: sign(g(x))) - L_star <= eps for g in S if A(g) - A_star <= d) for d if d > 0)",
        by=calibrated_consistency,
    )
