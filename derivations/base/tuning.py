"""The scalar facts behind exponential bounds, and the best value of their free parameter."""

from symslt.derivations.base.bounds import max_attained
from symslt.derivations.base.sums import term_below_sum

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The remainder of the exponential grows faster than a square")
def exp_remainder(t: Theorem) -> None:
    t.given("x <= u", "u > 0")
    t.claim("exp(x) <= 1 + x + x^2*(exp(u) - 1 - u)/u^2")
    with t.case("x <= 0"):
        t.have("exp(x) <= 1 + x + x^2/2", "(exp(u) - 1 - u)/u^2 >= 1/2")
        t.have("exp(x) <= 1 + x + x^2*(exp(u) - 1 - u)/u^2")
    with t.case("x > 0"):
        t.have("(exp(x) - 1 - x)/x^2 <= (exp(u) - 1 - u)/u^2")
        t.have("exp(x) <= 1 + x + x^2*(exp(u) - 1 - u)/u^2")


@lemma("Bennett's exponent is at least Bernstein's")
def bennett_exponent(t: Theorem) -> None:
    t.given("u >= 0")
    t.claim("(1 + u)*log(1 + u) - u >= u^2/(2 + 2*u/3)")


@lemma("The best value of a free parameter")
def best_parameter(t: Theorem) -> None:
    t.given("a >= 0", "r >= 0", "all(s*x <= a + s^2*r^2/2 for s if s > 0)")
    t.claim("x <= r*sqrt(2*a)")
    with t.case("x <= 0"):
        t.have("x <= r*sqrt(2*a)")
    with t.case("x > 0", "r == 0"):
        t.choose("s == (a + 1)/x")
        t.have("s > 0", "s*x <= a + s^2*r^2/2", "x <= r*sqrt(2*a)")
    with t.case("x > 0", "r > 0"):
        t.choose("s == x/r^2")
        t.have("s > 0", "s*x <= a + s^2*r^2/2", "x^2 <= 2*a*r^2", "x <= r*sqrt(2*a)")


@lemma("A maximum of exponentials is at most their sum")
def exp_of_max(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)")
    t.claim("exp(s*sup(f(x) for x in S)) <= sum(exp(s*f(x)) for x in S)")
    t.choose("a in S", "f(a) == sup(f(x) for x in S)", by=max_attained)
    t.have("exp(s*f(a)) <= sum(exp(s*f(x)) for x in S)", by=term_below_sum(a="a"))


@lemma("An inequality that holds up to every fraction holds")
def up_to_every_fraction(t: Theorem) -> None:
    t.given("all((1 - s)*a <= b for s if 0 < s < 1)", "a >= 0")
    t.claim("a <= b")
    t.have("(1 - 1/2)*a <= b")
    with t.suppose("a > b"):
        t.choose("s == (a - b)/(2*a)")
        t.have("0 < s < 1", "(1 - s)*a <= b", "False")


@lemma("Taking a factor under the root")
def root_of_share(t: Theorem) -> None:
    t.given("n > 0", "0 <= a <= b")
    t.claim("sqrt(n)/n*sqrt(a) <= sqrt(b/n)")
    t.have("sqrt(n)/n*sqrt(a) == sqrt(a/n)", "sqrt(a/n) <= sqrt(b/n)")


@lemma("The sample size at which a root falls below a level")
def enough_points(t: Theorem) -> None:
    t.given("a >= 0", "c >= 0", "n > 0", "eps > 0", "n >= c*a^2/eps^2")
    t.claim("a*sqrt(c/n) <= eps")
    t.have("(a*sqrt(c/n))^2 == c*a^2/n", "c*a^2/n <= eps^2")
