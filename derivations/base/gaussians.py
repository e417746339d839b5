"""The Gaussian laws: their moments and tails, their affine images and their sums."""

from symslt.derivations.base.densities import (
    LINE,
    as_an_integral,
    by_substitution,
    mean_by_convolution,
    mean_by_the_density,
    state_by_density,
)
from symslt.derivations.base.distributions import law_of_a_finite_sum, law_of_a_sum, law_of_an_image
from symslt.derivations.base.special_functions import (
    bell_above,
    bell_integral,
    gaussian_tail_by_density,
    gaussian_tail_by_exponential,
    tail,
)

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

NORMAL = "Normal(m, v)"


def bell(m: str = "m", v: str = "v", x: str = "x") -> str:
    return f"exp(-({x} - ({m}))^2/(2*({v})))/sqrt(2*pi*({v}))"


@lemma("A Gaussian density is the standard one, shifted and scaled")
def normal_density_standardised(t: Theorem) -> None:
    t.given("v > 0")
    t.define("r = 1/sqrt(v)")
    t.claim(f"all({bell()} == 1/sqrt(2*pi)*r*exp(-(r*(x - m))^2/2) for x)")
    t.have("sqrt(2*pi*v) == sqrt(2*pi)*sqrt(v)", "all((r*(x - m))^2/2 == (x - m)^2/(2*v) for x)")


_STANDARD = {"f": f"lambda x: {bell()}", "k": "1/sqrt(2*pi)", "r": "1/sqrt(v)", "m": "m"}


def _standardise(t: Theorem) -> None:
    line = f"all({bell()} == 1/sqrt(2*pi)*(1/sqrt(v))*exp(-(1/sqrt(v)*(x - m))^2/2) for x)"
    t.have(line, by=normal_density_standardised(v="v", m="m"))


@lemma("A Gaussian density has the total 1")
def normal_law_total(t: Theorem) -> None:
    t.given("v > 0")
    t.claim(f"{NORMAL} == with_density(lambda x: {bell()})")
    _standardise(t)
    t.have(f"integral({bell()} for {LINE}) == 1/sqrt(2*pi)*sqrt(2*pi)", by=bell_integral(**_STANDARD))
    t.have(f"integral({bell()} for {LINE}) == 1", f"all({bell()} >= 0 for x)")
    t.have(f"{NORMAL} == with_density(lambda x: {bell()})", by="law_Normal")


@lemma("The mean under a Gaussian law", "distribution law")
def normal_law_integral(t: Theorem) -> None:
    t.given("v > 0")
    state_by_density(t, NORMAL, bell(), LINE)
    t.have(f"{NORMAL} == with_density(lambda x: {bell()})", by=normal_law_total)
    t.have(
        f"E(h(x) for x ~ with_density(lambda x: {bell()})) == integral(h(x)*({bell()}) for {LINE})",
        by=mean_by_the_density(p=f"lambda x: {bell()}", h="h"),
    )


@lemma("A Gaussian law has no atoms", "distribution law")
def normal_law_at_a_point(t: Theorem) -> None:
    t.given("v > 0")
    t.claim(f"P(x == c for x ~ {NORMAL}) == 0")
    as_an_integral(t, normal_law_integral, "indicator(x == c)", NORMAL, bell())
    t.have(f"integral(indicator(x == c)*({bell()}) for {LINE}) == 0")


@lemma("The tail of a Gaussian law", "distribution law")
def normal_law_tail(t: Theorem) -> None:
    t.given("v > 0")
    t.claim(f"P(x > c for x ~ {NORMAL}) == {tail('(c - m)/sqrt(v)')}/sqrt(2*pi)")
    _standardise(t)
    above = bell_above(u="c", p="(c - m)/sqrt(v)", **_STANDARD)
    t.have(f"integral({bell()} for x from c to oo) == 1/sqrt(2*pi)*{tail('(c - m)/sqrt(v)')}", by=above)
    as_an_integral(t, normal_law_integral, "indicator(x > c)", NORMAL, bell())
    t.have(f"integral(indicator(x > c)*({bell()}) for {LINE}) == integral({bell()} for x from c to oo)")


