"""The laws of exp, log, powers and angles, on which the scalar prover's normal form rests."""

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("The exponential is positive", "fact")
def exp_positive(t: Theorem) -> None:
    t.claim("exp(x) > 0")


@lemma("The exponential of 0", "exp law")
def exp_zero(t: Theorem) -> None:
    t.claim("exp(0) == 1")
    t.have("exp(0) == exp(0)*exp(0)", by=axiom("exp_add")(x="0", y="0"))


@lemma("The exponential increases", "exp law")
def exp_increasing(t: Theorem) -> None:
    t.given("x < y")
    t.claim("exp(x) < exp(y)")
    t.have("exp(y) == exp(x)*exp(y - x)", by=axiom("exp_add")(x="x", y="y - x"))
    t.have("exp(y - x) >= 1 + (y - x)", by=axiom("exp_tangent")(x="y - x"))


@lemma("The exponential is monotone", "monotone", "exp law")
def exp_monotone(t: Theorem) -> None:
    t.given("x <= y")
    t.claim("exp(x) <= exp(y)")
    t.have("exp(y) == exp(x)*exp(y - x)", by=axiom("exp_add")(x="x", y="y - x"))
    t.have("exp(y - x) >= 1 + (y - x)", by=axiom("exp_tangent")(x="y - x"))


@lemma("The exponential keeps and reflects order", "exp law")
def exp_order(t: Theorem) -> None:
    t.claim("x < y <=> exp(x) < exp(y)")
    with t.case("x < y"):
        t.have("exp(x) < exp(y)", by=exp_increasing)
        t.have("x < y <=> exp(x) < exp(y)")
    with t.case("y <= x"):
        t.have("exp(y) <= exp(x)", by=exp_monotone(x="y", y="x"))
        t.have("x < y <=> exp(x) < exp(y)")


@lemma("A logarithm is known by its exponential")
def log_unique(t: Theorem) -> None:
    t.given("exp(y) == x")
    t.claim("log(x) == y")
    t.have("exp(log(x)) == x", by=axiom("log")(x="x"))
    t.have("log(x) < y <=> exp(log(x)) < exp(y)", by=exp_order(x="log(x)", y="y"))
    t.have("y < log(x) <=> exp(y) < exp(log(x))", by=exp_order(x="y", y="log(x)"))


@lemma("The logarithm of an exponential", "log law")
def log_exp(t: Theorem) -> None:
    t.claim("log(exp(x)) == x")
    t.have("log(exp(x)) == x", by=log_unique(x="exp(x)", y="x"))


@lemma("The logarithm of 1", "log law")
def log_one(t: Theorem) -> None:
    t.claim("log(1) == 0")
    t.have("exp(0) == 1", by=exp_zero)
    t.have("log(1) == 0", by=log_unique(x="1", y="0"))


