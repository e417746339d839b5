"""The rules for derivatives of arbitrary functions. The kernel differentiates explicit terms."""

from symslt.derivations.base.spaces import LINE, Space
from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import Derivation, lemma
from symslt.proof.theorem import Theorem


@lemma("A function has only one derivative at a point")
def derivative_unique(t: Theorem) -> None:
    t.given("has_derivative(f, x, a)", "has_derivative(f, x, b)")
    t.claim("a == b")
    t.have("derivative(f, x) == a", "derivative(f, x) == b", by="derivative_value")


@lemma("A function is close to its tangent")
def close_to_tangent(t: Theorem) -> None:
    t.given("has_derivative(f, x, d)", "eps > 0")
    t.claim(LINE.near("f", "x", "d", "eps"))
    t.have(f"all({LINE.near('f', 'x', 'd', 'c')} for c if c > 0)", by="has_derivative")


@lemma("A line that is close to a function is its tangent")
def tangent_if_close(t: Theorem) -> None:
    t.given(f"all({LINE.near('f', 'x', 'd', 'eps')} for eps if eps > 0)")
    t.claim("has_derivative(f, x, d)")
    t.have("has_derivative(f, x, d)", by="has_derivative")


@lemma("A differentiable function is continuous")
def derivative_continuous(t: Theorem) -> None:
    t.given("has_derivative(f, x, d)", "eps > 0")
    t.claim("any(all(abs(f(y) - f(x)) < eps for y if abs(y - x) <= r) for r if r > 0)")
    t.choose("q > 0", LINE.within("f", "x", "d", "1", "q"), by=close_to_tangent(f="f", x="x", d="d", eps="1"))
    t.choose("p == eps/(abs(d) + 2)")
    t.have("p > 0", "(abs(d) + 1)*p < eps")
    with t.fix("abs(y - x) <= min(p, q)"):
        t.have("abs(f(x + (y - x)) - f(x) - d*(y - x)) <= abs(y - x)")
        t.have("abs(d*(y - x)) <= abs(d)*p", "abs(f(y) - f(x)) < eps")
    t.exhibit("any(all(abs(f(y) - f(x)) < eps for y if abs(y - x) <= r) for r if r > 0)", "r = min(p, q)")


def sum_rule(t: Theorem, space: Space, close: Derivation, conversely: Derivation) -> None:
    """State and prove the rule. The two lemmas lead from a slope in this space to its definition, and back."""
    t.given(f"{space.has}(f, x, a)", f"{space.has}(g, x, b)")
    t.define("F(y) = f(y) + g(y)")
    t.claim(f"{space.has}(F, x, a + b)")
    with t.fix("eps > 0"):
        t.choose("p > 0", space.within("f", "x", "a", "eps/2", "p"), by=close(f="f", x="x", d="a", eps="eps/2"))
        t.choose("q > 0", space.within("g", "x", "b", "eps/2", "q"), by=close(f="g", x="x", d="b", eps="eps/2"))
        t.exhibit(space.near("F", "x", "a + b", "eps"), "r = min(p, q)")
    t.have(f"{space.has}(F, x, a + b)", by=conversely(f="F", x="x", d="a + b"))


@lemma("The derivative of a sum", "derivative law")
def derivative_sum_rule(t: Theorem) -> None:
    sum_rule(t, LINE, close_to_tangent, tangent_if_close)


@lemma("The errors of two tangents in a row")
def composed_errors(t: Theorem) -> None:
    """Of a step of size s, the inner function makes k where its tangent makes l, and the outer one makes m of k."""
    t.given("s >= 0", "0 < c <= 1", "abs(l) <= A*s", "abs(k - l) <= c*s", "abs(m - b*k) <= c*abs(k)")
    t.claim("abs(m - b*l) <= c*(A + 1 + abs(b))*s")
    t.have("abs(k) <= (A + 1)*s", "c*abs(k) <= c*(A + 1)*s", "abs(b*(k - l)) <= abs(b)*c*s")


