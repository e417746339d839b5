"""Standard bounds, which the scalar prover puts in place of a function's value.

For each function they stand in order of complexity, and the prover takes the first that is sharp enough.
"""

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The exponential right of 0", "exp bound")
def exp_at_least_one(t: Theorem) -> None:
    t.given("x >= 0")
    t.claim("exp(x) >= 1")


@lemma("The exponential left of 0", "exp bound")
def exp_at_most_one(t: Theorem) -> None:
    t.given("x <= 0")
    t.claim("exp(x) <= 1")


@lemma("The exponential lies above its tangent", "exp bound")
def exp_above_tangent(t: Theorem) -> None:
    t.claim("exp(x) >= 1 + x")
    t.have("exp(x) >= 1 + x", by="exp_tangent")


@lemma("The tangent at the opposite point", "exp bound")
def exp_below_inverse(t: Theorem) -> None:
    t.given("x < 1")
    t.claim("exp(x) <= 1/(1 - x)")


@lemma("Taylor's second polynomial right of 0", "exp bound")
def exp_above_quadratic(t: Theorem) -> None:
    t.given("x >= 0")
    t.claim("exp(x) >= 1 + x + x^2/2")


@lemma("Taylor's second polynomial left of 0", "exp bound")
def exp_below_quadratic(t: Theorem) -> None:
    t.given("x <= 0")
    t.claim("exp(x) <= 1 + x + x^2/2")


@lemma("A quadratic bound on the exponential", "exp bound")
def exp_below_square(t: Theorem) -> None:
    t.given("x <= 1")
    t.claim("exp(x) <= 1 + x + x^2")


@lemma("Taylor's third polynomial", "exp bound")
def exp_above_cubic(t: Theorem) -> None:
    t.claim("exp(x) >= 1 + x + x^2/2 + x^3/6")


@lemma("The logarithm right of 1", "log bound", "log law")
def log_nonnegative(t: Theorem) -> None:
    t.given("x >= 1")
    t.claim("log(x) >= 0")


@lemma("The logarithm left of 1", "log bound")
def log_nonpositive(t: Theorem) -> None:
    t.given("0 < x <= 1")
    t.claim("log(x) <= 0")


