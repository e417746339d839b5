"""The Gaussian integral and its tail, and the Gamma function."""

from symslt.derivations.base.iterated_integrals import iterated_nonnegative_integrals
from symslt.derivations.base.substitution import integral_affine, integral_substituted

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

POSITIVE = "{x for x in Reals if 0 < x}"
BELL = "lambda x: exp(-x^2/2)"


def tail(z: str) -> str:
    return f"integral(exp(-x^2/2) for x from {z} to oo)"


def gamma(s: str) -> str:
    return f"integral(x^({s} - 1)*exp(-x) for x from 0 to oo)"


@definition("The normal distribution function", notation=r"\Phi(#1)")
def Phi(d: Definition) -> None:
    d.means("Phi(x)", "integral(exp(-t^2/2) for t from -oo to x)/sqrt(2*pi)")


@definition("The error function", notation=r"\operatorname{erf}(#1)")
def erf(d: Definition) -> None:
    d.means("erf(x)", "2/sqrt(pi)*integral(exp(-t^2) for t from 0 to x)")


@definition("The Gamma function", notation=r"\Gamma(#1)")
def Gamma(d: Definition) -> None:
    d.given("x > 0")
    d.means("Gamma(x)", "integral(t^(x - 1)*exp(-t) for t from 0 to oo)")


@lemma("Half the Gaussian integral", "integral law")
def gaussian_half_line(t: Theorem) -> None:
    """Its square is a double integral, which the substitution y = s*x makes elementary."""
    t.given("z == 0")
    t.claim(f"{tail('z')} == sqrt(2*pi)/2")
    t.choose(f"I == {tail('0')}")
    t.define("h(x, s) = x*exp(-x^2*(1 + s^2)/2)")
    with t.fix("u > 0"):
        scaled = integral_affine(f=BELL, k="lambda s: u*exp(-(u*s)^2/2)", r="u", c="0", S=POSITIVE, T=POSITIVE)
        t.have(f"integral(u*exp(-(u*s)^2/2) for s from 0 to oo) == {tail('0')}", by=scaled)
        t.have("integrable(h(u, s) for s from 0 to oo)")
        t.have("integral(h(u, s) for s from 0 to oo) == exp(-u^2/2)*integral(u*exp(-(u*s)^2/2) for s from 0 to oo)")
        t.have("integral(h(u, s) for s from 0 to oo) == I*exp(-u^2/2)")
    t.have("all(integral(h(x, s) for x from 0 to oo) == 1/(1 + s^2) for s if s > 0)")
    sections = {"u": "lambda x: I*exp(-x^2/2)", "v": "lambda s: 1/(1 + s^2)"}
    t.have(
        "integral(I*exp(-x^2/2) for x from 0 to oo) == integral(1/(1 + s^2) for s from 0 to oo)",
        by=iterated_nonnegative_integrals(h="h", S=POSITIVE, T=POSITIVE, **sections),
    )
    t.have(f"integral(I*exp(-x^2/2) for x from 0 to oo) == I*{tail('0')}", f"{tail('0')} >= 0")
    t.have("integral(1/(1 + s^2) for s from 0 to oo) == pi/2", "I >= 0", "I^2 == pi/2", "I == sqrt(2*pi)/2")
    t.have(f"{tail('z')} == {tail('0')}")


@lemma("A Gaussian tail on the left is one on the right")
def gaussian_mirrored(t: Theorem) -> None:
    t.claim(f"integral(exp(-x^2/2) for x from -oo to z) == {tail('-z')}")
    sets = {"S": "{x for x in Reals if x < z}", "T": "{x for x in Reals if -z < x}"}
    mirror = integral_affine(f=BELL, k=BELL, r="-1", c="0", **sets)
    t.have(f"integral(exp(-x^2/2) for x from -oo to z) == {tail('-z')}", by=mirror)


@lemma("The Gaussian integral")
def gaussian_integral(t: Theorem) -> None:
    t.claim("integral(exp(-x^2/2) for x in Reals) == sqrt(2*pi)")
    t.have(f"{tail('0')} == sqrt(2*pi)/2", by=gaussian_half_line(z="0"))
    t.have(f"integral(exp(-x^2/2) for x from -oo to 0) == {tail('0')}", by=gaussian_mirrored(z="0"))
    t.have(f"integral(exp(-x^2/2) for x in Reals) == integral(exp(-x^2/2) for x from -oo to 0) + {tail('0')}")


