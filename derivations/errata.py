"""Further errata

The main theorems of the two lectures all stand. These are lines of the slides that fail as they are printed. Each is
reduced to the numbers at stake, and shown with a counterexample. A slip may well be the transcription's.
"""

from symslt.proof.derivation import erratum
from symslt.proof.theorem import Theorem

SIGN = "sign(u) = 1 if u >= 0 else -1"


@erratum("The size of the test set", source='Rossi 2008, "The test set"', corrects="test_set_example")
def erratum_S2(t: Theorem) -> None:
    """The size is rounded to $23000$, which is just too few for Hoeffding's bound."""
    t.given("integer(p)", "p >= 23000")
    t.claim("0.05 + sqrt(log(1/0.01)/(2*p)) <= 0.06")


@erratum("The plug-in bound", source='Rossi 2008, "Squared error"', corrects="plug_in_bound")
def erratum_S13(t: Theorem) -> None:
    """A square root is missing. With one input, the two sides are the excess risk and the squared error."""
    t.given("-1 <= eta <= 1")
    t.claim("abs(eta)*indicator(g*eta < 0) <= (g - eta)^2")


@erratum("Calibration at one half", source='Rossi 2008, "Convex risk minimization"', corrects="hinge_calibration")
def erratum_S14(t: Theorem) -> None:
    """The definition must leave out $\\alpha = 1/2$, where no sign is wrong. Otherwise not even the hinge meets it."""
    t.given("0 <= alpha <= 1", "t*(2*alpha - 1) <= 0")
    t.claim("alpha*max(0, 1 - t) + (1 - alpha)*max(0, 1 + t) > 2*min(alpha, 1 - alpha)")


@erratum("A margin of zero", source='Rossi 2008, "Margin"', corrects="margin_sign")
def erratum_S15(t: Theorem) -> None:
    """A score of $0$ has a sign, which is wrong for one of the two labels."""
    t.given("y in {-1, 1}")
    t.define(SIGN)
    t.claim("indicator(sign(g) != y) = indicator(y*g < 0)")


@erratum("The range of the hinge", source='Rossi 2008, "Concentration"', corrects="hinge_ball_range")
def erratum_S17(t: Theorem) -> None:
    """The loss of a score $g$ on the ball is centred at $1$, and not within the ball's radius of $0$."""
    t.given("y in {-1, 1}", "r > 0", "kappa > 0", "abs(g) <= r*kappa")
    t.claim("max(0, 1 - y*g) <= r*kappa")


@erratum("The loss of a prediction", source='Rossi 2008, "VC-dimension"', corrects="loss_class_growth")
def erratum_T2(t: Theorem) -> None:
    """The formula gives $1$ for a correct prediction. A second slip of sign on the slide cancels this one."""
    t.given("v in {-1, 1}", "y in {-1, 1}")
    t.claim("indicator(v != y) = (v/y + 1)/2")


@erratum("Sauer's bound as a power", source='Rossi 2008, "Proof"', corrects="sauer_bounds")
def erratum_T4(t: Theorem) -> None:
    """The growth function can exceed $n^V$ by one, as it does for half-lines."""
    t.given("integer(n, V)", "1 <= V <= n")
    t.claim("sum(binomial(n, i) for i in 0..V) <= n^V")


@erratum("A strict inequality", source='Rossi 2008, "Proof"', corrects="erm_uniform_deviation")
def erratum_T7(t: Theorem) -> None:
    """An estimation error $d$ of exactly $\\varepsilon$ needs no deviation beyond $\\varepsilon/2$."""
    t.given("random(d, Dev)", "0 <= d <= 2*Dev", "eps > 0")
    t.claim("P(d >= eps) <= P(Dev > eps/2)")


@erratum("The hinge and the error", source='Rossi 2008, "Example: the hinge loss"', corrects="hinge_calibration")
def erratum_M6(t: Theorem) -> None:
    """It is the sign of the score that is compared with the label, and not the score."""
    t.given("y in {-1, 1}")
    t.claim("max(0, 1 - y*g) >= indicator(g != y)")


@erratum("A hinge without its one", source='Rossi 2008, "Regularization"', corrects="regularised_norm_bound")
def erratum_M9(t: Theorem) -> None:
    """Without the $1$, the loss no longer dominates the error, and the score $0$ minimises it."""
    t.given("y in {-1, 1}")
    t.claim("max(0, -y*g) >= indicator(y*g < 0)")


@erratum("The radius of the ball", source='Rossi 2008, "Concentration"', corrects="regularised_norm_bound")
def erratum_M11(t: Theorem) -> None:
    """A minimiser of risk $A$ and norm $r$ lies in a ball whose radius does not shrink with $\\varepsilon$."""
    t.given("lam > 0", "eps > 0", "r >= 0", "A >= 0", "A + lam*r^2 <= 1")
    t.claim("r <= sqrt(eps/lam)")
