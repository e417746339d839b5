"""The chi-square laws: their moments and tails, and that they are the laws of sums of squared Gaussians."""

from symslt.derivations.base.densities import (
    as_an_integral,
    by_substitution,
    convolution_up_to_a_constant,
    integral_multiple,
    prove_by_density,
    state_by_density,
)
from symslt.derivations.base.distributions import (
    law_of_a_finite_sum,
    law_of_a_sum,
    law_of_an_image,
)
from symslt.derivations.base.gaussians import bell, normal_law_integral
from symslt.derivations.base.integrals import integral_of_zero
from symslt.derivations.base.substitution import integral_substituted
from symslt.derivations.base.tails_of_counts import ABOVE, BELOW, by_chernoff

from symslt.proof.derivation import Derivation, lemma
from symslt.proof.theorem import Theorem

LAW = "ChiSquared(k)"
POSITIVE = "{x for x in Reals if 0 < x}"


def weight(k: str, x: str = "x") -> str:
    return f"({x})^(({k})/2 - 1)*exp(-({x})/2)"


def total(k: str) -> str:
    return f"integral({weight(k, 'y')} for y from 0 to oo)"


def density(k: str, x: str = "x") -> str:
    return f"{weight(k, x)}/{total(k)}"


@lemma("The constant in a chi-square density")
def chi_square_constant(t: Theorem) -> None:
    t.given("k > 0")
    t.claim(f"{total('k')} > 0", f"{total('k + 2')} == k*{total('k')}")


@lemma("A chi-square density has the total 1")
def chi_square_law_total(t: Theorem) -> None:
    t.given("k > 0")
    p = f"{density('k')} if x > 0 else 0"
    t.claim(f"{total('k')} > 0", f"{LAW} == with_density(lambda x: {p})")
    t.have(f"{total('k')} > 0", by=chi_square_constant)
    t.have(f"integral({density('k')} for x from 0 to oo) == {total('k')}/{total('k')}")
    t.have(f"integral({p} for x in Reals) == integral({density('k')} for x from 0 to oo)")
    t.have(f"integral({p} for x in Reals) == 1", f"all(({p}) >= 0 for x)")
    t.have(f"{LAW} == with_density(lambda x: {p})", by="law_ChiSquared")


@lemma("The mean under a chi-square law", "distribution law")
def chi_square_law_integral(t: Theorem) -> None:
    t.given("k > 0")
    state_by_density(t, LAW, density("k"), "x in Reals if 0 < x")
    t.have(
        f"{total('k')} > 0", f"{LAW} == with_density(lambda x: {density('k')} if x > 0 else 0)", by=chi_square_law_total
    )
    prove_by_density(t, LAW, density("k"), "0 < x")


@lemma("The support of a chi-square law", "distribution law")
def chi_square_law_support(t: Theorem) -> None:
    t.given("k > 0")
    t.claim(f"P(x > 0 for x ~ {LAW}) == 1")
    as_an_integral(t, chi_square_law_integral, "1", LAW, density("k"), "0 < x")
    as_an_integral(t, chi_square_law_integral, "indicator(x > 0)", LAW, density("k"), "0 < x")
    t.have(
        f"integral(indicator(x > 0)*{density('k')} for x from 0 to oo) == integral({density('k')} for x from 0 to oo)"
    )


@lemma("A chi-square law has no atoms", "distribution law")
def chi_square_law_at_a_point(t: Theorem) -> None:
    t.given("k > 0")
    t.claim(f"P(x == c for x ~ {LAW}) == 0")
    as_an_integral(t, chi_square_law_integral, "indicator(x == c)", LAW, density("k"), "0 < x")
    t.have(f"integral(indicator(x == c)*{density('k')} for x from 0 to oo) == 0")


def _shifted(a: str, b: str) -> str:
    old, new = f"x*g(x)*({weight('k')}/{a})", f"g(x)*({weight('k + 2')}/{b})"
    return f"integral({old} for x from 0 to oo) == k*integral({new} for x from 0 to oo)"