@lemma("Opposite Gaussian tails make up the whole", "integral law")
def gaussian_tail_reflected(t: Theorem) -> None:
    t.given("w == -z")
    t.claim(f"{tail('z')} == sqrt(2*pi) - {tail('w')}")
    t.have("integral(exp(-x^2/2) for x in Reals) == sqrt(2*pi)", by=gaussian_integral)
    t.have(f"integral(exp(-x^2/2) for x from -oo to z) == {tail('-z')}", by=gaussian_mirrored(z="z"))
    t.have(f"integral(exp(-x^2/2) for x in Reals) == integral(exp(-x^2/2) for x from -oo to z) + {tail('z')}")
    t.have(f"{tail('w')} == {tail('-z')}")


@lemma("Gaussian tails fall", "integral law")
def gaussian_tails_in_order(t: Theorem) -> None:
    t.given("z <= w")
    t.claim(f"{tail('w')} <= {tail('z')}", f"{tail('z')} - {tail('w')} <= w - z")
    t.have(f"{tail('w')} <= {tail('z')}", f"{tail('z')} - {tail('w')} <= integral(1 for x from z to w)")


@lemma("Gaussian tails fall strictly", "integral law")
def gaussian_tails_apart(t: Theorem) -> None:
    t.given("z < w")
    t.claim(f"{tail('w')} < {tail('z')}")
    t.choose("c == exp(-(z^2 + w^2)/2)")
    with t.fix("z < x < w"):
        t.have("x^2 <= z^2 + w^2", "c <= exp(-x^2/2)")
    t.have(f"{tail('z')} - {tail('w')} >= integral(c for x from z to w)", "c*(w - z) > 0")
    t.have("integral(c for x from z to w) == c*(w - z)")


@lemma("The range of a Gaussian tail", "integral law")
def gaussian_tail_range(t: Theorem) -> None:
    t.claim(f"0 < {tail('z')}", f"{tail('z')} < sqrt(2*pi)")
    with t.fix("u"):
        t.have(f"0 <= {tail('u + 1')}")
        t.have(f"{tail('u + 1')} < {tail('u')}", by=gaussian_tails_apart(z="u", w="u + 1"))
        t.have(f"0 < {tail('u')}")
    t.have(f"{tail('z')} == sqrt(2*pi) - {tail('-z')}", by=gaussian_tail_reflected(z="z", w="-z"))
    t.have(f"0 < {tail('-z')}", f"0 < {tail('z')}")


@lemma("Mills's bounds on a Gaussian tail", "integral law")
def gaussian_tail_by_density(t: Theorem) -> None:
    t.given("z >= 0")
    t.claim(f"z*{tail('z')} <= exp(-z^2/2)", f"(1 + z^2)*{tail('z')} >= z*exp(-z^2/2)")
    t.have(f"z*{tail('z')} <= integral(x*exp(-x^2/2) for x from z to oo)", f"z*{tail('z')} <= exp(-z^2/2)")
    with t.case("z == 0"):
        t.have(f"{tail('z')} >= 0", f"(1 + z^2)*{tail('z')} >= z*exp(-z^2/2)")
    with t.case("z > 0"):
        t.define("g(x) = (1 + 1/x^2)*exp(-x^2/2)")
        t.have("integral(g(x) for x from z to oo) == exp(-z^2/2)/z")
        t.have(f"(1 + z^2)*{tail('z')} >= z^2*integral(g(x) for x from z to oo)")
        t.have(f"(1 + z^2)*{tail('z')} >= z*exp(-z^2/2)")


@lemma("A Gaussian tail, from its value at 0", "integral law")
def gaussian_tail_by_exponential(t: Theorem) -> None:
    t.given("z >= 0")
    t.claim(f"{tail('z')} <= sqrt(2*pi)/2*exp(-z^2/2)")
    t.have(f"{tail('0')} == sqrt(2*pi)/2", by=gaussian_half_line(z="0"))
    shifted = "exp(-(x - z)^2/2) for x from z to oo"
    shift = integral_affine(
        f=BELL, k="lambda x: exp(-(x - z)^2/2)", r="1", c="-z", S="{x for x in Reals if z < x}", T=POSITIVE
    )
    t.have(f"integral({shifted}) == {tail('0')}", by=shift)
    t.have(f"{tail('z')} <= exp(-z^2/2)*integral({shifted})")