def chain_rule(t: Theorem, space: Space, close: Derivation, conversely: Derivation) -> None:
    """As `sum_rule`, for a function of a number after a function on the space."""
    t.given(f"{space.has}(f, x, a)", "has_derivative(g, f(x), b)")
    t.define("F(y) = g(f(y))")
    t.claim(f"{space.has}(F, x, b*a)")
    t.define(f"A = {space.size}(a)")
    with t.fix("eps > 0"):
        t.choose("c == min(1, eps/(A + 1 + abs(b)))")
        t.have("0 < c <= 1", "c*(A + 1 + abs(b)) <= eps")
        t.choose("p > 0", space.within("f", "x", "a", "c", "p"), by=close(f="f", x="x", d="a", eps="c"))
        t.choose("q > 0", LINE.within("g", "f(x)", "b", "c", "q"), by=close_to_tangent(f="g", x="f(x)", d="b", eps="c"))
        t.choose("u == q/(A + 1)")
        t.have("u > 0", "(A + 1)*u == q")
        with t.fix(f"{space.size}(h) <= min(p, u)"):
            t.define("k = f(x + h) - f(x)", f"s = {space.size}(h)", f"l = {space.times('a', 'h')}")
            t.have("abs(l) <= A*s", by=space.cauchy_schwarz)
            t.have("abs(k - l) <= c*s", "c*s <= u", "A*s <= A*u")
            t.have("abs(k) <= q", "abs(g(f(x) + k) - g(f(x)) - b*k) <= c*abs(k)")
            errors = composed_errors(s="s", c="c", l="l", A="A", k="k", m="F(x + h) - F(x)", b="b")
            t.have("abs(F(x + h) - F(x) - b*l) <= c*(A + 1 + abs(b))*s", by=errors)
            t.have("c*(A + 1 + abs(b))*s <= eps*s", f"abs(F(x + h) - F(x) - {space.times('b*a', 'h')}) <= eps*s")
        t.exhibit(space.near("F", "x", "b*a", "eps"), "r = min(p, u)")
    t.have(f"{space.has}(F, x, b*a)", by=conversely(f="F", x="x", d="b*a"))


@lemma("The chain rule", "derivative law")
def derivative_chain_rule(t: Theorem) -> None:
    chain_rule(t, LINE, close_to_tangent, tangent_if_close)


def product_rule(t: Theorem, space: Space) -> None:
    """A product is a combination of squares."""
    t.given(f"{space.has}(f, x, a)", f"{space.has}(g, x, b)")
    t.claim(f"{space.has}(lambda y: f(y)*g(y), x, g(x)*a + f(x)*b)")
    t.have(f"{space.has}(lambda y: ((f(y) + g(y))^2 - f(y)^2 - g(y)^2)/2, x, g(x)*a + f(x)*b)")


@lemma("The derivative of a product", "derivative law")
def derivative_product_rule(t: Theorem) -> None:
    product_rule(t, LINE)


def finite_sum_rule(t: Theorem, space: Space) -> None:
    t.given("finite(S)", f"all({space.has}(lambda y: f(k, y), x, a(k)) for k in S)")
    t.define(f"Q(T) = {space.has}(lambda y: sum(f(k, y) for k in T), x, sum(a(k) for k in T))")
    t.claim("Q(S)")
    t.have("(lambda y: sum(f(k, y) for k in {})) == (lambda y: 0)", "Q({})")
    with t.fix("finite(T)", "j in S", "j not in T", "Q(T)"):
        t.define("F(y) = sum(f(k, y) for k in T) + f(j, y)")
        t.have(f"{space.has}(F, x, sum(a(k) for k in T) + a(j))", "(lambda y: sum(f(k, y) for k in T + {j})) == F")
        t.have("sum(a(k) for k in T + {j}) == sum(a(k) for k in T) + a(j)", "Q(T + {j})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("The derivative of a finite sum", "derivative law")
def derivative_of_finite_sum(t: Theorem) -> None:
    finite_sum_rule(t, LINE)


@lemma("A derivative depends only on the values nearby")
def derivative_local(t: Theorem) -> None:
    t.given("has_derivative(g, x, d)", "p > 0", "all(f(y) == g(y) for y if abs(y - x) <= p)")
    t.claim("has_derivative(f, x, d)")
    with t.fix("eps > 0"):
        t.choose("q > 0", LINE.within("g", "x", "d", "eps", "q"), by=close_to_tangent(f="g", x="x", d="d", eps="eps"))
        t.exhibit(LINE.near("f", "x", "d", "eps"), "r = min(p, q)")
    t.have("has_derivative(f, x, d)", by=tangent_if_close(f="f", x="x", d="d"))


@lemma("Functions that agree on an open set have the same derivatives there", "derivative law")
def derivative_on_open_set(t: Theorem) -> None:
    t.given("has_derivative(g, x, d)", "has_derivative(c, x, b)", "c(x) > 0", "all(f(y) == g(y) for y if c(y) > 0)")
    t.claim("has_derivative(f, x, d)")
    continuous = derivative_continuous(f="c", x="x", d="b", eps="c(x)")
    t.choose("p > 0", "all(abs(c(y) - c(x)) < c(x) for y if abs(y - x) <= p)", by=continuous)
    t.have("has_derivative(f, x, d)", by=derivative_local(f="f", g="g", x="x", d="d", p="p"))


@lemma("The derivative of the absolute value", "condition")
def derivative_of_abs(t: Theorem) -> None:
    t.given("x != 0")
    t.claim("has_derivative(lambda y: abs(y), x, x/abs(x))")
    t.have("has_derivative(lambda y: x/abs(x)*y, x, x/abs(x))")
    agree = derivative_local(f="lambda y: abs(y)", g="lambda y: x/abs(x)*y", x="x", d="x/abs(x)", p="abs(x)")
    t.have("has_derivative(lambda y: abs(y), x, x/abs(x))", by=agree)
