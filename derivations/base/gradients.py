"""The rules for gradients, and for the derivative of a function of a vector along a line."""

from symslt.derivations.base.derivatives import chain_rule, finite_sum_rule, product_rule, sum_rule, tangent_if_close
from symslt.derivations.base.spaces import LINE, VECTORS
from symslt.derivations.base.vectors import equal_vectors

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("A vector is known by its inner products", "derivative law")
def equal_inner_products(t: Theorem) -> None:
    t.given("vector(u, v)", "all(inner(u, w) == inner(v, w) for w)")
    t.claim("u == v")
    t.have("inner(u, u - v) == inner(v, u - v)")
    t.have("u == v", by=equal_vectors)


@lemma("Different vectors are some way apart", "derivative law")
def distance_positive(t: Theorem) -> None:
    t.given("vector(u, v, w)", "u != v", "norm(w)^2 == norm(u - v)^2")
    t.claim("norm(w) > 0")
    with t.suppose("inner(u - v, u - v) == 0"):
        t.have("u == v", by=equal_vectors)


@lemma("A function is close to its tangent plane")
def close_to_tangent_plane(t: Theorem) -> None:
    t.given("has_gradient(f, x, d)", "eps > 0")
    t.claim(VECTORS.near("f", "x", "d", "eps"))
    t.have(f"all({VECTORS.near('f', 'x', 'd', 'c')} for c if c > 0)", by="has_gradient")


@lemma("A plane that is close to a function is its tangent plane")
def tangent_plane_if_close(t: Theorem) -> None:
    t.given(f"all({VECTORS.near('f', 'x', 'd', 'eps')} for eps if eps > 0)")
    t.claim("has_gradient(f, x, d)")
    t.have("has_gradient(f, x, d)", by="has_gradient")


@lemma("A plane that errs by a multiple of the squared step is the tangent plane")
def gradient_by_quadratic_error(t: Theorem) -> None:
    t.given("c > 0", "all(abs(f(x + h) - f(x) - inner(d, h)) <= c*norm(h)^2 for h)")
    t.claim("has_gradient(f, x, d)")
    with t.fix("eps > 0"):
        with t.fix("norm(h) <= eps/c"):
            t.have("c*norm(h)^2 <= eps*norm(h)", "abs(f(x + h) - f(x) - inner(d, h)) <= eps*norm(h)")
        t.exhibit(VECTORS.near("f", "x", "d", "eps"), "r = eps/c")
    t.have("has_gradient(f, x, d)", by=tangent_plane_if_close(f="f", x="x", d="d"))


def _explicit(t: Theorem, f: str, gradient: str) -> None:
    t.claim(f"has_gradient({f}, x, {gradient})")
    t.have(f"has_gradient({f}, x, {gradient})", by=gradient_by_quadratic_error(f=f, x="x", d=gradient, c="1"))


@lemma("The gradient of a constant", "derivative law")
def gradient_of_constant(t: Theorem) -> None:
    _explicit(t, "lambda y: b", "0*x")


@lemma("The gradient of a linear function", "derivative law")
def gradient_of_inner(t: Theorem) -> None:
    _explicit(t, "lambda y: inner(a, y)", "a")


@lemma("The gradient of the squared norm", "derivative law")
def gradient_of_square(t: Theorem) -> None:
    _explicit(t, "lambda y: inner(y, y)", "2*x")


@lemma("The gradient of a sum", "derivative law")
def gradient_sum_rule(t: Theorem) -> None:
    sum_rule(t, VECTORS, close_to_tangent_plane, tangent_plane_if_close)


@lemma("The chain rule for gradients", "derivative law")
def gradient_chain_rule(t: Theorem) -> None:
    chain_rule(t, VECTORS, close_to_tangent_plane, tangent_plane_if_close)


@lemma("The gradient of a product", "derivative law")
def gradient_product_rule(t: Theorem) -> None:
    product_rule(t, VECTORS)