_BELL = ("r > 0", "all(f(x) == k*r*exp(-(r*(x - m))^2/2) for x)")


def standardise(t: Theorem, old: str, new: str) -> None:
    """Put y for r*(x - m) in the integral of f over the set `old`, which becomes `new`."""
    members = {"S": f"{{x for x in Reals if {old}}}", "T": f"{{x for x in Reals if {new}}}"}
    t.have(f"integrable(k*exp(-x^2/2) for x in Reals if {new})")
    change = integral_affine(f="lambda x: k*exp(-x^2/2)", k="f", r="r", c="-r*m", **members)
    t.have(f"integral(f(x) for x in Reals if {old}) == integral(k*exp(-x^2/2) for x in Reals if {new})", by=change)
    t.have(f"integral(k*exp(-x^2/2) for x in Reals if {new}) == k*integral(exp(-x^2/2) for x in Reals if {new})")


@lemma("The integral of a bell curve from a point on", "integral law")
def bell_above(t: Theorem) -> None:
    t.given(*_BELL, "p == r*(u - m)")
    t.claim(f"integral(f(x) for x from u to oo) == k*{tail('p')}")
    standardise(t, "u < x", "p < x")


@lemma("The integral of a bell curve", "integral law")
def bell_integral(t: Theorem) -> None:
    t.given(*_BELL)
    t.claim("integral(f(x) for x in Reals) == k*sqrt(2*pi)")
    standardise(t, "True", "True")
    t.have("integral(exp(-x^2/2) for x in Reals) == sqrt(2*pi)", by=gaussian_integral)


@lemma("The integral of a bell curve up to a point", "integral law")
def bell_below(t: Theorem) -> None:
    t.given(*_BELL, "q == r*(v - m)")
    t.claim(f"integral(f(x) for x from -oo to v) == k*(sqrt(2*pi) - {tail('q')})")
    t.have("integral(f(x) for x in Reals) == k*sqrt(2*pi)", by=bell_integral(f="f", k="k", r="r", m="m"))
    t.have(
        f"integral(f(x) for x from v to oo) == k*{tail('q')}", by=bell_above(f="f", k="k", r="r", m="m", u="v", p="q")
    )
    t.have("integral(f(x) for x from -oo to v) == integral(f(x) for x in Reals) - integral(f(x) for x from v to oo)")


@lemma("The integral of a bell curve between two points", "integral law")
def bell_between(t: Theorem) -> None:
    t.given(*_BELL, "u <= v", "p == r*(u - m)", "q == r*(v - m)")
    inner = "integral(f(x) for x in Reals if u < x and x < v)"
    t.claim(f"{inner} == k*({tail('p')} - {tail('q')})")
    for end, level in ("up", "vq"):
        above = bell_above(f="f", k="k", r="r", m="m", u=end, p=level)
        t.have(f"integral(f(x) for x from {end} to oo) == k*{tail(level)}", by=above)
    t.have(f"{inner} == integral(f(x) for x from u to oo) - integral(f(x) for x from v to oo)")


@lemma("The Gamma function is positive", "integral law")
def gamma_positive(t: Theorem) -> None:
    t.given("s > 0")
    t.claim(f"{gamma('s')} > 0")
    t.have(f"{gamma('s')} >= integral(x^(s - 1)/e for x from 0 to 1)", "integral(x^(s - 1)/e for x from 0 to 1) > 0")


@lemma("The recurrence of the Gamma function", "integral law")
def gamma_from_the_next(t: Theorem) -> None:
    t.given("s > 0")
    t.claim(f"{gamma('s')} == {gamma('s + 1')}/s")
    slope = "integral(s*x^(s - 1)*exp(-x) - x^s*exp(-x) for x from 0 to oo)"
    t.have(f"{slope} == 0", f"{slope} == s*{gamma('s')} - {gamma('s + 1')}")


@lemma("The recurrence of the Gamma function, downwards", "integral law")
def gamma_from_the_last(t: Theorem) -> None:
    t.given("s > 1")
    t.claim(f"{gamma('s')} == (s - 1)*{gamma('s - 1')}")
    t.have(f"{gamma('s - 1')} == {gamma('s')}/(s - 1)", by=gamma_from_the_next(s="s - 1"))