@lemma("A power as an exponential", "power law")
def power_exp(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("x^y == exp(y*log(x))")
    t.have("x^y == exp(y*log(x))", by=axiom("power")(x="x", y="y"))


@lemma("A power of an exponential", "exp law")
def exp_power(t: Theorem) -> None:
    t.claim("exp(x)^y == exp(x*y)")
    t.have("exp(x)^y == exp(y*log(exp(x)))", by=power_exp(x="exp(x)", y="y"))
    t.have("y*log(exp(x)) == x*y", by=log_exp(x="x"))


@lemma("The logarithm of a power", "log law")
def log_power(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("log(x^y) == y*log(x)")
    t.have("x^y == exp(y*log(x))", by=power_exp)
    t.have("log(x^y) == y*log(x)", by=log_unique(x="x^y", y="y*log(x)"))


@lemma("The logarithm of a product", "log law")
def log_product(t: Theorem) -> None:
    t.given("x > 0", "y > 0")
    t.claim("log(x^k*y) == k*log(x) + log(y)")
    t.have("exp(k*log(x) + log(y)) == x^k*y")
    t.have("log(x^k*y) == k*log(x) + log(y)", by=log_unique(x="x^k*y", y="k*log(x) + log(y)"))


@lemma("A power with a sum for its exponent", "power law")
def power_of_a_sum(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("x^(a + b) == x^a*x^b")
    t.have("x^(a + b) == exp((a + b)*log(x))", "x^a == exp(a*log(x))", "x^b == exp(b*log(x))", by=power_exp)
    t.have("exp(a*log(x) + b*log(x)) == exp(a*log(x))*exp(b*log(x))", by="exp_add")


@lemma("A power of a power", "power law")
def power_power(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("(x^a)^b == x^(a*b)")


@lemma("A power of a power, 0 included", "power law")
def power_power_nonnegative(t: Theorem) -> None:
    t.given("x >= 0", "a > 0", "b > 0")
    t.claim("(x^a)^b == x^(a*b)")


@lemma("Comparing by logarithms, strictly", "log law")
def less_by_logs(t: Theorem) -> None:
    t.given("x > 0", "y > 0", "log(x) < log(y)")
    t.claim("x < y")
    t.have("exp(log(x)) < exp(log(y))", by=exp_increasing(x="log(x)", y="log(y)"))


@lemma("Comparing by logarithms", "log law")
def at_most_by_logs(t: Theorem) -> None:
    t.given("x > 0", "y > 0", "log(x) <= log(y)")
    t.claim("x <= y")
    t.have("exp(log(x)) <= exp(log(y))", by=exp_monotone(x="log(x)", y="log(y)"))


@lemma("The logarithm keeps and reflects order", "log law")
def log_order(t: Theorem) -> None:
    t.given("x > 0", "y > 0")
    t.claim("x < y <=> log(x) < log(y)")
    t.have("log(x) < log(y) <=> exp(log(x)) < exp(log(y))", by=exp_order(x="log(x)", y="log(y)"))
    t.have("exp(log(x)) == x", "exp(log(y)) == y")


@lemma("The logarithm increases", "log law")
def log_increasing(t: Theorem) -> None:
    t.given("x > 0", "x < y")
    t.claim("log(x) < log(y)")
    t.have("x < y <=> log(x) < log(y)", by=log_order)


@lemma("The logarithm is monotone", "monotone", "log law")
def log_monotone(t: Theorem) -> None:
    t.given("x > 0", "x <= y")
    t.claim("log(x) <= log(y)")
    t.have("y < x <=> log(y) < log(x)", by=log_order(x="y", y="x"))


@lemma("A sign by its exponential, strictly", "exp law")
def positive_by_exp(t: Theorem) -> None:
    t.given("1 < exp(x)")
    t.claim("0 < x")
    t.have("0 < x <=> exp(0) < exp(x)", by=exp_order(x="0", y="x"))


@lemma("A sign by its exponential", "exp law")
def nonnegative_by_exp(t: Theorem) -> None:
    t.given("1 <= exp(x)")
    t.claim("0 <= x")
    t.have("x < 0 <=> exp(x) < exp(0)", by=exp_order(x="x", y="0"))


@lemma("A root is known by its power", "power law")
def root_unique(t: Theorem) -> None:
    t.given("x >= 0", "w >= 0", "k > 0", "q > 0", "w^q == x^k")
    t.claim("x^(k/q) == w")
    t.have("(x^k)^(1/q) == x^(k/q)", by=power_power_nonnegative(x="x", a="k", b="1/q"))
    t.have("(w^q)^(1/q) == w^(q/q)", by=power_power_nonnegative(x="w", a="q", b="1/q"))
    t.have("w^(q/q) == w")


@lemma("The square root is monotone", "monotone")
def sqrt_monotone(t: Theorem) -> None:
    t.given("0 <= x", "x <= y")
    t.claim("sqrt(x) <= sqrt(y)")


@lemma("The inverse decreases", "monotone")
def inverse_antitone(t: Theorem) -> None:
    t.given("0 < y", "y <= x")
    t.claim("x^(-1) <= y^(-1)")


@lemma("A power is monotone in its base", "monotone")
def power_monotone(t: Theorem) -> None:
    t.given("0 <= x", "x <= y", "0 <= k")
    t.claim("x^k <= y^k")


@lemma("The sine of 0", "special value")
def sin_zero(t: Theorem) -> None:
    t.claim("sin(0) == 0")
    t.have("sin(0) == -sin(0)", by=axiom("sin_odd")(x="0"))


@lemma("The cosine of 0", "special value")
def cos_zero(t: Theorem) -> None:
    t.claim("cos(0) == 1")
    t.have("sin(0)^2 + cos(0)^2 == 1", by=axiom("unit_circle")(x="0"))
    t.have("cos(0) > 0")


@lemma("The cosine of a right angle", "special value")
def cos_pi_over_2(t: Theorem) -> None:
    t.claim("cos(pi/2) == 0")
    t.have("sin(pi/2)^2 + cos(pi/2)^2 == 1", by=axiom("unit_circle")(x="pi/2"))


@lemma("The sine of half a right angle", "special value")
def sin_pi_over_4(t: Theorem) -> None:
    t.claim("sin(pi/4) == sqrt(2)/2")
    t.have("cos(pi/2) == cos(pi/4)*cos(pi/4) - sin(pi/4)*sin(pi/4)", by=axiom("cos_add")(x="pi/4", y="pi/4"))


@lemma("The cosine of half a right angle", "special value")
def cos_pi_over_4(t: Theorem) -> None:
    t.claim("cos(pi/4) == sqrt(2)/2")
    t.have("sin(pi/4)^2 + cos(pi/4)^2 == 1", by=axiom("unit_circle")(x="pi/4"))


@lemma("The sine of a third of a right angle", "special value")
def sin_pi_over_6(t: Theorem) -> None:
    t.claim("sin(pi/6) == 1/2")
    t.have("cos(pi/2) == cos(pi/3)*cos(pi/6) - sin(pi/3)*sin(pi/6)", by=axiom("cos_add")(x="pi/3", y="pi/6"))


@lemma("The cosine of a third of a right angle", "special value")
def cos_pi_over_6(t: Theorem) -> None:
    t.claim("cos(pi/6) == sqrt(3)/2")
    t.have("sin(pi/6)^2 + cos(pi/6)^2 == 1", by=axiom("unit_circle")(x="pi/6"))


@lemma("The sine of two thirds of a right angle", "special value")
def sin_pi_over_3(t: Theorem) -> None:
    t.claim("sin(pi/3) == sqrt(3)/2")
    t.have("sin(pi/3) == sin(pi/6)*cos(pi/6) + cos(pi/6)*sin(pi/6)", by=axiom("sin_add")(x="pi/6", y="pi/6"))


@lemma("The cosine of two thirds of a right angle", "special value")
def cos_pi_over_3(t: Theorem) -> None:
    t.claim("cos(pi/3) == 1/2")
    t.have("sin(pi/3)^2 + cos(pi/3)^2 == 1", by=axiom("unit_circle")(x="pi/3"))


@lemma("The arctangent of 0", "special value")
def atan_zero(t: Theorem) -> None:
    t.claim("atan(0) == 0")
    t.have("atan(0) == 0", by=axiom("atan_inverse")(x="0", y="0"))


@lemma("The arctangent of 1", "special value")
def atan_one(t: Theorem) -> None:
    t.claim("atan(1) == pi/4")
    t.have("atan(1) == pi/4", by=axiom("atan_inverse")(x="1", y="pi/4"))


@lemma("The arctangent is odd", "angle law")
def atan_odd(t: Theorem) -> None:
    t.claim("atan(-x) == -atan(x)")


@lemma("The arctangent of a reciprocal", "angle law")
def atan_reciprocal(t: Theorem) -> None:
    t.given("x > 0")
    t.claim("atan(x) == pi/2 - atan(1/x)")


@lemma("The arctangent of a negative reciprocal", "angle law")
def atan_reciprocal_negative(t: Theorem) -> None:
    t.given("x < 0")
    t.claim("atan(x) == -pi/2 - atan(1/x)")
