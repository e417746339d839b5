"""The rules for derivatives of arbitrary functions. The kernel differentiates explicit terms."""

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def within(f: str, x: str, d: str, eps: str, r: str) -> str:
    """That the tangent at `x` with the slope `d` errs by at most `eps` a unit, for steps up to `r`."""
    return f"all(abs({f}({x} + h) - {f}({x}) - ({d})*h) <= ({eps})*abs(h) for h if abs(h) <= {r})"


def near(f: str, x: str, d: str, eps: str) -> str:
    """That this is so for some `r`."""
    return f"any({within(f, x, d, eps, 'r')} for r if r > 0)"


@lemma("A function has only one derivative at a point")
def derivative_unique(t: Theorem) -> None:
    t.given("has_derivative(f, x, a)", "has_derivative(f, x, b)")
    t.claim("a == b")
    t.have("derivative(f, x) == a", "derivative(f, x) == b", by="derivative_value")


@lemma("A function is close to its tangent")
def close_to_tangent(t: Theorem) -> None:
    t.given("has_derivative(f, x, d)", "eps > 0")
    t.claim(near("f", "x", "d", "eps"))
    t.have(f"all({near('f', 'x', 'd', 'c')} for c if c > 0)", by="has_derivative")


@lemma("A line that is close to a function is its tangent")
def tangent_if_close(t: Theorem) -> None:
    t.given(f"all({near('f', 'x', 'd', 'eps')} for eps if eps > 0)")
    t.claim("has_derivative(f, x, d)")
    t.have("has_derivative(f, x, d)", by="has_derivative")


@lemma("A differentiable function is continuous")
def derivative_continuous(t: Theorem) -> None:
    t.given("has_derivative(f, x, d)", "eps > 0")
    t.claim("any(all(abs(f(y) - f(x)) < eps for y if abs(y - x) <= r) for r if r > 0)")
    t.choose("q > 0", within("f", "x", "d", "1", "q"), by=close_to_tangent(f="f", x="x", d="d", eps="1"))
    t.choose("p == eps/(abs(d) + 2)")
    t.have("p > 0", "(abs(d) + 1)*p < eps")
    with t.fix("abs(y - x) <= min(p, q)"):
        t.have("abs(f(x + (y - x)) - f(x) - d*(y - x)) <= abs(y - x)")
        t.have("abs(d*(y - x)) <= abs(d)*p", "abs(f(y) - f(x)) < eps")
    t.exhibit("any(all(abs(f(y) - f(x)) < eps for y if abs(y - x) <= r) for r if r > 0)", "r = min(p, q)")


@lemma("The derivative of a sum", "derivative law")
def derivative_sum_rule(t: Theorem) -> None:
    t.given("has_derivative(f, x, a)", "has_derivative(g, x, b)")
    t.define("F(y) = f(y) + g(y)")
    t.claim("has_derivative(F, x, a + b)")
    with t.fix("eps > 0"):
        t.choose("p > 0", within("f", "x", "a", "eps/2", "p"), by=close_to_tangent(f="f", x="x", d="a", eps="eps/2"))
        t.choose("q > 0", within("g", "x", "b", "eps/2", "q"), by=close_to_tangent(f="g", x="x", d="b", eps="eps/2"))
        t.exhibit(near("F", "x", "a + b", "eps"), "r = min(p, q)")
    t.have("has_derivative(F, x, a + b)", by=tangent_if_close(f="F", x="x", d="a + b"))


@lemma("The errors of two tangents in a row")
def composed_errors(t: Theorem) -> None:
    """Of a step of size s, the inner function makes k where its tangent makes l, and the outer one makes m of k."""
    t.given("s >= 0", "0 < c <= 1", "abs(l) <= A*s", "abs(k - l) <= c*s", "abs(m - b*k) <= c*abs(k)")
    t.claim("abs(m - b*l) <= c*(A + 1 + abs(b))*s")
    t.have("abs(k) <= (A + 1)*s", "c*abs(k) <= c*(A + 1)*s", "abs(b*(k - l)) <= abs(b)*c*s")