@lemma("The logarithm lies below its tangent", "log bound", "log law")
def log_tangent(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("log(x) <= x - 1")


@lemma("The tangent at the inverse", "log bound", "log law")
def log_tangent_of_inverse(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("log(x) >= 1 - 1/x")


@lemma("Padé's approximant right of 1", "log bound")
def log_above_pade(t: Theorem) -> None:
    t.given("x >= 1")
    t.claim("log(x) >= 2*(x - 1)/(x + 1)")


@lemma("Padé's approximant left of 1", "log bound")
def log_below_pade(t: Theorem) -> None:
    t.given("0 < x <= 1")
    t.claim("log(x) <= 2*(x - 1)/(x + 1)")


@lemma("The trapezium rule right of 1", "log bound")
def log_below_trapezium(t: Theorem) -> None:
    t.given("x >= 1")
    t.claim("log(x) <= (x - 1/x)/2")


@lemma("The trapezium rule left of 1", "log bound")
def log_above_trapezium(t: Theorem) -> None:
    t.given("0 < x <= 1")
    t.claim("log(x) >= (x - 1/x)/2")


@lemma("The tangent at the square root", "log bound")
def log_below_root(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("log(x) <= 2*(sqrt(x) - 1)")


@lemma("The tangent at the inverse square root", "log bound")
def log_above_root(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("log(x) >= 2*(1 - 1/sqrt(x))")


@lemma("The sine is at most 1", "sin bound")
def sin_at_most_one(t: Theorem) -> None:
    t.claim("sin(x) <= 1")


@lemma("The sine is at least -1", "sin bound")
def sin_at_least_minus_one(t: Theorem) -> None:
    t.claim("sin(x) >= -1")


@lemma("The cosine is at most 1", "cos bound")
def cos_at_most_one(t: Theorem) -> None:
    t.claim("cos(x) <= 1")


@lemma("The cosine is at least -1", "cos bound")
def cos_at_least_minus_one(t: Theorem) -> None:
    t.claim("cos(x) >= -1")


@lemma("The sine right of 0", "sin bound")
def sin_below_angle(t: Theorem) -> None:
    t.given("x >= 0")
    t.claim("sin(x) <= x")


@lemma("The sine left of 0", "sin bound")
def sin_above_angle(t: Theorem) -> None:
    t.given("x <= 0")
    t.claim("sin(x) >= x")


@lemma("Taylor's second polynomial of the cosine", "cos bound")
def cos_above_quadratic(t: Theorem) -> None:
    t.claim("cos(x) >= 1 - x^2/2")


@lemma("Taylor's third polynomial of the sine", "sin bound")
def sin_above_cubic(t: Theorem) -> None:
    t.given("x >= 0")
    t.claim("sin(x) >= x - x^3/6")


@lemma("The arctangent is below a right angle", "atan bound")
def atan_below_right_angle(t: Theorem) -> None:
    t.claim("atan(x) < pi/2")
    t.have("-pi/2 < atan(x) < pi/2", by="atan_range")


@lemma("The arctangent is above minus a right angle", "atan bound")
def atan_above_right_angle(t: Theorem) -> None:
    t.claim("atan(x) > -pi/2")
    t.have("-pi/2 < atan(x) < pi/2", by="atan_range")


@lemma("The arctangent right of 0", "atan bound")
def atan_below_argument(t: Theorem) -> None:
    t.given("x >= 0")
    t.claim("atan(x) <= x")


# The relative entropy between two coins, with its logarithms split so that it can be matched.
_DIVERGENCE = "p*(log(p) - log(q)) + (1 - p)*(log(1 - p) - log(1 - q))"


@lemma("Pinsker's inequality for two coins", "known inequality")
def pinsker_coins(t: Theorem) -> None:
    t.given("0 < p < 1", "0 < q < 1")
    t.claim(f"{_DIVERGENCE} >= 2*(p - q)^2")


@lemma("Pinsker's inequality for rare events", "known inequality")
def pinsker_rare(t: Theorem) -> None:
    t.given("0 < p < 1", "0 < q < 1", "p <= q")
    t.claim(f"{_DIVERGENCE} >= (q - p)^2/(2*q)")


@lemma("Pinsker's inequality for rare events, from above", "known inequality")
def pinsker_rare_above(t: Theorem) -> None:
    t.given("0 < p < 1", "0 < q < 1", "q <= p")
    t.claim(f"{_DIVERGENCE} >= (p - q)^2/(2*p)")


@lemma("Relative entropy is at most the chi-squared divergence", "known inequality")
def divergence_below_chi_squared(t: Theorem) -> None:
    t.given("0 < p < 1", "0 < q < 1")
    t.claim(f"{_DIVERGENCE} <= (p - q)^2/(q*(1 - q))")


@lemma("Gibbs' inequality for one term", "known inequality")
def gibbs_term(t: Theorem) -> None:
    t.given("p > 0", "q > 0")
    t.claim("p*(log(p) - log(q)) >= p - q")


@lemma("Young's inequality", "known inequality")
def young_conjugates(t: Theorem) -> None:
    t.given("a > 0", "b > 0", "p > 1", "q > 1", "1/p + 1/q == 1")
    t.claim("a*b <= a^p/p + b^q/q")


@lemma("Jensen's inequality for the exponential at two points")
def exp_convex(t: Theorem) -> None:
    t.given("0 <= s <= 1")
    t.claim("exp(s*x + (1 - s)*y) <= s*exp(x) + (1 - s)*exp(y)")


@lemma("A power of a positive number is positive", "power law")
def power_is_positive(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("x^y > 0")


@lemma("A root is not negative, and its square is what it was taken of", "power law")
def root_squared(t: Theorem) -> None:
    t.given("x >= 0")
    t.claim("sqrt(x) >= 0", "sqrt(x)^2 == x")


@lemma("The sign of a logarithm", "log law")
def sign_of_log(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("(x < 1 and log(x) < 0) or (x == 1 and log(x) == 0) or (x > 1 and log(x) > 0)")
