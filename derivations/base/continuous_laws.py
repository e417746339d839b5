"""The uniform, exponential and Laplace laws."""

from symslt.derivations.base.densities import (
    LINE,
    as_an_integral,
    by_an_affine_map,
    by_substitution,
    integral_multiple,
    mean_by_the_density,
    prove_by_density,
    state_by_density,
)
from symslt.derivations.base.integrals import integral_combination

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

UNIFORM = ("Uniform(a, b)", "1/(b - a)", "a < x and x < b")
EXPONENTIAL = ("Exponential(r)", "r*exp(-r*x)", "0 < x")
LAPLACE = ("Laplace(m, b)", "exp(-abs(x - m)/b)/(2*b)")


@lemma("The mean under a uniform law", "distribution law")
def uniform_law_integral(t: Theorem) -> None:
    t.given("a < b")
    state_by_density(t, *UNIFORM[:2], f"x in Reals if {UNIFORM[2]}")
    prove_by_density(t, *UNIFORM)


@lemma("The support of a uniform law", "distribution law")
def uniform_law_support(t: Theorem) -> None:
    t.given("a < b")
    t.claim("P(a < x and x < b for x ~ Uniform(a, b)) == 1")


@lemma("A uniform law has no atoms", "distribution law")
def uniform_law_at_a_point(t: Theorem) -> None:
    t.given("a < b")
    t.claim("P(x == c for x ~ Uniform(a, b)) == 0")


@lemma("The tail of a uniform law", "distribution law")
def uniform_law_tail(t: Theorem) -> None:
    t.given("a < b", "a <= c <= b")
    t.claim("P(x > c for x ~ Uniform(a, b)) == (b - c)/(b - a)")


@lemma("The mean of a uniform law", "distribution law")
def uniform_law_mean(t: Theorem) -> None:
    t.given("a < b")
    t.claim("E(x for x ~ Uniform(a, b)) == (a + b)/2")


@lemma("The second moment of a uniform law", "distribution law")
def uniform_law_second_moment(t: Theorem) -> None:
    t.given("a < b")
    t.claim("E(x^2 for x ~ Uniform(a, b)) == (a^2 + a*b + b^2)/3")


@lemma("An affine image of a uniform variable", "distribution law")
def uniform_law_affine(t: Theorem) -> None:
    t.given("X ~ Uniform(l, u)", "a != 0")
    t.define("low = min(a*l, a*u) + b", "high = max(a*l, a*u) + b")
    t.claim("a*X + b ~ Uniform(low, high)")
    t.choose("p", "p == low")
    t.choose("q", "q == high")
    t.have("q - p == abs(a)*(u - l)", "p < q", "all(l < x and x < u <=> p < a*x + b and a*x + b < q for x)")
    t.have("1/(u - l) == abs(a)*(1/(q - p))")
    old, new = ("Uniform(p, q)", "1/(q - p)", "p < x and x < q"), ("Uniform(l, u)", "1/(u - l)", "l < x and x < u")
    by_an_affine_map(t, uniform_law_integral, new, old)


@lemma("The mean under an exponential law", "distribution law")
def exponential_law_integral(t: Theorem) -> None:
    t.given("r > 0")
    state_by_density(t, *EXPONENTIAL[:2], f"x in Reals if {EXPONENTIAL[2]}")
    prove_by_density(t, *EXPONENTIAL)


@lemma("The support of an exponential law", "distribution law")
def exponential_law_support(t: Theorem) -> None:
    t.given("r > 0")
    t.claim("P(x > 0 for x ~ Exponential(r)) == 1")


@lemma("An exponential law has no atoms", "distribution law")
def exponential_law_at_a_point(t: Theorem) -> None:
    t.given("r > 0")
    t.claim("P(x == c for x ~ Exponential(r)) == 0")


@lemma("The tail of an exponential law", "distribution law")
def exponential_law_tail(t: Theorem) -> None:
    t.given("r > 0", "c >= 0")
    t.claim("P(x > c for x ~ Exponential(r)) == exp(-r*c)")


@lemma("The moments of an exponential law", "distribution law")
def exponential_law_moments(t: Theorem) -> None:
    t.given("r > 0", "k in 0..oo")
    t.claim("E(x^k for x ~ Exponential(r)) == factorial(k)/r^k")


@lemma("The exponential moments of an exponential law", "distribution law")
def exponential_law_mgf(t: Theorem) -> None:
    t.given("r > 0", "s < r")
    t.claim("E(exp(s*x) for x ~ Exponential(r)) == r/(r - s)")


@lemma("An exponential law, tilted", "distribution law")
def exponential_law_tilted(t: Theorem) -> None:
    t.given("r > 0", "s < r", "integrable(g(x) for x ~ Exponential(r - s))")
    t.claim("E(g(x)*exp(s*x) for x ~ Exponential(r)) == r/(r - s)*E(g(x) for x ~ Exponential(r - s))")
    tilted = "(r - s)*exp(-(r - s)*x)"
    as_an_integral(t, exponential_law_integral, "g(x)", "Exponential(r - s)", tilted, "0 < x")
    t.have(f"all(g(x)*exp(s*x)*(r*exp(-r*x)) == r/(r - s)*(g(x)*({tilted})) for x)")
    t.have(
        "integral(g(x)*exp(s*x)*(r*exp(-r*x)) for x from 0 to oo)"
        f" == r/(r - s)*integral(g(x)*({tilted}) for x from 0 to oo)",
        by=integral_multiple(a="r/(r - s)"),
    )
    as_an_integral(t, exponential_law_integral, "g(x)*exp(s*x)", *EXPONENTIAL)


