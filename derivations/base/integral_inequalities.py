"""Inequalities for integrals: strict ones, Cauchy and Schwarz's, and those that compare a sum with an integral."""

from symslt.derivations.base.antiderivatives import truncated_integrals
from symslt.derivations.base.derivatives import derivative_continuous, tangent_if_close
from symslt.derivations.base.series import series_bounded
from symslt.derivations.base.sums import sum_empty_range, sum_last

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The integral of a positive function is positive", "integral law")
def integral_positive(t: Theorem) -> None:
    t.define("S = {x for x in Reals if a < x and x < b}")
    t.given("a < b", "integrable(f(x) for x in S)", "all(f(x) > 0 for x in S)")
    t.claim("integral(f(x) for x in S) > 0")
    t.define("u(x) = 1/max(f(x), indicator(f(x) <= 0))")
    t.have("integral(1 for x in S) == b - a")
    with t.suppose("integral(f(x) for x in S) <= 0"):
        with t.fix("k in 1..oo"):
            with t.fix("x in S", "u(x) <= k"):
                t.have("f(x) > 0", "max(f(x), indicator(f(x) <= 0)) == f(x)", "1/f(x) <= k", "1 <= k*f(x)")
            t.have("integral(1 for x in S if u(x) <= k) <= k*integral(f(x) for x in S)")
            t.have("integral(1 for x in S if u(x) <= k) <= 0")
        t.have("integral(1 for x in S) <= 0", by=truncated_integrals(w="lambda x: 1", u="u", c="0", S="S"))
        t.have("False")


@lemma("The Cauchy-Schwarz inequality for integrals", "integral law")
def cauchy_schwarz_integrals(t: Theorem) -> None:
    t.define(*(f"{f.upper()} = integral({f}(x) for x in S)" for f in "fgh"))
    t.given(*(f"integrable({f}(x) for x in S)" for f in "fgh"))
    t.given("all(f(x) >= 0 and g(x) >= 0 and h(x)^2 <= f(x)*g(x) for x in S)")
    t.claim("F >= 0", "G >= 0", "H^2 <= F*G")
    t.have("F >= 0", "G >= 0")
    with t.fix("a", "b"):
        with t.fix("x in S"):
            t.have("f(x) >= 0", "g(x) >= 0", "h(x)^2 <= f(x)*g(x)", "a^2*f(x) + b^2*g(x) >= 0")
            t.have("(2*a*b*h(x))^2 <= 4*a^2*b^2*f(x)*g(x)", "4*a^2*b^2*f(x)*g(x) <= (a^2*f(x) + b^2*g(x))^2")
            t.have("2*a*b*h(x) <= a^2*f(x) + b^2*g(x)")
        t.have("2*a*b*H <= a^2*F + b^2*G")
    t.have("2*H*F*H <= H^2*F + F^2*G", "2*(G + 1)*H*H <= (G + 1)^2*F + H^2*G", "H^2 <= F*G")


_STEPS = "all(s*g(k) <= s*f(x) for k in m..{} for x if k + c < x and x < k + c + 1)"


@lemma("A sum, against the integrals over unit intervals", "integral law")
def sum_against_integral(t: Theorem) -> None:
    """The sign of s says which is the larger."""
    t.given("integer(m, n)", "m - 1 <= n", "integrable(f(x) for x from m + c to n + c + 1)", _STEPS.format("n"))
    t.claim("s*sum(g(k) for k in m..n) <= s*integral(f(x) for x from m + c to n + c + 1)")
    t.define("I(a, b) = integral(f(x) for x in Reals if a + c < x and x < b + c)")
    t.have("sum(g(k) for k in m..m - 1) == 0", by=sum_empty_range)
    t.have("I(m, m) == 0", by="integral_of_zero")
    t.have("all(integrable(f(x) for x in Reals if m + c < x and x < j + 1 + c) for j in m - 1..n)")
    with t.induct("j in m - 1..n", "s*sum(g(k) for k in m..j) <= s*I(m, j + 1)"):
        t.have("sum(g(k) for k in m..j + 1) == sum(g(k) for k in m..j) + g(j + 1)", by=sum_last(n="j + 1"))
        t.have("I(m, j + 2) == I(m, j + 1) + I(j + 1, j + 2)")
        t.have("all(s*g(j + 1) <= s*f(x) for x if j + 1 + c < x and x < j + 2 + c)")
        t.have("s*integral(g(j + 1) for x in Reals if j + 1 + c < x and x < j + 2 + c) <= s*I(j + 1, j + 2)")
        t.have("s*g(j + 1) <= s*I(j + 1, j + 2)")
    t.have("s*sum(g(k) for k in m..n) <= s*I(m, n + 1)", "I(m, n + 1) == integral(f(x) for x from m + c to n + c + 1)")


