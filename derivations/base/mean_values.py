"""The mean value theorem for an arbitrary function, from the least upper bound, and what follows from it."""

from symslt.derivations.base.derivatives import close_to_tangent, derivative_continuous
from symslt.derivations.base.spaces import LINE

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

ON_THE_INTERVAL = "for x in Reals if a <= x <= b"
BETWEEN = "for x in Reals if min(a, b) <= x <= max(a, b)"


def _around(x: str, r: str) -> str:
    return f"all(R(u, v) for u for v if max(a, {x} - {r}) <= u <= {x} <= v <= min(b, {x} + {r}))"


@lemma("What holds of short intervals, and passes to their unions, holds of a closed interval")
def local_to_global(t: Theorem) -> None:
    t.given("a <= b", f"all(any({_around('x', 'r')} for r if r > 0) {ON_THE_INTERVAL})")
    t.given("all(R(a, u) and R(u, v) => R(a, v) for u in Reals for v in Reals)")
    t.claim("R(a, b)")
    t.choose("p > 0", _around("a", "p"))
    t.have("R(a, a)", "any(a <= x <= b and R(a, x) for x)")
    t.define("c = sup(x for x in Reals if a <= x <= b and R(a, x))")
    t.have("a <= c", "c <= b")
    t.choose("q > 0", _around("c", "q"))
    t.choose("a <= y <= b and R(a, y)", "c - q < y")
    t.define("z = min(b, c + q)")
    t.have("y <= c", "R(y, z)", "R(a, z)", "z <= c", "z == b")


@lemma("A differentiable function attains its maximum on a closed interval")
def maximum_on_interval(t: Theorem) -> None:
    t.given("a <= b", f"all(has_derivative(f, x, g(x)) {ON_THE_INTERVAL})")
    t.define("best(c) = all(f(x) <= f(c) for x in Reals if a <= x <= b)")
    t.claim("any(best(c) for c if a <= c <= b)")
    t.define("below(u, v, y) = all(f(z) < f(y) for z in Reals if u <= z <= v)")
    t.define("R(u, v) = any(below(u, v, y) for y if a <= y <= b)")
    with t.suppose("all(not best(c) for c if a <= c <= b)"):
        with t.fix("a <= x <= b"):
            t.choose("a <= w <= b", "f(x) < f(w)")
            continuous = derivative_continuous(f="f", x="x", d="g(x)", eps="f(w) - f(x)")
            t.choose("p > 0", "all(abs(f(y) - f(x)) < f(w) - f(x) for y if abs(y - x) <= p)", by=continuous)
            with t.fix("max(a, x - p) <= u <= x <= v <= min(b, x + p)"):
                t.exhibit("any(below(u, v, y) for y if a <= y <= b)", "y = w")
            t.exhibit(f"any({_around('x', 'r')} for r if r > 0)", "r = p")
        with t.fix("u in Reals", "v in Reals", "R(a, u)", "R(u, v)"):
            t.choose("a <= p <= b", "below(a, u, p)")
            t.choose("a <= q <= b", "below(u, v, q)")
            t.choose("w == (p if f(q) <= f(p) else q)")
            t.have("f(p) <= f(w)", "f(q) <= f(w)")
            t.exhibit("any(below(a, v, y) for y if a <= y <= b)", "y = w")
        t.have("R(a, b)", by=local_to_global(R="R", a="a", b="b"))
        t.choose("a <= w <= b", "below(a, b, w)")
        t.have("f(w) < f(w)", "False")


@lemma("A function that does not rise after a point has no positive derivative there")
def derivative_before_a_fall(t: Theorem) -> None:
    t.given("has_derivative(f, x, d)", "x < b", "all(f(y) <= f(x) for y if x < y <= b)")
    t.claim("d <= 0")
    with t.suppose("d > 0"):
        t.choose("q > 0", LINE.within("f", "x", "d", "d/2", "q"), by=close_to_tangent(f="f", x="x", d="d", eps="d/2"))
        t.choose("h == min(q, b - x)")
        t.have("h > 0", "abs(f(x + h) - f(x) - d*h) <= d/2*abs(h)", "f(x + h) <= f(x)", "d*h > 0", "False")


@lemma("The derivative is at most the limit of a bound on the chords")
def derivative_below_chords(t: Theorem) -> None:
    t.given("has_derivative(f, 0, d)", "all(f(s) <= f(0) + a*s + b*s^2 for s if 0 < s <= 1)")
    t.claim("d <= a")
    t.have("d - a <= 0", by=derivative_before_a_fall(f="lambda s: f(s) - a*s - b*s^2", x="0", d="d - a", b="1"))


@lemma("The derivative vanishes at an inner maximum")
def derivative_at_maximum(t: Theorem) -> None:
    t.given("has_derivative(f, c, d)", "a < c < b", f"all(f(x) <= f(c) {ON_THE_INTERVAL})")
    t.claim("d == 0")
    t.have("d <= 0", by=derivative_before_a_fall(f="f", x="c", d="d", b="b"))
    t.have("-d <= 0", by=derivative_before_a_fall(f="lambda y: f(-y)", x="-c", d="-d", b="-a"))