@lemma("The chain rule", "derivative law")
def derivative_chain_rule(t: Theorem) -> None:
    t.given("has_derivative(f, x, a)", "has_derivative(g, f(x), b)")
    t.define("F(y) = g(f(y))")
    t.claim("has_derivative(F, x, b*a)")
    with t.fix("eps > 0"):
        t.choose("c == min(1, eps/(abs(a) + 1 + abs(b)))")
        t.have("0 < c <= 1", "c*(abs(a) + 1 + abs(b)) <= eps")
        t.choose("p > 0", within("f", "x", "a", "c", "p"), by=close_to_tangent(f="f", x="x", d="a", eps="c"))
        t.choose("q > 0", within("g", "f(x)", "b", "c", "q"), by=close_to_tangent(f="g", x="f(x)", d="b", eps="c"))
        t.choose("u == q/(abs(a) + 1)")
        t.have("u > 0", "(abs(a) + 1)*u == q")
        with t.fix("abs(h) <= min(p, u)"):
            t.define("k = f(x + h) - f(x)")
            t.have(
                "abs(k - a*h) <= c*abs(h)", "abs(a*h) <= abs(a)*abs(h)", "c*abs(h) <= u", "abs(a)*abs(h) <= abs(a)*u"
            )
            t.have("abs(k) <= q", "abs(g(f(x) + k) - g(f(x)) - b*k) <= c*abs(k)")
            errors = composed_errors(s="abs(h)", c="c", l="a*h", A="abs(a)", k="k", m="F(x + h) - F(x)", b="b")
            t.have("abs(F(x + h) - F(x) - b*a*h) <= c*(abs(a) + 1 + abs(b))*abs(h)", by=errors)
            t.have("abs(F(x + h) - F(x) - b*a*h) <= eps*abs(h)")
        t.exhibit(near("F", "x", "b*a", "eps"), "r = min(p, u)")
    t.have("has_derivative(F, x, b*a)", by=tangent_if_close(f="F", x="x", d="b*a"))


@lemma("The derivative of a product", "derivative law")
def derivative_product_rule(t: Theorem) -> None:
    """A product is a combination of squares."""
    t.given("has_derivative(f, x, a)", "has_derivative(g, x, b)")
    t.claim("has_derivative(lambda y: f(y)*g(y), x, a*g(x) + f(x)*b)")
    t.have("has_derivative(lambda y: ((f(y) + g(y))^2 - f(y)^2 - g(y)^2)/2, x, a*g(x) + f(x)*b)")


@lemma("A derivative depends only on the values nearby")
def derivative_local(t: Theorem) -> None:
    t.given("has_derivative(g, x, d)", "p > 0", "all(f(y) == g(y) for y if abs(y - x) <= p)")
    t.claim("has_derivative(f, x, d)")
    with t.fix("eps > 0"):
        t.choose("q > 0", within("g", "x", "d", "eps", "q"), by=close_to_tangent(f="g", x="x", d="d", eps="eps"))
        t.exhibit(near("f", "x", "d", "eps"), "r = min(p, q)")
    t.have("has_derivative(f, x, d)", by=tangent_if_close(f="f", x="x", d="d"))


@lemma("Functions that agree on an open set have the same derivatives there", "derivative law")
def derivative_on_open_set(t: Theorem) -> None:
    t.given("has_derivative(g, x, d)", "has_derivative(c, x, b)", "c(x) > 0", "all(f(y) == g(y) for y if c(y) > 0)")
    t.claim("has_derivative(f, x, d)")
    continuous = derivative_continuous(f="c", x="x", d="b", eps="c(x)")
    t.choose("p > 0", "all(abs(c(y) - c(x)) < c(x) for y if abs(y - x) <= p)", by=continuous)
    t.have("has_derivative(f, x, d)", by=derivative_local(f="f", g="g", x="x", d="d", p="p"))