@lemma("The Gamma function at a whole number", "integral law")
def gamma_of_integer(t: Theorem) -> None:
    t.given("integer(s)", "s > 0")
    t.claim(f"{gamma('s')} == factorial(s - 1)")
    t.have(f"{gamma('1')} == 1")
    t.have("factorial(0) == 1", by="factorial_zero")
    with t.induct("k in 1..oo", f"{gamma('k')} == factorial(k - 1)"):
        t.have(f"{gamma('k + 1')} == k*{gamma('k')}", by=gamma_from_the_last(s="k + 1"))
        t.have("factorial(k) == k*factorial(k - 1)", by="factorial_step")


@lemma("Euler's integral, with a scale and a power in the exponent", "integral law")
def gamma_by_substitution(t: Theorem) -> None:
    t.given("a > 0", "r > 0", "s > 0", "all(f(x) == x^(s*r - 1)*exp(-a*x^r) for x if x > 0)")
    t.claim(f"integral(f(x) for x from 0 to oo) == {gamma('s')}/(r*a^s)")
    t.define("g(x) = a*x^r", "h(y) = (y/a)^(1/r)")
    t.have("all(g(x) > 0 and h(g(x)) == x for x if x > 0)", "all(h(y) > 0 and g(h(y)) == y for y if y > 0)")
    t.have("all(has_derivative(g, x, a*r*x^(r - 1)) for x if x > 0)")
    with t.fix("x > 0"):
        t.have("f(x) == x^(s*r - 1)*exp(-a*x^r)")
        t.have("f(x) == g(x)^(s - 1)*exp(-g(x))/(r*a^s)*abs(a*r*x^(r - 1))")
    scaled = "x^(s - 1)*exp(-x)/(r*a^s)"
    t.have(f"integral({scaled} for x from 0 to oo) == {gamma('s')}/(r*a^s)")
    maps = {"g": "g", "h": "h", "d": "lambda x: a*r*x^(r - 1)", "S": POSITIVE, "T": POSITIVE}
    change = integral_substituted(f=f"lambda x: {scaled}", k="f", **maps)
    t.have(f"integral(f(x) for x from 0 to oo) == integral({scaled} for x from 0 to oo)", by=change)


@lemma("The Gamma function at one half", "integral law")
def gamma_of_half(t: Theorem) -> None:
    t.given("s == 1/2")
    t.claim(f"{gamma('s')} == sqrt(pi)")
    t.have("all(exp(-x^2) == x^(s*2 - 1)*exp(-1*x^2) for x if x > 0)")
    euler = gamma_by_substitution(f="lambda x: exp(-x^2)", a="1", r="2", s="s")
    t.have(f"integral(exp(-x^2) for x from 0 to oo) == {gamma('s')}/(2*1^s)", by=euler)
    t.have("integral(exp(-x^2) for x from 0 to oo) == sqrt(pi)/2")


@lemma("The Gamma function is at most a power", "integral law")
def gamma_below_power(t: Theorem) -> None:
    t.given("s >= 1")
    t.claim(f"{gamma('s')} <= s^s*exp(1 - s)")
    larger = "exp((s - 1)*(log(s) - 1))*exp(-x/s)"
    with t.fix("x > 0"):
        t.have("log(x/s) <= x/s - 1", "(s - 1)*log(x/s) <= (s - 1)*(x/s - 1)")
        t.have("exp((s - 1)*log(x/s)) <= exp((s - 1)*(x/s - 1))", by="exp_monotone")
        t.chain("x^(s - 1)*exp(-x)")
        t.step("= s^(s - 1)*exp(-x)*exp((s - 1)*log(x/s))")
        t.step("<= s^(s - 1)*exp(-x)*exp((s - 1)*(x/s - 1))")
        t.step(f"= {larger}")
    t.have(f"{gamma('s')} <= integral({larger} for x from 0 to oo)")
    t.have(f"integral({larger} for x from 0 to oo) == s^s*exp(1 - s)")


@lemma("The Gamma function below 1", "integral law")
def gamma_below_reciprocal(t: Theorem) -> None:
    t.given("0 < s <= 1")
    t.claim(f"s*{gamma('s')} <= 1")
    with t.fix("x > 0"):
        t.have("x^s <= s*x + 1 - s", "x^s*exp(-x) <= (s*x + 1 - s)*exp(-x)")
    t.have(f"{gamma('s + 1')} <= integral((s*x + 1 - s)*exp(-x) for x from 0 to oo)")
    t.have("integral((s*x + 1 - s)*exp(-x) for x from 0 to oo) == 1", f"{gamma('s + 1')} == s*{gamma('s')}")