@lemma("Integrals over adjacent intervals add up", "integral law")
def sum_of_adjacent_integrals(t: Theorem) -> None:
    t.given("integer(m, n)", "m - 1 <= n", "all(a(k) <= a(k + 1) for k in m..n)")
    t.given("all(integrable(f(x) for x from a(k) to a(k + 1)) for k in m..n)")
    t.define("I(i, j) = integral(f(x) for x from a(i) to a(j))", "total(j) = sum(I(k, k + 1) for k in m..j)")
    t.claim("total(n) == I(m, n + 1)")
    t.have("total(m - 1) == 0", by=sum_empty_range)
    t.have("I(m, m) == 0")
    claims = "a(m) <= a(j + 1)", "integrable(f(x) for x from a(m) to a(j + 1))", "total(j) == I(m, j + 1)"
    with t.induct("j in m - 1..n", *claims):
        t.have("a(j + 1) <= a(j + 2)", "integrable(f(x) for x from a(j + 1) to a(j + 2))")
        t.have("I(m, j + 2) == I(m, j + 1) + I(j + 1, j + 2)")
        t.have("total(j + 1) == total(j) + I(j + 1, j + 2)", by=sum_last(n="j + 1"))


@lemma("The integral test", "integral law")
def series_below_integral(t: Theorem) -> None:
    t.given("integer(m)", "integrable(f(x) for x from m + c to oo)", "all(f(x) >= 0 for x if m + c < x)")
    t.given("all(g(k) >= 0 for k in m..oo)", _STEPS.format("oo").replace("s*", ""))
    t.define("I = integral(f(x) for x from m + c to oo)")
    t.claim("sum(g(k) for k in m..oo) <= I")
    with t.fix("n in m..oo"):
        t.chain("sum(g(k) for k in m..n)")
        t.step("<= integral(f(x) for x from m + c to n + c + 1)", by=sum_against_integral(f="f", g="g", s="1", c="c"))
        t.step("<= I")
    t.have("sum(g(k) for k in m..oo) <= I", by=series_bounded(c="I"))


@lemma("A bound on a function bounds its integral", "size bound")
def integral_bounded(t: Theorem) -> None:
    t.given("all(abs(f(x)) <= c for x if (a < x and x < b) or (b < x and x < a))")
    t.claim("abs(integral(f(x) for x from a to b)) <= c*abs(b - a)")
    t.define("I = integral(f(x) for x from a to b)")
    for low, high in ("ab", "ba"):
        with t.case(f"{low} <= {high}"):
            t.have(f"I <= c*({high} - {low})", f"-I <= c*({high} - {low})", "abs(I) <= c*abs(b - a)")


_SMOOTH = "all(has_derivative(f, x, d(x)) for x)"


@lemma("A function whose increments are integrals has the integrand as its derivative")
def derivative_by_increments(t: Theorem) -> None:
    t.given(_SMOOTH, "all(F(y) - F(z) == integral(f(x) for x from z to y) for y)")
    t.claim("has_derivative(F, z, f(z))")
    with t.fix("eps > 0"):
        continuous = derivative_continuous(f="f", x="z", d="d(z)", eps="eps")
        t.choose("p > 0", "all(abs(f(y) - f(z)) < eps for y if abs(y - z) <= p)", by=continuous)
        with t.fix("h", "abs(h) <= p"):
            t.define("J = integral(f(x) - f(z) for x from z to z + h)")
            t.have("integral(f(z) for x from z to z + h) == f(z)*h")
            t.have("J == integral(f(x) for x from z to z + h) - integral(f(z) for x from z to z + h)")
            t.have("abs(J) <= eps*abs(h)", by=integral_bounded(f="lambda x: f(x) - f(z)", a="z", b="z + h", c="eps"))
            t.have("F(z + h) - F(z) == integral(f(x) for x from z to z + h)")
            t.have("abs(F(z + h) - F(z) - f(z)*h) <= eps*abs(h)")
        t.exhibit("any(all(abs(F(z + h) - F(z) - f(z)*h) <= eps*abs(h) for h if abs(h) <= r) for r if r > 0)", "r = p")
    t.have("has_derivative(F, z, f(z))", by=tangent_if_close(f="F", x="z", d="f(z)"))


def differentiate_the_end(t: Theorem, limits: str, sign: str) -> None:
    """State and prove the derivative of an integral of f, whose `limits` have the variable y."""
    t.given("all(has_derivative(f, x, derivative(f, x)) for x)")
    t.define(f"F(y) = integral(f(x) for x from {limits})")
    t.claim(f"has_derivative(F, z, {sign}f(z))")
    t.have("all(integrable(f(x) for x from u to v) for u for v)")
    t.have(f"all(F(y) - F(z) == integral({sign}f(x) for x from z to y) for y)")
    rule = derivative_by_increments(F="F", f=f"lambda x: {sign}f(x)", d=f"lambda x: {sign}derivative(f, x)", z="z")
    t.have(f"has_derivative(F, z, {sign}f(z))", by=rule)


@lemma("The derivative of an integral in its upper end", "condition")
def derivative_of_integral(t: Theorem) -> None:
    differentiate_the_end(t, "a to y", "")


@lemma("The derivative of an integral up to a point", "condition")
def derivative_of_lower_integral(t: Theorem) -> None:
    t.given("integrable(f(x) for x in Reals)")
    differentiate_the_end(t, "-oo to y", "")


@lemma("The derivative of an integral from a point on", "condition")
def derivative_of_upper_integral(t: Theorem) -> None:
    t.given("integrable(f(x) for x in Reals)")
    differentiate_the_end(t, "y to oo", "-")