@lemma("The mean of a function of an affine image of a Gaussian")
def normal_law_moved(t: Theorem) -> None:
    t.given("v > 0", "a != 0", "n == a*m + b", "u == a^2*v", "integrable(h(x) for x ~ Normal(n, u))")
    t.claim(f"E(h(a*x + b) for x ~ {NORMAL}) == E(h(x) for x ~ Normal(n, u))")
    as_an_integral(t, normal_law_integral, "h(x)", "Normal(n, u)", bell("n", "u"))
    t.have("sqrt(2*pi*u) == abs(a)*sqrt(2*pi*v)")
    with t.fix("x"):
        t.have("(a*x + b - n)^2/(2*u) == (x - m)^2/(2*v)")
        t.have(f"{bell()} == abs(a)*({bell('n', 'u', 'a*x + b')})")
    by_substitution(t, (f"h(a*x + b)*({bell()})", "True"), (f"h(x)*({bell('n', 'u')})", "True"), "a", "b")
    as_an_integral(t, normal_law_integral, "h(a*x + b)", NORMAL, bell())


@lemma("An affine image of a Gaussian variable", "distribution law")
def normal_law_affine(t: Theorem) -> None:
    t.given(f"X ~ {NORMAL}", "a != 0")
    t.claim("a*X + b ~ Normal(a*m + b, a^2*v)")
    t.have("a^2*v > 0")
    with t.fix("h", "c", "all(abs(h(y)) <= c for y)"):
        moved = normal_law_moved(h="h", a="a", b="b", m="m", v="v", n="a*m + b", u="a^2*v")
        t.have(f"E(h(a*x + b) for x ~ {NORMAL}) == E(h(x) for x ~ Normal(a*m + b, a^2*v))", by=moved)
    t.have("a*X + b ~ Normal(a*m + b, a^2*v)", by=law_of_an_image(g="lambda x: a*x + b", X="X", mu=NORMAL))


def _reweighted(t: Theorem, weight: str, factor: str, mean: str, variance: str, g: str) -> None:
    """The steps from `weight*density == factor*density'`, which is in sight, to the same for the means of g."""
    new, law = bell(mean, variance), f"Normal({mean}, {variance})"
    as_an_integral(t, normal_law_integral, g, law, new)
    t.have(f"(lambda x: {g}*{weight}*({bell()})) == (lambda x: {factor}*({g}*({new})))")
    t.have(f"integral({g}*{weight}*({bell()}) for {LINE}) == {factor}*integral({g}*({new}) for {LINE})")
    as_an_integral(t, normal_law_integral, f"{g}*{weight}", NORMAL, bell())


@lemma("A Gaussian law, tilted")
def normal_law_tilted_to(t: Theorem) -> None:
    t.given("v > 0", "u > 0", "1/u == 1/v - 2*q", "n/u == m/v + s", "integrable(g(x) for x ~ Normal(n, u))")
    t.define("K = sqrt(u/v)*exp(n^2/(2*u) - m^2/(2*v))")
    t.claim(f"E(g(x)*exp(q*x^2 + s*x) for x ~ {NORMAL}) == K*E(g(x) for x ~ Normal(n, u))")
    t.have("sqrt(u/v)/sqrt(2*pi*u) == 1/sqrt(2*pi*v)")
    with t.fix("x"):
        t.define("A = q*x^2 + s*x", "B = -(x - m)^2/(2*v)", "C = n^2/(2*u) - m^2/(2*v)", "D = -(x - n)^2/(2*u)")
        t.have("A + B == C + D", "exp(A + B) == exp(C + D)", "exp(A)*exp(B) == exp(C)*exp(D)")
        t.have(f"exp(q*x^2 + s*x)*({bell()}) == K*({bell('n', 'u')})")
    _reweighted(t, "exp(q*x^2 + s*x)", "K", "n", "u", "g(x)")


@lemma("A Gaussian law, tilted by an exponential", "distribution law")
def normal_law_tilted(t: Theorem) -> None:
    t.given("v > 0", "integrable(g(x) for x ~ Normal(m + s*v, v))")
    t.claim(f"E(g(x)*exp(s*x) for x ~ {NORMAL}) == exp(s*m + s^2*v/2)*E(g(x) for x ~ Normal(m + s*v, v))")
    t.define("K = sqrt(v/v)*exp((m + s*v)^2/(2*v) - m^2/(2*v))")
    t.have("K == exp(s*m + s^2*v/2)")
    tilted = normal_law_tilted_to(g="g", q="0", s="s", m="m", v="v", n="m + s*v", u="v")
    t.have(f"E(g(x)*exp(s*x) for x ~ {NORMAL}) == K*E(g(x) for x ~ Normal(m + s*v, v))", by=tilted)