@lemma("The gradient of a finite sum", "derivative law")
def gradient_of_finite_sum(t: Theorem) -> None:
    finite_sum_rule(t, VECTORS)


@lemma("A small enough step, and a small enough error")
def stretched_step(t: Theorem) -> None:
    """A map stretches steps by the factor A, so an error of c after it is one of at most eps before it."""
    t.given("A >= 0", "eps > 0", "c == eps/(A + 1)", "q > 0", "0 <= s <= q/(A + 1)", "k == A*s")
    t.claim("k <= q", "c*k <= eps*s")


@lemma("The derivative along a line", "derivative law")
def derivative_along_line(t: Theorem) -> None:
    t.given("has_gradient(f, u(x), g)", "all(u(x + h) == u(x) + h*d for h in Reals)")
    t.define("F(y) = f(u(y))")
    t.claim("has_derivative(F, x, inner(g, d))")
    with t.fix("eps > 0"):
        t.choose("c == eps/(norm(d) + 1)")
        close = close_to_tangent_plane(f="f", x="u(x)", d="g", eps="c")
        t.choose("q > 0", VECTORS.within("f", "u(x)", "g", "c", "q"), by=close)
        with t.fix("abs(h) <= q/(norm(d) + 1)"):
            small = stretched_step(A="norm(d)", eps="eps", c="c", q="q", s="abs(h)", k="norm(h*d)")
            t.have("norm(h*d) <= q", "c*norm(h*d) <= eps*abs(h)", by=small)
            t.have("abs(f(u(x) + h*d) - F(x) - inner(g, h*d)) <= c*norm(h*d)")
            t.have("abs(F(x + h) - F(x) - inner(g, d)*h) <= eps*abs(h)")
        t.exhibit(LINE.near("F", "x", "inner(g, d)", "eps"), "r = q/(norm(d) + 1)")
    t.have("has_derivative(F, x, inner(g, d))", by=tangent_if_close(f="F", x="x", d="inner(g, d)"))


@lemma("The gradient after a shift and a scaling", "derivative law")
def gradient_after_scaling(t: Theorem) -> None:
    t.given("vector(x)", "has_gradient(f, u(x), g)", "all(u(x + h) == u(x) + a*h for h)")
    t.define("F(y) = f(u(y))")
    t.claim("has_gradient(F, x, a*g)")
    with t.fix("eps > 0"):
        t.choose("c == eps/(abs(a) + 1)")
        close = close_to_tangent_plane(f="f", x="u(x)", d="g", eps="c")
        t.choose("q > 0", VECTORS.within("f", "u(x)", "g", "c", "q"), by=close)
        with t.fix("norm(h) <= q/(abs(a) + 1)"):
            small = stretched_step(A="abs(a)", eps="eps", c="c", q="q", s="norm(h)", k="norm(a*h)")
            t.have("norm(a*h) <= q", "c*norm(a*h) <= eps*norm(h)", by=small)
            t.have("abs(f(u(x) + a*h) - F(x) - inner(g, a*h)) <= c*norm(a*h)")
            t.have("abs(F(x + h) - F(x) - inner(a*g, h)) <= eps*norm(h)")
        t.exhibit(VECTORS.near("F", "x", "a*g", "eps"), "r = q/(abs(a) + 1)")
    t.have("has_gradient(F, x, a*g)", by=tangent_plane_if_close(f="F", x="x", d="a*g"))


@lemma("The gradient of the norm", "condition")
def gradient_of_norm(t: Theorem) -> None:
    t.given("norm(x) > 0")
    t.claim("has_gradient(lambda y: norm(y), x, x/norm(x))")
    t.have("inner(x, x) > 0", "sqrt(inner(x, x)) == norm(x)", "(lambda y: sqrt(inner(y, y))) == (lambda y: norm(y))")
    t.have("has_gradient(lambda y: sqrt(inner(y, y)), x, x/norm(x))")
