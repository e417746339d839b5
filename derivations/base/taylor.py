"""Taylor's theorem to the second order, and its uses: convexity, and differentiating under a mean."""

from symslt.derivations.base.convexity import chord_above_support
from symslt.derivations.base.derivatives import tangent_if_close
from symslt.derivations.base.mean_values import BETWEEN, rolle_either_way
from symslt.derivations.base.spaces import LINE

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

TWICE = f"all(has_derivative(f, x, g(x)) {BETWEEN})", f"all(has_derivative(g, x, h(x)) {BETWEEN})"


def _remainder(c: str) -> str:
    return f"f(b) == f(a) + g(a)*(b - a) + h({c})/2*(b - a)^2"


@lemma("Taylor's theorem")
def taylor_inner_point(t: Theorem) -> None:
    t.given(*TWICE, "a != b")
    t.claim(attained := f"any({_remainder('c')} for c if min(a, b) < c < max(a, b))")
    t.define("R = f(b) - f(a) - g(a)*(b - a)")
    t.define("F(y) = (f(y) + g(y)*(b - y))*(b - a)^2 + R*(b - y)^2", "G(y) = (b - y)*(h(y)*(b - a)^2 - 2*R)")
    t.choose("min(a, b) < p < max(a, b)", "G(p) == 0", by=rolle_either_way(f="F", g="G", a="a", b="b"))
    t.have("p != b", "h(p)*(b - a)^2 == 2*R")
    t.exhibit(attained, "c = p")


def _by_the_inner_point(t: Theorem, attained: str) -> None:
    t.choose("min(a, b) < p < max(a, b)", _remainder("p"), by=taylor_inner_point(f="f", g="g", h="h", a="a", b="b"))
    t.exhibit(attained, "c = p")


@lemma("Taylor's theorem", "existence", "derivative law")
def taylor_to_the_right(t: Theorem) -> None:
    t.given(*TWICE, "a < b")
    t.claim(attained := f"any({_remainder('c')} for c if a < c < b)")
    _by_the_inner_point(t, attained)


@lemma("Taylor's theorem", "derivative law")
def taylor_lagrange(t: Theorem) -> None:
    t.given(*TWICE)
    t.claim(attained := f"any({_remainder('c')} for c if min(a, b) <= c <= max(a, b))")
    with t.case("a != b"):
        _by_the_inner_point(t, attained)
    with t.case("a == b"):
        t.have("f(a) == f(b)")
        t.exhibit(attained, "c = a")


def _by_lagrange(t: Theorem) -> None:
    t.choose("min(a, b) <= c <= max(a, b)", _remainder("c"), by=taylor_lagrange(f="f", g="g", h="h", a="a", b="b"))


@lemma("Taylor's theorem")
def taylor_upper_bound(t: Theorem) -> None:
    t.given(*TWICE, f"all(h(x) <= M {BETWEEN})")
    t.claim("f(b) <= f(a) + g(a)*(b - a) + M/2*(b - a)^2")
    _by_lagrange(t)
    t.have("h(c) <= M", "h(c)*(b - a)^2 <= M*(b - a)^2")


@lemma("Taylor's theorem")
def taylor_lower_bound(t: Theorem) -> None:
    t.given(*TWICE, f"all(h(x) >= m {BETWEEN})")
    t.claim("f(b) >= f(a) + g(a)*(b - a) + m/2*(b - a)^2")
    _by_lagrange(t)
    t.have("h(c) >= m", "h(c)*(b - a)^2 >= m*(b - a)^2")


@lemma("Taylor's theorem")
def taylor_error_bound(t: Theorem) -> None:
    t.given(*TWICE, f"all(abs(h(x)) <= M {BETWEEN})")
    t.claim("abs(f(b) - f(a) - g(a)*(b - a)) <= M/2*(b - a)^2")
    _by_lagrange(t)
    t.have("abs(h(c)) <= M", "abs(h(c)*(b - a)^2) <= M*(b - a)^2")


@lemma("A function whose second derivative is not negative lies below its chords", "derivative law")
def convex_by_second_derivative(t: Theorem) -> None:
    t.given(*TWICE, f"all(h(x) >= 0 {BETWEEN})", "0 <= s <= 1")
    t.define("m = s*a + (1 - s)*b")
    t.claim("f(m) <= s*f(a) + (1 - s)*f(b)")
    t.choose("c == m")
    t.have("min(a, b) <= c <= max(a, b)")
    for end in "ab":
        tangent = taylor_lower_bound(f="f", g="g", h="h", a="c", b=end, m="0")
        t.have(f"f({end}) >= f(c) + g(c)*({end} - c)", by=tangent)
    t.have("f(c) <= s*f(a) + (1 - s)*f(b)", by=chord_above_support(f="f", m="c", x="a", y="b", s="s", c="g(c)"))


@lemma("A line that errs by a multiple of the squared step is the tangent")
def derivative_by_quadratic_error(t: Theorem) -> None:
    t.given("p > 0", "all(abs(f(x + h) - f(x) - d*h) <= c*h^2 for h if abs(h) <= p)")
    t.claim("has_derivative(f, x, d)")
    with t.fix("eps > 0"):
        t.choose("q == eps/(abs(c) + 1)")
        t.have("q > 0", "c*q <= eps")
        with t.fix("abs(h) <= min(p, q)"):
            t.have("c*abs(h) <= eps", "c*h^2 <= eps*abs(h)", "abs(f(x + h) - f(x) - d*h) <= eps*abs(h)")
        t.exhibit(LINE.near("f", "x", "d", "eps"), "r = min(p, q)")
    t.have("has_derivative(f, x, d)", by=tangent_if_close(f="f", x="x", d="d"))


@lemma("Differentiating under a mean", "derivative law")
def derivative_under_mean(t: Theorem) -> None:
    """Near the point, an integrable function bounds the second derivative."""
    near = "for y in Reals if x - p <= y <= x + p"
    t.given("p > 0", f"all(integrable(f(y, z) for z ~ mu) {near})", "integrable(g(x, z) for z ~ mu)")
    t.given(f"all(has_derivative(lambda u: f(u, z), y, g(y, z)) for z {near})")
    t.given(f"all(has_derivative(lambda u: g(u, z), y, h(y, z)) for z {near})")
    t.given(f"all(abs(h(y, z)) <= B(z) for z {near})", "integrable(B(z) for z ~ mu)")
    t.define("F(y) = E(f(y, z) for z ~ mu)", "d = E(g(x, z) for z ~ mu)", "c = E(B(z) for z ~ mu)/2")
    t.claim("has_derivative(F, x, d)")
    with t.fix("abs(k) <= p"):
        t.define("error(z) = f(x + k, z) - f(x, z) - g(x, z)*k")
        with t.fix("z"):
            at_z = {name: f"lambda u: {name}(u, z)" for name in "fgh"}
            t.have("abs(error(z)) <= B(z)/2*k^2", by=taylor_error_bound(**at_z, a="x", b="x + k", M="B(z)"))
        t.have("integrable(f(x + k, z) for z ~ mu)", "integrable(f(x, z) for z ~ mu)")
        t.have("E(error(z) for z ~ mu) <= E(B(z)/2*k^2 for z ~ mu)")
        t.have("E(-error(z) for z ~ mu) <= E(B(z)/2*k^2 for z ~ mu)")
        t.have("abs(F(x + k) - F(x) - d*k) <= c*k^2")
    t.have("has_derivative(F, x, d)", by=derivative_by_quadratic_error(f="F", x="x", d="d", c="c", p="p"))