@lemma("A factor x adds two degrees of freedom")
def chi_square_weight_shifted(t: Theorem) -> None:
    t.given("k > 0", "A > 0", "B == k*A", f"integrable(g(x)*({weight('k + 2')}/B) for x from 0 to oo)")
    t.claim(_shifted("A", "B"))
    with t.fix("x > 0"):
        t.have(f"x*{weight('k')} == {weight('k + 2')}")
        t.have(f"x*g(x)*{weight('k')}/A == k*(g(x)*{weight('k + 2')}/B)")
    t.have(_shifted("A", "B"), by=integral_multiple(a="k"))


@lemma("A recurrence for the moments of a chi-square law", "distribution law")
def chi_square_law_recurrence(t: Theorem) -> None:
    t.given("k > 0", "integrable(g(x) for x ~ ChiSquared(k + 2))")
    t.claim(f"E(x*g(x) for x ~ {LAW}) == k*E(g(x) for x ~ ChiSquared(k + 2))")
    t.have(f"{total('k')} > 0", f"{total('k + 2')} == k*{total('k')}", by=chi_square_constant(k="k"))
    as_an_integral(t, chi_square_law_integral, "g(x)", "ChiSquared(k + 2)", density("k + 2"), "0 < x")
    shifted = chi_square_weight_shifted(g="g", k="k", A=total("k"), B=total("k + 2"))
    t.have(_shifted(total("k"), total("k + 2")), by=shifted)
    as_an_integral(t, chi_square_law_integral, "x*g(x)", LAW, density("k"), "0 < x")


@lemma("The exponential moments of a chi-square law", "distribution law")
def chi_square_law_mgf(t: Theorem) -> None:
    t.given("k > 0", "s < 1/2")
    t.claim(f"E(exp(s*x) for x ~ {LAW}) == (1 - 2*s)^(-k/2)")
    t.have(f"{total('k')} > 0", by=chi_square_constant(k="k"))
    t.define("a = 1 - 2*s", f"C = a^(-k/2)/{total('k')}")
    t.have(f"integral(C*{weight('k')} for x from 0 to oo) == C*{total('k')}")
    with t.fix("x > 0"):
        t.have(f"exp(s*x)*{weight('k')} == a*a^(-k/2)*{weight('k', 'a*x')}")
        t.have(f"exp(s*x)*{density('k')} == abs(a)*(C*{weight('k', 'a*x + 0')})")
    by_substitution(t, (f"exp(s*x)*{density('k')}", "0 < x"), (f"C*{weight('k')}", "0 < x"), "a", "0")
    as_an_integral(t, chi_square_law_integral, "exp(s*x)", LAW, density("k"), "0 < x")
    t.have(f"C*{total('k')} == a^(-k/2)")