@lemma("A Gaussian law, tilted by a bell curve", "distribution law")
def normal_law_narrowed(t: Theorem) -> None:
    t.define("w = 1 - 2*q*v", "n = (m + s*v)/w", "u = v/w")
    t.given("v > 0", "w > 0", "integrable(g(x) for x ~ Normal(n, u))")
    t.define("L = exp((q*m^2 + s*m + s^2*v/2)/w)/sqrt(w)")
    t.claim(f"E(g(x)*exp(q*x^2 + s*x) for x ~ {NORMAL}) == L*E(g(x) for x ~ Normal(n, u))")
    t.define("K = sqrt(u/v)*exp(n^2/(2*u) - m^2/(2*v))")
    t.have("u > 0", "n^2/(2*u) - m^2/(2*v) == (q*m^2 + s*m + s^2*v/2)/w", "sqrt(u/v) == 1/sqrt(w)", "K == L")
    tilted = normal_law_tilted_to(g="g", q="q", s="s", m="m", v="v", n="n", u="u")
    t.have(f"E(g(x)*exp(q*x^2 + s*x) for x ~ {NORMAL}) == K*E(g(x) for x ~ Normal(n, u))", by=tilted)


def _moment(t: Theorem, k: int, standard: str, value: str) -> None:
    t.given("v > 0")
    t.claim(f"E(x^{k} for x ~ {NORMAL}) == {value}")
    t.choose("a", "a == sqrt(v)")
    t.have("a > 0", "a^2 == v", f"E(x^{k} for x ~ Normal(0, 1)) == {standard}")
    t.define(f"f(x) = (a*x + m)^{k}")
    t.have("E(f(x) for x ~ Normal(0, 1)) == " + value.replace("v", "(a^2)"))
    moved = normal_law_moved(h="f", a="1/a", b="-m/a", m="m", v="v", n="0", u="1")
    t.have(f"E(f(1/a*x - m/a) for x ~ {NORMAL}) == E(f(x) for x ~ Normal(0, 1))", by=moved)
    t.have(f"(lambda x: x^{k}) == (lambda x: f(1/a*x - m/a))")


@lemma("The mean of a Gaussian law", "distribution law")
def normal_law_mean(t: Theorem) -> None:
    _moment(t, 1, "0", "m")


@lemma("The second moment of a Gaussian law", "distribution law")
def normal_law_second_moment(t: Theorem) -> None:
    _moment(t, 2, "1", "m^2 + v")


@lemma("The third moment of a Gaussian law", "distribution law")
def normal_law_third_moment(t: Theorem) -> None:
    _moment(t, 3, "0", "m^3 + 3*m*v")


@lemma("The fourth moment of a Gaussian law", "distribution law")
def normal_law_fourth_moment(t: Theorem) -> None:
    _moment(t, 4, "3", "m^4 + 6*m^2*v + 3*v^2")


@lemma("The convolution of two Gaussian laws")
def normal_law_convolution(t: Theorem) -> None:
    t.given("v > 0", "u > 0", "all(abs(h(z)) <= c for z)")
    t.claim(f"E(h(x + y) for x ~ {NORMAL} for y ~ Normal(n, u)) == E(h(z) for z ~ Normal(m + n, v + u))")
    t.define(f"q(x) = {bell('n', 'u')}", f"r(x) = {bell('m + n', 'v + u')}")
    t.have("Normal(n, u) == with_density(q)", by=normal_law_total(m="n", v="u"))
    t.have("Normal(m + n, v + u) == with_density(r)", by=normal_law_total(m="m + n", v="v + u"))
    t.have("sqrt(2*pi*u)*sqrt(1 + v/u) == sqrt(2*pi*(v + u))")
    with t.fix("z"):
        t.define("A = -(z - n)^2/(2*u)", "B = (-m^2/(2*u) + (z - n)/u*m + ((z - n)/u)^2*v/2)/(1 + v/u)")
        t.have("A + B == -(z - (m + n))^2/(2*(v + u))", "exp(A)*exp(B) == exp(-(z - (m + n))^2/(2*(v + u)))")
        t.chain(f"E(q(z - x) for x ~ {NORMAL})")
        t.step("= exp(A)*exp(B)/(sqrt(2*pi*u)*sqrt(1 + v/u))")
        t.step("= 1*r(z)")
    by_density = mean_by_convolution(
        h="h", c="c", mu=NORMAL, nu="Normal(n, u)", rho="Normal(m + n, v + u)", q="q", r="r", C="1"
    )
    t.have(f"E(h(x + y) for x ~ {NORMAL} for y ~ Normal(n, u)) == E(h(z) for z ~ Normal(m + n, v + u))", by=by_density)


