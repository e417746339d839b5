"""Variables that have every exponential moment, and a conditional bound on those that holds for all at once."""

from symslt.derivations.base.almost_surely import LAW, sure_for_countably_many, surely_dominated
from symslt.derivations.base.conditional_laws import GIVEN_X
from symslt.derivations.base.expectation import dominated
from symslt.derivations.base.limits import integer_above
from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def light(variable: str) -> str:
    """That a variable, written at the outcome w, has every exponential moment."""
    return f"all(integrable(exp(s*({variable})) for w ~ mu) for s)"


@lemma("A bounded variable has every exponential moment", LAW)
def moments_of_the_bounded(t: Theorem) -> None:
    t.given("almost(a <= f(w) <= b for w ~ mu)")
    t.claim(light("f(w)"))
    with t.fix("s"):
        with t.fix("w", "a <= f(w) <= b"):
            t.have("s*f(w) <= abs(s*a) + abs(s*b)", "abs(exp(s*f(w))) <= exp(abs(s*a) + abs(s*b))")
        t.have("integrable(exp(s*f(w)) for w ~ mu)", by=surely_dominated(g="lambda w: exp(abs(s*a) + abs(s*b))"))


@lemma("A sum of two variables with every exponential moment has them too", LAW)
def moments_of_two(t: Theorem) -> None:
    t.given(light("f(w)"), light("g(w)"))
    t.claim(light("f(w) + g(w)"))
    with t.fix("s"):
        t.define("top(w) = exp(2*s*f(w)) + exp(2*s*g(w))")
        t.have("integrable(exp(2*s*f(w)) for w ~ mu)", "integrable(exp(2*s*g(w)) for w ~ mu)")
        t.have("all(exp(s*(f(w) + g(w))) <= top(w) for w)")
        t.have("integrable(exp(s*(f(w) + g(w))) for w ~ mu)", by=dominated(g="top"))


@lemma("A bounded multiple of a variable with every exponential moment has them too", LAW)
def moments_of_a_multiple(t: Theorem) -> None:
    t.given(light("f(w)"), "almost(a <= g(w) <= b for w ~ mu)")
    t.claim(light("g(w)*f(w)"))
    with t.fix("s"):
        t.define("top(w) = exp(s*a*f(w)) + exp(s*b*f(w))")
        t.have("integrable(exp(s*a*f(w)) for w ~ mu)", "integrable(exp(s*b*f(w)) for w ~ mu)")
        with t.fix("w", "a <= g(w) <= b"):
            for sign, end in ((">=", "b"), ("<=", "a")):
                with t.case(f"s*f(w) {sign} 0"):
                    t.have(f"s*(g(w)*f(w)) <= s*{end}*f(w)", f"exp(s*(g(w)*f(w))) <= exp(s*{end}*f(w))")
                    t.have("abs(exp(s*(g(w)*f(w)))) <= top(w)")
        t.have("integrable(exp(s*(g(w)*f(w))) for w ~ mu)", by=surely_dominated(g="top"))


@lemma("A finite sum of variables with every exponential moment has them too", LAW)
def moments_of_a_sum(t: Theorem) -> None:
    t.given("finite(S)", f"all({light('f(x, w)')} for x in S)")
    t.define("total(T, w) = sum(f(x, w) for x in T)")
    t.define(f"Q(T) = {light('total(T, w)')}")
    t.claim("Q(S)")
    t.have("Q({})")
    with t.fix("finite(T)", "a in S", "a not in T", "Q(T)"):
        t.have(light("f(a, w)"))
        t.have(light("total(T, w) + f(a, w)"), by=moments_of_two(f="total(T)", g="f(a)"))
        with t.fix("r"):
            t.have("(lambda w: exp(r*total(T + {a}, w))) == (lambda w: exp(r*(total(T, w) + f(a, w))))")
            t.have("integrable(exp(r*(total(T, w) + f(a, w))) for w ~ mu)")
            t.have("integrable(exp(r*total(T + {a}, w)) for w ~ mu)")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("The exponential lies below its chords")
def exponential_between(t: Theorem) -> None:
    t.given("0 <= p <= 1")
    t.claim("exp((1 - p)*x + p*y) <= (1 - p)*exp(x) + p*exp(y)")


@lemma("An exponential moment between two others is at most a bound on both")
def moment_between(t: Theorem) -> None:
    t.define("M(r) = E(exp(r*f(v)) for v ~ mu)")
    t.given("a <= s <= b", "M(a) <= top", "M(b) <= top")
    t.claim("M(s) <= top")
    with t.case("a == b"):
        t.have(
            "(lambda v: exp(a*f(v))) == (lambda v: exp(s*f(v)))", "integrable(exp(s*f(v)) for v ~ mu)", "M(s) <= top"
        )
    with t.case("a < b"):
        t.choose("p == (s - a)/(b - a)")
        t.have("0 <= p <= 1", "s == (1 - p)*a + p*b")
        t.define("chord(v) = (1 - p)*exp(a*f(v)) + p*exp(b*f(v))")
        with t.fix("v"):
            t.have("exp((1 - p)*(a*f(v)) + p*(b*f(v))) <= chord(v)", by=exponential_between)
            t.have("s*f(v) == (1 - p)*(a*f(v)) + p*(b*f(v))", "abs(exp(s*f(v))) <= abs(chord(v))")
        t.have("integrable(exp(s*f(v)) for v ~ mu)", by=dominated(g="chord"))
        t.have("M(s) <= E(chord(v) for v ~ mu)", "(1 - p)*M(a) + p*M(b) <= top", "M(s) <= top")