@lemma("The square of a standard Gaussian variable", "distribution law")
def chi_square_law_of_a_square(t: Theorem) -> None:
    t.given("X ~ Normal(0, 1)")
    t.claim("X^2 ~ ChiSquared(1)")
    t.have(f"{total('1')} == sqrt(2*pi)")
    t.define(f"q(x) = {bell('0', '1')}", f"d(x) = {weight('1')}/sqrt(2*pi)")
    with t.fix("h", "c", "all(abs(h(y)) <= c for y)"):
        as_an_integral(t, chi_square_law_integral, "h(x)", "ChiSquared(1)", density("1"), "0 < x")
        same = f"integral(h(x)*d(x) for x from 0 to oo) == 1*integral(h(x)*({density('1')}) for x from 0 to oo)"
        t.have(same, by=integral_multiple(a="1"))
        t.have("integral(h(x)*d(x) for x from 0 to oo) == E(h(x) for x ~ ChiSquared(1))")
        t.have("all(2*q(x) == d(x^2)*abs(2*x) for x if x > 0)")
        squared = {"g": "lambda x: x^2", "h": "lambda y: sqrt(y)", "d": "lambda x: 2*x", "S": POSITIVE, "T": POSITIVE}
        t.have(
            "integral(2*h(x^2)*q(x) for x from 0 to oo) == integral(h(x)*d(x) for x from 0 to oo)",
            by=integral_substituted(f="lambda x: h(x)*d(x)", k="lambda x: 2*h(x^2)*q(x)", **squared),
        )
        as_an_integral(t, normal_law_integral, "h(x^2)", "Normal(0, 1)", "q(x)")
        t.have("integrable(h(x^2)*q(x) for x from 0 to oo)")
        by_substitution(t, ("h(x^2)*q(x)", "x < 0"), ("h(x^2)*q(x)", "0 < x"), "-1", "0")
        t.chain("E(h(x^2) for x ~ Normal(0, 1))")
        t.step("= integral(h(x^2)*q(x) for x in Reals)")
        t.step("= integral(h(x^2)*q(x) for x from 0 to oo) + integral(h(x^2)*q(x) for x from -oo to 0)")
        t.step("= 2*integral(h(x^2)*q(x) for x from 0 to oo)")
        t.step("= integral(2*h(x^2)*q(x) for x from 0 to oo)")
        t.step("= E(h(x) for x ~ ChiSquared(1))")
    t.have("X^2 ~ ChiSquared(1)", by=law_of_an_image(g="lambda x: x^2", X="X", mu="Normal(0, 1)"))


@lemma("The convolution of two powers")
def powers_convolved(t: Theorem) -> None:
    t.given("a > 0", "b > 0", "z > 0")
    t.define("beta(x) = x^(a/2 - 1)*(1 - x)^(b/2 - 1)", f"f(x) = {weight('a')}*{weight('b', 'z - x')}")
    t.define("B = integral(beta(x) for x in Reals if 0 < x and x < 1)")
    t.claim(f"integral(f(x) for x in Reals if 0 < x and x < z) == {weight('a + b', 'z')}*B")
    t.define(f"K = {weight('a + b', 'z')}")
    t.have("integral(K*beta(x) for x in Reals if 0 < x and x < 1) == K*B")
    with t.fix("0 < x < z"):
        t.have("1 - x/z == (z - x)/z", "beta(x/z) == (x/z)^(a/2 - 1)*((z - x)/z)^(b/2 - 1)")
        t.have("f(x) == abs(1/z)*(K*((x/z)^(a/2 - 1)*((z - x)/z)^(b/2 - 1)))")
        t.have("f(x) == abs(1/z)*(K*beta(1/z*x + 0))")
    by_substitution(t, ("f(x)", "0 < x and x < z"), ("K*beta(x)", "0 < x and x < 1"), "1/z", "0")


def _cut(k: str, constant: str, x: str = "x") -> str:
    return f"({weight(k, x)}/{constant} if {x} > 0 else 0)"


@lemma("The convolution of two chi-square densities, whatever their constants")
def chi_square_densities_convolved(t: Theorem) -> None:
    t.given("a > 0", "b > 0", "A > 0", "B > 0", "G > 0")
    t.define(f"g(x, z) = {_cut('a', 'A')}*{_cut('b', 'B', 'z - x')}", f"r(z) = {_cut('a + b', 'G', 'z')}")
    claim = "any(all(integral(g(x, z) for x in Reals) == C*r(z) for z) for C)"
    t.claim(claim)
    t.choose("K", "K == integral(x^(a/2 - 1)*(1 - x)^(b/2 - 1) for x in Reals if 0 < x and x < 1)")
    with t.fix("z"):
        t.define(f"f(x) = {weight('a')}*{weight('b', 'z - x')}")
        with t.case("z <= 0"):
            t.have("integral(g(x, z) for x in Reals) == 0", by=integral_of_zero)
            t.have("integral(g(x, z) for x in Reals) == K*G/(A*B)*r(z)")
        with t.case("z > 0"):
            inside = "integral(f(x) for x in Reals if 0 < x and x < z)"
            t.have(f"{inside} == {weight('a + b', 'z')}*K", by=powers_convolved(a="a", b="b", z="z"))
            t.have(f"integral(g(x, z) for x in Reals) == 1/(A*B)*{inside}", by=integral_multiple(a="1/(A*B)"))
            t.have("integral(g(x, z) for x in Reals) == K*G/(A*B)*r(z)")
    t.exhibit(claim, "C = K*G/(A*B)")