@lemma("A sum of two independent Gaussian variables", "distribution law")
def normal_laws_add(t: Theorem) -> None:
    t.given("independent(X, Y)", f"X ~ {NORMAL}", "Y ~ Normal(n, u)")
    t.claim("X + Y ~ Normal(m + n, v + u)")
    with t.fix("h", "c", "all(abs(h(z)) <= c for z)"):
        t.have(
            f"E(h(x + y) for x ~ {NORMAL} for y ~ Normal(n, u)) == E(h(z) for z ~ Normal(m + n, v + u))",
            by=normal_law_convolution(h="h", c="c", m="m", v="v", n="n", u="u"),
        )
    laws = {"mu": NORMAL, "nu": "Normal(n, u)", "rho": "Normal(m + n, v + u)"}
    t.have("X + Y ~ Normal(m + n, v + u)", by=law_of_a_sum(X="X", Y="Y", **laws))


@lemma("A weighted sum of independent Gaussian variables", "distribution law")
def normal_laws_sum(t: Theorem) -> None:
    t.given("random(X)", "finite(I)", "independent(X(i) for i in I)", "all(X(i) ~ Normal(m(i), v(i)) for i in I)")
    t.define("M = sum(c(i)*m(i) for i in I)", "V = sum(c(i)^2*v(i) for i in I)")
    t.given("V > 0")
    t.claim("sum(c(i)*X(i) for i in I) ~ Normal(M, V)")
    with t.fix("a", "b", "u > 0", "w > 0", "h", "k", "all(abs(h(z)) <= k for z)"):
        t.have(
            "E(h(x + y) for x ~ Normal(a, u) for y ~ Normal(b, w)) == E(h(z) for z ~ Normal(a + b, u + w))",
            by=normal_law_convolution(h="h", c="k", m="a", v="u", n="b", u="w"),
        )
    with t.fix("i in I", "c(i)^2*v(i) > 0"):
        t.have("c(i) != 0", "c(i)*X(i) ~ Normal(c(i)*m(i), c(i)^2*v(i))")
    t.have("all(c(i) == 0 for i in I if c(i)^2*v(i) == 0)", "all(c(i)^2*v(i) >= 0 for i in I)")
    t.define("Y(i) = c(i)*X(i)", "mean(i) = c(i)*m(i)", "variance(i) = c(i)^2*v(i)")
    summed = law_of_a_finite_sum(X="Y", m="mean", v="variance", I="I", L="lambda a, u: Normal(a, u)")
    t.have("sum(c(i)*X(i) for i in I) ~ Normal(M, V)", by=summed)


def _tail_bound(t: Theorem, upper: bool, by_density: bool) -> None:
    event, gap = ("x >= c", "(c - m)") if upper else ("x <= c", "(m - c)")
    factor = f"sqrt(v)/(sqrt(2*pi)*{gap})" if by_density else "1/2"
    t.given("v > 0", f"{gap} > 0" if by_density else f"{gap} >= 0")
    t.claim(f"P({event} for x ~ {NORMAL}) <= {factor}*exp(-(c - m)^2/(2*v))")
    t.define(f"z = {gap}/sqrt(v)")
    t.have("z > 0" if by_density else "z >= 0", "exp(-z^2/2) == exp(-(c - m)^2/(2*v))")
    t.have(f"P({event} for x ~ {NORMAL}) == {tail('z')}/sqrt(2*pi)")
    if by_density:
        t.have(f"z*{tail('z')} <= exp(-z^2/2)", by=gaussian_tail_by_density(z="z"))
    else:
        t.have(f"{tail('z')} <= sqrt(2*pi)/2*exp(-z^2/2)", by=gaussian_tail_by_exponential(z="z"))
    t.have(f"{tail('z')}/sqrt(2*pi) <= {factor}*exp(-z^2/2)")


@lemma("The upper tail of a Gaussian law", "distribution law")
def normal_law_above(t: Theorem) -> None:
    _tail_bound(t, upper=True, by_density=False)


@lemma("The lower tail of a Gaussian law", "distribution law")
def normal_law_below(t: Theorem) -> None:
    _tail_bound(t, upper=False, by_density=False)


@lemma("Mills's bound on the upper tail of a Gaussian law", "distribution law")
def normal_law_far_above(t: Theorem) -> None:
    _tail_bound(t, upper=True, by_density=True)


@lemma("Mills's bound on the lower tail of a Gaussian law", "distribution law")
def normal_law_far_below(t: Theorem) -> None:
    _tail_bound(t, upper=False, by_density=True)