@lemma("An exponential law has no memory", "distribution law")
def exponential_law_forgets(t: Theorem) -> None:
    t.given("r > 0", "c >= 0", "integrable(g(x + c) for x ~ Exponential(r))")
    t.claim("E(g(x)*indicator(x > c) for x ~ Exponential(r)) == exp(-r*c)*E(g(x + c) for x ~ Exponential(r))")
    t.define("d(x) = r*exp(-r*x)")
    as_an_integral(t, exponential_law_integral, "g(x + c)", *EXPONENTIAL)
    t.have("integral(exp(-r*c)*g(x + c)*d(x) for x from 0 to oo) == exp(-r*c)*E(g(x + c) for x ~ Exponential(r))")
    t.have("all(d(x) == exp(-r*c)*d(x - c) for x)")
    by_substitution(t, ("g(x)*d(x)", "c < x"), ("exp(-r*c)*g(x + c)*d(x)", "0 < x"), "1", "-c")
    t.have("integral(g(x)*indicator(x > c)*d(x) for x from 0 to oo) == integral(g(x)*d(x) for x from c to oo)")
    as_an_integral(t, exponential_law_integral, "g(x)*indicator(x > c)", *EXPONENTIAL)


@lemma("A multiple of an exponential variable", "distribution law")
def exponential_law_scaled(t: Theorem) -> None:
    t.given("X ~ Exponential(r)", "a > 0", "b == 0")
    t.claim("a*X + b ~ Exponential(r/a)")
    t.have("all(r*exp(-r*x) == abs(a)*(r/a*exp(-r/a*(a*x + b))) for x)")
    by_an_affine_map(t, exponential_law_integral, EXPONENTIAL, ("Exponential(r/a)", "r/a*exp(-r/a*x)", "0 < x"))


@lemma("The mean under a Laplace law", "distribution law")
def laplace_law_integral(t: Theorem) -> None:
    law, density = LAPLACE
    t.given("b > 0")
    state_by_density(t, law, density, LINE)
    t.have(f"integral({density} for {LINE}) == 1", f"all({density} >= 0 for x)")
    t.have(f"{law} == with_density(lambda x: {density})", by="law_Laplace")
    t.have(
        f"E(h(x) for x ~ with_density(lambda x: {density})) == integral(h(x)*({density}) for {LINE})",
        by=mean_by_the_density(p=f"lambda x: {density}", h="h"),
    )


@lemma("A Laplace law is an exponential one with a fair sign", "distribution law")
def laplace_law_by_halves(t: Theorem) -> None:
    halves = [f"h(m {sign} x) for x ~ Exponential(1/b)" for sign in "+-"]
    t.given("b > 0", *(f"integrable({half})" for half in halves))
    t.claim(f"E(h(x) for x ~ Laplace(m, b)) == (E({halves[0]}) + E({halves[1]}))/2")
    t.define(f"d(x) = {LAPLACE[1]}", "q(x) = 1/b*exp(-(1/b)*x)")
    for sign, side in (("+", "m < x"), ("-", "x < m")):
        as_an_integral(t, exponential_law_integral, f"h(m {sign} x)", "Exponential(1/b)", "q(x)", "0 < x")
        t.have(f"integral(h(m {sign} x)*q(x)/2 for x from 0 to oo) == E(h(m {sign} x) for x ~ Exponential(1/b))/2")
        t.have(f"all(d(x) == q(0 {sign} (x - m))/2 for x if {side})")
        by_substitution(t, ("h(x)*d(x)", side), (f"h(m {sign} x)*q(x)/2", "0 < x"), f"0 {sign} 1", f"-(0 {sign} m)")
    sets = {"S": "Reals", "T": "{x for x in Reals if m < x}", "U": "{x for x in Reals if x < m}", "N": "{m}"}
    t.have(
        "integral(h(x)*d(x) for x in Reals)"
        " == 1*integral(h(x)*d(x) for x from m to oo) + integral(h(x)*d(x) for x from -oo to m)",
        by=integral_combination(a="1", **dict.fromkeys("fgh", "lambda x: h(x)*d(x)"), **sets),
    )
    as_an_integral(t, laplace_law_integral, "h(x)", *LAPLACE)


@lemma("An affine image of a Laplace variable", "distribution law")
def laplace_law_affine(t: Theorem) -> None:
    t.given("X ~ Laplace(m, s)", "a != 0")
    t.claim("a*X + b ~ Laplace(a*m + b, abs(a)*s)")
    t.define("d(x, n, u) = exp(-abs(x - n)/u)/(2*u)")
    with t.fix("x"):
        t.have("abs(a*x + b - (a*m + b))/(abs(a)*s) == abs(x - m)/s")
        t.have("d(x, m, s) == abs(a)*d(a*x + b, a*m + b, abs(a)*s)")
    old = ("Laplace(a*m + b, abs(a)*s)", "d(x, a*m + b, abs(a)*s)", "True")
    by_an_affine_map(t, laplace_law_integral, ("Laplace(m, s)", "d(x, m, s)", "True"), old)