@lemma("The convolution of two chi-square laws")
def chi_square_law_convolution(t: Theorem) -> None:
    t.given("a > 0", "b > 0", "all(abs(h(z)) <= c for z)")
    claim = "E(h(x + y) for x ~ ChiSquared(a) for y ~ ChiSquared(b)) == E(h(z) for z ~ ChiSquared(a + b))"
    t.claim(claim)
    for k, name, constant in (("a", "p", "A"), ("b", "q", "B"), ("a + b", "r", "G")):
        t.define(f"{constant} = {total(k)}", f"{name}(x) = {_cut(k, constant)}")
        t.have(f"ChiSquared({k}) == with_density({name})", f"{constant} > 0", by=chi_square_law_total(k=k))
    convolved = chi_square_densities_convolved(a="a", b="b", A="A", B="B", G="G")
    t.choose("C", "all(integral(p(x)*q(z - x) for x in Reals) == C*r(z) for z)", by=convolved)
    laws = {"mu": "ChiSquared(a)", "nu": "ChiSquared(b)", "rho": "ChiSquared(a + b)"}
    t.have(claim, by=convolution_up_to_a_constant(h="h", c="c", p="p", q="q", r="r", C="C", **laws))


def _convolved(t: Theorem, a: str, b: str) -> None:
    line = f"E(h(x + y) for x ~ ChiSquared({a}) for y ~ ChiSquared({b})) == E(h(z) for z ~ ChiSquared({a} + {b}))"
    t.have(line, by=chi_square_law_convolution(h="h", c="c", a=a, b=b))


@lemma("A sum of two independent chi-square variables", "distribution law")
def chi_square_laws_add(t: Theorem) -> None:
    t.given("independent(X, Y)", "X ~ ChiSquared(a)", "Y ~ ChiSquared(b)")
    t.claim("X + Y ~ ChiSquared(a + b)")
    with t.fix("h", "c", "all(abs(h(z)) <= c for z)"):
        _convolved(t, "a", "b")
    laws = {"mu": "ChiSquared(a)", "nu": "ChiSquared(b)", "rho": "ChiSquared(a + b)"}
    t.have("X + Y ~ ChiSquared(a + b)", by=law_of_a_sum(X="X", Y="Y", **laws))


@lemma("A sum of independent chi-square variables", "distribution law")
def chi_square_laws_sum(t: Theorem) -> None:
    t.given("random(X)", "finite(I)", "independent(X(i) for i in I)", "all(X(i) ~ ChiSquared(k(i)) for i in I)")
    t.given("sum(k(i) for i in I) > 0")
    t.claim("sum(X(i) for i in I) ~ ChiSquared(sum(k(i) for i in I))")
    with t.fix("u > 0", "w > 0", "h", "c", "all(abs(h(z)) <= c for z)"):
        _convolved(t, "u", "w")
    summed = law_of_a_finite_sum(X="X", m="lambda i: 0", v="k", I="I", L="lambda a, u: ChiSquared(u)")
    t.have("sum(X(i) for i in I) ~ ChiSquared(sum(k(i) for i in I))", by=summed)