@lemma("A number near s has nearly its square")
def nearly_the_square(t: Theorem) -> None:
    t.given("abs(r - s) <= h", "h <= 1", "c >= 0")
    t.claim("exp(r^2*c) <= exp(s^2*c + (2*abs(s) + 1)*c*h)")
    t.have("r^2 <= s^2 + (2*abs(s) + 1)*h", "r^2*c <= s^2*c + (2*abs(s) + 1)*c*h")


def _gaussian_bound(s: str, law: str = "for v ~ mu") -> str:
    return f"(integrable(exp({s}*f(v)) {law}) and E(exp({s}*f(v)) {law}) <= exp(({s})^2*c))"


@lemma("A sub-Gaussian bound at two close numbers nearly holds between them")
def subgaussian_between(t: Theorem) -> None:
    t.given("a <= s <= b", "b - a == h", "h <= 1", "c >= 0", _gaussian_bound("a"), _gaussian_bound("b"))
    t.define("top = exp(s^2*c + (2*abs(s) + 1)*c*h)")
    t.claim("E(exp(s*f(v)) for v ~ mu) <= top")
    for end in "ab":
        t.have(f"exp({end}^2*c) <= top", by=nearly_the_square(r=end, s="s", h="h", c="c"))
    t.have("E(exp(s*f(v)) for v ~ mu) <= top", by=moment_between(a="a", b="b", s="s", f="f", top="top"))


@lemma("A number lies between two neighbouring fractions")
def between_fractions(t: Theorem) -> None:
    t.given("m >= 1")
    t.claim("any(k/m <= s <= (k + 1)/m for k in Ints)", "1/m <= 1")
    t.have("floor(s*m) in Ints and s*m - 1 < floor(s*m) <= s*m", by="floor")
    t.exhibit("any(k/m <= s <= (k + 1)/m for k in Ints)", "k = floor(s*m)")


@lemma("A bound by exponentials passes to their limit")
def mean_below_the_limit(t: Theorem) -> None:
    t.define("x = E(exp(g(v)) for v ~ mu)")
    t.given("all(x <= exp(a + b*(1/m)) for m in 1..oo)")
    t.claim("x <= exp(a)")
    t.have("1 in 1..oo", "integrable(exp(g(v)) for v ~ mu)", "x > 0")
    with t.suppose("log(x) > a"):
        t.choose("gap == log(x) - a")
        t.choose("m in 1..oo", "m >= b/gap + 1", by=integer_above)
        t.have("b*(1/m) < gap", "x <= exp(a + b*(1/m))")
        t.have("log(x) <= a + b*(1/m)", "False")


@lemma("A sub-Gaussian bound on ever finer grids holds everywhere")
def subgaussian_from_grids(t: Theorem) -> None:
    t.given("c >= 0", f"all({_gaussian_bound('q(m, k)')} for m in 1..oo for k in Ints)")
    t.given("all(q(m, k) == k/m for m in 1..oo for k in Ints)")
    t.define("M = E(exp(s*f(v)) for v ~ mu)", "slack = (2*abs(s) + 1)*c")
    t.claim("M <= exp(s^2*c)")
    with t.fix("m in 1..oo"):
        t.choose("k in Ints", "k/m <= s <= (k + 1)/m", by=between_fractions(m="m", s="s"))
        t.have("1/m <= 1", by=between_fractions(m="m", s="s"))
        t.have("q(m, k) == k/m", "q(m, k + 1) == (k + 1)/m", _gaussian_bound("q(m, k)"), _gaussian_bound("q(m, k + 1)"))
        close = subgaussian_between(a="q(m, k)", b="q(m, k + 1)", h="1/m", s="s", c="c", f="f", mu="mu")
        t.have("M <= exp(s^2*c + slack*(1/m))", by=close)
    t.have("M <= exp(s^2*c)", by=mean_below_the_limit(g="lambda v: s*f(v)", a="s^2*c", b="slack", mu="mu"))


@lemma("A conditional sub-Gaussian bound holds for all parameters at once", LAW)
def conditionally_subgaussian(t: Theorem) -> None:
    """So the parameter may be random, if it is known."""
    t.given("c >= 0", f"all(almost({_gaussian_bound('s', GIVEN_X)} for w ~ mu) for s)")
    t.claim(f"almost(all({_gaussian_bound('s', GIVEN_X)} for s) for w ~ mu)")
    t.define(f"good(m, k, w) = {_gaussian_bound('k/m', GIVEN_X)}")
    with t.fix("m in 1..oo"):
        t.have("all(almost(good(m, k, w) for w ~ mu) for k in Ints)")
        t.have("almost(all(good(m, k, w) for k in Ints) for w ~ mu)", by=sure_for_countably_many)
    t.have("almost(all(good(m, k, w) for m in 1..oo for k in Ints) for w ~ mu)", by=sure_for_countably_many)
    with t.fix("w", "all(good(m, k, w) for m in 1..oo for k in Ints)"):
        with t.fix("s"):
            at_s = subgaussian_from_grids(q="lambda m, k: k/m", f="f", c="c", s="s", mu="conditional_law(mu, X, X(w))")
            t.have(f"E(exp(s*f(v)) {GIVEN_X}) <= exp(s^2*c)", by=at_s)
        t.have(f"all({_gaussian_bound('s', GIVEN_X)} for s)")