@lemma("The derivative vanishes at an inner minimum")
def derivative_at_minimum(t: Theorem) -> None:
    t.given("has_derivative(f, c, d)", "a < c < b", f"all(f(c) <= f(x) {ON_THE_INTERVAL})")
    t.claim("d == 0")
    t.have("-d == 0", by=derivative_at_maximum(f="lambda y: -f(y)", c="c", d="-d", a="a", b="b"))


@lemma("Rolle's theorem", "existence")
def rolle_point(t: Theorem) -> None:
    t.given("a < b", f"all(has_derivative(f, x, g(x)) {ON_THE_INTERVAL})", "f(a) == f(b)")
    t.claim(flat := "any(g(c) == 0 for c if a < c < b)")
    t.choose("a <= p <= b", f"all(f(x) <= f(p) {ON_THE_INTERVAL})", by=maximum_on_interval(f="f", g="g", a="a", b="b"))
    lowest = maximum_on_interval(f="lambda y: -f(y)", g="lambda y: -g(y)", a="a", b="b")
    t.choose("a <= q <= b", f"all(-f(x) <= -f(q) {ON_THE_INTERVAL})", by=lowest)
    with t.case("a < p < b"):
        t.have("g(p) == 0", by=derivative_at_maximum(f="f", c="p", d="g(p)", a="a", b="b"))
        t.exhibit(flat, "c = p")
    with t.case("a < q < b"):
        t.have("g(q) == 0", by=derivative_at_minimum(f="f", c="q", d="g(q)", a="a", b="b"))
        t.exhibit(flat, "c = q")
    with t.case("(p == a or p == b) and (q == a or q == b)"):
        t.define("m = (a + b)/2")
        t.have("f(p) == f(q)", "f(m) == f(p)")
        t.have("g(m) == 0", by=derivative_at_maximum(f="f", c="m", d="g(m)", a="a", b="b"))
        t.exhibit(flat, "c = m")


@lemma("Rolle's theorem, with the ends in either order")
def rolle_either_way(t: Theorem) -> None:
    t.given("a != b", f"all(has_derivative(f, x, g(x)) {BETWEEN})", "f(a) == f(b)")
    t.claim("any(g(c) == 0 for c if min(a, b) < c < max(a, b))")
    t.have(
        "any(g(c) == 0 for c if min(a, b) < c < max(a, b))",
        by=rolle_point(f="f", g="g", a="min(a, b)", b="max(a, b)"),
    )


@lemma("The mean value theorem", "existence", "derivative law")
def mean_value_point(t: Theorem) -> None:
    t.given("a < b", f"all(has_derivative(f, x, g(x)) {ON_THE_INTERVAL})")
    t.claim(attained := "any(f(b) - f(a) == g(c)*(b - a) for c if a < c < b)")
    level = rolle_point(
        f="lambda y: (f(b) - f(a))*y - f(y)*(b - a)", g="lambda y: f(b) - f(a) - g(y)*(b - a)", a="a", b="b"
    )
    t.choose("a < p < b", "f(b) - f(a) - g(p)*(b - a) == 0", by=level)
    t.exhibit(attained, "c = p")


@lemma("The mean value theorem", "derivative law")
def mean_value_either_way(t: Theorem) -> None:
    t.given(f"all(has_derivative(f, x, g(x)) {BETWEEN})")
    t.claim(attained := "any(f(b) - f(a) == g(c)*(b - a) for c if min(a, b) <= c <= max(a, b))")
    for low, high in ("ab", "ba"):
        with t.case(f"{low} < {high}"):
            theorem = mean_value_point(f="f", g="g", a=low, b=high)
            t.choose(f"{low} < p < {high}", f"f({high}) - f({low}) == g(p)*({high} - {low})", by=theorem)
            t.exhibit(attained, "c = p")
    with t.case("a == b"):
        t.have("f(a) == f(b)")
        t.exhibit(attained, "c = a")


@lemma("A function with a non-negative derivative does not decrease")
def monotone_by_derivative(t: Theorem) -> None:
    t.given("a <= b", f"all(has_derivative(f, x, g(x)) {ON_THE_INTERVAL})", f"all(g(x) >= 0 {ON_THE_INTERVAL})")
    t.claim("f(a) <= f(b)")
    theorem = mean_value_either_way(f="f", g="g", a="a", b="b")
    t.choose("min(a, b) <= c <= max(a, b)", "f(b) - f(a) == g(c)*(b - a)", by=theorem)
    t.have("g(c) >= 0", "g(c)*(b - a) >= 0")


@lemma("A function with a bounded gradient is Lipschitz", "derivative law")
def lipschitz_by_gradient(t: Theorem) -> None:
    t.given("vector(x, y)", "all(has_gradient(f, u, g(u)) for u)", "all(norm(g(u)) <= K for u)")
    t.claim("abs(f(x) - f(y)) <= K*norm(x - y)")
    t.define("p(s) = y + s*(x - y)")
    theorem = mean_value_point(f="lambda s: f(p(s))", g="lambda s: inner(g(p(s)), x - y)", a="0", b="1")
    t.choose("0 < c < 1", "f(p(1)) - f(p(0)) == inner(g(p(c)), x - y)", by=theorem)
    t.have("abs(inner(g(p(c)), x - y)) <= norm(g(p(c)))*norm(x - y)", by="cauchy_schwarz")
    t.have("f(p(1)) == f(x)", "f(p(0)) == f(y)", "norm(g(p(c)))*norm(x - y) <= K*norm(x - y)")