def _by_chernoff(t: Theorem, event: str, side: str) -> None:
    t.given("k > 0", side)
    t.claim(f"P({event} for x ~ {LAW}) <= exp((k - c + k*log(c/k))/2)")
    t.define("s = (1 - k/c)/2")
    t.have("s >= 0" if event == ABOVE else "s <= 0", "s < 1/2", "1 - 2*s == k/c")
    t.have("(1 - 2*s)^(-k/2) == exp(k/2*log(c/k))", f"E(exp(s*x) for x ~ {LAW}) <= exp(k/2*log(c/k))")
    by_chernoff(t, event, LAW, "s", "k/2*log(c/k)")
    t.have("k/2*log(c/k) - s*c == (k - c + k*log(c/k))/2")


def _weakened(t: Theorem, event: str, side: str, exponent: str, bound: str, by: Derivation) -> None:
    """A simpler bound, from Chernoff's and `bound`, which compares the two exponents over k at the ratio u = c/k."""
    t.given("k > 0", side)
    t.claim(f"P({event} for x ~ {LAW}) <= exp({exponent})")
    t.have(f"P({event} for x ~ {LAW}) <= exp((k - c + k*log(c/k))/2)", by=by(k="k", c="c"))
    t.choose("u", "u == c/k")
    t.have("c == k*u", "log(c/k) == log(u)", side.replace("c", "u").replace("k", "1"))
    t.have(f"(1 - u + log(u))/2 <= {bound}", f"k*(1 - u + log(u))/2 <= k*({bound})", f"k*({bound}) == {exponent}")
    t.have(f"(k - c + k*log(c/k))/2 <= {exponent}")


@lemma("Chernoff's bound on the upper tail of a chi-square law", "distribution law")
def chi_square_law_above(t: Theorem) -> None:
    _by_chernoff(t, ABOVE, "c >= k")


@lemma("Chernoff's bound on the lower tail of a chi-square law", "distribution law")
def chi_square_law_below(t: Theorem) -> None:
    _by_chernoff(t, BELOW, "0 < c <= k")


@lemma("A Gaussian bound on the upper tail of a chi-square law", "distribution law")
def chi_square_law_near_above(t: Theorem) -> None:
    _weakened(t, ABOVE, "k <= c <= 2*k", "-(c - k)^2/(8*k)", "-(u - 1)^2/8", chi_square_law_above)


@lemma("A Gaussian bound on the lower tail of a chi-square law", "distribution law")
def chi_square_law_near_below(t: Theorem) -> None:
    t.given("k > 0", "c <= k")
    claim = f"P({BELOW} for x ~ {LAW}) <= exp(-(c - k)^2/(4*k))"
    t.claim(claim)
    with t.case("c <= 0"):
        t.have(f"P({BELOW} for x ~ {LAW}) == 0", claim)
    with t.case("c > 0"):
        t.have(f"P({BELOW} for x ~ {LAW}) <= exp((k - c + k*log(c/k))/2)", by=chi_square_law_below(k="k", c="c"))
        t.have("(k - c + k*log(c/k))/2 <= -(c - k)^2/(4*k)", claim)


@lemma("The bound of Laurent and Massart", "distribution law")
def chi_square_law_far_above(t: Theorem) -> None:
    t.given("k > 0", "c >= k")
    t.define("y = (sqrt(2*c - k) - sqrt(k))^2/4")
    t.claim(f"P({ABOVE} for x ~ {LAW}) <= exp(-y)")
    t.have(f"P({ABOVE} for x ~ {LAW}) <= exp((k - c + k*log(c/k))/2)", by=chi_square_law_above(k="k", c="c"))
    t.choose("u", "u == (sqrt(2*c - k) - sqrt(k))/(2*sqrt(k))")
    t.have("u >= 0", "y == k*u^2", "c == k*(1 + 2*u + 2*u^2)", "log(c/k) == log(1 + 2*u + 2*u^2)")
    t.have("log(1 + 2*u + 2*u^2) <= 2*u", "k*log(c/k) <= 2*k*u", "(k - c + k*log(c/k))/2 <= -y")
